#include "elf_tables.h"

enum { FIRST_HASH_BYTES = 64 << 10, VERSION_TABLE_BYTES = 2 << 20 };

static Bytes copy_strings(const ElfTables *tables, FileRange range)
{
    if (!range.size || !image_holds(tables->image, range.offset, range.size))
        return (Bytes){0};
    size_t size = (size_t)range.size;
    return (Bytes){image_copy(tables->arena, tables->image, range.offset, size), size};
}

static Bytes section_strings(const ElfTables *tables, size_t index)
{
    GElf_Shdr section;
    if (!gelf_getshdr(elf_getscn(tables->elf, index), &section) || section.sh_type == SHT_NOBITS)
        return (Bytes){0};
    return copy_strings(tables, (FileRange){section.sh_offset, section.sh_size});
}

static Elf_Data *section_data(const ElfTables *tables, Elf_Scn *handle, const GElf_Shdr *section)
{
    image_load(tables->image, section->sh_offset, section->sh_size);
    return elf_getdata(handle, NULL);
}

static bool find_by_sections(ElfTables *tables)
{
    Elf *elf = tables->elf;
    size_t symbol_strings = 0;
    size_t dynamic_strings = 0;
    GElf_Shdr section;
    for (Elf_Scn *at = NULL; (at = elf_nextscn(elf, at)) && gelf_getshdr(at, &section);) {
        if (section.sh_type == SHT_DYNSYM && !tables->symbols) {
            tables->symbols = section_data(tables, at, &section);
            tables->symbol_count = section.sh_size / gelf_fsize(elf, ELF_T_SYM, 1, EV_CURRENT);
            symbol_strings = section.sh_link;
        } else if (section.sh_type == SHT_DYNAMIC && !tables->dynamic) {
            tables->dynamic = section_data(tables, at, &section);
            dynamic_strings = section.sh_link;
        } else if (section.sh_type == SHT_GNU_versym && !tables->versions) {
            tables->versions = section_data(tables, at, &section);
        } else if (section.sh_type == SHT_GNU_verdef && !tables->version_definitions) {
            tables->version_definitions = section_data(tables, at, &section);
        } else if (section.sh_type == SHT_GNU_verneed && !tables->version_needs) {
            tables->version_needs = section_data(tables, at, &section);
        }
    }
    if (!tables->symbols || !tables->dynamic)
        return false;
    tables->dynamic_strings = tables->symbol_strings = section_strings(tables, symbol_strings);
    if (dynamic_strings != symbol_strings)
        tables->dynamic_strings = section_strings(tables, dynamic_strings);
    return true;
}

uint64_t dynamic_value(const ElfTables *tables, int64_t tag)
{
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(tables->dynamic, i, &entry) && entry.d_tag != DT_NULL; i++)
        if (entry.d_tag == tag)
            return entry.d_un.d_val;
    return 0;
}

static FileRange range_at(const ElfTables *tables, uint64_t address, uint64_t size)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(tables->elf, i, &segment); i++) {
        uint64_t inside = address - segment.p_vaddr;
        if (segment.p_type != PT_LOAD || address < segment.p_vaddr || inside >= segment.p_filesz)
            continue;
        uint64_t left = segment.p_filesz - inside;
        return (FileRange){segment.p_offset + inside, size < left ? size : left};
    }
    return (FileRange){0};
}

static FileRange dynamic_range(const ElfTables *tables, int64_t tag, uint64_t size)
{
    uint64_t address = dynamic_value(tables, tag);
    return address ? range_at(tables, address, size) : (FileRange){0};
}

Bytes bytes_at_address(const ElfTables *tables, uint64_t address, uint64_t size)
{
    FileRange range = range_at(tables, address, size);
    image_load(tables->image, range.offset, range.size);
    return (Bytes){tables->image->bytes + range.offset, (size_t)range.size};
}

bool find_segment(const ElfTables *tables, uint32_t type, GElf_Phdr *segment)
{
    for (int i = 0; gelf_getphdr(tables->elf, i, segment); i++)
        if (segment->p_type == type)
            return true;
    return false;
}

static Elf_Data *range_data(const ElfTables *tables, FileRange range, Elf_Type type)
{
    if (!range.size)
        return NULL;
    image_load(tables->image, range.offset, range.size);
    return elf_getdata_rawchunk(tables->elf, (int64_t)range.offset, range.size, type);
}

Elf_Data *dynamic_table(const ElfTables *tables, int64_t tag, uint64_t size, Elf_Type type)
{
    return range_data(tables, dynamic_range(tables, tag, size), type);
}

/* Only the hash table knows the number of symbols: the highest bucket's chain ends there. Returns 0
 * if that is not within the table's first `bytes`. */
