/* A `.h` file may be C, C++ or both. It is read as C first, which is all that a C API needs, and
 * again as C++ if something suggests that C++ clients get more from it. */
#include "side.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/platform/itanium.h"

static const Loaded *nearest_with_library(const Loading *loading)
{
    return loading->loaded->library || !loading->other ? loading->loaded : loading->other->loaded;
}

static const Library *nearest_library(const Loading *loading)
{
    return nearest_with_library(loading)->library;
}

/* The symbols of its own library, or failing that those of the other side. */
static Map known_symbols(const Loading *loading)
{
    const Library *library = nearest_library(loading);
    const Abi *stored = loading->other && !library ? loading->other->loaded->abi : NULL;
    Map names = {0};
    for (size_t i = 0; library && i < library->exports.count; i++)
        map_add(loading->arena, &names, library->exports.items[i].name, NULL);
    for (size_t i = 0; stored && i < stored->entries.count; i++)
        map_add(loading->arena, &names, stored->entries.items[i].symbol.name, NULL);
    return names;
}

static bool exports_cxx(const Library *library)
{
    vec_each (symbol, &library->exports)
        if (is_mangled(symbol->name))
            return true;
    return false;
}

bool is_plainly_cxx(const Loading *loading)
{
    const Library *library = loading->folders.count ? loading->loaded->library : NULL;
    if (!library || !library->target->cxx->read_name ||
        loading->project->manifest->headers.language != LANGUAGE_BY_EXTENSION)
        return false;
    vec_each (symbol, &library->exports)
        if (symbol->kind == SYMBOL_FUNCTION && !is_mangled(symbol->name))
            return false;
    return exports_cxx(library);
}

/* `int area(int);` is valid C too. Only the library can show that it was compiled as C++. */
static bool mangles_a_declared_function(const Loading *loading)
{
    const Library *library = nearest_library(loading);
    Map mangled = {0};
    for (size_t i = 0; library && i < library->exports.count; i++) {
        const char *name = library->exports.items[i].name;
        if (is_global_cxx_name(name))
            map_add(loading->arena, &mangled, cxx_name_of_symbol(loading->arena, name).own, NULL);
    }
    Map symbols = mangled.entries.count ? known_symbols(loading) : (Map){0};
    bool mangles = false;
    vec_each (declaration, &loading->loaded->headers->declarations) {
        if (!declaration->is_function || !declaration->where.file->is_public)
            continue;
        /* Beside a C API, it is an `extern "C"` that the library forgot. */
        if (map_has(&symbols, declaration->symbol))
            return false;
        mangles |= map_has(&mangled, declaration->name);
    }
    return mangles;
}

static bool leaves_cxx_unread(const Loading *loading)
{
    vec_each (omission, &loading->omissions)
        if (omission->kind == OMITTED_CXX)
            return true;
    vec_each (path, &loading->unread)
        if (header_kind(*path) == HEADER_CXX)
            return true;
    return loading->loaded->headers->hides_cxx || loading->loaded->headers->uses_cxx;
}

typedef struct CxxPart {
    size_t symbol_count; /* that clients need the library, or one another, for */
    Location where;
} CxxPart;

/* Inline wrappers around a C API do not count. */
static CxxPart cxx_part_of(const Loading *loading, const Unit *unit)
{
    const Loaded *nearest = nearest_with_library(loading);
    const Library *library = nearest->library;
    Offers offers =
        library ? find_offers(loading->arena, library, nearest->export_names, unit) : (Offers){0};
    CxxPart part = {0};
    vec_each (entry, &unit->outline.symbols) {
        const OutlinedSymbol *symbol = *entry;
        bool is_plain_function = !symbol->owner && symbol->name.own == symbol->name.plain;
        bool is_needed =
            symbol->is_pure ||
            (clients_need(symbol->offer) &&
             (library ? map_has(&offers.found, symbol->name.key) : !is_plain_function));
        if (is_needed && !part.symbol_count++)
            part.where = symbol->where;
    }
    return part;
}

