/* The sections of a comparison's report, and what it says of the evidence. */
#include "../wording.h"
#include "words.h"

#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"
#include "abicheck/report/coverage.h"

#include <string.h>

Finding ruled_finding(Ruling ruling, bool is_beta)
{
    Finding finding = {.rule = &rule_catalog[ruling.rule],
                       .severity = ruling.severity,
                       .assumption = assumption_text(ruling.reason),
                       .remedy = remedy_text(ruling.reason),
                       .is_beta = is_beta};
    if (ruling.is_under_new_soname)
        finding.pardon =
            (Pardon){BY_NEW_SONAME, "old clients do not load the new SONAME (--allow-new-soname)"};
    return finding;
}

void add_offer(Arena *arena, Finding *finding, ConventionOffer offer)
{
    if (!offer.name)
        return;
    const char *line = arena_printf(arena, "%s: %s", convention_key(offer.convention), offer.name);
    if (!finding->conventions.count || !same_string(*vec_last(&finding->conventions), line))
        vec_push(arena, &finding->conventions, line);
}

Check *section_for(const Sections *sections, Ruling ruling)
{
    if (ruling.reason == WITHOUT_DEFINITION)
        return sections->without_definition;
    return sections->by_rule[ruling.rule] ? sections->by_rule[ruling.rule] : sections->faults;
}

void report_unused_conventions(Report *report, const Manifest *manifest, const ConventionUse *use)
{
    Check *check = NULL;
    for (Convention convention = 0; convention < CONVENTION_COUNT; convention++) {
        vec_each (pattern, &manifest->conventions[convention]) {
            if (!use->could_tell[convention] || map_has(&use->matched[convention], *pattern))
                continue;
            if (!check)
                check = report_rule(report, RULE(WAIVER), NULL, "conventions need attention");
            check_add(report, check, SEVERITY_WARNING, *pattern, manifest->where,
                      "%s under conventions.%s is unused: it matches nothing", *pattern,
                      convention_key(convention))
                ->remedy = "Correct the pattern, or remove it.";
        }
    }
}

/* One line, as such a branch changes in many a release. */
static void report_other_branches(Report *report, const Judgment *judgment)
{
    Map macros = {0};
    vec_each (judged, &judgment->changes) {
        if (judged->ruling.rule != RULE_ABI_OTHER_BRANCH)
            continue;
        Strings names = split_string(report->arena, judged->change->subject, "+");
        vec_each (name, &names)
            map_add(report->arena, &macros, *name, NULL);
    }
    Strings names = map_sorted_keys(report->arena, &macros);
    if (names.count)
        report_remark(report, CHECK_ADVICE, RULE(ABI_OTHER_BRANCH),
                      "a branch that was not taken has changed, under an #if on %s; --target or -D "
                      "compares it",
                      first_names(report->arena, &names, NULL));
}

static void report_left_out(Report *report, const Judgment *judgment)
{
    const AbiComparison *abis = judgment->abis;
    size_t count = abis->older->entries.count;
    if (abis->selection->declared_only && !abis->older->has_headers)
        report_remark(report, CHECK_ADVICE, NULL,
                      "--declared-only has no effect, since the old side has no headers");
    report_other_branches(report, judgment);
    if (abis->strays)
        report_remark(report, CHECK_ADVICE, NULL,
                      "--declared-only skips %zu export%s that no header declared", abis->strays,
                      plural(abis->strays));
    if (abis->has_cxx_by_name)
        report_remark(report, CHECK_DOUBT, NULL,
                      "the C++ API is compared by demangled name only: classes, results and inline "
                      "code are not checked");
    if (judgment->private_symbols)
        report_remark(report, judgment->private_symbols == count ? CHECK_SKIP : CHECK_NOTE, NULL,
                      "%zu of %zu old symbols are in private versions, and are not compared",
                      judgment->private_symbols, count);
}

