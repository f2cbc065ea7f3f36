/* A Windows DLL's exports, imports, delay imports and file version. Offsets are those of
 * Microsoft's "PE Format". A read outside the file marks the reader, and yields zero. */
#include "abicheck/read/pe/pe.h"

#include "abicheck/platform/symbol_names.h"

#include <string.h>

enum { EXPORTS = 0, IMPORTS = 1, RESOURCES = 2, DELAY_IMPORTS = 13 };
enum {
    FILE_IS_DLL = 0x2000,
    PE32 = 0x10b,
    PE32_PLUS = 0x20b,
    SECTION_BYTES = 40,
    MOST_SECTIONS = 256,
    MOST_ORDINALS = 1 << 16,
    MOST_IMPORTS = 1 << 20
};
enum { VERSION_RESOURCE = 16, FIXED_INFO_OFFSET = 40, LONGEST_NAME = 8192 };
#define SECTION_EXECUTES 0x20000000U
#define SECTION_WRITABLE 0x80000000U
#define SUBDIRECTORY 0x80000000U
#define FIXED_INFO_SIGNATURE 0xfeef04bdU

typedef struct PeSection {
    uint64_t address, extent, offset, file_size, flags;
} PeSection;

typedef struct PeReader {
    Arena *arena;
    FileImage *image;
    Library *library;
    VEC(PeSection) sections;
    uint64_t directories, directory_count, image_base;
    Map names;
    size_t word_size, thunks_read, name_bytes;
    const char *damage;
} PeReader;

static uint64_t damaged(PeReader *reader, const char *what)
{
    reader->damage = reader->damage ? reader->damage : what;
    return 0;
}

static uint64_t in_file(PeReader *reader, uint64_t offset, size_t size)
{
    if (!image_holds(reader->image, offset, size))
        return damaged(reader, "a table ends past the end of the file");
    image_load(reader->image, offset, size);
    return read_integer(reader->image->bytes + offset, size, false);
}

static const PeSection *section_at(const PeReader *reader, uint64_t address)
{
    vec_each (section, &reader->sections)
        if (address - section->address < section->extent)
            return section;
    return NULL;
}

static uint64_t file_offset(PeReader *reader, uint64_t address)
{
    const PeSection *section = section_at(reader, address);
    if (!section || address - section->address >= section->file_size)
        return damaged(reader, "a table lies outside every section");
    return section->offset + address - section->address;
}

static uint64_t in_image(PeReader *reader, uint64_t address, size_t size)
{
    uint64_t offset = file_offset(reader, address);
    return reader->damage ? 0 : in_file(reader, offset, size);
}

/* Any number of entries can point at one name, which is copied once. */
static const char *name_at(PeReader *reader, uint64_t offset)
{
    const char *name = (const char *)reader->image->bytes + offset;
    size_t known = reader->names.entries.count;
    name = intern(reader->arena, &reader->names, name);
    if (reader->names.entries.count > known)
        reader->name_bytes += strlen(name);
    /* Names that overlap could add up to far more than the file. */
    if (reader->name_bytes > reader->image->size)
        damaged(reader, "its names overlap");
    return name;
}

static const char *string_in_image(PeReader *reader, uint64_t address)
{
    FileImage *image = reader->image;
    uint64_t offset = file_offset(reader, address);
    uint64_t left = reader->damage ? 0 : image->size - offset;
    size_t longest = left < LONGEST_NAME ? (size_t)left : LONGEST_NAME;
    image_load(image, offset, longest);
    if (longest && memchr(image->bytes + offset, 0, longest))
        return name_at(reader, offset);
    damaged(reader, "a name has no end");
    return "";
}

static uint64_t directory_field(PeReader *reader, uint64_t index, uint64_t field)
{
    return index < reader->directory_count
               ? in_file(reader, reader->directories + index * 8 + field, 4)
               : 0;
}

static void read_headers(PeReader *reader)
{
    uint64_t header = in_file(reader, 0x3c, 4);
    if (in_file(reader, header, 4) != 0x4550)
        damaged(reader, "it has no PE signature");
    uint64_t optional = header + 24;
    uint64_t magic = in_file(reader, optional, 2);
    if (magic != PE32 && magic != PE32_PLUS)
        damaged(reader, "it is neither PE32 nor PE32+");
    bool is_plus = magic == PE32_PLUS;
    reader->word_size = is_plus ? 8 : 4;
    reader->image_base = in_file(reader, optional + (is_plus ? 24 : 28), reader->word_size);
    reader->directories = optional + (is_plus ? 112 : 96);
    reader->directory_count = in_file(reader, reader->directories - 4, 4);
    reader->library->target =
        target_for(FORMAT_PE, (uint16_t)in_file(reader, header + 4, 2), is_plus, false);
    reader->library->is_program = !(in_file(reader, header + 22, 2) & FILE_IS_DLL);
    uint64_t count = in_file(reader, header + 6, 2);
    uint64_t at = optional + in_file(reader, header + 20, 2);
    if (count > MOST_SECTIONS)
        damaged(reader, "it has too many sections");
    for (; count && !reader->damage; count--, at += SECTION_BYTES) {
        PeSection section = {.extent = in_file(reader, at + 8, 4),
                             .address = in_file(reader, at + 12, 4),
                             .file_size = in_file(reader, at + 16, 4),
                             .offset = in_file(reader, at + 20, 4),
                             .flags = in_file(reader, at + 36, 4)};
        section.extent = section.file_size > section.extent ? section.file_size : section.extent;
        if (section.file_size && !image_holds(reader->image, section.offset, section.file_size))
            damaged(reader, "a section ends past the end of the file");
        vec_push(reader->arena, &reader->sections, section);
    }
}

