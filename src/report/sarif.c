/* SARIF 2.1.0, as code-scanning services read it. Section numbers are the specification's. */
#include "json_stream.h"
#include "wording.h"

#include "abicheck/base/path.h"
#include "abicheck/report/catalog.h"

#include <inttypes.h>
#include <string.h>

/* GitHub turns the whole upload away if a run has more. */
enum { MOST_RESULTS = 25000 };

typedef struct Sarif {
    Writer *writer;
    Listing results;
    size_t rule_indexes[RULE_COUNT]; /* from 1; 0 for a rule without a result */
    NumberMap occurrences;           /* of each fingerprint so far */
    Location fallback;
    bool has_suppressions;
} Sarif;

static const char *uri_of(Arena *arena, const char *path)
{
    Text uri = {.arena = arena};
    if (path_is_absolute(path)) {
        /* A drive keeps its colon: file:///C:/src. */
        int drive = (int)strcspn(path, "/");
        text_printf(&uri, "file://%s%.*s", drive ? "/" : "", drive, path);
        path += drive;
    }
    for (; *path; path++) {
        if (is_word_char(*path) || strchr("/.-~", *path))
            text_add_char(&uri, *path);
        else
            text_printf(&uri, "%%%02X", (unsigned char)*path);
    }
    return text_string(&uri);
}

/* In a message, braces would make a placeholder (3.11.5) and square brackets a link (3.11.6). */
static void add_message(const Sarif *sarif, json_object *parent, const char *string)
{
    Text text = {.arena = sarif->writer->scratch};
    bool may_link = strstr(string, "](") != NULL;
    for (const char *at = string; *at; at++) {
        if (may_link && (*at == '[' || *at == ']'))
            text_add_char(&text, '\\');
        text_repeat(&text, *at, *at == '{' || *at == '}' ? 2 : 1);
    }
    add_string(add_object(parent, "message"), "text", text_string(&text));
}

/* GitHub wants all four numbers, so a whole file is given by its start. */
static void add_region(json_object *physical, Location where)
{
    size_t column = location_column(where);
    size_t length = 0;
    for (size_t back = column; back-- > 1;)
        column -= (where.file->text[where.offset - back] & 0xc0) == 0x80;
    while (column && is_word_char(where.file->text[where.offset + length]))
        length++;
    size_t line = where.line ? where.line : 1;
    column = column ? column : 1;
    json_object *region = add_object(physical, "region");
    add_number(region, "startLine", line);
    add_number(region, "startColumn", column);
    add_number(region, "endLine", line);
    add_number(region, "endColumn", column + length);
}

static void add_location(const Sarif *sarif, json_object *result, const char *key, Location where)
{
    const char *path = repository_path(sarif->writer, where);
    json_object *physical =
        add_object(add_object(add_array(result, key), NULL), "physicalLocation");
    json_object *artifact = add_object(physical, "artifactLocation");
    add_string(artifact, "uri", uri_of(sarif->writer->scratch, path));
    add_string(artifact, "uriBaseId", path_is_absolute(path) ? NULL : "%SRCROOT%");
    add_region(physical, where);
}

/* Made of what survives an edit elsewhere in the file: no line, and no count. */
static const char *fingerprint(Sarif *sarif, const Listed *listed)
{
    Writer *writer = sarif->writer;
    const Finding *finding = listed->finding;
    const char *path = repository_path(writer, finding->where);
    const char *identity =
        in_library(writer->scratch, listed->check,
                   arena_printf(writer->scratch, "%s\n%s\n%s", finding->rule->id, finding->subject,
                                path && !path_is_absolute(path) ? path : ""));
    uint64_t fnv = 0xcbf29ce484222325U;
    for (const char *at = identity; *at; at++)
        fnv = (fnv ^ (unsigned char)*at) * 0x100000001b3U;
    uint32_t occurrence = number_map_get(&sarif->occurrences, fnv) + 1;
    number_map_put(writer->arena, &sarif->occurrences, fnv, occurrence);
    return arena_printf(writer->scratch, "%016" PRIx64 ":%u", fnv, occurrence);
}

