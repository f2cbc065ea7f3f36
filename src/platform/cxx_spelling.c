#include "abicheck/platform/cxx_spelling.h"

#include "abicheck/base/text.h"

#include <string.h>

enum { DEEPEST_ARGUMENT = 64 };

typedef struct Respelling {
    Text text;
    size_t argument_starts[DEEPEST_ARGUMENT]; /* in `text`, for each open bracket */
    unsigned depth;
} Respelling;

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_word_char(text[length]) || (unsigned char)text[length] >= 0x80)
        length++;
    return length;
}

static bool take_word(const char **at, const char *word)
{
    const char *start = *at + (**at == ' ');
    if (*start != *word || word_length(start) != strlen(word) || !starts_with(start, word))
        return false;
    *at = start + strlen(word);
    return true;
}

static char last_char(const Respelling *out)
{
    return (char)(out->text.length ? out->text.data[out->text.length - 1] : ' ');
}

static void separate(Respelling *out)
{
    if (is_word_char(last_char(out)) || last_char(out) == '>')
        text_add_char(&out->text, ' ');
}

/* The words of an integer type may come in any order. */
static bool respell_integer(Respelling *out, const char **at)
{
    const char *start = *at;
    const char *base = "int";
    unsigned longs = 0;
    bool is_unsigned = false;
    for (bool has_more = true; has_more;) {
        if (take_word(at, "long"))
            longs++;
        else if (take_word(at, "unsigned"))
            is_unsigned = true;
        else if (take_word(at, "short"))
            base = "short";
        else if (take_word(at, "char"))
            base = "char";
        else if (take_word(at, "double"))
            base = "double";
        else if (take_word(at, "__int128"))
            base = "__int128";
        else
            has_more = take_word(at, "int");
    }
    if (*at == start)
        return false;
    if (longs && same_string(base, "double"))
        base = "long double";
    else if (longs)
        base = longs > 1 ? "long long" : "long";
    separate(out);
    text_add(&out->text, is_unsigned ? "unsigned " : "");
    text_add(&out->text, base);
    return true;
}

/* `char const` becomes `const char`. */
static void respell_const(Respelling *out)
{
    static const char word[] = "const ";
    size_t start = out->argument_starts[(out->depth - 1) % DEEPEST_ARGUMENT];
    size_t length = out->text.length - start;
    text_add(&out->text, word);
    memmove(out->text.data + start + strlen(word), out->text.data + start, length);
    memcpy(out->text.data + start, word, sizeof word - 1);
}

static const char *respell_word(Respelling *out, const char *at)
{
    size_t length = word_length(at);
    bool follows_name = is_word_char(last_char(out)) || last_char(out) == '>';
    if (out->depth && follows_name && take_word(&at, "const")) {
        respell_const(out);
    } else if (!respell_integer(out, &at)) {
        separate(out);
        text_append(&out->text, at, is_digit(*at) ? strspn(at, "0123456789") : length);
        at += length;
    }
    return at;
}

static void respell_mark(Respelling *out, char mark)
{
    if (mark == '*' || mark == '&' || mark == '(')
        separate(out);
    text_add_char(&out->text, mark);
    if (mark == ',')
        text_add_char(&out->text, ' ');
    out->depth += mark == '<' || mark == '(';
    out->depth -= out->depth && (mark == '>' || mark == ')');
    if (out->depth && (mark == '<' || mark == '(' || mark == ','))
        out->argument_starts[(out->depth - 1) % DEEPEST_ARGUMENT] = out->text.length;
}

const char *plain_cxx_name(Arena *arena, const char *name)
{
    if (!strchr(name, '<'))
        return name;
    Respelling out = {.text = {.arena = arena}};
    for (const char *at = name; *at;) {
        if (word_length(at))
            at = respell_word(&out, at);
        else if (*at++ != ' ')
            respell_mark(&out, at[-1]);
    }
    return text_string(&out.text);
}

const char *unscoped_name(const char *name)
{
    long depth = 0;
    for (const char *at = name; *at; at++) {
        depth += (*at == '<') - (*at == '>');
        if (!depth && at[0] == ':' && at[1] == ':')
            name = at + 2;
    }
    return name;
}

size_t scope_length(const char *name)
{
    size_t length = (size_t)(unscoped_name(name) - name);
    return length ? length - strlen("::") : 0;
}

/* Past the `>` that closes the `<` at `at`. */
static const char *skip_arguments(const char *at)
{
    long depth = 0;
    do
        depth += (*at == '<') - (*at == '>');
    while (*++at && depth);
    return at;
}

bool same_template(const char *first, const char *second)
{
    while (*first && *first == *second) {
        bool has_arguments = *first == '<';
        first = has_arguments ? skip_arguments(first) : first + 1;
        second = has_arguments ? skip_arguments(second) : second + 1;
    }
    return *first == *second;
}

static bool is_keyword(const char *text)
{
    static const char *const keywords[] = {
        "void",    "bool",     "char",     "short",    "int",      "long",   "float",
        "double",  "signed",   "unsigned", "const",    "volatile", "true",   "false",
        "wchar_t", "char16_t", "char32_t", "__int128", "noexcept", "char8_t"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (take_word(&text, keywords[i]))
            return true;
    return false;
}

/* Moves `*at` past the next such name, and returns its start; NULL at the end. */
static const char *next_own_name(const char **at)
{
    while (**at) {
        const char *start = *at;
        bool is_own = word_length(start) && !is_digit(*start) && !is_standard_name(start) &&
                      !is_keyword(start);
        while (word_length(*at) || **at == ':' || (is_own && **at == '<'))
            *at = **at == '<' ? skip_arguments(*at) : *at + 1;
        if (is_own)
            return start;
        *at += *at == start;
    }
    return NULL;
}

Strings own_names_in(Arena *arena, const char *name)
{
    Strings names = {0};
    for (const char *start; (start = next_own_name(&name));)
        vec_push(arena, &names, arena_substring(arena, start, (size_t)(name - start)));
    return names;
}

const char *without_own_names(Arena *arena, const char *name)
{
    Text text = {.arena = arena};
    const char *rest = name;
    for (const char *start; (start = next_own_name(&name)); rest = name)
        text_append(&text, rest, (size_t)(start - rest));
    text_add(&text, rest);
    return text_string(&text);
}

bool is_standard_name(const char *name)
{
    return name && (starts_with(name, "std::") || starts_with(name, "__gnu_cxx::"));
}
