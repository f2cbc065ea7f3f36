/* Each library is compared in a run of its own, side by side with others. Only its findings are
 * kept, and they join the report in the order of the libraries' names. */
#include "release.h"

#include "conventions.h"
#include "included_changes.h"
#include "used_by.h"

#include "abicheck/diff/command.h"
#include "abicheck/os/console.h"
#include "abicheck/os/parallel.h"
#include "abicheck/report/copy.h"
#include "abicheck/report/waivers.h"

#include <stdatomic.h>

typedef struct ReleaseDiff {
    const Run *run;
    Releases releases;
    unsigned jobs_for_each;
    bool shows_progress;
    atomic_size_t done;
    const Map *reported; /* the keys of all changes, once every library has been compared */
} ReleaseDiff;

typedef struct LibraryDiff {
    ReleaseDiff *whole;
    const BinaryPair *pair;
    Arena arena; /* has what follows */
    LibraryResult result;
    VEC(Check *) checks;
    VEC(Coverage) coverage;
    ConventionUse conventions;
    Strings set_aside; /* the changes that it leaves to other libraries to report */
} LibraryDiff;

/* A run that shares nothing with the whole's that either of them writes. */
static Run *library_run(Arena *arena, const ReleaseDiff *whole)
{
    Run *run = arena_clone(arena, whole->run, sizeof *run);
    run->arena = run->loader.arena = arena;
    run->error = NEW(arena, Error);
    run->report = run->loader.report = NEW(arena, Report);
    run->report->arena = arena;
    run->report->waivers = waivers_of(arena, run->manifest, run->error);
    run->loader.disk = tree_clone(arena, whole->run->loader.disk);
    run->loader.other_trees = (Trees){0};
    run->loader.jobs = whole->jobs_for_each;
    return run;
}

static const char *copy_text(Arena *arena, const void *releases, const char *text)
{
    return with_archive_paths(arena, releases, text);
}

static void keep_results(LibraryDiff *library, const Report *report)
{
    Arena *arena = &library->arena;
    Copier copier = {.arena = arena, .copy_text = copy_text, .context = &library->whole->releases};
    /* A convention that one library has no use for may be another's. */
    vec_each (check, &report->checks)
        if ((*check)->rule != RULE(WAIVER))
            vec_push(arena, &library->checks, copy_check(&copier, *check));
    vec_each (coverage, &report->coverage)
        vec_push(
            arena, &library->coverage,
            (Coverage){arena_string(arena, coverage->what), coverage->checked, coverage->total});
    library->result.verdict = report->verdict;
}

static void fail_library(LibraryDiff *library, const char *cause)
{
    library->result.verdict = VERDICT_ERROR;
    library->result.remark = with_archive_paths(&library->arena, &library->whole->releases, cause);
}

static bool compare_in(LibraryDiff *library, Run *run, const Side sides[2])
{
    Loaded loaded[2];
    IncludedChanges changes = {.reported = library->whole->reported};
    if (!diff_sides(run, sides, loaded, &changes))
        return false;
    vec_each (key, &changes.set_aside)
        vec_push(&library->arena, &library->set_aside, arena_string(&library->arena, *key));
    note_convention_use(&library->arena, &library->conventions, run->manifest, loaded[0].abi,
                        loaded[1].abi);
    return true;
}

static void report_unread_headers(Run *run, const char *cause)
{
    bool fails = run->options.require_debug_info;
    Check *check = report_remark(run->report, fails ? CHECK_RULE : CHECK_SKIP,
                                 RULE(TYPES_UNDETERMINED), "the headers are not checked");
    check_add(run->report, check, fails ? SEVERITY_FAILURE : SEVERITY_NOTE, "headers",
              (Location){0}, "%s", cause)
        ->remedy = "Give -I or -D for what they need, or choose among them with --old-header, "
                   "--new-header or --exclude-header.";
}

/* Nobody named these headers, so a run does not fail because they never could be read, or are not
 * this library's. It does if the old ones can be read and the new ones cannot. */
static void compare_without_headers(LibraryDiff *library, Arena *arena, const char *cause)
{
    Side sides[] = {library->pair->sides[0], library->pair->sides[1]};
    Run *trial = library_run(arena, library->whole);
    Loaded loaded;
    bool were_readable = load(&trial->loader, &sides[0], &loaded, trial->error);
    sides[0].headers = sides[1].headers = (Strings){0};
    Run *run = library_run(arena, library->whole);
    run->report->verdict = VERDICT_SKIP;
    if (sides[0].library && !compare_in(library, run, sides)) {
        fail_library(library, run->error->message);
        return;
    }
    report_unread_headers(run, cause);
    keep_results(library, run->report);
    bool is_all = !sides[0].library && library->whole->releases.pairs.count == 1;
    if ((were_readable && library->pair->sides[1].headers.count) || is_all)
        fail_library(library, cause);
}

