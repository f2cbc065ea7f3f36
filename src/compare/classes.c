/*
 * Compares what a class has beside its fields: its bases and its virtual functions.
 *
 * Each side's primary vtable is listed, with what it inherits. `match_functions` then pairs the
 * entries in four rounds: by slot and signature, by signature, by slot, and by name. So from
 * `f(), g()` to `g(), f()` both functions move, and from `f(), g()` to `f(), h()` one is renamed.
 */
#include "pairs.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/classes.h"

typedef struct Virtual {
    const Member *member;
    const char *signature; /* its name and its parameters */
    struct Virtual *match;
    struct Virtual *next_namesake;
    bool is_own;
} Virtual;

/* The functions of a class's primary vtable, its own first. */
typedef struct Vtable {
    VEC(Virtual) functions;
    Map by_signature;
    NumberMap by_slot; /* to 1 + an index */
    bool has_unknown_base;
} Vtable;

typedef struct Classes {
    Comparison *comparison;
    Pair *pair;
    Arena scratch;
    const Type *before, *after;
    Vtable older, newer;
    bool keeps_primary_base;
} Classes;

/* Visits each name once, since corrupt debug info can make a class its own base. */
void list_bases(Arena *arena, const TypeGraph *graph, const Type *record, bool with_virtual,
                Map *names)
{
    VEC(const Type *) pending = {0};
    vec_push(arena, &pending, record);
    while (pending.count) {
        const Type *derived = pending.items[--pending.count];
        for (uint32_t i = 0; i < derived->member_count; i++) {
            const Member *member = &derived->members[i];
            const Type *base = type_resolved(graph, member->type);
            if ((with_virtual ? member_is_base(member) : member->kind == MEMBER_BASE) &&
                base->name && map_add(arena, names, base->name, member))
                vec_push(arena, &pending, base);
        }
    }
}

static uint32_t count_bases(const TypeGraph *graph, TypeId id, bool *has_unknown)
{
    const Type *record = type_at(graph, id);
    uint32_t count = 0;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        count += member_is_base(member);
        *has_unknown |=
            member_is_base(member) && type_resolved(graph, member->type)->kind == TYPE_UNKNOWN;
    }
    return count;
}

bool are_bases_spelled_apart(const Comparison *comparison, const Pair *pair)
{
    bool had_unknown = false;
    bool has_unknown = false;
    return count_bases(comparison->before, pair->before, &had_unknown) ==
               count_bases(comparison->after, pair->after, &has_unknown) &&
           had_unknown != has_unknown;
}

Member *base_as_field(Arena *arena, const TypeGraph *graph, const Member *base)
{
    Member *field = arena_clone(arena, base, sizeof *base);
    const char *name = type_resolved(graph, base->type)->name;
    field->name = arena_concat(arena, "base ", name ? name : "?");
    return field;
}

static const char *virtual_bases_text(Arena *arena, const TypeGraph *graph, const Type *record)
{
    Map bases = {0};
    Strings names = {0};
    list_bases(arena, graph, record, true, &bases);
    map_each (entry, &bases)
        if (((const Member *)entry->value)->kind == MEMBER_VIRTUAL_BASE)
            vec_push(arena, &names, entry->key);
    return names.count ? strings_join(arena, &names, ", ") : "none";
}

