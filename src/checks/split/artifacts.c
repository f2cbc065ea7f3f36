#include "abicheck/checks/split/artifacts.h"

#include "abicheck/judge/judge.h"

/*
 * The public headers stay in scope, so that they are parsed once however many files include them.
 */
static const struct {
    Role role;
    ReadOptions options;
} reading_order[] = {
    {ROLE_INTERNAL_HEADER, {.stays_in_scope = true}},
    {ROLE_WRAPPER_HEADER, {.stays_in_scope = true}},
    {ROLE_SHARED_DEFINITIONS, {.skip_includes = true, .find_dead_names = true}},
    {ROLE_SHARED_DECLARATIONS, {.skip_includes = true, .find_dead_names = true}},
    {ROLE_DECLARATION_COPY, {.stays_in_scope = true, .find_dead_names = true}},
    {ROLE_FORWARDING_STUBS, {.read_bodies = true, .find_dead_names = true}},
};

static bool parse_role(Sources *sources, Frontend *frontend, Role role, ReadOptions reading,
                       Error *error)
{
    bool stays_in_scope = reading.stays_in_scope;
    vec_each (entry, &sources->project->inputs) {
        Input *input = *entry;
        if (!input_has_role(input, role) || !input->file)
            continue;
        reading.defines = input->artifact->defines;
        reading.stays_in_scope = stays_in_scope && !input->provider;
        if (!(input->unit = frontend_read(frontend, &input->file, 1, &reading, error)))
            return false;
        sources->types = input->unit->types;
    }
    return true;
}

static bool parse_inputs(Sources *sources, Workspace *workspace, const Side *headers)
{
    Error *error = workspace->error;
    Project *project = sources->project;
    SideRequest request = {.search = SEARCH_PROJECT, .is_beside_copies = true};
    /* A rename map is included before anything else, so it has a front end of its own. */
    Frontend *frontend = empty_frontend(&workspace->settings, workspace->disk, error);
    if (!frontend || !parse_role(sources, frontend, ROLE_RENAME_MAP,
                                 (ReadOptions){.find_dead_names = true}, error))
        return false;
    bool is_other_language = headers && !headers->plan.headers.language &&
                             project_has_cxx_stubs(project) && !headers->view.is_cxx;
    Side own;
    if (!headers || is_other_language) {
        if (!read_side(workspace, &request, &own))
            return false;
        headers = &own;
    }
    sources->headers = *headers;
    if (headers->view.unit) {
        frontend = headers->view.frontend;
        sources->types = headers->view.unit->types;
    }
    vec_each (input, &project->inputs)
        if (input_has_role(*input, ROLE_PUBLIC_HEADER) && (*input)->file)
            (*input)->unit = headers->view.unit;
    for (size_t i = 0; i < COUNT_OF(reading_order); i++)
        if (!parse_role(sources, frontend, reading_order[i].role, reading_order[i].options, error))
            return false;
    return true;
}

/* Whether a declaration is one of the functions that the file's role is about. */
static bool belongs(const Sources *sources, const Input *input, const Declaration *declaration)
{
    const Manifest *manifest = sources->manifest;
    const char *name = declaration->name;
    bool is_here = declaration->where.file == input->unit->file;
    if (!declaration->is_function)
        return input_has_role(input, ROLE_PUBLIC_HEADER) && manifest->library.baseline_has_data &&
               is_promised(manifest, declaration);
    switch ((Role)input->artifact->role) {
    case ROLE_PUBLIC_HEADER:
        return is_promised(manifest, declaration) ||
               (declaration->has_export_macro && !declaration->is_static &&
                declaration->where.file->is_public);
    case ROLE_DECLARATION_COPY:
        return !declaration->is_static &&
               (is_private_name(manifest, name) ||
                (is_here && (declaration->has_c_linkage || is_public_name(manifest, name))));
    case ROLE_FORWARDING_STUBS:
        if (!declaration->is_definition)
            return false;
        if (map_has(&sources->entry_points.by_name, name) &&
            (declaration->has_c_linkage || !declaration->is_in_namespace))
            return true;
        return !declaration->is_static &&
               (declaration->has_c_linkage ||
                (is_public_name(manifest, name) && !declaration->is_in_namespace));
    case ROLE_SHARED_DEFINITIONS:
    case ROLE_SHARED_DECLARATIONS:
        return is_here && matches_any(&manifest->shared.patterns, name);
    default:
        return is_here && !declaration->is_static &&
               (declaration->has_export_macro || is_public_name(manifest, name));
    }
}

