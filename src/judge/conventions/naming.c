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

bool is_in_internal_scope(const char *name)
{
    size_t length = strcspn(name, "(<");
    for (const char *end; (end = strstr(name, "::")) && end < name + length;
         name = end + strlen("::")) {
        char scope[LONGEST_WORD + 1] = {0};
        if (end - name <= LONGEST_WORD &&
            has_word(internal_scopes, memcpy(scope, name, (size_t)(end - name))))
            return true;
        length -= (size_t)(end - name) + strlen("::");
    }
    return false;
}

bool is_helper_name(const char *name)
{
    return name[0] == '_' || ends_with(name, "_") || strstr(name, "::_") ||
           is_in_internal_scope(name);
}
