#include "role_names.h"

#include "vocabulary.h"

#include "abicheck/base/text.h"
#include "abicheck/base/words.h"

#include <string.h>

bool words_contain(const Words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (same_string(words->items[i], word))
            return true;
    return false;
}

bool words_contain_all(const Words *words, const Words *part)
{
    for (size_t i = 0; i < part->count; i++)
        if (!words_contain(words, part->items[i]))
            return false;
    return true;
}

static bool name_has_any(const char *name, const char *choices)
{
    Words words = words_of(name);
    return any_is(&words, choices);
}

/* The words of a type's name, without the _t or _s that only says what kind of name it is. */
static Words words_of_type(const char *name)
{
    Words words = words_of(name);
    if (words.count > 1 && last_is(&words, type_suffixes))
        words.count--;
    return words;
}

bool is_count_name(const char *name)
{
    Words words = words_of(name);
    bool is_glued = words.count == 1 &&
                    ((name[0] == 'n' && ends_with(name, "s")) || starts_with(name, "num") ||
                     ends_with(name, "count") || ends_with(name, "cnt") || ends_with(name, "len"));
    return is_glued || any_is(&words, count_words) || last_is(&words, count_endings);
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
    return name_has_any(name, output_words);
}

bool is_creator_name(const char *name)
{
    return name_has_any(name, creator_words);
}

bool is_destroyer_name(const char *name)
{
    return name_has_any(name, destroyer_words);
}

bool is_initializer_name(const char *name)
{
    return name_has_any(name, initializer_words);
}

bool is_filler_name(const char *name, const char *type_name)
{
    Words words = words_of(name);
    Words type = words_of_type(type_name);
    return last_is(&words, default_words) ||
           (type.count && any_is(&words, filler_words) &&
            same_string(words.items[words.count - 1], type.items[type.count - 1]));
}

const char *initialized_name(Arena *arena, const char *name)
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
    return name_has_any(name, list_words);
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
    return type.count && words_contain(&words, type.items[type.count - 1]);
}

bool share_prefix(const char *first, const char *second)
{
    Words one = words_of(first);
    Words other = words_of(second);
    return one.count && other.count && same_string(one.items[0], other.items[0]);
}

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
    return name_has_any(name, retired_words);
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

bool is_spare_name(const char *name)
{
    Words words = words_of(name);
    bool is_statistic = last_is(&words, statistic_endings) && any_is(&words, statistic_words);
    return is_reserved_name(name) && !is_statistic;
}

SizeName size_name_of(const char *name)
{
    Words words = words_of(name);
    if (last_is(&words, struct_size_names) || any_is(&words, sizeof_word) ||
        (words.count == 1 && last_is(&words, byte_count_word)))
        return SIZE_OF_STRUCT;
    if (words.count > 1 && any_is(&words, size_words) && any_is(&words, self_words))
        return SIZE_OF_STRUCT;
    if (last_is(&words, length_words) && any_is(&words, struct_words))
        return SIZE_OF_STRUCT;
    if (words.count == 1 && last_is(&words, terse_size_word))
        return SIZE_TERSE;
    bool has_plain_start =
        words.count == 1 || (words.count == 2 && any_is(&words, integer_prefixes));
    return has_plain_start && last_is(&words, plain_size_word) ? SIZE_PLAIN : SIZE_NOT_NAMED;
}

bool is_payload_name(const char *name)
{
    Words words = words_of(name);
    bool is_alone = words.count == 1 || (words.count == 2 && any_is(&words, pointer_prefixes));
    return is_alone && last_is(&words, payload_words);
}

bool is_options_name(const char *type_name)
{
    Words words = words_of_type(type_name);
    return any_is(&words, operations_word) || last_is(&words, options_words);
}

GuideName version_name_of(const char *name)
{
    Words words = words_of(name);
    if (!last_is(&words, layout_version_words))
        return GUIDE_NOT_NAMED;
    if (any_is(&words, layout_words))
        return GUIDE_OF_STRUCT;
    return words.count == 1 || (words.count == 2 && any_is(&words, integer_prefixes))
               ? GUIDE_PLAIN
               : GUIDE_NOT_NAMED;
}

GuideName mask_name_of(const char *name)
{
    Words words = words_of(name);
    if (!last_is(&words, member_mask_words))
        return GUIDE_NOT_NAMED;
    return words.count > 1 && any_is(&words, field_words) ? GUIDE_OF_STRUCT : GUIDE_PLAIN;
}

bool is_description_name(const char *type_name)
{
    Words words = words_of_type(type_name);
    return last_is(&words, description_words);
}

bool is_private_member_name(const char *name)
{
    Words words = words_of(name);
    return words.count && has_word(private_words, words.items[0]) && !any_is(&words, public_nouns);
}

bool is_internal_name(const char *name)
{
    Words words = words_of(name);
    return any_is(&words, private_words) && !any_is(&words, public_nouns);
}

bool is_clients_own_name(const char *name)
{
    return name_has_any(name, clients_own_words);
}

/* With each start of the word, since a plural is longer than its noun. */
static void add_noun(Arena *arena, Map *nouns, const char *word)
{
    for (size_t length = strlen(word); length; length--)
        if (!map_find(nouns, word, length))
            map_add(arena, nouns, arena_substring(arena, word, length), NULL);
}

void note_counted_noun(Arena *arena, Map *nouns, const char *function)
{
    Words words = words_of(function);
    if (words.count < 2)
        return;
    const char *last = words.items[words.count - 1];
    const char *before = words.items[words.count - 2];
    if (has_word(counter_words, last))
        add_noun(arena, nouns, before);
    if (has_word(counter_words, before))
        add_noun(arena, nouns, last);
}

bool is_counted_type(const Map *nouns, const char *type_name)
{
    Words type = words_of_type(type_name);
    return type.count && map_has(nouns, type.items[type.count - 1]);
}

bool has_words_of(const char *name, const char *part)
{
    Words words = words_of(name);
    Words wanted = words_of_type(part);
    return wanted.count && words_contain_all(&words, &wanted);
}
