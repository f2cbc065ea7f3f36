/* Reads the sides as often as it takes: again in a later C++ standard if the library was built in
 * one, and for each slice of a universal library. Headers that serve both languages give two ABIs.
 */
#include "sides.h"
#include "tasks.h"

#include "abicheck/report/components.h"
#include "abicheck/report/inputs.h"

/* A build passes folders that it has not made yet, so an absent one only warns. */
static bool check_folder_flag(Workspace *workspace, const char *flag, const Strings *folders)
{
    vec_each (folder, folders) {
        PathStatus status =
            path_status(path_join(workspace->arena, *folder, "."), workspace->error);
        if (status == PATH_UNREADABLE)
            return false;
        if (status != PATH_FOLDER)
            report_absent_folder(workspace->report, flag, *folder);
    }
    return true;
}

bool check_folders(Workspace *workspace, const SideRequest *requests, size_t count)
{
    static const char *const side_flags[MOST_SIDES] = {"--old-include-dir", "--new-include-dir"};
    if (workspace->has_checked_folders)
        return true;
    workspace->has_checked_folders = true;
    for (size_t i = 0; i < count && i < MOST_SIDES; i++)
        if (!requests[i].revision &&
            !check_folder_flag(workspace, side_flags[i], &requests[i].include_dirs))
            return false;
    return check_folder_flag(workspace, "--include-dir", &workspace->settings.include_dirs) &&
           check_folder_flag(workspace, "--debug-dir", &workspace->settings.debug_dirs);
}

static bool has_c_view(const Side *side)
{
    return side->abi && (side->view.as_c || side->abi->c_view);
}

/* What that reading passes over has been told for the first. */
static void add_c_views(Workspace *workspace, size_t count, Side *sides)
{
    if (!has_c_view(&sides[0]) || !has_c_view(&sides[count - 1]))
        return;
    Workspace as_c = *workspace;
    as_c.report = &(Report){.arena = workspace->arena};
    as_c.error = &(Error){0};
    Side views[MOST_SIDES];
    if (!link_c_views(&as_c, sides, count, views)) {
        report_unread_view(workspace->report, "as C", as_c.error->message);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        Abi *abi = arena_clone(workspace->arena, sides[i].abi, sizeof *abi);
        abi->c_view = views[i].abi;
        sides[i].abi = abi;
    }
}

/* Returns whether a side has to be read again. Headers alone follow the library of the other side.
 */
static bool raise_standards(const Side *sides, SideRequest *requests, size_t count)
{
    bool has_raised = false;
    for (size_t i = 0; i < count; i++) {
        const Side *side = &sides[i];
        const Standard *standard = standard_of_build(
            &side->plan, &side->view, &side->evidence.offers, side->evidence.compiled);
        for (size_t j = 0; standard && j < count; j++)
            if (j == i || !sides[j].plan.library)
                requests[j].standard = standard;
        has_raised |= standard != NULL;
    }
    return has_raised;
}

static bool read_slice(Workspace *workspace, const SideRequest *given, size_t count, Side *sides)
{
    SideRequest requests[MOST_SIDES] = {given[0], given[count - 1]};
    if (!check_folders(workspace, requests, count))
        return false;
    size_t check_count = workspace->report->checks.count;
    if (!read_requested(workspace, requests, count, sides))
        return false;
    if (raise_standards(sides, requests, count)) {
        workspace->report->checks.count = check_count;
        if (!read_requested(workspace, requests, count, sides))
            return false;
    }
    add_c_views(workspace, count, sides);
    return true;
}

static void add_slice(Arena *arena, Side *side, const Side *slice)
{
    vec_push(arena, &side->other_slices, arena_clone(arena, slice, sizeof *slice));
    if (!side->abi || !slice->abi)
        return;
    Abi *abi = arena_clone(arena, side->abi, sizeof *abi);
    abi->other_slices = (Abis){0};
    vec_each (other, &side->other_slices)
        vec_push(arena, &abi->other_slices, (*other)->abi);
    side->abi = abi;
}

/*
 * The further slices of a universal library are read as the first was, each with the other side's
 * if that has it. What a reading passes over has been told for the first.
 */
static bool read_views(Workspace *workspace, const SideRequest *given, size_t count, Side *sides)
{
    if (!read_slice(workspace, given, count, sides))
        return false;
    Workspace quiet = *workspace;
    quiet.report = &(Report){.arena = workspace->arena};
    for (size_t i = 0; i < count; i++) {
        vec_each (target, &sides[i].plan.slices) {
            if (*target == sides[i].plan.target ||
                (i && sides[0].plan.slices.count && has_slice(&sides[0].plan, *target)))
                continue;
            bool is_shared = has_slice(&sides[count - 1 - i].plan, *target);
            size_t first = is_shared ? 0 : i;
            SideRequest requests[MOST_SIDES] = {given[first], given[count - 1]};
            Side slices[MOST_SIDES];
            requests[0].slice = requests[1].slice = *target;
            if (!read_slice(&quiet, requests, is_shared ? count : 1, slices))
                return false;
            for (size_t j = 0; j < (is_shared ? count : 1); j++)
                add_slice(workspace->arena, &sides[first + j], &slices[j]);
        }
    }
    return true;
}

bool read_side(Workspace *workspace, const SideRequest *request, Side *side)
{
    return read_views(workspace, request, 1, side);
}

bool read_sides(Workspace *workspace, const SideRequest requests[2], Side sides[2])
{
    return read_views(workspace, requests, MOST_SIDES, sides);
}
