/* Reads one side, or two side by side. `read_planned` names the passes:
 *
 *   1. The headers are read, while a worker opens the debug info.
 *   2. The plan settles what only they can tell: the language, and the public names.
 *   3. The debug info is asked for the types that are wanted, and `link` makes an ABI of each side.
 *
 * The new side may hide a struct that old clients saw into. So the old side's evidence goes into
 * the request for the new one, which keeps `link` a function of one side. */
#include "tasks.h"

#include "abicheck/execute/execute.h"
#include "abicheck/os/parallel.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/read/debug/debug_info.h"
#include "abicheck/read/elf/locals.h"
#include "abicheck/read/elf/references.h"
#include "abicheck/read/elf/vtables.h"
#include "abicheck/read/library/library.h"
#include "abicheck/report/components.h"
#include "abicheck/report/inputs.h"

enum { MOST_SIDES = 2 };

/* A build passes folders that it has not made yet, so an absent one only warns. */
static bool check_folder_flag(Workspace *workspace, const char *flag, const Strings *folders)
{
    vec_each (folder, folders) {
        PathStatus status =
            path_status(path_join(workspace->arena, *folder, "."), workspace->error);
        if (status == PATH_UNREADABLE)
            return false;
        if (status != PATH_FOLDER)
            report_absent_folder(workspace->report, flag, *folder);
    }
    return true;
}

bool check_folders(Workspace *workspace, const SideRequest *requests, size_t count)
{
    static const char *const side_flags[MOST_SIDES] = {"--old-include-dir", "--new-include-dir"};
    if (workspace->has_checked_folders)
        return true;
    workspace->has_checked_folders = true;
    for (size_t i = 0; i < count && i < MOST_SIDES; i++)
        if (!requests[i].revision &&
            !check_folder_flag(workspace, side_flags[i], &requests[i].include_dirs))
            return false;
    return check_folder_flag(workspace, "--include-dir", &workspace->settings.include_dirs) &&
           check_folder_flag(workspace, "--debug-dir", &workspace->settings.debug_dirs);
}

/* Pass 1. */

typedef struct FirstTask {
    const SidePlan *plan;
    HeaderView *view;      /* to fill; else... */
    const CxxName **names; /* these, in... */
    Arena arena;
} FirstTask;

static void run_first_task(void *argument)
{
    FirstTask *task = argument;
    if (task->view)
        *task->view = read_first_view(task->plan);
    else
        *task->names = demangle_exports(&task->arena, task->plan->library);
}

/* A worker that is reading ahead waits until the exports have met their declarations, so those are
 * demangled meanwhile. */
static void read_headers(const SidePlan *plans, Worker *const *workers, size_t count, unsigned jobs,
                         HeaderView *views, const CxxName **names)
{
    FirstTask tasks[2 * MOST_SIDES] = {0};
    size_t task_count = 0;
    for (size_t i = 0; i < count; i++)
        if (plans[i].headers.files.count)
            tasks[task_count++] = (FirstTask){&plans[i], .view = &views[i]};
    for (size_t i = 0; i < count; i++)
        if (workers[i])
            tasks[task_count++] = (FirstTask){&plans[i], .names = &names[i]};
    run_tasks(jobs, run_first_task, tasks, task_count, sizeof *tasks);
    for (size_t i = 0; i < task_count; i++)
        arena_adopt(tasks[i].plan->arena, &tasks[i].arena);
}

/* Pass 2. */

static Side side_of(const SidePlan *plan, const HeaderView *view, const CxxName *export_names,
                    const Strings *public_names)
{
    Manifest *manifest = arena_clone(plan->arena, plan->manifest, sizeof *manifest);
    manifest->names.public = *public_names;
    Side side = {*plan,
                 *view,
                 {plan->library, export_names, .headers = view->unit},
                 manifest,
                 .abi = plan->stored};
    if (view->unit)
        side.evidence.promised = promises_of(plan->arena, manifest, view->unit);
    side.foreign = drop_foreign_promises(plan, &side.evidence.promised);
    return side;
}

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

/* Pass 3. */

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

static void link_sides(Side *sides, const CxxScope *scopes, Worker **workers, size_t count,
                       unsigned jobs)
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
    Arena *arena = last->side->plan.arena;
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

