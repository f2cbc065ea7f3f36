#include "../command.h"
#include "library_check.h"

#include "abicheck/plan/library_pair.h"
#include "abicheck/platform/loader_search.h"
#include "abicheck/read/library/library.h"
#include "abicheck/report/catalog.h"

static bool require_split(Run *run)
{
    const Manifest *manifest = run->manifest;
    return (manifest->library.names[FORMAT_ELF] &&
            manifest->wrapper.private_libraries[FORMAT_ELF] && manifest->names.private_suffix) ||
           FAIL(run->error,
                "%s needs a manifest with library.soname, names.private_suffix and "
                "wrapper.private_library",
                run->report->command);
}

static bool load_partner(Run *run, const Library *library, const SideRequest *side, Side *partner)
{
    if (!read_side(&run->workspace, side, partner))
        return false;
    return format_of(partner->evidence.library) == format_of(library) ||
           FAIL(run->error, "%s and %s: one is %s and the other %s", library->file->path,
                side->library, format_of(library)->noun,
                format_of(partner->evidence.library)->noun);
}

static void announce(Run *run, const LibraryPair *pair)
{
    report_remark(run->report, CHECK_TEXT, NULL, "libraries under test: %s, %s", pair->wrapper,
                  pair->private_library);
    report_remark(run->report, CHECK_TEXT, NULL, "+ abicheck check-wrapper %s --private-lib %s%s%s",
                  pair->wrapper, pair->private_library, pair->plugins.count ? " --plugin " : "",
                  strings_join(run->arena, &pair->plugins, " --plugin "));
}

static LibraryPair choose_libraries(Run *run)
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
    vec_append(run->arena, &pair.plugins, &options->plugins);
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
        report_remark(run->report, CHECK_ADVICE, NULL,
                      "no %s beside the libraries, so the plugin check is not run", pattern);
    return pair;
}

static bool check_plugins(Run *run, const Strings *paths)
{
    vec_each (path, paths) {
        Side loaded;
        if (!read_side(&run->workspace, &(SideRequest){.library = *path}, &loaded))
            return false;
        const Library *plugin = loaded.evidence.library;
        if (!format_of(plugin)->searches_needed)
            report_remark(run->report, CHECK_SKIP, RULE(PLUGIN_IMPORTS),
                          "%s is %s, whose imports name their library; `check-plugin` checks those",
                          *path, format_of(plugin)->noun);
        else
            check_plugin_imports(run->report, run->manifest, plugin);
    }
    return true;
}

bool run_check_wrapper(Run *run)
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
    Side inner = {0};
    SideRequest inner_side = {.library = pair.private_library,
                              .depth = DEPTH_PUBLIC_TYPES,
                              .wrapper = &check.loaded.evidence,
                              .wants_locations = true};
    if (!begin_library_check(&check, run, pair.wrapper, LIBRARY_WRAPPER) ||
        (pair.private_library && !load_partner(run, rules->library, &inner_side, &inner)))
        return false;
    rules->private_library = inner.evidence.library;
    if (inner.evidence.library && format_of(rules->library)->searches_needed) {
        LibrarySearch search = {.arena = run->arena,
                                .open = library_open_shared,
                                .sysroot = run->options.sysroot,
                                .first_dirs_beat_rpath = true};
        vec_push(run->arena, &search.first_dirs, path_parent(run->arena, pair.private_library));
        Dependencies objects = find_dependencies(&search, rules->library);
        if (are_all_at_hand(&objects))
            rules->unbound_imports = unbound_imports(run->arena, &objects);
    }
    if (!rules->baseline)
        return FAIL(run->error,
                    "%s: found no baseline in a source tree or beside the program; give --baseline",
                    pair.wrapper);
    if (!check_wrapper_library(rules, run->error) || !check_plugins(run, &pair.plugins))
        return false;
    if (inner.evidence.library) {
        if (!read_import_types(&run->workspace, &check.loaded, inner.evidence.library))
            return false;
        check_wrapper_types(rules, &check.loaded.evidence, inner.evidence.compiled);
    }
    finish_library_check(&check);
    return true;
}

bool run_check_plugin(Run *run)
{
    if (!run->options.private_lib)
        return FAIL(run->error, "check-plugin needs --private-lib");
    Side plugin;
    Side inner;
    return require_split(run) &&
           read_side(&run->workspace, &(SideRequest){.library = argument_at(run, 0)}, &plugin) &&
           load_partner(run, plugin.evidence.library,
                        &(SideRequest){.library = run->options.private_lib}, &inner) &&
           check_plugin(run->report, run->manifest, plugin.evidence.library, inner.evidence.library,
                        run->error);
}