/* The places of those that are not virtual are compared with the fields. */
static void compare_bases(Classes *classes)
{
    Comparison *comparison = classes->comparison;
    Map new_bases = {0};
    if (are_bases_spelled_apart(comparison, classes->pair))
        return;
    list_bases(&classes->scratch, comparison->after, classes->after, true, &new_bases);
    for (uint32_t i = 0; i < classes->before->member_count; i++) {
        const Member *older = &classes->before->members[i];
        const char *name = type_resolved(comparison->before, older->type)->name;
        if (!member_is_base(older) || !name)
            continue;
        const Member *newer = map_get(&new_bases, name);
        if (newer && older->kind != MEMBER_VIRTUAL_BASE)
            continue;
        Site site = {base_as_field(comparison->arena, comparison->before, older), newer,
                     SITE_MEMBER, 0};
        if (newer && newer->access > older->access && comparison->mode == COMPARE_RELEASES)
            add_difference(comparison, classes->pair, site, ACCESS_NARROWED,
                           access_name(older->access), access_name(newer->access));
        if (newer)
            compare_types(comparison, classes->pair, site, older->type, newer->type);
        else if (older->access != ACCESS_PRIVATE)
            add_difference(comparison, classes->pair, site, BASE_REMOVED, NULL, NULL);
    }
    if (!has_member_of_kind(classes->before, MEMBER_VIRTUAL_BASE) &&
        !has_member_of_kind(classes->after, MEMBER_VIRTUAL_BASE))
        return;
    const char *had = virtual_bases_text(comparison->arena, comparison->before, classes->before);
    const char *has = virtual_bases_text(comparison->arena, comparison->after, classes->after);
    if (!same_string(had, has))
        add_difference(comparison, classes->pair, (Site){0}, DIFFERENT_VIRTUAL_BASES, had, has);
}

/* To us these are names for integers, but C++ overloads on them. "" for any other type. */
static const char *character_type_in(const TypeGraph *graph, TypeId id)
{
    for (const Type *type = type_at(graph, id); type->target; type = type_at(graph, type->target))
        if (type->kind == TYPE_TYPEDEF &&
            has_word(" wchar_t char8_t char16_t char32_t ", type->name))
            return type->name;
    return "";
}

static const char *signature_of(Arena *arena, const TypeGraph *graph, const Member *member)
{
    const Type *function = type_resolved(graph, member->type);
    Text text = {.arena = arena};
    text_printf(&text, "%s %u %d%d", member_is_destructor(member) ? "~" : member->name,
                function->qualifiers, member->is_for_lvalues, member->is_for_rvalues);
    for (uint32_t i = 0; i < function->member_count; i++)
        text_printf(&text, ", %s%s", character_type_in(graph, function->members[i].type),
                    spell_resolved(arena, graph, function->members[i].type));
    return text_string(&text);
}

static void list_functions(Arena *arena, const TypeGraph *graph, const Type *record, Vtable *table)
{
    VtableWalk walk = {graph, .record = record};
    for (const Member *member; (member = next_virtual(&walk));) {
        bool has_slot = member->slot != SLOT_UNDETERMINED;
        if (has_slot && number_map_get(&table->by_slot, member->slot))
            continue;
        vec_push(arena, &table->functions,
                 (Virtual){.member = member,
                           .signature = signature_of(arena, graph, member),
                           .is_own = !walk.depth});
        if (has_slot)
            number_map_put(arena, &table->by_slot, member->slot, (uint32_t)table->functions.count);
    }
    table->has_unknown_base |= walk.met_unknown_base;
    for (size_t i = table->functions.count; i--;) {
        Virtual *function = &table->functions.items[i];
        function->next_namesake = map_get(&table->by_signature, function->signature);
        map_put(arena, &table->by_signature, function->signature, function);
    }
}

static Virtual *in_slot(const Vtable *table, uint32_t slot)
{
    uint32_t index = number_map_get(&table->by_slot, slot);
    return index ? &table->functions.items[index - 1] : NULL;
}

static void pair_up(Virtual *older, Virtual *newer)
{
    if (newer && !newer->match && !older->match) {
        older->match = newer;
        newer->match = older;
    }
}

static void match_functions(Classes *classes)
{
    vec_each (older, &classes->older.functions) {
        Virtual *newer = in_slot(&classes->newer, older->member->slot);
        if (newer && same_string(newer->signature, older->signature))
            pair_up(older, newer);
    }
    vec_each (older, &classes->older.functions)
        for (Virtual *newer = map_get(&classes->newer.by_signature, older->signature);
             newer && !older->match; newer = newer->next_namesake)
            pair_up(older, newer);
    vec_each (older, &classes->older.functions) {
        Virtual *newer = in_slot(&classes->newer, older->member->slot);
        if (newer && member_is_destructor(newer->member) == member_is_destructor(older->member))
            pair_up(older, newer);
    }
    vec_each (older, &classes->older.functions)
        for (size_t i = 0; !older->match && i < classes->newer.functions.count; i++)
            if (same_string(older->member->name, classes->newer.functions.items[i].member->name))
                pair_up(older, &classes->newer.functions.items[i]);
}

