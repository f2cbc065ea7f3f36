/* Both ends of a worker's pipes. */
#include "child.h"

#include <stdio.h>

struct WorkerProcess {
    Child child;
};

WorkerProcess *start_worker_process(Arena *arena, const Strings *words, Error *error)
{
    WorkerProcess *process = NEW(arena, WorkerProcess);
    DWORD failure = start_child(
        &(ChildRequest){.program = words->items[0], .words = words, .shares_errors = true},
        &process->child);
    if (failure)
        error_set(error, "%s", cause_of(failure));
    return failure ? NULL : process;
}

ChildEnd exchange_with_worker(WorkerProcess *process, Bytes request, Text *reply)
{
    Child *child = &process->child;
    /* If a pipe breaks, the way the child ends says why. */
    write_to_handle(child->input, (const char *)request.data, request.size);
    CloseHandle(child->input);
    child->input = NULL;
    if (!read_pipe(child->output, reply, SIZE_MAX))
        reply->length = 0;
    return await_child(child);
}

void kill_worker_process(WorkerProcess *process)
{
    TerminateProcess(process->child.process, EXIT_FAILURE);
    await_child(&process->child);
}

static HANDLE replies;

bool connect_to_parent(void)
{
    /* The reply's pipe comes as standard output, where a library may print. */
    return DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE),
                           GetCurrentProcess(), &replies, 0, FALSE, DUPLICATE_SAME_ACCESS) &&
           GetFileType(replies) == FILE_TYPE_PIPE && freopen("NUL", "w", stdout);
}

bool receive_from_parent(Text *request)
{
    return read_pipe(GetStdHandle(STD_INPUT_HANDLE), request, SIZE_MAX);
}

bool send_to_parent(const Text *reply)
{
    return write_to_handle(replies, reply->data, reply->length);
}

/* The parent's job ends this process when the parent leaves. */
bool parent_leaves_within(int milliseconds)
{
    Sleep((DWORD)milliseconds);
    return false;
}

static int64_t milliseconds_of(FILETIME span)
{
    enum { TICKS_PER_MS = 10000 };
    return ((int64_t)span.dwHighDateTime << 32 | span.dwLowDateTime) / TICKS_PER_MS;
}

int64_t processor_ms(void)
{
    FILETIME unused;
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return milliseconds_of(kernel) + milliseconds_of(user);
}
