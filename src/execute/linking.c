/* The last pass over a side: reads the types that are wanted, and has `link` make an ABI.
 *
 * The new side may hide a struct that old clients saw into. So the old side's evidence goes into
 * the request for the new one, which keeps `link` a function of one side. */
#include "sides.h"

#include "abicheck/os/parallel.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/read/debug/debug_info.h"
#include "abicheck/read/elf/locals.h"
#include "abicheck/read/elf/references.h"
#include "abicheck/read/elf/vtables.h"
#include "abicheck/read/library/library.h"

/* The records that its clients could see into. */
static Map visible_records(Arena *arena, const Side *side)
{
    const TypeGraph *graph = side->evidence.headers ? side->evidence.headers->types : NULL;
    if (side->abi)
        graph = side->abi->types;
    Map names = {0};
    for (TypeId id = 0; graph && id < graph->nodes.count; id++) {
        const Type *record = type_resolved(graph, id);
        if (type_at(graph, id)->name && type_is_record(record) && !type_is_opaque(record) &&
            !type_is_hidden(record))
            map_add(arena, &names, type_at(graph, id)->name, NULL);
    }
    return names;
}

static Map declared_symbols(Arena *arena, const Side *side)
{
    if (!side->abi)
        return side->evidence.promised;
    Map names = {0};
    vec_each (entry, &side->abi->entries)
        if (entry->is_declared)
            map_add(arena, &names, entry->symbol.name, NULL);
    return names;
}

typedef struct LinkTask {
    Side *side;
    LinkRequest request;
    Provisions provisions;
    Worker **worker; /* has the library's debug info open; may point to NULL */
    unsigned jobs;
} LinkTask;

static const Compiled *read_types(const LinkTask *task, const Library *library, const bool *wanted)
{
    const SidePlan *plan = &task->side->plan;
    DebugOptions options = debug_options_for(plan->arena, &task->side->evidence, &task->request);
    options.debug_dirs = plan->debug_dirs;
    options.jobs = task->jobs;
    options.wants_locations = plan->request.wants_locations;
    Worker *worker = *task->worker;
    *task->worker = NULL;
    return read_compiled(plan->arena, library, wanted, &options, worker, plan->error);
}

static bool lacks_types(const Evidence *evidence)
{
    for (size_t i = 0; !evidence->headers && i < evidence->library->exports.count; i++)
        if (gap_lacks_debug_info(evidence->compiled->symbols[i].gap))
            return true;
    return false;
}

/* What the library's file shows beside its symbols and its types. */
static bool read_binary_facts(const LinkTask *task, Evidence *evidence)
{
    const SidePlan *plan = &task->side->plan;
    const Library *library = evidence->library;
    if (evidence->headers && evidence->headers->outline.has_local_statics)
        evidence->local_statics = read_local_names(plan->arena, library, FUNCTION_LOCAL_PREFIX);
    evidence->unbound = find_unbound_imports(plan);
    if (task->request.cxx_scope &&
        !(evidence->slots = read_vtables(plan->arena, library, plan->error)))
        return false;
    if (lacks_types(evidence) &&
        !(evidence->content = library_sha256(plan->arena, library, plan->error)))
        return false;
    evidence->references = read_own_references(plan->arena, library, plan->error);
    return evidence->references != NULL;
}

static const Abi *link_evidence(LinkTask *task)
{
    const SidePlan *plan = &task->side->plan;
    Evidence evidence = task->side->evidence;
    vec_each (provision, &task->provisions) {
        if (!(provision->compiled = read_types(task, provision->library, provision->is_taken)))
            return NULL;
        add_provision(plan->arena, &evidence, provision);
    }
    if (evidence.library && !read_binary_facts(task, &evidence))
        return NULL;
    return link_side(plan->arena, &evidence, &task->request);
}

static bool read_wanted_types(LinkTask *task)
{
    Arena *arena = task->side->plan.arena;
    Evidence *evidence = &task->side->evidence;
    const bool *wanted = wanted_types(arena, evidence, &task->request);
    if (!(evidence->compiled = read_types(task, evidence->library, wanted)))
        return false;
    Strings pasted = evidence->headers ? (Strings){0} : pasted_records(arena, evidence);
    size_t known = task->request.revealed.entries.count;
    vec_append(arena, &task->request.pasted, &pasted);
    vec_each (name, &pasted)
        map_add(arena, &task->request.revealed, *name, NULL);
    return task->request.revealed.entries.count == known ||
           (evidence->compiled = read_types(task, evidence->library, wanted)) != NULL;
}

/* A library's own debug info is better evidence. */
static bool ask_compiler(LinkTask *task)
{
    Side *side = task->side;
    const Compiled *built = side->evidence.compiled;
    if (!side->plan.settings->compiler || !offers_classes(side->evidence.headers) ||
        (built && built->types->nodes.count > BUILTIN_TYPE_COUNT))
        return true;
    side->evidence.header_types = compile_headers(side, &task->request);
    return side->evidence.header_types != NULL;
}

