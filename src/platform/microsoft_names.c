/*
 * A name is `?`, its parts from the innermost out, and then its kind and type:
 *
 *     ?level@Gauge@yard@@QEBAHH@Z     yard::Gauge::level(int) const
 *
 * Q is a public method, EB a const `this`, A the convention, and H the result and the parameter. A
 * digit repeats one of the first ten names, or in a list of parameters one of the first ten types.
 * A template's arguments start both counts anew.
 */
#include "abicheck/platform/microsoft_names.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/text.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_REPEATED = 10, DEEPEST = 128, MOST_BYTES_MADE = 4 << 20 };

typedef struct Repeats {
    const char *names[MOST_REPEATED], *types[MOST_REPEATED];
    unsigned name_count, type_count;
} Repeats;

typedef struct Demangler {
    Arena *arena;
    const char *at;
    Repeats repeats;
    size_t bytes_made;
    unsigned depth;
    bool has_failed, is_local;
} Demangler;

/* A type as the two texts between which a declarator goes: `int (*` and `)(long)`. */
typedef struct Spelling {
    const char *before, *after;
    bool needs_brackets; /* around a pointer to it */
} Spelling;

static const char *fail(Demangler *demangler)
{
    demangler->has_failed = true;
    demangler->at = "";
    return "";
}

static const char *join_list(Demangler *demangler, const char *const *parts)
{
    if (demangler->has_failed)
        return "";
    const char *text = arena_concat_list(demangler->arena, parts);
    demangler->bytes_made += strlen(text);
    return demangler->bytes_made > MOST_BYTES_MADE ? fail(demangler) : text;
}

#define JOIN(demangler, ...) join_list(demangler, (const char *const[]){__VA_ARGS__, NULL})

static bool accept(Demangler *demangler, const char *code)
{
    bool is_there = starts_with(demangler->at, code);
    demangler->at += is_there ? strlen(code) : 0;
    return is_there;
}

static char take(Demangler *demangler)
{
    if (*demangler->at)
        return *demangler->at++;
    return *fail(demangler);
}

/*
 * A digit stands for 1 to 10. Other numbers are hexadecimal, in the letters A to P, up to an `@`.
 */
static int64_t take_number(Demangler *demangler)
{
    bool is_negative = accept(demangler, "?");
    uint64_t value = 0;
    if (is_digit(*demangler->at)) {
        value = (uint64_t)(take(demangler) - '0') + 1;
    } else {
        while (*demangler->at >= 'A' && *demangler->at <= 'P')
            value = value << 4 | (uint64_t)(take(demangler) - 'A');
        if (!accept(demangler, "@"))
            fail(demangler);
    }
    return (int64_t)(is_negative ? 0 - value : value);
}

static const char *number_text(Demangler *demangler)
{
    return arena_printf(demangler->arena, "%" PRId64, take_number(demangler));
}

static void skip_numbers(Demangler *demangler, unsigned count)
{
    while (count--)
        take_number(demangler);
}

static const char *remember_name(Demangler *demangler, const char *name)
{
    Repeats *repeats = &demangler->repeats;
    for (unsigned i = 0; i < repeats->name_count; i++)
        if (same_string(repeats->names[i], name))
            return name;
    if (repeats->name_count < MOST_REPEATED)
        repeats->names[repeats->name_count++] = name;
    return name;
}

static const char *take_word(Demangler *demangler)
{
    const char *start = demangler->at;
    size_t length = strcspn(start, "@");
    if (!length || !start[length])
        return fail(demangler);
    demangler->at += length + 1;
    return remember_name(demangler, arena_substring(demangler->arena, start, length));
}

/* The names that only their class or their type completes. */
static const char constructor[] = "?0";
static const char destructor[] = "?1";
static const char conversion[] = "?B";