static void report_evidence(Report *report, const Abi *older, const Abi *newer)
{
    const char *without = older->has_headers ? "the new side" : "the old side";
    const char *lost = abi_knows(older, FACT_CLASSES)
                           ? "a private class from a header counts as public, and constants, "
                             "inline code and unused types"
                           : "a private struct from a .h file counts as public, and macros, unused "
                             "types and gcc's calling conventions";
    if (!older->has_headers || !newer->has_headers)
        report_remark(report, CHECK_DOUBT, NULL, "no headers for %s, so %s are not compared",
                      older->has_headers == newer->has_headers ? "either side" : without, lost);
    if (!older->has_library || !newer->has_library)
        report_remark(report, CHECK_ADVICE, NULL,
                      "a side has no library: its declarations stand for its symbols, and versions "
                      "and the SONAME are not compared")
            ->may_fold = !older->has_library && !newer->has_library;
    const Strings *missing =
        newer->missing_includes.count ? &newer->missing_includes : &older->missing_includes;
    if (missing->count)
        report_remark(report, CHECK_DOUBT, NULL,
                      "includes not read, so their types are compared by name only: %s; give their "
                      "folder with -I",
                      strings_join(report->arena, missing, ", "))
            ->may_fold = true;
}

static void report_tally(Report *report, const AbiComparison *abis)
{
    Check *coverage = report_coverage(report, &abis->tally, "symbols", NULL);
    coverage->may_fold = coverage->kind == CHECK_SKIP && !abis->untyped[0] && !abis->untyped[1];
    const Strings *by_gap = abis->tally.by_gap;
    size_t with_debug_info =
        by_gap[GAP_NONE].count + by_gap[GAP_CONTRADICTED].count + by_gap[GAP_NOT_ASKED].count;
    if (tally_unchecked(&abis->tally) > with_debug_info && abis->older->has_headers &&
        abis->newer->has_headers)
        coverage->text = arena_printf(report->arena,
                                      "%s; without debug info, only the declarations were compared",
                                      coverage->text);
}

static Check *open_section(Report *report, Sections *sections, RuleId rule,
                           const char *failure_text)
{
    return sections->by_rule[rule] = report_rule(report, &rule_catalog[rule], NULL, failure_text);
}

/* NULL if the rule's own remedy is all that can be said. */
static const char *step_to_settle(Arena *arena, const AbiComparison *abis)
{
    Strings lost = {0};
    vec_each (include, &abis->newer->missing_includes)
        if (!strings_contain(&abis->older->missing_includes, *include))
            vec_push(arena, &lost, *include);
    if (!lost.count)
        lost = (abis->newer->missing_includes.count ? abis->newer : abis->older)->missing_includes;
    if (lost.count)
        return arena_printf(arena, "Give -I for the folder with %s.",
                            first_names(arena, &lost, NULL));
    if (abi_knows(abis->newer, FACT_OUTLINE) && !abi_has_debug_info(abis->newer))
        return abi_knows(abis->older, FACT_COMPILED_HEADERS) || !abi_has_debug_info(abis->older)
                   ? "Give --compiler with your C++ compiler, which lays the classes out."
                   : "Give a library built with -g, or --compiler with your C++ compiler.";
    if (abis->older->has_library != abis->newer->has_library)
        return "Give both sides the same evidence: a library built with -g, and its headers.";
    return NULL;
}

static void fold_what_is_the_same(Report *report, const AbiComparison *abis, size_t undetermined)
{
    bool has_folded = false;
    vec_each (check, &report->checks) {
        (*check)->is_folded = (*check)->may_fold && !check_fails(*check);
        has_folded |= (*check)->is_folded && (*check)->findings.count;
    }
    size_t count = undetermined + abis->same_digests + tally_unchecked(&abis->tally) -
                   abis->tally.by_gap[GAP_NONE].count;
    if (has_folded && count)
        report_remark(report, CHECK_NOTE, NULL,
                      "%zu thing%s not fully understood, and show%s no change (--verbose lists %s)",
                      count, count == 1 ? " is" : "s are", count == 1 ? "s" : "",
                      count == 1 ? "it" : "them");
}

