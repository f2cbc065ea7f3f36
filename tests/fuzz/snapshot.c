/* Reading, comparing and rewriting snapshots. A form feed separates an old one from a new one. */
#include "fuzz.h"

#include "abicheck/report/changes.h"
#include "abicheck/report/formats.h"

static const Abi *read_one(Arena *arena, const uint8_t *data, size_t size)
{
    const SourceFile *file = fuzz_text(arena, "input.abi", data, size);
    if (!file || !looks_like_snapshot(file))
        return NULL;
    Error error = {0};
    const Abi *abi = snapshot_read(arena, file, &error);
    require_explained(abi != NULL, &error);
    if (abi)
        snapshot_write(&(Text){.arena = arena}, abi);
    return abi;
}

static bool discard(void *context, const char *data, size_t size)
{
    (void)context, (void)data, (void)size;
    return true;
}

static void report_diff(Arena *arena, const Abi *older, const Abi *newer, size_t format)
{
    size_t count = 1;
    while (report_formats[count].name)
        count++;
    Report report = {.arena = arena, .command = "diff", .repository_root = NOWHERE};
    Judgment judgment =
        judge_releases(arena, older, newer, &(Policy){.manifest = NEW(arena, Manifest)});
    Sections sections = report_judgment(&report, &judgment);
    report.verdict = conclude_abi(&report, &sections);
    Rendering rendering = {.report = &report, .format = &report_formats[format % count]};
    Content document = rendered(&rendering);
    document.pour(document.source, (Sink){.put = discard});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const uint8_t *split = memchr(data, '\f', size);
    size_t old_size = split ? (size_t)(split - data) : size;
    const Abi *older = read_one(&arena, data, old_size);
    const Abi *newer = split ? read_one(&arena, split + 1, size - old_size - 1) : older;
    note_accepted(older != NULL && newer != NULL);
    if (older && newer) {
        report_diff(&arena, older, newer, size);
        fuzz_compare(&arena, older, newer);
        fuzz_compare(&arena, newer, older);
    }
    arena_release(&arena);
    return 0;
}
