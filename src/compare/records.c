/*
 * Compares structs and unions by their leaves: the named members, with those of anonymous structs
 * and unions in their place, each at its offset from the start of the record.
 *
 * Leaves are matched by name. For an old one that is left over, `explain_missing` tries in turn:
 *
 *     int reserved;   ->  int depth;              reserved room is used
 *     int x;          ->  struct { int x; } at;   it is wrapped, or the reverse
 *     int x, y;       ->  int xy[2];              the same scalars are regrouped
 *     int len;        ->  int length;             it is renamed: same offset, same width
 *
 * Otherwise it is removed. New leaves that are left over are added. If a member's size is unknown
 * there are no offsets, and order and stretches.c stand in for them.
 */
#include "records.h"
#include "pairs.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/leaves.h"

enum { MOST_RENAME_CANDIDATES = 256 };

static void flatten(Records *records, const TypeGraph *graph, const Type *record, uint64_t start,
                    Leaves *leaves)
{
    Arena *arena = &records->scratch;
    RecordLeaves found = class_leaves(arena, graph, record, &records->shared_bases);
    vec_each (leaf, &found) {
        if (leaf->member->kind == MEMBER_BASE
                ? records->skips_bases
                : records->skips_vptr && same_string(leaf->member->name, VTABLE_POINTER))
            continue;
        vec_push(arena, &leaves->all,
                 (Leaf){.member = leaf->member->name ? leaf->member
                                                     : base_as_field(records->comparison->arena,
                                                                     graph, leaf->member),
                        .offset = start + leaf->offset,
                        .width = leaf->width,
                        .is_alternative = leaf->is_alternative});
    }
}

static bool has_base(const Type *record)
{
    return has_member_of_kind(record, MEMBER_BASE) ||
           has_member_of_kind(record, MEMBER_VIRTUAL_BASE);
}

static void find_shared_bases(Records *records)
{
    Map older = {0};
    Map newer = {0};
    list_bases(&records->scratch, records->comparison->before, records->before, false, &older);
    list_bases(&records->scratch, records->comparison->after, records->after, false, &newer);
    records->skips_bases = are_bases_spelled_apart(records->comparison, records->pair);
    records->skips_vptr =
        !records->has_offsets && has_base(records->before) && has_base(records->after);
    map_each (entry, &older)
        if (map_has(&newer, entry->key) || records->skips_bases)
            map_add(&records->scratch, &records->shared_bases, entry->key, NULL);
    map_each (entry, &newer)
        if (records->skips_bases)
            map_add(&records->scratch, &records->shared_bases, entry->key, NULL);
}

static const char *position_text(Arena *arena, const Leaf *leaf)
{
    unsigned long long byte = leaf->offset / 8;
    if (!leaf->member->bit_width)
        return arena_printf(arena, "offset %llu", byte);
    return arena_printf(arena, "offset %llu bit %u, %u bit%s wide", byte,
                        (unsigned)(leaf->offset % 8), leaf->member->bit_width,
                        plural(leaf->member->bit_width));
}

static const char *leaf_text(const Records *records, const TypeGraph *graph, const Leaf *leaf)
{
    Arena *arena = records->comparison->arena;
    if (!leaf)
        return NULL;
    const Member *member = leaf->member;
    const char *declaration = member->kind == MEMBER_BASE
                                  ? member->name
                                  : spell_declaration(arena, graph, member->type, member->name);
    return records->has_offsets
               ? arena_printf(arena, "%s at %s", declaration, position_text(arena, leaf))
               : declaration;
}

static Site site_of(const Leaf *older, const Leaf *newer)
{
    return (Site){older ? older->member : NULL, newer ? newer->member : NULL, SITE_MEMBER, 0};
}

static void differ(Records *records, ChangeKind kind, const Leaf *older, const Leaf *newer)
{
    Comparison *comparison = records->comparison;
    if (kind == RESERVED_USED && older) {
        records->reserved_from = records->reserved_to ? records->reserved_from : older->offset;
        records->reserved_to = older->offset + older->width;
    }
    add_difference(comparison, records->pair, site_of(older, newer), kind,
                   leaf_text(records, comparison->before, older),
                   leaf_text(records, comparison->after, newer));
    vec_last(&records->pair->differences)->is_alternative = newer && newer->is_alternative;
}

