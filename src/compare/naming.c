#include "abicheck/compare/naming.h"

#include "words.h"

#include "abicheck/base/text.h"

bool is_reserved_name(const char *name)
{
    static const char plain[] = " reserved rsvd resv rsv unused spare dummy filler mbz rfu ";
    Words words = words_of(name);
    /* pad_h and left_padding are real members; so is reserved_size. */
    if (last_is(&words, " pad padding ") &&
        (words.count == 1 || name[0] == '_' || any_is(&words, " abi future ")))
        return true;
    /* Without a number, it may be the result of a task. */
    if (words.count == 1 && last_is(&words, " future ") && is_digit(name[strlen(name) - 1]))
        return true;
    bool is_described = last_is(
        &words,
        " bits bytes words space future use fields flags ptr ptrs int enum bool a b c d lo hi ");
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
