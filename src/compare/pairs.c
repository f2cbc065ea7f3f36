/*
 * The worklist of pairs, and what is derived from it: titles, paths and counts.
 *
 * A pair is an old type and the new one that stands in its place. Comparing a pair stops at each
 * named type inside it, and queues that as a pair of its own. So a cycle ends by itself, and a
 * change is found once however many functions reach it:
 *
 *     int area(struct box *);      area -> struct box -> struct point
 *     int move(struct point *);    move -> struct point
 *
 * A new member of `point` is a difference of that one pair. Its `users` are `box` and `move`. Its
 * `parent` is `move`, which queued it first, and so gives the shortest path.
 */
#include "pairs.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/vec.h"
#include "abicheck/compare/compare.h"
#include "abicheck/model/spell.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/layout.h"

enum { LONGEST_PATH = 12 };

static Pair *add_pair(Comparison *comparison, TypeId before, TypeId after, const char *name)
{
    const Type *type = type_at(comparison->before, before);
    Pair blank = {.before = before,
                  .after = after,
                  .name = name,
                  .where_before = type->where,
                  .where_after = type_at(comparison->after, after)->where,
                  .is_beta = type->is_beta};
    Pair *pair = arena_clone(comparison->arena, &blank, sizeof blank);
    pair->root = pair;
    comparison->is_settled = false;
    vec_push(comparison->arena, &comparison->pairs, pair);
    return pair;
}

Pair *compare_symbol(Comparison *comparison, const char *name, TypeId before, TypeId after)
{
    Pair *pair = add_pair(comparison, before, after, name);
    pair->is_symbol = true;
    pair->is_beta = false;
    return pair;
}

static uint64_t pair_key(TypeId before, TypeId after)
{
    return (uint64_t)before << 32 | after;
}

static Pair *find_pair(const Comparison *comparison, TypeId before, TypeId after)
{
    Pair *first = vec_at(&comparison->first_pairs, before);
    if (!first || first->after == after)
        return first;
    uint32_t index = number_map_get(&comparison->later_pairs, pair_key(before, after));
    return index ? comparison->pairs.items[index - 1] : NULL;
}

static void index_last_pair(Comparison *comparison)
{
    Pair *pair = *vec_last(&comparison->pairs);
    vec_reach(comparison->arena, &comparison->first_pairs, pair->before);
    if (!comparison->first_pairs.items[pair->before])
        comparison->first_pairs.items[pair->before] = pair;
    else
        number_map_put(comparison->arena, &comparison->later_pairs,
                       pair_key(pair->before, pair->after), (uint32_t)comparison->pairs.count);
}

void link_pair(Comparison *comparison, Pair *user, Site site, TypeId before, TypeId after,
               const char *name)
{
    Pair *pair = find_pair(comparison, before, after);
    comparison->is_settled = false;
    if (!pair) {
        pair = add_pair(comparison, before, after, name);
        pair->parent = user;
        pair->root = user ? user->root : pair;
        pair->site = site;
        if (user && !pair->where_before.file) {
            pair->where_before =
                site.before && site.before->where.file ? site.before->where : user->where_before;
            pair->is_beta |= user->name == name && user->is_beta;
        }
        if (user && !pair->where_after.file)
            pair->where_after =
                site.after && site.after->where.file ? site.after->where : user->where_after;
        index_last_pair(comparison);
    }
    if (user && (!pair->users.count || *vec_last(&pair->users) != user))
        vec_push(comparison->arena, &pair->users, user);
}

void compare_named_type(Comparison *comparison, TypeId before, TypeId after)
{
    link_pair(comparison, NULL, (Site){0}, before, after, NULL);
}

static const char *site_name(Site site)
{
    if (site.before && site.before->name)
        return site.before->name;
    return site.after ? site.after->name : NULL;
}

static const char *site_text(Arena *arena, Site site)
{
    const char *name = site_name(site);
    switch (site.kind) {
    case SITE_RESULT:
        return "the result";
    case SITE_MEMBER:
        return name;
    case SITE_PARAMETER:
        if (same_string(name, THIS_PARAMETER))
            return name;
        return name ? arena_printf(arena, "parameter %u (%s)", site.index + 1, name)
                    : arena_printf(arena, "parameter %u", site.index + 1);
    default:
        return NULL;
    }
}

