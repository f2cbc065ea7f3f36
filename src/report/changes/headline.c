#include "headline.h"

#include "words.h"

#include "abicheck/platform/leaves.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_CAUSES = 3, LONGEST_CLAUSE = 110 };

typedef struct Wording {
    Arena *arena; /* of the finding */
    Arena scratch;
    const Type *before, *after;
    RecordLeaves older, newer; /* empty unless both sides have offsets */
} Wording;

/* A bit-field of another width has "moved" too, and nothing else explains that. */
static bool is_plain_move(const Difference *difference)
{
    return difference->kind == VIRTUAL_MOVED ||
           (difference->kind == MEMBER_MOVED && difference->old_member && difference->new_member &&
            difference->old_member->bit_width == difference->new_member->bit_width);
}

static bool is_extent(const Difference *difference)
{
    return !difference->site &&
           (difference->kind == DIFFERENT_SIZE || difference->kind == DIFFERENT_ALIGNMENT);
}

void lead_with_cause(Differences *differences)
{
    for (size_t i = 0; i < differences->count; i++) {
        const Difference *cause = differences->items[i];
        if (is_plain_move(cause) || is_extent(cause))
            continue;
        for (; i; i--)
            differences->items[i] = differences->items[i - 1];
        differences->items[0] = cause;
        return;
    }
}

static const RecordLeaf *leaf_of(const RecordLeaves *leaves, const Member *member)
{
    vec_each (leaf, leaves)
        if (leaf->member == member)
            return leaf;
    return NULL;
}

static const char *offset_text(Arena *arena, const RecordLeaf *leaf)
{
    if (leaf->offset % 8 || leaf->member->bit_width)
        return arena_printf(arena, "%" PRIu64 " bit %" PRIu64, leaf->offset / 8, leaf->offset % 8);
    return arena_printf(arena, "%" PRIu64, leaf->offset / 8);
}

static const char *manner_of_adding(Wording *wording, const RecordLeaf *added)
{
    Map later = {0};
    for (const RecordLeaf *leaf = added; leaf <= vec_last(&wording->newer); leaf++)
        map_add(&wording->scratch, &later, leaf->member->name, NULL);
    bool takes_old_room = false;
    vec_each (leaf, &wording->older) {
        if (map_has(&later, leaf->member->name))
            return "inserted";
        takes_old_room |= leaf->offset + leaf->width > added->offset;
    }
    return takes_old_room ? "added" : "appended";
}

/* NULL unless the difference is best told by its offsets. */
static const char *clause_of_member(Wording *wording, const Difference *difference)
{
    Arena *arena = &wording->scratch;
    const RecordLeaf *older = leaf_of(&wording->older, difference->old_member);
    const RecordLeaf *newer = leaf_of(&wording->newer, difference->new_member);
    if (difference->kind == MEMBER_ADDED && newer && !newer->is_alternative)
        return arena_printf(arena, "%s %s at %s", difference->site,
                            manner_of_adding(wording, newer), offset_text(arena, newer));
    if (difference->kind == MEMBER_REMOVED && older)
        return arena_printf(arena, "%s removed at %s", difference->site, offset_text(arena, older));
    if (difference->kind != MEMBER_MOVED || !older || !newer)
        return NULL;
    if (is_plain_move(difference))
        return arena_printf(arena, "%s moves from offset %s to %s", difference->site,
                            offset_text(arena, older), offset_text(arena, newer));
    return arena_printf(arena, "%s goes from %" PRIu64 " to %" PRIu64 " bit%s", difference->site,
                        older->width, newer->width, plural(newer->width));
}

static bool has_slot(const Member *member)
{
    return member && member->kind == MEMBER_VIRTUAL_FUNCTION && member->slot != SLOT_UNDETERMINED;
}

/* NULL unless the difference is best told by its slots. */
static const char *clause_of_virtual(Arena *arena, const Difference *difference)
{
    const Member *older = difference->old_member;
    const Member *newer = difference->new_member;
    if (difference->kind == VIRTUAL_ADDED && has_slot(newer))
        return arena_printf(arena, "virtual %s added in slot %u", difference->site, newer->slot);
    if (difference->kind == VIRTUAL_REMOVED && has_slot(older))
        return arena_printf(arena, "virtual %s removed from slot %u", difference->site,
                            older->slot);
    if (difference->kind == VIRTUAL_MOVED && has_slot(older) && has_slot(newer))
        return arena_printf(arena, "virtual %s moves from slot %u to %u", difference->site,
                            older->slot, newer->slot);
    return NULL;
}

