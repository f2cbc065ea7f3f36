/* The macros that a compiler defines before it reads a file: gcc's on Linux and in MinGW, clang's
 * on macOS, and on Windows those of Microsoft's compiler and of clang in its place.
 *
 * There are hundreds and a header uses few, so each is defined when its name is first met. Most
 * belong to a family: `__UINT16_MAX__` is the property MAX of the integer UINT16. */
#include "preprocessor.h"

#include <elf.h>
#include <inttypes.h>
#include <string.h>

/* A list of definitions has a `;` before each NAME VALUE. */
static const char on_every_target[] =
    ";__STDC_HOSTED__ 1;__STDC_UTF_16__ 1;__STDC_UTF_32__ 1;__NO_INLINE__ 1;__CHAR_BIT__ 8"
    ";__ORDER_LITTLE_ENDIAN__ 1234;__ORDER_BIG_ENDIAN__ 4321;__ORDER_PDP_ENDIAN__ 3412"
    ";__FLOAT_WORD_ORDER__ __BYTE_ORDER__;__FLT_RADIX__ 2;__FINITE_MATH_ONLY__ 0"
    ";__DECIMAL_DIG__ __LDBL_DECIMAL_DIG__;__PRAGMA_REDEFINE_EXTNAME 1"
    ";__SIZEOF_SHORT__ 2;__SIZEOF_INT__ 4;__SIZEOF_LONG_LONG__ 8;__SIZEOF_FLOAT__ 4"
    ";__SIZEOF_DOUBLE__ 8;__SIZEOF_SIZE_T__ __SIZEOF_POINTER__"
    ";__SIZEOF_PTRDIFF_T__ __SIZEOF_POINTER__;__SIZEOF_WINT_T__ __SIZEOF_WCHAR_T__"
    ";__ATOMIC_RELAXED 0;__ATOMIC_CONSUME 1;__ATOMIC_ACQUIRE 2;__ATOMIC_RELEASE 3"
    ";__ATOMIC_ACQ_REL 4;__ATOMIC_SEQ_CST 5"
    ";__GCC_HAVE_SYNC_COMPARE_AND_SWAP_1 1;__GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 1"
    ";__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 1;__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8 1";

static const char in_gcc[] =
    ";__STDC__ 1;__GNUC__ 12;__GNUC_MINOR__ 2;__GNUC_PATCHLEVEL__ 0;__GNUC_STDC_INLINE__ 1"
    ";__VERSION__ \"12.2.0\";__GXX_ABI_VERSION 1017;__REGISTER_PREFIX__ "
    ";__GCC_IEC_559 2;__GCC_IEC_559_COMPLEX 2;__GCC_ATOMIC_TEST_AND_SET_TRUEVAL 1";
static const char on_linux[] = ";__USER_LABEL_PREFIX__ ;__STDC_IEC_559__ "
                               "1;__STDC_IEC_559_COMPLEX__ 1;__STDC_ISO_10646__ 201706L";
static const char on_macos[] =
    ";__clang__ 1;__clang_major__ 15;__clang_minor__ 0;__clang_patchlevel__ 0;__llvm__ 1"
    ";__GNUC__ 4;__GNUC_MINOR__ 2;__GNUC_PATCHLEVEL__ 1;__USER_LABEL_PREFIX__ _"
    ";__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ 110000;__STDC_NO_THREADS__ 1"
    ";_Nullable ;_Nonnull ;_Null_unspecified ;__nullable ;__nonnull ";
static const char on_mingw[] =
    ";__int8 char;__int16 short;__int32 int;__int64 long long;_cdecl __cdecl"
    ";__stdcall __attribute__((stdcall));_stdcall __stdcall"
    ";__fastcall __attribute__((fastcall));_fastcall __fastcall"
    ";__thiscall __attribute__((thiscall));_INTEGRAL_MAX_BITS 64";

/* The features of C++ on which gcc and clang agree, and that headers ask about. The latest edition
 * comes first, since the first definition of a name counts. */
