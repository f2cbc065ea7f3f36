/* The program's standard output and standard error. Nothing is buffered. */
#pragma once

#include "abicheck/base/error.h"
#include "abicheck/base/sink.h"

typedef enum Stream { STREAM_OUTPUT, STREAM_ERRORS } Stream;

/* Fails unless every byte was written. */
bool console_write(Stream stream, const char *data, size_t size, Error *error);
bool console_pour(Stream stream, Content content, Error *error);
bool console_is_terminal(Stream stream);

/* Progress takes the line that standard error is on, so it is only for a terminal. Until it is
 * enabled, showing and erasing it do nothing. */
void console_enable_progress(void);
bool console_has_progress(void);
void console_show_progress(const char *label, size_t done, size_t total);
void console_erase_progress(void);
