/* A private folder for each test, and a way to run programs in it.
 *
 * Criterion gives every test its own process, so changing directory is safe. Every string returned
 * here belongs to the scratch folder and lives until scratch_end(). */
#pragma once

#include "abicheck/base/arena.h"

typedef struct Run {
    int status; /* The exit code, or 128 plus the signal. */
    char *output;
    char *errors;
    const char *command;
} Run;

/* Suite init and fini: make an empty folder and enter it; remove it. */
void scratch_begin(void);
void scratch_end(void);

char *formatted(const char *format, ...) PRINTF_LIKE(1, 2);

void write_file(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t size);
void append_file(const char *path, const char *text);
char *read_file(const char *path);
char *read_bytes(const char *path, size_t *size);

/* Runs a program from PATH with no input. `arguments` ends with NULL. */
Run run_program(const char *const *arguments);
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
#define RUN_TOOL(...) RUN(ABICHECK_BINARY, __VA_ARGS__)

/* Ends the test unless the program exited 0. */
void require_success(Run run);

/* Expects the exit code, and `text` (unless NULL) on either stream. */
void expect_run(Run run, int status, const char *text);
void expect_absent(Run run, const char *text);