void add_difference(Comparison *comparison, Pair *pair, Site site, ChangeKind kind,
                    const char *before, const char *after)
{
    const Member *member = site.before ? site.before : site.after;
    comparison->is_settled = false;
    if (!pair->differences.capacity)
        vec_push(comparison->arena, &comparison->differing, pair);
    vec_push(comparison->arena, &pair->differences,
             (Difference){.kind = kind,
                          .site = site_text(comparison->arena, site),
                          .subject = site.kind == SITE_MEMBER ? site_name(site) : NULL,
                          .before = before,
                          .after = after,
                          .old_member = site.before,
                          .new_member = site.after,
                          .is_at_parameter = site.kind == SITE_PARAMETER,
                          .is_at_result = site.kind == SITE_RESULT,
                          .where_before = site.before && site.before->where.file
                                              ? site.before->where
                                              : pair->where_before,
                          .where_after = site.after && site.after->where.file ? site.after->where
                                                                              : pair->where_after,
                          .is_beta = pair->is_beta || (member && member->is_beta)});
}

void add_byte_difference(Comparison *comparison, Pair *pair, Site site, ChangeKind kind,
                         uint64_t before, uint64_t after)
{
    add_difference(comparison, pair, site, kind, bytes_text(comparison->arena, before),
                   bytes_text(comparison->arena, after));
}

void add_unknown(Comparison *comparison, Pair *pair, Site site, Unknown unknown)
{
    add_difference(comparison, pair, site, UNDETERMINED, NULL, NULL);
    vec_last(&pair->differences)->unknown = unknown;
}

void note_known_side(Comparison *comparison, Pair *pair, bool was_known, bool is_known)
{
    if (comparison->mode != COMPARE_RELEASES || was_known == is_known)
        return;
    vec_last(&pair->differences)->kind = KNOWN_ON_ONE_SIDE;
    vec_last(&pair->differences)->was_known = was_known;
}

typedef VEC(Enumerator) Enumerators;

static void index_names(Comparison *comparison)
{
    for (Era side = OLD_SIDE; side <= NEW_SIDE && !comparison->indexed; side++) {
        const TypeGraph *graph = side ? comparison->after : comparison->before;
        for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
            const Type *type = type_at(graph, id);
            if (type->name && type_is_tagged(type_resolved(graph, id)))
                map_add(comparison->arena, &comparison->names[side], type->name, NULL);
            for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->member_count; i++)
                vec_push(comparison->arena,
                         MAP_SLOT(comparison->arena, &comparison->enumerators[side],
                                  type->members[i].name, Enumerators),
                         (Enumerator){&type->members[i], id});
        }
    }
    comparison->indexed = true;
}

bool side_has_name(Comparison *comparison, Era side, const char *name)
{
    index_names(comparison);
    return name && map_has(&comparison->names[side], name);
}

Enumerator comparison_enumerator(Comparison *comparison, Era side, const char *name)
{
    index_names(comparison);
    const Enumerators *namesakes = map_get(&comparison->enumerators[side], name);
    return namesakes ? namesakes->items[0] : (Enumerator){0};
}

Enumerator comparison_namesake(Comparison *comparison, const Member *older)
{
    index_names(comparison);
    const Enumerators *namesakes = map_get(&comparison->enumerators[NEW_SIDE], older->name);
    if (!namesakes)
        return (Enumerator){0};
    vec_each (namesake, namesakes)
        if (namesake->member->value == older->value)
            return *namesake;
    return namesakes->items[0];
}

static void compare_pair(Comparison *comparison, Pair *pair)
{
    const Type *before = type_resolved(comparison->before, pair->before);
    TypeKind kind = type_at(comparison->before, pair->before)->kind;
    bool both_functions = before->kind == TYPE_FUNCTION &&
                          type_resolved(comparison->after, pair->after)->kind == TYPE_FUNCTION;
    if (pair->is_symbol ? both_functions : kind == TYPE_FUNCTION)
        compare_functions(comparison, pair);
    else if (pair->is_symbol)
        compare_types(comparison, pair, (Site){0}, pair->before, pair->after);
    else if (kind == TYPE_UNKNOWN ||
             (pair->after && type_at(comparison->after, pair->after)->kind == TYPE_UNKNOWN))
        compare_unknowns(comparison, pair);
    else if (kind == TYPE_ENUM)
        compare_enums(comparison, pair);
    else if (kind == TYPE_STRUCT || kind == TYPE_UNION)
        compare_records(comparison, pair);
    else
        compare_typedefs(comparison, pair);
}

