#include "abicheck/report/waivers.h"

#include "abicheck/base/text.h"
#include "abicheck/os/system.h"

typedef VEC(const Waiver *) WaiverList;

struct Waivers {
    const Manifest *manifest;
    const char *today;
    bool *is_used;
    Map by_name;         /* to a WaiverList: `init` may write thousands */
    WaiverList patterns; /* those whose name has a wildcard */
};

static bool require_rule(Arena *arena, const char *pattern, Location where, Error *error)
{
    Strings ids = rule_ids(arena);
    vec_each (id, &ids)
        if (matches_pattern(pattern, *id))
            return true;
    return FAIL(error, "%s: there is no rule `%s`; the nearest is `%s`",
                location_text(arena, where), pattern, nearest_string(&ids, pattern));
}

static bool validate_rule_names(Arena *arena, const Manifest *manifest, Error *error)
{
    vec_each (waiver, &manifest->waivers)
        if (!require_rule(arena, waiver->rule, waiver->where, error))
            return false;
    vec_each (remedy, &manifest->remedies)
        if (!require_rule(arena, remedy->rule, remedy->where, error))
            return false;
    return true;
}

static bool has_expired(const Waivers *waivers, const Waiver *waiver)
{
    return waiver->expires && strcmp(waiver->expires, waivers->today) < 0;
}

static const char *reason_for(const Waivers *waivers, const Rule *rule, const char *name)
{
    if (!name)
        return NULL;
    const Waiver *last = NULL;
    const WaiverList *lists[] = {map_get(&waivers->by_name, name), &waivers->patterns};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; lists[list] && i < lists[list]->count; i++) {
            const Waiver *waiver = lists[list]->items[i];
            if (has_expired(waivers, waiver) || !matches_pattern(waiver->rule, rule->id) ||
                !(matches_pattern(waiver->name, name) || same_string(waiver->name, name)))
                continue;
            waivers->is_used[waiver - waivers->manifest->waivers.items] = true;
            last = last && last > waiver ? last : waiver;
        }
    }
    return last ? last->reason : NULL;
}

/* A finding is waived by its subject, by the one symbol it touches, or part by part. */
static const char *find_reason(const Waivers *waivers, const Finding *finding)
{
    const char *reason =
        finding->is_summary ? NULL : reason_for(waivers, finding->rule, finding->subject);
    if (!reason && finding->touched_symbols == 1)
        reason = reason_for(waivers, finding->rule, finding->symbol);
    if (reason)
        return reason;
    bool covers_all = true;
    vec_each (detail, &finding->details) {
        reason = reason_for(waivers, finding->rule, detail->subject);
        covers_all &= reason != NULL;
    }
    return covers_all ? reason : NULL;
}

static void index_waiver(Arena *arena, Waivers *waivers, const Waiver *waiver)
{
    WaiverList *list = &waivers->patterns;
    if (!strpbrk(waiver->name, "*?[\\")) {
        MapEntry *entry = map_entry(arena, &waivers->by_name, waiver->name);
        list = entry->value = entry->value ? entry->value : NEW(arena, WaiverList);
    }
    vec_push(arena, list, waiver);
}

Waivers *waivers_of(Arena *arena, const Manifest *manifest, Error *error)
{
    if (!validate_rule_names(arena, manifest, error))
        return NULL;
    Waivers *waivers = NEW(arena, Waivers);
    waivers->manifest = manifest;
    waivers->is_used = NEW_ARRAY(arena, bool, manifest->waivers.count);
    if (manifest->waivers.count)
        waivers->today = date_today(arena);
    vec_each (waiver, &manifest->waivers)
        index_waiver(arena, waivers, waiver);
    return waivers;
}

void waivers_apply(Waivers *waivers, Finding *finding)
{
    if (finding->severity > SEVERITY_NOTE && waivers->manifest->waivers.count)
        finding->waiver = find_reason(waivers, finding);
    vec_each (remedy, &waivers->manifest->remedies)
        if (!finding->remedy && matches_pattern(remedy->rule, finding->rule->id))
            finding->remedy = remedy->text;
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

void report_idle_waivers(Report *report)
{
    const Waivers *waivers = report->waivers;
    if (!waivers)
        return;
    const Manifest *manifest = waivers->manifest;
    Check *check = report_rule(report, RULE(WAIVER), NULL, "waivers need attention");
    vec_each (waiver, &manifest->waivers) {
        if (!rule_ran(report, waiver->rule))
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
