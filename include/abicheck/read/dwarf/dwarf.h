/* DWARF in an ELF file or beside it. */
#ifndef ABICHECK_READ_DWARF_DWARF_H
#define ABICHECK_READ_DWARF_DWARF_H

#include "abicheck/read/library/debug_format.h"

extern const DebugFormat dwarf_format;

#endif
