/* A header's types matter even if no signature reaches them: one may travel as void * or as int. */
#include "abi_rules.h"

#include "abicheck/base/path.h"

static const char *type_key(Arena *arena, const Type *type)
{
    return arena_printf(arena, "%s %s", type->kind == TYPE_TYPEDEF ? "typedef" : type_keyword(type),
                        type->name);
}

/* Each key has its TypeIds, since two headers of a folder may each define a type of one name. */
static Map named_types(Arena *arena, const TypeGraph *graph)
{
    Map types = {0};
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
        const Type *type = type_at(graph, id);
        if (!type->name || (type->kind != TYPE_TYPEDEF && !type_is_tagged(type)))
            continue;
        MapEntry *entry = map_entry(arena, &types, type_key(arena, type));
        TypeIds *namesakes = entry->value ? entry->value : NEW(arena, TypeIds);
        entry->value = namesakes;
        if (namesakes->count && !type_at(graph, namesakes->items[0])->is_public)
            namesakes->count = 0;
        if (!namesakes->count || type->is_public)
            vec_push(arena, namesakes, id);
    }
    return types;
}

static const char *header_name(const Abi *abi, TypeId id)
{
    const char *header = abi_header_at(abi, type_at(abi->types, id)->where);
    return header ? path_name(header) : "";
}

static TypeId namesake_of(const AbiRules *rules, TypeId old, const TypeIds *namesakes)
{
    for (size_t i = namesakes->count - 1; i > 0; i--)
        if (same_string(header_name(rules->old, old), header_name(rules->new, namesakes->items[i])))
            return namesakes->items[i];
    return namesakes->items[0];
}

/* The new enum that has the first of these enumerators to survive. */
static TypeId heir_of_enum(AbiRules *rules, const Type *enumeration)
{
    TypeId owner = NO_TYPE;
    for (uint32_t i = 0; i < enumeration->member_count && !owner; i++)
        comparison_enumerator(&rules->comparison, 1, enumeration->members[i].name, &owner);
    return owner;
}

static void mark_paired(AbiRules *rules, bool *old, bool *new)
{
    comparison_run(&rules->comparison);
    vec_each (pair, &rules->comparison.pairs) {
        old[(*pair)->before] |= !(*pair)->is_symbol;
        new[(*pair)->after] |= !(*pair)->is_symbol;
    }
}

static void report_unpaired(AbiRules *rules, const Abi *abi, const bool *is_paired,
                            const Map *others)
{
    bool is_new = abi == rules->new;
    for (TypeId id = BUILTIN_TYPE_COUNT; id < abi->types->nodes.count; id++) {
        const Type *type = type_at(abi->types, id);
        bool is_listed = type->kind != TYPE_FUNCTION &&
                         (type->name || (type->kind == TYPE_ENUM && type->member_count && is_new));
        /* An instance of a template is there only while the library uses it. */
        is_listed &= !type->name || !strchr(type->name, '<');
        if (!type->is_public || type->is_private || !is_listed || is_paired[id])
            continue;
        const char *name = type->name ? type->name : type->members[0].name;
        const char *title = type->name ? type_key(rules->arena, type)
                                       : arena_printf(rules->arena, "the enum of %s", name);
        TypeId owner = NO_TYPE;
        if (type->name ? map_has(others, title)
                       : comparison_enumerator(&rules->comparison, 0, name, &owner) ||
                             map_has(&rules->old_macros, name))
            continue;
        if (is_new)
            add_change(rules, OUTCOME_COMPATIBLE, NULL, name, type->is_beta, type->where,
                       "%s is added", title);
        else if (may_be_unread(rules, type->where))
            add_change(rules, OUTCOME_UNDETERMINED, NULL, name, type->is_beta, type->where,
                       "%s may be in an include that was not read", title);
        else
            add_removal(rules, OUTCOME_SOURCE_BREAK, name, type->is_beta, type->where,
                        arena_printf(rules->arena, "%s is removed", title));
    }
}

/* Whether it is compared even if no symbol reaches it. */
static bool stands_alone(const Type *type)
{
    return type->is_public && !type->is_private && !type->is_template;
}

void compare_public_types(AbiRules *rules)
{
    const TypeGraph *old = rules->old->types;
    Map old_types = named_types(rules->arena, old);
    Map new_types = named_types(rules->arena, rules->new->types);
    bool *old_paired = NEW_ARRAY(rules->arena, bool, old->nodes.count);
    bool *new_paired = NEW_ARRAY(rules->arena, bool, rules->new->types->nodes.count);
    mark_paired(rules, old_paired, new_paired);
    Strings keys = map_sorted_keys(rules->arena, &old_types);
    vec_each (key, &keys) {
        const TypeIds *before = map_get(&old_types, *key);
        const TypeIds *after = map_get(&new_types, *key);
        vec_each (id, before)
            if (after && stands_alone(type_at(old, *id)) && !old_paired[*id])
                compare_named_type(&rules->comparison, *id, namesake_of(rules, *id, after));
    }
    mark_paired(rules, old_paired, new_paired);
    if (!rules->new->has_headers)
        return;
    compare_used_templates(rules);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < old->nodes.count; id++)
        if (type_at(old, id)->kind == TYPE_ENUM && stands_alone(type_at(old, id)) &&
            !old_paired[id])
            compare_named_type(&rules->comparison, id, heir_of_enum(rules, type_at(old, id)));
    mark_paired(rules, old_paired, new_paired);
    report_unpaired(rules, rules->old, old_paired, &new_types);
    report_unpaired(rules, rules->new, new_paired, &old_types);
}
