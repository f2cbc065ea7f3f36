/* Reads a side's public headers as one unit. */
#include "steps.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/plan/side.h"

#include <string.h>

static const char *sysroot_of(const SidePlan *plan)
{
    const Settings *settings = plan->settings;
    const char *stated = settings->manifest->headers.sysroot;
    if (settings->sysroot || !stated)
        return settings->sysroot;
    const char *root = settings->project->root;
    return root ? path_join(plan->arena, root, stated) : stated;
}

void plan_reading(SidePlan *plan, const SidePlan *other)
{
    Arena *arena = plan->arena;
    const Settings *settings = plan->settings;
    const Manifest *manifest = plan->project->manifest;
    HeaderPlan *headers = &plan->headers;
    plan->sysroot = sysroot_of(plan);
    headers->include_dirs = own_include_dirs(plan, other);
    /* Copies are read later, by the front end that has read the headers. */
    plan->spellings = plan->request.is_beside_copies ? NULL : spellings_new(arena);
    headers->language =
        settings->language ? settings->language : (Language)manifest->headers.language;
    headers->standard =
        settings->standard ? settings->standard : standard_named(manifest->headers.standard);
    const Abi *stored = other ? other->stored : NULL;
    if (!headers->standard)
        headers->standard =
            stored && !plan->library ? standard_named(stored->standard) : plan->request.standard;
    headers->keeps_names_as_written =
        stored && abi_knows(stored, FACT_OUTLINE) && !abi_knows(stored, FACT_CXX_DETAILS);
    headers->ignores_constant_types =
        stored && stored->has_headers && !abi_knows(stored, FACT_TYPED_CONSTANTS);
    vec_append(arena, &headers->undefines, &manifest->headers.undefines);
    vec_append(arena, &headers->undefines, &settings->undefines);
    /* A flag outranks the manifest. */
    vec_each (macro, &manifest->headers.defines)
        if (!strings_contain(&settings->undefines,
                             arena_substring(arena, *macro, strcspn(*macro, "="))))
            vec_push(arena, &headers->defines, *macro);
    vec_append(arena, &headers->defines, &settings->defines);
}

static FrontendOptions frontend_options_of(const SidePlan *plan, bool is_cxx)
{
    Arena *arena = plan->arena;
    const Manifest *manifest = plan->project->manifest;
    /* Copies are compared with one another by name, and need no system header. A baseline and a
     * snapshot do, since the system's macros shape them. */
    bool skips_system = only_meets_copies(plan) && manifest->names.private_suffix;
    FrontendOptions options = {.target = plan->target,
                               .is_cxx = is_cxx,
                               .standard = plan->headers.standard,
                               .keeps_names_as_written = plan->headers.keeps_names_as_written,
                               .ignores_constant_types = plan->headers.ignores_constant_types,
                               .use_system_headers = !skips_system,
                               .include_dirs = plan->headers.include_dirs,
                               .defines = plan->headers.defines,
                               .undefines = plan->headers.undefines,
                               .ignored_includes = manifest->headers.ignored,
                               .excluded_headers = excluded_headers(plan),
                               .stand_ins = plan->settings->manifest->headers.stand_ins,
                               .mounts = plan->settings->manifest->headers.mounts,
                               .sysroot = plan->sysroot,
                               .export_macro = manifest->headers.export_macro,
                               .beta_macro = manifest->headers.beta_macro,
                               .tree = plan->tree,
                               .spellings = plan->spellings,
                               .readable_folders = readable_folders(plan)};
    vec_each (mount, &options.mounts)
        vec_push(arena, &options.readable_folders, mount->folder);
    vec_append(arena, &options.watched_names, &manifest->names.public);
    vec_append(arena, &options.watched_names, &manifest->names.private);
    vec_each (macro, &manifest->wrapper.dispatch_macros)
        vec_push(arena, &options.call_markers, macro->name);
    return options;
}

const char *left_out_remark(Arena *arena, const Omission *omission)
{
    return arena_printf(arena, "all of %s, which cannot be read", path_name(omission->file->path));
}

