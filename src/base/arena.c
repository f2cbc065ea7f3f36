#include "abicheck/base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef ABICHECK_SANITIZE
/* A block per object, so that AddressSanitizer sees each object's bounds. */
enum { OWN_BLOCK_FROM = 0 };
#else
enum { OWN_BLOCK_FROM = 8 * 1024 };
#endif
enum { FIRST_BLOCK_SIZE = 2048, LAST_BLOCK_SIZE = 64 * 1024, ALIGNMENT = 8, SHELF_COUNT = 64 };

typedef struct ArenaBlock {
    struct ArenaBlock *next, *previous;
} ArenaBlock;

static void (*out_of_memory_handler)(void);
static void (*large_block_handler)(void *memory, size_t size);

void on_large_block(void (*handler)(void *memory, size_t size))
{
    large_block_handler = handler;
}

static void *announced(ArenaBlock *block, size_t size)
{
    if (size >= LAST_BLOCK_SIZE && large_block_handler)
        large_block_handler(block + 1, size);
    return block + 1;
}

void on_out_of_memory(void (*handler)(void))
{
    out_of_memory_handler = handler;
}

void out_of_memory(void)
{
    void (*handler)(void) = out_of_memory_handler;
    out_of_memory_handler = NULL;
    if (handler)
        handler();
    else
        fputs("ERROR: out of memory\n", stderr);
    _Exit(2);
}

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

static bool has_own_block(size_t size)
{
    return (ptrdiff_t)size >= OWN_BLOCK_FROM;
}

static void *new_block(Arena *arena, size_t size)
{
    ArenaBlock *block = calloc(1, sizeof *block + size);
    if (!block)
        out_of_memory();
    block->next = arena->blocks;
    if (block->next)
        block->next->previous = block;
    arena->blocks = block;
    return announced(block, size);
}

/* Many arenas hold only a little scratch, so a shelf's blocks start small. */
static void make_room(Arena *arena, Shelf *shelf, size_t size)
{
    if (size < shelf->left)
        return;
    size_t room = shelf->block_size ? shelf->block_size * 2 : FIRST_BLOCK_SIZE;
    room = room > size ? room : 2 * size;
    shelf->left = shelf->block_size = room < LAST_BLOCK_SIZE ? room : LAST_BLOCK_SIZE;
    shelf->next = new_block(arena, shelf->left);
}

/* Objects of one size are mostly of one type. Side by side, they keep a pass over all of that type
 * from waiting for memory at each. That pays only in a large arena. */
static Shelf *shelf_for(Arena *arena, size_t size)
{
    if (!arena->by_size && arena->mixed.block_size == LAST_BLOCK_SIZE)
        arena->by_size = new_block(arena, SHELF_COUNT * sizeof(Shelf));
    return arena->by_size && size / ALIGNMENT < SHELF_COUNT ? &arena->by_size[size / ALIGNMENT]
                                                            : &arena->mixed;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size > PTRDIFF_MAX / 2)
        out_of_memory();
    if (has_own_block(size))
        return new_block(arena, size);
    size = aligned(size);
    Shelf *shelf = shelf_for(arena, size);
    make_room(arena, shelf, size);
    shelf->next += size;
    shelf->left -= size;
    return shelf->next - size;
}

/* Text needs no alignment, so it fills a block from the other end. */
static char *room_for_text(Arena *arena, size_t length)
{
    if (has_own_block(length + 1))
        return arena_alloc(arena, length + 1);
    make_room(arena, &arena->mixed, length + 1);
    arena->mixed.left -= length + 1;
    return arena->mixed.next + arena->mixed.left;
}

void *arena_alloc_array(Arena *arena, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        out_of_memory();
    return arena_alloc(arena, total);
}

void *arena_clone(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

void *arena_grow(Arena *arena, void *older, size_t old_size, size_t new_size)
{
    if (!older || !has_own_block(old_size)) {
        void *memory = arena_alloc(arena, new_size);
        return older ? memcpy(memory, older, old_size) : memory;
    }
    ArenaBlock *block = realloc((ArenaBlock *)older - 1, sizeof *block + new_size);
    if (!block)
        out_of_memory();
    if (block->previous)
        block->previous->next = block;
    else
        arena->blocks = block;
    if (block->next)
        block->next->previous = block;
    return announced(block, new_size);
}

char *arena_substring(Arena *arena, const char *text, size_t length)
{
    char *copy = room_for_text(arena, length);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_string(Arena *arena, const char *text)
{
    return text ? arena_substring(arena, text, strlen(text)) : NULL;
}

char *arena_concat_list(Arena *arena, const char *const *parts)
{
    size_t length = 0;
    for (const char *const *part = parts; *part; part++)
        length += strlen(*part);
    char *text = room_for_text(arena, length);
    for (char *end = text; *parts; parts++)
        end = mempcpy(end, *parts, strlen(*parts));
    return text;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(small, sizeof small, format, arguments);
    size_t length = written < 0 ? 0 : (size_t)written;
    char *text = room_for_text(arena, length);
    if (length < sizeof small)
        memcpy(text, small, length);
    else
        vsnprintf(text, length + 1, format, again);
    va_end(again);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_adopt(Arena *arena, Arena *from)
{
    ArenaBlock *last = from->blocks;
    if (!last)
        return;
    while (last->next)
        last = last->next;
    last->next = arena->blocks;
    if (last->next)
        last->next->previous = last;
    arena->blocks = from->blocks;
    *from = (Arena){0};
}

void arena_release(Arena *arena)
{
    for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (Arena){0};
}
