#include "run.h"

#include "abicheck/report/catalog.h"

const char *argument_at(const Run *run, size_t index)
{
    return index < run->options.arguments.count ? run->options.arguments.items[index] : NULL;
}

Project *open_project(Run *run)
{
    const char *root = run->options.source_root;
    Project *project = project_open(run->workspace.disk, run->manifest, root,
                                    &run->options.artifact_paths, run->error);
    if (!project)
        return NULL;
    /* A sparse checkout may lack the folder, so this is no error. */
    if (root && !run->workspace.settings.project && !path_exists(root))
        check_add(run->report,
                  report_remark(run->report, CHECK_DOUBT, RULE(INPUT_MISSING),
                                "the source root is not on disk"),
                  SEVERITY_WARNING, root, (Location){.file = source_file_named(run->arena, root)},
                  "--source-root names no folder");
    run->workspace.settings.manifest = run->manifest;
    run->workspace.settings.project = project;
    run->report->repository_root = project->repository_root;
    return project;
}

Policy policy_of(const Run *run, const Manifest *manifest)
{
    const Options *options = &run->options;
    return (Policy){manifest,
                    options->fails_on_source,
                    options->fails_on_assumed,
                    .is_strict = options->require_debug_info,
                    .symbols_only = options->symbols_only,
                    .declared_only = options->declared_only,
                    .allows_new_soname = options->allow_new_soname};
}

void add_output(Run *run, OutputFile file)
{
    file.announcement = report_remark(run->report, CHECK_TEXT, NULL, "wrote %s",
                                      path_for_display(run->arena, file.path));
    vec_push(run->arena, &run->files, file);
}

void deliver(Run *run, const Text *product, WriteMode mode)
{
    const char *path = run->options.output;
    run->has_product = !path || same_string(path, "-") || same_string(path, "/dev/stdout");
    if (run->has_product)
        run->product = *product;
    else
        add_output(run, (OutputFile){.path = path, .content = *product, .mode = mode});
}
