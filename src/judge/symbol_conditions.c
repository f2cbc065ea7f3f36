/* Who could miss a symbol, or a piece of inline code. */
#include "conditions.h"
#include "conventions/role_names.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/platform/target.h"

/* Only headers tell an instance that clients make themselves from one that they are promised. */
bool may_be_extern_template(Judge *judge, const Change *change)
{
    const Entry *entry = change->entry;
    return entry->offer == OFFER_COPY && entry->gap != GAP_NOT_ASKED &&
           !judge->older->has_headers && !judge->policy->clients &&
           cxx_name_of_symbol(judge->arena, entry->symbol.name).has_arguments;
}

bool is_uncalled_private_method(Judge *judge, const Change *change)
{
    return concerns_private_symbol(judge, change) && !judge->older->has_headers;
}

static bool is_now_exported(Judge *judge, const char *function)
{
    if (!judge->new_functions) {
        judge->new_functions = NEW(judge->arena, Map);
        vec_each (entry, &judge->newer->entries)
            if (entry->is_declared)
                map_add(judge->arena, judge->new_functions,
                        cxx_name_of_symbol(judge->arena, entry->symbol.name).plain, NULL);
    }
    return function && map_has(judge->new_functions, function);
}

static bool is_inline(const Abi *abi, const char *function)
{
    vec_each (code, &abi->inline_code)
        if (same_string(code->name, function))
            return true;
    return false;
}

static bool concerns_shared_static(Judge *judge, const Change *change)
{
    const Entry *entry = change->entry;
    return is_local_variable(&entry->symbol) && !entry->symbol.is_read_only &&
           entry->gap != GAP_NOT_ASKED && judge->older->has_headers && judge->newer->has_library &&
           !(type_qualifiers(judge->older->types, type_element(judge->older->types, entry->type)) &
             QUALIFIER_CONST) &&
           !(type_qualifiers(judge->older->types, entry->type) & QUALIFIER_CONST);
}

/*
 * A stripped library does not show whether it has a copy of its own. It is taken to have one if the
 * function is still inline, unless that is a template, whose instances come and go.
 */
bool splits_shared_static(Judge *judge, const Change *change)
{
    const Abi *newer = judge->newer;
    const char *name = change->entry->symbol.name;
    if (!concerns_shared_static(judge, change))
        return false;
    const char *function = function_around(judge->arena, name);
    bool may_have_own = !(newer->traits & TRAIT_SHOWS_STATICS) && is_inline(newer, function) &&
                        !strchr(demangled(judge->arena, name), '<');
    return may_have_own || strings_contain(&newer->own_statics, name) ||
           is_now_exported(judge, function);
}

bool may_split_shared_static(Judge *judge, const Change *change)
{
    return concerns_shared_static(judge, change) && !(judge->newer->traits & TRAIT_SHOWS_STATICS);
}

/* NULL unless a typeinfo is lost whose class is still public. */
static const Type *class_without_typeinfo(Judge *judge, const Change *change)
{
    const char *symbol = change->entry->symbol.name;
    if (!is_typeinfo_of_own_class(symbol) || !judge->newer->has_library ||
        !abi_knows(judge->newer, FACT_DIGESTS))
        return NULL;
    const char *name = type_name_of_table(judge->arena, symbol);
    vec_each (type, &judge->newer->types->nodes)
        if (type_is_record(*type) && type_is_public(*type) && same_string((*type)->name, name))
            return *type;
    return NULL;
}

static bool is_handed_out(const Judge *judge, const char *name)
{
    const TypeGraph *graph = judge->older->types;
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++)
        if (same_string(type_at(graph, id)->name, name) &&
            use_of(&judge->uses, id)->uses & USE_HANDED_OUT)
            return true;
    return false;
}

bool loses_all_typeinfo(Judge *judge, const Change *change)
{
    bool has_none = judge->older->traits & ~judge->newer->traits & TRAIT_TYPEINFO;
    const Type *record = has_none ? class_without_typeinfo(judge, change) : NULL;
    return record && slot_count(judge->newer->types, record) && is_handed_out(judge, record->name);
}

bool hides_typeinfo_of_exception(Judge *judge, const Change *change)
{
    return judge->newer->traits & TRAIT_THROWS && concerns_inline_copy(judge, change) &&
           class_without_typeinfo(judge, change);
}

bool is_uncalled_internal_function(Judge *judge, const Change *change)
{
    const char *name = change->entry->symbol.name;
    return !judge->older->has_library && is_in_internal_scope(name) && !change->entry->is_called;
}

bool concerns_leak(Judge *judge, const Change *change)
{
    return is_old_leak(judge->abis, change->entry);
}

bool concerns_inline_copy(Judge *judge, const Change *change)
{
    return change->entry->offer == OFFER_COPY && concerns_leak(judge, change);
}

bool concerns_private_symbol(Judge *judge, const Change *change)
{
    return change->entry->offer == OFFER_PRIVATE && concerns_leak(judge, change);
}

bool concerns_stray_export(Judge *judge, const Change *change)
{
    return judge->policy->declared_only && is_stray(judge->older, change->entry);
}

bool concerns_helper(Judge *judge, const Change *change)
{
    (void)judge;
    return change->code && (change->code->is_private || is_helper_name(change->code->name));
}

