/* Compares two records whose offsets are unknown, stretch by stretch between the members that both
 * have. In `T head; [long added;] int tail;` the tail moves, whatever T is. */
#include "records.h"

#include "abicheck/platform/layout.h"
#include "abicheck/platform/target.h"

static bool is_spare(const Records *records, const Leaf *leaf)
{
    return records->comparison->hints->is_spare_member(leaf->member->name);
}

/* The members between two that both sides have. */
typedef struct Stretch {
    Leaf *end;
    uint64_t width; /* in bits, of those that are known */
    bool has_spare, has_unknown, has_doubtful;
} Stretch;

static Stretch stretch_from(const Records *records, const TypeGraph *graph, const Leaves *leaves,
                            Leaf *leaf)
{
    Stretch stretch = {.end = leaf};
    for (; stretch.end < leaves->all.items + leaves->all.count &&
           ((!stretch.end->match && !stretch.end->is_renamed) || is_spare(records, stretch.end));
         stretch.end++) {
        const Member *member = stretch.end->member;
        const Type *type = type_resolved(graph, member->type);
        if (member->kind == MEMBER_BASE && type->is_complete && type->size <= 1)
            continue;
        bool is_known = member->bit_width || type_extent(graph, member->type).is_known;
        stretch.width += stretch.end->width;
        stretch.has_spare |= is_spare(records, stretch.end);
        stretch.has_unknown |= !is_known && !stretch.end->match;
        stretch.has_doubtful |= member->is_conditional || stretch.end->is_alternative;
    }
    return stretch;
}

/* What is added to a stretch moves the members after it, whatever the unknown ones are, unless
 * reserved members make exactly that much room. */
static void compare_stretches(Records *records, Leaf *first_new, Stretch older, Stretch newer)
{
    Pair *pair = records->pair;
    bool is_last = newer.end == records->newer.all.items + records->newer.all.count;
    bool is_same = older.width == newer.width && !older.has_unknown && !newer.has_unknown;
    for (Leaf *leaf = first_new; leaf < newer.end; leaf++)
        leaf->is_in_spare_room = is_same && older.has_spare;
    if (is_same || newer.has_doubtful || older.has_doubtful)
        return;
    bool grows = newer.has_unknown ? !older.has_unknown : newer.width > older.width;
    /* A few bytes at the end of a C struct may lie in its padding. */
    bool may_fit = is_last && !newer.has_unknown && !records->before->is_compiled &&
                   newer.width - older.width <
                       records->comparison->after->target->processor->pointer_size * 8U;
    if (older.has_spare && (!grows || newer.has_unknown))
        records->has_unknown_effect = true;
    else if (grows && !may_fit)
        pair->is_resized = true;
    pair->may_be_resized |= grows && may_fit;
    pair->moves_members |= grows && !is_last;
}

/* Without offsets. Members of one rank that only differ in name have been matched by now. */
void compare_by_stretches(Records *records)
{
    Comparison *comparison = records->comparison;
    Leaf *older = records->older.all.items;
    Leaf *newer = records->newer.all.items;
    while (older || newer) {
        Stretch before = stretch_from(records, comparison->before, &records->older, older);
        Stretch after = stretch_from(records, comparison->after, &records->newer, newer);
        compare_stretches(records, newer, before, after);
        if (before.end == records->older.all.items + records->older.all.count ||
            after.end == records->newer.all.items + records->newer.all.count)
            break;
        older = before.end + 1;
        newer = after.end + 1;
    }
}
