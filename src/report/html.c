/* One page that needs no network and no script, and whose policy forbids both. */
#include "html.h"

#include "escaping.h"
#include "libraries.h"
#include "remedies.h"
#include "timeline.h"
#include "wording.h"
#include "writer.h"

#include "abicheck/base/path.h"
#include "abicheck/report/catalog.h"

/* A browser stalls on much more. */
enum {
    MOST_FINDINGS = 2000,
    MOST_CAUSES = 200,
    MOST_WAIVERS = 200,
    FEW_DETAILS = 4,
    MOST_DETAILS = 500
};

void add_html(Writer *writer, const char *before, const char *string, const char *after)
{
    text_add(writer->text, before);
    add_markup_text(writer->text, string);
    text_add(writer->text, after);
}

static void add_tag(Writer *writer, const char *tone, const char *word)
{
    text_printf(writer->text, "<span class=\"tag %s\">%s</span>", tone, word);
}

void add_standing(Writer *writer, const Finding *finding)
{
    Standing standing = standing_of(finding);
    const char *tone = standing == STANDING_COMPATIBLE ? "good" : "plain";
    if (needs_remedy(finding))
        tone = finding_fails(finding) ? "bad" : "unsure";
    add_tag(writer, tone, standing_word(standing));
}

static void add_remainder(Writer *writer, size_t count)
{
    if (count)
        text_printf(writer->text, "<p>... and %zu more. The text and JSON reports have all.</p>\n",
                    count);
}