static const char *take_operator(Demangler *demangler)
{
    /* By the codes 0 to 9 and A to Z: alone, after `_` and after `__`. */
    static const char plain[] = "? ? new delete = >> << ! == != [] ? -> * ++ -- - + & ->* / % < <= "
                                "> >= , () ~ ^ | && || *= += -=";
    static const char *const lists[] = {
        plain,
        "/= %= >>= <<= &= |= ^= ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? new[] delete[]",
        "? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? co_await <=>"};
    if (accept(demangler, "0"))
        return constructor;
    if (accept(demangler, "1"))
        return destructor;
    if (accept(demangler, "B"))
        return conversion;
    if (accept(demangler, "__K"))
        return JOIN(demangler, "operator\"\" ", take_word(demangler));
    size_t list = accept(demangler, "_");
    list += list && accept(demangler, "_");
    char code = take(demangler);
    Strings signs = split_string(demangler->arena, lists[list], " ");
    size_t index = (size_t)(is_digit(code) ? code - '0' : code - 'A' + 10);
    if (index >= signs.count || *signs.items[index] == '?')
        return fail(demangler);
    return JOIN(demangler, is_lower(*signs.items[index]) ? "operator " : "operator",
                signs.items[index]);
}

static Spelling take_type(Demangler *demangler);
static MicrosoftName take_symbol(Demangler *demangler);

static const char *type_text(Demangler *demangler)
{
    Spelling type = take_type(demangler);
    return JOIN(demangler, type.before, type.needs_brackets ? " " : "", type.after);
}

/* NULL for an empty pack. */
static const char *take_argument(Demangler *demangler)
{
    if (accept(demangler, "$S") || accept(demangler, "$$V") || accept(demangler, "$$$V") ||
        accept(demangler, "$$Z"))
        return NULL;
    /* The type of an `auto` parameter comes before its value. */
    bool is_auto = accept(demangler, "$M");
    if (is_auto)
        take_type(demangler);
    if (!is_auto && (demangler->at[0] != '$' || demangler->at[1] == '$'))
        return type_text(demangler);
    accept(demangler, "$");
    char kind = take(demangler);
    if (kind == '0')
        return number_text(demangler);
    if (kind == 'F' || kind == 'G') {
        const char *offset = number_text(demangler);
        skip_numbers(demangler, kind == 'F' ? 1 : 2);
        return offset;
    }
    if (!kind || !strchr("1EHIJ", kind) || !accept(demangler, "?"))
        return fail(demangler);
    const char *signature = take_symbol(demangler).signature;
    skip_numbers(demangler, kind >= 'H' ? (unsigned)(kind - 'G') : 0);
    return JOIN(demangler, kind == 'E' ? "" : "&", signature);
}

/* A part of a name, and its template arguments or "". */
typedef struct Part {
    const char *name, *arguments;
} Part;

static Part take_template(Demangler *demangler)
{
    Repeats outer = demangler->repeats;
    demangler->repeats = (Repeats){0};
    Part part = {accept(demangler, "?") ? take_operator(demangler) : take_word(demangler), ""};
    while (!demangler->has_failed && !accept(demangler, "@")) {
        const char *argument = take_argument(demangler);
        if (argument)
            part.arguments = JOIN(demangler, part.arguments, *part.arguments ? ", " : "", argument);
    }
    part.arguments = JOIN(demangler, ends_with(part.name, "<") ? " <" : "<", part.arguments,
                          ends_with(part.arguments, ">") ? " >" : ">");
    demangler->repeats = outer;
    return part;
}

static const char *take_part(Demangler *demangler)
{
    if (is_digit(*demangler->at)) {
        unsigned index = (unsigned)(take(demangler) - '0');
        const char *name = index < demangler->repeats.name_count ? demangler->repeats.names[index]
                                                                 : fail(demangler);
        return starts_with(name, "A0x") ? "(anonymous namespace)" : name;
    }
    if (accept(demangler, "?$")) {
        Part part = take_template(demangler);
        return remember_name(demangler, JOIN(demangler, part.name, part.arguments));
    }
    if (!accept(demangler, "?"))
        return take_word(demangler);
    if (starts_with(demangler->at, "A0x")) {
        take_word(demangler);
        return "(anonymous namespace)";
    }
    /* A numbered block of a function. */
    take_number(demangler);
    const char *function =
        accept(demangler, "??") ? take_symbol(demangler).signature : fail(demangler);
    demangler->is_local = true;
    return function;
}

