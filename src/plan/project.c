#include "abicheck/plan/project.h"

#include "steps.h"

static const char *path_from(const Project *project, const char *folder, const char *relative)
{
    return path_absolute(project->arena, path_join(project->arena, folder, relative));
}

static const char *provider_folder(const Project *project, const Provider *provider)
{
    return path_from(project, project->repository_root, provider->path);
}

static void seek_git(Project *project)
{
    Arena *arena = project->arena;
    if (project->sought_git)
        return;
    project->sought_git = true;
    Error error = {0};
    project->head = git_tree_open(arena, project->root, "HEAD", &error);
    project->git_absence = arena_string(arena, error.message);
}

/* A sparse checkout lacks files that are tracked. A revision lacks none. */
static bool find_at_head(Project *project, const char *path, GitPlace *place, Error *error)
{
    *place = (GitPlace){.kind = GIT_ABSENT};
    if (project->tree->revision)
        return true;
    seek_git(project);
    return !project->head || git_tree_find(project->head, path, place, error);
}

static bool is_present(Project *project, const char *relative, const Map *explicit_paths)
{
    vec_each (artifact, &project->manifest->artifacts)
        if (artifact->flag && same_string(artifact->path, relative) &&
            map_get(explicit_paths, artifact->flag))
            return true;
    const char *path = path_from(project, project->root, relative);
    Error ignored;
    if (tree_status(project->tree, path, &ignored) != PATH_ABSENT)
        return true;
    GitPlace place;
    /* The commit that moves to the next layout removes a file that HEAD still has. */
    return find_at_head(project, path, &place, &ignored) && place.kind == GIT_FILE &&
           !(path_is_folder(path_parent(project->arena, path)) &&
             git_removal_is_staged(project->head, path));
}

static bool any_is_present(Project *project, const Strings *paths, const Map *explicit_paths)
{
    vec_each (path, paths)
        if (is_present(project, *path, explicit_paths))
            return true;
    return false;
}

static const char *detect_layout(Project *project, const Map *explicit_paths)
{
    vec_each (layout, &project->manifest->layouts)
        if (!any_is_present(project, &layout->none_of, explicit_paths) &&
            (!layout->any_of.count || any_is_present(project, &layout->any_of, explicit_paths)))
            return layout->name;
    return NULL;
}

static bool names_layout(const Project *project, const Strings *layouts)
{
    return strings_contain(layouts, "all") ||
           (project->layout && strings_contain(layouts, project->layout));
}

static void add_inputs(Project *project, const Artifacts *artifacts, const Provider *provider,
                       const Map *explicit_paths)
{
    vec_each (artifact, artifacts) {
        const char *given = artifact->flag ? map_get(explicit_paths, artifact->flag) : NULL;
        if (!given && artifact->layouts.count && !names_layout(project, &artifact->layouts))
            continue;
        Input *input = NEW(project->arena, Input);
        *input = (Input){.artifact = artifact,
                         .provider = provider,
                         .path = given,
                         .is_explicit = given != NULL,
                         .is_generated = names_layout(project, &artifact->generated_in),
                         .is_optional = names_layout(project, &artifact->optional_in),
                         .is_entry_header = artifact->role == ROLE_PUBLIC_HEADER ||
                                            names_layout(project, &artifact->wrapped_in)};
        if (!given && project->root)
            input->path =
                path_from(project, provider ? provider_folder(project, provider) : project->root,
                          artifact->path);
        else if (!given)
            input->path = artifact->path;
        vec_push(project->arena, &project->inputs, input);
    }
}

Project *project_open(Tree *tree, const Manifest *manifest, const char *source_root,
                      const Map *explicit_paths, Error *error)
{
    static const Map none = {0};
    Arena *arena = tree->arena;
    explicit_paths = explicit_paths ? explicit_paths : &none;
    PathStatus status = source_root ? path_status(source_root, error) : PATH_FOLDER;
    if (status == PATH_FILE || status == PATH_SPECIAL)
        error_set(error, "%s: the source root is not a folder", source_root);
    if (status != PATH_FOLDER && status != PATH_ABSENT)
        return NULL;
    Project *project = NEW(arena, Project);
    project->arena = arena;
    project->tree = tree;
    project->manifest = manifest;
    project->root =
        source_root ? path_resolved(arena, source_root) : find_source_root(arena, manifest);
    if (project->root) {
        project->repository_root = repository_root_of(arena, manifest, project->root);
        project->layout = detect_layout(project, explicit_paths);
    }
    add_inputs(project, &manifest->artifacts, NULL, explicit_paths);
    vec_each (provider, &manifest->providers)
        add_inputs(project, &provider->artifacts, provider, explicit_paths);
    return project;
}

Project *project_clone(Tree *tree, const Project *project)
{
    Arena *arena = tree->arena;
    Project *clone = NEW(arena, Project);
    *clone = (Project){arena,
                       tree,
                       project->manifest,
                       project->root,
                       project->repository_root,
                       .layout = project->layout};
    vec_each (original, &project->inputs) {
        Input *input = arena_clone(arena, *original, sizeof *input);
        input->was_sought = false;
        input->file = NULL;
        input->unit = NULL;
        vec_push(arena, &clone->inputs, input);
    }
    return clone;
}

