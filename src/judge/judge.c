/* Chooses what is compared, asks the table about each change, and applies the user's policy. */
#include "abicheck/judge/judge.h"

#include "conditions.h"
#include "conventions/constant_roles.h"
#include "conventions/role_names.h"
#include "conventions/vocabulary.h"

#include "abicheck/base/words.h"
#include "abicheck/platform/cxx_name.h"

static const NameHints hints = {is_spare_name, may_be_heir, likeness_of_names, is_end_marker,
                                constant_heir};

Comparison comparison_of(Arena *arena, CompareMode mode, const TypeGraph *before,
                         const TypeGraph *after)
{
    return (Comparison){
        .arena = arena, .mode = mode, .hints = &hints, .before = before, .after = after};
}

static bool has_private_version(const Policy *policy, const Entry *entry)
{
    return convention_covers(policy->manifest, CONVENTION_PRIVATE_VERSIONS, entry->symbol.version);
}

static bool is_part_of_abi(const void *context, const Entry *entry)
{
    const Policy *policy = context;
    const char *name = entry->symbol.name;
    return (entry->is_declared || !policy->is_partial_view) &&
           is_in_abi(&policy->manifest->names.public, name) &&
           !has_private_version(policy, entry) && !name_list_has(policy->ignored[0], name) &&
           !name_list_has(policy->ignored[1], name) &&
           (!policy->clients || reliance_on(policy->clients, &entry->symbol));
}

static RuleId broken_rule(const Judge *judge, const Change *change)
{
    const Pair *pair = change->pair;
    bool is_of_layout =
        pair && !pair->is_symbol && type_is_tagged(type_at(judge->older->types, pair->before));
    return is_of_layout && change_rule(change->kind) == RULE_ABI_TYPE ? RULE_ABI_LAYOUT
                                                                      : change_rule(change->kind);
}

static bool has_new_soname(const Judge *judge)
{
    return judge->policy->allows_new_soname && judge->older->soname[0] && judge->newer->soname[0] &&
           soname_differs(judge->older, judge->newer);
}

static Ruling ruling_of(const Judge *judge, const Change *change, Decision decision)
{
    static const Severity by_level[] = {SEVERITY_FAILURE, SEVERITY_WARNING, SEVERITY_NOTE};
    const Policy *policy = judge->policy;
    Severity failure =
        by_level[change->is_beta ? policy->manifest->headers.beta_breaks : LEVEL_FAIL];
    Ruling ruling = {broken_rule(judge, change), SEVERITY_WARNING, decision.reason, false};
    switch (decision.outcome) {
    case OUTCOME_BREAK:
        ruling.severity = failure;
        break;
    case OUTCOME_UNVERIFIED:
        return (Ruling){RULE_ABI_UNVERIFIED, failure, decision.reason,
                        failure == SEVERITY_FAILURE && has_new_soname(judge)};
    case OUTCOME_ASSUMED_SOURCE_BREAK:
        /* It is both, and falls under the rule that fails it. */
        decision.outcome = policy->fails_on_source ? OUTCOME_SOURCE_BREAK : OUTCOME_ASSUMED;
        return ruling_of(judge, change, decision);
    case OUTCOME_ELSEWHERE:
        return (Ruling){.rule = ruling.rule, .severity = SEVERITY_NOTE};
    case OUTCOME_ASSUMED:
        ruling.rule = RULE_ABI_ASSUMED;
        ruling.severity = policy->fails_on_assumed ||
                                  (policy->is_strict && decision.reason == IF_NO_HEADER_HAS_IT)
                              ? failure
                              : SEVERITY_WARNING;
        break;
    case OUTCOME_SOURCE_BREAK:
        ruling.rule = RULE_ABI_SOURCE;
        ruling.severity = policy->fails_on_source ? failure : SEVERITY_WARNING;
        return ruling;
    case OUTCOME_COMPATIBLE:
        return (Ruling){RULE_ABI_COMPATIBLE, SEVERITY_NOTE, decision.reason, false};
    case OUTCOME_UNDETERMINED:
        return (Ruling){RULE_TYPES_UNDETERMINED,
                        policy->is_strict ? SEVERITY_FAILURE : SEVERITY_NOTE, decision.reason,
                        false};
    default:
        return ruling;
    }
    ruling.is_under_new_soname = ruling.severity == SEVERITY_FAILURE &&
                                 ruling.rule != RULE_ABI_LOADING && has_new_soname(judge);
    return ruling;
}

/* Only then does it matter how the API uses its types. */
static bool changes_a_type(const AbiComparison *abis)
{
    vec_each (change, &abis->changes)
        if (change->pair && change->kind != UNDETERMINED)
            return true;
    return abis->older->traits & ~abis->newer->traits & TRAIT_TYPEINFO;
}

const Uses *study_uses(Arena *arena, const Abi *abi)
{
    Uses uses = mark_uses(arena, abi);
    return arena_clone(arena, &uses, sizeof uses);
}

