#include "../command.h"

#include "abicheck/checks/app/loading_rules.h"

typedef struct ChosenPrograms {
    VEC(Program) programs;
    Strings scripts;
    Strings errors;
} ChosenPrograms;

static void select_program(LibrarySearch *search, const char *path, ChosenPrograms *chosen)
{
    Arena *arena = search->arena;
    Program program;
    Error error = {0};
    if (load_program(search, path, &program, &error) && program.objects.count &&
        !format_of(program.objects.items[0].library)->searches_needed)
        error_set(&error, "%s: is no ELF program, and check-app knows only the ELF loader", path);
    if (error_is_set(&error))
        vec_push(arena, &chosen->errors, arena_string(arena, error.message));
    else if (program.objects.count)
        vec_push(arena, &chosen->programs, program);
    else
        vec_push(arena, &chosen->scripts, path);
}

static void list_libraries(Report *report, const Program *program)
{
    for (size_t i = 1; i < program->objects.count; i++) {
        const Dependency *object = &program->objects.items[i];
        if (object->library)
            report_remark(report, CHECK_INFO, NULL, "%s is %s", object->name, object->path);
    }
}

/* A file that cannot be read costs the others nothing. */
static bool conclude(Run *run, const ChosenPrograms *chosen)
{
    const Strings *scripts = &chosen->scripts;
    if (scripts->count)
        report_remark(run->report, CHECK_SKIP, NULL, "%zu script%s not checked: %s", scripts->count,
                      scripts->count == 1 ? " is" : "s are",
                      strings_join(run->arena, scripts, ", "));
    if (chosen->errors.count == 1)
        return FAIL(run->error, "%s", chosen->errors.items[0]);
    vec_each (error, &chosen->errors)
        report_remark(run->report, CHECK_SKIP, NULL, "%s", *error);
    if (chosen->errors.count)
        return FAIL(run->error, "%zu files cannot be checked, first %s", chosen->errors.count,
                    chosen->errors.items[0]);
    return chosen->programs.count ||
           FAIL(run->error, "%s: is a script, so nothing was checked", argument_at(run, 0));
}

bool run_check_app(Run *run)
{
    LibrarySearch search;
    if (!start_program_search(run->arena, run->options.lib_dirs, run->options.sysroot, &search,
                              run->error))
        return false;
    ChosenPrograms chosen = {0};
    vec_each (path, &run->options.arguments)
        select_program(&search, *path, &chosen);
    Binder binder = binder_for(run->arena, chosen.programs.items, chosen.programs.count);
    vec_each (program, &chosen.programs) {
        binder_enter(&binder, program);
        check_loading(run->report, &binder);
        if (run->options.verbose)
            list_libraries(run->report, program);
    }
    return conclude(run, &chosen);
}
