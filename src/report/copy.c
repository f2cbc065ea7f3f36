/* This file names each pointer of a Check, a Finding and a Detail. */
#include "abicheck/report/copy.h"

#include <string.h>

static void copy_texts(const Copier *copier, const char **const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *texts[i] = copier->copy_text(copier->arena, copier->context, *texts[i]);
}

#define COPY_TEXTS(copier, ...)                                                                    \
    copy_texts(copier, (const char **[]){__VA_ARGS__}, COUNT_OF(((const char **[]){__VA_ARGS__})))

/* What several findings share is copied once. */
static const void *known_copy(const Copier *copier, const void *original)
{
    uint32_t number = number_map_get(&copier->copy_numbers, (uintptr_t)original);
    return number ? copier->copies.items[number - 1] : NULL;
}

static void remember_copy(Copier *copier, const void *original, const void *copy)
{
    vec_push(copier->arena, &copier->copies, copy);
    number_map_put(copier->arena, &copier->copy_numbers, (uintptr_t)original,
                   (uint32_t)copier->copies.count);
}

static const SourceFile *copy_file(Copier *copier, const SourceFile *file)
{
    if (!file)
        return NULL;
    const SourceFile *known = known_copy(copier, file);
    if (known)
        return known;
    SourceFile *copy = arena_clone(copier->arena, file, sizeof *file);
    COPY_TEXTS(copier, &copy->path, &copy->real_path, &copy->revision);
    copy->text = arena_string(copier->arena, file->text);
    remember_copy(copier, file, copy);
    return copy;
}

static Figure copy_figure(const Copier *copier, const Figure *figure)
{
    Figure copy = *figure;
    memset(&copy.tiles, 0, sizeof copy.tiles);
    vec_each (original, &figure->tiles) {
        Tile tile = *original;
        COPY_TEXTS(copier, &tile.name, &tile.declaration);
        vec_push(copier->arena, &copy.tiles, tile);
    }
    return copy;
}

static const Drawings *copy_drawings(Copier *copier, const Drawings *drawings)
{
    if (!drawings)
        return NULL;
    const Drawings *known = known_copy(copier, drawings);
    if (known)
        return known;
    Drawings *copies = NEW(copier->arena, Drawings);
    vec_each (original, drawings) {
        Drawing drawing = *original;
        COPY_TEXTS(copier, &drawing.title);
        for (int side = 0; side < 2; side++)
            drawing.sides[side] = copy_figure(copier, &original->sides[side]);
        vec_push(copier->arena, copies, drawing);
    }
    remember_copy(copier, drawings, copies);
    return copies;
}

static Finding copy_finding(Copier *copier, const Finding *finding)
{
    Finding copy = *finding;
    COPY_TEXTS(copier, &copy.subject, &copy.title, &copy.message, &copy.headline, &copy.assumption,
               &copy.expected, &copy.actual, &copy.reach.path, &copy.reach.symbol, &copy.view,
               &copy.also_reaches, &copy.remedy, &copy.pardon.reason);
    copy.where.file = copy_file(copier, finding->where.file);
    copy.reference.file = copy_file(copier, finding->reference.file);
    copy.today.file = copy_file(copier, finding->today.file);
    copy.drawings = copy_drawings(copier, finding->drawings);
    copy.conventions = (Strings){0};
    vec_each (line, &finding->conventions)
        vec_push(copier->arena, &copy.conventions, arena_string(copier->arena, *line));
    if (finding->commit) {
        Commit *commit = arena_clone(copier->arena, finding->commit, sizeof *commit);
        COPY_TEXTS(copier, &commit->id, &commit->title);
        copy.commit = commit;
    }
    memset(&copy.details, 0, sizeof copy.details);
    vec_each (original, &finding->details) {
        Detail detail = *original;
        COPY_TEXTS(copier, &detail.subject, &detail.text, &detail.member, &detail.from, &detail.to);
        vec_push(copier->arena, &copy.details, detail);
    }
    return copy;
}

Check *copy_check(Copier *copier, const Check *check)
{
    Check *copy = arena_clone(copier->arena, check, sizeof *check);
    COPY_TEXTS(copier, &copy->text, &copy->failure_text, &copy->library);
    memset(&copy->findings, 0, sizeof copy->findings);
    vec_each (finding, &check->findings)
        vec_push(copier->arena, &copy->findings, copy_finding(copier, finding));
    return copy;
}
