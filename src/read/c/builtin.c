/* What a compiler and its C library would supply: the freestanding headers and the standard
 * typedefs. With these, a header can be read on a machine that has no toolchain. */
#include "preprocessor.h"

#include <string.h>

enum { MOST_NAMES = 8 }; /* in a row of the tables below */

/* FLT_MAX for __FLT_MAX__, and so on. */
#define FORWARD(name) "#define " name " __" name "__\n"
#define FLOAT_LIMITS(type)                                                                         \
    FORWARD(type "_MANT_DIG")                                                                      \
    FORWARD(type "_DIG")                                                                           \
    FORWARD(type "_DECIMAL_DIG")                                                                   \
    FORWARD(type "_MIN_EXP")                                                                       \
    FORWARD(type "_MAX_EXP")                                                                       \
    FORWARD(type "_MIN_10_EXP")                                                                    \
    FORWARD(type "_MAX_10_EXP")                                                                    \
    FORWARD(type "_MAX")                                                                           \
    FORWARD(type "_MIN")                                                                           \
    FORWARD(type "_EPSILON") "#define " type "_TRUE_MIN __" type "_DENORM_MIN__\n"
#define SIGNED_LIMITS(type) FORWARD(type "_MAX") "#define " type "_MIN (-" type "_MAX - 1)\n"
#define INTEGER_LIMITS(type) SIGNED_LIMITS(type) FORWARD("U" type "_MAX")
#define LITERALS(type)                                                                             \
    "#define " type "_C(n) __" type "_C(n)\n#define U" type "_C(n) __U" type "_C(n)\n"
#define OF_WIDTH(bits)                                                                             \
    INTEGER_LIMITS("INT" bits)                                                                     \
    INTEGER_LIMITS("INT_LEAST" bits) INTEGER_LIMITS("INT_FAST" bits) LITERALS("INT" bits)

static const struct {
    const char *names[MOST_NAMES + 1], *text;
} headers[] = {
    {{"stddef.h", "cstddef"},
     "#define NULL ((void *)0)\n#define offsetof(type, member) __builtin_offsetof(type, member)\n"},
    {{"stdbool.h"},
     "#define __bool_true_false_are_defined 1\n#ifndef __cplusplus\n#define bool _Bool\n"
     "#define true 1\n#define false 0\n#endif\n"},
    {{"stdnoreturn.h"}, "#define noreturn _Noreturn\n"},
    {{"complex.h"}, "#define complex _Complex\n"},
    {{"float.h", "cfloat"},
     FORWARD("FLT_RADIX") FORWARD("FLT_EVAL_METHOD") FORWARD("DECIMAL_DIG") FLOAT_LIMITS("FLT")
         FLOAT_LIMITS("DBL") FLOAT_LIMITS("LDBL")},
    {{"limits.h", "climits"},
     "#define CHAR_BIT 8\n#define SCHAR_MIN (-128)\n#define SCHAR_MAX 127\n#define UCHAR_MAX 255\n"
     "#ifdef __CHAR_UNSIGNED__\n#define CHAR_MIN 0\n#define CHAR_MAX 255\n#else\n"
     "#define CHAR_MIN (-128)\n#define CHAR_MAX 127\n#endif\n"
     "#define SHRT_MIN (-32768)\n#define SHRT_MAX 32767\n#define USHRT_MAX 65535\n"
     "#define INT_MIN (-INT_MAX - 1)\n#define INT_MAX __INT_MAX__\n#define UINT_MAX 0xffffffffU\n"
     "#define LONG_MIN (-LONG_MAX - 1)\n#define LONG_MAX __LONG_MAX__\n"
     "#define ULONG_MAX (LONG_MAX * 2UL + 1)\n#define LLONG_MIN (-LLONG_MAX - 1)\n"
     "#define LLONG_MAX __LONG_LONG_MAX__\n#define ULLONG_MAX 0xffffffffffffffffULL\n"},
    {{"stdint.h", "inttypes.h", "cstdint", "cinttypes"},
     "#pragma once\n" OF_WIDTH("8") OF_WIDTH("16") OF_WIDTH("32") OF_WIDTH("64") INTEGER_LIMITS(
         "INTPTR") INTEGER_LIMITS("INTMAX") LITERALS("INTMAX") SIGNED_LIMITS("PTRDIFF")
         FORWARD("SIZE_MAX") FORWARD("WCHAR_MIN") FORWARD("WCHAR_MAX")},
};