static bool have_same_differences(const Pair *first, const Pair *second)
{
    if (first->differences.count != second->differences.count ||
        first->layout_follows != second->layout_follows)
        return false;
    for (size_t i = 0; i < first->differences.count; i++) {
        const Difference *one = &first->differences.items[i];
        const Difference *other = &second->differences.items[i];
        if (one->kind != other->kind || one->unknown != other->unknown ||
            !same_string(one->site, other->site) || !same_string(one->before, other->before) ||
            !same_string(one->after, other->after))
            return false;
    }
    return true;
}

/* Debug info has several copies of a struct if its units saw more or less of what it points to. A
 * copy that differs as an earlier one did becomes a user of that one, so the cause is told once. */
static void fold_repeat(Comparison *comparison, Pair *pair, size_t index)
{
    if (!pair->differences.count || comparison->mode == COMPARE_COPIES || pair->is_symbol ||
        !type_is_tagged(type_at(comparison->before, pair->before)))
        return;
    uint32_t earlier = number_map_get(&comparison->first_changed, pair->before);
    if (!earlier) {
        number_map_put(comparison->arena, &comparison->first_changed, pair->before,
                       (uint32_t)index + 1);
        return;
    }
    Pair *first = comparison->pairs.items[earlier - 1];
    if (have_same_differences(first, pair)) {
        pair->differences.count = 0;
        vec_push(comparison->arena, &first->users, pair);
    }
}

/* Visits everything that uses the pairs in `queue`, once, and leaves it all in `queue`. */
static void spread_to_users(Comparison *comparison, Arena *scratch, PairList *queue)
{
    uint32_t stamp = ++comparison->stamp;
    vec_each (pair, queue)
        (*pair)->stamp = stamp;
    for (size_t i = 0; i < queue->count; i++) {
        const Pair *pair = queue->items[i];
        vec_each (user, &pair->users) {
            if ((*user)->stamp != stamp)
                vec_push(scratch, queue, *user);
            (*user)->stamp = stamp;
        }
    }
}

static bool leaves_undetermined(const Comparison *comparison, const Pair *pair, ChangeKind kind)
{
    /* What a header does not tell, the build does. */
    if (comparison->mode == COMPARE_BUILD && kind == UNDETERMINED && !pair->is_symbol &&
        type_is_record(type_at(comparison->after, pair->after)) &&
        type_extent(comparison->after, pair->after).is_known)
        return false;
    if (comparison->has_all_evidence && (kind == UNDETERMINED || kind == KNOWN_ON_ONE_SIDE))
        return false;
    /* A build decides an #if that its header could not. */
    return change_is_undetermined(kind) ||
           (kind == OPTIONAL_ABSENT && comparison->mode != COMPARE_BUILD);
}

/* Compilers leave out what the code never looks into, as it usually is with a FILE. */
static bool leaves_undefined(const Comparison *comparison, const Pair *pair, ChangeKind kind)
{
    return kind == DEFINITION_ABSENT && !comparison->has_all_evidence &&
           type_is_public(type_at(comparison->before, pair->before));
}

/* The pairs that have such a difference, and all that use them. */
static PairList pairs_reaching(Comparison *comparison, Arena *scratch,
                               bool (*is_such)(const Comparison *, const Pair *, ChangeKind))
{
    PairList found = {0};
    vec_each (pair, &comparison->differing) {
        bool has_one = false;
        vec_each (difference, &(*pair)->differences)
            has_one |= is_such(comparison, *pair, difference->kind);
        if (has_one)
            vec_push(scratch, &found, *pair);
    }
    spread_to_users(comparison, scratch, &found);
    return found;
}

static void prefetch_pairs(const Comparison *comparison)
{
    size_t place = comparison->compared + TYPE_LOOKAHEAD;
    if (place + TYPE_LOOKAHEAD >= comparison->pairs.count)
        return;
    const Pair *soon = comparison->pairs.items[place];
    const Pair *later = comparison->pairs.items[place + TYPE_LOOKAHEAD];
    type_prefetch(comparison->before, soon->before, later->before);
    type_prefetch(comparison->after, soon->after, later->after);
}

