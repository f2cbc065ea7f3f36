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
    return entry->symbol.kind == SYMBOL_DATA && abis->old->types->target->format->copies_variables;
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
static void compare_alignment(AbiComparison *abis, const Entry *old, const Entry *new)
{
    if (!both_know(abis->old, abis->new, FACT_LOADING) || !old->type || !new->type)
        return;
    bool both_declared = old->is_declared && new->is_declared;
    bool both_compiled = abis->old->has_library && abis->new->has_library && !old->gap && !new->gap;
    uint32_t stated = both_declared ? new->align : 0;
    if (both_compiled && new->built_align > stated)
        stated = new->built_align;
    uint32_t had =
        alignment_of(abis->old, old, old->built_align > old->align ? old->built_align : old->align);
    uint32_t has = alignment_of(abis->new, new, stated);
    bool outgrows_copy = is_copied(abis, old) && stated > had;
    bool breaks_promise = both_declared && old->align > has;
    if (outgrows_copy || breaks_promise)
        add_symbol_change(abis, VARIABLE_REALIGNED, old, new, bytes_text(abis->arena, had),
                          bytes_text(abis->arena, has));
}

static void compare_binding(AbiComparison *abis, const Entry *old, const Entry *new)
{
    if (!is_copied(abis, old) || old->symbol.is_protected || abis->old->is_symbolic)
        return;
    if (new->symbol.is_protected)
        add_symbol_change(abis, VARIABLE_PROTECTED, old, new, NULL, NULL);
    /* The two copies of a constant stay equal. */
    else if (abis->new->is_symbolic && abi_knows(abis->old, FACT_LOADING) &&
             !new->symbol.is_read_only && !new->symbol.provider)
        add_symbol_change(abis, VARIABLE_SYMBOLIC, old, new, NULL, NULL);
}

void compare_variable(AbiComparison *abis, const Entry *old, const Entry *new)
{
    const Symbol *first = &old->symbol;
    const Symbol *second = &new->symbol;
    bool both_built = abis->old->has_library && abis->new->has_library;
    if (both_built && first->size != second->size)
        add_symbol_change(abis, VARIABLE_RESIZED, old, new, bytes_text(abis->arena, first->size),
                          bytes_text(abis->arena, second->size));
    /* A header says const; only the linker says where the data went. */
    bool was_fixed = both_built ? first->is_read_only
                                : type_qualifiers(abis->old->types, old->type) & QUALIFIER_CONST;
    bool is_fixed = both_built ? second->is_read_only
                               : type_qualifiers(abis->new->types, new->type) & QUALIFIER_CONST;
    if (was_fixed != is_fixed && (both_built || (old->type && new->type)))
        add_symbol_change(abis, is_fixed ? VARIABLE_FROZEN : VARIABLE_THAWED, old, new, NULL, NULL);
    if (both_built)
        compare_binding(abis, old, new);
    compare_alignment(abis, old, new);
}
