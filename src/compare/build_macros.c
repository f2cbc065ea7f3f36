/* Constants that describe a release or its build, and that no client passes to the library. Each
 * has a look-alike that is one of a family of values, and that family gives it away. */
#include "values.h"
#include "words.h"

#include "abicheck/base/text.h"

enum { SHORTEST_HASH = 6, SMALLEST_PACKED_VERSION = 1000 };

static const char version_words[] =
    " version ver vernum revision rev patchlevel subminor soversion timestamp ";
static const char version_parts[] = " major minor micro patch nano tweak ";

/* What may follow "version" or "release" in the name of a stamp. */
static const char stamp_details[] =
    " major minor micro patch nano tweak num number code hex int id full complete date time year"
    " month day level serial build release rev extra pre prerelease rc dev is stability status"
    " suffix str string text now current latest age point maintenance fix bugfix sub ";

/* A name with one of these is of a value that clients pass or test: FOO_ERR_VERSION. */
static const char passed_words[] =
    " err error opt option flag flags cmd attr bad invalid get set order key field prop property"
    " param hint ";

static bool is_string(const NamedValue *value)
{
    return value->text[0] == '"';
}

/* The length of a name without its last word, but with the underscore before it. */
static size_t stem_length(const char *name)
{
    const char *last = strrchr(name, '_');
    return last ? (size_t)(last - name) + 1 : 0;
}

static bool is_relative(const NamedValue *other, const NamedValue *value, size_t stem)
{
    return other != value && other->is_integer && strncmp(other->name, value->name, stem) == 0;
}

/* Release stamps. */

static bool is_version_word(const char *word)
{
    return has_word(version_words, word) || starts_with(word, "version") ||
           (ends_with(word, "version") && !ends_with(word, "conversion") &&
            !ends_with(word, "inversion"));
}

/* FOO_VERSION_1_2 names one version for good. */
static bool has_number_as_word(const char *name)
{
    for (const char *at = strchr(name, '_'); at; at = strchr(at + 1, '_')) {
        size_t digits = strspn(at + 1, "0123456789");
        if (digits && (!at[digits + 1] || at[digits + 1] == '_'))
            return true;
    }
    return false;
}

/* How many of its last words say which release this is: 2 in FOO_VERSION_MINOR. */
static size_t count_stamp_words(const char *name)
{
    Words words = words_of(name);
    size_t first = words.count;
    for (size_t i = words.count; i--;) {
        const char *word = words.items[i];
        bool is_last = i + 1 == words.count;
        if (is_version_word(word) || has_word(version_parts, word) || same_string(word, "date") ||
            (!is_last && has_word(" release build ", word)))
            first = i;
        else if (!has_word(stamp_details, word))
            break;
    }
    for (size_t i = 0; first == words.count && i + 1 < words.count; i++)
        if (has_word(" api abi ", words.items[i]) && is_version_word(words.items[i + 1]))
            first = i;
    for (size_t i = 1; i < first; i++)
        if (has_word(passed_words, words.items[i]))
            return 0;
    return has_number_as_word(name) ? 0 : words.count - first;
}

