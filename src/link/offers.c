/* Exports meet their declarations in two rounds. In the first, the demangled signature equals the
 * declared one. That fails where only a compiler could resolve a type, as in
 * `f(Vec<int>::size_type)`. So in the second, an export that is left over may be any declaration of
 * its name and its number of parameters that is left over too, and clients need it if they need one
 * of those. */
#include "abicheck/link/offers.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/platform/target.h"

#include <string.h>

typedef struct Matcher {
    Arena *arena, *scratch;
    const Outline *outline;
    Map by_key;
    Map exactly_found;
    Offers offers;
    size_t steps;
} Matcher;

bool needs_one_export(const OutlinedSymbol *symbol)
{
    return clients_need(symbol->offer) && !symbol->is_template && !symbol->is_optional &&
           !symbol->is_hidden && !symbol->has_body_apart;
}

static bool is_class_instance(const OutlinedSymbol *symbol)
{
    return symbol->is_instance && !symbol->type;
}

/* A header leaves out the arguments that have defaults. */
static bool starts_with_instance(const char *key, const OutlinedSymbol *instance)
{
    size_t open_length = instance->name.name_length - strlen(">");
    return instance->name.name_length && strncmp(key, instance->name.key, open_length) == 0 &&
           (key[open_length] == '>' || key[open_length] == ',' || key[open_length - 1] == '<');
}

/* The `extern template class` that an export is a member of, or is the table of. */
static const OutlinedSymbol *class_instance_of(Matcher *matcher, const CxxName *name, bool is_exact)
{
    if (!name->has_arguments || (name->has_own_arguments && name->role != CXX_CLASS_TABLE))
        return NULL;
    for (size_t end = strlen(name->plain); end; end--) {
        if (name->plain[end] && !starts_with(name->plain + end, "::"))
            continue;
        const MapEntry *entry = map_find(&matcher->outline->by_name, name->plain, end);
        for (const OutlinedSymbol *symbol = entry ? entry->value : NULL;
             symbol && matcher->steps++ < LIMIT_SEARCH_STEPS; symbol = symbol->next)
            if (is_class_instance(symbol) &&
                (is_exact ? starts_with_instance(name->key, symbol)
                          : !map_has(&matcher->exactly_found, symbol->name.key)))
                return symbol;
    }
    return NULL;
}

static OfferedExport match_exactly(Matcher *matcher, const CxxName *name)
{
    const OutlinedSymbol *symbol = map_get(&matcher->by_key, name->key);
    bool is_exact = symbol && !symbol->is_instance;
    if (!symbol)
        symbol = class_instance_of(matcher, name, true);
    if (!symbol || (name->role == CXX_CLASS_TABLE && !symbol->is_instance))
        return (OfferedExport){0};
    map_add(matcher->scratch, &matcher->exactly_found, symbol->name.key, NULL);
    map_add(matcher->arena, &matcher->offers.found, symbol->name.key, NULL);
    return (OfferedExport){symbol->offer, symbol, .is_exact = is_exact};
}

static bool has_same_parameters(const OutlinedSymbol *symbol, const CxxName *name)
{
    return same_string(cxx_call_shape(&symbol->name), cxx_call_shape(name));
}

/* `extern template int twice(int);` leaves its arguments to be deduced, so its parameters tell. */
static void find_deduced_instances(Matcher *matcher, const CxxName *name)
{
    for (const OutlinedSymbol *symbol = map_get(&matcher->outline->by_name, name->plain);
         symbol && matcher->steps++ < LIMIT_SEARCH_STEPS; symbol = symbol->next)
        if (symbol->is_instance && !symbol->name.has_arguments && has_same_parameters(symbol, name))
            map_add(matcher->scratch, &matcher->exactly_found, symbol->name.key, NULL);
}

static bool could_be(const Matcher *matcher, const OutlinedSymbol *symbol, const CxxName *name,
                     bool is_weak)
{
    if (is_class_instance(symbol) || !may_be_same_overload(&symbol->name, name) ||
        (symbol->is_template || symbol->is_instance) != name->has_arguments)
        return false;
    if (symbol->is_template ||
        (symbol->is_instance && !symbol->name.has_arguments && has_same_parameters(symbol, name)))
        return true;
    return !map_has(&matcher->exactly_found, symbol->name.key) &&
           (is_weak || symbol->offer != OFFER_COPY);
}

