/* Turns libraries, headers and snapshots into ABIs. */
#ifndef ABICHECK_LOAD_EVIDENCE_H
#define ABICHECK_LOAD_EVIDENCE_H

#include "abicheck/load/headers.h"
#include "abicheck/model/abi.h"

/* Fill in `library`, `headers` or both; or `abi`, when it is already known. */
typedef struct Evidence {
    const Library *library;
    SourceFiles headers;
    FileSupplier supplier;
    const Abi *abi;
    const Unit *unit; /* the headers, if they have been read with their constants */
} Evidence;

typedef struct EvidenceSettings {
    const Project *project;
    HeaderSettings headers;
    Strings debug_dirs;
    unsigned jobs;
} EvidenceSettings;

/* Sets `abi` on one side, or on an old and a new side, which it reads at the same time. */
bool gather_evidence(Arena *arena, Evidence *sides, size_t count, const EvidenceSettings *settings,
                     Error *error);

#endif
