#include "abicheck/base/source_file.h"

#include <criterion/criterion.h>

Test(source_file, what_is_not_utf8_text_is_refused)
{
    Arena arena = {0};
    Error error = {0};
    cr_expect_null(source_file_from(&arena, "a.h", "\xff\xfe\0\0", 4, &error));
    cr_expect_str_eq(error.message, "a.h: is encoded as UTF-32; save it as UTF-8");
    cr_expect_null(source_file_from(&arena, "a.h", "int a\0;", 7, &error));
    cr_expect_str_eq(error.message, "a.h: holds a NUL byte at offset 5, so it is not a text file");
    arena_release(&arena);
}

Test(source_file, bare_returns_are_read_as_newlines_and_saved_as_they_were)
{
    Arena arena = {0};
    const SourceFile *file = source_file_from(&arena, "a.h", "a\rb\r", 4, &(Error){0});
    cr_assert_str_eq(file->text, "a\nb\n");
    Text text = {.arena = &arena};
    text_add(&text, "c\n");
    cr_expect_str_eq(saved_like(file, &text).data, "c\r");
    arena_release(&arena);
}
