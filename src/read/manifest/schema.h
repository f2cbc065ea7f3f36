/* The keys of version 1, and the checks that span several of them. */
#pragma once

#include "decode.h"

#include "abicheck/read/manifest/manifest.h"

extern const Key manifest_keys[];
extern const Key provider_manifest_keys[];

bool validate_manifest(Arena *arena, const Manifest *manifest, Error *error);
bool validate_artifacts(Arena *arena, const Manifest *manifest, const Artifacts *artifacts,
                        bool of_provider, Error *error);
