/* The report for people, in the manner of a compiler's diagnostics. */
#include "writers.h"

enum {
    MOST_FINDINGS = 50,
    MOST_DETAILS = 50,
    MOST_MINOR_DETAILS = 10,
    SHOWN_BEFORE_CARET = 100,
    SHOWN_AFTER_CARET = 120
};

typedef struct Printer {
    Text *text;
    Arena *arena;
    Style style;
} Printer;

static const char red[] = "1;31", green[] = "1;32", yellow[] = "1;33", cyan[] = "1;36";

static const char *color_of_finding(const Finding *finding)
{
    if (finding->waiver || finding->severity == SEVERITY_NOTE)
        return cyan;
    return finding->severity == SEVERITY_FAILURE ? red : yellow;
}

static const char *color_of_check(const Check *check)
{
    static const char *const colors[] = {[STATUS_PASS] = green,
                                         [STATUS_FAIL] = red,
                                         [STATUS_SKIP] = yellow,
                                         [STATUS_NOTE] = cyan,
                                         [STATUS_INFO] = cyan};
    return colors[check_status(check)];
}

static void add_painted(const Printer *printer, const char *color, const char *string)
{
    if (printer->style.color)
        text_printf(printer->text, "\033[%sm", color);
    text_add(printer->text, printable(printer->arena, string));
    text_add(printer->text, printer->style.color ? "\033[0m" : "");
}

static void add_line(const Printer *printer, const char *lead, const char *string)
{
    if (!string)
        return;
    text_add(printer->text, lead);
    text_add(printer->text, printable(printer->arena, string));
    text_add_char(printer->text, '\n');
}

static void add_place(const Printer *printer, const char *indent, Location where)
{
    uint32_t column = location_column(where);
    const char *place = location_text(printer->arena, where);
    text_add(printer->text, indent);
    if (!where.file)
        return;
    if (column)
        place = arena_printf(printer->arena, "%s:%u", place, column);
    add_painted(printer, "1",
                where.file->revision
                    ? arena_printf(printer->arena, "%s (at %s)", place, where.file->revision)
                    : place);
    text_add(printer->text, ": ");
}

