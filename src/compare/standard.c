/* A class of the standard library counts by its name, its size and its template arguments. Its
 * inside is the toolchain's affair. */
#include "pairs.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_spelling.h"

/* Tuples of tuples can name exponentially many types. */
enum { MOST_ARGUMENTS_VISITED = 4096 };

bool is_sealed_class(const Comparison *comparison, const Type *type)
{
    return type_is_record(type) && !comparison->owns_standard && is_standard_name(type->name);
}

/* As in `std::variant<A, B>` and `std::variant<B, A>`, where neither is a new name for the other.
 */
static bool arguments_trade_places(Arena *scratch, const Type *before, const Type *after)
{
    Strings older = own_names_in(scratch, before->name);
    Strings newer = own_names_in(scratch, after->name);
    for (size_t i = 0; i < older.count && i < newer.count; i++)
        if (!same_string(older.items[i], newer.items[i]) && strings_contain(&older, newer.items[i]))
            return true;
    return false;
}

bool is_other_standard_class(const Comparison *comparison, const Type *before, const Type *after)
{
    bool old_is_sealed = is_sealed_class(comparison, before);
    bool new_is_sealed = is_sealed_class(comparison, after);
    if (old_is_sealed && new_is_sealed && same_template(before->name, after->name)) {
        Arena scratch = {0};
        bool differs = !same_string(without_own_names(&scratch, before->name),
                                    without_own_names(&scratch, after->name)) ||
                       arguments_trade_places(&scratch, before, after);
        arena_release(&scratch);
        return differs;
    }
    /* Those that travel in registers show their fields, and may stand for a plain struct. */
    return (old_is_sealed && !has_member_of_kind(before, MEMBER_FIELD)) ||
           (new_is_sealed && !has_member_of_kind(after, MEMBER_FIELD));
}

/* By name, in the order in which they are written. */
static void list_own_types(Arena *arena, const TypeGraph *graph, TypeId id, unsigned *visits,
                           Map *found)
{
    const char *alias = type_at(graph, id)->name;
    id = type_resolve(graph, id);
    Type *type = type_at(graph, id);
    if (id < BUILTIN_TYPE_COUNT || ++*visits > MOST_ARGUMENTS_VISITED)
        return;
    if (type_is_tagged(type) && !is_standard_name(type->name)) {
        const char *name = type->name ? type->name : alias;
        map_put_number(arena, found, name ? name : "", id);
        return;
    }
    for (uint32_t i = 0; i < type_edge_count(type); i++)
        if (!type_is_record(type) || (i && type->members[i - 1].kind == MEMBER_TEMPLATE_ARGUMENT))
            list_own_types(arena, graph, *type_edge(type, i), visits, found);
}

/* Returns whether one of them has another size. */
static bool compare_arguments(Comparison *comparison, Pair *pair)
{
    Arena scratch = {0};
    Map older = {0};
    Map newer = {0};
    list_own_types(&scratch, comparison->before, pair->before, &(unsigned){0}, &older);
    list_own_types(&scratch, comparison->after, pair->after, &(unsigned){0}, &newer);
    bool is_resized = false;
    for (size_t i = 0; i < older.entries.count; i++) {
        const char *name = older.entries.items[i].key;
        bool is_replaced = !map_has(&newer, name) && i < newer.entries.count;
        TypeId before = (TypeId)map_number(&older, name);
        TypeId after = (TypeId)map_number(&newer, is_replaced ? newer.entries.items[i].key : name);
        if (!after) {
            add_unknown(comparison, pair, (Site){0}, UNKNOWN_ARGUMENT_ON_ONE_SIDE);
            continue;
        }
        compare_types(comparison, pair, (Site){0}, before, after);
        is_resized |=
            type_at(comparison->before, before)->size != type_at(comparison->after, after)->size;
    }
    arena_release(&scratch);
    return is_resized;
}

bool compare_standard_classes(Comparison *comparison, Pair *pair)
{
    const Type *before = type_at(comparison->before, pair->before);
    const Type *after = type_at(comparison->after, pair->after);
    if (!is_sealed_class(comparison, before) || !is_sealed_class(comparison, after) ||
        !same_template(before->name, after->name))
        return false;
    bool follows_argument = compare_arguments(comparison, pair);
    pair->is_resized = before->is_complete && after->is_complete && before->size != after->size;
    pair->layout_follows = pair->is_resized && follows_argument;
    if (pair->is_resized && !pair->layout_follows)
        add_difference(comparison, pair, (Site){0}, DIFFERENT_SIZE,
                       bytes_text(comparison->arena, before->size),
                       bytes_text(comparison->arena, after->size));
    return true;
}
