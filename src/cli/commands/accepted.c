#include "library_check.h"

#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"

static void add_accepted(Report *report, Check *announcement, Finding finding)
{
    if (finding.severity > SEVERITY_NOTE)
        finding.pardon = (Pardon){BY_UPDATE, "recorded by --update"};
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
                           const SourceFile *file, const NameList *older, const Strings *newer)
{
    Arena *arena = report->arena;
    Finding added = {
        .rule = rule, .severity = SEVERITY_FAILURE, .where.file = file, .shape = SHAPE_SUMMARY};
    Finding removed = added;
    Map kept = {0};
    vec_each (name, newer)
        if (map_add(arena, &kept, *name, NULL) && !name_list_has(older, *name))
            vec_push(arena, &added.details, (Detail){.subject = *name, .text = *name});
    map_each (entry, name_list_names(older))
        if (!map_has(&kept, entry->key))
            vec_push(arena, &removed.details, (Detail){.subject = entry->key, .text = entry->key});
    add_names(report, announcement, removed, "taken off the list");
    add_names(report, announcement, added, "put on the list");
}

void report_accepted_changes(const LibraryCheck *check, Check *announcement)
{
    Run *run = check->run;
    Report trial = {.arena = run->arena};
    Policy policy = policy_of(run, check->loaded.manifest);
    Judgment judgment = judge_releases(run->arena, check->replaced, check->loaded.abi, &policy);
    Sections sections = report_judgment(&trial, &judgment);
    conclude_abi(&trial, &sections);
    vec_each (section, &trial.checks)
        if ((*section)->rule && rule_compares_releases((*section)->rule))
            vec_each (finding, &(*section)->findings)
                add_accepted(run->report, announcement, *finding);
}
