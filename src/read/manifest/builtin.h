/* The manifests under abi/, embedded at build time. */
#pragma once

typedef struct BuiltinManifest {
    const char *name;
    const char *text;
} BuiltinManifest;

/* The first is the default. The list ends with a NULL name. */
extern const BuiltinManifest builtin_manifests[];
