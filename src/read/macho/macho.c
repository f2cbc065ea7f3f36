/* A Mach-O library's name, exports, imports and needs. */
#include "abicheck/read/macho/macho.h"

#include "slices.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/text.h"
#include "abicheck/read/macho/macho_file.h"

#include <string.h>

enum { MH_EXECUTE = 2, MH_DYLIB = 6, MH_BUNDLE = 8, MH_DYLIB_STUB = 9, MH_DSYM = 10 };
/* Without the bit that says that the loader must know the command. */
enum {
    LC_SYMTAB = 0x2,
    LC_LOAD_DYLIB = 0xc,
    LC_ID_DYLIB = 0xd,
    LC_LOAD_WEAK_DYLIB = 0x18,
    LC_REEXPORT_DYLIB = 0x1f,
    LC_LAZY_LOAD_DYLIB = 0x20,
    LC_DYLD_INFO = 0x22,
    LC_LOAD_UPWARD_DYLIB = 0x23,
    LC_VERSION_MIN_MACOSX = 0x24,
    LC_BUILD_VERSION = 0x32,
    LC_DYLD_EXPORTS_TRIE = 0x33
};
enum {
    EXPORT_KIND = 3,
    EXPORT_THREAD_LOCAL = 1,
    EXPORT_ABSOLUTE = 2,
    EXPORT_WEAK = 4,
    EXPORT_REEXPORT = 8,
    EXPORT_RESOLVER = 16
};
#define SECTION_HAS_CODE 0x80000400U
/* Names share their starts, so a small trie can stand for far more text. */
enum { NAME_BYTES_PER_BYTE = 256 };

typedef struct MachReader {
    Arena *arena;
    MachSlice *slice;
    Library *library;
    uint64_t name_bytes;
} MachReader;

static void count_name(MachReader *reader, size_t length)
{
    reader->name_bytes += length;
    if (length > LIMIT_NAME_BYTES || reader->name_bytes / NAME_BYTES_PER_BYTE > reader->slice->size)
        macho_damaged(reader->slice, "its names are too long");
}

static void describe_by_section(const MachSlice *slice, Symbol *symbol)
{
    vec_each (section, &slice->sections) {
        if (symbol->address - section->address >= section->size)
            continue;
        symbol->kind = section->flags & SECTION_HAS_CODE ? SYMBOL_FUNCTION : SYMBOL_DATA;
        symbol->is_read_only =
            symbol->kind == SYMBOL_DATA && (has_word(" __TEXT __DATA_CONST ", section->segment) ||
                                            same_string(section->name, "__const"));
        return;
    }
}

static void add_export(MachReader *reader, const char *name, Bytes facts)
{
    uint64_t flags = take_leb128(&facts, false);
    Symbol symbol = {name, .kind = SYMBOL_UNTYPED, .is_weak = flags & EXPORT_WEAK,
                     .is_reexported = flags & EXPORT_REEXPORT,
                     .is_indirect = flags & EXPORT_RESOLVER};
    if (!symbol.is_reexported && (flags & EXPORT_KIND) != EXPORT_ABSOLUTE) {
        symbol.address = reader->slice->base + take_leb128(&facts, false);
        describe_by_section(reader->slice, &symbol);
    }
    if ((flags & EXPORT_KIND) == EXPORT_THREAD_LOCAL)
        symbol.kind = SYMBOL_TLS;
    count_name(reader, strlen(name));
    add_macho_export(reader->arena, reader->library, symbol);
}

typedef struct Branch {
    uint64_t node;
    size_t stem_length; /* of the name before this branch */
    const char *label;
} Branch;

/*
 * A node has the facts of the name that leads to it, if that is exported, and then its branches.
 * `_oven_` may branch into `heat` and `cool`.
 */
static void read_trie(MachReader *reader, Bytes trie)
{
    MachSlice *slice = reader->slice;
    Arena *scratch = slice->image->arena;
    bool *is_visited = NEW_ARRAY(scratch, bool, trie.size);
    Text name = {.arena = scratch};
    VEC(Branch) pending = {0};
    if (trie.size)
        vec_push(scratch, &pending, (Branch){.label = ""});
    while (pending.count && !slice->damage) {
        Branch branch = pending.items[--pending.count];
        if (branch.node >= trie.size || is_visited[branch.node]) {
            macho_damaged(slice, "its table of exports has a loop, or points outside itself");
            return;
        }
        is_visited[branch.node] = true;
        name.length = branch.stem_length;
        text_add(&name, branch.label);
        count_name(reader, strlen(branch.label));
        Bytes node = {trie.data + branch.node, trie.size - (size_t)branch.node};
        uint64_t facts_size = take_leb128(&node, false);
        uint64_t branches = macho_number(slice, node, facts_size, 1);
        if (facts_size && !slice->damage)
            add_export(reader, arena_substring(scratch, text_string(&name), name.length),
                       (Bytes){node.data, (size_t)facts_size});
        for (size_t skipped = (size_t)facts_size + 1; branches && !slice->damage;
             branches--, skipped = 0) {
            const char *label = macho_string(slice, node, skipped);
            skipped = slice->damage ? 0 : skipped + strlen(label) + 1;
            node = (Bytes){node.data + skipped, node.size - skipped};
            vec_push(scratch, &pending, (Branch){take_leb128(&node, false), name.length, label});
        }
    }
}

