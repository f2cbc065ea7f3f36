#include "abicheck/os/scratch.h"

#include "native.h"

#include "abicheck/os/parallel.h"
#include "abicheck/os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 16, MOST_SWEEPS = 100 };

static const char *folder;
static pthread_mutex_t removal = PTHREAD_MUTEX_INITIALIZER;
static sigset_t interrupts;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

/* After an interrupt, a worker may still be adding files behind the sweep. */
static void sweep(void)
{
    for (int i = 0; folder && i < MOST_SWEEPS && path_exists(folder); i++)
        nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    folder = NULL;
}

void scratch_remove(void)
{
    pthread_mutex_lock(&removal);
    sweep();
    pthread_mutex_unlock(&removal);
}

/* The lock is kept, so that the run cannot go on to report the files that it finds missing. */
static void await_interrupt(void)
{
    int interrupt = 0;
    sigwait(&interrupts, &interrupt);
    pthread_mutex_lock(&removal);
    sweep();
    pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
    raise(interrupt);
}

static void catch_interrupts(void)
{
    static const int caught[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&interrupts);
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        struct sigaction action;
        if (sigaction(caught[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaddset(&interrupts, caught[i]);
    }
    pthread_sigmask(SIG_BLOCK, &interrupts, NULL);
    if (!start_background_thread(await_interrupt))
        pthread_sigmask(SIG_UNBLOCK, &interrupts, NULL);
}

const char *scratch_create(Arena *arena, Error *error)
{
    if (folder)
        return folder;
    static bool catches_interrupts;
    run_once(&catches_interrupts, catch_interrupts);
    const char *parent = getenv("TMPDIR");
    if (!parent || !parent[0])
        parent = "/tmp";
    char *pattern = arena_printf(arena, "%s/abicheck-XXXXXX", path_resolved(arena, parent));
    pthread_mutex_lock(&removal);
    const char *made = folder = mkdtemp(pattern);
    if (!made)
        error_set(error, "%s: cannot make a temporary folder: %s; set TMPDIR to another folder",
                  parent, strerror(errno));
    pthread_mutex_unlock(&removal);
    return made;
}

bool scratch_add_folder(const char *path, Error *error)
{
    return mkdir(path, 0700) == 0 || errno == EEXIST || FAIL(error, "%s", strerror(errno));
}

bool scratch_file_open(ScratchFile *file, const char *path, Error *error)
{
    file->handle = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600);
    return file->handle >= 0 || FAIL(error, "%s", strerror(errno));
}

bool scratch_file_write(const ScratchFile *file, uint64_t offset, Bytes bytes, Error *error)
{
    int descriptor = (int)file->handle;
    return (lseek(descriptor, (off_t)offset, SEEK_SET) >= 0 &&
            write_all(descriptor, (const char *)bytes.data, bytes.size)) ||
           FAIL(error, "%s", strerror(errno));
}

void scratch_file_close(const ScratchFile *file)
{
    close((int)file->handle);
}

bool scratch_add_link(const char *path, const char *target, Error *error)
{
    return symlink(target, path) == 0 || errno == EEXIST || FAIL(error, "%s", strerror(errno));
}
