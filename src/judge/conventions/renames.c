/* Whether a constant that is gone lives on under another name. An equal value is not enough, since
 * most values are small numbers. */
#include "constant_roles.h"
#include "role_names.h"
#include "values.h"

#include "abicheck/base/words.h"

#include <string.h>

enum { MOST_CANDIDATES = 64, SHORTEST_STEM = 3, SMALLEST_RARE_NUMBER = 256 };

/* An abbreviation, as LEN and LENGTH, or a mended slip, as APEND and APPEND. */
static bool are_spelled_alike(const char *a, const char *b)
{
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    size_t shorter = a_length < b_length ? a_length : b_length;
    size_t head = shared_length(a, b);
    size_t tail = 0;
    while (head + tail < shorter && a[a_length - 1 - tail] == b[b_length - 1 - tail])
        tail++;
    /* A new beginning, as in SYNC and ASYNC, is a new meaning. */
    return head > 1 && shorter >= SHORTEST_STEM && head + tail + (shorter > 5) >= shorter;
}

static bool has_alike(const Words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (same_string(words->items[i], word) || are_spelled_alike(words->items[i], word))
            return true;
    return false;
}

static size_t count_shared(const Words *first, const Words *second)
{
    size_t shared = 0;
    for (size_t i = 0; i < first->count; i++)
        shared += has_alike(second, first->items[i]);
    return shared;
}

static bool is_rare(const NamedValue *value)
{
    uint64_t number = (uint64_t)value->number;
    if (!value->is_integer)
        return strlen(value->text) > strlen("\"ab\"");
    return value->number >= SMALLEST_RARE_NUMBER && !is_one_bit(number) && (number & (number + 1));
}

/* The words that two names start with alike, which all of a family do. */
static size_t family_length(const Words *a, const Words *b)
{
    size_t length = 0;
    while (length < a->count && length < b->count &&
           same_string(a->items[length], b->items[length]))
        length++;
    return length;
}

/* How many words two names have in common, or 0 if that is too few: it takes half of the longer
 * name, and a word beyond their family's; or all of the old name. With a rare value, one word is
 * enough. */
static size_t kinship(const NamedValue *older, const NamedValue *newer)
{
    Words before = words_of(older->name);
    Words after = words_of(newer->name);
    size_t shared = count_shared(&before, &after);
    size_t longer = before.count > after.count ? before.count : after.count;
    bool is_close = shared >= 2 && shared * 2 >= longer &&
                    (shared > family_length(&before, &after) || shared == after.count);
    if (is_close || shared == before.count || is_rare(older))
        return shared;
    return before.count == 2 && after.count == 2 && same_string(before.items[1], after.items[1]);
}

/* `#define OLD_NAME NEW_NAME` is dropped, and NEW_NAME stays. */
static const char *aliased_name(Comparison *comparison, const NamedValue *older)
{
    for (size_t i = 0; older->macro && i < older->macro->uses.count; i++) {
        const NamedValue *used = value_named(comparison, NEW_SIDE, older->macro->uses.items[i]);
        if (used && same_string(used->text, older->text))
            return used->name;
    }
    return NULL;
}

const char *constant_heir(Comparison *comparison, const char *name)
{
    const NamedValue *older = value_named(comparison, OLD_SIDE, name);
    if (!older)
        return NULL;
    const ValueList *candidates = newcomers_with_value(comparison, older->text);
    const char *heir = NULL;
    size_t closest = 0;
    for (size_t i = 0; candidates && i < candidates->count && i < MOST_CANDIDATES; i++) {
        const NamedValue *newer = candidates->items[i];
        size_t shared = kinship(older, newer);
        if (shared > closest && may_be_heir(name, newer->name)) {
            heir = newer->name;
            closest = shared;
        }
    }
    return heir ? heir : aliased_name(comparison, older);
}

bool is_placeholder(const char *name)
{
    return is_digit(name[strlen(name) - 1]) && (is_reserved_name(name) || is_retired_name(name));
}

static bool has_alike_words_of(const char *name, const char *other)
{
    Words words = words_of(name);
    Words others = words_of(other);
    return count_shared(&others, &words) == others.count;
}

bool may_be_heir(const char *older, const char *newer)
{
    return !is_reserved_name(newer) && !is_retired_name(newer) &&
           (!is_named_as_marker(newer) || is_named_as_marker(older) ||
            has_alike_words_of(newer, older));
}

unsigned likeness_of_names(const char *first, const char *second)
{
    Words before = words_of(first);
    Words after = words_of(second);
    size_t shared = count_shared(&before, &after);
    return shared ? (unsigned)(shared * 200 / (before.count + after.count)) : 0;
}

bool are_akin(const char *first, const char *second)
{
    Words before = words_of(first);
    Words after = words_of(second);
    size_t shared = count_shared(&before, &after);
    return shared > family_length(&before, &after) || shared == before.count ||
           shared == after.count;
}
