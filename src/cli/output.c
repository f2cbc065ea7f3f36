#include "output.h"

#include "abicheck/os/replace.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { RESERVE_BYTES = 2 << 20 };

static Invocation *current_run;
static void *reserve;

static const Format *format_of_report(Arena *arena, const char *request, const char **path)
{
    size_t length = strcspn(request, ":");
    *path = request[length] ? request + length + 1 : "";
    return **path ? format_named(arena_substring(arena, request, length)) : NULL;
}

bool validate_output_options(Invocation *run)
{
    const Options *options = &run->options;
    Strings names = {0};
    for (const Format *format = report_formats; format->name; format++)
        vec_push(run->arena, &names, format->name);
    const char *choices = strings_join(run->arena, &names, ", ");
    const char *path = NULL;
    if (options->format && !format_named(options->format))
        return FAIL(run->error, "unknown format `%s`; did you mean `%s`? The formats are %s",
                    options->format, nearest_string(&names, options->format), choices);
    vec_each (request, &options->reports)
        if (!format_of_report(run->arena, *request, &path))
            return FAIL(run->error, "--report takes FORMAT:FILE, not `%s`; the formats are %s",
                        *request, choices);
    return !options->color || has_word(" auto always never ", options->color) ||
           FAIL(run->error, "--color takes auto, always or never, not `%s`", options->color);
}

static bool wants_color(const Options *options, int descriptor)
{
    if (options->color && !same_string(options->color, "auto"))
        return same_string(options->color, "always");
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && refusal[0]) && !same_string(getenv("TERM"), "dumb") && isatty(descriptor);
}

static void write_report_files(Invocation *run)
{
    vec_each (request, &run->options.reports) {
        const char *path = NULL;
        const Format *format = format_of_report(run->arena, *request, &path);
        Text text = {.arena = run->arena};
        Error error;
        if (!format)
            continue;
        format->write(&text, run->report, (Style){.verbose = true});
        if (!file_replace(path, text_string(&text), text.length, &error) && !run->report->error)
            run->report->error = arena_string(run->arena, error.message);
    }
}

static bool write_product(const Invocation *run)
{
    if (!isatty(STDOUT_FILENO))
        return write_all(STDOUT_FILENO, text_string(&run->output), run->output.length);
    /* A patch holds the user's bytes as they are, and a terminal must not. */
    Text shown = {.arena = run->arena};
    for (const char *at = text_string(&run->output); *at;) {
        size_t length = strcspn(at, "\n\t");
        text_add(&shown, printable(run->arena, arena_substring(run->arena, at, length)));
        at += length;
        text_append(&shown, at, *at != '\0');
        at += *at != '\0';
    }
    return write_all(STDOUT_FILENO, text_string(&shown), shown.length);
}

int write_outputs(Invocation *run)
{
    const Options *options = &run->options;
    Report *report = run->report;
    report_sort(report);
    write_report_files(run);
    int descriptor = run->has_output ? STDERR_FILENO : STDOUT_FILENO;
    const Format *format = options->format && !options->help ? format_named(options->format) : NULL;
    Text text = {.arena = run->arena};
    (format ? format : report_formats)
        ->write(&text, report,
                (Style){wants_color(options, descriptor), options->quiet, options->verbose});
    bool written = (!run->has_output || report->error || write_product(run)) &&
                   write_all(descriptor, text_string(&text), text.length);
    if (!written && !report->error)
        report->error =
            arena_printf(run->arena, "cannot write to standard output: %s", strerror(errno));
    if (report->error)
        fprintf(stderr, "ERROR: %s\n", printable(run->arena, report->error));
    return report_exit_code(report);
}

static void report_out_of_memory(void)
{
    munmap(reserve, RESERVE_BYTES);
    Arena arena = {0};
    Invocation run = *current_run;
    const char *input = argument_at(&run, 0);
    Report report = {
        .arena = &arena,
        .command = run.report->command,
        .repository_root = "/",
        .error = arena_printf(&arena, "%s%sout of memory", input ? input : "", input ? ": " : "")};
    run.arena = &arena;
    run.report = &report;
    run.has_output = false;
    write_outputs(&run);
}

void report_when_out_of_memory(Invocation *run)
{
    /* Address space only: it is never touched, and is given back to make room for the report. */
    reserve = mmap(NULL, RESERVE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    current_run = run;
    on_out_of_memory(report_out_of_memory);
}
