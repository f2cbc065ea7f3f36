/* Both ends of a worker's pipes. */
#include "child.h"

#include <stdio.h>

bool exchange_with_child(const char *const *words, Bytes request, Text *reply, ChildEnd *end,
                         Error *error)
{
    Strings all = {0};
    for (const char *const *word = words; *word; word++)
        vec_push(reply->arena, &all, *word);
    Child child;
    DWORD failure = start_child(
        &(ChildRequest){.program = words[0], .words = &all, .shares_errors = true}, &child);
    if (failure)
        return FAIL(error, "%s", cause_of(failure));
    /* If a pipe breaks, the way the child ends says why. */
    write_to_handle(child.input, (const char *)request.data, request.size);
    CloseHandle(child.input);
    child.input = NULL;
    if (!read_pipe(child.output, reply, SIZE_MAX))
        reply->length = 0;
    *end = await_child(&child);
    return true;
}

static HANDLE replies;

bool receive_from_parent(Text *request)
{
    /* The reply's pipe comes as standard output, where a library may print. */
    return DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE),
                           GetCurrentProcess(), &replies, 0, FALSE, DUPLICATE_SAME_ACCESS) &&
           GetFileType(replies) == FILE_TYPE_PIPE && freopen("NUL", "w", stdout) &&
           read_pipe(GetStdHandle(STD_INPUT_HANDLE), request, SIZE_MAX);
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
