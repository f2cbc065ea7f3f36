#include "writer.h"

#include "abicheck/os/path.h"

enum { PIECE_SIZE = 64 * 1024 };

static void hand_on(Writer *writer)
{
    Text *text = writer->text;
    if (text->length && !writer->has_failed)
        writer->has_failed = !writer->sink.put(writer->sink.context, text->data, text->length);
    text->length = 0;
    arena_release(writer->scratch);
}

void writer_advance(Writer *writer)
{
    if (writer->text->length >= PIECE_SIZE)
        hand_on(writer);
}

static bool pour_report(const void *source, Sink sink)
{
    const Rendering *rendering = source;
    Arena arena = {0};
    Writer writer = {.report = rendering->report,
                     .style = rendering->style,
                     .overview = overview_of(&arena, rendering->report),
                     .text = &(Text){.arena = &arena},
                     .arena = &arena,
                     .scratch = &(Arena){0},
                     .sink = sink};
    rendering->format->write(&writer);
    hand_on(&writer);
    arena_release(&arena);
    return !writer.has_failed;
}

Content rendered(const Rendering *rendering)
{
    return (Content){pour_report, rendering};
}

const char *repository_path(Writer *writer, Location where)
{
    if (!where.file || where.file->path[0] == '<')
        return NULL;
    const char *path = map_get(&writer->paths, where.file->path);
    if (path)
        return path;
    const char *root = writer->report->repository_root;
    const char *absolute = path_absolute(writer->arena, where.file->path);
    path = path_below(root, absolute);
    if (!path)
        path = path_below(root, path_resolved(writer->arena, absolute));
    if (!path)
        path = absolute;
    map_put(writer->arena, &writer->paths, where.file->path, path);
    return path;
}

const char *repository_place(Writer *writer, Location where)
{
    const char *path = repository_path(writer, where);
    if (path && where.line)
        path = arena_printf(writer->scratch, "%s:%u", path, where.line);
    if (path && where.file->revision)
        path = arena_printf(writer->scratch, "%s (at %s)", path, where.file->revision);
    return path;
}

Location place_today(const Finding *finding)
{
    if (finding->today.file)
        return finding->today;
    Location where = finding->where.file ? finding->where : finding->reference;
    return where.file && where.file->revision ? (Location){.file = where.file} : where;
}
