#include "abicheck/read/library/debug_format.h"

#include "abicheck/model/merge.h"
#include "abicheck/os/path.h"
#include "abicheck/platform/target.h"

SourceFile *debug_source_file(Arena *arena, const char *path)
{
    if (path[0] == '/')
        path = path_for_display(arena, path_absolute(arena, path));
    while (starts_with(path, "./"))
        path += strlen("./");
    return source_file_named(arena, arena_string(arena, path));
}

void set_gaps(Compiled *compiled, const Library *library, const bool *wanted, Gap gap)
{
    for (size_t i = 0; i < library->exports.count; i++)
        if (!wanted[i])
            compiled->symbols[i].gap = GAP_NOT_ASKED;
        else
            compiled->symbols[i].gap =
                library->exports.items[i].is_reexported ? GAP_REEXPORTED : gap;
}

Compiled *compiled_with_gap(Arena *arena, const Library *library, const bool *wanted, Gap gap)
{
    Compiled *compiled = NEW(arena, Compiled);
    compiled->types = type_graph_new(arena, library->target);
    compiled->symbols = NEW_ARRAY(arena, CompiledSymbol, library->exports.count);
    set_gaps(compiled, library, wanted, gap);
    return compiled;
}

void keep_distinct_types(Compiled *compiled, size_t symbol_count)
{
    TypeGraph *graph = compiled->types;
    const TypeId *merged = merge_equal_types(graph);
    bool *is_kept = NEW_ARRAY(graph->arena, bool, graph->nodes.count);
    for (TypeId id = 0; id < graph->nodes.count; id++)
        is_kept[merged[id]] = true;
    TypeId *new_ids = NEW_ARRAY(graph->arena, TypeId, graph->nodes.count);
    TypeId kept = 0;
    for (TypeId id = 0; id < graph->nodes.count; id++) {
        if (id >= BUILTIN_TYPE_COUNT && !is_kept[id])
            continue;
        new_ids[id] = kept;
        graph->nodes.items[kept++] = type_at(graph, id);
    }
    graph->nodes.count = kept;
    graph->unknowns = (Map){0};
    vec_each (node, &graph->nodes)
        for (uint32_t i = 0; i < type_edge_count(*node); i++)
            *type_edge(*node, i) = new_ids[*type_edge(*node, i)];
    for (size_t i = 0; i < symbol_count; i++)
        compiled->symbols[i].type = new_ids[merged[compiled->symbols[i].type]];
}
