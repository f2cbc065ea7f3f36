/* Follows a function's statements far enough to say which calls can be reached, what they are
 * given, and whether their result reaches a `return`. */
#include "parser.h"

#include "abicheck/base/limits.h"

#include <string.h>

/* A local that holds the result of a call. */
typedef struct Holder {
    const Name *name;
    size_t call;
} Holder;

typedef struct BodyWalk {
    Parser *parser;
    const Type *function;
    Body *body;
    VEC(Holder) holders;
    uint16_t region;
    unsigned branches; /* how many conditions enclose the statement */
    unsigned depth;
    bool is_reachable;
} BodyWalk;

enum { MOST_HOLDERS = 64 };

static const Token *walk_statement(BodyWalk *walk, const Token *token);

/* Steps over an optional word. */
static const Token *past(const Token *token, unsigned word)
{
    return token->word == word ? token + 1 : token;
}

static const char *argument_text(Arena *arena, const Token *begin, const Token *end)
{
    if (end - begin > LIMIT_NESTING)
        return "...";
    strip_parentheses(&begin, &end);
    return tokens_text(arena, begin, end);
}

static void record_call(BodyWalk *walk, const Token *callee)
{
    Arena *arena = walk->parser->arena;
    Call call = {.callee = callee->name->text,
                 .where = here(walk->parser, callee),
                 .extent = span_of(callee, token_after_group(callee + 1) - 1),
                 .is_reachable = walk->is_reachable,
                 .is_conditional = callee->region != walk->region};
    const Token *separator = callee + 1;
    for (bool has_more = callee[2].word != ')'; has_more; has_more = separator->word == ',') {
        const Token *begin = separator + 1;
        separator = token_find(begin, ",");
        vec_push(arena, &call.arguments, argument_text(arena, begin, separator));
    }
    vec_push(arena, &walk->body->calls, call);
}

static bool is_member_access(const Token *token)
{
    return token[-1].word == '.' || token[-1].word == WORD_ARROW;
}

static bool is_assignment(const Token *token)
{
    return token->word == '=' ||
           (token->word >= WORD_SHIFT_LEFT_ASSIGN && token->word <= WORD_XOR_ASSIGN);
}

static void note_write(BodyWalk *walk, const Token *token)
{
    bool steps = token[1].word == WORD_INCREMENT || token[1].word == WORD_DECREMENT ||
                 ((token[-1].word == WORD_INCREMENT || token[-1].word == WORD_DECREMENT) &&
                  token[1].word != WORD_ARROW && token[1].word != '[' && token[1].word != '.');
    bool is_swapped =
        (token[-1].word == '(' && token_is(token - 2, "swap") && token[1].word == ',') ||
        (token[-1].word == ',' && token[-3].word == '(' && token_is(token - 4, "swap") &&
         token[1].word == ')');
    if ((!is_assignment(token + 1) && !steps && !is_swapped) || (token[-1].word == '*' && !steps) ||
        !walk->is_reachable)
        return;
    for (uint32_t i = 0; i < walk->function->member_count; i++)
        if (walk->function->members[i].name == token->name->text)
            vec_push(walk->parser->arena, &walk->body->writes,
                     (ParameterWrite){token->name->text, here(walk->parser, token), !walk->branches,
                                      walk->body->calls.count});
}

/* Whether the operand [begin, end) is negated or computed with, and so is no longer the result. */
static bool is_altered(const Token *begin, const Token *end)
{
    return word_is_one_of(begin[-1].word, "!~+-/%|^") || word_is_one_of(end->word, "+-*/%&|^");
}

/* Records the calls in [begin, end). Their results, and those held by the locals that it reads,
 * flow into `local`, or out of the function if `returns`. */
