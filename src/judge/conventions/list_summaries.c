/* Constants that sum up a list, and so change when it grows: its end marker, and the mask of all
 * its flags.
 *
 * Such a name has a role and a subject. In PEN_NUM_ERRORS the role is "num", and the subject is
 * "pen errors". The list is the constant's enum, or else the constants whose names have the whole
 * subject, such as PEN_ERR_DRY. If the subject says more than the list's own names do, as "retries"
 * in PEN_OPT_MAX_RETRIES, then the name is of one more value, unless it repeats another's. */
#include "constant_roles.h"
#include "role_names.h"
#include "values.h"
#include "vocabulary.h"

#include "abicheck/base/words.h"

#include <string.h>

enum {
    SHORTEST_GLUED_NOUN = 3,
    SHORTEST_COUNTED_NOUN = 5, /* NFS and NSECS count nothing */
    /* How many numbers in a row make macros a list, if their names do, and if they do not. */
    SHORT_RUN = 2,
    LONG_RUN = 6,
    FEWEST_UNNAMED_FLAGS = 3,
    MOST_NAMES_OF_A_VALUE = 16,
};

typedef struct Summary {
    const char *role; /* NULL if the name has none */
    char glued_role[LONGEST_WORD + 1];
    Words words, subject;
    bool has_generic_word;
} Summary;

typedef struct List {
    ValueList members; /* without the summary itself */
    NamedValue *summary;
    Era side;
} List;

/* One list on both sides. The new one has no summary if that is gone. */
typedef struct Lists {
    Comparison *comparison;
    Arena scratch;
    List older, newer;
} Lists;

static void add_subject(Summary *summary, const char *word, size_t length)
{
    char *added = summary->subject.items[summary->subject.count];
    memset(added, 0, sizeof summary->subject.items[0]);
    memcpy(added, word, length);
    if (has_word(generic_words, added))
        summary->has_generic_word = true;
    else
        summary->subject.count++;
}

/* LASTENTRY, NUMCOLORS, KEYMAX, NTYPES. */
static bool split_glued_marker(Summary *summary, const char *word)
{
    size_t length = strlen(word);
    for (size_t cut = SHORTEST_GLUED_NOUN; cut + SHORTEST_GLUED_NOUN <= length; cut++) {
        char head[LONGEST_WORD + 1] = "";
        memcpy(head, word, cut);
        bool leads = has_word(glued_roles, head);
        if (!leads && !has_word(glued_roles, word + cut))
            continue;
        add_subject(summary, leads ? word + cut : head, leads ? length - cut : cut);
        memcpy(summary->glued_role, leads ? head : word + cut, leads ? cut : length - cut);
        summary->role = summary->glued_role;
        return true;
    }
    if (word[0] != 'n' || strlen(word) <= SHORTEST_COUNTED_NOUN || strchr("aeiouy", word[1]) ||
        !ends_with(word, "s"))
        return false;
    add_subject(summary, word + 1, strlen(word + 1));
    summary->role = "n";
    return true;
}

static void read_summary(Summary *summary, const char *name, const char *roles)
{
    *summary = (Summary){.words = words_of(name)};
    bool may_be_glued = roles == marker_roles && !any_is(&summary->words, roles);
    for (size_t i = 0; i < summary->words.count; i++) {
        const char *word = summary->words.items[i];
        if (has_word(roles, word))
            summary->role = word;
        else if (!may_be_glued || !split_glued_marker(summary, word))
            add_subject(summary, word, strlen(word));
    }
}

/* Finding the list. */

/* Whether a value's name, or its enum's, has the first `word_count` words of the subject. */
static bool has_subject(Comparison *comparison, Era side, NamedValue *value, const Summary *summary,
                        size_t word_count)
{
    for (size_t i = 0; i < word_count; i++) {
        const char *word = summary->subject.items[i];
        /* A prefix is never shortened: PEN_TIP is no PENCIL_. */
        bool is_prefix = i == 0 && same_string(word, summary->words.items[0]);
        bool is_met = is_prefix ? value_starts_with(comparison, value, word)
                                : value_mentions(comparison, value, word);
        if (!is_met && (is_prefix || !enum_mentions(comparison, side, value, word)))
            return false;
    }
    return true;
}

