/* What the reports on a history share. */
#pragma once

#include "writer.h"

typedef struct Stop {
    const LibraryResult *release;
    Listing findings; /* those that fail, and then by their standing */
    size_t counts[STANDING_COUNT];
} Stop;

typedef struct Timeline {
    VEC(Stop) stops; /* oldest first */
    const char *summary;
    Strings conventions; /* lines of YAML, for the causes that recur */
} Timeline;

Timeline timeline_of(Writer *writer);
/* Its remark, or the counts of its findings. May be empty. */
const char *stop_text(Arena *arena, const Stop *stop);
/* "4f3c2a1b7 Add a speed" */
const char *commit_text(Arena *arena, const Commit *commit);
extern const char conventions_advice[];

void write_timeline_text(Writer *writer);
void write_timeline_html(Writer *writer);
