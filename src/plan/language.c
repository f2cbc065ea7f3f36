/* A `.h` file may be C, C++ or both. Unless the language is stated, it is read as C first, which is
 * all that a C API needs. It is read as C++ too if it is no valid C, or if it has a C++ part that
 * needs a symbol of the library:
 *
 *     #ifdef __cplusplus
 *     class Box { public: int area() const; };     needs one, so both views are compared
 *     inline int twice(int n) { return 2 * n; }    alone, this would need none
 *     #endif
 */
#include "steps.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/platform/itanium.h"

/* One side, and what tells which symbols its headers stand for. */
typedef struct Subject {
    const SidePlan *plan;
    HeaderView *view;
    const SidePlan *witness;     /* the side itself if it has a library, else the other */
    const CxxName *export_names; /* the witness's; may be NULL */
} Subject;

static bool exports_cxx(const Library *library)
{
    vec_each (symbol, &library->exports)
        if (is_mangled(symbol->name))
            return true;
    return false;
}

/* If so, reading its folder of headers as C first would be wasted. */
static bool has_only_cxx_functions(const Library *library)
{
    vec_each (symbol, &library->exports)
        if (symbol->kind == SYMBOL_FUNCTION && !is_mangled(symbol->name))
            return false;
    return exports_cxx(library);
}

bool starts_as_cxx(const SidePlan *plan)
{
    if (plan->headers.language)
        return plan->headers.language == LANGUAGE_CXX;
    vec_each (file, &plan->headers.files)
        if (header_kind((*file)->path) == HEADER_CXX)
            return true;
    if (plan->headers.folders.count && plan->library && has_only_cxx_functions(plan->library))
        return true;
    return only_meets_copies(plan) && project_has_cxx_stubs(plan->project);
}

HeaderView read_first_view(const SidePlan *plan)
{
    return plan->headers.files.count ? read_view(plan, starts_as_cxx(plan), NULL) : (HeaderView){0};
}

static Map known_symbols(const Subject *subject)
{
    Arena *arena = subject->plan->arena;
    const SidePlan *witness = subject->witness;
    Map names = {0};
    if (witness->library)
        vec_each (symbol, &witness->library->exports)
            map_add(arena, &names, symbol->name, NULL);
    else if (witness->stored)
        vec_each (entry, &witness->stored->entries)
            map_add(arena, &names, entry->symbol.name, NULL);
    return names;
}

/* `int area(int);` is valid C too. Only the library can show that it was compiled as C++. */
static bool mangles_its_functions(const Subject *subject)
{
    Arena *arena = subject->plan->arena;
    const Library *library = subject->witness->library;
    Map mangled = {0};
    for (size_t i = 0; library && i < library->exports.count; i++)
        if (is_global_cxx_name(library->exports.items[i].name))
            map_add(arena, &mangled, cxx_name_of_symbol(arena, library->exports.items[i].name).own,
                    NULL);
    Map symbols = mangled.entries.count ? known_symbols(subject) : (Map){0};
    bool mangles = false;
    vec_each (declaration, &subject->view->unit->declarations) {
        if (!declaration->is_function || !declaration->where.file->is_public)
            continue;
        /* Beside a C API, it is an `extern "C"` that the library forgot. */
        if (map_has(&symbols, declaration->symbol))
            return false;
        mangles |= map_has(&mangled, declaration->name);
    }
    return mangles;
}

static bool leaves_cxx_unread(const HeaderView *view)
{
    vec_each (omission, &view->omissions)
        if (omission->kind == OMITTED_CXX)
            return true;
    vec_each (path, &view->unread)
        if (is_cxx_header(*path))
            return true;
    return view->unit && view->unit->hides_cxx;
}

/* Whether the part that only C++ sees needs an export. A pure virtual function counts as one. */
static bool needs_a_symbol(const Subject *subject, const Unit *as_cxx)
{
    Arena *arena = subject->plan->arena;
    const Library *library = subject->witness->library;
    Offers offers =
        library ? find_offers(arena, library, subject->export_names, as_cxx) : (Offers){0};
    Map in_c = {0};
    vec_each (declaration, &subject->view->unit->declarations)
        map_add(arena, &in_c, declaration->name, NULL);
    vec_each (entry, &as_cxx->outline.symbols) {
        const OutlinedSymbol *symbol = *entry;
        bool is_found = library ? map_has(&offers.found, symbol->name.key)
                                : !map_has(&in_c, symbol->name.plain);
        if (symbol->is_pure || (clients_need(symbol->offer) && is_found))
            return true;
    }
    return false;
}