static void match_by_name(Records *records)
{
    for (size_t i = records->newer.all.count; i--;) {
        Leaf *leaf = &records->newer.all.items[i];
        leaf->next_namesake = map_get(&records->newer.by_name, leaf->member->name);
        map_put(&records->scratch, &records->newer.by_name, leaf->member->name, leaf);
    }
    vec_each (leaf, &records->older.all) {
        Leaf *match = map_get(&records->newer.by_name, leaf->member->name);
        if (match && !match->match) {
            leaf->match = match;
            match->match = leaf;
            if (match->next_namesake)
                map_put(&records->scratch, &records->newer.by_name, leaf->member->name,
                        match->next_namesake);
        }
    }
    for (size_t i = records->newer.all.count; i--;)
        if (!records->newer.all.items[i].match)
            number_map_put(&records->scratch, &records->newer.unmatched_at,
                           records->newer.all.items[i].offset, (uint32_t)i + 1);
    records->gains_members = records->newer.unmatched_at.count > 0;
}

/* True when the members are the same ones and a named type among them changed its size. That type
 * is the cause, and what it shifts here is only its effect. */
static bool follows_named_type(const Records *records)
{
    bool follows = false;
    if (records->older.all.count != records->newer.all.count || !records->has_offsets)
        return false;
    for (size_t i = 0; i < records->older.all.count; i++) {
        const Leaf *older = &records->older.all.items[i];
        const Leaf *newer = &records->newer.all.items[i];
        if (older->match != newer || older->member->bit_width != newer->member->bit_width)
            return false;
        follows |=
            older->width != newer->width && older->width && newer->width &&
            !records->comparison->hints->is_spare_member(older->member->name) &&
            meet_in_named_type(records->comparison, older->member->type, newer->member->type);
    }
    return follows;
}

/* clang describes a bit-field as wide as its type as a plain member, at its first byte. */
static bool is_rounded_form(const Leaf *plain, const Leaf *field)
{
    return !plain->member->bit_width && plain->width == field->width && field->offset % 8 &&
           plain->offset == field->offset / 8 * 8;
}

/*
 * A member that is named as reserved may shrink or move to make way for new ones. A plain scalar
 * that moves although nothing is added is taken for a real value.
 */
static bool is_reserved_room(const Records *records, const Leaf *older, bool moved)
{
    const Type *type = type_resolved(records->comparison->before, older->member->type);
    return records->comparison->hints->is_spare_member(older->member->name) &&
           (!moved || records->gains_members || older->member->bit_width ||
            type->kind == TYPE_ARRAY);
}

/* A private pointer that no inline code names may point to another type without harm. */
static bool is_retargeted_inner_pointer(const Comparison *comparison, const Member *older,
                                        const Member *newer)
{
    const Type *first = type_resolved(comparison->before, older->type);
    const Type *second = type_resolved(comparison->after, newer->type);
    if (!older->is_inner || newer->access != ACCESS_PRIVATE || comparison->mode != COMPARE_RELEASES)
        return false;
    if (first->kind == TYPE_POINTER && second->kind == TYPE_POINTER) {
        const char *had = type_resolved(comparison->before, first->target)->name;
        const char *has = type_resolved(comparison->after, second->target)->name;
        return had && has && !same_string(had, has);
    }
    return first->name && second->name && starts_with(first->name, "std::shared_ptr<") &&
           same_template(first->name, second->name) && !is_same_cxx_name(first, second);
}

static bool has_moved(const Records *records, const Leaf *older, const Leaf *newer)
{
    bool is_bit_field = older->member->bit_width || newer->member->bit_width;
    bool differs = (records->has_offsets && older->offset != newer->offset) ||
                   (is_bit_field && older->width != newer->width && older->width && newer->width);
    return differs && !is_rounded_form(older, newer) && !is_rounded_form(newer, older);
}

static void compare_qualifiers(Records *records, const Leaf *older, const Leaf *newer)
{
    const Comparison *comparison = records->comparison;
    TypeKind kind = type_resolved(comparison->before, older->member->type)->kind;
    /* Compilers disagree on whether an array or its element carries a qualifier. */
    if (kind == TYPE_ARRAY || kind == TYPE_UNKNOWN ||
        kind != type_resolved(comparison->after, newer->member->type)->kind)
        return;
    /* DWARF before version 5 has no way to say _Atomic. */
    unsigned had =
        type_qualifiers(comparison->before, older->member->type) & ~(unsigned)QUALIFIER_ATOMIC;
    unsigned has =
        type_qualifiers(comparison->after, newer->member->type) & ~(unsigned)QUALIFIER_ATOMIC;
    if (has & ~had & QUALIFIER_CONST)
        differ(records, MEMBER_BECAME_CONST, older, newer);
    else if (comparison->mode != COMPARE_BUILD && had != has)
        differ(records, MEMBER_REQUALIFIED, older, newer);
}

