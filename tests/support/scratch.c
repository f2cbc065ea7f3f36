#include "support/scratch.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 32 };

typedef struct Block {
    struct Block *next;
    char bytes[];
} Block;

static Block *blocks;

/* Holds the captured streams, and the folder "work" that tests see. */
static char *base;

static char *allocate(size_t size)
{
    Block *block = calloc(1, sizeof *block + size + 1);
    if (!block)
        abort();
    block->next = blocks;
    blocks = block;
    return block->bytes;
}

char *formatted(const char *format, ...)
{
    char *text = NULL;
    va_list list;
    va_start(list, format);
    int size = vasprintf(&text, format, list);
    va_end(list);
    if (size < 0)
        abort();
    char *kept = memcpy(allocate((size_t)size), text, (size_t)size);
    free(text);
    return kept;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void scratch_begin(void)
{
    const char *parent = getenv("TMPDIR");
    base = formatted("%s/abicheck-test-XXXXXX", parent && *parent ? parent : "/tmp");
    cr_assert(mkdtemp(base), "%s: %s", base, strerror(errno));
    const char *work = formatted("%s/work", base);
    cr_assert(mkdir(work, 0700) == 0 && chdir(work) == 0, "%s: %s", work, strerror(errno));
    /* The tool's output must not depend on who runs the suite. */
    unsetenv("CLICOLOR_FORCE");
    unsetenv("GITHUB_ACTIONS");
    setenv("LC_ALL", "C", 1);
    /* A sanitizer's own exit code, 1, would read as a finding. */
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1", 1);
}

void scratch_end(void)
{
    if (base && (chdir("/") != 0 || nftw(base, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0))
        cr_log_warn("cannot remove %s: %s", base, strerror(errno));
    base = NULL;
    while (blocks) {
        Block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

static void store(const char *path, int mode, const char *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666);
    cr_assert(file >= 0, "%s: %s", path, strerror(errno));
    ssize_t written = write(file, bytes, size);
    close(file);
    cr_assert(written == (ssize_t)size, "cannot write %s", path);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    store(path, O_TRUNC, bytes, size);
}

void write_file(const char *path, const char *text)
{
    store(path, O_TRUNC, text, strlen(text));
}

void append_file(const char *path, const char *text)
{
    store(path, O_APPEND, text, strlen(text));
}

char *read_bytes(const char *path, size_t *size)
{
    struct stat status = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    cr_assert(file >= 0 && fstat(file, &status) == 0, "%s: %s", path, strerror(errno));
    *size = (size_t)status.st_size;
    char *bytes = allocate(*size);
    ssize_t count = read(file, bytes, *size);
    close(file);
    cr_assert(count == status.st_size, "cannot read %s", path);
    return bytes;
}

char *read_file(const char *path)
{
    size_t size = 0;
    return read_bytes(path, &size);
}

Run run_program(const char *const *arguments)
{
    char *copies[MOST_ARGUMENTS + 1] = {formatted("%s", arguments[0])};
    const char *command = copies[0];
    for (size_t i = 1; arguments[i]; i++) {
        cr_assert(i < MOST_ARGUMENTS);
        copies[i] = formatted("%s", arguments[i]);
        command = formatted("%s %s", command, arguments[i]);
    }

    const char *output = formatted("%s/stdout", base);
    const char *errors = formatted("%s/stderr", base);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, 1, output, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&streams, 2, errors, O_WRONLY | O_CREAT | O_TRUNC, 0600);

    /* A signal that the test runner ignores would otherwise stay ignored in the child. */
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    pid_t child = 0;
    int error = posix_spawnp(&child, copies[0], &streams, &attributes, copies, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    cr_assert(error == 0, "cannot run %s: %s", command, strerror(error));

    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        cr_assert(errno == EINTR, "cannot wait for %s: %s", command, strerror(errno));
    return (Run){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .output = read_file(output),
        .errors = read_file(errors),
        .command = command,
    };
}

/* Criterion drops a message that is not valid UTF-8, and some tests print such bytes on purpose. */
static const char *describe(Run run, const char *problem)
{
    char *text = formatted("%s\n$ %s\n%s%s[exit %d]", problem, run.command, run.output, run.errors,
                           run.status);
    for (char *at = text; *at; at++)
        if ((unsigned char)*at >= 0x80)
            *at = '?';
    return text;
}

void require_success(Run run)
{
    cr_assert(run.status == 0, "%s", describe(run, "the command failed"));
}

static bool mentions(Run run, const char *text)
{
    return strstr(run.output, text) || strstr(run.errors, text);
}

void expect_run(Run run, int status, const char *text)
{
    cr_expect(run.status == status && (!text || mentions(run, text)), "%s",
              describe(run, formatted("wanted exit %d and \"%s\"", status, text ? text : "")));
}

void expect_absent(Run run, const char *text)
{
    cr_expect(!mentions(run, text), "%s", describe(run, formatted("did not want \"%s\"", text)));
}
