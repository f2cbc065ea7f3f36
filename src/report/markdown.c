/* A summary for a pull request. GitHub refuses a comment of over 65,536 characters and drops a step
 * summary of over 1 MiB, so one size is kept that serves both. Each section may fill the document
 * up to its own mark: an item that passes the mark is taken back, and counted with the rest. */
#include "escaping.h"
#include "libraries.h"
#include "remedies.h"
#include "wording.h"

#include <string.h>

/* In bytes. The last leaves room for closing lines, and for a marker that a bot adds. */
enum {
    END_OF_NOTES = 8000,
    END_OF_CAUSES = 24000,
    END_OF_LIBRARIES = 34000,
    END_OF_WAIVERS = 42000,
    END_OF_DETAILS = 60000
};
enum { LONGEST_LINE = 400, MOST_CAUSES = 40, MOST_WAIVERS = 50 };

static void add_escaped(Writer *writer, const char *string)
{
    Text *text = writer->text;
    const char *start =
        shortened(writer->scratch, printable(writer->scratch, string), LONGEST_LINE);
    for (const char *at = start; *at; at++) {
        bool follows_word = at > start && is_word_char(at[-1]);
        bool is_inside_word =
            *at == '_' && follows_word && at[-1] != '_' && is_word_char(at[1]) && at[1] != '_';
        bool starts_link =
            starts_with(at, "://") || (*at == '.' && at - start >= 3 && starts_with(at - 3, "www"));
        if (strchr("<>&@", *at))
            text_printf(text, "&#%d;", *at);
        else if (starts_link || (strchr("\\`*_[]|#~$!", *at) && !is_inside_word))
            text_printf(text, "\\%c", *at);
        else
            text_add_char(text, *at);
        /* GitHub looks for mentions and issue numbers after it has undone the escapes. */
        if ((*at == '@' && !follows_word) || (*at == '#' && is_digit(at[1])))
            text_add(text, "&#8203;");
    }
}

static void add_line(Writer *writer, const char *before, const char *string, const char *after)
{
    text_add(writer->text, before);
    add_escaped(writer, string);
    text_add(writer->text, after);
}

/* Takes back what was added since `start` if the document has passed `end`. */
static bool fits(Writer *writer, size_t start, size_t end)
{
    if (writer->text->length <= end)
        return true;
    writer->text->length = start;
    return false;
}

static void add_remainder(Writer *writer, size_t count)
{
    if (count)
        text_printf(writer->text, "\n... and %zu more, in the text, JSON and HTML reports.\n",
                    count);
    text_add_char(writer->text, '\n');
}

static void add_items(Writer *writer, const char *lead, const Strings *items, size_t end)
{
    size_t shown = 0;
    for (; shown < items->count; shown++) {
        size_t start = writer->text->length;
        add_line(writer, lead, items->items[shown], "\n");
        if (!fits(writer, start, end))
            break;
    }
    if (items->count)
        add_remainder(writer, items->count - shown);
}

static void add_opening(Writer *writer)
{
    const Report *report = writer->report;
    const Overview *overview = &writer->overview;
    text_printf(writer->text, "## %s\n\n%s\n\n", report_title(writer->scratch, report),
                outcome_sentence(writer->scratch, report, overview));
    if (report_error(report))
        add_line(writer, "> [!CAUTION]\n> Error: ", report_error(report), "\n\n");
    Strings doubts = {0};
    vec_each (doubt, &overview->doubts)
        vec_push(writer->scratch, &doubts, doubt_in_full(writer->scratch, doubt));
    text_add(writer->text, doubts.count ? "> [!WARNING]\n> Not everything was checked:\n" : "");
    add_items(writer, "> - ", &doubts, END_OF_NOTES);
    if (!writer->style.quiet)
        add_items(writer, "- ", &overview->advice, END_OF_NOTES);
}

static bool is_shown(const Writer *writer, const Finding *finding)
{
    return !writer->style.quiet || finding_fails(finding);
}

static void add_causes(Writer *writer)
{
    size_t count = 0;
    vec_each (cause, &writer->overview.causes)
        count += is_shown(writer, cause->finding);
    if (!count)
        return;
    text_add(writer->text, "| Kind | Cause | Where |\n|---|---|---|\n");
    size_t shown = 0;
    for (; shown < count && shown < MOST_CAUSES; shown++) {
        Listed cause = writer->overview.causes.items[shown];
        const char *place = repository_place(writer, place_today(cause.finding));
        const char *stress = finding_fails(cause.finding) ? "**" : "";
        size_t start = writer->text->length;
        text_printf(writer->text, "| %s%s%s ", stress, standing_word(standing_of(cause.finding)),
                    stress);
        add_line(writer, "| ", cause_text(writer->scratch, cause), " ");
        add_line(writer, "| ", place ? place : "", " |\n");
        if (!fits(writer, start, END_OF_CAUSES))
            break;
    }
    add_remainder(writer, count - shown);
}

