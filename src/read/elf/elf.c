/* An ELF library's exports, imports, SONAME and needed libraries. */
#include "elf_tables.h"

#include "abicheck/base/text.h"

enum { VERSION_HIDDEN = 0x8000, FIRST_OWN_VERSION = 2, MOST_SEGMENTS = 64 };

typedef struct ElfReader {
    Arena *arena;
    Elf *elf;
    Library *library;
    ElfTables tables;
    Strings version_names; /* by version index */
    bool is_corrupt;
} ElfReader;

static const char *string_at(ElfReader *reader, Bytes table, uint64_t offset)
{
    /* With a NUL at the table's end no string needs a look of its own. */
    if (offset < table.size && !table.data[table.size - 1])
        return (const char *)table.data + offset;
    reader->is_corrupt = true;
    return "";
}

static void read_dynamic(ElfReader *reader)
{
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(reader->tables.dynamic, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag != DT_SONAME && entry.d_tag != DT_NEEDED)
            continue;
        const char *name = string_at(reader, reader->tables.dynamic_strings, entry.d_un.d_val);
        if (entry.d_tag == DT_SONAME)
            reader->library->soname = name;
        else
            vec_push(reader->arena, &reader->library->needed, name);
    }
}

static void read_version_names(ElfReader *reader)
{
    Elf_Data *data = reader->tables.version_definitions;
    GElf_Verdef definition;
    GElf_Verdaux name;
    for (uint64_t at = 0; data && at < INT32_MAX; at += definition.vd_next) {
        if (!gelf_getverdef(data, (int)at, &definition) || at + definition.vd_aux > INT32_MAX ||
            !gelf_getverdaux(data, (int)(at + definition.vd_aux), &name)) {
            reader->is_corrupt = true;
            return;
        }
        while (reader->version_names.count <= definition.vd_ndx)
            vec_push(reader->arena, &reader->version_names, NULL);
        if (!(definition.vd_flags & VER_FLG_BASE))
            reader->version_names.items[definition.vd_ndx] =
                string_at(reader, reader->tables.symbol_strings, name.vda_name);
        if (!definition.vd_next)
            return;
    }
}

static bool is_read_only(const ElfReader *reader, const GElf_Sym *symbol)
{
    GElf_Shdr section;
    size_t names = 0;
    Elf_Scn *holder =
        symbol->st_shndx < SHN_LORESERVE ? elf_getscn(reader->elf, symbol->st_shndx) : NULL;
    if (holder && gelf_getshdr(holder, &section) && elf_getshdrstrndx(reader->elf, &names) == 0) {
        const char *name = elf_strptr(reader->elf, names, section.sh_name);
        return !(section.sh_flags & SHF_WRITE) || (name && strstr(name, ".rel.ro"));
    }
    GElf_Phdr segment;
    for (int i = 0; i < MOST_SEGMENTS && gelf_getphdr(reader->elf, i, &segment); i++) {
        bool protects = segment.p_type == PT_GNU_RELRO ||
                        (segment.p_type == PT_LOAD && !(segment.p_flags & PF_W));
        if (protects && symbol->st_value - segment.p_vaddr < segment.p_memsz)
            return true;
    }
    return false;
}

static SymbolKind kind_of(const GElf_Sym *symbol)
{
    switch (GELF_ST_TYPE(symbol->st_info)) {
    case STT_FUNC:
    case STT_GNU_IFUNC:
        return SYMBOL_FUNCTION;
    case STT_OBJECT:
    case STT_COMMON:
        return SYMBOL_DATA;
    case STT_TLS:
        return SYMBOL_TLS;
    default:
        return SYMBOL_UNTYPED;
    }
}

