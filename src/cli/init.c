/* Writes a manifest and lists that accept the library as it is today. */
#include "library_check.h"

#include "abicheck/os/path.h"
#include "abicheck/os/replace.h"

#include <unistd.h>

typedef struct NewFile {
    const char *path, *role, *comment;
    Strings names;
} NewFile;

enum { BASELINE, UNDECLARED, UNEXPORTED, MANIFEST, FILE_COUNT };

/* A double-quoted YAML string. */
static const char *quoted(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    text_add_char(&text, '"');
    for (; *string; string++) {
        if ((unsigned char)*string < ' ' || *string == 0x7f)
            text_printf(&text, "\\x%02x", (unsigned char)*string);
        else
            text_printf(&text, "%s%c", strchr("\"\\", *string) ? "\\" : "", *string);
    }
    text_add_char(&text, '"');
    return text.data;
}

static const char *quoted_path(Arena *arena, const char *path)
{
    return quoted(arena, path_for_display(arena, path_absolute(arena, path)));
}

static void add_list(Text *text, const char *key, const Strings *items,
                     const char *(*spell)(Arena *, const char *))
{
    text_printf(text, "  %s: [", key);
    vec_each (item, items)
        text_printf(text, "%s%s", item == items->items ? "" : ", ", spell(text->arena, *item));
    text_add(text, "]\n");
}

/* Today's type faults are waived by name, in plain sight, so that only new ones fail. */
static size_t add_waivers(Text *text, const Report *trial)
{
    size_t count = 0;
    text_add(text, "\n# Accepted findings. Each has a rule, a name pattern, a reason and, if you "
                   "like, `expires`.\n");
    vec_each (check, &trial->checks)
        vec_each (finding, &(*check)->findings)
            if (finding_fails(finding))
                text_printf(
                    text, "%s  - rule: %s\n    name: %s\n    reason: %s\n",
                    count++ ? "" : "waivers:\n", finding->rule->id,
                    quoted(text->arena, finding->subject),
                    quoted(text->arena,
                           arena_printf(text->arena, "Already so when the gate was set up: %s",
                                        finding->message)));
    text_add(text, count ? "" : "waivers: []\n");
    return count;
}

static void write_manifest(Text *text, const LibraryCheck *check, const NewFile *files)
{
    Arena *arena = text->arena;
    const Library *library = check->rules.library;
    text_add(text, "# What abicheck holds this library to. Paths are relative to this "
                   "file.\nversion: 1\n\nlibrary:\n");
    if (library->soname[0])
        text_printf(text, "  %s: %s\n", library->is_dll ? "dll" : "soname",
                    quoted(arena, library->soname));
    text_add(text, "  # The baseline lists variables as well as functions.\n  baseline_has_data: "
                   "true\n\n# How to read the headers, like -I and -D.\nheaders:\n");
    add_list(text, "include_dirs", &check->run->options.include_dirs, quoted_path);
    add_list(text, "define", &check->run->options.defines, quoted);
    text_add(text, "\nartifacts:\n");
    vec_each (header, &check->header_files)
        text_printf(text, "  - role: public_header\n    path: %s\n",
                    quoted_path(arena, (*header)->path));
    for (size_t i = BASELINE; i < MANIFEST; i++)
        if (i == BASELINE || files[i].names.count)
            text_printf(text, "  # %s\n  - role: %s\n    path: %s\n", files[i].comment,
                        files[i].role, files[i].path);
    text_add(text, "  # To hold types and constants to a release too, enable this and run "
                   "`abicheck check LIB --update`.\n"
                   "  # - role: snapshot\n  #   path: abicheck.abi\n");
}

static void collect_names(LibraryCheck *check, NewFile *files)
{
    Arena *arena = check->run->arena;
    Map exports = public_exports(arena, check->run->manifest, check->rules.library);
    Map linkable = {0};
    vec_each (symbol, &check->rules.library->exports)
        if (symbol->is_default)
            map_add(arena, &linkable, symbol->name, NULL);
    files[BASELINE].names = map_sorted_keys(arena, &exports);
    vec_each (name, &files[BASELINE].names)
        if (!map_has(&check->rules.promised, *name))
            vec_push(arena, &files[UNDECLARED].names, *name);
    NameList *unexported = NEW(arena, NameList);
    map_each (entry, &check->rules.promised)
        if (!map_has(&linkable, entry->key))
            map_add(arena, &unexported->names, entry->key, NULL);
    files[UNEXPORTED].names = map_sorted_keys(arena, &unexported->names);
    check->rules.unexported = unexported;
}

static bool write_files(Invocation *run, const NewFile *files, const Text *manifest)
{
    for (size_t i = 0; i < FILE_COUNT; i++) {
        Text text = {.arena = run->arena};
        if (i != BASELINE && i != MANIFEST && !files[i].names.count)
            continue;
        text_printf(&text, "# %s\n", files[i].comment);
        write_names(&text, &files[i].names);
        text = i == MANIFEST ? *manifest : text;
        if (!file_replace(files[i].path, text.data, text.length, run->error)) {
            while (i--)
                unlink(files[i].path);
            return false;
        }
        report_remark(run->report, CHECK_TEXT, NULL, "wrote %s", files[i].path);
    }
    return true;
}

bool run_init(Invocation *run)
{
    NewFile files[FILE_COUNT] = {
        {"abicheck.baseline",
         "baseline",
         "Every exported name. `abicheck check LIB --update` rewrites it.",
         {0}},
        {"abicheck.undeclared",
         "excluded_list",
         "Exported, and declared in none of the headers.",
         {0}},
        {"abicheck.unexported",
         "unexported_list",
         "Declared, and not exported by this library.",
         {0}},
        {"abicheck.yaml", "", "", {0}},
    };
    if (!run->options.headers.count)
        return FAIL(run->error, "init needs the library's public headers: give --header");
    for (size_t i = FILE_COUNT; i--;)
        if (path_exists(files[i].path) || path_is_link(files[i].path))
            return FAIL(run->error, "%s: already exists, and init overwrites nothing",
                        files[i].path);
    static const Manifest with_data = {.library = {.baseline_has_data = true}};
    Report *report = run->report;
    Report trial = {.arena = run->arena};
    LibraryCheck check;
    run->manifest = &with_data;
    run->report = &trial;
    bool is_read = begin_library_check(&check, run, argument_at(run, 0), false);
    if (is_read)
        collect_names(&check, files);
    is_read = is_read && finish_library_check(&check);
    run->report = report;
    if (!is_read)
        return false;
    Text manifest = {.arena = run->arena};
    write_manifest(&manifest, &check, files);
    size_t waived = add_waivers(&manifest, &trial);
    if (!write_files(run, files, &manifest))
        return false;
    if (waived)
        report_remark(report, CHECK_NOTE, NULL,
                      "%zu fault%s found today %s waived in abicheck.yaml; read them", waived,
                      plural(waived), waived == 1 ? "is" : "are");
    report_remark(report, CHECK_TEXT, NULL, "next: abicheck check %s", argument_at(run, 0));
    return true;
}
