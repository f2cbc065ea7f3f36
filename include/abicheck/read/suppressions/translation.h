/* Says in a manifest's terms what libabigail's suppressions say. A rule may come out narrower, and
 * never wider. */
#pragma once

#include "abicheck/read/manifest/manifest.h"
#include "abicheck/read/suppressions/suppressions.h"

typedef struct LeftRule {
    const Suppression *rule;
    const char *cause;
} LeftRule;

typedef struct Translation {
    Map conventions[CONVENTION_COUNT]; /* sets of patterns */
    Map waivers;                       /* a set of YAML mappings */
    VEC(LeftRule) left;
} Translation;

Translation translate_suppressions(Arena *arena, const Suppressions *rules);

void write_translation(Text *text, const Translation *translation);

/* A rule on one line, without its label. */
const char *suppression_text(Arena *arena, const Suppression *rule);
