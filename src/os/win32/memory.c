#include "abicheck/os/memory.h"

#include "native.h"

void *memory_reserve(size_t size)
{
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void memory_release(void *memory, size_t size)
{
    (void)size;
    if (memory)
        VirtualFree(memory, 0, MEM_RELEASE);
}

/* Large pages take a privilege here. */
void memory_will_be_filled(void *memory, size_t size)
{
    (void)memory;
    (void)size;
}

void memory_prepare_heap(void)
{
}
