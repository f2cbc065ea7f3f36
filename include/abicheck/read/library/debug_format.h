/* What a reader of debug info is asked, and what it provides. */
#pragma once

#include "abicheck/model/library.h"

/* read/debug/debug_info.c names each pointer in here. */
typedef struct DebugOptions {
    Strings debug_dirs;
    /* The names of the records that clients can see into, and of those that headers only declare,
     * which are not read. Any other is private if a source file or a C++ header defines it. */
    const Map *open_records, *opaque_records; /* may be NULL */
    const Map *copied_by_code; /* records that the headers show to be passed by address */
    const Map *scoped_enums;   /* each `enum class` of the headers */
    Strings public_types; /* that the headers define, and so are read though no export has them */
    Strings missing_includes; /* of the headers: what one of these defines is not private */
    unsigned jobs;            /* the result is the same for any number */
    bool has_headers;
    bool wants_locations;
    bool wants_declarations; /* the symbols are imports, which the debug info only declares */
    bool reads_classes; /* the API is C++: names get their scopes, and records all their members */
} DebugOptions;

/* Whose debug info is wanted, and where else it may lie. */
typedef struct DebugPlace {
    const char *library_path;
    const struct Target *target; /* which tells the slice of a universal file */
    Strings debug_dirs;
} DebugPlace;

typedef struct DebugFormat {
    /* Cheap, and safe outside a worker. Sets `missing_file` to one that is named and not found. */
    bool (*may_be_present)(Arena *arena, const DebugPlace *place, const char **missing_file);
    /* Each failure goes to the `error` of `open`. */
    void *(*open)(Arena *arena, const DebugPlace *place, Error *error);
    /* Does what any request for most of the types would need. */
    void (*read_ahead)(void *opened);
    Compiled *(*read)(void *opened, const Library *library, const bool *wanted,
                      const DebugOptions *options);
} DebugFormat;

/* A file that debug info names, with its path as messages show it. */
SourceFile *debug_source_file(Arena *arena, const char *path);

/* With no types, and this gap for each wanted export. */
Compiled *compiled_with_gap(Arena *arena, const Library *library, const bool *wanted, Gap gap);
void set_gaps(Compiled *compiled, const Library *library, const bool *wanted, Gap gap);

/* Merges equal types, and drops the nodes that this leaves unused. The rest keep their order. */
void keep_distinct_types(Compiled *compiled, size_t symbol_count);