static const char *function_text(Arena *arena, const TypeGraph *graph, const Virtual *function)
{
    if (!function)
        return NULL;
    const Member *member = function->member;
    const char *declaration = member_is_destructor(member)
                                  ? arena_printf(arena, "%s()", member->name)
                                  : spell_declaration(arena, graph, member->type, member->name);
    return member->slot == SLOT_UNDETERMINED
               ? arena_printf(arena, "virtual %s", declaration)
               : arena_printf(arena, "virtual %s in slot %u", declaration, member->slot);
}

static Site site_of(const Virtual *older, const Virtual *newer)
{
    return (Site){older ? older->member : NULL, newer ? newer->member : NULL, SITE_MEMBER, 0};
}

static void differ(Classes *classes, ChangeKind kind, const Virtual *older, const Virtual *newer)
{
    Comparison *comparison = classes->comparison;
    add_difference(comparison, classes->pair, site_of(older, newer), kind,
                   function_text(comparison->arena, comparison->before, older),
                   function_text(comparison->arena, comparison->after, newer));
}

/* Where a base's table is unknown, a function without a slot of its own may override one of it. */
static bool may_override(const Vtable *table, const Virtual *function, const Vtable *other)
{
    uint32_t slot = function->member->slot;
    if (!table->has_unknown_base || !other->has_unknown_base)
        return false;
    vec_each (rival, &other->functions)
        if (slot != SLOT_UNDETERMINED && rival->member->slot == slot)
            return false;
    return true;
}

static void compare_match(Classes *classes, const Virtual *older, const Virtual *previous)
{
    const Virtual *newer = older->match;
    bool has_slots =
        older->member->slot != SLOT_UNDETERMINED && newer->member->slot != SLOT_UNDETERMINED;
    /* Without slots, the order still tells. */
    bool has_moved = has_slots ? older->member->slot != newer->member->slot
                               : previous && newer->is_own && newer < previous->match &&
                                     !member_is_destructor(older->member);
    if (has_moved)
        differ(classes, VIRTUAL_MOVED, older, newer);
    if (member_is_destructor(older->member))
        return;
    unsigned had = type_resolved(classes->comparison->before, older->member->type)->qualifiers;
    unsigned has = type_resolved(classes->comparison->after, newer->member->type)->qualifiers;
    if (!same_string(older->member->name, newer->member->name))
        differ(classes, MEMBER_RENAMED, older, newer);
    else if (had != has)
        differ(classes, VIRTUAL_REQUALIFIED, older, newer);
    else if (newer->is_own && newer->member->is_pure && !older->member->is_pure &&
             classes->comparison->knows_purity)
        differ(classes, VIRTUAL_BECAME_PURE, older, newer);
    if (newer->is_own && newer->member->is_final && !older->member->is_final &&
        !classes->before->is_final && classes->comparison->knows_purity)
        differ(classes, BECAME_FINAL, older, newer);
    compare_types(classes->comparison, classes->pair, site_of(older, newer), older->member->type,
                  newer->member->type);
}

/* What both sides inherit is reported for the base. An implicit destructor is not listed. */
static void compare_vtables(Classes *classes)
{
    const Virtual *previous = NULL;
    vec_each (older, &classes->older.functions) {
        bool is_inherited = !older->is_own && classes->keeps_primary_base &&
                            (!older->match || !older->match->is_own);
        if (is_inherited)
            continue;
        if (older->match)
            compare_match(classes, older, previous);
        else if (!may_override(&classes->older, older, &classes->newer) &&
                 !(member_is_destructor(older->member) &&
                   inherits_destructor(classes->comparison->after, classes->after)))
            differ(classes, VIRTUAL_REMOVED, older, NULL);
        if (older->match && older->match->is_own && !member_is_destructor(older->member))
            previous = older;
    }
    vec_each (newer, &classes->newer.functions) {
        if (newer->match || (!newer->is_own && classes->keeps_primary_base))
            continue;
        bool is_destructor = member_is_destructor(newer->member);
        if (is_destructor && inherits_destructor(classes->comparison->before, classes->before))
            continue;
        differ(classes,
               may_override(&classes->newer, newer, &classes->older) ? OVERRIDE_ADDED
                                                                     : VIRTUAL_ADDED,
               NULL, newer);
    }
}

