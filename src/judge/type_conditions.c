/*
 * Conditions on structs and unions. A new size breaks a client that has the old one compiled in.
 * Most conditions here look for a sign that no client has, in how the API uses the type (use.c):
 *
 *     struct box *box_new(void);    only the library makes one, so it may grow at its end
 *     void box_init(struct box *);  clients make them, so it may not
 *
 * The rest, from `Whereabouts` on, look for a change that stays where no client looks.
 */
#include "conditions.h"
#include "conventions/constant_roles.h"
#include "conventions/role_names.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/target.h"

#include <string.h>

enum { DEEPEST_HOLDER = 32 };

/* Uses in which clients have the size compiled in, whoever makes the struct. */
enum { USES_FIXING_SIZE = USE_BY_VALUE | USE_EMBEDDED | USE_IN_ARRAY };

static const Type *old_type(const Judge *judge, const Pair *pair)
{
    return type_at(judge->older->types, pair->before);
}

static const Type *new_type(const Judge *judge, const Pair *pair)
{
    return type_at(judge->newer->types, pair->after);
}

static const TypeUse *use_of_pair(const Judge *judge, const Pair *pair)
{
    return use_of(&judge->uses, pair->before);
}

static bool has_layouts(const Judge *judge, const Pair *pair)
{
    const Type *older = old_type(judge, pair);
    const Type *newer = new_type(judge, pair);
    return !pair->is_symbol && type_is_record(older) && type_is_record(newer) &&
           older->is_complete && newer->is_complete && !older->layout_undetermined &&
           !newer->layout_undetermined;
}

/*
 * Whether any change to an old member of the pair is a break. This asks the table, whose rows for
 * such changes never come back here.
 */
static const TypeMemory *sum_up_members(Judge *judge, const Pair *pair)
{
    TypeMemory *memory = &judge->type_memory;
    if (memory->last_summed == pair)
        return memory;
    memory->last_summed = pair;
    memory->breaks_a_member = memory->displaces_a_member = false;
    vec_each (difference, &pair->differences) {
        Change change = {.kind = difference->kind, .pair = (Pair *)pair, .difference = difference};
        if (!difference->old_member || decide(judge, &change).outcome != OUTCOME_BREAK)
            continue;
        memory->breaks_a_member = true;
        memory->displaces_a_member |= change.kind == MEMBER_MOVED;
    }
    return memory;
}

static bool stays_in_place(Judge *judge, const Change *change)
{
    return !change->pair->is_resized && !sum_up_members(judge, change->pair)->displaces_a_member;
}

bool fits_in_padding(Judge *judge, const Change *change)
{
    const Member *added = change->difference->new_member;
    const Type *type = type_resolved(judge->newer->types, added->type);
    bool takes_no_room = added->kind == MEMBER_BASE && type->is_complete && type->size <= 1;
    /* A build has decided the #if that its header could not. */
    bool is_of_other_branch = added->is_conditional && judge->has_debug_info[OLD_SIDE] &&
                              !judge->has_debug_info[NEW_SIDE];
    return (has_layouts(judge, change->pair) || takes_no_room || is_of_other_branch ||
            change->difference->lies_in_padding) &&
           stays_in_place(judge, change);
}

bool needs_no_padding(Judge *judge, const Change *change)
{
    const Difference *difference = change->difference;
    bool is_no_field =
        difference->new_member->kind == MEMBER_BASE || difference->new_member->is_conditional;
    bool is_only_librarys = use_of_pair(judge, change->pair)->uses == USE_HANDED_OUT;
    return (difference->is_alternative || is_no_field || is_only_librarys) &&
           fits_in_padding(judge, change);
}

bool keeps_name_akin(Judge *judge, const Change *change)
{
    if (change->old_macro)
        return are_akin(change->subject, change->detail) ||
               strings_contain(&change->old_macro->uses, change->detail);
    const char *older = change->difference->old_member->name;
    const char *newer = change->difference->new_member->name;
    /* An alias that had the value before has the meaning too. */
    return are_akin(older, newer) || (change->kind == ENUMERATOR_RENAMED &&
                                      comparison_enumerator(judge->types, OLD_SIDE, newer).member);
}