static const struct {
    long since;
    const char *features;
} cxx_features[] = {
    {202302, ";__cpp_constexpr 202211L;__cpp_explicit_this_parameter 202110L;__cpp_if_consteval "
             "202106L;__cpp_multidimensional_subscript 202211L;__cpp_static_call_operator 202207L"},
    {202002, ";__cpp_char8_t 201811L;__cpp_concepts 202002L;__cpp_conditional_explicit "
             "201806L;__cpp_consteval 201811L;__cpp_constexpr 202002L;__cpp_constinit "
             "201907L;__cpp_designated_initializers 201707L;__cpp_impl_coroutine "
             "201902L;__cpp_impl_three_way_comparison 201907L;__cpp_using_enum 201907L"},
    {201703,
     ";__cpp_aligned_new 201606L;__cpp_constexpr 201603L;__cpp_deduction_guides "
     "201703L;__cpp_fold_expressions 201603L;__cpp_if_constexpr 201606L;__cpp_inline_variables "
     "201606L;__cpp_noexcept_function_type 201510L;__cpp_range_based_for "
     "201603L;__cpp_static_assert 201411L;__cpp_structured_bindings 201606L"},
    {201402, ";__cpp_aggregate_nsdmi 201304L;__cpp_constexpr 201304L;__cpp_decltype_auto "
             "201304L;__cpp_generic_lambdas 201304L;__cpp_return_type_deduction "
             "201304L;__cpp_variable_templates 201304L"},
    {201103,
     ";__cpp_alias_templates 200704L;__cpp_attributes 200809L;__cpp_constexpr "
     "200704L;__cpp_decltype 200707L;__cpp_delegating_constructors "
     "200604L;__cpp_inheriting_constructors 201511L;__cpp_initializer_lists 200806L;__cpp_lambdas "
     "200907L;__cpp_nsdmi 200809L;__cpp_range_based_for 200907L;__cpp_ref_qualifiers "
     "200710L;__cpp_rvalue_references 200610L;__cpp_static_assert 200410L;__cpp_unicode_literals "
     "200710L;__cpp_user_defined_literals 200809L;__cpp_variadic_templates "
     "200704L;__STDCPP_THREADS__ 1"},
    {0, ";__cpp_exceptions 199711L;__cpp_rtti 199711L;__cpp_threadsafe_static_init 200806L"},
};

/* Microsoft's keywords are macros here, as they are in MinGW. */
static const char on_windows[] =
    ";_MSC_VER 1930;_MSC_FULL_VER 193000000;_MSC_BUILD 1;_MSC_EXTENSIONS 1;_MT 1"
    ";_INTEGRAL_MAX_BITS 64;__STDC_NO_THREADS__ 1;__pragma(words) _Pragma(#words)"
    ";__int8 char;__int16 short;__int32 int;__int64 long long;__wchar_t wchar_t"
    ";__forceinline inline;_inline inline;_declspec __declspec;_cdecl __cdecl"
    ";__stdcall __attribute__((stdcall));_stdcall __stdcall"
    ";__fastcall __attribute__((fastcall));_fastcall __fastcall"
    ";__thiscall __attribute__((thiscall));__vectorcall __attribute__((vectorcall))"
    ";__unaligned ;__w64 ;__sptr ;__uptr ";

