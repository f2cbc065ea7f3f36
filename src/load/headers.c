/* Reads a side's public headers as one unit. */
#include "side.h"

#include "abicheck/load/folder.h"

static void append_all(Arena *arena, Strings *strings, const Strings *more)
{
    vec_each (string, more)
        vec_push(arena, strings, *string);
}

static bool is_read_as_cxx(const Loading *loading)
{
    const Manifest *manifest = loading->project->manifest;
    if (manifest->headers.language != LANGUAGE_BY_EXTENSION)
        return manifest->headers.language == LANGUAGE_CXX;
    vec_each (file, &loading->headers)
        if (header_kind((*file)->path) == HEADER_CXX)
            return true;
    return loading->side->is_beside_copies && loading->side->depth < DEPTH_ABI &&
           project_has_cxx_stubs(loading->project);
}

FrontendOptions frontend_options_of(const Loading *loading)
{
    Arena *arena = loading->arena;
    const Side *side = loading->side;
    const Manifest *manifest = loading->project->manifest;
    /* Copies are compared with one another by name, and need no system header. A baseline and a
     * snapshot do, since the system's macros shape them. */
    bool only_meets_copies =
        side->is_beside_copies && side->depth < DEPTH_ABI && manifest->names.private_suffix;
    FrontendOptions options = {.target = loading->target,
                               .is_cxx = is_read_as_cxx(loading),
                               .use_system_headers = !only_meets_copies,
                               .include_dirs = loading->include_dirs,
                               .undefines = manifest->headers.undefines,
                               .ignored_includes = manifest->headers.ignored,
                               .export_macro = manifest->headers.export_macro,
                               .beta_macro = manifest->headers.beta_macro,
                               .tree = loading->tree};
    append_all(arena, &options.defines, &manifest->headers.defines);
    append_all(arena, &options.defines, &loading->loader->defines);
    append_all(arena, &options.watched_names, &manifest->names.public);
    append_all(arena, &options.watched_names, &manifest->names.private);
    vec_each (macro, &manifest->wrapper.dispatch_macros)
        vec_push(arena, &options.call_markers, macro->name);
    return options;
}

bool parse_headers(Loading *loading)
{
    Loaded *loaded = loading->loaded;
    FrontendOptions options = frontend_options_of(loading);
    ReadOptions reading = {.is_public = true,
                           .stays_in_scope = true,
                           .read_constants = loading->side->depth == DEPTH_ABI};
    vec_each (input, &loading->project->inputs)
        if (loading->has_project_headers && input_has_role(*input, ROLE_PUBLIC_HEADER))
            append_all(loading->arena, &reading.defines, &(*input)->artifact->defines);
    loaded->is_cxx = options.is_cxx;
    loaded->frontend = frontend_new(loading->arena, &options, &loading->error);
    if (loaded->frontend)
        loaded->headers = frontend_read(loaded->frontend, loading->headers.items,
                                        loading->headers.count, &reading, &loading->error);
    return loaded->headers != NULL;
}

bool is_promised(const Manifest *manifest, const Declaration *declaration)
{
    return declaration->where.file->is_public && !declaration->is_static &&
           !declaration->is_hidden && !declaration->is_definition &&
           is_public_name(manifest, declaration->symbol) &&
           (declaration->has_c_linkage || declaration->inherits_c_linkage ||
            manifest->names.public.count);
}

/* Of several declarations, one that is sure to be there wins. */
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
