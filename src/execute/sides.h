/* The steps of `read_side` and `read_sides`. */
#pragma once

#include "abicheck/execute/execute.h"
#include "abicheck/os/worker.h"

enum { MOST_SIDES = 2 };

/* sides.c: plans and reads one side or two, once. */
bool read_requested(Workspace *workspace, const SideRequest *requests, size_t count, Side *sides);

/* Makes ABIs of the readings as C that `sides` have kept. */
bool link_c_views(Workspace *workspace, const Side *sides, size_t count, Side *views);

/* linking.c: sets each side's `abi`, or its plan's error. It takes the workers that it uses. */
void link_sides(Side *sides, const CxxScope *scopes, Worker **workers, size_t count, unsigned jobs);

/* compiled_headers.c: the types of a side's C++ headers, as `--compiler` has them. NULL on failure.
 */
TypeGraph *compile_headers(const Side *side, const LinkRequest *request);
