#include "timeline.h"

#include "diagnostic.h"
#include "escaping.h"
#include "remedies.h"
#include "wording.h"

#include <string.h>

enum { MOST_BREAKS = 8, LONGEST_CAUSE = 140, LONGEST_TITLE = 72, SHORT_ID = 10 };

const char conventions_advice[] =
    "These causes recur. If the library's manual allows them, say so in abicheck.yaml:";

static Strings recurring_conventions(Arena *arena, const Timeline *timeline)
{
    Map first_stops = {0};
    Strings recurring = {0};
    vec_each (stop, &timeline->stops)
        vec_each (listed, &stop->findings)
            vec_each (entry, &listed->finding->conventions)
                if (finding_fails(listed->finding) && !map_add(arena, &first_stops, *entry, stop) &&
                    map_get(&first_stops, *entry) != stop)
                    vec_push(arena, &recurring, *entry);
    Strings entries = convention_lines(arena, &recurring);
    Strings lines = {0};
    if (entries.count)
        vec_push(arena, &lines, "conventions:");
    vec_each (entry, &entries)
        vec_push(arena, &lines, arena_concat(arena, "  ", *entry));
    return lines;
}

static const char *summary_of(Arena *arena, const Report *report)
{
    static const Verdict order[] = {VERDICT_BREAKING, VERDICT_UNVERIFIED, VERDICT_COMPATIBLE,
                                    VERDICT_UNCHANGED, VERDICT_SKIP};
    static const char *const words[] = {"breaking", "unverified", "compatible", "unchanged",
                                        "not compared"};
    Text text = {.arena = arena};
    text_printf(&text, "%zu releases", report->libraries.count);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        size_t count = 0;
        vec_each (release, &report->libraries)
            count += release->verdict == order[i] && !release->is_first;
        if (count)
            text_printf(&text, ", %zu %s", count, words[i]);
    }
    return text.data;
}

Timeline timeline_of(Writer *writer)
{
    Arena *arena = writer->arena;
    Timeline timeline = {.summary = summary_of(arena, writer->report)};
    Map places = {0};
    vec_each (release, &writer->report->libraries) {
        vec_push(arena, &timeline.stops, (Stop){.release = release});
        map_put_number(arena, &places, release->name, timeline.stops.count);
    }
    vec_each (listed, &writer->overview.findings) {
        size_t place = listed->check->library ? map_number(&places, listed->check->library) : 0;
        if (!place || !timeline.stops.items)
            continue;
        Stop *stop = &timeline.stops.items[place - 1];
        vec_push(arena, &stop->findings, *listed);
        stop->counts[standing_of(listed->finding)]++;
    }
    timeline.conventions = recurring_conventions(arena, &timeline);
    return timeline;
}

const char *stop_text(Arena *arena, const Stop *stop)
{
    Overview overview = {0};
    memcpy(overview.counts, stop->counts, sizeof stop->counts);
    return stop->release->remark ? stop->release->remark : counts_text(arena, &overview);
}

const char *commit_text(Arena *arena, const Commit *commit)
{
    return arena_printf(arena, "%.*s %s", SHORT_ID, commit->id,
                        shortened(arena, commit->title, LONGEST_TITLE));
}

static bool is_listed_cause(const Writer *writer, const Finding *finding)
{
    return finding_fails(finding) ||
           (writer->style.verbose && standing_of(finding) < STANDING_COMPATIBLE);
}

/* Those of one commit stand together, above its name. */
static void add_causes(Writer *writer, const Stop *stop)
{
    Arena *arena = writer->scratch;
    Map by_commit = {0};
    size_t count = 0;
    vec_each (listed, &stop->findings) {
        const Finding *finding = listed->finding;
        if (is_listed_cause(writer, finding) && (count++ < MOST_BREAKS || writer->style.verbose))
            vec_push(arena,
                     MAP_SLOT(arena, &by_commit,
                              finding->commit ? commit_text(arena, finding->commit) : "", Listing),
                     *listed);
    }
    map_each (entry, &by_commit) {
        vec_each (listed, (const Listing *)entry->value) {
            const Finding *finding = listed->finding;
            const char *cause = with_assumption(
                arena, finding, shortened(arena, finding_headline(arena, finding), LONGEST_CAUSE));
            add_line(writer, "    ",
                     finding_fails(finding)
                         ? cause
                         : arena_concat(arena, standing_word(standing_of(finding)), ": ", cause));
        }
        add_line(writer, "      by ", entry->key[0] ? entry->key : NULL);
    }
    if (count > MOST_BREAKS && !writer->style.verbose)
        text_printf(writer->text, "    ... and %zu more (--verbose shows all)\n",
                    count - MOST_BREAKS);
}

void write_timeline_text(Writer *writer)
{
    Timeline timeline = timeline_of(writer);
    int width = 0;
    vec_each (stop, &timeline.stops)
        if (strlen(stop->release->name) > (size_t)width)
            width = (int)strlen(stop->release->name);
    vec_each (stop, &timeline.stops) {
        const LibraryResult *release = stop->release;
        bool is_bad = verdict_is_bad(release->verdict);
        if (writer->style.quiet && !is_bad && release->verdict != VERDICT_SKIP)
            continue;
        const char *text = stop_text(writer->scratch, stop);
        text_printf(writer->text, "%-*s  %s  ", width, printable(writer->scratch, release->name),
                    release->date);
        if (release->verdict != VERDICT_SKIP)
            add_painted(writer, is_bad ? RED : GREEN, verdict_word(release->verdict));
        add_line(writer, text[0] && release->verdict != VERDICT_SKIP ? ": " : "", text);
        add_causes(writer, stop);
        writer_advance(writer);
    }
    add_line(writer, "", timeline.conventions.count ? conventions_advice : NULL);
    vec_each (line, &timeline.conventions)
        add_line(writer, "", *line);
    text_printf(writer->text, "%s: %s\n", writer->report->verdict_label, timeline.summary);
}