static void walk_expression(BodyWalk *walk, const Token *begin, const Token *end, const Name *local,
                            bool returns)
{
    size_t held = walk->holders.count;
    Arena *arena = walk->parser->arena;
    int depth = 0;
    for (const Token *token = begin; token < end; token++) {
        if (token_opens(token))
            depth++;
        else if (token_closes(token) && depth)
            depth--;
        if (!token_is_name(token) || is_member_access(token))
            continue;
        if (token[1].word == '(' && (token->name->marker == MARKER_CALL ||
                                     name_is_watched(walk->parser->pp, token->name))) {
            if (depth >= LIMIT_NESTING) {
                preprocessor_fail(walk->parser->pp, token, "calls nest deeper than the limit of %d",
                                  LIMIT_NESTING);
                return;
            }
            record_call(walk, token);
            bool is_kept = !is_altered(token, token_after_group(token + 1));
            vec_last(&walk->body->calls)->result_returned = returns && is_kept;
            if (local && is_kept && walk->holders.count < MOST_HOLDERS)
                vec_push(arena, &walk->holders, (Holder){local, walk->body->calls.count - 1});
        }
        /* In a lambda that is only stored, the macro's `return` would not leave the function. */
        if (token[1].word == '(' && token->name->marker == MARKER_CALL && token > begin && !returns)
            vec_last(&walk->body->calls)->is_reachable = false;
        note_write(walk, token);
        for (size_t i = 0; i < held && walk->is_reachable && !is_altered(token, token + 1); i++) {
            Holder holder = walk->holders.items[i];
            if (holder.name == token->name && returns)
                walk->body->calls.items[holder.call].result_returned = true;
            else if (holder.name == token->name && local && walk->holders.count < MOST_HOLDERS)
                vec_push(arena, &walk->holders, (Holder){local, holder.call});
        }
    }
    for (size_t i = 0; i < held && local && !walk->branches && walk->is_reachable; i++)
        if (walk->holders.items[i].name == local)
            walk->holders.items[i].name = NULL;
}

/* `x = ...`, `T x = ...`, `T x{...}` and `T x(...)` store into x. */
static void walk_simple(BodyWalk *walk, const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end; token = token_after_group(token)) {
        bool declares = token > begin && token[-1].word != WORD_SCOPE && !is_member_access(token) &&
                        (token[-1].kind == TOKEN_IDENTIFIER || token[-1].word == '*') &&
                        (token[1].word == '{' || token[1].word == '(') &&
                        !name_is_watched(walk->parser->pp, token->name);
        if (token_is_name(token) && (token[1].word == '=' || declares)) {
            walk_expression(walk, begin, token, NULL, false);
            walk_expression(walk, token + 1, end, token->name, false);
            if (!is_member_access(token))
                note_write(walk, token);
            return;
        }
    }
    walk_expression(walk, begin, end, NULL, false);
}

/* Returns 1 or 0 for a condition that is a literal or the empty one of `for (;;)`, else -1. */
static int walk_condition(BodyWalk *walk, const Token **cursor)
{
    const Token *open = past(*cursor, WORD_CONSTEXPR);
    if (open->word != '(')
        return -1;
    *cursor = token_after_group(open);
    for (const Token *part = open + 1; part < *cursor;) {
        const Token *end = token_find(part, ";");
        if (part->word == '(' && part[1].kind == TOKEN_IDENTIFIER && part[2].word == '=')
            part++;
        walk_simple(walk, part, end);
        part = end + 1;
    }
    const Token *literal = open + 1;
    if (literal->word == ';' && literal[1].word == ';')
        return 1;
    if (*cursor != open + 3 || literal->flags & TOKEN_DOUBTFUL)
        return -1;
    if (literal->word == WORD_TRUE || literal->word == WORD_FALSE)
        return literal->word == WORD_TRUE;
    uint64_t number = 0;
    return plain_integer(literal, &number) ? number != 0 : -1;
}

/* Returns whether control can leave the statement at its end. */
static bool walk_branch(BodyWalk *walk, const Token **cursor, bool can_enter, bool is_optional)
{
    walk->is_reachable = can_enter;
    walk->branches += is_optional;
    *cursor = walk_statement(walk, *cursor);
    walk->branches -= is_optional;
    return walk->is_reachable;
}

static const Token *walk_if(BodyWalk *walk, const Token *token)
{
    int known = walk_condition(walk, &token);
    bool entered = walk->is_reachable;
    bool after_then = walk_branch(walk, &token, entered && known != 0, known < 0);
    bool after_else = entered && known != 1;
    if (token->word == WORD_ELSE) {
        token++;
        after_else = walk_branch(walk, &token, after_else, known < 0);
    }
    walk->is_reachable = after_then || after_else;
    return token;
}

static bool mentions(const Token *begin, const Token *end, unsigned word)
{
    while (begin < end && begin->word != word)
        begin++;
    return begin < end;
}

