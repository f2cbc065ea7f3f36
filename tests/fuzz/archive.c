/* Packages and tarballs, as far as the files and links that they leave on the disk. */
#include "fuzz.h"

#include "abicheck/os/path.h"
#include "abicheck/os/scratch.h"
#include "abicheck/read/archive/archive.h"

#include <ftw.h>
#include <limits.h>

static const char *root;
static size_t file_count;

static Wish wants_all(const char *name, uint64_t size, Bytes start)
{
    (void)size;
    (void)name, (void)start;
    return WANTS_CONTENT;
}

static int require_confined(const char *path, const struct stat *status, int kind,
                            struct FTW *place)
{
    (void)status;
    char target[PATH_MAX] = {0};
    require(!place->level || same_string(path, root) || path_below(root, path),
            "nothing lands beside the folder", path);
    if (kind == FTW_SL && readlink(path, target, sizeof target - 1) > 0)
        require(path_below(root, target) && !strstr(target, "/../") && !ends_with(target, "/.."),
                "no link leads out of the folder", target);
    file_count += kind == FTW_F;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const UnpackOptions options = {1 << 20, 100, wants_all};
    static int descriptor = -1;
    Arena arena = {0};
    Error error = {0};
    const char *path = fuzz_store(&arena, &descriptor, data, size);
    const char *scratch = scratch_create(&arena, &error);
    require(scratch != NULL, "there is a temporary folder", error.message);
    root = path_join(&arena, scratch, "root");
    const char *top = NULL;
    bool is_unpacked = archive_unpack(&arena, path, root, &options, &top, &error);
    require_explained(is_unpacked, &error);
    file_count = 0;
    nftw(scratch, require_confined, 16, FTW_PHYS);
    note_accepted(looks_like_archive(path) && is_unpacked && file_count);
    scratch_remove();
    require(!path_exists(scratch), "nothing is left behind", scratch);
    arena_release(&arena);
    return 0;
}
