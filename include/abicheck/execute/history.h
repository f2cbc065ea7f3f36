/* Holds each release of a repository to the one before it, from the headers at their tags. */
#pragma once

#include "abicheck/execute/execute.h"
#include "abicheck/judge/judge.h"
#include "abicheck/read/git/log.h"

/* `side` names the headers. Each release becomes a row of the workspace's report. */
void replay_history(Workspace *workspace, const char *top, const GitTags *releases,
                    SideRequest side, Policy policy);

/* The same for each project of a repository. A row is named for the project and the release. */
bool replay_projects(Workspace *workspace, const char *top, const GitTags *releases,
                     SideRequest side, Policy policy);
