/* What a manifest says about findings: waivers, and remedies in the project's own words. */
#ifndef ABICHECK_REPORT_WAIVERS_H
#define ABICHECK_REPORT_WAIVERS_H

#include "abicheck/read/manifest/manifest.h"
#include "abicheck/report/catalog.h"

/* Fails if the manifest names a rule that does not exist. */
bool validate_rule_names(Arena *arena, const Manifest *manifest, Error *error);

/* Marks the findings that are waived. May be called again after more were added. */
void apply_waivers(Report *report, const Manifest *manifest);

/* Applies waivers and remedies, and warns of waivers that have expired, or that matched nothing
 * although their rule ran. */
void finish_waivers(Report *report, const Manifest *manifest);

#endif
