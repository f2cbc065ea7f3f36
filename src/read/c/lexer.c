/* A token's spelling is interned as it is read, so later code compares Names by address. A
 * backslash-newline may stand anywhere, but the text is not copied to remove it: blanks, comments
 * and literals step over it, and the rare word that it cuts is lexed from a copy. */
#include "lexer.h"

#include "abicheck/base/limits.h"
#include "abicheck/read/c/one_line.h"

enum { LONGEST_RAW_DELIMITER = 16, LONGEST_SPLICED_TOKEN = 1 << 16 };

Lexer lexer_start(Names *names, const char *text, uint16_t file)
{
    return (Lexer){.names = names,
                   .text = text,
                   .at = text,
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
        advance_to(lexer, lexer->at + (splice ? splice : 1));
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
        if (splice)
            at += splice;
        else if (at[0] == '\\' && at[1])
            at += 2;
        else
            at++;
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
static inline const char *plain_token_end(const char *start)
{
    static const bool is_plain_punctuator[256] = {
        ['('] = 1, [')'] = 1, ['['] = 1, [']'] = 1, ['{'] = 1,
        ['}'] = 1, [','] = 1, [';'] = 1, ['*'] = 1, ['='] = 1};
    if (is_plain_punctuator[(unsigned char)*start])
        return may_continue_punctuator(start[1]) || start[1] == '\\' ? NULL : start + 1;
    if (!is_identifier_char(*start) || is_digit(*start))
        return NULL;
    const char *end = start;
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
        for (; is_blank(*here.at); here.at++) {
            if (*here.at == '\n') {
                here.line++;
                here.at_line_start = true;
            }
        }
        const char *end = plain_token_end(here.at);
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

void lex_line(Arena *arena, Lexer *lexer, Tokens *line)
{
    while (line->count <= LIMIT_TOKENS && lexer_line_continues(lexer))
        lex_into(lexer, vec_extend(arena, line));
}

void lexer_skip_line(Lexer *lexer)
{
    while (lexer_line_continues(lexer)) {
        const char *stop = lexer->at + strcspn(lexer->at, "\n\\/\"'");
        lexer->at_line_start = false;
        bool may_cut_token = stop > lexer->at && *stop == '\\' && !is_blank(stop[-1]);
        if (stop > lexer->at && *stop != '"' && *stop != '\'' && !may_cut_token) {
            lexer->at = stop;
            continue;
        }
        /* What it means depends on the token before it. */
        while (lexer->at <= stop && lexer_line_continues(lexer))
            lex(lexer);
    }
}

HeaderName spelled_header_name(Arena *arena, const Token *tokens, size_t count)
{
    if (count && tokens->kind == TOKEN_STRING)
        return (HeaderName){
            arena_substring(arena, tokens->name->text + 1, tokens->name->length - 2), true};
    bool has_angles = count > 2 && tokens->word == '<' && tokens[count - 1].word == '>';
    return (HeaderName){has_angles ? tokens_text(arena, tokens + 1, tokens + count - 1) : NULL,
                        false};
}

Token lex_past_branch(Lexer *lexer, TokenVisitor visit, void *context)
{
    for (size_t depth = 0;;) {
        while (!visit && lexer_reaches_token(lexer) && (*lexer->at != '#' || !lexer->at_line_start))
            lexer_skip_line(lexer);
        Token token = lex(lexer);
        if (token.kind == TOKEN_END)
            return token;
        if (visit)
            visit(context, &token);
        if (!starts_directive(&token) || !lexer_line_continues(lexer))
            continue;
        token = lex(lexer);
        if (!depth && ends_branch(&token))
            return token;
        token.kind = TOKEN_DIRECTIVE;
        if (visit)
            visit(context, &token);
        if (opens_conditional(&token))
            depth++;
        else if (token.name->directive == DIRECTIVE_ENDIF)
            depth--;
    }
}

bool check_lexing(const Lexer *lexer, const SourceFile *file, const Tokens *tokens, Error *error)
{
    if (tokens->count > LIMIT_TOKENS)
        return FAIL(error, "%s: more than the limit of %d tokens", file->path, LIMIT_TOKENS);
    return !lexer->problem || FAIL(error, "%s:%u: %s", file->path, lexer->line, lexer->problem);
}

bool lex_file(Names *names, const SourceFile *file, Tokens *tokens, Error *error)
{
    Lexer lexer = lexer_start(names, file->text, 0);
    do {
        vec_push(names->arena, tokens, lex(&lexer));
        if (!check_lexing(&lexer, file, tokens, error))
            return false;
    } while (vec_last(tokens)->kind != TOKEN_END);
    return true;
}

const char *code_on_one_line(Arena *arena, const char *code, const char *stops)
{
    Lexer lexer = lexer_start(NULL, code, 0);
    Text line = {.arena = arena};
    for (int depth = 0; lexer_reaches_token(&lexer) && (depth || !strchr(stops, *lexer.at));) {
        char first = *lexer.at;
        if (strchr("([{", first))
            depth++;
        else if (strchr(")]}", first))
            depth--;
        if (line.length && lexer.at != lexer.last_end)
            text_add_char(&line, ' ');
        const char *end = NULL;
        if (first == '"' || first == '\'')
            end = quoted_end(lexer.at);
        else if (is_digit(first))
            end = number_end(lexer.at);
        if (!end)
            end = lexer.at + 1;
        text_append(&line, lexer.at, (size_t)(end - lexer.at));
        lexer.at = lexer.last_end = end;
    }
    return text_string(&line);
}
