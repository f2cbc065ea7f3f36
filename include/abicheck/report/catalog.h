/* The one table of rules. An ID, once released, keeps its meaning. */
#ifndef ABICHECK_REPORT_CATALOG_H
#define ABICHECK_REPORT_CATALOG_H

#include "abicheck/report/report.h"

typedef enum RuleId {
    RULE_INPUT_MISSING,
    RULE_ERROR_DIRECTIVE,
    RULE_EXPORT_MACRO,
    RULE_C_LINKAGE,
    RULE_COPY_SUFFIX,
    RULE_COPY_NAMES,
    RULE_COPY_SIGNATURE,
    RULE_PARAMETER_SPELLING,
    RULE_RENAME_NAMES,
    RULE_RENAME_TARGET,
    RULE_PROVIDER_RENAMES,
    RULE_WRAPPER_ONLY_OVERLAP,
    RULE_WRAPPER_ONLY_LIST,
    RULE_WRAPPER_ONLY_BODY,
    RULE_STUB_NAMES,
    RULE_STUB_SIGNATURE,
    RULE_STUB_FORWARDING,
    RULE_STUB_DISPATCH,
    RULE_SHARED_DECLARATIONS,
    RULE_BASELINE_HEADERS,
    RULE_SONAME,
    RULE_BASELINE_EXPORTS,
    RULE_PRIVATE_EXPORT,
    RULE_PRIVATE_NEEDED,
    RULE_NEEDED_BASELINE,
    RULE_DECLARED_NOT_EXPORTED,
    RULE_UNDECLARED_EXPORT,
    RULE_EXPORT_LEAK,
    RULE_FORBIDDEN_IMPORT,
    RULE_FORBIDDEN_NEEDED,
    RULE_COMPILED_TYPES,
    RULE_TYPES_UNDETERMINED,
    RULE_LIBRARY_PAIR,
    RULE_EXCLUDED_LIST,
    RULE_WRAPPER_ONLY_PUBLIC,
    RULE_WRAPPER_NEEDS_PRIVATE,
    RULE_CO_VERSION,
    RULE_WRAPPER_SUPERSET,
    RULE_WRAPPER_IMPORTS,
    RULE_WRAPPER_TYPES,
    RULE_PLUGIN_LINKS,
    RULE_PLUGIN_IMPORTS,
    RULE_INSTALLED_HEADERS,
    RULE_DUMP_DIFFERS,
    RULE_ID_MOVED,
    RULE_ID_REUSED,
    RULE_ID_DUPLICATE,
    RULE_ID_UNREGISTERED,
    RULE_ID_UNLISTED,
    RULE_ID_CASE,
    RULE_APP_LIBRARY,
    RULE_APP_VERSION,
    RULE_APP_SYMBOL,
    RULE_ABI_SYMBOL_LOST,
    RULE_ABI_SYMBOL_CHANGED,
    RULE_ABI_TYPE,
    RULE_ABI_LAYOUT,
    RULE_ABI_CONSTANT,
    RULE_ABI_LIBRARY_LOST,
    RULE_ABI_SONAME,
    RULE_ABI_BUILD_FLAG,
    RULE_ABI_ASSUMED,
    RULE_ABI_SOURCE,
    RULE_ABI_COMPATIBLE,
    RULE_WAIVER,
    RULE_COUNT
} RuleId;

extern const Rule rule_catalog[RULE_COUNT];

#define RULE(name) (&rule_catalog[RULE_##name])

/* NULL if there is none. */
const Rule *rule_named(const char *id);
Strings rule_ids(Arena *arena);

/* Whether it holds a new release to an old one. The ID of such a rule starts with `abi-`. */
bool rule_compares_releases(const Rule *rule);

/* Whether the check's findings could have this rule. One check stands for all the rules of a break.
 */
bool check_runs_rule(const Check *check, const Rule *rule);

#endif
