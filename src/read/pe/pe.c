/* A Windows DLL's exports, imports, delay imports and file version.  */
#include "abicheck/read/pe/pe.h"

#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/symbol_names.h"
#include "abicheck/read/pe/pe_file.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ORDINALS = 1 << 16, MOST_IMPORTS = 1 << 20 };
enum { VERSION_RESOURCE = 16, FIXED_INFO_OFFSET = 40, LONGEST_NAME = 8192 };
#define SECTION_EXECUTES 0x20000000U
#define SECTION_WRITABLE 0x80000000U
#define SUBDIRECTORY 0x80000000U
#define FIXED_INFO_SIGNATURE 0xfeef04bdU

typedef struct PeReader {
    Arena *arena;
    PeFile *file;
    Library *library;
    Map names;
    size_t thunks_read, name_bytes;
} PeReader;

/* Any number of entries can point at one name, which is copied once. */
static const char *name_at(PeReader *reader, uint64_t offset)
{
    const char *name = (const char *)reader->file->image->bytes + offset;
    size_t known = reader->names.entries.count;
    name = intern(reader->arena, &reader->names, name);
    if (reader->names.entries.count > known)
        reader->name_bytes += strlen(name);
    /* Names that overlap could add up to far more than the file. */
    if (reader->name_bytes > reader->file->image->size)
        pe_damaged(reader->file, "its names overlap");
    return name;
}

static const char *string_in_image(PeReader *reader, uint64_t address)
{
    FileImage *image = reader->file->image;
    uint64_t offset = pe_file_offset(reader->file, address);
    uint64_t left = reader->file->damage ? 0 : image->size - offset;
    size_t longest = left < LONGEST_NAME ? (size_t)left : LONGEST_NAME;
    image_load(image, offset, longest);
    if (longest && memchr(image->bytes + offset, 0, longest))
        return name_at(reader, offset);
    pe_damaged(reader->file, "a name has no end");
    return "";
}

static void add_export(PeReader *reader, const char *name, uint64_t address)
{
    Library *library = reader->library;
    const PeSection *section = pe_section_at(reader->file, address);
    uint64_t flags = section ? section->flags : 0;
    bool forwards = address - pe_directory_field(reader->file, PE_EXPORTS, 0) <
                    pe_directory_field(reader->file, PE_EXPORTS, 4);
    bool is_function = forwards || flags & SECTION_EXECUTES;
    Symbol symbol = {.name = name,
                     .address = reader->file->image_base + address,
                     .kind = is_function ? SYMBOL_FUNCTION : SYMBOL_DATA,
                     .is_default = true,
                     .is_read_only = !is_function && !(flags & SECTION_WRITABLE)};
    undecorate(reader->arena, library->target, &symbol);
    if (!is_toolchain_name(name))
        vec_push(reader->arena, &library->exports, symbol);
}

/* An export's ordinal is its index in the address table plus a base. Names lead to some of the
 * entries, and an entry of 0 is unused. */
static void read_exports(PeReader *reader)
{
    uint64_t table = pe_directory_field(reader->file, PE_EXPORTS, 0);
    if (!table)
        return;
    reader->library->soname = string_in_image(reader, pe_number(reader->file, table + 12, 4));
    uint64_t base = pe_number(reader->file, table + 16, 4);
    uint64_t address_count = pe_number(reader->file, table + 20, 4);
    uint64_t name_count = pe_number(reader->file, table + 24, 4);
    uint64_t addresses = pe_number(reader->file, table + 28, 4);
    uint64_t names = pe_number(reader->file, table + 32, 4);
    uint64_t indexes = pe_number(reader->file, table + 36, 4);
    if (base + address_count > MOST_ORDINALS)
        address_count = pe_damaged(reader->file, "its ordinals pass 65535");
    const char **name_of = NEW_ARRAY(reader->file->image->arena, const char *, address_count);
    for (uint64_t i = 0; i < name_count && !reader->file->damage; i++) {
        uint64_t index = pe_number(reader->file, indexes + i * 2, 2);
        if (index >= address_count) {
            pe_damaged(reader->file, "an export's ordinal is out of range");
            return;
        }
        name_of[index] = string_in_image(reader, pe_number(reader->file, names + i * 4, 4));
        add_export(reader, name_of[index], pe_number(reader->file, addresses + index * 4, 4));
    }
    for (uint64_t i = 0; i < address_count; i++)
        if (pe_number(reader->file, addresses + i * 4, 4))
            vec_push(reader->arena, &reader->library->linkage.ordinals,
                     (Ordinal){(uint32_t)(base + i), name_of[i]});
}