static bool is_read_by_code(const Judge *judge, const char *member)
{
    return code_uses(&judge->older->code_uses, CODE_READS, member);
}

bool is_unread_member(Judge *judge, const Change *change)
{
    const Member *member = change->difference->old_member;
    return !member || !is_read_by_code(judge, member->name);
}

bool may_fit_in_padding(Judge *judge, const Change *change)
{
    return !has_layouts(judge, change->pair) && stays_in_place(judge, change);
}

/* The change is part of a new size, and every old member is as it was. */
static bool is_only_resized(Judge *judge, const Change *change)
{
    return change->pair->is_resized && !change->difference->old_member &&
           has_layouts(judge, change->pair) &&
           !sum_up_members(judge, change->pair)->breaks_a_member;
}

/* A pointer or a long among the new members may raise the alignment, but no further. */
bool grows_at_end(Judge *judge, const Change *change)
{
    const Type *older = old_type(judge, change->pair);
    const Type *newer = new_type(judge, change->pair);
    const Pair *pair = change->pair;
    if (use_of_pair(judge, pair)->uses & USES_FIXING_SIZE)
        return false;
    if (!has_layouts(judge, pair))
        return (pair->is_resized || pair->may_be_resized) && !pair->moves_members &&
               !change->difference->old_member && !sum_up_members(judge, pair)->breaks_a_member;
    return is_only_resized(judge, change) && newer->size > older->size &&
           (newer->align <= older->align ||
            newer->align <= judge->newer->types->target->processor->pointer_size);
}

bool grows_as_declared(Judge *judge, const Change *change)
{
    return grows_at_end(judge, change) &&
           convention_covers_pair(judge, CONVENTION_GROWS_AT_END, change->pair, NULL);
}

/* NULL unless a struct starts with one. */
static const Member *leading_integer(const TypeGraph *graph, const Type *record)
{
    const Member *first =
        record->kind == TYPE_STRUCT && record->member_count ? record->members : NULL;
    TypeKind kind = first ? type_resolved(graph, first->type)->kind : TYPE_VOID;
    return (kind == TYPE_INTEGER || kind == TYPE_ENUM) && first->name && !first->bit_width ? first
                                                                                           : NULL;
}

static bool has_name(const TypeUse *use, bool (*fits)(const char *name))
{
    vec_each (name, &use->names)
        if (fits(*name))
            return true;
    return false;
}

/* A plain `size` is the struct's own if the struct holds options. A terse `sz` is too, if nothing
 * follows it that it could measure. */
static bool starts_with_own_size(const TypeGraph *graph, const Type *record, const TypeUse *use)
{
    const Member *first = leading_integer(graph, record);
    if (!first || type_resolved(graph, first->type)->size < 2)
        return false;
    bool holds_options = has_name(use, is_options_name);
    const Member *next = record->member_count > 1 ? first + 1 : NULL;
    TypeKind next_kind = next ? type_resolved(graph, next->type)->kind : TYPE_VOID;
    bool could_measure_next = next_kind == TYPE_POINTER || next_kind == TYPE_ARRAY;
    if (could_measure_next && next->name && is_payload_name(next->name) &&
        size_name_of(first->name) != SIZE_OF_STRUCT)
        return false;
    switch (size_name_of(first->name)) {
    case SIZE_OF_STRUCT:
        return true;
    case SIZE_TERSE:
        return holds_options || !could_measure_next;
    case SIZE_PLAIN:
        /*
         * In `box_info`, `size` is rather the box's if it is a `size_t`, or if a function
         * fills the struct in.
         */
        return holds_options || (has_name(use, is_description_name) && !could_measure_next &&
                                 !(use->uses & USE_FILLED) &&
                                 type_resolved(graph, first->type)->size == sizeof(uint32_t));
    default:
        return false;
    }
}