static bool gather_side(Lists *lists, List *list, const Summary *summary, size_t word_count)
{
    list->members.count = 0;
    if (!list->summary)
        return true;
    const ValueList *all = values_to_search(lists->comparison, list->side);
    if (!all || (!word_count && !list->summary->enumeration))
        return false;
    vec_each (value, all) {
        if (*value == list->summary || !(*value)->is_integer)
            continue;
        if (word_count ? has_subject(lists->comparison, list->side, *value, summary, word_count)
                       : (*value)->enumeration == list->summary->enumeration)
            vec_push(&lists->scratch, &list->members, *value);
    }
    return list->members.count > 0;
}

/* With no words, the list is the summary's enum. False if a side has no such list. */
static bool gather(Lists *lists, const Summary *summary, size_t word_count)
{
    return gather_side(lists, &lists->older, summary, word_count) &&
           gather_side(lists, &lists->newer, summary, word_count);
}

static Lists lists_of(Comparison *comparison, const char *name)
{
    return (Lists){.comparison = comparison,
                   .older = {.summary = value_named(comparison, OLD_SIDE, name), .side = OLD_SIDE},
                   .newer = {.summary = value_named(comparison, NEW_SIDE, name), .side = NEW_SIDE}};
}

static size_t count_with_number(const List *list, uint64_t number)
{
    size_t count = 0;
    vec_each (member, &list->members)
        count += (uint64_t)(*member)->number == number;
    return count;
}

static bool is_on_both_sides(Lists *lists, const NamedValue *member)
{
    const NamedValue *older = value_named(lists->comparison, OLD_SIDE, member->name);
    const NamedValue *newer = value_named(lists->comparison, NEW_SIDE, member->name);
    return older && newer && older->number == newer->number;
}

/* End markers. */

static bool most_mention(Lists *lists, const List *list, const char *word)
{
    size_t count = 0;
    vec_each (member, &list->members)
        count += value_mentions(lists->comparison, *member, word);
    return count * 2 > list->members.count;
}

/* PEN_NUM_FAULTS after PEN_ERR_DRY and PEN_ERR_BENT is not named as one more error would be. */
static bool is_named_apart(Lists *lists, const List *list, const Summary *marker)
{
    Words first = words_of(list->members.items[0]->name);
    for (size_t i = 0; list->members.count > 1 && i + 1 < first.count; i++) {
        if (!most_mention(lists, list, first.items[i]))
            return false;
        if (!value_mentions(lists->comparison, list->summary, first.items[i]))
            return last_is(&marker->words, marker_roles) ||
                   ends_with(marker->words.items[marker->words.count - 1], "s");
    }
    return false;
}

/* Errors need not say so, if one of them is success or most are spelled as ENOMEM is. */
static bool lists_errors(const List *list)
{
    size_t terse = 0;
    vec_each (member, &list->members) {
        Words words = words_of((*member)->name);
        if (!(*member)->number && last_is(&words, success_words))
            return true;
        terse += words.count && words.items[words.count - 1][0] == 'e';
    }
    return terse > SHORT_RUN && terse * 2 > list->members.count;
}

static bool names_only_its_enum(Lists *lists, const Summary *marker)
{
    const List *list = lists->newer.summary ? &lists->newer : &lists->older;
    for (size_t i = 0; i < marker->subject.count; i++) {
        const char *word = marker->subject.items[i];
        if (!enum_mentions(lists->comparison, list->side, list->summary, word) &&
            !most_mention(lists, list, word) &&
            !(has_word(failure_words, word) && lists_errors(list)))
            return is_named_apart(lists, list, marker);
    }
    return true;
}

