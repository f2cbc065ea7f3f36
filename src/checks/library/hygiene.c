/* What a library exports and imports beside its API. */
#include "library_rules.h"

#include "abicheck/platform/demangle.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/platform/needed_versions.h"
#include "abicheck/platform/target.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"

#include <fnmatch.h>
#include <string.h>

enum { MOST_FAMILIES = 8 };

typedef struct Family {
    const char *name;
    size_t count;
} Family;

/* A pattern with `::` in it is for demangled names. */
static bool matches_symbol(const Strings *patterns, const char *name)
{
    if (matches_any(patterns, name))
        return true;
    bool wants_demangled = false;
    vec_each (pattern, patterns)
        wants_demangled |= strchr(*pattern, ':') != NULL;
    if (!wants_demangled || !is_mangled(name))
        return false;
    Arena scratch = {0};
    bool matches = matches_any(patterns, demangled(&scratch, name));
    arena_release(&scratch);
    return matches;
}

Strings leaked_exports(Arena *arena, const Manifest *manifest, const Library *library)
{
    Strings leaks = {0};
    vec_each (symbol, &library->exports)
        if (!matches_symbol(&manifest->exports.allowed, symbol->name))
            vec_push(arena, &leaks, symbol->name);
    return leaks;
}

static int by_count(const void *a, const void *b)
{
    const Family *first = a;
    const Family *second = b;
    return first->count != second->count
               ? (first->count < second->count) - (first->count > second->count)
               : strcmp(first->name, second->name);
}

static const char *summarise(Arena *arena, const Strings *names)
{
    Map counts = {0};
    vec_each (name, names) {
        const char *family = name_family(arena, *name);
        map_count_up(arena, &counts, family);
    }
    VEC(Family) families = {0};
    map_each (entry, &counts)
        vec_push(arena, &families, (Family){entry->key, (uintptr_t)entry->value});
    vec_sort(&families, by_count);
    Text text = {.arena = arena};
    size_t left = names->count;
    for (size_t i = 0; i < families.count && i < MOST_FAMILIES; left -= families.items[i++].count)
        text_printf(&text, "%s%zu %s", i ? ", " : "", families.items[i].count,
                    families.items[i].name);
    if (left)
        text_printf(&text, ", %zu others", left);
    return text_string(&text);
}

static void check_leaks(const LibraryRules *rules)
{
    Report *report = rules->report;
    Level level = rules->manifest->exports.level;
    Strings leaks = leaked_exports(report->arena, rules->manifest, rules->library);
    Strings fresh = {0};
    vec_each (name, &leaks)
        if (!name_list_has(rules->accepted_leaks, *name))
            vec_push(report->arena, &fresh, *name);
    const char *accepted =
        leaks.count > fresh.count
            ? arena_printf(report->arena, " (beside %zu accepted)", leaks.count - fresh.count)
            : "";
    Check *check = report_rule(
        report, RULE(EXPORT_LEAK),
        arena_printf(report->arena, "only allowed names are exported%s", accepted), NULL);
    if (!fresh.count)
        return;
    check->text = arena_printf(report->arena, "%zu leaked export%s%s: %s", fresh.count,
                               plural(fresh.count), accepted, summarise(report->arena, &fresh));
    check->kind = level == LEVEL_FAIL ? CHECK_RULE : CHECK_NOTE;
    for (size_t i = 0; level != LEVEL_NOTE && i < fresh.count; i++) {
        const char *name = fresh.items[i];
        const char *shown = is_mangled(name) ? arena_printf(report->arena, "%s (%s)",
                                                            demangled(report->arena, name), name)
                                             : name;
        check_add(report, check, level == LEVEL_FAIL ? SEVERITY_FAILURE : SEVERITY_WARNING, name,
                  in_library(rules->library), "leaked: %s", shown)
            ->shape = SHAPE_LIST_ITEM;
    }
}

void check_forbidden_needed(const LibraryRules *rules, const Strings *patterns)
{
    if (!patterns->count)
        return;
    Check *check = report_rule(rules->report, RULE(FORBIDDEN_NEEDED),
                               "no forbidden library is needed", "a forbidden library is needed");
    vec_each (name, &rules->library->linkage.needed) {
        bool is_forbidden = false;
        vec_each (pattern, patterns)
            is_forbidden |=
                fnmatch(*pattern, *name,
                        format_of(rules->library)->ignores_case ? FNM_CASEFOLD : 0) == 0;
        if (is_forbidden)
            check_add(rules->report, check, SEVERITY_FAILURE, *name, in_library(rules->library),
                      "it needs %s", *name);
    }
}

static void check_newest_versions(const LibraryRules *rules, const Strings *ceilings)
{
    Arena *arena = rules->report->arena;
    if (!ceilings->count || !rules->library->linkage.version_needs.count)
        return;
    Check *check =
        report_rule(rules->report, RULE(NEWEST_VERSION), "no needed version is newer than allowed",
                    "a needed version is newer than allowed");
    NeededVersions needs = needed_versions_of(arena, rules->library);
    vec_each (need, &needs) {
        vec_each (ceiling, ceilings) {
            if (!are_of_one_family(need->version, *ceiling) ||
                !is_later_version(need->version, *ceiling))
                continue;
            check_add(
                rules->report, check, SEVERITY_FAILURE, need->version, in_library(rules->library),
                "%s; the manifest allows up to %s",
                with_imports(arena,
                             arena_printf(arena, "it needs %s of %s", need->version, need->library),
                             need),
                *ceiling);
        }
    }
}

void check_hygiene(const LibraryRules *rules)
{
    const Manifest *manifest = rules->manifest;
    if (manifest->exports.allowed.count)
        check_leaks(rules);
    check_forbidden_needed(rules, &manifest->imports.forbidden_needed);
    check_newest_versions(rules, &manifest->imports.newest_versions);
    if (!manifest->imports.forbidden.count)
        return;
    Check *check =
        report_rule(rules->report, RULE(FORBIDDEN_IMPORT), "no forbidden function is imported",
                    "a forbidden function is imported");
    vec_each (import, &rules->library->linkage.imports)
        if (matches_symbol(&manifest->imports.forbidden, import->name))
            check_add(rules->report, check, SEVERITY_FAILURE, import->name,
                      in_library(rules->library), "it imports %s",
                      demangled(rules->report->arena, import->name));
}
