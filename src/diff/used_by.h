/* --used-by: narrows a comparison to what some programs import. */
#ifndef ABICHECK_DIFF_USED_BY_H
#define ABICHECK_DIFF_USED_BY_H

#include "abicheck/load/clients.h"
#include "abicheck/load/release.h"
#include "abicheck/run/run.h"

/* Each sets `run->clients`, unless there is no --used-by, and fails if the programs use nothing. */
bool narrow_to_library_clients(Run *run, const Abi *old);
bool narrow_to_release_clients(Run *run, const Releases *releases);

/* `binary` may be NULL. */
bool is_used_by(const Clients *clients, const Binary *binary);

#endif
