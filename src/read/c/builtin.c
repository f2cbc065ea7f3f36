/* What a compiler and its C library would supply: predefined macros, the freestanding headers and
 * the standard typedefs. With these, a header can be read on a machine that has no toolchain. */
#include "preprocessor.h"

enum { MOST_NAMES = 8 }; /* in a row of the tables below */

static const char common_macros[] =
    "__STDC__ __STDC_HOSTED__ __GNUC__=12 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__=0 "
    "__GNUC_STDC_INLINE__ "
    "__NO_INLINE__ __USER_LABEL_PREFIX__= "
    "__CHAR_BIT__=8 __SCHAR_MAX__=127 __SHRT_MAX__=32767 __INT_MAX__=2147483647 "
    "__LONG_LONG_MAX__=0x7fffffffffffffffLL __SIZEOF_SHORT__=2 __SIZEOF_INT__=4 "
    "__SIZEOF_LONG_LONG__=8 __SIZEOF_FLOAT__=4 __SIZEOF_DOUBLE__=8 __SIZEOF_WCHAR_T__=4 "
    "__ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __ORDER_PDP_ENDIAN__=3412 "
    "__FLT_EVAL_METHOD__=0 __SIZE_TYPE__=size_t __PTRDIFF_TYPE__=ptrdiff_t __WCHAR_TYPE__=wchar_t "
    "__INTPTR_TYPE__=intptr_t __UINTPTR_TYPE__=uintptr_t __INT8_TYPE__=int8_t "
    "__UINT8_TYPE__=uint8_t __INT16_TYPE__=int16_t __UINT16_TYPE__=uint16_t __INT32_TYPE__=int32_t "
    "__UINT32_TYPE__=uint32_t __INT64_TYPE__=int64_t __UINT64_TYPE__=uint64_t";

void add_define_lines(Text *text, const Strings *defines)
{
    vec_each (define, defines) {
        size_t name_length = strcspn(*define, "=\n");
        const char *value = (*define)[name_length] ? *define + name_length + 1 : "1";
        text_printf(text, "#define %.*s %.*s\n", (int)name_length, *define,
                    (int)strcspn(value, "\n"), value);
    }
}

const char *predefined_macros(Arena *arena, const FrontendOptions *options)
{
    const Target *target = options->target;
    const char *words =
        arena_printf(arena,
                     "%s %s %s %s %s __SIZEOF_POINTER__=%d __SIZEOF_SIZE_T__=%d __SIZEOF_LONG__=%d "
                     "__SIZEOF_LONG_DOUBLE__=%d __BIGGEST_ALIGNMENT__=%d __BYTE_ORDER__=%d",
                     common_macros, target->macros,
                     options->is_cxx ? "__cplusplus=201703L __GNUG__=12 _GNU_SOURCE"
                                     : "__STDC_VERSION__=201710L",
                     target->long_size == 8
                         ? "__LP64__ _LP64 __SIZEOF_INT128__=16 __LONG_MAX__=0x7fffffffffffffffL"
                         : "__ILP32__ __LONG_MAX__=0x7fffffffL",
                     target->char_is_unsigned ? "__CHAR_UNSIGNED__" : "", target->pointer_size,
                     target->pointer_size, target->long_size, target->long_double_size,
                     target->largest_align, target->big_endian ? 4321 : 1234);
    Strings predefined = split_string(arena, words, " ");
    Text text = {.arena = arena};
    add_define_lines(&text, &predefined);
    if (options->beta_macro)
        text_printf(&text, "#define %s 1\n", options->beta_macro);
    vec_each (name, &options->undefines)
        text_printf(&text, "#undef %s\n", *name);
    add_define_lines(&text, &options->defines);
    return text_string(&text);
}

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
     "#define FLT_RADIX 2\n#define FLT_MANT_DIG 24\n#define DBL_MANT_DIG 53\n#define FLT_DIG 6\n"
     "#define DBL_DIG 15\n#define FLT_MAX_EXP 128\n#define DBL_MAX_EXP 1024\n"
     "#define FLT_MAX 0x1.fffffep127f\n#define DBL_MAX 0x1.fffffffffffffp1023\n"
     "#define FLT_MIN 0x1p-126f\n#define DBL_MIN 0x1p-1022\n#define FLT_EPSILON 0x1p-23f\n"
     "#define DBL_EPSILON 0x1p-52\n"},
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
     "#define INT8_MIN (-128)\n#define INT8_MAX 127\n#define UINT8_MAX 255\n"
     "#define INT16_MIN (-32768)\n#define INT16_MAX 32767\n#define UINT16_MAX 65535\n"
     "#define INT32_MIN (-INT32_MAX - 1)\n#define INT32_MAX 2147483647\n#define UINT32_MAX "
     "0xffffffffU\n"
     "#define INT64_MIN (-INT64_MAX - 1)\n#define INT64_MAX __LONG_LONG_MAX__\n"
     "#define UINT64_MAX 0xffffffffffffffffULL\n#define INTPTR_MAX __LONG_MAX__\n"
     "#define PTRDIFF_MAX __LONG_MAX__\n#define SIZE_MAX (__LONG_MAX__ * 2UL + 1)\n"
     "#define UINTPTR_MAX SIZE_MAX\n#define INT8_C(n) n\n#define UINT8_C(n) n\n#define INT16_C(n) "
     "n\n"
     "#define UINT16_C(n) n\n#define INT32_C(n) n\n#define UINT32_C(n) n##U\n"
     "#define INT64_C(n) n##LL\n#define UINT64_C(n) n##ULL\n"},
};

const char *builtin_header(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (is_listed(name, headers[i].names))
            return headers[i].text;
    return NULL;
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
        NULL};
    static const char *const folders[] = {"sys/", "bits/",    "gnu/", "linux/",
                                          "asm/", "netinet/", "arpa/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (starts_with(name, folders[i]))
            return true;
    bool is_cxx_library = name[0] && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")];
    return is_cxx_library || builtin_header(name) || is_listed(name, names) ||
           ends_with(name, "intrin.h");
}

static TypeId standard_target(TypeGraph *graph, const char *name)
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
        {{"int32_t", "int_least32_t", "pid_t"}, 4, true},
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
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        if (is_listed(name, integers[i].names))
            return type_integer(graph, integers[i].size ? integers[i].size : target->pointer_size,
                                integers[i].is_signed);
    if (same_string(name, "wchar_t"))
        return type_integer(graph, target->wchar_size, !target->wchar_is_unsigned);
    /* On 32-bit targets these depend on build flags. */
    if (is_listed(name, (const char *[]){"off_t", "time_t", NULL}) && target->long_size == 8)
        return ID_LONG;
    if (is_listed(name, (const char *[]){"va_list", "__gnuc_va_list", "__builtin_va_list", NULL}))
        return type_va_list(graph);
    return NO_TYPE;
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