/* A generator leaves out what has been written by hand since its last run. */
static const char *cure_for_duplicate(const Sources *sources, const Declaration *first,
                                      const Declaration *second)
{
    const char *generator = sources->manifest->generator;
    vec_each (input, &sources->project->inputs)
        if ((*input)->is_generated &&
            ((*input)->file == first->where.file || (*input)->file == second->where.file))
            return arena_printf(sources->project->arena, "; %s is generated, so rerun %s",
                                path_name((*input)->path), generator ? generator : "its generator");
    return "";
}

/*
 * Fails on a name that is declared twice, if there is an `error` to set. That is allowed in two
 * branches of an undecided #if, in internal headers, and in a library that keeps no copies.
 */
static bool add_functions(const Sources *sources, const Input *input, Functions *functions,
                          Error *error)
{
    Arena *arena = sources->project->arena;
    functions->input = functions->input ? functions->input : input;
    vec_each (declaration, &input->unit->declarations) {
        const char *name =
            input_has_role(input, ROLE_PUBLIC_HEADER) ? declaration->symbol : declaration->name;
        if (!belongs(sources, input, declaration) ||
            map_add(arena, &functions->by_name, name, declaration))
            continue;
        const Declaration *first = map_get(&functions->by_name, name);
        bool may_repeat = first->region != declaration->region ||
                          !sources->manifest->names.private_suffix ||
                          input_has_role(input, ROLE_INTERNAL_HEADER);
        if (error && !may_repeat)
            return FAIL(error, "%s: duplicate name %s, first at %s%s",
                        location_text(arena, declaration->where), name,
                        location_text(arena, first->where),
                        cure_for_duplicate(sources, first, declaration));
    }
    return true;
}

bool is_wrapper_only(const Sources *sources, const char *name)
{
    return !map_has(&sources->entry_points.by_name, name) &&
           (map_has(&sources->wrapper_only.by_name, name) ||
            name_list_has(sources->wrapper_only_list, name));
}

bool knows_all_names(const Sources *sources)
{
    return sources->entry_points.input && sources->entry_points.is_whole &&
           (sources->wrapper_only.is_whole || sources->wrapper_only_list);
}

Functions functions_of(const Sources *sources, const Input *input)
{
    Functions functions = {.is_whole = true};
    add_functions(sources, input, &functions, NULL);
    return functions;
}

Map renames_of(const Sources *sources, const Input *input)
{
    Map renames = {0};
    vec_each (macro, &input->unit->macros)
        if (!(*macro)->undone_at.file && (*macro)->replacement[0])
            map_put(sources->project->arena, &renames, (*macro)->name, *macro);
    return renames;
}

bool same_signature(const Sources *sources, const Declaration *first, const Declaration *second)
{
    Comparison comparison =
        comparison_of(sources->project->arena, COMPARE_COPIES, sources->types, sources->types);
    compare_symbol(&comparison, first->name, first->type, second->type);
    comparison_run(&comparison);
    vec_each (pair, &comparison.pairs)
        if ((*pair)->differences.count)
            return false;
    return true;
}

/* A file may declare a shared function twice, but only in one way. */
static bool check_conflicts(const Sources *sources, const Input *input, Error *error)
{
    Arena *arena = sources->project->arena;
    Functions functions = functions_of(sources, input);
    vec_each (declaration, &input->unit->declarations) {
        const Declaration *first = map_get(&functions.by_name, declaration->name);
        if (!first || first == declaration || first->region != declaration->region)
            continue;
        if (!same_signature(sources, first, declaration))
            return FAIL(error, "%s: conflicting declaration of %s, first at %s",
                        location_text(arena, declaration->where), first->name,
                        location_text(arena, first->where));
    }
    return true;
}

