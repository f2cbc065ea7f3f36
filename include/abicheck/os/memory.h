/* Address space, which costs memory only where it is touched. */
#ifndef ABICHECK_OS_MEMORY_H
#define ABICHECK_OS_MEMORY_H

#include <stddef.h>

/* Zeroed and writable. NULL if there is not that much. */
void *memory_reserve(size_t size);
void memory_release(void *memory, size_t size);

/* Puts the start of the heap, for all threads, on huge pages. Page faults are otherwise half of a
 * short run. Not for a worker, whose threads would wait for one another in libdwarf's allocations.
 */
void memory_prepare_heap(void);

#endif
