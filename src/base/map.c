#include "abicheck/base/map.h"

#include "abicheck/base/text.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 4 };

static uint32_t hash_key(const char *key, size_t length)
{
    return (uint32_t)(hash_bytes(key, length) >> 32);
}

static uint32_t mask_of(const Map *map)
{
    return (uint32_t)map->slot_count - 1;
}

static size_t most_entries(size_t slot_count)
{
    return (2 * slot_count + 2) / 3;
}

/* Of each entry. Only growing reads them. */
static uint32_t *hashes_of(const Map *map)
{
    return map->slots + map->slot_count;
}

static uint32_t *find_slot(const Map *map, const char *key, size_t length, uint32_t hash)
{
    uint32_t mask = mask_of(map);
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &map->slots[at & mask];
        if (!*slot)
            return slot;
        if ((*slot ^ hash) & ~mask)
            continue;
        const char *held = map->entries.items[(*slot & mask) - 1].key;
        if (strncmp(held, key, length) == 0 && held[length] == '\0')
            return slot;
    }
}

static void fill_slot(Map *map, uint32_t *slot, uint32_t index, uint32_t hash)
{
    *slot = (hash & ~mask_of(map)) | (index + 1);
    hashes_of(map)[index] = hash;
}

static void grow_slots(Arena *arena, Map *map)
{
    Map older = *map;
    map->slot_count = older.slot_count ? older.slot_count * 4 : FIRST_SLOT_COUNT;
    map->slots = NEW_ARRAY(arena, uint32_t, map->slot_count + most_entries(map->slot_count));
    for (uint32_t index = 0; index < map->entries.count; index++) {
        uint32_t hash = hashes_of(&older)[index];
        uint32_t at = hash;
        while (map->slots[at & mask_of(map)])
            at++;
        fill_slot(map, &map->slots[at & mask_of(map)], index, hash);
    }
}

static MapEntry *entry_in(const Map *map, uint32_t slot)
{
    return slot ? &map->entries.items[(slot & mask_of(map)) - 1] : NULL;
}

MapEntry *map_find(const Map *map, const char *key, size_t length)
{
    if (!map->slot_count)
        return NULL;
    return entry_in(map, *find_slot(map, key, length, hash_key(key, length)));
}

void *map_get(const Map *map, const char *key)
{
    const MapEntry *entry = map_find(map, key, strlen(key));
    return entry ? entry->value : NULL;
}

bool map_has(const Map *map, const char *key)
{
    return map_find(map, key, strlen(key)) != NULL;
}

MapEntry *map_entry(Arena *arena, Map *map, const char *key)
{
    if (map->entries.count >= most_entries(map->slot_count))
        grow_slots(arena, map);
    size_t length = strlen(key);
    uint32_t hash = hash_key(key, length);
    uint32_t *slot = find_slot(map, key, length, hash);
    if (!*slot) {
        fill_slot(map, slot, (uint32_t)map->entries.count, hash);
        vec_push(arena, &map->entries, (MapEntry){key, NULL});
    }
    return entry_in(map, *slot);
}

void *map_slot(Arena *arena, Map *map, const char *key, size_t size)
{
    MapEntry *entry = map_entry(arena, map, key);
    if (!entry->value)
        entry->value = arena_alloc(arena, size);
    return entry->value;
}

void map_put(Arena *arena, Map *map, const char *key, const void *value)
{
    map_entry(arena, map, key)->value = (void *)value;
}

bool map_add(Arena *arena, Map *map, const char *key, const void *value)
{
    size_t before = map->entries.count;
    MapEntry *entry = map_entry(arena, map, key);
    if (map->entries.count == before)
        return false;
    entry->value = (void *)value;
    return true;
}

void map_put_number(Arena *arena, Map *map, const char *key, size_t number)
{
    map_put(arena, map, key, (void *)(uintptr_t)number);
}

size_t map_number(const Map *map, const char *key)
{
    return (uintptr_t)map_get(map, key);
}

size_t map_count_up(Arena *arena, Map *map, const char *key)
{
    MapEntry *entry = map_entry(arena, map, key);
    entry->value = (void *)((uintptr_t)entry->value + 1);
    return (uintptr_t)entry->value;
}

Strings map_sorted_keys(Arena *arena, const Map *map)
{
    Strings keys = {0};
    map_each (entry, map)
        vec_push(arena, &keys, entry->key);
    strings_sort(&keys);
    return keys;
}

const char *intern(Arena *arena, Map *pool, const char *text)
{
    if (!text)
        return NULL;
    size_t before = pool->entries.count;
    MapEntry *entry = map_entry(arena, pool, text);
    if (pool->entries.count != before)
        entry->key = arena_string(arena, text);
    return entry->key;
}

static size_t number_slot(const NumberMap *map, uint64_t key)
{
    size_t mask = map->slot_count - 1;
    size_t at = (size_t)(hash_mix(0, key) >> 32) & mask;
    while (map->values[at] && map->keys[at] != key)
        at = (at + 1) & mask;
    return at;
}

uint32_t number_map_get(const NumberMap *map, uint64_t key)
{
    return map->slot_count ? map->values[number_slot(map, key)] : 0;
}

void number_map_put(Arena *arena, NumberMap *map, uint64_t key, uint32_t value)
{
    if (map->count * 4 >= map->slot_count * 3) {
        NumberMap older = *map;
        map->slot_count = older.slot_count ? older.slot_count * 2 : FIRST_SLOT_COUNT;
        map->keys = NEW_ARRAY(arena, uint64_t, map->slot_count);
        map->values = NEW_ARRAY(arena, uint32_t, map->slot_count);
        map->count = 0;
        for (size_t i = 0; i < older.slot_count; i++)
            if (older.values[i])
                number_map_put(arena, map, older.keys[i], older.values[i]);
    }
    size_t at = number_slot(map, key);
    map->count += !map->values[at];
    map->keys[at] = key;
    map->values[at] = value;
}