static bool check_repeats(const Sources *sources, const Input *input, Error *error)
{
    Arena *arena = sources->project->arena;
    if (input_has_role(input, ROLE_SHARED_DEFINITIONS) ||
        input_has_role(input, ROLE_SHARED_DECLARATIONS))
        return check_conflicts(sources, input, error);
    if (input_has_role(input, ROLE_DECLARATION_COPY))
        return add_functions(sources, input, &(Functions){0}, error);
    for (size_t i = 0; input_has_role(input, ROLE_RENAME_MAP) && i < input->unit->macros.count;
         i++) {
        const MacroDefinition *macro = input->unit->macros.items[i];
        if (macro->replaced_at.file)
            return FAIL(error, "%s: duplicate name %s, first at %s",
                        location_text(arena, macro->replaced_at), macro->name,
                        location_text(arena, macro->where));
    }
    return true;
}

static bool gather(Sources *sources, Role role, Functions *functions, Error *error)
{
    vec_each (entry, &sources->project->inputs) {
        const Input *input = *entry;
        if (!input_has_role(input, role) ||
            (role == ROLE_INTERNAL_HEADER && !input->is_entry_header))
            continue;
        functions->is_whole &= input->unit || input->is_optional;
        /* The public headers are one unit. */
        bool is_known = functions->input && functions->input->unit == input->unit;
        if (input->unit && !is_known && !add_functions(sources, input, functions, error))
            return false;
    }
    return true;
}

static bool exports_something(const Sources *sources, Error *error)
{
    const Functions *entries = &sources->entry_points;
    const char *macro = sources->manifest->headers.export_macro;
    /* A snapshot holds types, constants and inline code too. */
    bool has_other_gate = !macro && !sources->manifest->names.private_suffix &&
                          project_input(sources->project, ROLE_SNAPSHOT);
    if (has_other_gate || (entries->input && declares_cxx_symbols(entries->input->unit)))
        return true;
    map_each (entry, &entries->by_name)
        if (!macro || ((const Declaration *)entry->value)->has_export_macro)
            return true;
    return !entries->input || FAIL(error, "%s: declares no %s function", entries->input->file->path,
                                   macro ? macro : "public");
}

static bool index_functions(Sources *sources, Error *error)
{
    sources->entry_points.is_whole = project_input(sources->project, ROLE_PUBLIC_HEADER) != NULL;
    sources->stubs.is_whole = sources->wrapper_only.is_whole = true;
    if (!gather(sources, ROLE_PUBLIC_HEADER, &sources->entry_points, error) ||
        !exports_something(sources, error) ||
        !gather(sources, ROLE_INTERNAL_HEADER, &sources->entry_points, error) ||
        !gather(sources, ROLE_WRAPPER_HEADER, &sources->wrapper_only, error) ||
        !gather(sources, ROLE_FORWARDING_STUBS, &sources->stubs, error))
        return false;
    vec_each (input, &sources->project->inputs)
        if ((*input)->unit && !check_repeats(sources, *input, error))
            return false;
    return true;
}

Sources *sources_read(Workspace *workspace, const Side *headers)
{
    Project *project = workspace->settings.project;
    Error *error = workspace->error;
    Sources *sources = NEW(project->arena, Sources);
    sources->project = project;
    sources->manifest = project->manifest;
    if (!project_include_providers(project, error))
        return NULL;
    vec_each (input, &project->inputs)
        if (!project_read(project, *input, error))
            return NULL;
    bool read =
        project_read_list(project, ROLE_BASELINE, NULL, &sources->baseline, error) &&
        project_read_list(project, ROLE_EXCLUDED_LIST, NULL, &sources->excluded, error) &&
        project_read_list(project, ROLE_UNEXPORTED_LIST, NULL, &sources->unexported, error) &&
        project_read_list(project, ROLE_WRAPPER_ONLY_LIST, NULL, &sources->wrapper_only_list,
                          error) &&
        parse_inputs(sources, workspace, headers) && index_functions(sources, error);
    return read ? sources : NULL;
}
