#include "abicheck/checks/split/commands.h"
#include "abicheck/load/folder.h"
#include "abicheck/load/mentions.h"
#include "abicheck/model/file_kinds.h"
#include "abicheck/report/catalog.h"

bool run_check_installed_headers(Run *run)
{
    const Manifest *manifest = run->manifest;
    const char *folder = argument_at(run, 0);
    const char *own = manifest->headers.installed_folder;
    Strings paths = {0};
    if (!manifest->names.private.count)
        return FAIL(run->error, "check-installed-headers needs a manifest with private names");
    const Strings *exempt =
        run->options.exempt.count ? &run->options.exempt : &manifest->headers.installed_private;
    Strings files = {0};
    if (!list_files_below(run->loader.disk, folder, exempt, &files, run->error))
        return false;
    vec_each (path, &files)
        if (header_kind(*path) != NOT_A_HEADER)
            vec_push(run->arena, &paths, *path);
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
        Remarks mentions = {0};
        if (!load_mentions(&run->loader, *path, &manifest->names.private, &mentions, run->error))
            return false;
        vec_each (mention, &mentions)
            check_add(run->report, check, SEVERITY_FAILURE, mention->text, mention->where,
                      "%s:%u: %s", *path, mention->where.line, mention->text)
                ->is_list_item = true;
    }
    return true;
}
