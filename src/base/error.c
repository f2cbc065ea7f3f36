#include "abicheck/base/error.h"

#include <stdio.h>
#include <string.h>

void error_set(Error *error, const char *format, ...)
{
    /* An argument may be the previous message. */
    Error next;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    memcpy(error->message, next.message, strlen(next.message) + 1);
}
