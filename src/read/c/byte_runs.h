/* Measures runs of one kind of byte sixteen at a time, which spares the lexer a mispredicted
 * branch for each word. No byte at or past `limit` is read, so a result may fall short. */
#ifndef ABICHECK_READ_C_BYTE_RUNS_H
#define ABICHECK_READ_C_BYTE_RUNS_H

#include <stdint.h>
#include <string.h>

typedef unsigned char Chunk __attribute__((vector_size(16)));
typedef uint64_t ChunkHalves __attribute__((vector_size(16)));

static inline size_t bytes_before_first_set(uint64_t half)
{
    return (size_t)(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_clzll(half)
                                                           : __builtin_ctzll(half)) /
           8;
}

/* `matches` has all bits set in each byte that matches. */
static inline size_t leading_matches(ChunkHalves matches)
{
    uint64_t first = ~matches[0];
    uint64_t second = ~matches[1];
    if (!(first | second))
        return sizeof(Chunk);
    return bytes_before_first_set(first ? first : second) + (first ? 0 : sizeof first);
}

static inline const char *skip_word_chars(const char *at, const char *limit)
{
    for (size_t length = sizeof(Chunk); length == sizeof(Chunk) && limit - at >= (int)sizeof(Chunk);
         at += length) {
        Chunk bytes;
        memcpy(&bytes, at, sizeof bytes);
        length = leading_matches((ChunkHalves)(((bytes | ' ') - 'a' <= 'z' - 'a') |
                                               (bytes - '0' <= 9) | (bytes == '_')));
    }
    return at;
}

static inline const char *skip_spaces(const char *at, const char *limit)
{
    for (size_t length = sizeof(Chunk); length == sizeof(Chunk) && limit - at >= (int)sizeof(Chunk);
         at += length) {
        Chunk bytes;
        memcpy(&bytes, at, sizeof bytes);
        length = leading_matches((ChunkHalves)(bytes == ' '));
    }
    return at;
}

#endif
