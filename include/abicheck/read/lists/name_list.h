/* A file of names, one to a line: a baseline or a list of exceptions. It is a set. */
#pragma once

#include "abicheck/model/abi.h"

typedef struct NameList {
    const SourceFile *file;
    Map names; /* to the Location of the first mention */
} NameList;

NameList *name_list_parse(Arena *arena, const SourceFile *file, Error *error);

/* A NULL list is empty. */
bool name_list_has(const NameList *list, const char *name);

const Map *name_list_names(const NameList *list);

static inline Location listed_at(const MapEntry *entry)
{
    return *(const Location *)entry->value;
}

/* The name's line, or just the file when it is not listed. */
Location name_list_location(const NameList *list, const char *name);

/* One snapshot serves the plain library and the wrapper, so it may lack the wrapper's own names. */
const NameList *names_absent_from(Arena *arena, const Abi *abi, const NameList *list);
