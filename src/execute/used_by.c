/* Narrows a comparison to what some programs import. */
#include "comparison.h"

#include "abicheck/plan/programs.h"
#include "abicheck/report/inputs.h"

static const Clients *find_clients(Workspace *workspace, const ClientRequest *request,
                                   const Map *compared)
{
    LibrarySearch search;
    Clients *clients = NEW(workspace->arena, Clients);
    if (!start_program_search(workspace->arena, request->lib_dirs, workspace->settings.sysroot,
                              &search, workspace->error))
        return NULL;
    vec_each (path, &request->programs) {
        Program program;
        if (!load_program(&search, *path, &program, workspace->error))
            return NULL;
        if (!program.objects.count) {
            error_set(workspace->error,
                      "%s: is a script, so it has no imports; name the programs that it runs",
                      *path);
            return NULL;
        }
        add_program(workspace->arena, clients, &program.objects, compared);
    }
    report_clients(workspace->report, &request->programs, clients);
    return clients;
}

static bool refuse_unused(Workspace *workspace, const ClientRequest *request, const char *what)
{
    return FAIL(workspace->error, "%s: imports nothing of %s, so nothing would be compared",
                strings_join(workspace->arena, &request->programs, ", "), what);
}

bool narrow_to_library_clients(Workspace *workspace, const ClientRequest *request, const Abi *older,
                               Policy *policy)
{
    if (!request || !request->programs.count)
        return true;
    Map compared = {0};
    map_add(workspace->arena, &compared, older->soname, NULL);
    map_add(workspace->arena, &compared, path_name(older->file->path), NULL);
    if (!(policy->clients = find_clients(workspace, request, &compared)))
        return false;
    vec_each (entry, &older->entries)
        if (reliance_on(policy->clients, &entry->symbol) != NOT_IMPORTED)
            return true;
    return refuse_unused(workspace, request, older->file->path);
}

/* A program may also import from a library that only its libraries name. */
bool is_used_by(const Clients *clients, const Binary *binary)
{
    if (!binary)
        return false;
    if (!binary->library)
        return true;
    if (map_has(&clients->needed, binary->library->soname) ||
        map_has(&clients->needed, path_name(binary->path)))
        return true;
    if (!binary->is_plugin)
        vec_each (symbol, &binary->library->exports)
            if (reliance_on(clients, symbol) == IMPORTED)
                return true;
    return false;
}

bool narrow_to_release_clients(Workspace *workspace, const ClientRequest *request, const Plan *plan,
                               const char *old_path, Policy *policy)
{
    if (!request->programs.count)
        return true;
    Map compared = {0};
    vec_each (component, &plan->components) {
        const Binary *older = component->binaries[0];
        if (older)
            map_add(workspace->arena, &compared, path_name(older->path), NULL);
        if (older && older->library)
            map_add(workspace->arena, &compared, older->library->soname, NULL);
    }
    if (!(policy->clients = find_clients(workspace, request, &compared)))
        return false;
    vec_each (component, &plan->components)
        if (is_used_by(policy->clients, component->binaries[0]))
            return true;
    return refuse_unused(workspace, request, old_path);
}
