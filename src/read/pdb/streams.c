#include "streams.h"

#include "abicheck/base/text.h"

#include <string.h>

void pdb_corrupt(PdbFile *file, const char *cause)
{
    if (!error_is_set(file->error))
        error_set(file->error, "%s: truncated or corrupt PDB: %s", file->image.path, cause);
}

Cursor take_bytes(Cursor *cursor, uint64_t size)
{
    if (size > cursor->left.size) {
        pdb_corrupt(cursor->file, "a record ends too early");
        cursor->left.size = 0;
        size = 0;
    }
    Cursor taken = {cursor->file, {cursor->left.data, (size_t)size}};
    if (size)
        cursor->left = (Bytes){cursor->left.data + size, cursor->left.size - (size_t)size};
    return taken;
}

static uint64_t take_integer(Cursor *cursor, size_t size)
{
    Bytes bytes = take_bytes(cursor, size).left;
    return read_integer(bytes.data, bytes.size, false);
}

uint32_t take_number(Cursor *cursor, size_t size)
{
    return (uint32_t)take_integer(cursor, size);
}

int64_t take_numeric(Cursor *cursor)
{
    enum {
        LF_CHAR = 0x8000,
        LF_SHORT,
        LF_USHORT,
        LF_LONG,
        LF_ULONG,
        LF_QUADWORD = 0x8009,
        LF_UQUADWORD
    };
    uint32_t kind = take_number(cursor, 2);
    switch (kind) {
    case LF_CHAR:
        return (int8_t)take_integer(cursor, 1);
    case LF_SHORT:
        return (int16_t)take_integer(cursor, 2);
    case LF_USHORT:
        return take_number(cursor, 2);
    case LF_LONG:
        return (int32_t)take_integer(cursor, 4);
    case LF_ULONG:
        return take_number(cursor, 4);
    case LF_QUADWORD:
    case LF_UQUADWORD:
        return (int64_t)take_integer(cursor, 8);
    default:
        if (kind >= LF_CHAR)
            pdb_corrupt(cursor->file, "a number is of no known kind");
        return kind;
    }
}

const char *take_name(Cursor *cursor)
{
    const char *name = (const char *)cursor->left.data;
    size_t length = cursor->left.size ? strnlen(name, cursor->left.size) : 0;
    return take_bytes(cursor, length + 1).left.size ? name : "";
}

uint32_t take_record(Cursor *cursor, Cursor *record)
{
    *record = take_bytes(cursor, take_number(cursor, 2));
    return take_number(record, 2);
}

static uint64_t blocks_for(const PdbFile *file, uint64_t size)
{
    return (size + file->block_size - 1) / file->block_size;
}

static Cursor gather(Arena *arena, PdbFile *file, PdbStream stream)
{
    /* Streams share no block, and few are read twice. */
    enum { MOST_READINGS = 4 };
    Cursor blocks = {file, stream.blocks};
    file->bytes_read += stream.size;
    if (file->bytes_read / MOST_READINGS > file->image.size)
        pdb_corrupt(file, "its streams are larger than the file");
    if (error_is_set(file->error) || !stream.size)
        return (Cursor){.file = file};
    unsigned char *bytes = arena_grow(arena, NULL, 0, stream.size);
    for (uint64_t done = 0; done < stream.size; done += file->block_size) {
        uint64_t offset = (uint64_t)take_number(&blocks, 4) * file->block_size;
        size_t size =
            stream.size - done < file->block_size ? (size_t)(stream.size - done) : file->block_size;
        if (!image_holds(&file->image, offset, size)) {
            pdb_corrupt(file, "a block lies past the end of the file");
            return (Cursor){.file = file};
        }
        memcpy(bytes + done, file->image.bytes + offset, size);
    }
    return (Cursor){file, {bytes, stream.size}};
}

Cursor pdb_stream(Arena *arena, PdbFile *file, uint32_t index)
{
    return gather(arena, file,
                  index < file->streams.count ? file->streams.items[index] : (PdbStream){0});
}

/* After its header, the first stream has the names, and a hash table from each to its stream. */
Cursor pdb_named_stream(Arena *arena, PdbFile *file, const char *name)
{
    enum { INFO_HEADER = 28 };
    Cursor info = pdb_stream(arena, file, STREAM_INFO);
    take_bytes(&info, INFO_HEADER);
    Cursor names = take_bytes(&info, take_number(&info, 4));
    uint32_t count = take_number(&info, 4);
    take_number(&info, 4);
    for (int bit_set = 0; bit_set < 2; bit_set++)
        take_bytes(&info, (uint64_t)take_number(&info, 4) * 4);
    for (; count && info.left.size; count--) {
        Cursor key = names;
        take_bytes(&key, take_number(&info, 4));
        uint32_t index = take_number(&info, 4);
        if (key.left.size > strlen(name) && memcmp(key.left.data, name, strlen(name) + 1) == 0)
            return pdb_stream(arena, file, index);
    }
    return (Cursor){.file = file};
}

static void read_directory(Arena *arena, PdbFile *file, Cursor header)
{
    enum { SMALLEST_BLOCK = 512 };
    file->block_size = take_number(&header, 4);
    take_number(&header, 4);
    uint64_t file_size = (uint64_t)take_number(&header, 4) * file->block_size;
    uint32_t directory_size = take_number(&header, 4);
    take_number(&header, 4);
    if (file->block_size < SMALLEST_BLOCK || file_size > file->image.size) {
        pdb_corrupt(file, "it is shorter than its header says");
        return;
    }
    /* The header ends in the blocks of the list of the directory's blocks. */
    Cursor list = gather(arena, file,
                         (PdbStream){(uint32_t)blocks_for(file, directory_size) * 4, header.left});
    Cursor directory = gather(arena, file, (PdbStream){directory_size, list.left});
    Cursor sizes = take_bytes(&directory, (uint64_t)take_number(&directory, 4) * 4);
    while (sizes.left.size) {
        uint32_t size = take_number(&sizes, 4);
        size = size == UINT32_MAX ? 0 : size;
        vec_push(arena, &file->streams,
                 (PdbStream){size, take_bytes(&directory, blocks_for(file, size) * 4).left});
    }
}

PdbFile *pdb_open(Arena *arena, const char *path, Error *error)
{
    static const char magic[32] = "Microsoft C/C++ MSF 7.00\r\n\032DS";
    PdbFile *file = NEW(arena, PdbFile);
    file->error = error;
    if (!image_open(arena, &file->image, path, IMAGE_MAPPED, error))
        return NULL;
    Cursor header = {file, {file->image.bytes, file->image.size}};
    if (header.left.size >= 4 && memcmp(header.left.data, "BSJB", 4) == 0) {
        image_close(&file->image);
        return NULL;
    }
    Bytes start = take_bytes(&header, sizeof magic).left;
    if (!start.size || memcmp(start.data, magic, sizeof magic) != 0)
        pdb_corrupt(file, "it has no PDB signature");
    else
        read_directory(arena, file, header);
    return file;
}
