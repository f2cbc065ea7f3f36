/* Bounds on input, each far above real use. docs/limits.md lists them for users. */
#ifndef ABICHECK_BASE_LIMITS_H
#define ABICHECK_BASE_LIMITS_H

enum {
    LIMIT_TEXT_BYTES = 128 << 20,
    LIMIT_MANIFEST_BYTES = 4 << 20,
    LIMIT_INCLUDE_DEPTH = 200,
    LIMIT_INCLUDES = 100000,
    LIMIT_TOKENS = 4 << 20,
    LIMIT_NESTING = 256,
    LIMIT_TYPE_DEPTH = 1024,
    LIMIT_YAML_DEPTH = 32,
    LIMIT_YAML_NODES = 500000,
    LIMIT_MANIFEST_DEPTH = 8,
    LIMIT_INFLATED_GIB = 16,
    LIMIT_STALL_SECONDS = 10,
};

#endif
