/* Why a check could not be done. A function that takes an Error returns false or NULL on failure,
 * and the message names the file and the cause. */
#pragma once

#include "abicheck/base/arena.h"

typedef struct Error {
    char message[2048];
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

static inline bool error_is_set(const Error *error)
{
    return error->message[0] != '\0';
}
