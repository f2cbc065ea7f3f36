/* Runs independent tasks on several threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The processors this process may use. */
unsigned available_jobs(void);

/* Calls `work` on each of `count` tasks of `task_size` bytes, on at most `jobs` threads, and
 * returns when all are done. Without threads to be had, the caller's does the work. */
void run_tasks(unsigned jobs, void (*work)(void *task), void *tasks, size_t count,
               size_t task_size);

/* For one thread in a process, which ends with it. */
bool start_background_thread(void (*work)(void));

/* One lock for the process, around a library's call that is not safe in two threads. */
void global_lock(void);
void global_unlock(void);

/* Calls `start` unless `*has_run`, and sets that. No thread returns before `start` has. */
void run_once(bool *has_run, void (*start)(void));
