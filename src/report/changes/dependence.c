/* Words what hangs on a setting of the client's. */
#include "../wording.h"
#include "words.h"

#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"

#include <string.h>

static Check *section_on_clients(Report *report)
{
    vec_each (check, &report->checks)
        if ((*check)->rule == RULE(ABI_DEPENDS_ON_CLIENT))
            return *check;
    return report_rule(report, RULE(ABI_DEPENDS_ON_CLIENT), NULL,
                       "the ABI depends on how a client is built");
}

static bool is_foreign(const Comparison *types, const Pair *pair)
{
    const Type *type = pair && !pair->is_symbol ? type_at(types->before, pair->before) : NULL;
    return type && type->kind != TYPE_FUNCTION && !type_is_public(type);
}

/* `time_t` is the system's to choose. The fault is with whatever of the library's holds one. */
static void report_holders(Report *report, const Judgment *judgment, const Judged *judged,
                           const char *setting, Map *told)
{
    Arena *arena = report->arena;
    Comparison *types = &judgment->abis->types;
    PairList queue = {0};
    vec_push(arena, &queue, judged->change->pair);
    for (size_t i = 0; i < queue.count; i++) {
        vec_each (entry, &queue.items[i]->users) {
            Pair *user = *entry;
            if (!map_add(arena, told, arena_printf(arena, "%p", (void *)user), NULL))
                continue;
            if (is_foreign(types, user)) {
                vec_push(arena, &queue, user);
                continue;
            }
            check_add(report, section_on_clients(report), judged->ruling.severity,
                      pair_subject(types, user), user->where_after, "%s depends on %s, through %s",
                      pair_title(types, user), setting, pair_title(types, queue.items[i]));
        }
    }
}

void report_dependence(Report *report, const Judgment *judgment, const char *setting)
{
    Arena *arena = report->arena;
    Report plain = {.arena = arena};
    Sections sections = {.faults = report_rule(&plain, RULE(ABI_TYPE), NULL, NULL)};
    Judgment own = {.abis = judgment->abis};
    Map told = {0};
    vec_each (judged, &judgment->changes) {
        if (is_foreign(&own.abis->types, judged->change->pair))
            report_holders(report, judgment, judged, setting, &told);
        else
            vec_push(arena, &own.changes, *judged);
    }
    report_named_changes(&plain, &sections, &own);
    report_type_changes(&plain, &sections, &own.abis->types, &own.changes);
    vec_each (change, &sections.faults->findings) {

        const char *title = change->title ? change->title : change->subject;
        const char *cause = finding_headline(arena, change);
        cause += starts_with(cause, title) ? strlen(title) : 0;
        Finding *finding = check_add(report, section_on_clients(report), change->severity,
                                     change->subject, change->where, "%s depends on %s: %s", title,
                                     setting, cause + strspn(cause, ": "));
        finding->reach = change->reach;
    }
}
