/* The PDB that Microsoft's linker, or lld, writes beside a DLL. */
#pragma once

#include "abicheck/read/library/debug_format.h"

extern const DebugFormat pdb_format;
