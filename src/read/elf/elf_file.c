/* Hands an ELF file to libelf, with its header tables loaded and checked. */
#include "elf_tables.h"

#include "abicheck/os/parallel.h"

static void start_libelf(void)
{
    elf_version(EV_CURRENT);
}

/* libelf looks at the section headers as it opens a file, so they are found by a first opening. */
static void load_header_tables(FileImage *image)
{
    image_load(image, 0, sizeof(Elf64_Ehdr));
    Elf *elf = elf_memory((char *)image->bytes, image->size);
    GElf_Ehdr header;
    if (gelf_getehdr(elf, &header)) {
        image_load(image, header.e_phoff, (uint64_t)header.e_phnum * sizeof(Elf64_Phdr));
        /* With 65,280 sections or more, the header gives their number as 0. */
        if (header.e_shoff)
            image_load(image, header.e_shoff,
                       header.e_shnum ? header.e_shnum * sizeof(Elf64_Shdr) : LARGEST_TABLE);
    }
    elf_end(elf);
}

static void load_section_names(Elf *elf, FileImage *image)
{
    size_t names = 0;
    GElf_Shdr section;
    if (elf_getshdrstrndx(elf, &names) == 0 && gelf_getshdr(elf_getscn(elf, names), &section))
        image_load(image, section.sh_offset, section.sh_size);
}

static const char *find_overrun(Elf *elf, const GElf_Ehdr *header, const FileImage *image,
                                bool needs_segments)
{
    uint64_t section_count = header->e_shnum ? header->e_shnum : header->e_shoff != 0;
    if (!image_holds(image, header->e_shoff, section_count * header->e_shentsize))
        return "the section header table";
    if (!image_holds(image, header->e_phoff, (uint64_t)header->e_phnum * header->e_phentsize))
        return "the program header table";
    GElf_Phdr segment;
    for (int i = 0; needs_segments && gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_filesz && !image_holds(image, segment.p_offset, segment.p_filesz))
            return "a segment";
    GElf_Shdr section;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(elf, at));)
        if (!gelf_getshdr(at, &section) ||
            (section.sh_type != SHT_NOBITS &&
             !image_holds(image, section.sh_offset, section.sh_size)))
            return "a section";
    return NULL;
}

Elf *elf_open_checked(FileImage *image, bool needs_segments, Error *error)
{
    static bool has_started;
    run_once(&has_started, start_libelf);
    load_header_tables(image);
    Elf *elf = elf_memory((char *)image->bytes, image->size);
    GElf_Ehdr header;
    if (!elf || elf_kind(elf) != ELF_K_ELF || !gelf_getehdr(elf, &header)) {
        error_set(error, "%s: truncated or corrupt: its ELF header cannot be read", image->path);
        elf_end(elf);
        return NULL;
    }
    const char *overrun = find_overrun(elf, &header, image, needs_segments);
    if (overrun) {
        error_set(error, "%s: truncated or corrupt: %s ends past the file's %zu bytes", image->path,
                  overrun, image->size);
        elf_end(elf);
        return NULL;
    }
    load_section_names(elf, image);
    return elf;
}
