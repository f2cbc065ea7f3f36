/* MinGW has POSIX threads too. */
#include "abicheck/os/parallel.h"

#include "threads.h"

#include "abicheck/os/memory.h"

#include <stdatomic.h>

enum { MOST_THREADS = 16, STACK_BYTES = 8 << 20, BACKGROUND_STACK_BYTES = 256 << 10 };

typedef struct Queue {
    void (*work)(void *task);
    char *tasks;
    size_t count, task_size;
    atomic_size_t next;
} Queue;

static void *drain(void *argument)
{
    Queue *queue = argument;
    for (size_t i; (i = queue->next++) < queue->count;)
        queue->work(queue->tasks + i * queue->task_size);
    return NULL;
}

static void *help_to_drain(void *queue)
{
    allow_every_processor();
    memory_prepare_heap();
    return drain(queue);
}

void run_tasks(unsigned jobs, void (*work)(void *task), void *tasks, size_t count, size_t task_size)
{
    Queue queue = {.work = work, .tasks = tasks, .count = count, .task_size = task_size};
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (jobs > 1 && count > 1)
        start_on_another_processor(&attributes);
    size_t started = 0;
    while (started + 1 < jobs && started + 1 < count && started < MOST_THREADS &&
           pthread_create(&threads[started], &attributes, help_to_drain, &queue) == 0)
        started++;
    drain(&queue);
    while (started)
        pthread_join(threads[--started], NULL);
    pthread_attr_destroy(&attributes);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void global_lock(void)
{
    pthread_mutex_lock(&lock);
}

void global_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void run_once(bool *has_run, void (*start)(void))
{
    global_lock();
    if (!*has_run)
        start();
    *has_run = true;
    global_unlock();
}

static void (*background_work)(void);

static void *run_background_work(void *unused)
{
    background_work();
    return unused;
}

bool start_background_thread(void (*work)(void))
{
    background_work = work;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, BACKGROUND_STACK_BYTES);
    pthread_t thread;
    int failure = pthread_create(&thread, &attributes, run_background_work, NULL);
    pthread_attr_destroy(&attributes);
    return !failure;
}
