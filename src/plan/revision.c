/* A side at a git revision is that revision's in everything, its manifest included. */
#include "steps.h"

#include "abicheck/plan/side.h"

/* For a project whose manifest is written inside its repository's. */
static const Manifest *inline_manifest(SidePlan *plan, const Manifest *whole, const Manifest *today)
{
    vec_each (text, &whole->project_manifests) {
        const Manifest *then = manifest_of_project(plan->tree, text, plan->error);
        if (!then || same_string(then->source_root, today->source_root))
            return then;
    }
    return today;
}

/* Today's stands in at a revision from before there was one. */
static const Manifest *manifest_at_revision(SidePlan *plan)
{
    const Manifest *today = plan->project->manifest;
    if (!today->path)
        return today;
    PathStatus status = tree_status(plan->tree, today->path, plan->error);
    if (status == PATH_ABSENT)
        return today;
    const SourceFile *file =
        status == PATH_UNREADABLE ? NULL : tree_read(plan->tree, today->path, plan->error);
    const Manifest *then = file ? manifest_parse(plan->tree, file, plan->error) : NULL;
    if (then && has_projects(then) && !has_projects(today))
        then = inline_manifest(plan, then, today);
    if (!then)
        error_set(plan->error, "at %s: %s", plan->request.revision, plan->error->message);
    return then;
}

static const char *root_at_revision(Arena *arena, const Project *today, const Manifest *then)
{
    if (!today->root || same_string(then->source_root, today->manifest->source_root))
        return today->root;
    return then->source_root ? path_join(arena, today->repository_root, then->source_root)
                             : then->folder;
}

bool enter_revision(SidePlan *plan)
{
    const Project *today = plan->project;
    const SideRequest *side = &plan->request;
    const char *inside = today->root ? today->root : ".";
    if (side->headers.count)
        inside = path_resolved(plan->arena, side->headers.items[0]);
    plan->tree->revision = git_tree_open(plan->arena, git_outer_work_tree(plan->arena, inside),
                                         side->revision, plan->error);
    if (!plan->tree->revision)
        return false;
    const Manifest *manifest = side->project ? side->project->manifest : manifest_at_revision(plan);
    if (!manifest)
        return false;
    const char *root =
        side->project ? side->project->root : root_at_revision(plan->arena, today, manifest);
    plan->manifest = manifest;
    plan->project = project_open(plan->tree, manifest, root, NULL, plan->error);
    return plan->project != NULL;
}

void cover_sparse_checkout(SidePlan *plan, const SidePlan *older)
{
    const char *top = git_tree_folder(older->tree->revision);
    if (git_may_be_sparse(plan->arena, top))
        plan->tree->head =
            git_tree_open(plan->arena, arena_string(plan->arena, top), "HEAD", &(Error){0});
}

static void add_submodule(const SidePlan *plan, Unit *unit, const char *folder, const char *commit)
{
    Arena *arena = plan->arena;
    const char *shown = path_for_display(arena, folder);
    if (unit && commit)
        vec_push(arena, &unit->digests,
                 (Digest){DIGEST_OF_TEXT, shown, digest_word(EMPTY_DIGEST, commit),
                          arena_printf(arena, SUBMODULE_EXCERPT "%.12s", commit),
                          .where.file = source_file_named(arena, shown)});
}

void digest_absent_submodules(const SidePlan plans[2], HeaderView views[2])
{
    if (!plans[0].tree->revision || plans[1].tree->revision)
        return;
    map_each (submodule, git_absent_submodules(plans[0].tree->revision)) {
        add_submodule(&plans[0], views[0].unit, submodule->key, submodule->value);
        add_submodule(&plans[1], views[1].unit, submodule->key,
                      git_submodule_commit(plans[1].arena, submodule->key));
    }
}

static bool are_same_strings(const Strings *first, const Strings *second)
{
    for (size_t i = 0; i < first->count && i < second->count; i++)
        if (!same_string(first->items[i], second->items[i]))
            return false;
    return first->count == second->count;
}

bool have_equal_headers(const SidePlan plans[2])
{
    const HeaderPlan *older = &plans[0].headers;
    const HeaderPlan *newer = &plans[1].headers;
    if (!plans[0].tree->revision || plans[1].tree->revision || plans[1].library ||
        plans[1].stored || older->files.count != newer->files.count || older->untracked.count ||
        !are_same_strings(&older->unread, &newer->unread) ||
        !are_same_strings(&older->include_dirs, &newer->include_dirs) ||
        !are_same_strings(&older->defines, &newer->defines) ||
        !same_string(plans[0].manifest->path, plans[1].manifest->path))
        return false;
    for (size_t i = 0; i < older->files.count; i++)
        if (!same_string(older->files.items[i]->path, newer->files.items[i]->path) ||
            !same_string(older->files.items[i]->text, newer->files.items[i]->text))
            return false;
    const char *path = plans[1].manifest->path;
    return !path || tree_read(plans[1].tree, path, &(Error){0});
}
