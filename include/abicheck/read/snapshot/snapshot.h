/* The stored form of an ABI: docs/snapshots.md describes it. */
#ifndef ABICHECK_READ_SNAPSHOT_SNAPSHOT_H
#define ABICHECK_READ_SNAPSHOT_SNAPSHOT_H

#include "abicheck/base/text.h"
#include "abicheck/model/abi.h"

enum { SNAPSHOT_VERSION = 1 };

void snapshot_write(Text *text, const Abi *abi);

bool looks_like_snapshot(const SourceFile *file);

/* Refuses a file that is cut short, malformed or of a later version, and names the line. */
Abi *snapshot_read(Arena *arena, const SourceFile *file, Error *error);

#endif