bool grows_behind_its_size(Judge *judge, const Change *change)
{
    const TypeUse *use = use_of_pair(judge, change->pair);
    return grows_at_end(judge, change) &&
           !(use->uses & (USE_COUNTED | USE_BEFORE_A_NUMBER | USE_INITIALIZED)) &&
           starts_with_own_size(judge->older->types, old_type(judge, change->pair), use);
}

/* The first member of a struct that grows at its end, unless a pointer to it may be to several. */
static const Member *guide_of(Judge *judge, const Change *change)
{
    bool may_be_many = use_of_pair(judge, change->pair)->uses & USE_COUNTED;
    return !may_be_many && grows_at_end(judge, change)
               ? leading_integer(judge->older->types, old_type(judge, change->pair))
               : NULL;
}

bool grows_behind_its_version(Judge *judge, const Change *change)
{
    const TypeUse *use = use_of_pair(judge, change->pair);
    const Member *first = guide_of(judge, change);
    GuideName name = first ? version_name_of(first->name) : GUIDE_NOT_NAMED;
    if (!name)
        return false;
    VersionFate fate = fate_of_struct_version(judge->types, &use->names);
    if (fate != VERSION_NOT_NAMED)
        return fate == VERSION_RISES && !(use->uses & USE_INITIALIZED);
    bool is_written = use->uses & USE_WRITABLE && !(use->uses & USE_CREATED);
    return !(use->uses & (USE_INITIALIZED | USE_FILLED)) &&
           (name == GUIDE_OF_STRUCT || !is_written || has_name(use, is_options_name));
}

bool grows_behind_its_mask(Judge *judge, const Change *change)
{
    unsigned uses = use_of_pair(judge, change->pair)->uses;
    const Member *first = guide_of(judge, change);
    GuideName name = first ? mask_name_of(first->name) : GUIDE_NOT_NAMED;
    if (!name || uses & USE_INITIALIZED || (name == GUIDE_PLAIN && uses & USE_WRITABLE))
        return false;
    vec_each (difference, &change->pair->differences)
        if (difference->kind == MEMBER_ADDED &&
            gains_flag_for(judge->types, difference->new_member->name))
            return true;
    return false;
}

bool grows_in_library_storage(Judge *judge, const Change *change)
{
    unsigned uses = use_of_pair(judge, change->pair)->uses;
    if (!grows_at_end(judge, change) || !(uses & USE_HANDED_OUT) ||
        uses & (USE_COUNTED | USE_INITIALIZED | USE_FILLED))
        return false;
    if (constructor_access(old_type(judge, change->pair)) == ACCESS_PRIVATE)
        return true;
    if (may_come_as_base(judge, change))
        return false;
    return !(uses & (USE_PASSED_IN | USE_CALLED)) || (uses & USE_CREATED && uses & USE_DESTROYED);
}

static bool shrinks(Judge *judge, const Change *change)
{
    return is_only_resized(judge, change) &&
           new_type(judge, change->pair)->size < old_type(judge, change->pair)->size;
}

/* NULL unless the record ends in an array. */
static const Type *last_array(const TypeGraph *graph, const Type *record)
{
    const Type *last = record->kind == TYPE_STRUCT && record->member_count
                           ? type_resolved(graph, record->members[record->member_count - 1].type)
                           : NULL;
    return last && last->kind == TYPE_ARRAY ? last : NULL;
}

bool gains_flexible_array(Judge *judge, const Change *change)
{
    const Type *older = last_array(judge->older->types, old_type(judge, change->pair));
    const Type *newer = last_array(judge->newer->types, new_type(judge, change->pair));
    return older && newer && older->count == 1 && newer->count == COUNT_UNBOUNDED &&
           shrinks(judge, change) &&
           !(use_of_pair(judge, change->pair)->uses & (USES_FIXING_SIZE | USE_COUNTED));
}

