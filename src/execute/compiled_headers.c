/* Has the user's compiler describe what the headers define. It builds a library from one generated
 * unit, whose debug info is then read like any other:
 *
 *     #include "/src/box.hpp"
 *     struct abicheck_names {
 *     std::vector<int> *n0;        one for each type that the outline knows by name only
 *     } abicheck_probe; */
#include "sides.h"

#include "abicheck/os/path.h"
#include "abicheck/os/process.h"
#include "abicheck/os/scratch.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/read/debug/debug_info.h"
#include "abicheck/read/library/library.h"

#include <stdatomic.h>
#include <string.h>

#define NAMES_FILE "abicheck-names"

enum { MOST_ERROR_BYTES = 700, MOST_ATTEMPTS = 4 };

typedef struct Compilation {
    Arena *arena;
    const SidePlan *plan;
    const HeaderView *view;
    const char *compiler, *folder;
    Strings names;
} Compilation;

static void list_unknowns(Arena *arena, const TypeGraph *graph, TypeId id, Map *names)
{
    Type *type = type_at(graph, id);
    if (type->kind == TYPE_UNKNOWN && type->name && is_signature(type->name))
        map_add(arena, names, type->name, NULL);
    for (uint32_t i = 0;
         id >= BUILTIN_TYPE_COUNT && !type_is_tagged(type) && i < type_edge_count(type); i++)
        list_unknowns(arena, graph, *type_edge(type, i), names);
}

/* Those in a class need no mention, since the whole class is described. */
static Strings unknown_names(Arena *arena, const Unit *unit)
{
    Map names = {0};
    vec_each (symbol, &unit->outline.symbols)
        if (!(*symbol)->is_template && (*symbol)->offer != OFFER_COPY)
            list_unknowns(arena, unit->types, (*symbol)->type, &names);
    vec_each (type, &unit->types->nodes)
        if ((*type)->kind == TYPE_TYPEDEF && type_is_public(*type) && !(*type)->is_template)
            list_unknowns(arena, unit->types, (*type)->target, &names);
    return map_sorted_keys(arena, &names);
}

static bool add_folders(Arena *arena, const char *top, const char *path, Error *cause)
{
    return same_string(path, top) || (add_folders(arena, top, path_parent(arena, path), cause) &&
                                      scratch_add_folder(path, cause));
}

static bool write_file(const Compilation *compilation, const char *path, const char *text)
{
    ScratchFile file;
    Error cause = {0};
    if (add_folders(compilation->arena, compilation->folder, path_parent(compilation->arena, path),
                    &cause) &&
        scratch_file_open(&file, path, &cause)) {
        scratch_file_write(&file, 0, (Bytes){(const unsigned char *)text, strlen(text)}, &cause);
        scratch_file_close(&file);
    }
    return !error_is_set(&cause) ||
           FAIL(compilation->plan->error,
                "cannot write the compiler's input into the temporary folder: %s", cause.message);
}

/* Where the compiler finds it. What a revision has lies in a copy. */
static const char *place_of(const Compilation *compilation, const char *path)
{
    Arena *arena = compilation->arena;
    Tree *tree = compilation->plan->tree;
    const char *real = tree_real_path(tree, path);
    const char *top = tree->revision ? git_tree_folder(tree->revision) : NULL;
    const char *inner = top ? path_below(top, path_join(arena, real, "x")) : NULL;
    return inner
               ? path_parent(arena,
                             path_join(arena, path_join(arena, compilation->folder, "tree"), inner))
               : real;
}

static bool copy_revision(const Compilation *compilation)
{
    map_each (entry, &compilation->plan->tree->files) {
        const char *place = place_of(compilation, entry->key);
        if (!same_string(place, entry->key) && path_below(compilation->folder, place) &&
            !write_file(compilation, place, ((const SourceFile *)entry->value)->text))
            return false;
    }
    return true;
}

