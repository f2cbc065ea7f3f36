/* The whole report as data. abi/report.schema.json describes it. */
#include "json_values.h"

enum { REPORT_VERSION = 1 };

static void add_location(json_object *parent, const char *key, const Report *report, Location where)
{
    if (!where.file)
        return;
    json_object *location = add_object(parent, key);
    const char *path = repository_path(report, where);
    add_string(location, "file", path ? path : where.file->path);
    add_string(location, "revision", where.file->revision);
    if (where.line)
        add_number(location, "line", where.line);
    if (location_column(where))
        add_number(location, "column", location_column(where));
}

static void add_finding(json_object *findings, const Report *report, const Check *check,
                        const Finding *finding)
{
    json_object *object = add_object(findings, NULL);
    add_string(object, "rule", finding->rule->id);
    add_string(object, "severity", severity_name(finding->severity));
    add_string(object, "library", check->library);
    add_string(object, "subject", finding->subject);
    add_string(object, "message", finding->message);
    add_string(object, "expected", finding->expected);
    add_string(object, "actual", finding->actual);
    add_location(object, "location", report, finding->where);
    add_location(object, "reference", report, finding->reference);
    add_string(object, "path", finding->path);
    add_number(object, "touched_symbols", finding->touched_symbols);
    json_object *details = add_array(object, "details");
    vec_each (detail, &finding->details)
        add_string(details, NULL, detail->text);
    add_boolean(object, "beta", finding->is_beta);
    add_boolean(object, "source_break", finding->is_source_break);
    add_string(object, "waived", finding->waiver);
    add_string(object, "remedy", finding_remedy(finding));
}

void write_json(Text *text, const Report *report, Style style)
{
    (void)style;
    json_object *root = json_object_new_object();
    add_number(root, "schema_version", REPORT_VERSION);
    add_string(root, "tool_version", ABICHECK_VERSION);
    add_string(root, "command", report->command);
    add_string(root, "verdict", verdict_word(report_verdict(report)));
    add_number(root, "exit_code", (size_t)report_exit_code(report));
    add_string(root, "error", report_error(report));
    json_object *checks = add_array(root, "checks");
    json_object *findings = add_array(root, "findings");
    vec_each (entry, &report->checks) {
        const Check *check = *entry;
        if (!check_text(check))
            continue;
        json_object *object = add_object(checks, NULL);
        add_string(object, "rule", check->rule ? check->rule->id : NULL);
        add_string(object, "library", check->library);
        add_string(object, "status", check_label(check));
        add_string(object, "text", check_text(check));
        vec_each (finding, &check->findings)
            add_finding(findings, report, check, finding);
    }
    json_object *coverage = add_array(root, "coverage");
    vec_each (count, &report->coverage) {
        json_object *object = add_object(coverage, NULL);
        add_string(object, "of", count->what);
        add_number(object, "checked", count->checked);
        add_number(object, "total", count->total);
    }
    json_object *libraries = report->libraries.count ? add_array(root, "libraries") : NULL;
    vec_each (library, &report->libraries) {
        json_object *object = add_object(libraries, NULL);
        add_string(object, "name", library->name);
        add_string(object, "old_path", library->old_path);
        add_string(object, "new_path", library->new_path);
        add_string(object, "verdict", verdict_word(library->verdict));
        add_string(object, "remark", library->remark);
    }
    finish_json(text, root);
}
