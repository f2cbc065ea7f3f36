/* A class template as it is written, old against new. That stands in for an instance which the API
 * uses and no debug info describes. An instance may also hide behind a pointer to its polymorphic
 * base, or be made by inline code that the library has a copy of. Any other template is only ever
 * compiled into clients. */
#include "abi_parts.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/demangle.h"
#include "pairs.h"
#include "specializations.h"

struct Templates {
    AbiComparison *abis;
    Map older, newer; /* by name, to a TypeId */
    Map nested;       /* the name of an old one to the Strings of the classes in it */
    Map derived; /* the name of an old polymorphic class to the Strings of those derived from it */
    Map specialized; /* the name of an old template to its Specializations */
    Pair *user;      /* that names the instance at hand; may be NULL */
};

static bool is_undescribed(const Type *type)
{
    return type->kind == TYPE_UNKNOWN || (type_is_record(type) && !type->is_complete);
}

static Map templates_of(Arena *arena, const TypeGraph *graph)
{
    Map templates = {0};
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
        const Type *type = type_at(graph, id);
        if (type->is_template && type->name && (type->is_complete || type->kind == TYPE_TYPEDEF))
            map_put_number(arena, &templates, type->name, id);
    }
    return templates;
}

static void compare_template(Templates *templates, const char *name)
{
    TypeId before = (TypeId)map_number(&templates->older, name);
    TypeId after = (TypeId)map_number(&templates->newer, name);
    if (before && after)
        link_pair(&templates->abis->types, templates->user, (Site){0}, before, after, NULL);
}

static void compare_listed(Templates *templates, const Map *lists, const char *name)
{
    const Strings *names = map_get(lists, name);
    for (size_t i = 0; names && i < names->count; i++)
        compare_template(templates, names->items[i]);
}

static Map derived_templates(Arena *arena, const TypeGraph *graph, const Map *templates)
{
    Map derived = {0};
    map_each (entry, templates) {
        const Type *type = type_at(graph, (TypeId)map_number(templates, entry->key));
        for (uint32_t i = 0; type_is_record(type) && i < type->member_count; i++) {
            const Type *base = type_resolved(graph, type->members[i].type);
            if (!member_is_base(&type->members[i]) || !base->name)
                continue;
            if (is_undescribed(base))
                base = type_at(graph, (TypeId)map_number(templates, without_template_arguments(
                                                                        arena, base->name)));
            if (type_is_record(base) && next_virtual(&(VtableWalk){graph, .record = base}))
                vec_push(arena, MAP_SLOT(arena, &derived, base->name, Strings), entry->key);
        }
    }
    return derived;
}

static Map nested_classes(Arena *arena, const TypeGraph *graph, const Map *templates)
{
    Map nested = {0};
    map_each (entry, templates) {
        const char *outer = arena_substring(arena, entry->key, scope_length(entry->key));
        if (map_has(templates, outer) &&
            type_is_record(type_at(graph, (TypeId)map_number(templates, entry->key))))
            vec_push(arena, MAP_SLOT(arena, &nested, outer, Strings), entry->key);
    }
    return nested;
}

static void compare_specializations(Templates *templates, const char *name, const char *spelling)
{
    const Specializations *all = map_get(&templates->specialized, name);
    Arena scratch = {0};
    Strings names = all ? specializations_in(&scratch, all, spelling) : (Strings){0};
    vec_each (specialization, &names)
        compare_template(templates, *specialization);
    arena_release(&scratch);
}

/* `kit::Row<kit::Cell<int> >::iterator` names three. */
static void compare_templates_in(Templates *templates, const char *spelling)
{
    Arena *arena = templates->abis->arena;
    if (!spelling)
        return;
    compare_template(templates, without_template_arguments(arena, spelling));
    Strings words = split_string(arena, spelling, " <>,*&()[]");
    vec_each (word, &words) {
        compare_template(templates, *word);
        compare_specializations(templates, *word, spelling);
    }
}

static void compare_unknown_bases(Templates *templates, const TypeGraph *graph, TypeId id)
{
    const Type *record = type_at(graph, id);
    for (uint32_t i = 0; type_is_record(record) && i < record->member_count; i++) {
        const Type *base = type_resolved(graph, record->members[i].type);
        if (member_is_base(&record->members[i]) && is_undescribed(base))
            compare_templates_in(templates, base->name);
    }
}

