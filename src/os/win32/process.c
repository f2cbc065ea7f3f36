#include "abicheck/os/process.h"

#include "child.h"

#include "abicheck/base/limits.h"
#include "abicheck/os/parallel.h"
#include "abicheck/os/path.h"
#include "abicheck/os/system.h"

/* The system's own search starts in the working folder, where the project under test could have
 * put a program of that name. */
static const char *find_on_path(Arena *arena, const char *name)
{
    const char *variable = environment_variable(arena, "PATH");
    Strings folders = split_string(arena, variable ? variable : "", ";\"");
    vec_each (entry, &folders) {
        const char *folder = from_native_path(arena, to_wide(arena, *entry));
        const char *program = arena_printf(arena, "%s.exe", path_join(arena, folder, name));
        if (path_is_absolute(folder) && path_is_file(program))
            return program;
    }
    return NULL;
}

/* Each variable ends in a null character, and one more ends them all. */
static wchar_t *environment_without(Arena *arena, const char *dropped)
{
    Strings names = split_string(arena, dropped, " ");
    VEC(wchar_t) kept = {0};
    wchar_t *all = GetEnvironmentStringsW();
    for (const wchar_t *variable = all; *variable; variable += wcslen(variable) + 1) {
        bool is_dropped = false;
        vec_each (name, &names)
            is_dropped |= _wcsnicmp(variable, to_wide(arena, arena_concat(arena, *name, "=")),
                                    strlen(*name) + 1) == 0;
        if (is_dropped)
            continue;
        for (size_t i = 0, length = wcslen(variable); i <= length; i++)
            vec_push(arena, &kept, variable[i]);
    }
    FreeEnvironmentStringsW(all);
    vec_push(arena, &kept, L'\0');
    return kept.items;
}

typedef struct Collector {
    HANDLE process, pipe;
    Text text;
    bool is_whole;
} Collector;

static void collect(void *task)
{
    Collector *collector = task;
    collector->is_whole = read_pipe(collector->pipe, &collector->text, LIMIT_TEXT_BYTES);
    if (!collector->is_whole)
        TerminateProcess(collector->process, (UINT)-1);
}

ProcessResult run_process(Arena *arena, const Strings *arguments, const char *dropped)
{
    ProcessResult result = {.status = -1, .output = {.arena = arena}, .errors = {.arena = arena}};
    ChildRequest request = {.program = find_on_path(arena, arguments->items[0]),
                            .words = arguments,
                            .environment = environment_without(arena, dropped)};
    Child child;
    DWORD failure = request.program ? start_child(&request, &child) : ERROR_FILE_NOT_FOUND;
    if (failure) {
        text_printf(&result.errors, "cannot run %s: %s", arguments->items[0], cause_of(failure));
        return result;
    }
    CloseHandle(child.input);
    child.input = NULL;
    /* One thread cannot wait for two pipes, and two threads cannot share an arena. */
    Arena errors_arena = {0};
    Collector both[] = {{child.process, child.output, result.output, false},
                        {child.process, child.errors, {.arena = &errors_arena}, false}};
    run_tasks(COUNT_OF(both), collect, both, COUNT_OF(both), sizeof *both);
    result.output = both[0].text;
    text_add(&result.errors, text_string(&both[1].text));
    arena_release(&errors_arena);
    result.status = await_child(&child).exit_code;
    if (!both[0].is_whole || !both[1].is_whole) {
        result.status = -1;
        text_printf(&result.errors, "larger than the limit of %d MiB", LIMIT_TEXT_BYTES >> 20);
    }
    return result;
}

struct Dialog {
    Child child;
};

Dialog *dialog_start(Arena *arena, const Strings *arguments, const char *dropped)
{
    ChildRequest request = {.program = find_on_path(arena, arguments->items[0]),
                            .words = arguments,
                            .environment = environment_without(arena, dropped)};
    Dialog *dialog = NEW(arena, Dialog);
    if (!request.program || start_child(&request, &dialog->child))
        return NULL;
    CloseHandle(dialog->child.errors);
    dialog->child.errors = NULL;
    return dialog;
}

bool dialog_send(Dialog *dialog, const char *text)
{
    return write_to_handle(dialog->child.input, text, strlen(text));
}

size_t dialog_receive(Dialog *dialog, char *buffer, size_t size)
{
    DWORD got = 0;
    return ReadFile(dialog->child.output, buffer, (DWORD)size, &got, NULL) ? got : 0;
}

void dialog_end(Dialog *dialog)
{
    if (!dialog)
        return;
    CloseHandle(dialog->child.input);
    CloseHandle(dialog->child.output);
    dialog->child.input = dialog->child.output = NULL;
    await_child(&dialog->child);
}
