#include "naming.h"

#include "vocabulary.h"

#include "abicheck/base/text.h"
#include "abicheck/base/words.h"

#include <string.h>

bool is_reserved_name(const char *name)
{
    Words words = words_of(name);
    /* pad_h and left_padding are real members; so is reserved_size. */
    if (last_is(&words, padding_words) &&
        (words.count == 1 || name[0] == '_' || any_is(&words, padding_purposes)))
        return true;
    /* Without a number, it may be the result of a task. */
    if (words.count == 1 && last_is(&words, future_word) && is_digit(name[strlen(name) - 1]))
        return true;
    bool is_described = last_is(&words, room_nouns);
    return last_is(&words, reserved_words) || (is_described && any_is(&words, reserved_words));
}

bool is_retired_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, retired_words);
}

bool is_helper_name(const char *name)
{
    return name[0] == '_' || ends_with(name, "_") || strstr(name, "::_") ||
           strstr(name, "detail::") || strstr(name, "internal::");
}
