#include "abicheck/model/waiver_words.h"

#include <stddef.h>

const char *const change_words[] = {"any",     "added", "removed", "moved",     "renamed",
                                    "type",    "value", "size",    "alignment", "signature",
                                    "passing", "other", NULL};

const char *const name_kind_words[] = {"any", "function", "variable", "type", NULL};
