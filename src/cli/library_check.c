#include "library_check.h"

#include "abicheck/checks/split/sources.h"
#include "abicheck/load/library_pair.h"
#include "abicheck/os/path.h"
#include "abicheck/read/dwarf/debug_info.h"

bool require_public_export(Invocation *run, const Library *library)
{
    const Strings *patterns = &run->manifest->names.public;
    vec_each (symbol, &library->exports)
        if (symbol->kind == SYMBOL_FUNCTION && is_public_name(run->manifest, symbol->name))
            return true;
    return !patterns->count || FAIL(run->error,
                                    "%s: exports no public function (%s); for another library give "
                                    "--header or --manifest",
                                    library->file->path, strings_join(run->arena, patterns, ", "));
}

/* A packaged test has no source tree, and finds its lists beside the program. */
static const char *list_beside_program(const LibraryCheck *check, Role role)
{
    Arena *arena = check->run->arena;
    vec_each (artifact, &check->run->manifest->artifacts) {
        const char *path = artifact->role == role
                               ? path_join(arena, program_folder(arena), path_name(artifact->path))
                               : NULL;
        if (path && path_is_file(path))
            return path;
    }
    return NULL;
}

static bool read_list(LibraryCheck *check, Role role, const char *given, const NameList **list)
{
    const Input *input = project_input(check->project, role);
    /* An install prefix has the public header, and so passes for a tree, but it has no baseline. */
    const Input *baseline = project_input(check->project, ROLE_BASELINE);
    if (!given && check->is_wrapper &&
        (!check->project->root || (baseline && !path_exists(baseline->path))))
        given = list_beside_program(check, role);
    if (!project_read_list(check->project, role, given, list, check->run->error))
        return false;
    if (*list || !input || !check->project->root)
        return true;
    const char *path = path_for_display(check->run->arena, input->path);
    vec_push(check->run->arena, &check->places, path);
    bool matters = role == ROLE_BASELINE || role == ROLE_NEEDED_BASELINE;
    if (matters && !input->is_optional)
        report_remark(check->run->report, CHECK_SKIP, RULE(INPUT_MISSING), "%s is not compared: %s",
                      path, input->absence);
    return true;
}

static bool read_lists(LibraryCheck *check)
{
    const Options *options = &check->run->options;
    LibraryRules *rules = &check->rules;
    Input *snapshot = project_input(check->project, ROLE_SNAPSHOT);
    if (snapshot && !project_read(check->project, snapshot, check->run->error))
        return false;
    if (snapshot && !snapshot->file && !snapshot->is_optional)
        return FAIL(check->run->error,
                    "%s: the manifest's snapshot is missing: %s; --update writes it",
                    snapshot->path, snapshot->absence);
    return read_list(check, ROLE_BASELINE, options->baseline, &rules->baseline) &&
           read_list(check, ROLE_EXCLUDED_LIST, options->excluded, &rules->excluded) &&
           read_list(check, ROLE_WRAPPER_ONLY_LIST, options->wrapper_only, &rules->wrapper_only) &&
           read_list(check, ROLE_NEEDED_BASELINE, options->needed_baseline, &rules->needed) &&
           read_list(check, ROLE_UNEXPORTED_LIST, NULL, &rules->unexported) &&
           read_list(check, ROLE_ACCEPTED_LEAKS, NULL, &rules->accepted_leaks);
}

