/* What neither side understands can still be seen to change: text by its digests, and a library
 * without types by its bytes. */
#include "abi_parts.h"

#include "abicheck/base/path.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/layout.h"
#include "signatures.h"

void index_digests(AbiComparison *abis)
{
    for (Era side = OLD_SIDE; side <= NEW_SIDE; side++)
        vec_each (digest, &(side ? abis->newer : abis->older)->digests)
            vec_push(
                abis->arena,
                MAP_SLOT(abis->arena, &abis->digests[side][digest->kind], digest->name, Digests),
                *digest);
}

static void add_digest_change(AbiComparison *abis, const Digest *older, const Digest *newer,
                              ChangeKind kind)
{
    const Digest *shown = newer ? newer : older;
    add_change(abis, (Change){kind, shown->name, older ? older->excerpt : NULL,
                              newer ? newer->excerpt : NULL, shown->excerpt, .where = shown->where,
                              .reference = older && newer ? older->where : (Location){0},
                              .is_beta = (older ? older : newer)->is_beta, .digest = shown});
}

/* `digests` may be NULL, here and below. */
static NumberMap values_of(Arena *arena, const Digests *digests)
{
    NumberMap values = {0};
    for (size_t i = 0; digests && i < digests->count; i++)
        number_map_put(arena, &values, digests->items[i].value, 1);
    return values;
}

/* From `*at` on, the next whose value the other side lacks. */
static const Digest *next_unmatched(const Digests *digests, size_t *at, const NumberMap *others)
{
    while (digests && *at < digests->count)
        if (!number_map_get(others, digests->items[(*at)++].value))
            return &digests->items[*at - 1];
    return NULL;
}

/* The one whose text starts most like the old one's. */
static const Digest *likest_unmatched(const Digests *digests, const Digest *older,
                                      const NumberMap *others)
{
    const Digest *likest = NULL;
    size_t at = 0;
    for (const Digest *next; (next = next_unmatched(digests, &at, others));)
        if (!likest || shared_length(next->excerpt, older->excerpt) >
                           shared_length(likest->excerpt, older->excerpt))
            likest = next;
    return likest;
}

/* Text may move anywhere, and new text takes nothing from old clients. */
static void compare_texts(AbiComparison *abis)
{
    NumberMap had = values_of(abis->arena, &abis->older->digests);
    NumberMap has = values_of(abis->arena, &abis->newer->digests);
    map_each (entry, &abis->digests[OLD_SIDE][DIGEST_OF_TEXT]) {
        const Digests *namesakes = map_get(&abis->digests[NEW_SIDE][DIGEST_OF_TEXT], entry->key);
        size_t old_at = 0;

        const Digest *older = next_unmatched(entry->value, &old_at, &has);
        abis->same_digests += !older;
        for (; older; older = next_unmatched(entry->value, &old_at, &has)) {
            const Digest *newer = likest_unmatched(namesakes, older, &had);
            add_digest_change(abis, older, newer, newer ? DIGEST_CHANGED : DIGEST_REMOVED);
        }
    }
}

/*
 * A new ABI tag renames the function that gets it. Without a library, only its digest shows that.
 */
static void find_new_tags(AbiComparison *abis)
{
    Map old_names = {0};
    vec_each (digest, &abis->newer->digests) {
        if (digest->kind != DIGEST_OF_TEXT || !strstr(digest->excerpt, "abi_tag") ||
            map_has(&abis->digests[OLD_SIDE][DIGEST_OF_TEXT], digest->name))
            continue;
        if (!old_names.entries.count)
            vec_each (entry, &abis->older->entries)
                map_add(abis->arena, &old_names, plain_name_of(abis->arena, entry), NULL);
        if (map_has(&old_names, digest->name))
            add_digest_change(abis, NULL, digest, DIGEST_CHANGED);
    }
}

/* Returns whether it has added a change. */
static bool compare_subject(AbiComparison *abis, DigestKind kind, const char *name)
{
    const Digests *olds = map_get(&abis->digests[OLD_SIDE][kind], name);
    const Digests *news = map_get(&abis->digests[NEW_SIDE][kind], name);
    if (!olds && !news)
        return false;
    NumberMap had = values_of(abis->arena, olds);
    NumberMap has = values_of(abis->arena, news);
    const Digest *older = next_unmatched(olds, &(size_t){0}, &has);
    const Digest *newer = next_unmatched(news, &(size_t){0}, &had);
    if (older || newer)
        add_digest_change(abis, older, newer, newer ? DIGEST_CHANGED : DIGEST_REMOVED);
    return older || newer;
}

static bool is_described(const Abi *abi, const Entry *entry)
{
    return abi->has_library && !entry->gap;
}

static void compare_symbol_digests(AbiComparison *abis)
{
    Map newer = {0};
    vec_each (entry, &abis->newer->entries)
        if (entry->is_declared)
            map_add(abis->arena, &newer, entry->symbol.name, entry);
    vec_each (older, &abis->older->entries) {
        const Entry *entry = older->is_declared ? map_get(&newer, older->symbol.name) : NULL;
        if (entry && is_selected(abis, older) &&
            !(is_described(abis->older, older) && is_described(abis->newer, entry)))
            compare_subject(abis, DIGEST_OF_SYMBOL, older->symbol.name);
    }
}

