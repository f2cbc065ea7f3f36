#include "child.h"

/* A program gets one line, and splits it again. Between quotes, backslashes are literal unless a
 * quote follows them: `a\"b\` is written `"a\\\"b\\"`. */
static void add_quoted(Text *line, const char *word)
{
    text_add(line, line->length ? " \"" : "\"");
    for (const char *rest = word; *rest; rest++) {
        char after_backslashes = rest[strspn(rest, "\\")];
        if (after_backslashes == '"' || !after_backslashes)
            text_add_char(line, '\\');
        text_add_char(line, *rest);
    }
    text_add_char(line, '"');
}

static void close_handle(HANDLE handle)
{
    if (handle)
        CloseHandle(handle);
}

static HANDLE inheritable_copy(HANDLE handle)
{
    HANDLE copy = NULL;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
    return copy;
}

static DWORD create_suspended(const ChildRequest *request, HANDLE input, HANDLE output,
                              HANDLE errors, PROCESS_INFORMATION *started)
{
    Arena arena = {0};
    Text line = {.arena = &arena};
    vec_each (word, request->words)
        add_quoted(&line, *word);
    const wchar_t *program = to_wide(&arena, request->program);
    if (wcslen(program) >= MAX_PATH)
        program = to_native_path(&arena, request->program);
    /* A child inherits every handle that allows it. If it held a pipe of another thread's child,
     * that pipe would not end with its owner. */
    static SRWLOCK inheritance = SRWLOCK_INIT;
    AcquireSRWLockExclusive(&inheritance);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inheritable_copy(input),
                            .hStdOutput = inheritable_copy(output),
                            .hStdError = inheritable_copy(errors)};
    bool is_created = CreateProcessW(program, to_wide(&arena, line.data), NULL, NULL, TRUE,
                                     CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT,
                                     request->environment, NULL, &startup, started);
    DWORD failure = is_created ? 0 : GetLastError();
    close_handle(startup.hStdInput);
    close_handle(startup.hStdOutput);
    close_handle(startup.hStdError);
    ReleaseSRWLockExclusive(&inheritance);
    arena_release(&arena);
    return failure;
}

/* The system ends a job's processes when its last handle closes, however we come to end. */
static HANDLE job_around(HANDLE process)
{
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
    return job;
}

static void close_child(Child *child)
{
    const HANDLE handles[] = {child->input, child->output, child->errors, child->process,
                              child->job};
    for (size_t i = 0; i < COUNT_OF(handles); i++)
        close_handle(handles[i]);
    *child = (Child){0};
}

DWORD start_child(const ChildRequest *request, Child *child)
{
    enum { PIPE_BYTES = 64 << 10 };
    *child = (Child){0};
    Child far_ends = {0};
    bool has_pipes =
        CreatePipe(&far_ends.input, &child->input, NULL, PIPE_BYTES) &&
        CreatePipe(&child->output, &far_ends.output, NULL, PIPE_BYTES) &&
        (request->shares_errors || CreatePipe(&child->errors, &far_ends.errors, NULL, PIPE_BYTES));
    DWORD failure = has_pipes ? 0 : GetLastError();
    HANDLE errors = request->shares_errors ? GetStdHandle(STD_ERROR_HANDLE) : far_ends.errors;
    PROCESS_INFORMATION started = {0};
    if (!failure)
        failure = create_suspended(request, far_ends.input, far_ends.output, errors, &started);
    close_child(&far_ends);
    if (failure) {
        close_child(child);
        return failure;
    }
    child->process = started.hProcess;
    child->job = job_around(started.hProcess);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return 0;
}

ChildEnd await_child(Child *child)
{
    DWORD code = 0;
    WaitForSingleObject(child->process, INFINITE);
    GetExitCodeProcess(child->process, &code);
    close_child(child);
    /* A crash leaves the code of its exception, which has the top bit set. */
    if (code <= INT_MAX)
        return (ChildEnd){.exit_code = (int)code};
    if (code == EXCEPTION_STACK_OVERFLOW)
        return (ChildEnd){.exit_code = -1, .crash = "stack overflow"};
    return (ChildEnd){.exit_code = -1,
                      .crash = code == EXCEPTION_ACCESS_VIOLATION ? "access violation" : "crash"};
}

bool read_pipe(HANDLE pipe, Text *text, size_t limit)
{
    while (text->length <= limit) {
        char buffer[65536];
        DWORD got = 0;
        if (!ReadFile(pipe, buffer, sizeof buffer, &got, NULL))
            return GetLastError() == ERROR_BROKEN_PIPE;
        text_append(text, buffer, got);
    }
    return false;
}
