/* What several commands do in the same way. */
#include "command.h"

#include "abicheck/os/parallel.h"
#include "abicheck/os/replace.h"
#include "abicheck/read/library/library.h"
#include "abicheck/read/snapshot/snapshot.h"
#include "abicheck/report/waivers.h"

const char *argument_at(const Invocation *run, size_t index)
{
    return index < run->options.arguments.count ? run->options.arguments.items[index] : NULL;
}

Project *open_project(Invocation *run)
{
    Project *project = project_open(run->arena, run->manifest, run->options.source_root,
                                    &run->options.artifact_paths, run->error);
    if (project)
        run->report->repository_root = project->repository_root;
    return project;
}

Library *open_library(Invocation *run, const char *path)
{
    return library_open(run->arena, path, run->error);
}

HeaderSettings header_settings(const Invocation *run, const Target *target)
{
    return (HeaderSettings){run->options.include_dirs, run->options.defines, target};
}

bool evidence_settings(Invocation *run, const Project *project, EvidenceSettings *settings)
{
    const Options *options = &run->options;
    const Target *target = options->target ? target_named(options->target) : NULL;
    char *end = NULL;
    long jobs = options->jobs ? strtol(options->jobs, &end, 10) : (long)available_jobs();
    if (options->jobs && (*end || jobs < 1 || jobs > INT16_MAX))
        return FAIL(run->error, "--jobs takes a whole number from 1, not `%s`", options->jobs);
    if (options->target && !target)
        return FAIL(
            run->error,
            "--target takes x86_64, i386, aarch64, arm, ppc64le, ppc64, riscv64 or s390x, not `%s`",
            options->target);
    *settings = (EvidenceSettings){project, header_settings(run, target), options->debug_dirs,
                                   (unsigned)jobs};
    return true;
}

bool deliver(Invocation *run, const Text *product)
{
    const char *path = run->options.output;
    run->has_output = !path || has_word(" - /dev/stdout ", path);
    if (run->has_output) {
        run->output = *product;
        return true;
    }
    if (!file_replace(path, text_string(product), product->length, run->error))
        return false;
    report_remark(run->report, CHECK_TEXT, NULL, "wrote %s", path);
    return true;
}

DiffPolicy diff_policy(const Invocation *run)
{
    return (DiffPolicy){.manifest = run->manifest,
                        .fail_on_source = same_string(run->options.fail_on, "source"),
                        .require_debug_info = run->options.require_debug_info};
}

bool check_against_snapshot(Invocation *run, Project *project, Evidence *current,
                            const DiffPolicy *policy)
{
    const Input *input = project_input(project, ROLE_SNAPSHOT);
    EvidenceSettings settings;
    if (!input || !input->file)
        return true;
    Evidence sides[] = {{.abi = snapshot_read(run->arena, input->file, run->error)}, *current};
    if (!sides[0].abi || !evidence_settings(run, project, &settings) ||
        !gather_evidence(run->arena, sides, 2, &settings, run->error))
        return false;

    report_remark(run->report, CHECK_INFO, NULL, "comparing with the snapshot %s",
                  input->file->path);
    DiffChecks checks = check_abi(run->report, sides[0].abi, sides[1].abi, policy);
    if (conclude_abi(run->report, checks) == VERDICT_COMPATIBLE)
        report_remark(run->report, CHECK_NOTE, NULL,
                      "the snapshot is behind; `abicheck check LIB --update` records the changes");
    return true;
}
