#include "abicheck/read/transfer/transfer.h"

#include "abicheck/platform/target.h"

#include <string.h>

Transfer transfer_sending(Text *sent)
{
    return (Transfer){.arena = sent->arena, .sent = sent};
}

Transfer transfer_receiving(Arena *arena, Bytes bytes)
{
    return (Transfer){.arena = arena, .left = bytes};
}

/* Whether that much can be received. */
static bool has_left(Transfer *transfer, size_t count, size_t item_size)
{
    if (count > transfer->left.size / item_size)
        transfer->is_garbled = true;
    return !transfer->is_garbled;
}

void transfer_bytes(Transfer *transfer, void *bytes, size_t size)
{
    if (transfer->sent) {
        text_append(transfer->sent, bytes, size);
    } else if (size && has_left(transfer, size, 1)) {
        memcpy(bytes, transfer->left.data, size);
        transfer->left.data += size;
        transfer->left.size -= size;
    } else {
        memset(bytes, 0, size);
    }
}

/* Returns the sender's `number`. */
static size_t transfer_number(Transfer *transfer, size_t number)
{
    transfer_bytes(transfer, &number, sizeof number);
    return number;
}

bool transfer_array(Transfer *transfer, void *pointer, size_t count, size_t item_size)
{
    void *items = NULL;
    if (transfer->sent)
        memcpy((void *)&items, pointer, sizeof items);
    bool is_present = transfer_number(transfer, items != NULL);
    if (!transfer->sent) {
        if (is_present && has_left(transfer, count, item_size))
            items = arena_alloc_array(transfer->arena, count, item_size);
        memcpy(pointer, (void *)&items, sizeof items);
    }
    if (items)
        transfer_bytes(transfer, items, count * item_size);
    return items != NULL;
}

void transfer_string(Transfer *transfer, const char **string)
{
    size_t size = transfer_number(transfer, transfer->sent && *string ? strlen(*string) + 1 : 0);
    if (transfer->sent) {
        if (size)
            text_append(transfer->sent, *string, size - 1);
    } else if (size && has_left(transfer, size - 1, 1)) {
        char *text = arena_alloc(transfer->arena, size);
        transfer_bytes(transfer, text, size - 1);
        *string = text;
    } else {
        *string = NULL;
    }
}

void transfer_strings(Transfer *transfer, Strings *strings)
{
    size_t count = transfer_number(transfer, strings->count);
    if (!transfer->sent) {
        *strings = (Strings){0};
        while (has_left(transfer, count, sizeof(size_t)) && strings->count < count)
            vec_push(transfer->arena, strings, NULL);
    }
    vec_each (string, strings)
        transfer_string(transfer, string);
}

void transfer_keys(Transfer *transfer, const Map **map)
{
    Strings keys = {0};
    if (transfer->sent && *map)
        map_each (entry, *map)
            vec_push(transfer->arena, &keys, entry->key);
    bool is_present = transfer_number(transfer, *map != NULL);
    transfer_strings(transfer, &keys);
    if (transfer->sent)
        return;
    Map *received = NEW(transfer->arena, Map);
    vec_each (key, &keys)
        if (*key)
            map_add(transfer->arena, received, *key, NULL);
    *map = is_present ? received : NULL;
}

/* A file travels when it is first mentioned, and afterwards as its number. */
static void send_file(Transfer *transfer, const SourceFile *file)
{
    uint32_t number = file ? number_map_get(&transfer->file_numbers, (uintptr_t)file) : 0;
    if (!file || number) {
        transfer_number(transfer, number);
        return;
    }
    number = (uint32_t)transfer->file_numbers.count + 1;
    number_map_put(transfer->arena, &transfer->file_numbers, (uintptr_t)file, number);
    transfer_number(transfer, number);
    const char *path = file->path;
    transfer_string(transfer, &path);
    transfer_number(transfer, file->is_public);
}

static const SourceFile *receive_file(Transfer *transfer)
{
    size_t number = transfer_number(transfer, 0);
    if (number <= transfer->files.count)
        return number ? transfer->files.items[number - 1] : NULL;
    SourceFile *file = NEW(transfer->arena, SourceFile);
    transfer_string(transfer, &file->path);
    file->is_public = transfer_number(transfer, 0);
    vec_push(transfer->arena, &transfer->files, file);
    if (!file->path || number != transfer->files.count)
        transfer->is_garbled = true;
    return file;
}

static void transfer_file(Transfer *transfer, const SourceFile **file)
{
    if (transfer->sent)
        send_file(transfer, *file);
    else
        *file = receive_file(transfer);
}

static void transfer_target(Transfer *transfer, const Target **target)
{
    const char *name = transfer->sent ? (*target)->name : NULL;
    transfer_string(transfer, &name);
    if (!transfer->sent)
        *target = target_named(name);
    if (!*target)
        transfer->is_garbled = true;
}