/* What the processor's oldest model has, and so every build may use. */
static const char *instruction_set(const Target *target)
{
    bool is_gnu = !is_microsoft_dialect(target);
    switch (target->processor->elf_machine) {
    case EM_X86_64:
        return is_gnu ? ";__MMX__ 1;__SSE__ 1;__SSE2__ 1;__SSE_MATH__ 1;__SSE2_MATH__ 1"
                        ";__FXSR__ 1;__SIZEOF_FLOAT128__ 16;__SIZEOF_FLOAT80__ 16"
                      : "";
    case EM_386:
        return is_gnu ? ";__SIZEOF_FLOAT128__ 16;__SIZEOF_FLOAT80__ 12" : ";_M_IX86_FP 2";
    case EM_AARCH64:
        return is_gnu ? ";__ARM_NEON 1;__ARM_FP 14;__ARM_ARCH_ISA_A64 1;__ARM_ARCH_PROFILE 65"
                        ";__ARM_FEATURE_UNALIGNED 1;__ARM_FP16_FORMAT_IEEE 1"
                        ";__ARM_SIZEOF_MINIMAL_ENUM 4;__ARM_SIZEOF_WCHAR_T 4"
                      : "";
    case EM_ARM:
        return ";__VFP_FP__ 1;__ARM_FP 12;__ARM_ARCH_7A__ 1;__ARM_ARCH_PROFILE 65"
               ";__ARM_FEATURE_UNALIGNED 1;__ARM_SIZEOF_MINIMAL_ENUM 4;__ARM_SIZEOF_WCHAR_T 4";
    case EM_PPC64:
        return target->processor->big_endian
                   ? ";_CALL_LINUX 1;__LONG_DOUBLE_IBM128__ 1"
                   : ";_CALL_LINUX 1;__LONG_DOUBLE_IBM128__ 1;_ARCH_PWR8 1"
                     ";__ALTIVEC__ 1;__VSX__ 1;__POWER8_VECTOR__ 1";
    case EM_RISCV:
        return ";__riscv_atomic 1;__riscv_mul 1;__riscv_div 1;__riscv_compressed 1";
    default:
        return "";
    }
}

static void add_language(Text *list, const FrontendOptions *options)
{
    long version = standard_for(options->standard, options->is_cxx)->version;
    if (version)
        text_printf(list, ";%s %ldL", options->is_cxx ? "__cplusplus" : "__STDC_VERSION__",
                    version);
    if (!options->is_cxx)
        return;
    if (options->target->system == SYSTEM_LINUX)
        text_add(list, ";_GNU_SOURCE 1");
    if (!is_microsoft_dialect(options->target))
        text_printf(list, ";__GNUG__ __GNUC__;__EXCEPTIONS 1;__GXX_RTTI 1;__GXX_WEAK__ 1%s",
                    version >= 201103 ? ";__GXX_EXPERIMENTAL_CXX0X__ 1" : "");
    else
        text_printf(
            list,
            ";_MSVC_LANG %ldL;_WCHAR_T_DEFINED 1;_NATIVE_WCHAR_T_DEFINED 1;_CPPRTTI 1;_CPPUNWIND 1",
            version);
    for (size_t i = 0; i < COUNT_OF(cxx_features); i++)
        if (version >= cxx_features[i].since)
            text_add(list, cxx_features[i].features);
}

const char *listed_definitions(Arena *arena, const FrontendOptions *options)
{
    const Target *target = options->target;
    static const char *const on_system[] = {on_linux, on_mingw, on_macos};
    Text list = {.arena = arena};
    text_add(&list, on_every_target);
    text_add(&list, is_microsoft_dialect(target) ? on_windows : on_system[target->system]);
    text_add(&list, is_microsoft_dialect(target) ? "" : in_gcc);
    text_add(&list, instruction_set(target));
    text_printf(&list,
                ";__SIZEOF_POINTER__ %d;__SIZEOF_LONG__ %d;__SIZEOF_LONG_DOUBLE__ %d"
                ";__SIZEOF_WCHAR_T__ %d;__BIGGEST_ALIGNMENT__ %d;__BYTE_ORDER__ %d"
                ";__FLT_EVAL_METHOD__ %d",
                target->processor->pointer_size, target->long_size, target->long_double_size,
                target->wchar_size, target->largest_align,
                target->processor->big_endian ? 4321 : 1234,
                target->processor->elf_machine == EM_386 ? 2 : 0);
    if (target->long_size == 8)
        text_add(&list, ";__LP64__ 1;_LP64 1;__SIZEOF_INT128__ 16");
    if (target->processor->pointer_size == 4)
        text_add(&list, ";__ILP32__ 1;_ILP32 1");
    if (target->char_is_unsigned)
        text_add(&list, ";__CHAR_UNSIGNED__ 1");
    if (is_microsoft_dialect(target)) /* A pointer of the other width is not modelled. */
        text_add(&list, target->processor->pointer_size == 8
                            ? ";__ptr64 ;__ptr32 __attribute__((address_space))"
                            : ";__ptr32 ;__ptr64 __attribute__((address_space))");
    add_language(&list, options);
    return list.data;
}

