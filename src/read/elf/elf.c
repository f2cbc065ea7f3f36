/* An ELF library's exports, imports, versions and dynamic entries. */
#include "abicheck/read/elf/elf.h"

#include "elf_tables.h"

#include "abicheck/platform/build_flags.h"
#include "abicheck/platform/symbol_names.h"

#include <string.h>

enum {
    VERSION_HIDDEN = 0x8000,
    FIRST_OWN_VERSION = 2,
    MOST_SEGMENTS = 64,
    MOST_VERSION_ENTRIES = 1 << 20
};

typedef struct ElfReader {
    Arena *arena;
    Elf *elf;
    Library *library;
    ElfTables tables;
    VEC(VersionNeed) versions; /* by version index; one that it defines has no library */
    size_t version_entries;    /* read so far */
    NumberMap copies;          /* in a program */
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

static const char *dynamic_string(ElfReader *reader, const GElf_Dyn *entry)
{
    return string_at(reader, reader->tables.dynamic_strings, entry->d_un.d_val);
}

static void read_dynamic(ElfReader *reader)
{
    Linkage *linkage = &reader->library->linkage;
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(reader->tables.dynamic, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_SONAME)
            reader->library->soname = dynamic_string(reader, &entry);
        else if (entry.d_tag == DT_NEEDED)
            vec_push(reader->arena, &linkage->needed, dynamic_string(reader, &entry));
        else if (entry.d_tag == DT_FILTER)
            vec_push(reader->arena, &linkage->filtees, dynamic_string(reader, &entry));
        else if (entry.d_tag == DT_AUXILIARY)
            vec_push(reader->arena, &linkage->auxiliaries, dynamic_string(reader, &entry));
        else if (entry.d_tag == DT_RPATH)
            linkage->rpath = dynamic_string(reader, &entry);
        else if (entry.d_tag == DT_RUNPATH)
            linkage->runpath = dynamic_string(reader, &entry);
        else if (entry.d_tag == DT_SYMBOLIC ||
                 (entry.d_tag == DT_FLAGS && entry.d_un.d_val & DF_SYMBOLIC))
            linkage->is_symbolic = true;
    }
}

/* The version tables are lists of lists, linked by offsets. Returns one as libelf takes it, or -1,
 * which libelf refuses. Lists that share entries could be far longer than the file, so the entries
 * are counted. */
static int version_offset(ElfReader *reader, uint64_t offset)
{
    return offset < INT32_MAX && ++reader->version_entries < MOST_VERSION_ENTRIES ? (int)offset
                                                                                  : -1;
}

static void index_version(ElfReader *reader, size_t index, VersionNeed version)
{
    while (reader->versions.count <= index)
        vec_push(reader->arena, &reader->versions, (VersionNeed){0});
    reader->versions.items[index] = version;
}

/* A definition's first name is its own, and the others are its parents'. */
static bool read_version_node(ElfReader *reader, uint64_t at, const GElf_Verdef *definition)
{
    VersionNode node = {0};
    GElf_Verdaux entry;
    do {
        if (!gelf_getverdaux(reader->tables.version_definitions, version_offset(reader, at),
                             &entry))
            return false;
        const char *name = string_at(reader, reader->tables.symbol_strings, entry.vda_name);
        if (node.name)
            vec_push(reader->arena, &node.parents, name);
        else
            node.name = name;
        at += entry.vda_next;
    } while (entry.vda_next && node.parents.count + 1 < definition->vd_cnt);
    if (!(definition->vd_flags & VER_FLG_BASE)) {
        index_version(reader, definition->vd_ndx, (VersionNeed){.version = node.name});
        vec_push(reader->arena, &reader->library->linkage.version_nodes, node);
    }
    return true;
}

static bool read_version_nodes(ElfReader *reader)
{
    Elf_Data *data = reader->tables.version_definitions;
    GElf_Verdef definition;
    for (uint64_t at = 0; data; at += definition.vd_next) {
        if (!gelf_getverdef(data, version_offset(reader, at), &definition) ||
            !read_version_node(reader, at + definition.vd_aux, &definition))
            return false;
        if (!definition.vd_next)
            break;
    }
    return true;
}

static bool read_needs_of(ElfReader *reader, const char *library, uint64_t at)
{
    GElf_Vernaux entry;
    do {
        if (!gelf_getvernaux(reader->tables.version_needs, version_offset(reader, at), &entry))
            return false;
        VersionNeed need = {.library = library,
                            .version =
                                string_at(reader, reader->tables.symbol_strings, entry.vna_name),
                            .is_weak = entry.vna_flags & VER_FLG_WEAK};
        index_version(reader, entry.vna_other & (VERSION_HIDDEN - 1U), need);
        vec_push(reader->arena, &reader->library->linkage.version_needs, need);
        at += entry.vna_next;
    } while (entry.vna_next);
    return true;
}

