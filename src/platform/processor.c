#include "abicheck/platform/processor.h"

#include <elf.h>
#include <stddef.h>

/* The COFF header's machine types. */
enum { PE_I386 = 0x14c, PE_AMD64 = 0x8664, PE_ARM64 = 0xaa64 };
/* Mach-O's CPU types. */
enum { MACH_X86_64 = 0x1000007, MACH_ARM64 = 0x100000c };

const Processor processors[CPU_COUNT] = {
    [CPU_X86_64] = {EM_X86_64, PE_AMD64, MACH_X86_64, 8, false, "GLIBC_2.2.5"},
    [CPU_I386] = {EM_386, PE_I386, 0, 4, false, "GLIBC_2.1.3"},
    [CPU_AARCH64] = {EM_AARCH64, PE_ARM64, MACH_ARM64, 8, false, "GLIBC_2.17"},
    [CPU_ARM] = {EM_ARM, 0, 0, 4, false, "GLIBC_2.4"},
    [CPU_PPC64LE] = {EM_PPC64, 0, 0, 8, false, "GLIBC_2.17"},
    [CPU_PPC64] = {EM_PPC64, 0, 0, 8, true, "GLIBC_2.3"},
    [CPU_RISCV64] = {EM_RISCV, 0, 0, 8, false, "GLIBC_2.27"},
    [CPU_S390X] = {EM_S390, 0, 0, 8, true, "GLIBC_2.2"},
    [CPU_OTHER32LE] = {EM_NONE, 0, 0, 4, false, NULL},
    [CPU_OTHER32BE] = {EM_NONE, 0, 0, 4, true, NULL},
    [CPU_OTHER64LE] = {EM_NONE, 0, 0, 8, false, NULL},
    [CPU_OTHER64BE] = {EM_NONE, 0, 0, 8, true, NULL},
};
