/* Writes a manifest and lists that accept the library as it is today. */
#include "../command.h"
#include "library_check.h"

#include "abicheck/checks/client_macros.h"
#include "abicheck/read/snapshot/snapshot.h"
#include "abicheck/read/yaml/document.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"
#include "abicheck/report/waivers.h"

typedef struct NewFile {
    const char *path, *role, *comment;
} NewFile;

enum { BASELINE, UNDECLARED, UNEXPORTED, LIST_COUNT };

static const NewFile lists[LIST_COUNT] = {
    {"abicheck.baseline", "baseline",
     "Every exported name. `abicheck check LIB --update` rewrites it."},
    {"abicheck.undeclared", "excluded_list", "Exported, and declared in none of the headers."},
    {"abicheck.unexported", "unexported_list", "Declared, and not exported by this library."},
};
static const NewFile snapshot = {
    "abicheck.abi", "snapshot",
    "What clients rely on. `check LIB --update`, or `snapshot -o`, rewrites it."};

static const char *quoted_path(Arena *arena, const char *path)
{
    return yaml_quoted(arena, path_for_display(arena, path_absolute(arena, path)));
}

static void add_list(Text *text, const char *key, const Strings *items,
                     const char *(*spell)(Arena *, const char *))
{
    text_printf(text, "  %s: [", key);
    vec_each (item, items)
        text_printf(text, "%s%s", item == items->items ? "" : ", ", spell(text->arena, *item));
    text_add(text, "]\n");
}

/* Today's faults are waived one by one, in plain sight, so that only new ones fail. */
static size_t add_waivers(Text *text, const Report *trial)
{
    size_t count = 0;
    text_add(text, "\n# Accepted findings. Each has a rule, a name pattern and a reason; `member`, "
                   "`change`, `from` and\n"
                   "# `to` narrow it to one change, and `expires` limits it in time.\n");
    vec_each (check, &trial->checks) {
        vec_each (finding, &(*check)->findings) {
            if (!finding_fails(finding))
                continue;
            text_add(text, count++ ? "" : "waivers:\n");
            Strings lines =
                precise_waivers(text->arena, finding, "Already so when the gate was set up.");
            vec_each (line, &lines)
                text_printf(text, "  - %s\n", *line);
        }
    }
    text_add(text, count ? "" : "waivers: []\n");
    return count;
}

static bool is_wanted(const Strings names[LIST_COUNT], size_t list)
{
    return list == BASELINE || names[list].count;
}

static void add_artifact(Text *text, const NewFile *file)
{
    text_printf(text, "  # %s\n  - role: %s\n    path: %s\n", file->comment, file->role,
                file->path);
}

/* The settings under `headers` that hold no path. */
static void add_reading_settings(Text *text, const Options *options, const Strings *defines)
{
    if (options->language)
        text_printf(text, "  language: %s\n", options->language[1] ? "c++" : "c");
    if (options->standard)
        text_printf(text, "  std: %s\n", yaml_quoted(text->arena, options->standard));
    add_list(text, "define", defines, yaml_quoted);
    if (options->undefines.count)
        add_list(text, "undefine", &options->undefines, yaml_quoted);
    if (options->excluded_headers.count)
        add_list(text, "exclude", &options->excluded_headers, yaml_quoted);
}

/* `library` and `names` may be NULL. */
static void write_manifest(Text *text, const Options *options, const Library *library,
                           const Strings names[LIST_COUNT])
{
    Arena *arena = text->arena;
    text_add(
        text,
        "# What abicheck holds this library to. Paths are relative to this file.\nversion: 1\n");
    text_add(text, library ? "\nlibrary:\n" : "");
    if (library && library->soname[0])
        text_printf(text, "  %s: %s\n", format_of(library)->name_key,
                    yaml_quoted(arena, library->soname));
    if (library)
        text_add(
            text,
            "  # The baseline lists variables as well as functions.\n  baseline_has_data: true\n");
    text_add(text, "\n# How to read the headers, like -I and -D.\nheaders:\n");
    add_list(text, "include_dirs", &options->include_dirs, quoted_path);
    add_reading_settings(text, options, &options->defines);
    if (options->sysroot)
        text_printf(text, "  sysroot: %s\n", quoted_path(arena, options->sysroot));
    text_add(text, "\nartifacts:\n");
    vec_each (header, &options->headers)
        text_printf(text, "  - role: public_header\n    path: %s\n", quoted_path(arena, *header));
    for (size_t i = 0; names && i < LIST_COUNT; i++)
        if (is_wanted(names, i))
            add_artifact(text, &lists[i]);
    add_artifact(text, &snapshot);
}

