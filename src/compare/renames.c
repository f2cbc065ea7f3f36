/* Members and enumerators that change their names are matched by their places. That is wrong where
 * the names say that they have traded those, as when `width, height` become `px_height, px_width`.
 */
#include "pairs.h"

enum { MOST_RENAMES = 256 };

static unsigned likeness_of(const Comparison *comparison, const Difference *from,
                            const Difference *to)
{
    return comparison->hints->likeness(from->old_member->name, to->new_member->name);
}

/* As two names of one value do, or two members of a union. */
static bool share_place(const Comparison *comparison, const Pair *pair, const Difference *first,
                        const Difference *second)
{
    const Type *type = type_at(comparison->before, pair->before);
    if (type->kind == TYPE_ENUM)
        return first->old_member->value == second->old_member->value;
    return first->new_member == second->new_member ||
           (first->is_alternative && second->is_alternative);
}

void find_moves_among_renames(Comparison *comparison, Pair *pair, ChangeKind renamed,
                              ChangeKind moved)
{
    Difference *renames[MOST_RENAMES];
    size_t count = 0;
    vec_each (difference, &pair->differences)
        if (difference->kind == renamed && count < MOST_RENAMES)
            renames[count++] = difference;
    Difference found[MOST_RENAMES];
    for (size_t i = 0; i < count; i++) {
        found[i] = *renames[i];
        unsigned best = likeness_of(comparison, renames[i], renames[i]);
        for (size_t k = 0; k < count; k++) {
            unsigned likeness = likeness_of(comparison, renames[i], renames[k]);
            if (likeness <= best || likeness <= likeness_of(comparison, renames[k], renames[k]) ||
                share_place(comparison, pair, renames[i], renames[k]))
                continue;
            best = likeness;
            found[i].kind = moved;
            found[i].new_member = renames[k]->new_member;
            found[i].where_after = renames[k]->where_after;
            found[i].after = renamed == ENUMERATOR_RENAMED ? renames[k]->before : renames[k]->after;
        }
    }
    for (size_t i = 0; i < count; i++)
        *renames[i] = found[i];
}
