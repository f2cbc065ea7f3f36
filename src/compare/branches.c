/* A type that an undecided #if defines in two ways is unknown, and each way is a typedef of its
 * own. If the old side had no such #if, its clients lack the macro, and get this branch:
 *
 *     typedef int box_size;       #ifdef BOX_USE_WIDE
 *                                 typedef long box_size;
 *                                 #else
 *                                 typedef int box_size;
 *                                 #endif */

#include "pairs.h"

#include "abicheck/model/digest.h"

typedef struct DefaultBranch {
    const char *macro;
    TypeId type;
} DefaultBranch;

static void index_branches(Comparison *comparison)
{
    Arena *arena = comparison->arena;
    comparison->default_branches = NEW(arena, Map);
    vec_each (type, &comparison->after->nodes) {
        const char *mark = (*type)->name ? strstr((*type)->name, BRANCH_MARK) : NULL;
        Strings words = mark ? split_string(arena, mark + strlen(BRANCH_MARK), " ]") : (Strings){0};
        if (words.count != 4)
            continue;
        bool is_else =
            same_string(words.items[1], "defined") && same_string(words.items[3], "#else");
        bool is_negated =
            same_string(words.items[1], "!") && same_string(words.items[2], "defined");
        const char *name = arena_substring(arena, (*type)->name, (size_t)(mark - (*type)->name));
        if (is_else || is_negated)
            *MAP_SLOT(arena, comparison->default_branches, name, DefaultBranch) =
                (DefaultBranch){words.items[is_else ? 2 : 3], (*type)->target};
    }
}

TypeId branch_without_macro(Comparison *comparison, const char *name)
{
    if (!comparison->default_branches)
        index_branches(comparison);
    const DefaultBranch *branch = name ? map_get(comparison->default_branches, name) : NULL;
    if (branch)
        map_put(comparison->arena, &comparison->switched, name, branch->macro);
    return branch ? branch->type : NO_TYPE;
}
