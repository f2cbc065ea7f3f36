/* Refuses input with which a run would pass although it compared nothing. */
#include "side.h"

#include "abicheck/report/catalog.h"

/* A build passes folders that it has not made yet, so an absent one only warns. */
static bool check_folder_flag(const Loader *loader, const char *flag, const Strings *folders,
                              Error *error)
{
    Report *report = loader->report;
    vec_each (folder, folders) {
        PathStatus status = path_status(path_join(loader->arena, *folder, "."), error);
        if (status == PATH_UNREADABLE)
            return false;
        if (status != PATH_FOLDER)
            check_add(
                report,
                report_remark(report, CHECK_DOUBT, RULE(INPUT_MISSING), "a folder is not searched"),
                SEVERITY_WARNING, *folder,
                (Location){.file = source_file_named(loader->arena, *folder)}, "%s names no folder",
                flag);
    }
    return true;
}

bool check_sysroot(const char *sysroot, Error *error)
{
    return !sysroot || path_is_folder(sysroot) ||
           FAIL(error, "%s: the sysroot is no folder", sysroot);
}

bool check_folders(Loader *loader, const Side *sides, size_t count, Error *error)
{
    static const char *const side_flags[] = {"--old-include-dir", "--new-include-dir"};
    for (size_t i = 0; i < count && i < COUNT_OF(side_flags); i++)
        if (!sides[i].revision &&
            !check_folder_flag(loader, side_flags[i], &sides[i].include_dirs, error))
            return false;
    if (loader->has_checked_folders)
        return true;
    loader->has_checked_folders = true;
    return check_folder_flag(loader, "--include-dir", &loader->include_dirs, error) &&
           check_folder_flag(loader, "--debug-dir", &loader->debug_dirs, error);
}

static bool is_empty(const Abi *abi)
{
    return !abi->entries.count && !abi->constants.count && !abi->inline_code.count &&
           !abi->ordinals.count && abi->types->nodes.count == BUILTIN_TYPE_COUNT;
}

static bool share_a_symbol(Arena *arena, const Abi *old, const Abi *new)
{
    Map names = {0};
    vec_each (entry, &old->entries)
        map_add(arena, &names, entry->symbol.name, NULL);
    vec_each (entry, &new->entries)
        if (map_has(&names, entry->symbol.name))
            return true;
    return false;
}

/* The headers of a plugin's interface may give its types, and leave its entry points undeclared. */
static bool defines_a_compiled_type(Arena *arena, const Loaded *loaded)
{
    Map defined = {0};
    vec_each (type, &loaded->headers->types->nodes)
        if ((*type)->is_public && (*type)->name)
            map_add(arena, &defined, (*type)->name, NULL);
    vec_each (type, &loaded->compiled->types->nodes)
        if ((*type)->name && map_has(&defined, (*type)->name))
            return true;
    return false;
}

/* Headers say which types are private, so another library's would hide them all. */
static bool require_own_headers(Loading *loading)
{
    const Loaded *loaded = loading->loaded;
    if (!loaded->library || !loaded->headers || !loaded->abi || loaded->abi->offers_cxx)
        return true;
    vec_each (entry, &loaded->abi->entries)
        if (entry->is_declared)
            return true;
    return defines_a_compiled_type(loading->arena, loaded) ||
           FAIL(&loading->error,
                "%s: declares none of the exports of %s, so it is not that library's header",
                loaded->headers->file->path, loaded->library->file->path);
}

bool require_substance(Loading *sides, size_t count)
{
    const Abi *old = sides[0].loaded->abi;
    /* Everything is compatible with an empty file, such as a failed step of a build leaves. */
    if (old && is_empty(old) && !sides[0].side->is_one_of_many)
        return FAIL(&sides[0].error, "%s: %s, so there is nothing to %s", old->file->path,
                    old->has_library ? "has no public export" : "is empty or declares nothing",
                    count > 1 ? "compare" : "record");
    if (!require_own_headers(&sides[0]))
        return false;
    const Abi *new = count > 1 ? sides[1].loaded->abi : NULL;
    if (!old || !new)
        return true;
    if (!old->entries.count || share_a_symbol(sides[1].arena, old, new))
        return require_own_headers(&sides[1]);
    /* With every old symbol gone the verdict is clear, unless nothing could have shown them. */
    return new->has_library || old->has_headers ||
           FAIL(&sides[1].error,
                "%s: declares none of the exports of %s, so there is nothing to compare",
                new->file->path, old->file->path);
}