/* A MIN that opens a list of several values only marks its start. */
static bool opens_list(const List *list, const NamedValue *member, const Words *words)
{
    enum { FEWEST_BETWEEN = 2 };
    vec_each (other, &list->members)
        if ((*other)->number < member->number)
            return false;
    return last_is(words, start_roles) && list->members.count > FEWEST_BETWEEN;
}

/* OP_MAX beside OP_MIN or OP_SUM is an operation, and SEEK_END beside SEEK_SET a place. */
static bool has_counterpart(const List *list, const Summary *marker)
{
    static const struct {
        const char *roles, *counterparts;
    } table[] = {
        {greatest_words, greatest_counterparts}, {tally_words, tally_counterparts},
        {last_word, last_counterparts},          {end_word, end_counterparts},
        {number_words, number_counterparts},     {dimension_word, dimension_counterparts},
    };
    vec_each (member, &list->members) {
        Words words = words_of((*member)->name);
        for (size_t i = 0; i < COUNT_OF(table) && words.count == marker->words.count; i++)
            /* One that repeats another's value is a bound itself. */
            if (has_word(table[i].roles, marker->role) && last_is(&words, table[i].counterparts) &&
                !opens_list(list, *member, &words))
                return count_with_number(list, (uint64_t)(*member)->number) == 1;
    }
    return false;
}

/* What it takes for a marker to close a list. */
typedef struct Closing {
    bool must_repeat; /* its name could be a member's, so only a member's value shows it to be a
                         marker */
    unsigned run;     /* how many numbers in a row must lead up to it; 0 for an enum */
} Closing;

static bool comes_after(uint64_t marker, int64_t number, Closing closing)
{
    uint64_t member = (uint64_t)number;
    if (marker == member || closing.must_repeat)
        return marker == member;
    if (marker == member + 1 || (number < 0 && marker == member - 1))
        return true;
    /* An enum may hold flags, or keep a tag in its upper half. */
    uint64_t lower_half = member & UINT16_MAX;
    return !closing.run && ((is_one_bit(member) && marker == member * 2) || marker == lower_half ||
                            marker == lower_half + 1);
}

static bool ends_run(const List *list, const NamedValue *member, unsigned run)
{
    uint64_t step = member->number < 0 ? UINT64_MAX : 1;
    uint64_t number = (uint64_t)member->number;
    for (unsigned i = 1; i < run; i++)
        if (!count_with_number(list, number - i * step))
            return false;
    return !run || !count_with_number(list, (uint64_t)list->summary->number + step);
}

/* A second marker of the list is no member of it. */
static void drop_other_markers(List *list, const Summary *marker)
{
    size_t kept = 0;
    vec_each (member, &list->members) {
        Summary other;
        read_summary(&other, (*member)->name, marker_roles);
        if (!other.role || !words_contain_all(&marker->subject, &other.subject))
            list->members.items[kept++] = *member;
    }
    list->members.count = kept;
}

/* The member that the marker stands right after. One that only this side has comes first. */
static const NamedValue *last_member(Lists *lists, const List *list, Closing closing)
{
    const NamedValue *last = NULL;
    size_t tried = 0;
    vec_each (member, &list->members)
        if (comes_after((uint64_t)list->summary->number, (*member)->number, closing) &&
            (!last || is_on_both_sides(lists, last)) && tried++ < MOST_NAMES_OF_A_VALUE &&
            (value_uses(list->summary, *member) || ends_run(list, *member, closing.run)))
            last = *member;
    return last;
}

static bool counts_members(const List *list)
{
    return list->summary->number == (int64_t)list->members.count;
}

