/* A name that matches a pattern holds each of the pattern's literal parts. So a pattern is filed
 * under one of them, the one that the fewest others have, and a name looks up its own substrings.
 * `box_*_12` is filed under "_12" if many patterns start with "box_". */
#include "abicheck/base/pattern_index.h"

#include "abicheck/base/text.h"

#include <string.h>

/* The first is what the pattern starts with, and may be empty. None comes from after a `[` or a
 * backslash, where a character may not stand for itself. */
static Strings literal_parts(Arena *arena, const char *pattern)
{
    Strings parts = {0};
    for (const char *at = pattern;; at++) {
        size_t length = strcspn(at, "*?[\\");
        if (length || at == pattern)
            vec_push(arena, &parts, arena_substring(arena, at, length));
        at += length;
        if (*at != '*' && *at != '?')
            return parts;
    }
}

static void file_under(Arena *arena, Map *map, const char *key, size_t position)
{
    Indexes *list = MAP_SLOT(arena, map, key, Indexes);
    vec_push(arena, list, (uint32_t)position);
}

static void add_key(Arena *arena, Keys *keys, const char *key, size_t position)
{
    file_under(arena, &keys->patterns, key, position);
    for (size_t i = 0; i < keys->lengths.count; i++)
        if (keys->lengths.items[i] == strlen(key))
            return;
    vec_push(arena, &keys->lengths, (uint32_t)strlen(key));
}

PatternIndex pattern_index_of(Arena *arena, const Strings *patterns)
{
    PatternIndex index = {0};
    Strings *parts = NEW_ARRAY(arena, Strings, patterns->count);
    Map uses = {0};
    for (size_t i = 0; i < patterns->count; i++) {
        parts[i] = literal_parts(arena, patterns->items[i]);
        vec_each (part, &parts[i])
            map_count_up(arena, &uses, *part);
    }
    for (size_t i = 0; i < patterns->count; i++) {
        const char *start = "";
        const char *rarest = start;
        vec_each (part, &parts[i]) {
            if (part == parts[i].items)
                rarest = start = *part;
            else if (map_number(&uses, *part) < map_number(&uses, rarest))
                rarest = *part;
        }
        if (same_string(rarest, patterns->items[i]))
            file_under(arena, &index.names, rarest, i);
        else
            add_key(arena, rarest == start ? &index.starts : &index.insides, rarest, i);
    }
    return index;
}

static void look_up(Arena *arena, const Map *map, const char *key, size_t length, Indexes *found)
{
    const MapEntry *entry = map_find(map, key, length);
    if (entry)
        vec_append(arena, found, (const Indexes *)entry->value);
}

void find_candidates(Arena *arena, const PatternIndex *index, const char *name, Indexes *found)
{
    size_t size = strlen(name);
    look_up(arena, &index->names, name, size, found);
    vec_each (length, &index->starts.lengths)
        if (*length <= size)
            look_up(arena, &index->starts.patterns, name, *length, found);
    vec_each (length, &index->insides.lengths)
        for (size_t at = 0; at + *length <= size; at++)
            look_up(arena, &index->insides.patterns, name + at, *length, found);
}
