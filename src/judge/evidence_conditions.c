/* Whether a side has enough evidence to say that something is gone. */
#include "conditions.h"

#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/itanium.h"

static bool names_file(const Strings *includes, const char *path)
{
    vec_each (include, includes)
        if (same_string(path_name(*include), path_name(path)))
            return true;
    return false;
}

static bool is_in_unread_include(const Judge *judge, Location where)
{
    const char *header = abi_header_at(judge->older, where);
    if (header)
        return names_file(&judge->newer->missing_includes, header);
    vec_each (include, &judge->newer->missing_includes)
        if (!names_file(&judge->older->missing_includes, *include))
            return true;
    return false;
}

bool may_be_unread(Judge *judge, const Change *change)
{
    return is_in_unread_include(judge, change->where);
}

bool enum_may_be_unread(Judge *judge, const Change *change)
{
    return !change->pair->after && is_in_unread_include(judge, change->difference->where_before);
}

/* Not from a snapshot, or one missing config.h would excuse every lost function. */
bool declaration_may_be_unread(Judge *judge, const Change *change)
{
    Location where = change->entry->where;
    return !judge->newer->has_library && where.file && where.file->is_public &&
           is_in_unread_include(judge, where);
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
