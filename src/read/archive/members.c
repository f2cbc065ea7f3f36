/* All that libarchive does for us. A .deb and a .conda file are wrappers: one of their members is
 * the tarball of what gets installed, and a second reader takes that from the first. */
#include "members.h"

#include "abicheck/os/file.h"
#include "abicheck/os/worker.h"
#include "gzip.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_BYTES = 64 << 10 };

/* The bytes of the file, or of its payload, and the reader that takes them apart. */
typedef struct Layer {
    ArchiveReader *members;
    struct archive *reader;
    BlockReader *read;
    Bytes first; /* read ahead, to tell what it is */
    Gzip *gzip;
    unsigned char block[BLOCK_BYTES];
} Layer;

struct ArchiveReader {
    Arena *arena;
    InputFile file;
    uint64_t offset;
    Layer outer;
    Layer payload; /* has no reader unless `outer` is a wrapper */
    Error *error;
};

static Bytes read_file(void *context)
{
    ArchiveReader *members = context;
    uint64_t size = members->file.stamp.size;
    uint64_t left = members->offset < size ? size - members->offset : 0;
    size_t count = left < BLOCK_BYTES ? (size_t)left : BLOCK_BYTES;
    if (!file_read(&members->file, members->offset, members->outer.block, count, members->error))
        return (Bytes){0};
    members->offset += count;
    worker_step((size_t)(members->offset >> 20), (size_t)(size >> 20));
    return (Bytes){members->outer.block, count};
}

static la_int64_t seek_file(struct archive *reader, void *context, la_int64_t distance, int from)
{
    (void)reader;
    ArchiveReader *members = ((Layer *)context)->members;
    members->outer.first = (Bytes){0};
    uint64_t start = from == SEEK_CUR ? members->offset : 0;
    members->offset = (from == SEEK_END ? members->file.stamp.size : start) + (uint64_t)distance;
    return members->offset <= INT64_MAX ? (la_int64_t)members->offset : ARCHIVE_FATAL;
}

/* The first cause is the true one. */
static bool fail_for(ArchiveReader *members, const char *cause)
{
    if (!error_is_set(members->error))
        error_set(members->error, "%s: is truncated or corrupt, or is no archive (%s)",
                  members->file.path, cause ? cause : "it ends early");
    return false;
}

static bool fail(ArchiveReader *members, struct archive *reader)
{
    return fail_for(members, archive_error_string(reader));
}

static Bytes read_payload(void *context)
{
    ArchiveReader *members = context;
    la_ssize_t count =
        archive_read_data(members->outer.reader, members->payload.block, BLOCK_BYTES);
    if (count < 0)
        fail(members, members->outer.reader);
    return (Bytes){members->payload.block, count < 0 ? 0 : (size_t)count};
}

static la_ssize_t read_layer(struct archive *reader, void *context, const void **block)
{
    (void)reader;
    Layer *layer = context;
    Bytes bytes = layer->first;
    layer->first = (Bytes){0};
    if (layer->gzip)
        bytes = gzip_read(layer->gzip);
    else if (!bytes.size)
        bytes = layer->read(layer->members);
    if (layer->gzip && gzip_fault(layer->gzip))
        fail_for(layer->members, gzip_fault(layer->gzip));
    *block = bytes.data;
    return error_is_set(layer->members->error) ? ARCHIVE_FATAL : (la_ssize_t)bytes.size;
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

static void start_layer(ArchiveReader *members, Layer *layer, BlockReader *read)
{
    layer->members = members;
    layer->reader = new_reader();
    layer->read = read;
    layer->first = read(members);
    if (starts_like_gzip(layer->first))
        layer->gzip = gzip_open(members->arena, layer->first, read, members);
}

static bool open_layer(Layer *layer)
{
    return archive_read_open(layer->reader, layer, NULL, read_layer, NULL) == ARCHIVE_OK ||
           fail(layer->members, layer->reader);
}

/* A tarball ends before its checksum does. */
static void finish_layer(Layer *layer)
{
    const void *block = NULL;
    while (layer->gzip && read_layer(layer->reader, layer, &block) > 0)
        continue;
}

ArchiveReader *members_open(Arena *arena, const char *path, Error *error)
{
    ArchiveReader *members = NEW(arena, ArchiveReader);
    members->error = error;
    members->arena = arena;
    if (!file_open(&members->file, path, error))
        return NULL;
    /* libarchive gives names in the locale's encoding, and none that this cannot spell. */
    setlocale(LC_CTYPE, "C.UTF-8");
    start_layer(members, &members->outer, read_file);
    struct archive *reader = members->outer.reader;
    archive_read_support_filter_rpm(reader);
    archive_read_support_format_cpio(reader);
    archive_read_support_format_ar(reader);
    archive_read_support_format_zip_seekable(reader);
    /* This takes whatever no other format does, so that `members_next` can name it. */
    if (members->outer.first.size > 4 && memcmp(members->outer.first.data, RPM_MAGIC, 4) == 0)
        archive_read_support_format_raw(reader);
    if (!members->outer.gzip)
        archive_read_set_seek_callback(reader, seek_file);
    if (open_layer(&members->outer))
        return members;
    members_close(members);
    return NULL;
}

void members_close(ArchiveReader *members)
{
    archive_read_free(members->payload.reader);
    archive_read_free(members->outer.reader);
    gzip_close(members->payload.gzip);
    gzip_close(members->outer.gzip);
    file_close(&members->file);
}

static struct archive *current_reader(const ArchiveReader *members)
{
    return members->payload.reader ? members->payload.reader : members->outer.reader;
}

static bool has_format(struct archive *reader, int format)
{
    return (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == format;
}

static bool is_payload(const ArchiveReader *members, const char *name)
{
    if (members->payload.reader)
        return false;
    if (has_format(members->outer.reader, ARCHIVE_FORMAT_AR))
        return starts_with(name, "data.tar");
    return has_format(members->outer.reader, ARCHIVE_FORMAT_ZIP) && !strchr(name, '/') &&
           matches_pattern("pkg-*.tar.zst", name);
}

static bool open_payload(ArchiveReader *members)
{
    start_layer(members, &members->payload, read_payload);
    return open_layer(&members->payload);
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
        finish_layer(&members->payload);
        finish_layer(&members->outer);
        if (has_format(reader, ARCHIVE_FORMAT_AR))
            error_set(members->error,
                      "%s: is truncated, or is not a Debian package: it has no data.tar",
                      members->file.path);
        return false;
    }
    /* A warning is about what we do not use, such as an owner's name. */
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return fail(members, reader);
    if (has_format(reader, ARCHIVE_FORMAT_RAW))
        return FAIL(members->error,
                    "%s: is an rpm whose payload abicheck cannot read, as with format 6 or a file "
                    "of 4 GiB; unpack it with rpm2archive",
                    members->file.path);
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
