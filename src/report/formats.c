#include "writers.h"

#include "abicheck/os/path.h"

enum { MOST_DETAILS_IN_PARAGRAPH = 20 };

const Format report_formats[] = {
    {"text", write_text},   {"json", write_json},     {"sarif", write_sarif},
    {"junit", write_junit}, {"github", write_github}, {"markdown", write_markdown},
    {NULL, NULL},
};

const Format *format_named(const char *name)
{
    for (const Format *format = report_formats; format->name; format++)
        if (same_string(format->name, name))
            return format;
    return NULL;
}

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

Status check_status(const Check *check)
{
    if (check_fails(check))
        return STATUS_FAIL;
    switch (check->kind) {
    case CHECK_RULE:
        /* A rule that passes silently has only warnings to show. */
        return !check->text && check->findings.count ? STATUS_NOTE : STATUS_PASS;
    case CHECK_SKIP:
        return STATUS_SKIP;
    case CHECK_NOTE:
        return STATUS_NOTE;
    default:
        return STATUS_INFO;
    }
}

const char *check_label(const Check *check)
{
    static const char *const labels[] = {"PASS", "FAIL", "SKIP", "NOTE", "INFO"};
    return labels[check_status(check)];
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

const char *finding_level(const Finding *finding)
{
    return severity_name(finding->waiver ? SEVERITY_NOTE : finding->severity);
}

const char *repository_path(const Report *report, Location where)
{
    if (!where.file || where.file->path[0] == '<')
        return NULL;
    const char *absolute = path_absolute(report->arena, where.file->path);
    const char *below = path_below(report->repository_root, absolute);
    below =
        below ? below : path_below(report->repository_root, path_resolved(report->arena, absolute));
    return below ? below : absolute;
}

static void add_line(Text *text, const char *label, const char *value)
{
    if (!value)
        return;
    text_printf(text, "%s%s", text->length ? "\n" : "", label);
    add_clean(text, value, false);
}

const char *finding_paragraph(const Report *report, const Finding *finding)
{
    Arena *arena = report->arena;
    Text text = {.arena = arena};
    const char *reference = repository_path(report, finding->reference);
    add_line(&text, finding->is_beta ? "beta: " : "", finding->message);
    add_line(&text, "expected: ", finding->expected);
    add_line(&text, "actual: ", finding->actual);
    add_line(&text, "compare: ",
             reference && finding->reference.line
                 ? arena_printf(arena, "%s:%u", reference, finding->reference.line)
                 : reference);
    add_line(&text, "path: ", finding->path);
    size_t count = finding->details.count > 1 || finding->is_summary ? finding->details.count : 0;
    for (size_t i = 0; i < count && i < MOST_DETAILS_IN_PARAGRAPH; i++)
        add_line(&text, "- ", finding->details.items[i].text);
    if (count > MOST_DETAILS_IN_PARAGRAPH)
        text_printf(&text, "\n- and %zu more", count - MOST_DETAILS_IN_PARAGRAPH);
    add_line(&text, "waived: ", finding->waiver);
    add_line(&text, "remedy: ",
             finding->severity > SEVERITY_NOTE && !finding->waiver ? finding_remedy(finding)
                                                                   : NULL);
    return text_string(&text);
}
