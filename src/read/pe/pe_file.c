#include "abicheck/read/pe/pe_file.h"

#include "abicheck/base/text.h"
#include "abicheck/platform/processor.h"

#include <stdlib.h>
#include <string.h>

enum {
    FILE_IS_DLL = 0x2000,
    PE32 = 0x10b,
    PE32_PLUS = 0x20b,
    SECTION_BYTES = 40,
    MOST_SECTIONS = 256
};
enum { SYMBOL_BYTES = 18, SHORT_NAME = 8, LONGEST_TEXT = 4096 };

uint64_t pe_damaged(PeFile *file, const char *what)
{
    file->damage = file->damage ? file->damage : what;
    return 0;
}

bool pe_is_intact(const PeFile *file, Error *error)
{
    return !file->damage ||
           FAIL(error, "%s: truncated or corrupt DLL: %s", file->image->path, file->damage);
}

static uint64_t in_file(PeFile *file, uint64_t offset, size_t size)
{
    if (!image_holds(file->image, offset, size))
        return pe_damaged(file, "a table ends past the end of the file");
    image_load(file->image, offset, size);
    return read_integer(file->image->bytes + offset, size, false);
}

/* Cut short where the file ends. */
static const char *text_in_file(PeFile *file, uint64_t offset, size_t longest)
{
    FileImage *image = file->image;
    if (offset >= image->size)
        return "";
    longest = longest < image->size - offset ? longest : (size_t)(image->size - offset);
    image_load(image, offset, longest);
    const char *text = (const char *)image->bytes + offset;
    return arena_substring(image->arena, text, strnlen(text, longest));
}

const PeSection *pe_section_at(const PeFile *file, uint64_t address)
{
    vec_each (section, &file->sections)
        if (address - section->address < section->extent)
            return section;
    return NULL;
}

const PeSection *pe_section_named(const PeFile *file, const char *name)
{
    vec_each (section, &file->sections)
        if (same_string(section->name, name))
            return section;
    return NULL;
}

uint64_t pe_file_offset(PeFile *file, uint64_t address)
{
    const PeSection *section = pe_section_at(file, address);
    if (!section || address - section->address >= section->file_size)
        return pe_damaged(file, "a table lies outside every section");
    return section->offset + address - section->address;
}

uint64_t pe_number(PeFile *file, uint64_t address, size_t size)
{
    uint64_t offset = pe_file_offset(file, address);
    return file->damage ? 0 : in_file(file, offset, size);
}

uint64_t pe_directory_field(PeFile *file, uint64_t index, uint64_t field)
{
    return index < file->directory_count ? in_file(file, file->directories + index * 8 + field, 4)
                                         : 0;
}

/* A long name, as DWARF's are, is a slash and its place among the `strings`. */
static void read_section(PeFile *file, uint64_t at, uint64_t strings)
{
    PeSection section = {.name = text_in_file(file, at, SHORT_NAME),
                         .extent = in_file(file, at + 8, 4),
                         .address = in_file(file, at + 12, 4),
                         .file_size = in_file(file, at + 16, 4),
                         .offset = in_file(file, at + 20, 4),
                         .flags = in_file(file, at + 36, 4)};
    if (section.name[0] == '/')
        section.name =
            text_in_file(file, strings + strtoul(section.name + 1, NULL, 10), LONGEST_TEXT);
    section.used_size = section.extent < section.file_size ? section.extent : section.file_size;
    section.extent = section.file_size > section.extent ? section.file_size : section.extent;
    if (section.file_size && !image_holds(file->image, section.offset, section.file_size))
        pe_damaged(file, "a section ends past the end of the file");
    vec_push(file->image->arena, &file->sections, section);
}

