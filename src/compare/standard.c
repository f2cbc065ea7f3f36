/*
 * A class of the standard library counts by its name, its size and its template arguments, and
 * never by its members, which belong to the toolchain. So `std::vector<Box>` has changed only if
 * `Box` has. Headers give nothing but the name; the first half of this file says what that tells.
 */
#include "pairs.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"

#include <string.h>

/* Classes, as opposed to typedefs, whose default arguments `cxx_key` drops. */
static const char classes[] =
    " any array atomic complex deque forward_list function list map multimap multiset mutex "
    "optional"
    " pair set shared_ptr string string_view tuple unique_ptr unordered_map unordered_multimap"
    " unordered_multiset unordered_set variant vector weak_ptr wstring ";

/* These may be laid out as the one thing that they hold. */
static const char wrappers[] = " array atomic complex tuple unique_ptr ";

static const char plain_words[] =
    " bool char const double float int long short signed unsigned void ";

static bool is_known_word(const char *word)
{
    return is_digit(word[0]) || has_word(classes, word) || has_word(plain_words, word);
}

/* The words of its key, if it is such a class; else none. */
static Strings standard_class_words(Arena *arena, const Type *type)
{
    if (!is_standard_name(type->name))
        return (Strings){0};
    Strings words = split_string(arena, cxx_key(arena, type->name), " <>,*&()");
    const char *last = strrchr(type->name, '>');
    bool is_member = last && last[1];
    return words.count && has_word(classes, words.items[0]) && !is_member ? words : (Strings){0};
}

static bool has_only_known_words(const Strings *words)
{
    vec_each (word, words)
        if (!is_known_word(*word))
            return false;
    return true;
}

bool standard_names_differ(const Type *first, const Type *second)
{
    Arena scratch = {0};
    Strings one = standard_class_words(&scratch, first);
    Strings other = standard_class_words(&scratch, second);
    const Type *rest = one.count ? second : first;
    bool differ = false;
    if (one.count && other.count)
        differ = !same_string(one.items[0], other.items[0]) ||
                 (has_only_known_words(&one) && has_only_known_words(&other) &&
                  !same_string(cxx_key(&scratch, first->name), cxx_key(&scratch, second->name)));
    else if (one.count || other.count)
        differ = rest->kind != TYPE_UNKNOWN && !type_is_record(rest) &&
                 !has_word(wrappers, one.count ? one.items[0] : other.items[0]);
    arena_release(&scratch);
    return differ;
}

bool is_made_of_pointers(const Type *type)
{
    static const char holders[] =
        " deque forward_list list map multimap multiset set shared_ptr string string_view "
        "unique_ptr unordered_map unordered_set vector weak_ptr wstring ";
    Arena scratch = {0};
    Strings words = standard_class_words(&scratch, type);
    bool is_so = words.count && has_word(holders, words.items[0]);
    arena_release(&scratch);
    return is_so;
}

TypeId owned_type(const Type *type)
{
    bool is_owner =
        type_is_record(type) && type->name && starts_with(type->name, "std::unique_ptr<");
    for (uint32_t i = 0; is_owner && i < type->member_count; i++)
        if (type->members[i].kind == MEMBER_TEMPLATE_ARGUMENT)
            return type->members[i].type;
    return NO_TYPE;
}

bool is_same_cxx_name(const Type *declared, const Type *built)
{
    if (!declared->name || !built->name || !is_signature(declared->name))
        return false;
    Arena scratch = {0};
    bool is_same = same_string(cxx_key(&scratch, declared->name), cxx_key(&scratch, built->name));
    arena_release(&scratch);
    return is_same;
}

/* Tuples of tuples can name exponentially many types. */
enum { MOST_ARGUMENTS_VISITED = 4096 };

static bool is_opaque_standard_class(const Comparison *comparison, const Type *type)
{
    return type_is_record(type) && !comparison->owns_standard && is_standard_name(type->name);
}

/*
 * As in `std::variant<A, B>` and `std::variant<B, A>`, where neither is a new name for the other.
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
    bool old_is_standard = is_opaque_standard_class(comparison, before);
    bool new_is_standard = is_opaque_standard_class(comparison, after);
    if (old_is_standard && new_is_standard && same_template(before->name, after->name)) {
        Arena scratch = {0};
        bool differs = !same_string(without_own_names(&scratch, before->name),
                                    without_own_names(&scratch, after->name)) ||
                       arguments_trade_places(&scratch, before, after);
        arena_release(&scratch);
        return differs;
    }
    /* Those that travel in registers show their fields, and may stand for a plain struct. */
    return (old_is_standard && !has_member_of_kind(before, MEMBER_FIELD)) ||
           (new_is_standard && !has_member_of_kind(after, MEMBER_FIELD));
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
    if (!is_opaque_standard_class(comparison, before) ||
        !is_opaque_standard_class(comparison, after) || !same_template(before->name, after->name))
        return false;
    bool follows_argument = compare_arguments(comparison, pair);
    pair->is_resized = before->is_complete && after->is_complete && before->size != after->size;
    pair->layout_follows = pair->is_resized && follows_argument;
    if (pair->is_resized && !pair->layout_follows)
        add_byte_difference(comparison, pair, (Site){0}, DIFFERENT_SIZE, before->size, after->size);
    return true;
}
