#include "abicheck/os/memory.h"

#include "abicheck/base/arena.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *memory_reserve(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void memory_release(void *memory, size_t size)
{
    if (memory)
        munmap(memory, size);
}

void memory_will_be_filled(void *memory, size_t size)
{
    size_t into_page = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - into_page, size + into_page, MADV_HUGEPAGE);
}

void memory_prepare_heap(void)
{
#ifdef __GLIBC__
    enum { HUGE_PAGE = 2 << 20, HUGE_HEAP = 12 * HUGE_PAGE, LARGEST_THRESHOLD = 32 << 20 };
    /* What lies before the first huge page stays taken, and untouched. */
    static char *volatile gaps[2];
    static atomic_size_t callers;
    size_t caller = callers++;
    if (caller >= COUNT_OF(gaps))
        return;
    if (!caller)
        on_large_block(memory_will_be_filled);
    mallopt(M_MMAP_THRESHOLD, LARGEST_THRESHOLD);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_THRESHOLD);
    char *heap = malloc(HUGE_HEAP + HUGE_PAGE);
    if (heap) {
        size_t gap_size = HUGE_PAGE - (uintptr_t)heap % HUGE_PAGE;
        memory_will_be_filled(heap + gap_size, HUGE_HEAP);
        gaps[caller] = realloc(heap, gap_size);
    }
    /* Past that much, a large block is better mapped, so that growing it copies nothing. */
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
#endif
}
