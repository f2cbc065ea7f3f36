/* A library's names against its baseline and its headers. */
#include "library_rules.h"

#include "abicheck/base/path.h"
#include "abicheck/platform/symbol_names.h"
#include "abicheck/report/catalog.h"

#include <string.h>
#include <strings.h>

Map public_exports(Arena *arena, const Manifest *manifest, const Library *library)
{
    Map names = {0};
    vec_each (symbol, &library->exports)
        if ((symbol->kind == SYMBOL_FUNCTION || manifest->library.baseline_has_data) &&
            is_public_name(manifest, symbol->name))
            map_add(arena, &names, symbol->name, symbol);
    return names;
}

const char *private_library_prefix(const Manifest *manifest, const Library *library)
{
    return manifest->wrapper
        .private_libraries[format_of(library)->id == FORMAT_PE ? FORMAT_PE : FORMAT_ELF];
}

const char *needed_private_library(const Manifest *manifest, const Library *library)
{
    const BinaryFormat *format = format_of(library);
    const char *prefix = private_library_prefix(manifest, library);
    vec_each (name, &library->linkage.needed)
        if (prefix && (format->ignores_case ? strncasecmp : strncmp)(path_name(*name), prefix,
                                                                     strlen(prefix)) == 0)
            return *name;
    return NULL;
}

void check_soname(const LibraryRules *rules)
{
    const Library *library = rules->library;
    Arena *arena = rules->report->arena;
    const char *expected = rules->manifest->library.names[format_of(library)->id];
    const char *label = format_of(library)->name_label;
    if (!expected)
        return;
    Check *check =
        report_rule(rules->report, RULE(SONAME), arena_printf(arena, "%s is %s", label, expected),
                    arena_printf(arena, "%s is not %s", label, expected));
    if (same_library_name(format_of(library), library->soname, expected))
        return;
    report_add(rules->report, check,
               &(Finding){.severity = SEVERITY_FAILURE,
                          .subject = library->soname,
                          .where = in_library(library),
                          .message = arena_printf(arena, "%s is %s", label,
                                                  library->soname[0] ? library->soname : "not set"),
                          .change = CHANGE_VALUE,
                          .expected = expected,
                          .actual = library->soname});
}

/* `expected` maps names to their Locations. */
static void compare_name_sets(const LibraryRules *rules, Check *check, const Map *expected,
                              const Map *actual)
{
    Arena *arena = rules->report->arena;
    Strings missing = map_sorted_keys(arena, expected);
    Strings unexpected = map_sorted_keys(arena, actual);
    check->keeps_order = true;
    vec_each (name, &missing)
        if (!map_has(actual, *name))
            check_add(rules->report, check, SEVERITY_FAILURE, *name,
                      *(const Location *)map_get(expected, *name), "- missing from build: %s",
                      *name)
                ->shape = SHAPE_LIST_ITEM;
    vec_each (name, &unexpected)
        if (!map_has(expected, *name))
            check_add(rules->report, check, SEVERITY_FAILURE, *name, in_library(rules->library),
                      "+ unexpected in build: %s", *name)
                ->shape = SHAPE_LIST_ITEM;
}

/* A list may have a DLL's export by its C name, or decorated. */
static Map exports_as_listed(const LibraryRules *rules, const Map *listed)
{
    Arena *arena = rules->report->arena;
    Map public = public_exports(arena, rules->manifest, rules->library);
    Map names = {0};
    vec_each (symbol, &rules->library->exports)
        if (map_has(&public, symbol->name))
            map_add(arena, &names,
                    map_has(listed, linked_name(symbol)) ? linked_name(symbol) : symbol->name,
                    NULL);
    return names;
}

void check_export_list(const LibraryRules *rules, const Map *expected, const char *what)
{
    Arena *arena = rules->report->arena;
    Map exports = exports_as_listed(rules, expected);
    compare_name_sets(rules,
                      report_rule(rules->report, RULE(BASELINE_EXPORTS),
                                  arena_printf(arena, "the %zu public exports equal %s",
                                               exports.entries.count, what),
                                  arena_printf(arena, "the public exports differ from %s", what)),
                      expected, &exports);
}

void check_no_private_export(const LibraryRules *rules)
{
    if (!rules->manifest->names.private.count)
        return;
    Check *check = report_rule(rules->report, RULE(PRIVATE_EXPORT), "no private name is exported",
                               "private names are exported");
    vec_each (symbol, &rules->library->exports)
        if (symbol->kind == SYMBOL_FUNCTION && is_private_name(rules->manifest, symbol->name))
            check_add(rules->report, check, SEVERITY_FAILURE, symbol->name,
                      in_library(rules->library), "exported: %s", symbol->name)
                ->shape = SHAPE_LIST_ITEM;
}

void check_needed_list(const LibraryRules *rules)
{
    Map needed = {0};
    if (!rules->needed)
        return;
    vec_each (name, &rules->library->linkage.needed)
        map_add(rules->report->arena, &needed, *name, NULL);
    compare_name_sets(rules,
                      report_rule(rules->report, RULE(NEEDED_BASELINE),
                                  "the needed libraries (DT_NEEDED) equal their list",
                                  "the needed libraries (DT_NEEDED) differ from their list"),
                      &rules->needed->names, &needed);
}

void check_plain_library(const LibraryRules *rules)
{
    check_soname(rules);
    if (rules->baseline)
        check_export_list(rules, &rules->baseline->names, "the baseline");
    check_no_private_export(rules);
    if (rules->manifest->wrapper.private_libraries[FORMAT_ELF]) {
        Check *check =
            report_rule(rules->report, RULE(PRIVATE_NEEDED), "the private library is not needed",
                        "the private library is needed");
        const char *needed = needed_private_library(rules->manifest, rules->library);
        if (needed)
            check_add(rules->report, check, SEVERITY_FAILURE, needed, in_library(rules->library),
                      "it needs %s", needed);
    }
    check_needed_list(rules);
}

