#include "abicheck/os/console.h"

#include <stdio.h>
#include <string.h>

#define ERASE_LINE "\r\033[K"

static bool has_progress;

void console_enable_progress(void)
{
    has_progress = true;
}

bool console_has_progress(void)
{
    return has_progress;
}

void console_erase_progress(void)
{
    if (has_progress)
        console_write(STREAM_ERRORS, ERASE_LINE, strlen(ERASE_LINE), &(Error){0});
}

/* One write, since other threads and workers show their own. */
void console_show_progress(const char *label, size_t done, size_t total)
{
    char line[160];
    snprintf(line, sizeof line, ERASE_LINE "%s: %zu of %zu", label, done, total);
    if (has_progress)
        console_write(STREAM_ERRORS, line, strlen(line), &(Error){0});
}

typedef struct ConsoleSink {
    Stream stream;
    Error *error;
} ConsoleSink;

static bool put_bytes(void *context, const char *data, size_t size)
{
    const ConsoleSink *destination = context;
    return console_write(destination->stream, data, size, destination->error);
}

bool console_pour(Stream stream, Content content, Error *error)
{
    return content.pour(content.source, (Sink){put_bytes, &(ConsoleSink){stream, error}});
}
