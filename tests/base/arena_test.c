/* What an arena hands out is zeroed, aligned and apart from all else, however large it grows. */
#include "abicheck/base/vec.h"

#include <criterion/criterion.h>
#include <string.h>

Test(arena, arrays_outgrow_shared_blocks)
{
    enum { ITEMS = 4 << 20 };
    Arena arena = {0};
    Indexes up = {0};
    Indexes down = {0};
    size_t wrong = 0;
    for (uint32_t i = 0; i < ITEMS; i++) {
        vec_push(&arena, &up, i);
        *vec_extend(&arena, &down) = ITEMS - i;
        wrong += i % 1024 == 0 && (*NEW(&arena, uint64_t))++ != 0;
    }
    for (uint32_t i = 0; i < ITEMS; i++)
        wrong += up.items[i] != i || down.items[i] != ITEMS - i;
    cr_expect_eq(wrong, 0);
    arena_release(&arena);
}

Test(arena, objects_and_text_of_every_size_stay_apart)
{
    enum { LARGEST = 9000, STEP = 7, ROUNDS = 3 };
    static char letters[LARGEST];
    static const char zeroes[LARGEST];
    memset(letters, 't', sizeof letters);
    Arena arena = {0};
    Strings objects = {0};
    Strings texts = {0};
    size_t wrong = 0;
    for (size_t i = 0; i < (size_t)ROUNDS * LARGEST; i += STEP) {
        size_t size = i % LARGEST;
        char *object = arena_alloc(&arena, size + 1);
        wrong += (uintptr_t)object % sizeof(uint64_t) != 0 || memcmp(object, zeroes, size + 1) != 0;
        vec_push(&arena, &objects, memset(object, 'o', size));
        vec_push(&arena, &texts, arena_substring(&arena, letters, size));
    }
    for (size_t i = 0; i < objects.count; i++) {
        size_t size = i * STEP % LARGEST;
        wrong += strspn(objects.items[i], "o") != size || objects.items[i][size] != '\0';
        wrong += strspn(texts.items[i], "t") != size || texts.items[i][size] != '\0';
    }
    cr_expect_eq(wrong, 0);
    arena_release(&arena);
}

Test(arena, a_table_by_id_has_zeroes_where_nothing_was_put)
{
    enum { FAR = 100000 };
    Arena arena = {0};
    Indexes table = {0};
    cr_expect_eq(vec_at(&table, (size_t)1), 0);
    vec_reach(&arena, &table, (size_t)FAR);
    table.items[FAR] = 1;
    uint64_t sum = 0;
    for (size_t id = 0; id < (size_t)FAR * 2; id++)
        sum += vec_at(&table, id);
    cr_expect_eq(sum, 1);
    arena_release(&arena);
}