static void relocate_member(Transfer *transfer, Member *member, const Type *owner)
{
    transfer_string(transfer, &member->name);
    transfer_file(transfer, &member->where.file);
    if (owner->kind == TYPE_FUNCTION)
        transfer_string(transfer, &member->default_value);
    else if (member_has_symbol(member))
        transfer_string(transfer, &member->symbol);
}

static void relocate_type(Transfer *transfer, Type *type)
{
    transfer_string(transfer, &type->name);
    transfer_string(transfer, &type->header);
    transfer_string(transfer, &type->convention);
    transfer_file(transfer, &type->where.file);
    if (transfer_array(transfer, (void *)&type->members, type->member_count, sizeof(Member))) {
        for (uint32_t i = 0; i < type->member_count; i++)
            relocate_member(transfer, &type->members[i], type);
    } else if (type->member_count) {
        transfer->is_garbled = true;
    }
}

static void receive_node(Transfer *transfer, TypeGraph *graph, size_t node_count)
{
    Type *type = NEW(transfer->arena, Type);
    transfer_bytes(transfer, type, sizeof *type);
    relocate_type(transfer, type);
    for (uint32_t i = 0; !transfer->is_garbled && i < type_edge_count(type); i++)
        if (*type_edge(type, i) >= node_count)
            transfer->is_garbled = true;
    vec_push(transfer->arena, &graph->nodes, type);
}

static void send_graph(Transfer *transfer, const TypeGraph *graph)
{
    TypeGraph copy = *graph;
    transfer_target(transfer, &copy.target);
    transfer_number(transfer, graph->too_deep);
    vec_each (node, &graph->nodes) {
        transfer_bytes(transfer, *node, sizeof **node);
        relocate_type(transfer, *node);
    }
}

/* The tables that share equal nodes start empty, as after a merge. */
static TypeGraph *receive_graph(Transfer *transfer, size_t node_count)
{
    TypeGraph *graph = NEW(transfer->arena, TypeGraph);
    graph->arena = transfer->arena;
    transfer_target(transfer, &graph->target);
    graph->too_deep = transfer_number(transfer, 0);
    while (graph->nodes.count < node_count && !transfer->is_garbled)
        receive_node(transfer, graph, node_count);
    return graph;
}

static void transfer_graph(Transfer *transfer, TypeGraph **graph)
{
    size_t count = transfer_number(transfer, transfer->sent && *graph ? (*graph)->nodes.count : 0);
    if (!transfer->sent)
        *graph = count ? receive_graph(transfer, count) : NULL;
    else if (*graph)
        send_graph(transfer, *graph);
}

static void relocate_symbol(Transfer *transfer, Symbol *symbol)
{
    transfer_string(transfer, &symbol->name);
    transfer_string(transfer, &symbol->version);
    transfer_string(transfer, &symbol->decorated);
    transfer_string(transfer, &symbol->provider);
}

void transfer_library(Transfer *transfer, const Library **library)
{
    if (!transfer_array(transfer, (void *)library, 1, sizeof **library))
        return;
    Library *fields = (Library *)*library;
    transfer_file(transfer, &fields->file);
    transfer_target(transfer, &fields->target);
    transfer_string(transfer, &fields->soname);
    transfer_string(transfer, &fields->file_version);
    if (!transfer->sent) {
        fields->linkage = (Linkage){0};
        fields->slices = NULL;
        memset(&fields->loaded, 0, sizeof fields->loaded);
    }
    Symbols *exports = &fields->exports;
    transfer_array(transfer, (void *)&exports->items, exports->count, sizeof(Symbol));
    if (!transfer->sent)
        exports->capacity = exports->count;
    vec_each (symbol, exports)
        relocate_symbol(transfer, symbol);
}

void transfer_compiled(Transfer *transfer, Compiled **compiled, size_t symbol_count)
{
    if (!transfer_array(transfer, (void *)compiled, 1, sizeof **compiled))
        return;
    Compiled *fields = *compiled;
    transfer_graph(transfer, &fields->types);
    transfer_string(transfer, &fields->missing_file);
    if (!transfer_array(transfer, (void *)&fields->symbols, symbol_count, sizeof(CompiledSymbol)) ||
        !fields->types) {
        transfer->is_garbled = true;
        return;
    }
    for (size_t i = 0; i < symbol_count; i++) {
        CompiledSymbol *symbol = &fields->symbols[i];
        transfer_file(transfer, &symbol->where.file);
        if (symbol->type >= fields->types->nodes.count || symbol->gap >= GAP_COUNT)
            transfer->is_garbled = true;
    }
}
