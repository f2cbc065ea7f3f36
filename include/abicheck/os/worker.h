/* Runs work that may crash or hang, such as a third-party parser, in a process of its own.
 *
 * A worker is this program started again with a hidden first argument. It reads a request from one
 * pipe and writes its reply to another. A thread inside it ends it when it stalls or its parent is
 * gone, and shows its progress. */
#pragma once

#include "abicheck/base/error.h"
#include "abicheck/base/text.h"

typedef struct WorkerJob {
    const char *argument; /* the hidden one */
    const char *input;    /* what it reads of a file, for messages: "debug info" */
    /* May be NULL. Uses the time before the request comes, if a notice was given. */
    void *(*prepare)(Arena *arena, const Strings *notice);
    /* Has to add something to `reply`. `prepared` is NULL if there was no notice. */
    void (*work)(Arena *arena, void *prepared, Bytes request, Text *reply);
} WorkerJob;

/* Call before any thread starts. Until then the work is done in this process, which suits unit
 * tests and fuzzers. */
void workers_enable(void);

/* Lives in `arena`, and has to be asked or dismissed. Several threads may each have some. */
typedef struct Worker Worker;
Worker *worker_start(Arena *arena, const WorkerJob *job, const char *path, Strings notice);

/* Waits for the reply, which belongs to `arena`. A failure to start, a crash, a stall or a lack of
 * memory is an error that names the path. */
bool worker_ask(Worker *worker, Arena *arena, Bytes request, Bytes *reply, Error *error);

/* Ends it at once. Harmless for NULL, and after `worker_ask`. */
void worker_dismiss(Worker *worker);

/* For `main`: whether these arguments ask for the job, and doing it. Returns the exit code. */
bool worker_is_asked(const WorkerJob *job, int count, char **words);
int worker_serve(const WorkerJob *job, int count, char **words);

/* For the work to call: a sign of life, and one that says how far it has come. */
void worker_pulse(void);
void worker_step(size_t done, size_t total);

/* What follows is our own code, which may take long without a sign of life. */
void worker_stop_watching(void);
