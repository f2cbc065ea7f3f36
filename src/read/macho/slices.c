#include "slices.h"

#include "abicheck/base/text.h"
#include "abicheck/platform/symbol_names.h"

#include <stdlib.h>

Library *slice_for(Arena *arena, NewSlices *slices, const Library *blank, const Target *target)
{
    for (size_t i = 0; i < slices->count; i++)
        if (slices->items[i]->target == target)
            return slices->items[i];
    Library *slice = arena_clone(arena, blank, sizeof *blank);
    slice->target = target;
    vec_push(arena, slices, slice);
    return slice;
}

/* By the table of targets, so that no result hangs on the order in the file. */
static int by_target(const void *a, const void *b)
{
    return (*(const Library *const *)a)->target < (*(const Library *const *)b)->target ? -1 : 1;
}

void link_slices(Arena *arena, NewSlices *slices, Library *first)
{
    vec_sort(slices, by_target);
    *first = *slices->items[0];
    slices->items[0] = first;
    Libraries *all = slices->count > 1 ? NEW(arena, Libraries) : NULL;
    for (size_t i = 0; all && i < slices->count; i++) {
        slices->items[i]->slices = all;
        vec_push(arena, all, slices->items[i]);
    }
}

const char *without_underscore(const char *name)
{
    return name + (name[0] == '_' && name[1]);
}

void add_macho_export(Arena *arena, Library *library, Symbol symbol)
{
    /* Those with `$ld$` are orders to the linker. */
    if (starts_with(symbol.name, "$ld$") || starts_with(symbol.name, "__mh_") || !symbol.name[0])
        return;
    symbol.name = arena_string(arena, without_underscore(symbol.name));
    symbol.is_default = true;
    if (!is_toolchain_name(symbol.name))
        vec_push(arena, &library->exports, symbol);
}
