/*
 * A header and the demangler spell one function differently, so both are reduced to a key:
 *
 *     header      kit::find(const std::string &, Box<4>)
 *     demangler   kit::find[abi:cxx11](std::__cxx11::basic_string<char, std::char_traits<char>,
 *                                      std::allocator<char> > const&, Box<4u>)
 *     key         kit::find(string const&,Box<4>)
 *
 * Nothing is parsed. One pass over the text counts brackets, drops what only one of them writes,
 * and moves each `const` behind its type.
 */
#include "abicheck/platform/cxx_name.h"

#include "abicheck/base/text.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_spelling.h"

#include <string.h>

static const char operator_word[] = "operator";

static const char *word_end(const char *at)
{
    while (is_word_char(*at))
        at++;
    return at;
}

static int bracket_step(char character)
{
    if (character == '<' || character == '(')
        return 1;
    return character == '>' || character == ')' ? -1 : 0;
}

/* From an opening bracket. */
static const char *after_brackets(const char *at)
{
    int depth = 0;
    while (*at && (depth += bracket_step(*at++)) > 0)
        continue;
    return at;
}

static const char *after_abi_tags(const char *at)
{
    while (starts_with(at, "[abi:") && strchr(at, ']'))
        at = strchr(at, ']') + 1;
    return at;
}

static bool starts_default_argument(const char *at)
{
    static const char *const defaults[] = {
        "std::allocator<", "std::char_traits<", "std::less<", "std::default_delete<",
        "std::hash<",      "std::equal_to<",    NULL};
    return listed_prefix(at, defaults) != NULL;
}

/* Turns a final `basic_string<char` into `string`. */
static bool shorten_character_template(Text *key)
{
    static const char prefix[] = "basic_";
    size_t open = key->length;
    while (open && is_word_char(key->data[open - 1]))
        open--;
    bool is_wide = open && same_string(key->data + open - 1, "<wchar_t");
    if (!open || (!is_wide && !same_string(key->data + open - 1, "<char")))
        return false;
    size_t start = --open;
    while (start && is_word_char(key->data[start - 1]))
        start--;
    if (!starts_with(key->data + start, prefix))
        return false;
    const char *stem = arena_substring(key->arena, key->data + start + strlen(prefix),
                                       open - start - strlen(prefix));
    key->length = start;
    text_printf(key, "%s%s", is_wide ? "w" : "", stem);
    return true;
}

static const char *add_key_word(Text *key, const char *at)
{
    static const char *const dropped[] = {"std::", "__cxx11::", "__1::", "_V2::", NULL};
    const char *scope = listed_prefix(at, dropped);
    if (scope)
        return at + strlen(scope);
    const char *end = word_end(at);
    at += starts_with(at, "_IO_FILE") ? strlen("_IO_") : 0;
    if (key->length && is_word_char(key->data[key->length - 1]))
        text_add_char(key, ' ');
    text_append(key, at, is_digit(*at) ? strspn(at, "0123456789") : (size_t)(end - at));
    return end;
}

/* Whether the argument that starts at `at` and those after it all belong to a template. */
static bool is_in_angles(const char *at)
{
    while (*at && bracket_step(*at) >= 0)
        at = bracket_step(*at) ? after_brackets(at) : at + 1;
    return *at == '>';
}

const char *cxx_key(Arena *arena, const char *spelling)
{
    Text key = {.arena = arena};
    /* `const T` becomes `T const`. A bit for each open bracket says that one is waiting. */
    uint64_t waiting = 0;
    for (const char *at = spelling; *(at = after_abi_tags(at));) {
        if (waiting & 1 && strchr("*&,>)([", *at)) {
            add_key_word(&key, "const");
            waiting--;
        }
        if (starts_with(at, "const ") && key.length && strchr("<(,", key.data[key.length - 1])) {
            waiting |= 1;
            at += strlen("const ");
        } else if (is_word_char(*at)) {
            at = add_key_word(&key, at);
        } else if (starts_with(at, ", ") && starts_default_argument(at + 2) && is_in_angles(at)) {
            at = after_brackets(strchr(at, '<'));
        } else {
            if (*at != ' ' && !(*at == '>' && shorten_character_template(&key)))
                text_add_char(&key, *at);
            if (bracket_step(*at))
                waiting = bracket_step(*at) > 0 ? waiting << 1 : waiting >> 1;
            at++;
        }
    }
    return text_string(&key);
}

/* `at` follows the word `operator`. */
static void add_operator(Text *plain, const char *at)
{
    static const char *const angled[] = {"<<=", "<=>", "<<", "<=", "<", NULL};
    if (*at == ' ') {
        size_t length = strcspn(at, "<");
        bool allocates =
            has_word(" new delete ",
                     arena_substring(plain->arena, at + 1, (size_t)(word_end(at + 1) - at - 1)));
        text_add(plain, allocates ? arena_substring(plain->arena, at, length) : " type");
        return;
    }
    const char *sign = listed_prefix(at, angled);
    if (sign) {
        text_add(plain, sign);
        return;
    }
    for (; *at && *at != '<' && at == after_abi_tags(at); at++)
        text_add_char(plain, *at);
}

