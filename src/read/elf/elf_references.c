/*
 * Finds the variables that a library reaches without the loader, and whose copy in a program it
 * would therefore not see. Normally a relocation names the variable. With -Bsymbolic, a dynamic
 * list or a hidden alias, none does. So a variable is bound inside if no relocation names it, and
 * yet its address is taken.
 */
#include "elf_tables.h"

#include "abicheck/platform/target.h"
#include "abicheck/read/elf/references.h"

#include <string.h>

typedef enum Reach { REACH_UNSEEN = 1, REACH_DIRECT, REACH_BY_LOADER } Reach;

typedef struct ReferenceReader {
    Arena scratch;
    const Library *library;
    const ElfTables *tables;
    NumberMap
        reach; /* of each variable that can be written, by the address that its aliases share */
    size_t unseen;
    uint64_t static_tls, tls_size;
} ReferenceReader;

static bool may_be_copied(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_DATA && symbol->size && !symbol->is_read_only &&
           !symbol->is_protected && !symbol->provider;
}

static void note_reach(ReferenceReader *reader, uint64_t address, Reach reach)
{
    uint32_t known = number_map_get(&reader->reach, address);
    if (!known || known >= reach)
        return;
    reader->unseen -= known == REACH_UNSEEN;
    number_map_put(&reader->scratch, &reader->reach, address, reach);
}

static void note_relocation(void *context, const Relocation *relocation)
{
    ReferenceReader *reader = context;
    GElf_Sym symbol = {0};
    if (relocation->symbol &&
        (!gelf_getsym(reader->tables->symbols, (int)relocation->symbol, &symbol) ||
         symbol.st_shndx == SHN_UNDEF))
        return;
    if (relocation->kind == RELOCATION_STATIC_TLS)
        reader->static_tls = reader->tls_size;
    else if (relocation->symbol && GELF_ST_TYPE(symbol.st_info) != STT_TLS)
        note_reach(reader, symbol.st_value, REACH_BY_LOADER);
    else if (relocation->kind == RELOCATION_RELATIVE && reader->unseen)
        note_reach(reader, addend_of(reader->tables, relocation), REACH_DIRECT);
}

/*
 * On x86-64 the linker turns the load of such an address into `lea NAME(%rip), REGISTER`, which
 * needs no relocation at all.
 */
static void scan_code(ReferenceReader *reader, const GElf_Phdr *segment)
{
    enum { LEA = 0x8d, MODE_MASK = 0xc7, RIP_RELATIVE = 0x05, LENGTH = 6 };
    Bytes code = bytes_at_address(reader->tables, segment->p_vaddr, segment->p_filesz);
    for (size_t at = 0; at + LENGTH <= code.size; at++) {
        const unsigned char *found = memchr(code.data + at, LEA, code.size - LENGTH + 1 - at);
        if (!found)
            return;
        at = (size_t)(found - code.data);
        int64_t distance = (int32_t)read_integer(found + 2, sizeof(int32_t), false);
        if ((found[1] & MODE_MASK) == RIP_RELATIVE)
            note_reach(reader, segment->p_vaddr + at + LENGTH + (uint64_t)distance, REACH_DIRECT);
    }
}

static void read_references(void *context, const ElfTables *tables)
{
    ReferenceReader *reader = context;
    GElf_Phdr segment;
    reader->tables = tables;
    reader->tls_size = find_segment(tables, PT_TLS, &segment) ? segment.p_memsz : 0;
    if (reader->unseen || reader->tls_size)
        each_relocation(tables, note_relocation, reader);
    if (reader->library->target->processor->elf_machine != EM_X86_64)
        return;
    for (int i = 0; reader->unseen && gelf_getphdr(tables->elf, i, &segment); i++)
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X)
            scan_code(reader, &segment);
}

const OwnReferences *read_own_references(Arena *arena, const Library *library, Error *error)
{
    const Symbols *exports = &library->exports;
    OwnReferences *references = NEW(arena, OwnReferences);
    references->is_bound_inside = NEW_ARRAY(arena, bool, exports->count);
    if (!format_of(library)->copies_variables || library->is_program)
        return references;

    ReferenceReader reader = {.library = library};
    vec_each (symbol, exports)
        if (may_be_copied(symbol) && !library->linkage.is_symbolic)
            number_map_put(&reader.scratch, &reader.reach, symbol->address, REACH_UNSEEN);
    reader.unseen = reader.reach.count;
    bool is_read = read_tables_again(library, read_references, &reader, error);
    for (size_t i = 0; i < exports->count; i++)
        references->is_bound_inside[i] =
            may_be_copied(&exports->items[i]) &&
            number_map_get(&reader.reach, exports->items[i].address) == REACH_DIRECT;
    references->static_tls = reader.static_tls;
    arena_release(&reader.scratch);
    return is_read ? references : NULL;
}