static Uses uses_for(Arena *arena, const AbiComparison *abis, const Policy *policy)
{
    if (policy->older_uses && policy->older_uses->graph == abis->older->types)
        return *policy->older_uses;
    return changes_a_type(abis) ? mark_uses(arena, abis->older) : (Uses){0};
}

Judgment judge_releases(Arena *arena, const Abi *older, const Abi *newer, const Policy *policy)
{
    Selection *selection = NEW(arena, Selection);
    *selection =
        (Selection){is_part_of_abi, policy, policy->declared_only, policy->clients != NULL};
    AbiComparison *abis = compare_abis(arena, older, newer, selection, &hints);
    Judge judge = {arena,
                   older,
                   newer,
                   policy,
                   abis,
                   &abis->types,
                   .uses = uses_for(arena, abis, policy),
                   .has_debug_info = {abi_has_debug_info(older), abi_has_debug_info(newer)},
                   .missing = missing_includes_of(arena, older, newer)};
    Judgment judgment = {abis,
                         .conventions = convention_use(arena, policy->manifest, older, newer)};
    vec_each (change, &abis->changes) {
        Decision decision = decide(&judge, change);
        bool is_left = decision.outcome != OUTCOME_UNDETERMINED && policy->ownership &&
                       is_anothers(policy->ownership, change);
        if (decision.outcome == OUTCOME_IRRELEVANT || is_left)
            continue;
        ConventionOffer offer = decision.outcome == OUTCOME_BREAK ? convention_offer(&judge, change)
                                                                  : (ConventionOffer){0};
        vec_push(arena, &judgment.changes,
                 (Judged){change, ruling_of(&judge, change, decision), offer});
    }
    if (policy->ownership)
        tell_own_names(policy->ownership, newer);
    vec_each (entry, &older->entries)
        judgment.private_symbols += has_private_version(policy, entry);
    return judgment;
}

/* A header may well say which setting is in force. */
static bool only_tells_setting(const Change *change)
{
    bool is_switch = has_word(" 0 1 ", change->before) && has_word(" 0 1 ", change->after);
    Words words = words_of(change->subject);
    return is_switch || any_is(&words, setting_words);
}

static bool is_clash(const Judged *judged)
{
    const Change *change = judged->change;
    if (judged->ruling.severity != SEVERITY_FAILURE || judged->ruling.rule == RULE_ABI_UNVERIFIED ||
        change->is_beta)
        return false;
    if (change->kind == MACRO_CHANGED)
        return !only_tells_setting(change);
    return change->pair && change->kind != ENUMERATOR_REMOVED;
}

Judgment judge_configurations(Arena *arena, const Abi *first, const Abi *second,
                              const Manifest *manifest, Severity severity)
{
    Judgment judgment = judge_releases(
        arena, first, second, arena_clone(arena, &(Policy){.manifest = manifest}, sizeof(Policy)));
    size_t kept = 0;
    vec_each (judged, &judgment.changes)
        if (is_clash(judged))
            judgment.changes.items[kept++] =
                (Judged){judged->change,
                         .ruling = {.rule = RULE_ABI_DEPENDS_ON_CLIENT, .severity = severity}};
    judgment.changes.count = kept;
    return judgment;
}

Ruling judge_library(ChangeKind kind, const Policy *policy)
{
    static const Abi none = {.soname = ""};

    Judge judge = {.older = &none, .newer = &none, .policy = policy};
    Change change = {.kind = kind};
    return ruling_of(&judge, &change, decide(&judge, &change));
}

/* A copy has to be exact. A build may respell what it was given, or leave it out. */
static Ruling ruling_on_agreement(CompareMode mode, ChangeKind kind, RuleId rule)
{
    bool is_absent = kind == DEFINITION_ABSENT || kind == OPTIONAL_ABSENT;
    if (mode == COMPARE_BUILD && (is_absent || kind == UNDETERMINED))
        return (Ruling){RULE_TYPES_UNDETERMINED, SEVERITY_NOTE,
                        .reason = is_absent ? WITHOUT_DEFINITION : NO_REASON};
    bool fails = mode == COMPARE_COPIES || change_alters_bits(kind);
    return (Ruling){rule, .severity = fails ? SEVERITY_FAILURE : SEVERITY_WARNING};
}

JudgedChanges judge_agreement(Comparison *comparison, RuleId rule)
{
    Changes changes = {0};
    JudgedChanges judged = {0};
    add_type_changes(comparison, &changes);
    vec_each (change, &changes) {
        Ruling ruling = ruling_on_agreement(comparison->mode, change->kind, rule);
        if (ruling.rule != RULE_TYPES_UNDETERMINED || !comparison->has_all_evidence)
            vec_push(comparison->arena, &judged, (Judged){change, .ruling = ruling});
    }
    return judged;
}