PeFile *pe_open(FileImage *image)
{
    PeFile *file = NEW(image->arena, PeFile);
    file->image = image;
    uint64_t header = in_file(file, 0x3c, 4);
    if (in_file(file, header, 4) != 0x4550)
        pe_damaged(file, "it has no PE signature");
    uint64_t optional = header + 24;
    uint64_t magic = in_file(file, optional, 2);
    if (magic != PE32 && magic != PE32_PLUS)
        pe_damaged(file, "it is neither PE32 nor PE32+");
    bool is_plus = magic == PE32_PLUS;
    file->word_size = is_plus ? 8 : 4;
    file->linker_major = (uint8_t)in_file(file, optional + 2, 1);
    file->image_base = in_file(file, optional + (is_plus ? 24 : 28), file->word_size);
    file->directories = optional + (is_plus ? 112 : 96);
    file->directory_count = in_file(file, file->directories - 4, 4);
    file->machine = (uint16_t)in_file(file, header + 4, 2);
    file->is_dll = in_file(file, header + 22, 2) & FILE_IS_DLL;
    uint64_t strings = in_file(file, header + 12, 4) + in_file(file, header + 16, 4) * SYMBOL_BYTES;
    uint64_t count = in_file(file, header + 6, 2);
    if (count > MOST_SECTIONS)
        pe_damaged(file, "it has too many sections");
    for (uint64_t at = optional + in_file(file, header + 20, 2); count && !file->damage;
         count--, at += SECTION_BYTES)
        read_section(file, at, strings);
    return file;
}

PdbLink pe_pdb_link(PeFile *file)
{
    enum { CODEVIEW = 2, RSDS = 0x53445352, PATH_START = 24 };
    PdbLink link = {0};
    uint64_t start = pe_directory_field(file, PE_DEBUG, 0);
    uint64_t end = start + pe_directory_field(file, PE_DEBUG, 4);
    /* Some tools that strip a file leave the directory behind. */
    for (uint64_t at = start;
         at + PE_DEBUG_ENTRY_BYTES <= end && pe_section_at(file, at) && !file->damage;
         at += PE_DEBUG_ENTRY_BYTES) {
        uint64_t record = pe_number(file, at + 24, 4);
        if (pe_number(file, at + 12, 4) != CODEVIEW ||
            !image_holds(file->image, record, PATH_START) || in_file(file, record, 4) != RSDS)
            continue;
        for (size_t i = 0; i < sizeof link.guid; i++)
            link.guid[i] = (unsigned char)in_file(file, record + 4 + i, 1);
        link.age = (uint32_t)in_file(file, record + 20, 4);
        Strings parts = split_string(file->image->arena,
                                     text_in_file(file, record + PATH_START, LONGEST_TEXT), "\\/");
        link.name = parts.count ? *vec_last(&parts) : NULL;
        break;
    }
    return link;
}

/* `b`, or `adrp x16; add x16; br x16`. */
static uint64_t arm_jump_target(PeFile *file, uint64_t address, uint64_t room)
{
    uint64_t first = pe_number(file, address, 4);
    if (first >> 26 == 5)
        return address + widened(first, 26, true) * 4;
    if (room < 12 || (first & 0x9f00001f) != 0x90000010 ||
        pe_number(file, address + 8, 4) != 0xd61f0200)
        return 0;
    uint64_t pages = widened((first >> 5 & 0x7ffff) << 2 | (first >> 29 & 3), 21, true);
    return (address & ~(uint64_t)0xfff) + (pages << 12) +
           (pe_number(file, address + 4, 4) >> 10 & 0xfff);
}

uint64_t pe_jump_target(PeFile *file, uint64_t address)
{
    enum { JUMP = 0xe9, JUMP_BYTES = 5 };
    const PeSection *section = pe_section_at(file, address);
    uint64_t inside = section ? address - section->address : 0;
    uint64_t room = section && inside < section->file_size ? section->file_size - inside : 0;
    if (room < JUMP_BYTES)
        return 0;
    if (file->machine == processors[CPU_AARCH64].pe_machine)
        return arm_jump_target(file, address, room);
    if (pe_number(file, address, 1) != JUMP)
        return 0;
    return address + JUMP_BYTES + widened(pe_number(file, address + 1, 4), 32, true);
}
