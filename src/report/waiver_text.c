/* Writes the waivers that accept a finding. */
#include "abicheck/base/regex_patterns.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/report/waivers.h"

#include <string.h>

/* YAML takes no control character as it is. A byte that is not UTF-8 stays, for the reader to
 * refuse: an escape would stand for another name. */
static size_t add_character(Text *text, const char *string)
{
    const unsigned char *bytes = (const unsigned char *)string;
    size_t length = utf8_length(string);
    if (!length)
        text_add_char(text, *string);
    else if (bytes[0] < ' ' || bytes[0] == 0x7f)
        text_printf(text, "\\x%02x", bytes[0]);
    else if (bytes[0] == 0xc2 && bytes[1] < 0xa0)
        text_printf(text, "\\x%02x", bytes[1]);
    else if (starts_with(string, "\xef\xbf") && bytes[2] >= 0xbe)
        text_add(text, "\\ufffd");
    else
        text_printf(text, "%s%.*s", strchr("\"\\", *string) ? "\\" : "", (int)length, string);
    return length ? length : 1;
}

const char *yaml_quoted(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    text_add_char(&text, '"');
    while (*string)
        string += add_character(&text, string);
    text_add_char(&text, '"');
    return text.data;
}

static void add_key(Text *text, const char *key, const char *value)
{
    if (value)
        text_printf(text, ", %s: %s", key, yaml_quoted(text->arena, value));
}

/* A C++ symbol goes by the name in its source. */
static const char *name_to_waive(const Finding *finding, const Detail *part)
{
    bool is_of_part = finding->is_summary && part->subject;
    const char *name = is_of_part ? part->subject : finding->subject;
    const char *readable = is_of_part ? part->text : finding->title;
    return readable && is_mangled(name) ? readable : name;
}

Strings precise_waivers(Arena *arena, const Finding *finding, const char *reason)
{
    Strings lines = {0};
    for (size_t i = 0; i < finding_part_count(finding); i++) {
        Detail part = finding_part(finding, i);
        if (part.is_effect || part.is_waived)
            continue;
        Text text = {.arena = arena};
        text_printf(&text, "{rule: %s", finding->rule->id);
        add_key(&text, "name", literal_pattern(arena, name_to_waive(finding, &part)));
        add_key(&text, "member", part.member);
        if (part.change) {
            text_printf(&text, ", change: %s", change_words[part.change]);
            add_key(&text, "from", part.from);
            add_key(&text, "to", part.to);
        }
        add_key(&text, "reason", reason);
        text_add_char(&text, '}');
        vec_push(arena, &lines, text_string(&text));
    }
    return lines;
}
