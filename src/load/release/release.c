/* Takes two releases through the steps of steps.h. */
#include "abicheck/load/release.h"

#include "../side.h"
#include "steps.h"

#include "abicheck/os/parallel.h"
#include "abicheck/read/debug/debug_info.h"

enum { MOST_NAMED = 8 };

static void contents_task(void *release)
{
    find_contents(release);
}

static bool find_both_contents(Loader *loader, Release sides[2], Error *error)
{
    run_tasks(loader->jobs, contents_task, sides, 2, sizeof *sides);
    *error = sides[error_is_set(&sides[0].error) ? 0 : 1].error;
    return !error_is_set(error);
}

/* `things` completes "2 ...". */
static void report_not_compared(Report *report, Strings names, const char *things)
{
    size_t count = names.count;
    if (count > MOST_NAMED)
        names.count = MOST_NAMED;
    if (count)
        report_remark(report, CHECK_ADVICE, NULL, "not compared, as %s (%zu): %s%s", things, count,
                      strings_join(report->arena, &names, ", "), count > MOST_NAMED ? ", ..." : "");
}

/* Beside one library, the others of a release are neither dropped nor new. */
static bool keep_namesake(Report *report, const Release sides[2], Releases *releases, Error *error)
{
    size_t side = sides[0].packages.items[0].is_one_file ? 0 : 1;
    if (!sides[side].packages.items[0].is_one_file)
        return true;
    const Binary *named = sides[side].binaries.items;
    BinaryPair kept = {0};
    Strings others = {0};
    vec_each (pair, &releases->pairs) {
        if (pair->binaries[side] == named)
            kept = *pair;
        else
            vec_push(report->arena, &others, pair->name);
    }
    if (!kept.binaries[1 - side])
        return FAIL(error, "%s: has no counterpart in %s", named->path,
                    sides[1 - side].input->path);
    releases->pairs.items[0] = kept;
    releases->pairs.count = 1;
    report_not_compared(report, others, "the other side is one library");
    return true;
}

static Strings library_dirs_of(Arena *arena, const Release *release)
{
    Map folders = {0};
    vec_each (binary, &release->binaries)
        if (!binary->is_plugin)
            map_add(arena, &folders, path_parent(arena, binary->path), NULL);
    return map_sorted_keys(arena, &folders);
}

static void describe_side(Arena *arena, const Release *release, size_t index, Releases *releases)
{
    Strings library_dirs = library_dirs_of(arena, release);
    vec_each (pair, &releases->pairs) {
        const Binary *binary = pair->binaries[index];
        Side *side = &pair->sides[index];
        side->depth = DEPTH_ABI;
        vec_each (package, &release->packages)
            if (package->is_archive)
                vec_push(arena, &side->package_folders, package->root);
        side->misfit = MISFIT_DROPS_NAMES;
        side->is_one_of_many = binary != NULL;
        if (binary) {
            side->library = binary->path;
            side->debug_dirs = debug_dirs_of(arena, release, binary);
            side->library_dirs = library_dirs;
        }
    }
}

static void same_build_task(void *task)
{
    BinaryPair *pair = task;
    const Library *libraries[2];
    for (size_t i = 0; i < 2; i++) {
        libraries[i] = pair->binaries[i] ? pair->binaries[i]->library : NULL;
        if (!libraries[i] || pair->sides[i].chosen_headers.count ||
            !has_debug_candidate(libraries[i], &pair->sides[i].debug_dirs))
            return;
    }
    pair->is_same_build = files_are_equal(libraries[0]->file->path, libraries[1]->file->path);
}

static bool require_old_abi(const Release *old, const Releases *releases, Error *error)
{
    vec_each (pair, &releases->pairs)
        if (pair->binaries[0] || pair->sides[0].chosen_headers.count)
            return true;
    return FAIL(error, "%s: holds no shared library and no header, so there is nothing to compare",
                old->input->path);
}

static bool take_steps(Loader *loader, Release sides[2], Releases *releases, Error *error)
{
    Arena *arena = loader->arena;
    Side given[] = {{.include_dirs = sides[0].input->include_dirs},
                    {.include_dirs = sides[1].input->include_dirs}};
    if (!check_folders(loader, given, COUNT_OF(given), error) ||
        !open_packages(loader, sides, releases, error) || !find_both_contents(loader, sides, error))
        return false;
    pair_binaries(arena, sides, releases);
    report_not_compared(loader->report, drop_uncalled_programs(arena, sides, releases),
                        "programs that no plugin here calls");
    report_not_compared(loader->report, sides[0].bundled, "bundled for the wheel's own use");
    report_not_compared(loader->report, share_out_headers(loader, sides, releases),
                        "internal headers that no public one includes");
    if (!keep_namesake(loader->report, sides, releases, error))
        return false;
    for (size_t i = 0; i < 2; i++)
        describe_side(arena, &sides[i], i, releases);
    run_tasks(loader->jobs, same_build_task, releases->pairs.items, releases->pairs.count,
              sizeof(BinaryPair));
    return require_old_abi(&sides[0], releases, error);
}

bool open_releases(Loader *loader, const ReleaseInput inputs[2], Releases *releases, Error *error)
{
    Arena own_arenas[2] = {0};
    Release sides[] = {{.arena = &own_arenas[0], .input = &inputs[0]},
                       {.arena = &own_arenas[1], .input = &inputs[1]}};
    *releases = (Releases){0};
    bool is_open = take_steps(loader, sides, releases, error);
    for (size_t i = 0; i < COUNT_OF(own_arenas); i++)
        arena_adopt(loader->arena, &own_arenas[i]);
    return is_open;
}
