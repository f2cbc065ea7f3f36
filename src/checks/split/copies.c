/* Declaration copies and rename maps against the public header. */
#include "source_rules.h"

#include "abicheck/report/catalog.h"

static void add_stray(SourceRules *rules, Check *check, const char *name, Location where,
                      const char *what)
{
    add_failure(rules, check, name,
                arena_printf(rules->arena, "%s, and %s does not declare it", what, rules->header),
                where, in_input(rules->sources->entry_points.input));
}

void check_declaration_copy(SourceRules *rules, const Input *input)
{
    const Functions *entries = &rules->sources->entry_points;
    const char *name = input_name(input);
    const char *suffix = rules->manifest->names.private_suffix;
    Functions copies = functions_of(rules->sources, input);
    Check *suffixes =
        begin_rule(rules, RULE(COPY_SUFFIX), name, NULL, "has a name without", suffix);
    map_each (entry, &copies.by_name) {
        require_c_linkage(rules, entry->value, false);
        if (!ends_with(entry->key, suffix))
            add_failure(rules, suffixes, entry->key,
                        arena_printf(rules->arena, "does not end in %s", suffix),
                        declared_at(entry), (Location){0});
    }
    if (!runs_or_skips(rules, entries->input != NULL, RULE(COPY_NAMES),
                       arena_printf(rules->arena, "%s against %s", name, rules->header)))
        return;
    Check *names = begin_rule(rules, RULE(COPY_NAMES), name,
                              arena_printf(rules->arena, "declares the %zu entry points of",
                                           entries->by_name.entries.count),
                              "declares other functions than", rules->header);
    map_each (entry, &entries->by_name) {
        const char *copy_name = private_name_of(rules->arena, rules->manifest, entry->key);
        if (map_has(&copies.by_name, copy_name))
            continue;
        add_missing(rules, names, input, (Missing){entry->key, copy_name, "declaration"},
                    declared_at(entry))
            ->expected = prototype_text(rules, entry->value, copy_name);
    }
    TwinList twins = {0};
    vec_each (copy, &input->unit->declarations) {
        const char *public_name = map_has(&copies.by_name, copy->name)
                                      ? public_name_of(rules->arena, rules->manifest, copy->name)
                                      : NULL;
        const Declaration *original = public_name ? map_get(&entries->by_name, public_name) : NULL;
        if (original && (map_get(&copies.by_name, copy->name) == copy || !original->region))
            vec_push(rules->arena, &twins, (Twins){original, copy});
        else if (public_name && !original && entries->is_whole)
            add_stray(rules, names, public_name, copy->where, "has a private declaration");
    }
    compare_signatures(rules,
                       begin_rule(rules, RULE(COPY_SIGNATURE), name, "has the signatures of",
                                  "has other signatures than", rules->header),
                       &twins);
}

static void add_missing_rename(SourceRules *rules, Check *check, const Input *input,
                               const char *name, Location reference, const Map *undone)
{
    const MacroDefinition *macro = map_get(undone, name);
    Finding *finding =
        macro ? add_failure(rules, check, name,
                            arena_printf(rules->arena, "has its rename of line %u undone",
                                         macro->where.line),
                            macro->undone_at, reference)
              : add_missing(rules, check, input, (Missing){name, name, "rename"}, reference);
    finding->expected = arena_printf(rules->arena, "#define %s %s", name,
                                     private_name_of(rules->arena, rules->manifest, name));
    finding->actual = macro ? arena_printf(rules->arena, "#undef %s", name) : NULL;
}

static Map undone_renames(SourceRules *rules, const Input *input)
{
    Map undone = {0};
    vec_each (macro, &input->unit->macros)
        if ((*macro)->undone_at.file)
            map_put(rules->arena, &undone, (*macro)->name, *macro);
    return undone;
}

static void require_target(SourceRules *rules, Check *check, const MacroDefinition *macro,
                           const char *target, Location reference)
{
    if (same_string(macro->replacement, target) && !macro->is_function_like)
        return;
    Finding *finding =
        add_failure(rules, check, macro->name,
                    macro->is_function_like ? "is a function-like macro, not a rename"
                                            : "is renamed to another name",
                    macro->where, reference);
    finding->expected = target;
    finding->actual = macro->replacement;
}

static void check_renamed_names(SourceRules *rules, Check *check, const Input *input,
                                const Map *renames)
{
    const Functions *entries = &rules->sources->entry_points;
    Map undone = undone_renames(rules, input);
    map_each (entry, &entries->by_name)
        if (!map_has(renames, entry->key))
            add_missing_rename(rules, check, input, entry->key, declared_at(entry), &undone);
    map_each (entry, renames)
        if (entries->is_whole && !map_has(&entries->by_name, entry->key))
            add_stray(rules, check, entry->key, ((const MacroDefinition *)entry->value)->where,
                      "is renamed");
}

static void check_targets(SourceRules *rules, Check *check, const Map *renames)
{
    map_each (entry, renames) {
        const Declaration *original = map_get(&rules->sources->entry_points.by_name, entry->key);
        require_target(rules, check, entry->value,
                       private_name_of(rules->arena, rules->manifest, entry->key),
                       original ? original->where : (Location){0});
    }
}

void check_rename_map(SourceRules *rules, const Input *input)
{
    const char *name = input_name(input);
    Map renames = renames_of(rules->sources, input);
    if (runs_or_skips(rules, rules->sources->entry_points.input != NULL, RULE(RENAME_NAMES),
                      arena_printf(rules->arena, "%s against %s", name, rules->header)))
        check_renamed_names(rules,
                            begin_rule(rules, RULE(RENAME_NAMES), name,
                                       "renames the entry points of",
                                       "renames other functions than those of", rules->header),
                            input, &renames);
    check_targets(rules,
                  begin_rule(rules, RULE(RENAME_TARGET), name, "renames each X to",
                             "does not rename each X to",
                             private_name_of(rules->arena, rules->manifest, "X")),
                  &renames);
}

void check_provider_renames(SourceRules *rules, const Input *input)
{
    const Input *own = project_input(rules->sources->project, ROLE_RENAME_MAP);
    const char *subject =
        arena_printf(rules->arena, "%s's %s", input->provider->name, input_name(input));
    bool has_own = own && own->unit;
    if (!runs_or_skips(rules, has_own || rules->sources->entry_points.input, RULE(PROVIDER_RENAMES),
                       subject))
        return;
    Check *check = begin_rule(rules, RULE(PROVIDER_RENAMES), subject, "mirrors", "differs from",
                              "the library's renames");
    Map mirror = renames_of(rules->sources, input);
    /* The public header decides, so that a fault in the library's map is not the mirror's too. */
    const Functions *entries = &rules->sources->entry_points;
    if (!has_own || (entries->input && entries->is_whole)) {
        check_renamed_names(rules, check, input, &mirror);
        check_targets(rules, check, &mirror);
        return;
    }
    Map originals = renames_of(rules->sources, own);
    Map undone = undone_renames(rules, input);
    map_each (entry, &originals) {
        const MacroDefinition *original = entry->value;
        const MacroDefinition *copy = map_get(&mirror, entry->key);
        if (copy)
            require_target(rules, check, copy, original->replacement, original->where);
        else
            add_missing_rename(rules, check, input, entry->key, original->where, &undone);
    }
    map_each (entry, &mirror)
        if (!map_has(&originals, entry->key))
            add_failure(rules, check, entry->key, "is renamed here, and not by the library",
                        ((const MacroDefinition *)entry->value)->where, in_input(own));
}
