/* Makes one ABI of a side's library, debug info and headers. It sees no other side, and no file. */
#pragma once

#include "abicheck/link/offers.h"
#include "abicheck/model/abi.h"
#include "abicheck/read/library/debug_format.h"
#include "abicheck/read/manifest/manifest.h"

/* What has been read of one side. What it lacks is NULL. */
typedef struct Evidence {
    const Library *library;
    const CxxName *export_names; /* demangled; NULL if that is yet to be done */
    const Compiled *compiled;
    const Library *imports;         /* some of its imports, as the exports of a library; and... */
    const Compiled *imported_types; /* ...what its debug info declares them as */
    const Strings *slots;           /* for each export, what it holds if it is a vtable */
    const OwnReferences *references;
    const Strings *unbound; /* imports that no needed library defines; NULL if that is unknown */
    const Strings *local_statics; /* of its functions, and not exported; NULL if that is unknown */
    const char *content;          /* the library's SHA-256, if it may be all that shows a change */
    const Unit *headers;
    const char *standard;          /* of C++, if the headers were not read in the default one */
    const TypeGraph *header_types; /* as a compiler has them; only where `compiled` has none */
    Map promised; /* symbol to Declaration: what a client of the headers needs exported */
    Offers offers;
} Evidence;

/* In `header_types`, each member of this struct points to the type that its name spells. */
#define NAMED_TYPES_RECORD "abicheck_names"

/* Each includes those above it. */
typedef enum Depth {
    DEPTH_NAMES,          /* exports and declarations */
    DEPTH_DECLARED_TYPES, /* the compiled types of what the headers declare */
    DEPTH_PUBLIC_TYPES,   /* and of every other public export */
    DEPTH_ABI,            /* old versions of symbols and constants too, merged into an Abi */
} Depth;

/* How much of a library's C++ is read. */
typedef enum CxxScope {
    CXX_SCOPE_NONE,
    CXX_SCOPE_INTERFACES, /* the abstract classes that its C functions hand out */
    CXX_SCOPE_WHOLE
} CxxScope;

/* What the caller wants of the evidence. */
typedef struct LinkRequest {
    const Manifest *manifest; /* for the public names */
    Depth depth;
    CxxScope cxx_scope;
    /* Whether a header that debug info names, and the side lacks, is no business of clients. */
    bool (*is_internal_header)(const char *path);
    const Evidence *wrapper; /* if set, the types wanted are those of what it forwards to */
    /* What clients of an earlier release knew, and so has to be compared even if it is hidden now.
     */
    Map once_declared; /* symbols */
    Map revealed;      /* records */
    Strings pasted;    /* those of them that `pasted_records` has found */
} LinkRequest;

/* What to ask of the debug info: a flag for each export, and what the headers say of records. */
const bool *wanted_types(Arena *arena, const Evidence *evidence, const LinkRequest *request);
DebugOptions debug_options_for(Arena *arena, const Evidence *evidence, const LinkRequest *request);
/* In a library that is built from one file with its header pasted in, debug info names no header.
 * Of its unread records, these are the ones that exports take and nothing hands out, so that
 * clients must make them. */
Strings pasted_records(Arena *arena, const Evidence *evidence);
/* There is a library with its `compiled`, or headers, or both. */
Abi *link_side(Arena *arena, const Evidence *evidence, const LinkRequest *request);

/* Whether a client of a public header needs the library to export this. */
bool is_promised(const Manifest *manifest, const Declaration *declaration);
Map promises_of(Arena *arena, const Manifest *manifest, const Unit *unit);
/* Whether an export is C++ of the library's own, and public. */
bool is_own_cxx(const Library *library, const Strings *public_names, const Symbol *symbol);

/* Some exports of a needed library, which serve the clients of the one that needs it. */
typedef struct Provision {
    const Library *library;
    const bool *is_taken;     /* for each export */
    const Compiled *compiled; /* may be NULL */
} Provision;

/* Adds them to the evidence, as if its own library exported them. */
void add_provision(Arena *arena, Evidence *evidence, const Provision *provision);
/* The same for a snapshot. They get no types, since its graph is already complete. */
const Abi *with_provision(Arena *arena, const Abi *stored, const Provision *provision);

/* These correct headers that were read as C++. The first makes C of what is exported as C. */
void restore_c_linkage(Arena *arena, Unit *unit, const Map *symbols);
/* A variable that is exported under a name with an ABI tag no longer promises its plain name. */
void excuse_tagged_variables(Arena *arena, Unit *unit, const Library *library);
/* Cuts C++ headers down to what a snapshot of their reading as C has. */
void drop_outline(Arena *arena, Unit *unit);
