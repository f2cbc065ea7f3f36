/*
 * Edits as a unified diff. Each edit is widened to whole lines and their context, and edits whose
 * contexts touch make one hunk. In a hunk, all between the first and the last changed line is shown
 * as removed and added.
 */
#include "abicheck/checks/split/fix.h"

#include <string.h>

enum { CONTEXT_LINES = 3 };

/* The start of the line that is `lines` before the one that `at` is in. */
static size_t lines_back(const char *text, size_t at, int lines)
{
    while (at && (text[at - 1] != '\n' || lines--))
        at--;
    return at;
}

/* The end of the line that is `lines` after the one that `at` is in. */
static size_t lines_on(const char *text, size_t at, int lines)
{
    for (; lines >= 0 && text[at]; lines--) {
        at += strcspn(text + at, "\n");
        at += text[at] == '\n';
    }
    return at;
}

static Strings lines_of(Arena *arena, const char *text)
{
    Strings lines = {0};
    for (size_t length; (length = lines_on(text, 0, 0)); text += length)
        vec_push(arena, &lines, arena_substring(arena, text, length));
    return lines;
}

static void add_lines(Text *patch, char sign, const Strings *lines, size_t begin, size_t end)
{
    for (size_t i = begin; i < end; i++)
        text_printf(patch, "%c%s%s", sign, lines->items[i],
                    ends_with(lines->items[i], "\n") ? "" : "\n\\ No newline at end of file\n");
}

/* Returns how many lines the hunk adds. */
static long add_hunk(Text *patch, const char *before, const char *after, size_t line, long shift)
{
    Strings older = lines_of(patch->arena, before);
    Strings newer = lines_of(patch->arena, after);
    size_t most = older.count < newer.count ? older.count : newer.count;
    size_t head = 0;
    size_t tail = 0;
    while (head < most && same_string(older.items[head], newer.items[head]))
        head++;
    while (head + tail < most &&
           same_string(older.items[older.count - 1 - tail], newer.items[newer.count - 1 - tail]))
        tail++;
    /* git takes a hunk with no context on one side to be at that end of the file. */
    while (tail < CONTEXT_LINES && head > CONTEXT_LINES &&
           same_string(older.items[older.count - 1 - tail], newer.items[newer.count - 1 - tail])) {
        head--;
        tail++;
    }
    text_printf(patch, "@@ -%zu,%zu +%ld,%zu @@\n", line, older.count, (long)line + shift,
                newer.count);
    add_lines(patch, ' ', &older, 0, head);
    add_lines(patch, '-', &older, head, older.count - tail);
    add_lines(patch, '+', &newer, head, newer.count - tail);
    add_lines(patch, ' ', &older, older.count - tail, older.count);
    return (long)newer.count - (long)older.count;
}

static const char *quoted_name(Arena *arena, char side, const char *path)
{
    Text name = {.arena = arena};
    bool is_plain = true;
    text_printf(&name, "%c/", side);
    for (; *path; path++) {
        bool needs_escape = *path <= ' ' || *path > '~' || *path == '"' || *path == '\\';
        text_printf(&name, needs_escape ? "\\%03o" : "%c", (unsigned char)*path);
        is_plain &= !needs_escape;
    }
    return is_plain ? name.data : arena_printf(arena, "\"%s\"", name.data);
}

static void add_file_header(Text *patch, const FileChange *change, const char *root)
{
    Arena *arena = patch->arena;
    const char *path = path_resolved(arena, change->path);
    const char *work_tree = git_work_tree(arena, path_parent(arena, path));
    const char *name = path_below(work_tree ? work_tree : path_absolute(arena, "."), path);
    name = name ? name : path_below(root ? root : "/", path);
    name = name ? name : strchr(path, '/') + 1;
    const char *older = quoted_name(arena, 'a', name);
    const char *newer = quoted_name(arena, 'b', name);
    text_printf(patch, "diff --git %s %s\n--- %s\n+++ %s\n", older, newer, older, newer);
}

void write_patch(Text *patch, const FileChange *change, const char *root)
{
    const char *text = change->file->text;
    size_t line = 1;
    size_t counted = 0;
    long shift = 0;
    add_file_header(patch, change, root);
    for (size_t next = 0; next < change->edits.count;) {
        size_t begin = lines_back(text, change->edits.items[next].span.begin, CONTEXT_LINES);
        const char *mark = !begin && change->file->had_byte_order_mark ? "\xef\xbb\xbf" : "";
        size_t done = begin;
        size_t end = begin + 1;
        Text after = {.arena = patch->arena};
        text_add(&after, mark);
        for (; next < change->edits.count &&
               lines_back(text, change->edits.items[next].span.begin, CONTEXT_LINES) <= end;
             next++) {
            const Edit *edit = &change->edits.items[next];
            text_append(&after, text + done, edit->span.begin - done);
            text_add(&after, edit->text);
            done = edit->span.end;
            end = lines_on(text, done, CONTEXT_LINES);
        }
        text_append(&after, text + done, end - done);
        for (; counted < begin; counted++)
            line += text[counted] == '\n';
        shift += add_hunk(
            patch, arena_printf(patch->arena, "%s%.*s", mark, (int)(end - begin), text + begin),
            after.data, line, shift);
    }
}
