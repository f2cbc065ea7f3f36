/* DWARF in a library, or in a debug file or dSYM beside it. */
#pragma once

#include "abicheck/read/library/debug_format.h"

extern const DebugFormat dwarf_format;
