#include "overview.h"

#include "wording.h"

#include "abicheck/report/catalog.h"

enum { MOST_FINDINGS_IN_DOUBT = 3, MOST_ADVICE_OF_LIBRARIES = 3 };

Standing standing_of(const Finding *finding)
{
    if (finding->pardon.reason)
        return finding->pardon.by == BY_UPDATE ? STANDING_ACCEPTED : STANDING_WAIVED;
    if (finding->rule == RULE(ABI_COMPATIBLE))
        return STANDING_COMPATIBLE;
    if (finding->severity == SEVERITY_NOTE)
        return STANDING_NOTE;
    if (finding->rule == RULE(ABI_ASSUMED))
        return STANDING_ASSUMED;
    if (finding->rule == RULE(ABI_SOURCE))
        return STANDING_SOURCE;
    if (finding->severity == SEVERITY_WARNING)
        return STANDING_WARNING;
    if (finding->rule == RULE(ABI_UNVERIFIED))
        return STANDING_UNVERIFIED;
    return rule_compares_releases(finding->rule) ? STANDING_BREAKING : STANDING_ERROR;
}

const char *standing_word(Standing standing)
{
    static const char *const words[STANDING_COUNT] = {
        [STANDING_BREAKING] = "breaking",     [STANDING_UNVERIFIED] = "unverified",
        [STANDING_ERROR] = "error",           [STANDING_ASSUMED] = "assumed",
        [STANDING_SOURCE] = "source",         [STANDING_WARNING] = "warning",
        [STANDING_ACCEPTED] = "accepted",     [STANDING_WAIVED] = "waived",
        [STANDING_COMPATIBLE] = "compatible", [STANDING_NOTE] = "note"};
    return words[standing];
}

bool is_doubt(const Check *check)
{
    return (check->kind == CHECK_SKIP || check->kind == CHECK_DOUBT) && check_text(check) &&
           !check_fails(check) && !check->is_folded;
}

/* Many libraries of a release may have one doubt, as that no headers were given. */
static void add_doubt(Arena *arena, Overview *overview, Map *positions, const Check *check)
{
    size_t position = check->library ? map_number(positions, check_text(check)) : 0;
    if (position && overview->doubts.items) {
        overview->doubts.items[position - 1].library_count++;
        return;
    }
    vec_push(arena, &overview->doubts, (Doubt){check, check->library != NULL});
    if (check->library)
        map_put_number(arena, positions, check_text(check), overview->doubts.count);
}

static size_t rank_of(const Finding *finding)
{
    return (size_t)standing_of(finding) + (finding_fails(finding) ? 0 : STANDING_COUNT);
}

static void list_causes(Arena *arena, Overview *overview)
{
    const Check *last_list = NULL;
    vec_each (listed, &overview->findings) {
        if (standing_of(listed->finding) >= STANDING_COMPATIBLE || is_doubt(listed->check) ||
            (listed->finding->shape == SHAPE_LIST_ITEM && listed->check == last_list))
            continue;
        last_list = listed->finding->shape == SHAPE_LIST_ITEM ? listed->check : NULL;
        vec_push(arena, &overview->causes, *listed);
    }
}

static void add_advice_of_libraries(Arena *arena, Overview *overview, const Report *report)
{
    Map breaking = {0};
    vec_each (library, &report->libraries)
        if (library->verdict == VERDICT_BREAKING)
            map_add(arena, &breaking, library->name, NULL);
    overview->run_advice = overview->advice.count;
    vec_each (entry, &report->checks) {
        const Check *check = *entry;
        if (check->kind == CHECK_ADVICE && check->library && map_has(&breaking, check->library) &&
            overview->advice.count < overview->run_advice + MOST_ADVICE_OF_LIBRARIES)
            vec_push(arena, &overview->advice, in_library(arena, check, check_text(check)));
    }
}

