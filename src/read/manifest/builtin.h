/* The manifests under abi/, embedded at build time. */
#ifndef ABICHECK_READ_MANIFEST_BUILTIN_H
#define ABICHECK_READ_MANIFEST_BUILTIN_H

typedef struct BuiltinManifest {
    const char *name;
    const char *text;
} BuiltinManifest;

/* The first is the default. The list ends with a NULL name. */
extern const BuiltinManifest builtin_manifests[];

#endif
