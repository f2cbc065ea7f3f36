/* An array keeps its items as it grows from a shared block into one of its own. */
#include "abicheck/base/vec.h"

#include <criterion/criterion.h>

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
