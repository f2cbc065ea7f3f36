/* Keeps a crash or a hang in a third-party parser from reaching the user, and shows progress.
 *
 * `watchdog_protect` forks. The child carries on with the whole command, and the parent exits with
 * the child's code. Only if the child dies or stalls does the call return a second time, in the
 * parent, with an error that names the file being read. */
#ifndef ABICHECK_OS_WATCHDOG_H
#define ABICHECK_OS_WATCHDOG_H

#include "abicheck/base/error.h"

/* Until this is called the other functions do nothing, which suits unit tests and fuzzers. */
void watchdog_enable(bool show_progress);

/* Call before any thread starts and before any output. A second call does nothing. */
bool watchdog_protect(Error *error);

/* Brackets a thread's work on an untrusted file. */
void watchdog_begin(const char *path);
void watchdog_end(void);

/* A sign of life, with how far the work has come. */
void watchdog_step(size_t done, size_t total);
void watchdog_pulse(void);

#endif
