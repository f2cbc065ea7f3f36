/* SARIF 2.1.0, as code-scanning services read it. */
#include "json_values.h"

#include "abicheck/base/path.h"

#include <inttypes.h>

typedef struct Sarif {
    const Report *report;
    json_object *rules, *results;
    Map rule_indexes, fingerprints;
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

/* In a message, square brackets would make a link. */
static void add_message(const Sarif *sarif, json_object *parent, const char *string)
{
    Text text = {.arena = sarif->report->arena};
    bool may_link = strstr(string, "](") != NULL;
    for (const char *at = string; *at; at++) {
        text_add(&text, may_link && (*at == '[' || *at == ']') ? "\\" : "");
        text_add_char(&text, *at);
    }
    add_string(add_object(parent, "message"), "text", text_string(&text));
}

static void add_location(const Sarif *sarif, json_object *result, const char *key, Location where)
{
    const char *path = repository_path(sarif->report, where);
    if (!path)
        return;
    json_object *physical =
        add_object(add_object(add_array(result, key), NULL), "physicalLocation");
    json_object *artifact = add_object(physical, "artifactLocation");
    add_string(artifact, "uri", uri_of(sarif->report->arena, path));
    add_string(artifact, "uriBaseId", path_is_absolute(path) ? NULL : "%SRCROOT%");
    if (!where.line)
        return;
    json_object *region = add_object(physical, "region");
    add_number(region, "startLine", where.line);
    size_t column = location_column(where);
    for (size_t back = column; back-- > 1;)
        column -= (where.file->text[where.offset - back] & 0xc0) == 0x80;
    if (column)
        add_number(region, "startColumn", column);
}

static size_t rule_index(Sarif *sarif, const Rule *rule)
{
    if (!map_has(&sarif->rule_indexes, rule->id)) {
        map_put_number(sarif->report->arena, &sarif->rule_indexes, rule->id,
                       json_object_array_length(sarif->rules));
        json_object *descriptor = add_object(sarif->rules, NULL);
        add_string(descriptor, "id", rule->id);
        add_string(add_object(descriptor, "shortDescription"), "text", rule->title);
        add_string(add_object(descriptor, "fullDescription"), "text", rule->guards);
        add_string(add_object(descriptor, "help"), "text", rule->remedy);
    }
    return map_number(&sarif->rule_indexes, rule->id);
}

/* Made of what survives an edit elsewhere in the file: no line, and no count. */
static const char *fingerprint(Sarif *sarif, const Finding *finding)
{
    Arena *arena = sarif->report->arena;
    const char *path = repository_path(sarif->report, finding->where);
    const char *identity = arena_printf(arena, "%s\n%s\n%s", finding->rule->id, finding->subject,
                                        path && !path_is_absolute(path) ? path : "");
    size_t occurrence = map_number(&sarif->fingerprints, identity) + 1;
    map_put_number(arena, &sarif->fingerprints, identity, occurrence);
    uint64_t fnv = 0xcbf29ce484222325U;
    for (const char *at = identity; *at; at++)
        fnv = (fnv ^ (unsigned char)*at) * 0x100000001b3U;
    return arena_printf(arena, "%016" PRIx64 ":%zu", fnv, occurrence);
}

static void add_result(Sarif *sarif, const Check *check, const Finding *finding)
{
    json_object *result = add_object(sarif->results, NULL);
    add_string(result, "ruleId", finding->rule->id);
    add_number(result, "ruleIndex", rule_index(sarif, finding->rule));
    add_string(result, "level", finding_level(finding));
    add_message(sarif, result,
                in_library(sarif->report->arena, check, finding_paragraph(sarif->report, finding)));
    add_location(sarif, result, "locations",
                 finding->where.file ? finding->where : finding->reference);
    add_location(sarif, result, "relatedLocations", finding->reference);
    add_string(add_object(result, "partialFingerprints"), "abicheck/v1",
               fingerprint(sarif, finding));
    if (!finding->waiver)
        return;
    json_object *suppression = add_object(add_array(result, "suppressions"), NULL);
    add_string(suppression, "kind", "external");
    add_string(suppression, "justification", finding->waiver);
}

static void add_notification(const Sarif *sarif, json_object *notifications, const char *level,
                             const char *message)
{
    json_object *notification = add_object(notifications, NULL);
    add_string(notification, "level", level);
    add_message(sarif, notification, message);
}

void write_sarif(Text *text, const Report *report, Style style)
{
    (void)style;
    json_object *root = json_object_new_object();
    add_string(root, "$schema",
               "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
               "sarif-schema-2.1.0.json");
    add_string(root, "version", "2.1.0");
    json_object *run = add_object(add_array(root, "runs"), NULL);
    json_object *driver = add_object(add_object(run, "tool"), "driver");
    add_string(driver, "name", "abicheck");
    add_string(driver, "version", ABICHECK_VERSION);
    add_string(run, "columnKind", "unicodeCodePoints");
    json_object *invocation = add_object(add_array(run, "invocations"), NULL);
    add_boolean(invocation, "executionSuccessful", !report_error(report));
    add_number(invocation, "exitCode", (size_t)report_exit_code(report));
    json_object *notifications = add_array(invocation, "toolExecutionNotifications");
    Sarif sarif = {.report = report,
                   .rules = add_array(driver, "rules"),
                   .results = add_array(run, "results")};
    if (report_error(report))
        add_notification(&sarif, notifications, "error", report_error(report));
    vec_each (check, &report->checks) {
        if ((*check)->kind == CHECK_SKIP)
            add_notification(&sarif, notifications, "warning",
                             in_library(report->arena, *check, check_text(*check)));
        vec_each (finding, &(*check)->findings)
            add_result(&sarif, *check, finding);
    }
    finish_json(text, root);
}