/* Returns `a::b::`, and the `b` in `*innermost`. */
static const char *take_scopes(Demangler *demangler, const char **innermost)
{
    const char *scopes = "";
    while (!demangler->has_failed && !accept(demangler, "@")) {
        const char *part = take_part(demangler);
        if (innermost && !*scopes)
            *innermost = part;
        scopes = JOIN(demangler, part, "::", scopes);
    }
    return scopes;
}

static const char *take_type_name(Demangler *demangler)
{
    bool was_local = demangler->is_local;
    const char *own = take_part(demangler);
    const char *name = JOIN(demangler, take_scopes(demangler, NULL), own);
    demangler->is_local = was_local;
    return name;
}

static const char *qualifier_text(Demangler *demangler, int bits)
{
    static const char *const words[] = {"", " const", " volatile", " const volatile"};
    return bits >= 0 && bits < (int)COUNT_OF(words) ? words[bits] : fail(demangler);
}

/* __ptr64, __restrict and __unaligned. */
static void skip_pointer_marks(Demangler *demangler)
{
    demangler->at += strspn(demangler->at, "EIF");
}

static const char *take_parameters(Demangler *demangler)
{
    Repeats *repeats = &demangler->repeats;
    const char *list = "";
    if (accept(demangler, "X"))
        return list;
    while (!demangler->has_failed && !accept(demangler, "@")) {
        const char *start = demangler->at;
        const char *type = NULL;
        if (accept(demangler, "Z"))
            return JOIN(demangler, list, *list ? ", ..." : "...");
        if (is_digit(*start)) {
            unsigned index = (unsigned)(take(demangler) - '0');
            type = index < repeats->type_count ? repeats->types[index] : fail(demangler);
        } else {
            type = type_text(demangler);
            if (!demangler->has_failed && demangler->at - start > 1 &&
                repeats->type_count < MOST_REPEATED)
                repeats->types[repeats->type_count++] = type;
        }
        list = JOIN(demangler, list, *list ? ", " : "", type);
    }
    return list;
}

typedef struct Function {
    Spelling result;
    const char *call; /* (int) const */
    bool is_noexcept;
} Function;

static Function take_function(Demangler *demangler, bool has_this)
{
    const char *qualifiers = "";
    if (has_this) {
        skip_pointer_marks(demangler);
        const char *reference = accept(demangler, "G") ? " &" : "";
        reference = accept(demangler, "H") ? " &&" : reference;
        qualifiers = JOIN(demangler, qualifier_text(demangler, take(demangler) - 'A'), reference);
    }
    take(demangler); /* the calling convention */
    Function function = {.result = accept(demangler, "@") ? (Spelling){"", "", false}
                                                          : take_type(demangler)};
    function.call = JOIN(demangler, "(", take_parameters(demangler), ")", qualifiers);
    function.is_noexcept = accept(demangler, "_E");
    if (!function.is_noexcept && !accept(demangler, "Z"))
        fail(demangler);
    return function;
}

static Spelling take_function_type(Demangler *demangler, bool has_this)
{
    Function function = take_function(demangler, has_this);
    return (Spelling){function.result.before,
                      JOIN(demangler, function.call, function.is_noexcept ? " noexcept" : "",
                           function.result.after),
                      true};
}

static Spelling qualified(Demangler *demangler, const char *qualifiers, Spelling type)
{
    if (!ends_with(type.before, qualifiers))
        type.before = JOIN(demangler, type.before, qualifiers);
    return type;
}

static Spelling take_qualified_type(Demangler *demangler)
{
    const char *qualifiers = qualifier_text(demangler, take(demangler) - 'A');
    return qualified(demangler, qualifiers, take_type(demangler));
}

