/* --update: rewrites the baselines that are given or that the manifest names, from the library. */
#include "library_check.h"

#include "abicheck/read/snapshot/snapshot.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"
#include "abicheck/report/formats.h"

#include <string.h>

void write_names(Text *text, const Strings *names)
{
    vec_each (name, names)
        text_printf(text, "%s\n", printable(text->arena, *name));
}

typedef struct Stored {
    const char *path; /* NULL if nothing names such a file */
    const char
        *fence; /* one that the manifest names must be in the tree; a flag's may be anywhere */
    const SourceFile *older; /* NULL if it is not on disk yet */
} Stored;

static bool find_stored(const LibraryCheck *check, Role role, const char *given, Stored *stored)
{
    Run *run = check->run;
    const Input *input = check->project->root ? project_input(check->project, role) : NULL;
    *stored = (Stored){.path = given};
    if (!given && input)
        *stored = (Stored){.path = input->path, .fence = project_fence(check->project)};
    PathStatus status = stored->path ? path_status(stored->path, run->error) : PATH_ABSENT;
    if (status == PATH_ABSENT)
        return true;
    if (has_been_read(&run->workspace, stored->path))
        return FAIL(run->error, "%s: not rewritten, because it is another input of this run",
                    stored->path);
    stored->older =
        tree_read(run->workspace.disk, path_for_display(run->arena, stored->path), run->error);
    return stored->older != NULL;
}

static void keep(Run *run, const Stored *stored)
{
    report_remark(run->report, CHECK_TEXT, NULL, "%s is up to date", stored->older->path);
}

/* Returns the line that announces it. */
static Check *rewrite(Run *run, const Stored *stored, const Text *text)
{
    add_output(run, (OutputFile){.path = stored->path,
                                 .content = saved_like(stored->older, text),
                                 .mode = WRITE_BACK,
                                 .fence = stored->fence});
    return vec_last(&run->files)->announcement;
}

static bool lists_exactly(Arena *arena, const NameList *list, const Strings *names)
{
    Map distinct = {0};
    vec_each (name, names) {
        if (!name_list_has(list, *name))
            return false;
        map_add(arena, &distinct, *name, NULL);
    }
    return distinct.entries.count == list->names.entries.count;
}

static const Rule *rule_of_list(Role role)
{
    if (role == ROLE_BASELINE)
        return RULE(BASELINE_EXPORTS);
    return role == ROLE_NEEDED_BASELINE ? RULE(NEEDED_BASELINE) : RULE(EXPORT_LEAK);
}

/* Comments are the maintainers' own words, so they are kept, at the top. */
static bool update_list(const LibraryCheck *check, Role role, const char *given,
                        const Strings *names, size_t *count)
{
    Run *run = check->run;
    Stored stored;
    if (!find_stored(check, role, given, &stored))
        return false;
    if (!stored.path)
        return true;
    ++*count;
    const NameList *older =
        stored.older ? name_list_parse(run->arena, stored.older, run->error) : NULL;
    if (stored.older && !older)
        return false;
    if (older && lists_exactly(run->arena, older, names)) {
        keep(run, &stored);
        return true;
    }
    Text text = {.arena = run->arena};
    Strings lines = split_string(run->arena, stored.older ? stored.older->text : "", "\r\n");
    vec_each (line, &lines)
        if ((*line)[strspn(*line, " \t")] == '#')
            text_printf(&text, "%s\n", *line);
    write_names(&text, names);
    Check *announcement = rewrite(run, &stored, &text);
    if (older)
        report_accepted_names(run->report, announcement, rule_of_list(role), stored.older, older,
                              names);
    SourceFile *file = source_file_from(run->arena, path_for_display(run->arena, stored.path),
                                        text_string(&text), text.length, run->error);
    if (file)
        tree_put(run->workspace.disk, file);
    return file != NULL;
}

bool read_replaced_snapshot(Run *run, const SourceFile *file, const Abi **abi)
{
    if (snapshot_version_in(file) > SNAPSHOT_VERSION)
        return FAIL(run->error,
                    "%s: not rewritten, because it is snapshot version %lu, and this abicheck "
                    "writes version %d",
                    file->path, snapshot_version_in(file), SNAPSHOT_VERSION);
    *abi = snapshot_read(run->arena, file, &(Error){0});
    return true;
}

static bool update_snapshot(LibraryCheck *check, size_t *count)
{
    Run *run = check->run;
    Stored stored;
    if (!find_stored(check, ROLE_SNAPSHOT, run->options.snapshot, &stored))
        return false;
    if (!stored.path)
        return true;
    ++*count;
    const SourceFile *older = stored.older;
    if (older && older->size && !strstr(older->text, "abicheck-snapshot"))
        return FAIL(run->error, "%s: not rewritten, because it is no snapshot", older->path);
    if (older && !read_replaced_snapshot(run, older, &check->replaced))
        return false;
    Text text = {.arena = run->arena};
    snapshot_write(&text, check->loaded.abi);
    Check *announcement = rewrite(run, &stored, &text);
    if (check->replaced)
        report_accepted_changes(check, announcement);
    return true;
}

bool update_baselines(LibraryCheck *check)
{
    Run *run = check->run;
    const Library *library = check->rules.library;
    bool is_wrapper = check->kind == LIBRARY_WRAPPER;
    if (run->manifest->wrapper.private_libraries[FORMAT_ELF] &&
        (needed_private_library(run->manifest, library) != NULL) != is_wrapper)
        return FAIL(run->error, "%s: nothing is recorded, because this is %s wrapper; use `%s`",
                    library->file->path, is_wrapper ? "not a" : "a",
                    is_wrapper ? "check" : "check-wrapper");
    vec_each (symbol, &library->exports)
        if (is_private_name(run->manifest, symbol->name))
            return FAIL(run->error,
                        "%s: nothing is recorded, because it exports the private name %s",
                        library->file->path, symbol->name);
    const NameList *excluded = NULL;
    const NameList *wrapper_only = NULL;
    if (is_wrapper && (!project_read_list(check->project, ROLE_EXCLUDED_LIST, run->options.excluded,
                                          &excluded, run->error) ||
                       !project_read_list(check->project, ROLE_WRAPPER_ONLY_LIST,
                                          run->options.wrapper_only, &wrapper_only, run->error)))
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
    Strings needed = sorted_needed(run->arena, library);
    size_t count = 0;
    return update_list(check, ROLE_BASELINE, run->options.baseline, &names, &count) &&
           (!format_of(library)->searches_needed ||
            update_list(check, ROLE_NEEDED_BASELINE, run->options.needed_baseline, &needed,
                        &count)) &&
           update_list(check, ROLE_ACCEPTED_LEAKS, NULL, &leaks, &count) &&
           update_snapshot(check, &count) &&
           (count || FAIL(run->error, "--update has nothing to write: give --baseline, or run it "
                                      "in a tree whose manifest names one"));
}

static bool fails_as_undetermined(const Report *report)
{
    vec_each (check, &report->checks)
        vec_each (finding, &(*check)->findings)
            if (finding->rule == RULE(TYPES_UNDETERMINED) && finding_fails(finding))
                return true;
    return false;
}

void confirm_update(LibraryCheck *check)
{
    Run *run = check->run;
    Report *report = run->report;
    report_recorded(report, check->loaded.abi);
    if (check->replaced && !run->options.force)
        report_losses(report, check->replaced, check->loaded.abi);
    if (fails_as_undetermined(report)) {
        withdraw_outputs(run);
        report_remark(report, CHECK_SKIP, NULL, "--update recorded nothing");
    }
}