const char wide_types[] =
    "#if _TIME_BITS == 64\n"
    "typedef long long time_t, suseconds_t;\n"
    "struct timespec { time_t tv_sec; long tv_nsec; int : 32; };\n"
    "#else\n"
    "typedef long time_t, suseconds_t;\n"
    "struct timespec { time_t tv_sec; long tv_nsec; };\n"
    "#endif\n"
    "struct timeval { time_t tv_sec; suseconds_t tv_usec; };\n"
    "#if _FILE_OFFSET_BITS == 64\n"
    "typedef long long off_t, blkcnt_t; typedef unsigned long long ino_t, rlim_t;\n"
    "#else\n"
    "typedef long off_t, blkcnt_t; typedef unsigned long ino_t, rlim_t;\n"
    "#endif\n";

static const char *freestanding_header(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (is_listed(name, headers[i].names))
            return headers[i].text;
    return NULL;
}

const char *builtin_header(const Target *target, const char *name)
{
    const char *text = freestanding_header(name);
    if (!text && target->system == SYSTEM_MACOS)
        return macos_header(name);
    return !text && target->system == SYSTEM_WINDOWS ? windows_header(name) : text;
}

bool is_standard_header(const char *name)
{
    static const char *const names[] = {
        "aio.h",     "alloca.h",   "assert.h", "byteswap.h",  "ctype.h",     "dirent.h",
        "dlfcn.h",   "endian.h",   "errno.h",  "fcntl.h",     "features.h",  "fenv.h",
        "getopt.h",  "glob.h",     "grp.h",    "iconv.h",     "iso646.h",    "langinfo.h",
        "locale.h",  "malloc.h",   "math.h",   "memory.h",    "netdb.h",     "poll.h",
        "pthread.h", "pwd.h",      "regex.h",  "sched.h",     "semaphore.h", "setjmp.h",
        "signal.h",  "stdalign.h", "stdarg.h", "stdatomic.h", "stdio.h",     "stdlib.h",
        "string.h",  "strings.h",  "syslog.h", "termios.h",   "tgmath.h",    "threads.h",
        "time.h",    "uchar.h",    "unistd.h", "utime.h",     "wchar.h",     "wctype.h",
        "ciso646",   "cxxabi.h",   NULL};
    static const char *const folders[] = {"sys/", "bits/",    "gnu/",  "linux/",
                                          "asm/", "netinet/", "arpa/", NULL};
    if (listed_prefix(name, folders))
        return true;
    bool is_cxx_library = name[0] && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")];
    return is_cxx_library || freestanding_header(name) || is_listed(name, names) ||
           ends_with(name, "intrin.h");
}

/* Where another system's C library differs from glibc. */
static TypeId system_integer(System system, const char *name)
{
    static const struct {
        const char *names[MOST_NAMES + 1];
        System system;
        TypeId id;
    } integers[] = {
        {{"wint_t", "wctype_t", "mode_t"}, SYSTEM_WINDOWS, ID_UNSIGNED_SHORT},
        {{"int_fast16_t", "int_fast32_t", "errno_t"}, SYSTEM_WINDOWS, ID_INT},
        {{"uint_fast16_t", "uint_fast32_t"}, SYSTEM_WINDOWS, ID_UNSIGNED},
        {{"off_t", "_off_t", "clock_t", "__time32_t"}, SYSTEM_WINDOWS, ID_LONG},
        {{"time_t", "__time64_t", "fpos_t"}, SYSTEM_WINDOWS, ID_LONG_LONG},
        {{"int64_t", "int_least64_t", "int_fast64_t", "off_t", "fpos_t"},
         SYSTEM_MACOS,
         ID_LONG_LONG},
        {{"uint64_t", "uint_least64_t", "uint_fast64_t"}, SYSTEM_MACOS, ID_UNSIGNED_LONG_LONG},
        {{"int_fast16_t"}, SYSTEM_MACOS, ID_SHORT},
        {{"uint_fast16_t", "mode_t"}, SYSTEM_MACOS, ID_UNSIGNED_SHORT},
        {{"int_fast32_t", "wint_t", "errno_t"}, SYSTEM_MACOS, ID_INT},
        {{"uint_fast32_t"}, SYSTEM_MACOS, ID_UNSIGNED},
    };
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        if (integers[i].system == system && is_listed(name, integers[i].names))
            return integers[i].id;
    return NO_TYPE;
}

