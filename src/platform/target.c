#include "abicheck/platform/target.h"

#include <elf.h>

#define LINUX_MACROS "__ELF__ __PIC__ __pic__ __linux__ __linux __gnu_linux__ __unix__ __unix "
#define PPC64_MACROS                                                                               \
    LINUX_MACROS "__powerpc__ __powerpc64__ __PPC__ __PPC64__ _ARCH_PPC _ARCH_PPC64 "              \
                 "__LONG_DOUBLE_128__ "

#define ON(cpu) .processor = (&processors[CPU_##cpu])
#define LINUX(cpu)                                                                                 \
    ON(cpu), .format = &binary_formats[FORMAT_ELF], .cxx = &itanium_abi, .wchar_size = 4
#define LINUX_32(cpu) LINUX(cpu), .long_size = 4
#define LINUX_64(cpu) LINUX(cpu), .long_size = 8, .wide_align = 8, .long_double_size = 16
#define ON_WINDOWS(cpu)                                                                            \
    ON(cpu), .format = &binary_formats[FORMAT_PE], .system = SYSTEM_WINDOWS, .long_size = 4,       \
             .wchar_size = 2, .wchar_is_unsigned = true, .wide_align = 8, .largest_align = 16
#define WINDOWS(cpu)                                                                               \
    ON_WINDOWS(cpu), .cxx = &microsoft_abi, .dialect = DIALECT_MICROSOFT, .long_double_size = 8,   \
                     .long_double_align = 8
#define MINGW_MACROS "_WIN32 __WIN32 __WIN32__ __WINNT__ WIN32 WINNT __MINGW32__ __MSVCRT__ "
#define MINGW64_MACROS MINGW_MACROS "_WIN64 __WIN64 __WIN64__ WIN64 __MINGW64__ "
#define MINGW(cpu) ON_WINDOWS(cpu), .cxx = &itanium_abi
#define MACOS_MACROS "__APPLE__ __MACH__ __APPLE_CC__=6000 __DYNAMIC__ __PIC__ __pic__ "
#define MACOS(cpu, bytes)                                                                          \
    ON(cpu), .format = &binary_formats[FORMAT_MACHO], .cxx = &itanium_abi, .system = SYSTEM_MACOS, \
             .long_size = (bytes), .wchar_size = 4, .wide_align = 8, .vector_align_limit = 16
#define GUESS(cpu, bytes)                                                                          \
    LINUX(cpu), .long_size = (bytes), .wide_align = 8, .long_double_size = 16,                     \
                .long_double_align = 16, .largest_align = 16, .is_guess = true

