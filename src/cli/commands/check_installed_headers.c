#include "../command.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/read/c/mentions.h"
#include "abicheck/read/tree/folder.h"
#include "abicheck/report/catalog.h"

/* Adds each word of the file that matches a pattern, in comments too. An install tree can be large,
 * so the file is kept only if it has one. */
static bool find_private_names(Arena *arena, const char *path, const Strings *patterns,
                               Remarks *mentions, Error *error)
{
    Arena scratch = {0};
    Remarks found = {0};
    const SourceFile *file = tree_read(&(Tree){.arena = &scratch}, path, error);
    bool was_read = file && find_mentions(&scratch, file, patterns, true, &found, error);
    vec_append(arena, mentions, &found);
    if (found.count)
        arena_adopt(arena, &scratch);
    arena_release(&scratch);
    return was_read;
}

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
    if (!list_files_below(run->workspace.disk, folder, exempt, &files, run->error))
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
        if (!find_private_names(run->arena, *path, &manifest->names.private, &mentions, run->error))
            return false;
        vec_each (mention, &mentions)
            check_add(run->report, check, SEVERITY_FAILURE, mention->text, mention->where,
                      "%s:%u: %s", *path, mention->where.line, mention->text)
                ->shape = SHAPE_LIST_ITEM;
    }
    return true;
}
