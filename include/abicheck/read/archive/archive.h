/* Unpacks packages, wheels and tarballs, which are not trusted. */
#pragma once

#include "abicheck/base/bytes.h"
#include "abicheck/base/error.h"

typedef enum Wish {
    WANTS_NOTHING,
    WANTS_SIZE, /* a file of zeros, which costs no disk */
    WANTS_CONTENT,
} Wish;

typedef struct UnpackOptions {
    /* Of one archive. A member counts whether it is wanted or not, and so does a folder that only
     * its name implies. */
    uint64_t most_bytes;
    size_t most_members;
    /* `name` is relative, and `start` the file's first bytes. */
    Wish (*wants)(const char *name, uint64_t size, Bytes start);
} UnpackOptions;

/* Whether the file starts as a package or a tarball does, or is named like one. */
bool looks_like_archive(const char *path);
bool is_named_like_archive(const char *path);

/* Writes the wanted files, and the links, into the absolute `folder`, which it makes. Of a .deb or
 * .conda file those are the ones that get installed. Nothing lands outside the folder, and no link
 * leads out of it. `*top` is the one folder that all members lie in, or NULL. */
bool archive_unpack(Arena *arena, const char *path, const char *folder,
                    const UnpackOptions *options, const char **top, Error *error);
