/* The limits, made small. */
#include "support/scratch.h"

#include "abicheck/os/path.h"
#include "abicheck/read/archive/archive.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(archive_limits, .init = scratch_begin, .fini = scratch_end);

static Wish wants_headers(const char *name, uint64_t size, Bytes start)
{
    (void)size;
    (void)start;
    return strstr(name, ".h") != NULL ? WANTS_CONTENT : WANTS_NOTHING;
}

/* The message, which is empty if all went well. */
static const char *unpack(uint64_t most_bytes, size_t most_members)
{
    Arena arena = {0};
    Error error = {0};
    const char *top = NULL;
    UnpackOptions options = {most_bytes, most_members, wants_headers};
    archive_unpack(&arena, "box.tar", path_absolute(&arena, "out"), &options, &top, &error);
    arena_release(&arena);
    return formatted("%s", error.message);
}

Test(archive_limits, unwanted_members_count_towards_the_size)
{
    write_file("a.h", "12345");
    write_file("notes", "67890");
    require_success(RUN("tar", "-cf", "box.tar", "a.h", "notes"));
    cr_expect_str_eq(unpack(10, 2), "");
    cr_expect_str_eq(read_file("out/a.h"), "12345");
    cr_expect_not(path_exists("out/notes"));
    cr_expect_not_null(strstr(unpack(9, 2), "box.tar: would unpack to more than the limit"));
    cr_expect_str_eq(unpack(10, 1), "box.tar: has more than the limit of 1 members");
}

Test(archive_limits, folders_that_a_name_implies_count_as_members)
{
    write_file("a.h", "1");
    require_success(RUN("tar", "-cf", "box.tar", "--transform=s,^,x/y/z/,", "a.h"));
    cr_expect_str_eq(unpack(1, 4), "");
    cr_expect_str_eq(unpack(1, 3), "box.tar: has more than the limit of 3 members");
}

Test(archive_limits, a_run_of_zeros_keeps_its_length_and_what_follows)
{
    enum { SIZE = 3 << 20 };
    static char content[SIZE];
    content[0] = content[SIZE / 2] = 'x';
    write_bytes("a.h", content, SIZE);
    require_success(RUN("tar", "-cf", "box.tar", "a.h"));
    cr_expect_str_eq(unpack(SIZE, 1), "");
    require_success(RUN("cmp", "a.h", "out/a.h"));
}
