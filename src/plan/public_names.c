/* Which names are public. */
#include "steps.h"

#include "abicheck/plan/side.h"
#include "abicheck/platform/cxx_name.h"

bool require_public_export(SidePlan *plan)
{
    const Library *library = plan->library;
    const Manifest *manifest = plan->manifest;
    const Strings *patterns = &manifest->names.public;
    vec_each (symbol, &library->exports)
        if (symbol->kind == SYMBOL_FUNCTION && (is_public_name(manifest, symbol->name) ||
                                                patterns_select_symbol(patterns, symbol->name)))
            return true;
    return !patterns->count ||
           FAIL(plan->error,
                "%s: exports no public function (%s); for another library give --header or "
                "--manifest",
                library->file->path, strings_join(plan->arena, patterns, ", "));
}

static Strings offered_names(const SidePlan *plan, const Unit *headers)
{
    static const Manifest all_public;
    Strings names = {0};
    if (plan->stored) {
        vec_each (entry, &plan->stored->entries)
            vec_push(plan->arena, &names, entry->symbol.name);
    } else if (plan->library) {
        vec_each (symbol, &plan->library->exports)
            vec_push(plan->arena, &names, symbol->name);
    } else if (headers) {
        vec_each (declaration, &headers->declarations)
            if (is_promised(&all_public, declaration) || is_promised(plan->manifest, declaration))
                vec_push(plan->arena, &names, declaration->symbol);
        vec_each (symbol, &headers->outline.symbols)
            if (needs_one_export(*symbol) && (*symbol)->name.own != (*symbol)->name.plain)
                vec_push(plan->arena, &names, (*symbol)->signature);
    }
    return names;
}

/* No patterns at all, on either side, means every name. */
static Strings patterns_of_both(const SidePlan *plans, size_t count)
{
    Strings patterns = {0};
    for (size_t i = 0; i < count; i++) {
        const Strings *own = &plans[i].manifest->names.public;
        if (!own->count)
            return (Strings){0};
        vec_each (pattern, own)
            if (!strings_contain(&patterns, *pattern))
                vec_push(plans->arena, &patterns, *pattern);
    }
    return patterns;
}

static bool selects_any(const char *pattern, const Strings *names)
{
    vec_each (name, names)
        if (patterns_select_symbol(&(Strings){&pattern, 1, 1}, *name))
            return true;
    return false;
}

/*
 * A pattern that matches nothing is likely misspelt. Not so in a built-in manifest, nor in a
 * release, where it may be another library's.
 */
static void find_unused_patterns(const SidePlan *plans, const HeaderView *views, size_t count,
                                 PublicNames *public)
{
    const SidePlan *last = &plans[count - 1];
    if (!last->manifest->path || last->request.is_one_of_many || last->request.depth < DEPTH_ABI)
        return;
    Strings first_names = offered_names(plans, views->unit);
    Strings last_names = offered_names(last, views[count - 1].unit);
    public->where = last->manifest->where;
    vec_each (pattern, &last->manifest->names.public)
        if (last_names.count && !selects_any(*pattern, &first_names) &&
            !selects_any(*pattern, &last_names))
            vec_push(plans->arena, &public->unused, *pattern);
}

PublicNames plan_public_names(const SidePlan *plans, const HeaderView *views, size_t count)
{
    PublicNames public = {.patterns = patterns_of_both(plans, count)};
    if (public.patterns.count > 1)
        find_unused_patterns(plans, views, count, &public);
    if (!public.patterns.count || plans->request.misfit != MISFIT_DROPS_NAMES)
        return public;
    Strings names = offered_names(plans, views->unit);
    bool fits = !names.count;
    vec_each (name, &names) {
        if (patterns_select_symbol(&public.patterns, *name))
            fits = true;
        else if (!is_mangled(*name))
            vec_push(plans->arena, &public.outsiders, *name);
    }
    return fits ? public : (PublicNames){.misfits = public.patterns};
}
