/* Finding included files, and telling the library's own headers from everyone else's.
 *
 * A name is sought beside the includer if it is quoted, then in the -I folders, the system's, the
 * built-in headers, the public folders and the manifest's stand-ins. A copy in the checkout wins
 * over one that is installed on the system.
 *
 * A header is public if a public one includes it and it is the library's own: it is named in
 * quotes, starts as the library's headers do, or lies in a public folder. So for include/kit/api.h,
 * "more.h" and <kit/types.h> are public, and <zlib.h> is not. */
#include "preprocessor.h"

#include "abicheck/base/limits.h"
#include "abicheck/read/c/frontend.h"

#include <string.h>
#include <strings.h>

typedef struct Found {
    IncludedFile *file;
    size_t found_in; /* 0 beside the includer, else 1 + the index in the search path */
    bool is_mounted;
} Found;

static void add_unique(Arena *arena, Strings *strings, const char *string)
{
    if (!strings_contain(strings, string))
        vec_push(arena, strings, string);
}

static void add_folder(Preprocessor *pp, const char *folder)
{
    add_unique(pp->arena, &pp->search_path, path_absolute(pp->arena, folder));
}

static const char *multiarch_folder(Preprocessor *pp, const char *root)
{
    return path_join(pp->arena, root, multiarch_name(pp->options.target));
}

static void add_root_folders(Preprocessor *pp, const char *root)
{
    const char *include = path_join(pp->arena, root, "usr/include");
    add_folder(pp, path_join(pp->arena, root, "usr/local/include"));
    add_folder(pp, multiarch_folder(pp, include));
    add_folder(pp, include);
}

static void add_system_folders(Preprocessor *pp)
{
    const Target *target = pp->options.target;
    pp->system_from = pp->search_path.count;
    if (!pp->options.use_system_headers)
        return;
    const char *sysroot = pp->options.sysroot;
    if (sysroot) {
        add_root_folders(pp, sysroot);
        add_folder(pp, path_join(pp->arena, sysroot, "include"));
        return;
    }
    /* Another system's or processor's libc would give wrong layouts. */
    if (target->system != SYSTEM_LINUX)
        return;
    if (target != target_host())
        add_folder(pp, arena_printf(pp->arena, "/usr/%s/include", target->triple));
    if (target == target_host() || path_is_folder(multiarch_folder(pp, "/usr/include")))
        add_root_folders(pp, "/");
}

bool is_shared_root(const char *folder)
{
    const char *parent_end = strrchr(folder, '/');
    return ends_with(folder, "/usr/include") || ends_with(folder, "/usr/local/include") ||
           (parent_end && strstr(parent_end, "-linux-") && strstr(folder, "/include/"));
}

/* A header is usually included as <folder/name.h>, and so are its neighbours. */
static void add_surroundings(Preprocessor *pp, const char *header)
{
    Arena *arena = pp->arena;
    const char *folder = path_parent(arena, path_absolute(arena, header));
    if (is_shared_root(folder)) {
        const char *name = path_name(header);
        add_unique(arena, &pp->public_prefixes, arena_substring(arena, name, strcspn(name, ".")));
    } else if (!strings_contain(&pp->public_folders, folder)) {
        vec_push(arena, &pp->public_folders, folder);
        vec_push(arena, &pp->public_prefixes, arena_printf(arena, "%s/", path_name(folder)));
    } else {
        return;
    }
    for (const char *above = folder; !path_is_root(above); above = path_parent(arena, above)) {
        if (!same_string(path_name(above), "include") || starts_with(above, "/usr/include"))
            continue;
        add_folder(pp, above);
        add_folder(pp, multiarch_folder(pp, above));
        break;
    }
}

/* What depends on the processor is installed apart: include/TRIPLE/foo goes with include/foo. */
static void add_named_folder(Preprocessor *pp, const char *folder)
{
    Arena *arena = pp->arena;
    if (is_shared_root(folder))
        return;
    add_surroundings(pp, path_join(arena, folder, "any.h"));
    const char *twin =
        path_join(arena, multiarch_folder(pp, path_parent(arena, folder)), path_name(folder));
    if (path_is_folder(twin))
        add_unique(arena, &pp->public_folders, twin);
}

