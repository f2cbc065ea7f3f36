/* A linker's version script: which symbols a library exports, and in which version. */
#pragma once

#include "abicheck/base/map.h"
#include "abicheck/model/location.h"

typedef struct ScriptEntry {
    const char *text;
    const char *node; /* NULL in a script without versions */
    Location where;
    bool is_local;
    bool is_pattern;
    bool is_cxx; /* it is matched against demangled names */
} ScriptEntry;

typedef struct VersionScript {
    const SourceFile *file;
    VEC(ScriptEntry) entries;
    Map nodes; /* the names of the versions */
    Map exact; /* a name, to the first entry that spells it out */
    VEC(const ScriptEntry *) patterns;
} VersionScript;

VersionScript *version_script_parse(Arena *arena, const SourceFile *file, Error *error);

/* The entry by which GNU ld places a C symbol. With none it is exported without a version. */
const ScriptEntry *deciding_entry(const VersionScript *script, const char *name);
