/* The comparison of one component, for a plan of views and for a release. */
#pragma once

#include "abicheck/execute/diff.h"
#include "abicheck/report/changes.h"

typedef struct Compared {
    Policy policy;                /* the caller's part */
    const ClientRequest *clients; /* who they are, unless the policy has them; may be NULL */
    Side sides[2];
    Judgment judgment;
    Sections sections;
} Compared;

/* Reads, judges and reports a component, in each view that its headers have. */
bool compare_component(Workspace *workspace, const Component *component, Compared *compared);
/* Its last two steps, for sides that have been read. */
void judge_sides(Workspace *workspace, Compared *compared);
/* Sets the verdict, and advises on the SONAME. */
void conclude_comparison(Report *report, const Compared *compared);

/* used_by.c. Each sets `policy->clients`, unless no program is named, and fails if the programs use
 * nothing. */
bool narrow_to_library_clients(Workspace *workspace, const ClientRequest *request, const Abi *older,
                               Policy *policy);
bool narrow_to_release_clients(Workspace *workspace, const ClientRequest *request, const Plan *plan,
                               const char *old_path, Policy *policy);
/* `binary` may be NULL. */
bool is_used_by(const Clients *clients, const Binary *binary);
