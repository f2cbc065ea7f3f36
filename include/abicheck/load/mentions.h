/* Searches headers as text, for rules that forbid a name from appearing at all. */
#ifndef ABICHECK_LOAD_MENTIONS_H
#define ABICHECK_LOAD_MENTIONS_H

#include "abicheck/load/load.h"

/* Adds each word of the file that matches a pattern, in comments too. An install tree can be large,
 * so the file is kept only if it has one. */
bool load_mentions(Loader *loader, const char *path, const Strings *patterns, Remarks *mentions,
                   Error *error);

#endif
