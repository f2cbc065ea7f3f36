/* What C's types look like on each processor that we know. */
#ifndef ABICHECK_MODEL_TARGET_H
#define ABICHECK_MODEL_TARGET_H

#include <stdbool.h>
#include <stdint.h>

typedef enum CallingRules {
    CALLS_BY_SIZE,     /* small records travel alike whatever they hold */
    CALLS_SYSV_X86_64, /* each eight bytes of a small record pick a register file */
    CALLS_HOMOGENEOUS, /* records of one floating type travel in floating registers */
} CallingRules;

typedef struct Target {
    const char *name;
    const char *triple; /* Debian's, for finding system headers */
    const char *macros; /* what compilers predefine, as NAME or NAME=VALUE words */
    uint16_t elf_machine;
    uint8_t pointer_size;
    uint8_t long_size;
    uint8_t wide_align; /* of `long long` and `double` inside a record */
    uint8_t long_double_size, long_double_align;
    uint8_t largest_align;
    uint8_t vector_align_limit; /* 0: a vector is aligned to its size */
    uint8_t va_list_size;       /* 0: a plain pointer */
    bool va_list_is_array;
    bool long_double_is_quad;
    bool big_endian;
    bool char_is_unsigned;
    bool wchar_is_unsigned;
    bool unnamed_bit_fields_align;
    bool is_guess; /* a processor we have no table for: header layouts stay undetermined */
    CallingRules calling_rules;
} Target;

const Target *target_host(void);

/* NULL if there is no such target. */
const Target *target_named(const char *name);

/* Never NULL: an unknown machine gets a target marked `is_guess`. */
const Target *target_for_elf(uint16_t machine, bool is_64_bit, bool big_endian);

#endif
