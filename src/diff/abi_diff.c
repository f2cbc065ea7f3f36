/* Compares two ABIs, makes findings of the judge's rulings, and words the verdict. */
#include "abicheck/diff/abi_diff.h"

#include "abi_rules.h"
#include "conventions.h"

#include "abicheck/platform/target.h"

#include <string.h>

Judgement judgement_for(const AbiRules *rules, Outcome outcome, const Rule *rule, bool is_beta)
{
    static const Severity by_level[] = {SEVERITY_FAILURE, SEVERITY_WARNING, SEVERITY_NOTE};
    const DiffPolicy *policy = rules->policy;
    Severity failure = by_level[is_beta ? policy->manifest->headers.beta_breaks : LEVEL_FAIL];
    switch (outcome) {
    case OUTCOME_BREAK:
        return (Judgement){rules->checks.breaks, rule, failure, false, NULL};
    case OUTCOME_LOWERED:
        return (Judgement){rules->checks.breaks, rule, SEVERITY_WARNING, false, NULL};
    case OUTCOME_ASSUMED:
        return (Judgement){rules->checks.assumed, RULE(ABI_ASSUMED),
                           policy->fail_on_assumed ? failure : SEVERITY_WARNING, false, NULL};
    case OUTCOME_SOURCE_BREAK:
        return (Judgement){rules->checks.source_breaks, RULE(ABI_SOURCE),
                           policy->fail_on_source ? failure : SEVERITY_WARNING, true, NULL};
    case OUTCOME_COMPATIBLE:
        return (Judgement){rules->checks.compatible, RULE(ABI_COMPATIBLE), SEVERITY_NOTE, false,
                           NULL};
    default:
        return (Judgement){rules->undetermined, RULE(TYPES_UNDETERMINED),
                           policy->require_debug_info ? SEVERITY_FAILURE : SEVERITY_NOTE, false,
                           NULL};
    }
}

static Judgement judgement_of(const AbiRules *rules, Ruling ruling, const Rule *rule, bool is_beta)
{
    Judgement judgement = judgement_for(rules, ruling.outcome, rule, is_beta);
    judgement.assumption = ruling.assumption;
    return judgement;
}

Finding *add_judged(AbiRules *rules, Ruling ruling, Finding finding)
{
    Judgement judgement = judgement_of(rules, ruling, finding.rule, finding.is_beta);
    finding.rule = judgement.rule;
    finding.severity = judgement.severity;
    finding.is_source_break = judgement.is_source_break;
    finding.assumption = judgement.assumption;
    return report_add(rules->report, judgement.check, &finding);
}

void add_removal(AbiRules *rules, Outcome outcome, const char *subject, bool is_beta,
                 Location where, const char *message)
{
    add_judged(rules, (Ruling){.outcome = outcome},
               (Finding){.subject = subject,
                         .is_beta = is_beta,
                         .where = where,
                         .message = message,
                         .change = CHANGE_REMOVED});
}

Finding *add_change(AbiRules *rules, Outcome outcome, const Rule *rule, const char *subject,
                    bool is_beta, Location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(rules->arena, format, arguments);
    va_end(arguments);
    return add_judged(rules, (Ruling){.outcome = outcome},
                      (Finding){.rule = rule,
                                .subject = subject,
                                .is_beta = is_beta,
                                .where = where,
                                .message = message});
}

static bool names_file(const Strings *includes, const char *path)
{
    vec_each (include, includes)
        if (same_string(path_name(*include), path_name(path)))
            return true;
    return false;
}

bool may_be_unread(const AbiRules *rules, Location where)
{
    const char *header = abi_header_at(rules->old, where);
    return header ? names_file(&rules->new->missing_includes, header) : rules->lacks_an_include;
}

static Judgement judge_change(void *context, const Pair *pair, const Difference *difference)
{
    AbiRules *rules = context;
    const Rule *rule = !pair->is_symbol && type_is_tagged(type_at(rules->old->types, pair->before))
                           ? RULE(ABI_LAYOUT)
                           : RULE(ABI_TYPE);
    if (difference->kind == ENUMERATOR_MOVED || difference->kind == ENUMERATOR_REMOVED ||
        difference->kind == ENUMERATOR_COUNTS_BETA)
        rule = RULE(ABI_CONSTANT);
    Change change = {.kind = difference->kind, .pair = pair, .difference = difference};
    return judgement_of(rules, judge(rules, &change), rule, difference->is_beta);
}

