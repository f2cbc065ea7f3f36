/* Binds imports to definitions as the loader does. Each file's symbols are looked up once,
 * however many programs load it. */
#pragma once

#include "abicheck/plan/programs.h"

typedef struct Definer {
    struct Object *owner;
    const Symbol *symbol;
} Definer;
typedef VEC(Definer) Definitions;

typedef struct Object {
    const Library *library;
    const Definitions **candidates; /* of each import: its namesakes in all the objects */
    const Program *loaded_by;       /* the program that is being bound, if that loads it */
    size_t position;                /* in its order of search */
} Object;

typedef struct Binder {
    Arena *arena;
    VEC(Object *) objects;
    NumberMap object_numbers; /* by the address of the Library, from 1 */
    Map definitions;          /* of each name that something imports */
    const Program *program;
    bool is_musl; /* its loader is */
} Binder;

Binder binder_for(Arena *arena, const Program *programs, size_t count);

/* What follows is asked of this program. */
void binder_enter(Binder *binder, const Program *program);

Object *object_of(const Binder *binder, const Library *library);

/* What the object's import of this index binds to; NULL if nothing. */
const Definer *bind_import(const Binder *binder, const Object *object, size_t index);

/* A loaded definition of the import's name, whatever its version; NULL if there is none. */
const Definer *namesake_of_import(const Binder *binder, const Object *object, size_t index);

/* The object that answers to this name or SONAME; NULL if none was asked for by it. */
const Dependency *dependency_named(const Program *program, const char *name);
