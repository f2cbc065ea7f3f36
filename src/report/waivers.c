#include "abicheck/report/waivers.h"

#include "abicheck/base/pattern_index.h"

#include "abicheck/os/system.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/report/catalog.h"

#include <stdlib.h>
#include <string.h>

typedef VEC(const Waiver *) WaiverList;

struct Waivers {
    const Manifest *manifest;
    const char *today;
    bool *is_used;
    PatternIndex names;
    Indexes candidates; /* kept for its room */
    Arena *arena;
};

static bool names_any(const char *pattern, const Strings *ids)
{
    vec_each (id, ids)
        if (matches_pattern(pattern, *id))
            return true;
    return false;
}

static bool require_rule(Arena *arena, const Strings *ids, const char *pattern, Location where,
                         Error *error)
{
    return names_any(pattern, ids) ||
           FAIL(error, "%s: there is no rule `%s`; the nearest is `%s`",
                location_text(arena, where), pattern, nearest_string(ids, pattern));
}

static bool validate_rule_names(Arena *arena, const Manifest *manifest, Error *error)
{
    Strings ids = rule_ids(arena);
    vec_each (waiver, &manifest->waivers)
        if (!require_rule(arena, &ids, waiver->rule, waiver->where, error))
            return false;
    vec_each (remedy, &manifest->remedies)
        if (!require_rule(arena, &ids, remedy->rule, remedy->where, error))
            return false;
    return true;
}

static bool has_expired(const Waivers *waivers, const Waiver *waiver)
{
    return waiver->expires && strcmp(waiver->expires, waivers->today) < 0;
}

static bool is_precise(const Waiver *waiver)
{
    return waiver->member || waiver->change || waiver->from || waiver->to;
}

/* A name that a finding goes by. */
typedef struct FindingName {
    const char *text;
    NameKind kind;
} FindingName;

static bool matches_name(const Waiver *waiver, FindingName name)
{
    /* What a pattern finds by chance in a mangled name, or in `struct`, is no name of that kind. */
    bool is_by_chance = is_mangled(name.text) != is_mangled(waiver->name) ||
                        !strchr(name.text, ' ') != !strchr(waiver->name, ' ');
    if (waiver->kind && (waiver->kind != name.kind || is_by_chance))
        return false;
    return same_string(waiver->name, name.text) || matches_pattern(waiver->name, name.text);
}

static void find_waivers(Waivers *waivers, const Rule *rule, FindingName name, WaiverList *found)
{
    if (!name.text)
        return;
    waivers->candidates.count = 0;
    find_candidates(waivers->arena, &waivers->names, name.text, &waivers->candidates);
    vec_each (position, &waivers->candidates) {
        const Waiver *waiver = &waivers->manifest->waivers.items[*position];
        if (matches_name(waiver, name) && matches_pattern(waiver->rule, rule->id) &&
            !has_expired(waivers, waiver))
            vec_push(waivers->arena, found, waiver);
    }
}

/* Of several waivers that apply, the last in the manifest gives the reason. */
static const Waiver *use(const Waivers *waivers, const Waiver *waiver, const Waiver *chosen)
{
    waivers->is_used[waiver - waivers->manifest->waivers.items] = true;
    return chosen && chosen > waiver ? chosen : waiver;
}

static bool same_but_for_blanks(const char *first, const char *second, size_t second_length)
{
    for (const char *end = second + second_length;; first++, second++) {
        first += strspn(first, " ");
        while (second < end && *second == ' ')
            second++;
        if (!*first || second == end || *first != *second)
            return !*first && second == end;
    }
}

/* A number may be in any base, and stands for "16 bytes" and "offset 16" too. */
static bool is_same_number(const char *written, const char *value)
{
    char *written_end = NULL;
    char *value_end = NULL;
    const char *offset = strstr(value, " at offset ");
    if (offset)
        value = offset + strlen(" at offset ");
    unsigned long long number = strtoull(written, &written_end, 0);
    return written_end != written && !*written_end && number == strtoull(value, &value_end, 10) &&
           value_end != value && (!*value_end || starts_with(value_end, " byte"));
}

/* Either half of "index_t (aka long)" will do. */
static bool value_fits(const char *written, const char *value)
{
    if (!written || !value)
        return !written;
    if (same_but_for_blanks(written, value, strlen(value)) || is_same_number(written, value))
        return true;
    const char *alias = strstr(value, " (aka ");
    const char *meaning = alias ? alias + strlen(" (aka ") : NULL;
    return alias && (same_but_for_blanks(written, value, (size_t)(alias - value)) ||
                     same_but_for_blanks(written, meaning, strlen(meaning) - 1));
}

static bool accepts(const Waiver *waiver, const Detail *part)
{
    return (!waiver->member || (part->member && (same_string(waiver->member, part->member) ||
                                                 matches_pattern(waiver->member, part->member)))) &&
           (!waiver->change || waiver->change == part->change) &&
           value_fits(waiver->from, part->from) && value_fits(waiver->to, part->to);
}

/* `of_finding` are the waivers that name the finding; a part may also go by a name of its own. */
static const Waiver *waiver_of_part(Waivers *waivers, const Finding *finding,
                                    const WaiverList *of_finding, const Detail *part)
{
    WaiverList of_part = {0};
    find_waivers(waivers, finding->rule, (FindingName){.text = part->subject}, &of_part);
    if (finding->shape == SHAPE_SUMMARY)
        find_waivers(waivers, finding->rule, (FindingName){.text = part->text}, &of_part);
    const Waiver *chosen = NULL;
    vec_each (waiver, of_finding)
        if (accepts(*waiver, part))
            chosen = use(waivers, *waiver, chosen);
    vec_each (waiver, &of_part)
        if (accepts(*waiver, part))
            chosen = use(waivers, *waiver, chosen);
    return chosen;
}