static bool has_unknown_ancestor(Arena *arena, const TypeGraph *graph, const Type *record)
{
    Map bases = {0};
    list_bases(arena, graph, record, true, &bases);
    map_each (entry, &bases)
        if (type_resolved(graph, ((const Member *)entry->value)->type)->kind == TYPE_UNKNOWN)
            return true;
    return false;
}

/* A name to the class's own function, or to NULL if it has several. */
static Map own_functions(Arena *arena, const Vtable *table)
{
    Map functions = {0};
    vec_each (function, &table->functions)
        if (function->is_own && !map_add(arena, &functions, function->member->name, function))
            map_put(arena, &functions, function->member->name, NULL);
    return functions;
}

/* An outline cannot tell which functions a base of unknown members makes virtual, where debug info
 * lists them all. Only those that both surely have are compared. */
static void compare_shared_functions(Classes *classes)
{
    Map olds = own_functions(&classes->scratch, &classes->older);
    Map news = own_functions(&classes->scratch, &classes->newer);
    map_each (entry, &olds) {
        Virtual *older = entry->value;
        if (older)
            pair_up(older, map_get(&news, entry->key));
        if (older && older->match)
            compare_match(classes, older, NULL);
    }
    add_unknown(classes->comparison, classes->pair, (Site){0}, UNKNOWN_BASE);
}

static void compare_class_traits(Comparison *comparison, Pair *pair, const Type *before,
                                 const Type *after)
{
    if (comparison->knows_details && after->is_uncopyable && !before->is_uncopyable)
        add_difference(comparison, pair, (Site){0}, BECAME_UNCOPYABLE, NULL, NULL);
    if (comparison->knows_purity && after->is_private && !before->is_private)
        add_difference(comparison, pair, (Site){0}, ACCESS_NARROWED, "public", "private");
    if (!comparison->has_like_classes || !before->is_compiled || !after->is_compiled)
        return;
    if (before->is_passed_by_address != after->is_passed_by_address)
        add_difference(comparison, pair, (Site){0},
                       after->is_passed_by_address ? BECAME_NONTRIVIAL : BECAME_TRIVIAL, NULL,
                       NULL);
    if (!before->layout_undetermined && !after->layout_undetermined &&
        before->size == after->size && lends_tail_padding(comparison->before, before) &&
        !lends_tail_padding(comparison->after, after) && data_size(comparison->before, before) &&
        data_size(comparison->before, before) < before->size)
        add_difference(comparison, pair, (Site){0}, TAIL_PADDING_TAKEN, NULL, NULL);
}

void compare_classes(Comparison *comparison, Pair *pair)
{
    Classes classes = {.comparison = comparison,
                       .pair = pair,
                       .before = type_at(comparison->before, pair->before),
                       .after = type_at(comparison->after, pair->after)};
    if (classes.after->is_final && !classes.before->is_final && comparison->knows_purity)
        add_difference(comparison, pair, (Site){0}, BECAME_FINAL, NULL, NULL);
    compare_class_traits(comparison, pair, classes.before, classes.after);
    compare_bases(&classes);
    const Type *old_primary = primary_base(comparison->before, classes.before);
    const Type *new_primary = primary_base(comparison->after, classes.after);
    classes.keeps_primary_base =
        old_primary && new_primary && same_string(old_primary->name, new_primary->name);
    list_functions(&classes.scratch, comparison->before, classes.before, &classes.older);
    list_functions(&classes.scratch, comparison->after, classes.after, &classes.newer);
    if (has_unknown_ancestor(&classes.scratch, comparison->before, classes.before) !=
        has_unknown_ancestor(&classes.scratch, comparison->after, classes.after)) {
        compare_shared_functions(&classes);
    } else {
        match_functions(&classes);
        compare_vtables(&classes);
    }
    arena_release(&classes.scratch);
}