Sections report_judgment(Report *report, const Judgment *judgment)
{
    AbiComparison *abis = judgment->abis;
    Sections sections = {.faults = report_rule(report, RULE(ABI_TYPE), NULL, NULL)};
    Check *unverified = open_section(report, &sections, RULE_ABI_UNVERIFIED, NULL);
    Check *assumed = open_section(report, &sections, RULE_ABI_ASSUMED, NULL);
    Check *source = open_section(report, &sections, RULE_ABI_SOURCE, NULL);
    Check *compatible = open_section(report, &sections, RULE_ABI_COMPATIBLE, NULL);
    Check *undetermined =
        open_section(report, &sections, RULE_TYPES_UNDETERMINED, "some things are undetermined");
    Check *checks[] = {sections.faults, unverified, assumed, source, compatible, undetermined};
    report_left_out(report, judgment);
    if (both_know(abis->older, abis->newer, FACT_LOADER_NEEDS))
        open_section(report, &sections, RULE_ABI_NEEDED_VERSION,
                     "the library needs later versions of others");
    if (abis->has_new_versions) {
        open_section(report, &sections, RULE_VERSION_MISSING, "new symbols need a new version");
        open_section(report, &sections, RULE_VERSION_RELEASED, "new symbols need a new version");
    }
    report_named_changes(report, &sections, judgment);
    report_type_changes(report, &sections, &abis->types, &judgment->changes);
    place_findings_in_new_side(abis, checks, COUNT_OF(checks));
    report_evidence(report, abis->older, abis->newer);
    report_tally(report, abis);
    if (!report->is_strict && undetermined->findings.count)
        undetermined->kind = CHECK_SKIP;
    undetermined->may_fold = abis->older->has_headers == abis->newer->has_headers;
    vec_each (finding, &unverified->findings)
        if (!finding->remedy)
            finding->remedy = step_to_settle(report->arena, abis);
    if (both_know(abis->older, abis->newer, FACT_DIGESTS))
        fold_what_is_the_same(report, abis, undetermined->findings.count);
    return sections;
}

void report_recorded(Report *report, const Abi *abi)
{
    if (!abi->has_library)
        return;
    Comparison comparison = comparison_of(report->arena, COMPARE_RELEASES, abi->types, abi->types);
    Tally tally = tally_of_abi(&comparison, abi);
    report_coverage(report, &tally, "symbols", abi->file);
}

static int by_reach(const void *a, const void *b)
{
    const Finding *first = a;
    const Finding *second = b;
    if (finding_breaks(first) != finding_breaks(second))
        return finding_breaks(first) ? -1 : 1;
    /* No old client gets past another SONAME. */
    if ((first->rule == RULE(ABI_SONAME)) != (second->rule == RULE(ABI_SONAME)))
        return first->rule == RULE(ABI_SONAME) ? -1 : 1;
    if (first->reach.symbol_count != second->reach.symbol_count)
        return first->reach.symbol_count > second->reach.symbol_count ? -1 : 1;
    int order = strcmp(first->subject, second->subject);
    return order ? order : strcmp(first->message, second->message);
}

static bool has_break(const Check *check)
{
    vec_each (finding, &check->findings)
        if (finding_breaks(finding))
            return true;
    return false;
}

/* Returns whether the section has anything. */
static bool head_section(Report *report, Check *check, const char *kind)
{
    bool breaks = has_break(check);
    size_t waived = 0;
    size_t lowered = 0;
    vec_each (finding, &check->findings) {
        if (breaks && !finding_breaks(finding))
            *(finding->pardon.by ? &waived : &lowered) += 1;
    }
    size_t count = check->findings.count - waived - lowered;
    vec_sort(&check->findings, by_reach);
    check->keeps_order = true;
    check->kind = count && !check_fails(check) ? CHECK_NOTE : CHECK_RULE;
    Text text = {.arena = report->arena};
    text_printf(&text, "%zu %s%s", count, kind, plural(count));
    if (lowered)
        text_printf(&text, ", %zu lowered", lowered);
    if (waived)
        text_printf(&text, ", %zu waived", waived);
    check->text = count ? text.data : NULL;
    return count > 0;
}

Verdict conclude_abi(Report *report, const Sections *sections)
{
    bool breaks = has_break(sections->faults);
    bool has_changes = head_section(
        report, sections->faults, breaks ? "breaking change" : "waived or lowered breaking change");
    Check *unverified = sections->by_rule[RULE_ABI_UNVERIFIED];
    bool is_unverified = has_break(unverified);
    has_changes |=
        head_section(report, unverified,
                     is_unverified ? "unverified change" : "waived or lowered unverified change");
    has_changes |= head_section(report, sections->by_rule[RULE_ABI_ASSUMED], "assumed change");
    has_changes |= head_section(report, sections->by_rule[RULE_ABI_SOURCE], "source break");
    has_changes |=
        head_section(report, sections->by_rule[RULE_ABI_COMPATIBLE], "compatible change");
    if (breaks)
        return VERDICT_BREAKING;
    if (is_unverified)
        return VERDICT_UNVERIFIED;
    if (!sections->faults->text)
        sections->faults->text = "no breaking change was found";
    return has_changes ? VERDICT_COMPATIBLE : VERDICT_UNCHANGED;
}