static bool read_from_head(Project *project, Input *input, Error *error)
{
    Arena *arena = project->arena;
    GitPlace place;
    if (!find_at_head(project, input->path, &place, error))
        return false;
    if (place.kind == GIT_FILE && git_removal_is_staged(project->head, input->path)) {
        input->absence = "its removal is staged";
        return true;
    }
    if (place.kind == GIT_FILE) {
        vec_push(arena, &project->read_from_git,
                 path_below(git_tree_folder(project->head), place.path));
        input->file = git_read(&place, NULL, error);
        return input->file != NULL;
    }
    if (project->tree->revision)
        input->absence = "it is not tracked at that revision";
    else if (project->head)
        input->absence = "it is not on disk, and not tracked at HEAD";
    else
        input->absence = arena_printf(arena, "it is not on disk, and %s", project->git_absence);
    return true;
}

bool project_read(Project *project, Input *input, Error *error)
{
    Arena *arena = project->arena;
    if (input->was_sought)
        return true;
    input->was_sought = true;
    if (!project->root && !input->is_explicit) {
        input->absence = "the working folder is in no source tree";
        return true;
    }
    const char *shown = path_for_display(arena, input->path);
    PathStatus status = tree_status(project->tree, shown, error);
    if (status == PATH_UNREADABLE)
        return false;
    input->is_folder = status == PATH_FOLDER && input_has_role(input, ROLE_PUBLIC_HEADER);
    bool is_broken_link = !project->tree->revision && path_is_link(shown);
    if (input->is_folder)
        input->file = source_file_named(arena, shown);
    else if (input->is_explicit || status != PATH_ABSENT || is_broken_link)
        input->file = tree_read(project->tree, shown, error);
    else
        return read_from_head(project, input, error);
    return input->file != NULL;
}

bool project_include_providers(Project *project, Error *error)
{
    static const Map none = {0};
    vec_each (provider, &project->manifest->providers) {
        if (!provider->manifest)
            continue;
        Input *input = NEW(project->arena, Input);
        *input =
            (Input){.provider = provider,
                    .path = project->root ? path_from(project, provider_folder(project, provider),
                                                      provider->manifest)
                                          : provider->manifest};
        Artifacts *artifacts = NEW(project->arena, Artifacts);
        if (!project_read(project, input, error) ||
            (input->file && !provider_manifest_parse(project->arena, input->file, project->manifest,
                                                     artifacts, error)))
            return false;
        if (!input->file)
            vec_push(project->arena, &project->inputs, input);
        add_inputs(project, artifacts, provider, &none);
    }
    return true;
}

const char *project_fence(const Project *project)
{
    const char *repository = project->repository_root ? project->repository_root : ".";
    const char *work_tree = git_work_tree(project->arena, repository);
    return work_tree ? work_tree : repository;
}

bool project_has_cxx_stubs(const Project *project)
{
    const Input *stubs = project_input(project, ROLE_FORWARDING_STUBS);
    return project->manifest->names.private_suffix && stubs && !ends_with(stubs->path, ".c");
}

Input *project_input(const Project *project, Role role)
{
    vec_each (input, &project->inputs)
        if (!(*input)->provider && (*input)->artifact->role == role)
            return *input;
    return NULL;
}

bool project_read_list(Project *project, Role role, const char *explicit_path,
                       const NameList **list, Error *error)
{
    if (explicit_path) {
        const SourceFile *file = tree_read(project->tree, explicit_path, error);
        return file && (*list = name_list_parse(project->arena, file, error)) != NULL;
    }
    Input *input = project_input(project, role);
    if (input && !project_read(project, input, error))
        return false;
    return !input || !input->file || (*list = name_list_parse(project->arena, input->file, error));
}

Input *project_read_path(Project *project, const char *relative, Error *error)
{
    Input *input = NEW(project->arena, Input);
    input->path = project->root ? path_from(project, project->root, relative) : relative;
    return project_read(project, input, error) ? input : NULL;
}

const Manifest *default_manifest(Tree *tree, const char *source_root, Error *error)
{
    Arena *arena = tree->arena;
    const Manifest *builtin = manifest_load(tree, manifest_default_name(), error);
    const char *root = source_root || !builtin ? source_root : find_source_root(arena, builtin);
    /* Only a sparse checkout is worth a call of git. */
    if (!builtin || !root ||
        (path_exists(root) && !path_exists(path_join(arena, root, MANIFEST_FILE))))
        return builtin;
    Project *project = project_open(tree, builtin, root, NULL, error);
    const Input *own = project ? project_read_path(project, MANIFEST_FILE, error) : NULL;
    if (own && own->file)
        return manifest_parse(tree, own->file, error);
    return own ? builtin : NULL;
}