bool loses_reserved_arm(Judge *judge, const Change *change)
{
    if (old_type(judge, change->pair)->kind != TYPE_UNION || use_of_pair(judge, change->pair)->uses)
        return false;
    bool loses_one = false;
    vec_each (difference, &change->pair->differences) {
        if (difference->old_member && difference->kind != RESERVED_USED)
            return false;
        loses_one |= difference->old_member != NULL;
    }
    return loses_one && shrinks(judge, change);
}

/* Beyond a pointer's alignment, clients may use instructions that insist on it. */
bool is_only_less_aligned(Judge *judge, const Change *change)
{
    const Pair *pair = change->pair;
    uint32_t before = old_type(judge, pair)->align;
    return has_layouts(judge, pair) && !pair->is_resized && new_type(judge, pair)->align < before &&
           before <= judge->older->types->target->processor->pointer_size &&
           !(use_of_pair(judge, pair)->uses & (USE_BY_VALUE | USE_EMBEDDED)) &&
           !sum_up_members(judge, pair)->breaks_a_member;
}

static const PairList *pairs_of(Judge *judge, TypeId id)
{
    TypeMemory *memory = &judge->type_memory;
    if (!memory->pairs_by_type) {
        memory->pairs_by_type = NEW_ARRAY(judge->arena, PairList, judge->older->types->nodes.count);
        vec_each (pair, &judge->types->pairs)
            if (!(*pair)->is_symbol)
                vec_push(judge->arena, &memory->pairs_by_type[(*pair)->before], *pair);
    }
    return &memory->pairs_by_type[id];
}

static bool keeps_extent(const Judge *judge, const Pair *pair)
{
    return has_layouts(judge, pair) && !pair->is_resized && !pair->is_realigned;
}

static bool has_room(Judge *judge, TypeId id, unsigned depth);

/* An unnamed struct or union is part of the record around it, and may grow as that one may. */
static bool grows_with_its_part(Judge *judge, const Pair *holder, TypeId part)
{
    Difference whole = {.kind = DIFFERENT_SIZE};
    Change change = {.kind = whole.kind, .pair = (Pair *)holder, .difference = &whole};
    return !use_of(&judge->uses, part)->names.count &&
           (grows_as_declared(judge, &change) || grows_behind_its_size(judge, &change) ||
            grows_in_library_storage(judge, &change));
}

static bool holder_has_room(Judge *judge, TypeId holder, TypeId part, unsigned depth)
{
    const PairList *pairs = pairs_of(judge, holder);
    /* An anonymous member is compared with the record around it. */
    if (!pairs->count)
        return has_room(judge, holder, depth + 1);
    vec_each (pair, pairs) {
        if ((*pair)->moves_members)
            return false;
        if (!keeps_extent(judge, *pair) && !has_room(judge, holder, depth + 1) &&
            !grows_with_its_part(judge, *pair, part))
            return false;
    }
    return true;
}

/* Whether a type's size is seen only through the records that embed it, and none is the worse. */
static bool has_room(Judge *judge, TypeId id, unsigned depth)
{
    enum { ROOM_UNKNOWN, ROOM_LACKING, ROOM_FOUND };
    TypeMemory *memory = &judge->type_memory;
    const TypeUse *use = use_of(&judge->uses, id);
    if (use->uses != USE_EMBEDDED || depth > DEEPEST_HOLDER)
        return false;
    if (!memory->room_by_type)
        memory->room_by_type = NEW_ARRAY(judge->arena, uint8_t, judge->older->types->nodes.count);
    if (memory->room_by_type[id] == ROOM_UNKNOWN) {
        memory->room_by_type[id] = ROOM_LACKING;
        vec_each (holder, &use->holders)
            if (!holder_has_room(judge, *holder, id, depth))
                return false;
        memory->room_by_type[id] = ROOM_FOUND;
    }
    return memory->room_by_type[id] == ROOM_FOUND;
}

bool is_resized_in_place(Judge *judge, const Change *change)
{
    const Pair *pair = change->pair;
    if (change->difference->old_member || !has_layouts(judge, pair) ||
        (change->kind == MEMBER_ADDED && !pair->is_resized))
        return false;
    return !sum_up_members(judge, pair)->breaks_a_member && has_room(judge, pair->before, 0);
}