/* Of the types that were compared, and that debug info has not settled. */
static void compare_type_digests(AbiComparison *abis, bool are_built)
{
    Map seen = {0};
    vec_each (pair, &abis->types.pairs) {
        const Type *older = type_at(abis->older->types, (*pair)->before);
        const Type *newer = type_at(abis->newer->types, (*pair)->after);
        bool is_settled = are_built && type_extent(abis->older->types, (*pair)->before).is_known &&
                          type_extent(abis->newer->types, (*pair)->after).is_known;
        bool are_defined = !type_is_tagged(older) || (older->is_complete && newer->is_complete);
        if (!(*pair)->is_symbol && older->name && same_string(older->name, newer->name) &&
            !is_settled && are_defined && !map_has(&abis->types.switched, older->name) &&
            map_add(abis->arena, &seen, older->name, NULL) &&
            compare_subject(abis, DIGEST_OF_TYPE, older->name))
            vec_last(&abis->changes)->digested = *pair;
    }
}

/* A value that only one side knows is a change of its own. */
static void compare_constant_digests(AbiComparison *abis)
{
    map_each (entry, &abis->digests[OLD_SIDE][DIGEST_OF_CONSTANT]) {
        const Member *older = comparison_enumerator(&abis->types, OLD_SIDE, entry->key).member;
        const Member *newer = comparison_enumerator(&abis->types, NEW_SIDE, entry->key).member;
        bool is_settled =
            older && newer && !older->value_undetermined && !newer->value_undetermined;
        bool gains_value = !older && !map_has(&abis->old_macros, entry->key) &&
                           (newer || map_has(&abis->new_macros, entry->key));
        if (gains_value ||
            (!is_settled && map_has(&abis->digests[NEW_SIDE][DIGEST_OF_CONSTANT], entry->key)))
            compare_subject(abis, DIGEST_OF_CONSTANT, entry->key);
    }
}

/* One change for each set of macros. */
static void compare_other_branches(AbiComparison *abis)
{
    Map told = {0};
    for (size_t side = 2; side--;) {
        map_each (entry, &abis->digests[side][DIGEST_OF_BRANCH]) {
            const Digests *others = map_get(&abis->digests[1 - side][DIGEST_OF_BRANCH], entry->key);
            NumberMap known = values_of(abis->arena, others);
            const Digest *unmatched = next_unmatched(entry->value, &(size_t){0}, &known);
            if (unmatched && map_add(abis->arena, &told, entry->key, NULL))
                add_change(abis,
                           (Change){OTHER_BRANCH_CHANGED, entry->key, .where = unmatched->where});
        }
    }
}

void compare_digests(AbiComparison *abis)
{
    const Abi *older = abis->older;
    const Abi *newer = abis->newer;
    Map macros = {0};
    map_each (type, &abis->types.switched)
        if (map_add(abis->arena, &macros, type->value, NULL))
            add_change(abis, (Change){SWITCH_ADDED, type->value, .detail = type->key});
    if (!both_know(older, newer, FACT_DIGESTS) || !older->has_headers || !newer->has_headers ||
        (!older->digests.count && !newer->digests.count))
        return;
    compare_texts(abis);
    if (!older->has_library || !newer->has_library)
        find_new_tags(abis);
    compare_symbol_digests(abis);
    compare_type_digests(abis, abi_has_debug_info(older) && abi_has_debug_info(newer));
    compare_constant_digests(abis);
    compare_other_branches(abis);
}

/*
 * With headers, what they do not declare needs no type. Assembly and ifuncs never have one either,
 * but a function that has a type on the other side has lost its debug info.
 */
static bool is_untyped(const Abi *abi, const Entry *entry, const Entry *other)
{
    bool was_described = entry->gap == GAP_NOT_DESCRIBED && !other->gap && other->type &&
                         entry->symbol.kind == SYMBOL_FUNCTION && !is_mangled(entry->symbol.name);
    return !abi->has_headers && !entry->type && (gap_lacks_debug_info(entry->gap) || was_described);
}

void count_untyped(AbiComparison *abis, const Entry *older, const Entry *newer)
{
    abis->untyped[OLD_SIDE] +=
        is_untyped(abis->older, older, newer) && gap_lacks_debug_info(older->gap);
    abis->untyped[NEW_SIDE] +=
        is_untyped(abis->newer, newer, older) && older->gap != GAP_ONLY_LISTED;
}

void compare_untyped(AbiComparison *abis)
{
    const Abi *older = abis->older;
    const Abi *newer = abis->newer;
    size_t count = abis->untyped[OLD_SIDE] > abis->untyped[NEW_SIDE] ? abis->untyped[OLD_SIDE]
                                                                     : abis->untyped[NEW_SIDE];
    /* An earlier snapshot has no record of the bytes. */
    bool is_unrecorded = abis->untyped[OLD_SIDE] && !abi_knows(older, FACT_DIGESTS);
    if (!count || is_unrecorded || (older->content && same_string(older->content, newer->content)))
        return;
    add_change(abis, (Change){UNTYPED_LIBRARY_CHANGED,
                              newer->soname[0] ? newer->soname : path_name(newer->file->path),
                              .detail = arena_printf(abis->arena, "%zu", count)});
}
