#include "finish.h"

#include "abicheck/os/console.h"
#include "abicheck/os/system.h"
#include "abicheck/report/formats.h"

#include <string.h>

static Run *current_run;

static const Format *format_of_report(Arena *arena, const char *request, const char **path)
{
    size_t length = strcspn(request, ":");
    *path = request[length] ? request + length + 1 : "";
    return **path ? format_named(arena_substring(arena, request, length)) : NULL;
}

bool validate_output_options(Run *run)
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
    return !options->color ||
           is_listed(options->color, (const char *[]){"auto", "always", "never", NULL}) ||
           FAIL(run->error, "--color takes auto, always or never, not `%s`", options->color);
}

static bool wants_color(const Run *run, Stream stream)
{
    const char *wish = run->options.color;
    if (wish && !same_string(wish, "auto"))
        return same_string(wish, "always");
    const char *refusal = environment_variable(run->arena, "NO_COLOR");
    return !(refusal && refusal[0]) &&
           !same_string(environment_variable(run->arena, "TERM"), "dumb") &&
           console_is_terminal(stream);
}

/* The first error is the one that is shown. */
static void keep_error(Run *run, const Error *error)
{
    if (!run->report->error)
        run->report->error = arena_string(run->arena, error->message);
}

static void write_report_files(Run *run)
{
    vec_each (request, &run->options.reports) {
        const char *path = NULL;
        const Format *format = format_of_report(run->arena, *request, &path);
        Rendering rendering = {run->report, format, {.verbose = true}};
        Error error;
        if (format && !write_report_file(run, path, rendered(&rendering), &error))
            keep_error(run, &error);
    }
}

static bool print_product(const Run *run, Error *error)
{
    if (!console_is_terminal(STREAM_OUTPUT))
        return console_write(STREAM_OUTPUT, text_string(&run->product), run->product.length, error);
    /* A patch holds the user's bytes as they are, and a terminal must not. */
    Text shown = {.arena = run->arena};
    for (const char *at = text_string(&run->product); *at;) {
        size_t length = strcspn(at, "\n\t");
        text_add(&shown, printable(run->arena, arena_substring(run->arena, at, length)));
        at += length;
        if (*at)
            text_add_char(&shown, *at++);
    }
    return console_write(STREAM_OUTPUT, text_string(&shown), shown.length, error);
}

static bool print_report(const Run *run, Error *error)
{
    const Options *options = &run->options;
    Stream stream = run->has_product ? STREAM_ERRORS : STREAM_OUTPUT;
    const Format *format = options->format && !options->help ? format_named(options->format) : NULL;
    if (!format)
        format = &report_formats[0];
    Style style = {wants_color(run, stream), options->quiet, options->verbose};
    return console_pour(stream, rendered(&(Rendering){run->report, format, style}), error);
}

/* The new side, the library, or else the manifest. */
static const char *main_input(const Run *run)
{
    const Strings *arguments = &run->options.arguments;
    return arguments->count ? *vec_last(arguments) : run->manifest->path;
}

int finish_run(Run *run)
{
    Report *report = run->report;
    Error error;
    if (!write_outputs(run, &error))
        keep_error(run, &error);
    report_sort(report);
    report->main_input = main_input(run);
    write_report_files(run);
    if ((run->has_product && !report->error && !print_product(run, &error)) ||
        !print_report(run, &error))
        keep_error(run, &error);
    const char *failure = report_error(report);
    if (failure) {
        const char *line = arena_printf(run->arena, "ERROR: %s\n", printable(run->arena, failure));
        console_write(STREAM_ERRORS, line, strlen(line), &error);
    }
    return report_exit_code(report);
}

static void report_out_of_memory(void)
{
    Arena arena = {0};
    Run run = *current_run;
    const char *input = argument_at(&run, 0);
    Report report = {
        .arena = &arena,
        .command = run.report->command,
        .repository_root = "/",
        .error = arena_printf(&arena, "%s%sout of memory", input ? input : "", input ? ": " : "")};
    run.arena = run.workspace.arena = &arena;
    run.files.count = 0;
    run.report = &report;
    run.has_product = false;
    finish_run(&run);
}

void report_when_out_of_memory(Run *run)
{
    current_run = run;
    system_on_out_of_memory(report_out_of_memory);
}
