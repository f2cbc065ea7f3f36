#include "command.h"
#include "output.h"

#include "abicheck/os/path.h"
#include "abicheck/os/system.h"
#include "abicheck/read/dwarf/debug_info.h"
#include "abicheck/read/git/git.h"
#include "abicheck/report/waivers.h"

#include <unistd.h>

static void describe_program(Text *text)
{
    text_add(text,
             "usage: abicheck COMMAND [ARGUMENTS] [FLAGS]\n\nChecks that a C library's headers, "
             "copies, baselines and binaries agree,\nand that old clients still run.\n\n");
    for (const Command *command = commands; command->name; command++)
        text_printf(text, "  %-24s %s\n", command->name, command->question);
    text_add(text, "\n`abicheck COMMAND --help` lists a command's flags; `abicheck --version` "
                   "gives the version.\n"
                   "Exit codes: 0 passed, 1 a finding, 2 the check could not be done.\n");
}

static void describe_command(Text *text, const Command *command, const Manifest *manifest)
{
    text_printf(text, "usage: abicheck %s%s%s [FLAGS]\n\n%s\n\n", command->name,
                command->arguments[0] ? " " : "", command->arguments, command->question);
    describe_flags(text, command->flags, manifest);
    text_printf(text, "\nexample:\n  abicheck %s %s\n", command->name, command->example);
}

static const Command *find_command(Invocation *run, const char *name)
{
    Strings names = {0};
    for (const Command *command = commands; command->name; command++) {
        if (same_string(command->name, name))
            return command;
        vec_push(run->arena, &names, command->name);
    }
    error_set(run->error, "unknown command `%s`; did you mean `%s`? `abicheck --help` lists them",
              name, nearest_string(&names, name));
    return NULL;
}

static bool choose_manifest(Invocation *run, const Command *command)
{
    const Options *options = &run->options;
    const char *name = options->manifest;
    if (command->manifest_use == MANIFEST_IGNORED)
        return true;
    const char *in_root =
        options->source_root ? path_join(run->arena, options->source_root, "abicheck.yaml") : NULL;
    if (!name)
        name = in_root && path_exists(in_root) ? in_root : manifest_find(run->arena);
    if (!name && !options->headers.count &&
        (command->manifest_use == MANIFEST_OR_DEFAULT || options->against))
        name = manifest_default_name();
    const Manifest *manifest = name ? manifest_load(run->arena, name, run->error) : run->manifest;
    if (!manifest || !(run->report->waivers = waivers_of(run->arena, manifest, run->error)))
        return false;
    run->manifest = manifest;
    return true;
}

static bool run_command(Invocation *run, const Command *command, const Strings *words)
{
    /* The manifest adds flags, and a flag names the manifest, so the words are read twice. */
    Error ignored = {0};
    parse_options(run->arena, words, command->flags, NULL, &run->options, &ignored);
    run->report->command = command->name;
    run->report->verdict_label = command->verdict_label;
    bool has_manifest = choose_manifest(run, command);
    if (run->options.help) {
        run->has_output = true;
        run->report->verdict_label = NULL;
        describe_command(&run->output, command, run->manifest);
        return true;
    }
    if (!has_manifest ||
        !parse_options(run->arena, words, command->flags, run->manifest, &run->options,
                       run->error) ||
        !validate_output_options(run))
        return false;
    size_t count = run->options.arguments.count;
    if (count < command->least_arguments)
        return FAIL(run->error, "an argument is missing; usage: abicheck %s %s", command->name,
                    command->arguments);
    if (count > command->most_arguments)
        return FAIL(run->error, "unexpected argument `%s`; usage: abicheck %s %s",
                    argument_at(run, command->most_arguments), command->name, command->arguments);
    if (run->options.fail_on && !has_word(" abi source ", run->options.fail_on))
        return FAIL(run->error, "--fail-on takes abi or source, not `%s`", run->options.fail_on);
    workers_enable(isatty(STDERR_FILENO) && !run->options.quiet);
    if (!command->run(run))
        return false;
    report_idle_waivers(run->report);
    return true;
}

static bool dispatch(Invocation *run, int count, char **words)
{
    if (count < 2)
        return FAIL(run->error, "no command given; `abicheck --help` lists them");
    bool wants_help = has_word(" --help -h help ", words[1]);
    run->has_output = (wants_help && count == 2) || same_string(words[1], "--version");
    if (run->has_output) {
        if (wants_help)
            describe_program(&run->output);
        else
            text_add(&run->output, "abicheck " ABICHECK_VERSION "\n");
        return true;
    }
    const Command *command = find_command(run, words[1 + wants_help]);
    Strings rest = {0};
    for (int i = 2; i < count; i++)
        vec_push(run->arena, &rest, wants_help ? "--help" : words[i]);
    return command && run_command(run, command, &rest);
}

int main(int count, char **words)
{
    system_start();
    if (worker_is_asked(&debug_info_job, count, words))
        return worker_serve(&debug_info_job, words);
    static Arena arena;
    static const Manifest no_manifest;
    Error error = {0};
    Report report = {.arena = &arena, .command = "abicheck"};
    Invocation run = {.arena = &arena,
                      .manifest = &no_manifest,
                      .report = &report,
                      .error = &error,
                      .output = {.arena = &arena}};
    report_when_out_of_memory(&run);
    if (!dispatch(&run, count, words))
        report.error = error.message;
    const char *near = report.repository_root ? report.repository_root : path_absolute(&arena, ".");
    const char *work_tree = git_work_tree(&arena, near);
    report.repository_root = work_tree ? work_tree : near;
    return write_outputs(&run);
}
