#include "abicheck/os/system.h"

#include "abicheck/os/path.h"

#include <signal.h>
#include <sys/auxv.h>
#include <time.h>

void system_start(int *count, char ***words)
{
    (void)count;
    (void)words;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Whoever started us may have had it ignored, which discards our children's exit codes. */
    signal(SIGCHLD, SIG_DFL);
}

const char *environment_variable(Arena *arena, const char *name)
{
    return arena_string(arena, getenv(name));
}

const char *date_today(Arena *arena)
{
    time_t now = time(NULL);
    struct tm date = {0};
    gmtime_r(&now, &date);
    return arena_printf(arena, "%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1,
                        date.tm_mday);
}

const char *program_path(Arena *arena)
{
    /* Not /proc/self/exe: a chroot or a build sandbox may have no /proc. */
    return path_resolved(arena, (const char *)getauxval(AT_EXECFN));
}