static void compare_leaf_types(Records *records, const Leaf *older, const Leaf *newer)
{
    Comparison *comparison = records->comparison;
    const Type *first = type_resolved(comparison->before, older->member->type);
    const Type *second = type_resolved(comparison->after, newer->member->type);
    bool is_bit_field = older->member->bit_width || newer->member->bit_width;
    if (is_bit_field && first->kind == TYPE_INTEGER && second->kind == TYPE_INTEGER) {
        /* Of a bit-field's integer type only the sign is left. */
        if (first->is_signed != second->is_signed)
            differ(records, DIFFERENT_EXTENSION, older, newer);
    } else if (is_retargeted_inner_pointer(comparison, older->member, newer->member)) {
        differ(records, INNER_POINTER_CHANGED, older, newer);
    } else {
        if (enumerator_turns_negative(first, second, older->member->bit_width))
            differ(records, DIFFERENT_EXTENSION, older, newer);
        compare_types(comparison, records->pair, site_of(older, newer), older->member->type,
                      newer->member->type);
    }
}

static void compare_leaves(Records *records, const Leaf *older, const Leaf *newer)
{
    Comparison *comparison = records->comparison;
    bool moved = has_moved(records, older, newer);
    bool is_reserved = is_reserved_room(records, older, moved);
    if ((moved || older->width != newer->width) && is_reserved) {
        if (!records->pair->layout_follows)
            differ(records, RESERVED_USED, older, newer);
        return;
    }
    records->pair->moves_members |= moved;
    if (moved && !records->pair->layout_follows)
        differ(records, MEMBER_MOVED, older, newer);
    if (!records->has_offsets && older->is_alternative != newer->is_alternative)
        differ(records, unknown_difference(comparison), older, newer);
    if (records->has_offsets && older->member->is_byte_swapped != newer->member->is_byte_swapped &&
        !older->member->byte_order_undetermined && !newer->member->byte_order_undetermined)
        differ(records, DIFFERENT_BYTE_ORDER, older, newer);
    if (newer->member->access > older->member->access && comparison->mode == COMPARE_RELEASES)
        add_difference(comparison, records->pair, site_of(older, newer), ACCESS_NARROWED,
                       access_name(older->member->access), access_name(newer->member->access));
    compare_qualifiers(records, older, newer);
    size_t known = records->pair->differences.count;
    compare_leaf_types(records, older, newer);
    if (is_reserved && comparison->mode == COMPARE_RELEASES &&
        retract_if_bits_differ(records->pair, known))
        differ(records, RESERVED_USED, older, newer);
}

static const Map *leaves_inside(Records *records, const TypeGraph *graph, Leaf *wrapper)
{
    enum { MOST_LEAVES = 4096 };
    if (wrapper->inside)
        return wrapper->inside;
    Leaves *leaves = NEW(&records->scratch, Leaves);
    vec_push(&records->scratch, &leaves->all, *wrapper);
    for (size_t i = 0; i < leaves->all.count && i < MOST_LEAVES; i++) {
        Leaf outer = leaves->all.items[i];
        const Type *type = type_resolved(graph, outer.member->type);
        if (type_is_record(type) && (!i || !type->name))
            flatten(records, graph, type, outer.offset, leaves);
    }
    for (size_t i = 1; i < leaves->all.count; i++)
        map_add(&records->scratch, &leaves->by_name, leaves->all.items[i].member->name,
                &leaves->all.items[i]);
    return wrapper->inside = &leaves->by_name;
}

/* Looks for the old member in a new, named struct or union that starts where it did or before. */
static bool find_wrapped(Records *records, const Leaf *older, Leaf *wrapper)
{
    if (!wrapper ||
        !type_is_record(type_resolved(records->comparison->after, wrapper->member->type)))
        return false;
    const Leaf *leaf =
        map_get(leaves_inside(records, records->comparison->after, wrapper), older->member->name);
    if (!leaf || leaf->offset != older->offset || leaf->width != older->width)
        return false;
    wrapper->match = wrapper;
    differ(records, DIFFERENT_GROUPING, older, wrapper);
    compare_leaves(records, older, leaf);
    return true;
}

