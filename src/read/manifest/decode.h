/* Fills a struct from a YAML mapping, as a table of its keys directs. */
#pragma once

#include "abicheck/read/yaml/document.h"

typedef enum ValueKind {
    VALUE_TEXT,
    VALUE_TEXTS,
    VALUE_FLAG,
    VALUE_NUMBER,
    VALUE_CHOICE,
    VALUE_SECTION,
    VALUE_ITEMS,
    VALUE_NODES /* items that are left as they are: each has its place, and then its Node */
} ValueKind;

/* A table ends with a NULL name. A section's keys lie in the same struct as the section. */
typedef struct Key {
    const char *name;
    ValueKind kind;
    size_t offset;
    bool is_required;
    const struct Key *keys;
    size_t item_size;
    const char *const *choices; /* NULL-terminated; the value is the index */
} Key;

/* What the mapping leaves out keeps its value, which lets one manifest extend another. */
bool decode_mapping(Arena *arena, const Node *node, const Key *keys, void *target,
                    const char *context, Error *error);

/* NULL if the key is absent or the node is no mapping. */
const Node *mapping_value(const Node *node, const char *key);
