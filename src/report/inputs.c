/* Counts and names what a load did not read. */
#include "abicheck/report/inputs.h"

#include "abicheck/base/vec.h"
#include "abicheck/report/catalog.h"

enum { MOST_NAMED_INCLUDES = 8 };

/* Things of one kind that were not read. */
typedef struct Unread {
    VEC(Detail) details;
    Location first; /* no file, if the first has none */
} Unread;

typedef struct Telling {
    Report *report;
    const Side *side;
    const char *label;
} Telling;

static void report_missing_includes(Report *report, const Unit *unit)
{
    Strings names = {0};
    vec_each (remark, &unit->missing_includes)
        if (names.count <= MOST_NAMED_INCLUDES && !strings_contain(&names, remark->text))
            vec_push(report->arena, &names,
                     names.count < MOST_NAMED_INCLUDES ? remark->text : "...");
    if (names.count)
        report_remark(report, CHECK_DOUBT, NULL,
                      "includes not read, so their types are known by name only: %s; give their "
                      "folder with -I",
                      strings_join(report->arena, &names, ", "))
            ->may_fold = true;
}

static void add_unread(Arena *arena, Unread *unread, Location where, const char *subject,
                       const char *text)
{
    if (!unread->details.count)
        unread->first = where;
    vec_push(arena, &unread->details, (Detail){.subject = subject, .text = text});
}

/* The finding says "2 NOUNs STATE". */
static void report_list(const Telling *telling, const Unread *unread, const char *noun,
                        const char *state, const char *remedy, bool has_digests)
{
    Report *report = telling->report;
    size_t count = unread->details.count;
    if (!count)
        return;
    Finding finding = {
        .subject = unread->details.items[0].subject,
        .message = arena_printf(report->arena, "%zu %s%s %s", count, noun, plural(count), state),
        .where = unread->first,
        .remedy = remedy,
        .shape = SHAPE_SUMMARY};
    if (!finding.where.file)
        finding.where.file = telling->side->plan.headers.files.items[0];
    vec_append(report->arena, &finding.details, &unread->details);
    Check *check = report_unchecked(report, "part of the %sheaders is not checked", telling->label);
    check->may_fold = has_digests;
    add_unchecked(report, check, finding);
}

static bool was_given_for_side(const Telling *telling, const char *path)
{
    vec_each (folder, &telling->side->plan.request.include_dirs)
        if (path_below(path_resolved(telling->report->arena, *folder),
                       path_resolved(telling->report->arena, path)))
            return true;
    return false;
}

/* With no debug info to stand in, nothing at all is known of what such a file defines. */
static void require_includes(const Telling *telling)
{
    Arena *arena = telling->report->arena;
    Map seen = {0};
    Unread missing = {0};
    vec_each (remark, &telling->side->evidence.headers->missing_includes)
        if (!matches_any(&telling->side->manifest->headers.ignored, remark->text) &&
            map_add(arena, &seen, remark->text, NULL))
            add_unread(arena, &missing, remark->where, remark->text, remark->text);
    report_list(telling, &missing, "file", "included and not found",
                "Give the folder with -I, or list the name under `headers.ignore`.", false);
}

static void report_unread_files(const Telling *telling)
{
    Arena *arena = telling->report->arena;
    Unread unread = {0};
    vec_each (path, &telling->side->view.unread)
        if (!map_has(&telling->side->plan.tree->files,
                     tree_real_path(telling->side->plan.tree, *path)))
            add_unread(arena, &unread, (Location){.file = source_file_named(arena, *path)},
                       path_name(*path), *path);
    report_list(telling, &unread, "file", "not read: absent, or no C header and included by none",
                "Name the header itself, or waive it by its file name.", false);
    Unread borrowed = {0};
    vec_each (path, &telling->side->plan.tree->borrowed)
        if (!was_given_for_side(telling, *path))
            add_unread(arena, &borrowed, (Location){.file = source_file_named(arena, *path)},
                       path_name(*path), *path);
    report_list(
        telling, &borrowed, "file",
        "not in git, so today's copy serves both sides and a change in it is not seen",
        "Generate the old revision's headers, and give their folder with --old-include-dir.",
        false);
}

static void report_unread_declarations(const Telling *telling)
{
    Arena *arena = telling->report->arena;
    Unread unread = {0};
    vec_each (remark, &telling->side->evidence.headers->passed_over)
        if (remark->where.line) /* whole files have their own list */
            add_unread(
                arena, &unread, remark->where, path_name(remark->where.file->path),
                arena_printf(arena, "%s: %s", location_text(arena, remark->where), remark->text));
    report_list(telling, &unread, "place", "skipped",
                "Keep it out of the public headers, or waive it by its file name.", true);
}

