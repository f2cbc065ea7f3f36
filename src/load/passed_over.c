/* Counts and names what a load did not read. */
#include "side.h"

#include "abicheck/load/remarks.h"
#include "abicheck/report/catalog.h"

enum { MOST_NAMED_INCLUDES = 8 };

typedef VEC(Detail) Details;

static void report_missing_includes(Report *report, const Unit *unit)
{
    Strings names = {0};
    vec_each (remark, &unit->missing_includes)
        if (names.count <= MOST_NAMED_INCLUDES && !strings_contain(&names, remark->text))
            vec_push(report->arena, &names,
                     names.count < MOST_NAMED_INCLUDES ? remark->text : "...");
    if (names.count)
        report_remark(report, CHECK_DOUBT, NULL,
                      "includes not read, so their types are known by name only: %s",
                      strings_join(report->arena, &names, ", "));
}

/* `things` completes "2 ...". */
static void report_list(const Loading *loading, const Details *details, const char *things,
                        const char *remedy)
{
    Report *report = loading->loader->report;
    bool fails = loading->loader->requires_all;
    if (!details->count)
        return;
    Check *check = report_remark(report, fails ? CHECK_RULE : CHECK_SKIP, RULE(TYPES_UNDETERMINED),
                                 "part of the %sheaders is not checked", loading->side_name);
    Finding finding = {.severity = fails ? SEVERITY_FAILURE : SEVERITY_NOTE,
                       .subject = details->items[0].subject,
                       .message = arena_printf(report->arena, "%zu %s", details->count, things),
                       .where.file = loading->headers.items[0],
                       .remedy = remedy,
                       .is_summary = true};
    vec_append(report->arena, &finding.details, details);
    report_add(report, check, &finding);
}

static bool was_given_for_side(const Loading *loading, const char *path)
{
    vec_each (folder, &loading->side->include_dirs)
        if (path_below(path_resolved(loading->arena, *folder), path_resolved(loading->arena, path)))
            return true;
    return false;
}

/* With no debug info to stand in, nothing at all is known of what such a file defines. */
static void require_includes(const Loading *loading)
{
    Arena *arena = loading->loader->arena;
    Map seen = {0};
    Details missing = {0};
    vec_each (remark, &loading->loaded->headers->missing_includes)
        if (!matches_any(&loading->loaded->manifest->headers.ignored, remark->text) &&
            map_add(arena, &seen, remark->text, NULL))
            vec_push(arena, &missing, (Detail){.subject = remark->text, .text = remark->text});
    report_list(loading, &missing, "included and not found",
                "Give the folder with -I, or list the name under `headers.ignore`.");
}

static void report_unread_files(const Loading *loading)
{
    Arena *arena = loading->loader->arena;
    Details unread = {0};
    vec_each (path, &loading->unread)
        if (!map_has(&loading->tree->files, tree_real_path(loading->tree, *path)))
            vec_push(arena, &unread, (Detail){.subject = path_name(*path), .text = *path});
    report_list(loading, &unread, "not read: absent, or no C header and included by none",
                "Name the header itself, or waive it by its file name.");
    Details borrowed = {0};
    vec_each (path, &loading->tree->borrowed)
        if (!was_given_for_side(loading, *path))
            vec_push(arena, &borrowed, (Detail){.subject = path_name(*path), .text = *path});
    report_list(
        loading, &borrowed,
        "not in git, so today's copy serves both sides and a change in it is not seen",
        "Generate the old revision's headers, and give their folder with --old-include-dir.");
}

static void report_unread_declarations(const Loading *loading)
{
    Arena *arena = loading->loader->arena;
    Details unread = {0};
    vec_each (remark, &loading->loaded->headers->passed_over)
        if (remark->where.line) /* whole files have their own list */
            vec_push(
                arena, &unread,
                (Detail){.subject = path_name(remark->where.file->path),
                         .text = arena_printf(arena, "%s: %s", location_text(arena, remark->where),
                                              remark->text)});
    report_list(loading, &unread, "passed over",
                "Keep it out of the public headers, or waive it by its file name.");
}

/* An unreadable header is not among these, since it is passed over. */
static void report_omissions(const Loading *loading)
{
    static const char *const reasons[] = {[OMITTED_EXCLUDED] = "excluded",
                                          [OMITTED_OTHER_PLATFORM] = "for another platform",
                                          [OMITTED_CXX] = "only for C++",
                                          [OMITTED_NOT_C] = "not C"};
    Report *report = loading->loader->report;
    for (size_t kind = 0; kind < COUNT_OF(reasons); kind++) {
        Strings paths = {0};
        vec_each (omission, &loading->omissions)
            if (omission->kind == kind)
                vec_push(report->arena, &paths, omission->file->path);
        strings_sort(&paths);
        if (paths.count)
            report_remark(report, CHECK_NOTE, NULL, "left out of the %sheaders as %s: %s",
                          loading->side_name, reasons[kind],
                          strings_join(report->arena, &paths, ", "));
    }
    if (loading->dependency_headers.count)
        report_remark(report, CHECK_NOTE, NULL,
                      "not expected of the %slibrary, since they belong to one that it needs: %s",
                      loading->side_name,
                      strings_join(report->arena, &loading->dependency_headers, ", "));
}

static const char *cause_with_path(Arena *arena, const Omission *omission)
{
    const char *prefix = arena_printf(arena, "%s:", omission->file->path);
    return starts_with(omission->cause, prefix)
               ? omission->cause
               : arena_printf(arena, "%s %s", prefix, omission->cause);
}

static void report_unreadable_headers(const Loading *loading)
{
    Arena *arena = loading->loader->arena;
    Details unreadable = {0};
    vec_each (omission, &loading->omissions)
        if (omission->kind == OMITTED_UNREADABLE)
            vec_push(arena, &unreadable,
                     (Detail){.subject = path_name(omission->file->path),
                              .text = cause_with_path(arena, omission)});
    report_list(loading, &unreadable, "passed over whole",
                "Give -I or -D for what the header needs, or leave it out with --exclude-header.");
    Details stranded = {0};
    vec_each (name, &loading->stranded)
        vec_push(
            arena, &stranded,
            (Detail){.subject = name->text,
                     .text = arena_printf(arena, "%s: %s", name->where.file->path, name->text)});
    report_list(loading, &stranded, "in the snapshot, and now only in a header that is left out",
                "If the header was never public, record the snapshot again.");
}

void report_passed_over(const Loading *loading)
{
    Report *report = loading->loader->report;
    const Unit *unit = loading->loaded->headers;
    if (!unit)
        return;
    report_error_directives(report, unit);
    /* A comparison names them itself, for its snapshots too. */
    if (!loading->other && !loading->side->is_beside_copies)
        report_missing_includes(report, unit);
    if (loading->loader->requires_all && !loading->loaded->library)
        require_includes(loading);
    vec_each (path, &loading->untracked)
        report_remark(report, CHECK_DOUBT, NULL,
                      "%s is not tracked at %s, so all that it declares counts as new", *path,
                      loading->side->revision);
    report_omissions(loading);
    report_unreadable_headers(loading);
    report_unread_files(loading);
    report_unread_declarations(loading);
}