void set_up_search_path(Preprocessor *pp, SourceFile *const *files, size_t count, bool are_public)
{
    pp->search_path.count = 0;
    pp->search_results = (Map){0};
    vec_each (folder, &pp->options.include_dirs) {
        const char *absolute = path_absolute(pp->arena, *folder);
        add_folder(pp, absolute);
        for (size_t i = 0; are_public && i < count && !is_shared_root(absolute); i++)
            if (path_below(absolute, path_absolute(pp->arena, files[i]->path)))
                add_unique(pp->arena, &pp->public_folders, absolute);
    }
    for (size_t i = 0; are_public && i < count; i++)
        add_surroundings(pp, files[i]->path);
    vec_each (folder, &pp->reading->folders)
        add_named_folder(pp, *folder);
    vec_each (file, &pp->reading->found)
        add_surroundings(pp, (*file)->path);
    add_system_folders(pp);
}

IncludedFile *register_file(Preprocessor *pp, SourceFile *source)
{
    const char *path = path_absolute(pp->arena, source->path);
    const char *real = source->real_path ? source->real_path : path;
    IncludedFile *file = map_get(&pp->files_by_path, real);
    if (!file || source->path[0] == '<') {
        if (pp->files.count > UINT16_MAX) {
            pp->failed = !FAIL(pp->error, "%s: the headers take in more than the limit of %d files",
                               source->path, UINT16_MAX);
            return pp->files.items[0];
        }
        file = NEW(pp->arena, IncludedFile);
        *file = (IncludedFile){.source = source,
                               .folder = path_parent(pp->arena, path),
                               .index = (uint16_t)pp->files.count};
        vec_push(pp->arena, &pp->files, file);
        map_put(pp->arena, &pp->files_by_path, real, file);
    }
    map_put(pp->arena, &pp->files_by_path, path, file);
    return file;
}

bool may_read(const Preprocessor *pp, const char *path)
{
    return tree_confines(pp->options.tree, &pp->search_path, path) ||
           tree_confines(pp->options.tree, &pp->options.readable_folders, path);
}

static IncludedFile *try_path(Preprocessor *pp, const char *path)
{
    IncludedFile *known = map_get(&pp->files_by_path, path);
    if (known || pp->failed)
        return known;
    Tree *tree = pp->options.tree; /* it keeps the path, and may outlive this front end */
    SourceFile *source = tree_include(tree, arena_string(tree->arena, path), pp->error);
    if ((source || error_is_set(pp->error)) && !may_read(pp, path)) {
        *pp->error = (Error){0};
        return NULL;
    }
    pp->failed = error_is_set(pp->error);
    return source ? register_file(pp, source) : NULL;
}

static const Strings *listing_of(Preprocessor *pp, const char *folder)
{
    bool is_known = map_has(&pp->listings, folder);
    Strings *names = MAP_SLOT(pp->arena, &pp->listings, folder, Strings);
    Tree *tree = pp->options.tree;
    if (!is_known && tree_status(tree, folder, &(Error){0}) == PATH_FOLDER)
        tree_list(tree, arena_string(tree->arena, folder), names, &(Error){0});
    return names;
}

/* Compilers for Windows take a backslash, and any letter case. NULL if there is no such file. */
static const char *path_as_on_windows(Preprocessor *pp, const char *path, const char *name)
{
    Strings parts = split_string(pp->arena, name, "/\\");
    vec_each (part, &parts) {
        const char *found = has_word(" . .. ", *part) ? *part : NULL;
        vec_each (entry, listing_of(pp, path))
            if (!same_string(found, *part) && strcasecmp(*entry, *part) == 0)
                found = *entry;
        if (!found)
            return NULL;
        path = path_join(pp->arena, path, found);
    }
    return path;
}

static IncludedFile *try_folder(Preprocessor *pp, const char *folder, const char *name)
{
    /* A project's own String.h is not meant by <string.h>, though Windows would find it. */
    bool is_lenient = pp->options.target->system == SYSTEM_WINDOWS && !is_standard_header(name);
    IncludedFile *file = try_path(pp, path_join(pp->arena, folder, name));
    const char *path = !file && is_lenient ? path_as_on_windows(pp, folder, name) : NULL;
    return path ? try_path(pp, path) : file;
}

/* A header that the front end supplies. `path` is in angle brackets, as no real one is. */
static IncludedFile *supplied_file(Preprocessor *pp, const char *path, const char *text)
{
    IncludedFile *file = map_get(&pp->files_by_path, path);
    if (!file) {
        file = register_file(pp, source_file_from(pp->arena, path, text, strlen(text), pp->error));
        map_put(pp->arena, &pp->files_by_path, path, file);
    }
    return file;
}

