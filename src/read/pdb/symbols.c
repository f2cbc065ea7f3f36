/*
 * Finds the function or variable that an export stands for. The address decides, since a .def file
 * may rename it. The name decides among those that the linker has folded into one.
 */
#include "pdb_reader.h"

#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/symbol_names.h"

#include <string.h>

enum {
    S_END = 0x0006,
    S_BLOCK32 = 0x1103,
    S_UDT = 0x1108,
    S_BPREL32 = 0x110b,
    S_LDATA32 = 0x110c,
    S_GDATA32 = 0x110d,
    S_PUB32 = 0x110e,
    S_LPROC32 = 0x110f,
    S_GPROC32 = 0x1110,
    S_REGREL32 = 0x1111,
    S_COMPILE3 = 0x113c,
    S_LOCAL = 0x113e,
    S_INLINESITE = 0x114d,
    S_INLINESITE2 = 0x115d
};

/* `record` is at the offset and the section. */
static Placed *place(PdbReader *reader, Cursor *record, uint32_t type)
{
    uint64_t address = take_number(record, 4);
    uint32_t section = take_number(record, 2);
    Placed *placed = NEW(&reader->scratch, Placed);
    placed->type = type;
    if (!section || section > reader->dll->sections.count)
        return placed;
    address += reader->dll->sections.items[section - 1].address;
    uint32_t known = number_map_get(&reader->addresses, address);
    placed->next = known ? reader->placed.items[known - 1] : NULL;
    vec_push(&reader->scratch, &reader->placed, placed);
    number_map_put(&reader->scratch, &reader->addresses, address, (uint32_t)reader->placed.count);
    return placed;
}

/* Optimized code marks its parameters. Other code lists them first among its variables. */
static Strings parameter_names(PdbReader *reader, Cursor rest)
{
    Strings marked = {0};
    Strings on_stack = {0};
    bool has_marks = false;
    while (rest.left.size) {
        Cursor record;
        uint32_t kind = take_record(&rest, &record);
        if (kind == S_END || kind == S_BLOCK32 || kind == S_INLINESITE || kind == S_INLINESITE2 ||
            kind == S_GPROC32 || kind == S_LPROC32)
            break;
        if (kind != S_LOCAL && kind != S_REGREL32 && kind != S_BPREL32)
            continue;
        take_bytes(&record, kind == S_LOCAL ? 4 : 8);
        bool is_marked = kind != S_BPREL32 && take_number(&record, 2) & 1 && kind == S_LOCAL;
        const char *name = take_name(&record);
        has_marks |= kind == S_LOCAL;
        if (same_string(name, "this") || starts_with(name, "__$") ||
            (kind == S_LOCAL && !is_marked))
            continue;
        Strings *list = is_marked ? &marked : &on_stack;
        vec_push(&reader->scratch, list,
                 same_string(name, "__formal") ? "" : arena_string(&reader->scratch, name));
    }
    return has_marks ? marked : on_stack;
}

static void read_module(PdbReader *reader, uint32_t stream, uint32_t size)
{
    enum { ASSEMBLY = 3, BEFORE_TYPE = 24 };
    Arena scratch = {0};
    Cursor whole = pdb_stream(&scratch, reader->file, stream);
    Cursor rest = take_bytes(&whole, size);
    bool is_assembly = false;
    for (take_number(&rest, 4); rest.left.size;) {
        Cursor record;
        uint32_t kind = take_record(&rest, &record);
        if (kind == S_COMPILE3)
            is_assembly = take_number(&record, 1) == ASSEMBLY;
        if (kind != S_GPROC32 && kind != S_LPROC32)
            continue;
        take_bytes(&record, BEFORE_TYPE);
        uint32_t type = take_number(&record, 4);
        Placed *function = place(reader, &record, is_assembly ? 0 : type);
        take_number(&record, 1);
        function->name = arena_string(&reader->scratch, take_name(&record));
        if (kind == S_GPROC32)
            function->parameters = parameter_names(reader, rest);
    }
    arena_release(&scratch);
}

static void note_typedef(PdbReader *reader, Cursor record)
{
    uint32_t index = take_number(&record, 4);
    const char *name = take_name(&record);
    Tag tag = tag_at(reader, index);
    if (!tag.kind || tag.name || !*name || strchr(name, '<'))
        return;
    index = definition_of(reader, index);
    if (number_map_get(&reader->typedefs, index))
        return;
    vec_push(&reader->scratch, &reader->typedef_names, name);
    number_map_put(&reader->scratch, &reader->typedefs, index,
                   (uint32_t)reader->typedef_names.count);
}

static void read_globals(PdbReader *reader, uint32_t stream)
{
    for (Cursor rest = pdb_stream(&reader->scratch, reader->file, stream); rest.left.size;) {
        Cursor record;
        uint32_t kind = take_record(&rest, &record);
        if (kind == S_UDT)
            note_typedef(reader, record);
        if (kind != S_GDATA32 && kind != S_LDATA32 && kind != S_PUB32)
            continue;
        uint32_t type = take_number(&record, 4);
        Placed *placed = place(reader, &record, kind == S_PUB32 ? 0 : type);
        placed->name = take_name(&record);
        placed->is_public = kind == S_PUB32;
    }
}

typedef struct Module {
    uint32_t stream, symbols_size;
    bool is_plausible;
} Module;

static Module take_module(const PdbFile *file, Cursor *list)
{
    enum { STREAM_AT = 34, MODULE_REST = 24, NO_STREAM = 0xffff };
    size_t start = list->left.size;
    take_bytes(list, STREAM_AT);
    Module module = {.stream = take_number(list, 2)};
    module.symbols_size = take_number(list, 4);
    take_bytes(list, MODULE_REST);
    bool has_name = *take_name(list);
    take_name(list);
    take_bytes(list, (list->left.size - start) % 4);
    if (module.stream == NO_STREAM)
        return (Module){.is_plausible = has_name};
    module.is_plausible = has_name && module.stream > STREAM_IDS &&
                          module.stream < file->streams.count &&
                          module.symbols_size <= file->streams.items[module.stream].size;
    return module;
}

