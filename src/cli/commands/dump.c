/* `dump-symbols`, `dump` and `compare-pair`: the files that one writes, the other reads. */
#include "../command.h"
#include "library_check.h"

#include "abicheck/read/library/library.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/formats.h"

static const Library *read_symbols(Run *run, Text *symbols)
{
    Side loaded;
    if (!read_side(&run->workspace,
                   &(SideRequest){.library = argument_at(run, 0), .misfit = MISFIT_REFUSED},
                   &loaded))
        return NULL;
    const Library *library = loaded.evidence.library;
    Map exports = public_exports(run->arena, run->manifest, library);
    Strings names = map_sorted_keys(run->arena, &exports);
    write_names(symbols, &names);
    return library;
}

bool run_dump_symbols(Run *run)
{
    Text symbols = {.arena = run->arena};
    if (!read_symbols(run, &symbols))
        return false;
    deliver(run, &symbols, WRITE_PRODUCT);
    return true;
}

static void add_part(Run *run, const char *extension, const char *text, Check *announcement)
{
    OutputFile file = {.path = arena_printf(run->arena, "%s.%s", argument_at(run, 1), extension),
                       .content.arena = run->arena,
                       .announcement = announcement};
    text_add(&file.content, text);
    vec_push(run->arena, &run->files, file);
}

bool run_dump(Run *run)
{
    Arena *arena = run->arena;
    Text symbols = {.arena = arena};
    Text needed = {.arena = arena};
    const Library *library = read_symbols(run, &symbols);
    if (!library)
        return false;
    const char *sha256 = library_sha256(arena, library, run->error);
    if (!sha256)
        return false;
    Strings needed_names = sorted_needed(arena, library);
    write_names(&needed, &needed_names);
    Check *announcement =
        report_remark(run->report, CHECK_TEXT, NULL, "wrote %s.{symbols,soname,needed,sha256}",
                      argument_at(run, 1));
    add_part(run, "symbols", text_string(&symbols), announcement);
    add_part(run, "soname", arena_printf(arena, "%s\n", printable(arena, library->soname)),
             announcement);
    add_part(run, "needed", needed.length ? needed.data : "\n", announcement);
    add_part(run, "sha256", arena_printf(arena, "%s\n", sha256), announcement);
    return true;
}

typedef struct Part {
    const SourceFile *file;
    Map words;
} Part;

static bool read_parts(Run *run, const char *extension, Part parts[2])
{
    for (size_t side = 0; side < 2; side++) {
        parts[side] = (Part){
            .file = tree_read(run->workspace.disk,
                              arena_printf(run->arena, "%s.%s", argument_at(run, side), extension),
                              run->error)};
        if (!parts[side].file)
            return false;
        Strings words = split_string(run->arena, parts[side].file->text, " \t\r\n\f\v");
        strings_sort(&words);
        vec_each (word, &words)
            map_add(run->arena, &parts[side].words, *word, NULL);
    }
    return true;
}

static void compare_hashes(Run *run)
{
    Part parts[2];
    if (!read_parts(run, "sha256", parts)) {
        *run->error = (Error){0};
        return;
    }
    Strings first = map_sorted_keys(run->arena, &parts[0].words);
    Strings second = map_sorted_keys(run->arena, &parts[1].words);
    if (first.count && second.count)
        report_remark(run->report, CHECK_INFO, NULL, "SHA256 %s",
                      same_string(first.items[0], second.items[0])
                          ? "identical"
                          : "differs (the bytes are no part of the ABI)");
}

bool run_compare_pair(Run *run)
{
    static const char *const extensions[] = {"soname", "symbols", "needed"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        Part parts[2];
        if (!read_parts(run, extensions[i], parts))
            return false;
        Check *check = report_rule(run->report, RULE(DUMP_DIFFERS),
                                   arena_printf(run->arena, "%s identical", extensions[i]),
                                   arena_printf(run->arena, "%s differs:", extensions[i]));
        check->keeps_order = check->is_shown_whole = true;
        for (size_t side = 0; side < 2; side++)
            map_each (word, &parts[side].words)
                if (!map_has(&parts[!side].words, word->key))
                    check_add(run->report, check, SEVERITY_FAILURE, word->key,
                              (Location){.file = parts[side].file}, "%s: %s",
                              side ? "+ only in candidate" : "- only in base", word->key)
                        ->shape = SHAPE_LIST_ITEM;
    }
    compare_hashes(run);
    return true;
}
