/* The report for people: a first screen with all that a reviewer must know, and then each check
 * with its findings. */
#include "diagnostic.h"
#include "escaping.h"
#include "libraries.h"
#include "remedies.h"
#include "timeline.h"
#include "wording.h"
#include "writer.h"

enum {
    SCREEN_LINES = 25,
    LINES_OF_A_FINDING = 7,
    MOST_DOUBTS = 6,
    FEW_DOUBTFUL_FINDINGS = 4,
    LEAST_CAUSES = 8,
    LONGEST_CAUSE = 160,
    MOST_FINDINGS = 50,
    MOST_WAIVERS = 30,
    MOST_VERBOSE_WAIVERS = 1000
};

typedef struct Printer {
    Writer *writer;
    Checks checks;
    bool opens_with_whole_doubts; /* with their findings, so that they need no second mention */
    Map remedies;                 /* those that have been given */
} Printer;

static void add_remainder(Writer *writer, size_t count)
{
    if (count)
        text_printf(writer->text, "  ... and %zu more (--verbose shows all)\n", count);
}

static void add_status(Writer *writer, const Check *check, const char *text)
{
    static const char *const colors[] = {[STATUS_PASS] = GREEN,
                                         [STATUS_FAIL] = RED,
                                         [STATUS_SKIP] = YELLOW,
                                         [STATUS_NOTE] = CYAN,
                                         [STATUS_INFO] = CYAN};
    bool has_label = check->kind != CHECK_TEXT;
    if (has_label)
        add_painted(writer, is_doubt(check) ? YELLOW : colors[check_status(check)],
                    arena_printf(writer->scratch, "%s:", check_label(check)));
    add_line(writer, has_label ? " " : "", text);
}

static void add_check(Printer *printer, const Check *check)
{
    Writer *writer = printer->writer;
    add_status(writer, check, in_library(writer->scratch, check, check_text(check)));
    size_t known_remedies = printer->remedies.entries.count;
    size_t seen = 0;
    size_t most = writer->style.verbose || check->is_shown_whole ? SIZE_MAX : MOST_FINDINGS;
    bool shows_all = !writer->style.quiet || is_doubt(check);
    vec_each (finding, &check->findings) {
        if (!(shows_all || finding_fails(finding)) || ++seen > most)
            continue;
        add_diagnostic(writer, finding);
        if (needs_remedy(finding))
            map_add(writer->arena, &printer->remedies, finding_remedy(finding), finding->rule);
    }
    add_remainder(writer, seen > most ? seen - most : 0);
    for (size_t i = known_remedies; i < printer->remedies.entries.count; i++) {
        const MapEntry *remedy = &printer->remedies.entries.items[i];
        const Rule *rule = remedy->value;
        add_line(writer,
                 "  remedy: ", arena_printf(writer->scratch, "%s [%s]", remedy->key, rule->id));
    }
    writer_advance(writer);
}

static bool doubts_are_short(const Overview *overview)
{
    size_t findings = 0;
    vec_each (doubt, &overview->doubts) {
        if (doubt->library_count)
            return false;
        findings += doubt->check->findings.count;
    }
    return overview->doubts.count <= MOST_DOUBTS && findings <= FEW_DOUBTFUL_FINDINGS;
}

static size_t shown_doubt_count(const Overview *overview)
{
    return overview->doubts.count <= MOST_DOUBTS ? overview->doubts.count : MOST_DOUBTS - 1;
}

static void add_doubts(Printer *printer)
{
    Writer *writer = printer->writer;
    const Overview *overview = &writer->overview;
    size_t shown = shown_doubt_count(overview);
    for (size_t i = 0; i < shown; i++) {
        const Doubt *doubt = &overview->doubts.items[i];
        if (printer->opens_with_whole_doubts)
            add_check(printer, doubt->check);
        else
            add_status(writer, doubt->check, doubt_text(writer->scratch, doubt));
    }
    if (shown < overview->doubts.count)
        text_printf(writer->text,
                    "  ... and %zu more things that were not checked (--verbose shows all)\n",
                    overview->doubts.count - shown);
}

static bool is_said_at_top(const Printer *printer, const Check *check)
{
    const Overview *overview = &printer->writer->overview;
    if (check->library)
        return false;
    for (size_t i = 0; i < shown_doubt_count(overview); i++)
        if (overview->doubts.items[i].check == check)
            return printer->opens_with_whole_doubts || !check->findings.count;
    return check->kind == CHECK_ADVICE && !check->is_folded;
}

static bool is_shown(const Writer *writer, const Listed *cause)
{
    return !writer->style.quiet || finding_fails(cause->finding);
}

static size_t shown_cause_count(const Writer *writer)
{
    size_t count = 0;
    vec_each (cause, &writer->overview.causes)
        count += is_shown(writer, cause);
    return count;
}

