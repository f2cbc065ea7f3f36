/*
 * What Mach-O adds to opening a side. A universal file is one library, a slice, for each processor,
 * and a run reads one of them at a time. And a library may re-export others, whose exports then
 * count as its own.
 */
#include "steps.h"

#include "abicheck/base/path.h"
#include "abicheck/os/path.h"
#include "abicheck/read/library/library.h"

#include <string.h>

enum { MOST_REEXPORTED = 256 };

static const Library *library_slice(const Library *library, const Target *target)
{
    for (size_t i = 0; library->slices && i < library->slices->count; i++)
        if (library->slices->items[i]->target == target)
            return library->slices->items[i];
    return library->target == target ? library : NULL;
}

bool has_slice(const SidePlan *plan, const Target *target)
{
    vec_each (slice, &plan->slices)
        if (*slice == target)
            return true;
    return !own_target(plan) || own_target(plan) == target;
}

static void list_slices(SidePlan *plan)
{
    const Libraries *built = plan->library ? plan->library->slices : NULL;
    for (size_t i = 0; built && i < built->count; i++)
        vec_push(plan->arena, &plan->slices, built->items[i]->target);
    if (!plan->stored || !plan->stored->other_slices.count)
        return;
    vec_push(plan->arena, &plan->slices, plan->stored->types->target);
    vec_each (slice, &plan->stored->other_slices)
        vec_push(plan->arena, &plan->slices, (*slice)->types->target);
}

/*
 * An install name says where a library will be. Until then it lies beside the one that needs it, or
 * in the same release.
 */
static const Library *find_reexported(const SidePlan *plan, const char *name)
{
    Arena *arena = plan->arena;
    const char *folder = path_parent(arena, plan->library->file->path);
    const char *relative =
        name[0] == '@' && strchr(name, '/') ? strchr(name, '/') + 1 : path_name(name);
    Strings paths = {0};
    vec_push(arena, &paths, path_join(arena, folder, relative));
    vec_push(arena, &paths, path_join(arena, folder, path_name(name)));
    vec_each (other, &plan->request.library_dirs)
        vec_push(arena, &paths, path_join(arena, *other, path_name(name)));
    if (plan->settings->sysroot && name[0] == '/') {
        const char *installed = arena_concat(arena, plan->settings->sysroot, name);
        vec_push(arena, &paths, installed);
        vec_push(arena, &paths,
                 arena_printf(
                     arena, "%.*s.tbd",
                     (int)(strlen(installed) - (ends_with(name, ".dylib") ? strlen(".dylib") : 0)),
                     installed));
    }
    vec_each (path, &paths) {
        const Library *found = path_is_file(*path) ? library_open(arena, *path, &(Error){0}) : NULL;
        if (found && library_slice(found, plan->library->target))
            return library_slice(found, plan->library->target);
    }
    return NULL;
}

static void add_reexports(SidePlan *plan)
{
    Arena *arena = plan->arena;
    Library *library = arena_clone(arena, plan->library, sizeof *library);
    Strings pending = {0};
    Map names = {0};
    Map visited = {0};
    vec_append(arena, &pending, &library->linkage.unread_reexported);
    library->linkage.unread_reexported = (Strings){0};
    library->exports = (Symbols){0};
    vec_each (symbol, &plan->library->exports)
        if (map_add(arena, &names, symbol->name, NULL))
            vec_push(arena, &library->exports, *symbol);
    for (size_t i = 0; i < pending.count; i++) {
        if (!map_add(arena, &visited, pending.items[i], NULL))
            continue;
        const Library *other = visited.entries.count <= MOST_REEXPORTED
                                   ? find_reexported(plan, pending.items[i])
                                   : NULL;
        if (!other) {
            vec_push(arena, &library->linkage.unread_reexported, pending.items[i]);
            continue;
        }
        vec_append(arena, &pending, &other->linkage.unread_reexported);
        vec_each (symbol, &other->exports) {
            Symbol taken = *symbol;
            taken.address = 0;
            taken.is_reexported = true;
            if (map_add(arena, &names, symbol->name, NULL))
                vec_push(arena, &library->exports, taken);
        }
    }
    plan->library = library;
}

void choose_slices(SidePlan *plans, size_t count)
{
    const Target *target = plans[0].request.slice;
    for (size_t i = 0; i < count; i++)
        list_slices(&plans[i]);
    for (size_t i = 0; i < count; i++)
        vec_each (slice, &plans[i].slices)
            if (!target && has_slice(&plans[count - 1 - i], *slice))
                target = *slice;
    for (SidePlan *plan = plans; plan < plans + count; plan++) {
        if (target && plan->library && has_slice(plan, target))
            plan->library = library_slice(plan->library, target);
        if (target && plan->stored && has_slice(plan, target))
            plan->stored = abi_slice(plan->stored, target);
        if (plan->stored && plan->stored->c_view && plan->settings->language == LANGUAGE_C)
            plan->stored = plan->stored->c_view;
        if (plan->library && plan->library->linkage.unread_reexported.count)
            add_reexports(plan);
    }
}
