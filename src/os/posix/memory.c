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

#ifdef __GLIBC__
enum {
    HUGE_PAGE = 2 << 20,
    HUGE_HEAP = 12 * HUGE_PAGE,
    THREAD_HEAP = 64 << 20, /* the size and the alignment of a further thread's heap */
    /* A smaller block is taken from the heap, where its pages are huge and serve again. */
    MAPPED_FROM = THREAD_HEAP / 2
};

/* A heap grows upwards, so what follows a new block is filled next. The first thread's ends at the
 * program break. */
static void advise_heap_ahead(void *block, size_t size)
{
    static _Thread_local uintptr_t advised_end;
    if (size >= MAPPED_FROM) {
        memory_will_be_filled(block, size);
        return;
    }
    uintptr_t start = (uintptr_t)block;
    uintptr_t end = (uintptr_t)sbrk(0);
    if (start > end)
        end = start - start % THREAD_HEAP + THREAD_HEAP;
    if (end != advised_end)
        memory_will_be_filled(block, end - start);
    advised_end = end;
}
#endif

void memory_prepare_heap(void)
{
#ifdef __GLIBC__
    /* What lies before the first huge page stays taken, and untouched. */
    static char *volatile gaps[2];
    static atomic_size_t callers;
    size_t caller = callers++;
    if (caller >= COUNT_OF(gaps))
        return;
    if (!caller) {
        on_large_block(advise_heap_ahead);
        mallopt(M_TRIM_THRESHOLD, 2 * THREAD_HEAP);
        /* With less, a thread's heap would grow by single pages, which cannot be huge. */
        mallopt(M_TOP_PAD, THREAD_HEAP);
        mallopt(M_MMAP_THRESHOLD, MAPPED_FROM);
    }
    char *heap = malloc(HUGE_HEAP + HUGE_PAGE);
    if (heap) {
        size_t gap_size = HUGE_PAGE - (uintptr_t)heap % HUGE_PAGE;
        memory_will_be_filled(heap + gap_size, HUGE_HEAP);
        gaps[caller] = realloc(heap, gap_size);
    }
#endif
}
