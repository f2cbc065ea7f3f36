#include "abicheck/os/console.h"

#include <stdio.h>
#include <string.h>

/* One write, since other threads and workers show their own. */
void console_show_status(const char *text)
{
    char line[160];
    snprintf(line, sizeof line, "\r\033[K%s", text);
    Error ignored;
    console_write(STREAM_ERRORS, line, strlen(line), &ignored);
}
