#include "abicheck/read/c/mentions.h"

#include "lexer.h"

static void find_in_raw_text(Arena *arena, const SourceFile *file, const Strings *patterns,
                             Remarks *mentions)
{
    Text word = {.arena = arena};
    uint32_t line = 1;
    for (const char *at = file->text; *at;) {
        const char *start = at;
        while (is_word_char(*at))
            at++;
        if (at == start) {
            line += *at++ == '\n';
            continue;
        }
        word.length = 0;
        text_append(&word, start, (size_t)(at - start));
        if (matches_any(patterns, word.data))
            vec_push(arena, mentions,
                     (Remark){arena_string(arena, word.data),
                              {file, line, (uint32_t)(start - file->text)}});
    }
}

bool find_mentions(Arena *arena, const SourceFile *file, const Strings *patterns,
                   bool in_comments_too, Remarks *mentions, Error *error)
{
    if (in_comments_too) {
        find_in_raw_text(arena, file, patterns, mentions);
        return true;
    }
    Names names;
    names_init(&names, arena);
    Tokens tokens = {0};
    if (!lex_file(&names, file, &tokens, error))
        return false;
    vec_each (token, &tokens)
        if (token->kind == TOKEN_IDENTIFIER && matches_any(patterns, token->name->text))
            vec_push(arena, mentions,
                     (Remark){token->name->text, {file, token->line, token->offset}});
    return true;
}
