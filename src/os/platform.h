/* What the portable files of this folder need from each system's own, besides the public headers.
 */
#pragma once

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

typedef struct WorkerProcess WorkerProcess;

/* Starts the program `words->items[0]`. NULL if it does not start. */
WorkerProcess *start_worker_process(Arena *arena, const Strings *words, Error *error);
/* Sends the request, and collects the reply until the process ends. */
ChildEnd exchange_with_worker(WorkerProcess *process, Bytes request, Text *reply);
void kill_worker_process(WorkerProcess *process);

/* The child's end of that exchange. */
bool connect_to_parent(void);
bool receive_from_parent(Text *request);
bool send_to_parent(const Text *reply);
bool parent_leaves_within(int milliseconds);

/* The processor time that this process has used. */
int64_t processor_ms(void);
