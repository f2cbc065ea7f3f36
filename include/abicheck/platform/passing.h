/* How values travel in calls. Equal layouts are not enough: a union of floats that gains an int
 * keeps its size and moves to another register file. */
#pragma once

#include "abicheck/model/type.h"

typedef enum Route {
    ROUTE_UNDETERMINED,
    ROUTE_REGISTERS,
    ROUTE_STACK,
    ROUTE_ADDRESS, /* of a copy that the caller makes, or of its room for the result */
} Route;

typedef enum RegisterFile {
    REGISTER_INTEGER,
    REGISTER_FLOAT,
    REGISTER_VECTOR,
    REGISTER_X87,
} RegisterFile;

/* The part of a value that one register holds. */
typedef struct Piece {
    RegisterFile file;
    uint16_t offset, size;
} Piece;

enum { MOST_PIECES = 8 };

/* For a call that has all its registers free. What a value has beyond them follows on the stack. */
typedef struct Passing {
    Route route;
    unsigned piece_count;
    Piece pieces[MOST_PIECES];
} Passing;

Passing passing_of_argument(const TypeGraph *graph, TypeId id);
Passing passing_of_result(const TypeGraph *graph, TypeId id);

/* Whether two values of one size are known to travel in different ways. */
bool passings_differ(const Passing *first, const Passing *second);

/* Whether a caller that ignores a result of this type is still a correct caller. */
bool result_can_be_ignored(const TypeGraph *graph, TypeId id);

/* Whether an integer is extended by its own sign to fill a register, so that its receiver reads
 * another value if the sign changes. */
bool is_widened_by_sign(const TypeGraph *graph, TypeId id);

const char *spell_passing(Arena *arena, const Passing *passing);
