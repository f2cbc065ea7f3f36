/* What the name of a source file says of it. */
#pragma once

#include <stdbool.h>

typedef enum HeaderKind {
    NOT_A_HEADER,
    HEADER_C,
    HEADER_CXX,
    HEADER_FRAGMENT, /* meant to be included by another */
} HeaderKind;

/* By the name's ending, in any letter case. */
HeaderKind header_kind(const char *path);
/* Of a file that is known to be a header: one without an ending is C++. */
bool is_cxx_header(const char *path);
bool is_source_path(const char *path);
