#include "abicheck/platform/itanium.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/demangle.h"

#include <stdlib.h>
#include <string.h>

static CxxRole role_of(const char *symbol)
{
    const char *at = symbol + strlen("_Z");
    if (at[0] == 'Z')
        return CXX_LOCAL;
    if (starts_with(at, "GT") || (at[0] == 'T' && at[1] && strchr("hvc", at[1])))
        return CXX_COMPANION;
    if (at[0] == 'T' && at[1] && strchr("VTIS", at[1]))
        return at[2] == 'Z' ? CXX_LOCAL : CXX_CLASS_TABLE;
    return at[0] == 'T' || at[0] == 'G' ? CXX_LOCAL : CXX_ITSELF;
}

/* What follows `vtable for` or `thunk to`. */
static const char *after_introduction(const char *text)
{
    for (const char *at = text; (at = strchr(at, ' ')); at++)
        if (starts_with(at, " for ") || starts_with(at, " to "))
            return strchr(at + 1, ' ') + 1;
    return text;
}

/* The outermost name is spelled out at the start of a mangled one, so the
 * demangler, which would take most of the time on a library of many exports, is
 * not needed. */
static const char *family_of(Arena *arena, const char *symbol)
{
    const char *at = symbol + strlen("_Z");
    bool is_special = *at == 'T' || *at == 'G';
    if (at[0] == 'T' && (at[1] == 'h' || at[1] == 'v'))
        at += 2 + strspn(at + 2, "n0123456789_");
    else if (is_special && at[1])
        at += 2;
    at += strspn(at, is_special ? "ZPK" : "Z");
    bool is_nested = *at == 'N';
    at += is_nested ? 1 + strspn(at + 1, "KVrRO") : 0;
    if (at[0] == 'S' && is_lower(at[1]))
        return "std::";
    char *end = NULL;
    size_t length = is_digit(*at) ? strtoul(at, &end, 10) : 0;
    if (!(is_nested || is_special) || !length || strnlen(end, length) < length)
        return GLOBAL_FAMILY;
    return arena_concat(arena, arena_substring(arena, end, length), "::");
}

static bool is_table(const char *symbol)
{
    return starts_with(symbol, "_ZT") && symbol[3] && strchr("VITS", symbol[3]);
}

static bool is_made(const char *symbol)
{
    return starts_with(symbol, "_ZT") || starts_with(symbol, "_ZGV") || starts_with(symbol, "_ZGR");
}

static bool is_local(const char *symbol)
{
    return starts_with(symbol, FUNCTION_LOCAL_PREFIX) ||
           (is_made(symbol) && symbol[3] && symbol[4] == 'Z');
}

const char *function_around(Arena *arena, const char *symbol)
{
    const char *text = demangled_without_result(arena, symbol);
    const char *own = unscoped_name(text);
    return own > text
               ? cxx_name_of_signature(arena, arena_substring(arena, text, scope_length(text)))
                     .plain
               : NULL;
}

const char *thread_initializer_of(Arena *arena, const char *variable)
{
    return starts_with(variable, "_Z")
               ? arena_concat(arena, "_ZTH", variable + strlen("_Z"))
               : arena_printf(arena, "_ZTH%zu%s", strlen(variable), variable);
}

bool serves_typeinfo(const char *import)
{
    return starts_with(import, "_ZTVN10__cxxabiv1") && ends_with(import, "class_type_infoE");
}

bool serves_throwing(const char *import)
{
    return same_string(import, "__cxa_throw");
}

bool are_variants(const char *first, const char *second)
{
    size_t at = shared_length(first, second);
    return starts_with(first, "_ZN") && at && (first[at - 1] == 'C' || first[at - 1] == 'D') &&
           is_digit(first[at]) && is_digit(second[at]) &&
           same_string(first + at + 1, second + at + 1);
}

Strings base_variants_of(Arena *arena, const char *symbol)
{
    Strings variants = {0};
    for (const char *at = symbol; is_nested_name(symbol) && (at = strstr(at + 1, "C1"));) {
        char *variant = arena_string(arena, symbol);
        variant[at - symbol + 1] = '2';
        vec_push(arena, &variants, variant);
    }
    return variants;
}

bool is_global_cxx_name(const char *symbol)
{
    return starts_with(symbol, "_Z") && is_digit(symbol[2]);
}

bool is_nested_name(const char *symbol)
{
    return starts_with(symbol, "_ZN");
}

bool is_typeinfo_of_own_class(const char *symbol)
{
    const char *type = symbol + strlen("_ZTI");
    return is_typeinfo(symbol) && (is_digit(*type) || *type == 'N') && !is_standard_symbol(symbol);
}

static CxxName read_name(Arena *arena, const char *symbol)
{
    const char *text = demangled_without_result(arena, symbol);
    if (text == symbol)
        return (CxxName){0};
    CxxRole role = role_of(symbol);
    CxxName name =
        cxx_name_of_signature(arena, role == CXX_ITSELF ? text : after_introduction(text));
    name.role = role;
    name.is_deleting = name.own[0] == '~' && ends_with(symbol, "D0Ev");
    return name;
}

/* One slot is for destroying, and another for deleting. */
const CxxAbi itanium_abi = {"_Z",    "_ZTV",   read_name, family_of,
                            is_made, is_table, is_local,  .destructor_slots = 2};
