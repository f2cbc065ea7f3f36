#include "library_check.h"

#include "abicheck/checks/client_macros.h"
#include "abicheck/execute/diff.h"
#include "abicheck/plan/library_pair.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/components.h"
#include "abicheck/report/inputs.h"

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

/* An install prefix has the public header, and so passes for a tree, but it has no baseline. */
static bool is_packaged(const LibraryCheck *check)
{
    const Input *baseline = project_input(check->project, ROLE_BASELINE);
    return check->kind == LIBRARY_WRAPPER &&
           (!check->project->root || (baseline && tree_status(check->project->tree, baseline->path,
                                                              &(Error){0}) == PATH_ABSENT));
}

static bool read_list(LibraryCheck *check, Role role, const char *given, const NameList **list)
{
    const Input *input = project_input(check->project, role);
    if (!given && is_packaged(check))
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
    return read_list(check, ROLE_BASELINE, options->baseline, &rules->baseline) &&
           read_list(check, ROLE_EXCLUDED_LIST, options->excluded, &rules->excluded) &&
           read_list(check, ROLE_WRAPPER_ONLY_LIST, options->wrapper_only, &rules->wrapper_only) &&
           read_list(check, ROLE_NEEDED_BASELINE, options->needed_baseline, &rules->needed) &&
           read_list(check, ROLE_UNEXPORTED_LIST, NULL, &rules->unexported) &&
           read_list(check, ROLE_ACCEPTED_LEAKS, NULL, &rules->accepted_leaks);
}

static bool find_snapshot(LibraryCheck *check)
{
    Run *run = check->run;
    Input *snapshot = project_input(check->project, ROLE_SNAPSHOT);
    const char *given = run->options.snapshot || run->options.update || !is_packaged(check)
                            ? run->options.snapshot
                            : list_beside_program(check, ROLE_SNAPSHOT);
    if (given) {
        snapshot = NEW(run->arena, Input);
        *snapshot = (Input){.path = given, .is_explicit = true};
    }
    check->snapshot = snapshot;
    if (!snapshot || (run->options.update && (check->project->root || snapshot->is_explicit)))
        return true;
    if (snapshot->is_explicit &&
        tree_status(check->project->tree, snapshot->path, run->error) == PATH_ABSENT)
        return FAIL(run->error, "%s: the snapshot is missing; --update writes it", snapshot->path);
    if (!project_read(check->project, snapshot, run->error))
        return false;
    if (!snapshot->file && snapshot->is_optional)
        check->snapshot = NULL;
    return snapshot->file || snapshot->is_optional ||
           FAIL(run->error, "%s: the manifest's snapshot is missing: %s; --update writes it",
                snapshot->path, snapshot->absence);
}

static bool load_library(LibraryCheck *check, const char *path)
{
    Run *run = check->run;
    SideRequest side = {.library = path,
                        .search = SEARCH_PROJECT_THEN_PREFIX,
                        .depth = DEPTH_DECLARED_TYPES,
                        .misfit = MISFIT_REFUSED,
                        .wants_locations = true};
    if (check->snapshot || check->kind == LIBRARY_NEW)
        side.depth = DEPTH_ABI;
    else if (check->kind == LIBRARY_WRAPPER)
        side.depth = DEPTH_PUBLIC_TYPES;
    if (run->options.public_header)
        vec_push(run->arena, &side.headers, run->options.public_header);
    vec_append(run->arena, &side.headers, &run->options.headers);
    if (!check->snapshot || !check->snapshot->file)
        return read_side(&run->workspace, &side, &check->loaded);
    Side pair[2];
    if (!read_sides(&run->workspace, (SideRequest[]){{.snapshot = check->snapshot->file}, side},
                    pair))
        return false;
    check->stored = pair[0].abi;
    check->loaded = pair[1];
    return true;
}

/* Only the wrapper exports what its own header declares, and only the baseline says which of an
 * internal header's functions a build has. */
static Map promises_of_build(const LibraryCheck *check, const Side *side)
{
    Map others = {0};
    vec_each (entry, &check->project->inputs) {
        const Input *input = *entry;
        bool is_others =
            input_has_role(input, ROLE_WRAPPER_HEADER)
                ? check->kind != LIBRARY_WRAPPER
                : input_has_role(input, ROLE_INTERNAL_HEADER) && !input->is_entry_header;
        if (is_others && input->file)
            map_add(check->run->arena, &others, input->file->path, NULL);
    }
    Map promised = {0};
    if (!others.entries.count)
        return side->evidence.promised;
    map_each (entry, &side->evidence.promised)
        if (!map_has(&others, ((const Declaration *)entry->value)->where.file->path))
            map_add(check->run->arena, &promised, entry->key, entry->value);
    return promised;
}