static IncludedFile *builtin_file(Preprocessor *pp, const char *name)
{
    const char *text = builtin_header(pp->options.target, name);
    return text ? supplied_file(pp, arena_printf(pp->arena, "<%s>", name), text) : NULL;
}

/* Anyone may have a folder called sys or linux, so such a name does not settle whose a file is. */
static bool may_be_namesake(const char *name)
{
    return strchr(name, '/') != NULL;
}

static Found search_folders(Preprocessor *pp, const char *name, size_t first)
{
    for (size_t i = first; i < pp->search_path.count; i++) {
        IncludedFile *file = try_folder(pp, pp->search_path.items[i], name);
        if (file)
            return (Found){file, .found_in = i + 1};
    }
    IncludedFile *file = builtin_file(pp, name);
    if (file || (is_standard_header(name) && !may_be_namesake(name)))
        return (Found){file, .found_in = pp->search_path.count + 1};
    /* Spares the user an -I for the folder of the header they named, or the one above. */
    vec_each (folder, &pp->public_folders) {
        file = try_folder(pp, *folder, name);
        if (!file && strchr(name, '/'))
            file = try_folder(pp, path_parent(pp->arena, *folder), name);
        if (file)
            break;
    }
    return (Found){file, .found_in = 0};
}

/* The copy beside a named header wins over one of the same name that is installed on the system. */
static IncludedFile *own_copy(Preprocessor *pp, const char *name)
{
    /* A folder may hold stand-ins for the headers that another system lacks. */
    if (pp->reading->found.count && is_standard_header(name))
        return NULL;
    vec_each (folder, &pp->public_folders) {
        const char *prefix = path_name(*folder);
        bool names_folder = starts_with(name, prefix) && name[strlen(prefix)] == '/';
        IncludedFile *file = NULL;
        if (names_folder)
            file = try_folder(pp, path_parent(pp->arena, *folder), name);
        if (file)
            return file;
    }
    return NULL;
}

/* A project's own folders come first, since two projects may each have a `types.h`. */
static Found search_mounts(Preprocessor *pp, const char *name)
{
    vec_each (mount, &pp->options.mounts) {
        IncludedFile *file =
            starts_with(name, mount->prefix) && (!is_standard_header(name) || mount->prefix[0])
                ? try_folder(pp, mount->folder, name + strlen(mount->prefix))
                : NULL;
        if (file)
            return (Found){file, .is_mounted = true};
    }
    return (Found){0};
}

/* It is read once, whichever of its names is included. */
static Found search_stand_ins(Preprocessor *pp, const char *name)
{
    vec_each (stand_in, &pp->options.stand_ins) {
        if (!matches_any(&stand_in->includes, name))
            continue;
        const char *path =
            arena_concat(pp->arena, "<stand-in for ", stand_in->includes.items[0], ">");
        const char *text = arena_concat(pp->arena, "#pragma once\n", stand_in->text);
        return (Found){supplied_file(pp, path, text), .found_in = pp->search_path.count + 1};
    }
    return (Found){0};
}

static Found find_header(Preprocessor *pp, const OpenFile *includer, HeaderName name, bool is_next)
{
    if (is_next)
        return search_folders(pp, name.text, includer->found_in);
    IncludedFile *beside =
        name.is_quoted ? try_folder(pp, includer->file->folder, name.text) : NULL;
    if (beside)
        return (Found){beside, .found_in = 0};
    Found *found = map_get(&pp->search_results, name.text);
    if (!found) {
        found = NEW(pp->arena, Found);
        *found = search_folders(pp, name.text, 0);
        IncludedFile *own = found->found_in > pp->system_from ? own_copy(pp, name.text) : NULL;
        if (own)
            *found = (Found){.file = own};
        /* The checkout's copy wins over an installed one. */
        Found mounted = !found->file || found->found_in > pp->system_from
                            ? search_mounts(pp, name.text)
                            : (Found){0};
        if (mounted.file)
            *found = mounted;
        if (!found->file)
            *found = search_stand_ins(pp, name.text);
        map_put(pp->arena, &pp->search_results, name.text, found);
    }
    return *found;
}

