#include "../command.h"

#include "abicheck/report/catalog.h"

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
        text_printf(&run->product, "%s: %s\n\nWhy it matters: %s\nRemedy: %s\n", rule->id,
                    rule->title, rule->guards, rule->remedy);
    for (size_t i = 0; !rule && i < RULE_COUNT; i++)
        text_printf(&run->product, "%-22s %s\n", rule_catalog[i].id, rule_catalog[i].title);
    return true;
}
