#include "abicheck/compare/tally.h"

#include "abicheck/compare/abis.h"
#include "abicheck/platform/binary_format.h"

void tally_undetermined(const Comparison *comparison)
{
    vec_each (entry, &comparison->pairs) {
        const Pair *root = *entry;
        if (root->tally && root->lacks_definition)
            vec_push(comparison->arena, &root->tally->by_gap[GAP_ONLY_DECLARED], root->name);
        else if (root->tally && root->is_undetermined)
            vec_push(comparison->arena, &root->tally->by_gap[GAP_NONE], root->name);
    }
}

size_t tally_unchecked(const Tally *tally)
{
    size_t count = 0;
    for (int gap = 0; gap < GAP_COUNT; gap++)
        count += tally->by_gap[gap].count;
    return count;
}

Tally tally_of_abi(Comparison *comparison, const Abi *abi)
{
    Tally tally = {0};
    comparison->has_all_evidence = has_all_evidence(abi);
    comparison->owns_standard = is_standard_library(abi->soname);
    vec_each (entry, &abi->entries) {
        const char *name = entry->symbol.name;
        if (!is_compared(comparison->arena, abi, entry))
            continue;
        tally.total++;
        if (entry->gap)
            vec_push(comparison->arena, &tally.by_gap[entry->gap], name);
        else
            compare_symbol(comparison, name, entry->type, entry->type)->tally = &tally;
    }
    comparison_run(comparison);
    tally_undetermined(comparison);
    return tally;
}