static void add_identity_change(AbiRules *rules, const char *what, const char *before,
                                const char *after, const char *remedy)
{
    add_judged(rules, (Ruling){.outcome = OUTCOME_BREAK},
               (Finding){.rule = RULE(ABI_SONAME),
                         .subject = before,
                         .where.file = rules->new->file,
                         .message = arena_printf(rules->arena, "the %s changed", what),
                         .change = CHANGE_VALUE,
                         .expected = before,
                         .actual = after[0] ? after : "none",
                         .remedy = remedy});
}

/* A version 1 snapshot of a DLL has only the size of a pointer. */
static bool may_share_processor(const Abi *a, const Abi *b)
{
    const Target *first = a->types->target;
    const Target *second = b->types->target;
    return first->is_guess && first->system == SYSTEM_WINDOWS && !abi_knows(a, FACT_LOADING) &&
           second->system == SYSTEM_WINDOWS &&
           first->processor->pointer_size == second->processor->pointer_size;
}

static void compare_identity(AbiRules *rules)
{
    const Abi *old = rules->old;
    const Abi *new = rules->new;
    if (old->types->target != new->types->target && !may_share_processor(old, new) &&
        !may_share_processor(new, old))
        add_identity_change(rules, "processor", old->types->target->name, new->types->target->name,
                            "Compare two builds for one processor and system.");
    if (!soname_differs(old, new))
        return;
    if (old->soname[0])
        add_identity_change(rules, "SONAME", old->soname, new->soname, NULL);
    else
        add_change(rules, OUTCOME_COMPATIBLE, NULL, new->soname, false,
                   (Location){.file = new->file}, "the library gains the SONAME %s", new->soname);
}

static void report_evidence(AbiRules *rules)
{
    const Abi *old = rules->old;
    const Abi *new = rules->new;
    const char *without = old->has_headers ? "the new side" : "the old side";
    const char *lost = abi_knows(old, FACT_CLASSES)
                           ? "a private class from a header counts as public, and constants, "
                             "inline code and unused types"
                           : "a private struct from a .h file counts as public, and macros, unused "
                             "types and gcc's calling conventions";
    if (!old->has_headers || !new->has_headers)
        report_remark(rules->report, CHECK_DOUBT, NULL, "no headers for %s, so %s are not compared",
                      old->has_headers == new->has_headers ? "either side" : without, lost);
    if (old->has_headers && !new->has_headers && old->constants.count)
        add_change(rules, OUTCOME_UNDETERMINED, NULL, "constants", false,
                   (Location){.file = new->file},
                   "%zu constant%s of the old headers cannot be compared without the new ones",
                   old->constants.count, plural(old->constants.count));
    if (!old->has_library || !new->has_library)
        report_remark(rules->report, CHECK_ADVICE, NULL,
                      "a side has no library: its declarations stand for its symbols, and versions "
                      "and the SONAME are not compared");
    const Strings *missing =
        new->missing_includes.count ? &new->missing_includes : &old->missing_includes;
    if (missing->count)
        report_remark(rules->report, CHECK_DOUBT, NULL,
                      "includes not read, so their types are compared by name only: %s",
                      strings_join(rules->arena, missing, ", "));
}

static void report_tally(AbiRules *rules)
{
    tally_undetermined(&rules->comparison);
    Check *coverage = report_coverage(rules->report, &rules->tally, "symbols",
                                      rules->policy->require_debug_info, NULL);
    const Strings *by_gap = rules->tally.by_gap;
    if (tally_unchecked(&rules->tally) >
            by_gap[GAP_NONE].count + by_gap[GAP_CONTRADICTED].count + by_gap[GAP_NOT_ASKED].count &&
        rules->old->has_headers && rules->new->has_headers)
        coverage->text = arena_printf(rules->arena,
                                      "%s; without debug info, only the declarations were compared",
                                      coverage->text);
    if (!rules->policy->require_debug_info && rules->undetermined->findings.count)
        rules->undetermined->kind = CHECK_SKIP;
}

