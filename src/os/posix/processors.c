#include "../threads.h"

#include "abicheck/os/parallel.h"

#include <sched.h>
#include <unistd.h>

/* Asks for the main thread's set, since a new thread's starts out narrowed. */
static bool find_processors(cpu_set_t *processors)
{
    return sched_getaffinity(getpid(), sizeof *processors, processors) == 0;
}

unsigned available_jobs(void)
{
    cpu_set_t processors;
    return find_processors(&processors) ? (unsigned)CPU_COUNT(&processors) : 1;
}

void start_on_another_processor(pthread_attr_t *attributes)
{
#ifdef __GLIBC__
    cpu_set_t processors;
    int own = sched_getcpu();
    if (own < 0 || !find_processors(&processors) || CPU_COUNT(&processors) < 2)
        return;
    CPU_CLR((size_t)own, &processors);
    pthread_attr_setaffinity_np(attributes, sizeof processors, &processors);
#else
    (void)attributes;
#endif
}

void allow_every_processor(void)
{
    cpu_set_t processors;
    if (find_processors(&processors))
        sched_setaffinity(0, sizeof processors, &processors);
}