/* Fills in `plain` and `own`, and notes any template arguments. */
static void strip_name(Arena *arena, const char *at, CxxName *name)
{
    Text plain = {.arena = arena};
    size_t own = 0;
    while (*(at = after_abi_tags(at))) {
        const char *end = is_word_char(*at) ? word_end(at) : at + 1;
        name->has_own_arguments = *at == '<';
        if (name->has_own_arguments) {
            name->has_arguments = true;
            at = after_brackets(at);
            continue;
        }
        text_append(&plain, at, (size_t)(end - at));
        own = *at == ':' ? plain.length : own;
        if (starts_with(at, operator_word) && end == at + strlen(operator_word)) {
            size_t before = plain.length;
            add_operator(&plain, end);
            name->has_own_arguments =
                *end != ' ' && strchr(end + (plain.length - before), '<') != NULL;
            name->has_arguments |= name->has_own_arguments;
            break;
        }
        at = end;
    }
    name->plain = text_string(&plain);
    name->own = name->plain + own;
}

const char *without_template_arguments(Arena *arena, const char *name)
{
    CxxName parts = {0};
    strip_name(arena, name, &parts);
    return parts.plain;
}

/* The `(` of the parameters, which only qualifiers may follow; else NULL. */
static const char *find_parameters(const char *signature)
{
    const char *close = strrchr(signature, ')');
    if (!close || close[1 + strspn(close + 1, " &constvlaie")])
        return NULL;
    int depth = 0;
    for (const char *at = close; at > signature; at--) {
        depth += (*at == ')') - (*at == '(');
        if (!depth)
            return at;
    }
    return NULL;
}

static unsigned count_parameters(const char *open)
{
    unsigned count = open[1] != ')';
    for (const char *at = open + 1; *at && *at != ')';) {
        count += *at == ',';
        at = bracket_step(*at) > 0 ? after_brackets(at) : at + 1;
    }
    return count;
}

CxxName cxx_name_of_signature(Arena *arena, const char *signature)
{
    Arena scratch = {0};
    const char *open = find_parameters(signature);
    const char *head =
        open ? arena_substring(&scratch, signature, (size_t)(open - signature)) : signature;
    const char *key = cxx_key(&scratch, head);
    CxxName name = {.role = CXX_ITSELF, .name_length = strlen(key), .is_function = open != NULL};
    name.key = arena_concat(arena, key, open ? cxx_key(&scratch, open) : "");
    strip_name(&scratch, head, &name);
    const char *plain = arena_string(arena, name.plain);
    name.own = plain + (name.own - name.plain);
    name.plain = plain;
    if (open) {
        name.parameter_count = count_parameters(open);
        name.is_const = strstr(strrchr(open, ')'), "const") != NULL;
    }
    arena_release(&scratch);
    return name;
}

bool may_be_same_overload(const CxxName *declared, const CxxName *other)
{
    bool may_have_pack = strstr(cxx_call_shape(declared), "...)") != NULL;
    return declared->is_function == other->is_function && declared->is_const == other->is_const &&
           (declared->parameter_count == other->parameter_count || may_have_pack);
}

const char *cxx_scope_of(Arena *arena, const CxxName *name)
{
    size_t length = (size_t)(name->own - name->plain);
    return arena_substring(arena, name->plain, length > strlen("::") ? length - strlen("::") : 0);
}

bool patterns_select_symbol(const Strings *patterns, const char *symbol)
{
    bool has_scopes = false;
    vec_each (pattern, patterns)
        has_scopes |= strstr(*pattern, "::") != NULL;
    bool is_selected = matches_any(patterns, symbol);
    if (is_selected || !has_scopes)
        return is_selected;
    Arena scratch = {0};
    CxxName name = is_signature(symbol) ? cxx_name_of_signature(&scratch, symbol)
                                        : cxx_name_of_symbol(&scratch, symbol);
    is_selected = matches_any(patterns, name.plain);
    arena_release(&scratch);
    return is_selected;
}

bool is_constructor_or_destructor(Arena *arena, const CxxName *name)
{
    return name->role == CXX_ITSELF && name->is_function &&
           (name->own[0] == '~' ||
            same_string(name->own, unscoped_name(cxx_scope_of(arena, name))));
}

const char *word_in_source(const CxxName *name)
{
    return starts_with(name->own, operator_word) ? operator_word : name->own + (*name->own == '~');
}

bool is_called_without_name(Arena *arena, const CxxName *name)
{
    return starts_with(name->own, operator_word) || is_constructor_or_destructor(arena, name);
}
