/* The source artifacts of a project, read and indexed by name. */
#pragma once

#include "abicheck/execute/execute.h"

/* The functions of one or more files of one role. */
typedef struct Functions {
    Map by_name;        /* to the first Declaration */
    const Input *input; /* the first that was read; NULL if none was */
    bool is_whole;      /* every file is there, so a name that is missing is really missing */
} Functions;

typedef struct Sources {
    Project *project;
    const Manifest *manifest;
    Functions entry_points; /* of the public headers, and of internal ones that are wrapped */
    Functions wrapper_only;
    Functions stubs;
    const NameList *baseline, *excluded, *unexported, *wrapper_only_list;
    Side headers;           /* the public ones */
    const TypeGraph *types; /* of every unit */
} Sources;

/* Fails on a file that cannot be read or parsed, a name declared twice, or a public header that
 * exports nothing. An absent file is left for the rules to report. `headers` are the public ones,
 * if they have been loaded beside their copies; else NULL. */
Sources *sources_read(Workspace *workspace, const Side *headers);

bool is_wrapper_only(const Sources *sources, const char *name);

/* Whether a stub that is neither an entry point nor wrapper-only is surely a stray. */
bool knows_all_names(const Sources *sources);

/* A declaration copy's functions, or the shared functions that a file declares or defines. */
Functions functions_of(const Sources *sources, const Input *input);

/* A rename map's macros that are in force at its end: name to MacroDefinition. */
Map renames_of(const Sources *sources, const Input *input);

bool same_signature(const Sources *sources, const Declaration *first, const Declaration *second);
