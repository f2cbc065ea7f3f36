#include "../threads.h"
#include "native.h"

#include "abicheck/os/parallel.h"

unsigned available_jobs(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    if (!GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) || !allowed)
        return 1;
    return (unsigned)__builtin_popcountll(allowed);
}

/* Windows gives a new thread an idle processor by itself. */
void start_on_another_processor(pthread_attr_t *attributes)
{
    (void)attributes;
}

void allow_every_processor(void)
{
}