/* The reverse: a struct or union has lost its name, and its members lie where they did. */
static bool find_unwrapped(Records *records, Leaf *older)
{
    const TypeGraph *graph = records->comparison->before;
    if (!records->has_offsets || !type_is_record(type_resolved(graph, older->member->type)))
        return false;
    const Map *inside = leaves_inside(records, graph, older);
    const Leaf *first = NULL;
    map_each (entry, inside) {
        const Leaf *leaf = entry->value;
        const Leaf *heir = map_get(&records->newer.by_name, entry->key);
        const Type *type = type_resolved(graph, leaf->member->type);
        if (heir ? heir->match || heir->offset != leaf->offset
                 : !type_is_record(type) || type->name)
            return false;
        first = first ? first : heir;
    }
    if (!first)
        return false;
    differ(records, DIFFERENT_GROUPING, older, first);
    map_each (entry, inside) {
        Leaf *heir = map_get(&records->newer.by_name, entry->key);
        if (!heir)
            continue;
        heir->match = older;
        compare_leaves(records, entry->value, heir);
    }
    return true;
}

static bool could_be_renamed(const Leaf *older, const Leaf *candidate)
{
    return !candidate->match && candidate->width == older->width;
}

/* The new leaf at the old one's offset; of a union's several, the first that could be it. */
static Leaf *leaf_in_place_of(Records *records, const Leaf *older)
{
    Leaves *leaves = &records->newer;
    uint32_t index =
        records->has_offsets ? number_map_get(&leaves->unmatched_at, older->offset) : 0;
    Leaf *leaf = index ? &leaves->all.items[index - 1] : NULL;
    for (int passed = 0;
         leaf && passed < MOST_RENAME_CANDIDATES && !could_be_renamed(older, leaf) &&
         leaf < vec_last(&leaves->all) && leaf[1].offset == older->offset;
         leaf++) {
        if (leaf->match && !passed)
            number_map_put(&records->scratch, &leaves->unmatched_at, older->offset, ++index);
        else
            passed++;
    }
    return leaf;
}

/* The cells of `first` and of the unmatched leaves after it, up to `end`. Returns the leaf after
 * the last of them, or NULL if they do not end there. */
static Leaf *cells_up_to(Records *records, const TypeGraph *graph, Leaves *leaves, Leaf *first,
                         uint64_t end, Cells *cells)
{
    for (Leaf *leaf = first; leaf <= vec_last(&leaves->all); leaf++) {
        if (leaf->match || leaf->member->bit_width || leaf->is_alternative ||
            records->comparison->hints->is_spare_member(leaf->member->name) ||
            !add_cells(&records->scratch, graph, leaf->member->type, leaf->offset, cells))
            return NULL;
        if (leaf->offset + leaf->width >= end)
            return leaf->offset + leaf->width == end ? leaf + 1 : NULL;
    }
    return NULL;
}

/*
 * Whether a record among the `wrappers` has one of the `plain` leaves, by name, in another place.
 */
static bool displaces_namesake(Records *records, const TypeGraph *graph, Leaf *wrappers,
                               const Leaf *wrappers_end, const Leaf *plain, const Leaf *plain_end)
{
    for (Leaf *wrapper = wrappers; wrapper < wrappers_end; wrapper++) {
        const Map *inside = leaves_inside(records, graph, wrapper);
        for (const Leaf *leaf = plain; leaf < plain_end; leaf++) {
            const Leaf *namesake = map_get(inside, leaf->member->name);
            if (namesake && namesake->offset != leaf->offset)
                return true;
        }
    }
    return false;
}

/* Several members became one array or struct, or the other way round. */
static bool find_regrouped(Records *records, Leaf *older, Leaf *newer)
{
    Comparison *comparison = records->comparison;
    if (!newer || newer->offset != older->offset || newer->width == older->width)
        return false;
    uint64_t end = older->offset + (older->width > newer->width ? older->width : newer->width);
    Cells old_cells = {0};
    Cells new_cells = {0};
    Leaf *old_end =
        cells_up_to(records, comparison->before, &records->older, older, end, &old_cells);
    Leaf *new_end =
        cells_up_to(records, comparison->after, &records->newer, newer, end, &new_cells);
    if (!old_end || !new_end ||
        displaces_namesake(records, comparison->after, newer, new_end, older, old_end) ||
        displaces_namesake(records, comparison->before, older, old_end, newer, new_end) ||
        !cells_agree(comparison, records->pair, site_of(older, newer), &old_cells, &new_cells))
        return false;
    for (Leaf *leaf = older; leaf < old_end; leaf++)
        leaf->is_regrouped = true;
    for (Leaf *leaf = newer; leaf < new_end; leaf++)
        leaf->match = older;
    differ(records, DIFFERENT_GROUPING, older, newer);
    return true;
}