static size_t count_by_gnu_hash(const ElfTables *tables, uint64_t bytes)
{
    const Elf_Data *data = dynamic_table(tables, DT_GNU_HASH, bytes, ELF_T_WORD);
    size_t size = data ? data->d_size / sizeof(uint32_t) : 0;
    if (size < 4)
        return 0;
    const uint32_t *words = data->d_buf;
    uint64_t first_hashed = words[1];
    uint64_t buckets = 4 + (uint64_t)words[2] * (gelf_getclass(tables->elf) == ELFCLASS64 ? 2 : 1);
    uint64_t chains = buckets + words[0];
    if (chains > size)
        return 0;
    uint64_t last = 0;
    for (uint64_t i = buckets; i < chains; i++)
        last = words[i] > last ? words[i] : last;
    if (last < first_hashed)
        return first_hashed;
    for (; chains + last - first_hashed < size; last++)
        if (words[chains + last - first_hashed] & 1)
            return last + 1;
    return 0;
}

static size_t count_symbols(const ElfTables *tables)
{
    for (uint64_t bytes = FIRST_HASH_BYTES; bytes <= LARGEST_TABLE; bytes *= 4) {
        size_t count = count_by_gnu_hash(tables, bytes);
        if (count)
            return count;
    }
    const Elf_Data *hash = dynamic_table(tables, DT_HASH, 8, ELF_T_WORD);
    return hash && hash->d_size == 8 ? ((const uint32_t *)hash->d_buf)[1] : 0;
}

static void find_by_segments(ElfTables *tables)
{
    GElf_Phdr segment;
    if (find_segment(tables, PT_DYNAMIC, &segment))
        tables->dynamic =
            range_data(tables, (FileRange){segment.p_offset, segment.p_filesz}, ELF_T_DYN);
    size_t count = tables->symbol_count = count_symbols(tables);
    if (!count)
        return;
    tables->symbols = dynamic_table(
        tables, DT_SYMTAB, gelf_fsize(tables->elf, ELF_T_SYM, count, EV_CURRENT), ELF_T_SYM);
    tables->dynamic_strings = tables->symbol_strings =
        copy_strings(tables, dynamic_range(tables, DT_STRTAB, dynamic_value(tables, DT_STRSZ)));
    tables->versions = dynamic_table(tables, DT_VERSYM, count * sizeof(GElf_Versym), ELF_T_HALF);
    tables->version_definitions = dynamic_table(tables, DT_VERDEF, VERSION_TABLE_BYTES, ELF_T_VDEF);
    tables->version_needs = dynamic_table(tables, DT_VERNEED, VERSION_TABLE_BYTES, ELF_T_VNEED);
}

const char *interpreter_of(const ElfTables *tables)
{
    GElf_Phdr segment;
    if (!find_segment(tables, PT_INTERP, &segment))
        return NULL;
    Bytes path = copy_strings(tables, (FileRange){segment.p_offset, segment.p_filesz});
    return path.size && !path.data[path.size - 1] ? (const char *)path.data : NULL;
}

static bool is_static_program(Elf *elf, const GElf_Ehdr *header)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_DYNAMIC || segment.p_type == PT_INTERP)
            return false;
    return header->e_type == ET_EXEC && header->e_phnum;
}

bool find_elf_tables(Arena *arena, Elf *elf, FileImage *image, ElfTables *tables, Error *error)
{
    const ElfTables none = {.arena = arena, .elf = elf, .image = image};
    *tables = none;
    if (!find_by_sections(tables)) {
        *tables = none;
        find_by_segments(tables);
    }
    if (tables->symbols && tables->dynamic && tables->symbol_strings.data &&
        tables->dynamic_strings.data)
        return true;
    GElf_Ehdr header = {0};
    gelf_getehdr(elf, &header);
    *tables = none;
    return is_static_program(elf, &header) ||
           FAIL(error, "%s: %s", image->path,
                header.e_type == ET_REL
                    ? "is an object file, not a shared library"
                    : "has no dynamic symbol table: it is a separate debug file, or corrupt; "
                      "name the library itself");
}

bool read_tables_again(const Library *library, void (*read)(void *context, const ElfTables *tables),
                       void *context, Error *error)
{
    Arena scratch = {0};
    FileImage image;
    bool is_read = image_open(&scratch, &image, library->file->path, IMAGE_COPIED, error);
    if (is_read) {
        ElfTables tables;
        Elf *elf = elf_open_checked(&image, true, error);
        is_read = elf && find_elf_tables(&scratch, elf, &image, &tables, error);
        if (is_read)
            read(context, &tables);
        elf_end(elf);
        is_read &= image_was_read_whole(&image, error);
        image_close(&image);
    }
    arena_release(&scratch);
    return is_read && require_unchanged(library->file->path, library->stamp, error);
}
