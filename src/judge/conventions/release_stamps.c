/*
 * Constants that say which release this is, and so change in every release.
 *
 * A name that ends in words such as VERSION or BUILD_DATE suggests one. Its relatives can refute
 * that: the constants whose names start alike. Here it is the key of a query, which clients pass:
 *
 *     #define FOO_INFO_VENDOR  1
 *     #define FOO_INFO_VERSION 2
 *
 * A constant of any name is a stamp too if it is made of one, as "foo/1.2" is of "1.2".
 */
#include "constant_roles.h"
#include "values.h"
#include "vocabulary.h"

#include "abicheck/base/words.h"

#include <string.h>

enum { SHORTEST_HASH = 6, SMALLEST_PACKED_VERSION = 1000 };

static bool is_string(const NamedValue *value)
{
    return value->text[0] == '"';
}

static bool is_version_word(const char *word)
{
    return has_word(version_words, word) || starts_with(word, "version") ||
           (ends_with(word, "version") && !ends_with(word, "conversion") &&
            !ends_with(word, "inversion"));
}

/* FOO_VERSION_1_2 and FOO_TLS1_2_VERSION each name one version for good. */
static bool names_one_version(const char *name)
{
    for (const char *at = strchr(name, '_'); at; at = strchr(at + 1, '_')) {
        size_t digits = strspn(at + 1, "0123456789");
        if (digits && (!at[digits + 1] || (at > name && is_digit(at[-1]))))
            return true;
    }
    return false;
}

static bool is_stamp_phrase(const char *word, const char *last)
{
    return (has_word(interface_words, word) && same_string(last, "level")) ||
           (has_word(aged_words, word) && same_string(last, "age"));
}

size_t count_stamp_words(const char *name)
{
    Words words = words_of(name);
    size_t first = words.count;
    for (size_t i = words.count; i--;) {
        const char *word = words.items[i];
        bool is_last = i + 1 == words.count;
        if (is_version_word(word) || has_word(version_parts, word) || same_string(word, "date") ||
            (!is_last && has_word(stamp_starts, word)) ||
            (i + 2 == words.count && is_stamp_phrase(word, words.items[i + 1])))
            first = i;
        else if (!has_word(stamp_details, word))
            break;
    }
    for (size_t i = 0; first == words.count && i + 1 < words.count; i++)
        if (has_word(interface_words, words.items[i]) && is_version_word(words.items[i + 1]))
            first = i;
    /* Before the parts of a version, such a word is the library's name: GPG_ERROR_VERSION_NUMBER.
     */
    bool is_detailed = words.count - first > 1 && is_version_word(words.items[first]);
    for (size_t i = 1; i < first; i++)
        if ((has_word(error_words, words.items[i]) && !is_detailed) ||
            ((i == 1 || i + 1 == first) && has_word(passed_words, words.items[i])))
            return 0;
    return names_one_version(name) ? 0 : words.count - first;
}

static bool are_neighbours(uint64_t a, uint64_t b)
{
    uint64_t lower = a < b ? a : b;
    uint64_t higher = a < b ? b : a;
    return higher == lower + 1 || (higher == lower * 2 && !(lower & (lower - 1)));
}

/* FOO_INFO_VERSION has a number of its own, next to that of FOO_INFO_VENDOR or one
 * more even step from two such. */
static bool is_numbered_among(Comparison *comparison, Era side, const NamedValue *value,
                              size_t stem)
{
    const ValueList *all = values_to_search(comparison, side);
    if (!all)
        return true;
    bool has_neighbour = false;
    uint64_t step = UINT64_MAX;      /* down to the nearest relative */
    uint64_t next_step = UINT64_MAX; /* and to the one below that */
    vec_each (other, all) {
        if (!is_relative(*other, value, stem))
            continue;
        bool is_equal = (*other)->number == value->number;
        bool is_neighbour = are_neighbours((uint64_t)(*other)->number, (uint64_t)value->number);
        uint64_t distance = (uint64_t)value->number - (uint64_t)(*other)->number;
        bool is_near = (*other)->number < value->number && distance < next_step && distance != step;
        if ((!is_equal && !is_neighbour && !is_near) || count_stamp_words((*other)->name))
            continue;
        if (is_equal)
            return false;
        has_neighbour |= is_neighbour;
        if (is_near) {
            next_step = distance < step ? step : distance;
            step = distance < step ? distance : step;
        }
    }
    return has_neighbour || next_step - step == step;
}