/* Without offsets: the new leaf that has the old one's rank, if no other has claimed it. */
static Leaf *leaf_of_same_rank(Records *records, const Leaf *older)
{
    if (records->has_offsets || records->older.all.count != records->newer.all.count ||
        records->comparison->mode != COMPARE_RELEASES || older->member->kind != MEMBER_FIELD)
        return NULL;
    Leaf *newer = &records->newer.all.items[older - records->older.all.items];
    return newer->match || newer->member->kind != MEMBER_FIELD ? NULL : newer;
}

static void explain_missing(Records *records, Leaf *older, Leaf **last_unmatched)
{
    Leaf *newer = leaf_in_place_of(records, older);
    *last_unmatched = newer ? newer : *last_unmatched;
    if (records->comparison->hints->is_spare_member(older->member->name)) {
        differ(records, RESERVED_USED, older, NULL);
    } else if (older->is_regrouped || find_wrapped(records, older, *last_unmatched) ||
               find_unwrapped(records, older) || find_regrouped(records, older, newer)) {
        return;
    } else if ((newer != NULL && could_be_renamed(older, newer)) ||
               (newer = leaf_of_same_rank(records, older))) {
        newer->match = older;
        older->is_renamed = true;
        differ(records, MEMBER_RENAMED, older, newer);
        compare_leaves(records, older, newer);
    } else if (older->member->is_conditional) {
        differ(records, OPTIONAL_ABSENT, older, NULL);
    } else {
        differ(records, older->is_alternative ? ALTERNATIVE_REMOVED : MEMBER_REMOVED, older, NULL);
    }
}

static void compare_members(Records *records)
{
    Leaf *last_unmatched = NULL;
    const Leaf *previous = NULL;
    vec_each (older, &records->older.all) {
        if (!older->match) {
            explain_missing(records, older, &last_unmatched);
            continue;
        }
        /* Without offsets, order still tells. */
        if (!records->has_offsets && previous && older->match < previous->match &&
            !older->is_alternative && !older->member->is_conditional)
            differ(records, MEMBER_MOVED, older, older->match);
        previous = older;
        compare_leaves(records, older, older->match);
    }
    if (!records->has_offsets && records->comparison->mode == COMPARE_RELEASES)
        compare_by_stretches(records);
    vec_each (newer, &records->newer.all) {
        if (newer->match)
            continue;
        bool is_in_room = records->has_offsets ? records->reserved_from <= newer->offset &&
                                                     records->reserved_to > newer->offset
                                               : newer->is_in_spare_room;
        differ(records, is_in_room ? RESERVED_USED : MEMBER_ADDED, NULL, newer);
        vec_last(&records->pair->differences)->lies_in_padding = newer->is_in_padding;
    }
}

/* An inferred alignment is a guess, which is too large if the record is packed. It counts against
 * the other side's only if an attribute states it, or has raised a member above its type. clang
 * records the latter even where `#pragma pack` overrules it, so a build is not held to that. */
static bool is_more_aligned(const Comparison *comparison, const TypeGraph *graph,
                            const Type *record, const Type *other)
{
    bool is_raised = comparison->mode == COMPARE_RELEASES && record->align_inferred &&
                     record->align > natural_alignment(graph, record);
    return record->align > other->align && (record->align_stated || is_raised);
}

static bool alignments_differ(const Comparison *comparison, const Type *before, const Type *after)
{
    if (before->align_inferred == after->align_inferred)
        return before->align != after->align;
    return is_more_aligned(comparison, comparison->before, before, after) ||
           is_more_aligned(comparison, comparison->after, after, before);
}

/* An alignment that is inferred from such members cannot be compared with one that is not. */
static bool has_unknown_part(const TypeGraph *graph, const Type *record)
{
    for (uint32_t i = 0; record->align_inferred && i < record->member_count; i++)
        if (member_is_part(&record->members[i]) &&
            !type_extent(graph, record->members[i].type).is_known)
            return true;
    return false;
}

