/* What a client's source could do with a C++ function, and no longer can. */
#include "abi_parts.h"
#include "signatures.h"

#include "abicheck/platform/cxx_name.h"

/* A name to the numbers of arguments that any of its new overloads takes. */
static const Map *new_counts(AbiComparison *abis)
{
    if (abis->new_counts)
        return abis->new_counts;
    Arena *arena = abis->arena;
    Map *counts = abis->new_counts = NEW(arena, Map);
    vec_each (code, &abis->newer->inline_code)
        map_put_number(arena, counts, code->name, code->calls.counts);
    vec_each (entry, &abis->newer->entries) {
        if (!is_cxx_entry(entry) || entry->offer != OFFER_PUBLIC)
            continue;
        CxxName name = name_of_entry(arena, entry);
        size_t own =
            name.parameter_count <= MOST_COUNTED_ARGUMENTS ? 1U << name.parameter_count : 0;
        map_put_number(arena, counts, name.plain,
                       map_number(counts, name.plain) | own | entry->calls.counts);
    }
    return counts;
}

void compare_calls(AbiComparison *abis, Change change, Calls older, Calls newer)
{
    if (!both_know(abis->older, abis->newer, FACT_CXX_DETAILS))
        return;
    size_t lost = older.counts & ~newer.counts;
    if (lost)
        lost &=
            ~map_number(new_counts(abis),
                        change.entry ? plain_name_of(abis->arena, change.entry) : change.subject);
    if (lost)
        change.detail = arena_printf(abis->arena, "%d", __builtin_ctzll(lost));
    const struct {
        ChangeKind kind;
        bool holds;
    } losses[] = {
        {ARGUMENT_COUNT_LOST, lost != 0},
        {BECAME_EXPLICIT, !lost && older.converts && !newer.converts},
        {BECAME_PROTECTED, newer.is_protected && !older.is_protected},
        {NOEXCEPT_LOST, older.is_noexcept && !newer.is_noexcept},
    };
    for (size_t i = 0; i < COUNT_OF(losses); i++) {
        change.kind = losses[i].kind;
        if (losses[i].holds)
            add_declaration_change(abis, change);
    }
}