static bool is_from_linker(const Symbol *symbol, const GElf_Sym *entry)
{
    static const char *const names[] = {"_init",      "_fini",       "_edata",        "_end",
                                        "_etext",     "__bss_start", "__bss_start__", "__bss_end__",
                                        "_bss_end__", "__end__"};
    if (entry->st_shndx == SHN_ABS && !symbol->size && symbol->kind == SYMBOL_DATA)
        return true; /* a version's own name */
    for (size_t i = 0; symbol->name[0] == '_' && symbol->name[1] != 'Z' && i < COUNT_OF(names); i++)
        if (same_string(symbol->name, names[i]))
            return true;
    return false;
}

static void read_symbol(ElfReader *reader, int index)
{
    Library *library = reader->library;
    GElf_Sym entry;
    if (!gelf_getsym(reader->tables.symbols, index, &entry)) {
        reader->is_corrupt = true;
        return;
    }
    unsigned binding = GELF_ST_BIND(entry.st_info);
    if (binding != STB_GLOBAL && binding != STB_WEAK && binding != STB_GNU_UNIQUE)
        return;
    const char *name = string_at(reader, reader->tables.symbol_strings, entry.st_name);
    if (!is_mangled(name) && strchr(name, '@'))
        name = arena_substring(reader->arena, name, strcspn(name, "@"));
    if (!name[0])
        return;
    if (entry.st_shndx == SHN_UNDEF) {
        vec_push(reader->arena, &library->imports, name);
        return;
    }
    GElf_Versym version = 0;
    gelf_getversym(reader->tables.versions, index, &version);
    size_t version_index = version & (VERSION_HIDDEN - 1U);
    Symbol symbol = {
        .name = name,
        .version = version_index < reader->version_names.count
                       ? reader->version_names.items[version_index]
                       : NULL,
        .address = entry.st_value,
        .size = entry.st_size,
        .kind = kind_of(&entry),
        .is_default = !(version & VERSION_HIDDEN),
        .is_oldest_version = version_index == FIRST_OWN_VERSION,
        .is_weak = binding != STB_GLOBAL,
        .is_indirect = GELF_ST_TYPE(entry.st_info) == STT_GNU_IFUNC,
        .is_protected = GELF_ST_VISIBILITY(entry.st_other) == STV_PROTECTED,
    };
    symbol.is_read_only = symbol.kind == SYMBOL_DATA && is_read_only(reader, &entry);
    /* The low bit of an Arm function's address selects Thumb code. */
    if (symbol.kind == SYMBOL_FUNCTION && library->target->elf_machine == EM_ARM)
        symbol.address &= ~(uint64_t)1;
    if (!is_from_linker(&symbol, &entry))
        vec_push(reader->arena, &library->exports, symbol);
}

static void read_tables(ElfReader *reader, const GElf_Ehdr *header)
{
    Library *library = reader->library;
    const ElfTables *tables = &reader->tables;
    library->target = target_for_elf(header->e_machine, header->e_ident[EI_CLASS] == ELFCLASS64,
                                     header->e_ident[EI_DATA] == ELFDATA2MSB);
    library->build_flags = flags_of_elf_header(header->e_machine, header->e_flags);
    library->is_program = header->e_type == ET_EXEC || dynamic_value(tables, DT_FLAGS_1) & DF_1_PIE;
    read_dynamic(reader);
    read_version_names(reader);
    for (size_t i = 1; i < tables->symbol_count && i < INT32_MAX && !reader->is_corrupt; i++)
        read_symbol(reader, (int)i);
    if (library->is_program)
        keep_api_of_program(reader->arena, tables, header->e_machine, library);
}

bool read_elf_library(Arena *arena, FileImage *image, Library *library, Error *error)
{
    ElfReader reader = {
        .arena = arena, .library = library, .elf = elf_open_checked(image, true, error)};
    GElf_Ehdr header;
    bool found = reader.elf && gelf_getehdr(reader.elf, &header) &&
                 find_elf_tables(arena, reader.elf, image, &reader.tables, error);
    if (found)
        read_tables(&reader, &header);
    elf_end(reader.elf);
    if (found && reader.is_corrupt)
        return FAIL(error, "%s: corrupt: its dynamic tables point outside themselves", image->path);
    return found;
}
