/* What starting another program and starting a worker share. */
#pragma once

#include "../platform.h"
#include "native.h"

typedef struct ChildRequest {
    const char *program;  /* its whole path */
    const Strings *words; /* from the program's name on */
    wchar_t *environment; /* NULL: ours */
    bool shares_errors;   /* it writes to our standard error, and not to a pipe */
} ChildRequest;

/* The streams are our ends of its pipes. Whoever closes one early sets it to NULL. */
typedef struct Child {
    HANDLE process, job;
    HANDLE input, output, errors;
} Child;

/* The child is ended if this process ends first. Returns 0, or the code of the failure. */
DWORD start_child(const ChildRequest *request, Child *child);

/* Also closes every handle. */
ChildEnd await_child(Child *child);

/* Stops early once the text is longer than `limit`. True if the pipe was read to its end. */
bool read_pipe(HANDLE pipe, Text *text, size_t limit);
