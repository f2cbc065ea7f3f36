/* The files in and below a folder. */
#ifndef ABICHECK_LOAD_FOLDER_H
#define ABICHECK_LOAD_FOLDER_H

#include "abicheck/read/tree/tree.h"

/* Sorted, without the `exempt` folders (relative to it). A linked folder is entered unless it is
 * above the folder, or is listed under another name. */
bool list_files_below(Tree *tree, const char *folder, const Strings *exempt, Strings *paths,
                      Error *error);

typedef enum HeaderKind {
    NOT_A_HEADER,
    HEADER_C,
    HEADER_CXX,
    HEADER_FRAGMENT, /* meant to be included by another */
} HeaderKind;

/* By the name's ending, in any letter case. */
HeaderKind header_kind(const char *path);
bool is_named_like_library(const char *path);

#endif
