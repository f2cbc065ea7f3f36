#include "abicheck/os/system.h"

#include "abicheck/os/memory.h"
#include "abicheck/os/scratch.h"

enum { SPARE_BYTES = 2 << 20 };

static void *spare;
static void (*report_out_of_memory)(void);

static void release_spare_and_report(void)
{
    memory_release(spare, SPARE_BYTES);
    scratch_remove();
    report_out_of_memory();
}

void system_on_out_of_memory(void (*report)(void))
{
    spare = memory_reserve(SPARE_BYTES);
    report_out_of_memory = report;
    on_out_of_memory(release_spare_and_report);
}
