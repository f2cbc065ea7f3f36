/* The one place where files are written. */
#include "run.h"

#include "abicheck/os/replace.h"
#include "abicheck/read/library/library.h"
#include "abicheck/read/snapshot/snapshot.h"

static bool is_input(const Run *run, const char *path)
{
    vec_each (input, &run->options.named_inputs)
        if (path_is_same_file(*input, path))
            return true;
    /* A library or a debug file, which a load may have found by itself. */
    return has_been_read(&run->workspace, path) || looks_like_binary(path);
}

static bool is_one_path(Arena *arena, const char *first, const char *second)
{
    return same_string(path_resolved(arena, first), path_resolved(arena, second));
}

/* A gate hangs on these files. NULL if `file` would replace none of them. */
static const char *endangered_record(Arena *arena, const OutputFile *file)
{
    const SourceFile *older = source_file_read(arena, file->path, &(Error){0});
    if (!older || same_string(older->text, text_string(&file->content)))
        return NULL;
    if (looks_like_snapshot(older))
        return file->mode == WRITE_SNAPSHOT ? NULL : "snapshot";
    return looks_like_manifest(older) ? "manifest" : NULL;
}

static bool may_replace(const Run *run, const OutputFile *file, Error *error)
{
    if (file->mode == WRITE_BACK || !path_exists(file->path))
        return true;
    if (is_input(run, file->path))
        return FAIL(error,
                    "%s: not written, because it is an input or a library; name another file",
                    file->path);
    const char *record = run->options.force ? NULL : endangered_record(run->arena, file);
    return !record ||
           FAIL(error, "%s: not written, because it is a %s; name another file%s", file->path,
                record, same_string(file->path, run->options.output) ? ", or give --force" : "");
}

static bool may_write(const Run *run, const OutputFile *file, Error *error)
{
    const char *path = file->path;
    if (file->fence && !require_inside(file->fence, path, error))
        return false;
    if (file->mode == WRITE_NEW && (path_exists(path) || path_is_link(path)))
        return FAIL(error, "%s: already exists, and %s overwrites nothing", path,
                    run->report->command);
    /* A device or a pipe takes any number of outputs. */
    bool is_stream = starts_with(path, "/dev/") || (path_exists(path) && !path_is_file(path));
    if (is_stream)
        return true;

    vec_each (other, &run->files)
        if (other != file && is_one_path(run->arena, other->path, path))
            return FAIL(error, "%s: not written, because two outputs have this one name", path);
    return may_replace(run, file, error);
}

static bool write_file(const OutputFile *file, Error *error)
{
    const char *bytes = text_string(&file->content);
    if (file->fence)
        return file_replace_inside(file->fence, file->path, bytes, file->content.length, error);
    return file_replace(file->path, bytes, file->content.length, error);
}

static void withdraw_from(Run *run, size_t first)
{
    for (size_t i = first; i < run->files.count; i++)
        if (run->files.items[i].announcement)
            run->files.items[i].announcement->text = NULL;
    run->files.count = first;
}

void withdraw_outputs(Run *run)
{
    withdraw_from(run, 0);
}

bool write_outputs(Run *run, Error *error)
{
    bool is_allowed = !run->report->error;
    /* From the last, which a command makes its main one. */
    for (size_t i = run->files.count; is_allowed && i--;)
        is_allowed = may_write(run, &run->files.items[i], error);
    size_t written = 0;
    while (is_allowed && written < run->files.count &&
           write_file(&run->files.items[written], error))
        written++;
    if (written == run->files.count) {
        if (run->next_step && is_allowed)
            report_remark(run->report, CHECK_TEXT, NULL, "next: %s", run->next_step);
        return true;
    }
    Error ignored;
    while (written && run->files.items[written - 1].mode == WRITE_NEW)
        file_remove(run->files.items[--written].path, &ignored);
    withdraw_from(run, written);
    return run->report->error != NULL;
}

bool write_report_file(Run *run, const char *path, Content content, Error *error)
{
    /* A run that ended early has not read all that its manifest names. */
    const Project *project = run->workspace.settings.project;
    for (size_t i = 0; project && i < project->inputs.count; i++)
        vec_push(run->arena, &run->options.named_inputs, project->inputs.items[i]->path);
    return may_write(run, &(OutputFile){.path = path}, error) &&
           file_replace_with(path, content, error);
}
