/* What the front end does not understand is kept as a digest of its tokens. Equal digests show that
 * it has not changed, which is all that can be said of it. */
#pragma once

#include "abicheck/model/location.h"

/* What a digest's name is the name of. */
typedef enum DigestKind {
    DIGEST_OF_TEXT, /* a macro or a file: the text may declare anything */
    DIGEST_OF_SYMBOL,
    DIGEST_OF_TYPE,
    DIGEST_OF_CONSTANT,
    DIGEST_OF_BRANCH, /* of an #if, not taken; its name lists the macros that were tested */
    DIGEST_KIND_COUNT
} DigestKind;

/* One name may have several. */
typedef struct Digest {
    DigestKind kind;
    const char *name;
    uint64_t value;
    const char *excerpt; /* the start of the text */
    Location where;
    bool is_beta;
} Digest;
typedef VEC(Digest) Digests;

/* Snapshots store digests, so this is FNV-1a for good, whatever hash the tables use. */
#define EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)

static inline uint64_t digest_word(uint64_t digest, const char *word)
{
    do
        digest = (digest ^ (unsigned char)*word) * 0x100000001b3U;
    while (*word++);
    return digest;
}

static inline uint64_t digest_number(uint64_t digest, uint64_t number)
{
    for (unsigned shift = 0; shift < 64; shift += 8)
        digest = (digest ^ (number >> shift & 0xff)) * 0x100000001b3U;
    return digest;
}

/* Where the branches of an undecided #if declare one name differently, each declaration is also a
 * typedef of its own, as `length_t [#if defined WIDE]`. So branch is compared with branch. */
#define BRANCH_MARK " [#"

/* How the excerpt starts if the text is that of a submodule which is not checked out. */
#define SUBMODULE_EXCERPT "submodule at "
