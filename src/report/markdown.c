/* A summary for a pull-request comment or a job page. */
#include "writers.h"

enum { MOST_FINDINGS = 50 };

static void add_escaped(Text *text, const char *string)
{
    for (const char *at = printable(text->arena, string); *at; at++) {
        bool is_inside_word = *at == '_' && text->length &&
                              is_word_char(text->data[text->length - 1]) && is_word_char(at[1]) &&
                              at[1] != '_';
        if (strchr("<>&@", *at))
            text_printf(text, "&#%d;", *at);
        else
            text_printf(text, "%s%c", strchr("\\`*_[]|#~$!", *at) && !is_inside_word ? "\\" : "",
                        *at);
    }
}

static void add_finding(Text *text, const Report *report, const Finding *finding)
{
    const char *path = repository_path(report, finding->where);
    text_printf(text, "  - %s `%s`", finding_level(finding), finding->rule->id);
    if (path) {
        text_add(text, " in ");
        add_escaped(text, finding->where.line
                              ? arena_printf(report->arena, "%s:%u", path, finding->where.line)
                              : path);
    }
    Strings lines = split_string(report->arena, finding_paragraph(report, finding), "\n");
    vec_each (line, &lines) {
        text_add(text, line == lines.items ? ": " : "\n    - ");
        add_escaped(text, *line + (line != lines.items && starts_with(*line, "- ") ? 2 : 0));
    }
    text_add_char(text, '\n');
}

void write_markdown(Text *text, const Report *report, Style style)
{
    text_printf(text, "## %s: %s\n\n", report->verdict_label ? report->verdict_label : "abicheck",
                verdict_word(report_verdict(report)));
    if (report_error(report)) {
        text_add(text, "The check could not be done: ");
        add_escaped(text, report_error(report));
        text_add(text, "\n\n");
    }
    LibraryRows rows = library_rows(report);
    text_add(text, rows.count ? "| Library | Verdict | Remarks |\n|---|---|---|\n" : "");
    vec_each (row, &rows) {
        text_add(text, "| ");
        add_escaped(text, row->library->name);
        text_printf(text, " | %s | ", verdict_word(row->library->verdict));
        add_escaped(text, row->summary);
        text_add(text, row == vec_last(&rows) ? " |\n\n" : " |\n");
    }
    Checks checks = shown_checks(report, style);
    vec_each (entry, &checks) {
        const Check *check = *entry;
        size_t count = check->findings.count;
        size_t shown = style.verbose || count < MOST_FINDINGS ? count : MOST_FINDINGS;
        text_printf(text, "- **%s** ", check_label(check));
        add_escaped(text, in_library(report->arena, check, check_text(check)));
        text_add_char(text, '\n');
        for (size_t i = 0; i < shown; i++)
            add_finding(text, report, &check->findings.items[i]);
        if (shown < count)
            text_printf(text, "  - and %zu more\n", count - shown);
    }
}
