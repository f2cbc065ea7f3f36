#include "abicheck/base/checksum.h"

#include "abicheck/base/text.h"

#include <nettle/nettle-meta.h>
#include <nettle/version.h>

Checksum checksum_start(Arena *arena, ChecksumKind kind)
{
    const struct nettle_hash *hash = kind == CHECKSUM_SHA1 ? &nettle_sha1 : &nettle_sha256;
    Checksum checksum = {arena, hash, arena_alloc(arena, hash->context_size)};
    hash->init(checksum.state);
    return checksum;
}

void checksum_add(Checksum *checksum, const void *bytes, size_t size)
{
    checksum->hash->update(checksum->state, size, bytes);
}

const char *checksum_finish(Checksum *checksum)
{
    size_t size = checksum->hash->digest_size;
    uint8_t *digest = arena_alloc(checksum->arena, size);
#if NETTLE_VERSION_MAJOR >= 4
    checksum->hash->digest(checksum->state, digest);
#else
    checksum->hash->digest(checksum->state, size, digest);
#endif
    return hex_text(checksum->arena, digest, size);
}
