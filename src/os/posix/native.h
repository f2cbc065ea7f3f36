/* What the files of this folder share. */
#pragma once

#include "../platform.h"

#include <sys/types.h>

/* As `argv` and `environ` are. The strings are borrowed. */
char **null_terminated(Arena *arena, const Strings *strings);
ChildEnd await_child(pid_t child);

/* False, with errno set, unless every byte was written. */
bool write_all(int descriptor, const char *data, size_t size);
