#include "abicheck/platform/cxx_abi.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/microsoft_names.h"

#include <string.h>

static CxxName read_microsoft_name(Arena *arena, const char *symbol)
{
    MicrosoftName parts = demangle_microsoft(arena, symbol);
    CxxName name = parts.role ? cxx_name_of_signature(arena, parts.signature) : (CxxName){0};
    name.role = parts.role;
    return name;
}

static const char *microsoft_family(Arena *arena, const char *symbol)
{
    MicrosoftName parts = demangle_microsoft(arena, symbol);
    const char *name = parts.role ? parts.signature : "";
    size_t length = strcspn(name, ":<( ");
    if (!length || (name[length] != ':' && parts.role != CXX_CLASS_TABLE))
        return GLOBAL_FAMILY;
    return arena_concat(arena, arena_substring(arena, name, length), "::");
}

static CxxRole microsoft_role(const char *symbol)
{
    Arena scratch = {0};
    CxxRole role = demangle_microsoft(&scratch, symbol).role;
    arena_release(&scratch);
    return role;
}

static bool is_microsoft_table(const char *symbol)
{
    return microsoft_role(symbol) == CXX_CLASS_TABLE;
}

static bool is_microsoft_made(const char *symbol)
{
    CxxRole role = microsoft_role(symbol);
    return role == CXX_CLASS_TABLE || role == CXX_COMPANION;
}

static bool is_microsoft_local(const char *symbol)
{
    return microsoft_role(symbol) == CXX_LOCAL;
}

const CxxAbi microsoft_abi = {"?",
                              "??_7",
                              read_microsoft_name,
                              microsoft_family,
                              is_microsoft_made,
                              is_microsoft_table,
                              is_microsoft_local,
                              .destructor_slots = 1,
                              .imports_inline_code = true,
                              .names_hold_access = true};

const CxxAbi *mangler_of(const char *symbol)
{
    if (starts_with(symbol, itanium_abi.mangling_prefix))
        return &itanium_abi;
    return starts_with(symbol, microsoft_abi.mangling_prefix) ? &microsoft_abi : NULL;
}

CxxName cxx_name_of_symbol(Arena *arena, const char *symbol)
{
    const CxxAbi *abi = mangler_of(symbol);
    CxxName name = abi ? abi->read_name(arena, symbol) : (CxxName){0};
    return name.role ? name : (CxxName){.plain = symbol, .own = symbol, .key = symbol};
}

bool is_vtable(const char *symbol)
{
    return is_mangled(symbol) && starts_with(symbol, mangler_of(symbol)->vtable_prefix);
}

bool is_class_table(const char *symbol)
{
    return is_mangled(symbol) && mangler_of(symbol)->is_class_table(symbol);
}

bool is_compiler_made(const char *symbol)
{
    return is_mangled(symbol) && mangler_of(symbol)->is_compiler_made(symbol);
}

bool is_function_local(const char *symbol)
{
    return is_mangled(symbol) && mangler_of(symbol)->is_function_local(symbol);
}

const char *name_family(Arena *arena, const char *name)
{
    if (is_mangled(name))
        return mangler_of(name)->family(arena, name);
    size_t length = strspn(name, "_");
    bool starts_upper = is_upper(name[length]);
    while (starts_upper && is_upper(name[length]))
        length++;
    while (is_lower(name[length]) || is_digit(name[length]))
        length++;
    return arena_printf(arena, "%.*s*", (int)(length + (name[length] == '_')), name);
}

bool is_standard_symbol(const char *symbol)
{
    Arena scratch = {0};
    bool is_standard = is_mangled(symbol) && is_standard_name(name_family(&scratch, symbol));
    arena_release(&scratch);
    return is_standard;
}

bool is_from_standard_library(const Symbol *symbol)
{
    if (!is_standard_symbol(symbol->name))
        return false;
    if (symbol->is_weak)
        return true;
    Arena scratch = {0};
    const char *signature = demangled_without_result(&scratch, symbol->name);
    const char *name = arena_substring(&scratch, signature, strcspn(signature, "("));
    Strings arguments = own_names_in(&scratch, name + strcspn(name, "<"));
    bool is_specialized = false;
    vec_each (argument, &arguments)
        is_specialized |= **argument != '_' && !starts_with(*argument, "operator");
    arena_release(&scratch);
    return !is_specialized;
}

const char *type_name_of_table(Arena *arena, const char *symbol)
{
    const char *title = demangled(arena, symbol);
    const char *rest = strstr(title, " for ");
    rest = rest ? rest + strlen(" for ") : title;
    if (strstr(rest, " as a "))
        rest = arena_substring(arena, rest, (size_t)(strstr(rest, " as a ") - rest));
    /* These have abbreviations of their own, which the demangler keeps. */
    if (has_word(" std::istream std::ostream std::iostream ", rest))
        return arena_printf(arena, "std::basic_%s<char, std::char_traits<char>>",
                            unscoped_name(rest));
    /* Debug info has no ABI tags. */
    Text name = {.arena = arena};
    for (const char *tag; (tag = strstr(rest, "[abi:")) && strchr(tag, ']');
         rest = strchr(tag, ']') + 1)
        text_append(&name, rest, (size_t)(tag - rest));
    text_add(&name, rest);
    return plain_cxx_name(arena, text_string(&name));
}
