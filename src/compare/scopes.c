/* A namespace or a class that is renamed takes every name in it along. That is one change, as when
 * `kit::v11` becomes `kit::v12`, and the losses and additions that follow from it are dropped. */
#include "abi_parts.h"
#include "signatures.h"

#include "abicheck/platform/demangle.h"

#include <string.h>

enum { FEWEST_MOVED = 3 };

typedef struct Renaming {
    const char *older, *newer; /* qualified, with the final `::` */
    const Change *first;
    size_t count;
} Renaming;

/* The one scope in which two plain names differ. False if they differ in any other way. */
static bool find_renaming(Arena *arena, const char *older, const char *newer, Renaming *renaming)
{
    size_t start = shared_length(older, newer);
    while (start && older[start - 1] != ':')
        start--;
    const char *old_rest = strstr(older + start, "::");
    const char *new_rest = strstr(newer + start, "::");
    if (!old_rest || !new_rest || !same_string(old_rest, new_rest) || same_string(older, newer))
        return false;
    renaming->older = arena_substring(arena, older, (size_t)(old_rest - older) + strlen("::"));
    renaming->newer = arena_substring(arena, newer, (size_t)(new_rest - newer) + strlen("::"));
    return true;
}

/* "old new" to each Renaming that a lost symbol and an added one suggest. */
static Map find_candidates(AbiComparison *abis)
{
    Arena *arena = abis->arena;
    Map added = {0};
    Map candidates = {0};
    vec_each (change, &abis->changes) {
        if (change->kind == SYMBOL_ADDED && is_cxx_entry(change->entry)) {
            CxxName name = name_of_entry(arena, change->entry);
            map_add(arena, &added, name.own, name.plain);
        }
    }
    vec_each (change, &abis->changes) {
        if (change->kind != SYMBOL_LOST || added.entries.count < FEWEST_MOVED ||
            !is_cxx_entry(change->entry) || is_old_leak(abis, change->entry))
            continue;
        CxxName name = name_of_entry(arena, change->entry);
        const char *heir = map_get(&added, name.own);
        Renaming found = {.first = change};
        if (!heir || !find_renaming(arena, name.plain, heir, &found))
            continue;
        Renaming *renaming = MAP_SLOT(arena, &candidates,
                                      arena_concat(arena, found.older, " ", found.newer), Renaming);
        *renaming = renaming->count ? *renaming : found;
        renaming->count++;
    }
    return candidates;
}

static bool has_symbol_in(Arena *arena, const Abi *abi, const char *scope)
{
    vec_each (entry, &abi->entries)
        if (is_cxx_entry(entry) && starts_with(plain_name_of(arena, entry), scope))
            return true;
    return false;
}

static bool follows_from(Arena *arena, const Change *change, const Renaming *renaming)
{
    bool is_loss = change_word(change->kind) == CHANGE_REMOVED;
    bool is_gain = change_word(change->kind) == CHANGE_ADDED || change->kind == LEAK_ADDED ||
                   change->kind == INLINE_ADDED;
    const char *name = change->difference && change->kind == ENUMERATOR_REMOVED
                           ? change->difference->subject
                           : change->subject;
    return (is_loss || is_gain) &&
           strstr(demangled(arena, name), is_loss ? renaming->older : renaming->newer);
}

static const char *without_colons(Arena *arena, const char *scope)
{
    return arena_substring(arena, scope, strlen(scope) - strlen("::"));
}

void fold_renamed_scope(AbiComparison *abis)
{
    Arena *arena = abis->arena;
    Map candidates = find_candidates(abis);
    const Renaming *best = NULL;
    map_each (entry, &candidates)
        if (!best || ((const Renaming *)entry->value)->count > best->count)
            best = entry->value;
    if (!best || best->count < FEWEST_MOVED || has_symbol_in(arena, abis->newer, best->older) ||
        has_symbol_in(arena, abis->older, best->newer))
        return;
    Change renamed = {SCOPE_RENAMED, without_colons(arena, best->older),
                      .detail = without_colons(arena, best->newer), .where = best->first->where};
    size_t kept = 0;
    vec_each (change, &abis->changes)
        if (!follows_from(arena, change, best))
            abis->changes.items[kept++] = *change;
    abis->changes.count = kept;
    add_change(abis, renamed);
}
