#pragma once
#include "other.h"
#include <absent/config.h>
#define JOIN(a, b) a##b
#define TEXT(x) #x
#define LIST(first, ...) first __VA_OPT__(,) __VA_ARGS__
#define LOG(f, rest...) g(f, ##rest)
#define LIB_NAME TEXT(a "b\n") "c"
#define LIB_RATE 1.5e3f
#define LIB_MASK (~0ull >> 0x3 | 017 % 0b11)
#if defined(FEATURE) && __has_include("other.h") || __has_attribute(packed)
EXPORT int JOIN(lib, Open)(LIST(int a, absent_t b)) __asm__("other");
#elif __LINE__ > 2 / 1
#error no
#else
_Pragma("pack(1)") _Static_assert(1, "");
#endif
#ifdef BETA
struct s { _Alignas(8) __typeof__(1 + 2u) x; char y[__builtin_offsetof(struct t, z[1])]; };
#endif
#undef JOIN
