/* A history as one page: a strip with a mark for each release, and below it the releases, the
 * newest first. */
#include "html.h"
#include "timeline.h"
#include "wording.h"

#include <stdio.h>
#include <string.h>

/* For each release. A browser stalls on much more. */
enum { MOST_CARDS = 25, MOST_LINES = 40, YEAR_DIGITS = 4 };

static const char *tone_of(const Stop *stop)
{
    if (stop->release->verdict == VERDICT_BREAKING)
        return "bad";
    if (stop->release->verdict == VERDICT_UNVERIFIED)
        return "unsure";
    if (stop->release->verdict == VERDICT_SKIP)
        return "gap";
    return stop->release->verdict == VERDICT_UNCHANGED ? "kept" : "good";
}

static const char *word_of(const Stop *stop)
{
    return stop->release->verdict == VERDICT_SKIP ? "NOT COMPARED"
                                                  : verdict_word(stop->release->verdict);
}

static void add_strip(Writer *writer, const Timeline *timeline)
{
    char year[YEAR_DIGITS + 1] = "";
    text_add(writer->text, "<nav class=\"strip\">");
    vec_each (stop, &timeline->stops) {
        const LibraryResult *release = stop->release;
        /* A maintenance release may be later than the next version, and starts no year. */
        bool starts_year = strncmp(release->date, year, YEAR_DIGITS) > 0 &&
                           (stop == vec_last(&timeline->stops) ||
                            strncmp(stop[1].release->date, release->date, YEAR_DIGITS) >= 0);
        if (starts_year || stop == timeline->stops.items) {
            text_add(writer->text, year[0] ? "</div>\n" : "");
            snprintf(year, sizeof year, "%.4s", release->date);
            add_html(writer, "<div><small>", year, "</small>");
        }
        text_printf(writer->text, "<a class=\"%s\" href=\"#r%td\"", tone_of(stop),
                    stop - timeline->stops.items);
        add_html(writer, " title=\"",
                 arena_concat(writer->scratch, release->name, ": ", word_of(stop)), "\">");
        text_add(writer->text, release->verdict == VERDICT_BREAKING ? "!" : "");
        text_add(writer->text, release->verdict == VERDICT_UNVERIFIED ? "?</a>" : "</a>");
    }
    text_add(writer->text,
             "</div></nav>\n<p class=\"legend\"><span class=\"bad\">! breaking</span><span "
             "class=\"unsure\">? unverified</span>"
             "<span class=\"good\">compatible</span><span class=\"kept\">unchanged</span><span "
             "class=\"gap\">not compared</span></p>\n");
}

static void add_changes(Writer *writer, const Stop *stop, Said *said)
{
    size_t cards = 0;
    while (cards < stop->findings.count && cards < MOST_CARDS &&
           standing_of(stop->findings.items[cards].finding) <= STANDING_ASSUMED)
        add_card(writer, stop->findings.items[cards++].finding, NULL, 0, said);
    size_t shown = cards;
    text_add(writer->text, cards < stop->findings.count ? "<ul>" : "");
    for (; shown < stop->findings.count && shown < cards + MOST_LINES; shown++) {
        const Finding *finding = stop->findings.items[shown].finding;
        text_add(writer->text, "<li>");
        add_standing(writer, finding);
        add_html(writer, " ", finding_headline(writer->scratch, finding), "</li>\n");
    }
    text_add(writer->text, cards < stop->findings.count ? "</ul>" : "");
    if (shown < stop->findings.count)
        text_printf(writer->text, "<p>... and %zu more. The JSON report has all.</p>\n",
                    stop->findings.count - shown);
}

static void add_stop(Writer *writer, const Stop *stop, size_t index, Said *said)
{
    bool has_changes = stop->findings.count > 0;
    text_printf(writer->text,
                has_changes ? "<details class=\"stop\" id=\"r%zu\"><summary>"
                            : "<div class=\"stop\" id=\"r%zu\"><p>",
                index);
    add_html(writer, "<b>", stop->release->name, "</b> ");
    add_html(writer, "<time>", stop->release->date, "</time> ");
    text_printf(writer->text, "<span class=\"tag %s\">%s</span> ", tone_of(stop), word_of(stop));
    add_html(writer, "<span class=\"label\">", stop_text(writer->scratch, stop), "</span>");
    text_add(writer->text, has_changes ? "</summary>\n" : "</p>");
    add_changes(writer, stop, said);
    text_add(writer->text, has_changes ? "</details>\n" : "</div>\n");
    writer_advance(writer);
}

void write_timeline_html(Writer *writer)
{
    Timeline timeline = timeline_of(writer);
    add_page_start(writer, "ABI history");
    add_html(writer, "<header class=\"plain\"><h1>ABI history</h1><p>", timeline.summary,
             ".</p></header>\n");
    add_strip(writer, &timeline);
    if (timeline.conventions.count) {
        add_html(writer, "<p>", conventions_advice, "</p>\n<pre>");
        vec_each (line, &timeline.conventions)
            add_html(writer, "", *line, "\n");
        text_add(writer->text, "</pre>\n");
    }
    text_add(writer->text, "<h2>Releases</h2>\n");
    Said said = {0};
    for (size_t i = timeline.stops.count; i--;)
        add_stop(writer, &timeline.stops.items[i], i, &said);
    add_page_end(writer);
}