/*
 * conda shortens the paths in a file as it installs it, which leaves zeros before the next module.
 */
static void read_modules(PdbReader *reader, Cursor list)
{
    enum { SHORTEST_MODULE = 68 };
    while (list.left.size >= SHORTEST_MODULE && !error_is_set(reader->error)) {
        Cursor after = list;
        Module module = take_module(reader->file, &after);
        if (module.is_plausible)
            list = after;
        else if (take_number(&list, 4))
            pdb_corrupt(reader->file, "its list of modules makes no sense");
        if (module.is_plausible && module.symbols_size)
            read_module(reader, module.stream, module.symbols_size);
    }
}

void index_symbols(PdbReader *reader, Cursor modules)
{
    enum { GLOBALS_AT = 20, HEADER_REST = 36 };
    take_bytes(&modules, GLOBALS_AT);
    uint32_t globals = take_number(&modules, 4) & 0xffff;
    uint32_t size = take_number(&modules, 4);
    take_bytes(&modules, HEADER_REST);
    read_modules(reader, take_bytes(&modules, size));
    read_globals(reader, globals);
}

static const Placed *placed_at(const PdbReader *reader, uint64_t address)
{
    uint32_t known = number_map_get(&reader->addresses, address);
    return known ? reader->placed.items[known - 1] : NULL;
}

static bool has_definition(const Placed *placed)
{
    while (placed && placed->is_public)
        placed = placed->next;
    return placed != NULL;
}

/*
 * 0 if this is not the symbol's definition, 1 if it may be, and 2 if the template arguments agree
 * too. A method's record has only `Class::name`, so its parameter count and `const` must tell its
 * overloads apart.
 */
static unsigned likeness(PdbReader *reader, Arena *arena, const Placed *placed,
                         const Symbol *symbol, const CxxName *name)
{
    if (!name->role)
        return same_string(placed->name, symbol->name);
    CxxName own = cxx_name_of_signature(arena, usual_name(reader, placed->name));
    const Type *type = type_at(reader->records.types,
                               name->is_function ? read_pdb_type(reader, placed->type) : NO_TYPE);
    if (!same_string(own.plain, name->plain) ||
        (name->is_function && (type->member_count + type->is_variadic != name->parameter_count ||
                               ((type->qualifiers & QUALIFIER_CONST) != 0) != name->is_const)))
        return 0;
    return strlen(own.key) == name->name_length && starts_with(name->key, own.key) ? 2 : 1;
}

static bool is_linked_as(PdbReader *reader, Arena *arena, const Placed *placed,
                         const Symbol *symbol)
{
    Symbol linked = {.name = placed->name};
    const Target *target = reader->records.types->target;
    undecorate(arena, target, &linked);
    bool has_underscore =
        !linked.decorated && target->calling_rules == CALLS_I386 && linked.name[0] == '_';
    return same_string(linked.name + has_underscore, symbol->name);
}

/*
 * Picks the symbol's own among the definitions at one address. NULL if two with different types fit
 * equally well, or if the linker folded its function away and kept only another's record.
 */
static const Placed *choose(PdbReader *reader, Arena *arena, const Placed *first,
                            const Symbol *symbol)
{
    enum { MOST_FOLDED = 4096 };
    CxxName name = cxx_name_of_symbol(arena, symbol->name);
    const Placed *best = NULL;
    unsigned best_likeness = 0;
    unsigned public_names = 0;
    unsigned visited = 0;
    bool is_tied = false;
    bool has_own_name = false;
    for (const Placed *placed = first; placed && visited++ < MOST_FOLDED; placed = placed->next) {
        public_names += placed->is_public;
        has_own_name |= placed->is_public && is_linked_as(reader, arena, placed, symbol);
        /* This spares most of the work where hundreds are folded. */
        if (placed->is_public || (best_likeness && !strstr(placed->name, name.own)))
            continue;
        unsigned own = likeness(reader, arena, placed, symbol, &name);
        if (!best || own > best_likeness) {
            best = placed;
            best_likeness = own;
            is_tied = false;
        } else if (own == best_likeness) {
            is_tied |= placed->type != best->type;
        }
    }
    bool is_folded_away = !best_likeness && has_own_name && public_names > 1;
    return is_tied || is_folded_away ? NULL : best;
}

CompiledSymbol describe_export(PdbReader *reader, const Symbol *symbol)
{
    uint64_t address = symbol->address - reader->dll->image_base;
    const Placed *first = placed_at(reader, address);
    bool is_function = symbol->kind == SYMBOL_FUNCTION;
    uint64_t jump_target =
        is_function && !has_definition(first) ? pe_jump_target(reader->dll, address) : 0;
    if (jump_target)
        first = placed_at(reader, jump_target);
    Arena scratch = {0};
    const Placed *placed = choose(reader, &scratch, first, symbol);
    arena_release(&scratch);
    TypeId type = NO_TYPE;
    if (placed && is_function)
        type = read_exported_function(reader, placed->type, &placed->parameters);
    else if (placed)
        type = read_pdb_type(reader, placed->type);
    else if (is_function && has_definition(first))
        type = read_exported_function(
            reader, (uint32_t)map_number(&reader->functions, symbol->name), &(Strings){0});
    return (CompiledSymbol){.type = type, .gap = type ? GAP_NONE : GAP_NOT_DESCRIBED};
}