static json_object *result_object(Sarif *sarif, const Listed *listed)
{
    Writer *writer = sarif->writer;
    const Finding *finding = listed->finding;
    json_object *result = json_object_new_object();
    add_string(result, "ruleId", finding->rule->id);
    add_number(result, "ruleIndex", sarif->rule_indexes[finding->rule - rule_catalog] - 1);
    add_string(result, "level", finding_level(finding));
    add_message(sarif, result,
                in_library(writer->scratch, listed->check, finding_paragraph(writer, finding)));
    Location where = place_today(finding);
    add_location(sarif, result, "locations",
                 repository_path(writer, where) ? where : sarif->fallback);
    if (repository_path(writer, finding->reference) && !finding->reference.file->revision)
        add_location(sarif, result, "relatedLocations", finding->reference);
    add_string(add_object(result, "partialFingerprints"), "abicheck/v1",
               fingerprint(sarif, listed));
    /* Either every result has the array, or none has (3.27.23). */
    json_object *suppressions = sarif->has_suppressions ? add_array(result, "suppressions") : NULL;
    if (finding->pardon.reason) {
        json_object *suppression = add_object(suppressions, NULL);
        add_string(suppression, "kind", "external");
        add_string(suppression, "justification", finding->pardon.reason);
    }
    return result;
}

static void add_tool(Sarif *sarif, json_object *run)
{
    json_object *driver = add_object(add_object(run, "tool"), "driver");
    add_string(driver, "name", "abicheck");
    add_string(driver, "version", ABICHECK_VERSION);
    json_object *rules = add_array(driver, "rules");
    vec_each (listed, &sarif->results) {
        const Rule *rule = listed->finding->rule;
        if (sarif->rule_indexes[rule - rule_catalog])
            continue;
        json_object *descriptor = add_object(rules, NULL);
        add_string(descriptor, "id", rule->id);
        add_string(add_object(descriptor, "shortDescription"), "text", rule->title);
        add_string(add_object(descriptor, "fullDescription"), "text", rule->guards);
        add_string(add_object(descriptor, "help"), "text", rule->remedy);
        sarif->rule_indexes[rule - rule_catalog] = json_object_array_length(rules);
    }
}

static void add_notification(const Sarif *sarif, json_object *notifications, const char *level,
                             const char *message)
{
    json_object *notification = add_object(notifications, NULL);
    add_string(notification, "level", level);
    add_message(sarif, notification, message);
}

static void add_invocation(const Sarif *sarif, json_object *run)
{
    Writer *writer = sarif->writer;
    const Report *report = writer->report;
    json_object *invocation = add_object(add_array(run, "invocations"), NULL);
    add_boolean(invocation, "executionSuccessful", !report_error(report));
    add_number(invocation, "exitCode", (size_t)report_exit_code(report));
    json_object *notifications = add_array(invocation, "toolExecutionNotifications");
    if (report_error(report))
        add_notification(sarif, notifications, "error", report_error(report));
    vec_each (doubt, &writer->overview.doubts)
        add_notification(sarif, notifications, "warning", doubt_in_full(writer->scratch, doubt));
    size_t total = writer->overview.findings.count;
    if (sarif->results.count < total)
        add_notification(sarif, notifications, "warning",
                         arena_printf(writer->scratch,
                                      "only the gravest %zu of %zu findings are results; "
                                      "`--format json` has all",
                                      sarif->results.count, total));
}

void write_sarif(Writer *writer)
{
    const Report *report = writer->report;
    Sarif sarif = {.writer = writer, .results = writer->overview.findings};
    sarif.fallback.file =
        source_file_named(writer->arena, report->main_input ? report->main_input : "abicheck.yaml");
    if (sarif.results.count > MOST_RESULTS)
        sarif.results.count = MOST_RESULTS;
    vec_each (listed, &sarif.results)
        sarif.has_suppressions |= listed->finding->pardon.reason != NULL;
    json_object *log = json_object_new_object();
    add_string(log, "$schema",
               "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
               "sarif-schema-2.1.0.json");
    add_string(log, "version", "2.1.0");
    json_object *run = json_object_new_object();
    add_invocation(&sarif, run);
    add_tool(&sarif, run);
    add_string(run, "columnKind", "unicodeCodePoints");

    JsonStream stream = {.writer = writer};
    stream_open(&stream, NULL, '{');
    stream_members(&stream, log);
    stream_open(&stream, "runs", '[');
    stream_open(&stream, NULL, '{');
    stream_members(&stream, run);
    /* An empty array would say that all is clean (3.14.23). */
    if (sarif.results.count || !report_error(report)) {
        stream_open(&stream, "results", '[');
        vec_each (listed, &sarif.results)
            stream_item(&stream, result_object(&sarif, listed));
        stream_close(&stream, ']');
    }
    stream_close(&stream, '}');
    stream_close(&stream, ']');
    stream_close(&stream, '}');
}