/* No alias hides behind a standard class that takes no arguments. */
static bool takes_other_class(const OutlinedSymbol *symbol, const CxxName *name)
{
    static const char classes[] = " string wstring string_view wstring_view ";
    if (symbol->is_template || !strstr(cxx_call_shape(name), "string"))
        return false;
    Arena scratch = {0};
    Strings declared = split_string(&scratch, cxx_call_shape(&symbol->name), " (),*&");
    Strings built = split_string(&scratch, cxx_call_shape(name), " (),*&");
    bool differs = false;
    for (size_t i = 0; declared.count == built.count && i < built.count; i++)
        differs |= has_word(classes, declared.items[i]) && has_word(classes, built.items[i]) &&
                   !same_string(declared.items[i], built.items[i]);
    arena_release(&scratch);
    return differs;
}

/* How many characters the parameter lists share, at their starts and their ends. */
static size_t likeness(const CxxName *first, const CxxName *second)
{
    const char *one = cxx_call_shape(first);
    const char *other = cxx_call_shape(second);
    size_t shared = shared_length(one, other);
    for (size_t i = strlen(one), j = strlen(other); i && j && one[--i] == other[--j];)
        shared++;
    return shared;
}

/* `Offer` lists the most needed first. */
static OfferedExport match_loosely(Matcher *matcher, const CxxName *name, bool is_weak)
{
    OfferedExport match = {0};
    size_t instances = 0;
    for (const OutlinedSymbol *symbol = map_get(&matcher->outline->by_name, name->plain);
         symbol && matcher->steps++ < LIMIT_SEARCH_STEPS; symbol = symbol->next) {
        if (!could_be(matcher, symbol, name, is_weak) || takes_other_class(symbol, name))
            continue;
        if (!match.offer || symbol->offer < match.offer)
            match.offer = symbol->offer;
        instances += symbol->is_instance && has_same_parameters(symbol, name);
        const OutlinedSymbol *best = match.declaration;
        if (!best || (best->is_template && !symbol->is_template) ||
            (best->is_template == symbol->is_template &&
             likeness(&symbol->name, name) > likeness(&best->name, name)))
            match.declaration = symbol;
        map_add(matcher->arena, &matcher->offers.found, symbol->name.key, NULL);
    }
    /* Instances that differ only in what the compiler deduces cannot be told apart. */
    if (instances > 1)
        match.declaration = NULL;
    return match;
}

/* Whether the headers may declare it in a way, or in a place, that was not read. */
static bool may_be_declared(Matcher *matcher, const CxxName *name)
{
    const Outline *outline = matcher->outline;
    const char *scope = cxx_scope_of(matcher->scratch, name);
    const OutlinedClass *class = map_get(&outline->classes, scope);
    const char *word = word_in_source(name);
    bool is_unread = map_has(&outline->unread_names, word);
    if (class && class->is_sealed)
        return false;
    if (outline->is_partial || matcher->steps >= LIMIT_SEARCH_STEPS || (class && class->is_defined))
        return true;
    if (!scope[0] || map_has(&outline->namespaces, scope))
        return is_unread || map_has(&outline->by_name, name->plain);
    return is_unread && map_has(&outline->unread_names, unscoped_name(scope));
}

static Offer offer_of_table(Matcher *matcher, const CxxName *name)
{
    const OutlinedClass *class = map_get(&matcher->outline->classes, name->plain);
    if (class && class->is_defined)
        return class->has_key_function ? OFFER_PUBLIC : OFFER_COPY;
    bool is_unread =
        matcher->outline->is_partial || map_has(&matcher->outline->unread_names, name->own);
    return is_unread ? OFFER_UNKNOWN : OFFER_NONE;
}

static OfferedExport match_the_rest(Matcher *matcher, const CxxName *name, bool is_weak)
{
    const OutlinedSymbol *instance = class_instance_of(matcher, name, false);
    if (instance) {
        map_add(matcher->arena, &matcher->offers.found, instance->name.key, NULL);
        return (OfferedExport){.offer = OFFER_PUBLIC, .declaration = instance};
    }
    if (name->role == CXX_CLASS_TABLE)
        return (OfferedExport){.offer = offer_of_table(matcher, name)};
    OfferedExport match = match_loosely(matcher, name, is_weak);
    if (match.offer)
        return match;
    /* The compiler writes some members of a class itself, wherever they are used. */
    const OutlinedClass *class =
        map_get(&matcher->outline->classes, cxx_scope_of(matcher->scratch, name));
    if (is_weak && class && class->is_defined)
        return (OfferedExport){.offer = OFFER_COPY};
    return (OfferedExport){.offer = may_be_declared(matcher, name) ? OFFER_UNKNOWN : OFFER_NONE};
}

