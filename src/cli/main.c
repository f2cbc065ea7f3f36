#include "command.h"
#include "finish.h"
#include "flags.h"

#include "abicheck/base/lines.h"
#include "abicheck/os/console.h"
#include "abicheck/os/file.h"
#include "abicheck/os/memory.h"
#include "abicheck/os/parallel.h"
#include "abicheck/os/scratch.h"
#include "abicheck/os/system.h"
#include "abicheck/plan/release.h"
#include "abicheck/plan/repository.h"
#include "abicheck/read/debug/debug_info.h"
#include "abicheck/report/waivers.h"

#include <stdlib.h>
#include <strings.h>

static void describe_program(Text *text)
{
    text_add(text,
             "usage: abicheck COMMAND [ARGUMENTS] [FLAGS]\n\nChecks that a C or C++ library's old "
             "clients still run,\nand that its headers, copies, baselines and binaries agree.\n");
    for (const Command *command = commands; command->name; command++) {
        if (command->heading)
            text_printf(text, "\n%s:\n", command->heading);
        text_printf(text, "  %-24s %s\n", command->name, command->question);
    }
    text_add(text, "\n`abicheck COMMAND --help` lists a command's flags; `abicheck --version` "
                   "gives the version.\n"
                   "Exit codes: 0 passed, 1 a finding, 2 the check could not be done.\n");
}

static void describe_command(Text *text, const Command *command, const Manifest *manifest)
{
    text_printf(text, "usage: abicheck %s%s%s [FLAGS]\n\n%s\n\n", command->name,
                command->arguments[0] ? " " : "", command->arguments, command->question);
    describe_flags(text, command->bit, manifest);
    text_printf(text, "\nexample:\n  abicheck %s %s\n", command->name, command->example);
}

static const Command *find_command(Run *run, const char *name)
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

static bool choose_manifest(Run *run, const Command *command)
{
    const Options *options = &run->options;
    const char *name = options->manifest;
    if (command->manifest_use == MANIFEST_IGNORED)
        return true;
    const char *in_root =
        options->source_root ? path_join(run->arena, options->source_root, MANIFEST_FILE) : NULL;
    if (!name)
        name = in_root && path_exists(in_root)
                   ? in_root
                   : manifest_find(run->arena, path_absolute(run->arena, "."));
    bool needs_one =
        command->manifest_use == MANIFEST_OR_DEFAULT ||
        ((options->against || command->bit == IN_HISTORY) && !options->arguments.count);
    Tree *disk = run->workspace.disk;
    const Manifest *manifest = name ? manifest_load(disk, name, run->error) : NULL;
    /* A built-in repository is assumed only by the commands that read nothing but its headers. */
    bool reads_project = command->bit & (IN_DIFF | IN_HISTORY | IN_SNAPSHOT) &&
                         !options->arguments.count && !options->headers.count;
    if ((name && !manifest) ||
        (!options->manifest && !options->source_root && (name || reads_project) &&
         !manifest_in_repository(disk, &manifest, run->error)))
        return false;
    if (!manifest)
        manifest = needs_one && !options->headers.count
                       ? default_manifest(disk, options->source_root, run->error)
                       : run->manifest;
    /* Outside the tree that it describes, a history has its own default. */
    const Project *project =
        manifest && !name && command->bit == IN_HISTORY
            ? project_open(run->workspace.disk, manifest, options->source_root, NULL, run->error)
            : NULL;
    if (project && !project->root)
        manifest = run->manifest;
    if (!manifest || !(run->report->waivers = waivers_of(run->arena, manifest, run->error)))
        return false;
    run->manifest = manifest;
    return true;
}

