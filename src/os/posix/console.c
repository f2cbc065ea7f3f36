#include "abicheck/os/console.h"

#include "native.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static int descriptor_of(Stream stream)
{
    return stream == STREAM_OUTPUT ? STDOUT_FILENO : STDERR_FILENO;
}

bool console_write(Stream stream, const char *data, size_t size, Error *error)
{
    return write_all(descriptor_of(stream), data, size) ||
           FAIL(error, "cannot write to standard %s: %s",
                stream == STREAM_OUTPUT ? "output" : "error", strerror(errno));
}

bool console_is_terminal(Stream stream)
{
    return isatty(descriptor_of(stream));
}
