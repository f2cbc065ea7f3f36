#include "abicheck/compare/role_names.h"

#include "words.h"

#include "abicheck/base/text.h"

bool is_count_name(const char *name)
{
    Words words = words_of(name);
    bool is_glued = words.count == 1 &&
                    ((name[0] == 'n' && ends_with(name, "s")) || starts_with(name, "num") ||
                     ends_with(name, "count") || ends_with(name, "cnt") || ends_with(name, "len"));
    return is_glued || any_is(&words, " count cnt num number n nr nb nmemb len length size ") ||
           last_is(&words, " max capacity total entries items elements ");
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
    return any_is(&words, " new create alloc allocate make open init ");
}

bool is_destroyer_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, " free destroy delete dealloc release unref close ");
}

bool is_initializer_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, " init initialize initialise ");
}

bool is_lister_name(const char *name)
{
    Words words = words_of(name);
    return last_is(&words, " list all array table ");
}
