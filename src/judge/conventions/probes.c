/*
 * Probes: macros that tell the preprocessor how the library was built, such as FOO_HAVE_ZLIB.
 *
 * A flag that clients pass to the library can have such a name and the value 1 too. Its relatives,
 * the constants with the same stem, give it away:
 *
 *     FOO_HAVE_ZLIB 1, FOO_HAVE_LZMA 1    probes: two flags would not share a value
 *     FOO_USE_CACHE 1, FOO_USE_MMAP 2     flags: they go on counting
 */
#include "constant_roles.h"
#include "values.h"
#include "vocabulary.h"

#include "abicheck/base/path.h"
#include "abicheck/base/words.h"

#include <stdio.h>
#include <string.h>

static bool is_switch(const NamedValue *value)
{
    return value->macro && value->is_integer && (value->number == 0 || value->number == 1);
}

static bool is_feature_request(const char *name)
{
    return (name[0] == '_' && ends_with(name, "_SOURCE")) || starts_with(name, "__STDC_");
}

/* What a header defines for compilers whose own headers lack it. */
static bool is_standard_macro(const char *name)
{
    return has_word(standard_macros, name) ||
           (starts_with(name, "PRI") && is_lower(name[strlen("PRI")]));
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

/*
 * FOO_USE_DEFAULT and FOO_USE_CUSTOM, alone with their stem, trade 0 and 1: they are two choices.
 */
static bool trades_with_only_relative(Comparison *comparison, const NamedValue *value, size_t stem)
{
    const ValueList *all = values_to_search(comparison, OLD_SIDE);
    const NamedValue *relative = NULL;
    for (size_t i = 0; all && i < all->count; i++) {
        if (!is_relative(all->items[i], value, stem))
            continue;
        if (relative)
            return false;
        relative = all->items[i];
    }
    const NamedValue *heir = relative ? value_named(comparison, NEW_SIDE, relative->name) : NULL;
    return heir && relative->number != value->number && heir->number == value->number;
}

/* FOO_EXT_soft_shadows is 1, as every other extension's name is. */
static bool announces_an_extension(Comparison *comparison, const NamedValue *value)
{
    size_t prefix = strcspn(value->name, "_") + 1;
    size_t vendor = value->name[prefix - 1] ? prefix + strcspn(value->name + prefix, "_") + 1 : 0;
    return vendor && value->name[vendor - 1] && is_lower(value->name[vendor]) &&
           has_twin(comparison, value, vendor) &&
           !is_among_flags(comparison, value, stem_length(value->name));
}

/* Where a name has one of these words and goes on, or NULL. */
static const char *find_word(const char *name, const char *words, size_t *length)
{
    for (const char *at = name, *end; (end = strchr(at, '_')); at = end + 1) {
        char word[LONGEST_WORD + 1];
        snprintf(word, sizeof word, "%.*s", (int)(end - at), at);
        *length = (size_t)(end - at) + 1;
        if (has_word(words, word))
            return at;
    }
    return NULL;
}

bool is_probe(Comparison *comparison, const char *name, bool is_tested)
{
    const NamedValue *older = value_named(comparison, OLD_SIDE, name);
    const NamedValue *newer = value_named(comparison, NEW_SIDE, name);
    if (is_feature_request(name) || (!newer && is_standard_macro(name)))
        return true;
    size_t length = 0;
    const char *result = find_word(name, probe_results, &length);
    if (result && is_tested)
        return true;
    if (!older || !is_switch(older) || (newer && !is_switch(newer)))
        return false;
    if (!newer && announces_an_extension(comparison, older))
        return true;
    size_t prefix = strcspn(name, "_") + 1;
    /* In FOO_KIND_BASE_CONFIG_EXT the word is a noun. */
    if (result && starts_with(result, "CONFIG_") && result > name + prefix)
        return false;
    const char *word = result ? result : find_word(name, probe_choices, &length);
    if (!word) {
        Words words = words_of(name);
        return ((words.count > 2 && last_is(&words, feature_endings)) ||
                last_is(&words, guard_endings) || any_is(&words, build_words)) &&
               !any_is(&words, denial_words) &&
               !(newer && trades_with_only_relative(comparison, older, stem_length(name))) &&
               !is_among_flags(comparison, older, stem_length(name));
    }
    size_t before_word = (size_t)(word - name);
    if (newer && trades_with_only_relative(comparison, older, before_word + length))
        return false;
    if (has_twin(comparison, older, before_word + length))
        return true;
    /* FOO_HAVE_X is held against the other FOO_HAVE_ names. FOO_OPEN_HAS_X and FOO_USE_X could
     * be flags, and are held against all that starts as they do. */
    bool follows_only_a_prefix = prefix >= before_word;
    return !is_among_flags(comparison, older,
                           result && follows_only_a_prefix ? before_word + length : before_word);
}

bool is_named_as_choice(const char *macro)
{
    size_t length = 0;
    return find_word(macro, probe_choices, &length) != NULL;
}

bool may_record_choice(const char *include, const char *macro, const char *symbol)
{
    Words file = words_of(path_name(include));
    Words path = words_of(include);
    Words own = words_of(symbol);
    Words name = words_of(macro);
    file.count -= file.count > 1;
    if (last_is(&file, generated_header_words))
        return false;
    /* Another project's header sets macros of its own prefix. */
    return !strchr(include, '/') || same_string(path.items[0], own.items[0]) ||
           starts_with(name.items[0], path.items[0]) || any_is(&file, build_record_words);
}
