#include "revisions.h"

#include "comparison.h"
#include "tasks.h"

static Workspace *workspace_for(Arena *arena, const Replay *replay)
{
    Workspace *own = workspace_within(arena, replay->workspace);
    own->disk = arena_clone(arena, &(Tree){.arena = arena, .lender = replay->disk}, sizeof(Tree));
    own->jobs = 1;
    own->has_checked_folders = true;
    own->shows_plan = false;
    return own;
}

static SideRequest request_at(const Replay *replay, const char *revision)
{
    SideRequest request = replay->request;
    request.revision = revision;
    return request;
}

void read_revision(const Replay *replay, const char *name, Revision *revision)
{
    *revision = (Revision){.name = name};
    Workspace *own = workspace_for(&revision->arena, replay);
    SideRequest request = request_at(replay, name);
    if (!read_side(own, &request, &revision->side))
        revision->failure = own->error->message;
    else if (!revision->side.abi)
        revision->failure = "it has none of the headers";
}

static bool has_same_object(GitTree *first, GitTree *second, const char *path)
{
    GitPlace places[2];
    return git_tree_find(first, path, &places[0], &(Error){0}) &&
           git_tree_find(second, path, &places[1], &(Error){0}) &&
           places[0].kind == places[1].kind &&
           (places[0].kind == GIT_OUTSIDE ||
            (places[0].object && same_string(places[0].object, places[1].object)));
}

bool has_same_files(const Replay *replay, const Revision *revision, const char *other)
{
    const SidePlan *plan = &revision->side.plan;
    Arena scratch = {0};
    GitTree *tree = git_tree_open(&scratch, replay->top, other, &(Error){0});
    bool is_same = tree && !plan->headers.untracked.count;
    vec_each (path, &plan->headers.named_paths)
        is_same = is_same && has_same_object(plan->tree->revision, tree, *path);
    map_each (file, &plan->tree->files)
        is_same = is_same && has_same_object(plan->tree->revision, tree, file->key);
    arena_release(&scratch);
    return is_same;
}

Report *compare_revisions(Arena *arena, const Replay *replay, const Revision *older,
                          const Revision *newer)
{
    Workspace *own = workspace_for(arena, replay);
    Compared compared = {.policy = replay->policy, .sides = {older->side, newer->side}};
    SideRequest requests[] = {request_at(replay, older->name), request_at(replay, newer->name)};
    /* Read together, two sides agree on their language. */
    if (older->side.view.is_cxx != newer->side.view.is_cxx &&
        !read_sides(own, requests, compared.sides)) {
        own->report->verdict = VERDICT_SKIP;
        own->report->remark = own->error->message;
        return own->report;
    }
    /* The conventions are today's, whatever a manifest said then. */
    Manifest *manifest = arena_clone(arena, replay->policy.manifest, sizeof *manifest);
    manifest->names = compared.sides[1].manifest->names;
    compared.policy.manifest = manifest;
    if (replay->policy.ownership)
        compared.policy.ownership =
            arena_clone(arena, &(Ownership){arena, .own_root = replay->policy.ownership->own_root},
                        sizeof(Ownership));
    judge_sides(own, &compared);
    own->report->verdict = conclude_abi(own->report, &compared.sections);
    return own->report;
}
