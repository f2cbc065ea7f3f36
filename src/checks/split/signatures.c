/* Compares copied declarations with their originals: as types, where any difference fails, and as
 * spelling, where one warns. */
#include "source_rules.h"

#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"

static bool has_parameter(const Type *function, const char *name)
{
    for (uint32_t i = 0; i < function->member_count; i++)
        if (same_string(function->members[i].name, name))
            return true;
    return false;
}

/* Whoever goes by the copy's names passes the arguments the wrong way round. */
static bool report_traded_places(SourceRules *rules, Check *check, Twins twins,
                                 const Type *original, const Type *copy)
{
    for (uint32_t i = 0; i < original->member_count; i++) {
        const Member *first = &original->members[i];
        const Member *second = &copy->members[i];
        if (!first->name || !second->name || same_string(first->name, second->name) ||
            !has_parameter(original, second->name) || !has_parameter(copy, first->name))
            continue;
        report_add(rules->report, check,
                   &(Finding){.severity = SEVERITY_FAILURE,
                              .subject = twins.original->name,
                              .message = arena_printf(
                                  rules->arena, "%s: the parameters %s and %s have traded places",
                                  twins.copy->name, first->name, second->name),
                              .change = CHANGE_MOVED,
                              .expected = first->name,
                              .actual = second->name,
                              .where = second->where,
                              .reference = first->where,
                              .shape = SHAPE_AT_PARAMETER});
        return true;
    }
    return false;
}

static void compare_spelling(SourceRules *rules, Check *check, Twins twins)
{
    const Type *original = type_resolved(rules->sources->types, twins.original->type);
    const Type *copy = type_resolved(rules->sources->types, twins.copy->type);
    if (original->member_count != copy->member_count ||
        report_traded_places(rules, check, twins, original, copy))
        return;
    for (uint32_t i = 0; i < original->member_count; i++) {
        const Member *first = &original->members[i];
        const Member *second = &copy->members[i];
        bool is_renamed = first->name && second->name && !same_string(first->name, second->name);
        if (!is_renamed &&
            (!second->default_value || same_string(first->default_value, second->default_value)))
            continue;
        const char *message =
            arena_printf(rules->arena, "%s: parameter %u has another %s", twins.copy->name, i + 1,
                         is_renamed ? "name" : "default value");
        report_add(rules->report, rules->spelling,
                   &(Finding){.severity = SEVERITY_WARNING,
                              .subject = twins.original->name,
                              .where = second->where,
                              .reference = first->where,
                              .shape = SHAPE_AT_PARAMETER,
                              .message = message,
                              .change = is_renamed ? CHANGE_RENAMED : CHANGE_VALUE,
                              .expected = is_renamed ? first->name : first->default_value,
                              .actual = is_renamed ? second->name : second->default_value});
    }
}

TwinList twins_by_name(Arena *arena, const Functions *originals, const Functions *copies)
{
    TwinList twins = {0};
    map_each (copy, &copies->by_name) {
        const Declaration *original = map_get(&originals->by_name, copy->key);
        if (original)
            vec_push(arena, &twins, (Twins){original, copy->value});
    }
    return twins;
}

void compare_signatures(SourceRules *rules, Check *check, const TwinList *twins)
{
    const TypeGraph *types = rules->sources->types;
    Comparison comparison = comparison_of(rules->arena, COMPARE_COPIES, types, types);
    vec_each (twin, twins) {
        Pair *pair = compare_symbol(&comparison, twin->original->name, twin->original->type,
                                    twin->copy->type);
        pair->where_before = twin->original->where;
        pair->where_after = twin->copy->where;
        compare_spelling(rules, check, *twin);
    }
    comparison_run(&comparison);
    JudgedChanges changes = judge_agreement(&comparison, rule_id_of(check->rule));
    report_type_changes(rules->report, &(Sections){.faults = check}, &comparison, &changes);
}
