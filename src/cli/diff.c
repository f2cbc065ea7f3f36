#include "command.h"

#include "abicheck/checks/split/sources.h"
#include "abicheck/os/file.h"
#include "abicheck/os/path.h"
#include "abicheck/read/library/library.h"
#include "abicheck/read/snapshot/snapshot.h"
#include "abicheck/report/waivers.h"

/* Content decides what a side is. A name only says which complaint fits a file that is neither. */
static bool open_side(Invocation *run, const char *path, const Strings *headers, Evidence *side)
{
    Strings first = {0};
    if (looks_like_binary(path) || matches_pattern("*.so.*[0-9]", path_name(path)) ||
        path_has_extension(path, " .so .dll .a ")) {
        if (!(side->library = open_library(run, path)))
            return false;
    } else if (path_is_folder(path)) {
        vec_push(run->arena, &first, path);
    } else {
        SourceFile *file = source_file_read(run->arena, path, run->error);
        if (!file)
            return false;
        if (!looks_like_snapshot(file) && !path_has_extension(path, " .abi .snapshot "))
            vec_push(run->arena, &side->headers, file);
        else if (headers->count)
            return FAIL(run->error,
                        "%s is a snapshot, which has its headers in it: leave out its header flag",
                        path);
        else if (!(side->abi = snapshot_read(run->arena, file, run->error)))
            return false;
    }
    return read_header_files(run->arena, &first, &side->headers, run->error) &&
           read_header_files(run->arena, headers, &side->headers, run->error);
}

static bool open_sides(Invocation *run, Project *project, Evidence sides[2])
{
    const Options *options = &run->options;
    Strings places = {0};
    if (options->arguments.count != (options->against ? 0 : 2))
        return FAIL(run->error, "diff takes OLD and NEW, or --against GIT_REF alone");
    if (!options->against) {
        if (!open_side(run, argument_at(run, 0), &options->old_headers, &sides[0]) ||
            !open_side(run, argument_at(run, 1), &options->new_headers, &sides[1]))
            return false;
        /* A committed snapshot against today's build: the tree's headers are the new ones. */
        bool wants_own_headers = sides[0].abi && sides[0].abi->has_headers && sides[1].library &&
                                 !sides[1].headers.count;
        return !wants_own_headers ||
               find_public_headers(project, NULL, &sides[1].headers, &places, run->error);
    }
    if (!find_public_headers(project, NULL, &sides[1].headers, &places, run->error))
        return false;
    if (!sides[1].headers.count)
        return FAIL(run->error,
                    "--against compares a manifest's public headers, and none was found from %s",
                    path_absolute(run->arena, "."));
    return find_headers_at_revision(project, options->against, &sides[0].headers,
                                    &sides[0].supplier, run->error);
}

bool run_diff(Invocation *run)
{
    Evidence sides[2] = {0};
    EvidenceSettings settings;
    Project *project = open_project(run);
    if (!project || !evidence_settings(run, project, &settings) ||
        !open_sides(run, project, sides) ||
        !gather_evidence(run->arena, sides, 2, &settings, run->error))
        return false;
    /* Everything is compatible with an empty file, such as a failed step of a build leaves. */
    if (abi_is_empty(sides[0].abi))
        return FAIL(run->error, "%s: is empty or declares nothing, so there is nothing to compare",
                    sides[0].abi->file->path);
    DiffPolicy policy = diff_policy(run);
    DiffChecks checks = check_abi(run->report, sides[0].abi, sides[1].abi, &policy);
    for (size_t i = 0; i < 2; i++)
        if (sides[i].unit)
            report_unit_remarks(run->report, sides[i].unit, false);
    run->report->verdict = conclude_abi(run->report, checks);
    advise_on_soname(run->report, checks, sides[0].abi, sides[1].abi);
    return true;
}
