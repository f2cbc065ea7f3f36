/* Both ends of a worker's pipes. */
#include "native.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* Not standard output, where a library may print. */
enum { REPLY_DESCRIPTOR = 3 };

struct WorkerProcess {
    pid_t id;
    int requests, replies; /* our ends */
};

static bool read_to_end(int descriptor, Text *text)
{
    for (;;) {
        char buffer[65536];
        ssize_t got = read(descriptor, buffer, sizeof buffer);
        if (got > 0)
            text_append(text, buffer, (size_t)got);
        else if (got == 0 || errno != EINTR)
            return got == 0;
    }
}

/* Returns 0 or an `errno`. */
static int spawn_worker(char *const *words, int requests, int replies, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, requests, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, replies, REPLY_DESCRIPTOR);
    /* Writes to a pipe's reading end fail, which silences a library even without a /dev/null. */
    posix_spawn_file_actions_adddup2(&actions, requests, STDOUT_FILENO);
    int failure = posix_spawn(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

WorkerProcess *start_worker_process(Arena *arena, const Strings *words, Error *error)
{
    char **terminated = null_terminated(arena, words);
    int requests[2] = {-1, -1};
    int replies[2] = {-1, -1};
    WorkerProcess *process = NEW(arena, WorkerProcess);
    int failure = pipe2(requests, O_CLOEXEC) || pipe2(replies, O_CLOEXEC)
                      ? errno
                      : spawn_worker(terminated, requests[0], replies[1], &process->id);
    close(requests[0]);
    close(replies[1]);
    process->requests = requests[1];
    process->replies = replies[0];
    if (!failure)
        return process;
    close(process->requests);
    close(process->replies);
    error_set(error, "%s", strerror(failure));
    return NULL;
}

ChildEnd exchange_with_worker(WorkerProcess *process, Bytes request, Text *reply)
{
    /* If a pipe breaks, the way the child ends says why. */
    write_all(process->requests, (const char *)request.data, request.size);
    close(process->requests);
    if (!read_to_end(process->replies, reply))
        reply->length = 0;
    ChildEnd end = await_child(process->id);
    close(process->replies);
    return end;
}

void kill_worker_process(WorkerProcess *process)
{
    kill(process->id, SIGKILL);
    await_child(process->id);
    close(process->requests);
    close(process->replies);
}

bool connect_to_parent(void)
{
    /* A crash is reported, and is no reason to leave a core file in the user's folder. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    return fcntl(REPLY_DESCRIPTOR, F_GETFD) >= 0;
}

bool receive_from_parent(Text *request)
{
    return read_to_end(STDIN_FILENO, request);
}

bool send_to_parent(const Text *reply)
{
    return write_all(REPLY_DESCRIPTOR, reply->data, reply->length);
}

bool parent_leaves_within(int milliseconds)
{
    /* With no event asked for, only the loss of the pipe's reader ends the wait. */
    return poll(&(struct pollfd){.fd = REPLY_DESCRIPTOR}, 1, milliseconds) > 0;
}

int64_t processor_ms(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000 + used.tv_nsec / 1000000;
}
