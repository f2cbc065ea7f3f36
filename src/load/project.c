#include "abicheck/load/project.h"

#include "root.h"

#include "abicheck/base/text.h"
#include "abicheck/os/file.h"
#include "abicheck/os/path.h"

static const char *path_from(const Project *project, const char *folder, const char *relative)
{
    return path_absolute(project->arena, path_join(project->arena, folder, relative));
}

static const char *provider_folder(const Project *project, const Provider *provider)
{
    return path_from(project, project->repository_root, provider->path);
}

/* One git call answers for every file that the manifest can ask about. */
static void seek_git(Project *project)
{
    const Manifest *manifest = project->manifest;
    Arena *arena = project->arena;
    if (project->sought_git)
        return;
    project->sought_git = true;
    Strings relative = {0};
    vec_each (artifact, &manifest->artifacts)
        vec_push(arena, &relative, artifact->path);
    vec_each (layout, &manifest->layouts) {
        vec_each (path, &layout->any_of)
            vec_push(arena, &relative, *path);
        vec_each (path, &layout->none_of)
            vec_push(arena, &relative, *path);
    }
    vec_each (registry, &manifest->ids) {
        vec_push(arena, &relative, registry->path);
        vec_push(arena, &relative, registry->baseline);
        vec_each (list, &registry->lists)
            vec_push(arena, &relative, list->path);
        vec_each (cases, &registry->switches)
            vec_push(arena, &relative, cases->path);
    }
    vec_each (provider, &manifest->providers)
        vec_push(arena, &relative, provider_folder(project, provider));
    vec_each (path, &relative)
        *path = path_from(project, project->root, *path);
    Error error = {0};
    project->head = git_tree_open(arena, project->root, "HEAD", &relative, &error);
    project->git_absence = arena_string(arena, error.message);
}

static bool is_present(Project *project, const char *relative, const Map *explicit_paths)
{
    vec_each (artifact, &project->manifest->artifacts)
        if (artifact->flag && same_string(artifact->path, relative) &&
            map_get(explicit_paths, artifact->flag))
            return true;
    const char *path = path_from(project, project->root, relative);
    if (path_exists(path))
        return true;
    seek_git(project);
    /* The commit that moves to the next layout removes a file that HEAD still has. */
    return git_tree_has(project->head, path) &&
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

Project *project_open(Arena *arena, const Manifest *manifest, const char *source_root,
                      const Map *explicit_paths, Error *error)
{
    static const Map none = {0};
    explicit_paths = explicit_paths ? explicit_paths : &none;
    if (source_root && path_exists(source_root) && !path_is_folder(source_root)) {
        error_set(error, "%s: the source root is not a folder", source_root);
        return NULL;
    }
    Project *project = NEW(arena, Project);
    project->arena = arena;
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
    if (input->is_explicit || path_exists(input->path) || path_is_link(input->path))
        return (input->file =
                    source_file_read(arena, path_for_display(arena, input->path), error)) != NULL;
    seek_git(project);
    if (git_tree_has(project->head, input->path)) {
        vec_push(arena, &project->read_from_git, path_below(project->head->folder, input->path));
        return (input->file = git_tree_read(project->head, input->path, error)) != NULL;
    }
    input->absence = project->head
                         ? "it is not on disk, and not tracked at HEAD"
                         : arena_printf(arena, "it is not on disk, and %s", project->git_absence);
    return true;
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
    if (explicit_path)
        return (*list = name_list_read(project->arena, explicit_path, error)) != NULL;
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
