/* Finds what the code in public headers does with members, types and constants. It goes by the
 * tokens next to a name, since a macro's body has no more structure than that. */
#include "parser.h"

#include "abicheck/base/limits.h"

#include <string.h>

typedef struct Code {
    Parser *parser;
    const Token *begin, *end;
} Code;

static unsigned word_at(const Code *code, const Token *token)
{
    return token >= code->begin && token < code->end ? token->word : ';';
}

static bool is_name_at(const Code *code, const Token *token)
{
    return token >= code->begin && token < code->end && token_is_name(token);
}

static void note_use(const Code *code, CodeUse use, const char *name)
{
    map_add(code->parser->arena, &code->parser->unit->code_uses.names[use], name, NULL);
}

static bool is_only_cleared(const Code *code, const Token *member)
{
    const Token *token = member + 1;
    while (word_at(code, token) == '[')
        token = token_after_group(token);
    if (word_at(code, token) != '=')
        return false;
    /* As in `a->x = a->y[1] = 0`. */
    while (word_at(code, token) != ';' && word_at(code, token) != ',' && !token_closes(token) &&
           token - member < LIMIT_NESTING)
        token = token_after_group(token);
    return token[-2].word == '=' && token_is(token - 1, "0");
}

/* `T x;`, `sizeof(T)` or `(T){`. */
static bool is_allocated(const Code *code, const Token *name)
{
    unsigned before = word_at(code, name - 1);
    const Token *start = name - (before == WORD_STRUCT || before == WORD_UNION);
    if (word_at(code, start - 1) == '(' && word_at(code, name + 1) == ')')
        return word_at(code, start - 2) == WORD_SIZEOF || word_at(code, name + 2) == '{';
    return is_name_at(code, name + 1) && word_is_one_of(word_at(code, name + 2), ";=[{");
}

static bool is_scaling(unsigned word)
{
    return word == '*' || word == '/' || word == '%' || word == WORD_SHIFT_LEFT;
}

/* The function whose list of arguments has this comma or parenthesis; NULL if there is none. */
static const Token *callee_at(const Code *code, const Token *separator)
{
    int depth = 0;
    for (const Token *token = separator; token > code->begin && separator - token < LIMIT_NESTING;
         token--) {
        depth += token_closes(token) - token_opens(token);
        if (depth < 0)
            return token->word == '(' && token_is_name(token - 1) ? token - 1 : NULL;
    }
    return NULL;
}

/* A constant stands for the tokens from `first` to `last`. */
static void note_operand(const Code *code, const char *name, const Token *first, const Token *last)
{
    while (word_at(code, first - 1) == '(' && word_at(code, last + 1) == ')' &&
           !is_name_at(code, first - 2)) {
        first--;
        last++;
    }
    unsigned before = word_at(code, first - 1);
    unsigned after = word_at(code, last + 1);
    bool is_base = (after == '+' && last + 2 < code->end && last[2].kind != TOKEN_NUMBER) ||
                   (before == '+' && first - 2 >= code->begin && first[-2].kind != TOKEN_NUMBER);
    if (is_scaling(before) || is_scaling(after) || before == '[' || is_base)
        note_use(code, CODE_SIZES_BY, name);
    bool is_argument = (before == '(' || before == ',') && (after == ')' || after == ',');
    const Token *callee = is_argument ? callee_at(code, first - 1) : NULL;
    if (callee && callee->name->binding.object)
        note_use(code, CODE_PASSES, name);
}

/* An expanded macro has left its place on its tokens, and the text there has its name. Returns the
 * last of those tokens. */
static const Token *note_expansion(const Code *code, const Token *first)
{
    const Token *last = first;
    while (last + 1 < code->end && last[1].offset == first->offset)
        last++;
    Location where = here(code->parser, first);
    const char *text = where.file->text + where.offset;
    size_t length = 0;
    while (is_word_char(text[length]))
        length++;
    note_operand(code, name_of(code->parser->pp->names, text, length)->text, first, last);
    return last;
}

void note_code_uses(Parser *parser, const Token *begin, const Token *end, bool is_expanded)
{
    Code code = {parser, begin, end};
    const Token *expanded_to = begin - 1;
    for (const Token *token = begin; token < end; token++) {
        if (is_expanded && token->flags & TOKEN_FROM_MACRO && token > expanded_to)
            expanded_to = note_expansion(&code, token);
        if (!token_is_name(token))
            continue;
        const Name *name = token->name;
        unsigned before = word_at(&code, token - 1);
        if (before == '.' || before == WORD_ARROW) {
            if (!is_only_cleared(&code, token))
                note_use(&code, CODE_READS, name->text);
        } else if (name->binding.value || name->binding.macro) {
            note_operand(&code, name->text, token, token);
        } else if (is_allocated(&code, token)) {
            note_use(&code, CODE_ALLOCATES, name->text);
        }
    }
}
