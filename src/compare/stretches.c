/* Compares two records whose offsets are unknown, stretch by stretch between the members that both
 * have. In `T head; [long added;] int tail;` the tail moves, whatever T is. */
#include "records.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/target.h"
#include "pairs.h"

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

static uint64_t rounded_up(uint64_t size, uint64_t align)
{
    return (size + align - 1) / align * align;
}

/* NULL unless the graph has that template as it is written. */
static const Type *template_of(Records *records, const TypeGraph *graph, const Type *instance)
{
    const char *name = instance->name && strchr(instance->name, '<')
                           ? without_template_arguments(&records->scratch, instance->name)
                           : NULL;
    for (TypeId id = BUILTIN_TYPE_COUNT; name && id < graph->nodes.count; id++)
        if (type_at(graph, id)->is_template && type_at(graph, id)->is_complete &&
            same_string(type_at(graph, id)->name, name))
            return type_at(graph, id);
    return NULL;
}

/* A type that holds a pointer starts and ends at a multiple of a pointer's size. */
static bool holds_pointer(Records *records, TypeId id, unsigned depth)
{
    enum { DEEPEST_PART = 4 };
    const TypeGraph *graph = records->comparison->after;
    const Type *type = type_at(graph, type_element(graph, id));
    Extent extent = type_extent(graph, id);
    if (extent.is_known)
        return extent.size && extent.align >= graph->target->processor->pointer_size;
    if (is_made_of_pointers(type))
        return true;
    type = type->kind == TYPE_UNKNOWN ? template_of(records, graph, type) : type;
    for (uint32_t i = 0;
         type && type_is_record(type) && depth < DEEPEST_PART && i < type->member_count; i++)
        if (member_has_offset(&type->members[i]) &&
            holds_pointer(records, type->members[i].type, depth + 1))
            return true;
    return false;
}

/* In `std::string name; bool open; [bool added;] long id;` alignment leaves room, whatever a
 * string's size. */
static bool fit_in_padding(Records *records, const Leaf *first, const Leaf *next)
{
    const TypeGraph *graph = records->comparison->after;
    const Leaf *start = first;
    while (start > records->newer.all.items && start[-1].match &&
           (start[-1].member->kind != MEMBER_FIELD ||
            !holds_pointer(records, start[-1].member->type, 0)))
        start--;
    if (start == records->newer.all.items || !start[-1].match)
        return false;
    uint64_t end = 0;
    uint64_t old_end = 0;
    for (const Leaf *leaf = start; leaf < next; leaf++) {
        Extent extent = type_extent(graph, leaf->member->type);
        if (!extent.is_known || !extent.align || leaf->member->bit_width || leaf->is_alternative ||
            leaf->member->kind != MEMBER_FIELD ||
            (leaf->match && leaf->match->width != leaf->width))
            return false;
        end = rounded_up(end, extent.align) + extent.size;
        old_end = leaf < first ? end : old_end;
    }
    Extent extent = type_extent(graph, next->member->type);
    uint64_t align = extent.is_known && extent.align && !next->member->bit_width ? extent.align : 1;
    if (holds_pointer(records, next->member->type, 0))
        align = graph->target->processor->pointer_size;
    return rounded_up(end, align) == rounded_up(old_end, align);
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
    if (!is_last && !older.width && !older.has_unknown &&
        fit_in_padding(records, first_new, newer.end)) {
        for (Leaf *leaf = first_new; leaf < newer.end; leaf++)
            leaf->is_in_padding = true;
        return;
    }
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
