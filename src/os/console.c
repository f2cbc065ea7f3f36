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
