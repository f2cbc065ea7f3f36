#include "abicheck/diff/differences.h"

#include "drawings.h"
#include "effects.h"
#include "headline.h"

#include "abicheck/base/text.h"

static const char *const phrases[DIFFERENCE_KIND_COUNT] = {
    [DIFFERENT_REPRESENTATION] = "has another width or kind",
    [DIFFERENT_SIGN] = "has another sign",
    [DIFFERENT_EXTENSION] = "has another sign, and so other high bits",
    [DIFFERENT_C_TYPE] = "is another C type of the same representation",
    [DIFFERENT_GROUPING] = "has the same bytes, grouped in another way",
    [PARAMETER_MOVED] = "trades places with another",
    [BOUND_GREW] = "is a larger array",
    [BOUND_SHRANK] = "is a smaller array",
    [DIFFERENT_POINTEE] = "is another kind of pointer",
    [DIFFERENT_HANDLE] = "is another type",
    [DIFFERENT_TAG] = "has another type name",
    [QUALIFIER_ADDED] = "gains a qualifier",
    [QUALIFIER_REMOVED] = "loses a qualifier",
    [MEMBER_BECAME_CONST] = "can no longer be assigned to",
    [MEMBER_REQUALIFIED] = "has other qualifiers",
    [DIFFERENT_PARAMETER_COUNT] = "has another number of parameters",
    [DIFFERENT_VARIADICS] = "is variadic on one side only",
    [DIFFERENT_CONVENTION] = "has another calling convention",
    [DIFFERENT_PASSING] = "is passed in another way",
    [RESULT_GAINED] = "is no longer void",
    [DIFFERENT_SIZE] = "has another size",
    [DIFFERENT_ALIGNMENT] = "has another alignment",
    [DIFFERENT_BYTE_ORDER] = "has another byte order",
    [MEMBER_MOVED] = "is in another place",
    [MEMBER_REMOVED] = "is missing",
    [ALTERNATIVE_REMOVED] = "is missing from the union",
    [MEMBER_ADDED] = "is added",
    [MEMBER_RENAMED] = "has another name",
    [RESERVED_USED] = "changes reserved room",
    [ACCESS_NARROWED] = "is less accessible",
    [BASE_REMOVED] = "is no longer a base",
    [DIFFERENT_VIRTUAL_BASES] = "has other virtual bases",
    [VIRTUAL_MOVED] = "is in another slot of the vtable",
    [VIRTUAL_REMOVED] = "is missing from the vtable",
    [VIRTUAL_ADDED] = "is added to the vtable",
    [OVERRIDE_ADDED] = "is a new or overriding virtual function",
    [VIRTUAL_REQUALIFIED] = "has other qualifiers, which an overrider has to repeat",
    [VIRTUAL_BECAME_PURE] = "is now pure virtual",
    [BECAME_FINAL] = "is now final",
    [DIFFERENT_RECEIVER] = "is static on one side only",
    [ENUMERATOR_MOVED] = "has another value",
    [ENUMERATOR_REMOVED] = "is missing",
    [ENUMERATOR_ADDED] = "is added",
    [ENUMERATOR_RENAMED] = "has another name",
    [ENUMERATOR_COUNTS_BETA] = "has another value without the beta macro",
    [COUNTER_MOVED] = "ends the enum and has another value",
    [DEFINITION_HIDDEN] = "is now opaque",
    [DEFINITION_SHOWN] = "is no longer opaque",
    [DEFINITION_ABSENT] = "is only declared in the debug info",
    [OPTIONAL_ABSENT] = "is conditional, and absent on one side",
    [UNDETERMINED] = "could not be compared",
};

const char *describe_difference(Arena *arena, const Difference *difference)
{
    const char *phrase = phrases[difference->kind];
    return difference->site ? arena_printf(arena, "%s %s", difference->site, phrase) : phrase;
}

static ChangeKind change_of(DifferenceKind kind)
{
    switch (kind) {
    case MEMBER_ADDED:
    case ENUMERATOR_ADDED:
    case VIRTUAL_ADDED:
    case OVERRIDE_ADDED:
        return CHANGE_ADDED;
    case MEMBER_REMOVED:
    case ALTERNATIVE_REMOVED:
    case ENUMERATOR_REMOVED:
    case BASE_REMOVED:
    case VIRTUAL_REMOVED:
        return CHANGE_REMOVED;
    case MEMBER_MOVED:
    case PARAMETER_MOVED:
    case VIRTUAL_MOVED:
        return CHANGE_MOVED;
    case MEMBER_RENAMED:
    case ENUMERATOR_RENAMED:
    case DIFFERENT_TAG:
        return CHANGE_RENAMED;
    case ENUMERATOR_MOVED:
    case COUNTER_MOVED:
        return CHANGE_VALUE;
    case DIFFERENT_SIZE:
    case BOUND_GREW:
    case BOUND_SHRANK:
        return CHANGE_SIZE;
    case DIFFERENT_ALIGNMENT:
        return CHANGE_ALIGNMENT;
    case DIFFERENT_PARAMETER_COUNT:
    case DIFFERENT_VARIADICS:
    case DIFFERENT_RECEIVER:
        return CHANGE_SIGNATURE;
    case DIFFERENT_CONVENTION:
    case DIFFERENT_PASSING:
        return CHANGE_PASSING;
    case DIFFERENT_REPRESENTATION:
    case DIFFERENT_SIGN:
    case DIFFERENT_EXTENSION:
    case DIFFERENT_C_TYPE:
    case DIFFERENT_GROUPING:
    case DIFFERENT_POINTEE:
    case DIFFERENT_HANDLE:
    case QUALIFIER_ADDED:
    case QUALIFIER_REMOVED:
    case MEMBER_BECAME_CONST:
    case MEMBER_REQUALIFIED:
    case RESULT_GAINED:
        return CHANGE_TYPE;
    default:
        return CHANGE_OTHER;
    }
}