/* A family's names start alike, in more than the library's prefix. A stamp may land next to an
 * unrelated number, so that has to hold on both sides unless only the last word differs. */
static bool is_one_of_a_family(Comparison *comparison, const NamedValue *older,
                               const NamedValue *newer)
{
    const char *name = older->name;
    const char *prefix_end = strchr(name, '_');
    const char *end = prefix_end ? strchr(prefix_end + 1, '_') : NULL;
    for (size_t tries = 0; end && tries < MOST_WORDS; end = strchr(end + 1, '_'), tries++) {
        size_t stem = (size_t)(end - name) + 1;
        if (count_stamp_words(arena_printf(comparison->arena, "%.*s", (int)stem, name)))
            break;
        if (is_numbered_among(comparison, OLD_SIDE, older, stem) &&
            (!newer || stem == stem_length(name) ||
             is_numbered_among(comparison, NEW_SIDE, newer, stem)))
            return true;
    }
    /* With only the prefix in common, a neighbour is chance unless the numbers are large. */
    return prefix_end && older->number >= SMALLEST_PACKED_VERSION &&
           is_numbered_among(comparison, OLD_SIDE, older, (size_t)(prefix_end - name) + 1);
}

/* FOO_MAJOR is a version beside FOO_MINOR or FOO_VERSION, and MAT_ROW_MAJOR has neither. */
static bool has_other_part(Comparison *comparison, const NamedValue *value)
{
    const ValueList *all = values_to_search(comparison, OLD_SIDE);
    size_t stem = stem_length(value->name);
    for (size_t i = 0; all && i < all->count; i++) {
        const NamedValue *other = all->items[i];
        if (other == value || strncmp(other->name, value->name, stem) != 0)
            continue;
        Words rest = words_of(other->name + stem);
        if (rest.count && count_stamp_words(other->name) >= rest.count)
            return true;
    }
    return false;
}

static bool enum_holds_only_stamps(Comparison *comparison, const NamedValue *value)
{
    const Type *enumeration = type_at(comparison->before, value->enumeration);
    if (enumeration->member_count > MOST_WORDS)
        return false;
    for (uint32_t i = 0; i < enumeration->member_count; i++)
        if (!count_stamp_words(enumeration->members[i].name))
            return false;
    return true;
}

/* FOO_VERSION_STEP beside FOO_VERSION_MINOR, or FOO_BUILD beside FOO_MINOR. */
static bool is_further_part(Comparison *comparison, const char *name)
{
    Words words = words_of(name);
    bool follows_version = words.count > 1 && is_version_word(words.items[words.count - 2]);
    if (follows_version ? last_is(&words, measure_words) : !last_is(&words, further_parts))
        return false;
    const char *minor = arena_printf(comparison->arena, "%.*sMINOR", (int)stem_length(name), name);
    return count_stamp_words(minor) && value_named(comparison, OLD_SIDE, minor) &&
           !names_one_version(name);
}

/* A small FOO_TYPE_DATE is no date, and FOO_SORT_REV or FOO_ALIGN_VER no version. */
static bool has_other_meaning(Comparison *comparison, const NamedValue *value, const Words *words)
{
    if (!value->is_integer || value->number >= SMALLEST_PACKED_VERSION)
        return false;
    if (last_is(words, date_words))
        return true;
    return last_is(words, short_version_words) && words->count > 2 &&
           !any_is(words, versioned_things) && !has_other_part(comparison, value);
}

