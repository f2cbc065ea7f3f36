/* Whether a side has enough evidence to say that something is gone. */
#include "conditions.h"

#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/itanium.h"
#include "conventions/constant_roles.h"

#include <string.h>

static Map file_names(Arena *arena, const Strings *paths)
{
    Map names = {0};
    vec_each (path, paths)
        map_add(arena, &names, path_name(*path), NULL);
    return names;
}

static Map headers_read(Arena *arena, const Abi *abi)
{
    Strings headers = {0};
    vec_each (constant, &abi->constants)
        if (constant->header)
            vec_push(arena, &headers, constant->header);
    vec_each (type, &abi->types->nodes)
        if ((*type)->header)
            vec_push(arena, &headers, (*type)->header);
    return file_names(arena, &headers);
}

MissingIncludes missing_includes_of(Arena *arena, const Abi *older, const Abi *newer)
{
    MissingIncludes missing = {.of_newer = file_names(arena, &newer->missing_includes),
                               .are_same =
                                   older->missing_includes.count == newer->missing_includes.count};
    Map of_older = file_names(arena, &older->missing_includes);
    Map read = {0};
    map_each (name, &missing.of_newer) {
        if (map_has(&of_older, name->key))
            continue;
        missing.are_same = false;
        read = read.entries.count ? read : headers_read(arena, older);
        missing.has_new_one |= !map_has(&read, name->key);
        if (missing.has_new_one)
            break;
    }
    return missing;
}

static bool is_missing_now(const Judge *judge, const char *header)
{
    return map_has(&judge->missing.of_newer, path_name(header));
}

static bool is_in_unread_include(const Judge *judge, Location where)
{
    const char *header = abi_header_at(judge->older, where);
    return header ? is_missing_now(judge, header) : judge->missing.has_new_one;
}

bool may_be_unread(Judge *judge, const Change *change)
{
    return is_in_unread_include(judge, change->where) || judge->missing.has_new_one;
}

bool enum_may_be_unread(Judge *judge, const Change *change)
{
    const Type *heir = type_at(judge->newer->types, change->pair->after);
    return !heir->is_complete && (is_in_unread_include(judge, change->difference->where_before) ||
                                  judge->missing.has_new_one);
}

/* Never for an old snapshot: one missing config.h would excuse every function that it has lost. */
bool declaration_may_be_unread(Judge *judge, const Change *change)
{
    Location where = change->entry->where;
    return !judge->newer->has_library && where.file && where.file->is_public &&
           is_in_unread_include(judge, where);
}

bool awaits_generated_header(Judge *judge, const Change *change)
{
    const char *header = abi_header_at(
        judge->older, change->difference ? change->difference->where_before : change->where);
    return judge->older->has_library && !judge->newer->has_library && header &&
           is_missing_now(judge, header) && (!change->pair || !change->pair->after);
}

bool had_no_value(Judge *judge, const Change *change)
{
    (void)judge;
    return !change->before;
}

bool was_conditional(Judge *judge, const Change *change)
{
    return change->code ? change->code->is_conditional
                        : change->entry->is_conditional && judge->newer->has_library;
}

bool is_beyond_new_headers(Judge *judge, const Change *change)
{
    return !judge->newer->has_library && !change->entry->is_declared;
}

bool is_export_beyond_new_headers(Judge *judge, const Change *change)
{
    return is_beyond_new_headers(judge, change) && !judge->older->has_headers &&
           !is_old_leak(judge->abis, change->entry);
}

/* It is weak, as a copy of inline code is, but no declaration could be looked up for it. */
bool is_unreadable_copy(Judge *judge, const Change *change)
{
    const char *name = change->entry->symbol.name;
    return judge->older->has_headers && judge->older->offers_cxx && !change->entry->offer &&
           is_old_leak(judge->abis, change->entry) && !is_standard_symbol(name) &&
           !cxx_name_of_symbol(judge->arena, name).role;
}

/* A standard class or an instance of a template, which headers only ever know by name. */
static bool is_left_to_compilers(const Judge *judge, const Pair *pair)
{
    const char *name = pair ? type_at(judge->older->types, pair->before)->name : NULL;
    return name && (is_standard_name(name) || strchr(name, '<'));
}

bool has_lost_evidence(Judge *judge, const Change *change)
{
    const Abi *older = judge->older;
    const Abi *newer = judge->newer;
    bool was_known = change->difference
                         ? change->difference->was_known || change->kind == OPTIONAL_ABSENT
                         : change->before != NULL;
    if (!was_known && !abi_knows(older, FACT_DIGESTS))
        return false;
    /* Each compiler describes what it needs, and no more. No compiler describes a macro. */
    if (!change->pair || judge->has_debug_info[OLD_SIDE] == judge->has_debug_info[NEW_SIDE])
        return !change->pair || !judge->has_debug_info[OLD_SIDE];
    if (is_left_to_compilers(judge, change->pair))
        return false;
    return !older->has_headers || !newer->has_headers || !judge->missing.are_same ||
           (older->has_library && newer->has_library && newer->missing_includes.count);
}

bool is_compared_as_written(Judge *judge, const Change *change)
{
    (void)change;
    return judge->types->has_all_evidence;
}

bool are_headers_alone(Judge *judge, const Change *change)
{
    (void)change;
    return !judge->older->has_library && !judge->newer->has_library;
}

bool asks_for_symbols_only(Judge *judge, const Change *change)
{
    (void)change;
    return judge->policy->symbols_only || judge->policy->manifest->symbols_only;
}

bool is_hosted_plugin(Judge *judge, const Change *change)
{
    (void)change;
    return judge->policy->is_hosted_plugin;
}

bool is_unrecorded_choice(Judge *judge, const Change *change)
{
    const Abi *newer = judge->newer;
    vec_each (include, &newer->missing_includes)
        if (may_record_choice(*include, change->subject,
                              newer->entries.count ? newer->entries.items->symbol.name : ""))
            return false;
    return is_named_as_choice(change->subject);
}
