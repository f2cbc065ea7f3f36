/* What is absent is told from what cannot be read. */
#include "abicheck/os/path.h"

#include "abicheck/base/text.h"
#include "abicheck/os/replace.h"

#include <criterion/criterion.h>
#include <unistd.h>

Test(path_status, a_loop_of_links_is_unreadable_and_a_removed_link_is_absent)
{
    Arena arena = {0};
    Error error = {0};
    char folder[] = "/tmp/abicheck-path-XXXXXX";
    cr_assert(mkdtemp(folder));
    const char *loop = path_join(&arena, folder, "loop");
    cr_assert_eq(symlink("loop", loop), 0);
    cr_expect_eq(path_status(folder, &error), PATH_FOLDER);
    cr_expect(path_is_same_file(folder, path_join(&arena, folder, ".")));
    cr_expect_not(path_is_same_file(folder, "/"));
    cr_expect_not(error_is_set(&error));

    cr_expect_eq(path_status(loop, &error), PATH_UNREADABLE);
    cr_expect(starts_with(error.message, loop), "%s", error.message);
    Strings names;
    cr_expect_not(list_folder(&arena, loop, &names, &error));

    cr_expect(file_remove(loop, &error));
    cr_expect_eq(path_status(loop, &error), PATH_ABSENT);
    rmdir(folder);
    arena_release(&arena);
}
