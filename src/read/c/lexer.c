#include "lexer.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/text.h"
#include "byte_runs.h"

enum { LONGEST_RAW_DELIMITER = 16, LONGEST_SPLICED_TOKEN = 1 << 16 };

Lexer lexer_start(Names *names, const char *text, size_t size, uint16_t file)
{
    return (Lexer){.names = names,
                   .text = text,
                   .at = text,
                   .end = text + size,
                   .last_end = text,
                   .line = 1,
                   .file = file,
                   .at_line_start = true};
}

/* The length of a backslash-newline at `at`, or 0. As in gcc, blanks may trail the backslash. */
static size_t splice_length(const char *at)
{
    if (*at != '\\')
        return 0;
    size_t length = 1 + strspn(at + 1, " \t\r");
    return at[length] == '\n' ? length + 1 : 0;
}

static void advance_to(Lexer *lexer, const char *end)
{
    for (const char *at = lexer->at; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        lexer->line++;
    lexer->at = end;
}

static void give_up(Lexer *lexer, const char *problem)
{
    lexer->problem = problem;
    lexer->at += strlen(lexer->at);
}

static void skip_block_comment(Lexer *lexer)
{
    /* Comments are full of stars and have few slashes. */
    const char *end = lexer->at + 2;
    do
        end = *end ? strchr(end + 1, '/') : NULL;
    while (end && end[-1] != '*');
    if (end)
        advance_to(lexer, end + 1);
    else
        give_up(lexer, "this comment is never closed");
}

static void skip_line_comment(Lexer *lexer)
{
    while (*(lexer->at += strcspn(lexer->at, "\\\n")) == '\\') {
        size_t splice = splice_length(lexer->at);
        lexer->line += splice != 0;
        lexer->at += splice ? splice : 1;
    }
}

bool lexer_line_continues(Lexer *lexer)
{
    for (;;) {
        const char *at = lexer->at;
        while (*at != '\n' && is_blank(*at))
            at++;
        lexer->at = at;
        if (at[0] == '/' && at[1] == '*')
            skip_block_comment(lexer);
        else if (at[0] == '/' && at[1] == '/')
            skip_line_comment(lexer);
        else if (splice_length(at))
            advance_to(lexer, at + splice_length(at));
        else
            return *at && *at != '\n';
    }
}

static bool is_identifier_char(char c)
{
    static const bool table[256] = {['$'] = 1, ['0' ... '9'] = 1, ['A' ... 'Z'] = 1,
                                    ['_'] = 1, ['a' ... 'z'] = 1, [0x80 ... 0xff] = 1};
    return table[(unsigned char)c];
}

/* NULL if the line ends first. */
static const char *quoted_end(const char *at)
{
    char quote = *at++;
    while (*at && *at != '\n' && *at != quote) {
        size_t splice = splice_length(at);
        at += splice ? splice : 1U + (at[0] == '\\' && at[1]);
    }
    return *at == quote ? at + 1 : NULL;
}

static const char *raw_string_end(Lexer *lexer, const char *quote)
{
    size_t length = strcspn(quote + 1, "( \t\n\\\"");
    if (length > LONGEST_RAW_DELIMITER || quote[1 + length] != '(')
        return NULL;
    for (const char *at = quote + 1 + length; (at = strchr(at, ')')); at++)
        if (strncmp(at + 1, quote + 1, length) == 0 && at[1 + length] == '"')
            return at + length + 2;
    lexer->problem = "this raw string is never closed";
    return quote + strlen(quote);
}

static const char *number_end(const char *at)
{
    for (at++;; at++) {
        bool exponent_sign = (*at == '+' || *at == '-') && strchr("eEpP", at[-1]);
        bool separator = *at == '\'' && is_word_char(at[1]);
        if (!is_word_char(*at) && *at != '.' && !exponent_sign && !separator)
            return at;
    }
}

static const char *identifier_or_literal_end(Lexer *lexer, const char *start, TokenKind *kind)
{
    const char *at = start;
    while (is_identifier_char(*at))
        at++;
    *kind = TOKEN_IDENTIFIER;
    if (*at != '"' && *at != '\'')
        return at;
    bool raw = at > start && at[-1] == 'R' && *at == '"';
    size_t prefix = (size_t)(at - start) - raw;
    if (prefix && !(prefix == 1 && strchr("LuU", *start)) &&
        !(prefix == 2 && starts_with(start, "u8")))
        return at;
    const char *end = raw ? raw_string_end(lexer, at) : quoted_end(at);
    if (!end)
        return at;
    *kind = *at == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    return end;
}

static bool may_continue_punctuator(char c)
{
    static const bool table[256] = {['.'] = 1, ['<'] = 1, ['>'] = 1, ['='] = 1, ['+'] = 1,
                                    ['-'] = 1, ['#'] = 1, [':'] = 1, ['&'] = 1, ['|'] = 1};
    return table[(unsigned char)c];
}

static Name *punctuator_at(const Names *names, const char *at)
{
    if (may_continue_punctuator(at[1]))
        for (int word = WORD_LAST_CHARACTER + 1; word <= WORD_OR; word++)
            if (names->by_word[word]->text[0] == at[0] &&
                starts_with(at, names->by_word[word]->text))
                return names->by_word[word];
    return names->by_word[(unsigned char)*at];
}

static inline const char *token_end(Lexer *lexer, const char *start, Token *token)
{
    TokenKind kind = TOKEN_NUMBER;
    const char *end = start;
    if (is_digit(*start) || (*start == '.' && is_digit(start[1])))
        end = number_end(start);
    else if (is_identifier_char(*start) || *start == '"' || *start == '\'')
        end = identifier_or_literal_end(lexer, start, &kind);
    if (end == start) {
        token->kind = TOKEN_PUNCTUATOR;
        token->name = punctuator_at(lexer->names, start);
        return start + token->name->length;
    }
    token->kind = (uint8_t)kind;
    token->name = name_of(lexer->names, start, (size_t)(end - start));
    return end;
}

/* The rare token that a backslash-newline cuts in two: lex a copy without the cuts. */
static const char *spliced_token_end(Lexer *lexer, Token *token)
{
    Arena scratch = {0};
    Text joined = {.arena = &scratch};
    for (const char *at = lexer->at;
         *at && !is_blank(*at) && joined.length < LONGEST_SPLICED_TOKEN;) {
        size_t splice = splice_length(at);
        if (!splice)
            text_add_char(&joined, *at);
        at += splice ? splice : 1;
    }
    const char *end = lexer->at;
    const char *copy = text_string(&joined);
    size_t length = (size_t)(token_end(lexer, copy, token) - copy);
    for (; length; length--, end++)
        while (splice_length(end))
            end += splice_length(end);
    arena_release(&scratch);
    return end;
}

static bool lexer_reaches_token(Lexer *lexer)
{
    /* Most often the token is right here, or one space on. */
    lexer->at += *lexer->at == ' ';
    char next = *lexer->at;
    if (next > ' ' && next != '/' && next != '\\')
        return true;
    while (!lexer_line_continues(lexer) && *lexer->at) {
        lexer->at++;
        lexer->line++;
        lexer->at_line_start = true;
    }
    return *lexer->at != '\0';
}

static uint8_t position_flags(const Lexer *lexer)
{
    return (uint8_t)((lexer->at_line_start ? TOKEN_STARTS_LINE : 0) |
                     (lexer->at != lexer->last_end ? TOKEN_AFTER_SPACE : 0));
}

void lex_into(Lexer *lexer, Token *token)
{
    bool exists = lexer_reaches_token(lexer);
    const char *start = lexer->at;
    *token = (Token){.name = lexer->names->by_word[0],
                     .offset = (uint32_t)(start - lexer->text),
                     .line = lexer->line,
                     .file = lexer->file,
                     .flags = position_flags(lexer)};
    if (!exists)
        return;
    lexer->at_line_start = false;
    const char *end = token_end(lexer, start, token);
    bool is_literal = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
    bool is_cut = !is_literal && splice_length(end) && !is_blank(end[splice_length(end)]) &&
                  !strchr("(),;{}[]", *start);
    if (is_cut)
        end = spliced_token_end(lexer, token);
    if ((is_literal || is_cut) && !lexer->problem)
        advance_to(lexer, end);
    lexer->at = lexer->last_end = end;
    token->word = token->name->word;
}

/* The end of the word or one-character punctuator at `start`; NULL if more could be meant. */
static inline const char *plain_token_end(const char *start, const char *limit)
{
    static const bool is_plain_punctuator[256] = {
        ['('] = 1, [')'] = 1, ['['] = 1, [']'] = 1, ['{'] = 1,
        ['}'] = 1, [','] = 1, [';'] = 1, ['*'] = 1, ['='] = 1};
    if (is_plain_punctuator[(unsigned char)*start])
        return may_continue_punctuator(start[1]) || start[1] == '\\' ? NULL : start + 1;
    if (!is_identifier_char(*start) || is_digit(*start))
        return NULL;
    const char *end = skip_word_chars(start, limit);
    while (is_identifier_char(*end))
        end++;
    return *end == '"' || *end == '\'' || *end == '\\' ? NULL : end;
}

size_t lex_plain_run(Lexer *lexer, const Token *model, Token *tokens, size_t room)
{
    /* In locals, which the stores to `tokens` cannot alias. */
    Lexer here = *lexer;
    const Token base = *model;
    size_t count = 0;
    for (; count < room; count++) {
        here.at += *here.at == ' ';
        while (is_blank(*here.at)) {
            here.line += *here.at == '\n';
            here.at_line_start |= *here.at == '\n';
            here.at = skip_spaces(here.at + 1, here.end);
        }
        const char *end = plain_token_end(here.at, here.end);
        if (!end)
            break;
        bool is_word = is_identifier_char(*here.at);
        Name *name = is_word ? name_of(here.names, here.at, (size_t)(end - here.at))
                             : here.names->by_word[(unsigned char)*here.at];
        if (name->binding.macro || name->word >= WORD_DEFINED)
            break;
        tokens[count] = (Token){.name = name,
                                .offset = (uint32_t)(here.at - here.text),
                                .line = here.line,
                                .file = here.file,
                                .region = base.region,
                                .kind = is_word ? TOKEN_IDENTIFIER : TOKEN_PUNCTUATOR,
                                .word = name->word,
                                .flags = (uint8_t)(base.flags | position_flags(&here)),
                                .pack = base.pack};
        here.at = here.last_end = end;
        here.at_line_start = false;
    }
    *lexer = here;
    return count;
}

void lexer_skip_to_directive(Lexer *lexer)
{
    for (;;) {
        if (!lexer_line_continues(lexer)) {
            if (!*lexer->at)
                return;
            advance_to(lexer, lexer->at + 1);
            lexer->at_line_start = true;
        } else if (*lexer->at == '#' && lexer->at_line_start) {
            return;
        } else {
            const char *stop = lexer->at + strcspn(lexer->at, "\n/\\\"'");
            bool is_quote = *stop == '"' || *stop == '\'';
            while (is_quote && stop > lexer->at && is_word_char(stop[-1]))
                stop--;
            lexer->at_line_start = false;
            if (stop == lexer->at)
                lex(lexer);
            else
                lexer->at = stop;
        }
    }
}

bool lex_file(Names *names, const SourceFile *file, Tokens *tokens, Error *error)
{
    Lexer lexer = lexer_start(names, file->text, file->size, 0);
    do {
        vec_push(names->arena, tokens, lex(&lexer));
        if (tokens->count > LIMIT_TOKENS)
            return FAIL(error, "%s: more than the limit of %d tokens", file->path, LIMIT_TOKENS);
    } while (vec_last(tokens)->kind != TOKEN_END);
    return !lexer.problem || FAIL(error, "%s:%u: %s", file->path, lexer.line, lexer.problem);
}