/* Its types are read all the same if they are demanded, or if a convention may be about them. */
static bool needs_no_reading(const LibraryDiff *library)
{
    const Run *run = library->whole->run;
    for (Convention convention = 0; convention < CONVENTION_COUNT; convention++)
        if (run->manifest->conventions[convention].count)
            return false;
    return library->pair->is_same_build && !run->options.require_debug_info;
}

static void report_same_build(LibraryDiff *library, Arena *arena)
{
    Report report = {.arena = arena, .verdict = VERDICT_UNCHANGED};
    report_rule(&report, RULE(ABI_TYPE), "the two files are the same, byte for byte", NULL);
    keep_results(library, &report);
}

static void compare_pair(LibraryDiff *library, Arena *arena)
{
    const Side *sides = library->pair->sides;
    Run *run = library_run(arena, library->whole);
    if (compare_in(library, run, sides))
        keep_results(library, run->report);
    else if (sides[0].chosen_headers.count || sides[1].chosen_headers.count)
        compare_without_headers(library, arena, run->error->message);
    else
        fail_library(library, run->error->message);
}

static void report_one_sided(LibraryDiff *library, Arena *arena, const Binary *binary, bool is_lost)
{
    Report *report = library_run(arena, library->whole)->report;
    const char *name = library->pair->name;
    const Rule *rule = is_lost ? RULE(ABI_LIBRARY_LOST) : RULE(ABI_COMPATIBLE);
    Check *check = report_remark(report, is_lost ? CHECK_RULE : CHECK_NOTE, rule,
                                 "only the %s release has it", is_lost ? "old" : "new");
    check_add(report, check, is_lost ? SEVERITY_FAILURE : SEVERITY_NOTE, name,
              (Location){.file = source_file_named(arena, binary->path)}, "%s is %s", name,
              is_lost ? "removed" : "added")
        ->change = is_lost ? CHANGE_REMOVED : CHANGE_ADDED;
    report->verdict = check_fails(check) ? VERDICT_BREAKING : VERDICT_COMPATIBLE;
    keep_results(library, report);
    library->result.remark = is_lost ? "removed" : "added";
}

static void skip_unused(LibraryDiff *library)
{
    library->result.verdict = VERDICT_SKIP;
    library->result.remark = "not imported from";
}

static void show_progress(ReleaseDiff *whole, Arena *arena)
{
    size_t done = ++whole->done;
    if (whole->shows_progress)
        console_show_status(arena_printf(arena, "comparing the libraries: %zu of %zu", done,
                                         whole->releases.pairs.count));
}

static void library_task(void *task)
{
    LibraryDiff *library = *(LibraryDiff **)task;
    const Binary *old = library->pair->binaries[0];
    const Binary *new = library->pair->binaries[1];
    library->result = (LibraryResult){.name = library->pair->name,
                                      .old_path = old ? old->place : NULL,
                                      .new_path = new ? new->place : NULL};
    Arena arena = {0};
    const Clients *clients = library->whole->run->clients;
    if (clients && !is_used_by(clients, old))
        skip_unused(library);
    else if ((old && old->fault) || (new &&new->fault))
        fail_library(library, old && old->fault ? old->fault : new->fault);
    else if (!old != !new)
        report_one_sided(library, &arena, old ? old : new, old != NULL);
    else if (needs_no_reading(library))
        report_same_build(library, &arena);
    else
        compare_pair(library, &arena);
    show_progress(library->whole, &arena);
    arena_release(&arena);
}

static uint64_t size_of(const LibraryDiff *library)
{
    const Binary *old = library->pair->binaries[0];
    return old && old->library && !needs_no_reading(library) ? old->library->stamp.size : 0;
}

static int by_falling_size(const void *a, const void *b)
{
    uint64_t first = size_of(*(LibraryDiff *const *)a);
    uint64_t second = size_of(*(LibraryDiff *const *)b);
    return (first < second) - (first > second);
}

/* Another library may not have reported a change after all, as when its headers could not be read.
 * Whoever left the change to it is then compared again. */
