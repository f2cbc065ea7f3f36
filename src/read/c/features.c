/* `__has_attribute` and its kin. A header does not say which compiler will read it, so an answer is
 * certain only where gcc and clang give the same one. */
#include "preprocessor.h"

#include <string.h>

static const char shared_attributes[] =
    " alias aligned alloc_align alloc_size always_inline artificial assume_aligned cleanup cold"
    " common const constructor deprecated destructor error fallthrough flatten format format_arg"
    " gnu_inline hot leaf malloc may_alias mode no_instrument_function no_sanitize"
    " no_sanitize_address no_sanitize_thread no_split_stack no_stack_protector nocommon noinline"
    " nonnull noreturn nothrow packed pure returns_nonnull returns_twice section sentinel target"
    " tls_model transparent_union unavailable unused used vector_size visibility"
    " warn_unused_result warning weak weakref ";

/* Without `__builtin_`. */
static const char shared_builtins[] =
    " FILE FUNCTION LINE abort abs add_overflow alloca assume_aligned bswap16 bswap32 bswap64"
    " choose_expr classify_type clrsb clz clzl clzll constant_p ctz ctzl ctzll dynamic_object_size"
    " expect expect_with_probability fabs fabsf ffs ffsl ffsll fpclassify frame_address huge_val"
    " huge_valf inf inff isfinite isinf isnan isnormal memchr memcmp memcpy memmove memset"
    " mul_overflow nan nanf object_size offsetof parity popcount popcountl popcountll prefetch"
    " return_address sadd_overflow signbit smul_overflow sqrt ssub_overflow strcmp strlen"
    " sub_overflow trap uadd_overflow umul_overflow umull_overflow umulll_overflow unreachable"
    " usub_overflow va_copy va_end va_start ";

static const char shared_atomics[] =
    " __atomic_add_fetch __atomic_compare_exchange_n __atomic_exchange_n __atomic_fetch_add"
    " __atomic_fetch_sub __atomic_load_n __atomic_store_n __atomic_sub_fetch __atomic_thread_fence"
    " __sync_add_and_fetch __sync_bool_compare_and_swap __sync_fetch_and_add __sync_synchronize"
    " __sync_val_compare_and_swap ";

static const char declspecs[] = " align allocator deprecated dllexport dllimport noalias noinline"
                                " noreturn nothrow restrict selectany thread ";

static const FeatureAnswer yes = {.value = 1, .is_certain = true};
static const FeatureAnswer no = {.is_certain = true};
static const FeatureAnswer unknown = {0};

static FeatureAnswer has_builtin(const char *name)
{
    if (starts_with(name, "__builtin_"))
        return has_word(shared_builtins, name + strlen("__builtin_")) ? yes : unknown;
    return has_word(shared_atomics, name) ? yes : unknown;
}

/* A standard attribute answers with the date of its wording. */
static FeatureAnswer has_cxx_attribute(const char *name)
{
    static const struct {
        const char *name;
        unsigned date;
    } standard[] = {{"noreturn", 200809},     {"deprecated", 201309}, {"fallthrough", 201603},
                    {"maybe_unused", 201603}, {"likely", 201803},     {"unlikely", 201803},
                    {"nodiscard", 201907}};
    for (size_t i = 0; i < COUNT_OF(standard); i++)
        if (same_string(name, standard[i].name))
            return (FeatureAnswer){standard[i].date, true};
    return unknown;
}

static FeatureAnswer has_gnu_attribute(const Target *target, const char *name)
{
    /* Microsoft's compiler has none. */
    if (is_microsoft_dialect(target))
        return unknown;
    if (has_word(" dllexport dllimport ", name))
        return target->system == SYSTEM_WINDOWS ? yes : no;
    /* Only the branch that uses one of these shows that a layout is in doubt. */
    if (has_word(" ext_vector_type ms_struct scalar_storage_order ", name))
        return (FeatureAnswer){.value = 1};
    return has_word(shared_attributes, name) ? yes : unknown;
}

FeatureAnswer ask_for_feature(Preprocessor *pp, const Token *question, const Tokens *operand)
{
    const Target *target = pp->options.target;
    if (!operand->count)
        return unknown;
    const Token *last = vec_last(operand);
    const char *name = attribute_name(pp->names, last);
    bool is_plain = operand->count == 1;
    bool is_gnu =
        operand->count == 3 && same_string(attribute_name(pp->names, operand->items), "gnu");
    switch (question->word) {
    case WORD_HAS_ATTRIBUTE:
        return is_plain ? has_gnu_attribute(target, name) : unknown;
    case WORD_HAS_BUILTIN:
        return is_microsoft_dialect(target) ? unknown : has_builtin(last->name->text);
    case WORD_HAS_CXX_ATTRIBUTE:
        if (!pp->options.is_cxx)
            return unknown;
        if (is_plain)
            return has_cxx_attribute(name);
        return is_gnu ? has_gnu_attribute(target, name) : unknown;
    case WORD_HAS_DECLSPEC:
        if (target->system != SYSTEM_WINDOWS)
            return no;
        return has_word(declspecs, name) ? yes : unknown;
    case WORD_HAS_FEATURE:
        /* These need a flag or another language. */
        if (ends_with(name, "_sanitizer") || starts_with(name, "objc_") ||
            has_word(" blocks modules ", name) ||
            (starts_with(name, "cxx_") && !pp->options.is_cxx))
            return no;
        return unknown;
    default:
        return unknown;
    }
}