Templates *index_templates(AbiComparison *abis)
{
    Arena *arena = abis->arena;
    const TypeGraph *older = abis->older->types;
    Templates *templates = NEW(arena, Templates);
    templates->abis = abis;
    templates->older = templates_of(arena, older);
    if (!templates->older.entries.count)
        return templates;
    templates->newer = templates_of(arena, abis->newer->types);
    templates->nested = nested_classes(arena, older, &templates->older);
    templates->specialized = index_specializations(arena, older, &templates->older);
    templates->derived = derived_templates(arena, older, &templates->older);
    return templates;
}

void compare_used_templates(Templates *templates)
{
    AbiComparison *abis = templates->abis;
    Comparison *comparison = &abis->types;
    templates->user = NULL;
    vec_each (change, &abis->changes)
        if (change->kind == INSTANCE_UNCOMPARED)
            compare_templates_in(templates, demangled(abis->arena, change->subject));
    for (size_t i = 0; templates->older.entries.count && i < comparison->pairs.count; i++) {
        if (i == comparison->compared)
            comparison_run(comparison);
        Pair *pair = templates->user = comparison->pairs.items[i];
        const Type *before = type_at(comparison->before, pair->before);
        bool is_used_class = pair->root->is_symbol && type_is_record(before) && before->name;
        /* The library may make those for an instance, though no signature or member names them. */
        if (is_used_class && (before->is_template || strchr(before->name, '<')))
            compare_listed(templates, &templates->nested,
                           without_template_arguments(abis->arena, before->name));
        if (is_used_class)
            compare_listed(templates, &templates->derived, before->name);
        if (is_undescribed(before) || is_undescribed(type_at(comparison->after, pair->after)))
            compare_templates_in(templates, before->name);
        compare_unknown_bases(templates, comparison->before, pair->before);
        compare_unknown_bases(templates, comparison->after, pair->after);
        vec_each (difference, &pair->differences)
            if (change_is_undetermined(difference->kind))
                compare_templates_in(templates, difference->before);
    }
}

/* The words in the names of the library's copies of inline code. */
static Map words_of_copies(Arena *arena, const Abi *abi)
{
    Map words = {0};
    vec_each (entry, &abi->entries) {
        const char *name = entry->offer == OFFER_COPY ? demangled(arena, entry->symbol.name) : NULL;
        Strings parts = name ? split_string(arena, name, " <>,*&()[]:") : (Strings){0};
        vec_each (part, &parts)
            map_add(arena, &words, *part, NULL);
    }
    return words;
}

/* The templates of which debug info has given an instance to compare. */
static Map described_templates(Arena *arena, const Comparison *comparison)
{
    Map names = {0};
    vec_each (pair, &comparison->pairs) {
        const Type *type = type_at(comparison->before, (*pair)->before);
        if (type->name && !type->is_template && type->is_complete && strchr(type->name, '<'))
            map_add(arena, &names, without_template_arguments(arena, type->name), NULL);
    }
    return names;
}

/* A trait has neither, whatever its base. */
static bool has_data_or_virtuals(const Type *type)
{
    return has_member_of_kind(type, MEMBER_FIELD) ||
           has_member_of_kind(type, MEMBER_VIRTUAL_FUNCTION);
}

void compare_instantiated_templates(Templates *templates)
{
    AbiComparison *abis = templates->abis;
    Arena *arena = abis->arena;
    const Abi *older = abis->older;
    if (!templates->older.entries.count)
        return;
    templates->user = NULL;
    Map exported = older->has_library ? words_of_copies(arena, older) : (Map){0};
    Map described = older->has_library ? described_templates(arena, &abis->types) : (Map){0};
    Strings names = map_sorted_keys(arena, &templates->older);
    vec_each (name, &names) {
        const Type *type = type_at(older->types, (TypeId)map_number(&templates->older, *name));
        const Type *heir =
            type_at(abis->newer->types, (TypeId)map_number(&templates->newer, *name));
        if (!type->is_instantiated || (!has_data_or_virtuals(type) && !has_data_or_virtuals(heir)))
            continue;
        const char *plain = without_template_arguments(arena, *name);
        if (!older->has_library ||
            (map_has(&exported, unscoped_name(plain)) && !map_has(&described, plain)))
            compare_template(templates, *name);
    }
}
