/* Finds out what a side is, and opens it. */
#include "abicheck/plan/side.h"

#include "steps.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/read/debian/symbols_file.h"
#include "abicheck/read/library/library.h"
#include "abicheck/read/snapshot/snapshot.h"
#include "abicheck/read/tree/folder.h"

static bool open_library(SidePlan *plan, const char *path)
{
    const Library *library = library_open(plan->arena, path, plan->error);
    if (!library)
        return false;
    /* Anything is compatible with a side that offers nothing. */
    if (library->is_program && !library->exports.count)
        return FAIL(plan->error, "%s: is a program that exports no API, not a shared library",
                    path);
    plan->library = library;
    return plan->request.misfit != MISFIT_REFUSED || require_public_export(plan);
}

static bool open_snapshot(SidePlan *plan, const SourceFile *file)
{
    if (plan->request.headers.count)
        return FAIL(plan->error,
                    "%s is a snapshot, which has its headers in it: leave out its header flag",
                    file->path);
    plan->stored = snapshot_read(plan->arena, file, plan->error);

    return plan->stored != NULL;
}

/* A library in the folder is compared too: its headers alone would hide a lost symbol. */
static bool open_folder(SidePlan *plan, const char *folder)
{
    Strings paths = {0};
    if (!list_files_below(plan->tree, folder, &(Strings){0}, &paths, plan->error))
        return false;
    const char *library = NULL;
    bool has_header = false;
    vec_each (path, &paths) {
        has_header |= header_kind(*path) != NOT_A_HEADER;
        if (!has_library_name(*path) || strstr(*path, ".dSYM/") ||
            (library && path_is_same_file(library, *path)))
            continue;
        if (library)
            return FAIL(
                plan->error,
                "%s: the folder holds more than one library (%s, %s); compare them one by one",
                folder, library, *path);
        library = *path;
    }
    if (library && !open_library(plan, library))
        return false;
    return (library && !has_header) || add_header_path(plan, folder);
}

/* Content decides. A name only says which complaint fits a file that is neither. */
static bool open_by_content(SidePlan *plan, const char *path)
{
    if (path_is_folder(path))
        return open_folder(plan, path);
    if (looks_like_binary(path) || has_library_name(path) || ends_with(path, ".a"))
        return open_library(plan, path);
    const SourceFile *file = tree_read(plan->tree, path, plan->error);
    if (!file)
        return false;
    if (looks_like_snapshot(file) || ends_with(path, ".abi") || ends_with(path, ".snapshot"))
        return open_snapshot(plan, file);
    if (header_kind(path) != NOT_A_HEADER || !looks_like_symbols_file(file))
        return add_header_path(plan, path);
    plan->symbols_file = file;
    return !plan->request.headers.count ||
           FAIL(plan->error, "%s is a Debian symbols file, which takes no header flag", path);
}

static bool search_headers(SidePlan *plan, const Abi *older)
{
    switch (plan->request.search) {
    case SEARCH_NOWHERE:
        break;
    case SEARCH_PROJECT:
        return find_project_headers(plan);
    case SEARCH_PROJECT_THEN_PREFIX:
        return find_project_headers(plan) &&
               (plan->headers.files.count || !plan->library || find_installed_headers(plan));
    case SEARCH_AS_SNAPSHOT_DID:
        if (older && older->has_headers && plan->library)
            return find_project_headers(plan);
        break;
    }
    return true;
}

/* `other` is NULL for a side alone. */
static bool open_side(SidePlan *plan, const SidePlan *other)
{
    const SideRequest *side = &plan->request;
    if (other && other->tree->revision && !side->revision)
        cover_sparse_checkout(plan, other);
    if ((side->revision && !enter_revision(plan)) ||
        (side->path && !open_by_content(plan, side->path)) ||
        (side->library && !open_library(plan, side->library)) ||
        (side->snapshot && !open_snapshot(plan, side->snapshot)))
        return false;
    if (plan->symbols_file)
        return true;
    vec_each (path, &side->headers)
        if (!add_header_path(plan, *path))
            return false;
    bool is_named = side->headers.count || plan->headers.files.count || plan->stored;
    if (!is_named && !search_headers(plan, other ? other->stored : NULL))
        return false;
    if (!other || plan->headers.files.count || plan->library || plan->stored)
        return true;
    const char *root = plan->project->root ? plan->project->root : path_absolute(plan->arena, ".");
    if (side->revision)
        return FAIL(plan->error,
                    "%s: none of the public headers is tracked at %s; name headers or a folder "
                    "that git has there",
                    root, side->revision);
    return FAIL(
        plan->error,
        "%s: none of the public headers exists; name them, or correct their paths in the manifest",
        root);
}

Symbols exported_symbols(Arena *arena, const SidePlan *plan)
{
    if (plan->library)
        return plan->library->exports;
    Symbols symbols = {0};
    if (plan->stored && plan->stored->has_library)
        vec_each (entry, &plan->stored->entries)
            vec_push(arena, &symbols, entry->symbol);
    return symbols;
}

const Target *own_target(const SidePlan *plan)
{
    if (plan->stored)
        return plan->stored->types->target;
    return plan->library ? plan->library->target : NULL;
}

/* Headers alone are laid out for the processor of whatever they are compared with. */
static const Target *choose_target(const SidePlan *plan, const SidePlan *other)
{
    const Target *target = own_target(plan);
    if (!target && other)
        target = own_target(other);
    if (!target)
        target = plan->settings->target;
    return target ? target : target_host();
}

bool plan_sides(SidePlan *plans, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        plans[i].project = plans[i].settings->project;
        plans[i].manifest = plans[i].settings->manifest;
        if (!open_side(&plans[i], count > 1 ? &plans[1 - i] : NULL))
            return false;
    }
    choose_slices(plans, count);
    for (size_t i = 0; i < count; i++)
        if (plans[i].symbols_file &&
            !read_symbols_side(&plans[i], count > 1 && i == 0 ? &plans[1] : NULL))
            return false;
    for (size_t i = 0; i < count; i++) {
        SidePlan *plan = &plans[i];
        const SidePlan *other = count > 1 ? &plans[1 - i] : NULL;
        plan->target = choose_target(plan, other);
        vec_append(plan->arena, &plan->debug_dirs, &plan->request.debug_dirs);
        vec_append(plan->arena, &plan->debug_dirs, &plan->settings->debug_dirs);
        if (plan->project)
            plan_reading(plan, other);
        if (plan->headers.files.count && !check_sysroot(plan->sysroot, plan->error))
            return false;
    }
    return true;
}

/* Behind a C API over C++ most units are of no interest, and are never inflated. */
bool needs_most_debug_info(const SidePlan *plan)
{
    if (!plan->library || !plan->headers.files.count || plan->request.depth != DEPTH_ABI)
        return false;
    bool has_c = false;
    bool has_cxx = false;
    vec_each (symbol, &plan->library->exports)
        has_c |= symbol->kind == SYMBOL_FUNCTION && !is_mangled(symbol->name);
    vec_each (import, &plan->library->linkage.imports)
        has_cxx |= is_mangled(import->name);
    return has_c != has_cxx;
}
