/* Which of the headers' declarations ask the library for a symbol of that very name. */
#include "abicheck/link/link.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/itanium.h"

bool is_promised(const Manifest *manifest, const Declaration *declaration)
{
    return declaration->where.file->is_public && !declaration->is_static &&
           !declaration->is_hidden && !declaration->is_definition &&
           is_public_name(manifest, declaration->symbol) &&
           (declaration->has_c_linkage || declaration->inherits_c_linkage ||
            manifest->names.public.count);
}

/* Of several declarations, one that is sure to be there wins. */
Map promises_of(Arena *arena, const Manifest *manifest, const Unit *unit)
{
    Map promised = {0};
    vec_each (declaration, &unit->declarations) {
        if (!is_promised(manifest, declaration))
            continue;
        MapEntry *entry = map_entry(arena, &promised, declaration->symbol);
        const Declaration *known = entry->value;
        if (!known || (known->region && !declaration->region))
            entry->value = declaration;
    }
    return promised;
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
void restore_c_linkage(Arena *arena, Unit *unit, const Map *symbols)
{
    Map cxx_files = files_with_cxx(arena, unit);
    vec_each (declaration, &unit->declarations) {
        if (declaration->has_c_linkage || declaration->is_in_namespace ||
            map_has(&cxx_files, declaration->where.file->path) ||
            !map_has(symbols, declaration->symbol))
            continue;
        declaration->has_c_linkage = true;
        OutlinedSymbol *symbol = map_get(&unit->outline.by_name, declaration->name);
        for (; symbol; symbol = symbol->next)
            symbol->is_hidden = true;
    }
}

/* `extern std::string name;` is exported as `_Z4nameB5cxx11`, and so promises no `name`. */
void excuse_tagged_variables(Arena *arena, Unit *unit, const Library *library)
{
    Map tagged = {0};
    vec_each (symbol, &library->exports)
        if (symbol->kind != SYMBOL_FUNCTION && is_global_cxx_name(symbol->name))
            map_add(arena, &tagged, cxx_name_of_symbol(arena, symbol->name).plain, NULL);
    vec_each (declaration, &unit->declarations)
        if (!declaration->is_function && map_has(&tagged, declaration->name))
            declaration->is_hidden = unit->offers_cxx = true;
}
