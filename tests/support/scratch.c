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

static char *keep(const char *text, size_t size)
{
    return memcpy(allocate(size), text, size);
}

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format, va_list list)
{
    char *text = NULL;
    int size = vasprintf(&text, format, list);
    if (size < 0)
        abort();
    char *kept = keep(text, (size_t)size);
    free(text);
    return kept;
}

char *formatted(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    char *text = format_list(format, list);
    va_end(list);
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static int remove_tree(const char *path)
{
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void enter_work_folder(void)
{
    const char *work = formatted("%s/work", base);
    cr_assert(mkdir(work, 0700) == 0 && chdir(work) == 0, "%s: %s", work, strerror(errno));
}

/* Results must not depend on who runs the suite: a git hook, a CI job or a terminal. */
static void isolate_environment(void)
{
    static const char *const inherited[] = {
        "GIT_DIR",  "GIT_WORK_TREE",  "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
        "NO_COLOR", "CLICOLOR_FORCE", "GITHUB_ACTIONS",
    };
    for (size_t i = 0; i < COUNT_OF(inherited); i++)
        unsetenv(inherited[i]);
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    setenv("GIT_CEILING_DIRECTORIES", base, 1);
    setenv("ABICHECK", ABICHECK_BINARY, 1);
    setenv("LC_ALL", "C", 1);
}

void scratch_begin(void)
{
    const char *parent = getenv("TMPDIR");
    base = formatted("%s/abicheck-test-XXXXXX", parent && *parent ? parent : "/tmp");
    cr_assert(mkdtemp(base), "%s: %s", base, strerror(errno));
    isolate_environment();
    enter_work_folder();
}

void scratch_clear(void)
{
    cr_assert(chdir(base) == 0 && remove_tree("work") == 0, "%s: %s", base, strerror(errno));
    enter_work_folder();
}

void scratch_end(void)
{
    if (base && (chdir("/") != 0 || remove_tree(base) != 0))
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
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(keep(path, (size_t)(slash - path)), 0777);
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

void replace_in_file(const char *path, const char *old, const char *new)
{
    const char *text = read_file(path);
    const char *at = strstr(text, old);
    if (at)
        write_file(path, formatted("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
    else
        cr_assert_fail("%s lacks \"%s\":\n%s", path, old, text);
}

Run run_program(const char *const *arguments)
{
    char *copies[MOST_ARGUMENTS + 1] = {0};
    const char *command = "";
    for (size_t i = 0; arguments[i]; i++) {
        cr_assert(i < MOST_ARGUMENTS);
        copies[i] = formatted("%s", arguments[i]);
        command = formatted("%s%s ", command, arguments[i]);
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
    int error = posix_spawnp(&child, arguments[0], &streams, &attributes, copies, environ);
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

Run run_shell(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    char *command = format_list(format, list);
    va_end(list);
    return RUN("sh", "-c", command);
}

void shell(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    char *command = format_list(format, list);
    va_end(list);
    require_success(RUN("sh", "-c", command));
}

Run abicheck(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    const char *arguments = format_list(format, list);
    va_end(list);
    return run_shell("\"$ABICHECK\" %s", arguments);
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

void expect_last_line(Run run, int status, const char *line)
{
    cr_expect(run.status == status && strcmp(last_line(run), line) == 0, "%s",
              describe(run, formatted("wanted exit %d and the last line \"%s\"", status, line)));
}

const char *last_line(Run run)
{
    size_t end = strlen(run.output);
    if (end > 0 && run.output[end - 1] == '\n')
        end--;
    size_t start = end;
    while (start > 0 && run.output[start - 1] != '\n')
        start--;
    return keep(run.output + start, end - start);
}