/* "the macro SPARE" of "the macro SPARE is removed"; NULL unless the message names its subject
 * after a word or a few. */
static const char *name_as_printed(Arena *arena, const Finding *finding)
{
    enum { MOST_WORDS_BEFORE = 3 };
    size_t length = strlen(finding->subject);
    const char *at = finding->message;
    for (int words = 0; words < MOST_WORDS_BEFORE && (at = strchr(at, ' ')); words++)
        if (starts_with(++at, finding->subject) && at[length] == ' ')
            return arena_substring(arena, finding->message,
                                   (size_t)(at - finding->message) + length);
    return NULL;
}

/* A finding goes by its subject, its title, or the one symbol that it touches. It is waived when
 * each of its parts is, but for those that only follow from the others. */
static const Waiver *waiver_of(Waivers *waivers, Finding *finding)
{
    WaiverList named = {0};
    const char *printed = finding->title ? NULL : name_as_printed(waivers->arena, finding);
    /* Any other summary has only its first item for a subject. */
    if (finding->shape != SHAPE_SUMMARY || printed) {
        find_waivers(waivers, finding->rule, (FindingName){finding->subject, finding->subject_kind},
                     &named);
        NameKind kind = finding->subject_kind == NAME_OF_TYPE ? NAME_OF_TYPE : NAME_OF_ANYTHING;
        find_waivers(waivers, finding->rule,
                     (FindingName){printed ? printed : finding->title, kind}, &named);
    }
    if (finding->reach.symbol_count == 1)
        find_waivers(waivers, finding->rule,
                     (FindingName){finding->reach.symbol, finding->reach.symbol_kind}, &named);
    const Waiver *chosen = NULL;
    bool covers_all = true;
    bool covers_causes = true;
    for (size_t i = 0; i < finding_part_count(finding); i++) {
        Detail part = finding_part(finding, i);
        const Waiver *waiver = waiver_of_part(waivers, finding, &named, &part);
        if (finding->details.count)
            finding->details.items[i].is_waived = waiver != NULL;
        if (waiver)
            chosen = use(waivers, waiver, chosen);
        covers_all &= waiver != NULL;
        /* A waiver that names a member by `name` has never accepted what that member moves. */
        covers_causes &= part.is_effect || (waiver && is_precise(waiver));
    }
    return covers_all || covers_causes ? chosen : NULL;
}

Waivers *waivers_of(Arena *arena, const Manifest *manifest, Error *error)
{
    if (!validate_rule_names(arena, manifest, error))
        return NULL;
    Waivers *waivers = NEW(arena, Waivers);
    waivers->manifest = manifest;
    waivers->arena = arena;
    waivers->is_used = NEW_ARRAY(arena, bool, manifest->waivers.count);
    if (manifest->waivers.count)
        waivers->today = date_today(arena);
    Strings names = {0};
    vec_each (waiver, &manifest->waivers)
        vec_push(arena, &names, waiver->name);
    waivers->names = pattern_index_of(arena, &names);
    return waivers;
}

void waivers_apply(Waivers *waivers, Finding *finding)
{
    bool can_be_waived = finding->severity > SEVERITY_NOTE && waivers->manifest->waivers.count;
    const Waiver *waiver = can_be_waived ? waiver_of(waivers, finding) : NULL;
    if (waiver)
        finding->pardon = (Pardon){BY_WAIVER, waiver->reason};
    vec_each (remedy, &waivers->manifest->remedies)
        if (!finding->remedy && matches_pattern(remedy->rule, finding->rule->id))
            finding->remedy = remedy->text;
}

/* The IDs of the rules that ran. */
static Strings rules_run(const Report *report)
{
    Strings ids = {0};
    for (const Rule *rule = rule_catalog; rule < rule_catalog + RULE_COUNT; rule++) {
        bool has_run = false;
        vec_each (check, &report->checks)
            has_run |= (*check)->kind != CHECK_SKIP && check_runs_rule(*check, rule);
        if (has_run)
            vec_push(report->arena, &ids, rule->id);
    }
    return ids;
}

const Manifest *waivers_manifest(const Waivers *waivers)
{
    return waivers ? waivers->manifest : NULL;
}

void report_idle_waivers(Report *report)
{
    const Waivers *waivers = report->waivers;
    if (!waivers)
        return;
    const Manifest *manifest = waivers->manifest;
    Strings ran = manifest->waivers.count ? rules_run(report) : (Strings){0};
    Check *check = report_rule(report, RULE(WAIVER), NULL, "waivers need attention");
    vec_each (waiver, &manifest->waivers) {
        if (!names_any(waiver->rule, &ran))
            continue;
        if (has_expired(waivers, waiver))
            check_add(report, check, SEVERITY_WARNING, waiver->name, waiver->where,
                      "the waiver of %s for %s expired on %s", waiver->rule, waiver->name,
                      waiver->expires);
        else if (!waivers->is_used[waiver - manifest->waivers.items])
            check_add(report, check, SEVERITY_WARNING, waiver->name, waiver->where,
                      "the waiver of %s for %s is unused", waiver->rule, waiver->name);
    }
}
