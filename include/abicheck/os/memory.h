/* Address space, which costs memory only where it is touched. */
#pragma once

#include <stddef.h>

/* Zeroed and writable. NULL if there is not that much. */
void *memory_reserve(size_t size);
void memory_release(void *memory, size_t size);

/* For reserved memory that is about to be filled: it comes in huge pages. */
void memory_will_be_filled(void *memory, size_t size);

/* Puts the calling thread's heap on huge pages. Page faults are otherwise half of a short run, and
 * a fifth of a long one. Only the first two callers get them from the start, since each costs 2 MB
 * however little is used. */
void memory_prepare_heap(void);
