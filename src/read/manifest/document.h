/* A YAML document as a tree with positions. An alias shares its anchor's node. */
#pragma once

#include "abicheck/model/location.h"

typedef enum NodeKind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAPPING } NodeKind;

typedef struct Node {
    NodeKind kind;
    const char *text;
    bool is_quoted;
    VEC(struct Node *) children; /* a mapping's keys and values alternate */
    size_t weight;               /* how many nodes it stands for with its aliases expanded */
    Location where;
} Node;

Node *parse_document(Arena *arena, const SourceFile *file, Error *error);