static void recover_changes(ReleaseDiff *whole, LibraryDiff *libraries)
{
    size_t count = whole->releases.pairs.count;
    Arena scratch = {0};
    Map reported = {0};
    for (size_t i = 0; i < count; i++)
        vec_each (check, &libraries[i].checks)
            vec_each (finding, &(*check)->findings)
                map_add(&scratch, &reported, change_key(&scratch, finding), NULL);
    whole->reported = &reported;
    for (LibraryDiff *library = libraries; library < libraries + count; library++) {
        bool has_lost_one = false;
        vec_each (key, &library->set_aside)
            has_lost_one |= !map_has(&reported, *key);
        if (!has_lost_one)
            continue;
        library->checks.count = library->coverage.count = 0;
        Arena arena = {0};
        compare_pair(library, &arena);
        arena_release(&arena);
    }
    whole->reported = NULL;
    arena_release(&scratch);
}

/* The largest start first, or one of them could be left to run alone at the end. One that is more
 * than a job's share of the work gets all the jobs to itself. */
static LibraryDiff *compare_libraries(Run *run, ReleaseDiff *whole)
{
    size_t count = whole->releases.pairs.count;
    LibraryDiff *libraries = NEW_ARRAY(run->arena, LibraryDiff, count);
    VEC(LibraryDiff *) queue = {0};
    uint64_t total_size = 0;
    for (size_t i = 0; i < count; i++) {
        libraries[i] = (LibraryDiff){.whole = whole, .pair = &whole->releases.pairs.items[i]};
        vec_push(run->arena, &queue, &libraries[i]);
        total_size += size_of(&libraries[i]);
    }
    vec_sort(&queue, by_falling_size);
    unsigned jobs = run->loader.jobs;
    size_t alone = 0;
    whole->jobs_for_each = jobs;
    while (alone < count && size_of(queue.items[alone]) > total_size / jobs)
        library_task((void *)&queue.items[alone++]);
    whole->jobs_for_each = 1;
    run_tasks(jobs, library_task, (void *)(queue.items + alone), count - alone,
              sizeof(LibraryDiff *));
    recover_changes(whole, libraries);
    if (whole->shows_progress)
        console_show_status("");
    return libraries;
}

static void add_coverage(Report *report, const Coverage *more)
{
    for (size_t i = 0; i < report->coverage.count; i++) {
        Coverage *coverage = &report->coverage.items[i];
        if (same_string(coverage->what, more->what)) {
            coverage->checked += more->checked;
            coverage->total += more->total;
            return;
        }
    }
    vec_push(report->arena, &report->coverage, *more);
}

/* The findings enter by `report_add`, so that the waivers that they use count as used. */
static void add_results(Report *report, LibraryDiff *library)
{
    arena_adopt(report->arena, &library->arena);
    vec_push(report->arena, &report->libraries, library->result);
    vec_each (own, &library->checks) {
        Check *check = report_rule(report, NULL, NULL, NULL);
        *check = **own;
        check->library = library->result.name;
        memset(&check->findings, 0, sizeof check->findings);
        vec_each (finding, &(*own)->findings)
            report_add(report, check, finding);
    }
    vec_each (coverage, &library->coverage)
        add_coverage(report, coverage);
    Verdict verdict = library->result.verdict;
    if (verdict == VERDICT_BREAKING ||
        (verdict == VERDICT_COMPATIBLE && report->verdict == VERDICT_UNCHANGED))
        report->verdict = verdict;
}

static void report_libraries(Run *run, LibraryDiff *libraries, size_t count)
{
    ConventionUse conventions = {0};
    run->report->verdict = VERDICT_UNCHANGED;
    for (size_t i = 0; i < count; i++) {
        add_results(run->report, &libraries[i]);
        add_convention_use(run->arena, &conventions, &libraries[i].conventions);
    }
    report_unused_conventions(run->report, run->manifest, &conventions);
}

bool diff_releases(Run *run, const ReleaseInput inputs[2])
{
    ReleaseDiff whole = {
        .run = run, .shows_progress = console_is_terminal(STREAM_ERRORS) && !run->options.quiet};
    bool is_open = open_releases(&run->loader, inputs, &whole.releases, run->error) &&
                   narrow_to_release_clients(run, &whole.releases);
    if (is_open)
        report_libraries(run, compare_libraries(run, &whole), whole.releases.pairs.count);
    else
        error_set(run->error, "%s",
                  with_archive_paths(run->arena, &whole.releases, run->error->message));
    close_releases();
    return is_open;
}
