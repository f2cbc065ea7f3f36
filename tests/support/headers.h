/* Reads a header from the scratch folder with our own front end. */
#pragma once

#include "support/scratch.h"

#include "abicheck/read/c/frontend.h"

#include <criterion/criterion.h>

static inline const TypeGraph *types_of_header(Arena *arena, const char *path, const Target *target)
{
    Error error = {0};
    const char *text = read_file(path);
    SourceFile *file = source_file_from(arena, path, text, strlen(text), &error);
    Tree disk = {.arena = arena};
    FrontendOptions options = {.target = target, .tree = &disk};
    Frontend *frontend = frontend_new(arena, &options, &error);
    const Unit *unit = frontend_read(frontend, &file, 1, &(ReadOptions){.is_public = true}, &error);
    cr_assert_not_null(unit, "%s", error.message);
    return unit->types;
}

/* The struct, union, enum or typedef of this name. */
static inline TypeId type_called(const TypeGraph *graph, const char *name)
{
    TypeId id = (TypeId)graph->nodes.count - 1;
    while (id && !same_string(type_at(graph, id)->name, name))
        id--;
    cr_assert(id, "no type is called %s", name);
    return id;
}