static bool has_c_api(const Subject *subject)
{
    const Unit *unit = subject->view->unit;
    if (!unit || (unit->uses_cxx && !subject->plan->headers.folders.count))
        return false;
    vec_each (declaration, &unit->declarations)
        if (is_promised(subject->plan->manifest, declaration))
            return !mangles_its_functions(subject);
    return false;
}

/* The C++ headers that were tried in vain count as left out, rather than as unread. */
static void leave_out_cxx(const SidePlan *plan, HeaderView *view, const HeaderView *tried)
{
    vec_each (path, &view->unread) {
        const SourceFile *file = strings_contain(&tried->unread, *path)
                                     ? NULL
                                     : tree_read(plan->tree, *path, &(Error){0});
        if (file)
            vec_push(plan->arena, &view->omissions, (Omission){.file = file, .kind = OMITTED_CXX});
    }
    view->unread = tried->unread;
}

/* In a folder, one header that is not C says nothing of the others, so a C API outweighs it. */
static bool is_surely_cxx(const Subject *subject)
{
    return (subject->view->unit->uses_cxx && !has_c_api(subject)) || mangles_its_functions(subject);
}

static bool may_have_cxx_part(const Subject *subject)
{
    const Library *library = subject->witness->library;
    return !only_meets_copies(subject->plan) &&
           (subject->view->unit->uses_cxx || leaves_cxx_unread(subject->view)) &&
           (!library || exports_cxx(library));
}

/* `earlier` is the language of what the side is compared with, if that is settled. */
static void reconsider(const Subject *subject, Language earlier)
{
    const SidePlan *plan = subject->plan;
    HeaderView *view = subject->view;
    if (!plan->headers.files.count || view->is_cxx || plan->headers.language)
        return;
    bool is_sure = earlier == LANGUAGE_CXX || (view->unit && is_surely_cxx(subject));
    if (!is_sure && view->unit && (earlier == LANGUAGE_C || !may_have_cxx_part(subject)))
        return;
    HeaderView as_cxx = read_view(plan, true, view->folder_map);
    /* A folder's reading leaves out single headers. If it fails whole, nothing is known of its C++.
     */
    if (as_cxx.failure && view->unit && plan->headers.folders.count) {
        *view = as_cxx;
        return;
    }
    bool is_better =
        as_cxx.unit && (is_sure || (view->unit ? needs_a_symbol(subject, as_cxx.unit)
                                               : as_cxx.unit->uses_cxx || leaves_cxx_unread(view)));
    if (!is_better) {
        leave_out_cxx(plan, view, &as_cxx);
        return;
    }
    Map symbols = known_symbols(subject);
    restore_c_linkage(plan->arena, as_cxx.unit, &symbols);
    as_cxx.as_c = has_c_api(subject) ? arena_clone(plan->arena, view, sizeof *view) : NULL;
    *view = as_cxx;
}

/* LANGUAGE_BY_EXTENSION if it has no headers. */
static Language language_of(const SidePlan *plan, const HeaderView *view)
{
    if (view->unit)
        return view->is_cxx ? LANGUAGE_CXX : LANGUAGE_C;
    if (plan->stored && plan->stored->has_headers)
        return abi_knows(plan->stored, FACT_OUTLINE) ? LANGUAGE_CXX : LANGUAGE_C;
    return LANGUAGE_BY_EXTENSION;
}

/* Both sides get one language, so that their names agree. A C++ part that only the new headers have
 * is nothing to old clients, and is not read. */
void settle_language(const SidePlan *plans, HeaderView *views, const CxxName *const *export_names,
                     size_t count)
{
    Subject subjects[2];
    for (size_t i = 0; i < count; i++) {
        size_t witness = plans[i].library || count == 1 ? i : 1 - i;
        subjects[i] = (Subject){&plans[i], &views[i], &plans[witness], export_names[witness]};
        reconsider(&subjects[i], i ? language_of(&plans[0], &views[0]) : LANGUAGE_BY_EXTENSION);
    }
    if (count > 1 && views[0].unit && language_of(&plans[1], &views[1]) == LANGUAGE_CXX)
        reconsider(&subjects[0], LANGUAGE_CXX);
    for (size_t i = 0; i < count; i++) {
        if (!views[i].unit || !views[i].is_cxx)
            continue;
        if (plans[i].library)
            excuse_tagged_variables(plans[i].arena, views[i].unit, plans[i].library);
        if (count > 1 && plans[1 - i].stored &&
            language_of(&plans[1 - i], &views[1 - i]) == LANGUAGE_C)
            drop_outline(plans[i].arena, views[i].unit);
    }
}
