#include "escaping.h"

#include "abicheck/report/formats.h"

#include <string.h>

/* C0, DEL and C1; the line and direction controls; and U+FFFE and U+FFFF, which XML forbids. */
static bool is_control(const unsigned char *at, size_t length)
{
    if (length < 3)
        return length == 1 ? at[0] < ' ' || at[0] == 0x7f : at[0] == 0xc2 && at[1] < 0xa0;
    bool redirects = at[0] == 0xe2 && ((at[1] == 0x80 && at[2] >= 0xa8 && at[2] <= 0xae) ||
                                       (at[1] == 0x81 && at[2] >= 0xa6 && at[2] <= 0xa9));
    return redirects || (at[0] == 0xef && at[1] == 0xbf && at[2] >= 0xbe);
}

void add_clean(Text *text, const char *string, bool keep_controls)
{
    const char *run = string;
    while (*string) {
        size_t length = utf8_length(string);
        if (length && (keep_controls || !is_control((const unsigned char *)string, length))) {
            string += length;
            continue;
        }
        text_append(text, run, (size_t)(string - run));
        text_printf(text, "\\x%02x", (unsigned char)*string++);
        run = string;
    }
    text_append(text, run, (size_t)(string - run));
}

const char *printable(Arena *arena, const char *text)
{
    Text clean = {.arena = arena};
    add_clean(&clean, text, false);
    const char *rest = text_string(&clean);
    if (!strstr(rest, "##") && !starts_with(rest + strspn(rest, " "), "::"))
        return rest;
    /* Runners obey `::` at the start of a line, and `##[` or `##vso[` anywhere. */
    Text safe = {.arena = arena};
    for (const char *first = rest + strspn(rest, " "); *rest; rest++) {
        if (starts_with(rest, "##[") || starts_with(rest, "##vso[") ||
            starts_with(rest, "##teamcity[") || (rest == first && *rest == ':'))
            text_printf(&safe, "\\x%02x", *rest);
        else
            text_add_char(&safe, *rest);
    }
    return safe.data;
}

void add_markup_text(Text *text, const char *string)
{
    static const char special[] = "<>&\"#";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#35;"};
    Arena scratch = {0};
    Text clean = {.arena = &scratch};
    for (const char *line = string; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        add_clean(&clean, arena_substring(&scratch, line, length), false);
        line += length;
        text_add(&clean, *line ? "\n" : "");
    }
    for (const char *at = text_string(&clean); *at;) {
        size_t length = strcspn(at, special);
        text_append(text, at, length);
        at += length;
        if (*at)
            text_add(text, entities[strchr(special, *at++) - special]);
    }
    arena_release(&scratch);
}

const char *shortened(Arena *arena, const char *string, size_t most)
{
    static const char mark[] = "...";
    if (strlen(string) <= most)
        return string;
    size_t length = most - strlen(mark);
    while (length && (string[length] & 0xc0) == 0x80)
        length--;
    return arena_printf(arena, "%.*s%s", (int)length, string, mark);
}
