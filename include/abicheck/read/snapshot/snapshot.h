/* The stored form of an ABI: docs/reference/snapshots.md describes it. */
#pragma once

#include "abicheck/model/abi.h"

/* The version that is written. Every earlier one is read too. */
enum { SNAPSHOT_VERSION = 3 };

void snapshot_write(Text *text, const Abi *abi);

bool looks_like_snapshot(const SourceFile *file);

/* The highest version that any line of it claims, as both sides of a merge conflict may; else 0. */
unsigned long snapshot_version_in(const SourceFile *file);

/* Refuses a file that is cut short, malformed or of a later version, and names the line. */
Abi *snapshot_read(Arena *arena, const SourceFile *file, Error *error);
