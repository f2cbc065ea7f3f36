/* Keeps a command from trading a snapshot for one that knows less, as that of a stripped build
 * does. The gate would stay green, and hold the library to nothing. */
#include "abicheck/checks/library/libraries.h"
#include "abicheck/report/catalog.h"

static const char remedy[] =
    "Update from a build with debug info and all its headers. To accept the "
    "loss, give --force.";

static void add_loss(Report *report, Check *check, const Abi *old, const Strings *names,
                     const char *what)
{
    if (!names->count)
        return;
    Finding finding = {.severity = SEVERITY_FAILURE,
                       .subject = names->items[0],
                       .message = what,
                       .where.file = old->file,
                       .remedy = remedy,
                       .shape = SHAPE_SUMMARY};
    vec_each (name, names)
        vec_push(report->arena, &finding.details, (Detail){.subject = *name, .text = *name});
    report_add(report, check, &finding);
}

static Strings symbols_that_lose_types(Arena *arena, const Abi *old, const Abi *new)
{
    Map compiled = {0};
    vec_each (entry, &old->entries)
        if (old->has_library && entry->type && !entry->gap && entry->symbol.is_default)
            map_add(arena, &compiled, entry->symbol.name, NULL);
    Strings names = {0};
    vec_each (entry, &new->entries)
        if (((entry->gap && entry->gap != GAP_NOT_ASKED) || !new->has_library) &&
            entry->symbol.is_default && map_has(&compiled, entry->symbol.name))
            vec_push(arena, &names, entry->symbol.name);
    return names;
}

static Map names_from_headers(Arena *arena, const Abi *abi)
{
    Map names = {0};
    vec_each (constant, &abi->constants)
        if (constant->value)
            map_add(arena, &names, constant->name, NULL);
    vec_each (type, &abi->types->nodes)
        if ((*type)->name && (*type)->is_public && !(*type)->layout_undetermined)
            map_add(arena, &names, (*type)->name, NULL);
    return names;
}

/* An include that is newly missing matters only if something went missing with it. */
static Strings includes_that_are_lost(Arena *arena, const Abi *old, const Abi *new)
{
    Strings includes = {0};
    vec_each (include, &new->missing_includes)
        if (!strings_contain(&old->missing_includes, *include))
            vec_push(arena, &includes, *include);
    if (old->has_headers && !new->has_headers)
        vec_push(arena, &includes, "headers");
    if (old->has_library && !new->has_library)
        vec_push(arena, &includes, "the library");
    if (!includes.count || !new->has_headers || old->has_library > new->has_library)
        return includes;
    Map before = names_from_headers(arena, old);
    Map after = names_from_headers(arena, new);
    map_each (entry, &before)
        if (!map_has(&after, entry->key))
            return includes;
    return (Strings){0};
}

void report_losses(Report *report, const Abi *old, const Abi *new)
{
    Check *losses = report_rule(report, RULE(TYPES_UNDETERMINED), NULL,
                                "the new snapshot would know less than the old one");
    Strings symbols = symbols_that_lose_types(report->arena, old, new);
    Strings includes = includes_that_are_lost(report->arena, old, new);
    add_loss(report, losses, old, &symbols, "these symbols would lose their compiled types");
    add_loss(report, losses, old, &includes,
             "these were read for the old snapshot, and are not found now");
}
