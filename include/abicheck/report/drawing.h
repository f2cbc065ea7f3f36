/* A struct, class or vtable as it was and as it is, for a report that can draw. */
#pragma once

#include "abicheck/base/vec.h"

/* A row of a drawing is eight bytes of a record, or one slot of a table. */
enum { BITS_OF_A_ROW = 64 };

typedef enum Fate { FATE_KEPT, FATE_MOVED, FATE_CHANGED, FATE_ADDED, FATE_REMOVED } Fate;

/* A member, or a function in its slot. */
typedef struct Tile {
    const char *name;
    const char *declaration;
    uint64_t offset, width; /* in bits */
    Fate fate;
} Tile;

typedef struct Figure {
    VEC(Tile) tiles;
    uint64_t size;          /* in bits */
    bool has_virtual_bases; /* they have no fixed place, and lie where no tile does */
} Figure;

typedef struct Drawing {
    const char *title;
    bool is_table;
    Figure sides[2];
} Drawing;

typedef VEC(Drawing) Drawings;
