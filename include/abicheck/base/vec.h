/* Growable arrays in an arena. A zeroed vector is empty. A push may move the items, so a vector
 * must not be pushed to through two copies, nor while a pointer to an item is held. */
#pragma once

#include "abicheck/base/arena.h"

#include <stdlib.h>

#define VEC(Item)                                                                                  \
    struct {                                                                                       \
        __typeof__(Item) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/* A new last item, to be filled in place: cheaper than a push when the item is large. */
#define vec_extend(arena, vec)                                                                     \
    ((vec)->count == (vec)->capacity                                                               \
         ? (void)((vec)->items =                                                                   \
                      vec_grow(arena, (vec)->items, &(vec)->capacity, sizeof *(vec)->items))       \
         : (void)0,                                                                                \
     &(vec)->items[(vec)->count++])

#define vec_push(arena, vec, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                         \
        *vec_extend(arena, vec) = pushed_;                                                         \
    } while (0)

#define vec_append(arena, vec, more)                                                               \
    for (size_t appended_ = 0; appended_ < (more)->count; appended_++)                             \
    vec_push(arena, vec, (more)->items[appended_])

/* For a table by ID, which has zeroes where nothing was put. IDs that are used together tend to be
 * close, so a large one waits for memory far less than a hash table does. */
#define vec_at(vec, index)                                                                         \
    ((index) < (vec)->count ? (vec)->items[index] : (__typeof__(*(vec)->items)){0})
#define vec_reach(arena, vec, index)                                                               \
    while ((vec)->count <= (index))                                                                \
    vec_push(arena, vec, (__typeof__(*(vec)->items)){0})

#define vec_each(item, vec)                                                                        \
    for (__typeof__(*(vec)->items) *(item) = (vec)->items;                                         \
         (item) && (item) < (vec)->items + (vec)->count; (item)++)

#define vec_last(vec) (&(vec)->items[(vec)->count - 1])

#define vec_sort(vec, compare)                                                                     \
    ((vec)->count > 1 ? qsort((vec)->items, (vec)->count, sizeof *(vec)->items, compare) : (void)0)

static inline void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t item_size)
{
    size_t older = *capacity;
    /* Many vectors never get a second item. */
    enum { SMALL_ITEM = 32, FEW = 4 };
    *capacity = older >= FEW ? older * 2 : FEW;
    if (!older && item_size > SMALL_ITEM)
        *capacity = 1;
    return arena_grow(arena, items, older * item_size, *capacity * item_size);
}

typedef VEC(const char *) Strings;
typedef VEC(uint32_t) Indexes;
