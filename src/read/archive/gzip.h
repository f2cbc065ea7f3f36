/* Inflates a gzip stream in blocks. libarchive could, but does not look at the checksum. */
#pragma once

#include "abicheck/base/arena.h"
#include "abicheck/base/bytes.h"

/* The next block, which is empty at the end and on failure. */
typedef Bytes BlockReader(void *context);

typedef struct Gzip Gzip;

bool starts_like_gzip(Bytes start);

/* `first` is the block that `read` has given already. */
Gzip *gzip_open(Arena *arena, Bytes first, BlockReader *read, void *context);
Bytes gzip_read(Gzip *gzip);

/* NULL unless reading has failed. */
const char *gzip_fault(const Gzip *gzip);

/* Harmless for NULL. */
void gzip_close(Gzip *gzip);