static bool have_failed(const SidePlan *plans, size_t count)
{
    return error_is_set(plans[0].error) || error_is_set(plans[count - 1].error);
}

static bool read_planned(Workspace *workspace, const SidePlan *plans, Worker **workers,
                         size_t count, Side *sides)
{
    HeaderView views[MOST_SIDES] = {0};
    const CxxName *export_names[MOST_SIDES] = {0};
    read_headers(plans, workers, count, workspace->jobs, views, export_names);
    settle_language(plans, views, export_names, count);
    for (size_t i = 0; i < count; i++)
        if (views[i].failure)
            return FAIL(plans[i].error, "%s", views[i].failure);

    if (count > 1)
        digest_absent_submodules(plans, views);
    PublicNames names = plan_public_names(plans, views, count);
    CxxScope scopes[MOST_SIDES];
    report_public_names(workspace->report, &names);
    plan_cxx_scopes(plans, views, &names.patterns, count, scopes);
    for (size_t i = 0; i < count; i++)
        sides[i] = side_of(&plans[i], &views[i], export_names[i], &names.patterns);

    link_sides(sides, scopes, workers, count, workspace->jobs);
    return !have_failed(plans, count) && require_substance(sides, count) &&
           (count == 1 || set_aside_stranded_names(&sides[0], &sides[1]));
}

/* Most changes to a repository leave a project's headers alone. One reading then serves both sides.
 */
static bool read_as_one(Workspace *workspace, const SidePlan plans[2], Side sides[2])
{
    Workspace trial = *workspace;
    SidePlan plan = plans[1];
    trial.report = &(Report){.arena = workspace->arena};
    plan.error = NEW(workspace->arena, Error);
    plan.request.misfit = plans[0].request.misfit;
    Side side;
    if (!read_planned(&trial, &plan, (Worker *[]){NULL}, 1, &side) ||
        !tree_agrees_with(plan.tree, plans[0].tree) ||
        git_absent_submodules(plans[0].tree->revision)->entries.count)
        return false;
    vec_append(workspace->arena, &workspace->report->checks, &trial.report->checks);
    sides[0] = sides[1] = side;
    sides[0].plan = plans[0];
    return true;
}

static bool read_requested(Workspace *workspace, const SideRequest *requests, size_t count,
                           Side *sides)
{
    static const char *const labels[MOST_SIDES] = {"old ", "new "};
    SidePlan plans[MOST_SIDES];
    Worker *workers[MOST_SIDES] = {0};
    for (size_t i = 0; i < count; i++) {
        Arena *arena = workspace->arena;
        plans[i] = (SidePlan){arena, workspace->disk, NEW(arena, Error), &workspace->settings,
                              .request = requests[i]};
        sides[i] = (Side){.plan = plans[i]};
    }
    if (count > 1) {
        plans[0].arena = NEW(workspace->arena, Arena);
        plans[0].tree = NEW(workspace->arena, Tree);
        plans[0].tree->arena = plans[0].arena;
        vec_push(workspace->arena, &workspace->other_trees, plans[0].tree);
    }
    bool is_read = plan_sides(plans, count);
    for (size_t i = 0; is_read && i < count; i++)
        if (needs_most_debug_info(&plans[i]))
            workers[i] =
                start_reading_ahead(plans[i].arena, plans[i].library, &plans[i].debug_dirs);
    is_read = is_read &&
              ((count > 1 && have_equal_headers(plans) && read_as_one(workspace, plans, sides)) ||
               read_planned(workspace, plans, workers, count, sides));
    for (size_t i = 0; is_read && i < count; i++) {
        if (workspace->shows_plan)
            report_side_plan(workspace->report, &sides[i], count > 1 ? labels[i] : "");
        report_passed_over(workspace->report, &sides[i], count > 1 ? labels[i] : "");
    }
    for (size_t i = count; i--;) {
        worker_dismiss(workers[i]);
        if (error_is_set(plans[i].error))
            *workspace->error = *plans[i].error;
    }
    if (count > 1)
        arena_adopt(workspace->arena, plans[0].arena);
    return is_read;
}

static bool has_c_view(const Side *side)
{
    return side->abi && (side->view.has_c_view || side->abi->c_view);
}

