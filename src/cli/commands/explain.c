#include "../command.h"

#include "abicheck/report/catalog.h"

static void add_example(Text *text, const char *title, const char *example)
{
    Strings lines = split_string(text->arena, example, "\n");
    text_printf(text, "\n%s:\n", title);
    vec_each (line, &lines)
        text_printf(text, "    %s\n", *line);
}

static void explain_rule(Text *text, const Rule *rule)
{
    text_printf(text, "%s: %s\n", rule->id, rule->title);
    add_example(text, "Before", rule_examples[rule_id_of(rule)].before);
    add_example(text, "After", rule_examples[rule_id_of(rule)].after);
    text_printf(text, "\nWhy it matters: %s\nRemedy: %s\n", rule->guards, rule->remedy);
}

bool run_explain(Run *run)
{
    const char *id = argument_at(run, 0);
    const Rule *rule = id ? rule_named(id) : NULL;
    Strings ids = rule_ids(run->arena);
    if (id && !rule)
        return FAIL(run->error,
                    "there is no rule `%s`; did you mean `%s`? `abicheck explain` lists them", id,
                    nearest_string(&ids, id));
    run->has_product = true;
    if (rule)
        explain_rule(&run->product, rule);
    for (size_t i = 0; !rule && i < RULE_COUNT; i++)
        text_printf(&run->product, "%-22s %s\n", rule_catalog[i].id, rule_catalog[i].title);
    return true;
}
