#include "command.h"

#include "abicheck/os/file.h"
#include "abicheck/read/c/mentions.h"

bool run_check_installed_headers(Invocation *run)
{
    const Manifest *manifest = run->manifest;
    const char *folder = argument_at(run, 0);
    const char *own = manifest->headers.installed_folder;
    Strings paths = {0};
    if (!manifest->names.private.count)
        return FAIL(run->error, "check-installed-headers needs a manifest with private names");
    if (!list_headers(run->arena, folder,
                      run->options.exempt.count ? &run->options.exempt
                                                : &manifest->headers.installed_private,
                      &paths, run->error))
        return false;
    const char *own_folder = own ? path_join(run->arena, folder, own) : folder;
    bool has_own = !own && paths.count;
    vec_each (path, &paths)
        has_own |= path_below(own_folder, *path) != NULL;
    if (!has_own)
        return FAIL(run->error, "%s: no header to check is under this folder", own_folder);
    Check *check =
        report_rule(run->report, RULE(INSTALLED_HEADERS),
                    arena_printf(run->arena, "none of the %zu installed headers has a private name",
                                 paths.count),
                    "installed headers have private names");
    check->keeps_order = true;
    vec_each (path, &paths) {
        /* An install tree can be large, so only a file with a finding is kept. */
        Arena scratch = {0};
        Remarks mentions = {0};
        const SourceFile *file = source_file_read(&scratch, *path, run->error);
        bool was_read = file && find_mentions(&scratch, file, &manifest->names.private, true,
                                              &mentions, run->error);
        vec_each (mention, &mentions)
            check_add(run->report, check, SEVERITY_FAILURE, mention->text, mention->where,
                      "%s:%u: %s", *path, mention->where.line, mention->text)
                ->is_list_item = true;
        if (mentions.count)
            arena_adopt(run->arena, &scratch);
        arena_release(&scratch);
        if (!was_read)
            return false;
    }
    return true;
}