static const char *listed_definition(Arena *arena, const char *list, const Name *name)
{
    for (const char *at = list; (at = strstr(at + 1, name->text));)
        if (at[-1] == ';' && (at[name->length] == ' ' || at[name->length] == '('))
            return arena_substring(arena, at, strcspn(at, ";"));
    return NULL;
}

/* SIZE is size_t, and UINT_FAST8 is uint_fast8_t. */
static TypeId integer_of_stem(TypeGraph *graph, const char *stem)
{
    static const struct {
        const char *stem;
        TypeId id;
    } keywords[] = {{"SCHAR", ID_SIGNED_CHAR},
                    {"SHRT", ID_SHORT},
                    {"INT", ID_INT},
                    {"LONG", ID_LONG},
                    {"LONG_LONG", ID_LONG_LONG}};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (same_string(stem, keywords[i].stem))
            return keywords[i].id;
    static const char *const others[] = {"SIZE",   "PTRDIFF", "WCHAR",      "WINT",
                                         "CHAR16", "CHAR32",  "SIG_ATOMIC", NULL};
    if (!starts_with(stem, "INT") && !starts_with(stem, "UINT") && !is_listed(stem, others))
        return NO_TYPE;
    Text name = {.arena = graph->arena};
    for (const char *c = stem; *c; c++)
        text_add_char(&name, (char)(is_upper(*c) ? *c - 'A' + 'a' : *c));
    text_add(&name, "_t");
    return standard_integer(graph, name.data);
}

static const char *literal_suffix(TypeId id)
{
    static const char *const suffixes[BUILTIN_TYPE_COUNT] = {[ID_UNSIGNED] = "U",
                                                             [ID_LONG] = "L",
                                                             [ID_UNSIGNED_LONG] = "UL",
                                                             [ID_LONG_LONG] = "LL",
                                                             [ID_UNSIGNED_LONG_LONG] = "ULL"};
    return suffixes[id] ? suffixes[id] : "";
}

static const char *integer_definition(TypeGraph *graph, const char *name)
{
    Arena *arena = graph->arena;
    static const char *const properties[] = {"_TYPE__", "_MAX__", "_MIN__", "_WIDTH__", "_C"};
    enum { TYPE, MAX, MIN, WIDTH, LITERAL, NONE };
    size_t property = 0;
    while (property < NONE && !ends_with(name + 2, properties[property]))
        property++;
    if (property == NONE)
        return NULL;
    const char *stem =
        arena_substring(arena, name + 2, strlen(name + 2) - strlen(properties[property]));
    TypeId id = integer_of_stem(graph, stem);
    if (!id)
        return NULL;
    const Type *type = type_at(graph, id);
    const char *suffix = literal_suffix(id);
    switch (property) {
    case TYPE:
        return arena_printf(arena, "%s %s", name, type->name);
    case MAX:
        return arena_printf(arena, "%s %" PRIu64 "%s", name,
                            UINT64_MAX >> (64 - type->size * 8 + type->is_signed), suffix);
    case MIN:
        if (!is_listed(stem, (const char *[]){"WCHAR", "WINT", "SIG_ATOMIC", NULL}))
            return NULL;
        return type->is_signed ? arena_printf(arena, "%s (-__%s_MAX__ - 1)", name, stem)
                               : arena_printf(arena, "%s 0%s", name, suffix);
    case WIDTH:
        return arena_printf(arena, "%s %" PRIu64, name, type->size * 8);
    default:
        return arena_printf(arena, "%s(n) n%s%s", name, *suffix ? "##" : "", suffix);
    }
}

static const char *const float_properties[] = {
    "MANT_DIG__",   "DIG__", "DECIMAL_DIG__", "MIN_EXP__", "MAX_EXP__",   "MIN_10_EXP__",
    "MAX_10_EXP__", "MAX__", "MIN__",         "EPSILON__", "DENORM_MIN__"};

/* Each has a word for each of the properties. */
static const char single_format[] =
    "24 6 9 (-125) 128 (-37) 38 0x1.fffffep127 0x1p-126 0x1p-23 0x1p-149";
static const char double_format[] =
    "53 15 17 (-1021) 1024 (-307) 308 0x1.fffffffffffffp1023 0x1p-1022 0x1p-52 0x1p-1074";
