#include "debug_object.h"

#include "abicheck/base/limits.h"
#include "abicheck/read/macho/macho_file.h"
#include "abicheck/read/pe/pe_file.h"

/* Location lists and macros are left out on purpose: libdwarf would load them unasked. */
static const char *const section_names[DEBUG_SECTION_COUNT] = {
    "info", "types",  "abbrev",   "str",      "str_offsets", "line",    "line_str",
    "addr", "ranges", "rnglists", "cu_index", "tu_index",    "aranges",
};

enum { OLD_ZLIB_HEADER = 12 };

static bool append_section(Arena *arena, DebugObject *object, DebugSection *section,
                           DebugSection *more, Error *error)
{
    bool ready = debug_section_prepare(object, section, section->size, error) &&
                 debug_section_prepare(object, more, more->size, error);
    if (ready) {
        bool is_own_copy = !section->compression && !section->packed;
        unsigned char *joined = is_own_copy ? arena_grow(arena, section->data, section->size,
                                                         section->size + more->size)
                                            : memcpy(arena_alloc(arena, section->size + more->size),
                                                     section->data, section->size);
        memcpy(joined + section->size, more->data, more->size);
        debug_section_release(section);
        *section = (DebugSection){
            .name = section->name, .data = joined, .size = section->size + more->size};
        section->ready = section->size;
    }
    debug_section_release(more);
    return ready;
}

static bool describe_section(const DebugObject *object, Elf_Scn *handle, const GElf_Shdr *header,
                             bool is_old_zlib, DebugSection *section, Error *error)
{
    unsigned char *bytes = object->image.bytes + header->sh_offset;
    size_t skipped = 0;
    uint64_t size = header->sh_size;
    GElf_Chdr compression;
    if (header->sh_flags & SHF_COMPRESSED) {
        if (!gelf_getchdr(handle, &compression) || !compression.ch_type)
            return FAIL(error, "%s: corrupt: %s has no compression header", object->image.path,
                        section->name);
        skipped = object->is_64_bit ? sizeof(Elf64_Chdr) : sizeof(Elf32_Chdr);
        section->compression = compression.ch_type;
        size = compression.ch_size;
    } else if (is_old_zlib && size > OLD_ZLIB_HEADER && memcmp(bytes, "ZLIB", 4) == 0) {
        skipped = OLD_ZLIB_HEADER;
        section->compression = ELFCOMPRESS_ZLIB;
        size = read_integer(bytes + 4, 8, true);
    }
    if (size > (uint64_t)LIMIT_INFLATED_GIB << 30 || size != (uint64_t)(ptrdiff_t)size)
        return FAIL(error, "%s: %s would inflate past the limit of %d GiB", object->image.path,
                    section->name, LIMIT_INFLATED_GIB);
    section->size = (size_t)size;
    section->packed = bytes + skipped;
    section->packed_size = (size_t)header->sh_size - skipped;
    if (!section->compression) {
        section->data = bytes;
        section->ready = section->size;
    }
    return true;
}

static bool add_debug_section(Arena *arena, DebugObject *object, Elf_Scn *handle,
                              const GElf_Shdr *header, const char *name, Error *error)
{
    bool is_old_zlib = starts_with(name, ".zdebug_");
    if (!is_old_zlib && !starts_with(name, ".debug_"))
        return true;
    for (size_t id = 0; id < DEBUG_SECTION_COUNT; id++) {
        bool has_suffix = object->is_split && id != DEBUG_CU_INDEX && id != DEBUG_TU_INDEX;
        const char *rest = strchr(name, '_') + 1;
        if (!starts_with(rest, section_names[id]) ||
            !same_string(rest + strlen(section_names[id]), has_suffix ? ".dwo" : ""))
            continue;
        DebugSection section = {.name = arena_printf(arena, ".debug_%s", rest)};
        if (object->image.access == IMAGE_COPIED) {
            object->sections[id] = section;
            return true;
        }
        if (!describe_section(object, handle, header, is_old_zlib, &section, error))
            return false;
        /* An unlinked .dwo file has a section for each type unit. */
        if (section.size && object->sections[id].name)
            return append_section(arena, object, &object->sections[id], &section, error);
        if (section.size)
            object->sections[id] = section;
    }
    return true;
}

static void read_build_id(DebugObject *object, Bytes note)
{
    enum { NOTE_HEADER = 16 };
    uint64_t size =
        note.size > NOTE_HEADER ? read_integer(note.data + 4, 4, object->big_endian) : 0;
    if (size && size <= note.size - NOTE_HEADER)
        object->build_id = (Bytes){note.data + NOTE_HEADER, (size_t)size};
}

static void read_link(DebugObject *object, const char *section, Bytes bytes)
{
    enum { SUP_HEADER = 3 };
    size_t length = strnlen((const char *)bytes.data, bytes.size);
    if (same_string(section, ".note.gnu.build-id")) {
        read_build_id(object, bytes);
    } else if (same_string(section, ".gnu_debuglink") && length + 4 < bytes.size) {
        object->link_name = (const char *)bytes.data;
        object->link_checksum =
            (uint32_t)read_integer(bytes.data + bytes.size - 4, 4, object->big_endian);
    } else if (same_string(section, ".gnu_debugaltlink") && length < bytes.size) {
        object->alternate_name = (const char *)bytes.data;
        object->alternate_id = (Bytes){bytes.data + length + 1, bytes.size - length - 1};
    } else if (same_string(section, ".debug_sup") && bytes.size > SUP_HEADER && !bytes.data[2] &&
               memchr(bytes.data + SUP_HEADER, 0, bytes.size - SUP_HEADER)) {
        object->alternate_name = (const char *)bytes.data + SUP_HEADER;
    }
}

