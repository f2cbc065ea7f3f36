#include "abicheck/load/headers.h"

#include "abicheck/base/text.h"
#include "abicheck/os/file.h"
#include "abicheck/os/path.h"

static bool list_below(Arena *arena, const char *folder, const Strings *exempt, Strings *paths,
                       Error *error)
{
    Strings names;
    if (strings_contain(exempt, path_absolute(arena, folder)))
        return true;
    if (!list_folder(arena, folder, &names, error))
        return false;
    vec_each (name, &names) {
        const char *path = path_join(arena, folder, *name);
        /* A linked folder is not entered, so no loop is. */
        if (path_is_folder(path) && !path_is_link(path) &&
            !list_below(arena, path, exempt, paths, error))
            return false;
        if (!path_is_folder(path) && path_has_extension(path, " .h .hpp .hh .hxx .inc .ipp "))
            vec_push(arena, paths, path);
    }
    return true;
}

bool list_headers(Arena *arena, const char *folder, const Strings *exempt, Strings *paths,
                  Error *error)
{
    Strings absolute = {0};
    vec_each (relative, exempt)
        vec_push(arena, &absolute, path_absolute(arena, path_join(arena, folder, *relative)));
    return list_below(arena, folder, &absolute, paths, error);
}

static bool add_file(Arena *arena, const char *path, SourceFiles *files, Error *error)
{
    SourceFile *file = source_file_read(arena, path, error);
    if (file)
        vec_push(arena, files, file);
    return file != NULL;
}

static bool add_folder(Arena *arena, const char *folder, SourceFiles *files, Error *error)
{
    Strings paths = {0};
    size_t before = files->count;
    if (!list_headers(arena, folder, &(Strings){0}, &paths, error))
        return false;
    vec_each (path, &paths)
        if (ends_with(*path, ".h") && !add_file(arena, *path, files, error))
            return false;
    return files->count > before || FAIL(error, "%s: the folder holds no .h file", folder);
}

bool read_header_files(Arena *arena, const Strings *paths, SourceFiles *files, Error *error)
{
    vec_each (path, paths)
        if (!(path_is_folder(*path) ? add_folder : add_file)(arena, *path, files, error))
            return false;
    return true;
}

static bool find_installed_headers(Project *project, const char *library_path, SourceFiles *files,
                                   Strings *places, Error *error)
{
    Arena *arena = project->arena;
    const char *folder = path_parent(arena, path_resolved(arena, library_path));
    /* Debian keeps libraries a level deeper, in lib/<triple>. */
    if (strstr(path_name(folder), "-linux-"))
        folder = path_parent(arena, folder);
    const char *include = path_join(arena, path_parent(arena, folder), "include");
    vec_each (relative, &project->manifest->headers.installed) {
        const char *path = path_for_display(arena, path_join(arena, include, *relative));
        vec_push(arena, places, path);
        if (path_exists(path) && !add_file(arena, path, files, error))
            return false;
    }
    return true;
}

static bool is_own_public_header(const Input *input)
{
    return !input->provider && input->artifact->role == ROLE_PUBLIC_HEADER;
}

bool find_public_headers(Project *project, const char *library_path, SourceFiles *files,
                         Strings *places, Error *error)
{
    const Input *absent = NULL;
    vec_each (entry, &project->inputs) {
        Input *input = *entry;
        if (!is_own_public_header(input) || !project->root)
            continue;
        if (!project_read(project, input, error))
            return false;
        vec_push(project->arena, places, path_for_display(project->arena, input->path));
        if (input->file)
            vec_push(project->arena, files, input->file);
        else if (!input->is_optional)
            absent = input;
    }
    if (absent && files->count)
        return FAIL(error, "%s: a public header is missing: %s", absent->path, absent->absence);
    return files->count || !library_path ||
           find_installed_headers(project, library_path, files, places, error);
}

static SourceFile *supply_from_git(void *context, const char *path, Error *error)
{
    return git_tree_has(context, path) ? git_tree_read(context, path, error) : NULL;
}

