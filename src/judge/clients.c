#include "abicheck/judge/clients.h"

#include "abicheck/base/path.h"
#include "abicheck/base/vec.h"

typedef VEC(const Import *) ClientImports;

static void add_client(Arena *arena, Clients *clients, const Library *client)
{
    vec_each (name, &client->linkage.needed)
        map_add(arena, &clients->needed, path_name(*name), NULL);
    vec_each (import, &client->linkage.imports) {
        ClientImports *list = MAP_SLOT(arena, &clients->imports, import->name, ClientImports);
        vec_push(arena, list, import);
    }
}

void add_program(Arena *arena, Clients *clients, const Dependencies *objects, const Map *compared)
{
    for (size_t i = 0; i < objects->count; i++) {
        const Dependency *object = &objects->items[i];
        if (i && map_has(compared, path_name(object->name)))
            continue;
        if (object->library)
            add_client(arena, clients, object->library);
        else if (!strings_contain(&clients->unread, object->name))
            vec_push(arena, &clients->unread, object->name);
    }
}

Reliance reliance_on(const Clients *clients, const Symbol *symbol)
{
    const ClientImports *imports = map_get(&clients->imports, symbol->name);
    Reliance reliance = NOT_IMPORTED;
    for (size_t i = 0; imports && i < imports->count && reliance != IMPORTED; i++) {
        const Import *import = imports->items[i];
        if (!import->version || !symbol->version || same_string(import->version, symbol->version))
            reliance = import->is_weak ? WEAKLY_IMPORTED : IMPORTED;
    }
    return reliance;
}