static void note_omissions(const SidePlan *plan, const HeaderView *view)
{
    Unit *unit = view->unit;
    vec_each (omission, &view->omissions) {
        unit->offers_cxx |= omission->kind == OMITTED_CXX;
        unit->outline.is_partial |= omission->kind == OMITTED_UNREADABLE;
        if (omission->kind == OMITTED_UNREADABLE)
            vec_push(plan->arena, &unit->passed_over,
                     (Remark){left_out_remark(plan->arena, omission), {.file = omission->file}});
    }
}

/* A reading as C++ takes the folders' C++ headers too. */
static SourceFiles files_of_view(const SidePlan *plan, HeaderView *view)
{
    SourceFiles files = {0};
    vec_append(plan->arena, &files, &plan->headers.files);
    vec_each (path, &plan->headers.unread) {
        bool is_taken = view->is_cxx && plan->headers.folders.count && is_cxx_header(*path);
        SourceFile *file = is_taken ? tree_read(plan->tree, *path, &(Error){0}) : NULL;
        if (file)
            vec_push(plan->arena, &files, file);
        else
            vec_push(plan->arena, &view->unread, *path);
    }
    return files;
}

/* Chooses the headers to start from, which include the rest of the folders. */
static bool survey_folders(const SidePlan *plan, const FrontendOptions *options,
                           ReadOptions *reading, HeaderView *view, SourceFiles *entries,
                           Error *error)
{
    Survey survey = {.map = view->folder_map};
    if (!survey_headers(plan->arena, options, reading, &plan->headers.named, &survey, error))
        return false;
    view->folder_map = survey.map;
    *entries = survey.entries;
    reading->starts_in_doubt = survey.starts_in_doubt.items;
    vec_append(plan->arena, &view->omissions, &survey.omissions);
    const Omission *first = survey.omissions.items;
    return entries->count || FAIL(error, "%s; no other header in the folder can be read either",
                                  first->cause ? first->cause : first->file->path);
}

HeaderView read_view(const SidePlan *plan, bool is_cxx, struct FolderMap *folder_map)
{
    Arena *arena = plan->arena;
    HeaderView view = {.is_cxx = is_cxx, .folder_map = folder_map};
    vec_append(arena, &view.omissions, &plan->headers.excluded);
    FrontendOptions options = frontend_options_of(plan, is_cxx);
    ReadOptions *reading = NEW(arena, ReadOptions);
    *reading = (ReadOptions){.is_public = true,
                             .stays_in_scope = true,
                             .read_constants = plan->request.depth == DEPTH_ABI,
                             .folders = plan->headers.folders};
    vec_each (input, &plan->project->inputs)
        if (plan->headers.are_projects && input_has_role(*input, ROLE_PUBLIC_HEADER))
            vec_append(arena, &reading->defines, &(*input)->artifact->defines);
    SourceFiles entries = files_of_view(plan, &view);
    if (reading->folders.count)
        reading->found = entries;
    Error error = {0};
    if (!reading->folders.count ||
        survey_folders(plan, &options, reading, &view, &entries, &error)) {
        options.reads_once = !plan->request.is_beside_copies;
        view.frontend = frontend_new(arena, &options, &error);
    }
    vec_each (omission, &view.omissions) {
        if (omission->kind == OMITTED_UNREADABLE)
            vec_push(arena, &reading->unreadable, (SourceFile *)omission->file);
        if (omission->kind == OMITTED_CXX)
            vec_push(arena, &reading->only_cxx, (SourceFile *)omission->file);
    }
    view.entries = entries;
    view.defines = reading->defines;
    if (view.frontend)
        view.unit = frontend_read(view.frontend, entries.items, entries.count, reading, &error);
    if (view.unit)
        note_omissions(plan, &view);
    else
        view.failure = arena_string(arena, error.message);
    return view;
}

Frontend *empty_frontend(const Settings *settings, Tree *tree, Error *error)
{
    SidePlan plan = {tree->arena, tree, error, settings, .request.is_beside_copies = true};
    if (!plan_sides(&plan, 1))
        return NULL;
    FrontendOptions options = frontend_options_of(&plan, starts_as_cxx(&plan));
    return frontend_new(tree->arena, &options, error);
}
