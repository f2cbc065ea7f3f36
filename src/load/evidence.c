#include "abicheck/load/evidence.h"

#include "abicheck/load/assemble.h"
#include "abicheck/os/parallel.h"
#include "abicheck/read/dwarf/debug_info.h"

enum { MOST_SIDES = 2 };

typedef struct Task {
    Arena arena;
    Error error;
    Evidence *side;
    const EvidenceSettings *settings;
    HeaderSettings headers;
    const Map *revealed;
    unsigned jobs;
} Task;

static void read_headers_task(void *argument)
{
    Task *task = argument;
    Evidence *side = task->side;
    if (side->headers.count && !side->unit)
        side->unit = read_public_headers(&task->arena, task->settings->project, &task->headers,
                                         &side->headers, side->supplier, true, &task->error);
}

static void assemble_task(void *argument)
{
    Task *task = argument;
    Evidence *side = task->side;
    const Manifest *manifest = task->settings->project->manifest;
    if (side->abi)
        return;
    AbiParts parts = {.library = side->library, .headers = side->unit, .revealed = task->revealed};
    if (side->unit)
        parts.promised = promises_of(&task->arena, manifest, side->unit);
    if (side->library) {
        bool *is_public = NEW_ARRAY(&task->arena, bool, side->library->exports.count);
        bool *wanted = NEW_ARRAY(&task->arena, bool, side->library->exports.count);
        for (size_t i = 0; i < side->library->exports.count; i++) {
            const char *name = side->library->exports.items[i].name;
            is_public[i] = !manifest->names.public.count || is_public_name(manifest, name);
            wanted[i] = is_public[i] && !is_mangled(name);
        }
        DebugOptions options = {.debug_dirs = task->settings->debug_dirs,
                                .header_types = side->unit ? side->unit->types : NULL,
                                .missing_includes = missing_include_names(&task->arena, side->unit),
                                .revealed = task->revealed,
                                .jobs = task->jobs};
        parts.is_public = is_public;
        if (!(parts.compiled =
                  read_compiled(&task->arena, side->library, wanted, &options, &task->error)))
            return;
    }
    side->abi = assemble_abi(&task->arena, &parts);
}

/* What old clients could see into has to be compared, even if the new headers hide it. */
static const Map *visible_records(Arena *arena, const Evidence *old)
{
    const TypeGraph *graph = old->unit ? old->unit->types : NULL;
    graph = old->abi ? old->abi->types : graph;
    Map *names = NEW(arena, Map);
    for (TypeId id = 0; graph && id < graph->nodes.count; id++) {
        const Type *record = type_resolved(graph, id);
        if (type_at(graph, id)->name && type_is_record(record) && !type_is_opaque(record) &&
            !record->is_hidden)
            map_add(arena, names, type_at(graph, id)->name, NULL);
    }
    return names;
}

static const Target *own_target(const Evidence *side)
{
    if (side->abi)
        return side->abi->types->target;
    return side->library ? side->library->target : NULL;
}

static bool first_error(const Task *tasks, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++)
        if (error_is_set(&tasks[i].error))
            return FAIL(error, "%s", tasks[i].error.message);
    return true;
}

bool gather_evidence(Arena *arena, Evidence *sides, size_t count, const EvidenceSettings *settings,
                     Error *error)
{
    Task tasks[MOST_SIDES] = {0};
    for (size_t i = 0; i < count; i++) {
        tasks[i] = (Task){.side = &sides[i],
                          .settings = settings,
                          .headers = settings->headers,
                          .jobs = sides[0].library && sides[count - 1].library
                                      ? settings->jobs / (unsigned)count
                                      : settings->jobs};
        /* Headers alone are laid out for the processor of whatever they are compared with. */
        const Target *target =
            own_target(&sides[i]) ? own_target(&sides[i]) : own_target(&sides[count - 1 - i]);
        tasks[i].headers.target = target ? target : settings->headers.target;
    }
    run_tasks(settings->jobs, read_headers_task, tasks, count, sizeof *tasks);
    if (first_error(tasks, count, error)) {
        tasks[1].revealed = count > 1 ? visible_records(arena, &sides[0]) : NULL;
        run_tasks(settings->jobs, assemble_task, tasks, count, sizeof *tasks);
    }
    for (size_t i = 0; i < count; i++) {
        arena_adopt(arena, &tasks[i].arena);
        if (sides[i].abi)
            sides[i].abi->types->arena = arena;
    }
    return first_error(tasks, count, error);
}
