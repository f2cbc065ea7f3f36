/* A program that uses a library's variable has its own copy, which the linker laid out for the old
 * library. The new one has to fit that copy, and to use it. */
#include "abi_parts.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/target.h"

/* The x86-64 ABI promises this to every array that is as large. */
enum { LARGE_ARRAY = 16 };

static bool is_copied(const AbiComparison *abis, const Entry *entry)
{
    return entry->symbol.kind == SYMBOL_DATA &&
           abis->older->types->target->format->copies_variables;
}

static uint32_t alignment_of(const Abi *abi, const Entry *entry, uint32_t stated)
{
    const TypeGraph *graph = abi->types;
    uint32_t align = type_extent(graph, type_element(graph, entry->type)).align;
    if (graph->target->calling_rules == CALLS_X86_64 && align < LARGE_ARRAY &&
        type_resolved(graph, entry->type)->kind == TYPE_ARRAY &&
        type_extent(graph, entry->type).size >= LARGE_ARRAY)
        align = LARGE_ARRAY;
    return stated > align ? stated : align;
}

/* Only a stated alignment counts here. A type's own is compared with the type. */
static void compare_alignment(AbiComparison *abis, const Entry *older, const Entry *newer)
{
    if (!both_know(abis->older, abis->newer, FACT_LOADING) || !older->type || !newer->type)
        return;
    bool both_declared = older->is_declared && newer->is_declared;
    bool both_compiled =
        abis->older->has_library && abis->newer->has_library && !older->gap && !newer->gap;
    uint32_t stated = both_declared ? newer->align : 0;
    if (both_compiled && newer->built_align > stated)
        stated = newer->built_align;
    uint32_t had = alignment_of(
        abis->older, older, older->built_align > older->align ? older->built_align : older->align);
    uint32_t has = alignment_of(abis->newer, newer, stated);
    bool outgrows_copy = is_copied(abis, older) && stated > had;
    bool breaks_promise = both_declared && older->align > has;
    if (outgrows_copy || breaks_promise)
        add_symbol_change(abis, VARIABLE_REALIGNED, older, newer, bytes_text(abis->arena, had),
                          bytes_text(abis->arena, has));
}

static void compare_binding(AbiComparison *abis, const Entry *older, const Entry *newer)
{
    if (!is_copied(abis, older) || older->symbol.is_protected || older->is_bound_inside ||
        abis->older->is_symbolic)
        return;
    bool is_symbolic = (abis->newer->is_symbolic && abi_knows(abis->older, FACT_LOADING)) ||
                       (newer->is_bound_inside && abi_knows(abis->older, FACT_LOADER_NEEDS));
    if (newer->symbol.is_protected)
        add_symbol_change(abis, VARIABLE_PROTECTED, older, newer, NULL, NULL);
    /* The two copies of a constant stay equal. */
    else if (is_symbolic && !newer->symbol.is_read_only && !newer->symbol.provider)
        add_symbol_change(abis, VARIABLE_SYMBOLIC, older, newer, NULL, NULL);
}

void compare_variable(AbiComparison *abis, const Entry *older, const Entry *newer)
{
    const Symbol *first = &older->symbol;
    const Symbol *second = &newer->symbol;
    bool both_built = abis->older->has_library && abis->newer->has_library;
    if (both_built && first->size != second->size)
        add_symbol_change(abis, VARIABLE_RESIZED, older, newer,
                          bytes_text(abis->arena, first->size),
                          bytes_text(abis->arena, second->size));
    /* A header says const; only the linker says where the data went. */
    bool was_fixed = both_built
                         ? first->is_read_only
                         : type_qualifiers(abis->older->types, older->type) & QUALIFIER_CONST;
    bool is_fixed = both_built ? second->is_read_only
                               : type_qualifiers(abis->newer->types, newer->type) & QUALIFIER_CONST;
    if (was_fixed != is_fixed && (both_built || (older->type && newer->type)))
        add_symbol_change(abis, is_fixed ? VARIABLE_FROZEN : VARIABLE_THAWED, older, newer, NULL,
                          NULL);
    if (both_built)
        compare_binding(abis, older, newer);
    compare_alignment(abis, older, newer);
}
