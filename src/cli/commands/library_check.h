/* The steps that `check`, `check-wrapper` and `init` share. */
#pragma once

#include "../run.h"

#include "abicheck/checks/library/libraries.h"

typedef enum LibraryKind {
    LIBRARY_PLAIN,
    LIBRARY_WRAPPER,
    LIBRARY_NEW, /* `init`'s, which has no list and no snapshot yet */
} LibraryKind;

typedef struct LibraryCheck {
    Run *run;
    Project *project;
    LibraryKind kind;
    Side loaded;
    LibraryRules rules;
    Input *snapshot;     /* the manifest's or --snapshot's; NULL if there is neither */
    const Abi *stored;   /* what it holds, unless --update replaces it */
    const Abi *replaced; /* what it held before --update */
    Strings places;      /* where something to compare with was sought */
} LibraryCheck;

/* Loads the library with its headers, and reads its lists: under --update, as they will be. */
bool begin_library_check(LibraryCheck *check, Run *run, const char *path, LibraryKind kind);

/* The rules that follow those of the lists: headers, hygiene, types and the snapshot. */
void finish_library_check(LibraryCheck *check);

/* update.c */
bool update_baselines(LibraryCheck *check);

/* After every other rule: takes --update back if the new snapshot would know less than
 * the old one, or less than --require-debug-info asks for. */
void confirm_update(LibraryCheck *check);

/* accepted.c: list what --update takes off or puts on a list, and what it accepts in the snapshot.
 */
void report_accepted_names(Report *report, Check *announcement, const Rule *rule,
                           const SourceFile *file, const NameList *older, const Strings *newer);
void report_accepted_changes(const LibraryCheck *check, Check *announcement);
/* What the snapshot at a path holds; NULL for one that a merge has spoilt. Fails on a later
 * version. */
bool read_replaced_snapshot(Run *run, const SourceFile *file, const Abi **abi);
void write_names(Text *text, const Strings *names);