static void compare_extents(Records *records)
{
    Comparison *comparison = records->comparison;
    const Type *before = records->before;
    const Type *after = records->after;
    if (!records->has_offsets) {
        add_unknown(comparison, records->pair, (Site){0}, UNKNOWN_LAYOUT);
        if (records->pair->is_resized)
            add_difference(comparison, records->pair, (Site){0}, DIFFERENT_SIZE, "undetermined",
                           "larger");
        else if (records->has_unknown_effect)
            add_difference(comparison, records->pair, (Site){0}, DIFFERENT_UNKNOWN, "reserved room",
                           "room of another size");
        return;
    }
    records->pair->is_resized = before->size != after->size;
    records->pair->is_realigned =
        alignments_differ(comparison, before, after) &&
        has_unknown_part(comparison->before, before) == has_unknown_part(comparison->after, after);
    if (records->pair->layout_follows)
        return;
    if (records->pair->is_resized)
        add_byte_difference(comparison, records->pair, (Site){0}, DIFFERENT_SIZE, before->size,
                            after->size);
    /* clang states an attribute's own number, which an unnamed bit-field may have raised since. */
    bool is_understated = comparison->mode == COMPARE_BUILD && before->align > after->align &&
                          !before->align_stated && !before->align_inferred;
    if (records->pair->is_realigned && !is_understated)
        add_byte_difference(comparison, records->pair, (Site){0}, DIFFERENT_ALIGNMENT,
                            before->align, after->align);
}

/* Returns whether there are members on both sides to compare. */
static bool compare_visibility(Comparison *comparison, Pair *pair, const Type *before,
                               const Type *after)
{
    if (!before->is_complete && before->layout_undetermined) {
        add_unknown(comparison, pair, (Site){0}, UNKNOWN_MAYBE_PRIVATE);
        return false;
    }
    if (type_is_opaque(before) || type_is_hidden(before)) {
        if (!type_is_opaque(after) && type_is_public(after) && !type_is_hidden(after) &&
            comparison->mode != COMPARE_BUILD)
            add_difference(comparison, pair, (Site){0}, DEFINITION_SHOWN, "opaque", "defined");
        return false;
    }
    if (type_is_hidden(after) ||
        (type_is_public(before) && !after->is_complete && comparison->mode != COMPARE_BUILD))
        add_difference(comparison, pair, (Site){0}, DEFINITION_HIDDEN, "defined", "opaque");
    if (after->is_complete)
        return true;
    if (after->is_unread && !before->layout_undetermined && before->size != after->size) {
        add_byte_difference(comparison, pair, (Site){0}, DIFFERENT_SIZE, before->size, after->size);
        return false;
    }
    add_unknown(comparison, pair, (Site){0}, UNKNOWN_MEMBERS_ON_ONE_SIDE);
    note_known_side(comparison, pair, true, false);
    if (comparison->mode == COMPARE_BUILD)
        vec_last(&pair->differences)->kind = DEFINITION_ABSENT;
    return false;
}

/* Names what the members leave uncompared: a part that was only declared, and virtual functions. */
static void report_unseen(Records *records)
{
    Comparison *comparison = records->comparison;
    for (uint32_t i = 0; comparison->mode == COMPARE_RELEASES && i < records->before->member_count;
         i++) {
        const Member *member = &records->before->members[i];
        Site site = {.before = member, .kind = SITE_MEMBER};
        if (member_is_part(member) && lacks_members(comparison->before, member->type))
            add_unknown(comparison, records->pair, site, UNKNOWN_PART);
        else if (member->name && starts_with(member->name, VTABLE_POINTER) &&
                 !same_string(member->name, VTABLE_POINTER))
            add_unknown(comparison, records->pair, site, UNKNOWN_VIRTUALS);
    }
}

void compare_records(Comparison *comparison, Pair *pair)
{
    Records records = {.comparison = comparison,
                       .pair = pair,
                       .before = type_at(comparison->before, pair->before),
                       .after = type_at(comparison->after, pair->after)};
    if (compare_standard_classes(comparison, pair) ||
        !compare_visibility(comparison, pair, records.before, records.after))
        return;
    records.has_offsets =
        !records.before->layout_undetermined && !records.after->layout_undetermined;
    find_shared_bases(&records);
    flatten(&records, comparison->before, records.before, 0, &records.older);
    flatten(&records, comparison->after, records.after, 0, &records.newer);
    match_by_name(&records);
    pair->layout_follows = follows_named_type(&records);
    compare_members(&records);
    find_moves_among_renames(comparison, pair, MEMBER_RENAMED, MEMBER_MOVED);
    compare_extents(&records);
    compare_classes(comparison, pair);
    report_unseen(&records);
    arena_release(&records.scratch);
}
