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

char **null_terminated(Arena *arena, const Strings *strings)
{
    char **array = NEW_ARRAY(arena, char *, strings->count + 1);
    for (size_t i = 0; i < strings->count; i++)
        array[i] = (char *)strings->items[i];
    return array;
}

static int spawn(Arena *arena, const Strings *arguments, const char *dropped, const int streams[3],
                 pid_t *child)
{
    Strings environment = {0};
    for (char **variable = environ; *variable; variable++)
        if (!has_word(dropped, arena_substring(arena, *variable, strcspn(*variable, "="))))
            vec_push(arena, &environment, *variable);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (streams[stream] < 0)
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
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
                      : spawn(arena, arguments, dropped, (int[]){-1, output[1], errors[1]}, &child);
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

struct Dialog {
    pid_t child;
    int requests, answers;
};

Dialog *dialog_start(Arena *arena, const Strings *arguments, const char *dropped)
{
    int requests[2] = {-1, -1};
    int answers[2] = {-1, -1};
    pid_t child = 0;
    bool has_failed =
        pipe2(requests, O_CLOEXEC) || pipe2(answers, O_CLOEXEC) ||
        spawn(arena, arguments, dropped, (int[]){requests[0], answers[1], -1}, &child);
    close(requests[0]);
    close(answers[1]);
    if (!has_failed)
        return arena_clone(arena, &(Dialog){child, requests[1], answers[0]}, sizeof(Dialog));
    close(requests[1]);
    close(answers[0]);
    return NULL;
}

bool dialog_send(Dialog *dialog, const char *text)
{
    return write_all(dialog->requests, text, strlen(text));
}

size_t dialog_receive(Dialog *dialog, char *buffer, size_t size)
{
    ssize_t got = 0;
    while ((got = read(dialog->answers, buffer, size)) < 0 && errno == EINTR) {
    }
    return got < 0 ? 0 : (size_t)got;
}

void dialog_end(Dialog *dialog)
{
    if (!dialog)
        return;
    close(dialog->requests);
    close(dialog->answers);
    await_child(dialog->child);
}