static bool read_elf_sections(Arena *arena, DebugObject *object, Elf *elf, Error *error)
{
    object->is_64_bit = gelf_getclass(elf) == ELFCLASS64;
    object->big_endian = object->image.bytes[EI_DATA] == ELFDATA2MSB;
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    GElf_Shdr header;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(elf, at)) && gelf_getshdr(at, &header);) {
        const char *name = elf_strptr(elf, names, header.sh_name);
        if (!name || header.sh_type == SHT_NOBITS || !header.sh_size)
            continue;
        if (same_string(name, ".note.gnu.build-id") || starts_with(name, ".gnu_debug") ||
            same_string(name, ".debug_sup")) {
            image_load(&object->image, header.sh_offset, header.sh_size);
            read_link(object, name,
                      (Bytes){object->image.bytes + header.sh_offset, (size_t)header.sh_size});
        } else if (!add_debug_section(arena, object, at, &header, name, error)) {
            return false;
        }
    }
    return true;
}

/* A section of a PE or Mach-O file. Mach-O cuts names to 16 bytes, and starts them with `__`. */
static void add_plain_section(Arena *arena, DebugObject *object, const char *name, uint64_t offset,
                              uint64_t size)
{
    enum { MACHO_NAME_BYTES = 16 };
    unsigned char *data = object->image.bytes + offset;
    for (size_t id = 0; size && id < DEBUG_SECTION_COUNT; id++) {
        const char *usual = arena_concat(arena, ".debug_", section_names[id]);
        if (same_string(name, usual) ||
            (starts_with(name, "__") && strncmp(name + 2, usual + 1, MACHO_NAME_BYTES - 2) == 0))
            object->sections[id] =
                (DebugSection){usual, data, (size_t)size, (size_t)size, .packed = data};
    }
}

static bool read_pe_sections(Arena *arena, DebugObject *object, Error *error)
{
    const PeFile *file = pe_open(&object->image);
    object->is_64_bit = file->word_size == 8;
    for (size_t i = 0; !file->damage && i < file->sections.count; i++) {
        const PeSection *section = &file->sections.items[i];
        add_plain_section(arena, object, section->name, section->offset, section->used_size);
        if (!same_string(section->name, ".gnu_debuglink") || !section->used_size)
            continue;
        image_load(&object->image, section->offset, section->used_size);
        read_link(object, section->name,
                  (Bytes){object->image.bytes + section->offset, (size_t)section->used_size});
    }
    return pe_is_intact(file, error);
}

static bool read_macho_sections(Arena *arena, DebugObject *object, const Target *target,
                                Error *error)
{
    MachSlices slices;
    if (!macho_open(&object->image, &slices, error))
        return false;
    object->is_macho = true;
    object->is_64_bit = target->processor->pointer_size == 8;
    vec_each (slice, &slices) {
        if (slice->target != target)
            continue;
        object->build_id = slice->uuid;
        vec_each (section, &slice->sections)
            if (same_string(section->segment, "__DWARF"))
                add_plain_section(arena, object, section->name, section->offset, section->size);
        break;
    }
    return true;
}

static bool read_sections(Arena *arena, DebugObject *object, const Target *target, Error *error)
{
    if (target->format->id == FORMAT_PE)
        return read_pe_sections(arena, object, error);
    if (target->format->id == FORMAT_MACHO)
        return read_macho_sections(arena, object, target, error);
    Elf *elf = elf_open_checked(&object->image, false, error);
    bool is_read = elf && read_elf_sections(arena, object, elf, error);
    elf_end(elf);
    return is_read;
}

static DebugObject *open_object(Arena *arena, const char *path, const Target *target,
                                ImageAccess access, bool is_split, Error *error)
{
    DebugObject *object = NEW(arena, DebugObject);
    object->is_split = is_split;
    if (!image_open(arena, &object->image, path, access, error))
        return NULL;
    bool read = read_sections(arena, object, target, error);
    read = image_was_read_whole(&object->image, error) && read;
    if (!read)
        debug_object_close(object);
    return read ? object : NULL;
}

DebugObject *debug_object_open(Arena *arena, const char *path, const Target *target, bool is_split,
                               Error *error)
{
    return open_object(arena, path, target, IMAGE_MAPPED, is_split, error);
}

DebugObject *debug_object_outline(Arena *arena, const char *path, const Target *target,
                                  Error *error)
{
    return open_object(arena, path, target, IMAGE_COPIED, false, error);
}

void debug_object_close(DebugObject *object)
{
    if (!object)
        return;
    for (size_t id = 0; id < DEBUG_SECTION_COUNT; id++)
        debug_section_release(&object->sections[id]);
    image_close(&object->image);
}