TypeId standard_integer(const TypeGraph *graph, const char *name)
{
    static const struct {
        const char *names[MOST_NAMES + 1];
        uint8_t size; /* 0: a pointer's */
        bool is_signed;
    } integers[] = {
        {{"int8_t", "int_least8_t", "int_fast8_t"}, 1, true},
        {{"uint8_t", "uint_least8_t", "uint_fast8_t", "char8_t"}, 1, false},
        {{"int16_t", "int_least16_t"}, 2, true},
        {{"uint16_t", "uint_least16_t", "char16_t"}, 2, false},
        {{"int32_t", "int_least32_t", "pid_t", "sig_atomic_t"}, 4, true},
        {{"uint32_t", "uint_least32_t", "char32_t", "wint_t", "uid_t", "gid_t", "mode_t",
          "socklen_t"},
         4,
         false},
        {{"int64_t", "int_least64_t", "int_fast64_t", "intmax_t", "off64_t"}, 8, true},
        {{"uint64_t", "uint_least64_t", "uint_fast64_t", "uintmax_t"}, 8, false},
        {{"__int128_t"}, 16, true},
        {{"__uint128_t"}, 16, false},
        {{"ssize_t", "ptrdiff_t", "intptr_t", "int_fast16_t", "int_fast32_t"}, 0, true},
        {{"size_t", "uintptr_t", "uint_fast16_t", "uint_fast32_t"}, 0, false},
    };
    const Target *target = graph->target;
    if (system_integer(target->system, name))
        return system_integer(target->system, name);
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        if (is_listed(name, integers[i].names))
            return type_integer(
                graph, integers[i].size ? integers[i].size : target->processor->pointer_size,
                integers[i].is_signed);
    if (same_string(name, "wchar_t"))
        return type_integer(graph, target->wchar_size, !target->wchar_is_unsigned);
    /* On 32-bit targets these depend on build flags. */
    if (is_listed(name, (const char *[]){"off_t", "time_t", NULL}) && target->long_size == 8)
        return ID_LONG;
    return NO_TYPE;
}

static TypeId standard_target(TypeGraph *graph, const char *name)
{
    if (same_string(name, "nullptr_t"))
        return type_pointer(graph, ID_VOID);
    if (is_listed(name, (const char *[]){"va_list", "__gnuc_va_list", "__builtin_va_list", NULL}))
        return type_va_list(graph);
    return standard_integer(graph, name);
}

TypeId standard_type(TypeGraph *graph, const char *name)
{
    static const struct {
        const char *names[MOST_NAMES + 1];
        TypeId id;
    } keywords[] = {
        {{"bool"}, ID_BOOL},
        {{"_Float16", "__fp16"}, ID_FLOAT16},
        {{"__bf16"}, ID_BFLOAT16},
        {{"_Float32"}, ID_FLOAT},
        {{"_Float64", "_Float32x"}, ID_DOUBLE},
        {{"_Float64x", "__float80"}, ID_LONG_DOUBLE},
        {{"_Float128", "__float128"}, ID_FLOAT128},
    };
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (is_listed(name, keywords[i].names))
            return keywords[i].id;
    TypeId target = standard_target(graph, name);
    return target ? type_add(graph, &(Type){.kind = TYPE_TYPEDEF, .name = name, .target = target})
                  : NO_TYPE;
}