static bool read_headers(LibraryCheck *check)
{
    Invocation *run = check->run;
    LibraryRules *rules = &check->rules;
    Strings paths = {0};
    if (run->options.public_header)
        vec_push(run->arena, &paths, run->options.public_header);
    vec_each (path, &run->options.headers)
        vec_push(run->arena, &paths, *path);
    if (!(paths.count ? read_header_files(run->arena, &paths, &check->header_files, run->error)
                      : find_public_headers(check->project, rules->library->file->path,
                                            &check->header_files, &check->places, run->error)))
        return false;
    if (!check->header_files.count)
        return true;
    HeaderSettings settings = header_settings(run, rules->library->target);
    rules->headers = read_public_headers(
        run->arena, check->project, &settings, &check->header_files, (FileSupplier){0},
        project_input(check->project, ROLE_SNAPSHOT) != NULL, run->error);
    if (!rules->headers)
        return false;
    rules->promised = promises_of(run->arena, run->manifest, rules->headers);
    return rules->promised.entries.count || !run->options.headers.count ||
           FAIL(run->error,
                "%s: declares no public function or variable with C linkage, so there is nothing "
                "to compare",
                rules->headers->file->path);
}

bool begin_library_check(LibraryCheck *check, Invocation *run, const char *path, bool is_wrapper)
{
    *check = (LibraryCheck){.run = run,
                            .is_wrapper = is_wrapper,
                            .rules = {.report = run->report,
                                      .manifest = run->manifest,
                                      .library = open_library(run, path),
                                      .require_debug_info = run->options.require_debug_info}};
    if (!check->rules.library || !require_public_export(run, check->rules.library) ||
        !(check->project = open_project(run)) || !read_headers(check))
        return false;
    if (run->options.update && (!update_baselines(check) || !(check->project = open_project(run))))
        return false;
    if (!read_lists(check))
        return false;
    if (check->rules.needed && check->rules.library->is_dll) {
        if (run->options.needed_baseline)
            return FAIL(run->error, "%s: --needed-baseline lists ELF libraries, and this is a DLL",
                        path);
        check->rules.needed = NULL;
    }
    report_git_reads(run->report, check->project);
    return true;
}

Compiled *read_types_of(const LibraryCheck *check, const Library *library, const Map *names)
{
    Invocation *run = check->run;
    bool *wanted = NEW_ARRAY(run->arena, bool, library->exports.count);
    for (size_t i = 0; i < library->exports.count; i++) {
        const Symbol *symbol = &library->exports.items[i];
        wanted[i] = symbol->is_default && !is_mangled(symbol->name) && map_has(names, symbol->name);
    }
    EvidenceSettings settings;
    if (!evidence_settings(run, check->project, &settings))
        return NULL;
    DebugOptions options = {.jobs = settings.jobs,
                            .debug_dirs = run->options.debug_dirs,
                            .wants_locations = true,
                            .header_types =
                                check->rules.headers ? check->rules.headers->types : NULL};
    return read_compiled(run->arena, library, wanted, &options, run->error);
}

bool finish_library_check(LibraryCheck *check)
{
    Invocation *run = check->run;
    const LibraryRules *rules = &check->rules;
    bool has_declarations = rules->promised.entries.count > 0;
    if (rules->headers)
        report_unit_remarks(run->report, rules->headers, true);
    if (has_declarations)
        check_declared_exports(rules);
    check_hygiene(rules);
    if (has_declarations && !check->compiled &&
        !(check->compiled = read_types_of(check, rules->library, &rules->promised)))
        return false;
    if (has_declarations) {
        check_compiled_types(rules, check->compiled);
    } else {
        Check *skip = report_remark(run->report, CHECK_SKIP, RULE(TYPES_UNDETERMINED),
                                    "no types checked against headers: %s",
                                    rules->headers ? "the header declares no public function"
                                                   : "none was found; give --public-header");
        if (rules->require_debug_info && !rules->private_library)
            check_add(run->report, skip, SEVERITY_FAILURE, "headers",
                      (Location){.file = rules->library->file},
                      "--require-debug-info needs the headers too");
    }
    /* One snapshot serves the plain library and the wrapper. */
    DiffPolicy policy = diff_policy(run);
    policy.ignored[0] = rules->wrapper_only;
    policy.ignored[1] = check->is_wrapper ? rules->excluded : NULL;
    return check_against_snapshot(run, check->project,
                                  &(Evidence){.library = rules->library,
                                              .headers = check->header_files,
                                              .unit = rules->headers},
                                  &policy);
}
