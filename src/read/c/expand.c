/* Macro expansion.
 *
 * A macro's replacement is pushed on a stack and read before the file goes on. While it is there
 * the macro is switched off, and its name, if met, is marked never to expand. That ends every
 * recursion; a budget of tokens ends expansions that are merely enormous.
 *
 * After `#define A B + 1` and `#define B A * 2`, A gives `B + 1`, whose B gives `A * 2`. That A is
 * met while A is on the stack, so the result is `A * 2 + 1`. */
#include "parser.h"
#include "preprocessor.h"

#include "abicheck/base/limits.h"

#include <string.h>

typedef struct MacroCall {
    Macro *macro;
    Token site;
    Tokens tokens; /* the arguments, one after another */
    Tokens result;
    uint32_t *starts; /* of each argument in `tokens`, and of the end */
} MacroCall;

enum { LONGEST_MADE_TOKEN = 1 << 16 };

Tokens borrow_list(Preprocessor *pp)
{
    return pp->spare_lists.count ? pp->spare_lists.items[--pp->spare_lists.count] : (Tokens){0};
}

void return_list(Preprocessor *pp, Tokens list)
{
    list.count = 0;
    vec_push(pp->arena, &pp->spare_lists, list);
}

Token made_token(Preprocessor *pp, Token position, TokenKind kind, const char *spelling)
{
    position.name = name_of_string(pp->names, spelling);
    position.kind = (uint8_t)kind;
    position.word = position.name->word;
    position.flags = (uint8_t)((position.flags | TOKEN_FROM_MACRO) & ~TOKEN_NEVER_EXPAND);
    return position;
}

/* Each use of a macro in the text has a fixed budget. A large unit needs more than any fixed one,
 * so the budget for all uses together grows with the text that has been read. */
bool is_past_budget(const Preprocessor *pp)
{
    return pp->work > LIMIT_TOKENS ||
           pp->unit_work > LIMIT_TOKENS + LIMIT_WORK_PER_BYTE * pp->included_bytes;
}

static bool spend(Preprocessor *pp, const Token *site, size_t tokens)
{
    pp->work += tokens;
    pp->unit_work += tokens;
    if (is_past_budget(pp))
        preprocessor_fail(pp, site, "macro expansion passes the limit of %d tokens", LIMIT_TOKENS);
    return !pp->failed;
}

static void pop_expansion(Preprocessor *pp)
{
    Expansion *top = &pp->expansions.items[--pp->expansions.count];
    if (top->macro) {
        top->macro->is_expanding = false;
        return_list(pp, top->tokens);
    }
}

void read_unexpanded(Preprocessor *pp, Token *token)
{
    if (pp->has_pending) {
        pp->has_pending = false;
        *token = pp->pending;
        return;
    }
    while (pp->expansions.count && !pp->failed) {
        Expansion *top = vec_last(&pp->expansions);
        if (top->next < top->tokens.count) {
            *token = top->tokens.items[top->next++];
            if (token->name->binding.macro && token->name->binding.macro->is_expanding)
                token->flags |= TOKEN_NEVER_EXPAND;
            return;
        }
        if (!top->macro) {
            *token = end_token(pp->names);
            return;
        }
        pop_expansion(pp);
    }
    read_file_token(pp, token);
}

Tokens expand_list(Preprocessor *pp, const Token *tokens, size_t count)
{
    Tokens result = borrow_list(pp);
    if (!count)
        return result;
    if (pp->depth >= LIMIT_NESTING) {
        preprocessor_fail(pp, tokens, "macro calls nest deeper than the limit of %d",
                          LIMIT_NESTING);
        return result;
    }
    size_t outer = pp->expansions.count;
    vec_push(pp->arena, &pp->expansions, (Expansion){.tokens = {(Token *)tokens, count, count}});
    pp->depth++;
    do
        read_expanded(pp, vec_extend(pp->arena, &result));
    while (vec_last(&result)->kind != TOKEN_END);
    result.count--;
    pp->depth--;
    while (pp->expansions.count > outer)
        pop_expansion(pp);
    return result;
}

