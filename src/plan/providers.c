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
    /* A release's libraries lie side by side, so those come before whatever is installed. */
    LibrarySearch search = {.arena = arena,
                            .open = library_open,
                            .sysroot = newer->sysroot,
                            .first_dirs_beat_rpath = true};
    vec_push(arena, &search.first_dirs, path_parent(arena, library->file->path));
    vec_append(arena, &search.first_dirs, &newer->request.library_dirs);
    Dependencies found = find_dependencies(&search, library);
    for (size_t i = 1; i < found.count && unbound.count; i++) {
        const Library *needed = found.items[i].library;
        const bool *is_taken = needed ? take_bound(arena, needed, &unbound) : NULL;
        if (is_taken)
            vec_push(arena, &provisions, (Provision){needed, .is_taken = is_taken});
    }
    return provisions;
}
