#include "abicheck/base/text.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED_WORD = 64 };

void text_append(Text *text, const char *data, size_t length)
{
    if (text->length + length >= text->capacity) {
        size_t capacity = (text->length + length) * 2 + 32;
        text->data = arena_grow(text->arena, text->data, text->capacity, capacity);
        text->capacity = capacity;
    }
    if (length)
        memcpy(text->data + text->length, data, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_add_char(Text *text, char character)
{
    if (text->length + 1 >= text->capacity) {
        text_append(text, &character, 1);
        return;
    }
    text->data[text->length++] = character;
    text->data[text->length] = '\0';
}

void text_repeat(Text *text, char character, size_t count)
{
    while (count--)
        text_add_char(text, character);
}

void text_printf(Text *text, const char *format, ...)
{
    char small[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    text_add(text,
             (size_t)length < sizeof small ? small : arena_vprintf(text->arena, format, arguments));
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->length ? text->data : "";
}

int hex_digit(char c)
{
    if (is_digit(c))
        return c - '0';
    int letter = c | ' ';
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

const char *hex_text(Arena *arena, const unsigned char *bytes, size_t size)
{
    char *text = arena_alloc(arena, 2 * size + 1);
    for (size_t i = 0; i < 2 * size; i++)
        text[i] = "0123456789abcdef"[i % 2 ? bytes[i / 2] & 0xf : bytes[i / 2] >> 4];
    return text;
}

const char *listed_prefix(const char *string, const char *const *prefixes)
{
    while (*prefixes && !starts_with(string, *prefixes))
        prefixes++;
    return *prefixes;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

bool has_word(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if (at > words && at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

bool is_listed(const char *word, const char *const *list)
{
    for (; *list; list++)
        if (same_string(*list, word))
            return true;
    return false;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool matches_pattern(const char *pattern, const char *name)
{
    /* Most names fail on the literal start, and fnmatch is slow to say so. */
    while (is_word_char(*pattern))
        if (*pattern++ != *name++)
            return false;
    return fnmatch(pattern, name, 0) == 0;
}

bool matches_any(const Strings *patterns, const char *name)
{
    vec_each (pattern, patterns)
        if (matches_pattern(*pattern, name))
            return true;
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int compare_naturally(const char *first, const char *second)
{
    for (; *first || *second; first++, second++) {
        if (is_digit(*first) && is_digit(*second)) {
            first += strspn(first, "0");
            second += strspn(second, "0");
            size_t length = strspn(first, "0123456789");
            size_t other_length = strspn(second, "0123456789");
            int order = length == other_length ? strncmp(first, second, length)
                                               : (length > other_length) - (length < other_length);
            if (order)
                return order;
            first += length - 1;
            second += length - 1;
        } else if (*first != *second) {
            return (unsigned char)*first - (unsigned char)*second;
        }
    }
    return 0;
}

void strings_sort(Strings *strings)
{
    vec_sort(strings, compare_strings);
}

bool strings_contain(const Strings *strings, const char *string)
{
    vec_each (item, strings)
        if (same_string(*item, string))
            return true;
    return false;
}

const char *strings_join(Arena *arena, const Strings *strings, const char *separator)
{
    Text text = {.arena = arena};
    vec_each (item, strings) {
        if (item != strings->items)
            text_add(&text, separator);
        text_add(&text, *item);
    }
    return text_string(&text);
}

Strings split_string(Arena *arena, const char *string, const char *separators)
{
    Strings parts = {0};
    while (*(string += strspn(string, separators))) {
        size_t length = strcspn(string, separators);
        vec_push(arena, &parts, arena_substring(arena, string, length));
        string += length;
    }
    return parts;
}

static size_t edit_distance(const char *a, const char *b)
{
    size_t row[LONGEST_COMPARED_WORD + 1];
    size_t width = strnlen(b, LONGEST_COMPARED_WORD);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = diagonal + (a[i] != b[j - 1]);
            size_t shifted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[width];
}

const char *nearest_string(const Strings *candidates, const char *word)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    vec_each (candidate, candidates) {
        size_t distance = edit_distance(*candidate, word);
        if (distance < least) {
            least = distance;
            nearest = *candidate;
        }
    }
    return nearest;
}

size_t utf8_length(const char *string)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return 0;
    size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t point = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return point < smallest[length] || point > 0x10ffff || surrogate ? 0 : length;
}

size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}