static Spelling take_pointer(Demangler *demangler, const char *mark)
{
    const char *owner = NULL;
    Spelling target;
    skip_pointer_marks(demangler);
    if (accept(demangler, "6")) {
        target = take_function_type(demangler, false);
    } else if (accept(demangler, "8")) {
        owner = take_type_name(demangler);
        target = take_function_type(demangler, true);
    } else if (*demangler->at >= 'Q') {
        const char *qualifiers = qualifier_text(demangler, take(demangler) - 'Q');
        owner = take_type_name(demangler);
        target = qualified(demangler, qualifiers, take_type(demangler));
    } else {
        target = take_qualified_type(demangler);
    }
    mark = owner ? JOIN(demangler, target.needs_brackets ? "" : " ", owner, "::", mark) : mark;
    if (!target.needs_brackets)
        return (Spelling){JOIN(demangler, target.before, mark), target.after, false};
    return (Spelling){JOIN(demangler, target.before, " (", mark),
                      JOIN(demangler, ")", target.after), false};
}

static Spelling take_array(Demangler *demangler)
{
    const char *bounds = "";
    for (int64_t count = take_number(demangler); count > 0 && !demangler->has_failed; count--) {
        const char *bound = number_text(demangler);
        bounds = JOIN(demangler, bounds, "[", same_string(bound, "0") ? "" : bound, "]");
    }
    Spelling element = take_type(demangler);
    return (Spelling){element.before, JOIN(demangler, bounds, element.after), true};
}

static const char *take_named_type(Demangler *demangler)
{
    static const struct {
        const char *code, *name;
    } builtins[] = {{"X", "void"},
                    {"D", "char"},
                    {"C", "signed char"},
                    {"E", "unsigned char"},
                    {"F", "short"},
                    {"G", "unsigned short"},
                    {"H", "int"},
                    {"I", "unsigned int"},
                    {"J", "long"},
                    {"K", "unsigned long"},
                    {"M", "float"},
                    {"N", "double"},
                    {"O", "long double"},
                    {"_N", "bool"},
                    {"_J", "long long"},
                    {"_K", "unsigned long long"},
                    {"_L", "__int128"},
                    {"_M", "unsigned __int128"},
                    {"_W", "wchar_t"},
                    {"_Q", "char8_t"},
                    {"_S", "char16_t"},
                    {"_U", "char32_t"},
                    {"_P", "auto"},
                    {"_T", "decltype(auto)"},
                    {"$$T", "decltype(nullptr)"}};
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (accept(demangler, builtins[i].code))
            return builtins[i].name;
    /* A union, a struct, a class, an enum, an alias template, and a result that is deduced. */
    bool is_named = accept(demangler, "T") || accept(demangler, "U") || accept(demangler, "V") ||
                    accept(demangler, "W4") || accept(demangler, "$$Y") || accept(demangler, "?");
    return is_named ? take_type_name(demangler) : fail(demangler);
}

static Spelling take_any_type(Demangler *demangler)
{
    char code = *demangler->at;
    if (code >= 'P' && code <= 'S')
        return take_pointer(demangler,
                            JOIN(demangler, "*", qualifier_text(demangler, take(demangler) - 'P')));
    if (accept(demangler, "A") || accept(demangler, "B"))
        return take_pointer(demangler, "&");
    if (accept(demangler, "$$Q") || accept(demangler, "$$R"))
        return take_pointer(demangler, "&&");
    if (accept(demangler, "Y") || accept(demangler, "$$BY"))
        return take_array(demangler);
    if (accept(demangler, "$$A6"))
        return take_function_type(demangler, false);
    if (accept(demangler, "$$A8@@"))
        return take_function_type(demangler, true);
    if (accept(demangler, "$$C") ||
        (code == '?' && is_upper(demangler->at[1]) && accept(demangler, "?")))
        return take_qualified_type(demangler);
    return (Spelling){take_named_type(demangler), "", false};
}

static Spelling take_type(Demangler *demangler)
{
    if (++demangler->depth > DEEPEST)
        fail(demangler);
    Spelling type = take_any_type(demangler);
    demangler->depth--;
    return type;
}

/* After the storage class. The qualifiers of the variable follow its type. */
static void skip_variable_type(Demangler *demangler)
{
    take_type(demangler);
    skip_pointer_marks(demangler);
    if (take(demangler) >= 'Q')
        take_type_name(demangler);
}

/*
 * Returns whether the function has a `this`. Each of the three kinds of access has eight letters,
 * two each for a method, a static one, a virtual one and a thunk.
 */