static void open_fold(Writer *writer, const char *title, size_t count)
{
    text_printf(writer->text, "<details><summary>%s (%zu)</summary>\n\n", title, count);
}

static void close_fold(Writer *writer)
{
    text_add(writer->text, "</details>\n\n");
}

static void add_library_table(Writer *writer, const LibraryRow *rows, size_t count)
{
    text_add(writer->text, "| Library | Verdict | Remarks |\n|---|---|---|\n");
    size_t shown = 0;
    for (; shown < count; shown++) {
        size_t start = writer->text->length;
        add_line(writer, "| ", rows[shown].library->name, " ");
        text_printf(writer->text, "| %s ", verdict_word(rows[shown].library->verdict));
        add_line(writer, "| ", rows[shown].summary, " |\n");
        if (!fits(writer, start, END_OF_LIBRARIES))
            break;
    }
    add_remainder(writer, count - shown);
}

static void add_libraries(Writer *writer)
{
    LibraryRows rows = library_rows(writer->report);
    size_t open = rows.count;
    while (open && rows.items[open - 1].is_quiet)
        open--;
    if (open)
        add_library_table(writer, rows.items, open);
    if (open == rows.count)
        return;
    open_fold(writer, "Unchanged libraries", rows.count - open);
    add_library_table(writer, rows.items + open, rows.count - open);
    close_fold(writer);
}

static void add_acceptance(Writer *writer)
{
    Acceptance acceptance =
        acceptance_of(writer->scratch, writer->report, &writer->overview, MOST_WAIVERS);
    if (!acceptance.advice)
        return;
    text_add(writer->text, "<details><summary>If this is intended</summary>\n\n");
    add_line(writer, "", acceptance.advice, "\n\n```yaml\n");
    /* No line starts with a backquote, so none can end the block. */
    vec_each (line, &acceptance.lines) {
        size_t start = writer->text->length;
        text_printf(writer->text, "%s\n", printable(writer->scratch, *line));
        if (!fits(writer, start, END_OF_WAIVERS)) {
            text_add(writer->text, "  # The rest is not shown. `--format json` has all.\n");
            break;
        }
    }
    text_add(writer->text, "```\n\n");
    close_fold(writer);
}

static void add_finding(Writer *writer, const Listed *listed, Map *remedies)
{
    Arena *arena = writer->scratch;
    const Finding *finding = listed->finding;
    const char *place = repository_place(writer, finding->where);
    text_printf(writer->text, "- **%s** `%s` ", standing_word(standing_of(finding)),
                finding->rule->id);
    if (place)
        add_line(writer, "in ", place, ": ");
    const char *headline = with_assumption(arena, finding, finding_headline(arena, finding));
    add_line(writer, "", in_library(arena, listed->check, headline),
             finding->is_beta ? " (beta)\n" : "\n");
    Statements story = finding_story(writer, finding);
    if (needs_remedy(finding) && map_add(arena, remedies, finding_remedy(finding), NULL))
        vec_push(arena, &story, (Statement){"remedy", finding_remedy(finding)});
    vec_each (statement, &story)
        add_line(writer,
                 statement->label ? arena_printf(arena, "  - %s: ", statement->label) : "  - ",
                 statement->text, "\n");
}

static void add_findings(Writer *writer, const char *title, const Listed *findings, size_t count)
{
    if (!count)
        return;
    Map remedies = {0};
    open_fold(writer, title, count);
    size_t shown = 0;
    for (; shown < count; shown++) {
        size_t start = writer->text->length;
        add_finding(writer, &findings[shown], &remedies);
        if (!fits(writer, start, END_OF_DETAILS))
            break;
    }
    add_remainder(writer, count - shown);
    close_fold(writer);
}

static void add_details(Writer *writer)
{
    const Listing *all = &writer->overview.findings;
    size_t grave = grave_count(&writer->overview);
    while (grave && !is_shown(writer, all->items[grave - 1].finding))
        grave--;
    add_findings(writer, "Details", all->items, grave);
    if (grave < all->count && !writer->style.quiet)
        add_findings(writer, "Compatible changes and notes", all->items + grave,
                     all->count - grave);
}

static void add_checks(Writer *writer)
{
    Strings lines = status_lines(writer->scratch, writer->report, writer->style);
    if (!lines.count)
        return;
    open_fold(writer, "Checks", lines.count);
    add_items(writer, "- ", &lines, END_OF_DETAILS);
    close_fold(writer);
}

void write_markdown(Writer *writer)
{
    add_opening(writer);
    add_causes(writer);
    add_libraries(writer);
    add_acceptance(writer);
    add_details(writer);
    add_checks(writer);
}
