/* The debug sections of one file. A compressed section is inflated only as far as it is read,
 * into address space reserved for all of it, so pointers into it stay valid. */
#pragma once

#include "abicheck/platform/target.h"
#include "abicheck/read/elf/elf.h"
#include "abicheck/read/library/debug_format.h"

typedef enum DebugSectionId {
    DEBUG_INFO,
    DEBUG_TYPES,
    DEBUG_ABBREV,
    DEBUG_STR,
    DEBUG_STR_OFFSETS,
    DEBUG_LINE,
    DEBUG_LINE_STR,
    DEBUG_ADDR,
    DEBUG_RANGES,
    DEBUG_RNGLISTS,
    DEBUG_CU_INDEX,
    DEBUG_TU_INDEX,
    DEBUG_ARANGES,
    DEBUG_SECTION_COUNT
} DebugSectionId;

typedef struct DebugSection {
    const char *name; /* NULL when the file has no such section */
    unsigned char *data;
    size_t size;
    size_t ready; /* how much of `data` may be read */
    const unsigned char *packed;
    size_t packed_size;
    unsigned compression;
    void *stream;
} DebugSection;

typedef struct DebugObject {
    FileImage image;
    bool big_endian, is_64_bit, is_split;
    bool is_macho;
    DebugSection sections[DEBUG_SECTION_COUNT];
    Bytes build_id;
    const char *link_name; /* .gnu_debuglink */
    uint32_t link_checksum;
    const char *alternate_name; /* .gnu_debugaltlink or .debug_sup */
    Bytes alternate_id;
} DebugObject;

/* Maps the file. With `is_split`, the sections are those whose names end in .dwo. */
DebugObject *debug_object_open(Arena *arena, const char *path, const Target *target, bool is_split,
                               Error *error);
/* Without a mapping, so safe outside a worker: the links, and of the sections only their names. */
DebugObject *debug_object_outline(Arena *arena, const char *path, const Target *target,
                                  Error *error);
void debug_object_close(DebugObject *object);

/* inflate.c: makes the first `end` bytes readable, or all there are. */
bool debug_section_prepare(const DebugObject *object, DebugSection *section, uint64_t end,
                           Error *error);
void debug_section_release(DebugSection *section);

/* debug_search.c. Each returns NULL if there is no such file, and sets `error` if it is corrupt. */
typedef struct DebugSearch {
    Arena *arena;
    const char *library_path;
    const Target *target;
    Strings folders;
} DebugSearch;

DebugSearch debug_search_for(Arena *arena, const DebugPlace *place);
DebugObject *find_separate_debug(const DebugSearch *search, const DebugObject *library,
                                 Error *error);
DebugObject *find_alternate_debug(const DebugSearch *search, const DebugObject *debug,
                                  Error *error);

/* False only if there is surely nothing to read. `*missing_file` is then the debug file that the
 * library names, or NULL. */
bool may_have_debug_info(Arena *arena, const DebugPlace *place, const char **missing_file);

/* Where a split unit's .dwo file, or the library's .dwp package, may be. */
Strings split_debug_paths(const DebugSearch *search, const char *compiled_in, const char *name);
Strings debug_package_paths(const DebugSearch *search);
