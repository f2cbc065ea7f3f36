#include "abicheck/os/worker.h"

#include "platform.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/path.h"
#include "abicheck/os/console.h"
#include "abicheck/os/memory.h"
#include "abicheck/os/parallel.h"
#include "abicheck/os/system.h"

#include <stdatomic.h>
#include <stdio.h>

/* The arguments of a worker, after the program's name. Any others are its notice. */
enum { WORD_JOB = 1, WORD_PATH, WORD_PROGRESS, WORD_COUNT };
static const char with_progress[] = "--progress";

/* Codes that neither the C library nor a sanitizer exits with. */
enum { EXIT_NO_MEMORY = 70, EXIT_STALLED, EXIT_NO_PARENT };

enum { TICK_MS = 100, PROGRESS_AFTER_MS = 1000 };

/* The parent's side. */

struct Worker {
    const WorkerJob *job;
    const char *path;
    Strings notice;
    WorkerProcess *process; /* NULL if it did not start, and once it has ended */
    Error start_error;
};

static bool are_enabled;
void workers_enable(void)
{
    are_enabled = true;
}

static void explain_failure(const WorkerJob *job, const char *path, ChildEnd end, Error *error)
{
    if (end.exit_code == EXIT_NO_MEMORY) {
        error_set(error, "%s: out of memory while reading its %s", path, job->input);
        return;
    }
    const char *cause = end.crash ? end.crash : "abnormal exit";
    if (end.exit_code == EXIT_STALLED)
        cause = "reading it made no progress";
    error_set(error, "%s: the %s is corrupt, or too large for the memory at hand (%s)", path,
              job->input, cause);
}

Worker *worker_start(Arena *arena, const WorkerJob *job, const char *path, Strings notice)
{
    Worker *worker = NEW(arena, Worker);
    *worker = (Worker){.job = job, .path = path, .notice = notice};
    if (!are_enabled)
        return worker;
    Strings words = {0};
    vec_push(arena, &words, program_path(arena));
    vec_push(arena, &words, job->argument);
    vec_push(arena, &words, path);
    vec_push(arena, &words, console_has_progress() ? with_progress : "--quiet");
    vec_append(arena, &words, &notice);
    worker->process = start_worker_process(arena, &words, &worker->start_error);
    return worker;
}

static bool ask_process(Worker *worker, Bytes request, Text *reply, Error *error)
{
    if (!worker->process)
        return FAIL(error, "%s: cannot start a process to read its %s: %s", worker->path,
                    worker->job->input, worker->start_error.message);
    ChildEnd end = exchange_with_worker(worker->process, request, reply);
    worker->process = NULL;
    if (end.exit_code == 0 && reply->length)
        return true;
    console_erase_progress();
    explain_failure(worker->job, worker->path, end, error);
    return false;
}

static void *prepare(Arena *arena, const WorkerJob *job, const Strings *notice)
{
    return job->prepare && notice->count ? job->prepare(arena, notice) : NULL;
}

bool worker_ask(Worker *worker, Arena *arena, Bytes request, Bytes *reply, Error *error)
{
    Text text = {.arena = arena};
    if (!are_enabled)
        worker->job->work(arena, prepare(arena, worker->job, &worker->notice), request, &text);
    else if (!ask_process(worker, request, &text, error))
        return false;
    *reply = text_bytes(&text);
    return true;
}

void worker_dismiss(Worker *worker)
{
    if (!worker || !worker->process)
        return;
    kill_worker_process(worker->process);
    worker->process = NULL;
}

/* The worker's side. */

/* What the work and the thread that watches it share. */
static struct {
    const char *progress_label; /* NULL when none is wanted */
    atomic_bool has_pulsed, is_watched;
    atomic_size_t done, total;
} watch;

void worker_pulse(void)
{
    /* Reading first keeps two threads from fighting over the cache line. */
    if (!atomic_load_explicit(&watch.has_pulsed, memory_order_relaxed))
        watch.has_pulsed = true;
}

void worker_step(size_t done, size_t total)
{
    worker_pulse();
    watch.done = done;
    watch.total = total;
}

void worker_stop_watching(void)
{
    watch.is_watched = false;
}

static void show_progress(void)
{
    console_enable_progress();
    console_show_progress(watch.progress_label, watch.done, watch.total);
}

/* A stall is counted in processor time, so a slow disk or a busy machine is none. */
static void watch_the_work(void)
{
    int64_t last_pulse_ms = processor_ms();
    for (int64_t waited_ms = TICK_MS; !parent_leaves_within(TICK_MS); waited_ms += TICK_MS) {
        if (!watch.is_watched)
            continue;
        if (atomic_exchange(&watch.has_pulsed, false))
            last_pulse_ms = processor_ms();
        else if (processor_ms() - last_pulse_ms > (int64_t)LIMIT_STALL_SECONDS * 1000)
            _Exit(EXIT_STALLED);
        if (watch.progress_label && watch.total && waited_ms >= PROGRESS_AFTER_MS)
            show_progress();
    }
    _Exit(EXIT_NO_PARENT);
}

static const char *progress_label(Arena *arena, const WorkerJob *job, const char *path)
{
    char *label = arena_printf(arena, "reading the %s of %.39s", job->input, path_name(path));
    for (char *c = label; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    return label;
}

static void exit_for_lack_of_memory(void)
{
    _Exit(EXIT_NO_MEMORY);
}

bool worker_is_asked(const WorkerJob *job, int count, char **words)
{
    return count >= WORD_COUNT && same_string(words[WORD_JOB], job->argument);
}

int worker_serve(const WorkerJob *job, int count, char **words)
{
    static Arena arena;
    memory_prepare_heap();
    on_out_of_memory(exit_for_lack_of_memory);
    if (!connect_to_parent())
        return EXIT_NO_PARENT;
    if (same_string(words[WORD_PROGRESS], with_progress))
        watch.progress_label = progress_label(&arena, job, words[WORD_PATH]);
    watch.is_watched = true;
    if (!start_background_thread(watch_the_work))
        return EXIT_NO_MEMORY;
    Strings notice = {0};
    for (int i = WORD_COUNT; i < count; i++)
        vec_push(&arena, &notice, words[i]);
    void *prepared = prepare(&arena, job, &notice);
    Text request = {.arena = &arena};
    if (!receive_from_parent(&request))
        return EXIT_NO_PARENT;
    Text reply = {.arena = &arena};
    job->work(&arena, prepared, text_bytes(&request), &reply);
    worker_stop_watching();
    bool sent = send_to_parent(&reply);
    console_erase_progress();
    return sent ? 0 : EXIT_NO_PARENT;
}
