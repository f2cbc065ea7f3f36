#include "abicheck/model/cxx_symbol.h"

#include "abicheck/model/cxx_name.h"
#include "abicheck/model/cxx_spelling.h"
#include "abicheck/model/demangle.h"

bool is_compiler_made(const char *symbol)
{
    return starts_with(symbol, "_ZT") || starts_with(symbol, "_ZGV") || starts_with(symbol, "_ZGR");
}

bool is_function_local(const char *symbol)
{
    return starts_with(symbol, "_ZZ") ||
           (is_compiler_made(symbol) && symbol[3] && symbol[4] == 'Z');
}

bool is_standard_symbol(const char *symbol)
{
    Arena scratch = {0};
    bool is_standard = starts_with(symbol, "_Z") && is_standard_name(name_family(&scratch, symbol));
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

bool has_variants(Arena *arena, const char *symbol)
{
    CxxName name = cxx_name_of_symbol(arena, symbol);
    return name.role == CXX_ITSELF && name.is_function &&
           (name.own[0] == '~' || same_string(name.own, unscoped_name(cxx_scope_of(arena, &name))));
}

bool are_variants(const char *first, const char *second)
{
    size_t at = 0;
    while (first[at] && first[at] == second[at])
        at++;
    return starts_with(first, "_ZN") && at && (first[at - 1] == 'C' || first[at - 1] == 'D') &&
           is_digit(first[at]) && is_digit(second[at]) &&
           same_string(first + at + 1, second + at + 1);
}
