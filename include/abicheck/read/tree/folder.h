/* The files in and below a folder. */
#pragma once

#include "abicheck/read/tree/tree.h"

/* Sorted, without the `exempt` folders (relative to it). A linked folder is entered unless it is
 * above the folder, or is listed under another name. */
bool list_files_below(Tree *tree, const char *folder, const Strings *exempt, Strings *paths,
                      Error *error);
