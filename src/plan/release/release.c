/* Takes two releases through the steps of steps.h. */
#include "abicheck/plan/release.h"

#include "steps.h"

#include "abicheck/os/parallel.h"
#include "abicheck/plan/side.h"
#include "abicheck/read/debug/debug_info.h"

#include <string.h>

static void contents_task(void *release)
{
    find_contents(release);
}

/* If one side is a single library, the other's further libraries are neither removed nor added. */
static bool keep_namesake(Arena *arena, const Release sides[2], Plan *plan, Error *error)
{
    size_t side = sides[0].packages.items[0].is_one_file ? 0 : 1;
    if (!sides[side].packages.items[0].is_one_file)
        return true;
    const Binary *named = sides[side].binaries.items;
    Component kept = {0};

    vec_each (pair, &plan->components) {
        if (pair->binaries[side] == named)
            kept = *pair;
        else
            vec_push(arena, &plan->excluded[EXCLUDED_BESIDE_ONE], pair->name);
    }
    if (!kept.binaries[1 - side])
        return FAIL(error,
                    "%s: has no counterpart in %s: no one library there has its SONAME or its name",
                    named->path, sides[1 - side].input->path);
    plan->components.items[0] = kept;
    plan->components.count = 1;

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

static void describe_side(Arena *arena, const Release *release, size_t index, Plan *plan)
{
    Strings library_dirs = library_dirs_of(arena, release);
    vec_each (pair, &plan->components) {
        const Binary *binary = pair->binaries[index];
        SideRequest *side = &pair->sides[index];
        side->depth = DEPTH_ABI;
        vec_each (package, &release->packages)
            if (package->is_archive)
                vec_push(arena, &side->package_folders, package->root);
        side->misfit = MISFIT_DROPS_NAMES;
        side->is_one_of_many = binary != NULL;
        if (binary && !binary->is_foreign) {
            side->library = binary->path;
            side->debug_dirs = debug_dirs_of(arena, release, binary);
            side->library_dirs = library_dirs;
        }
    }
}

/* The library itself may be the same, and another of the release have lost a symbol. */
static bool has_unbound_imports(const Component *pair)
{
    Arena arena = {0};
    SidePlan plan = {&arena, .request = pair->sides[1], .library = pair->binaries[1]->library};
    const Strings *unbound = find_unbound_imports(&plan);
    bool has_some = unbound && unbound->count;
    arena_release(&arena);
    return has_some;
}

/* One with neither headers nor debug info is quick to read, and the report then says what it lacks.
 */
static void same_build_task(void *task)
{
    Component *pair = task;
    const Library *libraries[2];
    for (size_t i = 0; i < 2; i++) {
        libraries[i] = library_of_pair(pair, i);
        if (!libraries[i] || pair->has_changed_header ||
            (!pair->sides[i].chosen_headers.count &&
             !has_debug_candidate(libraries[i], &pair->sides[i].debug_dirs)))
            return;
    }
    pair->is_same_build = files_are_equal(libraries[0]->file->path, libraries[1]->file->path) &&
                          !has_unbound_imports(pair);
}

/* Only where the SONAME stays. A new one takes the old names with it, and is reported itself. */
static void find_lost_names(Arena *arena, const Release sides[2], Plan *plan)
{
    Map pairs = {0};
    vec_each (pair, &plan->components) {
        const Library *older = library_of_pair(pair, 0);
        const Library *newer = library_of_pair(pair, 1);
        if (older && newer && same_string(older->soname, newer->soname) &&
            !sides[1].packages.items[0].is_one_file &&
            (format_of(older)->has_versions || format_of(older)->is_found_by_name))
            map_add(arena, &pairs, older->soname, pair);
    }
    map_each (name, &sides[0].loaded_names) {
        Component *pair = map_get(&pairs, name->value);
        if (pair && !map_has(&sides[1].loaded_names, name->key))
            vec_push(arena, &pair->lost_names, name->key);
    }
}

static bool require_old_abi(const Release *older, const Plan *plan, Error *error)
{
    vec_each (pair, &plan->components)
        if (pair->binaries[0] || pair->sides[0].chosen_headers.count)
            return true;
    return FAIL(error, "%s: holds no shared library and no header, so there is nothing to compare",
                older->input->path);
}

static Strings archives_without_twin(Arena *arena, const Release *release)
{
    Map stems = {0};
    vec_each (binary, &release->binaries)
        map_add(arena, &stems, library_stem(arena, path_name(binary->place)), NULL);
    Strings alone = {0};
    vec_each (place, &release->archives) {
        const char *name = path_name(*place);
        const char *twin = arena_printf(arena, "%.*s.so", (int)strcspn(name, "."), name);
        if (!map_has(&stems, library_stem(arena, twin)))
            vec_push(arena, &alone, *place);
    }
    return alone;
}

static bool take_steps(Arena *arena, unsigned jobs, Release sides[2], Plan *plan, Error *error)
{
    if (!open_packages(arena, jobs, sides, plan, error))
        return false;
    run_tasks(jobs, contents_task, sides, 2, sizeof *sides);
    *error = sides[error_is_set(&sides[0].error) ? 0 : 1].error;
    if (error_is_set(error))
        return false;
    pair_binaries(arena, sides, plan);
    plan->excluded[EXCLUDED_PROGRAM] = drop_uncalled_programs(arena, sides, plan);
    plan->excluded[EXCLUDED_STATIC] = archives_without_twin(arena, &sides[0]);
    plan->excluded[EXCLUDED_BUNDLED] = sides[0].bundled;
    plan->excluded[EXCLUDED_INTERNAL_HEADER] = share_out_headers(arena, sides, plan);
    if (!keep_namesake(arena, sides, plan, error))
        return false;
    find_lost_names(arena, sides, plan);
    for (size_t i = 0; i < 2; i++)
        describe_side(arena, &sides[i], i, plan);
    run_tasks(jobs, same_build_task, plan->components.items, plan->components.count,
              sizeof(Component));
    return require_old_abi(&sides[0], plan, error);
}

bool plan_releases(Arena *arena, const ReleaseInput inputs[2], unsigned jobs, Plan *plan,
                   Error *error)
{
    Arena own_arenas[2] = {0};
    Release sides[] = {{.arena = &own_arenas[0], .input = &inputs[0]},
                       {.arena = &own_arenas[1], .input = &inputs[1]}};
    *plan = (Plan){.kind = PLAN_OF_LIBRARIES};
    bool is_planned = take_steps(arena, jobs, sides, plan, error);
    for (size_t i = 0; i < COUNT_OF(own_arenas); i++)
        arena_adopt(arena, &own_arenas[i]);
    return is_planned;
}
