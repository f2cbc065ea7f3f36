/* What a shared library's dynamic tables say. */
#pragma once

#include "abicheck/model/type.h"
#include "abicheck/os/file.h"

/* A set of compiler flags, which platform/build_flags.h reads. */
typedef uint64_t BuildFlags;

typedef enum SymbolKind { SYMBOL_FUNCTION, SYMBOL_DATA, SYMBOL_TLS, SYMBOL_UNTYPED } SymbolKind;

const char *symbol_kind_name(SymbolKind kind);

typedef struct Symbol {
    const char *name;
    const char *version;   /* NULL when unversioned */
    const char *decorated; /* the name as a DLL spells it, if that is not the C name; else NULL */
    const char *provider;  /* the path of the needed library that it has moved to; else NULL */
    uint64_t address, size;
    SymbolKind kind;
    bool is_default; /* what a client linked today would get */
    bool is_oldest_version;
    bool is_weak;
    bool is_indirect; /* an ifunc: the address is its resolver's */
    bool is_read_only;
    bool is_protected;
    bool is_reexported; /* another library has the definition, and this one answers for it */
} Symbol;
typedef VEC(Symbol) Symbols;

typedef struct VersionNode {
    const char *name;
    Strings parents;
} VersionNode;
typedef VEC(VersionNode) VersionNodes;

bool has_version_node(const VersionNodes *nodes, const char *name);

/* A version node that a needed library must define, or the loader refuses to start. */
typedef struct VersionNeed {
    const char *library, *version;
    bool is_weak; /* its absence is only a warning */
} VersionNeed;

/* A version that a library needs, with the imports that are the cause. */
typedef struct NeededVersion {
    const char *version, *library;
    Strings imports; /* sorted */
} NeededVersion;

typedef VEC(NeededVersion) NeededVersions;

typedef struct Import {
    const char *name;
    const char *version; /* NULL when unversioned */
    const char *library; /* that its version need, or a DLL's import table, names; else NULL */
    uint64_t copy_size;  /* of the program's own copy of a variable; else 0 */
    bool is_weak;        /* it may stay unbound */
    bool is_thread_local;
    bool fixes_address; /* a program's own stub stands for the function, wherever it is named */
} Import;

/* The number by which a client may import a DLL's export. */
typedef struct Ordinal {
    uint32_t number;
    const char *name; /* as the DLL spells it; NULL if the export has only its number */
} Ordinal;
typedef VEC(Ordinal) Ordinals;

/* What the loader reads to find a file's libraries, and to bind it to them. */
typedef struct Linkage {
    Strings needed;               /* in the order of the search */
    Strings filtees, auxiliaries; /* loaded with it and searched first; the latter may be absent */
    Strings reexported;           /* needed libraries whose exports count as its own */
    Strings unread_reexported;    /* those of them whose exports it does not list */
    const char *rpath, *runpath;  /* as written, with colons and $ORIGIN; NULL if absent */
    const char *interpreter;      /* NULL if it names none */
    VEC(Import) imports;          /* with the variables that a program has copies of */
    VEC(VersionNeed) version_needs;
    VersionNodes version_nodes; /* that it defines, but for the base, which is its own name */
    Symbols housekeeping;       /* what the linker and start-up code export: no API, yet bound */
    Ordinals ordinals;          /* of a DLL, sorted by number */
    bool is_symbolic;           /* it binds its own references to its own symbols */
    bool shuns_system_folders;  /* -z nodefaultlib */
    bool has_executable_stack;
    bool forbids_copies; /* of its protected symbols: -z indirect-extern-access */
} Linkage;

typedef enum DebugKind { DEBUG_IN_DWARF, DEBUG_IN_PDB, DEBUG_NOWHERE } DebugKind;
typedef VEC(const struct Library *) Libraries;

typedef struct FileRange {
    uint64_t offset, size;
} FileRange;

/* read/transfer/transfer.c names each pointer of a Library and a Symbol. */
typedef struct Library {
    const SourceFile *file;
    FileStamp stamp; /* when its tables were read */
    const struct Target *target;
    BuildFlags build_flags; /* that the ELF header states */

    /* Its exports are only the API that it offers to plugins, so most programs have none. */
    bool is_program;
    const char *soname;       /* a DLL's own name; "" when there is none */
    const char *file_version; /* of a DLL; may be NULL */
    Symbols exports;          /* in table order */
    DebugKind debug_kind;
    uint32_t compatibility_version; /* of a Mach-O library: X.Y.Z in 16, 8 and 8 bits */
    bool heeds_compatibility;       /* it runs on a system whose loader refuses a lower one */

    /* These are empty in a debug-info worker. */
    Linkage linkage;
    VEC(FileRange)
    loaded; /* its code and data, less what each link stamps anew; none: the whole file */
    const Libraries *slices; /* of a universal file, this one among them; else NULL */
} Library;

Strings sorted_needed(Arena *arena, const Library *library);

/* How a library's code reaches its own variables. */
typedef struct OwnReferences {
    bool *is_bound_inside; /* for each export: without asking the loader */
    uint64_t static_tls;   /* the bytes of its thread-locals, if they must lie at a fixed offset */
} OwnReferences;

/* Why an export has no compiled type. */
typedef enum Gap {
    GAP_NONE,
    GAP_STRIPPED,
    GAP_LINES_ONLY,
    GAP_ALTERNATE_MISSING,
    GAP_SUPPLEMENTARY,
    GAP_SPLIT_MISSING,
    GAP_NOT_DESCRIBED,
    GAP_INDIRECT,
    GAP_DLL, /* only in earlier snapshots */
    GAP_NAMELESS,
    GAP_REEXPORTED,
    GAP_ONLY_DECLARED,
    GAP_CONTRADICTED, /* it has one, which hides what the headers say instead */
    GAP_ONLY_LISTED,
    GAP_NOT_ASKED,
    GAP_COUNT
} Gap;

/* Whether the debug info is missing, rather than silent on one symbol. */
static inline bool gap_lacks_debug_info(Gap gap)
{
    return (gap >= GAP_STRIPPED && gap <= GAP_SPLIT_MISSING) || gap == GAP_DLL;
}

/* A word for snapshots, and a phrase for people. */
const char *gap_keyword(Gap gap);
const char *gap_explanation(Gap gap);

typedef struct CompiledSymbol {
    TypeId type;
    Gap gap;
    Location where;
    BuildFlags build_flags;
    uint32_t align;      /* that a variable's definition states; else 0 */
    uint8_t cxx_edition; /* 20 if gcc says that its unit is C++20; 0 if that is unknown */
    bool is_private;     /* C++ that only a source file can name; its types are not read */
    bool is_uncalled;    /* a private method of a class without inline methods */
} CompiledSymbol;

/* What debug info says of a library's exports. */
typedef struct Compiled {
    TypeGraph *types;
    CompiledSymbol *symbols;  /* one for each of the library's exports, in their order */
    const char *missing_file; /* a debug file that was named and not found */
} Compiled;

/* The name by which a client imports it. */
static inline const char *linked_name(const Symbol *symbol)
{
    return symbol->decorated ? symbol->decorated : symbol->name;
}