static void collect_names(LibraryCheck *check, Strings names[LIST_COUNT])
{
    Arena *arena = check->run->arena;
    Map exports = public_exports(arena, check->run->manifest, check->rules.library);
    Map linkable = {0};
    vec_each (symbol, &check->rules.library->exports)
        if (symbol->is_default)
            map_add(arena, &linkable, symbol->name, NULL);
    names[BASELINE] = map_sorted_keys(arena, &exports);
    vec_each (name, &names[BASELINE])
        if (!map_has(&check->rules.promised, *name))
            vec_push(arena, &names[UNDECLARED], *name);
    NameList *unexported = NEW(arena, NameList);
    map_each (entry, &check->rules.promised)
        if (!map_has(&linkable, entry->key))
            map_add(arena, &unexported->names, entry->key, NULL);
    /* `check-headers` has no library to tell it whose these are. */
    vec_each (name, &check->loaded.foreign.names)
        map_add(arena, &unexported->names, *name, NULL);
    Strings signatures = unexported_cxx_declarations(arena, &check->rules);
    vec_each (signature, &signatures)
        map_add(arena, &unexported->names, *signature, NULL);
    names[UNEXPORTED] = map_sorted_keys(arena, &unexported->names);
    check->rules.unexported = unexported;
}

/* YAML holds only Unicode, and a path or a macro may hold any bytes. */
static const Manifest *read_back(Run *run, const Text *text)
{
    const SourceFile *file =
        source_file_from(run->arena, MANIFEST_FILE, text_string(text), text->length, run->error);
    const Manifest *manifest = file ? manifest_parse(run->workspace.disk, file, run->error) : NULL;
    if (!manifest)
        error_set(run->error,
                  "nothing is written, because the manifest could not be read back; is a path or a "
                  "macro not UTF-8? %s",
                  run->error->message);
    return manifest;
}

static void add_snapshot_and_manifest(Run *run, const char *folder, const Abi *abi,
                                      const Text *manifest)
{
    Text text = {.arena = run->arena};
    snapshot_write(&text, abi);
    add_output(run, (OutputFile){.path = path_join(run->arena, folder, snapshot.path),
                                 .content = text,
                                 .mode = WRITE_NEW});
    add_output(run, (OutputFile){.path = path_join(run->arena, folder, MANIFEST_FILE),
                                 .content = *manifest,
                                 .mode = WRITE_NEW});
    run->next_step = argument_at(run, 0)
                         ? arena_printf(run->arena, "abicheck check %s", argument_at(run, 0))
                         : "abicheck check-headers";
}

static void add_lists(Run *run, const Strings names[LIST_COUNT])
{
    for (size_t i = 0; i < LIST_COUNT; i++) {
        Text text = {.arena = run->arena};
        text_printf(&text, "# %s\n", lists[i].comment);
        write_names(&text, &names[i]);
        if (is_wanted(names, i))
            add_output(run,
                       (OutputFile){.path = lists[i].path, .content = text, .mode = WRITE_NEW});
    }
}

/* The project of the built-in manifest, if a new manifest here would be found in place of that. */
static const Project *shadowed_project(Run *run)
{
    const Manifest *builtin =
        manifest_load(run->workspace.disk, manifest_default_name(), run->error);
    const Project *project =
        builtin ? project_open(run->workspace.disk, builtin, NULL, NULL, run->error) : NULL;
    if (!project || !project->root)
        return NULL;
    const char *here = path_absolute(run->arena, ".");
    return path_is_within(here, project->root) ? project : NULL;
}

static const char *quoted_from_root(const Project *project, const char *path)
{
    const char *absolute = path_absolute(project->arena, path);
    Text relative = {.arena = project->arena};
    const char *folder = project->root;
    for (; !path_below(folder, absolute) && path_below(project->repository_root, folder);
         folder = path_parent(project->arena, folder))
        text_add(&relative, "../");
    if (!path_below(folder, absolute))
        return yaml_quoted(project->arena, absolute);
    text_add(&relative, path_below(folder, absolute));
    return yaml_quoted(project->arena, text_string(&relative));
}