static const char *member_of(const Difference *difference)
{
    const Member *member = difference->old_member;
    if (!member || !member->name)
        member = difference->new_member;
    if (member && member->name)
        return member->name;
    /* The site of a result has no member, and that of an unnamed parameter is its number. */
    return difference->site && !member ? "result" : difference->site;
}

static bool is_virtual(const Member *member)
{
    return member && member->kind == MEMBER_VIRTUAL_FUNCTION;
}

static Detail detail_of(Arena *arena, const Difference *difference)
{
    Text text = {.arena = arena};
    text_printf(&text, "%s%s", difference->site ? "" : "it ",
                describe_difference(arena, difference));
    if (difference->before && difference->after)
        text_printf(&text, ": %s -> %s", difference->before, difference->after);
    else if (difference->before || difference->after)
        text_printf(&text, ": %s", difference->before ? difference->before : difference->after);
    return (Detail){.subject = difference->subject,
                    .text = text.data,
                    .change = change_of(difference->kind),
                    .member = member_of(difference),
                    .is_virtual =
                        is_virtual(difference->old_member) || is_virtual(difference->new_member),
                    .from = difference->before,
                    .to = difference->after};
}

Finding judged_finding(Judgement judgement, bool is_beta)
{
    return (Finding){.rule = judgement.rule,
                     .severity = judgement.severity,
                     .assumption = judgement.assumption,
                     .is_beta = is_beta,
                     .is_source_break = judgement.is_source_break};
}

/* What has no name goes by that of the symbol or the type that holds it. */
static bool is_about_type(const Pair *pair, const char *subject)
{
    return !pair->root->is_symbol || subject != pair->root->name;
}

static Finding describe_cause(Arena *arena, Comparison *comparison, Pair *pair,
                              const Difference *difference, Judgement judgement)
{
    Finding finding = judged_finding(judgement, difference->is_beta);
    finding.subject = pair_subject(comparison, pair);
    finding.title = pair_title(comparison, pair);
    finding.message =
        arena_printf(arena, "%s%s %s", pair_title(comparison, pair), difference->site ? ":" : "",
                     describe_difference(arena, difference));
    finding.where = difference->where_before;
    if (difference->where_after.file) {
        finding.where = difference->where_after;
        finding.reference = difference->where_before;
    }
    finding.expected = difference->before;
    finding.actual = difference->after;
    finding.is_at_parameter = difference->is_at_parameter;
    if (is_about_type(pair, finding.subject))
        finding.subject_kind = NAME_OF_TYPE;
    if (pair->root->is_symbol) {
        bool is_function =
            type_resolved(comparison->before, pair->root->before)->kind == TYPE_FUNCTION;
        finding.symbol_kind = is_function ? NAME_OF_FUNCTION : NAME_OF_VARIABLE;
        finding.symbol = pair->root->name;
        finding.path = pair_path(comparison, pair);
        finding.touched_symbols = pair_count_symbols(comparison, pair);
    }
    /* A copy has to follow its original whatever the beta macro says. */
    if (comparison->before == comparison->after) {
        finding.subject = pair->root->name;
        finding.is_beta = false;
    }
    return finding;
}

/* The differences of one pair that are judged alike make one finding. */
typedef struct Group {
    Judgement judgement;
    bool is_beta;
    Differences differences; /* of a pair */
    Finding finding;         /* of a renaming */
} Group;

static bool belongs_to(const Group *group, Judgement judgement, const Difference *difference)
{
    return group->judgement.check == judgement.check && group->judgement.rule == judgement.rule &&
           group->judgement.assumption == judgement.assumption &&
           group->judgement.severity == judgement.severity && group->is_beta == difference->is_beta;
}

/* A renamed type shows at each place that names it, and those places make one finding. */
typedef struct Renaming {
    size_t places;
    VEC(Group) groups;
} Renaming;

static Renaming *renaming_of(Arena *arena, Map *renamings, const Difference *difference)
{
    if (!difference->old_type_name)
        return NULL;
    return MAP_SLOT(arena, renamings,
                    arena_printf(arena, "the type %s is renamed to %s", difference->old_type_name,
                                 difference->new_type_name),
                    Renaming);
}