bool is_excluded_header(const Strings *patterns, const char *path)
{
    vec_each (pattern, patterns) {
        const char *tail = strchr(*pattern, '/') ? path : path_name(path);
        while (tail) {
            if (matches_pattern(*pattern, tail))
                return true;
            const char *slash = strchr(tail, '/');
            tail = slash ? slash + 1 : NULL;
        }
    }
    return false;
}

static bool is_own_header(const Preprocessor *pp, HeaderName name, Found found)
{
    if (is_excluded_header(&pp->options.excluded_headers, found.file->source->path))
        return false;
    bool on_system = found.found_in > pp->system_from;
    bool in_shared_root =
        found.found_in && !on_system && is_shared_root(pp->search_path.items[found.found_in - 1]);
    if (is_standard_header(name.text) &&
        (on_system || in_shared_root || is_shared_root(found.file->folder) ||
         (found.found_in && !may_be_namesake(name.text))))
        return false;
    if (name.is_quoted && !on_system && !in_shared_root && !found.is_mounted)
        return true;
    vec_each (prefix, &pp->public_prefixes)
        if (starts_with(name.text, *prefix) && !found.is_mounted && found.file->source->real_path)
            return true;
    vec_each (folder, &pp->public_folders)
        if (path_is_within(*folder, found.file->folder))
            return true;
    return false;
}

static HeaderName header_name_of(Preprocessor *pp, const Token *tokens, size_t count)
{
    if (!count || tokens->kind == TOKEN_STRING || tokens->word == '<')
        return spelled_header_name(pp->arena, tokens, count);
    Tokens expanded = expand_list(pp, tokens, count);
    HeaderName name = spelled_header_name(pp->arena, expanded.items, expanded.count);
    return_list(pp, expanded);
    return name;
}

IncludedFile *find_own_include(Preprocessor *pp, IncludedFile *includer, const Tokens *line)
{
    HeaderName name = header_name_of(pp, line->items, line->count);
    Found found =
        name.text ? find_header(pp, &(OpenFile){.file = includer}, name, false) : (Found){0};
    return found.file && is_own_header(pp, name, found) ? found.file : NULL;
}

bool include_exists(Preprocessor *pp, const Token *tokens, size_t count, bool is_next)
{
    HeaderName name = header_name_of(pp, tokens, count);
    return name.text && (find_header(pp, vec_last(&pp->open_files), name, is_next).file ||
                         is_standard_header(name.text));
}

/* The files that include it are charged too, or each later trial would read them up to here. */
static void cut_trial_short(Preprocessor *pp, IncludedFile *file)
{
    pp->trial->is_cut_short = true;
    pp->trial->culprit = file;
    pp->failed = !FAIL(pp->error, "%s", file->setback);
    for (size_t i = 1; i < pp->open_files.count; i++) {
        IncludedFile *includer = pp->open_files.items[i].file;
        includer->setback = file->setback;
        if (pp->trial->may_wait)
            includer->delays++;
        else
            includer->failures++;
    }
}

static void note_lack(Preprocessor *pp)
{
    pp->lacks_include = true;
    vec_each (open, &pp->open_files)
        open->file->lacks_include = true;
}

void open_file(Preprocessor *pp, IncludedFile *file, size_t found_in)
{
    if (file->guard && file->guard->binding.macro) {
        if (file->lacks_include)
            note_lack(pp);
        return;
    }
    if (pp->trial && (pp->trial->may_wait ? file->delays : file->failures) >= MOST_SETBACKS) {
        cut_trial_short(pp, file);
        return;
    }
    file->is_covered = true;
    file->lacks_include = false;
    pp->included_bytes += file->source->size;
    if (pp->trial)
        vec_push(pp->arena, &pp->trial->opened, file->source);
    vec_push(pp->arena, &pp->open_files,
             (OpenFile){.lexer = lexer_start(pp->names, file->source->text, file->index),
                        .file = file,
                        .found_in = found_in,
                        .conditionals_before = pp->conditionals.count});
}

/* Without a C library to look in, a standard header is sure to be missing, and harmless. */
static bool is_expected_to_miss(Preprocessor *pp, const char *name)
{
    if (!is_standard_header(name))
        return false;
    return !may_be_namesake(name) || !search_folders(pp, "sys/types.h", pp->system_from).file;
}

/* Another project's header declares none of this library's symbols. */
static bool may_be_own(const Preprocessor *pp, HeaderName name)
{
    vec_each (prefix, &pp->public_prefixes)
        if (starts_with(name.text, *prefix))
            return true;
    return name.is_quoted;
}