void add_page_start(Writer *writer, const char *title)
{
    text_add(writer->text,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
             "'unsafe-inline'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    add_html(writer, "<title>", title, "</title>\n<style>\n");
    text_add(writer->text, html_style);
    text_add(writer->text, "</style>\n</head>\n<body>\n");
}

void add_page_end(Writer *writer)
{
    text_printf(writer->text, "<footer>abicheck %s, %s</footer>\n</body>\n</html>\n",
                ABICHECK_VERSION, writer->report->command);
}

static void add_opening(Writer *writer, const char *title)
{
    const Report *report = writer->report;
    const Overview *overview = &writer->overview;
    text_printf(writer->text, "<header class=\"%s\">", report_exit_code(report) ? "bad" : "good");
    add_html(writer, "<h1>", title, "</h1>");
    add_html(writer, "<p>", outcome_sentence(writer->scratch, report, overview), "</p></header>\n");
    if (report_error(report))
        add_html(writer, "<aside class=\"bad\"><b>Error:</b> ", report_error(report), "</aside>\n");
    if (overview->doubts.count) {
        text_add(writer->text, "<aside class=\"unsure\"><b>Not everything was checked</b><ul>\n");
        vec_each (doubt, &overview->doubts)
            add_html(writer, "<li>", doubt_in_full(writer->scratch, doubt), "</li>\n");
        text_add(writer->text, "</ul></aside>\n");
    }
    if (overview->advice.count) {
        text_add(writer->text, "<ul>\n");
        vec_each (advice, &overview->advice)
            add_html(writer, "<li>", *advice, "</li>\n");
        text_add(writer->text, "</ul>\n");
    }
}

/* Each library's and each finding's first card, from 1. */
typedef struct Anchors {
    Map libraries;
    NumberMap findings;
} Anchors;

static Anchors anchors_of(Writer *writer)
{
    Anchors anchors = {0};
    const Listing *all = &writer->overview.findings;
    for (uint32_t i = 0; i < all->count && i < MOST_FINDINGS; i++) {
        const char *library = all->items[i].check->library;
        if (library && !map_has(&anchors.libraries, library))
            map_put_number(writer->arena, &anchors.libraries, library, i + 1);
        number_map_put(writer->arena, &anchors.findings, (uintptr_t)all->items[i].finding, i + 1);
    }
    return anchors;
}

static void add_link(Writer *writer, size_t anchor, const char *string)
{
    if (anchor)
        text_printf(writer->text, "<a href=\"#f%zu\">", anchor);
    add_html(writer, "", string, anchor ? "</a>" : "");
}

static const char *tone_of_row(const LibraryRow *row)
{
    if (row->failures || row->library->verdict == VERDICT_ERROR)
        return "bad";
    return row->warnings || row->skip ? "unsure" : "good";
}

static void add_libraries(Writer *writer, const Anchors *anchors)
{
    LibraryRows rows = library_rows(writer->report);
    if (!rows.count)
        return;
    text_add(
        writer->text,
        "<h2>Libraries</h2>\n<table><tr><th>Verdict</th><th>Library</th><th>Remarks</th></tr>\n");
    vec_each (row, &rows) {
        text_add(writer->text, "<tr><td>");
        add_tag(writer, tone_of_row(row), verdict_word(row->library->verdict));
        text_add(writer->text, "</td><td>");
        add_link(writer, map_number(&anchors->libraries, row->library->name), row->library->name);
        add_html(writer, "</td><td>", row->summary, "</td></tr>\n");
        writer_advance(writer);
    }
    text_add(writer->text, "</table>\n");
}

static void add_causes(Writer *writer, const Anchors *anchors)
{
    const Listing *causes = &writer->overview.causes;
    if (!causes->count)
        return;
    text_add(writer->text, "<h2>Causes</h2>\n<table><tr><th>Kind</th><th>Cause</th><th "
                           "class=\"where\">Where</th></tr>\n");
    size_t shown = 0;
    for (; shown < causes->count && shown < MOST_CAUSES; shown++) {
        Listed cause = causes->items[shown];
        const char *place = repository_place(writer, place_today(cause.finding));
        text_add(writer->text, "<tr><td>");
        add_standing(writer, cause.finding);
        text_add(writer->text, "</td><td>");
        add_link(writer, number_map_get(&anchors->findings, (uintptr_t)cause.finding),
                 cause_text(writer->scratch, cause));
        add_html(writer, "</td><td class=\"place where\">", place ? path_name(place) : "",
                 "</td></tr>\n");
        writer_advance(writer);
    }
    text_add(writer->text, "</table>\n");
    add_remainder(writer, causes->count - shown);
}

static void add_story(Writer *writer, const Finding *finding, Said *said)
{
    Statements story = finding_story(writer, finding);
    if (needs_remedy(finding) &&
        map_add(writer->arena, &said->remedies, finding_remedy(finding), NULL))
        vec_push(writer->scratch, &story, (Statement){"remedy", finding_remedy(finding)});
    text_add(writer->text, story.count ? "<ul>" : "");
    vec_each (statement, &story) {
        text_add(writer->text, "<li>");
        if (statement->label)
            add_html(writer, "<span class=\"label\">", statement->label, ":</span> ");
        add_html(writer, "", statement->text, "</li>\n");
    }
    text_add(writer->text, story.count ? "</ul>" : "");
}

/* The story gives only the first of a long list. */
static void add_whole_list(Writer *writer, const Finding *finding)
{
    size_t count = finding->details.count;
    size_t shown = count < MOST_DETAILS ? count : MOST_DETAILS;
    if (count <= FEW_DETAILS)
        return;
    text_printf(writer->text, "<details><summary>All %zu</summary><ul>\n", count);
    for (size_t i = 0; i < shown; i++)
        add_html(writer, "<li>", finding->details.items[i].text, "</li>\n");
    text_add(writer->text, "</ul>");
    add_remainder(writer, count - shown);
    text_add(writer->text, "</details>\n");
}

void add_card(Writer *writer, const Finding *finding, const char *library, size_t anchor,
              Said *said)
{
    Arena *arena = writer->scratch;
    const char *place = repository_place(writer, finding->where);
    text_add(writer->text,
             anchor ? arena_printf(arena, "<article id=\"f%zu\"><h3>", anchor) : "<article><h3>");
    add_standing(writer, finding);
    if (library)
        add_html(writer, " ", library, ":");
    add_html(writer, " ", finding_headline(arena, finding),
             finding->is_beta ? " (beta)</h3>\n" : "</h3>\n");
    add_html(writer, "<p class=\"place\">", place ? place : "", " ");
    add_html(writer, "[", finding->rule->id, "]</p>\n");
    if (finding->assumption)
        add_html(writer, "<p>Harmless if ", finding->assumption, ".</p>\n");
    add_story(writer, finding, said);
    add_whole_list(writer, finding);
    if (finding->drawings && !number_map_get(&said->drawings, (uintptr_t)finding->drawings)) {
        bool is_diff = rule_compares_releases(finding->rule);
        const char *const sides[] = {is_diff ? "old" : "expected", is_diff ? "new" : "actual"};
        number_map_put(writer->arena, &said->drawings, (uintptr_t)finding->drawings, 1);
        vec_each (drawing, finding->drawings)
            add_drawing(writer, drawing, sides);
    }
    text_add(writer->text, "</article>\n");
    writer_advance(writer);
}

static void add_findings(Writer *writer)
{
    const Listing *all = &writer->overview.findings;
    size_t shown = all->count < MOST_FINDINGS ? all->count : MOST_FINDINGS;
    size_t grave = grave_count(&writer->overview);
    Said said = {0};
    text_add(writer->text, grave ? "<h2>Details</h2>\n" : "");
    for (size_t i = 0; i < shown; i++) {
        if (i == grave)
            text_printf(writer->text,
                        "<details%s><summary>Compatible changes and notes (%zu)</summary>\n",
                        grave ? "" : " open", all->count - grave);
        add_card(writer, all->items[i].finding, all->items[i].check->library, i + 1, &said);
    }
    text_add(writer->text, shown > grave ? "</details>\n" : "");
    add_remainder(writer, all->count - shown);
}

static void add_acceptance(Writer *writer)
{
    Acceptance acceptance =
        acceptance_of(writer->scratch, writer->report, &writer->overview, MOST_WAIVERS);
    if (!acceptance.advice)
        return;
    add_html(writer, "<details><summary>If this is intended</summary>\n<p>", acceptance.advice,
             "</p>\n<pre>");
    vec_each (line, &acceptance.lines)
        add_html(writer, "", *line, "\n");
    text_add(writer->text, "</pre></details>\n");
}

static void add_checks(Writer *writer)
{
    Strings lines = status_lines(writer->arena, writer->report, (Style){0});
    if (!lines.count)
        return;
    text_printf(writer->text, "<details%s><summary>Checks (%zu)</summary><ul>\n",
                writer->overview.findings.count ? "" : " open", lines.count);
    vec_each (line, &lines) {
        add_html(writer, "<li>", *line, "</li>\n");
        writer_advance(writer);
    }
    text_add(writer->text, "</ul></details>\n");
}

void write_html(Writer *writer)
{
    if (writer->report->is_history) {
        write_timeline_html(writer);
        return;
    }
    const char *title = report_title(writer->arena, writer->report);
    Anchors anchors = anchors_of(writer);
    add_page_start(writer, title);
    add_opening(writer, title);
    if (has_few_libraries(writer->report))
        add_libraries(writer, &anchors);
    add_causes(writer, &anchors);
    if (!has_few_libraries(writer->report))
        add_libraries(writer, &anchors);
    add_findings(writer);
    add_acceptance(writer);
    add_checks(writer);
    add_page_end(writer);
}