bool find_headers_at_revision(Project *project, const char *revision, SourceFiles *files,
                              FileSupplier *supplier, Error *error)
{
    Arena *arena = project->arena;
    Strings folders = {0};
    vec_each (folder, &project->manifest->headers.include_dirs)
        vec_push(arena, &folders, path_absolute(arena, path_join(arena, project->root, *folder)));
    vec_each (input, &project->inputs)
        if (is_own_public_header(*input))
            vec_push(arena, &folders, path_parent(arena, (*input)->path));
    GitTree *tree = git_tree_open(arena, project->root, revision, &folders, error);
    if (!tree)
        return false;
    *supplier = (FileSupplier){supply_from_git, tree};
    vec_each (input, &project->inputs) {
        if (!is_own_public_header(*input) || !git_tree_has(tree, (*input)->path))
            continue;
        vec_push(arena, files, git_tree_read(tree, (*input)->path, error));
        if (!*vec_last(files))
            return false;
    }
    return files->count ||
           FAIL(error, "%s: none of the public headers is tracked at %s", project->root, revision);
}

FrontendOptions frontend_options_for(Arena *arena, const Project *project,
                                     const HeaderSettings *settings, const SourceFiles *files)
{
    const Manifest *manifest = project->manifest;
    FrontendOptions options = {.target = settings->target ? settings->target : target_host(),
                               .is_cxx = manifest->headers.language == LANGUAGE_CXX,
                               .undefines = manifest->headers.undefines,
                               .ignored_includes = manifest->headers.ignored,
                               .export_macro = manifest->headers.export_macro,
                               .beta_macro = manifest->headers.beta_macro};
    /* Another release's header must not pick up this tree's includes. */
    bool is_in_tree = !files->count;
    vec_each (file, files) {
        is_in_tree |=
            project->root && path_below(project->root, path_resolved(arena, (*file)->path));
        options.is_cxx |= manifest->headers.language == LANGUAGE_BY_EXTENSION &&
                          path_has_extension((*file)->path, " .hpp .hh .hxx ");
    }
    vec_each (folder, &settings->include_dirs)
        vec_push(arena, &options.include_dirs, *folder);
    vec_each (folder, &manifest->headers.include_dirs)
        if ((project->root && is_in_tree) || (*folder)[0] == '/')
            vec_push(arena, &options.include_dirs,
                     path_join(arena, project->root ? project->root : ".", *folder));
    vec_each (define, &manifest->headers.defines)
        vec_push(arena, &options.defines, *define);
    vec_each (define, &settings->defines)
        vec_push(arena, &options.defines, *define);
    vec_each (pattern, &manifest->names.public)
        vec_push(arena, &options.watched_names, *pattern);
    vec_each (pattern, &manifest->names.private)
        vec_push(arena, &options.watched_names, *pattern);
    vec_each (macro, &manifest->wrapper.dispatch_macros)
        vec_push(arena, &options.call_markers, macro->name);
    return options;
}

Unit *read_public_headers(Arena *arena, const Project *project, const HeaderSettings *settings,
                          const SourceFiles *files, FileSupplier supplier, bool with_constants,
                          Error *error)
{
    FrontendOptions options = frontend_options_for(arena, project, settings, files);
    options.use_system_headers = true;
    options.supplier = supplier;
    ReadOptions reading = {
        .is_public = true, .stays_in_scope = true, .read_constants = with_constants};
    Frontend *frontend = frontend_new(arena, &options, error);
    return frontend ? frontend_read(frontend, files->items, files->count, &reading, error) : NULL;
}

bool is_promised(const Manifest *manifest, const Declaration *declaration)
{
    return declaration->where.file->is_public && !declaration->is_static &&
           !declaration->is_hidden && !declaration->is_definition &&
           is_public_name(manifest, declaration->symbol) &&
           (declaration->has_c_linkage || declaration->inherits_c_linkage ||
            manifest->names.public.count);
}

Map promises_of(Arena *arena, const Manifest *manifest, const Unit *unit)
{
    Map promised = {0};
    vec_each (declaration, &unit->declarations) {
        if (!is_promised(manifest, declaration))
            continue;
        MapEntry *entry = map_entry(arena, &promised, declaration->symbol);
        const Declaration *known = entry->value;
        if (!known || (known->region && !declaration->region))
            entry->value = declaration;
    }
    return promised;
}