static bool is_stamp_number(Comparison *comparison, const NamedValue *older,
                            const NamedValue *newer)
{
    size_t stamp_words = count_stamp_words(older->name);
    if (!stamp_words && !is_further_part(comparison, older->name))
        return false;
    if (older->enumeration && !enum_holds_only_stamps(comparison, older))
        return false;
    Words words = words_of(older->name);
    if (stamp_words == 1 && last_is(&words, version_parts) && !has_other_part(comparison, older))
        return false;
    if (stamp_words == 1 && has_other_meaning(comparison, older, &words))
        return false;
    /* What only its neighbours vouch for has to stand apart from flags of the same stem. */
    if (!stamp_words && is_numbered_among(comparison, OLD_SIDE, older, stem_length(older->name)) &&
        (!newer || is_numbered_among(comparison, NEW_SIDE, newer, stem_length(older->name))))
        return false;
    return !is_one_of_a_family(comparison, older, newer);
}

/* In `shape`, 9 stands for one digit or more. Returns what follows, or NULL. */
static const char *skip_shape(const char *text, const char *shape)
{
    for (; *shape; shape++) {
        size_t length = *shape == '9' ? strspn(text, "0123456789") : *text == *shape;
        if (!length)
            return NULL;
        text += length;
    }
    return text;
}

/* "1.2.3" or "2031-02-01", but no address such as "10.0.0.1". */
static bool spells_a_release(const NamedValue *value)
{
    const char *rest = skip_shape(value->text, "\"9.9.9");
    return (rest && *rest != '.') || skip_shape(value->text, "\"9-9-9");
}

static bool has_digit(const NamedValue *value)
{
    return value && strpbrk(value->text, "0123456789");
}

static bool is_stamp_string(const NamedValue *older, const NamedValue *newer)
{
    Words words = words_of(older->name);
    if (newer && spells_a_release(older) && spells_a_release(newer))
        return true;
    if (any_is(&words, hash_words))
        if (strspn(older->text + 1, "0123456789abcdef") >= SHORTEST_HASH &&
            any_is(&words, source_words))
            return true;
    /* A key such as "version" or "build-date" spells its own name, and has no number. */
    Words spelled = words_of(older->text);
    if (!has_digit(older) && any_is(&spelled, key_words))
        return false;
    bool is_phrase = older->text[strcspn(older->text, " @.0123456789")];
    if (count_stamp_words(older->name) || any_is(&words, repository_words) ||
        (is_phrase && any_is(&words, credit_words)))
        return true;
    bool names_a_stamp = last_is(&words, stamp_endings);
    for (size_t i = 0; i < words.count; i++)
        names_a_stamp |= is_version_word(words.items[i]);
    return names_a_stamp && !names_one_version(older->name) &&
           (has_digit(older) || has_digit(newer));
}

/* A relocatable package is built in a new folder each time. Its name is padded, to leave room for
 * the real one when the package is installed. Returns what follows that name, or NULL. */
static const char *past_build_prefix(const NamedValue *value)
{
    const char *padding = value && is_string(value) ? strstr(value->text, "_placehold_") : NULL;
    return padding ? padding + strcspn(padding, "/\"") : NULL;
}

static bool is_named_stamp(Comparison *comparison, const NamedValue *older, const NamedValue *newer)
{
    return is_string(older) ? is_stamp_string(older, newer)
                            : is_stamp_number(comparison, older, newer);
}

static bool uses_changed_stamp(Comparison *comparison, const NamedValue *value)
{
    for (size_t i = 0; value && value->macro && i < value->macro->uses.count; i++) {
        const NamedValue *older = value_named(comparison, OLD_SIDE, value->macro->uses.items[i]);
        const NamedValue *newer = value_named(comparison, NEW_SIDE, value->macro->uses.items[i]);
        if (older && (!newer || !same_string(older->text, newer->text)) &&
            is_named_stamp(comparison, older, newer))
            return true;
    }
    return false;
}

