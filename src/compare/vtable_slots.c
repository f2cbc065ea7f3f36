/* Where debug info does not describe a class, its vtable still shows the order of its virtual
 * functions: those of them that are exported. */
#include "abi_parts.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/platform/target.h"

/* What an overrider has in common with the function that it overrides. NULL for any other word. */
static const char *function_key(Arena *arena, const char *symbol, bool with_parameters)
{

    CxxName name = cxx_name_of_symbol(arena, symbol);
    if (name.role != CXX_ITSELF || !name.is_function)
        return NULL;

    if (name.own[0] == '~')
        return name.is_deleting ? "~ deleting" : "~";
    return with_parameters ? arena_printf(arena, "%s%s", name.own, cxx_call_shape(&name))
                           : name.own;
}

static bool holds_same_function(Arena *arena, const char *older, const char *newer, bool is_exact)
{
    const char *key = function_key(arena, older, is_exact);
    return key && same_string(key, function_key(arena, newer, is_exact));
}

/*
 * The first slot whose function has moved to another slot, or has given way to an overload of its
 * name; the count if there is none.
 */
static size_t first_changed_slot(Arena *scratch, const Strings *older, const Strings *newer)
{
    Map arrivals = {0}; /* the functions that are new in their slots */
    for (size_t i = 0; i < older->count; i++) {
        const char *after = newer->items[i];
        const char *key =
            same_string(older->items[i], after) ? NULL : function_key(scratch, after, true);
        if (key)
            map_add(scratch, &arrivals, key, NULL);
    }
    for (size_t i = 0; i < older->count; i++) {
        const char *before = older->items[i];
        const char *after = newer->items[i];
        const char *key = same_string(before, after) ? NULL : function_key(scratch, before, true);
        if (key && !holds_same_function(scratch, before, after, true) &&
            (map_has(&arrivals, key) || holds_same_function(scratch, before, after, false)))
            return i;
    }
    return older->count;
}

bool is_described_table(const AbiComparison *abis, const Entry *older, const Entry *newer)
{
    const Type *before = type_resolved(abis->older->types, older->type);
    const Type *after = type_resolved(abis->newer->types, newer->type);
    return is_class_table(older->symbol.name) && type_is_record(before) && before->is_complete &&
           type_is_record(after) && after->is_complete;
}

void compare_vtable_slots(AbiComparison *abis, const Entry *older, const Entry *newer)
{
    /* Another size is a finding already. */
    if (older->slots.count != newer->slots.count)
        return;
    Arena scratch = {0};
    size_t slot = first_changed_slot(&scratch, &older->slots, &newer->slots);
    arena_release(&scratch);
    if (slot == older->slots.count)
        return;
    add_symbol_change(abis, SLOT_REASSIGNED, older, newer, older->slots.items[slot],
                      newer->slots.items[slot])
        ->detail = arena_printf(abis->arena, "%zu",
                                slot * abis->older->types->target->processor->pointer_size);
}
