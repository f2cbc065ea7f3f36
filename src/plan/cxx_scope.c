/* Whether a side is read as a C++ API. */
#include "abicheck/plan/side.h"
#include "abicheck/platform/itanium.h"

static bool implements_an_interface(const Library *library)
{
    vec_each (import, &library->linkage.imports)
        if (same_string(import->name, SINGLE_BASE_TYPEINFO))
            return true;
    return false;
}

/* Weak symbols beside C functions are what the compiler left of inline code. */
static CxxScope scope_by_exports(const Library *library, const Strings *public_names)
{
    bool has_c = false;
    bool has_weak = false;
    bool has_typeinfo = false;
    vec_each (symbol, &library->exports) {
        has_c |= !is_mangled(symbol->name);
        if (!is_own_cxx(library, public_names, symbol))
            continue;
        if (!symbol->is_weak)
            return CXX_SCOPE_WHOLE;
        has_weak = true;
        has_typeinfo |= is_typeinfo(symbol->name);
    }
    if (has_weak && !has_c)
        return CXX_SCOPE_WHOLE;
    return has_typeinfo || (!public_names->count && implements_an_interface(library))
               ? CXX_SCOPE_INTERFACES
               : CXX_SCOPE_NONE;
}

static CxxScope own_scope(const SidePlan *plan, const Unit *headers, const Strings *public_names)
{
    if (plan->stored)
        return abi_knows(plan->stored, FACT_CLASSES) ? CXX_SCOPE_WHOLE : CXX_SCOPE_NONE;
    if (headers)
        return offers_classes(headers) ? CXX_SCOPE_WHOLE : CXX_SCOPE_NONE;
    return plan->library && plan->request.depth == DEPTH_ABI
               ? scope_by_exports(plan->library, public_names)
               : CXX_SCOPE_NONE;
}

/* A library without headers is read as what it is compared with, so that their names agree. */
void plan_cxx_scopes(const SidePlan *plans, const HeaderView *views, const Strings *public_names,
                     size_t count, CxxScope *scopes)
{
    for (size_t i = 0; i < count; i++)
        scopes[i] = own_scope(&plans[i], views[i].unit, public_names);
    if (count < 2)
        return;
    if (!views[1].unit && !plans[1].stored)
        scopes[1] = scopes[0];
    else if (!views[0].unit && !plans[0].stored && !scopes[1])
        scopes[0] = CXX_SCOPE_NONE;
}