/* Its own name and the number of its parameters, after the name of its class if it is a member. */
static const char *short_key(Arena *arena, const CxxName *name, bool is_member)
{
    return arena_printf(arena, "%s %s %u",
                        is_member ? unscoped_name(cxx_scope_of(arena, name)) : "", name->own,
                        name->parameter_count);
}

/* If the library was built with another macro for its namespace, nothing has been matched. An
 * export is therefore not internal while a declaration that it resembles has found none. */
static void doubt_lookalikes(Matcher *matcher, const CxxName *names)
{
    Arena *scratch = matcher->scratch;
    Map orphans = {0};
    vec_each (entry, &matcher->outline->symbols) {
        const OutlinedSymbol *symbol = *entry;
        if (needs_one_export(symbol) && !map_has(&matcher->offers.found, symbol->name.key))
            map_add(scratch, &orphans, short_key(scratch, &symbol->name, symbol->owner != NULL),
                    NULL);
    }
    for (size_t i = 0; orphans.entries.count && i < matcher->offers.exports.count; i++) {
        OfferedExport *match = &matcher->offers.exports.items[i];
        if (match->offer == OFFER_NONE && (map_has(&orphans, short_key(scratch, &names[i], true)) ||
                                           map_has(&orphans, short_key(scratch, &names[i], false))))
            match->offer = OFFER_UNKNOWN;
    }
}

static bool is_shared_static(Matcher *matcher, const Symbol *variable)
{
    const char *function = is_local_variable(variable) && !variable->is_read_only
                               ? function_around(matcher->scratch, variable->name)
                               : NULL;
    const OutlinedSymbol *symbol = function ? map_get(&matcher->outline->by_name, function) : NULL;
    while (symbol && symbol->offer != OFFER_COPY)
        symbol = symbol->next;
    return symbol != NULL;
}

static Offer offer_of_imported_copy(const OutlinedSymbol *declaration)
{
    if (!declaration || !declaration->is_private)
        return OFFER_PUBLIC;
    return declaration->is_called || declaration->is_virtual ? OFFER_THROUGH_INLINE : OFFER_PRIVATE;
}

const CxxName *demangle_exports(Arena *arena, const Library *library)
{
    CxxName *names = NEW_ARRAY(arena, CxxName, library->exports.count);
    for (size_t i = 0; i < library->exports.count; i++)
        names[i] = cxx_name_of_symbol(arena, library->exports.items[i].name);
    return names;
}

Offers find_offers(Arena *arena, const Library *library, const CxxName *names, const Unit *headers)
{
    if (!offers_classes(headers))
        return (Offers){0};
    const Outline *outline = &headers->outline;
    Arena scratch = {0};
    const Symbols *exports = &library->exports;
    Matcher matcher = {.arena = arena,
                       .scratch = &scratch,
                       .outline = outline,
                       .offers.exports = {NEW_ARRAY(arena, OfferedExport, exports->count),
                                          exports->count, exports->count}};
    vec_each (symbol, &outline->symbols)
        if (!(*symbol)->is_template)
            map_add(&scratch, &matcher.by_key, (*symbol)->name.key, *symbol);
    names = names ? names : demangle_exports(&scratch, library);
    for (size_t i = 0; i < exports->count; i++) {
        if (names[i].role == CXX_LOCAL)
            matcher.offers.exports.items[i].offer = OFFER_COPY;
        else if (names[i].role)
            matcher.offers.exports.items[i] = match_exactly(&matcher, &names[i]);
        if (names[i].has_own_arguments && names[i].is_function)
            find_deduced_instances(&matcher, &names[i]);
    }
    for (size_t i = 0; i < exports->count; i++) {
        OfferedExport *match = &matcher.offers.exports.items[i];
        bool may_be_copy = exports->items[i].is_weak || !format_of(library)->marks_copies;
        if (names[i].role && !match->offer)
            *match = match_the_rest(&matcher, &names[i], may_be_copy);
        /* The library was built to have the only body, so its clients see other headers. */
        if (match->offer == OFFER_COPY && match->is_exact && !may_be_copy &&
            exports->items[i].kind == SYMBOL_FUNCTION)
            *match = (OfferedExport){0};
        if (match->offer == OFFER_COPY && names[i].role != CXX_LOCAL &&
            library->target->cxx->imports_inline_code)
            match->offer = offer_of_imported_copy(match->declaration);
        if (names[i].role != CXX_ITSELF)
            *match = (OfferedExport){.offer = match->offer,
                                     .is_shared = is_shared_static(&matcher, &exports->items[i])};
    }
    doubt_lookalikes(&matcher, names);
    arena_release(&scratch);
    return matcher.offers;
}
