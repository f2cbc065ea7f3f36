/* A line is skipped by a shortcut, which has to end where its tokens do. */
#include "read/c/lexer.h"
#include "support/graphs.h"

#include <criterion/criterion.h>

Test(skipped_lines, end_where_their_tokens_end)
{
    static const char *const pieces[] = {"a",   "1",      " ",     "\n",  "\\\n",  "\\ \n", "/",
                                         "/*",  "*/",     "//",    "\"",  "'",     "\\",    "#",
                                         "1'0", "\"\\\"", " R\"(", ")\"", "u8'x'", "\r\n"};
    Arena arena = {0};
    Names *names = spellings_new(&arena);
    uint64_t state = 1;
    for (int round = 0; round < 20000; round++) {
        Text text = {.arena = &arena};
        for (int i = 0; i < 12; i++)
            text_add(&text, pieces[random_below(&state, COUNT_OF(pieces))]);
        Lexer whole = lexer_start(names, text.data, 0);
        Lexer quick = whole;
        lex_line(&arena, &whole, &(Tokens){0});
        lexer_skip_line(&quick);
        cr_assert(whole.at == quick.at && whole.line == quick.line &&
                      whole.problem == quick.problem,
                  "%s", text.data);
    }
    arena_release(&arena);
}
