/* Output that is handed on in pieces, so that the whole is never in memory. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `put` returns false unless it took every byte, and is then not called again. */
typedef struct Sink {
    bool (*put)(void *context, const char *data, size_t size);
    void *context;
} Sink;

/* `pour` puts all of `source` into the sink, and returns false if the sink did. */
typedef struct Content {
    bool (*pour)(const void *source, Sink sink);
    const void *source;
} Content;
