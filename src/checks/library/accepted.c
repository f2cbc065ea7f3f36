#include "accepted.h"

#include "abicheck/diff/command.h"

static void add_accepted(Report *report, Check *announcement, Finding finding)
{
    if (finding.severity > SEVERITY_NOTE) {
        finding.waiver = "recorded by --update";
        finding.is_accepted = true;
    }
    announcement->keeps_order = true;
    report_add(report, announcement, &finding);
}

static void add_names(Report *report, Check *announcement, Finding finding, const char *what)
{
    size_t count = finding.details.count;
    if (!count)
        return;
    finding.subject = finding.details.items[0].subject;
    finding.message = arena_printf(report->arena, "%zu name%s %s", count, plural(count), what);
    add_accepted(report, announcement, finding);
}

void report_accepted_names(Report *report, Check *announcement, const Rule *rule,
                           const SourceFile *file, const NameList *old, const Strings *new)
{
    Arena *arena = report->arena;
    Finding added = {
        .rule = rule, .severity = SEVERITY_FAILURE, .where.file = file, .is_summary = true};
    Finding removed = added;
    Map kept = {0};
    vec_each (name, new)
        if (map_add(arena, &kept, *name, NULL) && !name_list_has(old, *name))
            vec_push(arena, &added.details, (Detail){.subject = *name, .text = *name});
    map_each (entry, name_list_names(old))
        if (!map_has(&kept, entry->key))
            vec_push(arena, &removed.details, (Detail){.subject = entry->key, .text = entry->key});
    add_names(report, announcement, removed, "taken off the list");
    add_names(report, announcement, added, "put on the list");
}

void report_accepted_changes(const LibraryCheck *check, Check *announcement)
{
    Run *run = check->run;
    Report trial = {.arena = run->arena};
    DiffPolicy policy = diff_policy(run, &check->loaded);
    DiffChecks checks = check_abi(&trial, check->replaced, check->loaded.abi, &policy);
    conclude_abi(&trial, checks);
    const Check *kinds[] = {checks.breaks, checks.assumed, checks.source_breaks, checks.compatible};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        vec_each (finding, &kinds[i]->findings)
            add_accepted(run->report, announcement, *finding);
}
