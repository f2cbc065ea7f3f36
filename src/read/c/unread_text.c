/* Digests of text that the parser never sees: a header that cannot be read, and what an #error has
 * cut off. Each statement and each #define has its own, so that adding one changes no other. */
#include "preprocessor.h"

#include "abicheck/base/limits.h"

enum { EXCERPT_TOKENS = 8 };

typedef struct Splitter {
    Preprocessor *pp;
    IncludedFile *file;
    Lexer lexer;
    VEC(uint64_t) conditions; /* the digests of the #ifs around it, the innermost last */
    Tokens statement;
    int depth; /* of brackets in that */
    unsigned include_depth;
} Splitter;

static void digest_range(Preprocessor *pp, Lexer start, uint32_t end, unsigned include_depth);

static uint64_t digest_in_context(Splitter *splitter, const Tokens *tokens)
{
    uint64_t digest = splitter->conditions.count ? *vec_last(&splitter->conditions) : EMPTY_DIGEST;
    vec_each (token, tokens)
        digest = digest_written(splitter->pp, digest, token);
    return digest;
}

static void add_digest(Splitter *splitter, Tokens *tokens)
{
    Preprocessor *pp = splitter->pp;
    const Token *first = tokens->items;
    size_t shown = tokens->count < EXCERPT_TOKENS ? tokens->count : EXCERPT_TOKENS;
    bool is_macro = tokens->count > 2 && first->name->directive == DIRECTIVE_DEFINE;
    if (tokens->count > 1)
        vec_push(pp->arena, &pp->unit->digests,
                 (Digest){is_macro ? DIGEST_OF_CONSTANT : DIGEST_OF_TEXT,
                          is_macro ? first[1].name->text : path_name(splitter->file->source->path),
                          digest_in_context(splitter, tokens),
                          tokens_text(pp->arena, first, first + shown),
                          .where = token_location(pp, first)});
    tokens->count = 0;
}

static void follow_include(Splitter *splitter, const Tokens *line)
{
    Tokens name = {line->items + 1, line->count - 1, 0};
    IncludedFile *file = find_own_include(splitter->pp, splitter->file, &name);
    if (!file || file->is_covered || splitter->include_depth >= LIMIT_INCLUDE_DEPTH)
        return;
    file->is_covered = true;
    digest_range(splitter->pp, lexer_start(splitter->pp->names, file->source->text, file->index),
                 UINT32_MAX, splitter->include_depth + 1);
}

static void split_directive(Splitter *splitter)
{
    Preprocessor *pp = splitter->pp;
    Tokens line = borrow_list(pp);
    lex_line(pp->arena, &splitter->lexer, &line);
    Directive kind = line.count ? line.items->name->directive : DIRECTIVE_NO_EFFECT;
    if (kind == DIRECTIVE_INCLUDE)
        follow_include(splitter, &line);
    if (splitter->statement.count) {
        vec_append(pp->arena, &splitter->statement, &line);
    } else if (kind == DIRECTIVE_DEFINE || kind == DIRECTIVE_PRAGMA) {
        add_digest(splitter, &line);
    } else if (line.count && opens_conditional(line.items)) {
        uint64_t digest = digest_in_context(splitter, &line);
        vec_push(pp->arena, &splitter->conditions, digest);
    } else if (line.count && ends_branch(line.items) && splitter->conditions.count) {
        *vec_last(&splitter->conditions) = digest_in_context(splitter, &line);
        splitter->conditions.count -= kind == DIRECTIVE_ENDIF;
    }
    return_list(pp, line);
}

/* `extern "C" {` and `namespace kit {` enclose statements, and are none. */
static bool opens_scope(const Tokens *statement)
{
    for (size_t i = 0; i < statement->count; i++)
        if (statement->items[i].word == WORD_NAMESPACE)
            return true;
    return statement->count && vec_last(statement)->kind == TOKEN_STRING;
}

static void split_code(Splitter *splitter, Token token)
{
    Tokens *statement = &splitter->statement;
    if (!splitter->depth && (token.word == '}' || (token.word == '{' && opens_scope(statement)))) {
        statement->count = 0;
        return;
    }
    vec_push(splitter->pp->arena, statement, token);
    splitter->depth += token_opens(&token) - (splitter->depth && token_closes(&token));
    Lexer ahead = splitter->lexer;
    /* A function's body, or a macro's call, that ends its line. */
    bool is_call = token.word == ')' && statement->count > 2 &&
                   looks_like_macro(statement->items) && statement->items[1].word == '(';
    Token next = !splitter->depth && (token.word == '}' || is_call) ? lex(&ahead) : (Token){0};
    bool ends_body = next.flags & TOKEN_STARTS_LINE && next.word != '{';
    if ((token.word == ';' && !splitter->depth) || ends_body)
        add_digest(splitter, statement);
}

static void digest_range(Preprocessor *pp, Lexer start, uint32_t end, unsigned include_depth)
{
    Splitter splitter = {pp, pp->files.items[start.file], start, .statement = borrow_list(pp),
                         .include_depth = include_depth};
    for (Token token; (token = lex(&splitter.lexer)).kind != TOKEN_END && token.offset < end;) {
        if (starts_directive(&token))
            split_directive(&splitter);
        else
            split_code(&splitter, token);
    }
    add_digest(&splitter, &splitter.statement);
    return_list(pp, splitter.statement);
}

void digest_unread_file(Preprocessor *pp, IncludedFile *file)
{
    if (!file->is_covered)
        digest_range(pp, lexer_start(pp->names, file->source->text, file->index), UINT32_MAX,
                     LIMIT_INCLUDE_DEPTH);
    file->is_covered = true;
}

/* No client compiles headers that stop at an #error, so clients define some macro that we lack. */
void digest_dead_branches(Preprocessor *pp)
{
    for (size_t i = 0; pp->unit->error_directives.count && i < pp->dead_branches.count; i++)
        digest_range(pp, pp->dead_branches.items[i].start, pp->dead_branches.items[i].end, 0);
}

void digest_other_branch(Preprocessor *pp, const Conditional *conditional, DeadBranch branch)
{
    uint64_t digest = EMPTY_DIGEST;
    bool declares = false;
    bool is_directive = false;
    bool defines = false;
    Token start[EXCERPT_TOKENS];
    size_t shown = 0;
    for (Token token;
         (token = lex(&branch.start)).kind != TOKEN_END && token.offset < branch.end;) {
        if (token.flags & TOKEN_STARTS_LINE)
            is_directive = token.word == '#';
        defines = is_directive && (defines || token.name->directive == DIRECTIVE_DEFINE);
        /* Most such branches only spell an attribute for another compiler. */
        declares |= is_directive ? defines && token.kind == TOKEN_NUMBER
                                 : token.word != '{' && token.word != '}';
        digest = digest_word(digest, token.name->text);
        if (shown < EXCERPT_TOKENS)
            start[shown++] = token;
    }
    if (declares)
        vec_push(pp->arena, &pp->unit->digests,
                 (Digest){DIGEST_OF_BRANCH,
                          strings_join(pp->arena, &conditional->tested_names, "+"), digest,
                          tokens_text(pp->arena, start, start + shown),
                          .where = token_location(pp, &conditional->origin)});
}
