/* JUnit XML: a test case for each rule that ran or was skipped. */
#include "writers.h"

static void add_escaped(Text *text, const char *string)
{
    static const char special[] = "<>&\"#";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#35;"};
    Text clean = {.arena = text->arena};
    for (const char *line = string; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        add_clean(&clean, arena_substring(text->arena, line, length), false);
        line += length;
        text_add(&clean, *line ? "\n" : "");
    }
    for (const char *at = text_string(&clean); *at; at++) {
        const char *found = strchr(special, *at);
        if (found)
            text_add(text, entities[found - special]);
        else
            text_add_char(text, *at);
    }
}

static void open_case(Text *text, const Report *report, const char *rule, const char *name)
{
    text_printf(text, "    <testcase classname=\"abicheck.%s\" name=\"%s: ", report->command, rule);
    add_escaped(text, name);
    text_add(text, "\">");
}

static void open_outcome(Text *text, const char *element, const char *message)
{
    text_printf(text, "<%s message=\"", element);
    add_escaped(text, message);
    text_add(text, "\">");
}

static void add_case(Text *text, const Report *report, const Check *check)
{
    bool fails = check_fails(check);
    const char *element = fails ? "failure" : "system-out";
    open_case(text, report, check->rule->id,
              in_library(report->arena, check, check->text ? check->text : check->rule->title));
    if (check->kind == CHECK_SKIP && !fails) {
        open_outcome(text, "skipped", check_text(check));
        text_add(text, "</skipped>");
    }
    if (fails)
        open_outcome(text, element, check_text(check));
    else if (check->findings.count)
        text_printf(text, "<%s>", element);
    vec_each (finding, &check->findings) {
        add_escaped(text, arena_printf(report->arena, "[%s] %s: %s: %s", finding->rule->id,
                                       location_text(report->arena, finding->where),
                                       finding_level(finding), finding_paragraph(report, finding)));
        text_add_char(text, '\n');
    }
    if (check->findings.count)
        text_printf(text, "</%s>", element);
    text_add(text, "</testcase>\n");
}

void write_junit(Text *text, const Report *report, Style style)
{
    (void)style;
    Text cases = {.arena = report->arena};
    size_t errors = report_error(report) != NULL;
    size_t tests = errors;
    size_t failures = 0;
    size_t skipped = 0;
    vec_each (check, &report->checks) {
        if (!(*check)->rule || !check_text(*check))
            continue;
        tests++;
        failures += check_fails(*check);
        skipped += (*check)->kind == CHECK_SKIP && !check_fails(*check);
        add_case(&cases, report, *check);
    }
    if (report_error(report)) {
        open_case(&cases, report, "error", "the check can be done");
        open_outcome(&cases, "error", report_error(report));
        text_add(&cases, "</error></testcase>\n");
    }
    text_printf(
        text,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"abicheck "
        "%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
        report->command, tests, failures, errors, skipped);
    text_add(text, text_string(&cases));
    text_add(text, "  </testsuite>\n</testsuites>\n");
}