/* On a 32-bit target, once a macro has chosen their widths. */
static void supply_wide_types(Preprocessor *pp)
{
    if (pp->has_wide_types || !name_of_string(pp->names, "_TIME_BITS")->binding.macro)
        return;
    pp->has_wide_types = true;
    IncludedFile *file = supplied_file(pp, "<sys/types.h>", wide_types);
    file->is_system = true;
    open_file(pp, file, 0);
}

static void note_missing(Preprocessor *pp, const Token *directive, HeaderName name)
{
    if (current_file(pp)->is_system)
        return;
    if (is_expected_to_miss(pp, name.text)) {
        supply_wide_types(pp);
        if (ends_with(name.text, ".h"))
            vec_push(pp->arena, &pp->unit->absent_system_headers, name.text);
        return;
    }
    pp->unit->outline.is_partial |= may_be_own(pp, name);
    note_lack(pp);
    vec_push(pp->arena, &pp->unit->missing_includes,
             (Remark){name.text, token_location(pp, directive)});
    /* The rest would be read with every branch of every #if, only to be taken back. */
    if (pp->trial && pp->trial->may_wait) {
        IncludedFile *includer = current_file(pp);
        includer->setback = arena_printf(pp->arena, "%s is missing", name.text);
        cut_trial_short(pp, includer);
    }
}

/* A file may have been read, through someone else's header, before a public one includes it. */
static void make_public(IncludedFile *file)
{
    if (file->source->is_public)
        return;
    file->source->is_public = true;
    file->is_system = false;
    vec_each (included, &file->own_includes)
        make_public(*included);
}

static bool is_open_twice(const Preprocessor *pp, const IncludedFile *file)
{
    size_t count = 0;
    vec_each (open, &pp->open_files)
        count += open->file == file;
    return count > 1;
}

/* <cstdio> declares what <stdio.h> does. */
static HeaderName as_c_header(Preprocessor *pp, HeaderName name)
{
    bool has_twin = pp->options.is_cxx && !pp->options.keeps_names_as_written && !name.is_quoted &&
                    has_word(" cstdio ctime cstdarg csignal csetjmp cwchar clocale ", name.text);
    return has_twin ? (HeaderName){arena_concat(pp->arena, name.text + 1, ".h"), false} : name;
}

void include_file(Preprocessor *pp, const Token *directive)
{
    Tokens line = read_line(pp);
    HeaderName name = header_name_of(pp, line.items, line.count);
    if (!name.text)
        note_missing(pp, directive, (HeaderName){line.count ? line.items[0].name->text : "", true});

    return_list(pp, line);
    if (!name.text)
        return;
    name = as_c_header(pp, name);
    if (pp->open_files.count >= LIMIT_INCLUDE_DEPTH)
        preprocessor_fail(pp, directive,
                          "includes nest deeper than the limit of %d: does %s include itself?",
                          LIMIT_INCLUDE_DEPTH, name.text);
    if (++pp->include_count > LIMIT_INCLUDES)
        preprocessor_fail(pp, directive, "more than the limit of %d includes", LIMIT_INCLUDES);
    bool is_skipped =
        (pp->reading->skip_includes && !builtin_header(pp->options.target, name.text)) ||
        matches_any(&pp->options.ignored_includes, name.text);
    Found found = is_skipped ? (Found){0}
                             : find_header(pp, vec_last(&pp->open_files), name,
                                           token_is(directive, "include_next"));
    if (!found.file) {
        note_missing(pp, directive, name);
        return;
    }
    IncludedFile *includer = current_file(pp);
    const SourceFile *source = found.file->source;
    if (!source->is_public && is_own_header(pp, name, found)) {
        vec_push(pp->arena, &includer->own_includes, found.file);
        if (includer->source->is_public)
            make_public(found.file);
    }
    found.file->is_system =
        !source->is_public && (includer->is_system || found.found_in > pp->system_from);
    /* A file loops by including itself, and the #if that would end the loop is undecided. */
    if (pp->branch.is_unlikely && is_open_twice(pp, includer))
        return;
    open_file(pp, found.file, found.found_in);
    if (pp->included_bytes > (size_t)LIMIT_INCLUDED_MIB << 20)
        preprocessor_fail(pp, directive, "the included files pass the limit of %d MiB",
                          LIMIT_INCLUDED_MIB);
}
