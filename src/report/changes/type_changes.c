#include "drawings.h"
#include "effects.h"
#include "headline.h"
#include "words.h"

#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"

const char *describe_difference(Arena *arena, const Difference *difference)
{
    const char *phrase = words_for(difference->kind, NO_REASON).text;
    return difference->site ? arena_printf(arena, "%s %s", difference->site, phrase) : phrase;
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
    if (difference->before && difference->after &&
        !same_string(difference->before, difference->after))
        text_printf(&text, ": %s -> %s", difference->before, difference->after);
    else if (difference->before || difference->after)
        text_printf(&text, ": %s", difference->before ? difference->before : difference->after);
    return (Detail){.subject = difference->subject,
                    .text = text.data,
                    .change = change_word(difference->kind),
                    .member = member_of(difference),
                    .is_virtual =
                        is_virtual(difference->old_member) || is_virtual(difference->new_member),
                    .from = difference->before,
                    .to = difference->after};
}

/* What has no name goes by that of the symbol or the type that holds it. */
static bool is_about_type(const Pair *pair, const char *subject)
{
    return !pair->root->is_symbol || subject != pair->root->name;
}

static Finding describe_cause(Arena *arena, Comparison *comparison, Pair *pair,
                              const Difference *difference, Ruling ruling)
{
    Finding finding = ruled_finding(ruling, difference->is_beta);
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
    finding.shape = difference->is_at_parameter ? SHAPE_AT_PARAMETER : SHAPE_PLAIN;
    if (is_about_type(pair, finding.subject))
        finding.subject_kind = NAME_OF_TYPE;
    if (pair->root->is_symbol) {
        bool is_function =
            type_resolved(comparison->before, pair->root->before)->kind == TYPE_FUNCTION;
        finding.reach.symbol_kind = is_function ? NAME_OF_FUNCTION : NAME_OF_VARIABLE;
        finding.reach.symbol = pair->root->name;
        finding.reach.path = pair_path(comparison, pair);
        finding.reach.symbol_count = pair_count_symbols(comparison, pair);
    }
    /* A copy has to follow its original whatever the beta macro says. */
    if (comparison->mode == COMPARE_COPIES) {
        finding.subject = pair->root->name;
        finding.is_beta = false;
    }
    return finding;
}

/* The differences of one pair that are judged alike make one finding. */
typedef struct Group {
    Ruling ruling;
    bool is_beta;
    Differences differences;     /* of a pair */
    VEC(ConventionOffer) offers; /* for them */
    Finding finding;             /* of a renaming */
} Group;

static bool belongs_to(const Group *group, Ruling ruling, const Difference *difference)
{
    return group->ruling.rule == ruling.rule && group->ruling.reason == ruling.reason &&
           group->ruling.severity == ruling.severity && group->is_beta == difference->is_beta;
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
                      const Pair *pair, const Difference *difference, Ruling ruling)
{
    size_t at = 0;
    while (at < renaming->groups.count &&
           !belongs_to(&renaming->groups.items[at], ruling, difference))
        at++;
    if (at == renaming->groups.count) {
        Finding finding = ruled_finding(ruling, difference->is_beta);
        finding.subject = difference->old_type_name;
        finding.where = difference->where_after;
        finding.shape = SHAPE_SUMMARY;
        vec_push(arena, &renaming->groups,
                 (Group){.ruling = ruling, .is_beta = difference->is_beta, .finding = finding});
    }
    Detail detail = detail_of(arena, difference);
    detail.subject = pair_subject(comparison, pair);
    detail.text = arena_printf(arena, "%s: %s", pair_title(comparison, pair), detail.text);
    vec_push(arena, &renaming->groups.items[at].finding.details, detail);
}

typedef struct Reporting {
    Report *report;
    Comparison *comparison;
    const Sections *sections;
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
    if (!is_known && finding->reach.symbol_count > 1)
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
        describe_cause(arena, comparison, pair, group->differences.items[0], group->ruling);
    vec_each (difference, &group->differences)
        vec_push(arena, &finding.details, detail_of(arena, *difference));
    if (comparison->mode == COMPARE_RELEASES && !pair->is_symbol && is_told(reporting, &finding))
        return;
    for (size_t i = 0; group->offers.count == group->differences.count && i < group->offers.count;
         i++)
        add_offer(arena, &finding, group->offers.items[i]);
    mark_effects(comparison, pair, &finding);
    add_headline(arena, comparison, pair, &group->differences, &finding);
    if (finding.rule != RULE(TYPES_UNDETERMINED)) {
        if (!*drawings)
            *drawings = draw_pair(arena, comparison, pair);
        finding.drawings = *drawings;
    }
    report_add(reporting->report, section_for(reporting->sections, group->ruling), &finding);
}

/* What is unknown is shown in the place of the old value. */
static const Difference *with_unknown(Arena *arena, const Difference *difference)
{
    if (!difference->unknown)
        return difference;
    Difference *worded = arena_clone(arena, difference, sizeof *difference);
    worded->before = unknown_text(difference->unknown);
    return worded;
}

/* Returns the first change of the next pair. */
static const Judged *report_pair(Reporting *reporting, const Judged *judged, const Judged *end)
{
    Pair *pair = judged->change->pair;
    Arena *arena = reporting->report->arena;
    Arena scratch = {0};
    VEC(Group) groups = {0};
    for (; judged < end && judged->change->pair == pair; judged++) {
        const Difference *difference = with_unknown(arena, judged->change->difference);
        Ruling ruling = judged->ruling;
        Renaming *renaming = renaming_of(arena, &reporting->renamings, difference);
        if (renaming && renaming->places > 1 && ruling.rule == RULE_ABI_SOURCE) {
            add_place(arena, renaming, reporting->comparison, pair, difference, ruling);
            continue;
        }
        size_t at = 0;
        while (at < groups.count && !belongs_to(&groups.items[at], ruling, difference))
            at++;
        if (at == groups.count)
            vec_push(&scratch, &groups, (Group){.ruling = ruling, .is_beta = difference->is_beta});
        vec_push(&scratch, &groups.items[at].differences, difference);
        if (judged->offer.name)
            vec_push(&scratch, &groups.items[at].offers, judged->offer);
    }
    const Drawings *drawings = NULL;
    vec_each (group, &groups)
        report_group(reporting, pair, group, &drawings);
    arena_release(&scratch);
    return judged;
}

void report_type_changes(Report *report, const Sections *sections, Comparison *comparison,
                         const JudgedChanges *changes)
{
    Reporting reporting = {.report = report, .comparison = comparison, .sections = sections};
    vec_each (judged, changes) {
        const Difference *difference = judged->change->difference;
        if (difference && difference->old_type_name)
            renaming_of(report->arena, &reporting.renamings, difference)->places++;
    }
    for (size_t i = 0; i < changes->count;) {
        const Judged *judged = &changes->items[i];
        const Judged *next = judged->change->pair
                                 ? report_pair(&reporting, judged, changes->items + changes->count)
                                 : judged + 1;
        i += (size_t)(next - judged);
    }
    map_each (entry, &reporting.renamings) {
        Renaming *renaming = entry->value;
        vec_each (group, &renaming->groups) {
            group->finding.message = entry->key;
            report_add(report, section_for(sections, group->ruling), &group->finding);
        }
    }
}
