/* A client is built with its own macros and its own edition of C++. Nothing that it shares with
 * the library may depend on those. */
#pragma once

#include "abicheck/execute/execute.h"

/* Reads the side's headers again for each such setting that they consult, and for no other. Of the
 * workspace's own target, or its library's. */
void check_client_macros(Workspace *workspace, const Side *side);
/* Whether that could find anything on this target that it does not on others. */
bool lets_clients_choose_widths(const Target *target);
