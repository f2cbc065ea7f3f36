/* Where a path leads, for the fence around writes. */
#include "support/scratch.h"

#include "abicheck/os/replace.h"

#include <criterion/criterion.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(replace, .init = scratch_begin, .fini = scratch_end);

Test(replace, a_missing_folder_does_not_hide_a_link_out_of_the_tree)
{
    write_file("outside", "old\n");
    cr_assert(mkdir("tree", 0700) == 0 && symlink("../outside", "tree/link") == 0);
    Error error = {0};
    cr_expect_not(file_replace_inside("tree", "tree/missing/../link", "new\n", 4, &error));
    cr_expect_str_eq(read_file("outside"), "old\n");
    cr_expect(file_replace_inside("tree", "tree/missing/../file", "new\n", 4, &error));
    cr_expect_str_eq(read_file("tree/file"), "new\n");
}
