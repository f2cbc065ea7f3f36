#include "abicheck/os/watchdog.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/path.h"
#include "abicheck/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SLOT_COUNT = 2, POLL_MS = 250, PROGRESS_AFTER_MS = 1000, PROGRESS_EVERY_MS = 100 };

/* Shared with the watching parent. A slot serves one of the files being read at once. */
typedef struct Board {
    atomic_bool is_alive; /* set by the child, cleared by the parent */
    atomic_int busy[SLOT_COUNT];
    char paths[SLOT_COUNT][512];
} Board;

static bool enabled;
static bool progress_wanted;
static Board *board;
static int64_t started_ms;
static atomic_llong shown_ms;
static _Thread_local int slot = -1;

static int64_t clock_ms(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void watchdog_enable(bool show_progress)
{
    enabled = true;
    progress_wanted = show_progress;
    started_ms = clock_ms(CLOCK_MONOTONIC);
}

static bool is_reading(void)
{
    return board->busy[0] || board->busy[1];
}

/* A stall is counted in the child's processor time, so a slow disk or a busy machine is none. */
static bool ends_without_stall(pid_t child, int lifeline)
{
    clockid_t clock = CLOCK_MONOTONIC;
    clock_getcpuclockid(child, &clock);
    int64_t seen_ms = clock_ms(clock);
    struct pollfd watched = {.fd = lifeline, .events = POLLIN};
    while (poll(&watched, 1, POLL_MS) <= 0) {
        if (atomic_exchange(&board->is_alive, false) || !is_reading()) {
            seen_ms = clock_ms(clock);
        } else if (clock_ms(clock) - seen_ms > (int64_t)LIMIT_STALL_SECONDS * 1000) {
            return false;
        }
    }
    return true;
}

static bool watch(pid_t child, int lifeline, Error *error)
{
    bool ended = ends_without_stall(child, lifeline);
    if (!ended)
        kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) <= 2 &&
        (WEXITSTATUS(status) == 2 || !is_reading()))
        _exit(WEXITSTATUS(status));
    bool both = board->busy[0] && board->busy[1];
    const char *cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "abnormal exit";
    return FAIL(error, "%.511s%s%.511s: %s (%s)", board->paths[!board->busy[0] && board->busy[1]],
                both ? " or " : "", both ? board->paths[1] : "",
                is_reading() ? "the debug info is corrupt, or too large for the memory at hand"
                             : "the check stopped before it was done",
                ended ? cause : "reading it made no progress");
}

bool watchdog_protect(Error *error)
{
    if (!enabled || board)
        return true;
    Board *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int lifeline[2];
    if (shared == MAP_FAILED || pipe2(lifeline, O_CLOEXEC) != 0)
        return FAIL(error, "cannot prepare to read debug info: %s", strerror(errno));
    board = shared;
    signal(SIGCHLD, SIG_DFL);
    pid_t child = fork();
    if (child < 0)
        return FAIL(error, "cannot start a process to read debug info: %s", strerror(errno));
    close(lifeline[child ? 1 : 0]);
    if (child)
        return watch(child, lifeline[0], error);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    return true;
}

void watchdog_begin(const char *path)
{
    for (int i = 0; board && slot < 0 && i < SLOT_COUNT; i++)
        if (!atomic_exchange(&board->busy[i], 1))
            slot = i;
    if (slot >= 0)
        snprintf(board->paths[slot], sizeof board->paths[slot], "%s", path);
}

void watchdog_end(void)
{
    if (slot < 0)
        return;
    board->busy[slot] = 0;
    slot = -1;
    if (shown_ms)
        fputs("\r\033[K", stderr);
}

void watchdog_pulse(void)
{
    /* Reading first keeps two threads from fighting over the cache line. */
    if (board && !atomic_load_explicit(&board->is_alive, memory_order_relaxed))
        board->is_alive = true;
}

void watchdog_step(size_t done, size_t total)
{
    watchdog_pulse();
    if (!progress_wanted || slot < 0)
        return;
    int64_t now = clock_ms(CLOCK_MONOTONIC);
    if (now - started_ms < PROGRESS_AFTER_MS || now - shown_ms < PROGRESS_EVERY_MS)
        return;
    shown_ms = now;
    char name[40];
    snprintf(name, sizeof name, "%s", path_name(board->paths[slot]));
    for (char *c = name; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    fprintf(stderr, "\r\033[Kreading the debug info of %s: %zu of %zu", name, done, total);
}
