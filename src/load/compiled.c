/* Asks a library's debug info for the types that the side needs. */
#include "side.h"

#include "abicheck/load/assemble.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/read/debug/debug_info.h"

bool is_in_abi(const Manifest *manifest, const Symbol *symbol)
{
    return !manifest->names.public.count ||
           patterns_select_symbol(&manifest->names.public, symbol->name);
}

static Map forwarding_targets(Arena *arena, const Loaded *wrapper)
{
    Map targets = {0};
    vec_each (symbol, &wrapper->library->exports)
        if (is_public_name(wrapper->manifest, symbol->name))
            map_add(arena, &targets, private_name_of(arena, wrapper->manifest, symbol->name), NULL);
    return targets;
}

static bool wants_type(const Loading *loading, const Map *targets, const Symbol *symbol)
{
    const Side *side = loading->side;
    const Loaded *loaded = loading->loaded;
    if (is_mangled(symbol->name))
        return wants_cxx_type(loading, symbol);
    if (side->depth == DEPTH_ABI)
        return is_in_abi(loaded->manifest, symbol);
    if (!symbol->is_default)
        return false;
    if (side->wrapper)
        return map_has(targets, symbol->name);
    return map_has(&loaded->promised, symbol->name) ||
           (side->depth == DEPTH_PUBLIC_TYPES && is_public_name(loaded->manifest, symbol->name));
}

static Strings debug_dirs_for(const Loading *loading)
{
    Strings folders = {0};
    vec_append(loading->arena, &folders, &loading->side->debug_dirs);
    vec_append(loading->arena, &folders, &loading->loader->debug_dirs);
    return folders;
}

/* Behind a C API over C++ most units are of no interest, and are never inflated. */
static bool needs_most_units(const Library *library)
{
    bool has_c = false;
    bool has_cxx = false;
    vec_each (symbol, &library->exports)
        has_c |= symbol->kind == SYMBOL_FUNCTION && !is_mangled(symbol->name);
    vec_each (import, &library->linkage.imports)
        has_cxx |= is_mangled(import->name);
    return has_c != has_cxx;
}

void start_reading_types(Loading *loading)
{
    const Library *library = loading->loaded->library;
    if (!library || !loading->headers.count || loading->side->depth != DEPTH_ABI ||
        !needs_most_units(library))
        return;
    Strings folders = debug_dirs_for(loading);
    loading->early_worker = start_reading_ahead(loading->arena, library, &folders);
}

static void list_header_types(Arena *arena, const Unit *headers, const Map *revealed,
                              DebugOptions *options)
{
    Map *open = NEW(arena, Map);
    Map *opaque = NEW(arena, Map);
    Map *copied_by_code = NEW(arena, Map);
    for (TypeId id = 0; headers && id < headers->types->nodes.count; id++) {
        const Type *named = type_at(headers->types, id);
        const Type *record = type_resolved(headers->types, id);
        if (named->name && type_is_record(record))
            map_add(arena, record->is_complete ? open : opaque, named->name, NULL);
        if (named->name && named->is_passed_by_address)
            map_add(arena, copied_by_code, named->name, NULL);
        if (named->name && type_is_tagged(named) && named->is_complete && named->is_public)
            vec_push(arena, &options->public_types, named->name);
    }
    for (size_t i = 0; revealed && i < revealed->entries.count; i++)
        map_add(arena, open, revealed->entries.items[i].key, NULL);
    options->open_records = open;
    options->opaque_records = opaque;
    options->copied_by_code = copied_by_code;
}

const Compiled *read_types_of(Loading *loading, const Library *library, const bool *wanted)
{
    const Side *side = loading->side;
    const Unit *headers = side->wrapper ? side->wrapper->headers : loading->loaded->headers;
    DebugOptions options = {.debug_dirs = debug_dirs_for(loading),
                            .missing_includes = missing_include_names(loading->arena, headers),
                            .jobs = loading->jobs,
                            .has_headers = headers != NULL,
                            .wants_locations = side->wants_locations,
                            .reads_classes = loading->cxx_scope != CXX_SCOPE_NONE};
    list_header_types(loading->arena, headers, loading->revealed, &options);
    Worker *worker = library == loading->loaded->library ? loading->early_worker : NULL;
    if (worker)
        loading->early_worker = NULL;
    return read_compiled(loading->arena, library, wanted, &options, worker, &loading->error);
}

bool read_types(Loading *loading)
{
    const Side *side = loading->side;
    Loaded *loaded = loading->loaded;
    const Symbols *exports = &loaded->library->exports;
    Map targets = side->wrapper ? forwarding_targets(loading->arena, side->wrapper) : (Map){0};
    bool *wanted = NEW_ARRAY(loading->arena, bool, exports->count);
    for (size_t i = 0; i < exports->count; i++)
        wanted[i] = offered_export(&loading->offers, i).offer
                        ? wants_offered_type(loading, i)
                        : wants_type(loading, &targets, &exports->items[i]);
    loaded->compiled = read_types_of(loading, loaded->library, wanted);
    return loaded->compiled != NULL;
}