enum { LARGE_C_API = 64 };

static size_t count_promises(const Loaded *loaded)
{
    size_t count = 0;
    vec_each (declaration, &loaded->headers->declarations)
        count += is_promised(loaded->manifest, declaration);
    return count;
}

/* One header that is not C says nothing of a folder that holds a large C API. */
static bool needs_cxx(const Loading *loading)
{
    return loading->loaded->headers->uses_cxx &&
           (!loading->folders.count || count_promises(loading->loaded) < LARGE_C_API);
}

/* A large C API is recorded as its C clients see it, though it has some C++ on the side. That part
 * is then passed over by name, and its exports are judged as if there were no headers. */
static bool asks_for_cxx_symbols(const Loading *loading, const Unit *as_cxx)
{
    Unit *as_c = (Unit *)loading->loaded->headers;
    CxxPart part = cxx_part_of(loading, as_cxx);
    size_t c_count = count_promises(loading->loaded);
    if (!part.symbol_count || c_count < LARGE_C_API || part.symbol_count > c_count)
        return part.symbol_count > 0;
    as_c->offers_cxx = true;
    vec_push(loading->arena, &as_c->passed_over,
             (Remark){"the C++ part of a C API, which `headers.language: c++` would have read",
                      part.where});
    return false;
}

/* Of a side that has been settled. LANGUAGE_BY_EXTENSION if it has no headers. */
static Language language_of(const Loaded *loaded)
{
    if (loaded->headers)
        return loaded->is_cxx ? LANGUAGE_CXX : LANGUAGE_C;
    if (loaded->abi && loaded->abi->has_headers)
        return abi_knows(loaded->abi, FACT_OUTLINE) ? LANGUAGE_CXX : LANGUAGE_C;
    return LANGUAGE_BY_EXTENSION;
}

static bool read_as_cxx(Loading *trial)
{
    Omissions excluded = {0};
    SourceFiles headers = {0};
    Strings unread = {0};
    vec_each (omission, &trial->omissions)
        if (omission->kind == OMITTED_EXCLUDED)
            vec_push(trial->arena, &excluded, *omission);
    vec_append(trial->arena, &headers, &trial->headers);
    trial->error = (Error){0};
    vec_each (path, &trial->unread) {
        bool is_cxx = trial->folders.count && header_kind(*path) == HEADER_CXX;
        SourceFile *file = is_cxx ? tree_read(trial->tree, *path, &(Error){0}) : NULL;
        if (file)
            vec_push(trial->arena, &headers, file);
        else
            vec_push(trial->arena, &unread, *path);
    }
    trial->omissions = excluded;
    trial->headers = headers;
    trial->unread = unread;
    trial->is_cxx = true;
    return parse_headers(trial);
}

/* Those with a member function or a namespace. */
static Map files_with_cxx(Arena *arena, const Unit *unit)
{
    Map paths = {0};
    vec_each (symbol, &unit->outline.symbols)
        if ((*symbol)->name.own != (*symbol)->name.plain)
            map_add(arena, &paths, (*symbol)->where.file->path, NULL);
    return paths;
}

/* A C header among C++ ones may leave `extern "C"` to whoever includes it. */
static void restore_c_linkage(const Loading *loading, Unit *unit)
{
    Map symbols = known_symbols(loading);
    Map cxx_files = files_with_cxx(loading->arena, unit);
    vec_each (declaration, &unit->declarations) {
        if (declaration->has_c_linkage || declaration->is_in_namespace ||
            map_has(&cxx_files, declaration->where.file->path) ||
            !map_has(&symbols, declaration->symbol))
            continue;
        declaration->has_c_linkage = true;
        OutlinedSymbol *symbol = map_get(&unit->outline.by_name, declaration->name);
        for (; symbol; symbol = symbol->next)
            symbol->is_hidden = true;
    }
}

