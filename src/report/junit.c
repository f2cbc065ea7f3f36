/* JUnit XML. A CI server follows a test case by its name, so there is one for each rule that ran or
 * was skipped, named by the rule alone and there whether it passes or not. */
#include "escaping.h"
#include "wording.h"

#include "abicheck/report/catalog.h"

/* XML parsers refuse a text node of over 10 MB. */
enum { MOST_FINDINGS = 500 };

typedef struct TestCase {
    const Rule *rule;
    const Check *check; /* the first that ran it */
    Strings doubts;
    Listing findings; /* the first, of `count` */
    size_t count, failures;
} TestCase;

typedef struct Suite {
    Arena *arena;
    Map libraries; /* to an array of cases by rule; "" outside a release */
    VEC(TestCase *) cases;
} Suite;

static TestCase *case_of(Suite *suite, const Check *check, const Rule *rule)
{
    MapEntry *entry =
        map_entry(suite->arena, &suite->libraries, check->library ? check->library : "");
    if (!entry->value)
        entry->value = (void *)NEW_ARRAY(suite->arena, TestCase *, RULE_COUNT);
    TestCase **place = &((TestCase **)entry->value)[rule - rule_catalog];
    if (!*place) {
        *place = NEW(suite->arena, TestCase);
        **place = (TestCase){.rule = rule, .check = check};
        vec_push(suite->arena, &suite->cases, *place);
    }
    return *place;
}

static Suite suite_of(Writer *writer)
{
    Suite suite = {.arena = writer->arena};
    vec_each (entry, &writer->report->checks) {
        const Check *check = *entry;
        if (!is_doubt(check))
            continue;
        TestCase *test =
            case_of(&suite, check, check->rule ? check->rule : RULE(TYPES_UNDETERMINED));
        vec_push(suite.arena, &test->doubts, check_text(check));
    }
    /* What an error cut short has not passed. */
    for (size_t i = 0; i < writer->report->checks.count && !writer->report->error; i++)
        for (const Rule *rule = rule_catalog; rule < rule_catalog + RULE_COUNT; rule++)
            if (check_runs_rule(writer->report->checks.items[i], rule))
                case_of(&suite, writer->report->checks.items[i], rule);
    vec_each (listed, &writer->overview.findings) {
        TestCase *test = case_of(&suite, listed->check, listed->finding->rule);
        test->failures += finding_fails(listed->finding);
        if (test->count++ < MOST_FINDINGS)
            vec_push(suite.arena, &test->findings, *listed);
    }
    return suite;
}

static bool is_skipped(const TestCase *test)
{
    return test->doubts.count && !test->failures;
}

static void open_case(Writer *writer, const char *rule, const char *name)
{
    text_printf(writer->text,
                "    <testcase classname=\"abicheck.%s\" name=\"%s: ", writer->report->command,
                rule);
    add_markup_text(writer->text, name);
    text_add(writer->text, "\">");
}

static void open_outcome(Writer *writer, const char *element, const char *message)
{
    text_printf(writer->text, "<%s message=\"", element);
    add_markup_text(writer->text, message);
    text_add(writer->text, "\">");
}

static void add_findings(Writer *writer, const TestCase *test)
{
    vec_each (doubt, &test->doubts)
        add_markup_text(writer->text, arena_printf(writer->scratch, "%s\n", *doubt));
    vec_each (listed, &test->findings) {
        const Finding *finding = listed->finding;
        const char *place = repository_place(writer, finding->where);
        add_markup_text(writer->text,
                        arena_printf(writer->scratch, "[%s] %s%s%s: %s\n", finding->rule->id,
                                     place ? place : "", place ? ": " : "", finding_level(finding),
                                     finding_paragraph(writer, finding)));
        writer_advance(writer);
    }
    if (test->count > test->findings.count)
        text_printf(writer->text, "and %zu more; `--format json` has all\n",
                    test->count - test->findings.count);
}

static void add_case(Writer *writer, const TestCase *test)
{
    Arena *arena = writer->scratch;
    open_case(writer, test->rule->id, in_library(arena, test->check, test->rule->title));
    if (is_skipped(test)) {
        open_outcome(writer, "skipped", strings_join(arena, &test->doubts, "; "));
        text_add(writer->text, "</skipped>");
    }
    if (test->failures && test->findings.items) {
        const char *first = finding_headline(arena, test->findings.items[0].finding);
        open_outcome(writer, "failure",
                     test->failures > 1
                         ? arena_printf(arena, "%s (and %zu more)", first, test->failures - 1)
                         : first);
        add_findings(writer, test);
        text_add(writer->text, "</failure>");
    } else if (test->count) {
        text_add(writer->text, "<system-out>");
        add_findings(writer, test);
        text_add(writer->text, "</system-out>");
    }
    text_add(writer->text, "</testcase>\n");
    writer_advance(writer);
}

void write_junit(Writer *writer)
{
    Suite suite = suite_of(writer);
    const char *error = report_error(writer->report);
    size_t errors = error != NULL;
    size_t failures = 0;
    size_t skipped = 0;
    vec_each (test, &suite.cases) {
        failures += (*test)->failures > 0;
        skipped += is_skipped(*test);
    }
    text_printf(
        writer->text,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"abicheck "
        "%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
        writer->report->command, suite.cases.count + errors, failures, errors, skipped);
    if (error) {
        open_case(writer, "error", "the check can be done");
        open_outcome(writer, "error", error);
        text_add(writer->text, "</error></testcase>\n");
    }
    vec_each (test, &suite.cases)
        add_case(writer, *test);
    text_add(writer->text, "  </testsuite>\n</testsuites>\n");
}
