/* A wrapper against its lists and its private library. */
#include "library_rules.h"

#include "abicheck/platform/target.h"
#include "abicheck/read/c/mentions.h"
#include "abicheck/report/catalog.h"

static void check_lists(const LibraryRules *rules)
{
    Report *report = rules->report;
    Map expected = {0};
    Check *stale = report_rule(report, RULE(EXCLUDED_LIST), NULL,
                               "excluded names are missing from the baseline");
    map_each (entry, name_list_names(rules->excluded))
        if (!name_list_has(rules->baseline, entry->key))
            check_add(report, stale, SEVERITY_FAILURE, entry->key, listed_at(entry),
                      "%s is excluded, and is not in the baseline", entry->key);
    Check *promised = report_rule(report, RULE(WRAPPER_ONLY_PUBLIC), NULL,
                                  "wrapper-only names are in the baseline");
    map_each (entry, name_list_names(rules->wrapper_only)) {
        map_add(report->arena, &expected, entry->key, entry->value);
        if (name_list_has(rules->baseline, entry->key))
            check_add(report, promised, SEVERITY_FAILURE, entry->key,
                      name_list_location(rules->baseline, entry->key),
                      "%s is wrapper-only, and is in the baseline", entry->key)
                ->reference = listed_at(entry);
    }
    map_each (entry, &rules->baseline->names)
        if (!name_list_has(rules->excluded, entry->key))
            map_add(report->arena, &expected, entry->key, entry->value);
    check_export_list(rules, &expected,
                      "the baseline, less the excluded names, plus the wrapper-only ones");
}

static bool forbid_mentions(const LibraryRules *rules, const Rule *rule, const NameList *list,
                            const char *kind, bool in_comments_too, Error *error)
{
    Arena *arena = rules->report->arena;
    const SourceFile *header = rules->headers->file;
    Strings names = map_sorted_keys(arena, name_list_names(list));
    Remarks mentions = {0};
    if (!list)
        return true;
    if (!find_mentions(arena, header, &names, in_comments_too, &mentions, error))
        return false;
    Check *check =
        report_rule(rules->report, rule,
                    arena_printf(arena, "%s has no %s name", path_name(header->path), kind),
                    arena_printf(arena, "%s has %s names", path_name(header->path), kind));
    vec_each (mention, &mentions)
        check_add(rules->report, check, SEVERITY_FAILURE, mention->text, mention->where,
                  "%s is %s, and appears in the public header", mention->text, kind)
            ->reference = name_list_location(list, mention->text);
    return true;
}

static const char *shown(const char *text)
{
    return text && text[0] ? text : "missing";
}

static void check_versions(const LibraryRules *rules)
{
    const Library *wrapper = rules->library;
    const Library *inner = rules->private_library;
    const char *needed = needed_private_library(rules->manifest, wrapper);
    Check *check = report_rule(rules->report, RULE(CO_VERSION),
                               "the wrapper and the private library have one version",
                               "the wrapper and the private library have different versions");
    const BinaryFormat *format = format_of(wrapper);
    if (!serves_as(format, inner->soname, needed) ||
        (format->has_versions && !same_major(wrapper->soname, inner->soname)))
        check_add(rules->report, check, SEVERITY_FAILURE, inner->soname, in_library(inner),
                  "the wrapper is %s, the private library is %s, and the wrapper needs %s",
                  shown(wrapper->soname), shown(inner->soname),
                  needed ? needed : "no private library");
    if (format->has_file_version &&
        (!wrapper->file_version || !same_string(wrapper->file_version, inner->file_version)))
        check_add(rules->report, check, SEVERITY_FAILURE, inner->soname, in_library(inner),
                  "FILEVERSION is %s in the wrapper and %s in the private DLL",
                  shown(wrapper->file_version), shown(inner->file_version));
}

static Map exported_functions(Arena *arena, const Library *library)
{
    Map names = {0};
    vec_each (symbol, &library->exports)
        if (symbol->kind == SYMBOL_FUNCTION && !is_mangled(symbol->name))
            map_add(arena, &names, symbol->name, symbol);
    return names;
}

/*
 * An import is meant for the private library if its name or its import table says so. Failing that,
 * it is if it has a public name, or if no other library defines it.
 */
static bool is_meant_for_private(const LibraryRules *rules, const Import *import)
{
    const Manifest *manifest = rules->manifest;
    if (is_private_name(manifest, import->name))
        return true;
    if (import->library)
        return same_string(import->library, needed_private_library(manifest, rules->library));
    return !import->is_weak &&
           ((manifest->names.public.count && is_public_name(manifest, import->name)) ||
            map_has(&rules->unbound_imports, import->name));
}

