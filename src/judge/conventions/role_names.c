#include "role_names.h"

#include "naming.h"

#include "abicheck/base/text.h"
#include "abicheck/base/words.h"

#include <string.h>

static const char initializer_words[] = " init initialize initialise initializer initialiser ";

/* The words of a type's name, without the _t or _s that only says what kind of name it is. */
static Words words_of_type(const char *name)
{
    Words words = words_of(name);
    if (words.count > 1 && last_is(&words, " t s st struct type "))
        words.count--;
    return words;
}

bool is_count_name(const char *name)
{
    Words words = words_of(name);
    bool is_glued = words.count == 1 &&
                    ((name[0] == 'n' && ends_with(name, "s")) || starts_with(name, "num") ||
                     ends_with(name, "count") || ends_with(name, "cnt") || ends_with(name, "len"));
    return is_glued || any_is(&words, " count cnt num number n nr nb nmemb len length size ") ||
           last_is(&words, " max capacity cap used argc total entries items elements ");
}

bool is_one_word(const char *name)
{
    return words_of(name).count == 1;
}

bool counts_name(const char *count, const char *things)
{
    enum { SHORTEST_NOUN = 3 };
    Words counted = words_of(things);
    Words words = words_of(count);
    if (!counted.count)
        return false;
    char *noun = counted.items[counted.count - 1];
    if (ends_with(noun, "s"))
        noun[strlen(noun) - 1] = '\0';
    for (size_t i = 0; i < words.count && strlen(noun) >= SHORTEST_NOUN; i++)
        if (strstr(words.items[i], noun))
            return true;
    return false;
}

bool is_output_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, " out output result ret dst dest storage ");
}

bool is_creator_name(const char *name)
{
    Words words = words_of(name);
    return any_is(
        &words, " new create alloc allocate make open init connect parse load dup clone compile ");
}

bool is_destroyer_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, " free destroy delete del dealloc dispose release unref close done ");
}

bool is_initializer_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, initializer_words);
}

bool is_filler_name(const char *name, const char *type_name)
{
    Words words = words_of(name);
    Words type = words_of_type(type_name);
    return last_is(&words, " default defaults ") ||
           (type.count && any_is(&words, " get query fill ") &&
            same_string(words.items[words.count - 1], type.items[type.count - 1]));
}

const char *bare_name(Arena *arena, const char *name)
{
    Words words = words_of_type(name);
    Text text = {.arena = arena};
    for (size_t i = 0; i < words.count; i++)
        if (!has_word(initializer_words, words.items[i]))
            text_add(&text, words.items[i]);
    return text_string(&text);
}

bool is_plural(const char *name)
{
    enum { SHORTEST_PLURAL = 4 };
    Words words = words_of(name ? name : "");
    const char *word = words.items[words.count ? words.count - 1 : 0];
    size_t length = strlen(word);
    return length >= SHORTEST_PLURAL && word[length - 1] == 's' &&
           !strchr("aisu", word[length - 2]);
}

bool is_list_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, " list all array table enumerate begin ");
}

bool is_plural_type(const char *type_name)
{
    Words words = words_of_type(type_name);
    return words.count && is_plural(words.items[words.count - 1]);
}

bool mentions_type(const char *name, const char *type_name)
{
    Words words = words_of(name);
    Words type = words_of_type(type_name);
    for (size_t i = 0; type.count && i < words.count; i++)
        if (same_string(words.items[i], type.items[type.count - 1]))
            return true;
    return false;
}

bool share_prefix(const char *first, const char *second)
{
    Words one = words_of(first);
    Words other = words_of(second);
    return one.count && other.count && same_string(one.items[0], other.items[0]);
}

bool is_spare_name(const char *name)
{
    Words words = words_of(name);
    bool is_statistic =
        last_is(&words, " reserved unused spare ") &&
        any_is(&words,
               " bytes size count num nr total is has mem memory space pages blocks slots ");
    return is_reserved_name(name) && !is_statistic;
}

SizeName size_name_of(const char *name)
{
    Words words = words_of(name);
    if (last_is(&words, " structsize cbsize argsz ") || any_is(&words, " sizeof ") ||
        (words.count == 1 && last_is(&words, " cb ")))
        return SIZE_OF_STRUCT;
    if (words.count > 1 && any_is(&words, " size sz ") &&
        any_is(&words, " struct structure self this cb "))
        return SIZE_OF_STRUCT;
    if (last_is(&words, " len length ") && any_is(&words, " struct structure "))
        return SIZE_OF_STRUCT;
    if (words.count == 1 && last_is(&words, " sz "))
        return SIZE_TERSE;
    bool has_plain_start =
        words.count == 1 || (words.count == 2 && any_is(&words, " dw n u ui ul "));
    return has_plain_start && last_is(&words, " size ") ? SIZE_PLAIN : SIZE_NOT_NAMED;
}

bool is_payload_name(const char *name)
{
    Words words = words_of(name);
    bool is_alone = words.count == 1 || (words.count == 2 && any_is(&words, " p lp "));
    return is_alone &&
           last_is(&words, " data buf buffer bytes payload ptr p base addr items value ");
}

bool is_options_name(const char *type_name)
{
    Words words = words_of_type(type_name);
    return any_is(&words, " ops ") ||
           last_is(&words, " opts options params parameters config cfg conf settings attr attrs "
                           "args callbacks hooks ");
}
