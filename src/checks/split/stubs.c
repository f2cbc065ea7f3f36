/* Which stubs there are, and their signatures. */
#include "source_rules.h"

#include "abicheck/report/catalog.h"

void check_wrapper_only(SourceRules *rules)
{
    const Sources *sources = rules->sources;
    const Input *header = project_input(sources->project, ROLE_WRAPPER_HEADER);
    const Input *list = project_input(sources->project, ROLE_WRAPPER_ONLY_LIST);
    if (!header || !runs_or_skips(rules, sources->wrapper_only.is_whole, RULE(WRAPPER_ONLY_LIST),
                                  "the wrapper-only functions"))
        return;
    if (sources->entry_points.input) {
        Check *check =
            begin_rule(rules, RULE(WRAPPER_ONLY_OVERLAP), input_name(header),
                       "shares no function with", "shares a function with", rules->header);
        map_each (entry, &sources->wrapper_only.by_name) {
            const Declaration *twin = map_get(&sources->entry_points.by_name, entry->key);
            if (twin)
                add_failure(rules, check, entry->key, "is declared in both headers",
                            declared_at(entry), twin->where);
        }
    }
    if (!list || !runs_or_skips(rules, list->file || list->is_optional, RULE(WRAPPER_ONLY_LIST),
                                "the wrapper-only list"))
        return;
    Check *check = begin_rule(rules, RULE(WRAPPER_ONLY_LIST), input_name(list),
                              "lists the functions of", "disagrees with", input_name(header));
    map_each (entry, &sources->wrapper_only.by_name)
        if (!name_list_has(sources->wrapper_only_list, entry->key))
            add_failure(rules, check, entry->key, "is declared as wrapper-only, and is not listed",
                        in_input(list), declared_at(entry));
    map_each (entry, name_list_names(sources->wrapper_only_list))
        if (!map_has(&sources->wrapper_only.by_name, entry->key))
            add_failure(rules, check, entry->key, "is listed as wrapper-only, and is not declared",
                        listed_at(entry), in_input(header));
}

/* The file whose dead branch has the stub, else the one where it should be written. */
static const Input *home_of_stub(const Sources *sources, const char *name, bool is_generated)
{
    const Input *home = sources->stubs.input;
    vec_each (input, &sources->project->inputs) {
        if (!input_has_role(*input, ROLE_FORWARDING_STUBS) || !(*input)->unit)
            continue;
        if (map_has(&(*input)->unit->dead_names, name))
            return *input;
        if ((*input)->is_generated && is_generated)
            home = *input;
    }
    return home;
}

static void require_stubs(SourceRules *rules, Check *check, const Functions *declared,
                          bool is_generated)
{
    const Sources *sources = rules->sources;
    map_each (entry, &declared->by_name) {
        const Declaration *declaration = entry->value;
        if (sources->stubs.is_whole && declaration->is_function &&
            !map_has(&sources->stubs.by_name, entry->key))
            add_missing(rules, check, home_of_stub(sources, entry->key, is_generated),
                        (Missing){entry->key, entry->key, "stub"}, declaration->where)
                ->expected = prototype_text(rules, declaration, entry->key);
    }
}

static bool lies_in(const SwitchedText *text, Location where)
{
    return where.file == text->file && where.offset >= text->extent.begin &&
           where.offset < text->extent.end;
}

/*
 * A stub under an #if leaves its declaration without a definition in some builds. An #if around all
 * the stubs does not, and nor does one that the header has too.
 */
static void require_stubs_in_every_build(SourceRules *rules, Check *check, const Input *input)
{
    const Sources *sources = rules->sources;
    const Unit *header = sources->entry_points.input ? sources->entry_points.input->unit : NULL;
    vec_each (text, &input->unit->switched) {
        Map inside = {0};
        map_each (stub, &sources->stubs.by_name)
            if (lies_in(text, declared_at(stub)))
                map_add(rules->arena, &inside, stub->key, stub->value);
        if (!header || inside.entries.count == sources->stubs.by_name.entries.count)
            continue;
        map_each (stub, &inside) {
            const Declaration *declared = map_get(&sources->entry_points.by_name, stub->key);
            size_t definitions = map_has(&input->unit->dead_names, stub->key);
            vec_each (other, &input->unit->declarations)
                definitions +=
                    other->is_definition && other->name == ((const Declaration *)stub->value)->name;
            if (declared && !declared->region && definitions == 1 &&
                !code_uses(&header->code_uses, CODE_TESTS, text->macro))
                add_failure(rules, check, stub->key,
                            arena_printf(rules->arena,
                                         "is always declared, and its stub depends on %s",
                                         text->macro),
                            declared_at(stub), declared->where)
                    ->remedy = "Compile the stub in every build, or state the macro under "
                               "`headers` in the manifest.";
        }
    }
}

static void check_stub_signatures(SourceRules *rules, const Functions *declared, const char *stubs)
{
    if (!declared->input)
        return;
    TwinList twins = twins_by_name(rules->arena, declared, &rules->sources->stubs);
    compare_signatures(rules,
                       begin_rule(rules, RULE(STUB_SIGNATURE), stubs, "have the signatures of",
                                  "have other signatures than", input_name(declared->input)),
                       &twins);
}

void check_stubs(SourceRules *rules)
{
    const Sources *sources = rules->sources;
    map_each (entry, &sources->stubs.by_name)
        require_c_linkage(rules, entry->value, false);
    if (!project_input(sources->project, ROLE_FORWARDING_STUBS))
        return;
    bool is_whole =
        runs_or_skips(rules, sources->stubs.is_whole && knows_all_names(sources), RULE(STUB_NAMES),
                      "that the stubs are exactly the declared functions");
    if (!sources->stubs.input)
        return;
    Check *check = begin_rule(rules, RULE(STUB_NAMES), "the stubs", is_whole ? "are exactly" : NULL,
                              "are not", "the declared functions");
    require_stubs(rules, check, &sources->entry_points, true);
    require_stubs(rules, check, &sources->wrapper_only, false);
    vec_each (input, &sources->project->inputs)
        if (input_has_role(*input, ROLE_FORWARDING_STUBS) && (*input)->unit)
            require_stubs_in_every_build(rules, check, *input);
    map_each (entry, &sources->stubs.by_name) {
        bool is_declared =
            map_has(&sources->entry_points.by_name, entry->key) ||
            map_has(&sources->wrapper_only.by_name, entry->key) ||
            (!sources->wrapper_only.is_whole && is_wrapper_only(sources, entry->key));
        if (knows_all_names(sources) && !is_declared)
            add_failure(rules, check, entry->key, "is a stray stub: no header declares it",
                        declared_at(entry), in_input(sources->entry_points.input));
    }
    check_stub_signatures(rules, &sources->entry_points, "the stubs");
    check_stub_signatures(rules, &sources->wrapper_only, "the wrapper-only stubs");
}
