/* The loader looks for a symbol in the needed libraries too, so one that the new library lost may
 * still serve old clients from there. Such symbols join the new side, with their types. */
#include "side.h"

#include "abicheck/base/vec.h"
#include "abicheck/model/merge.h"
#include "abicheck/platform/binding.h"
#include "abicheck/platform/loader_search.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/library/library.h"

typedef VEC(const Symbol *) References;

static SymbolTable table_of(Arena *arena, const Library *library)
{
    SymbolTable table = {0};
    vec_each (symbol, &library->exports)
        symbol_table_add(arena, &table, symbol);
    return table;
}

Symbols exported_symbols(Arena *arena, const Loaded *loaded)
{
    if (loaded->library)
        return loaded->library->exports;
    Symbols symbols = {0};
    for (size_t i = 0; loaded->abi && loaded->abi->has_library && i < loaded->abi->entries.count;
         i++)
        vec_push(arena, &symbols, loaded->abi->entries.items[i].symbol);
    return symbols;
}

/* A client names the library that must have its version's node, wherever the symbol then is. */
static References unbound_references(const Loading *loading, const Library *library)
{
    Arena *arena = loading->arena;
    SymbolTable own = table_of(arena, library);
    Map nodes = {0};
    vec_each (node, &library->linkage.version_nodes)
        map_add(arena, &nodes, node->name, NULL);
    References unbound = {0};
    vec_each (symbol, &loading->old_symbols) {
        /* Copies of inline code come and go with every build, and are not worth the search. */
        bool is_inline_copy = symbol->is_weak && is_mangled(symbol->name);
        if (!is_inline_copy && is_in_abi(loading->loaded->manifest, symbol) &&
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

typedef struct Gathered {
    Symbols exports;
    VEC(CompiledSymbol) compiled;
    TypeGraph *types; /* NULL: their types are not read */
} Gathered;

static bool gather_from(Loading *loading, const Dependency *dependency, const bool *is_taken,
                        Gathered *gathered)
{
    Arena *arena = loading->arena;
    const Library *provider = dependency->library;
    const Compiled *compiled = NULL;
    TypeId shift = 0;
    if (gathered->types) {
        if (!(compiled = read_types_of(loading, provider, is_taken)))
            return false;
        shift = append_graph(gathered->types, compiled->types);
    }
    for (size_t i = 0; i < provider->exports.count; i++) {
        if (!is_taken[i])
            continue;
        Symbol symbol = provider->exports.items[i];
        symbol.provider = provider->file->path;
        /* To a client's copy of a variable, the two are the same. */
        symbol.is_protected |=
            provider->linkage.is_symbolic && symbol.kind == SYMBOL_DATA && !symbol.is_read_only;
        CompiledSymbol built = compiled ? compiled->symbols[i] : (CompiledSymbol){0};
        built.type = shifted_id(built.type, shift);
        vec_push(arena, &gathered->exports, symbol);
        vec_push(arena, &gathered->compiled, built);
    }
    return true;
}

/* A release's libraries lie side by side, so those come before whatever is installed. */
static bool gather(Loading *loading, const Library *library, Gathered *gathered)
{
    Arena *arena = loading->arena;
    if (!format_of(library)->searches_needed || !library->linkage.needed.count)
        return true;
    References unbound = unbound_references(loading, library);
    if (!unbound.count)
        return true;
    LibrarySearch search = {.arena = arena,
                            .open = library_open,
                            .sysroot = sysroot_of(loading),
                            .first_dirs_beat_rpath = true};
    vec_push(arena, &search.first_dirs, path_parent(arena, library->file->path));
    vec_append(arena, &search.first_dirs, &loading->side->library_dirs);
    Dependencies found = find_dependencies(&search, library);
    for (size_t i = 1; i < found.count && unbound.count; i++) {
        const Dependency *dependency = &found.items[i];
        const bool *is_taken =
            dependency->library ? take_bound(arena, dependency->library, &unbound) : NULL;
        if (is_taken && !gather_from(loading, dependency, is_taken, gathered))
            return false;
    }
    return true;
}

bool add_moved_exports(Loading *loading, const Library **library, const Compiled **compiled)
{
    Arena *arena = loading->arena;
    Gathered moved = {.types = (*compiled)->types};
    if (!gather(loading, *library, &moved))
        return false;
    if (!moved.exports.count)
        return true;
    Gathered all = {0};
    for (size_t i = 0; i < (*library)->exports.count; i++) {
        vec_push(arena, &all.exports, (*library)->exports.items[i]);
        vec_push(arena, &all.compiled, (*compiled)->symbols[i]);
    }
    for (size_t i = 0; i < moved.exports.count; i++) {
        vec_push(arena, &all.exports, moved.exports.items[i]);
        vec_push(arena, &all.compiled, moved.compiled.items[i]);
    }
    Library *whole = arena_clone(arena, *library, sizeof *whole);
    Compiled *whole_types = arena_clone(arena, *compiled, sizeof *whole_types);
    whole->exports = all.exports;
    whole_types->symbols = all.compiled.items;
    *library = whole;
    *compiled = whole_types;
    return true;
}

void add_moved_entries(Loading *loading)
{
    Arena *arena = loading->arena;
    Abi *abi = arena_clone(arena, loading->loaded->abi, sizeof *abi);
    Library described = {.file = abi->file,
                         .target = abi->types->target,
                         .soname = abi->soname,
                         .exports = exported_symbols(arena, loading->loaded),
                         .linkage = {.needed = abi->needed, .version_nodes = abi->version_nodes}};
    Gathered moved = {0};
    gather(loading, &described, &moved);
    vec_each (symbol, &moved.exports)
        vec_push(arena, &abi->entries, (Entry){.symbol = *symbol, .gap = GAP_NOT_DESCRIBED});
    abi_sort(abi);
    loading->loaded->abi = abi;
}
