/* What a side's debug info is asked for. Behind a C API there may be a whole C++ program, which is
 * neither wanted nor quick to read. */
#include "merged_types.h"

#include "abicheck/link/link.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/itanium.h"

#include <string.h>

bool is_own_cxx(const Library *library, const Strings *public_names, const Symbol *symbol)
{
    return is_mangled(symbol->name) &&
           (!is_function_local(symbol->name) || is_local_variable(symbol)) &&
           is_in_abi(public_names, symbol->name) &&
           (is_standard_library(library->soname) || !is_from_standard_library(symbol));
}

static bool wants_offered(const LinkRequest *request, const Symbol *symbol, OfferedExport offered)
{
    /* The loader makes one variable of the library's copy and a client's. */
    bool is_shared = offered.is_shared || (offered.offer == OFFER_COPY && offered.is_exact &&
                                           symbol->kind != SYMBOL_FUNCTION);
    return is_in_abi(&request->manifest->names.public, symbol->name) &&
           (clients_need(offered.offer) || is_shared ||
            map_has(&request->once_declared, symbol->name));
}

static bool wants(const Evidence *evidence, const LinkRequest *request, const Map *forwarded,
                  const Symbol *symbol)
{
    const Strings *public_names = &request->manifest->names.public;
    if (is_mangled(symbol->name))
        return request->cxx_scope == CXX_SCOPE_WHOLE && request->depth == DEPTH_ABI &&
               is_own_cxx(evidence->library, public_names, symbol);
    if (request->depth == DEPTH_ABI)
        return is_in_abi(public_names, symbol->name);
    if (!symbol->is_default)
        return false;
    if (request->wrapper)
        return map_has(forwarded, symbol->name);
    return map_has(&evidence->promised, symbol->name) ||
           (request->depth == DEPTH_PUBLIC_TYPES &&
            is_public_name(request->manifest, symbol->name));
}

const bool *wanted_types(Arena *arena, const Evidence *evidence, const LinkRequest *request)
{
    Map forwarded = {0};
    if (request->wrapper) {
        vec_each (symbol, &request->wrapper->library->exports)
            if (is_public_name(request->manifest, symbol->name))
                map_add(arena, &forwarded, private_name_of(arena, request->manifest, symbol->name),
                        NULL);
        vec_each (import, &request->wrapper->library->linkage.imports)
            map_add(arena, &forwarded, import->name, NULL);
    }
    const Symbols *exports = &evidence->library->exports;
    bool *wanted = NEW_ARRAY(arena, bool, exports->count);
    for (size_t i = 0; i < exports->count; i++) {
        OfferedExport offered = offered_export(&evidence->offers, i);
        wanted[i] = offered.offer ? wants_offered(request, &exports->items[i], offered)
                                  : wants(evidence, request, &forwarded, &exports->items[i]);
    }
    return wanted;
}

Strings unread_includes(Arena *arena, const Unit *headers)
{
    Map names = {0};
    if (!headers)
        return (Strings){0};
    vec_each (remark, &headers->missing_includes)
        map_add(arena, &names, remark->text, NULL);
    vec_each (name, &headers->absent_system_headers)
        map_add(arena, &names, *name, NULL);
    /* The C library defines a struct in some other file than the one that programs include. */
    if (headers->absent_system_headers.count) {
        map_add(arena, &names, "/usr/include/", NULL);
        map_add(arena, &names, "/bits/", NULL);
    }
    return map_sorted_keys(arena, &names);
}

DebugOptions debug_options_for(Arena *arena, const Evidence *evidence, const LinkRequest *request)
{
    const Unit *headers = request->wrapper ? request->wrapper->headers : evidence->headers;
    Map *open = NEW(arena, Map);
    Map *opaque = NEW(arena, Map);
    Map *copied_by_code = NEW(arena, Map);
    Map *scoped_enums = NEW(arena, Map);
    DebugOptions options = {.open_records = open,
                            .scoped_enums = scoped_enums,
                            .opaque_records = opaque,
                            .copied_by_code = copied_by_code,
                            .missing_includes = unread_includes(arena, headers),
                            .has_headers = headers != NULL,
                            .reads_classes = request->cxx_scope != CXX_SCOPE_NONE};
    for (TypeId id = 0; headers && id < headers->types->nodes.count; id++) {
        const Type *named = type_at(headers->types, id);
        const Type *record = type_resolved(headers->types, id);
        if (named->name && type_is_record(record))
            map_add(arena, record->is_complete ? open : opaque, named->name, NULL);
        if (named->name && named->is_scoped)
            map_add(arena, scoped_enums, named->name, NULL);
        if (named->name && named->is_passed_by_address)
            map_add(arena, copied_by_code, named->name, NULL);
        if (named->name && type_is_tagged(named) && named->is_complete && type_is_public(named))
            vec_push(arena, &options.public_types, named->name);
    }
    map_each (record, &request->revealed)
        map_add(arena, open, record->key, NULL);
    return options;
}

/* NULL unless `id` is a pointer to a record that is named, and was not read. */
static const char *record_behind(const TypeGraph *graph, TypeId id)
{
    const Type *pointer = type_resolved(graph, id);
    const Type *record = type_resolved(graph, pointer->target);
    return pointer->kind == TYPE_POINTER && record->is_unread ? record->name : NULL;
}

Strings pasted_records(Arena *arena, const Evidence *evidence)
{
    const TypeGraph *graph = evidence->compiled->types;
    bool *is_export = NEW_ARRAY(arena, bool, graph->nodes.count);
    for (size_t i = 0; i < evidence->library->exports.count; i++)
        is_export[evidence->compiled->symbols[i].type] = true;
    Map passed_in = {0};
    Map met_elsewhere = {0};
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
        Type *type = type_at(graph, id);
        if (type_is_record(type) && type->is_complete && type->where.file &&
            !is_from_source_file(type) && !strstr(type->where.file->path, "/usr/"))
            return (Strings){0};
        bool is_alias = type->kind == TYPE_TYPEDEF || type->kind == TYPE_QUALIFIED;
        for (uint32_t i = 0; !is_alias && i < type_edge_count(type); i++) {
            const char *name = record_behind(graph, *type_edge(type, i));
            bool is_parameter =
                i && is_export[id] && type->kind == TYPE_FUNCTION && !is_method_type(type);
            if (name)
                map_add(arena, is_parameter ? &passed_in : &met_elsewhere, name, NULL);
        }
    }
    Strings names = {0};
    map_each (entry, &passed_in)
        if (!map_has(&met_elsewhere, entry->key))
            vec_push(arena, &names, entry->key);
    return names;
}
