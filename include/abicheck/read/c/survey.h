/* Decides how a folder of headers is read: from which files, in what order, and without which. */
#pragma once

#include "abicheck/read/c/frontend.h"

typedef enum OmissionKind {
    OMITTED_EXCLUDED, /* by the user */
    OMITTED_OTHER_PLATFORM,
    OMITTED_CXX,
    OMITTED_NOT_C,
    OMITTED_UNREADABLE, /* the only kind that may be part of this platform's C API */
} OmissionKind;

/* A header that lies in a folder of public ones, and is not read. */
typedef struct Omission {
    const SourceFile *file;
    OmissionKind kind;
    const char *cause; /* what stopped the reading, if it was tried */
} Omission;
typedef VEC(Omission) Omissions;

typedef struct Survey {
    SourceFiles entries;       /* to be read in this order; they include the rest */
    VEC(bool) starts_in_doubt; /* for each entry, as in ReadOptions */
    Omissions omissions;
    struct FolderMap *map; /* after a survey as C: what one as C++ need not scan again; or NULL */
} Survey;

/* The `named` files come first and have to parse, as has a C file that an umbrella includes.
 * `reading` gives the folders, and the files found in them. `survey` is zeroed, or has only the map
 * of the same folders. */
bool survey_headers(Arena *arena, const FrontendOptions *options, const ReadOptions *reading,
                    const SourceFiles *named, Survey *survey, Error *error);