static const char *unit_text(const Compilation *compilation)
{
    Text text = {.arena = compilation->arena};
    vec_each (file, &compilation->view->entries)
        text_printf(&text, "#include \"%s\"\n", place_of(compilation, (*file)->path));
    text_add(&text, "struct " NAMED_TYPES_RECORD " {\n#line 1 \"" NAMES_FILE "\"\n");
    for (size_t i = 0; i < compilation->names.count; i++)
        text_printf(&text, "%s *n%zu;\n", compilation->names.items[i], i);
    text_add(&text, "} abicheck_probe;\n");
    /* A static object's destructor, as <iostream> has one, names this. No start file is linked. */
    text_add(&text, "__attribute__((visibility(\"hidden\"))) void *__dso_handle;\n");
    return text_string(&text);
}

static void add_flags(Arena *arena, Strings *words, const char *flag, const Strings *values)
{
    vec_each (value, values)
        vec_push(arena, words, arena_concat(arena, flag, *value));
}

static Strings command_of(const Compilation *compilation, const char *source, const char *library)
{
    Arena *arena = compilation->arena;
    const HeaderPlan *headers = &compilation->plan->headers;
    Strings words = split_string(arena, "- --version", " ");
    words.items[0] = compilation->compiler;
    ProcessResult version = run_process(arena, &words, "");
    words = split_string(arena,
                         "- -x c++ -shared -fPIC -H -Wp,-v -nostdlib -w -g -fno-access-control "
                         "-fno-eliminate-unused-debug-types",
                         " ");
    words.items[0] = compilation->compiler;
    vec_push(arena, &words,
             strstr(text_string(&version.output), "clang") ? "-fstandalone-debug"
                                                           : "-femit-class-debug-always");
    vec_push(arena, &words,
             arena_concat(arena, "-std=gnu", standard_for(headers->standard, true)->name + 1));
    if (compilation->plan->sysroot)
        vec_push(arena, &words, arena_concat(arena, "--sysroot=", compilation->plan->sysroot));
    add_flags(arena, &words, "-U", &headers->undefines);
    add_flags(arena, &words, "-D", &headers->defines);
    add_flags(arena, &words, "-D", &compilation->view->defines);
    Strings folders[2];
    frontend_folders(compilation->view->frontend, &folders[0], &folders[1]);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        vec_each (folder, &folders[i]) {
            vec_push(arena, &words, i ? "-idirafter" : "-I");
            vec_push(arena, &words, place_of(compilation, *folder));
        }
    }
    vec_push(arena, &words, source);
    vec_push(arena, &words, "-o");
    vec_push(arena, &words, library);
    return words;
}

/* The outline can spell a type in a way that C++ does not take. Returns whether it had. */
static bool drop_refused_names(Compilation *compilation, const char *errors)
{
    Strings kept = {0};
    for (size_t i = 0; i < compilation->names.count; i++)
        if (!strstr(errors, arena_printf(compilation->arena, NAMES_FILE ":%zu:", i + 1)))
            vec_push(compilation->arena, &kept, compilation->names.items[i]);
    bool has_dropped = kept.count < compilation->names.count;
    compilation->names = kept;
    return has_dropped;
}

static const char *first_error(const Compilation *compilation, const char *errors)
{
    Arena *arena = compilation->arena;
    /* GNU ld says why it fails without that word, which comes only with its exit status. */
    const char *line = strstr(errors, "undefined reference");
    line = line ? line : strstr(errors, "error:");
    while (line && line > errors && line[-1] != '\n')
        line--;
    line = line ? line : errors;
    const char *copy = arena_concat(arena, compilation->folder, "/tree/");
    line += starts_with(line, copy) ? strlen(copy) : 0;
    size_t length = strcspn(line, "\n");
    return arena_substring(arena, line, length < MOST_ERROR_BYTES ? length : MOST_ERROR_BYTES);
}

static bool lies_in_one_of(Arena *arena, const Strings *folders, const char *path)
{
    vec_each (folder, folders)
        if (path_below(path_resolved(arena, *folder), path))
            return true;
    return false;
}

/*
 * The compiler lists the folders that it searches after a blank, and each file that it reads after
 * dots. Returns a file that lies in none of them, nor where the front end reads, and so must not be
 * quoted; else NULL.
 */
