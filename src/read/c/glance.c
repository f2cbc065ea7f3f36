#include "abicheck/read/c/glance.h"

#include "preprocessor.h"

typedef struct Glancing {
    Arena *arena;
    Lexer lexer;
    Token last;
    bool opens_scope;           /* the next brace is a namespace's, or that of `extern "C"` */
    size_t bodies, parentheses; /* that are open */
    Map names, heads;
    HeaderGlance glance;
} Glancing;

static void read_directive(Glancing *glancing)
{
    Tokens line = {0};
    lex_line(&glancing->lexer, &line);
    Directive kind = line.count ? line.items->name->directive : DIRECTIVE_UNKNOWN;
    glancing->glance.may_stop |= kind == DIRECTIVE_ERROR;
    if (kind != DIRECTIVE_INCLUDE)
        return;
    HeaderName name = spelled_header_name(glancing->arena, line.items + 1, line.count - 1);
    if (name.text)
        vec_push(glancing->arena, &glancing->glance.includes, name.text);
}

static void read_code(Glancing *glancing, const Token *token)
{
    const Token *last = &glancing->last;
    if (glancing->bodies) {
        glancing->bodies += token->word == '{';
        glancing->bodies -= token->word == '}';
        return;
    }
    bool ends_head =
        token->word == '(' || token->word == '{' || token->word == ':' || token_is(token, "final");
    if (ends_head && token_is_name(last) && !glancing->opens_scope)
        map_add(glancing->arena, &glancing->heads, last->name->text, NULL);
    bool is_parameter =
        glancing->parentheses && (last->kind == TOKEN_IDENTIFIER || last->word == '*');
    glancing->parentheses += token->word == '(';
    glancing->parentheses -= glancing->parentheses && token->word == ')';
    if (token_is_name(token) && !is_parameter)
        map_add(glancing->arena, &glancing->names, token->name->text, NULL);
    if (token->word == '{' && !glancing->opens_scope && last->kind != TOKEN_STRING)
        glancing->bodies = 1;
    if (token->word == WORD_NAMESPACE || token->word == '{' || token->word == ';')
        glancing->opens_scope = token->word == WORD_NAMESPACE;
}

HeaderGlance glance_at_header(Arena *arena, const SourceFile *file)
{
    Names names;
    names_init(&names, arena);
    Glancing glancing = {
        .arena = arena, .lexer = lexer_start(&names, file->text, 0), .last = end_token(&names)};
    for (Token token; (token = lex(&glancing.lexer)).kind != TOKEN_END;) {
        if (starts_directive(&token)) {
            read_directive(&glancing);
        } else {
            read_code(&glancing, &token);
            glancing.last = token;
        }
    }
    map_each (entry, &glancing.names)
        vec_push(arena, &glancing.glance.names, entry->key);
    map_each (entry, &glancing.heads)
        vec_push(arena, &glancing.glance.heads, entry->key);
    return glancing.glance;
}

bool is_system_header_name(const char *name)
{
    return is_standard_header(name);
}
