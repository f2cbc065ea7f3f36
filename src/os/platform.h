/* What the portable files of this folder need from each system's own, besides the public headers.
 */
#ifndef ABICHECK_OS_PLATFORM_H
#define ABICHECK_OS_PLATFORM_H

#include "abicheck/base/text.h"
#include "abicheck/os/file.h"

/* False if the file is gone. */
bool current_stamp(const char *path, FileStamp *stamp);

/* Absolute, with every link followed. NULL unless the whole path exists. */
const char *real_path(Arena *arena, const char *path);

/* What a symbolic link holds. NULL for any other file, and where links name no POSIX path. */
const char *link_text(Arena *arena, const char *path);

/* A failure shows when a file is written there. */
void make_folder(const char *path);

/* The whole file, copied on write. NULL on failure. It outlasts the file's closing. */
void *map_file(const InputFile *file);
void unmap_file(void *bytes, size_t size);

typedef struct ChildEnd {
    int exit_code;     /* -1 if it did not exit by itself */
    const char *crash; /* then the cause in the system's words; else NULL */
} ChildEnd;

/* Starts the program `words[0]`, sends it the request, and collects its reply until it ends.
 * `words` ends in NULL. Fails only if the program does not start. */
bool exchange_with_child(const char *const *words, Bytes request, Text *reply, ChildEnd *end,
                         Error *error);

/* The child's end of that exchange. */
bool receive_from_parent(Text *request);
bool send_to_parent(const Text *reply);
bool parent_leaves_within(int milliseconds);

/* The processor time that this process has used. */
int64_t processor_ms(void);

#endif
