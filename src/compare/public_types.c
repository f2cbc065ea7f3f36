/* A header's types matter even if no signature reaches them: one may travel as void * or as int. */
#include "abi_parts.h"

#include "abicheck/base/path.h"
#include "abicheck/base/vec.h"

#include <string.h>

const char *type_key(Arena *arena, const Type *type)
{
    return arena_concat(arena, type->kind == TYPE_TYPEDEF ? "typedef" : type_keyword(type), " ",
                        type->name);
}

/* Each key has its TypeIds, since two headers, or two undecided branches, may each define a type of
 * one name. */
static Map named_types(Arena *arena, const TypeGraph *graph)
{
    Map types = {0};
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
        const Type *type = type_at(graph, id);
        if (!type->name || (type->kind != TYPE_TYPEDEF && !type_is_tagged(type)))
            continue;
        TypeIds *namesakes = MAP_SLOT(arena, &types, type_key(arena, type), TypeIds);
        if (namesakes->count && !type_is_public(type_at(graph, namesakes->items[0])))
            namesakes->count = 0;
        if (!namesakes->count || type_is_public(type))
            vec_push(arena, namesakes, id);
    }
    return types;
}

typedef struct Namesake {
    const char *header;
    uint32_t line;
    TypeId id;
} Namesake;
typedef VEC(Namesake) Namesakes;

static int by_place(const void *a, const void *b)
{
    const Namesake *first = a;
    const Namesake *second = b;
    int order = strcmp(first->header, second->header);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

static Namesakes in_order_of_place(Arena *arena, const Abi *abi, const TypeIds *ids)
{
    Namesakes namesakes = {0};
    vec_each (id, ids) {
        Location where = type_at(abi->types, *id)->where;
        const char *header = abi_header_at(abi, where);
        vec_push(arena, &namesakes, (Namesake){header ? path_name(header) : "", where.line, *id});
    }
    vec_sort(&namesakes, by_place);
    return namesakes;
}

/* The new enum that has the first of these enumerators to survive. */
static TypeId heir_of_enum(AbiComparison *abis, const Type *enumeration)
{
    TypeId owner = NO_TYPE;
    for (uint32_t i = 0; i < enumeration->member_count && !owner; i++)
        owner = comparison_namesake(&abis->types, &enumeration->members[i]).owner;
    return owner;
}

/* Takes in the pairs after the first `marked`, and returns how many there are now. */
static size_t mark_paired(AbiComparison *abis, size_t marked, bool *older, bool *newer)
{
    comparison_run(&abis->types);
    for (; marked < abis->types.pairs.count; marked++) {
        const Pair *pair = abis->types.pairs.items[marked];
        older[pair->before] |= !pair->is_symbol;
        newer[pair->after] |= !pair->is_symbol;
    }
    return marked;
}

static void add_unpaired(AbiComparison *abis, const Abi *abi, const bool *is_paired,
                         const Map *others)
{
    bool is_new = abi == abis->newer;
    for (TypeId id = BUILTIN_TYPE_COUNT; id < abi->types->nodes.count; id++) {
        const Type *type = type_at(abi->types, id);
        bool is_reported =
            type->kind != TYPE_FUNCTION &&
            (type->name || (type->kind == TYPE_ENUM && type->member_count && is_new));
        /* An instance of a template is there only while the library uses it. */
        is_reported &= !type->name || !strchr(type->name, '<');
        is_reported &= !type->name || !strstr(type->name, BRANCH_MARK);
        if (!type_is_public(type) || type->is_private || !is_reported || is_paired[id])
            continue;
        const char *name = type->name ? type->name : type->members[0].name;
        const char *key = type->name ? type_key(abis->arena, type) : NULL;
        if (type->name ? map_has(others, key)
                       : comparison_enumerator(&abis->types, OLD_SIDE, name).member ||
                             map_has(&abis->old_macros, name))
            continue;
        add_change(abis, (Change){is_new ? TYPE_ADDED : TYPE_REMOVED, name, .detail = key,
                                  .where = type->where, .is_beta = type->is_beta, .type = type});
    }
}

/* Whether it is compared even if no symbol reaches it. Under --used-by, only constants are. */
static bool stands_alone(const AbiComparison *abis, const Type *type)
{
    return type_stands_alone(type) && !type->is_template &&
           (!abis->selection->is_of_imports || type->kind == TYPE_ENUM);
}

static void compare_alone(AbiComparison *abis, TypeId before, TypeId after, const bool *is_paired)
{
    if (stands_alone(abis, type_at(abis->older->types, before)) && !is_paired[before])
        compare_named_type(&abis->types, before, after);
}

/* The Nth of a name in a header is compared with the new Nth there, or else with the first. */
static void compare_namesakes(AbiComparison *abis, const TypeIds *older, const TypeIds *newer,
                              const bool *is_paired)
{
    if (newer->count == 1) {
        vec_each (id, older)
            compare_alone(abis, *id, newer->items[0], is_paired);
        return;
    }
    Namesakes before = in_order_of_place(abis->arena, abis->older, older);
    Namesakes after = in_order_of_place(abis->arena, abis->newer, newer);
    size_t next = 0;
    vec_each (namesake, &before) {
        while (next < after.count && strcmp(after.items[next].header, namesake->header) < 0)
            next++;
        bool has_own =
            next < after.count && same_string(after.items[next].header, namesake->header);
        compare_alone(abis, namesake->id, has_own ? after.items[next++].id : newer->items[0],
                      is_paired);
    }
}

void compare_public_types(AbiComparison *abis)
{
    const TypeGraph *older = abis->older->types;
    Map old_types = named_types(abis->arena, older);
    Map new_types = named_types(abis->arena, abis->newer->types);
    bool *old_paired = NEW_ARRAY(abis->arena, bool, older->nodes.count);
    bool *new_paired = NEW_ARRAY(abis->arena, bool, abis->newer->types->nodes.count);
    Templates *templates =
        abis->newer->has_headers && !abis->selection->is_of_imports ? index_templates(abis) : NULL;
    comparison_run(&abis->types);
    /* First those that the symbols use, so that their paths start at a symbol. */
    if (templates)
        compare_used_templates(templates);
    size_t marked = mark_paired(abis, 0, old_paired, new_paired);
    Strings keys = map_sorted_keys(abis->arena, &old_types);
    vec_each (key, &keys) {
        const TypeIds *after = map_get(&new_types, *key);
        if (after)
            compare_namesakes(abis, map_get(&old_types, *key), after, old_paired);
    }
    marked = mark_paired(abis, marked, old_paired, new_paired);
    if (!abis->newer->has_headers)
        return;
    for (TypeId id = BUILTIN_TYPE_COUNT; id < older->nodes.count; id++)
        if (type_at(older, id)->kind == TYPE_ENUM)
            compare_alone(abis, id, heir_of_enum(abis, type_at(older, id)), old_paired);
    if (abis->selection->is_of_imports) {
        comparison_run(&abis->types);
        return;
    }
    compare_used_templates(templates);
    compare_instantiated_templates(templates);
    mark_paired(abis, marked, old_paired, new_paired);
    add_unpaired(abis, abis->older, old_paired, &new_types);
    add_unpaired(abis, abis->newer, new_paired, &old_types);
}
