/* Building and inspecting strings. Nothing here depends on the locale. */
#pragma once

#include "abicheck/base/bytes.h"
#include "abicheck/base/vec.h"

#include <string.h>

/* Start with `Text text = {.arena = arena}`. */
typedef struct Text {
    Arena *arena;
    char *data;
    size_t length, capacity;
} Text;

void text_append(Text *text, const char *data, size_t length);
void text_add(Text *text, const char *string);
void text_add_char(Text *text, char character);
void text_repeat(Text *text, char character, size_t count);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Valid until the next change to `text`. */
const char *text_string(const Text *text);

static inline Bytes text_bytes(const Text *text)
{
    return (Bytes){(const unsigned char *)text->data, text->length};
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_word_char(char c)
{
    return is_lower(c) || is_upper(c) || is_digit(c) || c == '_';
}

/* -1 if `c` is no hexadecimal digit. */
int hex_digit(char c);
/* Two lower-case digits for each byte. */
const char *hex_text(Arena *arena, const unsigned char *bytes, size_t size);

/* NULL equals only NULL. */
static inline bool same_string(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

/* Most strings differ in their first byte, which spares the call. */
static inline bool starts_with(const char *string, const char *prefix)
{
    return !prefix[0] || (string[0] == prefix[0] && strncmp(string, prefix, strlen(prefix)) == 0);
}

/* The first of `prefixes`, which ends in NULL, that the string starts with; else NULL. */
const char *listed_prefix(const char *string, const char *const *prefixes);
bool ends_with(const char *string, const char *suffix);
/* The length of the start that two strings have in common. */
size_t shared_length(const char *a, const char *b);

/* `words` has a space before and after each of its words, as in " lib lib64 ". */
bool has_word(const char *words, const char *word);

/* `list` ends in NULL. */
bool is_listed(const char *word, const char *const *list);

/* "s" unless `count` is 1. */
const char *plural(size_t count);

/* Shell-style patterns: `*`, `?` and `[...]`. */
bool matches_pattern(const char *pattern, const char *name);
bool matches_any(const Strings *patterns, const char *name);

/* As `strcmp`, but a run of digits counts by its value: v1.9 comes before v1.10. */
int compare_naturally(const char *first, const char *second);
void strings_sort(Strings *strings);
bool strings_contain(const Strings *strings, const char *string);
const char *strings_join(Arena *arena, const Strings *strings, const char *separator);

/* The non-empty runs between any of the `separators`. */
Strings split_string(Arena *arena, const char *string, const char *separators);

/* The candidate with the smallest edit distance to `word`, or NULL if there are no candidates. */
const char *nearest_string(const Strings *candidates, const char *word);

/* The length of the valid UTF-8 character at `string`, or 0. */
size_t utf8_length(const char *string);
