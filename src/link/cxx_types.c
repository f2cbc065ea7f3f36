/* What a C++ outline adds to compiled classes and to entries. merged_types.h has the contracts. */
#include "merged_types.h"

#include "abicheck/platform/cxx_name.h"

static void keep_fullest(Arena *arena, Map *types, const TypeGraph *graph, const char *key,
                         TypeId id)
{
    TypeId known = (TypeId)map_number(types, key);
    if (!known || (!type_at(graph, known)->is_complete && type_at(graph, id)->is_complete))
        map_put_number(arena, types, key, id);
}

void compare_namesakes(Comparison *comparison)
{
    Map tags = {0};
    Map typedefs = {0};
    for (TypeId id = BUILTIN_TYPE_COUNT; id < comparison->after->nodes.count; id++) {
        const Type *type = type_at(comparison->after, id);
        if (is_named_type(type))
            keep_fullest(comparison->arena, type->kind == TYPE_TYPEDEF ? &typedefs : &tags,
                         comparison->after, type->name, id);
    }
    for (TypeId id = BUILTIN_TYPE_COUNT; id < comparison->before->nodes.count; id++) {
        const Type *type = type_at(comparison->before, id);
        if (!is_named_type(type) || type->is_template)
            continue;
        TypeId built =
            (TypeId)map_number(type->kind == TYPE_TYPEDEF ? &typedefs : &tags, type->name);
        if (built && type_at(comparison->after, built)->kind == type->kind)
            compare_named_type(comparison, id, built);
    }
}

Map types_by_cxx_key(Arena *arena, const TypeGraph *graph)
{
    Map types = {0};
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++)
        if (is_named_type(type_at(graph, id)))
            keep_fullest(arena, &types, graph, cxx_key(arena, type_at(graph, id)->name), id);
    return types;
}

/* Overloads are told apart by their order, which both sides take from the source. */
static const char *nth_name(Arena *arena, Map *counts, const char *name)
{
    return arena_printf(arena, "%s %zu", name, map_count_up(arena, counts, name));
}

void keep_class_marks(Arena *scratch, Type *built, const Type *declared)
{
    Map functions = {0};
    Map counts = {0};
    built->is_final |= declared->is_final;
    built->is_made_inline = declared->is_made_inline;
    built->is_uncopyable = declared->is_uncopyable;
    Map inner_fields = {0};
    /* Debug info does not say that a class is packed, and leaves its alignment to a guess. */
    if (built->align_inferred && declared->is_complete && !declared->layout_undetermined &&
        declared->size == built->size) {
        built->align = declared->align;
        built->align_stated = declared->align_stated;
        built->align_inferred = false;
    }
    for (uint32_t i = 0; i < declared->member_count; i++) {
        const Member *member = &declared->members[i];
        if (member->kind == MEMBER_VIRTUAL_FUNCTION)
            map_add(scratch, &functions, nth_name(scratch, &counts, member->name), member);
        if (member->is_inner)
            map_add(scratch, &inner_fields, member->name, NULL);
    }
    for (uint32_t i = 0; inner_fields.entries.count && i < built->member_count; i++)
        built->members[i].is_inner =
            built->members[i].name && map_has(&inner_fields, built->members[i].name);
    counts = (Map){0};
    for (uint32_t i = 0; functions.entries.count && i < built->member_count; i++) {
        Member *member = &built->members[i];
        const Member *function = member->kind == MEMBER_VIRTUAL_FUNCTION && member->name
                                     ? map_get(&functions, nth_name(scratch, &counts, member->name))
                                     : NULL;
        member->is_pure |= function && function->is_pure;
        member->is_final |= function && function->is_final;
    }
}

bool mark_instance(Arena *scratch, Type *instance, const Outline *outline)
{
    const OutlinedClass *class =
        map_get(&outline->classes, without_template_arguments(scratch, instance->name));
    if (!class)
        return true;
    instance->visibility = public_if(class->is_defined && instance->is_complete);
    instance->is_final |= class->is_final;
    if (type_is_public(instance))
        instance->where = class->where;
    return class->is_defined || outline->is_partial;
}

static void take_marks(Entry *entry, const OutlinedSymbol *symbol)
{
    entry->where = symbol->where;
    entry->is_beta = symbol->is_beta;
    entry->is_deprecated = symbol->is_deprecated;
    entry->starts_constant = symbol->starts_constant;
    if (symbol->offer != OFFER_PUBLIC || symbol->is_template)
        return;
    entry->calls = symbol->calls;
    if (symbol->name.parameter_count <= MOST_COUNTED_ARGUMENTS)
        entry->calls.counts &= (1U << symbol->name.parameter_count) - 1;
}

void apply_offer(Entry *entry, OfferedExport offered)
{
    const OutlinedSymbol *symbol = offered.declaration;
    entry->offer = offered.offer;
    entry->is_declared = clients_need(offered.offer);
    if (!symbol || offered.offer == OFFER_COPY)
        return;
    take_marks(entry, symbol);
    if (!offered.is_exact && !symbol->is_template)
        entry->signature = symbol->signature;
}

Entry signature_entry(const OutlinedSymbol *symbol)
{
    /* Nothing shows that the library has it, so it may be missed no more than a copy. */
    Offer offer = symbol->is_optional ? OFFER_COPY : symbol->offer;
    Entry entry = {.symbol = {.name = symbol->signature,
                              .kind = symbol->type ? symbol->kind : SYMBOL_UNTYPED,
                              .is_default = true},
                   .offer = offer,
                   .gap = clients_need(offer) || symbol->is_shared ? GAP_NONE : GAP_NOT_ASKED,
                   .is_declared = clients_need(offer),
                   .is_called = symbol->is_called,
                   .is_conditional = symbol->is_conditional};
    take_marks(&entry, symbol);
    return entry;
}