static bool read_arguments(Preprocessor *pp, MacroCall *call)
{
    const Macro *macro = call->macro;
    uint32_t count = 0;

    for (int depth = 0;;) {
        Token *token = vec_extend(pp->arena, &call->tokens);
        read_unexpanded(pp, token);
        if (token->kind == TOKEN_END || !spend(pp, &call->site, 1)) {
            preprocessor_fail(pp, &call->site, "the call of macro %s is never closed",
                              macro->name->text);
            return false;
        }
        bool takes_rest = macro->is_variadic && count + 1 >= macro->parameter_count;
        if (depth || (token->word != ')' && (token->word != ',' || takes_rest))) {
            depth += nesting_step(token, '(', ')');
            continue;
        }
        call->tokens.count--;
        if (++count <= macro->parameter_count)
            call->starts[count] = (uint32_t)call->tokens.count;
        if (token->word == ')')
            break;
    }
    if (macro->is_variadic && count + 1 == macro->parameter_count)
        call->starts[++count] = (uint32_t)call->tokens.count;
    if (count == macro->parameter_count ||
        (count == 1 && !macro->parameter_count && !call->tokens.count))
        return true;
    preprocessor_fail(pp, &call->site, "macro %s takes %u argument%s, not %u", macro->name->text,
                      macro->parameter_count, plural(macro->parameter_count), count);
    return false;
}

int parameter_index(const Macro *macro, const Token *token)
{
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        if (macro->parameters[i] == token->name)
            return (int)i;
    return -1;
}

static Tokens argument(const MacroCall *call, int index)
{
    size_t count = call->starts[index + 1] - call->starts[index];
    return (Tokens){count ? call->tokens.items + call->starts[index] : NULL, count, count};
}

/* A token of the macro's body takes the position of the macro's use. */
static Token *append_at_site(Preprocessor *pp, MacroCall *call, const Token *token)
{
    Token *placed = vec_extend(pp->arena, &call->result);
    *placed = call->site;
    placed->name = token->name;
    placed->kind = token->kind;
    placed->word = token->word;
    placed->flags = (uint8_t)((call->site.flags & (TOKEN_BETA | TOKEN_DOUBTFUL)) |
                              TOKEN_FROM_MACRO | (token->flags & TOKEN_AFTER_SPACE) |
                              (call->macro->is_doubtful ? TOKEN_DOUBTFUL : 0));
    return placed;
}

static Token stringified(Preprocessor *pp, Token position, Tokens tokens)
{
    Text text = {.arena = pp->arena};
    text_add_char(&text, '"');
    vec_each (token, &tokens) {
        if (!spend(pp, &position, token->name->length / 8))
            break;
        if (token != tokens.items && token->flags & TOKEN_AFTER_SPACE)
            text_add_char(&text, ' ');
        for (const char *c = token->name->text; *c; c++) {
            if (*c == '"' || *c == '\\')
                text_add_char(&text, '\\');
            text_add_char(&text, *c);
        }
    }
    text_add_char(&text, '"');
    return made_token(pp, position, TOKEN_STRING, text.data);
}

/* Joins result[at - 1] and result[at]. What does not make one token stays two. */
static void paste(Preprocessor *pp, MacroCall *call, size_t at)
{
    Token *left = &call->result.items[at - 1];
    Token *right = left + 1;
    size_t length = (size_t)left->name->length + right->name->length;
    if (left->kind == TOKEN_PLACEMARKER) {
        *left = *right;
    } else if (right->kind != TOKEN_PLACEMARKER) {
        if (!spend(pp, left, length > LONGEST_MADE_TOKEN ? LIMIT_TOKENS + 1 : length / 8))
            return;
        char joined[length + 1];
        memcpy(mempcpy(joined, left->name->text, left->name->length), right->name->text,
               right->name->length + 1);
        Lexer lexer = lexer_start(pp->names, joined, 0);
        Token token = lex(&lexer);
        if (*lexer.at || token.kind == TOKEN_END)
            return;
        left->flags |= right->flags & TOKEN_DOUBTFUL;
        *left = made_token(pp, *left, token.kind, joined);
    }
    memmove(right, right + 1, (--call->result.count - at) * sizeof(Token));
}

