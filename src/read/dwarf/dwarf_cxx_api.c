/* The types of a C++ API are read after its symbols have been found, when it is known which unit
 * defines each class. */
#include "dwarf_walk.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/itanium.h"

#include <string.h>

/* Types may be in units that define no symbol: partial ones, and type units. */
static void note_all_units(Walk *walk)
{
    DwarfReader *reader = &walk->reader;
    for (size_t i = 0; i < walk->files.count; i++) {
        DwarfFile *file = walk->files.items[i];
        for (size_t at = 0, count = unit_count(file); at < count; at++) {
            Die unit = die_of_unit(file, file->unit_offsets.items[at]);
            if (file == walk->main && die_read_unit(&unit).split_name)
                visit_unit(walk, file->unit_offsets.items[at]);
            else if (unit.handle && (!file->object->is_split || unit.tag == DW_TAG_type_unit))
                note_unit(reader, die_ref(&unit));
            die_release(&unit);
        }
        DieRefs types =
            file->object->sections[DEBUG_TYPES].name ? dwarf_file_unit_types(file) : (DieRefs){0};
        vec_each (type, &types) {
            Die die = die_at(*type);
            if (die.handle)
                note_unit(reader, die_unit(&die));
            die_release(&die);
        }
    }
}

/*
 * Compilers describe only the base variant of a constructor (C2) or destructor (D2). The complete
 * variant (C1, D1) at the same address takes its type.
 */
static const Wanted *described_variant(Walk *walk, const Wanted *wanted)
{
    char *name = arena_string(&walk->reader.scratch, wanted->symbol->name);
    for (char *digit = name + 1; (digit = strchr(digit, '1')); digit++) {
        if (digit[-1] != 'C' && digit[-1] != 'D')
            continue;
        *digit = '2';
        const Wanted *variant = map_get(&walk->search.by_name, name);
        *digit = '1';
        if (variant && variant->match > MATCH_ADDRESS &&
            variant->symbol->address == wanted->symbol->address)
            return variant;
    }
    return NULL;
}

/* clang makes a destructor that adds nothing an alias of its base's. */
static void retype_aliased_destructor(DwarfReader *reader, const Wanted *wanted)
{
    TypeGraph *graph = reader->types;
    Type function = *type_at(graph, wanted->result->type);
    if (!is_method_type(&function))
        return;
    const char *name = demangled(&reader->scratch, wanted->symbol->name);
    const char *own = strstr(name, "::~");
    if (!own || !ends_with(name, "()"))
        return;
    name = arena_substring(&reader->scratch, name, (size_t)(own - name));
    TypeId class = type_defined_as(&reader->records, plain_cxx_name(&reader->scratch, name));
    type_set_members(graph, &function, function.members, function.member_count);
    function.members[0].type = type_pointer(graph, class);
    if (class)
        wanted->result->type = type_add(graph, &function);
    else
        *wanted->result = (CompiledSymbol){.gap = GAP_NOT_DESCRIBED};
}

/*
 * A constructor or destructor may have no entry of its own, and share its address with that of
 * another class. The entry that was found there then has the wrong `this`.
 */
static void mend_aliases(Walk *walk)
{
    vec_each (wanted, &walk->search.wanted) {
        if (!wanted->match || wanted->match > MATCH_ADDRESS ||
            !is_nested_name(wanted->symbol->name))
            continue;
        const Wanted *variant = described_variant(walk, wanted);
        if (variant)
            *wanted->result = *variant->result;
        else
            retype_aliased_destructor(&walk->reader, wanted);
    }
}

/* A class to how many of its methods are exported. The variants of a constructor count once. */
static NumberMap count_exported_methods(Walk *walk, Arena *scratch, TypeId *owners)
{
    DwarfReader *reader = &walk->reader;
    NumberMap counts = {0};
    Map seen = {0};
    for (size_t i = 0; i < walk->search.wanted.count; i++) {
        const Symbol *symbol = walk->search.wanted.items[i].symbol;
        if (symbol->is_weak || symbol->kind != SYMBOL_FUNCTION || !is_nested_name(symbol->name))
            continue;
        const char *signature = demangled_without_result(scratch, symbol->name);
        const char *name = arena_substring(scratch, signature, strcspn(signature, "("));
        name = arena_substring(scratch, name, scope_length(name));
        owners[i] = (TypeId)map_number(&reader->records.shared_types, name);
        if (owners[i] && map_add(scratch, &seen, signature, NULL))
            number_map_put(scratch, &counts, owners[i], number_map_get(&counts, owners[i]) + 1);
    }
    return counts;
}

/*
 * A client reaches a private method only through inline code of its class. Debug info does not say
 * what such code calls, but it lists every method. If each one is exported and not weak, the class
 * has no inline code.
 */
static void find_uncalled_methods(Walk *walk)
{
    DwarfReader *reader = &walk->reader;
    if (!reader->private_methods.entries.count)
        return;
    Arena scratch = {0};
    TypeId *owners = NEW_ARRAY(&scratch, TypeId, walk->search.wanted.count + 1);
    NumberMap counts = count_exported_methods(walk, &scratch, owners);
    for (size_t i = 0; i < walk->search.wanted.count; i++) {
        const Wanted *wanted = &walk->search.wanted.items[i];
        const TypeOrigin *owner = origin_of(&reader->records, owners[i]);
        wanted->result->is_uncalled = owners[i] && !owner->has_nested_classes &&
                                      map_has(&reader->private_methods, wanted->symbol->name) &&
                                      number_map_get(&counts, owners[i]) == owner->method_count;
    }
    arena_release(&scratch);
}

void read_cxx_api(Walk *walk)
{
    DwarfReader *reader = &walk->reader;
    note_all_units(walk);
    map_each (entry, &reader->file_names)
        note_source_file(&reader->records, entry->key);
    reader->is_c = false;
    mend_aliases(walk);
    read_exported_classes(&reader->records, walk->library, walk->wanted, walk->compiled);
    find_uncalled_methods(walk);
}
