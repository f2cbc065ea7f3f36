#include "abicheck/read/macho/macho_file.h"

#include "abicheck/base/text.h"

#include <string.h>

#define THIN_32 0xfeedfaceU
#define THIN_64 0xfeedfacfU
#define UNIVERSAL_32 0xcafebabeU
#define UNIVERSAL_64 0xcafebabfU
enum { LC_SEGMENT = 0x1, LC_SEGMENT_64 = 0x19, LC_UUID = 0x1b, NAME_BYTES = 16, UUID_BYTES = 16 };
/* A Java class has the same magic number, and a version of 45 or more in place of the count. */
enum { MOST_SLICES = 32 };

static uint64_t big_endian_at(const unsigned char *bytes, size_t size)
{
    return read_integer(bytes, size, true);
}

bool starts_macho(const char *start, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)start;
    if (size < 8)
        return false;
    if ((big_endian_at(bytes, 4) | 1) == UNIVERSAL_64)
        return big_endian_at(bytes + 4, 4) <= MOST_SLICES;
    return (read_integer(bytes, 4, false) | 1) == THIN_64;
}

uint64_t macho_damaged(MachSlice *slice, const char *what)
{
    slice->damage = slice->damage ? slice->damage : what;
    return 0;
}

bool macho_is_intact(const MachSlice *slice, Error *error)
{
    return !slice->damage || FAIL(error, "%s: truncated or corrupt Mach-O file: %s",
                                  slice->image->path, slice->damage);
}

static bool holds(MachSlice *slice, uint64_t offset, uint64_t size)
{
    return (offset <= slice->size && size <= slice->size - offset) ||
           macho_damaged(slice, "a part ends past the end of the file");
}

Bytes macho_bytes(MachSlice *slice, uint64_t offset, uint64_t size)
{
    if (!size || !holds(slice, offset, size))
        return (Bytes){0};
    image_load(slice->image, slice->start + offset, size);
    return (Bytes){slice->image->bytes + slice->start + offset, (size_t)size};
}

uint64_t macho_number(MachSlice *slice, Bytes bytes, uint64_t offset, size_t size)
{
    if (offset > bytes.size || size > bytes.size - offset)
        return macho_damaged(slice, "a table is too short");
    return read_integer(bytes.data + offset, size, false);
}

const char *macho_string(MachSlice *slice, Bytes bytes, uint64_t offset)
{
    if (offset < bytes.size && memchr(bytes.data + offset, 0, bytes.size - (size_t)offset))
        return (const char *)bytes.data + offset;
    macho_damaged(slice, "a name has no end");
    return "";
}

static const char *fixed_name(const MachSlice *slice, const unsigned char *bytes)
{
    const char *name = (const char *)bytes;
    return arena_substring(slice->image->arena, name, strnlen(name, NAME_BYTES));
}

static void read_segment(MachSlice *slice, Bytes command, size_t word)
{
    size_t header_size = 40 + 4 * word;
    size_t section_size = word == 8 ? 80 : 68;
    uint64_t count = macho_number(slice, command, header_size - 8, 4);
    if (slice->damage || command.size < header_size ||
        count > (command.size - header_size) / section_size) {
        macho_damaged(slice, "a segment has more sections than room");
        return;
    }
    if (same_string(fixed_name(slice, command.data + 8), "__TEXT"))
        slice->base = macho_number(slice, command, 24, word);
    uint64_t file_size = macho_number(slice, command, 24 + 3 * word, word);
    if (file_size)
        holds(slice, macho_number(slice, command, 24 + 2 * word, word), file_size);
    for (size_t at = header_size; count; count--, at += section_size) {
        MachSection section = {.name = fixed_name(slice, command.data + at),
                               .segment = fixed_name(slice, command.data + at + NAME_BYTES),
                               .address = macho_number(slice, command, at + 32, word),
                               .size = macho_number(slice, command, at + 32 + word, word),
                               .offset = macho_number(slice, command, at + 32 + 2 * word, 4),
                               .flags = macho_number(slice, command, at + 48 + 2 * word, 4)};
        if (same_string(section.segment, "__DWARF"))
            holds(slice, section.offset, section.size);
        section.offset += slice->start;
        vec_push(slice->image->arena, &slice->sections, section);
    }
}

static void read_commands(MachSlice *slice)
{
    Bytes header = macho_bytes(slice, 0, 28);
    uint64_t magic = macho_number(slice, header, 0, 4);
    if (magic != THIN_32 && magic != THIN_64)
        macho_damaged(slice, "a slice is an archive, or is for a big-endian processor");
    slice->target = target_for(FORMAT_MACHO, (uint32_t)macho_number(slice, header, 4, 4),
                               magic == THIN_64, false);
    slice->file_type = (uint32_t)macho_number(slice, header, 12, 4);
    Bytes rest = macho_bytes(slice, magic == THIN_64 ? 32 : 28, macho_number(slice, header, 20, 4));
    for (uint64_t count = macho_number(slice, header, 16, 4); count && !slice->damage; count--) {
        uint64_t kind = macho_number(slice, rest, 0, 4);
        Bytes command = {rest.data, (size_t)macho_number(slice, rest, 4, 4)};
        if (command.size < 8 || command.size > rest.size) {
            macho_damaged(slice, "a load command has an impossible size");
            return;
        }
        rest = (Bytes){rest.data + command.size, rest.size - command.size};
        vec_push(slice->image->arena, &slice->commands, command);
        if (kind == LC_SEGMENT || kind == LC_SEGMENT_64)
            read_segment(slice, command, kind == LC_SEGMENT ? 4 : 8);
        else if (kind == LC_UUID && command.size >= 8 + UUID_BYTES)
            slice->uuid = (Bytes){command.data + 8, UUID_BYTES};
    }
}

static void list_slices(MachSlice *whole, size_t word, uint64_t count, MachSlices *slices)
{
    size_t entry_size = word == 8 ? 32 : 20;
    Bytes table = macho_bytes(whole, 8, count * entry_size);
    if (!count)
        macho_damaged(whole, "it has no slice");
    for (size_t at = 0; at < table.size; at += entry_size) {
        MachSlice slice = {whole->image, big_endian_at(table.data + at + 8, word),
                           .size = big_endian_at(table.data + at + 8 + word, word)};
        if (holds(whole, slice.start, slice.size))
            vec_push(whole->image->arena, slices, slice);
    }
}

bool macho_open(FileImage *image, MachSlices *slices, Error *error)
{
    MachSlice whole = {image, .size = image->size};
    Bytes header = macho_bytes(&whole, 0, 8);
    uint64_t magic = header.size ? big_endian_at(header.data, 4) : 0;
    *slices = (MachSlices){0};
    if (magic == UNIVERSAL_32 || magic == UNIVERSAL_64)
        list_slices(&whole, magic == UNIVERSAL_64 ? 8 : 4, big_endian_at(header.data + 4, 4),
                    slices);
    else
        vec_push(image->arena, slices, whole);
    if (!macho_is_intact(&whole, error))
        return false;
    vec_each (slice, slices) {
        read_commands(slice);
        if (!macho_is_intact(slice, error))
            return false;
    }
    return true;
}
