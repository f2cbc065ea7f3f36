/*
 * Reads the classes that a C++ library's exports lead to, and finds the exports that no client can
 * name.
 *
 * With headers, they say which exports are public. Without them, an export is private if its name
 * has a class that only a source file defines, as `Engine::Impl::run()` has. Its types are then not
 * read.
 */
#include "reach.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/os/worker.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/itanium.h"

#include <string.h>

static ClassReach reach_of(const Symbol *symbol)
{
    return symbol->is_weak ? REACH_CLASS_INSIDE : REACH_CLASS;
}

static void read_export(RecordReader *reader, const Symbol *symbol, const CompiledSymbol *result)
{
    /* A vtable or typeinfo does not hold its class by value. */
    bool is_table = is_class_table(symbol->name);
    read_reached_records(reader,
                         is_table ? type_pointer(reader->types, result->type) : result->type,
                         reach_of(symbol));
}

/* Whether a private class is among the scopes or the template arguments in `name`. */
static bool mentions_private_class(RecordReader *reader, const char *name, size_t length,
                                   ClassReach reach)
{
    Arena scratch = {0};
    bool is_found = false;
    for (size_t start = 0, end = 0; end < length && !is_found; start = ++end) {
        while (end < length && is_word_char(name[end]) && !is_found) {
            while (is_word_char(name[end]))
                end++;
            const char *scope = arena_substring(&scratch, name + start, end - start);
            is_found = (reader->owns_standard || !is_standard_name(scope)) &&
                       is_private_class(reader, type_defined_as(reader, scope), reach);
            end += starts_with(name + end, "::") ? strlen("::") : 0;
        }
    }
    arena_release(&scratch);
    return is_found;
}

/* The class that a value is, or leads to. */
static TypeId class_of_value(const TypeGraph *graph, TypeId id)
{
    while (type_at(graph, id)->target && type_at(graph, id)->kind != TYPE_FUNCTION)
        id = type_at(graph, id)->target;
    return id;
}

static bool depends_on_private_class(RecordReader *reader, TypeId value)
{
    const Type *record = type_at(reader->types, class_of_value(reader->types, value));
    return type_is_record(record) && record->name &&
           mentions_private_class(reader, record->name, strlen(record->name), REACH_CLASS_INSIDE);
}

/*
 * An `extern template` may give clients `Pointer<Impl>::reset()` while Impl stays private. This
 * reads the function's other types. Returns false if it passes a private class by value, which no
 * client could do.
 */
static bool read_around_private_classes(RecordReader *reader, TypeId id)
{
    Type *function = type_at(reader->types, id);
    if (function->kind != TYPE_FUNCTION)
        return false;
    for (uint32_t i = 0; i < type_edge_count(function); i++) {
        TypeId value = *type_edge(function, i);
        if (!depends_on_private_class(reader, value))
            read_reached_records(reader, value, REACH_CLASS_INSIDE);
        else if (type_is_record(type_resolved(reader->types, value)))
            return false;
    }
    return true;
}

/* For a library without headers. A strong symbol that has a version is meant for clients anyway. */
static void read_unless_private(RecordReader *reader, const Symbol *symbol, CompiledSymbol *result)
{
    const TypeGraph *graph = reader->types;
    const Type *function = type_at(graph, result->type);
    bool is_method = is_method_type(function);
    bool is_private =
        is_method && is_private_class(reader, class_of_value(graph, function->members[0].type),
                                      reach_of(symbol));
    bool is_instance_over_private = false;
    if (!is_private && (symbol->is_weak || !is_method)) {
        Arena scratch = {0};
        const char *name = demangled_without_result(&scratch, symbol->name);
        /* A public function may well take a handle to a private class. */
        is_private = mentions_private_class(reader, name, strcspn(name, "(<"), reach_of(symbol));
        is_instance_over_private =
            !is_private && symbol->is_weak && strchr(name, '<') &&
            mentions_private_class(reader, name, strlen(name), REACH_CLASS_INSIDE);
        arena_release(&scratch);
    }
    if (is_instance_over_private)
        is_private = !result->where.file || is_source_path(result->where.file->path) ||
                     !read_around_private_classes(reader, result->type);
    if (is_private && (symbol->is_weak || !symbol->version))
        *result = (CompiledSymbol){.gap = GAP_NOT_ASKED, .is_private = true};
    else if (!is_instance_over_private)
        read_export(reader, symbol, result);
}

/* A vtable or typeinfo stands for its class, which may be all that tells of an exception or an
 * interface. The others follow from their names. */
static void type_compiler_made(RecordReader *reader, const Symbol *symbol, CompiledSymbol *result)
{
    TypeId type = NO_TYPE;
    if (is_vtable(symbol->name) || is_typeinfo(symbol->name))
        type = type_defined_as(reader, type_name_of_table(reader->scratch, symbol->name));
    if (!type && (is_vtable(symbol->name) || is_typeinfo_of_own_class(symbol->name)))
        result->gap = GAP_ONLY_DECLARED;
    else
        *result = (CompiledSymbol){.type = type ? type : ID_VOID,
                                   .where = type_at(reader->types, type)->where};
}

/* Strong symbols go before weak ones: a class that one export has opened is private to no other. */
void read_exported_classes(RecordReader *reader, const Library *library, const bool *wanted,
                           Compiled *compiled)
{
    const Symbols *exports = &library->exports;
    bool has_types = false;
    bool needs_types = false;
    reader->has_own_headers |= reader->options->has_headers;
    for (size_t i = 0; i < exports->count; i++) {
        if (!wanted[i] || is_compiler_made(exports->items[i].name))
            continue;
        needs_types = true;
        has_types |= compiled->symbols[i].gap == GAP_NONE;
        if (!exports->items[i].is_weak)
            note_handles(reader, compiled->symbols[i].type);
    }
    for (int are_weak = 0; are_weak < 2; are_weak++) {
        for (size_t i = 0; i < exports->count; i++) {
            const Symbol *symbol = &exports->items[i];
            worker_step(i, exports->count);
            if (!wanted[i] || !is_mangled(symbol->name) || symbol->is_weak != are_weak)
                continue;
            if ((has_types || !needs_types) && is_compiler_made(symbol->name))
                type_compiler_made(reader, symbol, &compiled->symbols[i]);
            if (reader->options->has_headers)
                read_export(reader, symbol, &compiled->symbols[i]);
            else
                read_unless_private(reader, symbol, &compiled->symbols[i]);
        }
    }
    read_declared_classes(reader);
    for (size_t i = 0; i < exports->count; i++)
        if (wanted[i] && !is_mangled(exports->items[i].name))
            read_reached_records(reader, compiled->symbols[i].type, reach_of_c_export(reader));
}
