#include "elf_tables.h"
#include "abicheck/os/file.h"

#include <pthread.h>

static void start_libelf(void)
{
    elf_version(EV_CURRENT);
}

static const char *find_overrun(Elf *elf, const GElf_Ehdr *header, const MappedFile *file,
                                bool needs_segments)
{
    uint64_t section_count = header->e_shnum ? header->e_shnum : header->e_shoff != 0;
    if (!file_holds(file, header->e_shoff, section_count * header->e_shentsize))
        return "the section header table";
    if (!file_holds(file, header->e_phoff, (uint64_t)header->e_phnum * header->e_phentsize))
        return "the program header table";
    GElf_Phdr segment;
    for (int i = 0; needs_segments && gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_filesz && !file_holds(file, segment.p_offset, segment.p_filesz))
            return "a segment";
    GElf_Shdr section;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(elf, at));)
        if (!gelf_getshdr(at, &section) || (section.sh_type != SHT_NOBITS &&
                                            !file_holds(file, section.sh_offset, section.sh_size)))
            return "a section";
    return NULL;
}

Elf *elf_open_checked(const MappedFile *file, bool needs_segments, Error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libelf);
    Elf *elf = elf_memory((char *)file->bytes, file->size);
    GElf_Ehdr header;
    const char *overrun = NULL;
    if (!elf || elf_kind(elf) != ELF_K_ELF || !gelf_getehdr(elf, &header))
        error_set(error, "%s: truncated or corrupt: its ELF header cannot be read", file->path);
    else if ((overrun = find_overrun(elf, &header, file, needs_segments)))
        error_set(error, "%s: truncated or corrupt: %s ends past the file's %zu bytes", file->path,
                  overrun, file->size);
    else
        return elf;
    elf_end(elf);
    return NULL;
}

static Elf_Data *linked_strings(Elf *elf, const GElf_Shdr *section)
{
    return elf_getdata(elf_getscn(elf, section->sh_link), NULL);
}

static void find_by_sections(Elf *elf, ElfTables *tables)
{
    GElf_Shdr section;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(elf, at)) && gelf_getshdr(at, &section);) {
        if (section.sh_type == SHT_DYNSYM && !tables->symbols) {
            tables->symbols = elf_getdata(at, NULL);
            tables->symbol_strings = linked_strings(elf, &section);
            tables->symbol_count = section.sh_size / gelf_fsize(elf, ELF_T_SYM, 1, EV_CURRENT);
        } else if (section.sh_type == SHT_DYNAMIC && !tables->dynamic) {
            tables->dynamic = elf_getdata(at, NULL);
            tables->dynamic_strings = linked_strings(elf, &section);
        } else if (section.sh_type == SHT_GNU_versym) {
            tables->versions = elf_getdata(at, NULL);
        } else if (section.sh_type == SHT_GNU_verdef) {
            tables->version_definitions = elf_getdata(at, NULL);
        }
    }
}

static uint64_t dynamic_value(Elf_Data *dynamic, int64_t tag)
{
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(dynamic, i, &entry) && entry.d_tag != DT_NULL; i++)
        if (entry.d_tag == tag)
            return entry.d_un.d_val;
    return 0;
}

/* At most `size` bytes at a load address; fewer if the segment ends first. */
static Elf_Data *loaded_data(Elf *elf, uint64_t address, uint64_t size, Elf_Type type)
{
    GElf_Phdr segment;
    for (int i = 0; address && gelf_getphdr(elf, i, &segment); i++) {
        uint64_t inside = address - segment.p_vaddr;
        if (segment.p_type != PT_LOAD || address < segment.p_vaddr || inside >= segment.p_filesz)
            continue;
        uint64_t left = segment.p_filesz - inside;
        return elf_getdata_rawchunk(elf, (int64_t)(segment.p_offset + inside),
                                    size < left ? size : left, type);
    }
    return NULL;
}

enum { LARGEST_TABLE = 64 << 20 };

/* Only the hash table knows the number of symbols: the highest bucket's chain ends there. */
static size_t count_by_gnu_hash(Elf *elf, uint64_t address)
{
    const Elf_Data *data = loaded_data(elf, address, LARGEST_TABLE, ELF_T_WORD);
    size_t size = data ? data->d_size / sizeof(uint32_t) : 0;
    if (size < 4)
        return 0;
    const uint32_t *words = data->d_buf;
    uint64_t buckets = 4 + (uint64_t)words[2] * (gelf_getclass(elf) == ELFCLASS64 ? 2 : 1);
    uint64_t chains = buckets + words[0];
    uint64_t last = 0;
    for (uint64_t i = buckets; i < chains && i < size; i++)
        last = words[i] > last ? words[i] : last;
    if (last < words[1])
        return words[1];
    for (; chains + last - words[1] < size; last++)
        if (words[chains + last - words[1]] & 1)
            return last + 1;
    return 0;
}

static void find_by_segments(Elf *elf, ElfTables *tables)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_DYNAMIC && segment.p_filesz)
            tables->dynamic =
                elf_getdata_rawchunk(elf, (int64_t)segment.p_offset, segment.p_filesz, ELF_T_DYN);
    Elf_Data *dynamic = tables->dynamic;
    size_t count = count_by_gnu_hash(elf, dynamic_value(dynamic, DT_GNU_HASH));
    const Elf_Data *hash =
        count ? NULL : loaded_data(elf, dynamic_value(dynamic, DT_HASH), 8, ELF_T_WORD);
    if (hash && hash->d_size == 8)
        count = ((const uint32_t *)hash->d_buf)[1];
    if (!count)
        return;
    tables->symbol_count = count;
    tables->symbols = loaded_data(elf, dynamic_value(dynamic, DT_SYMTAB),
                                  gelf_fsize(elf, ELF_T_SYM, count, EV_CURRENT), ELF_T_SYM);
    tables->dynamic_strings = tables->symbol_strings = loaded_data(
        elf, dynamic_value(dynamic, DT_STRTAB), dynamic_value(dynamic, DT_STRSZ), ELF_T_BYTE);
    tables->versions = loaded_data(elf, dynamic_value(dynamic, DT_VERSYM),
                                   count * sizeof(GElf_Versym), ELF_T_HALF);
    tables->version_definitions =
        loaded_data(elf, dynamic_value(dynamic, DT_VERDEF), LARGEST_TABLE, ELF_T_VDEF);
}

bool find_elf_tables(Elf *elf, const MappedFile *file, ElfTables *tables, Error *error)
{
    *tables = (ElfTables){0};
    find_by_sections(elf, tables);
    if (!tables->symbols || !tables->dynamic) {
        *tables = (ElfTables){0};
        find_by_segments(elf, tables);
    }
    if (tables->symbols && tables->dynamic && tables->symbol_strings && tables->dynamic_strings)
        return true;
    GElf_Ehdr header;
    bool is_object = gelf_getehdr(elf, &header) && header.e_type == ET_REL;
    return FAIL(error, "%s: %s", file->path,
                is_object ? "is an object file, not a shared library"
                          : "has no dynamic symbol table: it is a static program, a separate debug "
                            "file, or corrupt");
}
