/* The types of a C++ API are read after its symbols have been found, when it is known which unit
 * defines each class. */
#include "dwarf_walk.h"

#include "abicheck/model/class.h"
#include "abicheck/model/cxx_spelling.h"
#include "abicheck/model/cxx_symbol.h"
#include "abicheck/model/demangle.h"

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

/* Whether a private class is among the scopes or the template arguments in `name`. */
static bool mentions_private_class(DwarfReader *reader, Arena *scratch, const char *name,
                                   size_t length)
{
    for (size_t start = 0, end = 0; end < length; start = ++end) {
        while (end < length && is_word_char(name[end])) {
            while (is_word_char(name[end]))
                end++;
            const char *scope = arena_substring(scratch, name + start, end - start);
            if ((reader->owns_standard || !is_standard_name(scope)) &&
                is_private_class(reader, type_defined_as(reader, scope)))
                return true;
            end += starts_with(name + end, "::") ? strlen("::") : 0;
        }
    }
    return false;
}

/* Without headers, only the files that define its classes say that an export is for nobody. */
static bool is_private_export(DwarfReader *reader, const Symbol *symbol,
                              const CompiledSymbol *built)
{
    const TypeGraph *graph = reader->types;
    const Type *function = type_at(graph, built->type);
    if (is_method_type(function) &&
        is_private_class(
            reader, type_resolve(graph, type_resolved(graph, function->members[0].type)->target)))
        return true;
    if (is_method_type(function) && !symbol->is_weak)
        return false;
    Arena scratch = {0};
    const char *name = demangled_without_result(&scratch, symbol->name);
    /* A public function may well take a handle to a private class. */
    size_t length = symbol->is_weak ? strlen(name) : strcspn(name, "(");
    bool is_private = mentions_private_class(reader, &scratch, name, length);
    arena_release(&scratch);
    return is_private;
}

/* A vtable or typeinfo stands for its class, which may be all that tells of an exception or an
 * interface. The others follow from their names. */
static void type_compiler_made(DwarfReader *reader, const Symbol *symbol, CompiledSymbol *result)
{
    TypeId type = NO_TYPE;
    if (is_vtable(symbol->name) || is_typeinfo(symbol->name))
        type = type_defined_as(reader, type_name_of_table(&reader->scratch, symbol->name));
    if (!type && is_vtable(symbol->name))
        result->gap = GAP_ONLY_DECLARED;
    else
        *result = (CompiledSymbol){.type = type ? type : ID_VOID,
                                   .where = type_at(reader->types, type)->where};
}

static void read_cxx_export(DwarfReader *reader, const Symbol *symbol, CompiledSymbol *result)
{
    if (!reader->options->header_types && is_private_export(reader, symbol, result))
        *result = (CompiledSymbol){.gap = GAP_NOT_ASKED, .is_private = true};
    /* A table is no object of its class. */
    read_reached_records(reader,
                         is_class_table(symbol->name) ? type_pointer(reader->types, result->type)
                                                      : result->type,
                         REACH_CLASS);
}

void read_cxx_api(Walk *walk)
{
    DwarfReader *reader = &walk->reader;
    const Symbols *exports = &walk->library->exports;
    CompiledSymbol *results = walk->compiled->symbols;
    note_all_units(walk);
    look_for_own_headers(reader);
    reader->is_c = false;
    bool has_types = !walk->search.wanted.count;
    vec_each (wanted, &walk->search.wanted) {
        has_types |= wanted->result->gap == GAP_NONE;
        if (is_mangled(wanted->symbol->name) && !wanted->symbol->is_weak)
            note_operands(reader, wanted->result->type);
    }
    for (size_t i = 0; i < exports->count; i++) {
        worker_step(i, exports->count);
        if (!walk->wanted[i] || !is_mangled(exports->items[i].name))
            continue;
        if (has_types && is_compiler_made(exports->items[i].name))
            type_compiler_made(reader, &exports->items[i], &results[i]);
        read_cxx_export(reader, &exports->items[i], &results[i]);
    }
    read_declared_classes(reader);
    /* Last, so that a class is no mere handle if the C++ side shows more of it. */
    vec_each (wanted, &walk->search.wanted)
        if (!is_mangled(wanted->symbol->name))
            read_reached_records(reader, wanted->result->type, reach_of_c_export(reader));
}