static bool closes_lists(Lists *lists, const Summary *marker, Closing closing)
{
    drop_other_markers(&lists->older, marker);
    drop_other_markers(&lists->newer, marker);
    closing.must_repeat |= has_word(alias_roles, marker->role);
    /* In a list of limits, each is called MAX. */
    closing.must_repeat |= most_mention(lists, &lists->older, marker->role);
    closing.must_repeat |=
        has_counterpart(&lists->older, marker) || has_counterpart(&lists->newer, marker);
    const NamedValue *old_last = last_member(lists, &lists->older, closing);
    bool is_free_enumerator = !closing.run && !closing.must_repeat;
    if (!lists->newer.summary)
        return old_last || (is_free_enumerator && lists->older.summary->number >= INT32_MAX);
    if (is_free_enumerator && counts_members(&lists->older) && counts_members(&lists->newer))
        return true;
    const NamedValue *new_last = last_member(lists, &lists->newer, closing);
    return old_last && new_last &&
           (!is_on_both_sides(lists, old_last) || !is_on_both_sides(lists, new_last));
}

/* Tries its enum, and then the constants that share its subject, with a word less each time. */
static bool closes_any_list(Lists *lists, const Summary *marker)
{
    const Words *subject = &marker->subject;
    /* An enum with no values yet has one that only sets its width. */
    const NamedValue *older = lists->older.summary;
    if (!lists->newer.summary && older->number >= INT32_MAX &&
        type_at(lists->comparison->before, older->enumeration)->member_count == 1)
        return true;
    if (gather(lists, marker, 0)) {
        bool is_plain = names_only_its_enum(lists, marker);
        if (closes_lists(lists, marker, (Closing){.must_repeat = !is_plain}))
            return true;
        if (lists->older.members.count && !is_plain)
            return false;
    }
    for (size_t count = subject->count; count; count--) {
        bool says_more = count < subject->count;
        bool is_vague = says_more || (count == 1 && marker->has_generic_word);
        if (gather(lists, marker, count) &&
            closes_lists(lists, marker, (Closing){says_more, is_vague ? LONG_RUN : SHORT_RUN}))
            return true;
    }
    return false;
}

static bool closes_its_list(Comparison *comparison, const char *name)
{
    Summary marker;
    read_summary(&marker, name, marker_roles);
    if (!marker.role)
        read_summary(&marker, name, alias_roles);
    /* PEN_GET_COUNT is a request. */
    if (!marker.role || is_digit(name[strlen(name) - 1]) || any_is(&marker.words, request_words))
        return false;
    Lists lists = lists_of(comparison, name);
    if (!lists.older.summary || !lists.older.summary->is_integer ||
        (lists.newer.summary && !lists.newer.summary->is_integer))
        return false;
    bool closes = closes_any_list(&lists, &marker);
    arena_release(&lists.scratch);
    return closes;
}

static bool is_alias(Comparison *comparison, Era side, const char *name, const char *other)
{
    const NamedValue *alias = value_named(comparison, side, name);
    const NamedValue *original = value_named(comparison, side, other);
    return alias && original && same_string(alias->text, original->text);
}

bool is_end_marker(Comparison *comparison, const char *name)
{
    if (closes_its_list(comparison, name))
        return true;
    /* A marker's former name may live on as a macro for it. */
    Summary marker;
    read_summary(&marker, name, marker_roles);
    const NamedValue *newer = value_named(comparison, NEW_SIDE, name);
    for (size_t i = 0; marker.role && newer && newer->macro && i < newer->macro->uses.count; i++) {
        const char *used = newer->macro->uses.items[i];
        if (is_alias(comparison, OLD_SIDE, name, used) &&
            is_alias(comparison, NEW_SIDE, name, used) && closes_its_list(comparison, used))
            return true;
    }
    return false;
}

/* Masks. */

static bool is_union_of_all_flags(const List *list)
{
    uint64_t flags = 0;
    vec_each (member, &list->members)
        if (is_one_bit((uint64_t)(*member)->number))
            flags |= (uint64_t)(*member)->number;
    return flags == (uint64_t)list->summary->number &&
           __builtin_popcountll(flags) >= FEWEST_UNNAMED_FLAGS;
}