static const char x87_format[] = "64 18 21 (-16381) 16384 (-4931) 4932 0x1.fffffffffffffffep16383 "
                                 "0x1p-16382 0x1p-63 0x1p-16445";
static const char quad_format[] =
    "113 33 36 (-16381) 16384 (-4931) 4932 0x1.ffffffffffffffffffffffffffffp16383 0x1p-16382 "
    "0x1p-112 0x1p-16494";
static const char double_pair_format[] =
    "106 31 33 (-968) 1024 (-291) 308 0x1.fffffffffffff7ffffffffffff8p1023 0x1p-969 0x1p-1074 "
    "0x1p-1074";

static const char *long_double_format(const Target *target)
{
    if (target->long_double_size == 8)
        return double_format;
    if (target->processor->elf_machine == EM_X86_64 || target->processor->elf_machine == EM_386)
        return x87_format;
    return target->processor->elf_machine == EM_PPC64 ? double_pair_format : quad_format;
}

static const char *float_definition(Arena *arena, const Target *target, const char *name)
{
    const struct {
        const char *prefix, *format, *suffix;
    } types[] = {{"__FLT_", single_format, "F"},
                 {"__DBL_", double_format, ""},
                 {"__LDBL_", long_double_format(target), "L"}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (!starts_with(name, types[i].prefix))
            continue;
        const char *property = name + strlen(types[i].prefix);
        if (has_word(" HAS_DENORM__ HAS_INFINITY__ HAS_QUIET_NAN__ ", property))
            return arena_printf(arena, "%s 1", name);
        for (size_t k = 0; k < COUNT_OF(float_properties); k++) {
            if (!same_string(property, float_properties[k]))
                continue;
            const char *value = split_string(arena, types[i].format, " ").items[k];
            return arena_printf(arena, "%s %s%s", name, value,
                                starts_with(value, "0x") ? types[i].suffix : "");
        }
    }
    return NULL;
}

static const char *family_definition(TypeGraph *graph, const char *name)
{
    if (name[1] != '_' || !is_upper(name[2]))
        return NULL;
    if (starts_with(name, "__GCC_ATOMIC_") && ends_with(name, "_LOCK_FREE") &&
        !is_microsoft_dialect(graph->target))
        return arena_printf(graph->arena, "%s 2", name);
    const char *definition = float_definition(graph->arena, graph->target, name);
    return definition ? definition : integer_definition(graph, name);
}

void predefine(void *preprocessor, Name *name)
{
    Preprocessor *pp = preprocessor;
    const char *definition = listed_definition(pp->arena, pp->listed_definitions, name);
    if (!definition)
        definition = family_definition(pp->types, name->text);
    if (definition)
        name->binding.macro = macro_from_text(pp, definition);
    else if (pp->options.target->system == SYSTEM_WINDOWS && is_source_annotation(name->text))
        name->word = WORD_ANNOTATION;
}

void add_define_lines(Text *text, const Strings *defines)
{
    vec_each (define, defines) {
        size_t name_length = strcspn(*define, "=\n");
        const char *value = (*define)[name_length] ? *define + name_length + 1 : "1";
        text_printf(text, "#define %.*s %.*s\n", (int)name_length, *define,
                    (int)strcspn(value, "\n"), value);
    }
}

const char *opening_directives(Arena *arena, const FrontendOptions *options)
{
    Strings of_target = split_string(arena, options->target->macros, " ");
    Text text = {.arena = arena};
    add_define_lines(&text, &of_target);
    if (options->beta_macro)
        text_printf(&text, "#define %s 1\n", options->beta_macro);
    vec_each (name, &options->undefines)
        text_printf(&text, "#undef %s\n", *name);
    add_define_lines(&text, &options->defines);
    return text_string(&text);
}

bool is_bare_system_macro(const Preprocessor *pp, const Name *name)
{
    const Target *target = pp->options.target;
    return target->system == SYSTEM_LINUX && !name->binding.is_surely_undefined &&
           (has_word(" linux unix ", name->text) ||
            (target->processor->elf_machine == EM_386 && same_string(name->text, "i386")));
}
