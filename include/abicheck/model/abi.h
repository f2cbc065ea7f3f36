/* A library's public ABI, from its binary, its headers or both: what a snapshot stores and what
 * `diff` compares. */
#pragma once

#include "abicheck/model/unit.h"

typedef struct Entry {
    Symbol symbol; /* from a header alone, only its name and kind */
    TypeId type;   /* NO_TYPE when nothing tells it */
    Gap gap;       /* why the type was not taken from, or held against, debug info */
    Location where;
    Offer offer;           /* of a C++ symbol */
    const char *signature; /* of its declaration, if the demangler spells it otherwise */
    bool is_declared;
    bool is_conditional;
    bool is_beta;
    bool is_deprecated;
    bool is_bound_inside; /* the library's code reaches this variable without the loader */
    bool starts_constant; /* a thread-local whose clients call no initializer */
    bool is_called;       /* by code in the headers; known only without a library */
    Calls calls;
    /* What a variable's declaration, and its definition, ask for beyond its type; else 0. */
    uint32_t align, built_align;
    Strings slots; /* of a vtable: the symbol in each, or "" where there is none */
    /* A snapshot keeps these only as summed up in the Abi. */
    BuildFlags build_flags;
    bool has_own_flags;
} Entry;

/* What only some evidence, and only some versions of the snapshot, can tell. */
typedef enum Fact {
    FACT_ENUMERATOR_ORDER = 1 << 0, /* without it, enumerators are sorted by value */
    FACT_PARAMETER_NAMES = 1 << 1,
    FACT_PARAMETER_BOUNDS = 1 << 2,
    FACT_ORIGINS = 1 << 3, /* each `header`, and a constant's `order` and `uses` */
    FACT_DEPRECATIONS = 1 << 4,
    FACT_INLINE_CODE = 1 << 5,
    FACT_LOADING = 1 << 6, /* `needed` to `ordinals`, `is_symbolic`, an entry's alignments */
    FACT_BUILD_FLAGS = 1 << 7,
    FACT_CLASSES = 1 << 8, /* members other than fields, and the other marks of C++ */
    FACT_VTABLE_SLOTS = 1 << 9,
    FACT_STORAGE = 1 << 10, /* `is_passed_by_address` and `is_byte_swapped` */
    FACT_OUTLINE = 1 << 11, /* the headers were read as C++, with each name in its scope */
    FACT_DIGESTS = 1 << 12, /* `digests` and `content` */
    /* Aliases and default arguments are substituted, and `calls`, `is_inner` and `is_uncopyable`
       set. */
    FACT_CXX_DETAILS = 1 << 13,
    FACT_COMPILED_HEADERS = 1 << 14, /* a compiler has laid the headers' classes out */
    FACT_LOADER_NEEDS = 1 << 15, /* `needed_versions`, `static_tls`, the stack, `is_bound_inside` */
    FACT_UNBOUND = 1 << 16,      /* the needed libraries were at hand */
    FACT_TYPED_CONSTANTS = 1 << 17, /* a constant's value is that of its type */
} Fact;

/* What holds of a library, or of its headers, as a whole. Known along with FACT_DIGESTS. */
typedef enum Trait {
    TRAIT_C_GUARD = 1 << 0,  /* C headers say `extern "C"` to C++ */
    TRAIT_TYPEINFO = 1 << 1, /* it has the typeinfo of some class */
    TRAIT_THROWS = 1 << 2,
    TRAIT_SHOWS_STATICS = 1 << 3, /* it is not stripped, so `own_statics` has all that there are */
    TRAIT_EXECUTABLE_STACK = 1 << 4,
    TRAIT_HEEDS_COMPATIBILITY = 1 << 5, /* see `Library` */
} Trait;

/* The lines of a snapshot that one header's types and constants are on. */
typedef struct HeaderSection {
    const char *header;
    uint32_t first_line;
} HeaderSection;

typedef VEC(const struct Abi *) Abis;

typedef struct Abi {
    const SourceFile *file;
    TypeGraph *types; /* what the entries reach, and every type of the public headers */
    const char *soname;
    VEC(Entry) entries;      /* sorted by name and version */
    Constants constants;     /* sorted by name */
    InlineCodes inline_code; /* sorted by name */
    CodeUses code_uses;
    VEC(HeaderSection) sections; /* if it was read from a snapshot */
    Strings missing_includes;
    Strings passed_over; /* what the headers declare and was not read; sorted */
    Digests digests;     /* sorted by kind, name and value */
    Strings resolved;    /* C++ types that only debug info has, as the headers spell them; sorted */
    const char *content; /* the library's SHA-256, if nothing else tells of some types; else NULL */
    const char *missing_file; /* a debug file that the library names; no snapshot keeps it */
    Strings own_statics; /* variables of the headers' functions that the library does not export;
                                sorted */
    Strings needed;      /* sorted */
    NeededVersions needed_versions; /* the latest of each family, with a few of its imports */
    Strings unbound; /* imports that no needed library defines, as NAME or NAME@VERSION; sorted */
    uint64_t static_tls;                   /* in bytes */
    Strings reexported, unread_reexported; /* see `Linkage` */
    uint32_t compatibility_version;
    VersionNodes version_nodes;
    Ordinals ordinals;   /* none if all have names, and are numbered from 1 in their order */
    Strings build_flags; /* that change the ABI with no change of type, if unusual; sorted */
    unsigned facts;      /* the Facts that it knows. Any other is unknown, not absent */
    unsigned traits;
    const char *standard; /* of C++, if the headers were not read in the default one; else NULL */
    bool is_symbolic;     /* it binds its own references to its own symbols */
    bool has_library, has_headers;
    bool offers_cxx; /* mangled names are part of the API, not leaks */
    /* If the headers were read as C++ and have a C API too: the same, read as C. Else NULL. */
    const struct Abi *c_view;
    Abis other_slices; /* of a universal library */
} Abi;

static inline bool abi_knows(const Abi *abi, Fact fact)
{
    return (abi->facts & fact) != 0;
}

/* What one side does not know is no change. */
static inline bool both_know(const Abi *older, const Abi *newer, Fact fact)
{
    return abi_knows(older, fact) && abi_knows(newer, fact);
}

/* The path, or its end, of the public header that had what is at `where`. NULL if unknown. */
const char *abi_header_at(const Abi *abi, Location where);

/* The Location of each symbol, constant, piece of inline code and named type, by its name. */
Map abi_places(Arena *arena, const Abi *abi);
/* In any version. */
bool abi_has_symbol(const Abi *abi, const char *name);
/* Whether debug info has given it any type. */
bool abi_has_debug_info(const Abi *abi);
/* Whether it has debug info, and headers that were read as C++ and lack no include. */
bool has_all_evidence(const Abi *abi);
void abi_sort(Abi *abi);

/* The ABI itself, or that of its other slices which is for this target; else NULL. */
const Abi *abi_slice(const Abi *abi, const struct Target *target);