/* The loader still asks for the version's node. */
bool is_only_weakly_imported(Judge *judge, const Change *change)
{
    const Symbol *symbol = &change->entry->symbol;
    bool keeps_node =
        !symbol->version || has_version_node(&judge->newer->version_nodes, symbol->version);
    return keeps_node && judge->policy->clients &&
           reliance_on(judge->policy->clients, symbol) == WEAKLY_IMPORTED;
}

bool is_beyond_imports(Judge *judge, const Change *change)
{
    return judge->policy->clients && (!change->pair || !change->pair->root->is_symbol);
}

bool is_undeclared_strong_export(Judge *judge, const Change *change)
{
    const Symbol *symbol = &change->entry->symbol;
    return change->entry->offer == OFFER_NONE && !symbol->is_weak && judge->older->offers_cxx &&
           concerns_leak(judge, change) && !is_compiler_made(symbol->name) &&
           !is_standard_symbol(symbol->name);
}

/* clang does not emit the complete-object constructor of an abstract class. */
bool constructs_abstract_class(Judge *judge, const Change *change)
{
    const TypeGraph *graph = judge->older->types;
    const Type *function = type_resolved(graph, change->entry->type);
    if (function->kind != TYPE_FUNCTION || !is_method_type(function))
        return false;
    bool keeps_base_variant = false;
    Strings variants = base_variants_of(judge->arena, change->entry->symbol.name);
    vec_each (variant, &variants)
        keeps_base_variant |= abi_has_symbol(judge->newer, *variant);
    const Type *self = type_resolved(graph, function->members[0].type);
    return keeps_base_variant && is_abstract(graph, type_resolved(graph, self->target));
}

static bool is_of_private_version(const Entry *entry)
{
    return entry && !entry->is_declared && entry->symbol.version &&
           is_internal_name(entry->symbol.version);
}

const Entry *old_entry_of(Judge *judge, const Pair *root)
{
    if (!judge->old_entries) {
        judge->old_entries = NEW(judge->arena, NumberMap);
        for (uint32_t i = 0; i < judge->older->entries.count; i++)
            number_map_put(judge->arena, judge->old_entries,
                           (uintptr_t)judge->older->entries.items[i].symbol.name, i + 1);
    }
    uint32_t place =
        root->is_symbol ? number_map_get(judge->old_entries, (uintptr_t)root->name) : 0;
    return place ? &judge->older->entries.items[place - 1] : NULL;
}

bool is_in_private_version(Judge *judge, const Change *change)
{
    if (!change->pair)
        return is_of_private_version(change->entry);
    if (!is_of_private_version(old_entry_of(judge, change->pair->root)))
        return false;
    Arena scratch = {0};
    PairList users = pair_users(judge->types, &scratch, change->pair);
    bool is_private = users.count > 0;
    vec_each (user, &users)
        is_private &= (*user)->is_symbol
                          ? is_of_private_version(old_entry_of(judge, *user))
                          : !type_is_public(type_at(judge->older->types, (*user)->before));
    arena_release(&scratch);
    return is_private;
}

/* The loader copies the shorter one into the program's room for it. */
bool shortens_string(Judge *judge, const Change *change)
{
    const TypeGraph *graph = judge->older->types;
    const Type *type = type_resolved(graph, change->entry->type);
    return change->entry->is_declared && type->kind == TYPE_ARRAY &&
           type->count == COUNT_UNBOUNDED && type_resolve(graph, type->target) == ID_CHAR &&
           change->entry->symbol.is_read_only &&
           change->new_entry->symbol.size < change->entry->symbol.size;
}

/*
 * A function without `extern "C"` has two names, and only the library shows which one it exports.
 */
bool gains_c_linkage(Judge *judge, const Change *change)
{
    const char *name = change->entry->symbol.name;
    if (!are_headers_alone(judge, change) || !judge->older->c_view || !strchr(name, '('))
        return false;
    name = cxx_name_of_signature(judge->arena, name).plain;
    return abi_has_symbol(judge->older->c_view, name) && abi_has_symbol(judge->newer, name);
}

/* An import with a version has come from a library. */
bool may_come_from_host(Judge *judge, const Change *change)
{
    return !strchr(change->subject, '@') &&
           (!judge->newer->soname[0] || judge->older->unbound.count);
}

bool may_be_reexported(Judge *judge, const Change *change)
{
    return judge->newer->unread_reexported.count && !is_old_leak(judge->abis, change->entry);
}

bool runs_on_lenient_loaders_only(Judge *judge, const Change *change)
{
    (void)change;
    return !(judge->newer->traits & TRAIT_HEEDS_COMPATIBILITY);
}

bool extends_uncopied_array(Judge *judge, const Change *change)
{
    const Pair *root = change->pair->root;
    const Type *before = type_resolved(judge->older->types, change->pair->before);
    const Type *after = type_resolved(judge->newer->types, change->pair->after);
    return !judge->older->types->target->format->copies_variables && root->is_symbol &&
           before == type_resolved(judge->older->types, root->before) &&
           before->kind == TYPE_ARRAY && after->kind == TYPE_ARRAY &&
           before->count < after->count && after->count < COUNT_UNDETERMINED &&
           same_string(spell_resolved(judge->arena, judge->older->types, before->target),
                       spell_resolved(judge->arena, judge->newer->types, after->target));
}
