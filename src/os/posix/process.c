#include "abicheck/os/process.h"

#include "native.h"

#include "abicheck/base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static char **null_terminated(Arena *arena, const Strings *strings)
{
    char **array = NEW_ARRAY(arena, char *, strings->count + 1);
    for (size_t i = 0; i < strings->count; i++)
        array[i] = (char *)strings->items[i];
    return array;
}

static int spawn(Arena *arena, const Strings *arguments, const char *dropped, const int sinks[2],
                 pid_t *child)
{
    Strings environment = {0};
    for (char **variable = environ; *variable; variable++)
        if (!has_word(dropped, arena_substring(arena, *variable, strcspn(*variable, "="))))
            vec_push(arena, &environment, *variable);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, sinks[0], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, sinks[1], STDERR_FILENO);
    int failure =
        posix_spawnp(child, arguments->items[0], &actions, NULL, null_terminated(arena, arguments),
                     null_terminated(arena, &environment));
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* False if the program printed too much. */
static bool collect(int output, int errors, ProcessResult *result)
{
    struct pollfd sources[] = {{.fd = output, .events = POLLIN}, {.fd = errors, .events = POLLIN}};
    Text *texts[] = {&result->output, &result->errors};
    while ((sources[0].fd >= 0 || sources[1].fd >= 0) &&
           (poll(sources, 2, -1) >= 0 || errno == EINTR)) {
        for (size_t i = 0; i < 2; i++) {
            char buffer[16384];
            if (sources[i].fd < 0 || !sources[i].revents)
                continue;
            ssize_t got = read(sources[i].fd, buffer, sizeof buffer);
            if (got > 0)
                text_append(texts[i], buffer, (size_t)got);
            else if (got == 0 || errno != EINTR)
                sources[i].fd = -1;
            if (texts[i]->length > LIMIT_TEXT_BYTES)
                return false;
        }
    }
    return true;
}

ChildEnd await_child(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFEXITED(status))
        return (ChildEnd){.exit_code = WEXITSTATUS(status)};
    return (ChildEnd){.exit_code = -1, .crash = strsignal(WTERMSIG(status))};
}

ProcessResult run_process(Arena *arena, const Strings *arguments, const char *dropped)
{
    ProcessResult result = {.status = -1, .output = {.arena = arena}, .errors = {.arena = arena}};
    int output[2] = {-1, -1};
    int errors[2] = {-1, -1};
    pid_t child = 0;
    int failure = pipe2(output, O_CLOEXEC) || pipe2(errors, O_CLOEXEC)
                      ? errno
                      : spawn(arena, arguments, dropped, (int[]){output[1], errors[1]}, &child);
    close(output[1]);
    close(errors[1]);
    if (failure) {
        text_printf(&result.errors, "cannot run %s: %s", arguments->items[0], strerror(failure));
    } else {
        if (!collect(output[0], errors[0], &result)) {
            kill(child, SIGKILL);
            text_printf(&result.errors, "larger than the limit of %d MiB", LIMIT_TEXT_BYTES >> 20);
        }
        result.status = await_child(child).exit_code;
    }
    close(output[0]);
    close(errors[0]);
    return result;
}
