/* Small type graphs built by hand, and seeded random numbers. */
#pragma once

#include "abicheck/platform/layout.h"

/* Lays out a record from members that have a name and a type. */
static inline TypeId add_record(TypeGraph *graph, TypeKind kind, const char *name,
                                const Member *members, size_t count)
{
    Field *fields = NEW_ARRAY(graph->arena, Field, count);
    for (size_t i = 0; i < count; i++)
        fields[i].member = members[i];
    Type record = {.kind = (uint8_t)kind, .name = name, .visibility = VISIBILITY_PUBLIC};
    lay_out_record(graph, &record, fields, count, (RecordAttributes){0});
    return type_add(graph, &record);
}

#define MEMBER(member_name, member_type)                                                           \
    {                                                                                              \
        .name = (member_name), .type = (member_type)                                               \
    }
#define RECORD(graph, kind, name, ...)                                                             \
    add_record(graph, kind, name, (Member[]){__VA_ARGS__},                                         \
               sizeof((Member[]){__VA_ARGS__}) / sizeof(Member))

static inline unsigned random_below(uint64_t *state, size_t bound)
{
    /* A counter, because a state that is hashed over and over can get stuck: 1 hashes to 1. */
    *state += 0x9e3779b97f4a7c15U;
    return (unsigned)((hash_mix(*state, 0) >> 32) % bound);
}
