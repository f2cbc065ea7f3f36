/* What the headers of a folder say of one another, from their tokens alone: no macro is expanded,
 * and every branch counts. */
#pragma once

#include "token.h"

#include "abicheck/read/c/frontend.h"

/* What decides whether an #include is compiled. Each says more than the one before. */
typedef enum Gate {
    GATE_OTHER,           /* nothing, or a switch that a client may set */
    GATE_PLATFORM,        /* an #if on the system or the processor */
    GATE_PLATFORM_CHOICE, /* one whose other branch includes another header of the folder */
} Gate;

typedef struct Mention {
    struct FolderHeader *includer, *included;
    Gate gate;
    bool is_always; /* under no #if but the guard */
} Mention;

typedef enum Progress {
    PROGRESS_WAITING,
    PROGRESS_TRYING,
    PROGRESS_READ,
    PROGRESS_OMITTED,
} Progress;

/* An #include before which a header has defined nothing. Its file reads the same outside the
 * header. */
typedef struct LeadingInclude {
    const char *name;
    struct FolderHeader *header; /* NULL if it is from elsewhere */
} LeadingInclude;

/* What one survey has learnt of a header. */
typedef struct Standing {
    Progress progress;
    bool is_other_platforms;
    bool is_trying_includes;
    bool ends_in_doubt;      /* it was read, and an include had been missing by then */
    bool was_tried_early[2]; /* by Patience */
    size_t blocked_in;       /* the turn in which it could not be settled */
    unsigned times_blocked;
    size_t last_trial; /* that opened it */
} Standing;

typedef struct FolderHeader {
    SourceFile *file;
    const char *path; /* absolute */
    VEC(Mention *) includes, includers;
    struct FolderHeader *parent; /* its includer on the way from the first umbrella; NULL for one */
    double weight;               /* grows with all that it includes */
    Strings defined;             /* macros, typedefs, tags and enumerators */
    Strings always_defined;      /* the macros among them that are under no #if but the guard */
    VEC(LeadingInclude) leading;
    Strings outside_includes; /* that are always compiled */
    const char *guard;
    bool is_read_once;  /* by that, or by a pragma */
    bool leads_another; /* some header has it among its leading includes */
    bool is_claimed;
    bool is_fragment; /* has no guard, and does more than include: made for one place in another */
    bool shuts_others_out;   /* it, or what it includes, defines a macro at which another stops */
    bool has_cxx;            /* outside any #if on __cplusplus */
    bool addresses_c;        /* it has `extern "C"`, or asks whether it is read as C++ */
    bool has_other_language; /* Fortran, assembly or Objective-C */
    bool needs_other_system; /* it always includes another system's header */
    bool is_named_for_other_system;
    Standing now;
} FolderHeader;

typedef struct FolderMap {
    VEC(FolderHeader *) headers; /* the umbrellas, heaviest first; then each before its includes */
    size_t umbrella_count;
    size_t found_count; /* of the files that it was made from */
    Map by_real_path;
    Map definers; /* a name to the first header that defines it */
} FolderMap;

FolderMap map_folder(Arena *arena, Names *names, const ReadOptions *reading, const Target *target);

/* NULL for a file from elsewhere. */
FolderHeader *folder_header_of(const FolderMap *map, const SourceFile *file);

/* platforms.c */
bool is_platform_macro(const char *name);
bool is_other_systems_header(const Target *target, const char *include);
/* Whether a word of the path, which starts at the folder, names another system. */
bool is_named_for_other_system(Arena *arena, const Target *target, const char *path);
