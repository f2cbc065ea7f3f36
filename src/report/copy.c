/* This file names each pointer of a Check, a Finding and a Detail. */
#include "abicheck/report/copy.h"

static void copy_texts(const Copier *copier, const char **const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *texts[i] = copier->copy_text(copier->arena, copier->context, *texts[i]);
}

#define COPY_TEXTS(copier, ...)                                                                    \
    copy_texts(copier, (const char **[]){__VA_ARGS__}, COUNT_OF(((const char **[]){__VA_ARGS__})))

static const SourceFile *copy_file(Copier *copier, const SourceFile *file)
{
    if (!file)
        return NULL;
    uint32_t number = number_map_get(&copier->file_numbers, (uintptr_t)file);
    if (number)
        return copier->files.items[number - 1];
    SourceFile *copy = arena_clone(copier->arena, file, sizeof *file);
    COPY_TEXTS(copier, &copy->path, &copy->real_path, &copy->revision);
    copy->text = arena_string(copier->arena, file->text);
    vec_push(copier->arena, &copier->files, copy);
    number_map_put(copier->arena, &copier->file_numbers, (uintptr_t)file,
                   (uint32_t)copier->files.count);
    return copy;
}

static Finding copy_finding(Copier *copier, const Finding *finding)
{
    Finding copy = *finding;
    COPY_TEXTS(copier, &copy.subject, &copy.title, &copy.message, &copy.headline, &copy.assumption,
               &copy.expected, &copy.actual, &copy.path, &copy.symbol, &copy.remedy, &copy.waiver);
    copy.where.file = copy_file(copier, finding->where.file);
    copy.reference.file = copy_file(copier, finding->reference.file);
    copy.today.file = copy_file(copier, finding->today.file);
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