/* In the tree that the default manifest describes, it is the one that anybody would expect. */
static void tell_of_assumed_manifest(Run *run, bool is_done)
{
    const Manifest *manifest = run->manifest;
    const Project *project = run->workspace.settings.project;
    if (!manifest->builtin_name || run->options.manifest || (project && project->root))
        return;
    const char *text =
        arena_printf(run->arena,
                     "%s's built-in manifest was assumed, since there is no abicheck.yaml; for "
                     "another library give --manifest, or write one with `abicheck init`",
                     manifest->name ? manifest->name : manifest->builtin_name);
    if (!is_done)
        error_set(run->error, "%s (%s)", run->error->message, text);
    else if (run->report->verdict_label)
        report_remark(run->report, report_exit_code(run->report) ? CHECK_DOUBT : CHECK_ADVICE, NULL,
                      "%s", text);
}

static bool read_language(const Options *options, Settings *settings, Arena *arena, Error *error)
{
    if (options->language && strcasecmp(options->language, "c") != 0 &&
        strcasecmp(options->language, "c++") != 0)
        return FAIL(error, "--language takes c or c++, not `%s`", options->language);
    if (options->language)
        settings->language = options->language[1] ? LANGUAGE_CXX : LANGUAGE_C;
    settings->standard = standard_named(options->standard);
    if (options->standard && !settings->standard)
        return FAIL(error, "--std takes %s, not `%s`", standard_names(arena), options->standard);
    return !settings->standard || !settings->language ||
           settings->standard->is_cxx == (settings->language == LANGUAGE_CXX) ||
           FAIL(error, "--std %s is no standard of --language %s", options->standard,
                options->language);
}

static bool read_targets(const Run *run, Settings *settings)
{
    Map names = {0};
    vec_each (name, &run->options.targets) {
        bool is_all = strcasecmp(*name, "all") == 0;
        if (!is_all && !target_named(*name))
            return FAIL(run->error, "--target takes all, %s, not `%s`", target_names(run->arena),
                        *name);
        map_add(run->arena, &names, is_all ? target_host()->name : *name, NULL);
        for (size_t i = 0; is_all && target_at(i); i++)
            map_add(run->arena, &names, target_at(i)->name, NULL);
    }
    map_each (entry, &names)
        vec_push(run->arena, &settings->targets, entry->key);
    const Strings *chosen = settings->targets.count ? &settings->targets : &run->manifest->targets;
    settings->target = chosen->count ? target_named(chosen->items[0]) : NULL;
    return true;
}

static bool set_up_workspace(Run *run)
{
    const Options *options = &run->options;
    Settings *settings = &run->workspace.settings;
    char *end = NULL;
    long jobs = options->jobs ? strtol(options->jobs, &end, 10) : (long)available_jobs();
    if (options->jobs && (*end || jobs < 1 || jobs > INT16_MAX))
        return FAIL(run->error, "--jobs takes a whole number from 1, not `%s`", options->jobs);
    run->workspace.jobs = (unsigned)jobs;
    run->workspace.shows_plan = options->verbose;
    if (console_is_terminal(STREAM_ERRORS) && !options->quiet)
        console_enable_progress();
    settings->undefines = options->undefines;
    settings->manifest = run->manifest;
    settings->include_dirs = options->include_dirs;
    settings->defines = options->defines;
    settings->debug_dirs = options->debug_dirs;
    settings->excluded_headers = options->excluded_headers;
    settings->sysroot = options->sysroot;
    settings->compiler = options->compiler;
    if (options->compiler && !(settings->scratch = scratch_create(run->arena, run->error)))
        return false;
    run->report->is_strict = options->require_debug_info;
    return read_targets(run, settings) && read_language(options, settings, run->arena, run->error);
}

static bool read_fail_on(Arena *arena, Options *options, Error *error)
{
    if (!options->fail_on)
        return true;
    Strings kinds = split_string(arena, options->fail_on, ",");
    bool is_valid = kinds.count > 0;
    vec_each (kind, &kinds)
        is_valid &= is_listed(*kind, (const char *[]){"abi", "source", "assumed", NULL});
    options->fails_on_source = strings_contain(&kinds, "source");
    options->fails_on_assumed = strings_contain(&kinds, "assumed");
    return is_valid ||
           FAIL(error, "--fail-on takes abi, source or assumed, joined by commas, not `%s`",
                options->fail_on);
}