/* `extern std::string name;` is exported as `_Z4nameB5cxx11`, and so promises no `name`. */
static void excuse_tagged_variables(const Loading *loading)
{
    const Loaded *loaded = loading->loaded;
    Map tagged = {0};
    for (size_t i = 0; loaded->is_cxx && loaded->library && i < loaded->library->exports.count;
         i++) {
        const Symbol *symbol = &loaded->library->exports.items[i];
        if (symbol->kind != SYMBOL_FUNCTION && is_global_cxx_name(symbol->name))
            map_add(loading->arena, &tagged, cxx_name_of_symbol(loading->arena, symbol->name).plain,
                    NULL);
    }
    if (!tagged.entries.count || !loaded->headers)
        return;
    Unit *unit = (Unit *)loaded->headers;
    vec_each (declaration, &unit->declarations) {
        if (declaration->is_function || !map_has(&tagged, declaration->name))
            continue;
        declaration->is_hidden = unit->offers_cxx = true;
    }
}

/* The C++ headers that were opened for the trial still have to be reported as left out. */
static void leave_out_cxx(Loading *loading, const Loading *trial)
{
    Omissions omissions = {0};
    vec_append(loading->arena, &omissions, &loading->omissions);
    for (size_t i = loading->headers.count; i < trial->headers.count; i++)
        vec_push(loading->arena, &omissions,
                 (Omission){.file = trial->headers.items[i], .kind = OMITTED_CXX});
    loading->omissions = omissions;
    loading->unread = trial->unread;
}

/* `earlier` is the language of what the side is compared with. */
static void reconsider(Loading *loading, Language earlier)
{
    Loaded *loaded = loading->loaded;
    const Side *side = loading->side;
    if (!loading->headers.count || loaded->is_cxx ||
        loading->project->manifest->headers.language != LANGUAGE_BY_EXTENSION)
        return;
    const Library *library = nearest_library(loading);
    bool is_sure =
        earlier == LANGUAGE_CXX ||
        (loaded->headers && (needs_cxx(loading) || mangles_a_declared_function(loading)));
    bool only_meets_copies = side->is_beside_copies && side->depth < DEPTH_ABI;
    bool is_possible =
        !loaded->headers || (earlier != LANGUAGE_C && !only_meets_copies &&
                             leaves_cxx_unread(loading) && (!library || exports_cxx(library)));
    if (!is_sure && !is_possible)
        return;
    Loaded other_reading = *loaded;
    Loading trial = *loading;
    trial.loaded = &other_reading;
    bool is_read = read_as_cxx(&trial);
    Unit *unit = (Unit *)other_reading.headers;
    if (!is_read ||
        !(is_sure || (loaded->headers ? asks_for_cxx_symbols(loading, unit) : unit->uses_cxx))) {
        leave_out_cxx(loading, &trial);
        return;
    }
    restore_c_linkage(loading, unit);
    *loaded = other_reading;
    trial.loaded = loaded;
    *loading = trial;
}

/* Both sides get one language, so that their names agree. A C++ part that only the new headers have
 * is nothing to old clients, and is not read. */
void settle_language(Loading *sides, size_t count)
{
    Loaded *old = sides[0].loaded;
    reconsider(&sides[0], LANGUAGE_BY_EXTENSION);
    excuse_tagged_variables(&sides[0]);
    if (count < 2)
        return;
    Loaded *new = sides[1].loaded;
    reconsider(&sides[1], language_of(old));
    if (language_of(new) == LANGUAGE_CXX && old->headers)
        reconsider(&sides[0], LANGUAGE_CXX);
    excuse_tagged_variables(&sides[1]);
    for (size_t i = 0; i < count; i++) {
        const Loaded *other = sides[i].other->loaded;
        if (sides[i].loaded->headers && sides[i].loaded->is_cxx && other->abi &&
            language_of(other) == LANGUAGE_C)
            drop_outline(sides[i].arena, (Unit *)sides[i].loaded->headers);
    }
}
