/* Symbols of needed libraries, joined to a side as if they were its own. */
#include "abicheck/link/link.h"
#include "abicheck/model/merge.h"

static Symbol provided_symbol(const Library *provider, size_t index)
{
    Symbol symbol = provider->exports.items[index];
    symbol.provider = provider->file->path;
    /* To a client's copy of a variable, the two are the same. */
    symbol.is_protected |=
        provider->linkage.is_symbolic && symbol.kind == SYMBOL_DATA && !symbol.is_read_only;
    return symbol;
}

void add_provision(Arena *arena, Evidence *evidence, const Provision *provision)
{
    Library *library = arena_clone(arena, evidence->library, sizeof *library);
    Compiled *compiled = arena_clone(arena, evidence->compiled, sizeof *compiled);
    TypeId shift = append_graph(compiled->types, provision->compiled->types);
    VEC(CompiledSymbol) built = {0};
    library->exports = (Symbols){0};
    for (size_t i = 0; i < evidence->library->exports.count; i++) {
        vec_push(arena, &library->exports, evidence->library->exports.items[i]);
        vec_push(arena, &built, compiled->symbols[i]);
    }
    for (size_t i = 0; i < provision->library->exports.count; i++) {
        if (!provision->is_taken[i])
            continue;
        vec_push(arena, &library->exports, provided_symbol(provision->library, i));
        vec_push(arena, &built, provision->compiled->symbols[i]);
        vec_last(&built)->type = shifted_id(vec_last(&built)->type, shift);
    }
    compiled->symbols = built.items;
    evidence->library = library;
    evidence->compiled = compiled;
}

const Abi *with_provision(Arena *arena, const Abi *stored, const Provision *provision)
{
    Abi *abi = arena_clone(arena, stored, sizeof *abi);
    for (size_t i = 0; i < provision->library->exports.count; i++)
        if (provision->is_taken[i])
            vec_push(arena, &abi->entries,
                     (Entry){.symbol = provided_symbol(provision->library, i),
                             .gap = GAP_NOT_DESCRIBED});
    abi_sort(abi);
    return abi;
}
