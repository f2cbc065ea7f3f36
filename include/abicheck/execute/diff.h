/* Holds a new release to an old one. */
#pragma once

#include "abicheck/execute/execute.h"
#include "abicheck/judge/judge.h"
#include "abicheck/plan/release.h"

/* For --used-by. */
typedef struct ClientRequest {
    Strings programs, lib_dirs;
} ClientRequest;

/* Each fills the workspace's report, and sets its verdict. The policy's manifest is filled in. */
bool diff_views(Workspace *workspace, const Plan *plan, Policy policy,
                const ClientRequest *clients);
bool diff_releases(Workspace *workspace, const ReleaseInput inputs[2], Policy policy,
                   const ClientRequest *clients);

/* The projects of a repository, each against what it was at a revision. */
bool diff_projects(Workspace *workspace, const char *revision, Policy policy);

/* The same comparison for a check, which has its own verdict. */
void check_against_snapshot(Report *report, const Abi *snapshot, const Abi *current,
                            const Policy *policy);
