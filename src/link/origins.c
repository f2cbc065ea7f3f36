/* A header goes by its file's name. Namesakes keep as many folders as tell them apart, so
 * /src/a/box.h, /src/a/util.h and /src/b/util.h are box.h, a/util.h and b/util.h. */
#include "merged_types.h"

#include <string.h>

typedef struct HeaderOrigin {
    const char *path;
    const char **header;
} HeaderOrigin;
typedef VEC(HeaderOrigin) HeaderOrigins;

static void add_origin(Arena *arena, HeaderOrigins *origins, Location where, const char **header)
{
    if (where.file)
        vec_push(arena, origins, (HeaderOrigin){where.file->path, header});
}

/* The end of `path` that has one more folder than `end`. */
static const char *longer_end(const char *path, const char *end)
{
    if (end > path)
        end--;
    while (end > path && end[-1] != '/')
        end--;
    return end;
}

/* Gives each path in `names` its name. */
static void name_headers(Arena *scratch, Map *names)
{
    Map uses = {0};
    map_each (entry, names) {
        for (const char *end = strchr(entry->key, '\0'); end > entry->key;) {
            end = longer_end(entry->key, end);
            map_count_up(scratch, &uses, end);
        }
    }
    map_each (entry, names) {
        const char *end = longer_end(entry->key, strchr(entry->key, '\0'));
        while (end > entry->key && map_number(&uses, end) > 1)
            end = longer_end(entry->key, end);
        entry->value = (void *)end;
    }
}

static int by_header_and_offset(const void *a, const void *b)
{
    const Constant *first = a;
    const Constant *second = b;
    int order = strcmp(first->header, second->header);
    if (!order && first->where.offset != second->where.offset)
        return first->where.offset < second->where.offset ? -1 : 1;
    return order ? order : strcmp(first->name, second->name);
}

void note_origins(Arena *arena, Abi *abi)
{
    Arena scratch = {0};
    HeaderOrigins origins = {0};
    vec_each (type, &abi->types->nodes)
        if (type_is_public(*type))
            add_origin(&scratch, &origins, (*type)->where, &(*type)->header);
    vec_each (constant, &abi->constants)
        add_origin(&scratch, &origins, constant->where, &constant->header);
    vec_each (code, &abi->inline_code)
        add_origin(&scratch, &origins, code->where, &code->header);
    Map names = {0};
    vec_each (origin, &origins)
        map_add(&scratch, &names, origin->path, NULL);
    name_headers(&scratch, &names);
    map_each (entry, &names)
        entry->value = arena_string(arena, entry->value);
    vec_each (origin, &origins)
        *origin->header = map_get(&names, origin->path);
    arena_release(&scratch);

    vec_sort(&abi->constants, by_header_and_offset);
    for (size_t i = 1; i < abi->constants.count; i++) {
        Constant *constant = &abi->constants.items[i];
        if (constant->header == constant[-1].header)
            constant->order = constant[-1].order + 1;
    }
}