/* `base` is the image's base if the table holds absolute addresses, and else 0. */
static void read_import(PeReader *reader, uint64_t name, uint64_t thunks, uint64_t base)
{
    Linkage *linkage = &reader->library->linkage;
    const char *dll = string_in_image(reader, name - base);
    vec_push(reader->arena, &linkage->needed, dll);
    for (uint64_t at = thunks - base, thunk;
         thunks && (thunk = pe_number(reader->file, at, reader->file->word_size));
         at += reader->file->word_size) {
        bool by_ordinal = thunk >> (reader->file->word_size * 8 - 1);
        if (++reader->thunks_read > MOST_IMPORTS)
            pe_damaged(reader->file, "it has too many imports");
        if (by_ordinal)
            continue;
        Symbol symbol = {.name = string_in_image(reader, thunk - base + 2)};
        undecorate(reader->arena, reader->library->target, &symbol);
        vec_push(reader->arena, &linkage->imports, (Import){.name = symbol.name, .library = dll});
    }
}

static void read_imports(PeReader *reader)
{
    for (uint64_t at = pe_directory_field(reader->file, PE_IMPORTS, 0), name;
         at && (name = pe_number(reader->file, at + 12, 4)); at += 20) {
        uint64_t lookup = pe_number(reader->file, at, 4);
        read_import(reader, name, lookup ? lookup : pe_number(reader->file, at + 16, 4), 0);
    }
    for (uint64_t at = pe_directory_field(reader->file, PE_DELAY_IMPORTS, 0), name;
         at && (name = pe_number(reader->file, at + 4, 4)); at += 32) {
        /* The old layout holds absolute addresses, and leaves this bit clear. */
        bool is_relative = pe_number(reader->file, at, 4) & 1 || name < reader->file->image_base;
        read_import(reader, name, pe_number(reader->file, at + 16, 4),
                    is_relative ? 0 : reader->file->image_base);
    }
}

/* The entry with this ID, or with `id` 0 the first. Returns its offset field, or 0. */
static uint64_t resource_entry(PeReader *reader, uint64_t directory, uint64_t id)
{
    uint64_t count =
        pe_number(reader->file, directory + 12, 2) + pe_number(reader->file, directory + 14, 2);
    for (uint64_t i = 0; i < count && !reader->file->damage; i++)
        if (!id || pe_number(reader->file, directory + 16 + i * 8, 4) == id)
            return pe_number(reader->file, directory + 20 + i * 8, 4);
    return 0;
}

static void read_file_version(PeReader *reader)
{
    uint64_t root = pe_directory_field(reader->file, PE_RESOURCES, 0);
    uint64_t entry = root ? resource_entry(reader, root, VERSION_RESOURCE) : 0;
    /* Below the type come the name and the language. */
    for (int level = 0; level < 2 && entry & SUBDIRECTORY; level++)
        entry = resource_entry(reader, root + (entry & ~SUBDIRECTORY), 0);
    if (!entry || entry & SUBDIRECTORY)
        return;
    uint64_t info = pe_number(reader->file, root + entry, 4) + FIXED_INFO_OFFSET;
    if (pe_number(reader->file, root + entry + 4, 4) < FIXED_INFO_OFFSET + 16 ||
        pe_number(reader->file, info, 4) != FIXED_INFO_SIGNATURE)
        return;
    unsigned high = (unsigned)pe_number(reader->file, info + 8, 4);
    unsigned low = (unsigned)pe_number(reader->file, info + 12, 4);
    reader->library->file_version = arena_printf(reader->arena, "%u.%u.%u.%u", high >> 16,
                                                 high & 0xffff, low >> 16, low & 0xffff);
}

