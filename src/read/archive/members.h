/* The members of an archive, one after another. */
#pragma once

#include "abicheck/base/error.h"

typedef enum ArchiveEntryKind {
    MEMBER_IS_FILE,
    MEMBER_IS_FOLDER,
    MEMBER_IS_SYMBOLIC_LINK,
    MEMBER_IS_HARD_LINK, /* in an .rpm, the last of a file's names has its content */
    MEMBER_IS_SPECIAL,
} ArchiveEntryKind;

/* The strings are as the archive has them, and last until the next member. */
typedef struct ArchiveMember {
    ArchiveEntryKind kind;
    const char *name;
    const char *target; /* of a link */
    uint64_t size;      /* as claimed */
} ArchiveMember;

#define RPM_MAGIC "\xed\xab\xee\xdb"

typedef struct ArchiveReader ArchiveReader;

/* Every later failure is put into `error` too. */
ArchiveReader *members_open(Arena *arena, const char *path, Error *error);
void members_close(ArchiveReader *members);

/* False at the end, and on failure. */
bool members_next(ArchiveReader *members, ArchiveMember *member);

/* More of the member's content. Returns less than `size` only at its end, and on failure. */
size_t members_read(ArchiveReader *members, unsigned char *bytes, size_t size);
