/* Writes the waivers that accept a finding. */
#include "abicheck/report/waivers.h"

#include "abicheck/base/text.h"

const char *yaml_quoted(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    text_add_char(&text, '"');
    for (; *string; string++) {
        if ((unsigned char)*string < ' ' || *string == 0x7f)
            text_printf(&text, "\\x%02x", (unsigned char)*string);
        else
            text_printf(&text, "%s%c", strchr("\"\\", *string) ? "\\" : "", *string);
    }
    text_add_char(&text, '"');
    return text.data;
}

/* A pattern that matches only this name. */
static const char *literal_pattern(Arena *arena, const char *name)
{
    Text text = {.arena = arena};
    for (; *name; name++) {
        if (strchr("*?[\\", *name))
            text_add_char(&text, '\\');
        text_add_char(&text, *name);
    }
    return text_string(&text);
}

static void add_key(Text *text, const char *key, const char *value)
{
    if (value)
        text_printf(text, ", %s: %s", key, yaml_quoted(text->arena, value));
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
        add_key(&text, "name",
                literal_pattern(arena, finding->is_summary && part.subject ? part.subject
                                                                           : finding->subject));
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
