/* `diff` of two whole releases. */
#ifndef ABICHECK_DIFF_RELEASE_H
#define ABICHECK_DIFF_RELEASE_H

#include "abicheck/load/release.h"
#include "abicheck/run/run.h"

bool diff_releases(Run *run, const ReleaseInput inputs[2]);

#endif