static void check_excluded_exports(const LibraryRules *rules, const Map *offered)
{
    Report *report = rules->report;
    const Library *inner = rules->private_library;
    Check *excluded =
        report_rule(report, RULE(EXCLUDED_LIST),
                    rules->excluded ? "the private library exports each excluded name" : NULL,
                    "the private library lacks excluded names");
    map_each (entry, name_list_names(rules->excluded))
        if (!map_has(offered, entry->key))
            check_add(report, excluded, SEVERITY_FAILURE, entry->key, in_library(inner),
                      "%s is excluded from the wrapper, and is not exported here either",
                      entry->key)
                ->reference = listed_at(entry);
}

/* Returns how many private entry points there are. */
static size_t check_stub_exports(const LibraryRules *rules, const Map *offered)
{
    Report *report = rules->report;
    const Library *inner = rules->private_library;
    Map stubs = exported_functions(report->arena, rules->library);
    Check *superset = report_rule(report, RULE(WRAPPER_SUPERSET), NULL,
                                  "private entry points have no stub in the wrapper");
    size_t count = 0;
    map_each (entry, offered) {
        const char *name = is_private_name(rules->manifest, entry->key)
                               ? public_name_of(report->arena, rules->manifest, entry->key)
                               : NULL;
        count += name != NULL;
        if (name && !map_has(&stubs, name))
            check_add(report, superset, SEVERITY_FAILURE, name, in_library(rules->library),
                      "%s is not exported, and %s is", name, entry->key)
                ->reference = in_library(inner);
    }
    superset->text = arena_printf(
        report->arena, "each of the %zu private entry points has a stub in the wrapper", count);
    return count;
}

static void check_private_imports(const LibraryRules *rules)
{
    Report *report = rules->report;
    const Library *inner = rules->private_library;
    Check *imports =
        report_rule(report, RULE(WRAPPER_IMPORTS),
                    "the private library exports all of its names that the wrapper imports",
                    "the wrapper imports names that the private library lacks");
    Map exported = {0};
    vec_each (symbol, &inner->exports)
        map_add(report->arena, &exported, symbol->name, NULL);
    vec_each (import, &rules->library->linkage.imports)
        if (is_meant_for_private(rules, import) && !map_has(&exported, import->name))
            check_add(report, imports, SEVERITY_FAILURE, import->name, in_library(inner),
                      "%s is not exported, and the wrapper imports it", import->name)
                ->reference = in_library(rules->library);
}

static bool check_against_private(const LibraryRules *rules, Error *error)
{
    const Library *inner = rules->private_library;
    Map offered = exported_functions(rules->report->arena, inner);
    check_excluded_exports(rules, &offered);
    check_versions(rules);
    size_t entry_points = check_stub_exports(rules, &offered);
    check_private_imports(rules);
    if (!entry_points)
        return FAIL(error, "%s: exports no *%s name, so it is not the private library",
                    inner->file->path, rules->manifest->names.private_suffix);
    check_plugin_imports(rules->report, rules->manifest, inner);
    return true;
}

bool check_wrapper_library(const LibraryRules *rules, Error *error)
{
    check_soname(rules);
    check_lists(rules);
    check_no_private_export(rules);
    Check *check = report_rule(rules->report, RULE(WRAPPER_NEEDS_PRIVATE),
                               "the wrapper needs the private library",
                               "the wrapper does not need the private library");
    const char *prefix = shown(private_library_prefix(rules->manifest, rules->library));
    if (!needed_private_library(rules->manifest, rules->library))
        check_add(rules->report, check, SEVERITY_FAILURE, prefix, in_library(rules->library),
                  "none of its needed libraries starts with %s", prefix);
    check_forbidden_needed(rules, &rules->manifest->wrapper.forbidden_needed);
    check_needed_list(rules);
    if (rules->headers &&
        (!forbid_mentions(rules, RULE(EXCLUDED_LIST), rules->excluded, "excluded", true, error) ||
         !forbid_mentions(rules, RULE(WRAPPER_ONLY_PUBLIC), rules->wrapper_only, "wrapper-only",
                          false, error)))
        return false;
    if (!rules->private_library)
        report_remark(
            rules->report, CHECK_SKIP, RULE(WRAPPER_SUPERSET),
            "no --private-lib, so the wrapper is not checked against its private library");
    return !rules->private_library || check_against_private(rules, error);
}
