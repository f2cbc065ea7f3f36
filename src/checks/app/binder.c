#include "abicheck/checks/app/binder.h"

#include "abicheck/platform/binding.h"

Object *object_of(const Binder *binder, const Library *library)
{
    uint32_t number = number_map_get(&binder->object_numbers, (uintptr_t)library);
    return number && number <= binder->objects.count ? binder->objects.items[number - 1] : NULL;
}

static void add_object(Binder *binder, const Library *library)
{
    Arena *arena = binder->arena;
    Object *object = NEW(arena, Object);
    object->library = library;
    object->candidates = NEW_ARRAY(arena, const Definitions *, library->linkage.imports.count);
    for (size_t i = 0; i < library->linkage.imports.count; i++) {
        MapEntry *entry =
            map_entry(arena, &binder->definitions, library->linkage.imports.items[i].name);
        if (!entry->value)
            entry->value = NEW(arena, Definitions);
        object->candidates[i] = entry->value;
    }
    vec_push(arena, &binder->objects, object);
    number_map_put(arena, &binder->object_numbers, (uintptr_t)library,
                   (uint32_t)binder->objects.count);
}

static void add_definitions(Binder *binder, Object *object, const Symbols *symbols)
{
    vec_each (symbol, symbols) {
        Definitions *definitions = map_get(&binder->definitions, symbol->name);
        if (definitions)
            vec_push(binder->arena, definitions, (Definer){object, symbol});
    }
}

Binder binder_for(Arena *arena, const Program *programs, size_t count)
{
    Binder binder = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        vec_each (dependency, &programs[i].objects)
            if (dependency->library && !object_of(&binder, dependency->library))
                add_object(&binder, dependency->library);
    vec_each (object, &binder.objects) {
        add_definitions(&binder, *object, &(*object)->library->exports);
        add_definitions(&binder, *object, &(*object)->library->linkage.housekeeping);
    }
    return binder;
}

/*
 * Objects are searched in the order of their `position`. Object N has 2N + 1, which leaves 2N for
 * its filtees: those are searched just before it.
 */
void binder_enter(Binder *binder, const Program *program)
{
    binder->program = program;
    binder->is_musl = is_for_musl(program->objects.items[0].library);
    for (size_t i = program->objects.count; i-- > 0;) {
        const Dependency *dependency = &program->objects.items[i];
        if (!dependency->library)
            continue;
        Object *object = object_of(binder, dependency->library);
        object->loaded_by = program;
        object->position = dependency->is_filtee ? 2 * dependency->needed_by : 2 * i + 1;
    }
}

/* A library with no table of versions at all cannot serve a version that was asked of it by name:
 * the loader stops at an assertion. */
static bool serves_without_version(const Binder *binder, const Import *import, const Library *owner)
{
    if (owner->linkage.version_nodes.count || owner->linkage.version_needs.count)
        return true;
    const Dependency *named = dependency_named(binder->program, import->library);
    return !named || named->library != owner;
}

static bool serves(const Binder *binder, const Import *import, const Definer *definition)
{
    const Symbol *symbol = definition->symbol;
    if (binder->is_musl)
        return symbol->is_default;
    return symbol_serves(symbol, import->version) &&
           (symbol->version || !import->version ||
            serves_without_version(binder, import, definition->owner->library));
}

const Definer *bind_import(const Binder *binder, const Object *object, size_t index)
{
    const Import *import = &object->library->linkage.imports.items[index];
    const Definer *first = NULL;
    vec_each (definition, object->candidates[index])
        if (definition->owner->loaded_by == binder->program &&
            (!first || definition->owner->position < first->owner->position) &&
            serves(binder, import, definition))
            first = definition;
    return first;
}

const Definer *namesake_of_import(const Binder *binder, const Object *object, size_t index)
{
    vec_each (definition, object->candidates[index])
        if (definition->owner->loaded_by == binder->program)
            return definition;
    return NULL;
}

const Dependency *dependency_named(const Program *program, const char *name)
{
    vec_each (dependency, &program->objects)
        if (name && (same_string(dependency->name, name) ||
                     (dependency->library && same_string(dependency->library->soname, name))))
            return dependency;
    return NULL;
}
