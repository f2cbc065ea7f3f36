/* All that libarchive does for us. A .deb and a .conda file are wrappers: one of their members is
 * the tarball of what gets installed, and a second reader takes that from the first. */
#include "members.h"

#include "abicheck/os/file.h"
#include "abicheck/os/worker.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>

enum { BLOCK_BYTES = 64 << 10 };

struct ArchiveReader {
    InputFile file;
    uint64_t offset;
    struct archive *outer;
    struct archive *payload; /* NULL unless `outer` is a wrapper */
    Error *error;
    unsigned char file_block[BLOCK_BYTES], payload_block[BLOCK_BYTES];
};

static la_ssize_t read_file(struct archive *reader, void *context, const void **block)
{
    (void)reader;
    ArchiveReader *members = context;
    uint64_t size = members->file.stamp.size;
    uint64_t left = members->offset < size ? size - members->offset : 0;
    size_t count = left < BLOCK_BYTES ? (size_t)left : BLOCK_BYTES;
    if (!file_read(&members->file, members->offset, members->file_block, count, members->error))
        return ARCHIVE_FATAL;
    members->offset += count;
    worker_step((size_t)(members->offset >> 20), (size_t)(size >> 20));
    *block = members->file_block;
    return (la_ssize_t)count;
}

static la_int64_t seek_file(struct archive *reader, void *context, la_int64_t distance, int from)
{
    (void)reader;
    ArchiveReader *members = context;
    uint64_t start = from == SEEK_CUR ? members->offset : 0;
    members->offset = (from == SEEK_END ? members->file.stamp.size : start) + (uint64_t)distance;
    return members->offset <= INT64_MAX ? (la_int64_t)members->offset : ARCHIVE_FATAL;
}

/* The first cause is the true one. */
static bool fail(ArchiveReader *members, struct archive *reader)
{
    const char *cause = archive_error_string(reader);
    if (!error_is_set(members->error))
        error_set(members->error, "%s: is truncated or corrupt, or is no archive (%s)",
                  members->file.path, cause ? cause : "it ends early");
    return false;
}

static la_ssize_t read_payload(struct archive *reader, void *context, const void **block)
{
    (void)reader;
    ArchiveReader *members = context;
    la_ssize_t count = archive_read_data(members->outer, members->payload_block, BLOCK_BYTES);
    if (count < 0)
        fail(members, members->outer);
    *block = members->payload_block;
    return count;
}

/* Each format and filter is named, so that no other is linked and no program is started. */
static struct archive *new_reader(void)
{
    struct archive *reader = archive_read_new();
    if (!reader)
        out_of_memory();
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_lzma(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_format_tar(reader);
    return reader;
}

ArchiveReader *members_open(Arena *arena, const char *path, Error *error)
{
    ArchiveReader *members = NEW(arena, ArchiveReader);
    members->error = error;
    if (!file_open(&members->file, path, error))
        return NULL;
    /* libarchive gives names in the locale's encoding, and none that this cannot spell. */
    setlocale(LC_CTYPE, "C.UTF-8");
    members->outer = new_reader();
    archive_read_support_filter_rpm(members->outer);
    archive_read_support_format_cpio(members->outer);
    archive_read_support_format_ar(members->outer);
    archive_read_support_format_zip_seekable(members->outer);
    archive_read_set_seek_callback(members->outer, seek_file);
    if (archive_read_open(members->outer, members, NULL, read_file, NULL) == ARCHIVE_OK)
        return members;
    fail(members, members->outer);
    members_close(members);
    return NULL;
}

void members_close(ArchiveReader *members)
{
    archive_read_free(members->payload);
    archive_read_free(members->outer);
    file_close(&members->file);
}

static struct archive *current_reader(const ArchiveReader *members)
{
    return members->payload ? members->payload : members->outer;
}

static bool has_format(struct archive *reader, int format)
{
    return (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == format;
}

static bool is_payload(const ArchiveReader *members, const char *name)
{
    if (members->payload)
        return false;
    if (has_format(members->outer, ARCHIVE_FORMAT_AR))
        return starts_with(name, "data.tar");
    return has_format(members->outer, ARCHIVE_FORMAT_ZIP) && !strchr(name, '/') &&
           matches_pattern("pkg-*.tar.zst", name);
}

static bool open_payload(ArchiveReader *members)
{
    members->payload = new_reader();
    return archive_read_open(members->payload, members, NULL, read_payload, NULL) == ARCHIVE_OK ||
           fail(members, members->payload);
}

static ArchiveMember describe(struct archive_entry *entry)
{
    ArchiveMember member = {.kind = MEMBER_IS_SPECIAL,
                            .name = archive_entry_pathname(entry),
                            .size = (uint64_t)archive_entry_size(entry)};
    if ((member.target = archive_entry_hardlink(entry)))
        member.kind = MEMBER_IS_HARD_LINK;
    else if ((member.target = archive_entry_symlink(entry)))
        member.kind = MEMBER_IS_SYMBOLIC_LINK;
    else if (archive_entry_filetype(entry) == AE_IFREG)
        member.kind = MEMBER_IS_FILE;
    else if (archive_entry_filetype(entry) == AE_IFDIR)
        member.kind = MEMBER_IS_FOLDER;
    return member;
}

bool members_next(ArchiveReader *members, ArchiveMember *member)
{
    struct archive *reader = current_reader(members);
    struct archive_entry *entry = NULL;
    int status = archive_read_next_header(reader, &entry);
    worker_pulse();
    if (status == ARCHIVE_EOF) {
        if (has_format(reader, ARCHIVE_FORMAT_AR))
            error_set(members->error, "%s: is truncated, or is no package: it has no data.tar",
                      members->file.path);
        return false;
    }
    /* A warning is about what we do not use, such as an owner's name. */
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return fail(members, reader);
    *member = describe(entry);
    if (!member->name)
        return fail(members, reader);
    if (is_payload(members, member->name))
        return open_payload(members) && members_next(members, member);
    return true;
}

size_t members_read(ArchiveReader *members, unsigned char *bytes, size_t size)
{
    size_t done = 0;
    worker_pulse();
    for (la_ssize_t count = 1; count > 0 && done < size;) {
        count = archive_read_data(current_reader(members), bytes + done, size - done);
        if (count < 0)
            fail(members, current_reader(members));
        else
            done += (size_t)count;
    }
    return done;
}
