/* Multiplies the alternatives out: `^box_(get|set)s?` becomes `box_get*`, `box_gets*`, `box_set*`
 * and `box_sets*`. The anchors are carried along as marks, and decide at the end where a `*` goes.
 */
#include "abicheck/base/regex_patterns.h"

#include "abicheck/base/text.h"

enum { MOST_PATTERNS = 256, LONGEST_REGEX = 1024, MOST_GROUP_DEPTH = 16 };

#define START "\1"
#define END "\2"

/* An empty list of patterns stands for failure throughout. */
typedef struct Regex {
    Arena *arena;
    const char *at;
    unsigned depth;
} Regex;

static Strings read_alternatives(Regex *regex);

const char *literal_pattern(Arena *arena, const char *name)
{
    Text text = {.arena = arena};
    for (; *name; name++) {
        if (strchr("*?[\\", *name))
            text_add_char(&text, '\\');
        text_add_char(&text, *name);
    }
    return text_string(&text);
}

static Strings only(Regex *regex, const char *pattern)
{
    Strings patterns = {0};
    vec_push(regex->arena, &patterns, pattern);
    return patterns;
}

static Strings read_literal(Regex *regex)
{
    return only(regex, literal_pattern(regex->arena, (char[]){*regex->at++, '\0'}));
}

static Strings read_class(Regex *regex)
{
    bool is_negated = regex->at[1] == '^';
    const char *members = regex->at + 1 + is_negated;
    size_t length = 0;
    while (is_word_char(members[length]) || members[length] == '-' || members[length] == '.')
        length++;
    if (!length || members[length] != ']')
        return (Strings){0};
    regex->at = members + length + 1;
    return only(
        regex, arena_printf(regex->arena, "[%s%.*s]", is_negated ? "!" : "", (int)length, members));
}

static Strings read_group(Regex *regex)
{
    regex->at++;
    if (++regex->depth > MOST_GROUP_DEPTH)
        return (Strings){0};
    Strings patterns = read_alternatives(regex);
    if (*regex->at != ')')
        return (Strings){0};
    regex->at++;
    regex->depth--;
    return patterns;
}

static Strings read_atom(Regex *regex)
{
    switch (*regex->at) {
    case '(':
        return read_group(regex);
    case '[':
        return read_class(regex);
    case '.':
        regex->at++;
        return only(regex, "?");
    case '\\':
        regex->at++;
        return *regex->at && strchr(".*+?()[]{}|^$\\@:", *regex->at) ? read_literal(regex)
                                                                     : (Strings){0};
    default:
        return strchr("*+?{" START END, *regex->at) ? (Strings){0} : read_literal(regex);
    }
}

static Strings read_piece(Regex *regex)
{
    if (*regex->at == '^' || *regex->at == '$')
        return only(regex, *regex->at++ == '^' ? START : END);
    bool is_any = *regex->at == '.';
    Strings atom = read_atom(regex);
    char repeat = *regex->at;
    if (!atom.count || !repeat || !strchr("?*+", repeat))
        return atom;
    regex->at++;
    if (repeat == '?') {
        vec_push(regex->arena, &atom, "");
        return atom;
    }
    if (is_any)
        return only(regex, repeat == '*' ? "*" : "?*");
    /* Anything may follow an end without an anchor, so repeats add nothing there. */
    if (regex->depth || (*regex->at && *regex->at != '|'))
        return (Strings){0};
    return repeat == '*' ? only(regex, "") : atom;
}

static Strings read_sequence(Regex *regex)
{
    Strings starts = only(regex, "");
    while (starts.count && *regex->at && *regex->at != '|' && *regex->at != ')') {
        Strings pieces = read_piece(regex);
        Strings longer = {0};
        if (starts.count * pieces.count > MOST_PATTERNS)
            return longer;
        vec_each (start, &starts)
            vec_each (piece, &pieces)
                vec_push(regex->arena, &longer, arena_printf(regex->arena, "%s%s", *start, *piece));
        starts = longer;
    }
    return starts;
}

static Strings read_alternatives(Regex *regex)
{
    for (Strings all = {0};; regex->at++) {
        Strings some = read_sequence(regex);
        if (!some.count || all.count + some.count > MOST_PATTERNS)
            return (Strings){0};
        vec_append(regex->arena, &all, &some);
        if (*regex->at != '|')
            return all;
    }
}

/* NULL if an anchor is left in the middle. */
static const char *without_anchors(Arena *arena, const char *marked)
{
    const char *body = marked + strspn(marked, START);
    size_t length = strcspn(body, START END);
    if (body[length + strspn(body + length, END)])
        return NULL;
    bool needs_head = body == marked && body[0] != '*';
    bool needs_tail = !body[length] && (!ends_with(body, "*") || ends_with(body, "\\*"));
    return arena_printf(arena, "%s%.*s%s", needs_head ? "*" : "", (int)length, body,
                        needs_tail ? "*" : "");
}

Strings patterns_of_regex(Arena *arena, const char *regex)
{
    if (strlen(regex) > LONGEST_REGEX)
        return (Strings){0};
    Arena scratch = {0};
    Regex reader = {.arena = &scratch, .at = regex};
    Strings marked = read_alternatives(&reader);
    Strings patterns = {0};
    bool is_exact = !*reader.at;
    vec_each (one, &marked) {
        const char *pattern = without_anchors(arena, *one);
        is_exact &= pattern != NULL;
        if (pattern && !strings_contain(&patterns, pattern))
            vec_push(arena, &patterns, pattern);
    }
    arena_release(&scratch);
    return is_exact ? patterns : (Strings){0};
}
