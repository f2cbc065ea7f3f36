/* Where a new thread runs. Linux often starts it on its maker's processor, where one of the two
 * then waits for the scheduler's next tick: longer than many of our tasks take. */
#pragma once

#include <pthread.h>

void start_on_another_processor(pthread_attr_t *attributes);

/* For such a thread to call once it runs. */
void allow_every_processor(void);
