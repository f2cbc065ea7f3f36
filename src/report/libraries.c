#include "libraries.h"

#include "wording.h"

static int gravity(const LibraryRow *row)
{
    switch (row->library->verdict) {
    case VERDICT_ERROR:
        return 4;
    case VERDICT_BREAKING:
    case VERDICT_UNVERIFIED:
    case VERDICT_FAIL:
        return 3;
    default:
        return row->failures ? 3 : row->library->verdict == VERDICT_UNCHANGED ? 0 : 2;
    }
}

static int by_gravity(const void *a, const void *b)
{
    const LibraryRow *first = a;
    const LibraryRow *second = b;
    if (gravity(first) != gravity(second))
        return gravity(second) - gravity(first);
    return first->library < second->library ? -1 : 1;
}

static void count_check(LibraryRow *row, const Check *check)
{
    if (check->kind == CHECK_SKIP && is_doubt(check))
        row->skip = check_text(check);
    vec_each (finding, &check->findings) {
        row->failures += finding_fails(finding);
        row->waived += finding->pardon.reason != NULL;
        row->warnings += finding->severity == SEVERITY_WARNING && !finding->pardon.reason;
    }
}

static const char *summary_of(Arena *arena, const LibraryRow *row)
{
    Strings parts = {0};
    if (row->library->remark)
        vec_push(arena, &parts, row->library->remark);
    if (row->failures)
        vec_push(arena, &parts,
                 arena_printf(arena, "%zu error%s", row->failures, plural(row->failures)));
    if (row->warnings)
        vec_push(arena, &parts,
                 arena_printf(arena, "%zu warning%s", row->warnings, plural(row->warnings)));
    if (row->waived)
        vec_push(arena, &parts, arena_printf(arena, "%zu waived", row->waived));
    if (row->skip)
        vec_push(arena, &parts, row->skip);
    return strings_join(arena, &parts, "; ");
}

LibraryRows library_rows(const Report *report)
{
    Arena *arena = report->arena;
    LibraryRows rows = {0};
    Map positions = {0};
    vec_each (library, &report->libraries) {
        vec_push(arena, &rows, (LibraryRow){.library = library});
        map_put_number(arena, &positions, library->name, rows.count);
    }
    vec_each (check, &report->checks) {
        size_t position = (*check)->library ? map_number(&positions, (*check)->library) : 0;
        if (position && rows.items)
            count_check(&rows.items[position - 1], *check);
    }
    vec_each (row, &rows) {
        row->summary = summary_of(arena, row);
        row->is_quiet = !gravity(row) && !row->warnings && !row->waived;
    }
    vec_sort(&rows, by_gravity);
    return rows;
}

Checks shown_checks(const Report *report, Style style)
{
    Map quiet_libraries = {0};
    LibraryRows rows = library_rows(report);
    vec_each (row, &rows)
        if (row->is_quiet && !style.verbose)
            map_add(report->arena, &quiet_libraries, row->library->name, NULL);
    Checks shown = {0};
    vec_each (entry, &report->checks) {
        const Check *check = *entry;
        if (!check_text(check) || (check->is_folded && !style.verbose) ||
            (check->library && map_has(&quiet_libraries, check->library)))
            continue;
        /* A doubt stays visible: quiet must not look like checked. */
        if (!style.quiet || check_fails(check) || is_doubt(check))
            vec_push(report->arena, &shown, check);
    }
    return shown;
}

Strings status_lines(Arena *arena, const Report *report, Style style)
{
    Checks checks = shown_checks(report, style);
    Strings lines = {0};
    vec_each (entry, &checks) {
        const Check *check = *entry;
        if (!is_doubt(check) && (check->kind != CHECK_ADVICE || check->library))
            vec_push(arena, &lines,
                     arena_printf(arena, "%s: %s", check_label(check),
                                  in_library(arena, check, check_text(check))));
    }
    return lines;
}
