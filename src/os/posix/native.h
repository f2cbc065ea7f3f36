/* What the files of this folder share. */
#pragma once

#include "../platform.h"

#include <sys/types.h>

ChildEnd await_child(pid_t child);

/* False, with errno set, unless every byte was written. */
bool write_all(int descriptor, const char *data, size_t size);
