/*
 * Plans edits by whole lines where it can, and applies them.
 *
 * A copy keeps the order of the public header. If that declares a, b and c, and the copy lacks b,
 * then b goes after the copy's a, or before its first declaration if nothing comes earlier.
 */
#include "fixer.h"

#include "abicheck/report/catalog.h"

#include <string.h>

const char *span_text(Arena *arena, const SourceFile *file, Span span)
{
    return arena_substring(arena, file->text + span.begin, span.end - span.begin);
}

void replace_span(Fixer *fixer, Span span, const char *text)
{
    if (!same_string(span_text(fixer->arena, fixer->input->file, span), text))
        vec_push(fixer->arena, &fixer->change.edits, (Edit){span, text, fixer->change.edits.count});
}

static uint32_t line_start(const char *text, uint32_t at)
{
    while (at && text[at - 1] != '\n')
        at--;
    return at;
}

static bool is_blank_until_newline(const char *at)
{
    at += strspn(at, " \t\r");
    return *at == '\n' || !*at;
}

static uint32_t next_line(const char *text, uint32_t at)
{
    at += (uint32_t)strcspn(text + at, "\n");
    return at + (text[at] == '\n');
}

bool stands_apart(const Fixer *fixer, Span span)
{
    const char *text = fixer->text;
    uint32_t start = line_start(text, span.begin);
    uint32_t after = next_line(text, span.end);
    return is_blank_until_newline(text + after) &&
           (!start || is_blank_until_newline(text + line_start(text, start - 1)));
}

void remove_lines(Fixer *fixer, Span span)
{
    const char *text = fixer->text;
    uint32_t start = line_start(text, span.begin);
    if (start + strspn(text + start, " \t") == span.begin &&
        is_blank_until_newline(text + span.end)) {
        span = (Span){start, next_line(text, span.end)};
        /* Of the blank lines on both sides, one goes with it. */
        if (start && is_blank_until_newline(text + line_start(text, start - 1)) &&
            is_blank_until_newline(text + span.end))
            span.begin = line_start(text, start - 1);
    }
    replace_span(fixer, span, "");
}

Neighbours find_neighbours(Arena *arena, const Span *present, size_t count)
{
    Neighbours neighbours = {.earlier = NEW_ARRAY(arena, Span, count)};
    Span latest = {0};
    for (size_t i = 0; i < count; i++) {
        if (present[i].end)
            latest = present[i];
        if (!neighbours.first.end)
            neighbours.first = latest;
        neighbours.earlier[i] = latest;
    }
    return neighbours;
}

void insert_in_order(Fixer *fixer, const Neighbours *neighbours, size_t index, const char *text,
                     bool is_spaced)
{
    const char *gap = is_spaced ? fixer->newline : "";
    Span earlier = neighbours->earlier[index];
    if (earlier.end) {
        const char *rest = fixer->text + earlier.end;
        bool ends_line =
            is_blank_until_newline(rest) || starts_with(rest + strspn(rest, " \t"), "//");
        uint32_t end = earlier.end + (ends_line ? (uint32_t)strcspn(rest, "\r\n") : 0);
        replace_span(fixer, (Span){end, end},
                     arena_printf(fixer->arena, "%s%s%s", fixer->newline, gap, text));
    } else if (neighbours->first.end) {
        replace_span(fixer, (Span){neighbours->first.begin, neighbours->first.begin},
                     arena_printf(fixer->arena, "%s%s%s", text, fixer->newline, gap));
    }
}

/*
 * Of the line after the first `extern "C" {`, and after the #endif that may close it off. Else 0.
 */
static uint32_t linkage_block_start(const char *text)
{
    const char *block = strstr(text, "extern \"C\"");
    const char *brace = block ? block + strlen("extern \"C\"") : NULL;
    if (!brace || brace[strspn(brace, " \t\r\n")] != '{')
        return 0;
    uint32_t at = next_line(text, (uint32_t)(strchr(brace, '{') - text));
    return starts_with(text + at, "#endif") ? next_line(text, at) : at;
}