static void take_spacing(Token *token, const Token *from)
{
    token->flags =
        (uint8_t)((token->flags & ~TOKEN_AFTER_SPACE) | (from->flags & TOKEN_AFTER_SPACE));
}

static void append_argument(Preprocessor *pp, MacroCall *call, const Token *parameter, int index,
                            bool unexpanded)
{
    Tokens tokens = argument(call, index);
    if (!unexpanded)
        tokens = expand_list(pp, tokens.items, tokens.count);
    else if (!tokens.count)
        vec_push(pp->arena, &call->result, made_token(pp, call->site, TOKEN_PLACEMARKER, ""));
    vec_each (token, &tokens) {
        Token *copy = vec_extend(pp->arena, &call->result);
        *copy = *token;
        if (token == tokens.items)
            take_spacing(copy, parameter);
    }
    spend(pp, &call->site, tokens.count);
    if (!unexpanded)
        return_list(pp, tokens);
}

static void substitute(Preprocessor *pp, MacroCall *call, const Token *begin, const Token *end);

/* Returns the closing parenthesis of `__VA_OPT__(...)`. */
static const Token *substitute_optional(Preprocessor *pp, MacroCall *call, const Token *token,
                                        const Token *end)
{
    const Token *close = token + 2;
    for (int depth = 1; close + 1 < end && (depth += nesting_step(close, '(', ')'));)
        close++;
    vec_push(pp->arena, &call->result, made_token(pp, call->site, TOKEN_PLACEMARKER, ""));
    Tokens rest = argument(call, (int)call->macro->parameter_count - 1);
    rest = expand_list(pp, rest.items, rest.count);
    return_list(pp, rest);
    if (rest.count && pp->depth < LIMIT_NESTING) {
        if (close > token + 2)
            call->result.count--; /* the placemarker stands only for nothing */
        pp->depth++;
        substitute(pp, call, token + 2, close);
        pp->depth--;
    }
    return close;
}

static void substitute(Preprocessor *pp, MacroCall *call, const Token *begin, const Token *end)
{
    const Macro *macro = call->macro;
    for (const Token *token = begin; token < end && !pp->failed; token++) {
        bool pasted =
            token->word == WORD_PASTE && token > begin && token + 1 < end && call->result.count;
        if (pasted)
            token++;
        size_t first = call->result.count;
        int index = parameter_index(macro, token);
        bool is_rest = macro->is_variadic && index + 1 == (int)macro->parameter_count;
        if (pasted && is_rest && vec_last(&call->result)->word == ',') {
            /* GNU's `, ## __VA_ARGS__` drops the comma when there are no arguments. */
            if (!argument(call, index).count)
                call->result.count--;
            pasted = false;
            append_argument(pp, call, token, index, true);
        } else if (index >= 0) {
            append_argument(pp, call, token, index,
                            pasted || (token + 1 < end && token[1].word == WORD_PASTE));
        } else if (token->word == '#' && token + 1 < end &&
                   parameter_index(macro, token + 1) >= 0) {
            Token *text = append_at_site(pp, call, token);
            *text = stringified(pp, *text, argument(call, parameter_index(macro, token + 1)));
            token++;
        } else if (token->word == WORD_VA_OPT && macro->is_variadic && token + 2 < end) {
            token = substitute_optional(pp, call, token, end);
        } else {
            append_at_site(pp, call, token);
        }
        if (pasted && call->result.count > first)
            paste(pp, call, first);
    }
}

