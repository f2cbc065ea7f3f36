#include "naming.h"

#include "abicheck/base/text.h"
#include "abicheck/base/words.h"

#include <string.h>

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

bool is_helper_name(const char *name)
{
    return name[0] == '_' || ends_with(name, "_") || strstr(name, "::_") ||
           strstr(name, "detail::") || strstr(name, "internal::");
}
