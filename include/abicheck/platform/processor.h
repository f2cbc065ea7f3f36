/* What holds for a processor on every system. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Processor {
    uint16_t elf_machine; /* EM_NONE if we have no table for it */
    uint16_t pe_machine;  /* 0 if Windows does not run on it */
    uint32_t mach_cpu;    /* 0 if macOS does not */
    uint8_t pointer_size;
    bool big_endian;
    const char *first_glibc; /* a symbol version that every glibc for it has; may be NULL */
} Processor;

typedef enum ProcessorId {
    CPU_X86_64,
    CPU_I386,
    CPU_AARCH64,
    CPU_ARM,
    CPU_PPC64LE,
    CPU_PPC64,
    CPU_RISCV64,
    CPU_S390X,
    CPU_OTHER32LE,
    CPU_OTHER32BE,
    CPU_OTHER64LE,
    CPU_OTHER64BE,
    CPU_COUNT
} ProcessorId;

extern const Processor processors[CPU_COUNT];
