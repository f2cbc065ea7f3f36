/* The loader looks for a symbol in the needed libraries too, so one that the new library lost may
 * still serve old clients from there.  */
#include "steps.h"

#include "abicheck/platform/binding.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/loader_search.h"
#include "abicheck/read/library/library.h"

typedef VEC(const Symbol *) References;

static SymbolTable table_of(Arena *arena, const Library *library)
{
    SymbolTable table = {0};
    vec_each (symbol, &library->exports)
        symbol_table_add(arena, &table, symbol);
    return table;
}

/* A client names the library that must have its version's node, wherever the symbol then is. */
static References unbound_references(Arena *arena, const Symbols *older, const Library *library,
                                     const Strings *public_names)
{
    SymbolTable own = table_of(arena, library);
    Map nodes = {0};
    vec_each (node, &library->linkage.version_nodes)
        map_add(arena, &nodes, node->name, NULL);
    References unbound = {0};
    vec_each (symbol, older) {
        /* Copies of inline code come and go with every build, and are not worth the search. */
        bool is_inline_copy = symbol->is_weak && is_mangled(symbol->name);
        if (!is_inline_copy && is_in_abi(public_names, symbol->name) &&
            (!symbol->version || map_has(&nodes, symbol->version)) &&
            !bound_symbol(arena, &own, symbol))
            vec_push(arena, &unbound, symbol);
    }
    return unbound;
}

/* Takes what `provider` defines out of `unbound`. NULL if that is nothing, else a mark for each of
 * its exports. */
static bool *take_bound(Arena *arena, const Library *provider, References *unbound)
{
    SymbolTable table = table_of(arena, provider);
    bool *is_taken = NULL;
    size_t left = 0;
    vec_each (reference, unbound) {
        const Symbol *symbol = bound_symbol(arena, &table, *reference);
        if (!symbol) {
            unbound->items[left++] = *reference;
            continue;
        }
        if (!is_taken)
            is_taken = NEW_ARRAY(arena, bool, provider->exports.count);
        is_taken[symbol - provider->exports.items] = true;
    }
    unbound->count = left;
    return is_taken;
}

/* As much of a library as a snapshot of it tells the loader. */
static const Library *library_of(const SidePlan *plan)
{
    const Abi *abi = plan->stored;
    if (!abi || !abi->has_library)
        return plan->library;
    Library *library = NEW(plan->arena, Library);
    *library = (Library){.file = abi->file,
                         .target = abi->types->target,
                         .soname = abi->soname,
                         .exports = exported_symbols(plan->arena, plan),
                         .linkage = {.needed = abi->needed, .version_nodes = abi->version_nodes}};
    return library;
}

/* A release's libraries lie side by side, so those come before whatever is installed. */
static Dependencies dependencies_of(Arena *arena, const SidePlan *plan, const Library *library)
{
    LibrarySearch search = {.arena = arena,
                            .open = library_open_shared,
                            .sysroot = plan->sysroot,
                            .first_dirs_beat_rpath = true};
    vec_push(arena, &search.first_dirs, path_parent(arena, library->file->path));
    vec_append(arena, &search.first_dirs, &plan->request.library_dirs);
    return find_dependencies(&search, library);
}

Provisions find_provisions(const SidePlan *older, const SidePlan *newer,
                           const Strings *public_names)
{
    Arena *arena = newer->arena;
    const Library *library = library_of(newer);
    Provisions provisions = {0};
    if (!library || !format_of(library)->searches_needed || !library->linkage.needed.count)
        return provisions;
    Symbols exported = exported_symbols(arena, older);
    References unbound = unbound_references(arena, &exported, library, public_names);
    if (!unbound.count)
        return provisions;
    Dependencies found = dependencies_of(arena, newer, library);
    for (size_t i = 1; i < found.count && unbound.count; i++) {
        const Library *needed = found.items[i].library;
        const bool *is_taken = needed ? take_bound(arena, needed, &unbound) : NULL;
        if (is_taken)
            vec_push(arena, &provisions, (Provision){needed, .is_taken = is_taken});
    }
    return provisions;
}

/*
 * Whether the library that the side was built against may define an import, although the one found
 * here does not: the system's copy may be older. If that copy gives every export a version, an
 * import without one cannot be from any release of it.
 */
static bool may_define(const SidePlan *plan, const Dependency *needed, const Import *import)
{
    if (!needed->library)
        return !import->version || same_string(needed->name, import->library);
    if (!needed->is_from_system || plan->sysroot)
        return false;
    if (import->version)
        return same_string(needed->name, import->library);
    vec_each (symbol, &needed->library->exports)
        if (!symbol->version)
            return true;
    return false;
}

static bool is_in_doubt(const SidePlan *plan, const Dependencies *found, const Import *import)
{
    vec_each (needed, found)
        if (may_define(plan, needed, import))
            return true;
    return false;
}

/* The library with only the imports that are worth a search. Every process has a C library. */
static Library *with_doubtful_imports(Arena *arena, const Library *library)
{
    Library *copy = arena_clone(arena, library, sizeof *library);
    copy->linkage.imports.items = NULL;
    copy->linkage.imports.count = copy->linkage.imports.capacity = 0;
    vec_each (import, &library->linkage.imports)
        if (!import->is_weak && !(import->library && is_runtime_library(import->library)))
            vec_push(arena, &copy->linkage.imports, *import);
    bool has_libc = false;
    copy->linkage.needed = (Strings){0};
    vec_each (name, &library->linkage.needed) {
        has_libc |= starts_with(*name, "libc.");
        vec_push(arena, &copy->linkage.needed, *name);
    }
    if (!has_libc)
        vec_push(arena, &copy->linkage.needed, "libc.so.6");
    return copy;
}

const Strings *find_unbound_imports(const SidePlan *plan)
{
    if (!format_of(plan->library)->searches_needed)
        return NULL;
    Arena scratch = {0};
    Strings *names = NEW(plan->arena, Strings);
    const Library *library = with_doubtful_imports(&scratch, plan->library);
    Dependencies found = library->linkage.imports.count ? dependencies_of(&scratch, plan, library)
                                                        : (Dependencies){0};
    Map unbound = found.count ? unbound_imports(&scratch, &found) : (Map){0};
    bool is_known = true;
    map_each (entry, &unbound) {
        const Import *import = entry->value;
        if (!is_in_doubt(plan, &found, import))
            vec_push(plan->arena, names,
                     import->version ? arena_concat(plan->arena, import->name, "@", import->version)
                                     : import->name);
        else if (!import->version)
            is_known = false;
    }
    arena_release(&scratch);
    strings_sort(names);
    return is_known ? names : NULL;
}