typedef VEC(FileRange) FileRanges;

static int by_offset(const void *a, const void *b)
{
    return ((const FileRange *)a)->offset < ((const FileRange *)b)->offset ? -1 : 1;
}

/*
 * The bytes that differ from one link of the same code to the next: the time in the export table,
 * and the debug directory with all that it leads to.
 */
static FileRanges stamps_of(PeFile *file)
{
    enum { MOST_ENTRIES = 32 };
    Arena *arena = file->image->arena;
    FileRanges stamps = {0};
    uint64_t exports = pe_directory_field(file, PE_EXPORTS, 0);
    uint64_t at = pe_directory_field(file, PE_DEBUG, 0);
    uint64_t count = pe_directory_field(file, PE_DEBUG, 4) / PE_DEBUG_ENTRY_BYTES;
    if (exports)
        vec_push(arena, &stamps, (FileRange){pe_file_offset(file, exports + 4), 4});
    for (count = count < MOST_ENTRIES ? count : 0; count && pe_section_at(file, at);
         count--, at += PE_DEBUG_ENTRY_BYTES) {
        vec_push(arena, &stamps, (FileRange){pe_file_offset(file, at), PE_DEBUG_ENTRY_BYTES});
        vec_push(arena, &stamps,
                 (FileRange){pe_number(file, at + 24, 4), pe_number(file, at + 16, 4)});
    }
    vec_sort(&stamps, by_offset);
    return stamps;
}

static void note_loaded_parts(PeReader *reader)
{
    FileRanges stamps = stamps_of(reader->file);
    vec_each (section, &reader->file->sections) {
        uint64_t start = section->offset;
        uint64_t end = start + section->used_size;
        if (starts_with(section->name, ".debug_") || same_string(section->name, ".gnu_debuglink"))
            continue;
        vec_each (stamp, &stamps) {
            if (stamp->offset < start || stamp->offset >= end)
                continue;
            vec_push(reader->arena, &reader->library->loaded,
                     (FileRange){start, stamp->offset - start});
            start = stamp->offset + stamp->size;
        }
        if (start < end)
            vec_push(reader->arena, &reader->library->loaded, (FileRange){start, end - start});
    }
}

/* No header says which compiler made a DLL. Its C++ names do, and else what GNU's tools leave. */
static Dialect dialect_of(const PeFile *file, const Library *library)
{
    enum { GNU_LD_MAJOR = 2 };
    vec_each (symbol, &library->exports)
        if (is_mangled(symbol->name))
            return mangler_of(symbol->name) == &itanium_abi ? DIALECT_GNU : DIALECT_MICROSOFT;
    bool is_gnu = file->linker_major == GNU_LD_MAJOR || pe_section_named(file, ".buildid") ||
                  pe_section_named(file, ".debug_info");
    return is_gnu ? DIALECT_GNU : DIALECT_MICROSOFT;
}

bool read_pe_library(Arena *arena, FileImage *image, Library *library, Error *error)
{
    PeFile *file = pe_open(image);
    PeReader reader = {.arena = arena, .file = file, .library = library};
    library->target = target_for(FORMAT_PE, file->machine, file->word_size == 8, false);
    library->is_program = !file->is_dll;
    read_exports(&reader);
    read_imports(&reader);
    read_file_version(&reader);
    note_loaded_parts(&reader);
    library->target = target_in_dialect(library->target, dialect_of(file, library));
    library->debug_kind = pe_pdb_link(file).name && !pe_section_named(file, ".debug_info")
                              ? DEBUG_IN_PDB
                              : DEBUG_IN_DWARF;
    return pe_is_intact(file, error);
}
