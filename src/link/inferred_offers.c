/* Adds to an assembled ABI what its vtables hold and, if no headers say so, which of its C++
 * exports a client can be bound to. */
#include "merged_types.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/itanium.h"

#include <string.h>

typedef struct Clues {
    Arena scratch;
    Map strong;        /* exports that are not weak */
    Map hidden;        /* exports that debug info shows no client can call, to their Offer */
    Map keyed_classes; /* those with a key function, by their `CxxName.key` */
    bool owns_standard;
} Clues;

static bool is_member_of(Arena *arena, const char *symbol, const char *class_key)
{
    const char *key = cxx_name_of_symbol(arena, symbol).key;
    return starts_with(key, class_key) && starts_with(key + strlen(class_key), "::");
}

/* With a virtual function that is not inline, only the library has the class's tables. */
static void note_key_function(Clues *clues, const Entry *vtable)
{
    Arena *arena = &clues->scratch;
    const char *class_key = cxx_name_of_symbol(arena, vtable->symbol.name).key;
    vec_each (slot, &vtable->slots) {
        if (map_has(&clues->strong, *slot) && !is_compiler_made(*slot) &&
            is_member_of(arena, *slot, class_key)) {
            map_add(arena, &clues->keyed_classes, class_key, NULL);
            return;
        }
    }
}

static Offer offer_of(Clues *clues, const Entry *entry)
{
    const char *name = entry->symbol.name;
    if (!is_mangled(name) || (!clues->owns_standard && is_from_standard_library(&entry->symbol)))
        return OFFER_UNKNOWN;
    if (map_has(&clues->hidden, name))
        return (Offer)map_number(&clues->hidden, name);
    if (mangler_of(name)->imports_inline_code)
        return is_function_local(name) ? OFFER_COPY : OFFER_UNKNOWN;
    if (is_thread_initializer(name))
        return OFFER_COPY;
    if (is_class_table(name))
        return map_has(&clues->keyed_classes, cxx_name_of_symbol(&clues->scratch, name).key)
                   ? OFFER_PUBLIC
                   : OFFER_COPY;
    if (!entry->symbol.is_weak)
        return is_standard_symbol(name) ? OFFER_PUBLIC : OFFER_UNKNOWN;
    if (!entry->where.file || !is_source_path(entry->where.file->path))
        return OFFER_COPY;
    /* Clients cannot make an instance whose body is in a source file. */
    return cxx_name_of_symbol(&clues->scratch, name).has_arguments ? OFFER_PUBLIC : OFFER_COPY;
}

static void infer_offers(Abi *abi, const Library *library, const Compiled *compiled)
{
    Clues clues = {.owns_standard = is_standard_library(abi->soname)};
    for (size_t i = 0; i < library->exports.count; i++) {
        const Symbol *symbol = &library->exports.items[i];
        if (!symbol->is_weak)
            map_add(&clues.scratch, &clues.strong, symbol->name, NULL);
        const CompiledSymbol *built = &compiled->symbols[i];
        if (built->is_private || built->is_uncalled)
            map_put_number(&clues.scratch, &clues.hidden, symbol->name,
                           built->is_private ? OFFER_NONE : OFFER_PRIVATE);
    }
    vec_each (entry, &abi->entries)
        if (entry->slots.count)
            note_key_function(&clues, entry);
    vec_each (entry, &abi->entries)
        entry->offer = offer_of(&clues, entry);
    arena_release(&clues.scratch);
}

static void add_slots(Arena *arena, Abi *abi, const Evidence *evidence)
{
    const Symbols *exports = &evidence->library->exports;
    Map by_name = {0};
    for (size_t i = 0; i < exports->count; i++)
        if (evidence->slots[i].count && exports->items[i].is_default)
            map_add(arena, &by_name, exports->items[i].name, &evidence->slots[i]);
    vec_each (entry, &abi->entries) {
        const Strings *found = map_get(&by_name, entry->symbol.name);
        if (found && entry->symbol.is_default && entry->gap != GAP_NOT_ASKED)
            entry->slots = *found;
    }
    abi->facts |= FACT_VTABLE_SLOTS;
}

static void add_own_statics(Arena *arena, Abi *abi, const Evidence *evidence)
{
    const Outline *outline = &evidence->headers->outline;
    abi->traits |= evidence->local_statics ? TRAIT_SHOWS_STATICS : 0;
    for (size_t i = 0; evidence->local_statics && i < evidence->local_statics->count; i++) {
        const char *name = evidence->local_statics->items[i];
        const char *function = function_around(arena, name);
        const OutlinedSymbol *symbol = function ? map_get(&outline->by_name, function) : NULL;
        if (symbol && symbol->offer == OFFER_COPY)
            vec_push(arena, &abi->own_statics, name);
    }
    strings_sort(&abi->own_statics);
}

void note_vtables_and_offers(Arena *arena, Abi *abi, const Evidence *evidence)
{
    if (evidence->library && evidence->headers)
        add_own_statics(arena, abi, evidence);
    abi->facts |= FACT_CLASSES;
    if (evidence->library && evidence->slots)
        add_slots(arena, abi, evidence);
    if (evidence->library && !evidence->headers)
        infer_offers(abi, evidence->library, evidence->compiled);
}
