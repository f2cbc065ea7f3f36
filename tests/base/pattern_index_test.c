#include "abicheck/base/pattern_index.h"

#include "abicheck/base/text.h"

#include <criterion/criterion.h>

static const char *random_word(Arena *arena, uint64_t *state, const char *const *letters,
                               size_t count)
{
    Text word = {.arena = arena};
    *state = hash_mix(*state, 1);
    for (uint64_t length = 1 + (*state >> 40) % 6; length; length--) {
        *state = hash_mix(*state, 1);
        text_add(&word, letters[(*state >> 40) % count]);
    }
    return word.data;
}

Test(pattern_index, misses_no_pattern_that_matches)
{
    static const char *const letters[] = {"a", "b", "_", "*", "?", "[ab]", "\\*"};
    Arena arena = {0};
    uint64_t state = 17;
    Strings patterns = {0};
    for (int i = 0; i < 300; i++)
        vec_push(&arena, &patterns, random_word(&arena, &state, letters, COUNT_OF(letters)));
    PatternIndex index = pattern_index_of(&arena, &patterns);
    size_t matches = 0;
    for (size_t i = 0; i < 2 * patterns.count; i++) {
        const char *name = i % 2 ? patterns.items[i / 2] : random_word(&arena, &state, letters, 4);
        Indexes candidates = {0};
        find_candidates(&arena, &index, name, &candidates);
        bool *is_candidate = NEW_ARRAY(&arena, bool, patterns.count);
        vec_each (position, &candidates)
            is_candidate[*position] = true;
        vec_each (pattern, &patterns) {
            bool fits = same_string(*pattern, name) || matches_pattern(*pattern, name);
            matches += fits;
            cr_expect(!fits || is_candidate[pattern - patterns.items], "%s for %s", *pattern, name);
        }
    }
    cr_expect_gt(matches, 1000);
    arena_release(&arena);
}

Test(pattern_index, offers_few_of_many_patterns)
{
    static const char *const shapes[][2] = {{"fn_", "?"}, {"*_", "?"}, {"fn_*", "*"}};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        Arena arena = {0};
        Strings patterns = {0};
        for (int number = 1000; number < 3000; number++)
            vec_push(&arena, &patterns,
                     arena_printf(&arena, "%s%d%s", shapes[shape][0], number, shapes[shape][1]));
        PatternIndex index = pattern_index_of(&arena, &patterns);
        Indexes candidates = {0};
        find_candidates(&arena, &index, "fn_19876", &candidates);
        cr_expect_eq(candidates.count, 1, "%s", patterns.items[0]);
        arena_release(&arena);
    }
}