static const char *shown_part(const Printer *printer, const char *start, size_t length)
{
    char *part = arena_substring(printer->arena, start, length);
    for (char *tab = part; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return printable(printer->arena, part);
}

/* A parameter runs to its comma; anything else is one word. */
static size_t marked_length(const char *at, size_t most, bool is_parameter)
{
    size_t length = 0;
    for (int depth = 0; is_parameter && length < most && (depth || !strchr(",)=", at[length]));
         length++)
        depth += (at[length] == '(') - (at[length] == ')');
    while (length < most && is_word_char(at[length]))
        length++;
    return length;
}

static void add_excerpt(const Printer *printer, Location where, const char *color,
                        bool is_parameter)
{
    uint32_t column = location_column(where);
    if (!column)
        return;
    const char *at = where.file->text + where.offset;
    size_t before = column - 1 < SHOWN_BEFORE_CARET ? column - 1 : SHOWN_BEFORE_CARET;
    size_t after = 0;
    while (after < SHOWN_AFTER_CARET && at[after] && at[after] != '\n' && at[after] != '\r')
        after++;
    text_printf(printer->text, "  %6u | ", where.line);
    add_line(printer, "", shown_part(printer, at - before, before + after));
    text_add(printer->text, "         | ");
    for (const char *byte = shown_part(printer, at - before, before); *byte; byte++)
        text_add(printer->text, (*byte & 0xc0) == 0x80 ? "" : " ");
    Text marks = {.arena = printer->arena};
    size_t length = marked_length(at, after, is_parameter);
    text_add_char(&marks, '^');
    text_repeat(&marks, '~', length ? length - 1 : 0);
    add_painted(printer, color, marks.data);
    text_add_char(printer->text, '\n');
}

static void add_details(const Printer *printer, const Finding *finding)
{
    size_t count = finding->details.count;
    size_t most = finding->severity == SEVERITY_FAILURE && !finding->is_summary
                      ? MOST_DETAILS
                      : MOST_MINOR_DETAILS;
    size_t shown = printer->style.verbose || count <= most + 1 ? count : most;
    for (size_t i = finding->is_summary ? 0 : 1; i < shown; i++)
        add_line(printer,
                 finding->is_summary ? "    - " : "    also:     ", finding->details.items[i].text);
    if (shown < count)
        text_printf(printer->text, "    ... and %zu more (--verbose shows all)\n", count - shown);
}

static void add_finding(const Printer *printer, const Finding *finding)
{
    const char *level = finding->waiver ? "waived" : finding_level(finding);
    bool is_minor = finding->severity == SEVERITY_NOTE;
    if (finding->is_list_item) {
        add_line(printer, "  ", finding->message);
    } else {
        add_place(printer, "  ", finding->where);
        add_painted(printer, color_of_finding(finding), level);
        add_line(printer, ": ",
                 arena_printf(printer->arena, "%s%s%s [%s]", finding->message,
                              finding->is_beta ? " (beta)" : "",
                              finding->is_source_break ? " (source break)" : "",
                              finding->rule->id));
        if (!is_minor)
            add_excerpt(printer, finding->where, color_of_finding(finding),
                        finding->is_at_parameter);
    }
    add_line(printer, "    expected: ", finding->expected);
    add_line(printer, "    actual:   ", finding->actual);
    add_details(printer, finding);
    add_line(printer, "    path:     ", finding->path);
    if (finding->touched_symbols > 1 || (finding->path && finding->touched_symbols))
        text_printf(printer->text, "    touches:  %zu function%s or variable%s\n",
                    finding->touched_symbols, plural(finding->touched_symbols),
                    plural(finding->touched_symbols));
    if (finding->reference.file && !is_minor) {
        add_place(printer, "    ", finding->reference);
        add_line(printer, "", "compared with this");
        add_excerpt(printer, finding->reference, cyan, finding->is_at_parameter);
    }
    add_line(printer, "    waived:   ", finding->waiver);
}

static void add_findings(const Printer *printer, const Check *check)
{
    Strings remedies = {0};
    size_t seen = 0;
    size_t most = printer->style.verbose || check->is_shown_whole ? SIZE_MAX : MOST_FINDINGS;
    vec_each (finding, &check->findings) {
        if ((printer->style.quiet && !finding_fails(finding)) || ++seen > most)
            continue;
        add_finding(printer, finding);
        const char *remedy =
            arena_printf(printer->arena, "%s [%s]", finding_remedy(finding), finding->rule->id);
        if (finding->severity > SEVERITY_NOTE && !finding->waiver &&
            !strings_contain(&remedies, remedy))
            vec_push(printer->arena, &remedies, remedy);
    }
    if (seen > most)
        text_printf(printer->text, "  ... and %zu more (--verbose shows all)\n", seen - most);
    vec_each (remedy, &remedies)
        add_line(printer, "  remedy: ", *remedy);
}

static void add_libraries(const Printer *printer, const Report *report)
{
    LibraryRows rows = library_rows(report);
    vec_each (row, &rows)
        if (!printer->style.quiet || !row->is_quiet || row->skip)
            add_line(printer, "  ",
                     arena_printf(printer->arena, "%-10s %s%s%s",
                                  verdict_word(row->library->verdict), row->library->name,
                                  row->summary[0] ? ": " : "", row->summary));
}

void write_text(Text *text, const Report *report, Style style)
{
    Printer printer = {text, report->arena, style};
    add_libraries(&printer, report);
    Checks checks = shown_checks(report, style);
    vec_each (entry, &checks) {
        const Check *check = *entry;
        bool has_label = check->kind != CHECK_TEXT;
        if (has_label)
            add_painted(&printer, color_of_check(check),
                        arena_printf(report->arena, "%s:", check_label(check)));
        add_line(&printer, has_label ? " " : "",
                 in_library(report->arena, check, check_text(check)));
        add_findings(&printer, check);
    }
    if (!report->verdict_label || report_error(report))
        return;
    text_printf(text, "%s: ", report->verdict_label);
    Verdict verdict = report_verdict(report);
    add_painted(&printer, verdict == VERDICT_FAIL || verdict == VERDICT_BREAKING ? red : green,
                verdict_word(verdict));
    text_add_char(text, '\n');
}
