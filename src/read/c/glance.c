#include "abicheck/read/c/glance.h"

#include "preprocessor.h"

typedef struct Glancing {
    Arena *arena;
    Arena scratch;
    Tokens line;
    Lexer lexer;
    Token last, before_last;
    bool opens_scope;           /* the next brace is a namespace's, or that of `extern "C"` */
    bool is_inline;             /* the declaration has said so */
    bool is_after_colon;        /* among bases, or a constructor's initializers */
    size_t bodies, parentheses; /* that are open */
    Map names, heads;
    HeaderGlance glance;
} Glancing;

static void read_directive(Glancing *glancing)
{
    Lexer *lexer = &glancing->lexer;
    Directive kind = lexer_line_continues(lexer) ? lex(lexer).name->directive : DIRECTIVE_UNKNOWN;
    glancing->glance.may_stop |= kind == DIRECTIVE_ERROR;
    if (kind != DIRECTIVE_INCLUDE) {
        lexer_skip_line(lexer);
        return;
    }
    Tokens *line = &glancing->line;
    line->count = 0;
    lex_line(&glancing->scratch, lexer, line);
    HeaderName name = spelled_header_name(glancing->arena, line->items, line->count);
    if (name.text)
        vec_push(glancing->arena, &glancing->glance.includes, name.text);
}

/* One that needs a symbol: `Box::size(` and `box.size(` name what is declared elsewhere. */
static bool may_declare_function(const Glancing *glancing)
{
    unsigned before = glancing->before_last.word;
    return !glancing->is_inline && before != WORD_SCOPE && before != '.' && before != WORD_ARROW;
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
    if (ends_head && token_is_name(last) && !glancing->opens_scope && !glancing->is_after_colon &&
        (token->word != '(' || may_declare_function(glancing)))
        map_add(&glancing->scratch, &glancing->heads, last->name->text, NULL);
    bool is_parameter =
        glancing->parentheses && (last->kind == TOKEN_IDENTIFIER || last->word == '*');
    glancing->parentheses += token->word == '(';
    glancing->parentheses -= glancing->parentheses && token->word == ')';
    if (token_is_name(token) && !is_parameter)
        map_add(&glancing->scratch, &glancing->names, token->name->text, NULL);
    if (token->word == '{' && !glancing->opens_scope && last->kind != TOKEN_STRING)
        glancing->bodies = 1;
    if (token->word == WORD_INLINE || token->word == '{' || token->word == ';')
        glancing->is_inline = token->word == WORD_INLINE;
    if ((token->word == ':' && !glancing->parentheses) || token->word == '{' || token->word == ';')
        glancing->is_after_colon = token->word == ':';
    if (token->word == WORD_NAMESPACE || token->word == '{' || token->word == ';')
        glancing->opens_scope = token->word == WORD_NAMESPACE;
}

HeaderGlance glance_at_header(Spellings *spellings, const SourceFile *file)
{
    Arena *arena = spellings->arena;
    Glancing glancing = {.arena = arena,
                         .lexer = lexer_start(spellings, file->text, 0),
                         .last = end_token(spellings)};
    for (Token token; (token = lex(&glancing.lexer)).kind != TOKEN_END;) {
        if (starts_directive(&token)) {
            read_directive(&glancing);
        } else {
            read_code(&glancing, &token);
            glancing.before_last = glancing.last;
            glancing.last = token;
        }
    }
    map_each (entry, &glancing.names)
        vec_push(arena, &glancing.glance.names, entry->key);
    map_each (entry, &glancing.heads)
        vec_push(arena, &glancing.glance.heads, entry->key);
    arena_release(&glancing.scratch);
    return glancing.glance;
}

bool is_system_header_name(const char *name)
{
    return is_standard_header(name);
}
