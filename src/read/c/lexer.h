/* Text to preprocessing tokens, for C and C++ alike. A lexer may be copied to look ahead. */
#pragma once

#include "token.h"

typedef struct Lexer {
    Names *names;
    const char *text; /* ends in a NUL */
    const char *at;
    const char *last_end; /* of the token before */
    uint32_t line;
    uint16_t file;
    bool at_line_start;
    const char *problem; /* set, with `line`, when the text ends inside a comment or raw string */
} Lexer;

Lexer lexer_start(Names *names, const char *text, uint16_t file);
void lex_into(Lexer *lexer, Token *token);

static inline Token lex(Lexer *lexer)
{
    Token token;
    lex_into(lexer, &token);
    return token;
}

/* Skips blanks and comments, and says whether the logical line has more tokens. */
bool lexer_line_continues(Lexer *lexer);

/* Appends the rest of the logical line, but stops once `line` has passed the limit of tokens. */
void lex_line(Arena *arena, Lexer *lexer, Tokens *line);

/* Steps over the rest of the logical line, mostly without making tokens of it. */
void lexer_skip_line(Lexer *lexer);

typedef struct HeaderName {
    const char *text; /* without the quotes or angle brackets */
    bool is_quoted;
} HeaderName;

/* What an #include with these tokens names. The text is NULL unless they are "NAME" or <NAME>. */
HeaderName spelled_header_name(Arena *arena, const Token *tokens, size_t count);

/* Lexes at most `room` words and one-character punctuators, and returns how many. Stops before
 * anything else, and before a word that the preprocessor would expand. `model` gives their region,
 * their packing and flags to add. */
size_t lex_plain_run(Lexer *lexer, const Token *model, Token *tokens, size_t room);

typedef void (*TokenVisitor)(void *context, const Token *token);

/* Skips the rest of a dead branch, showing its tokens to `visit` unless that is NULL. The name of
 * a directive is shown as a TOKEN_DIRECTIVE. Returns the
 * name of the #elif, #else or #endif that ends it, or TOKEN_END. */
Token lex_past_branch(Lexer *lexer, TokenVisitor visit, void *context);

/* Fails if the lexer has met a problem, or `tokens` have passed their limit. */
bool check_lexing(const Lexer *lexer, const SourceFile *file, const Tokens *tokens, Error *error);

/* All of a file's tokens, directives included, ending in TOKEN_END. */
bool lex_file(Names *names, const SourceFile *file, Tokens *tokens, Error *error);