/* An undefined name says by its number which of the needed libraries has it. */
static void read_imports(MachReader *reader, Bytes command)
{
    enum { UNDEFINED_EXTERNAL = 1, WEAK_REFERENCE = 0x40 };
    MachSlice *slice = reader->slice;
    Linkage *linkage = &reader->library->linkage;
    size_t entry_size = 8 + (size_t)slice->target->processor->pointer_size;
    Bytes table = macho_bytes(slice, macho_number(slice, command, 8, 4),
                              macho_number(slice, command, 12, 4) * entry_size);
    Bytes names = macho_bytes(slice, macho_number(slice, command, 16, 4),
                              macho_number(slice, command, 20, 4));
    for (size_t at = 0; at < table.size && !slice->damage; at += entry_size) {
        if (table.data[at + 4] != UNDEFINED_EXTERNAL)
            continue;
        const char *name = macho_string(slice, names, macho_number(slice, table, at, 4));
        size_t place = table.data[at + 7];
        count_name(reader, strlen(name));
        vec_push(reader->arena, &linkage->imports,
                 (Import){.name = arena_string(reader->arena, without_underscore(name)),
                          .library = place && place <= linkage->needed.count
                                         ? linkage->needed.items[place - 1]
                                         : NULL,
                          .is_weak = table.data[at + 6] & WEAK_REFERENCE});
    }
}

static const char *command_name(MachReader *reader, Bytes command)
{
    MachSlice *slice = reader->slice;
    return arena_string(reader->arena,
                        macho_string(slice, command, macho_number(slice, command, 8, 4)));
}

/* The oldest macOS that it runs on counts as a needed version, as GLIBC_2.28 does. */
static void note_oldest_system(MachReader *reader, uint64_t version)
{
    enum { MACOS_10_14 = 0xa0e00 };
    const char *name = arena_printf(reader->arena, "MACOS_%u.%u", (unsigned)(version >> 16),
                                    (unsigned)(version >> 8 & 0xff));
    vec_push(reader->arena, &reader->library->linkage.version_needs,
             (VersionNeed){"the system", .version = name});
    reader->library->heeds_compatibility = version < MACOS_10_14;
}

static void read_needs(MachReader *reader, Bytes command, uint64_t kind)
{
    enum { PLATFORM_MACOS = 1 };
    Arena *arena = reader->arena;
    Linkage *linkage = &reader->library->linkage;
    if (kind == LC_LOAD_DYLIB || kind == LC_LOAD_WEAK_DYLIB || kind == LC_REEXPORT_DYLIB ||
        kind == LC_LAZY_LOAD_DYLIB || kind == LC_LOAD_UPWARD_DYLIB)
        vec_push(arena, &linkage->needed, command_name(reader, command));
    if (kind == LC_REEXPORT_DYLIB)
        vec_push(arena, &linkage->reexported, *vec_last(&linkage->needed));
    else if (kind == LC_VERSION_MIN_MACOSX)
        note_oldest_system(reader, macho_number(reader->slice, command, 8, 4));
    else if (kind == LC_BUILD_VERSION &&
             macho_number(reader->slice, command, 8, 4) == PLATFORM_MACOS)
        note_oldest_system(reader, macho_number(reader->slice, command, 12, 4));
}

static void read_slice(MachReader *reader)
{
    MachSlice *slice = reader->slice;
    Library *library = reader->library;
    Bytes trie = {0};
    Bytes symbols = {0};
    bool has_trie = false;
    library->is_program = slice->file_type == MH_EXECUTE;
    vec_each (command, &slice->commands) {
        uint64_t kind = macho_number(slice, *command, 0, 3);
        read_needs(reader, *command, kind);
        if (kind == LC_ID_DYLIB) {
            library->soname = command_name(reader, *command);
            library->compatibility_version = (uint32_t)macho_number(slice, *command, 20, 4);
        } else if (kind == LC_SYMTAB) {
            symbols = *command;
        } else if (!trie.size && (kind == LC_DYLD_INFO || kind == LC_DYLD_EXPORTS_TRIE)) {
            uint64_t at = kind == LC_DYLD_INFO ? 40 : 8;
            trie = macho_bytes(slice, macho_number(slice, *command, at, 4),
                               macho_number(slice, *command, at + 4, 4));
            has_trie = true;
        }
    }
    if (!has_trie && !library->is_program)
        macho_damaged(slice, "it has no table of exports, as if it were for macOS 10.5 or older");
    library->linkage.unread_reexported = library->linkage.reexported;
    vec_each (section, &slice->sections)
        if (section->offset > slice->start &&
            image_holds(slice->image, section->offset, section->size))
            vec_push(reader->arena, &library->loaded, (FileRange){section->offset, section->size});
    read_trie(reader, trie);
    if (symbols.size)
        read_imports(reader, symbols);
}

bool read_macho_library(Arena *arena, FileImage *image, Library *library, Error *error)
{
    MachSlices found;
    NewSlices slices = {0};
    if (!macho_open(image, &found, error))
        return false;
    vec_each (slice, &found) {
        uint32_t type = slice->file_type;
        if (type != MH_EXECUTE && type != MH_DYLIB && type != MH_BUNDLE && type != MH_DYLIB_STUB)
            return FAIL(
                error, "%s: %s", image->path,
                type == MH_DSYM
                    ? "is the debug info of a dSYM, not a shared library; name the library itself"
                    : "is an object file, not a shared library");
        size_t known = slices.count;
        MachReader reader = {arena, slice,
                             .library = slice_for(arena, &slices, library, slice->target)};
        /* Variants of one processor, as arm64 and arm64e, are one target. */
        if (slices.count > known)
            read_slice(&reader);
        if (!macho_is_intact(slice, error))
            return false;
    }
    link_slices(arena, &slices, library);
    return true;
}
