#include "abicheck/platform/binding.h"

#include "abicheck/platform/symbol_names.h"

bool symbol_serves(const Symbol *symbol, const char *version)
{
    if (!version)
        return symbol->is_default || symbol->is_oldest_version;
    return symbol->version ? same_string(symbol->version, version) : symbol->is_default;
}

static const char *version_key(Arena *arena, const Symbol *symbol)
{
    return symbol->version ? arena_concat(arena, symbol->name, "\n", symbol->version)
                           : linked_name(symbol);
}

void symbol_table_add(Arena *arena, SymbolTable *table, const Symbol *symbol)
{
    map_add(arena, &table->by_version, version_key(arena, symbol), symbol);
    if (symbol->is_oldest_version)
        map_add(arena, &table->oldest, symbol->name, symbol);
    if (symbol->is_default)
        map_add(arena, &table->defaults, symbol->name, symbol);
}

const Symbol *bound_symbol(Arena *arena, const SymbolTable *table, const Symbol *older)
{
    const Symbol *exact = map_get(&table->by_version, version_key(arena, older));
    if (exact)
        return exact;
    const Symbol *other =
        map_get(older->version ? &table->by_version : &table->oldest, older->name);
    if (!other && !older->version)
        other = default_symbol(table, older->name);
    return other && symbol_serves(other, older->version) ? other : NULL;
}

const Symbol *default_symbol(const SymbolTable *table, const char *name)
{
    return map_get(&table->defaults, name);
}
