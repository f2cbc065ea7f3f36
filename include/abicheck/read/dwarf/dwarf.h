/* DWARF in an ELF file or beside it. */
#pragma once

#include "abicheck/read/library/debug_format.h"

extern const DebugFormat dwarf_format;
