/* The findings and lines that several families of source rules word in the same way. */
#include "source_rules.h"

#include "abicheck/model/spell.h"

Check *begin_rule(SourceRules *rules, const Rule *rule, const char *subject, const char *holds,
                  const char *fails, const char *object)
{
    object = object ? arena_printf(rules->arena, " %s", object) : "";
    return report_rule(rules->report, rule,
                       holds ? arena_printf(rules->arena, "%s %s%s", subject, holds, object) : NULL,
                       arena_printf(rules->arena, "%s %s%s", subject, fails, object));
}

bool runs_or_skips(SourceRules *rules, bool can_run, const Rule *rule, const char *what)
{
    if (!can_run)
        report_remark(rules->report, CHECK_SKIP, rule,
                      "not checked, because an input is missing: %s", what);
    return can_run;
}

const char *prototype_text(SourceRules *rules, const Declaration *declaration, const char *name)
{
    return spell_declaration(rules->arena, rules->sources->types, declaration->type, name);
}

Finding *add_failure(SourceRules *rules, Check *check, const char *name, const char *text,
                     Location where, Location reference)
{
    Finding *finding =
        check_add(rules->report, check, SEVERITY_FAILURE, name, where, "%s %s", name, text);
    finding->reference = reference;
    return finding;
}

Finding *add_missing(SourceRules *rules, Check *check, const Input *input, Missing missing,
                     Location reference)
{
    const Location *dead = map_get(&input->unit->dead_names, missing.name);
    Finding *finding = check_add(
        rules->report, check, SEVERITY_FAILURE, missing.entry_point, dead ? *dead : in_input(input),
        dead ? "%s has its %s in a branch that is never compiled" : "%s has no %s", missing.name,
        missing.what);
    finding->reference = reference;
    return finding;
}

void require_c_linkage(SourceRules *rules, const Declaration *declaration, bool may_inherit)
{
    bool is_local = declaration->is_static || declaration->is_hidden;
    if (!is_local &&
        (declaration->has_c_linkage || (may_inherit && declaration->inherits_c_linkage)))
        return;
    const char *public_name = public_name_of(rules->arena, rules->manifest, declaration->name);
    const Declaration *original = map_get(&rules->sources->entry_points.by_name,
                                          public_name ? public_name : declaration->name);
    Finding *finding = add_failure(
        rules, rules->linkage, declaration->name,
        is_local ? "is static, inline or hidden, so it is not exported" : "is not extern \"C\"",
        declaration->where, original && original != declaration ? original->where : (Location){0});
    finding->expected = "C linkage";
    finding->actual = is_local ? "internal linkage" : "C++ linkage";
}
