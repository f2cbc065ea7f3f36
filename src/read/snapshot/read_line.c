/* Splits a snapshot into lines and words, and reads their attributes. */
#include "names.h"
#include "reader.h"
#include "words.h"

#include "abicheck/base/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

TypeId malformed(SnapshotReader *reader, const Line *line, const char *cause)
{
    if (!error_is_set(reader->error))
        error_set(reader->error,
                  "%s: not a valid snapshot: %s; restore the file, or record it again",
                  location_text(reader->arena, line->where), cause);
    return NO_TYPE;
}

const char *word_at(const Line *line, size_t index)
{
    return index < line->words.count ? line->words.items[index] : "";
}

static size_t first_attribute(const Line *line)
{
    return line->is_member ? 1 : 2;
}

const char *attribute(const Line *line, const char *name)
{
    size_t length = strlen(name);
    for (size_t i = first_attribute(line); i < line->words.count; i++) {
        const char *word = line->words.items[i];
        if (starts_with(word, name) && (!word[length] || word[length] == '='))
            return word + length + (word[length] == '=');
    }
    return NULL;
}

bool flag(const Line *line, const char *name)
{
    return attribute(line, name) != NULL;
}

void allow_only(SnapshotReader *reader, const Line *line, const char *names)
{
    for (size_t i = first_attribute(line); i < line->words.count; i++) {
        const char *word = line->words.items[i];
        if (!has_word(names, arena_substring(reader->arena, word, strcspn(word, "="))))
            malformed(reader, line,
                      arena_printf(reader->arena, "`%.60s` does not belong here", word));
    }
}

uint64_t parse_number(SnapshotReader *reader, const Line *line, const char *text, uint64_t largest)
{
    char *end = NULL;
    errno = 0;
    uint64_t value = text[0] == '-' ? (uint64_t)strtoll(text, &end, 10) : strtoull(text, &end, 10);
    if (errno || end == text || *end || value > largest)
        return malformed(
            reader, line,
            arena_printf(reader->arena, "`%.60s` is not a number that fits here", text));
    return value;
}

uint64_t number(SnapshotReader *reader, const Line *line, const char *name, uint64_t largest)
{
    const char *text = attribute(line, name);
    return text ? parse_number(reader, line, text, largest) : 0;
}

const char *plain_word(const SnapshotReader *reader, const char *word)
{
    return unescaped_word(reader->arena, word, strlen(word));
}

const char *plain_name(const SnapshotReader *reader, const char *word)
{
    const char *place = strstr(word, "~{");
    if (word[0] == '{' || word[0] == '-')
        return NULL;
    return unescaped_word(reader->arena, word, place ? (size_t)(place - word) : strlen(word));
}

Strings plain_words(const SnapshotReader *reader, const Strings *words, size_t first)
{
    Strings plain = {0};
    for (size_t i = first; i < words->count; i++)
        vec_push(reader->arena, &plain, plain_word(reader, words->items[i]));
    return plain;
}

uint8_t chosen_word(const Line *line, const char *const *words)
{
    for (uint8_t i = 0; words[i]; i++)
        if (words[i][0] && flag(line, words[i]))
            return i;
    return 0;
}

/* Up to a blank or a `:`, but for the `::` of a C++ name. */
static size_t line_word_length(const char *text)
{
    size_t length = span_outside_angles(text, " \t:");
    while (starts_with(text + length, "::"))
        length += 2 + span_outside_angles(text + length + 2, " \t:");
    return length;
}

static void split_line(Arena *arena, Line *line, const char *text)
{
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        size_t length = line_word_length(text);
        if (!length || (length == 1 && text[0] == '=' && line->words.count)) {
            line->rest = text + 1 + strspn(text + 1, " \t");
            return;
        }
        vec_push(arena, &line->words, arena_substring(arena, text, length));
        text += length;
    }
}

static bool is_detail(const Line *line)
{
    return line->is_member && !line->rest && has_word(" parameters uses slot ", word_at(line, 0));
}

Strings split_lines(SnapshotReader *reader, const SourceFile *file, const char *view)
{
    Lines lines = {.file = file};
    const char *header = NULL;
    Strings views = {0};
    for (char *text; (text = next_content_line(reader->arena, &lines));) {
        Line line = {.where = {file, lines.number, lines.offset},
                     .is_member = lines.offset && strchr(" \t", file->text[lines.offset - 1])};
        if (!line.is_member && starts_with(text, "view ")) {
            vec_push(reader->arena, &views, text + strlen("view "));
            continue;
        }
        bool is_nested = views.count && text[0] == VIEW_MARGIN[0];
        /* The first and the last line are those of every view. */
        bool is_shared = !reader->lines.count || (!is_nested && views.count);
        if (!is_shared && !same_string(view, is_nested ? *vec_last(&views) : NULL))
            continue;
        if (is_nested && !*++text)
            continue;
        line.is_member |= is_nested && is_blank(text[1]);
        split_line(reader->arena, &line, text);
        if (!line.is_member && same_string(word_at(&line, 0), "header"))
            header = plain_word(reader, word_at(&line, 1));
        line.header = header;
        if (reader->lines.count && is_detail(&line))
            vec_push(reader->arena, &vec_last(&reader->lines)->details, line.words);
        else
            vec_push(reader->arena, &reader->lines, line);
    }
    return views;
}

ExtraLines details_of(const SnapshotReader *reader, const Line *line, const char *keyword)
{
    ExtraLines found = {0};
    vec_each (words, &line->details)
        if (same_string(words->items[0], keyword))
            vec_push(reader->arena, &found, (Strings){words->items + 1, words->count - 1, 0});
    return found;
}
