/* A client imports a DLL's nameless export by its ordinal. It may import a named one so too, if a
 * .def file fixed the number. */
#include "abi_rules.h"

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

static void add_assumed(AbiRules *rules, const char *assumption, const char *subject,
                        const char *message)
{
    add_judged(rules, (Ruling){OUTCOME_ASSUMED, assumption},
               (Finding){.subject = subject, .where.file = rules->new->file, .message = message});
}

static void compare_nameless(AbiRules *rules, const OrdinalIndex *old, uint32_t number,
                             const Ordinal *now)
{
    const char *subject = arena_printf(rules->arena, "@%u", number);
    Location where = {.file = rules->new->file};
    if (!now) {
        add_change(rules, OUTCOME_BREAK, RULE(ABI_SYMBOL_LOST), subject, false, where,
                   "the nameless export with the ordinal %u is removed", number);
        return;
    }
    if (now->name && map_has(&old->by_name, now->name)) {
        add_change(rules, OUTCOME_BREAK, RULE(ABI_SYMBOL_LOST), subject, false, where,
                   "the ordinal %u of a nameless export now belongs to %s", number, now->name);
        return;
    }
    if (now->name)
        add_assumed(rules, "that is the same function", subject,
                    arena_printf(rules->arena, "the nameless export with the ordinal %u is now %s",
                                 number, now->name));
    rules->tally.total++;
    vec_push(rules->arena, &rules->tally.by_gap[GAP_DLL], subject);
}

void compare_ordinals(AbiRules *rules)
{
    Arena *arena = rules->arena;
    if (!both_know(rules->old, rules->new, FACT_LOADING) || !rules->old->has_library ||
        !rules->new->has_library || (!rules->old->ordinals.count && !rules->new->ordinals.count))
        return;
    OrdinalIndex old = index_ordinals(arena, rules->old);
    OrdinalIndex new = index_ordinals(arena, rules->new);
    Location where = {.file = rules->new->file};
    bool are_fixed = has_fixed_ordinals(&old.all) || has_fixed_ordinals(&new.all);
    vec_each (ordinal, &old.all) {
        size_t now = ordinal->name ? map_number(&new.by_name, ordinal->name) : 0;
        if (!ordinal->name)
            compare_nameless(rules, &old, ordinal->number, numbered(&new, ordinal->number));
        else if (are_fixed && now && now - 1 != ordinal->number)
            add_assumed(rules, "clients import it by name", ordinal->name,
                        arena_printf(arena, "%s moves from the ordinal %u to %zu", ordinal->name,
                                     ordinal->number, now - 1));
    }
    vec_each (ordinal, &rules->new->ordinals)
        if (!ordinal->name && !numbered(&old, ordinal->number))
            add_change(rules, OUTCOME_COMPATIBLE, NULL, arena_printf(arena, "@%u", ordinal->number),
                       false, where, "a nameless export with the ordinal %u is added",
                       ordinal->number)
                ->change = CHANGE_ADDED;
}
