/* GitHub Actions workflow commands, which become annotations on a pull request. */
#include "writers.h"

static void add_encoded(Text *text, const char *string, const char *special)
{
    for (; *string; string++) {
        if (strchr(special, *string))
            text_printf(text, "%%%02X", (unsigned char)*string);
        else
            text_add_char(text, *string);
    }
}

static void add_annotation(Text *text, const Report *report, const char *level, const char *title,
                           Location where, const char *message)
{
    const char *path = repository_path(report, where);
    text_printf(text, "::%s ", same_string(level, "note") ? "notice" : level);
    if (path) {
        text_add(text, "file=");
        add_encoded(text, printable(report->arena, path), "%:,");
        text_add_char(text, ',');
    }
    if (path && where.line)
        text_printf(text, "line=%u,", where.line);
    if (path && location_column(where))
        text_printf(text, "col=%u,", location_column(where));
    text_printf(text, "title=abicheck %s::", title);
    Strings lines = split_string(report->arena, message, "\n");
    vec_each (line, &lines) {
        text_add(text, line == lines.items ? "" : "%0A");
        add_encoded(text, printable(report->arena, *line), "%");
    }
    text_add_char(text, '\n');
}

void write_github(Text *text, const Report *report, Style style)
{
    vec_each (check, &report->checks) {
        if ((*check)->kind == CHECK_SKIP)
            add_annotation(text, report, "warning", "skipped", (Location){0},
                           in_library(report->arena, *check, check_text(*check)));
        vec_each (finding, &(*check)->findings)
            if (!style.quiet || finding_fails(finding))
                add_annotation(
                    text, report, finding_level(finding), finding->rule->id, finding->where,
                    in_library(report->arena, *check, finding_paragraph(report, finding)));
    }
    if (report_error(report))
        add_annotation(text, report, "error", "could not check", (Location){0},
                       report_error(report));
    else if (report->verdict_label)
        text_printf(text, "%s: %s\n", report->verdict_label, verdict_word(report_verdict(report)));
}