static void invoke(Preprocessor *pp, Macro *macro, Token site)
{
    uint32_t starts[macro->parameter_count + 1];
    memset(starts, 0, sizeof starts);
    MacroCall call = {.macro = macro,
                      .site = site,
                      .tokens = borrow_list(pp),
                      .result = borrow_list(pp),
                      .starts = starts};
    if (!pp->expansions.count || (!pp->open_files.count && pp->expansions.count == 1))
        pp->work = 0;
    if (pp->in_condition)
        note_tested(pp, macro->name);
    if (pp->in_condition && macro->may_be_undefined && macro->origin.region != pp->branch.region)
        call.site.flags |= TOKEN_DOUBTFUL;
    TokenRange body = body_of(pp, macro);
    if ((macro->is_function_like && !read_arguments(pp, &call)) ||
        !spend(pp, &site, (size_t)(body.end - body.begin) + 1))
        return;
    if (!pp->open_files.count)
        vec_push(pp->arena, &pp->invoked, macro);
    if (macro->branches)
        note_conditional_macro(pp, macro, &site);
    substitute(pp, &call, body.begin, body.end);
    size_t kept = 0;
    vec_each (token, &call.result)
        if (token->kind != TOKEN_PLACEMARKER)
            call.result.items[kept++] = *token;
    call.result.count = kept;
    if (kept)
        take_spacing(call.result.items, &site);
    return_list(pp, call.tokens);
    macro->is_expanding = true;
    vec_push(pp->arena, &pp->expansions, (Expansion){.tokens = call.result, .macro = macro});
}

static bool accept_parenthesis(Preprocessor *pp)
{
    Token next;
    read_unexpanded(pp, &next);
    pp->pending = next;
    pp->has_pending = next.word != '(' && next.kind != TOKEN_END;
    return next.word == '(';
}

static void apply_pragma_operator(Preprocessor *pp, const Token *site)
{
    Text text = {.arena = pp->arena};
    Token token = {0};
    if (pp->depth++ < LIMIT_NESTING)
        read_expanded(pp, &token);
    for (; token.kind == TOKEN_STRING; read_expanded(pp, &token))
        literal_bytes(&text, token.name->text);
    pp->depth--;
    Lexer lexer = lexer_start(pp->names, text_string(&text), site->file);
    Tokens line = borrow_list(pp);
    lexer.line = site->line;
    lex_line(pp->arena, &lexer, &line);
    apply_pragma(pp, &line);
    return_list(pp, line);
}

/* Returns whether the token is gone, and what replaces it is yet to be read. */
static bool replace_name(Preprocessor *pp, Token *token)
{
    bool is_question = token->word >= WORD_HAS_INCLUDE && !token->name->binding.macro;
    if (pp->in_condition && (token->word == WORD_DEFINED || is_question)) {
        *token = condition_operator(pp, *token);
        return false;
    }
    if (token->word == WORD_LINE) {
        /* With no file open a macro is being valued, and these have no value of their own. */
        token->flags |= pp->open_files.count ? 0 : TOKEN_DOUBTFUL;
        token->flags |= TOKEN_FROM_PLACE;
        unsigned number = token_is(token, "__LINE__") ? token->line : pp->counter++;
        *token = made_token(pp, *token, TOKEN_NUMBER, arena_printf(pp->arena, "%u", number));
        return false;
    }
    Macro *macro = token->name->binding.macro;
    if (token->word == WORD_PRAGMA_OPERATOR && accept_parenthesis(pp)) {
        apply_pragma_operator(pp, token);
        return true;
    }
    pp->saw_beta |= token->name == pp->beta_name;
    bool is_hidden = token->name == pp->beta_name && pp->hides_beta;
    /* An export macro that wraps the result type has to expand, and is reported as well. */
    bool wraps_type = macro && token->name->marker == MARKER_EXPORT && macro->is_function_like;
    if (!macro || is_hidden || (!pp->in_condition && is_from_other_branch(pp, macro)) ||
        (token->name->marker && !wraps_type) ||
        (macro->is_function_like && !accept_parenthesis(pp)))
        return false;
    invoke(pp, macro, *token);
    token->flags |= TOKEN_NEVER_EXPAND;
    return !wraps_type;
}

void read_expanded(Preprocessor *pp, Token *token)
{
    do
        read_unexpanded(pp, token);
    while (token->kind == TOKEN_IDENTIFIER &&
           (token->name->binding.macro || token->word >= WORD_DEFINED) &&
           !(token->flags & TOKEN_NEVER_EXPAND) && replace_name(pp, token));
}