DiffChecks check_abi(Report *report, const Abi *old, const Abi *new, const DiffPolicy *policy)
{
    AbiRules rules = {
        .report = report, .arena = report->arena, .old = old, .new = new, .policy = policy};
    rules.checks.breaks = report_rule(report, RULE(ABI_TYPE), NULL, NULL);
    rules.checks.assumed = report_rule(report, RULE(ABI_ASSUMED), NULL, NULL);
    rules.checks.source_breaks = report_rule(report, RULE(ABI_SOURCE), NULL, NULL);
    rules.checks.compatible = report_rule(report, RULE(ABI_COMPATIBLE), NULL, NULL);
    rules.undetermined =
        report_rule(report, RULE(TYPES_UNDETERMINED), NULL, "some things are undetermined");
    vec_each (constant, &old->constants)
        map_add(rules.arena, &rules.old_macros, constant->name, constant);
    vec_each (constant, &new->constants)
        map_add(rules.arena, &rules.new_macros, constant->name, constant);
    rules.comparison = (Comparison){.arena = rules.arena,
                                    .mode = COMPARE_RELEASES,
                                    .before = old->types,
                                    .after = new->types,
                                    .before_macros = &rules.old_macros,
                                    .after_macros = &rules.new_macros};
    rules.comparison.owns_standard = is_standard_library(old->soname);
    rules.comparison.knows_purity = old->has_headers && new->has_headers;
    rules.comparison.knows_beta_counting =
        old->has_headers && abi_knows(old, FACT_ENUMERATOR_ORDER);
    vec_each (include, &new->missing_includes)
        rules.lacks_an_include |= !names_file(&old->missing_includes, *include);
    rules.uses = mark_uses(rules.arena, old);
    compare_identity(&rules);
    compare_build_flags(&rules);
    compare_symbols(&rules);
    compare_versions(&rules);
    compare_ordinals(&rules);
    comparison_run(&rules.comparison);
    if (old->has_headers)
        compare_public_types(&rules);
    if (old->has_headers && new->has_headers)
        compare_constants(&rules);
    if (!policy->clients) {
        compare_inline_code(&rules);
        compare_deprecations(&rules);
    }
    report_differences(report, &rules.comparison, judge_change, &rules);
    place_findings_in_new_side(&rules);
    report_idle_conventions(report, policy->manifest, old, new);
    report_evidence(&rules);
    report_tally(&rules);
    return rules.checks;
}

void report_recorded(Report *report, const Abi *abi, bool require_debug_info)
{
    Tally tally = {0};
    if (!abi->has_library)
        return;
    /* What a comparison with itself cannot decide, no later one will. */
    Comparison comparison = {.arena = report->arena,
                             .mode = COMPARE_RELEASES,
                             .before = abi->types,
                             .after = abi->types,
                             .owns_standard = is_standard_library(abi->soname)};
    vec_each (entry, &abi->entries) {
        const char *name = entry->symbol.name;
        if (!is_compared(report->arena, abi, entry))
            continue;
        tally.total++;
        if (entry->gap)
            vec_push(report->arena, &tally.by_gap[entry->gap], name);
        else
            compare_symbol(&comparison, name, entry->type, entry->type)->tally = &tally;
    }
    comparison_run(&comparison);
    tally_undetermined(&comparison);
    report_coverage(report, &tally, "symbols", require_debug_info, abi->file);
}

static int by_reach(const void *a, const void *b)
{
    const Finding *first = a;
    const Finding *second = b;
    if (finding_fails(first) != finding_fails(second))
        return finding_fails(first) ? -1 : 1;
    /* No old client gets past another SONAME. */
    if ((first->rule == RULE(ABI_SONAME)) != (second->rule == RULE(ABI_SONAME)))
        return first->rule == RULE(ABI_SONAME) ? -1 : 1;
    if (first->touched_symbols != second->touched_symbols)
        return first->touched_symbols > second->touched_symbols ? -1 : 1;
    int order = strcmp(first->subject, second->subject);
    return order ? order : strcmp(first->message, second->message);
}

static void word_check(Report *report, Check *check, const char *kind)
{
    bool fails = check_fails(check);
    size_t waived = 0;
    size_t lowered = 0;
    vec_each (finding, &check->findings) {
        waived += fails && finding->waiver;
        lowered += fails && !finding->waiver && !finding_fails(finding);
    }
    size_t count = check->findings.count - waived - lowered;
    vec_sort(&check->findings, by_reach);
    check->keeps_order = true;
    check->kind = count && !fails ? CHECK_NOTE : CHECK_RULE;
    Text text = {.arena = report->arena};
    text_printf(&text, "%zu %s%s", count, kind, plural(count));
    if (lowered)
        text_printf(&text, ", %zu lowered", lowered);
    if (waived)
        text_printf(&text, ", %zu waived", waived);
    check->text = count ? text.data : NULL;
}

Verdict conclude_abi(Report *report, DiffChecks checks)
{
    word_check(report, checks.breaks,
               check_fails(checks.breaks) ? "breaking change"
                                          : "waived or lowered breaking change");
    word_check(report, checks.assumed, "assumed change");
    word_check(report, checks.source_breaks, "source break");
    word_check(report, checks.compatible, "compatible change");
    if (check_fails(checks.breaks))
        return VERDICT_BREAKING;
    bool has_changes = checks.breaks->text || checks.assumed->text || checks.source_breaks->text ||
                       checks.compatible->text;
    if (!checks.breaks->text)
        checks.breaks->text = "no breaking change was found";
    return has_changes ? VERDICT_COMPATIBLE : VERDICT_UNCHANGED;
}
