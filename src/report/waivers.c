#include "abicheck/report/waivers.h"

#include "abicheck/base/text.h"

#include <time.h>

typedef VEC(const Waiver *) Waivers;

typedef struct Waiving {
    const Manifest *manifest;
    char today[sizeof "YYYY-MM-DD"];
    bool *is_used;
    Map by_name;      /* to Waivers: `init` may write thousands */
    Waivers patterns; /* those whose name has a wildcard */
} Waiving;

static bool require_rule(Arena *arena, const char *pattern, Location where, Error *error)
{
    Strings ids = rule_ids(arena);
    vec_each (id, &ids)
        if (matches_pattern(pattern, *id))
            return true;
    return FAIL(error, "%s: there is no rule `%s`; the nearest is `%s`",
                location_text(arena, where), pattern, nearest_string(&ids, pattern));
}

bool validate_rule_names(Arena *arena, const Manifest *manifest, Error *error)
{
    vec_each (waiver, &manifest->waivers)
        if (!require_rule(arena, waiver->rule, waiver->where, error))
            return false;
    vec_each (remedy, &manifest->remedies)
        if (!require_rule(arena, remedy->rule, remedy->where, error))
            return false;
    return true;
}

static bool has_expired(const Waiving *waiving, const Waiver *waiver)
{
    return waiver->expires && strcmp(waiver->expires, waiving->today) < 0;
}

static const char *reason_for(const Waiving *waiving, const Rule *rule, const char *name)
{
    if (!name)
        return NULL;
    const Waiver *last = NULL;
    const Waivers *lists[] = {map_get(&waiving->by_name, name), &waiving->patterns};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; lists[list] && i < lists[list]->count; i++) {
            const Waiver *waiver = lists[list]->items[i];
            if (has_expired(waiving, waiver) || !matches_pattern(waiver->rule, rule->id) ||
                !(matches_pattern(waiver->name, name) || same_string(waiver->name, name)))
                continue;
            waiving->is_used[waiver - waiving->manifest->waivers.items] = true;
            last = last && last > waiver ? last : waiver;
        }
    }
    return last ? last->reason : NULL;
}

/* A finding is waived by its subject, by the one symbol it touches, or part by part. */
static const char *find_reason(const Waiving *waiving, const Finding *finding)
{
    const char *reason =
        finding->is_summary ? NULL : reason_for(waiving, finding->rule, finding->subject);
    if (!reason && finding->touched_symbols == 1)
        reason = reason_for(waiving, finding->rule, finding->symbol);
    if (reason)
        return reason;
    bool covers_all = true;
    vec_each (detail, &finding->details) {
        reason = reason_for(waiving, finding->rule, detail->subject);
        covers_all &= reason != NULL;
    }
    return covers_all ? reason : NULL;
}

static void index_waiver(Arena *arena, Waiving *waiving, const Waiver *waiver)
{
    Waivers *list = &waiving->patterns;
    if (!strpbrk(waiver->name, "*?[\\")) {
        MapEntry *entry = map_entry(arena, &waiving->by_name, waiver->name);
        list = entry->value = entry->value ? entry->value : NEW(arena, Waivers);
    }
    vec_push(arena, list, waiver);
}

static Waiving waive(Report *report, const Manifest *manifest)
{
    Waiving waiving = {.manifest = manifest,
                       .is_used = NEW_ARRAY(report->arena, bool, manifest->waivers.count)};
    time_t now = time(NULL);
    struct tm date;
    if (!manifest->waivers.count)
        return waiving;
    strftime(waiving.today, sizeof waiving.today, "%Y-%m-%d", gmtime_r(&now, &date));
    vec_each (waiver, &manifest->waivers)
        index_waiver(report->arena, &waiving, waiver);
    vec_each (check, &report->checks)
        vec_each (finding, &(*check)->findings)
            finding->waiver =
                finding->severity > SEVERITY_NOTE ? find_reason(&waiving, finding) : NULL;
    return waiving;
}

void apply_waivers(Report *report, const Manifest *manifest)
{
    waive(report, manifest);
}

static bool rule_ran(const Report *report, const char *pattern)
{
    vec_each (check, &report->checks) {
        const Rule *rule = (*check)->kind == CHECK_SKIP ? NULL : (*check)->rule;
        /* One check of a comparison stands for all the rules of a break. */
        for (size_t id = RULE_ABI_SYMBOL_LOST; rule == RULE(ABI_TYPE) && id <= RULE_ABI_SONAME;
             id++)
            if (matches_pattern(pattern, rule_catalog[id].id))
                return true;
        if (rule && matches_pattern(pattern, rule->id))
            return true;
    }
    return false;
}

void finish_waivers(Report *report, const Manifest *manifest)
{
    Waiving waiving = waive(report, manifest);
    vec_each (remedy, &manifest->remedies)
        vec_each (check, &report->checks)
            vec_each (finding, &(*check)->findings)
                if (!finding->remedy && matches_pattern(remedy->rule, finding->rule->id))
                    finding->remedy = remedy->text;
    Check *check = report_rule(report, RULE(WAIVER), NULL, "waivers need attention");
    vec_each (waiver, &manifest->waivers) {
        if (!rule_ran(report, waiver->rule))
            continue;
        if (has_expired(&waiving, waiver))
            check_add(report, check, SEVERITY_WARNING, waiver->name, waiver->where,
                      "the waiver of %s for %s expired on %s", waiver->rule, waiver->name,
                      waiver->expires);
        else if (!waiving.is_used[waiver - manifest->waivers.items])
            check_add(report, check, SEVERITY_WARNING, waiver->name, waiver->where,
                      "the waiver of %s for %s is unused", waiver->rule, waiver->name);
    }
}
