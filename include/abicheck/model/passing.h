/* How values travel in calls. */
#ifndef ABICHECK_MODEL_PASSING_H
#define ABICHECK_MODEL_PASSING_H

#include "abicheck/model/type.h"

/* Two types of one size and one Passing travel alike. */
typedef enum Passing {
    PASSING_UNDETERMINED,
    PASSING_INTEGER,
    PASSING_FLOAT,
    PASSING_VECTOR, /* whole, in one wide register */
    PASSING_INTEGER_THEN_FLOAT,
    PASSING_FLOAT_THEN_INTEGER,
    PASSING_MEMORY,
    PASSING_ADDRESS, /* of a temporary that the caller makes */
} Passing;

Passing passing_of_argument(const TypeGraph *graph, TypeId id);
Passing passing_of_result(const TypeGraph *graph, TypeId id);

/* Whether a caller that ignores a result of this type is still a correct caller. */
bool result_can_be_ignored(const TypeGraph *graph, TypeId id);

#endif
