/* Compiler flags that change calls with no change of type. Flags such as -fshort-enums are not
 * here, because the types in debug info show their effect. */
#pragma once

#include "abicheck/platform/target.h"

/* What a flag decides. Flags of one setting exclude each other. */
typedef enum Setting {
    /* The ELF header states these for the whole library. */
    SETTING_FLOAT_ABI,
    SETTING_ELF_ABI,
    /* Debug info states these for each function. */
    FIRST_FUNCTION_SETTING,
    SETTING_CHAR_SIGN = FIRST_FUNCTION_SETTING,
    SETTING_CONVENTION,
    SETTING_ARGUMENT_REGISTERS,
    SETTING_STACK_CLEANUP,
    SETTING_STRUCT_RESULT,
    SETTING_FLOAT_RESULT,
    SETTING_FLOAT_HARDWARE,
    SETTING_LONG_DOUBLE,
    SETTING_WIDE_VECTORS,
    SETTING_COUNT
} Setting;

/* BuildFlags has at most one flag for each setting. A setting that has none is unknown. */
BuildFlags flags_of_elf_header(uint16_t machine, uint32_t header_flags);
BuildFlags flags_of_char_sign(bool is_signed);

/* From a DW_AT_producer. Empty unless the compiler recorded its command line there. */
BuildFlags flags_of_producer(const Target *target, const char *producer);

/* The spelling of the flag that decides a setting; NULL if it is unknown. */
const char *flag_for(BuildFlags flags, Setting setting);

/* The flag that a build has without asking; NULL for a setting of the ELF header. */
const char *usual_flag(const Target *target, Setting setting);

/* Counts through the flags of a setting; NULL after the last. */
const char *possible_flag(Setting setting, size_t index);

/* In an Abi's `build_flags`, a flag that only some of the symbols it affects were built with. */
const char *flag_of_one_symbol(Arena *arena, const char *flag, const char *symbol);

/* Whether a function of this type is called in another way when the setting changes. */
bool setting_affects(Setting setting, const TypeGraph *graph, TypeId function);
