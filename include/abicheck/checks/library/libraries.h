/* The rules for built libraries. */
#pragma once

#include "abicheck/link/link.h"
#include "abicheck/link/offers.h"
#include "abicheck/read/lists/name_list.h"
#include "abicheck/read/manifest/manifest.h"
#include "abicheck/report/report.h"

/* A rule whose list or header is NULL does not run. */
typedef struct LibraryRules {
    Report *report;
    const Manifest *manifest;
    const Library *library;
    const Library *private_library;
    const NameList *baseline, *excluded, *unexported, *wrapper_only, *needed, *accepted_leaks;
    const Unit *headers;
    Offers offers;
    Map promised;        /* symbol to Declaration */
    Map unbound_imports; /* that none of the needed libraries defines, if all of those are at hand
                          */
    bool has_c_api;      /* beside its C++ part, which a build may well leave out */
    bool require_debug_info;
} LibraryRules;

static inline bool declares_symbols(const LibraryRules *rules)
{
    return rules->promised.entries.count || declares_cxx_symbols(rules->headers);
}

/* What a baseline lists: name to Symbol. */
Map public_exports(Arena *arena, const Manifest *manifest, const Library *library);
Strings leaked_exports(Arena *arena, const Manifest *manifest, const Library *library);

/* The first needed library that is the private one, or NULL. A DLL's names ignore case. */
const char *needed_private_library(const Manifest *manifest, const Library *library);

/* The SONAME, the baseline, and private names among the exports and links. */
void check_plain_library(const LibraryRules *rules);
bool check_wrapper_library(const LibraryRules *rules, Error *error);

void check_declared_exports(const LibraryRules *rules);

/* The same for C++ declarations, which a list names by their signatures. */
void check_cxx_exports(const LibraryRules *rules);
Strings unexported_cxx_declarations(Arena *arena, const LibraryRules *rules);
void check_hygiene(const LibraryRules *rules);
void check_compiled_types(const LibraryRules *rules, const Compiled *compiled);
void check_wrapper_types(const LibraryRules *rules, const Evidence *evidence,
                         const Compiled *private_library);

void check_plugin_imports(Report *report, const Manifest *manifest, const Library *plugin);
bool check_plugin(Report *report, const Manifest *manifest, const Library *plugin,
                  const Library *private_library, Error *error);

/*
 * Fails the run for each kind of thing that `older` knows, and the snapshot of `newer` would not.
 */
void report_losses(Report *report, const Abi *older, const Abi *newer);
