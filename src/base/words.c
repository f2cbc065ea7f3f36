#include "abicheck/base/words.h"

#include "abicheck/base/text.h"

Words words_of(const char *name)
{
    Words words = {0};
    size_t length = 0;
    for (const char *at = name; *at; at++) {
        bool is_letter = is_upper(*at) || is_lower(*at);
        bool starts_word = !length || (is_upper(*at) && (is_lower(at[-1]) || is_lower(at[1])));
        if (is_letter && starts_word) {
            words.count += words.count < MOST_WORDS;
            memset(words.items[words.count - 1], 0, sizeof words.items[0]);
            length = 0;
        }
        if (!is_letter)
            length = 0;
        else if (length < LONGEST_WORD)
            words.items[words.count - 1][length++] = (char)(*at | ' ');
    }
    return words;
}

bool last_is(const Words *words, const char *choices)
{
    return words->count && has_word(choices, words->items[words->count - 1]);
}

bool any_is(const Words *words, const char *choices)
{
    for (size_t i = 0; i < words->count; i++)
        if (has_word(choices, words->items[i]))
            return true;
    return false;
}