static bool read_version_needs(ElfReader *reader)
{
    Elf_Data *data = reader->tables.version_needs;
    GElf_Verneed need;
    for (uint64_t at = 0; data; at += need.vn_next) {
        if (!gelf_getverneed(data, version_offset(reader, at), &need) ||
            !read_needs_of(reader, string_at(reader, reader->tables.symbol_strings, need.vn_file),
                           at + need.vn_aux))
            return false;
        if (!need.vn_next)
            break;
    }
    return true;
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

static bool is_from_toolchain(const Symbol *symbol, const GElf_Sym *entry)
{
    bool names_version = entry->st_shndx == SHN_ABS && !symbol->size && symbol->kind == SYMBOL_DATA;
    return names_version || is_toolchain_name(symbol->name);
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
    GElf_Versym version = 0;
    gelf_getversym(reader->tables.versions, index, &version);
    size_t version_index = version & (VERSION_HIDDEN - 1U);
    VersionNeed node = {0};
    if (version_index < reader->versions.count)
        node = reader->versions.items[version_index];
    /* The linker's mark for the start of .bss shares the address of the first copy. */
    bool is_copy = library->is_program && entry.st_size && kind_of(&entry) != SYMBOL_TLS &&
                   number_map_get(&reader->copies, entry.st_value);
    if (entry.st_shndx == SHN_UNDEF || is_copy) {
        vec_push(reader->arena, &library->linkage.imports,
                 (Import){.name = name,
                          .version = node.version,
                          .library = node.library,
                          .copy_size = is_copy ? entry.st_size : 0,
                          .is_weak = binding == STB_WEAK,
                          .is_thread_local = kind_of(&entry) == SYMBOL_TLS,
                          .fixes_address = library->is_program && !is_copy && entry.st_value});
        return;
    }
    Symbol symbol = {
        .name = name,
        .version = node.library ? NULL : node.version,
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

    if (symbol.kind == SYMBOL_FUNCTION && library->target->processor->elf_machine == EM_ARM)
        symbol.address &= ~(uint64_t)THUMB_BIT;
    if (is_from_toolchain(&symbol, &entry) || (library->is_program && is_start_up_name(name)))
        vec_push(reader->arena, &library->linkage.housekeeping, symbol);
    else
        vec_push(reader->arena, &library->exports, symbol);
}

/* Without PT_GNU_STACK, the loader makes the stack executable on the older processors. */
static bool has_executable_stack(const ElfTables *tables, uint16_t machine)
{
    GElf_Phdr segment;
    if (find_segment(tables, PT_GNU_STACK, &segment))
        return segment.p_flags & PF_X;
    return machine == EM_X86_64 || machine == EM_386 || machine == EM_ARM || machine == EM_S390;
}

/* After the note's header, each property has a type, a size and its data. */
static bool forbids_copies(const ElfTables *tables, const Processor *processor)
{
    enum { PROPERTY_SEGMENT = 0x6474e553, NOTE_HEADER = 16, INDIRECT_ACCESS = 1 };
    const uint64_t needed_property = 0xb0008000;
    GElf_Phdr segment;
    if (!find_segment(tables, PROPERTY_SEGMENT, &segment))
        return false;
    Bytes note = bytes_at_address(tables, segment.p_vaddr, segment.p_filesz);
    uint64_t step = processor->pointer_size;
    for (uint64_t at = NOTE_HEADER; at + 12 <= note.size;) {
        if (read_integer(note.data + at, 4, processor->big_endian) == needed_property)
            return read_integer(note.data + at + 8, 4, processor->big_endian) & INDIRECT_ACCESS;
        at += 8 +
              (read_integer(note.data + at + 4, 4, processor->big_endian) + step - 1) / step * step;
    }
    return false;
}

static void read_tables(ElfReader *reader, const GElf_Ehdr *header)
{
    Library *library = reader->library;
    const ElfTables *tables = &reader->tables;
    library->target =
        target_for(FORMAT_ELF, header->e_machine, header->e_ident[EI_CLASS] == ELFCLASS64,
                   header->e_ident[EI_DATA] == ELFDATA2MSB);
    library->build_flags = flags_of_elf_header(header->e_machine, header->e_flags);
    library->is_program = header->e_type == ET_EXEC || dynamic_value(tables, DT_FLAGS_1) & DF_1_PIE;
    library->linkage.shuns_system_folders = dynamic_value(tables, DT_FLAGS_1) & DF_1_NODEFLIB;
    read_dynamic(reader);
    library->linkage.interpreter = interpreter_of(tables);
    library->linkage.has_executable_stack = has_executable_stack(tables, header->e_machine);
    library->linkage.forbids_copies = forbids_copies(tables, library->target->processor);
    if (!read_version_nodes(reader) || !read_version_needs(reader))
        reader->is_corrupt = true;
    if (library->is_program)
        reader->copies = find_copies(reader->arena, tables);
    for (size_t i = 1; i < tables->symbol_count && i < INT32_MAX && !reader->is_corrupt; i++)
        read_symbol(reader, (int)i);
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
