/* The steps of `execute`, for a caller that repeats some of the tasks. */
#pragma once

#include "abicheck/execute/execute.h"

#include <stdatomic.h>

typedef struct Task {
    struct Execution *execution;
    const Component *component;
    bool is_due;
    Arena arena; /* has what follows */
    Report report;
    const char *failure;
} Task;

typedef struct Execution {
    Workspace *workspace;
    const Plan *plan;
    Work work;
    void *context;
    Task *tasks; /* one for each component */
    unsigned jobs_for_each;
    atomic_size_t done;
} Execution;

Execution *start_execution(Workspace *workspace, const Plan *plan, Work work, void *context);
void run_due_tasks(Execution *execution);
bool gather_reports(Execution *execution);
/* One that shares nothing with `parent` that either of them writes. */
Workspace *workspace_within(Arena *arena, const Workspace *parent);

/* From now on the workspace is that of one of its repository's projects. */
bool enter_project(Workspace *workspace, const Subproject *project);
/* Warns of each -I and --debug-dir that names no folder, once. */
bool check_folders(Workspace *workspace, const SideRequest *requests, size_t count);
