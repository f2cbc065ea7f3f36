#include "abicheck/compare/naming.h"

#include "words.h"

#include "abicheck/base/text.h"

bool is_reserved_name(const char *name)
{
    static const char plain[] = " reserved rsvd resv rsv unused spare dummy filler mbz ";
    Words words = words_of(name);
    /* pad_h and left_padding are real members; so is reserved_size. */
    if (last_is(&words, " pad padding ") && (words.count == 1 || name[0] == '_'))
        return true;
    bool is_described =
        last_is(&words, " bits bytes words space future use fields flags ptr ptrs a b c d lo hi ");
    return last_is(&words, plain) || (is_described && any_is(&words, plain));
}

bool is_retired_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, " removed retired obsolete ");
}

/* The last `count` parts of a path. Those above say where the project is, not what the file is. */
static const char *path_tail(const char *path, unsigned count)
{
    for (size_t at = strlen(path); at; at--)
        if (path[at - 1] == '/' && --count == 0)
            return path + at;
    return path;
}

bool is_internal_path(const char *path)
{
    Words words = words_of(path_tail(path, 2));
    return any_is(&words, " internal internals private priv impl detail ") ||
           ends_with(path, "_p.h") || ends_with(path, "_int.h");
}

bool is_installed_path(const char *path)
{
    const char *tail = path_tail(path, 4);
    return starts_with(tail, "include/") || strstr(tail, "/include/");
}

static bool word_is(const Words *words, size_t index, const char *choices)
{
    return index < words->count && has_word(choices, words->items[index]);
}

bool is_counter_name(const char *name)
{
    static const char leading[] = " count max last num nr nb n number ";
    Words words = words_of(name);
    return last_is(&words, " count cnt max maximum last end num nr n number total sentinel ") ||
           (words.count > 1 && word_is(&words, words.count - 2, leading)) ||
           word_is(&words, 0, leading) || word_is(&words, 1, leading);
}

bool are_opposite_names(const char *first, const char *last)
{
    Words a = words_of(first);
    Words b = words_of(last);
    return (last_is(&a, " min minimum ") && last_is(&b, " max maximum ")) ||
           (last_is(&a, " begin start set cur current ") && last_is(&b, " end "));
}

bool is_version_name(const char *name, bool is_string)
{
    static const char version[] = " version ver vernum revision patchlevel subminor ";
    Words words = words_of(name);
    if (is_string)
        return any_is(&words, version) ||
               any_is(&words, " release copyright authors build date commit sha hash ") ||
               last_is(&words, " major minor micro patch ");
    /* FOO_ERR_VERSION and FOO_OPT_VERSION_CHECK are values that clients pass or test. */
    if (any_is(&words, " err error opt option flag flags cmd attr bad invalid get set order ") &&
        !word_is(&words, 0, " err error opt option flag flags cmd attr order "))
        return false;
    if (last_is(&words, version) || last_is(&words, " major minor micro patch tweak "))
        return true;
    bool is_part = last_is(
        &words, " num number code hex int id full date level serial build release rev extra pre ");
    for (size_t i = 0; i + 1 < words.count; i++)
        if (word_is(&words, i, " api abi ")
                ? word_is(&words, i + 1, version)
                : is_part && (word_is(&words, i, version) || word_is(&words, i, " release build ")))
            return true;
    return false;
}

bool names_are_related(const char *a, const char *b)
{
    Words first = words_of(a);
    Words second = words_of(b);
    if (first.count <= 2 && second.count <= 2)
        return true;
    for (size_t i = 1; i < first.count; i++)
        for (size_t j = 1; j < second.count; j++)
            if (same_string(first.items[i], second.items[j]))
                return true;
    return false;
}
