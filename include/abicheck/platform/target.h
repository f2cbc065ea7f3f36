/* A target is a processor, a file format, a C++ ABI, and the rules by which a system's compilers
 * lay out and pass C's types on that processor. */
#pragma once

#include "abicheck/model/library.h"
#include "abicheck/platform/binary_format.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/processor.h"

typedef enum System { SYSTEM_LINUX, SYSTEM_WINDOWS, SYSTEM_MACOS } System;

/* Whose language a system's headers are written in, and whose enums and alignments they get. */
typedef enum Dialect {
    DIALECT_GNU, /* gcc's, which clang shares */
    DIALECT_MICROSOFT,
} Dialect;

typedef enum CallingRules {
    CALLS_UNKNOWN,
    CALLS_X86_64,
    CALLS_X86_64_WINDOWS,
    CALLS_I386,
    CALLS_ARM, /* of 32 or 64 bits */
    CALLS_POWER_V1,
    CALLS_POWER_V2,
    CALLS_RISCV,
    CALLS_S390X,
} CallingRules;

typedef struct Target {
    const char *name;   /* in `--target` and in snapshots */
    const char *triple; /* for clang; on Linux also Debian's, for finding system headers */
    /* What compilers predefine for the processor and the system, as NAME or NAME=VALUE words.
     * Macros that name the compiler, or that follow from the fields below, are not among them. */
    const char *macros;
    const Processor *processor;
    const BinaryFormat *format;
    const CxxAbi *cxx;
    System system; /* on Windows, bit-fields are Microsoft's in either dialect */
    Dialect dialect;
    CallingRules calling_rules;
    uint8_t long_size;
    uint8_t wchar_size;
    uint8_t wide_align; /* of `long long` and `double` inside a record */
    uint8_t long_double_size, long_double_align;
    uint8_t largest_align;
    uint8_t vector_align_limit; /* 0: a vector is aligned to its size */
    uint8_t va_list_size;       /* 0: a plain pointer */
    bool va_list_is_array;
    bool long_double_is_quad;
    bool char_is_unsigned;
    bool wchar_is_unsigned;
    bool unnamed_bit_fields_align;
    bool is_guess; /* a processor we have no table for: header layouts stay undetermined */
} Target;

typedef VEC(const Target *) Targets;

const Target *target_host(void);

/* NULL if there is no such target. */
const Target *target_named(const char *name);

/* Counts through the targets that are no guess; NULL after the last. */
const Target *target_at(size_t index);

/* Their names, as "a, b or c". */
const char *target_names(Arena *arena);

/* Never NULL: an unknown machine gets a target marked `is_guess`. */
const Target *target_for(FormatId format, uint32_t machine, bool is_64_bit, bool big_endian);
/* The one with the same processor and format in that dialect; else `target` itself. */
const Target *target_in_dialect(const Target *target, Dialect dialect);
/* Whether one loader takes the libraries of both, as it does MinGW's and Microsoft's. */
static inline bool share_loader(const Target *first, const Target *second)
{
    return first->processor == second->processor && first->format == second->format;
}
static inline bool is_microsoft_dialect(const Target *target)
{
    return target->dialect == DIALECT_MICROSOFT;
}
/* The name of its folders in Debian, such as x86_64-linux-gnu. */
const char *multiarch_name(const Target *target);

static inline const BinaryFormat *format_of(const Library *library)
{
    return library->target->format;
}

/* A graph with the target's builtin types. */
TypeGraph *type_graph_new(Arena *arena, const Target *target);
/* The compiler's `__builtin_va_list`. */
TypeId type_va_list(TypeGraph *graph);