/* A `switch` too, which is entered only at its labels. Any `break` or `continue` may end it. */
static const Token *walk_loop(BodyWalk *walk, const Token *keyword)
{
    const Token *token = keyword + 1;
    bool entered = walk->is_reachable;
    bool is_switch = keyword->word == WORD_SWITCH;
    bool may_end = false;
    if (keyword->word == WORD_DO) {
        bool finishes = walk_branch(walk, &token, entered, false);
        token = past(token, WORD_WHILE);
        may_end = walk_condition(walk, &token) != 1 && finishes;
        token = past(token, ';');
    } else {
        int known = walk_condition(walk, &token);
        walk_branch(walk, &token, entered && known != 0 && !is_switch, true);
        may_end = entered && (known != 1 || is_switch);
    }
    walk->is_reachable = may_end || (entered && mentions(keyword, token, WORD_BREAK));
    return token;
}

static const Token *walk_try(BodyWalk *walk, const Token *token)
{
    bool entered = walk->is_reachable;
    bool finishes = walk_branch(walk, &token, entered, false);
    while (token->word == WORD_CATCH) {
        token = token_after_group(token + 1);
        finishes |= walk_branch(walk, &token, entered, true);
    }
    walk->is_reachable = finishes;
    return token;
}

static bool never_returns(const Token *token)
{
    if (token_is(token, "std") && token[1].word == WORD_SCOPE)
        token++;
    token = past(token, WORD_SCOPE);
    return token_is(token, "abort") || token_is(token, "exit") || token_is(token, "terminate") ||
           token_is(token, "__builtin_unreachable") || token_is(token, "__builtin_trap");
}

static const Token *walk_plain(BodyWalk *walk, const Token *token)
{
    const Token *end = token_find(token, ";");

    if (token->word == WORD_RETURN) {
        /* Of `return a, b;` only b is returned. */
        const Token *value = token + 1;
        for (const Token *comma;
             (comma = token_find(value, ",;"))->word == ',' && !mentions(value, comma, '<');
             value = comma + 1)
            walk_simple(walk, value, comma);
        walk_expression(walk, value, end, NULL, true);
    } else {
        walk_simple(walk, token, end);
    }
    bool leaves = token->word == WORD_RETURN || token->word == WORD_THROW ||
                  token->word == WORD_GOTO || token->word == WORD_BREAK || never_returns(token);
    if (leaves && token->region == walk->region)
        walk->is_reachable = false;
    return end->word == ';' || (end == token && end->kind != TOKEN_END && end->word != '}')
               ? end + 1
               : end;
}

static const Token *walk_nested(BodyWalk *walk, const Token *token)
{
    switch (token->word) {
    case '{':
        for (token++; token->word != '}' && token->kind != TOKEN_END;)
            token = walk_statement(walk, token);
        return past(token, '}');
    case WORD_IF:
        return walk_if(walk, token + 1);
    case WORD_TRY:
        return walk_try(walk, token + 1);
    case WORD_WHILE:
    case WORD_FOR:
    case WORD_DO:
    case WORD_SWITCH:
        return walk_loop(walk, token);
    default:
        break;
    }
    if (token->word == WORD_CASE || (token->kind == TOKEN_IDENTIFIER && token[1].word == ':')) {
        walk->is_reachable = true;
        token = token_find(token, ":");
        return past(token, ':');
    }
    /* A marker macro may bring its own semicolon. */
    if (token->name->marker == MARKER_CALL && token[1].word == '(') {
        const Token *end = token_after_group(token + 1);

        walk_expression(walk, token, end, NULL, false);
        return past(end, ';');
    }
    return walk_plain(walk, token);
}

static const Token *walk_statement(BodyWalk *walk, const Token *token)
{
    Parser *parser = walk->parser;
    if (walk->depth >= LIMIT_NESTING) {
        preprocessor_fail(parser->pp, token, "statements nest deeper than the limit of %d",
                          LIMIT_NESTING);
        return parser->end;
    }
    walk->depth++;
    token = walk_nested(walk, token);
    walk->depth--;
    return token;
}

const Body *read_body(Parser *parser, const Token *open, const Type *function)
{
    BodyWalk walk = {.parser = parser,
                     .function = function,
                     .body = NEW(parser->arena, Body),
                     .region = open->region,
                     .is_reachable = true};
    walk_statement(&walk, open);
    return walk.body;
}
