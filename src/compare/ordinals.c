/* A client imports a DLL's nameless export by its ordinal. It may import a named one so too, if a
 * .def file fixed the number. */
#include "abi_parts.h"

#include "abicheck/platform/symbol_names.h"

/* An Abi lists none if the linker chose them, which it does in the order of the names. */
static Ordinals ordinals_of(Arena *arena, const Abi *abi)
{
    if (abi->ordinals.count)
        return abi->ordinals;
    Strings names = {0};
    vec_each (entry, &abi->entries)
        vec_push(arena, &names, linked_name(&entry->symbol));
    strings_sort(&names);
    Ordinals ordinals = {0};
    vec_each (name, &names)
        vec_push(arena, &ordinals, (Ordinal){(uint32_t)ordinals.count + 1, *name});
    return ordinals;
}

typedef struct OrdinalIndex {
    Ordinals all;
    NumberMap by_number; /* to the index in `all`, plus one */
    Map by_name;         /* to the number, plus one */
} OrdinalIndex;

static OrdinalIndex index_ordinals(Arena *arena, const Abi *abi)
{
    OrdinalIndex index = {.all = ordinals_of(arena, abi)};
    for (size_t i = 0; i < index.all.count; i++) {
        const Ordinal *ordinal = &index.all.items[i];
        number_map_put(arena, &index.by_number, ordinal->number, (uint32_t)i + 1);
        if (ordinal->name)
            map_put_number(arena, &index.by_name, ordinal->name, (size_t)ordinal->number + 1);
    }
    return index;
}

static const Ordinal *numbered(const OrdinalIndex *index, uint32_t number)
{
    uint32_t place = number_map_get(&index->by_number, number);
    return place ? &index->all.items[place - 1] : NULL;
}

static const char *number_text(Arena *arena, size_t number)
{
    return arena_printf(arena, "%zu", number);
}

/* `name` is that of the export which has the number now. */
static void add_nameless(AbiComparison *abis, ChangeKind kind, uint32_t number, const char *name)
{
    add_change(abis, (Change){kind, arena_printf(abis->arena, "@%u", number), .after = name,
                              .detail = number_text(abis->arena, number)});
}

static void compare_nameless(AbiComparison *abis, const OrdinalIndex *older, uint32_t number,
                             const Ordinal *now)
{
    if (!now || (now->name && map_has(&older->by_name, now->name))) {
        add_nameless(abis, now ? ORDINAL_TAKEN : ORDINAL_LOST, number, now ? now->name : NULL);
        return;
    }
    if (now->name)
        add_nameless(abis, ORDINAL_NAMED, number, now->name);
    const char *subject = arena_printf(abis->arena, "@%u", number);
    abis->tally.total++;
    vec_push(abis->arena, &abis->tally.by_gap[GAP_NAMELESS], subject);
}

void compare_ordinals(AbiComparison *abis)
{
    Arena *arena = abis->arena;
    if (!both_know(abis->older, abis->newer, FACT_LOADING) || !abis->older->has_library ||
        !abis->newer->has_library || (!abis->older->ordinals.count && !abis->newer->ordinals.count))
        return;
    OrdinalIndex older = index_ordinals(arena, abis->older);
    OrdinalIndex newer = index_ordinals(arena, abis->newer);

    bool are_fixed = has_fixed_ordinals(&older.all) || has_fixed_ordinals(&newer.all);
    vec_each (ordinal, &older.all) {
        size_t now = ordinal->name ? map_number(&newer.by_name, ordinal->name) : 0;
        if (!ordinal->name)
            compare_nameless(abis, &older, ordinal->number, numbered(&newer, ordinal->number));
        else if (are_fixed && now && now - 1 != ordinal->number)
            add_change(abis,
                       (Change){ORDINAL_MOVED, ordinal->name, number_text(arena, ordinal->number),
                                .after = number_text(arena, now - 1)});
    }
    vec_each (ordinal, &abis->newer->ordinals)
        if (!ordinal->name && !numbered(&older, ordinal->number))
            add_nameless(abis, ORDINAL_ADDED, ordinal->number, NULL);
}