static void run_link_task(void *argument)
{
    LinkTask *task = argument;
    Side *side = task->side;
    Arena *arena = side->plan.arena;
    Evidence *evidence = &side->evidence;
    Depth depth = task->request.depth;
    if (side->plan.stored) {
        vec_each (provision, &task->provisions)
            side->abi = with_provision(arena, side->abi, provision);
        return;
    }
    if (evidence->library && depth > DEPTH_NAMES) {
        evidence->offers =
            find_offers(arena, evidence->library, evidence->export_names, evidence->headers);
        bool has_wishes = depth > DEPTH_DECLARED_TYPES || evidence->promised.entries.count ||
                          evidence->offers.found.entries.count;
        if (has_wishes && !read_wanted_types(task))
            return;
    }
    if (depth == DEPTH_ABI && !ask_compiler(task))
        return;
    if (depth == DEPTH_ABI && (evidence->library || evidence->headers))
        side->abi = link_evidence(task);
}

/* Whether the new side has left a record unread that, by the old debug info, clients saw into. */
static bool hides_more(const Side *side, const LinkRequest *request, const Map *visible)
{
    Map still_visible = visible_records(side->plan.arena, side);
    const TypeGraph *graph = side->abi->types;
    for (TypeId id = 0; id < graph->nodes.count; id++) {
        const char *name = type_at(graph, id)->name;
        const Type *record = type_resolved(graph, id);
        /* A class that no unit defines has been looked for. */
        bool was_sought = request->cxx_scope && !side->evidence.headers && !record->is_unread;
        if (name && !was_sought && type_is_opaque(record) && map_has(visible, name) &&
            !map_has(&still_visible, name) && !map_has(&request->revealed, name))
            return true;
    }
    return false;
}

/*
 * If one side has lost its debug info, the same code and data still show that nothing has changed.
 */
static void hash_both(Side sides[2])
{
    for (size_t i = 0; i < 2; i++) {
        const SidePlan *plan = &sides[i].plan;
        if (!sides[0].abi || !sides[1].abi || sides[i].abi->content || !sides[1 - i].abi->content)
            continue;
        Abi *abi = arena_clone(plan->arena, sides[i].abi, sizeof *abi);
        abi->content = library_sha256(plan->arena, plan->library, plan->error);
        sides[i].abi = abi;
    }
}

void link_sides(Side *sides, const CxxScope *scopes, Worker **workers, size_t count, unsigned jobs)
{
    bool are_two_libraries = count > 1 && sides[0].plan.library && sides[1].plan.library;
    LinkTask tasks[MOST_SIDES];
    for (size_t i = 0; i < count; i++) {
        const SidePlan *plan = &sides[i].plan;
        sides[i].evidence.standard = plan->headers.standard && plan->headers.standard->is_cxx
                                         ? plan->headers.standard->name
                                         : NULL;
        LinkRequest request = {sides[i].manifest, plan->request.depth, scopes[i],
                               internal_header_test(plan, &sides[i].evidence.promised),
                               .wrapper = plan->request.wrapper};
        tasks[i] = (LinkTask){&sides[i], request, .worker = &workers[i],
                              .jobs = are_two_libraries ? jobs / 2 : jobs};
    }
    LinkTask *last = &tasks[count - 1];
    Arena *arena = sides[count - 1].plan.arena;
    if (count > 1) {
        last->request.revealed = visible_records(arena, &sides[0]);
        last->request.once_declared = declared_symbols(arena, &sides[0]);
        last->provisions =
            find_provisions(&sides[0].plan, &sides[1].plan, &sides[1].manifest->names.public);
    }
    run_tasks(count > 1 && !sides[0].plan.stored ? jobs : 1, run_link_task, tasks, count,
              sizeof *tasks);
    /* The first request had only the old headers to go by. A second one asks for what the old
     * side's snapshot would have. */
    if (!are_two_libraries || !sides[0].abi || !sides[1].abi)
        return;
    Map visible = visible_records(arena, &sides[0]);
    if (hides_more(&sides[1], &last->request, &visible)) {
        last->request.revealed = visible;
        run_link_task(last);
    }
    hash_both(sides);
}

bool read_import_types(Workspace *workspace, Side *side, const Library *provider)
{
    Arena *arena = workspace->arena;
    Evidence *evidence = &side->evidence;
    Map provided = {0};
    vec_each (symbol, &provider->exports)
        map_add(arena, &provided, symbol->name, symbol);
    Library *imports = arena_clone(arena, evidence->library, sizeof *imports);
    imports->exports = (Symbols){0};
    vec_each (import, &evidence->library->linkage.imports) {
        const Symbol *symbol = map_get(&provided, import->name);
        if (symbol && !is_mangled(import->name))
            vec_push(arena, &imports->exports,
                     (Symbol){import->name, .kind = symbol->kind, .is_default = true});
    }
    bool *wanted =
        memset(NEW_ARRAY(arena, bool, imports->exports.count), true, imports->exports.count);
    DebugOptions options =
        debug_options_for(arena, evidence, &(LinkRequest){.manifest = side->manifest});
    options.debug_dirs = side->plan.debug_dirs;
    options.jobs = 1;
    options.wants_locations = options.wants_declarations = true;
    evidence->imports = imports;
    evidence->imported_types =
        read_compiled(arena, imports, wanted, &options, NULL, workspace->error);
    return evidence->imported_types != NULL;
}
