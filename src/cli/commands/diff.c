#include "../command.h"

#include "abicheck/execute/diff.h"
#include "abicheck/model/file_kinds.h"

static bool describe_revisions(Run *run, SideRequest sides[2])
{
    const Options *options = &run->options;
    if (options->old_headers.count || options->new_headers.count)
        return FAIL(
            run->error,
            "--against takes its headers as arguments, and no --old-header or --new-header");
    const Project *project = run->workspace.settings.project;
    if (!options->arguments.count &&
        (!project->root || !project_input(project, ROLE_PUBLIC_HEADER)))
        return FAIL(run->error,
                    "--against needs the public headers: name them, or their folder, or write a "
                    "manifest with `abicheck init`; none was found from %s",
                    path_absolute(run->arena, "."));
    sides[0].revision = options->against;
    sides[0].headers = sides[1].headers = options->arguments;
    sides[0].search = sides[1].search = SEARCH_PROJECT;
    return true;
}

static bool describe_sides(Run *run, SideRequest sides[2])
{
    const Options *options = &run->options;
    sides[0] = (SideRequest){.headers = options->old_headers,
                             .include_dirs = options->old_include_dirs,
                             .depth = DEPTH_ABI,
                             .misfit = MISFIT_DROPS_NAMES};
    sides[1] = (SideRequest){.headers = options->new_headers,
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

/* A library or a snapshot has one target; headers have as many as are asked for. */
static bool compares_only_headers(const Options *options)
{
    vec_each (path, &options->arguments)
        if (!options->against && header_kind(*path) == NOT_A_HEADER && !path_is_folder(*path))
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
    ClientRequest clients = {options->used_by, options->lib_dirs};
    if (!open_project(run))
        return false;
    if (!options->against && options->arguments.count == 2 &&
        are_releases(run->workspace.disk, inputs))
        return diff_releases(&run->workspace, inputs, policy_of(run, run->manifest), &clients);
    if (options->against && !options->arguments.count && has_projects(run->manifest)) {
        if (options->used_by.count || options->old_headers.count || options->new_headers.count)
            return FAIL(run->error, "--used-by, --old-header and --new-header are for one library, "
                                    "and this manifest has projects");
        return diff_projects(&run->workspace, options->against, policy_of(run, run->manifest));
    }
    SideRequest sides[2];
    if (!describe_sides(run, sides))
        return false;
    if (run->workspace.settings.targets.count > 1 && !compares_only_headers(options))
        return FAIL(run->error,
                    "several targets are for headers alone; a library or a snapshot has its own");
    Plan plan =
        plan_views(run->arena, &run->workspace.settings, sides, compares_only_headers(options));
    return diff_views(&run->workspace, &plan, policy_of(run, run->manifest), &clients);
}