/* A change as the nearest named record sees it: which of its members was it in? */
typedef struct Whereabouts {
    const Pair *owner;
    const Member *older, *newer;
} Whereabouts;

static Whereabouts whereabouts_of(const Judge *judge, const Change *change)
{
    Whereabouts at = {change->pair, change->difference->old_member, change->difference->new_member};
    while (at.owner->site.kind == SITE_MEMBER) {
        const TypeUse *use = use_of_pair(judge, at.owner);
        bool is_own_function =
            old_type(judge, at.owner)->kind == TYPE_FUNCTION && at.owner->users.count == 1;
        if (!is_own_function &&
            (use->names.count || use->uses != USE_EMBEDDED || use->holders.count != 1))
            break;
        at = (Whereabouts){at.owner->parent, at.owner->site.before, at.owner->site.after};
    }
    return at;
}

/*
 * The record keeps its size and alignment, and no resized part has pushed other members along. Such
 * a push has no difference of its own.
 */
static bool contains_change(const Judge *judge, const Pair *owner)
{
    return keeps_extent(judge, owner) && !(owner->layout_follows && owner->moves_members);
}

static const char *member_name(Whereabouts at)
{
    if (at.older)
        return at.older->name;
    return at.newer ? at.newer->name : NULL;
}

static bool stays_in_member(const Judge *judge, const Change *change, Whereabouts *at)
{
    if (!change->pair || change->pair->is_symbol)
        return false;
    *at = whereabouts_of(judge, change);
    return member_name(*at) && contains_change(judge, at->owner);
}

const char *member_around(Judge *judge, const Change *change)
{
    Whereabouts at;
    if (!stays_in_member(judge, change, &at) || !use_of_pair(judge, at.owner)->names.count)
        return NULL;
    return arena_printf(judge->arena, "%s.%s", use_of_pair(judge, at.owner)->names.items[0],
                        member_name(at));
}

bool is_in_private_member(Judge *judge, const Change *change)
{
    Whereabouts at;
    return stays_in_member(judge, change, &at) &&
           convention_covers_pair(judge, CONVENTION_PRIVATE_MEMBERS, at.owner, member_name(at));
}

bool is_in_underscored_member(Judge *judge, const Change *change)
{
    Whereabouts at;
    return stays_in_member(judge, change, &at) && starts_with(member_name(at), "__") &&
           !is_read_by_code(judge, member_name(at));
}

/* Only the library can have set it, if that makes or sets up the struct. */
bool is_in_member_named_private(Judge *judge, const Change *change)
{
    Whereabouts at;
    return stays_in_member(judge, change, &at) && is_private_member_name(member_name(at)) &&
           !is_read_by_code(judge, member_name(at)) &&
           use_of_pair(judge, at.owner)->uses & (USE_INITIALIZED | USE_HANDED_OUT);
}

bool is_in_unreached_internal_type(Judge *judge, const Change *change)
{
    if (!change->pair || change->pair->root->is_symbol || judge->uses.has_untyped_carrier)
        return false;
    const Pair *owner = whereabouts_of(judge, change).owner;
    const TypeUse *use = use_of_pair(judge, owner);
    return type_is_record(type_resolved(judge->older->types, owner->before)) && !use->uses &&
           has_name(use, is_internal_name);
}

/* Whether no symbol leads to the pair, and nothing else that `counts`. */
static bool is_unreached(Judge *judge, Pair *pair, bool (*counts)(const Type *type))
{
    Arena scratch = {0};
    PairList users = pair_users(judge->types, &scratch, pair);
    bool is_so = users.count > 0;
    vec_each (user, &users)
        is_so &= !(*user)->is_symbol && !counts(old_type(judge, *user));
    arena_release(&scratch);
    return is_so;
}

static bool is_plain_class(const Type *type)
{
    return type_is_record(type) && !type->is_template && !(type->name && strchr(type->name, '<'));
}

