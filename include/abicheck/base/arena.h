/* Region allocation. An object lives until its arena is released; nothing is freed alone.
 * An arena belongs to one thread at a time. Allocation never returns NULL: see `out_of_memory`. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What is free of a block that is being filled. */
typedef struct Shelf {
    char *next;
    size_t left, block_size;
} Shelf;

/* A zeroed Arena is ready for use. */
typedef struct Arena {
    struct ArenaBlock *blocks;
    Shelf mixed;
    Shelf *by_size; /* NULL while the arena is small */
} Arena;

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc_array(arena, count, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* To gcc, plain `printf` means the formats of the system's own library, which may be older. */
#ifdef __clang__
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#endif

/* The memory is zeroed. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_alloc_array(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_clone(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));

/* Invalidates `older`. The added bytes are not zeroed. */
void *arena_grow(Arena *arena, void *older, size_t old_size, size_t new_size)
    __attribute__((returns_nonnull));

char *arena_substring(Arena *arena, const char *text, size_t length);
char *arena_string(Arena *arena, const char *text);
/* The strings one after the other. In a hot path, it costs a fifth of what a format does. */
#define arena_concat(arena, ...) arena_concat_list(arena, (const char *const[]){__VA_ARGS__, NULL})
char *arena_concat_list(Arena *arena, const char *const *parts);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Hands everything in `from` to `arena`, as when a worker thread's results are kept. */
void arena_adopt(Arena *arena, Arena *from);
void arena_release(Arena *arena);

/* Ends the process with exit code 2, through the handler if one is set. */
_Noreturn void out_of_memory(void);
void on_out_of_memory(void (*handler)(void));
/* The handler is shown each block of 64 KiB or more before it is filled. */
void on_large_block(void (*handler)(void *memory, size_t size));