Overview overview_of(Arena *arena, const Report *report)
{
    Overview overview = {0};
    Map doubt_positions = {0};
    Listing by_rank[2 * STANDING_COUNT] = {0};
    vec_each (entry, &report->checks) {
        const Check *check = *entry;
        if (!check_text(check))
            continue;
        if (is_doubt(check))
            add_doubt(arena, &overview, &doubt_positions, check);
        if (check->kind == CHECK_ADVICE && !check->library && !check->is_folded)
            vec_push(arena, &overview.advice, check_text(check));
        vec_each (finding, &check->findings) {
            overview.counts[standing_of(finding)]++;
            vec_push(arena, &by_rank[rank_of(finding)], (Listed){check, finding});
        }
    }
    for (size_t rank = 0; rank < COUNT_OF(by_rank); rank++)
        vec_append(arena, &overview.findings, &by_rank[rank]);
    list_causes(arena, &overview);
    add_advice_of_libraries(arena, &overview, report);
    return overview;
}

const char *doubt_text(Arena *arena, const Doubt *doubt)
{
    const char *text = check_text(doubt->check);
    if (doubt->library_count > 1)
        return arena_printf(arena, "%zu libraries: %s", doubt->library_count, text);
    return in_library(arena, doubt->check, text);
}

const char *doubt_in_full(Arena *arena, const Doubt *doubt)
{
    Text text = {.arena = arena};
    text_add(&text, doubt_text(arena, doubt));
    size_t count = doubt->library_count > 1 ? 0 : doubt->check->findings.count;
    for (size_t i = 0; i < count && i < MOST_FINDINGS_IN_DOUBT; i++)
        text_printf(&text, "%s%s", i ? "; " : " (",
                    finding_headline(arena, &doubt->check->findings.items[i]));
    if (count > MOST_FINDINGS_IN_DOUBT)
        text_printf(&text, "; and %zu more", count - MOST_FINDINGS_IN_DOUBT);
    text_add(&text, count ? ")" : "");
    return text_string(&text);
}

const char *counts_text(Arena *arena, const Overview *overview)
{
    Text text = {.arena = arena};
    for (Standing standing = 0; standing < STANDING_NOTE; standing++) {
        size_t count = overview->counts[standing];
        bool is_noun = standing == STANDING_ERROR || standing == STANDING_WARNING;
        if (count)
            text_printf(&text, "%s%zu %s%s", text.length ? ", " : "", count,
                        standing_word(standing), is_noun ? plural(count) : "");
    }
    return text_string(&text);
}

const char *outcome_text(Arena *arena, const Report *report)
{
    Verdict verdict = report_verdict(report);
    const char *word = verdict_word(verdict);
    bool sounds_bad = verdict_is_bad(verdict);
    if (sounds_bad == (report_exit_code(report) != 0))
        return word;
    return arena_printf(arena, "%s, but the run %s", word, sounds_bad ? "passes" : "fails");
}

const char *report_title(Arena *arena, const Report *report)
{
    return arena_printf(arena, "%s: %s", report->verdict_label ? report->verdict_label : "abicheck",
                        outcome_text(arena, report));
}

const char *outcome_sentence(Arena *arena, const Report *report, const Overview *overview)
{
    static const char *const by_exit_code[] = {"passed", "failed", "could not be done"};
    const char *counts = counts_text(arena, overview);
    return arena_printf(arena, "The check %s%s%s.", by_exit_code[report_exit_code(report)],
                        counts[0] ? ": " : "", counts);
}

size_t grave_count(const Overview *overview)
{
    size_t count = 0;
    for (Standing standing = 0; standing < STANDING_COMPATIBLE; standing++)
        count += overview->counts[standing];
    return count;
}

const char *cause_text(Arena *arena, Listed cause)
{
    const Check *check = cause.check;
    if (cause.finding->shape != SHAPE_LIST_ITEM)
        return in_library(arena, check, finding_headline(arena, cause.finding));
    Strings names = {0};
    vec_each (item, &check->findings)
        if (standing_of(item) == standing_of(cause.finding))
            vec_push(arena, &names, item->subject);
    return in_library(
        arena, check,
        arena_printf(arena, "%s: %s", check_text(check), first_names(arena, &names, NULL)));
}