/* What that reading passes over has been told for the first. */
static void add_c_views(Workspace *workspace, const SideRequest *requests, size_t count,
                        Side *sides)
{
    if (!has_c_view(&sides[0]) || !has_c_view(&sides[count - 1]))
        return;
    Workspace as_c = *workspace;
    as_c.report = &(Report){.arena = workspace->arena};
    as_c.settings.language = LANGUAGE_C;
    as_c.error = &(Error){0};
    Side views[MOST_SIDES];
    if (!read_requested(&as_c, requests, count, views)) {
        report_unread_view(workspace->report, "as C", as_c.error->message);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        Abi *abi = arena_clone(workspace->arena, sides[i].abi, sizeof *abi);
        abi->c_view = views[i].abi;
        sides[i].abi = abi;
    }
}

/* Returns whether a side has to be read again. Headers alone follow the library of the other side.
 */
static bool raise_standards(const Side *sides, SideRequest *requests, size_t count)
{
    bool has_raised = false;
    for (size_t i = 0; i < count; i++) {
        const Side *side = &sides[i];
        const Standard *standard = standard_of_build(
            &side->plan, &side->view, &side->evidence.offers, side->evidence.compiled);
        for (size_t j = 0; standard && j < count; j++)
            if (j == i || !sides[j].plan.library)
                requests[j].standard = standard;
        has_raised |= standard != NULL;
    }
    return has_raised;
}

static bool read_slice(Workspace *workspace, const SideRequest *given, size_t count, Side *sides)
{
    SideRequest requests[MOST_SIDES] = {given[0], given[count - 1]};
    if (!check_folders(workspace, requests, count))
        return false;
    size_t check_count = workspace->report->checks.count;
    if (!read_requested(workspace, requests, count, sides))
        return false;
    if (raise_standards(sides, requests, count)) {
        workspace->report->checks.count = check_count;
        if (!read_requested(workspace, requests, count, sides))
            return false;
    }
    add_c_views(workspace, requests, count, sides);
    return true;
}

static void add_slice(Arena *arena, Side *side, const Side *slice)
{
    vec_push(arena, &side->other_slices, arena_clone(arena, slice, sizeof *slice));
    if (!side->abi || !slice->abi)
        return;
    Abi *abi = arena_clone(arena, side->abi, sizeof *abi);
    abi->other_slices = (Abis){0};
    vec_each (other, &side->other_slices)
        vec_push(arena, &abi->other_slices, (*other)->abi);
    side->abi = abi;
}

/*
 * The further slices of a universal library are read as the first was, each with the other side's
 * if that has it. What a reading passes over has been told for the first.
 */
static bool read_views(Workspace *workspace, const SideRequest *given, size_t count, Side *sides)
{
    if (!read_slice(workspace, given, count, sides))
        return false;
    Workspace quiet = *workspace;
    quiet.report = &(Report){.arena = workspace->arena};
    for (size_t i = 0; i < count; i++) {
        vec_each (target, &sides[i].plan.slices) {
            if (*target == sides[i].plan.target ||
                (i && sides[0].plan.slices.count && has_slice(&sides[0].plan, *target)))
                continue;
            bool is_shared = has_slice(&sides[count - 1 - i].plan, *target);
            size_t first = is_shared ? 0 : i;
            SideRequest requests[MOST_SIDES] = {given[first], given[count - 1]};
            Side slices[MOST_SIDES];
            requests[0].slice = requests[1].slice = *target;
            if (!read_slice(&quiet, requests, is_shared ? count : 1, slices))
                return false;
            for (size_t j = 0; j < (is_shared ? count : 1); j++)
                add_slice(workspace->arena, &sides[first + j], &slices[j]);
        }
    }
    return true;
}

bool read_side(Workspace *workspace, const SideRequest *request, Side *side)
{
    return read_views(workspace, request, 1, side);
}

bool read_sides(Workspace *workspace, const SideRequest requests[2], Side sides[2])
{
    return read_views(workspace, requests, MOST_SIDES, sides);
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

bool has_been_read(const Workspace *workspace, const char *path)
{
    const char *real = path_resolved(workspace->arena, path);
    vec_each (tree, &workspace->other_trees)
        if (map_has(&(*tree)->files, real))
            return true;
    return map_has(&workspace->disk->files, real);
}
