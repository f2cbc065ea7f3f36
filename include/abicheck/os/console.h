/* The program's standard output and standard error. Nothing is buffered. */
#pragma once

#include "abicheck/base/error.h"
#include "abicheck/base/sink.h"

typedef enum Stream { STREAM_OUTPUT, STREAM_ERRORS } Stream;

/* Fails unless every byte was written. */
bool console_write(Stream stream, const char *data, size_t size, Error *error);
bool console_pour(Stream stream, Content content, Error *error);
bool console_is_terminal(Stream stream);

/* Replaces the line that standard error, a terminal, is on. An empty text erases it. */
void console_show_status(const char *text);
