/* SHA-1 and SHA-256, by Nettle, which uses the processor's instructions for them. */
#pragma once

#include "abicheck/base/arena.h"

typedef enum ChecksumKind { CHECKSUM_SHA1, CHECKSUM_SHA256 } ChecksumKind;

typedef struct Checksum {
    Arena *arena;
    const struct nettle_hash *hash;
    void *state;
} Checksum;

Checksum checksum_start(Arena *arena, ChecksumKind kind);
void checksum_add(Checksum *checksum, const void *bytes, size_t size);
/* In lower-case hexadecimal. */
const char *checksum_finish(Checksum *checksum);
