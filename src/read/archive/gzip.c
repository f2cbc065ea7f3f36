#include "gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum { BLOCK_BYTES = 64 << 10, GZIP_WINDOW = MAX_WBITS + 16, GZIP_FIRST_BYTE = 0x1f };

struct Gzip {
    z_stream stream;
    BlockReader *read;
    void *context;
    const char *fault;
    bool is_between_members;
    unsigned char block[BLOCK_BYTES];
};

bool starts_like_gzip(Bytes start)
{
    return start.size > 1 && start.data[0] == GZIP_FIRST_BYTE && start.data[1] == 0x8b;
}

Gzip *gzip_open(Arena *arena, Bytes first, BlockReader *read, void *context)
{
    Gzip *gzip = NEW(arena, Gzip);
    gzip->read = read;
    gzip->context = context;
    gzip->stream = (z_stream){.next_in = first.data, .avail_in = (unsigned)first.size};
    if (inflateInit2(&gzip->stream, GZIP_WINDOW) != Z_OK)
        out_of_memory();
    return gzip;
}

Bytes gzip_read(Gzip *gzip)
{
    z_stream *stream = &gzip->stream;
    stream->next_out = gzip->block;
    stream->avail_out = BLOCK_BYTES;
    while (stream->avail_out && !gzip->fault) {
        if (!stream->avail_in) {
            Bytes more = gzip->read(gzip->context);
            stream->next_in = more.data;
            stream->avail_in = (unsigned)more.size;
        }
        /* Another member may follow, or padding. */
        if (gzip->is_between_members && (!stream->avail_in || *stream->next_in != GZIP_FIRST_BYTE))
            break;
        int status = inflate(stream, Z_NO_FLUSH);
        gzip->is_between_members = status == Z_STREAM_END;
        if (gzip->is_between_members)
            inflateReset(stream);
        else if (status != Z_OK)
            gzip->fault = stream->msg ? stream->msg : "it ends early";
    }
    return (Bytes){gzip->block, gzip->fault ? 0 : BLOCK_BYTES - stream->avail_out};
}

const char *gzip_fault(const Gzip *gzip)
{
    return gzip->fault;
}

void gzip_close(Gzip *gzip)
{
    if (gzip)
        inflateEnd(&gzip->stream);
}