/* Points the rules at one library, or one slice of it. */
static void aim_rules(const LibraryCheck *check, const Side *side, LibraryRules *rules)
{
    const Evidence *evidence = &side->evidence;
    rules->library = evidence->library;
    rules->headers = evidence->headers;
    rules->offers = evidence->offers.exports.count
                        ? evidence->offers
                        : find_offers(check->run->arena, evidence->library, evidence->export_names,
                                      evidence->headers);
    rules->promised = promises_of_build(check, side);
}

bool begin_library_check(LibraryCheck *check, Run *run, const char *path, LibraryKind kind)
{
    *check = (LibraryCheck){.run = run, .kind = kind, .project = open_project(run)};
    if (!check->project || !find_snapshot(check) || !load_library(check, path))
        return false;
    const Side *loaded = &check->loaded;
    check->places = loaded->plan.headers.sought;
    check->rules = (LibraryRules){.report = run->report,
                                  .manifest = run->manifest,

                                  .has_c_api = loaded->view.as_c != NULL,
                                  .require_debug_info = run->options.require_debug_info};
    aim_rules(check, loaded, &check->rules);
    if (run->options.headers.count && !declares_symbols(&check->rules) && !check->stored)
        return FAIL(run->error,
                    "%s: declares no public function or variable, so there is nothing to compare",
                    loaded->evidence.headers->file->path);
    if ((run->options.update && !update_baselines(check)) || !read_lists(check))
        return false;
    if (check->rules.needed && !format_of(check->rules.library)->searches_needed) {
        if (run->options.needed_baseline)
            return FAIL(run->error, "%s: --needed-baseline lists ELF libraries, and this is %s",
                        path, format_of(check->rules.library)->noun);
        check->rules.needed = NULL;
    }
    report_git_reads(run->report, check->project);
    return true;
}

static void report_no_declarations(const LibraryRules *rules)
{
    Check *skip = report_remark(rules->report, CHECK_SKIP, RULE(TYPES_UNDETERMINED),
                                "no types checked against headers: %s",
                                rules->headers ? "the header declares no public function"
                                               : "none was found; give --public-header");
    if (rules->require_debug_info && !rules->private_library)
        check_add(rules->report, skip, SEVERITY_FAILURE, "headers",
                  (Location){.file = rules->library->file},
                  "--require-debug-info needs the headers too");
}

static void check_against_headers(Run *run, const LibraryRules *rules, const Side *side)
{
    bool has_declarations = rules->promised.entries.count > 0;
    if (has_declarations)
        check_declared_exports(rules);
    check_cxx_exports(rules);
    check_hygiene(rules);
    Workspace workspace = run->workspace;
    workspace.report = rules->report;
    check_client_macros(&workspace, side);
    if (has_declarations || rules->offers.found.entries.count)
        check_compiled_types(rules, side->evidence.compiled);
    else
        report_no_declarations(rules);
}

static void check_other_slice(const LibraryCheck *check, const Side *side)
{
    Run *run = check->run;
    Report own = {.arena = run->arena, .is_strict = check->rules.report->is_strict};
    LibraryRules rules = check->rules;
    rules.report = &own;
    aim_rules(check, side, &rules);
    if (check->kind == LIBRARY_PLAIN)
        check_plain_library(&rules);
    check_against_headers(run, &rules, side);
    const Target *target = rules.library->target;
    add_view_report(check->rules.report,
                    &(Component){arena_concat(run->arena, "on ", target->name), .target = target},
                    &own);
}

void finish_library_check(LibraryCheck *check)
{
    Run *run = check->run;
    const LibraryRules *rules = &check->rules;
    check_against_headers(run, rules, &check->loaded);
    vec_each (slice, &check->loaded.other_slices)
        check_other_slice(check, *slice);
    if (check->stored) {
        Policy policy = policy_of(run, check->loaded.manifest);
        policy.ignored[0] = rules->wrapper_only;
        if (check->kind == LIBRARY_WRAPPER) {
            policy.ignored[0] = names_absent_from(run->arena, check->stored, rules->wrapper_only);
            policy.ignored[1] = rules->excluded;
        }
        check_against_snapshot(run->report, check->stored, check->loaded.abi, &policy);
    } else if (check->snapshot && run->options.update) {
        confirm_update(check);
    } else if (check->kind != LIBRARY_NEW) {
        report_no_snapshot(run->report, check->project->root
                                            ? project_input(check->project, ROLE_SNAPSHOT)
                                            : NULL);
    }
}
