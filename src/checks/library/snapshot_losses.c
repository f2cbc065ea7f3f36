/* Keeps a command from trading a snapshot for one that knows less, as that of a stripped build
 * does. The gate would stay green, and check nothing. */
#include "abicheck/checks/library/libraries.h"
#include "abicheck/report/catalog.h"

static const char remedy[] =
    "Update from a build with debug info and all its headers. To accept the "
    "loss, give --force.";

static void add_loss(Report *report, Check *check, const Abi *older, const Strings *names,
                     const char *what)
{
    if (!names->count)
        return;
    Finding finding = {.severity = SEVERITY_FAILURE,
                       .subject = names->items[0],
                       .message = what,
                       .where.file = older->file,
                       .remedy = remedy,
                       .shape = SHAPE_SUMMARY};
    vec_each (name, names)
        vec_push(report->arena, &finding.details, (Detail){.subject = *name, .text = *name});
    report_add(report, check, &finding);
}

static Strings symbols_that_lose_types(Arena *arena, const Abi *older, const Abi *newer)
{
    Map compiled = {0};
    vec_each (entry, &older->entries)
        if (older->has_library && entry->type && !entry->gap && entry->symbol.is_default)
            map_add(arena, &compiled, entry->symbol.name, NULL);
    Strings names = {0};
    vec_each (entry, &newer->entries)
        if (((entry->gap && entry->gap != GAP_NOT_ASKED) || !newer->has_library) &&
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
        if ((*type)->name && type_is_public(*type) && !(*type)->layout_undetermined)
            map_add(arena, &names, (*type)->name, NULL);
    return names;
}

/* An include that is newly missing matters only if something went missing with it. */
static Strings includes_that_are_lost(Arena *arena, const Abi *older, const Abi *newer)
{
    Strings includes = {0};
    vec_each (include, &newer->missing_includes)
        if (!strings_contain(&older->missing_includes, *include))
            vec_push(arena, &includes, *include);
    if (older->has_headers && !newer->has_headers)
        vec_push(arena, &includes, "headers");
    if (older->has_library && !newer->has_library)
        vec_push(arena, &includes, "the library");
    if (!includes.count || !newer->has_headers || older->has_library > newer->has_library)
        return includes;
    Map before = names_from_headers(arena, older);
    Map after = names_from_headers(arena, newer);
    map_each (entry, &before)
        if (!map_has(&after, entry->key))
            return includes;
    return (Strings){0};
}

void report_losses(Report *report, const Abi *older, const Abi *newer)
{
    Check *losses = report_rule(report, RULE(TYPES_UNDETERMINED), NULL,
                                "the new snapshot would know less than the old one");
    Strings symbols = symbols_that_lose_types(report->arena, older, newer);
    Strings includes = includes_that_are_lost(report->arena, older, newer);
    add_loss(report, losses, older, &symbols, "these symbols would lose their compiled types");
    add_loss(report, losses, older, &includes,
             "these were read for the old snapshot, and are not found now");
}