/* "foo/1.2" holds "1.2", and a number holds itself if it is too large for that to be chance. */
static bool holds_value(Comparison *comparison, const NamedValue *value, const NamedValue *part)
{
    if (!is_string(part))
        return part->number >= SMALLEST_PACKED_VERSION && same_string(value->text, part->text) &&
               !is_string(value) && !is_one_bit((uint64_t)part->number);
    if (!is_string(value) || !skip_shape(part->text, "\"9.9"))
        return false;
    int length = (int)strlen(part->text) - 2;
    return strstr(value->text, arena_printf(comparison->arena, "%.*s", length, part->text + 1));
}

static bool repeats_a_stamp(Comparison *comparison, const NamedValue *older,
                            const NamedValue *newer)
{
    const ValueList *all = values_to_search(comparison, OLD_SIDE);
    for (size_t i = 0; all && i < all->count; i++) {
        const NamedValue *old_stamp = all->items[i];
        if (!holds_value(comparison, older, old_stamp))
            continue;
        const NamedValue *new_stamp = value_named(comparison, NEW_SIDE, old_stamp->name);
        if (new_stamp && !same_string(old_stamp->text, new_stamp->text) &&
            holds_value(comparison, newer, new_stamp) &&
            is_named_stamp(comparison, old_stamp, new_stamp))
            return true;
    }
    return false;
}

bool is_release_stamp(Comparison *comparison, const char *name)
{
    const NamedValue *older = value_named(comparison, OLD_SIDE, name);
    const NamedValue *newer = value_named(comparison, NEW_SIDE, name);
    if (!older)
        return false;
    if (past_build_prefix(older) && same_string(past_build_prefix(older), past_build_prefix(newer)))
        return true;
    if (is_named_stamp(comparison, older, newer) || uses_changed_stamp(comparison, older) ||
        uses_changed_stamp(comparison, newer))
        return true;
    return newer && older->macro && repeats_a_stamp(comparison, older, newer);
}

/*
 * Numbers count by their values, so "1.10" follows "1.9". A suffix may go: "1.2" follows "1.2-rc".
 */
static bool rises(const NamedValue *older, const NamedValue *newer)
{
    if (older->is_integer && newer->is_integer)
        return newer->number > older->number;
    return compare_naturally(older->text, newer->text) < 0 ||
           shared_length(older->text, newer->text) + 1 >= strlen(newer->text);
}

bool is_rising_version(Comparison *comparison, const char *name)
{
    const NamedValue *older = value_named(comparison, OLD_SIDE, name);
    const NamedValue *newer = value_named(comparison, NEW_SIDE, name);
    return older && newer && rises(older, newer) &&
           (count_stamp_words(name) || is_further_part(comparison, name)) &&
           is_named_stamp(comparison, older, newer);
}

/* A packed version may be meant in hexadecimal or in decimal, as 0x0208 and 21004 are. */
static bool start_alike(uint64_t before, uint64_t after, uint64_t base)
{
    while (before >= base && after >= base) {
        before /= base;
        after /= base;
    }
    return before == after;
}

bool changes_leading_part(Comparison *comparison, const char *name)
{
    enum { BYTE = 256, TWO_DIGITS = 100 };
    const NamedValue *older = value_named(comparison, OLD_SIDE, name);
    const NamedValue *newer = value_named(comparison, NEW_SIDE, name);
    Words words = words_of(name);
    if (!older || !newer || last_is(&words, later_parts))
        return false;
    /* An alias for the latest of several versions, all of which the library still takes. */
    const NamedValue *named = older->macro && older->macro->uses.count == 1
                                  ? value_named(comparison, NEW_SIDE, older->macro->uses.items[0])
                                  : NULL;
    if (named && same_string(named->text, older->text))
        return false;
    if (!older->is_integer)
        return shared_length(older->text, newer->text) <= strcspn(older->text, ".");
    return !start_alike((uint64_t)older->number, (uint64_t)newer->number, BYTE) &&
           !start_alike((uint64_t)older->number, (uint64_t)newer->number, TWO_DIGITS);
}
