#include "abicheck/read/lists/id_baseline.h"
#include "abicheck/read/lists/name_list.h"

#include <criterion/criterion.h>
#include <string.h>

static const SourceFile *file_with(Arena *arena, const char *text)
{
    return source_file_from(arena, "list", text, strlen(text), &(Error){0});
}

Test(lists, a_damaged_id_baseline_is_refused_at_its_line)
{
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"1 first\nend\n", "list:1: not an ID baseline"},
        {"abicheck-ids 2\nend\n", "list:1: this is ID baseline version 2"},
        {"abicheck-ids 1\n2 second\n1 first\nend\n", "list:3: ID 1 is repeated or out of order"},
        {"abicheck-ids 1\nend\n1 first\n", "list:3: there is more after `end`"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {0};
        NumberedNames ids = {0};
        cr_expect_not(id_baseline_parse(&arena, file_with(&arena, cases[i].text), &ids, &error));
        cr_expect_not_null(strstr(error.message, cases[i].message), "%s", error.message);
    }
    arena_release(&arena);
}

Test(lists, a_name_list_of_a_later_format_is_refused)
{
    Arena arena = {0};
    Error error = {0};
    cr_expect(name_list_has(
        name_list_parse(&arena, file_with(&arena, "# abicheck-list 1\nopen\n"), &error), "open"));
    cr_expect_null(name_list_parse(&arena, file_with(&arena, "# abicheck-list 2\nopen\n"), &error));
    cr_expect_not_null(strstr(error.message, "list:1: this list is in a newer format"));
    arena_release(&arena);
}
