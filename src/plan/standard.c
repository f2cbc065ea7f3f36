/* Which C++ standard a library was built in. gcc records it. Of any other build only the exports
 * can tell: the headers are read as C++20 too, and that counts if they then declare more of them.
 */
#include "steps.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"

#include <string.h>

static size_t count_offered(const Offers *offers)
{
    size_t count = 0;
    vec_each (offered, &offers->exports)
        count += offered->is_exact && clients_need(offered->offer);
    return count;
}

static bool may_be_declared_anew(Arena *arena, const Unit *unit, const CxxName *name)
{
    const char *scope = cxx_scope_of(arena, name);
    const OutlinedClass *class = map_get(&unit->outline.classes, scope);
    const char *word = word_in_source(name);
    return map_has(&unit->newer_words, word) && (!scope[0] || (class && class->is_defined) ||
                                                 map_has(&unit->outline.namespaces, scope) ||
                                                 map_has(&unit->newer_words, unscoped_name(scope)));
}

/* As when an alias stands for `std::span` only from C++20 on. */
static bool takes_newer_type(Arena *arena, const Unit *unit, const CxxName *name,
                             const OutlinedSymbol *declaration)
{
    Strings words = split_string(arena, cxx_call_shape(name), " (),*&<>:[]");
    vec_each (word, &words)
        if (map_has(&unit->newer_words, *word) && !strstr(declaration->name.key, *word))
            return true;
    return false;
}

/* A second reading is worth its time only if an export without a declaration may find one. */
static bool may_explain_more(Arena *arena, const Library *library, const Unit *unit,
                             const Offers *offers)
{
    for (size_t i = 0; i < library->exports.count; i++) {
        OfferedExport match = offered_export(offers, i);
        if (match.is_exact || match.offer == OFFER_COPY)
            continue;
        CxxName name = cxx_name_of_symbol(arena, library->exports.items[i].name);
        if (name.role == CXX_ITSELF && !name.has_arguments &&
            (match.declaration ? takes_newer_type(arena, unit, &name, match.declaration)
                               : may_be_declared_anew(arena, unit, &name)))
            return true;
    }
    return false;
}

static bool explains_more(SidePlan trial, const HeaderView *view, const Offers *offers)
{
    Arena scratch = {0};
    trial.arena = &scratch;
    bool is_better = may_explain_more(&scratch, trial.library, view->unit, offers);
    if (is_better) {
        Offers found =
            find_offers(&scratch, trial.library, NULL, read_view(&trial, true, NULL).unit);
        is_better = count_offered(&found) > count_offered(offers);
    }
    arena_release(&scratch);
    return is_better;
}

const Standard *standard_of_build(const SidePlan *plan, const HeaderView *view,
                                  const Offers *offers, const Compiled *compiled)
{
    if (!plan->library || plan->headers.standard || !view->unit ||
        !view->unit->awaits_newer_standard)
        return NULL;
    unsigned edition = 0;
    for (size_t i = 0; compiled && i < plan->library->exports.count; i++)
        if (compiled->symbols[i].cxx_edition > edition)
            edition = compiled->symbols[i].cxx_edition;
    SidePlan trial = *plan;
    const Standard *standard =
        standard_named(edition ? arena_printf(plan->arena, "c++%02u", edition) : "c++20");
    if (!standard || standard->version <= standard_for(NULL, true)->version)
        return NULL;
    trial.headers.standard = standard;
    return edition || explains_more(trial, view, offers) ? standard : NULL;
}
