/* Carries a plan out: reads and links the sides of each component, and gathers their reports. */
#pragma once

#include "abicheck/plan/side.h"
#include "abicheck/report/report.h"

typedef VEC(Tree *) Trees;

/* All that the work on one component may write to. */
typedef struct Workspace {
    Arena *arena;
    Report *report;
    Error *error;
    Tree *disk;
    Trees other_trees; /* of old sides */
    Settings settings;
    unsigned jobs;
    bool shows_plan;
    bool has_checked_folders;
} Workspace;

bool read_side(Workspace *workspace, const SideRequest *request, Side *side);
/* An old and a new side, which it reads at the same time. After a failure the error of each side's
 * plan tells whose it was. */
bool read_sides(Workspace *workspace, const SideRequest requests[2], Side sides[2]);

/* Adds to a side's evidence how it was compiled to call those of its imports that `provider` has.
 */
bool read_import_types(Workspace *workspace, Side *side, const Library *provider);
/* Whether this file has been read as text. */
bool has_been_read(const Workspace *workspace, const char *path);

/* Fills the workspace's report. Several calls may run at once. */
typedef bool (*Work)(Workspace *workspace, const Component *component, void *context);

/* Does the work for each component, side by side. The main view has the workspace itself. Of a
 * further view, only the failures and warnings that are new join the report. The report of a
 * library joins it whole. */
bool execute(Workspace *workspace, const Plan *plan, Work work, void *context);