static size_t lines_so_far(const Writer *writer)
{
    size_t count = 0;
    for (size_t i = 0; i < writer->text->length; i++)
        count += writer->text->data[i] == '\n';
    return count;
}

/* As many as the first screen has room for. Those that fail come first. */
static void add_causes(Writer *writer)
{
    size_t count = shown_cause_count(writer);
    size_t used = lines_so_far(writer);
    size_t room = used + LEAST_CAUSES < SCREEN_LINES ? SCREEN_LINES - used : LEAST_CAUSES;
    size_t shown = count <= room ? count : room - 1;
    for (size_t i = 0; i < shown; i++) {
        Listed cause = writer->overview.causes.items[i];
        add_painted(
            writer, color_of_finding(cause.finding),
            arena_printf(writer->scratch, "  %-9s", standing_word(standing_of(cause.finding))));
        add_line(writer, " ",
                 shortened(writer->scratch, cause_text(writer->scratch, cause), LONGEST_CAUSE));
    }
    if (shown < count)
        text_printf(writer->text, "  ... and %zu more\n", count - shown);
    text_add(writer->text, count ? "\n" : "");
}

static void add_verdict(Writer *writer)
{
    const char *counts = counts_text(writer->scratch, &writer->overview);
    add_painted(writer, BOLD, "VERDICT:");
    text_add_char(writer->text, ' ');
    add_painted(writer, report_exit_code(writer->report) ? RED : GREEN,
                outcome_text(writer->scratch, writer->report));
    add_line(writer, counts[0] ? ": " : "", counts);
}

static void add_libraries(Writer *writer)
{
    LibraryRows rows = library_rows(writer->report);
    int width = 0;
    vec_each (row, &rows)
        if (strlen(row->library->name) > (size_t)width)
            width = (int)strlen(row->library->name);
    vec_each (row, &rows) {
        const char *name = row->library->name;
        const char *verdict = verdict_word(row->library->verdict);
        const char *head = writer->report->is_of_projects
                               ? arena_printf(writer->scratch, "%-*s  %s", width, name, verdict)
                               : arena_printf(writer->scratch, "%-10s %s", verdict, name);
        if (!writer->style.quiet || !row->is_quiet || row->skip)
            add_line(
                writer, "  ",
                arena_concat(writer->scratch, head, row->summary[0] ? ": " : "", row->summary));
    }
}

static void add_advice(Writer *writer, bool with_libraries)
{
    const Overview *overview = &writer->overview;
    size_t count = with_libraries ? overview->advice.count : overview->run_advice;
    for (size_t i = 0; i < count && !writer->style.quiet; i++)
        add_status(writer, &(Check){.kind = CHECK_ADVICE}, overview->advice.items[i]);
}

/* A short report is its own overview, and says nothing twice. */
static void add_first_screen(Printer *printer)
{
    Writer *writer = printer->writer;
    const Report *report = writer->report;
    size_t causes = shown_cause_count(writer);
    bool is_long = printer->checks.count + report->libraries.count + causes * LINES_OF_A_FINDING >=
                   SCREEN_LINES - 1;
    bool has_news =
        causes || (!writer->style.quiet && writer->overview.counts[STANDING_COMPATIBLE]);
    bool has_verdict = report->verdict_label && !report->error;
    if (has_verdict && (has_news || is_long))
        add_verdict(writer);
    add_doubts(printer);
    add_advice(writer, is_long);
    if (has_few_libraries(report))
        add_libraries(writer);
    if (has_verdict && is_long)
        add_causes(writer);
    if (!has_few_libraries(report))
        add_libraries(writer);
}

static void add_acceptance(Writer *writer)
{
    Acceptance acceptance =
        acceptance_of(writer->arena, writer->report, &writer->overview,
                      writer->style.verbose ? MOST_VERBOSE_WAIVERS : MOST_WAIVERS);
    if (!acceptance.advice)
        return;
    add_line(writer, "", acceptance.advice);
    vec_each (line, &acceptance.lines) {
        add_line(writer, "", *line);
        writer_advance(writer);
    }
}

void write_text(Writer *writer)
{
    const Report *report = writer->report;
    if (report->is_history) {
        write_timeline_text(writer);
        return;
    }
    Printer printer = {.writer = writer,
                       .checks = shown_checks(report, writer->style),
                       .opens_with_whole_doubts = doubts_are_short(&writer->overview)};
    add_first_screen(&printer);
    vec_each (check, &printer.checks)
        if (!is_said_at_top(&printer, *check))
            add_check(&printer, *check);
    add_acceptance(writer);
    if (!report->verdict_label || report_error(report))
        return;
    text_printf(writer->text, "%s: ", report->verdict_label);
    Verdict verdict = report_verdict(report);
    add_painted(writer, verdict_is_bad(verdict) ? RED : GREEN, verdict_word(verdict));
    text_add_char(writer->text, '\n');
}
