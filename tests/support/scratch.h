/* A private folder for each test, and ways to run commands in it.
 *
 * Criterion gives every test its own process, so changing directory is safe. Every string returned
 * here belongs to the scratch folder and lives until scratch_end(). */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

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

/* Empties the folder, between the rows of a table. */
void scratch_clear(void);

char *formatted(const char *format, ...) PRINTF_LIKE(1, 2);

/* The writers make any missing folders. */
void write_file(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t size);
void append_file(const char *path, const char *text);
char *read_file(const char *path);
char *read_bytes(const char *path, size_t *size);

/* Replaces the first occurrence of `old`, which must be there. */
void replace_in_file(const char *path, const char *old, const char *new);

/* Runs a program from PATH with no input. `arguments` ends with NULL. */
Run run_program(const char *const *arguments);
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
#define RUN_TOOL(...) RUN(ABICHECK_BINARY, __VA_ARGS__)

/* Ends the test unless the program exited 0. */
void require_success(Run run);

/* Runs a command that must succeed. */
void shell(const char *format, ...) PRINTF_LIKE(1, 2);

/* Runs a command with no input. "$ABICHECK" in it names the binary under test. */
Run run_shell(const char *format, ...) PRINTF_LIKE(1, 2);

/* Runs the binary under test. The arguments are shell words. */
Run abicheck(const char *format, ...) PRINTF_LIKE(1, 2);

/* Expects the exit code, and `text` (unless NULL) on either stream. */
void expect_run(Run run, int status, const char *text);
void expect_absent(Run run, const char *text);
void expect_last_line(Run run, int status, const char *line);

/* The last line of standard output, without its newline. */
const char *last_line(Run run);

#endif