static void add_place(Arena *arena, Renaming *renaming, const Comparison *comparison,
                      const Pair *pair, const Difference *difference, Judgement judgement)
{
    size_t at = 0;
    while (at < renaming->groups.count &&
           !belongs_to(&renaming->groups.items[at], judgement, difference))
        at++;
    if (at == renaming->groups.count) {
        Finding finding = judged_finding(judgement, difference->is_beta);
        finding.subject = difference->old_type_name;
        finding.where = difference->where_after;
        finding.is_summary = true;
        vec_push(
            arena, &renaming->groups,
            (Group){.judgement = judgement, .is_beta = difference->is_beta, .finding = finding});
    }
    Detail detail = detail_of(arena, difference);
    detail.subject = pair_subject(comparison, pair);
    detail.text = arena_printf(arena, "%s: %s", pair_title(comparison, pair), detail.text);
    vec_push(arena, &renaming->groups.items[at].finding.details, detail);
}

typedef struct Reporting {
    Report *report;
    Comparison *comparison;
    Judge judge;
    void *context;
    Map renamings;
    Map told; /* the findings about types, by all that they say but their path */
} Reporting;

/* Units that see different parts of a struct's surroundings give it several nodes, and so one
 * change several pairs. One that touches a single symbol stands for no other, as a waiver may name
 * that. */
static bool is_told(Reporting *reporting, const Finding *finding)
{
    Arena scratch = {0};
    Text key = {.arena = &scratch};
    text_printf(&key, "%s %d %s\n%s\n%s", finding->rule->id, (int)finding->severity, finding->title,
                location_text(&scratch, finding->where),
                finding->assumption ? finding->assumption : "");
    vec_each (detail, &finding->details)
        text_printf(&key, "\n%s", detail->text);
    bool is_known = map_has(&reporting->told, key.data);
    Arena *arena = reporting->report->arena;
    if (!is_known && finding->touched_symbols > 1)
        map_add(arena, &reporting->told, arena_string(arena, key.data), NULL);
    arena_release(&scratch);
    return is_known;
}

/* The groups of a pair share `drawings`. */
static void report_group(Reporting *reporting, Pair *pair, Group *group, const Drawings **drawings)
{
    Arena *arena = reporting->report->arena;
    Comparison *comparison = reporting->comparison;
    lead_with_cause(&group->differences);
    Finding finding =
        describe_cause(arena, comparison, pair, group->differences.items[0], group->judgement);
    vec_each (difference, &group->differences)
        vec_push(arena, &finding.details, detail_of(arena, *difference));
    if (comparison->mode == COMPARE_RELEASES && !pair->is_symbol && is_told(reporting, &finding))
        return;
    mark_effects(comparison, pair, &finding);
    add_headline(arena, comparison, pair, &group->differences, &finding);
    if (finding.rule != RULE(TYPES_UNDETERMINED)) {
        if (!*drawings)
            *drawings = draw_pair(arena, comparison, pair);
        finding.drawings = *drawings;
    }
    report_add(reporting->report, group->judgement.check, &finding);
}

static void report_pair(Reporting *reporting, Pair *pair)
{
    Arena *arena = reporting->report->arena;
    Arena scratch = {0};
    VEC(Group) groups = {0};
    vec_each (difference, &pair->differences) {
        Judgement judgement = reporting->judge(reporting->context, pair, difference);
        if (!judgement.check)
            continue;
        Renaming *renaming = renaming_of(arena, &reporting->renamings, difference);
        if (renaming && renaming->places > 1 && judgement.is_source_break) {
            add_place(arena, renaming, reporting->comparison, pair, difference, judgement);
            continue;
        }
        size_t at = 0;
        while (at < groups.count && !belongs_to(&groups.items[at], judgement, difference))
            at++;
        if (at == groups.count)
            vec_push(&scratch, &groups,
                     (Group){.judgement = judgement, .is_beta = difference->is_beta});
        vec_push(&scratch, &groups.items[at].differences, difference);
    }
    const Drawings *drawings = NULL;
    vec_each (group, &groups)
        report_group(reporting, pair, group, &drawings);
    arena_release(&scratch);
}

void report_differences(Report *report, Comparison *comparison, Judge judge, void *context)
{
    Reporting reporting = {
        .report = report, .comparison = comparison, .judge = judge, .context = context};
    vec_each (pair, &comparison->pairs)
        vec_each (difference, &(*pair)->differences)
            if (difference->old_type_name)
                renaming_of(report->arena, &reporting.renamings, difference)->places++;
    vec_each (pair, &comparison->pairs)
        report_pair(&reporting, *pair);
    map_each (entry, &reporting.renamings) {
        Renaming *renaming = entry->value;
        vec_each (group, &renaming->groups) {
            group->finding.message = entry->key;
            report_add(report, group->judgement.check, &group->finding);
        }
    }
}