static bool is_outer_class(const Type *type)
{
    return is_plain_class(type) && type->name && !is_in_internal_scope(type->name);
}

/* Inline code may use it, but clients then have their own copy of all that does. */
bool is_in_unreached_namespace(Judge *judge, const Change *change)
{
    Pair *pair = change->pair ? change->pair : change->digested;
    if (!pair)
        return change->old_macro && is_in_internal_scope(change->subject);
    return !pair->root->is_symbol && is_in_internal_scope(pair_subject(judge->types, pair)) &&
           is_in_internal_scope(pair_subject(judge->types, pair->root)) &&
           is_unreached(judge, pair, is_outer_class);
}

/* Only a library can show whether it exports its copies of the instance's methods. */
bool is_in_instance_of_inline_code(Judge *judge, const Change *change)
{
    Pair *pair = change->pair;
    if (!pair || pair->root->is_symbol || judge->older->has_library)
        return false;
    return (old_type(judge, pair->root)->is_instantiated ||
            old_type(judge, pair)->is_instantiated) &&
           is_unreached(judge, pair, is_plain_class);
}

bool is_in_unreached_instance(Judge *judge, const Change *change)
{
    const Pair *root = change->pair ? change->pair->root : NULL;
    if (!root || root->is_symbol || old_type(judge, root)->kind != TYPE_TYPEDEF)
        return false;
    const char *name = type_resolved(judge->older->types, root->before)->name;
    bool is_template = change->pair == root || old_type(judge, change->pair)->is_template;
    return name && strchr(name, '<') && is_template &&
           is_unreached(judge, change->pair, is_plain_class);
}

static bool share_namespace(const char *first, const char *second)
{
    return strncmp(first, second, strcspn(first, ":") + 1) == 0;
}

/*
 * Whether the type is another project's. It may be from a header of this one that was not given:
 * then it has the library's prefix, or is reached from an export that no given header declares.
 */
static bool is_foreign(Judge *judge, const Pair *pair)
{
    if (!judge->older->has_headers || type_is_public(old_type(judge, pair)) ||
        type_is_public(new_type(judge, pair)))
        return false;
    const Entry *entry = old_entry_of(judge, pair->root);
    const char *root = pair_subject(judge->types, pair->root);
    if (entry && !entry->is_declared && !is_mangled(root))
        return false;
    bool is_cxx = is_mangled(root) || strchr(root, ':');

    root = demangled_without_result(judge->arena, root);
    vec_each (name, &use_of_pair(judge, pair)->names)
        if (is_cxx ? unscoped_name(*name) == *name || share_namespace(*name, root)
                   : share_prefix(*name, root))
            return false;
    return true;
}

bool is_in_foreign_type(Judge *judge, const Change *change)
{
    const Pair *owner = whereabouts_of(judge, change).owner;
    return keeps_extent(judge, owner) && is_foreign(judge, owner);
}

bool is_in_pasted_record(Judge *judge, const Change *change)
{
    for (const Pair *pair = change->pair; pair && !judge->older->has_headers; pair = pair->parent)
        if (!pair->is_symbol && old_type(judge, pair)->is_private)
            return true;
    return false;
}

bool is_at_result(Judge *judge, const Change *change)
{
    (void)judge;
    return change->difference->is_at_result;
}

static unsigned directions_of(const Judge *judge, const Pair *pair)
{
    if (pair->is_symbol)
        return USE_HANDED_OUT;
    return use_of_pair(judge, pair)->uses & (USE_PASSED_IN | USE_HANDED_OUT);
}

bool only_library_implements(Judge *judge, const Change *change)
{
    return directions_of(judge, change->pair) == USE_HANDED_OUT;
}

bool is_at_library_result(Judge *judge, const Change *change)
{
    return change->difference->is_at_result && only_library_implements(judge, change);
}

bool only_clients_implement(Judge *judge, const Change *change)
{
    return directions_of(judge, change->pair) == USE_PASSED_IN;
}