/* FOO_INFO_VERSION has a number of its own, next to that of FOO_INFO_VENDOR. */
static bool is_one_of_a_family(Comparison *comparison, Release release, const NamedValue *value)
{
    const ValueList *all = values_to_search(comparison, release);
    if (!all)
        return true;
    size_t stem = stem_length(value->name);
    uint64_t number = (uint64_t)value->number;
    bool has_neighbour = false;
    vec_each (other, all) {
        if (!is_relative(*other, value, stem) || count_stamp_words((*other)->name))
            continue;
        uint64_t near = (uint64_t)(*other)->number;
        if (near == number)
            return false;
        has_neighbour |=
            near + 1 == number || near == number + 1 || near * 2 == number || near == number * 2;
    }
    return has_neighbour;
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

static bool is_stamp_number(Comparison *comparison, const NamedValue *old, const NamedValue *new)
{
    size_t stamp_words = count_stamp_words(old->name);
    if (!stamp_words || (old->enumeration && !enum_holds_only_stamps(comparison, old)))
        return false;
    Words words = words_of(old->name);
    if (stamp_words > 1)
        return true;
    /* A stamp's number may land beside an unrelated one, but hardly on both sides. */
    if (is_one_of_a_family(comparison, OLD_SIDE, old) &&
        (!new || words.count > 2 || is_one_of_a_family(comparison, NEW_SIDE, new)))
        return false;
    return !last_is(&words, version_parts) || has_other_part(comparison, old);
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

static bool is_stamp_string(const NamedValue *old, const NamedValue *new)
{
    Words words = words_of(old->name);
    if (new &&spells_a_release(old) && spells_a_release(new))
        return true;
    if (any_is(&words, " sha hash commit git id "))
        if (strspn(old->text + 1, "0123456789abcdef") >= SHORTEST_HASH &&
            any_is(&words, " source git commit build scm vcs "))
            return true;
    /* A key such as "version" or "build-date" spells its own name, and has no number. */
    Words spelled = words_of(old->text);
    if (!has_digit(old) && any_is(&spelled, " version revision date copyright author authors "))
        return false;
    if (count_stamp_words(old->name) || any_is(&words, " copyright author authors "))
        return true;
    bool names_a_stamp = last_is(&words, " release build commit ");
    for (size_t i = 0; i < words.count; i++)
        names_a_stamp |= is_version_word(words.items[i]);
    return names_a_stamp && !has_number_as_word(old->name) && (has_digit(old) || has_digit(new));
}

static bool is_named_stamp(Comparison *comparison, const NamedValue *old, const NamedValue *new)
{
    return is_string(old) ? is_stamp_string(old, new) : is_stamp_number(comparison, old, new);
}

static bool uses_changed_stamp(Comparison *comparison, const NamedValue *value)
{
    for (size_t i = 0; value && value->macro && i < value->macro->uses.count; i++) {
        const NamedValue *old = value_named(comparison, OLD_SIDE, value->macro->uses.items[i]);
        const NamedValue *new = value_named(comparison, NEW_SIDE, value->macro->uses.items[i]);
        if (old && (!new || !same_string(old->text, new->text)) &&
            is_named_stamp(comparison, old, new))
            return true;
    }
    return false;
}

/* "foo/1.2" holds "1.2", and a number holds itself if it is too large for that to be chance. */
static bool holds_value(Comparison *comparison, const NamedValue *value, const NamedValue *part)
{
    if (!is_string(part))
        return part->number >= SMALLEST_PACKED_VERSION && same_string(value->text, part->text) &&
               !is_string(value) && (part->number & (part->number - 1));
    if (!is_string(value) || !skip_shape(part->text, "\"9.9"))
        return false;
    int length = (int)strlen(part->text) - 2;
    return strstr(value->text, arena_printf(comparison->arena, "%.*s", length, part->text + 1));
}

static bool repeats_a_stamp(Comparison *comparison, const NamedValue *old, const NamedValue *new)
{
    const ValueList *all = values_to_search(comparison, OLD_SIDE);
    for (size_t i = 0; all && i < all->count; i++) {
        const NamedValue *old_stamp = all->items[i];
        if (!holds_value(comparison, old, old_stamp))
            continue;
        const NamedValue *new_stamp = value_named(comparison, NEW_SIDE, old_stamp->name);
        if (new_stamp && !same_string(old_stamp->text, new_stamp->text) &&
            holds_value(comparison, new, new_stamp) &&
            is_named_stamp(comparison, old_stamp, new_stamp))
            return true;
    }
    return false;
}

bool is_release_stamp(Comparison *comparison, const char *name)
{
    const NamedValue *old = value_named(comparison, OLD_SIDE, name);
    const NamedValue *new = value_named(comparison, NEW_SIDE, name);
    if (!old)
        return false;
    if (is_named_stamp(comparison, old, new) || uses_changed_stamp(comparison, old) ||
        uses_changed_stamp(comparison, new))
        return true;
    return new && old->macro &&repeats_a_stamp(comparison, old, new);
}

/* Probes. */

static bool is_switch(const NamedValue *value)
{
    return value->macro && value->is_integer && (value->number == 0 || value->number == 1);
}

static bool is_feature_request(const char *name)
{
    return (name[0] == '_' && ends_with(name, "_SOURCE")) || starts_with(name, "__STDC_");
}

/* Whether the constants with this stem go on counting, or shifting, from 1. */
static bool is_among_flags(Comparison *comparison, const NamedValue *value, size_t stem)
{
    const ValueList *all = values_to_search(comparison, OLD_SIDE);
    if (!all)
        return true;
    vec_each (other, all)
        if (is_relative(*other, value, stem) && ((*other)->number == 2 || (*other)->number == 4) &&
            !count_stamp_words((*other)->name))
            return true;
    return false;
}

/* Two flags of one set cannot both be 1. */
static bool has_twin(Comparison *comparison, const NamedValue *value, size_t stem)
{
    const ValueList *all = values_to_search(comparison, OLD_SIDE);
    for (size_t i = 0; all && i < all->count; i++)
        if (is_relative(all->items[i], value, stem) && all->items[i]->number == 1 &&
            value->number == 1 && !value_uses(value, all->items[i]) &&
            !value_uses(all->items[i], value))
            return true;
    return false;
}

/* The offset of the first of these words in a name, if another word follows. */
static const char *find_word(const char *name, const char *const *words, size_t *length)
{
    for (; *words; words++) {
        const char *at = strstr(name, *words);
        *length = strlen(*words);
        if (at && (at == name || at[-1] == '_'))
            return at;
    }
    return NULL;
}

bool is_probe(Comparison *comparison, const char *name)
{
    static const char *const results[] = {"HAVE_", "HAS_", "CONFIG_", "SUPPORTS_", NULL};
    static const char *const choices[] = {"USE_", "WITH_", "ENABLE_", "DISABLE_", NULL};
    const NamedValue *old = value_named(comparison, OLD_SIDE, name);
    const NamedValue *new = value_named(comparison, NEW_SIDE, name);
    if (is_feature_request(name))
        return true;
    if (!old || !is_switch(old) || (new && !is_switch(new)))
        return false;
    size_t length = 0;
    const char *result = find_word(name, results, &length);
    const char *word = result ? result : find_word(name, choices, &length);
    if (!word) {
        Words words = words_of(name);
        return last_is(&words, " supported support available enabled defined included ") &&
               !any_is(&words, " not un err error ") &&
               !is_among_flags(comparison, old, stem_length(name));
    }
    size_t before_word = (size_t)(word - name);
    if (has_twin(comparison, old, before_word + length))
        return true;
    /* FOO_HAVE_X is held against the other FOO_HAVE_ names. FOO_OPEN_HAS_X and FOO_USE_X could
     * be flags, and are held against all that starts as they do. */
    bool follows_only_a_prefix = strcspn(name, "_") + 1 >= before_word;
    return !is_among_flags(comparison, old,
                           result && follows_only_a_prefix ? before_word + length : before_word);
}
