/* The whole report as data. abi/report.schema.json describes it. */
#include "json_stream.h"
#include "remedies.h"
#include "wording.h"
#include "writer.h"

#include "abicheck/report/catalog.h"

enum { REPORT_VERSION = 1 };

static void add_location(Writer *writer, json_object *parent, const char *key, Location where)
{
    if (!where.file)
        return;
    json_object *location = add_object(parent, key);
    const char *path = repository_path(writer, where);
    add_string(location, "file", path ? path : where.file->path);
    add_string(location, "revision", where.file->revision);
    if (where.line)
        add_number(location, "line", where.line);
    if (location_column(where))
        add_number(location, "column", location_column(where));
}

static void add_strings(json_object *parent, const char *key, const Strings *strings)
{
    json_object *array = add_array(parent, key);
    vec_each (string, strings)
        add_string(array, NULL, *string);
}

static json_object *finding_object(Writer *writer, const Check *check, const Finding *finding)
{
    Arena *arena = writer->scratch;
    json_object *object = json_object_new_object();
    add_string(object, "rule", finding->rule->id);
    add_string(object, "severity", severity_name(finding->severity));
    add_string(object, "standing", standing_word(standing_of(finding)));
    add_string(object, writer->report->is_history ? "release" : "library", check->library);
    add_string(object, "subject", finding->subject);
    add_string(object, "headline", finding_headline(arena, finding));
    add_string(object, "message",
               with_assumption(arena, finding, with_view(arena, finding, finding->message)));
    add_string(object, "assumption", finding->assumption);
    add_string(object, "expected", finding->expected);
    add_string(object, "actual", finding->actual);
    add_location(writer, object, "location", finding->where);
    add_location(writer, object, "reference", finding->reference);
    add_string(object, "path", finding->reach.path);
    add_number(object, "touched_symbols", finding->reach.symbol_count);
    json_object *details = add_array(object, "details");
    vec_each (detail, &finding->details)
        add_string(details, NULL, detail->text);
    add_boolean(object, "beta", finding->is_beta);
    add_boolean(object, "source_break", finding->rule == RULE(ABI_SOURCE));
    add_string(object, "waived", finding->pardon.reason);
    add_string(object, "remedy", finding_remedy(finding));
    Strings waivers = suggested_waivers(arena, finding);
    if (waivers.count)
        add_strings(object, "waivers", &waivers);
    Strings conventions = convention_lines(arena, &finding->conventions);
    if (conventions.count && finding_fails(finding))
        add_strings(object, "conventions", &conventions);
    if (finding->commit) {
        json_object *commit = add_object(object, "commit");
        add_string(commit, "id", finding->commit->id);
        add_string(commit, "title", finding->commit->title);
    }
    return object;
}

static json_object *opening(Writer *writer)
{
    const Report *report = writer->report;
    json_object *root = json_object_new_object();
    add_number(root, "schema_version", REPORT_VERSION);
    add_string(root, "tool_version", ABICHECK_VERSION);
    add_string(root, "command", report->command);
    add_string(root, "verdict", verdict_word(report_verdict(report)));
    add_number(root, "exit_code", (size_t)report_exit_code(report));
    add_string(root, "error", report_error(report));
    json_object *doubts = add_array(root, "doubts");
    vec_each (doubt, &writer->overview.doubts)
        add_string(doubts, NULL, doubt_in_full(writer->scratch, doubt));
    json_object *counts = add_object(root, "counts");
    for (Standing standing = 0; standing < STANDING_COUNT; standing++)
        add_number(counts, standing_word(standing), writer->overview.counts[standing]);
    add_strings(root, "advice", &writer->overview.advice);
    return root;
}

static json_object *check_object(const Check *check)
{
    json_object *object = json_object_new_object();
    add_string(object, "rule", check->rule ? check->rule->id : NULL);
    add_string(object, "library", check->library);
    add_string(object, "status", check_label(check));
    add_string(object, "text", check_text(check));
    return object;
}

static json_object *ending(const Report *report)
{
    json_object *root = json_object_new_object();
    json_object *coverage = add_array(root, "coverage");
    vec_each (count, &report->coverage) {
        json_object *object = add_object(coverage, NULL);
        add_string(object, "of", count->what);
        add_number(object, "checked", count->checked);
        add_number(object, "total", count->total);
    }
    json_object *libraries = report->libraries.count
                                 ? add_array(root, report->is_history ? "releases" : "libraries")
                                 : NULL;
    vec_each (library, &report->libraries) {
        json_object *object = add_object(libraries, NULL);
        add_string(object, "name", library->name);
        add_string(object, "date", library->date);
        add_string(object, report->is_history ? "previous" : "old_path", library->old_path);
        add_string(object, "new_path", library->new_path);
        add_string(object, "verdict", verdict_word(library->verdict));
        add_string(object, "remark", library->remark);
    }
    return root;
}

void write_json(Writer *writer)
{
    const Report *report = writer->report;
    JsonStream stream = {.writer = writer};
    stream_open(&stream, NULL, '{');
    stream_members(&stream, opening(writer));
    stream_open(&stream, "checks", '[');
    vec_each (check, &report->checks)
        if (check_text(*check))
            stream_item(&stream, check_object(*check));
    stream_close(&stream, ']');
    stream_open(&stream, "findings", '[');
    vec_each (check, &report->checks)
        for (size_t i = 0, count = check_text(*check) ? (*check)->findings.count : 0; i < count;
             i++)
            stream_item(&stream, finding_object(writer, *check, &(*check)->findings.items[i]));
    stream_close(&stream, ']');
    stream_members(&stream, ending(report));
    stream_close(&stream, '}');
}
