/* Inflates debug sections ourselves: old libdwarf refuses zstd and highly compressed zlib, and no
 * version can stop part-way. */
#include "debug_object.h"

#include "abicheck/os/memory.h"
#include "abicheck/os/worker.h"

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum { COMPRESSION_ZSTD = 2, LEAST_STEP = 256 << 10, MOST_STEP = 8 << 20 };
enum { ALWAYS_WHOLE = 2 << 20, NEVER_WHOLE = 1 << 30 };

/* libdwarf may look a little past the end of a section that is corrupt. */
enum { SLACK = 4096 };

static void consume(DebugSection *section, size_t size)
{
    image_forget_pages(section->packed, size);
    section->packed += size;
    section->packed_size -= size;
}

/* libdeflate is three times as fast as zlib, and can only do everything at once. */
static bool inflate_whole(DebugSection *section)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        out_of_memory();
    memory_will_be_filled(section->data, section->size);
    bool inflated =
        libdeflate_zlib_decompress(decompressor, section->packed, section->packed_size,
                                   section->data, section->size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    consume(section, section->packed_size);
    section->ready = inflated ? section->size : 0;
    return inflated;
}

static bool step_zlib(DebugSection *section, size_t step)
{
    z_stream *stream = section->stream;
    if (!stream) {
        stream = section->stream = calloc(1, sizeof *stream);
        if (!stream || inflateInit(stream) != Z_OK)
            out_of_memory();
    }
    stream->next_in = section->packed;
    stream->avail_in = section->packed_size < UINT32_MAX ? (uInt)section->packed_size : UINT32_MAX;
    stream->next_out = section->data + section->ready;
    stream->avail_out = (uInt)step;
    int status = inflate(stream, Z_NO_FLUSH);
    consume(section, (size_t)(stream->next_in - section->packed));
    section->ready += step - stream->avail_out;
    return (status == Z_OK || status == Z_STREAM_END) && stream->avail_out < step;
}

static bool step_zstd(DebugSection *section, size_t step)
{
    if (!section->stream && !(section->stream = ZSTD_createDStream()))
        out_of_memory();
    ZSTD_inBuffer input = {section->packed, section->packed_size, 0};
    ZSTD_outBuffer output = {section->data + section->ready, step, 0};
    size_t status = ZSTD_decompressStream(section->stream, &output, &input);
    consume(section, input.pos);
    section->ready += output.pos;
    return !ZSTD_isError(status) && (input.pos || output.pos);
}

static bool inflate_to(DebugSection *section, size_t end)
{
    bool is_zlib = section->compression == ELFCOMPRESS_ZLIB;
    bool mostly_wanted =
        section->size < ALWAYS_WHOLE || (end > section->size / 2 && section->size < NEVER_WHOLE);
    if (is_zlib && mostly_wanted && !section->stream)
        return inflate_whole(section);
    while (section->ready < end) {
        size_t step = end - section->ready + LEAST_STEP;
        step = step < MOST_STEP ? step : MOST_STEP;
        step = step < section->size - section->ready ? step : section->size - section->ready;
        worker_pulse();
        if (!(is_zlib ? step_zlib(section, step) : step_zstd(section, step)))
            return false;
    }
    return true;
}

bool debug_section_prepare(const DebugObject *object, DebugSection *section, uint64_t end,
                           Error *error)
{
    end = end < section->size ? end : section->size;
    if (!section->compression || (section->data && end <= section->ready))
        return true;
    const char *path = object->image.path;
    if (section->compression > COMPRESSION_ZSTD)
        return FAIL(error, "%s: %s uses the unknown compression %u; abicheck reads zlib and zstd",
                    path, section->name, section->compression);
    if (!section->data)
        section->data = memory_reserve(section->size + SLACK);
    if (!section->data)
        return FAIL(error, "%s: no memory to inflate %s to %zu bytes", path, section->name,
                    section->size);
    return !end || inflate_to(section, (size_t)end) ||
           FAIL(error, "%s: corrupt: %s does not inflate", path, section->name);
}

void debug_section_release(DebugSection *section)
{
    if (!section->compression)
        return;
    if (section->compression == COMPRESSION_ZSTD) {
        ZSTD_freeDStream(section->stream);
    } else if (section->stream) {
        inflateEnd(section->stream);
        free(section->stream);
    }
    memory_release(section->data, section->size + SLACK);
    section->data = section->stream = NULL;
    section->compression = 0;
}