static bool gains_only_new_flags(Lists *lists, const Summary *mask)
{
    uint64_t before = (uint64_t)lists->older.summary->number;
    uint64_t gained = (uint64_t)lists->newer.summary->number & ~before;
    /* What a field's mask covers are numbers, which use its old bits too. */
    uint64_t free_bits = same_string(mask->role, "mask") ? gained | before : gained;
    uint64_t new_flags = 0;
    bool covers_an_old_flag = false;
    vec_each (member, &lists->newer.members) {
        uint64_t bits = (uint64_t)(*member)->number;
        if (value_named(lists->comparison, OLD_SIDE, (*member)->name))
            covers_an_old_flag |= bits && !(bits & ~before) && is_on_both_sides(lists, *member);
        else if (bits == before && !count_with_number(&lists->older, before))
            return false; /* numbers in a row, of which it was one */
        else if (!(bits & ~free_bits))
            new_flags |= bits & gained;
    }
    return covers_an_old_flag && new_flags == gained;
}

/* A macro that is written as `A | B | C` names its own list. */
static bool gather_operands(Lists *lists, List *list)
{
    const Constant *macro = list->summary->macro;
    list->members.count = 0;
    for (size_t i = 0; macro && i < macro->uses.count; i++) {
        NamedValue *used = value_named(lists->comparison, list->side, macro->uses.items[i]);
        if (used && used->is_integer)
            vec_push(&lists->scratch, &list->members, used);
    }
    return list->members.count > 1;
}

static bool masks_its_members(Lists *lists, const Summary *mask)
{
    return (mask->role || is_union_of_all_flags(&lists->older)) &&
           gains_only_new_flags(lists, mask);
}

static bool masks_any_list(Lists *lists, const Summary *mask)
{
    if (gather_operands(lists, &lists->older) && gather_operands(lists, &lists->newer) &&
        masks_its_members(lists, mask))
        return true;
    if (gather(lists, mask, 0))
        return masks_its_members(lists, mask);
    for (size_t count = mask->subject.count; count; count--)
        if (gather(lists, mask, count) && masks_its_members(lists, mask))
            return true;
    return false;
}

bool is_last_and_named_as_marker(Comparison *comparison, const char *name)
{
    for (Era side = OLD_SIDE; side <= NEW_SIDE; side++) {
        Enumerator found = comparison_enumerator(comparison, side, name);
        const Type *owner = type_at(side ? comparison->after : comparison->before, found.owner);
        if (!found.member || found.member != &owner->members[owner->member_count - 1])
            return false;
    }
    return is_named_as_marker(name);
}

bool is_widened_mask(Comparison *comparison, const char *name)
{
    Lists lists = lists_of(comparison, name);
    const NamedValue *older = lists.older.summary;
    const NamedValue *newer = lists.newer.summary;
    if (!older || !newer || !older->is_integer || !newer->is_integer ||
        (older->number & ~newer->number))
        return false;
    Summary mask;
    read_summary(&mask, name, mask_roles);
    if (!mask.role && __builtin_popcountll((uint64_t)older->number) < FEWEST_UNNAMED_FLAGS)
        return false;
    bool masks = masks_any_list(&lists, &mask);
    arena_release(&lists.scratch);
    return masks;
}

bool keeps_its_bits(Comparison *comparison, const char *name)
{
    /* A small negative number is a code, which a wider result may be compared with. */
    enum { LOWEST_CODE = -4096 };
    const NamedValue *older = value_named(comparison, OLD_SIDE, name);
    const NamedValue *newer = value_named(comparison, NEW_SIDE, name);
    if (!older || !newer || !older->is_integer || !newer->is_integer ||
        (!older->macro && !newer->macro))
        return false;
    int64_t lower = older->number < newer->number ? older->number : newer->number;
    int64_t higher = older->number < newer->number ? newer->number : older->number;
    return lower >= INT32_MIN && lower < LOWEST_CODE && higher == (uint32_t)lower;
}

bool is_named_as_marker(const char *name)
{
    Summary marker;
    read_summary(&marker, name, marker_roles);
    return marker.role != NULL;
}