static const char *stray_include(const Compilation *compilation, const char *errors)
{
    Arena *arena = compilation->arena;

    Strings lines = split_string(arena, errors, "\r\n");
    Strings folders = {0};
    bool is_in_search_list = true;
    vec_push(arena, &folders, compilation->folder);

    Map judged = {0};
    vec_each (line, &lines) {
        size_t depth = strspn(*line, ".");
        is_in_search_list &= !starts_with(*line, "End of search list");
        if (is_in_search_list && **line == ' ')
            vec_push(arena, &folders, *line + 1);
        if (!depth || (*line)[depth] != ' ')
            continue;
        const char *path = path_resolved(arena, *line + depth + 1);
        if (map_add(arena, &judged, path_parent(arena, path), NULL) &&
            !lies_in_one_of(arena, &folders, path) &&
            !frontend_may_read(compilation->view->frontend, *line + depth + 1))
            return *line + depth + 1;
    }
    return NULL;
}

static const Library *build(Compilation *compilation)
{
    Arena *arena = compilation->arena;
    Error *error = compilation->plan->error;
    const char *source = path_join(arena, compilation->folder, "unit.cpp");
    const char *library = path_join(arena, compilation->folder, "unit.so");
    Strings command = command_of(compilation, source, library);
    for (int attempt = 1; write_file(compilation, source, unit_text(compilation)); attempt++) {
        ProcessResult result = run_process(arena, &command, "");
        const char *errors = text_string(&result.errors);
        const char *stray = stray_include(compilation, errors);
        if (stray) {
            error_set(error,
                      "--compiler %s includes %s, which lies outside the headers' tree; give its "
                      "folder with -I",
                      compilation->compiler, stray);
            break;
        }

        if (!result.status)
            return library_open(arena, library, error);
        if (attempt == MOST_ATTEMPTS || !drop_refused_names(compilation, errors)) {
            error_set(error, "--compiler %s %s: %s", compilation->compiler,
                      result.status < 0 ? "cannot be run" : "does not compile the headers",
                      first_error(compilation, errors));
            break;
        }
        if (attempt + 1 == MOST_ATTEMPTS)
            compilation->names.count = 0;
    }
    return NULL;
}

static void name_members(const Compilation *compilation, TypeGraph *graph)
{
    vec_each (type, &graph->nodes)
        for (uint32_t i = 0; same_string((*type)->name, NAMED_TYPES_RECORD) &&
                             i < (*type)->member_count && i < compilation->names.count;
             i++)
            (*type)->members[i].name = compilation->names.items[i];
}

TypeGraph *compile_headers(const Side *side, const LinkRequest *request)
{
    static atomic_uint count;
    const SidePlan *plan = &side->plan;
    Arena *arena = plan->arena;
    Compilation compilation = {arena,
                               plan,
                               &side->view,
                               plan->settings->compiler,
                               arena_printf(arena, "%s/unit%u", plan->settings->scratch, count++),
                               unknown_names(arena, side->view.unit)};
    Error cause = {0};
    if (!scratch_add_folder(compilation.folder, &cause))
        error_set(plan->error, "%s: %s", compilation.folder, cause.message);
    const Library *library =
        !error_is_set(&cause) && copy_revision(&compilation) ? build(&compilation) : NULL;
    if (library && library->target != plan->target)
        error_set(plan->error, "--compiler %s builds for %s, and the headers are read for %s",
                  compilation.compiler, library->target->name, plan->target->name);
    if (!library || error_is_set(plan->error))
        return NULL;
    bool *wanted = NEW_ARRAY(arena, bool, library->exports.count);
    for (size_t i = 0; i < library->exports.count; i++)
        wanted[i] = same_string(library->exports.items[i].name, "abicheck_probe");
    DebugOptions options = debug_options_for(arena, &side->evidence, request);
    options.reads_classes = true;
    options.jobs = 1;
    vec_push(arena, &options.public_types, NAMED_TYPES_RECORD);
    map_add(arena, (Map *)options.open_records, NAMED_TYPES_RECORD, NULL);
    Compiled *compiled = read_compiled(arena, library, wanted, &options, NULL, plan->error);
    if (compiled)
        name_members(&compilation, compiled->types);
    return compiled ? compiled->types : NULL;
}
