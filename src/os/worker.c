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

/* The arguments of a worker, after the program's name. */
enum { WORD_JOB = 1, WORD_PATH, WORD_PROGRESS, WORD_COUNT };
static const char with_progress[] = "--progress";

/* Codes that neither the C library nor a sanitizer exits with. */
enum { EXIT_NO_MEMORY = 70, EXIT_STALLED, EXIT_NO_PARENT };

enum { TICK_MS = 100, PROGRESS_AFTER_MS = 1000 };

/* The parent's side. */

static bool are_enabled;
static bool shows_progress;

void workers_enable(bool show_progress)
{
    are_enabled = true;
    shows_progress = show_progress;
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

static bool run_in_child(const WorkerJob *job, const char *path, Bytes request, Text *reply,
                         Error *error)
{
    const char *words[WORD_COUNT + 1] = {
        program_path(reply->arena), [WORD_JOB] = job->argument, [WORD_PATH] = path,
        [WORD_PROGRESS] = shows_progress ? with_progress : "--quiet"};
    ChildEnd end;
    if (!exchange_with_child(words, request, reply, &end, error))
        return FAIL(error, "%s: cannot start a process to read its %s: %s", path, job->input,
                    error->message);
    if (end.exit_code == 0 && reply->length)
        return true;
    if (shows_progress)
        console_show_status("");
    explain_failure(job, path, end, error);
    return false;
}

bool worker_run(Arena *arena, const WorkerJob *job, const char *path, Bytes request, Bytes *reply,
                Error *error)
{
    Text text = {.arena = arena};
    if (!are_enabled)
        job->work(arena, request, &text);
    else if (!run_in_child(job, path, request, &text, error))
        return false;
    *reply = text_bytes(&text);
    return true;
}

/* The worker's side. */

/* What the work and the thread that watches it share. */
static struct {
    const char *progress_label; /* NULL when none is wanted */
    atomic_bool has_pulsed, is_watched, has_shown_progress;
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
    char line[160];
    snprintf(line, sizeof line, "%s: %zu of %zu", watch.progress_label, (size_t)watch.done,
             (size_t)watch.total);
    watch.has_shown_progress = true;
    console_show_status(line);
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
    return count == WORD_COUNT && same_string(words[WORD_JOB], job->argument);
}

int worker_serve(const WorkerJob *job, char **words)
{
    static Arena arena;
    memory_prepare_heap(false);
    on_out_of_memory(exit_for_lack_of_memory);
    Text request = {.arena = &arena};
    if (!receive_from_parent(&request))
        return EXIT_NO_PARENT;
    if (same_string(words[WORD_PROGRESS], with_progress))
        watch.progress_label = progress_label(&arena, job, words[WORD_PATH]);
    watch.is_watched = true;
    if (!start_background_thread(watch_the_work))
        return EXIT_NO_MEMORY;
    Text reply = {.arena = &arena};
    job->work(&arena, text_bytes(&request), &reply);
    worker_stop_watching();
    bool sent = send_to_parent(&reply);
    if (watch.has_shown_progress)
        console_show_status("");
    return sent ? 0 : EXIT_NO_PARENT;
}
