/* Bounds on input, each far above real use. docs/reference/limits.md lists them for users. */
#pragma once

enum {
    LIMIT_TEXT_BYTES = 128 << 20,
    LIMIT_MANIFEST_BYTES = 4 << 20,
    LIMIT_INCLUDE_DEPTH = 200,
    LIMIT_INCLUDES = 1000000,
    LIMIT_INCLUDED_MIB = 1024,
    LIMIT_TOKENS = 4 << 20, /* of one line, and of one use of a macro */
    LIMIT_UNIT_TOKENS = 64 << 20,
    LIMIT_WORK_PER_BYTE = 256, /* the further tokens that macros may take for each byte of text */
    LIMIT_EXPRESSION_DEPTH = 2048,
    LIMIT_NESTING = 256,
    LIMIT_PARAMETERS = 4096,
    LIMIT_NAME_BYTES = 16 << 10,
    LIMIT_TYPE_DEPTH = 1024,
    LIMIT_SEARCH_STEPS = 50000000,
    LIMIT_YAML_DEPTH = 32,
    LIMIT_YAML_NODES = 500000,
    LIMIT_MANIFEST_DEPTH = 8,
    LIMIT_INFLATED_GIB = 16,
    LIMIT_STALL_SECONDS = 10,
    LIMIT_UNPACKED_GIB = 128,
    LIMIT_ARCHIVE_MEMBERS = 1000000,
};
