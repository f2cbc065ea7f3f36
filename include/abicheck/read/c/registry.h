/* Reads the C++ shapes that hand out and use persistent IDs. Includes are not followed; `#if 0` is
 * dead and every other branch is read. */
#pragma once

#include "abicheck/model/ids.h"

/* The registrations that step `counter`, from where it is set to the end of its block. A step that
 * stands alone is a retired number. Fails if the numbers would depend on an #if. */
bool read_registrations(Arena *arena, const SourceFile *file, const char *counter,
                        NumberedNames *ids, Error *error);

/* The arguments of every use of a template. Their numbers are 0. */
bool read_template_lists(Arena *arena, const SourceFile *file, const char *template_name,
                         NumberedNames *members, Error *error);

/* Every `case N:` that leads to `call<Name>`. */
bool read_numbered_cases(Arena *arena, const SourceFile *file, const char *call,
                         NumberedNames *cases, Error *error);