static const char *clause_of(Wording *wording, const Difference *difference, Finding *finding,
                             Detail *detail)
{
    Arena *arena = &wording->scratch;
    const char *clause = clause_of_member(wording, difference);
    if (!clause)
        clause = clause_of_virtual(arena, difference);
    if (clause)
        return clause;
    const char *phrase = describe_difference(arena, difference);
    if (difference->kind == DIFFERENT_PARAMETER_COUNT && !difference->site &&
        wording->before->kind == TYPE_FUNCTION && wording->after->kind == TYPE_FUNCTION) {
        detail->is_in_headline = finding->details.count == 1;
        return with_values(arena, finding->rule, phrase,
                           arena_printf(arena, "%u", wording->before->member_count),
                           arena_printf(arena, "%u", wording->after->member_count));
    }
    /* Its old value and its new name are no pair. */
    if (difference->kind == ENUMERATOR_RENAMED) {
        detail->is_in_headline = true;
        return arena_printf(arena, "%s: %s", phrase, difference->after);
    }
    clause = with_values(arena, finding->rule, phrase, difference->before, difference->after);
    if (!difference->before != !difference->after)
        clause = arena_printf(arena, "%s: %s", phrase,
                              difference->before ? difference->before : difference->after);
    if (strlen(clause) > LONGEST_CLAUSE)
        clause = phrase;
    /* A lone detail's values are shown as the finding's own. */
    detail->is_in_headline = clause != phrase || finding->details.count == 1 ||
                             (!difference->before && !difference->after);
    return clause;
}

static const char *clause_of_extent(Wording *wording, const Difference *difference, Detail *detail)
{
    const Type *before = wording->before;
    const Type *after = wording->after;
    detail->is_in_headline = true;
    if (before->layout_undetermined || after->layout_undetermined)
        return "it grows";
    if (difference->kind == DIFFERENT_SIZE)
        return arena_printf(&wording->scratch, "%" PRIu64 " to %" PRIu64 " bytes", before->size,
                            after->size);
    return arena_printf(&wording->scratch, "alignment %u to %u", before->align, after->align);
}

/* Moves are the cause where nothing else is, as when two members trade places. */
static void mark_causes(const Wording *wording, const Differences *differences, Finding *finding)
{
    size_t moves = 0;
    vec_each (difference, differences)
        moves += is_plain_move(*difference);
    const Difference *lead = differences->items[0];
    bool names_moves = is_plain_move(lead) && moves <= MOST_CAUSES;
    for (size_t i = 0; i < differences->count; i++) {
        const Difference *difference = differences->items[i];
        bool follows = is_extent(difference) && !is_extent(lead) &&
                       type_is_tagged(wording->before) && type_is_tagged(wording->after);
        finding->details.items[i].is_cause = is_plain_move(difference) ? names_moves : !follows;
    }
}

static Strings clauses_of(Wording *wording, const Differences *differences, Finding *finding)
{
    Arena *arena = &wording->scratch;
    Strings clauses = {0};
    Strings extents = {0};
    size_t moves = 0;
    size_t others = 0;
    for (size_t i = 0; i < differences->count; i++) {
        const Difference *difference = differences->items[i];
        Detail *detail = &finding->details.items[i];
        const char *move = difference->kind == MEMBER_MOVED && is_plain_move(difference)
                               ? clause_of_member(wording, difference)
                               : NULL;
        if (move)
            detail->text = arena_string(wording->arena, move);
        if (detail->is_cause && clauses.count < MOST_CAUSES)
            vec_push(arena, &clauses, clause_of(wording, difference, finding, detail));
        else if (detail->is_cause)
            others++;
        else if (is_plain_move(difference))
            moves++;
        else
            vec_push(arena, &extents, clause_of_extent(wording, difference, detail));
    }
    if (others)
        vec_push(arena, &clauses, arena_printf(arena, "%zu more change%s", others, plural(others)));
    if (moves)
        vec_push(arena, &clauses,
                 moves == 1 ? "1 member moves" : arena_printf(arena, "%zu members move", moves));
    vec_append(arena, &clauses, &extents);
    return clauses;
}

void add_headline(Arena *arena, const Comparison *comparison, const Pair *pair,
                  const Differences *differences, Finding *finding)
{
    Wording wording = {.arena = arena,
                       .before = type_resolved(comparison->before, pair->before),
                       .after = type_resolved(comparison->after, pair->after)};
    if (type_is_record(wording.before) && type_is_record(wording.after) &&
        !wording.before->layout_undetermined && !wording.after->layout_undetermined) {
        wording.older = record_leaves(&wording.scratch, comparison->before, wording.before);
        wording.newer = record_leaves(&wording.scratch, comparison->after, wording.after);
    }
    mark_causes(&wording, differences, finding);
    Strings clauses = clauses_of(&wording, differences, finding);
    finding->headline =
        arena_printf(arena, "%s%s %s", finding->title, differences->items[0]->site ? ":" : "",
                     strings_join(&wording.scratch, &clauses, "; "));
    arena_release(&wording.scratch);
}