/* An unreadable header is not among these, since it is passed over. */
static void report_omissions(const Telling *telling)
{
    static const char *const reasons[] = {[OMITTED_EXCLUDED] = "excluded",
                                          [OMITTED_OTHER_PLATFORM] = "for another platform",
                                          [OMITTED_CXX] = "only for C++",
                                          [OMITTED_NOT_C] = "not C"};
    Report *report = telling->report;
    for (size_t kind = 0; kind < COUNT_OF(reasons); kind++) {
        Strings paths = {0};
        vec_each (omission, &telling->side->view.omissions)
            if (omission->kind == kind)
                vec_push(report->arena, &paths, omission->file->path);
        strings_sort(&paths);
        if (paths.count)
            report_remark(report, CHECK_NOTE, NULL, "left out of the %sheaders as %s: %s",
                          telling->label, reasons[kind], strings_join(report->arena, &paths, ", "))
                ->may_fold = true;
    }
    if (telling->side->foreign.paths.count)
        report_remark(report, CHECK_NOTE, NULL,
                      "not expected of the %slibrary, since they belong to one that it needs: %s",
                      telling->label,
                      strings_join(report->arena, &telling->side->foreign.paths, ", "));
}

static const char *cause_with_path(Arena *arena, const Omission *omission)
{
    const char *prefix = arena_printf(arena, "%s:", omission->file->path);
    return starts_with(omission->cause, prefix)
               ? omission->cause
               : arena_printf(arena, "%s %s", prefix, omission->cause);
}

static void report_unreadable_headers(const Telling *telling)
{
    Arena *arena = telling->report->arena;
    Unread unreadable = {0};
    vec_each (omission, &telling->side->view.omissions)
        if (omission->kind == OMITTED_UNREADABLE)
            add_unread(arena, &unreadable, (Location){.file = omission->file},
                       path_name(omission->file->path), cause_with_path(arena, omission));
    report_list(telling, &unreadable, "header", "skipped",
                "Give -I or -D for what the header needs, or leave it out with --exclude-header.",
                true);
    Unread stranded = {0};
    vec_each (name, &telling->side->stranded)
        add_unread(arena, &stranded, name->where, name->text,
                   arena_printf(arena, "%s: %s", name->where.file->path, name->text));
    report_list(telling, &stranded, "name",
                "in the snapshot, and now only in a header that is left out",
                "If the header was never public, record the snapshot again.", false);
}

static void report_skipped_lines(Report *report, const Remarks *lines)
{
    Check *check = lines->count
                       ? report_unchecked(report, "some lines of the symbols file are not checked")
                       : NULL;
    for (size_t i = 0; i < lines->count; i++) {
        const Remark *line = &lines->items[i];
        add_unchecked(report, check,
                      (Finding){.subject = line->text,
                                .where = line->where,
                                .message = arena_printf(
                                    report->arena, "no shell pattern matches just what `%s` does",
                                    line->text),
                                .remedy = "List the symbols that it stands for."});
    }
}

static bool has_all_types(const Side *side)
{
    for (size_t i = 0; i < side->evidence.library->exports.count; i++)
        if (gap_lacks_debug_info(side->evidence.compiled->symbols[i].gap))
            return false;
    return true;
}

void report_passed_over(Report *report, const Side *side, const char *label)
{
    const Telling *telling = &(Telling){report, side, label};
    const Unit *unit = side->evidence.headers;
    report_skipped_lines(report, &side->plan.skipped_lines);
    if (!unit)
        return;
    report_error_directives(report, unit);
    /* A comparison names them itself, for its snapshots too. */
    if (!label[0] && !side->plan.request.is_beside_copies)
        report_missing_includes(report, unit);
    if (report->is_strict && !side->evidence.library)
        require_includes(telling);
    vec_each (path, &side->plan.headers.untracked)
        report_remark(report, CHECK_DOUBT, NULL,
                      "%s is not tracked at %s, so all that it declares counts as new", *path,
                      side->plan.request.revision);
    report_omissions(telling);
    report_unreadable_headers(telling);
    report_unread_files(telling);
    /* Debug info has the types that the headers could not give. */
    if (!report->is_strict || !side->evidence.compiled || !has_all_types(side))
        report_unread_declarations(telling);
}

void report_error_directives(Report *report, const Unit *unit)
{
    Check *check =
        report_rule(report, RULE(ERROR_DIRECTIVE), NULL, "a compiler would stop at an #error");
    check->kind = CHECK_DOUBT;
    vec_each (remark, &unit->error_directives)
        check_add(report, check, SEVERITY_WARNING, path_name(remark->where.file->path),
                  remark->where, "#error %s", remark->text);
}

void report_unread_headers(Report *report, const char *cause)
{
    add_unchecked(report, report_unchecked(report, "the headers are not checked"),
                  (Finding){.subject = "headers",
                            .message = cause,
                            .remedy = "Give -I or -D for what they need, or choose among them with "
                                      "--old-header, --new-header or --exclude-header."});
}
