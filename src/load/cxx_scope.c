/* Whether a side is read as a C++ API, and which of its mangled exports get a type. Behind a C API
 * there may be a whole C++ program, which is neither wanted nor quick to read. */
#include "side.h"

#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/itanium.h"

static bool is_own_cxx(const Loaded *loaded, const Symbol *symbol)
{
    return mangler_of(symbol->name) == &itanium_abi &&
           (!is_function_local(symbol->name) || is_local_variable(symbol)) &&
           is_in_abi(loaded->manifest, symbol) &&
           (is_standard_library(loaded->library->soname) || !is_from_standard_library(symbol));
}

static bool implements_an_interface(const Loaded *loaded)
{
    vec_each (import, &loaded->library->linkage.imports)
        if (same_string(import->name, SINGLE_BASE_TYPEINFO))
            return !loaded->manifest->names.public.count;
    return false;
}

/* Weak symbols beside C functions are what the compiler left of inline code. */
static CxxScope scope_by_exports(const Loaded *loaded)
{
    bool has_c = false;
    bool has_weak = false;
    bool has_typeinfo = false;
    vec_each (symbol, &loaded->library->exports) {
        has_c |= !is_mangled(symbol->name);
        if (!is_own_cxx(loaded, symbol))
            continue;
        if (!symbol->is_weak)
            return CXX_SCOPE_WHOLE;
        has_weak = true;
        has_typeinfo |= is_typeinfo(symbol->name);
    }
    if (has_weak && !has_c)
        return CXX_SCOPE_WHOLE;
    return has_typeinfo || implements_an_interface(loaded) ? CXX_SCOPE_INTERFACES : CXX_SCOPE_NONE;
}

static CxxScope own_scope(const Loading *loading)
{
    const Loaded *loaded = loading->loaded;
    if (loaded->abi)
        return abi_knows(loaded->abi, FACT_CLASSES) ? CXX_SCOPE_WHOLE : CXX_SCOPE_NONE;
    if (loaded->headers)
        return offers_classes(loaded->headers) ? CXX_SCOPE_WHOLE : CXX_SCOPE_NONE;
    return loaded->library && loading->side->depth == DEPTH_ABI ? scope_by_exports(loaded)
                                                                : CXX_SCOPE_NONE;
}

/* A library without headers is read as what it is compared with, so that their names agree. */
void settle_cxx_scope(Loading *sides, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sides[i].cxx_scope = own_scope(&sides[i]);
    if (count < 2)
        return;
    if (!sides[1].loaded->headers && !sides[1].loaded->abi)
        sides[1].cxx_scope = sides[0].cxx_scope;
    else if (!sides[0].loaded->headers && !sides[0].loaded->abi && !sides[1].cxx_scope)
        sides[0].cxx_scope = CXX_SCOPE_NONE;
}

bool wants_offered_type(const Loading *loading, size_t index)
{
    const Loaded *loaded = loading->loaded;
    const Symbol *symbol = &loaded->library->exports.items[index];
    OfferedExport offered = offered_export(&loading->offers, index);
    /* The loader makes one variable of the library's copy and a client's. */
    bool is_shared =
        offered.offer == OFFER_COPY && offered.is_exact && symbol->kind != SYMBOL_FUNCTION;
    return is_in_abi(loaded->manifest, symbol) && (clients_need(offered.offer) || is_shared ||
                                                   map_has(&loading->once_declared, symbol->name));
}

bool wants_cxx_type(const Loading *loading, const Symbol *symbol)
{
    return loading->cxx_scope == CXX_SCOPE_WHOLE && loading->side->depth == DEPTH_ABI &&
           is_own_cxx(loading->loaded, symbol);
}
