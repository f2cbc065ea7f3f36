#include "used_by.h"

#include "abicheck/os/path.h"
#include "abicheck/report/catalog.h"

static void report_narrowing(Run *run, const Clients *clients)
{
    report_remark(run->report, CHECK_ADVICE, NULL,
                  "only what the imports of %s reach is compared; a constant may be compiled into "
                  "any program, so a change to one warns",
                  strings_join(run->arena, &run->options.used_by, ", "));
    if (!clients->unread.count)
        return;
    bool fails = run->options.require_debug_info;
    Check *check = report_remark(run->report, fails ? CHECK_RULE : CHECK_SKIP,
                                 RULE(TYPES_UNDETERMINED), "not all that is imported is known");
    vec_each (name, &clients->unread)
        check_add(run->report, check, fails ? SEVERITY_FAILURE : SEVERITY_NOTE, *name,
                  (Location){0}, "%s is needed and not found, and may use the library too", *name)
            ->remedy = "Give its folder with --lib-dir.";
}

static bool find_clients(Run *run, const Map *compared)
{
    LibrarySearch search;
    Clients *clients = NEW(run->arena, Clients);
    if (!start_program_search(run->arena, run->options.lib_dirs, run->options.sysroot, &search,
                              run->error) ||
        !load_clients(&search, &run->options.used_by, compared, clients, run->error))
        return false;
    run->clients = clients;
    report_narrowing(run, clients);
    return true;
}

static bool refuse_unused(Run *run, const char *what)
{
    return FAIL(run->error, "%s: imports nothing of %s, so nothing would be compared",
                strings_join(run->arena, &run->options.used_by, ", "), what);
}

bool narrow_to_library_clients(Run *run, const Abi *old)
{
    if (!run->options.used_by.count || run->clients)
        return true;
    Map compared = {0};
    map_add(run->arena, &compared, old->soname, NULL);
    map_add(run->arena, &compared, path_name(old->file->path), NULL);
    if (!find_clients(run, &compared))
        return false;
    vec_each (entry, &old->entries)
        if (reliance_on(run->clients, &entry->symbol) != NOT_IMPORTED)
            return true;
    return refuse_unused(run, old->file->path);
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

bool narrow_to_release_clients(Run *run, const Releases *releases)
{
    if (!run->options.used_by.count)
        return true;
    Map compared = {0};
    vec_each (pair, &releases->pairs) {
        const Binary *old = pair->binaries[0];
        if (old)
            map_add(run->arena, &compared, path_name(old->path), NULL);
        if (old && old->library)
            map_add(run->arena, &compared, old->library->soname, NULL);
    }
    if (!find_clients(run, &compared))
        return false;
    vec_each (pair, &releases->pairs)
        if (is_used_by(run->clients, pair->binaries[0]))
            return true;
    return refuse_unused(run, argument_at(run, 0));
}
