#include "abicheck/read/lists/name_list.h"

#include "abicheck/base/lines.h"

/* Plain lists are format 1. A later format would announce itself with this comment. */
static const char version_comment[] = "# abicheck-list ";

NameList *name_list_parse(Arena *arena, const SourceFile *file, Error *error)
{
    if (starts_with(file->text, version_comment) &&
        strtoul(file->text + strlen(version_comment), NULL, 10) != 1) {
        error_set(error, "%s:1: this list is in a newer format; upgrade abicheck", file->path);
        return NULL;
    }
    NameList *list = NEW(arena, NameList);
    list->file = file;
    Lines lines = {.file = file};
    for (const char *name; (name = next_content_line(arena, &lines));) {
        Location where = {file, lines.number, lines.offset};
        map_add(arena, &list->names, name, arena_clone(arena, &where, sizeof where));
    }
    return list;
}

bool name_list_has(const NameList *list, const char *name)
{
    return list && map_has(&list->names, name);
}

const Map *name_list_names(const NameList *list)
{
    static const Map none = {0};
    return list ? &list->names : &none;
}

Location name_list_location(const NameList *list, const char *name)
{
    const Location *where = map_get(&list->names, name);
    return where ? *where : (Location){.file = list->file};
}

const NameList *names_absent_from(Arena *arena, const Abi *abi, const NameList *list)
{
    Map present = {0};
    for (size_t i = 0; list && i < abi->entries.count; i++)
        map_add(arena, &present, abi->entries.items[i].symbol.name, NULL);
    NameList *absent = NEW(arena, NameList);
    map_each (entry, name_list_names(list))
        if (!map_has(&present, entry->key))
            map_add(arena, &absent->names, entry->key, entry->value);
    return absent;
}
