#include "elf_tables.h"

#include "abicheck/platform/itanium.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/elf/vtables.h"

#include <string.h>

/* A corrupt file can claim any size for a vtable. Real ones stay far below this sum. */
enum { MOST_WORDS = 1 << 22 };

typedef struct VtableReader {
    Arena *arena;
    Arena scratch;
    const Library *library;
    const ElfTables *tables;
    VEC(const char **) words;
    NumberMap word_at;   /* an address to 1 + an index in `words` */
    NumberMap export_at; /* an address to 1 + an index in the exports, or to AMBIGUOUS */
} VtableReader;

#define AMBIGUOUS UINT32_MAX

static void add_vtable(VtableReader *reader, const Symbol *symbol, Strings *slots)
{
    uint64_t step = reader->library->target->processor->pointer_size;
    if (symbol->size / step > MOST_WORDS - reader->words.count)
        return;
    slots->count = slots->capacity = (size_t)(symbol->size / step);
    slots->items = NEW_ARRAY(reader->arena, const char *, slots->count);
    for (size_t i = 0; i < slots->count; i++) {
        slots->items[i] = "";
        vec_push(&reader->scratch, &reader->words, &slots->items[i]);
        number_map_put(&reader->scratch, &reader->word_at, symbol->address + i * step,
                       (uint32_t)reader->words.count);
    }
}

/* Functions with the same code may share an address, and then it does not say which is meant. A
 * vtable holds the first of a destructor's variants. */
static void index_export(VtableReader *reader, uint32_t index)
{
    const Symbol *exports = reader->library->exports.items;
    uint32_t known = number_map_get(&reader->export_at, exports[index].address);
    uint32_t holder = known ? AMBIGUOUS : index + 1;
    if (known && known != AMBIGUOUS && are_variants(exports[known - 1].name, exports[index].name))
        holder = strcmp(exports[known - 1].name, exports[index].name) < 0 ? known : index + 1;
    number_map_put(&reader->scratch, &reader->export_at, exports[index].address, holder);
}

/* Under -Bsymbolic a relocation has no symbol, and its addend is the address. */
static void apply(void *context, const Relocation *relocation)
{
    VtableReader *reader = context;
    uint32_t word = number_map_get(&reader->word_at, relocation->address);
    if (!word)
        return;
    Bytes names = reader->tables->symbol_strings;
    uint64_t target = relocation->symbol ? 0 : addend_of(reader->tables, relocation);
    if (reader->library->target->processor->elf_machine == EM_ARM)
        target &= ~(uint64_t)THUMB_BIT;
    uint32_t holder = target ? number_map_get(&reader->export_at, target) : 0;
    GElf_Sym symbol;
    if (holder && holder != AMBIGUOUS)
        *reader->words.items[word - 1] = reader->library->exports.items[holder - 1].name;
    else if (gelf_getsym(reader->tables->symbols, (int)relocation->symbol, &symbol) &&
             symbol.st_name < names.size && !names.data[names.size - 1])
        *reader->words.items[word - 1] =
            arena_string(reader->arena, (const char *)names.data + symbol.st_name);
}

static void apply_relocations(void *context, const ElfTables *tables)
{
    VtableReader *reader = context;
    reader->tables = tables;
    for (uint32_t i = 0; i < reader->library->exports.count; i++)
        index_export(reader, i);
    each_relocation(tables, apply, reader);
}

const Strings *read_vtables(Arena *arena, const Library *library, Error *error)
{
    VtableReader reader = {.arena = arena, .library = library};
    Strings *slots = NEW_ARRAY(arena, Strings, library->exports.count + 1);
    for (size_t i = 0; i < library->exports.count && format_of(library)->id == FORMAT_ELF; i++)
        if (is_vtable(library->exports.items[i].name) && !library->exports.items[i].provider)
            add_vtable(&reader, &library->exports.items[i], &slots[i]);
    bool is_read =
        !reader.words.count || read_tables_again(library, apply_relocations, &reader, error);
    arena_release(&reader.scratch);
    return is_read ? slots : NULL;
}
