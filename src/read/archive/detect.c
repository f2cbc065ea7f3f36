#include "abicheck/read/archive/archive.h"

#include "abicheck/base/path.h"
#include "abicheck/os/file.h"
#include "members.h"

enum { SNIFFED_BYTES = 512 };

/* libarchive could tell, but it is to see untrusted bytes only in a worker. */
static const struct {
    size_t offset;
    const char *text;
} signatures[] = {
    {0, "!<arch>\ndebian-binary"},
    {0, RPM_MAGIC},
    {0, "PK\3\4"},           /* zip */
    {0, "\x1f\x8b"},         /* gzip */
    {0, "\3757zXZ"},         /* xz */
    {0, "\x28\xb5\x2f\xfd"}, /* zstd */
    {0, "BZh"},              /* bzip2 */
    {257, "ustar"},
};

bool looks_like_archive(const char *path)
{
    InputFile file;
    Error ignored;
    if (!file_open(&file, path, &ignored))
        return false;
    char start[SNIFFED_BYTES] = {0};
    size_t size = file.stamp.size < sizeof start ? (size_t)file.stamp.size : sizeof start;
    file_read(&file, 0, start, size, &ignored);
    file_close(&file);
    /* A text could have "ustar" at that place too, but it has no NUL. */
    bool is_text = !memchr(start, 0, size);
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (starts_with(start + signatures[i].offset, signatures[i].text) &&
            !(is_text && signatures[i].offset))
            return true;
    return is_named_like_archive(path);
}

bool is_named_like_archive(const char *path)
{
    return path_has_extension(path, " .deb .ddeb .udeb .rpm .conda .whl .zip .tar .tgz .txz ") ||
           (path_has_extension(path, " .gz .bz2 .xz .lzma .zst ") &&
            strstr(path_name(path), ".tar."));
}