void insert_at_end(Fixer *fixer, const char *text)
{
    const char *whole = fixer->text;
    uint32_t at = linkage_block_start(whole);
    if (!at) {
        at = (uint32_t)fixer->input->file->size;
        uint32_t end = at;
        while (end && is_blank(whole[end - 1]))
            end--;
        if (starts_with(whole + line_start(whole, end), "#endif") && strstr(whole, "#ifndef"))
            at = line_start(whole, end);
    }
    bool ends_line = !at || whole[at - 1] == '\n';
    replace_span(fixer, (Span){at, at},
                 arena_concat(fixer->arena, ends_line ? "" : fixer->newline, text, fixer->newline));
}

bool needs_linkage_words(const Fixer *fixer)
{
    return fixer->sources->headers.view.is_cxx && !linkage_block_start(fixer->text);
}

static int by_position(const void *a, const void *b)
{
    const Edit *first = a;
    const Edit *second = b;
    if (first->span.begin != second->span.begin)
        return first->span.begin < second->span.begin ? -1 : 1;
    if (first->span.end != second->span.end)
        return first->span.end < second->span.end ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static Map drifted_in(Arena *arena, const SourceFile *file, const Report *report)
{
    Map names = {0};
    vec_each (check, &report->checks)
        vec_each (finding, &(*check)->findings)
            if ((finding->rule == RULE(COPY_SIGNATURE) || finding->rule == RULE(STUB_SIGNATURE)) &&
                finding->where.file && same_string(finding->where.file->path, file->path))
                map_add(arena, &names, finding->subject, NULL);
    return names;
}

bool follows_original(const Fixer *fixer, const Declaration *original, const Declaration *copy)
{
    return !map_has(&fixer->drifted, original->name) &&
           same_signature(fixer->sources, original, copy);
}

static bool is_last_of_role(const Project *project, Input *const *input)
{
    for (Input *const *later = input + 1; later <= vec_last(&project->inputs); later++)
        if (input_has_role(*later, (*input)->artifact->role))
            return false;
    return true;
}

/* Where two edits overlap, the later one starts where the earlier ends. */
static void sort_and_separate(FileChange *change)
{
    vec_sort(&change->edits, by_position);
    for (size_t i = 1; i < change->edits.count; i++) {
        Span *span = &change->edits.items[i].span;
        uint32_t taken = change->edits.items[i - 1].span.end;
        *span = (Span){span->begin > taken ? span->begin : taken,
                       span->end > taken ? span->end : taken};
    }
}

FileChanges plan_fixes(Arena *arena, const Sources *sources, const Report *findings)
{
    FileChanges changes = {0};
    Map written_stubs = {0};
    const Project *project = sources->project;
    vec_each (entry, &project->inputs) {
        const Input *input = *entry;
        /* A folder of headers has no text. */
        if (!input->unit || !input->file->text || input->is_generated || input->file->revision ||
            input->file->had_bare_returns || !sources->entry_points.input ||
            !sources->entry_points.is_whole)
            continue;

        Fixer fixer = {
            .arena = arena,
            .sources = sources,
            .input = input,
            .text = input->file->text,
            .newline = strstr(input->file->text, "\r\n") ? "\r\n" : "\n",
            .drifted = drifted_in(arena, input->file, findings),
            .written_stubs = &written_stubs,
            .is_last_of_role = is_last_of_role(project, entry),
            .change = {.file = input->file, .path = input->path, .tree = project_fence(project)}};
        if (input_has_role(input, ROLE_DECLARATION_COPY))
            fix_declarations(&fixer);
        else if (input_has_role(input, ROLE_RENAME_MAP))
            fix_renames(&fixer);
        else if (input_has_role(input, ROLE_FORWARDING_STUBS))
            fix_stubs(&fixer);
        sort_and_separate(&fixer.change);
        if (fixer.change.edits.count)
            vec_push(arena, &changes, fixer.change);
    }
    return changes;
}

Text changed_text(Arena *arena, const FileChange *change)
{
    Text text = {.arena = arena};
    uint32_t done = 0;
    text_add(&text, change->file->had_byte_order_mark ? "\xef\xbb\xbf" : "");
    vec_each (edit, &change->edits) {
        text_append(&text, change->file->text + done, edit->span.begin - done);
        text_add(&text, edit->text);
        done = edit->span.end;
    }
    text_add(&text, change->file->text + done);
    return text;
}
