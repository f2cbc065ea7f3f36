/* Writes the waivers that accept a finding. */
#include "abicheck/base/regex_patterns.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/read/yaml/document.h"
#include "abicheck/report/waivers.h"

static void add_key(Text *text, const char *key, const char *value)
{
    if (value)
        text_printf(text, ", %s: %s", key, yaml_quoted(text->arena, value));
}

/* A C++ symbol goes by the name in its source. */
static const char *name_to_waive(const Finding *finding, const Detail *part)
{
    bool is_of_part = finding->shape == SHAPE_SUMMARY && part->subject;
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
