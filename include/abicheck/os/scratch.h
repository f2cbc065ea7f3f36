/* The run's temporary folder, and filling it. */
#pragma once

#include "abicheck/base/bytes.h"
#include "abicheck/base/error.h"

/* Makes a folder that is only ours, and returns its real path. There is one, which a second call
 * returns too, and it is made while no other thread runs. An interrupt, or a lack of memory,
 * removes it too. */
const char *scratch_create(Arena *arena, Error *error);

/* With all that is in it. Does nothing if there is none. */
void scratch_remove(void);

/* The errors of what follows give only the cause: a temporary path would tell the user nothing. */

/* Its parent has to exist. So may the folder itself. */
bool scratch_add_folder(const char *path, Error *error);

typedef struct ScratchFile {
    intptr_t handle;
} ScratchFile;

/* Empties a file that exists. */
bool scratch_file_open(ScratchFile *file, const char *path, Error *error);
/* What is skipped reads as zeros. */
bool scratch_file_write(const ScratchFile *file, uint64_t offset, Bytes bytes, Error *error);
void scratch_file_close(const ScratchFile *file);

/* Makes `path` another name for the absolute `target`, unless that name is taken. On Windows, where
 * a symbolic link is a privilege, only a file gets one. */
bool scratch_add_link(const char *path, const char *target, Error *error);