/* The guesses come last, and one of them fits any file. */
static const Target targets[] = {
    {"x86_64", "x86_64-linux-gnu", LINUX_MACROS "__x86_64__ __x86_64 __amd64__ __amd64",
     LINUX_64(X86_64), .calling_rules = CALLS_X86_64, .long_double_align = 16, .largest_align = 16,
     .va_list_size = 24, .va_list_is_array = true},
    {"i386", "i686-linux-gnu", LINUX_MACROS "__i386__ __i386 __i686__ __i686", LINUX_32(I386),
     .calling_rules = CALLS_I386, .wide_align = 4, .long_double_size = 12, .long_double_align = 4,
     .largest_align = 16},
    {"aarch64", "aarch64-linux-gnu",
     LINUX_MACROS "__aarch64__ __AARCH64EL__ __ARM_ARCH=8 __ARM_64BIT_STATE __ARM_PCS_AAPCS64",
     LINUX_64(AARCH64), .calling_rules = CALLS_ARM, .long_double_align = 16, .largest_align = 16,
     .long_double_is_quad = true, .vector_align_limit = 16, .va_list_size = 32,
     .char_is_unsigned = true, .wchar_is_unsigned = true, .unnamed_bit_fields_align = true},
    {"arm", "arm-linux-gnueabihf",
     LINUX_MACROS "__arm__ __ARMEL__ __ARM_EABI__ __ARM_PCS_VFP __ARM_ARCH=7 __ARM_32BIT_STATE",
     LINUX_32(ARM), .calling_rules = CALLS_ARM, .wide_align = 8, .long_double_size = 8,
     .long_double_align = 8, .largest_align = 8, .vector_align_limit = 8, .va_list_size = 4,
     .char_is_unsigned = true, .wchar_is_unsigned = true, .unnamed_bit_fields_align = true},
    {"ppc64le", "powerpc64le-linux-gnu",
     PPC64_MACROS "__LITTLE_ENDIAN__ _LITTLE_ENDIAN _CALL_ELF=2", LINUX_64(PPC64LE),
     .calling_rules = CALLS_POWER_V2, .long_double_align = 16, .largest_align = 16,
     .char_is_unsigned = true},
    {"ppc64", "powerpc64-linux-gnu", PPC64_MACROS "__BIG_ENDIAN__ _BIG_ENDIAN _CALL_ELF=1",
     LINUX_64(PPC64), .calling_rules = CALLS_POWER_V1, .long_double_align = 16, .largest_align = 16,
     .char_is_unsigned = true},
    {"riscv64", "riscv64-linux-gnu",
     LINUX_MACROS "__riscv __riscv_xlen=64 __riscv_flen=64 __riscv_float_abi_double",
     LINUX_64(RISCV64), .calling_rules = CALLS_RISCV, .long_double_is_quad = true,
     .long_double_align = 16, .largest_align = 16, .char_is_unsigned = true},
    {"s390x", "s390x-linux-gnu", LINUX_MACROS "__s390__ __s390x__ __zarch__ __LONG_DOUBLE_128__",
     LINUX_64(S390X), .calling_rules = CALLS_S390X, .long_double_is_quad = true,
     .long_double_align = 8, .largest_align = 8, .va_list_size = 32, .va_list_is_array = true,
     .char_is_unsigned = true},
    {"x86_64-windows", "x86_64-pc-windows-msvc", "_WIN32 _WIN64 _M_X64=100 _M_AMD64=100",
     WINDOWS(X86_64), .calling_rules = CALLS_X86_64_WINDOWS},
    {"i386-windows", "i686-pc-windows-msvc", "_WIN32 _M_IX86=600", WINDOWS(I386),
     .calling_rules = CALLS_I386},
    {"aarch64-windows", "aarch64-pc-windows-msvc", "_WIN32 _WIN64 _M_ARM64", WINDOWS(AARCH64),
     .calling_rules = CALLS_ARM, .vector_align_limit = 16},
    {"x86_64-mingw", "x86_64-w64-windows-gnu",
     MINGW64_MACROS "__x86_64__ __x86_64 __amd64__ __amd64", MINGW(X86_64),
     .calling_rules = CALLS_X86_64_WINDOWS, .long_double_size = 16, .long_double_align = 16},
    {"i386-mingw", "i686-w64-windows-gnu", MINGW_MACROS "__i386__ __i386 _X86_", MINGW(I386),
     .calling_rules = CALLS_I386, .long_double_size = 12, .long_double_align = 4},
    {"aarch64-mingw", "aarch64-w64-windows-gnu",
     MINGW64_MACROS "__aarch64__ __AARCH64EL__ __ARM_ARCH=8 __ARM_64BIT_STATE", MINGW(AARCH64),
     .calling_rules = CALLS_ARM, .long_double_size = 8, .long_double_align = 8,
     .vector_align_limit = 16},
    {"x86_64-macos", "x86_64-apple-macos11",
     MACOS_MACROS "__x86_64__ __x86_64 __amd64__ __amd64 __LITTLE_ENDIAN__", MACOS(X86_64, 8),
     .calling_rules = CALLS_X86_64, .long_double_size = 16, .long_double_align = 16,
     .largest_align = 16, .va_list_size = 24, .va_list_is_array = true},
    {"aarch64-macos", "arm64-apple-macos11",
     MACOS_MACROS
     "__aarch64__ __arm64__ __arm64 __AARCH64EL__ __ARM_ARCH=8 __ARM_64BIT_STATE __LITTLE_ENDIAN__",
     MACOS(AARCH64, 8), .calling_rules = CALLS_ARM, .long_double_size = 8, .long_double_align = 8,
     .largest_align = 16},
    {"other32le", "unknown", LINUX_MACROS, GUESS(OTHER32LE, 4)},
    {"other32be", "unknown", LINUX_MACROS, GUESS(OTHER32BE, 4)},
    {"other64le", "unknown", LINUX_MACROS, GUESS(OTHER64LE, 8)},
    {"other64be", "unknown", LINUX_MACROS, GUESS(OTHER64BE, 8)},
    {"other32-windows", "unknown", "_WIN32", WINDOWS(OTHER32LE), .is_guess = true},
    {"other64-windows", "unknown", "_WIN32 _WIN64", WINDOWS(OTHER64LE), .is_guess = true},
    {"other32-macos", "unknown", MACOS_MACROS, MACOS(OTHER32LE, 4), .long_double_size = 8,
     .long_double_align = 8, .largest_align = 16, .is_guess = true},
    {"other64-macos", "unknown", MACOS_MACROS, MACOS(OTHER64LE, 8), .long_double_size = 8,
     .long_double_align = 8, .largest_align = 16, .is_guess = true},
};

const Target *target_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (same_string(targets[i].name, name))
            return &targets[i];
    return NULL;
}

const Target *target_at(size_t index)
{
    return index < COUNT_OF(targets) && !targets[index].is_guess ? &targets[index] : NULL;
}

const char *target_names(Arena *arena)
{
    Text names = {.arena = arena};
    text_printf(&names, "%s", targets[0].name);
    for (size_t i = 1; target_at(i); i++)
        text_printf(&names, "%s%s", target_at(i + 1) ? ", " : " or ", targets[i].name);
    return text_string(&names);
}

const Target *target_for(FormatId format, uint32_t machine, bool is_64_bit, bool big_endian)
{
    for (const Target *target = targets;; target++) {
        const Processor *processor = target->processor;
        const uint32_t machines[FORMAT_COUNT] = {processor->elf_machine, processor->pe_machine,
                                                 processor->mach_cpu};
        if (target->format->id == format && (machines[format] == machine || target->is_guess) &&
            (processor->pointer_size == 8) == is_64_bit && processor->big_endian == big_endian)
            return target;
    }
}

const Target *target_in_dialect(const Target *target, Dialect dialect)
{
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (share_loader(&targets[i], target) && targets[i].dialect == dialect)
            return &targets[i];
    return target;
}

const char *multiarch_name(const Target *target)
{
    return target->processor == &processors[CPU_I386] ? "i386-linux-gnu" : target->triple;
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
    return target_for(FORMAT_ELF, machine, sizeof(void *) == 8,
                      __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}
