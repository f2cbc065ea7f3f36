/* --update: rewrites the baselines that are given or that the manifest names, from the library. */
#include "library_check.h"

#include "abicheck/os/file.h"
#include "abicheck/os/path.h"
#include "abicheck/os/replace.h"
#include "abicheck/read/snapshot/snapshot.h"

void write_names(Text *text, const Strings *names)
{
    vec_each (name, names)
        text_printf(text, "%s\n", printable(text->arena, *name));
}

/* A file named on the command line may be anywhere; one that the manifest names must be in the
 * tree. */
static bool write_artifact(const LibraryCheck *check, const char *given, const Input *input,
                           const Text *text)
{
    Invocation *run = check->run;
    const char *path = given ? given : input->path;
    if (!(given ? file_replace(path, text_string(text), text->length, run->error)
                : file_replace_inside(project_fence(check->project), path, text_string(text),
                                      text->length, run->error)))
        return false;
    report_remark(run->report, CHECK_TEXT, NULL, "wrote %s", path_for_display(run->arena, path));
    return true;
}

/* Comments are the maintainers' own words, so they are kept, at the top. */
static bool update_list(const LibraryCheck *check, Role role, const char *given,
                        const Strings *names, size_t *written)
{
    Invocation *run = check->run;
    const Input *input = check->project->root ? project_input(check->project, role) : NULL;
    if (!given && !input)
        return true;
    const char *path = given ? given : input->path;
    const SourceFile *old =
        path_exists(path) ? source_file_read(run->arena, path, run->error) : NULL;
    if (error_is_set(run->error))
        return false;
    Text text = {.arena = run->arena};
    Strings lines = split_string(run->arena, old ? old->text : "", "\r\n");
    vec_each (line, &lines)
        if ((*line)[strspn(*line, " \t")] == '#')
            text_printf(&text, "%s\n", *line);
    write_names(&text, names);
    ++*written;
    return write_artifact(check, given, input, &text);
}

static bool update_snapshot(LibraryCheck *check, size_t *written)
{
    Invocation *run = check->run;
    const Input *input = check->project->root ? project_input(check->project, ROLE_SNAPSHOT) : NULL;
    Evidence side = {.library = check->rules.library,
                     .headers = check->header_files,
                     .unit = check->rules.headers};
    EvidenceSettings settings;
    Text text = {.arena = run->arena};
    if (!input)
        return true;
    if (!evidence_settings(run, check->project, &settings) ||
        !gather_evidence(run->arena, &side, 1, &settings, run->error))
        return false;
    snapshot_write(&text, side.abi);
    ++*written;
    return write_artifact(check, NULL, input, &text);
}

bool update_baselines(LibraryCheck *check)
{
    Invocation *run = check->run;
    const Library *library = check->rules.library;
    if (run->manifest->wrapper.private_library &&
        (needed_private_library(run->manifest, library) != NULL) != check->is_wrapper)
        return FAIL(run->error, "%s: nothing is recorded, because this is %s wrapper; use `%s`",
                    library->file->path, check->is_wrapper ? "not a" : "a",
                    check->is_wrapper ? "check" : "check-wrapper");
    vec_each (symbol, &library->exports)
        if (is_private_name(run->manifest, symbol->name))
            return FAIL(run->error,
                        "%s: nothing is recorded, because it exports the private name %s",
                        library->file->path, symbol->name);
    const NameList *excluded = NULL;
    const NameList *wrapper_only = NULL;
    if (check->is_wrapper &&
        (!project_read_list(check->project, ROLE_EXCLUDED_LIST, run->options.excluded, &excluded,
                            run->error) ||
         !project_read_list(check->project, ROLE_WRAPPER_ONLY_LIST, run->options.wrapper_only,
                            &wrapper_only, run->error)))
        return false;
    Map exports = public_exports(run->arena, run->manifest, library);
    Map baseline = {0};
    map_each (entry, name_list_names(excluded))
        map_add(run->arena, &baseline, entry->key, NULL);
    map_each (entry, &exports)
        if (!name_list_has(wrapper_only, entry->key))
            map_add(run->arena, &baseline, entry->key, NULL);
    Strings names = map_sorted_keys(run->arena, &baseline);
    Strings leaks = leaked_exports(run->arena, run->manifest, library);
    strings_sort(&leaks);
    size_t written = 0;
    return update_list(check, ROLE_BASELINE, run->options.baseline, &names, &written) &&
           (library->is_dll ||
            update_list(check, ROLE_NEEDED_BASELINE, run->options.needed_baseline, &library->needed,
                        &written)) &&
           update_list(check, ROLE_ACCEPTED_LEAKS, NULL, &leaks, &written) &&
           update_snapshot(check, &written) &&
           (written || FAIL(run->error, "--update has nothing to write: give --baseline, or run it "
                                        "in a tree whose manifest names one"));
}
