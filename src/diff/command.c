#include "abicheck/diff/command.h"

#include "included_changes.h"
#include "release.h"
#include "used_by.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/run/targets.h"

#include <string.h>

DiffPolicy diff_policy(const Run *run, const Loaded *new_side)
{
    return (DiffPolicy){.manifest = new_side->manifest,
                        .fail_on_source = run->options.fails_on_source,
                        .fail_on_assumed = run->options.fails_on_assumed,
                        .declared_only = run->options.declared_only,
                        .clients = run->clients,
                        .require_debug_info = run->options.require_debug_info};
}

const NameList *names_absent_from(Arena *arena, const Abi *abi, const NameList *list)
{
    Map present = {0};
    for (size_t i = 0; list && i < abi->entries.count; i++)
        map_add(arena, &present, abi->entries.items[i].symbol.name, NULL);
    NameList *absent = NEW(arena, NameList);
    map_each (entry, name_list_names(list))
        if (!map_has(&present, entry->key))
            map_add(arena, &absent->names, entry->key, entry->value);
    return absent;
}

void check_against_snapshot(Run *run, const Abi *snapshot, const Abi *current,
                            const DiffPolicy *policy)
{
    run->report->has_snapshot = true;
    report_remark(run->report, CHECK_INFO, NULL, "comparing with the snapshot %s",
                  snapshot->file->path);
    if (conclude_abi(run->report, check_abi(run->report, snapshot, current, policy)) ==
        VERDICT_COMPATIBLE)
        report_remark(run->report, CHECK_ADVICE, NULL,
                      "the snapshot is behind; `abicheck check LIB --update` records the changes");
}

static bool describe_revisions(Run *run, Side sides[2])
{
    const Options *options = &run->options;
    if (options->old_headers.count || options->new_headers.count)
        return FAIL(
            run->error,
            "--against takes its headers as arguments, and no --old-header or --new-header");
    const Project *project = run->loader.project;
    if (!options->arguments.count &&
        (!project->root || !project_input(project, ROLE_PUBLIC_HEADER)))
        return FAIL(run->error,
                    "--against compares the headers that are named, or else a manifest's public "
                    "headers, and none was found from %s",
                    path_absolute(run->arena, "."));
    sides[0].revision = options->against;
    sides[0].headers = sides[1].headers = options->arguments;
    sides[0].search = sides[1].search = SEARCH_PROJECT;
    return true;
}

static bool describe_sides(Run *run, Side sides[2])
{
    const Options *options = &run->options;
    sides[0] = (Side){.headers = options->old_headers,
                      .include_dirs = options->old_include_dirs,
                      .depth = DEPTH_ABI,
                      .misfit = MISFIT_DROPS_NAMES};
    sides[1] = (Side){.headers = options->new_headers,
                      .include_dirs = options->new_include_dirs,
                      .depth = DEPTH_ABI,
                      .search = SEARCH_AS_SNAPSHOT_DID};
    if (options->against)
        return describe_revisions(run, sides);
    sides[0].path = argument_at(run, 0);
    sides[1].path = argument_at(run, 1);
    return options->arguments.count == 2 ||
           FAIL(run->error, "diff takes OLD and NEW, or --against GIT_REF [HEADER...]");
}

typedef struct Compared {
    Loaded loaded[2];
    DiffChecks checks;
} Compared;

static bool load_and_check(Run *run, const Side sides[2], Compared *compared)
{
    Loaded *loaded = compared->loaded;
    if (!load_pair(&run->loader, sides, loaded, run->error) ||
        !narrow_to_library_clients(run, loaded[0].abi))
        return false;
    DiffPolicy policy = diff_policy(run, &loaded[1]);
    compared->checks = check_abi(run->report, loaded[0].abi, loaded[1].abi, &policy);
    return true;
}

static void conclude(Run *run, const Compared *compared)
{
    run->report->verdict = conclude_abi(run->report, compared->checks);
    /* A part of the ABI says nothing of what all clients need. */
    if (!run->clients)
        advise_on_soname(run->report, compared->checks, compared->loaded[0].abi,
                         compared->loaded[1].abi);
    if (run->options.allow_new_soname)
        allow_new_soname(run->report, compared->checks, compared->loaded[0].abi,
                         compared->loaded[1].abi);
}

bool diff_sides(Run *run, const Side sides[2], Loaded loaded[2], IncludedChanges *changes)
{
    Compared compared;
    if (!load_and_check(run, sides, &compared))
        return false;
    set_aside_included_changes(run->arena, compared.checks, sides, changes);
    conclude(run, &compared);
    memcpy(loaded, compared.loaded, sizeof compared.loaded);
    return true;
}

static bool compare_sides(Run *run, void *result)
{
    Side sides[2];
    return describe_sides(run, sides) &&
           load_and_check(run, sides, result ? result : NEW(run->arena, Compared));
}

/* A library or a snapshot has one target; headers have as many as the manifest. */
static bool compares_only_headers(const Options *options)
{
    vec_each (path, &options->arguments)
        if (!options->against && header_kind(*path) == NOT_A_HEADER)
            return false;
    return true;
}

bool run_diff(Run *run)
{
    const Options *options = &run->options;
    ReleaseInput inputs[] = {{argument_at(run, 0), options->old_packages, options->old_headers,
                              options->old_include_dirs},
                             {argument_at(run, 1), options->new_packages, options->new_headers,
                              options->new_include_dirs}};
    if (options->against && (options->old_packages.count || options->new_packages.count))
        return FAIL(run->error,
                    "--against compares headers, and takes no --old-package or --new-package");
    if (options->lib_dirs.count && !options->used_by.count)
        return FAIL(run->error, "--lib-dir finds the libraries of a program, and needs --used-by");
    if (!options->against && options->arguments.count == 2 && are_releases(&run->loader, inputs))
        return open_project(run) && diff_releases(run, inputs);
    Compared compared;
    if (compares_only_headers(&run->options) ? !check_each_target(run, compare_sides, &compared)
                                             : !open_project(run) || !compare_sides(run, &compared))
        return false;
    conclude(run, &compared);
    return true;
}
