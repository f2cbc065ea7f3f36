/* The steps that `check`, `check-wrapper` and `init` share. */
#ifndef ABICHECK_CLI_LIBRARY_CHECK_H
#define ABICHECK_CLI_LIBRARY_CHECK_H

#include "command.h"

#include "abicheck/checks/library/libraries.h"

typedef struct LibraryCheck {
    Invocation *run;
    Project *project;
    LibraryRules rules;
    SourceFiles header_files;
    Strings places; /* where something to compare with was sought */
    bool is_wrapper;
    Compiled *compiled;
} LibraryCheck;

/* Opens the library and reads its lists and headers, after rewriting the lists under --update. */
bool begin_library_check(LibraryCheck *check, Invocation *run, const char *path, bool is_wrapper);

/* The types of the library's exports with these names. */
Compiled *read_types_of(const LibraryCheck *check, const Library *library, const Map *names);

/* The rules that follow the contract's: headers, hygiene, types and the snapshot. */
bool finish_library_check(LibraryCheck *check);

bool require_public_export(Invocation *run, const Library *library);

/* update.c */
bool update_baselines(LibraryCheck *check);
void write_names(Text *text, const Strings *names);

#endif
