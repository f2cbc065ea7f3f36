#include "abicheck/base/regex_patterns.h"
#include "abicheck/base/text.h"

#include <criterion/criterion.h>
#include <regex.h>

enum { ROUNDS = 3000, LONGEST_NAME = 4 };

static const char letters[] = "ab.*";

static size_t next_below(uint64_t *state, size_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % limit;
}

static const char *random_regex(Arena *arena, uint64_t *state)
{
    static const char *const pieces[] = {"a",   "b",    "a",    "b", ".", ".*",     "\\.",
                                         "\\*", "[ab]", "[^a]", "(", ")", "(a|b.)", "|",
                                         "^",   "$",    "?",    "*", "+"};
    Text text = {.arena = arena};
    for (size_t count = 1 + next_below(state, 6); count; count--)
        text_add(&text, pieces[next_below(state, COUNT_OF(pieces))]);
    return text_string(&text);
}

/* Tries `name`, and every longer one that starts with it. */
static void expect_agreement(const char *source, const regex_t *regex, const Strings *patterns,
                             char *name)
{
    if ((regexec(regex, name, 0, NULL, 0) == 0) != matches_any(patterns, name))
        cr_assert_fail("/%s/ and its patterns disagree on `%s`", source, name);
    size_t length = strlen(name);
    for (const char *letter = letters; *letter && length < LONGEST_NAME; letter++) {
        name[length] = *letter;
        expect_agreement(source, regex, patterns, name);
        name[length] = '\0';
    }
}

Test(regex_patterns, match_what_the_expression_does)
{
    uint64_t state = 1;
    size_t translated = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Arena arena = {0};
        const char *source = random_regex(&arena, &state);
        Strings patterns = patterns_of_regex(&arena, source);
        regex_t regex;
        if (patterns.count) {
            cr_assert_eq(regcomp(&regex, source, REG_EXTENDED | REG_NOSUB), 0, "/%s/", source);
            expect_agreement(source, &regex, &patterns, (char[LONGEST_NAME + 1]){0});
            regfree(&regex);
            translated++;
        }
        arena_release(&arena);
    }
    cr_expect_gt(translated, ROUNDS / 4);
}