static void add_export(PeReader *reader, const char *name, uint64_t address)
{
    Library *library = reader->library;
    const PeSection *section = section_at(reader, address);
    uint64_t flags = section ? section->flags : 0;
    bool forwards =
        address - directory_field(reader, EXPORTS, 0) < directory_field(reader, EXPORTS, 4);
    bool is_function = forwards || flags & SECTION_EXECUTES;
    Symbol symbol = {.name = name,
                     .address = address,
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
    uint64_t table = directory_field(reader, EXPORTS, 0);
    if (!table)
        return;
    reader->library->soname = string_in_image(reader, in_image(reader, table + 12, 4));
    uint64_t base = in_image(reader, table + 16, 4);
    uint64_t address_count = in_image(reader, table + 20, 4);
    uint64_t name_count = in_image(reader, table + 24, 4);
    uint64_t addresses = in_image(reader, table + 28, 4);
    uint64_t names = in_image(reader, table + 32, 4);
    uint64_t indexes = in_image(reader, table + 36, 4);
    if (base + address_count > MOST_ORDINALS)
        address_count = damaged(reader, "its ordinals pass 65535");
    const char **name_of = NEW_ARRAY(reader->image->arena, const char *, address_count);
    for (uint64_t i = 0; i < name_count && !reader->damage; i++) {
        uint64_t index = in_image(reader, indexes + i * 2, 2);
        if (index >= address_count) {
            damaged(reader, "an export's ordinal is out of range");
            return;
        }
        name_of[index] = string_in_image(reader, in_image(reader, names + i * 4, 4));
        add_export(reader, name_of[index], in_image(reader, addresses + index * 4, 4));
    }
    for (uint64_t i = 0; i < address_count; i++)
        if (in_image(reader, addresses + i * 4, 4))
            vec_push(reader->arena, &reader->library->linkage.ordinals,
                     (Ordinal){(uint32_t)(base + i), name_of[i]});
}

/* `base` is what the table's addresses exceed relative ones by. */
static void read_import(PeReader *reader, uint64_t name, uint64_t thunks, uint64_t base)
{
    Linkage *linkage = &reader->library->linkage;
    const char *dll = string_in_image(reader, name - base);
    vec_push(reader->arena, &linkage->needed, dll);
    for (uint64_t at = thunks - base, thunk;
         thunks && (thunk = in_image(reader, at, reader->word_size)); at += reader->word_size) {
        bool by_ordinal = thunk >> (reader->word_size * 8 - 1);
        if (++reader->thunks_read > MOST_IMPORTS)
            damaged(reader, "it has too many imports");
        if (by_ordinal)
            continue;
        Symbol symbol = {.name = string_in_image(reader, thunk - base + 2)};
        undecorate(reader->arena, reader->library->target, &symbol);
        vec_push(reader->arena, &linkage->imports, (Import){.name = symbol.name, .library = dll});
    }
}

static void read_imports(PeReader *reader)
{
    for (uint64_t at = directory_field(reader, IMPORTS, 0), name;
         at && (name = in_image(reader, at + 12, 4)); at += 20) {
        uint64_t lookup = in_image(reader, at, 4);
        read_import(reader, name, lookup ? lookup : in_image(reader, at + 16, 4), 0);
    }
    for (uint64_t at = directory_field(reader, DELAY_IMPORTS, 0), name;
         at && (name = in_image(reader, at + 4, 4)); at += 32) {
        /* The old layout holds absolute addresses, and leaves this bit clear. */
        bool is_relative = in_image(reader, at, 4) & 1 || name < reader->image_base;
        read_import(reader, name, in_image(reader, at + 16, 4),
                    is_relative ? 0 : reader->image_base);
    }
}

/* The entry with this ID, or with `id` 0 the first. Returns its offset field, or 0. */
static uint64_t resource_entry(PeReader *reader, uint64_t directory, uint64_t id)
{
    uint64_t count = in_image(reader, directory + 12, 2) + in_image(reader, directory + 14, 2);
    for (uint64_t i = 0; i < count && !reader->damage; i++)
        if (!id || in_image(reader, directory + 16 + i * 8, 4) == id)
            return in_image(reader, directory + 20 + i * 8, 4);
    return 0;
}

static void read_file_version(PeReader *reader)
{
    uint64_t root = directory_field(reader, RESOURCES, 0);
    uint64_t entry = root ? resource_entry(reader, root, VERSION_RESOURCE) : 0;
    /* Below the type come the name and the language. */
    for (int level = 0; level < 2 && entry & SUBDIRECTORY; level++)
        entry = resource_entry(reader, root + (entry & ~SUBDIRECTORY), 0);
    if (!entry || entry & SUBDIRECTORY)
        return;
    uint64_t info = in_image(reader, root + entry, 4) + FIXED_INFO_OFFSET;
    if (in_image(reader, root + entry + 4, 4) < FIXED_INFO_OFFSET + 16 ||
        in_image(reader, info, 4) != FIXED_INFO_SIGNATURE)
        return;
    unsigned high = (unsigned)in_image(reader, info + 8, 4);
    unsigned low = (unsigned)in_image(reader, info + 12, 4);
    reader->library->file_version = arena_printf(reader->arena, "%u.%u.%u.%u", high >> 16,
                                                 high & 0xffff, low >> 16, low & 0xffff);
}

bool read_pe_library(Arena *arena, FileImage *image, Library *library, Error *error)
{
    PeReader reader = {.arena = arena, .image = image, .library = library};

    read_headers(&reader);
    read_exports(&reader);
    read_imports(&reader);
    read_file_version(&reader);
    return !reader.damage ||
           FAIL(error, "%s: truncated or corrupt DLL: %s", image->path, reader.damage);
}
