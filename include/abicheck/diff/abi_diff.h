/* Will clients of the old ABI run with the new one? */
#ifndef ABICHECK_DIFF_ABI_DIFF_H
#define ABICHECK_DIFF_ABI_DIFF_H

#include "abicheck/load/clients.h"
#include "abicheck/model/abi.h"
#include "abicheck/read/lists/name_list.h"
#include "abicheck/read/manifest/manifest.h"
#include "abicheck/report/catalog.h"

typedef struct DiffPolicy {
    const Manifest *manifest;
    bool fail_on_source, fail_on_assumed;
    bool require_debug_info;
    bool declared_only;         /* the headers are the whole API */
    const NameList *ignored[2]; /* symbols that only one kind of build has; may be NULL */
    const Clients *clients;     /* only their imports count; may be NULL */
} DiffPolicy;

typedef struct DiffChecks {
    Check *breaks, *assumed, *source_breaks, *compatible;
} DiffChecks;

DiffChecks check_abi(Report *report, const Abi *old, const Abi *new, const DiffPolicy *policy);

/* Words the checks, and returns BREAKING, COMPATIBLE or UNCHANGED. */
Verdict conclude_abi(Report *report, DiffChecks checks);

/* Says how much of an ABI that is about to be recorded has types from debug info. */
void report_recorded(Report *report, const Abi *abi, bool require_debug_info);

/* False unless both sides have a library. */
bool soname_differs(const Abi *old, const Abi *new);

/* After `conclude_abi`: says whether the SONAME has to change, and which libtool step fits. */
void advise_on_soname(Report *report, DiffChecks checks, const Abi *old, const Abi *new);

/* After that: if the SONAME has changed, the breaks no longer fail the run. The verdict stays. */
void allow_new_soname(Report *report, DiffChecks checks, const Abi *old, const Abi *new);

#endif
