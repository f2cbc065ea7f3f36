/* What a manifest says about findings: waivers, and remedies in the project's own words. */
#pragma once

#include "abicheck/read/manifest/manifest.h"
#include "abicheck/report/report.h"

typedef struct Waivers Waivers;

/* Fails if the manifest names a rule that does not exist. */
Waivers *waivers_of(Arena *arena, const Manifest *manifest, Error *error);

/* NULL for NULL. */
const Manifest *waivers_manifest(const Waivers *waivers);

/* Sets the finding's waiver and remedy, if the manifest has them. For `report_add`. */
void waivers_apply(Waivers *waivers, Finding *finding);

/* At the end of a run: warns of waivers that have expired, or that matched nothing although their
 * rule ran. */
void report_idle_waivers(Report *report);

/* YAML mappings, each on one line, that accept exactly this finding and no later change. */
Strings precise_waivers(Arena *arena, const Finding *finding, const char *reason);