static bool take_function_kind(Demangler *demangler, bool *is_thunk)
{
    accept(demangler, "$$J0");
    if (accept(demangler, "$")) {
        unsigned offsets = accept(demangler, "R") ? 4 : 2;
        take(demangler);
        skip_numbers(demangler, offsets);
        return *is_thunk = true;
    }
    char code = take(demangler);
    int kind = code >= 'Y' ? 1 : (code - 'A') % 8 / 2;
    *is_thunk = kind == 3;
    skip_numbers(demangler, *is_thunk);
    return kind != 1;
}

static MicrosoftName take_table(Demangler *demangler, const char *introduction)
{
    MicrosoftName name = {CXX_CLASS_TABLE, introduction, take_type_name(demangler), ""};
    take(demangler);
    take(demangler);
    while (!demangler->has_failed && !accept(demangler, "@"))
        name.remark = JOIN(demangler, name.remark, " as a ", take_type_name(demangler));
    return name;
}

/* The functions that the compiler writes around a destructor or a constructor. */
static const char *take_helper(Demangler *demangler, const char **introduction)
{
    static const struct {
        const char *code, *name, *introduction;
    } helpers[] = {{"?_D", destructor, "complete destructor for "},
                   {"?_E", destructor, "vector deleting destructor for "},
                   {"?_G", destructor, "deleting destructor for "},
                   {"?_F", constructor, "default constructor closure for "},
                   {"?_O", constructor, "copy constructor closure for "}};
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        if (accept(demangler, helpers[i].code)) {
            *introduction = helpers[i].introduction;
            return helpers[i].name;
        }
    }
    return NULL;
}

static MicrosoftName take_declaration(Demangler *demangler)
{
    MicrosoftName name = {CXX_ITSELF, "", "", ""};
    Part own = {take_helper(demangler, &name.introduction), ""};
    if (!own.name && accept(demangler, "?$"))
        own = take_template(demangler);
    else if (!own.name)
        own.name = accept(demangler, "?") ? take_operator(demangler) : take_part(demangler);
    const char *class = "";
    const char *scopes = take_scopes(demangler, &class);
    if (own.name == constructor || own.name == destructor)
        own.name = JOIN(demangler, own.name == destructor ? "~" : "",
                        arena_substring(demangler->arena, class, strcspn(class, "<")));
    const char *call = "";
    if (is_digit(*demangler->at)) {
        if (take(demangler) <= '4')
            skip_variable_type(demangler);
    } else {
        bool is_thunk = false;
        Function function = take_function(demangler, take_function_kind(demangler, &is_thunk));
        call = function.call;
        name.introduction = is_thunk ? "thunk to " : name.introduction;
        if (own.name == conversion)
            own.name = JOIN(demangler, "operator ", function.result.before, function.result.after);
    }
    name.role = *name.introduction ? CXX_COMPANION : CXX_ITSELF;
    name.signature = JOIN(demangler, scopes, own.name, own.arguments, call);
    return name;
}

static MicrosoftName take_symbol(Demangler *demangler)
{
    MicrosoftName name;
    if (++demangler->depth > DEEPEST)
        fail(demangler);
    if (accept(demangler, "?_7") || accept(demangler, "?_S")) {
        name = take_table(demangler, "vtable for ");
    } else if (accept(demangler, "?_8")) {
        name = take_table(demangler, "table of virtual bases for ");
    } else if (accept(demangler, "?_B") || accept(demangler, "?__J")) {
        name = (MicrosoftName){CXX_LOCAL, "guard variable for ",
                               JOIN(demangler, take_scopes(demangler, NULL), "statics"), ""};
        demangler->at = "";
    } else {
        name = take_declaration(demangler);
    }
    demangler->depth--;
    return name;
}

MicrosoftName demangle_microsoft(Arena *arena, const char *symbol)
{
    Demangler demangler = {.arena = arena, .at = symbol};
    if (strlen(symbol) > LIMIT_NAME_BYTES || !accept(&demangler, "?"))
        return (MicrosoftName){0};
    MicrosoftName name = take_symbol(&demangler);
    name.role = demangler.is_local ? CXX_LOCAL : name.role;
    return demangler.has_failed || *demangler.at ? (MicrosoftName){0} : name;
}
