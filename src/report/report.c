#include "abicheck/report/report.h"

#include "abicheck/report/catalog.h"
#include "abicheck/report/waivers.h"

#include <string.h>

Check *report_rule(Report *report, const Rule *rule, const char *text, const char *failure_text)
{
    Check *check = NEW(report->arena, Check);
    *check = (Check){.rule = rule, .text = text, .failure_text = failure_text};
    vec_push(report->arena, &report->checks, check);
    return check;
}

Check *report_remark(Report *report, CheckKind kind, const Rule *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Check *check = report_rule(report, rule, arena_vprintf(report->arena, format, arguments), NULL);
    va_end(arguments);
    check->kind = kind;
    return check;
}

Finding *report_add(Report *report, Check *check, const Finding *finding)
{
    vec_push(report->arena, &check->findings, *finding);
    Finding *added = vec_last(&check->findings);
    if (!added->rule)
        added->rule = check->rule;
    if (report->waivers && added->pardon.by != BY_UPDATE)
        waivers_apply(report->waivers, added);
    return added;
}

Finding *check_add(Report *report, Check *check, Severity severity, const char *subject,
                   Location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Finding finding = {.severity = severity,
                       .subject = subject,
                       .where = where,
                       .message = arena_vprintf(report->arena, format, arguments)};
    va_end(arguments);
    return report_add(report, check, &finding);
}

Check *report_unchecked(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Check *check = report_rule(report, RULE(TYPES_UNDETERMINED),
                               arena_vprintf(report->arena, format, arguments), NULL);
    va_end(arguments);
    check->kind = report->is_strict ? CHECK_RULE : CHECK_SKIP;
    return check;
}

void add_unchecked(Report *report, Check *check, Finding finding)
{
    finding.severity = report->is_strict ? SEVERITY_FAILURE : SEVERITY_NOTE;
    report_add(report, check, &finding);
}

size_t finding_part_count(const Finding *finding)
{
    return finding->details.count ? finding->details.count : 1;
}

Detail finding_part(const Finding *finding, size_t index)
{
    if (finding->details.count)
        return finding->details.items[index];
    return (Detail){.text = finding->message,
                    .change = finding->change,
                    .from = finding->expected,
                    .to = finding->actual};
}

const char *with_values(Arena *arena, const Rule *rule, const char *text, const char *before,
                        const char *after)
{
    enum { LONGEST_VALUES = 80 };
    if (!before || !after || same_string(before, after) ||
        strlen(before) + strlen(after) > LONGEST_VALUES)
        return text;
    if (rule_compares_releases(rule) || rule == RULE(ABI_DEPENDS_ON_CLIENT))
        return arena_printf(arena, "%s: %s -> %s", text, before, after);
    return arena_printf(arena, "%s: %s, not %s", text, after, before);
}

bool check_fails(const Check *check)
{
    vec_each (finding, &check->findings)
        if (finding_fails(finding))
            return true;
    return false;
}

const char *check_text(const Check *check)
{
    if (check->failure_text && (check_fails(check) || (!check->text && check->findings.count)))
        return check->failure_text;
    return check->text;
}

static int by_severity_and_subject(const void *a, const void *b)
{
    const Finding *first = a;
    const Finding *second = b;
    if (first->severity != second->severity)
        return first->severity > second->severity ? -1 : 1;
    int order = strcmp(first->subject, second->subject);
    if (!order && first->where.line != second->where.line)
        return first->where.line < second->where.line ? -1 : 1;
    return order ? order : strcmp(first->message, second->message);
}

void report_sort(Report *report)
{
    vec_each (check, &report->checks)
        if (!(*check)->keeps_order)
            vec_sort(&(*check)->findings, by_severity_and_subject);
}

const char *report_error(const Report *report)
{
    if (report->error)
        return report->error;
    const LibraryResult *first = NULL;
    size_t count = 0;
    vec_each (library, &report->libraries)
        if (library->verdict == VERDICT_ERROR && !count++)
            first = library;
    if (!first)
        return NULL;
    return arena_printf(report->arena, "%zu of %zu libraries could not be compared%s %s%s%s", count,
                        report->libraries.count, count > 1 ? ", among them" : ":", first->name,
                        first->remark ? ": " : "", first->remark ? first->remark : "");
}

int report_exit_code(const Report *report)
{
    if (report_error(report))
        return 2;
    vec_each (check, &report->checks)
        if (check_fails(*check) && !report->is_history)
            return 1;
    return 0;
}

Verdict report_verdict(const Report *report)
{
    if (report_error(report))
        return VERDICT_ERROR;
    if (report->verdict != VERDICT_BY_FINDINGS)
        return report->verdict;
    return report_exit_code(report) ? VERDICT_FAIL : VERDICT_PASS;
}

bool verdict_is_bad(Verdict verdict)
{
    return verdict == VERDICT_FAIL || verdict == VERDICT_ERROR || verdict >= VERDICT_UNVERIFIED;
}

const char *verdict_word(Verdict verdict)
{
    static const char *const words[] = {[VERDICT_PASS] = "PASS",
                                        [VERDICT_FAIL] = "FAIL",
                                        [VERDICT_SKIP] = "SKIP",
                                        [VERDICT_ERROR] = "ERROR",
                                        [VERDICT_UNCHANGED] = "UNCHANGED",
                                        [VERDICT_COMPATIBLE] = "COMPATIBLE",
                                        [VERDICT_UNVERIFIED] = "UNVERIFIED",
                                        [VERDICT_BREAKING] = "BREAKING"};
    return words[verdict];
}
