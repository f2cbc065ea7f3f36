/* The file formats of shared libraries, the rules of their loaders, and their libraries' names. */
#pragma once

#include "abicheck/base/arena.h"

typedef enum FormatId { FORMAT_ELF, FORMAT_PE, FORMAT_MACHO, FORMAT_COUNT } FormatId;

typedef struct BinaryFormat {
    FormatId id;
    const char *noun;         /* with its article */
    const char *name_label;   /* what a library's own name is called */
    const char *name_key;     /* and its key under `library` in a manifest */
    const char *label_prefix; /* before a C name in assembly, and not in a Symbol */
    bool is_found_by_name;    /* clients record a library's own name, wherever it is installed */
    bool marks_copies;        /* of inline code, as weak symbols */
    bool ignores_case;        /* in the name of a library */
    bool searches_needed;  /* any needed library may define an import; else the import names one */
    bool copies_variables; /* a program has its own copy of a library's variable */
    bool exports_thread_locals;
    bool has_versions; /* of symbols, and after the `.so` of a name */
    bool has_file_version;
    bool decorates_names; /* with the calling convention */
} BinaryFormat;

extern const BinaryFormat binary_formats[FORMAT_COUNT];

bool same_library_name(const BinaryFormat *format, const char *first, const char *second);
/* Whether a client that needs the one name is served by the other: libbox.so.1 and libbox.so.1.2.
 */
bool serves_as(const BinaryFormat *format, const char *first, const char *second);
/* Whether a file is named as a library of any format is. */
bool has_library_name(const char *path);
/* libbox of libbox.so.1.2, libbox.dll and @rpath/libbox.1.dylib. */
const char *library_stem(Arena *arena, const char *name);
/* `.1.2` of libbox.so.1.2; "" if there is none. */
const char *library_version(const char *name);
/* Whether two names have the number after `.so` in common. `second` may be NULL. */
bool same_major(const char *first, const char *second);
/* One that compilers link unasked. */
bool is_runtime_library(const char *soname);
/* To this library, `std` is its own namespace. */
bool is_standard_library(const char *soname);