void comparison_run(Comparison *comparison)
{
    if (comparison->is_settled)
        return;
    for (; comparison->compared < comparison->pairs.count; comparison->compared++) {
        Pair *pair = comparison->pairs.items[comparison->compared];
        prefetch_pairs(comparison);
        compare_pair(comparison, pair);
        fold_repeat(comparison, pair, comparison->compared);
    }
    Arena scratch = {0};
    PairList undetermined = pairs_reaching(comparison, &scratch, leaves_undetermined);
    vec_each (pair, &undetermined)
        (*pair)->is_undetermined = true;
    PairList undefined = pairs_reaching(comparison, &scratch, leaves_undefined);
    vec_each (pair, &undefined)
        (*pair)->lacks_definition = true;
    comparison->is_settled = true;
    arena_release(&scratch);
}

PairList pair_users(Comparison *comparison, Arena *arena, Pair *pair)
{
    PairList queue = {0};
    if (comparison->counting_steps > LIMIT_SEARCH_STEPS)
        return queue;
    vec_push(arena, &queue, pair);
    spread_to_users(comparison, arena, &queue);
    vec_each (user, &queue)
        comparison->counting_steps += 1 + (*user)->users.count;
    return queue;
}

size_t pair_count_symbols(Comparison *comparison, Pair *pair)
{
    Arena scratch = {0};
    PairList users = pair_users(comparison, &scratch, pair);
    size_t count = 0;
    vec_each (user, &users)
        count += (*user)->is_symbol;
    arena_release(&scratch);
    return count;
}

static const char *own_title(const Comparison *comparison, const Pair *pair)
{
    const Type *type = type_at(comparison->before, pair->before);
    if (pair->is_symbol)
        return demangled(comparison->arena, pair->name);
    if (type->kind == TYPE_FUNCTION || !type->name)
        return pair->name;
    return spell_type(comparison->arena, comparison->before, pair->before);
}

const char *pair_title(const Comparison *comparison, const Pair *pair)
{
    const char *sites = "";
    for (int steps = 0; !own_title(comparison, pair); steps++, pair = pair->parent) {
        if (!pair->parent)
            return arena_printf(comparison->arena, "an unnamed %s%s",
                                type_keyword(type_at(comparison->before, pair->before)), sites);
        const char *site = site_text(comparison->arena, pair->site);
        if (site && steps < LONGEST_PATH)
            sites = arena_printf(comparison->arena, "%s%s%s",
                                 pair->site.kind == SITE_MEMBER ? "." : ", ", site, sites);
    }
    return arena_printf(comparison->arena, "%s%s", own_title(comparison, pair), sites);
}

const char *pair_subject(const Comparison *comparison, const Pair *pair)
{
    while (pair->parent && !own_title(comparison, pair))
        pair = pair->parent;
    const Type *type = type_at(comparison->before, pair->before);
    if (!pair->is_symbol && type->kind != TYPE_FUNCTION && type->name)
        return type->name;
    if (pair->name)
        return pair->name;
    return type->member_count && type->members[0].name ? type->members[0].name : "";
}

const char *pair_path(const Comparison *comparison, const Pair *pair)
{
    Arena *arena = comparison->arena;
    if (!pair->parent)
        return NULL;
    const char *below = own_title(comparison, pair);
    const char *path = below ? below : "its type";
    for (int steps = 0; pair->parent; steps++) {
        /* A long way is shown by its two ends. */
        if (steps == LONGEST_PATH)
            return arena_printf(arena, "%s -> ... -> %s", pair_title(comparison, pair->root), path);
        const char *site = site_text(arena, pair->site);
        bool is_member = pair->site.kind == SITE_MEMBER;
        pair = pair->parent;
        const char *title = own_title(comparison, pair);
        if (!site && same_string(title, below))
            continue;
        const char *joint = is_member ? "." : ", ";
        path = arena_printf(arena, "%s%s%s -> %s", title ? title : "", site && title ? joint : "",
                            site ? site : "", path);
        below = title;
    }
    return path;
}
