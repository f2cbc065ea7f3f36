#include "abicheck/model/target.h"

#include "abicheck/base/text.h"

#include <elf.h>

#define LP64 .pointer_size = 8, .long_size = 8, .wide_align = 8, .long_double_size = 16
#define PPC64_MACROS "__powerpc__ __powerpc64__ __PPC__ __PPC64__ __LONG_DOUBLE_128__ "

static const Target targets[] = {
    {"x86_64", "x86_64-linux-gnu", "__x86_64__ __x86_64 __amd64__", EM_X86_64, LP64,
     .long_double_align = 16, .largest_align = 16, .va_list_size = 24, .va_list_is_array = true,
     .calling_rules = CALLS_SYSV_X86_64},
    {"i386", "i686-linux-gnu", "__i386__ __i386 __i686__", EM_386, .pointer_size = 4,
     .long_size = 4, .wide_align = 4, .long_double_size = 12, .long_double_align = 4,
     .largest_align = 16},
    {"aarch64", "aarch64-linux-gnu", "__aarch64__ __AARCH64EL__ __ARM_ARCH=8", EM_AARCH64, LP64,
     .long_double_align = 16, .largest_align = 16, .long_double_is_quad = true,
     .vector_align_limit = 16, .va_list_size = 32, .char_is_unsigned = true,
     .wchar_is_unsigned = true, .unnamed_bit_fields_align = true,
     .calling_rules = CALLS_HOMOGENEOUS},
    {"arm", "arm-linux-gnueabihf", "__arm__ __ARMEL__ __ARM_EABI__ __ARM_PCS_VFP __ARM_ARCH=7",
     EM_ARM, .pointer_size = 4, .long_size = 4, .wide_align = 8, .long_double_size = 8,
     .long_double_align = 8, .largest_align = 8, .vector_align_limit = 8, .va_list_size = 4,
     .char_is_unsigned = true, .wchar_is_unsigned = true, .unnamed_bit_fields_align = true,
     .calling_rules = CALLS_HOMOGENEOUS},
    {"ppc64le", "powerpc64le-linux-gnu", PPC64_MACROS "__LITTLE_ENDIAN__ _CALL_ELF=2", EM_PPC64,
     LP64, .long_double_align = 16, .largest_align = 16, .char_is_unsigned = true,
     .calling_rules = CALLS_HOMOGENEOUS},
    {"ppc64", "powerpc64-linux-gnu", PPC64_MACROS "__BIG_ENDIAN__ _CALL_ELF=1", EM_PPC64, LP64,
     .long_double_align = 16, .largest_align = 16, .big_endian = true, .char_is_unsigned = true},
    {"riscv64", "riscv64-linux-gnu", "__riscv __riscv_xlen=64 __riscv_float_abi_double", EM_RISCV,
     LP64, .long_double_is_quad = true, .long_double_align = 16, .largest_align = 16,
     .char_is_unsigned = true, .calling_rules = CALLS_HOMOGENEOUS},
    {"s390x", "s390x-linux-gnu", "__s390__ __s390x__ __LONG_DOUBLE_128__", EM_S390, LP64,
     .long_double_is_quad = true, .long_double_align = 8, .largest_align = 8, .va_list_size = 32,
     .va_list_is_array = true, .big_endian = true, .char_is_unsigned = true},
#define GUESS(name, bytes, big)                                                                    \
    {                                                                                              \
        name, "unknown", "", EM_NONE, .pointer_size = (bytes), .long_size = (bytes),               \
                                      .wide_align = 8, .long_double_size = 16,                     \
                                      .long_double_align = 16, .largest_align = 16,                \
                                      .big_endian = (big), .is_guess = true                        \
    }
    GUESS("other32le", 4, false),
    GUESS("other32be", 4, true),
    GUESS("other64le", 8, false),
    GUESS("other64be", 8, true),
};

const Target *target_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (same_string(targets[i].name, name))
            return &targets[i];
    return NULL;
}

const Target *target_for_elf(uint16_t machine, bool is_64_bit, bool big_endian)
{
    const Target *target = targets;
    while ((target->elf_machine != machine && !target->is_guess) ||
           (target->pointer_size == 8) != is_64_bit || target->big_endian != big_endian)
        target++;
    return target;
}

const Target *target_host(void)
{
#if defined(__x86_64__)
    const uint16_t machine = EM_X86_64;
#elif defined(__i386__)
    const uint16_t machine = EM_386;
#elif defined(__aarch64__)
    const uint16_t machine = EM_AARCH64;
#elif defined(__arm__)
    const uint16_t machine = EM_ARM;
#elif defined(__powerpc64__)
    const uint16_t machine = EM_PPC64;
#elif defined(__riscv)
    const uint16_t machine = EM_RISCV;
#elif defined(__s390x__)
    const uint16_t machine = EM_S390;
#else
    const uint16_t machine = EM_NONE;
#endif
    return target_for_elf(machine, sizeof(void *) == 8, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}
