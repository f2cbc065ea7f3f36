/* The headers at single revisions, for a history. */
#pragma once

#include "abicheck/execute/execute.h"
#include "abicheck/judge/judge.h"

typedef struct Replay {
    const Workspace *workspace;
    const char *top;
    SideRequest request;
    Policy policy;
    Tree *disk; /* one thread's, which lends each revision the system's headers */
} Replay;

typedef struct Revision {
    Arena arena; /* has the rest */
    const char *name;
    Side side;
    const char *failure; /* why its headers cannot be read; else NULL */
} Revision;

/* revisions.c */
void read_revision(const Replay *replay, const char *name, Revision *revision);
/* Whether another revision has the very files that this one was read from. */
bool has_same_files(const Replay *replay, const Revision *revision, const char *other);
Report *compare_revisions(Arena *arena, const Replay *replay, const Revision *older,
                          const Revision *newer);

/* blame.c: gives each finding that fails the commit at which it first appears. */
void find_commits(const Replay *replay, const Revision *older, const Revision *newer,
                  Report *report);
