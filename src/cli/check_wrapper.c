#include "library_check.h"

#include "abicheck/load/library_pair.h"
#include "abicheck/read/library/library.h"

static bool require_split(Invocation *run)
{
    const Manifest *manifest = run->manifest;
    return (manifest->library.soname && manifest->wrapper.private_library &&
            manifest->names.private_suffix) ||
           FAIL(run->error,
                "%s needs a manifest with library.soname, names.private_suffix and "
                "wrapper.private_library",
                run->report->command);
}

static const Library *open_partner(Invocation *run, const Library *library, const char *path)
{
    const Library *partner = open_library(run, path);
    if (partner && partner->is_dll != library->is_dll) {
        error_set(run->error, "%s and %s: one is a DLL and the other an ELF library",
                  library->file->path, path);
        return NULL;
    }
    return partner;
}

static void announce(Invocation *run, const LibraryPair *pair)
{
    report_remark(run->report, CHECK_TEXT, NULL, "libraries under test: %s, %s", pair->wrapper,
                  pair->private_library);
    report_remark(run->report, CHECK_TEXT, NULL, "+ abicheck check-wrapper %s --private-lib %s%s%s",
                  pair->wrapper, pair->private_library, pair->plugins.count ? " --plugin " : "",
                  strings_join(run->arena, &pair->plugins, " --plugin "));
}

static LibraryPair choose_libraries(Invocation *run)
{
    const Options *options = &run->options;
    LibraryPair pair = {.wrapper = argument_at(run, 0)};
    if (!pair.wrapper) {
        Strings folders = {0};
        vec_push(run->arena, &folders, options->lib_dir);
        folders = options->lib_dir ? folders : default_library_folders(run->arena);
        pair = find_library_pair(run->arena, run->manifest, &folders);
    }
    pair.private_library = options->private_lib ? options->private_lib : pair.private_library;
    vec_each (plugin, &options->plugins)
        vec_push(run->arena, &pair.plugins, *plugin);
    if (pair.fault)
        return pair;
    if (!argument_at(run, 0))
        announce(run, &pair);
    const char *pattern =
        run->manifest->wrapper.plugins ? run->manifest->wrapper.plugins : "plugin";
    if (!pair.plugins.count && options->require_plugins && !pair.are_dlls)
        pair.fault =
            arena_printf(run->arena, "no %s found beside %s, and --require-plugins asks for one",
                         pattern, pair.wrapper);
    else if (!pair.plugins.count && !argument_at(run, 0) && run->manifest->wrapper.plugins &&
             !pair.are_dlls)
        report_remark(run->report, CHECK_NOTE, NULL,
                      "no %s beside the libraries, so the plugin check is not run", pattern);
    return pair;
}

static bool check_plugins(Invocation *run, const Strings *paths)
{
    vec_each (path, paths) {
        Arena *arena = run->arena;
        Library *plugin = library_open(arena, *path, run->error);
        if (!plugin)
            return false;
        if (plugin->is_dll)
            report_remark(
                run->report, CHECK_SKIP, RULE(PLUGIN_IMPORTS),
                "%s is a DLL, whose imports name their library; `check-plugin` checks those",
                *path);
        else
            check_plugin_imports(run->report, run->manifest, plugin);
    }
    return true;
}

static bool check_both_sides(LibraryCheck *check)
{
    Invocation *run = check->run;
    const LibraryRules *rules = &check->rules;
    Map stubs = public_exports(run->arena, run->manifest, rules->library);
    Map targets = {0};
    map_each (entry, &stubs)
        map_add(run->arena, &targets, private_name_of(run->arena, run->manifest, entry->key), NULL);
    map_each (entry, &rules->promised)
        map_add(run->arena, &stubs, entry->key, NULL);
    check->compiled = read_types_of(check, rules->library, &stubs);
    const Compiled *inner =
        check->compiled ? read_types_of(check, rules->private_library, &targets) : NULL;
    if (inner)
        check_wrapper_types(rules, check->compiled, inner);
    return inner != NULL;
}

bool run_check_wrapper(Invocation *run)
{
    if (!require_split(run))
        return false;
    if (argument_at(run, 0) && run->options.lib_dir)
        return FAIL(run->error, "give the wrapper or --lib-dir, not both");
    LibraryPair pair = choose_libraries(run);
    if (pair.fault) {
        const char *folder = run->options.lib_dir ? run->options.lib_dir : ".";
        check_add(run->report, report_rule(run->report, RULE(LIBRARY_PAIR), pair.fault, NULL),
                  SEVERITY_FAILURE, folder,
                  (Location){.file = source_file_named(run->arena, folder)}, "nothing was checked");
        return true;
    }
    LibraryCheck check;
    LibraryRules *rules = &check.rules;
    if (!begin_library_check(&check, run, pair.wrapper, true) ||
        (pair.private_library &&
         !(rules->private_library = open_partner(run, rules->library, pair.private_library))))
        return false;
    if (!rules->baseline)
        return FAIL(run->error,
                    "%s: found no baseline in a source tree or beside the program; give --baseline",
                    pair.wrapper);
    return check_wrapper_library(rules, run->error) && check_plugins(run, &pair.plugins) &&
           (!rules->private_library || check_both_sides(&check)) && finish_library_check(&check);
}

bool run_check_plugin(Invocation *run)
{
    if (!run->options.private_lib)
        return FAIL(run->error, "check-plugin needs --private-lib");
    const Library *plugin = require_split(run) ? open_library(run, argument_at(run, 0)) : NULL;
    const Library *private_library =
        plugin ? open_partner(run, plugin, run->options.private_lib) : NULL;
    return private_library &&
           check_plugin(run->report, run->manifest, plugin, private_library, run->error);
}
