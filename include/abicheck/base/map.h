/* Hash tables in an arena. A zeroed table is empty. */
#pragma once

#include "abicheck/base/vec.h"

#include <string.h>

typedef struct MapEntry {
    const char *key; /* borrowed */
    void *value;
} MapEntry;

/* Keyed by string content. Iteration follows insertion order, so output never depends on hashes. */
typedef struct Map {
    VEC(MapEntry) entries;
    /* A large table waits for memory, so a slot is small. Below `slot_count` it has an entry's
     * index + 1, and above that the key's hash. */
    uint32_t *slots;
    size_t slot_count;
} Map;

#define map_each(entry, map) vec_each (entry, &(map)->entries)

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return (hash ^ hash >> 32) * 0xd6e8feb86659fd93U + 1;
}

static inline uint64_t hash_bytes(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t hash = size * 0xd6e8feb86659fd93U;
    uint64_t word = 0;
    for (size_t at = 0; at + sizeof word < size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    /* The last reads overlap those before, which spares a loop over single bytes. */
    if (size >= sizeof word) {
        memcpy(&word, bytes + size - sizeof word, sizeof word);
    } else if (size >= sizeof(uint32_t)) {
        uint32_t first = 0;
        uint32_t last = 0;
        memcpy(&first, bytes, sizeof first);
        memcpy(&last, bytes + size - sizeof last, sizeof last);
        word = (uint64_t)first << 32 | last;
    } else if (size) {
        word = (uint64_t)bytes[0] << 16 | (uint64_t)bytes[size / 2] << 8 | bytes[size - 1];
    }
    return hash_mix(hash, word);
}

MapEntry *map_find(const Map *map, const char *key, size_t length);
void *map_get(const Map *map, const char *key);
bool map_has(const Map *map, const char *key);

/* The entry for `key`, added with a NULL value if new. Valid until the next insertion. */
MapEntry *map_entry(Arena *arena, Map *map, const char *key);
/* The `Value` that `key` leads to, which is made of zeroes if the key is new. */
#define MAP_SLOT(arena, map, key, Value) ((Value *)map_slot(arena, map, key, sizeof(Value)))
void *map_slot(Arena *arena, Map *map, const char *key, size_t size)
    __attribute__((returns_nonnull));
void map_put(Arena *arena, Map *map, const char *key, const void *value);

/* Keeps the first value. Returns whether the key was new. */
bool map_add(Arena *arena, Map *map, const char *key, const void *value);

/* For a map whose values are small numbers. An absent key reads as 0. */
void map_put_number(Arena *arena, Map *map, const char *key, size_t number);
size_t map_number(const Map *map, const char *key);
/* Adds one to the key's number, and returns the sum. */
size_t map_count_up(Arena *arena, Map *map, const char *key);

Strings map_sorted_keys(Arena *arena, const Map *map);

/* One copy of each text, owned by the arena. */
const char *intern(Arena *arena, Map *pool, const char *text);

/* Keyed by a number; the value 0 means absent. */
typedef struct NumberMap {
    uint64_t *keys;
    uint32_t *values;
    size_t count, slot_count;
} NumberMap;

uint32_t number_map_get(const NumberMap *map, uint64_t key);
void number_map_put(Arena *arena, NumberMap *map, uint64_t key, uint32_t value);
