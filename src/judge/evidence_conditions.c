/* Whether a side has enough evidence to say that something is gone. */
#include "conditions.h"

#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/itanium.h"
#include "conventions/constant_roles.h"

#include <string.h>

static bool names_file(const Strings *includes, const char *path)
{
    vec_each (include, includes)
        if (same_string(path_name(*include), path_name(path)))
            return true;
    return false;
}

static bool has_read_header(const Abi *abi, const char *name)
{
    vec_each (constant, &abi->constants)
        if (constant->header && same_string(path_name(constant->header), name))
            return true;
    vec_each (type, &abi->types->nodes)
        if ((*type)->header && same_string(path_name((*type)->header), name))
            return true;
    return false;
}

bool lacks_new_include(const Abi *older, const Abi *newer)
{
    vec_each (include, &newer->missing_includes)
        if (!names_file(&older->missing_includes, *include) &&
            !has_read_header(older, path_name(*include)))
            return true;
    return false;
}

static bool is_in_unread_include(const Judge *judge, Location where)
{
    const char *header = abi_header_at(judge->older, where);
    return header ? names_file(&judge->newer->missing_includes, header) : judge->lacks_new_include;
}

bool may_be_unread(Judge *judge, const Change *change)
{
    return is_in_unread_include(judge, change->where) || judge->lacks_new_include;
}

bool enum_may_be_unread(Judge *judge, const Change *change)
{
    const Type *heir = type_at(judge->newer->types, change->pair->after);
    return !heir->is_complete && (is_in_unread_include(judge, change->difference->where_before) ||
                                  judge->lacks_new_include);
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
           names_file(&judge->newer->missing_includes, header) &&
           (!change->pair || !change->pair->after);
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

static bool lack_same_includes(const Abi *older, const Abi *newer)
{
    for (size_t i = 0; i < newer->missing_includes.count; i++)
        if (!names_file(&older->missing_includes, newer->missing_includes.items[i]))
            return false;
    return older->missing_includes.count == newer->missing_includes.count;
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
    return !older->has_headers || !newer->has_headers || !lack_same_includes(older, newer) ||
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
