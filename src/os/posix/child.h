/* What starting another program and starting a worker share. */
#ifndef ABICHECK_OS_POSIX_CHILD_H
#define ABICHECK_OS_POSIX_CHILD_H

#include "../platform.h"

#include <sys/types.h>

ChildEnd await_child(pid_t child);

#endif
