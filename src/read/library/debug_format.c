#include "abicheck/read/library/debug_format.h"

#include "abicheck/platform/target.h"

void set_gaps(Compiled *compiled, const Library *library, const bool *wanted, Gap gap)
{
    for (size_t i = 0; i < library->exports.count; i++)
        compiled->symbols[i].gap = wanted[i] ? gap : GAP_NOT_ASKED;
}

Compiled *compiled_with_gap(Arena *arena, const Library *library, const bool *wanted, Gap gap)
{
    Compiled *compiled = NEW(arena, Compiled);
    compiled->types = type_graph_new(arena, library->target);
    compiled->symbols = NEW_ARRAY(arena, CompiledSymbol, library->exports.count);
    set_gaps(compiled, library, wanted, gap);
    return compiled;
}