static bool names_header(const Project *project, const char *path)
{
    vec_each (input, &project->inputs)
        if (path_is_same_file((*input)->path, path))
            return true;
    return false;
}

/* A list replaces the one that it extends, so that one's items are repeated. */
static void write_extension(Text *text, const Options *options, const Project *project)
{
    const Manifest *base = project->manifest;
    text_printf(text,
                "# Adds a snapshot to the built-in checks. Paths are relative to this "
                "file.\nversion: 1\nextends: %s\n\nheaders:\n  include_dirs:\n",
                base->builtin_name);
    vec_each (folder, &base->headers.include_dirs)
        text_printf(text, "    - %s\n", yaml_quoted(text->arena, *folder));
    vec_each (folder, &options->include_dirs)
        text_printf(text, "    - %s\n", quoted_from_root(project, *folder));
    Strings defines = base->headers.defines;
    vec_append(text->arena, &defines, &options->defines);
    add_reading_settings(text, options, &defines);
    if (options->sysroot)
        text_printf(text, "  sysroot: %s\n", quoted_from_root(project, options->sysroot));
    text_add(text, "\nartifacts:\n");
    vec_each (header, &options->headers)
        if (!names_header(project, *header))
            text_printf(text, "  - role: public_header\n    path: %s\n",
                        quoted_from_root(project, *header));
    add_artifact(text, &snapshot);
}

/* The built-in manifest has the lists already. */
static bool extend_builtin(Run *run, const Project *project)
{
    Text manifest = {.arena = run->arena};
    write_extension(&manifest, &run->options, project);
    if (!(run->manifest = read_back(run, &manifest)) || !open_project(run))
        return false;
    SideRequest side = {.library = argument_at(run, 0),
                        .search = SEARCH_PROJECT,
                        .depth = DEPTH_ABI,
                        .misfit = MISFIT_REFUSED};
    Side loaded;
    if (!read_side(&run->workspace, &side, &loaded))
        return FAIL(run->error,
                    "%s (a manifest here extends the built-in one; run `init` for another library "
                    "in its own folder)",
                    run->error->message);
    report_recorded(run->report, loaded.abi);
    add_snapshot_and_manifest(run, path_for_display(run->arena, project->root), loaded.abi,
                              &manifest);
    return true;
}

static bool init_from_headers(Run *run)
{
    Side loaded;
    if (!open_project(run) ||
        !read_side(&run->workspace,
                   &(SideRequest){.headers = run->options.headers, .depth = DEPTH_ABI}, &loaded))
        return false;
    Text manifest = {.arena = run->arena};
    write_manifest(&manifest, &run->options, NULL, NULL);
    add_waivers(&manifest, &(Report){0});
    if (!read_back(run, &manifest))
        return false;
    check_client_macros(&run->workspace, &loaded);
    report_recorded(run->report, loaded.abi);
    add_snapshot_and_manifest(run, ".", loaded.abi, &manifest);
    return true;
}

bool run_init(Run *run)
{
    static const Manifest with_data = {.library = {.baseline_has_data = true}};
    if (!run->options.headers.count)
        return FAIL(run->error, "init needs the library's public headers: give --header");
    const Project *shadowed = shadowed_project(run);
    if (shadowed)
        return extend_builtin(run, shadowed);
    if (!argument_at(run, 0))
        return init_from_headers(run);
    run->manifest = &with_data;
    LibraryCheck check;
    if (!begin_library_check(&check, run, argument_at(run, 0), LIBRARY_NEW))
        return false;
    Strings names[LIST_COUNT] = {0};
    collect_names(&check, names);
    Report trial = {.arena = run->arena};
    check.rules.report = &trial;
    finish_library_check(&check);
    Text manifest = {.arena = run->arena};
    write_manifest(&manifest, &run->options, check.rules.library, names);
    size_t waived = add_waivers(&manifest, &trial);
    if (!read_back(run, &manifest))
        return false;
    report_recorded(run->report, check.loaded.abi);
    vec_each (section, &trial.checks)
        if ((*section)->rule == RULE(ABI_DEPENDS_ON_CLIENT))
            vec_push(run->arena, &run->report->checks, *section);
    if (waived)
        report_remark(run->report, CHECK_NOTE, NULL,
                      "the manifest waives %zu fault%s found today; read them", waived,
                      plural(waived));
    add_lists(run, names);
    add_snapshot_and_manifest(run, ".", check.loaded.abi, &manifest);
    return true;
}
