/* Reads a side's public headers as one unit. */
#include "side.h"

#include "abicheck/load/load.h"
#include "abicheck/model/file_kinds.h"

static void append_all(Arena *arena, Strings *strings, const Strings *more)
{
    vec_append(arena, strings, more);
}

static bool is_read_as_cxx(const Loading *loading)
{
    const Manifest *manifest = loading->project->manifest;
    if (loading->is_cxx || is_plainly_cxx(loading))
        return true;
    if (manifest->headers.language != LANGUAGE_BY_EXTENSION)
        return manifest->headers.language == LANGUAGE_CXX;
    vec_each (file, &loading->headers)
        if (header_kind((*file)->path) == HEADER_CXX)
            return true;
    return loading->side->is_beside_copies && loading->side->depth < DEPTH_ABI &&
           project_has_cxx_stubs(loading->project);
}

const char *sysroot_of(const Loading *loading)
{
    const Loader *loader = loading->loader;
    const char *stated = loader->manifest->headers.sysroot;
    if (loader->sysroot || !stated)
        return loader->sysroot;
    const char *root = loader->project->root;
    return root ? path_join(loading->arena, root, stated) : stated;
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
                               .excluded_headers = excluded_headers(loading),
                               .sysroot = sysroot_of(loading),
                               .export_macro = manifest->headers.export_macro,
                               .beta_macro = manifest->headers.beta_macro,
                               .tree = loading->tree,
                               .readable_folders = readable_folders(loading)};
    append_all(arena, &options.defines, &manifest->headers.defines);
    append_all(arena, &options.defines, &loading->loader->defines);
    append_all(arena, &options.watched_names, &manifest->names.public);
    append_all(arena, &options.watched_names, &manifest->names.private);
    vec_each (macro, &manifest->wrapper.dispatch_macros)
        vec_push(arena, &options.call_markers, macro->name);
    return options;
}

static const Omission *first_omission(const Omissions *omissions, OmissionKind kind)
{
    vec_each (omission, omissions)
        if (omission->kind == kind)
            return omission;
    return NULL;
}

/* Chooses the files to read the folders from. A folder of nothing but C++ is read as that. */
static bool survey_folders(Loading *loading, FrontendOptions *options, const ReadOptions *reading,
                           SourceFiles *entries)
{
    Survey survey;
    if (!survey_headers(loading->arena, options, reading, &loading->named, &survey,
                        &loading->error))
        return false;
    if (!survey.entries.count && !options->is_cxx &&
        loading->project->manifest->headers.language == LANGUAGE_BY_EXTENSION &&
        first_omission(&survey.omissions, OMITTED_CXX)) {
        options->is_cxx = true;
        return survey_folders(loading, options, reading, entries);
    }
    *entries = survey.entries;
    vec_append(loading->arena, &loading->omissions, &survey.omissions);
    if (entries->count)
        return true;
    const Omission *first = survey.omissions.items;
    return FAIL(&loading->error, "%s; no other header in the folder can be read either",
                first->cause ? first->cause : first->file->path);
}

const char *left_out_remark(Arena *arena, const Omission *omission)
{
    return arena_printf(arena, "all of %s, which cannot be read", path_name(omission->file->path));
}

static void note_omissions(const Loading *loading, Unit *unit)
{
    vec_each (omission, &loading->omissions) {
        unit->offers_cxx |= omission->kind == OMITTED_CXX;
        unit->outline.is_partial |= omission->kind == OMITTED_UNREADABLE;
        if (omission->kind == OMITTED_UNREADABLE)
            vec_push(loading->arena, &unit->passed_over,
                     (Remark){left_out_remark(loading->arena, omission), {.file = omission->file}});
    }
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
    if (!check_sysroot(options.sysroot, &loading->error))
        return false;
    SourceFiles entries = loading->headers;
    if (loading->folders.count) {
        reading.folders = loading->folders;
        reading.found = loading->headers;
        if (!survey_folders(loading, &options, &reading, &entries))
            return false;
    }
    loaded->is_cxx = options.is_cxx;
    loaded->frontend = frontend_new(loading->arena, &options, &loading->error);
    Unit *unit = loaded->frontend ? frontend_read(loaded->frontend, entries.items, entries.count,
                                                  &reading, &loading->error)
                                  : NULL;
    if (unit)
        note_omissions(loading, unit);
    if (unit && unit->outline.abi_tag.file && !loaded->library)
        vec_push(loading->arena, &unit->passed_over,
                 (Remark){"abi_tag, whose change only the symbols of a library show",
                          unit->outline.abi_tag});
    loaded->headers = unit;
    return unit != NULL;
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