static void check_kind(const LibraryRules *rules, Check *check, const Declaration *declaration,
                       const Symbol *symbol)
{
    SymbolKind declared = declared_kind(declaration);
    if (declared == SYMBOL_TLS && !format_of(rules->library)->exports_thread_locals)
        declared = SYMBOL_DATA;
    if (symbol->kind == declared || symbol->kind == SYMBOL_UNTYPED)
        return;
    report_add(rules->report, check,
               &(Finding){.severity = SEVERITY_FAILURE,
                          .subject = symbol->name,
                          .where = declaration->where,
                          .message = arena_printf(rules->report->arena,
                                                  "%s is exported as another kind of symbol",
                                                  symbol->name),
                          .change = CHANGE_TYPE,
                          .expected = symbol_kind_name(declared),
                          .actual = symbol_kind_name(symbol->kind)});
}

/* A .def file may export any function by its plain name. One of two decorations may be an alias. */
static void check_decorations(const LibraryRules *rules, Check *check)
{
    Arena *arena = rules->report->arena;
    Map spellings = {0};
    vec_each (symbol, &rules->library->exports)
        map_add(arena, &spellings, linked_name(symbol), NULL);
    vec_each (symbol, &rules->library->exports) {
        const Declaration *declaration = map_get(&rules->promised, symbol->name);
        if (!symbol->decorated || !declaration || map_has(&spellings, symbol->name))
            continue;
        const char *expected =
            decorated_name(arena, rules->headers->types, symbol->name, declaration->type);
        /* MinGW leaves out the underscore. */
        if (!expected || map_has(&spellings, expected) ||
            (expected[0] == '_' && map_has(&spellings, expected + 1)))
            continue;
        report_add(rules->report, check,
                   &(Finding){.severity = SEVERITY_FAILURE,
                              .subject = symbol->name,
                              .where = declaration->where,
                              .message = arena_printf(arena,
                                                      "%s is exported with another calling "
                                                      "convention or size of parameters",
                                                      symbol->name),
                              .expected = expected,
                              .actual = symbol->decorated});
    }
}

/* For counts that are kept apart. */
enum { FUNCTIONS, VARIABLES };

static void check_undeclared(const LibraryRules *rules, const Map *exports)
{
    Check *check = report_rule(rules->report, RULE(UNDECLARED_EXPORT), NULL, NULL);
    size_t counts[2] = {0};
    map_each (entry, exports) {
        if (map_has(&rules->promised, entry->key))
            continue;
        counts[((const Symbol *)entry->value)->kind == SYMBOL_FUNCTION ? FUNCTIONS : VARIABLES]++;
        /* The project's own lists show that it knows of these. */
        if (!name_list_has(rules->baseline, entry->key) &&
            !name_list_has(rules->excluded, entry->key) &&
            !name_list_has(rules->wrapper_only, entry->key))
            check_add(rules->report, check, SEVERITY_WARNING, entry->key,
                      in_library(rules->library), "exported, not declared: %s", entry->key)
                ->shape = SHAPE_LIST_ITEM;
    }
    check->kind = counts[FUNCTIONS] || counts[VARIABLES] ? CHECK_NOTE : CHECK_RULE;
    check->text = arena_printf(
        rules->report->arena, "undeclared exports: %zu function%s, %zu variable%s",
        counts[FUNCTIONS], plural(counts[FUNCTIONS]), counts[VARIABLES], plural(counts[VARIABLES]));
    if (check->findings.count && !rules->manifest->path && !rules->manifest->builtin_name)
        report_remark(
            rules->report, CHECK_ADVICE, NULL,
            "if other headers declare the undeclared exports, give those too, with --header; "
            "`abicheck init LIB --header FILE` records today's exports, so that only new ones are "
            "reported");
}

void check_declared_exports(const LibraryRules *rules)
{
    Arena *arena = rules->report->arena;
    Map exports = {0};
    vec_each (symbol, &rules->library->exports)
        if (symbol->is_default && is_public_name(rules->manifest, symbol->name))
            map_put(arena, &exports, symbol->name, symbol);
    Check *check = report_rule(rules->report, RULE(DECLARED_NOT_EXPORTED), NULL, NULL);
    size_t declared[2] = {0};
    size_t missing[2] = {0};
    map_each (entry, &rules->promised) {
        const Declaration *declaration = entry->value;
        const Symbol *symbol = map_get(&exports, entry->key);
        size_t kind = declaration->is_function ? FUNCTIONS : VARIABLES;
        declared[kind]++;
        missing[kind] += !symbol;
        if (symbol)
            check_kind(rules, check, declaration, symbol);
        else if (!name_list_has(rules->unexported, entry->key))
            check_add(rules->report, check,
                      declaration->region ? SEVERITY_WARNING : SEVERITY_FAILURE, entry->key,
                      declaration->where, "%s is declared%s, and is not exported", entry->key,
                      declaration->region ? " under an undecided #if" : "");
    }
    check->text = arena_printf(arena, "%zu of %zu declared functions are exported, %zu are not",
                               declared[FUNCTIONS] - missing[FUNCTIONS], declared[FUNCTIONS],
                               missing[FUNCTIONS]);
    if (declared[VARIABLES])
        check->text = arena_printf(arena, "%s; %zu of %zu variables are exported", check->text,
                                   declared[VARIABLES] - missing[VARIABLES], declared[VARIABLES]);
    if (format_of(rules->library)->decorates_names)
        check_decorations(rules, check);
    check_undeclared(rules, &exports);
}
