/* GitHub Actions workflow commands, which become annotations on a pull request. The runner keeps
 * the first ten of each level in a step and drops the rest in silence, so the tenth counts the
 * others, which go to the log as plain lines. */
#include "escaping.h"
#include "wording.h"

#include "abicheck/os/path.h"

#include <string.h>

enum { MOST_OF_A_LEVEL = 10, LONGEST_MESSAGE = 4096, MOST_LOG_LINES = 200 };

/* The annotations of one level. */
typedef struct Quota {
    const char *command;
    size_t wanted, made;
} Quota;

static void add_encoded(Text *text, const char *string, const char *special)
{
    for (; *string; string++) {
        if (strchr(special, *string))
            text_printf(text, "%%%02X", (unsigned char)*string);
        else
            text_add_char(text, *string);
    }
}

/* Debug info names files as its build saw them, and a git revision may have one that is gone. */
static const char *checked_out_path(Writer *writer, Location where)
{
    const char *path = repository_path(writer, where);
    return where.file && path && !path_is_absolute(path) && path_is_file(where.file->path) ? path
                                                                                           : NULL;
}

static void add_annotation(Writer *writer, Quota *quota, const char *title, Location where,
                           const char *message)
{
    Text *text = writer->text;
    const char *path = checked_out_path(writer, where);
    text_printf(text, "::%s ", quota->command);
    if (path) {
        text_add(text, "file=");
        add_encoded(text, printable(writer->scratch, path), "%:,");
        text_add_char(text, ',');
    }
    if (path && where.line)
        text_printf(text, "line=%u,", where.line);
    if (path && location_column(where))
        text_printf(text, "col=%u,", location_column(where));
    text_printf(text, "title=abicheck %s::", title);
    Strings lines = split_string(writer->scratch, message, "\n");
    vec_each (line, &lines)
        *line = printable(writer->scratch, *line);
    add_encoded(
        text,
        shortened(writer->scratch, strings_join(writer->scratch, &lines, "\n"), LONGEST_MESSAGE),
        "%\n");
    text_add_char(text, '\n');
    quota->made++;
}

static bool has_room(const Quota *quota)
{
    return quota->wanted <= MOST_OF_A_LEVEL || quota->made < MOST_OF_A_LEVEL - 1;
}

static void add_log_line(Writer *writer, const char *line)
{
    text_printf(writer->text, "%s\n", printable(writer->scratch, line));
    writer_advance(writer);
}

static Severity level_of(const Finding *finding)
{
    return finding->pardon.reason ? SEVERITY_NOTE : finding->severity;
}

/* A doubt's annotation tells of its notes. */
static bool is_wanted(const Writer *writer, const Listed *listed)
{
    if (writer->style.quiet)
        return finding_fails(listed->finding);
    return listed->finding->severity > SEVERITY_NOTE || !is_doubt(listed->check);
}

static void add_doubts(Writer *writer, Quota *warnings)
{
    vec_each (doubt, &writer->overview.doubts) {
        const char *text = doubt_in_full(writer->scratch, doubt);
        if (has_room(warnings))
            add_annotation(writer, warnings, "skipped", (Location){0}, text);
        else
            add_log_line(writer,
                         arena_printf(writer->scratch, "%s: %s", check_label(doubt->check), text));
    }
}

static void add_findings(Writer *writer, Quota quotas[])
{
    Arena *arena = writer->scratch;
    size_t logged = 0;
    vec_each (listed, &writer->overview.findings) {
        const Finding *finding = listed->finding;
        Quota *quota = &quotas[level_of(finding)];
        if (!is_wanted(writer, listed))
            continue;
        if (has_room(quota)) {
            add_annotation(writer, quota, finding->rule->id, place_today(finding),
                           in_library(arena, listed->check, finding_paragraph(writer, finding)));
        } else if (writer->style.verbose || logged++ < MOST_LOG_LINES) {
            const char *place = repository_place(writer, finding->where);
            add_log_line(
                writer,
                arena_printf(arena, "%s: %s [%s]%s%s", finding_level(finding),
                             in_library(arena, listed->check, finding_headline(arena, finding)),
                             finding->rule->id, place ? " in " : "", place ? place : ""));
        }
    }
    if (logged > MOST_LOG_LINES)
        text_printf(writer->text, "... and %zu more (--verbose shows all)\n",
                    logged - MOST_LOG_LINES);
}

void write_github(Writer *writer)
{
    const Report *report = writer->report;
    const char *error = report_error(report);
    Quota quotas[] = {[SEVERITY_NOTE] = {"notice", 0, 0},
                      [SEVERITY_WARNING] = {"warning", writer->overview.doubts.count, 0},
                      [SEVERITY_FAILURE] = {"error", error != NULL, 0}};
    vec_each (listed, &writer->overview.findings)
        quotas[level_of(listed->finding)].wanted += is_wanted(writer, listed);
    if (error)
        add_annotation(writer, &quotas[SEVERITY_FAILURE], "could not check", (Location){0}, error);
    add_doubts(writer, &quotas[SEVERITY_WARNING]);
    add_findings(writer, quotas);
    for (Quota *quota = quotas; quota < quotas + COUNT_OF(quotas); quota++)
        if (quota->made < quota->wanted)
            add_annotation(writer, quota, "has more", (Location){0},
                           arena_printf(writer->scratch, "%zu more %ss are in this step's log",
                                        quota->wanted - quota->made, quota->command));
    for (size_t i = 0; i < writer->overview.advice.count && !writer->style.quiet; i++)
        add_log_line(writer,
                     arena_printf(writer->scratch, "NOTE: %s", writer->overview.advice.items[i]));
    if (!error && report->verdict_label)
        text_printf(writer->text, "%s: %s\n", report->verdict_label,
                    verdict_word(report_verdict(report)));
}