static bool run_command(Run *run, const Command *command, const Strings *words)
{
    /* The manifest adds flags, and a flag names the manifest, so the words are read twice. */
    Error ignored = {0};
    parse_options(run->arena, words, command->bit, NULL, &run->options, &ignored);
    run->report->command = command->name;
    run->report->verdict_label = command->verdict_label;
    bool has_manifest = choose_manifest(run, command);
    if (run->options.help) {
        run->has_product = true;
        run->report->verdict_label = NULL;
        describe_command(&run->product, command, run->manifest);
        return true;
    }
    if (!has_manifest ||
        !parse_options(run->arena, words, command->bit, run->manifest, &run->options, run->error) ||
        !validate_output_options(run))
        return false;
    size_t count = run->options.arguments.count;
    if (count < command->least_arguments)
        return FAIL(run->error, "an argument is missing; usage: abicheck %s %s", command->name,
                    command->arguments);
    if (count > command->most_arguments)
        return FAIL(run->error, "unexpected argument `%s`; usage: abicheck %s %s",
                    argument_at(run, command->most_arguments), command->name, command->arguments);
    workers_enable();
    bool is_done = read_fail_on(run->arena, &run->options, run->error) && set_up_workspace(run) &&
                   command->run(run);
    scratch_remove();
    if (is_done || command->manifest_use == MANIFEST_OR_DEFAULT)
        tell_of_assumed_manifest(run, is_done);
    if (is_done)
        report_idle_waivers(run->report);
    return is_done;
}

/* `@FILE` stands for the lines of FILE, if there is one. */
static bool add_word(Run *run, const char *word, Strings *words)
{
    const char *path = word[0] == '@' ? path_from_user(run->arena, word + 1) : NULL;
    if (!path || !path_is_file(path) || strings_contain(words, "--")) {
        vec_push(run->arena, words, word);
        return true;
    }
    Lines lines = {.file = source_file_read(run->arena, path, run->error)};
    for (const char *line; lines.file && (line = next_content_line(run->arena, &lines));)
        vec_push(run->arena, words, line);
    return lines.file != NULL;
}

static bool dispatch(Run *run, int count, char **words)
{
    if (count < 2)
        return FAIL(run->error, "no command given; `abicheck --help` lists them");
    bool wants_help = is_listed(words[1], (const char *[]){"--help", "-h", "help", NULL});
    run->has_product = (wants_help && count == 2) || same_string(words[1], "--version");
    if (run->has_product) {
        if (wants_help)
            describe_program(&run->product);
        else
            text_add(&run->product, "abicheck " ABICHECK_VERSION "\n");
        return true;
    }
    const Command *command = find_command(run, words[1 + wants_help]);
    Strings rest = {0};
    for (int i = 2; command && i < count; i++)
        if (!add_word(run, wants_help ? "--help" : words[i], &rest))
            return false;
    return command && run_command(run, command, &rest);
}

int main(int count, char **words)
{
    system_start(&count, &words);
    static const WorkerJob *const jobs[] = {&debug_info_job, &unpack_job};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        if (worker_is_asked(jobs[i], count, words))
            return worker_serve(jobs[i], count, words);
    memory_prepare_heap();
    static Arena arena;
    static const Manifest no_manifest;
    Error error = {0};
    Report report = {.arena = &arena, .command = "abicheck"};
    Tree disk = {.arena = &arena};
    Run run = {.arena = &arena,
               .workspace = {.arena = &arena, .error = &error, .report = &report, .disk = &disk},
               .manifest = &no_manifest,
               .report = &report,
               .error = &error,
               .product = {.arena = &arena}};
    report_when_out_of_memory(&run);
    if (!dispatch(&run, count, words))
        report.error = error.message;
    const char *near = report.repository_root ? report.repository_root : path_absolute(&arena, ".");
    const char *work_tree = git_work_tree(&arena, near);
    report.repository_root = work_tree ? work_tree : near;
    git_finish();
    return finish_run(&run);
}
