/* A YAML document as a tree with positions. An alias shares its anchor's node. */
#pragma once

#include "abicheck/model/location.h"

typedef enum NodeKind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAPPING } NodeKind;

typedef VEC(struct Node *) Nodes;

typedef struct Node {
    NodeKind kind;
    const char *text;
    bool is_quoted;
    Nodes children; /* a mapping's keys and values alternate */
    size_t weight;  /* how many nodes it stands for with its aliases expanded */
    Location where;
} Node;

/* A file may hold any number of them. */
bool parse_documents(Arena *arena, const SourceFile *file, Nodes *documents, Error *error);

/* A double-quoted YAML string. */
const char *yaml_quoted(Arena *arena, const char *string);
