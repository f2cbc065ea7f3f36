/* Finds the commit behind a break. To read the headers at every commit would take long, so the
 * patches suggest where to look: at the commits that change a line with the break's name, or near
 * one. The first of those that has the break is the one, if its parent lacks it. Where that fails,
 * the commits are bisected along their branches.
 *
 * A type or a value can be changed from afar, as by a typedef. What is added or removed shows in
 * its own lines, so for that the parent is read only if an #if or an #include may have done it. If
 * the one commit that touches a removed name deletes it, that commit is not read either. */
#include "revisions.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/read/git/log.h"
#include "abicheck/read/git/patch.h"

#include <string.h>

typedef struct Search {
    Arena arena;
    Replay replay;
    const Revision *base;
    GitCommits commits;
    Map breaks_at; /* a revision to the Map of its breaks against the base */
} Search;

static bool shows_in_own_lines(ChangeWord change)
{
    return change == CHANGE_ADDED || change == CHANGE_REMOVED;
}

/* One for each cause, since a type may be broken by several commits. What is changed and later
 * removed has two. */
static Strings keys_of(Arena *arena, const Finding *finding, bool only_in_own_lines)
{
    Strings keys = {0};
    for (size_t i = 0; i < finding_part_count(finding); i++) {
        Detail part = finding_part(finding, i);
        bool is_summary = finding->shape == SHAPE_SUMMARY;
        if (!part.is_effect && (!only_in_own_lines || shows_in_own_lines(part.change)))
            vec_push(arena, &keys,
                     arena_printf(arena, "%s %s %d",
                                  is_summary && part.subject ? part.subject : finding->subject,
                                  part.member ? part.member : "",
                                  shows_in_own_lines(part.change) ? (int)part.change : 0));
    }
    return keys;
}

static const Map *breaks_at(Search *search, const char *name)
{
    if (map_has(&search->breaks_at, name))
        return map_get(&search->breaks_at, name);
    Map *breaks = NEW(&search->arena, Map);
    map_put(&search->arena, &search->breaks_at, name, breaks);
    if (has_same_files(&search->replay, search->base, name))
        return breaks;
    if (!search->replay.policy.older_uses)
        search->replay.policy.older_uses = study_uses(&search->arena, search->base->side.abi);
    Revision revision;
    read_revision(&search->replay, name, &revision);
    const Report *report = revision.failure ? NULL
                                            : compare_revisions(&revision.arena, &search->replay,
                                                                search->base, &revision);
    for (size_t i = 0; report && i < report->checks.count; i++) {
        vec_each (finding, &report->checks.items[i]->findings) {
            Strings keys =
                finding_fails(finding) ? keys_of(&search->arena, finding, false) : (Strings){0};
            vec_each (key, &keys)
                map_add(&search->arena, breaks, *key, NULL);
        }
    }
    arena_release(&revision.arena);
    return breaks;
}

static bool has_break(Search *search, const char *revision, const Strings *keys)
{
    const Map *breaks = breaks_at(search, revision);
    vec_each (key, keys)
        if (map_has(breaks, *key))
            return true;
    return false;
}

static const char *name_in_source(Arena *arena, const Finding *finding)
{
    const char *name = finding->subject;
    return unscoped_name(is_signature(name) ? arena_substring(arena, name, strcspn(name, "("))
                                            : name);
}

static bool is_suspect(Arena *arena, const GitCommit *commit, const Finding *finding)
{
    bool names_member = false;
    vec_each (detail, &finding->details) {
        if (!detail->is_cause || !detail->subject || finding->subject_kind != NAME_OF_TYPE)
            continue;
        if (patch_touches(commit->patch, unscoped_name(detail->subject), false))
            return true;
        names_member = true;
    }
    return !names_member && patch_touches(commit->patch, name_in_source(arena, finding), true);
}

static bool may_switch_it(const Search *search, const GitCommit *commit, const Finding *finding)
{
    const SourceFile *files[] = {finding->where.file, finding->reference.file};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i] && patch_changes_condition(commit->patch, path_name(files[i]->path)))
            return true;
    /* All the headers of a folder are read, whether or not one includes them. */
    return !search->base->side.plan.headers.folders.count && patch_drops_include(commit->patch);
}

static bool is_sole_deletion(const Search *search, const Finding *finding, size_t index,
                             const char *name)
{
    const GitCommit *commits = search->commits.items;
    bool is_sole = !finding->details.count && finding->change == CHANGE_REMOVED &&
                   patch_touches(commits[index].patch, name, false) == PATCH_DELETES;
    while (is_sole && ++index < search->commits.count)
        is_sole = !patch_touches(commits[index].patch, name, false);
    return is_sole;
}

/* The commits that may still be the one behind a break. */
typedef struct Hunt {
    Search *search;
    Strings keys;
    bool *is_candidate;
    bool *is_ancestor; /* scratch */
    size_t earliest;   /* that is known to have the break; the number of commits if none is */
} Hunt;

/* The one is this commit or among its ancestors if this has the break, and else is none of them. */
static void narrow(Hunt *hunt, size_t index, bool has_it)
{
    const GitCommits *commits = &hunt->search->commits;
    memset(hunt->is_ancestor, 0, commits->count);
    hunt->is_ancestor[index] = true;
    for (size_t i = commits->count; i--;) {
        if (hunt->is_ancestor[i])
            vec_each (parent, &commits->items[i].parents)
                hunt->is_ancestor[*parent] = true;
        hunt->is_candidate[i] &= hunt->is_ancestor[i] == has_it;
    }
    hunt->earliest = has_it ? index : hunt->earliest;
}

static void probe(Hunt *hunt, size_t index)
{
    narrow(hunt, index,
           has_break(hunt->search, hunt->search->commits.items[index].id, &hunt->keys));
}

static void narrow_by_what_was_read(Hunt *hunt)
{
    for (size_t i = hunt->earliest; i--;)
        if (hunt->is_candidate[i] &&
            map_has(&hunt->search->breaks_at, hunt->search->commits.items[i].id))
            probe(hunt, i);
}

/* Returns false if no candidate is left before the earliest. */
static bool probe_the_middle(Hunt *hunt)
{
    size_t count = 0;
    for (size_t i = 0; i < hunt->earliest; i++)
        count += hunt->is_candidate[i];
    for (size_t i = 0, seen = 0; i < hunt->earliest; i++) {
        if (hunt->is_candidate[i] && seen++ == count / 2) {
            probe(hunt, i);
            break;
        }
    }
    return count > 0;
}

static bool may_have_been_switched(const Hunt *hunt, const Finding *finding)
{
    for (size_t i = 0; i < hunt->earliest; i++)
        if (hunt->is_candidate[i] &&
            may_switch_it(hunt->search, &hunt->search->commits.items[i], finding))
            return true;
    return false;
}

/* Returns whether the first suspect that has the break has also written it out. */
static bool try_suspects(Hunt *hunt, const Finding *finding)
{
    Search *search = hunt->search;
    Arena *arena = &search->arena;
    Strings own_keys = keys_of(arena, finding, true);
    for (size_t i = 0; i < hunt->earliest; i++) {
        const GitCommit *commit = &search->commits.items[i];
        if (!hunt->is_candidate[i] || !is_suspect(arena, commit, finding))
            continue;
        if (is_sole_deletion(search, finding, i, name_in_source(arena, finding)) ||
            has_break(search, commit->id, &own_keys)) {
            narrow(hunt, i, true);
            return true;
        }
        probe(hunt, i);
    }
    return false;
}

/* NULL if the break is older than all the commits, as when the old release is on a branch of its
 * own. */
static const GitCommit *commit_behind(Search *search, const Finding *finding)
{
    Arena *arena = &search->arena;
    size_t count = search->commits.count;
    Hunt hunt = {search, keys_of(arena, finding, false), NEW_ARRAY(arena, bool, count),
                 NEW_ARRAY(arena, bool, count), .earliest = count};
    memset(hunt.is_candidate, true, count);
    bool is_written = try_suspects(&hunt, finding);
    narrow_by_what_was_read(&hunt);
    if (is_written && !may_have_been_switched(&hunt, finding))
        return &search->commits.items[hunt.earliest];
    if (hunt.earliest < count)
        vec_each (parent, &search->commits.items[hunt.earliest].parents)
            if (hunt.is_candidate[*parent])
                probe(&hunt, *parent);
    while (probe_the_middle(&hunt))
        continue;
    const GitCommit *commit = hunt.earliest < count ? &search->commits.items[hunt.earliest] : NULL;
    bool is_older = commit && !commit->parents.count &&
                    has_break(search, arena_concat(arena, commit->id, "^"), &hunt.keys);
    return is_older ? NULL : commit;
}

void find_commits(const Replay *replay, const Revision *older, const Revision *newer,
                  Report *report)
{
    Search search = {.replay = *replay, .base = older};
    Map paths = {0};
    const Revision *sides[] = {older, newer};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        map_each (entry, &sides[i]->side.plan.tree->files)
            if (((const SourceFile *)entry->value)->revision)
                map_add(&search.arena, &paths, entry->key, NULL);
    Strings files = map_sorted_keys(&search.arena, &paths);
    search.commits = git_commits(&search.arena, replay->top, older->name, newer->name, &files);
    vec_each (check, &report->checks) {
        vec_each (finding, &(*check)->findings) {
            const GitCommit *commit =
                finding_fails(finding) ? commit_behind(&search, finding) : NULL;
            if (commit)
                finding->commit = arena_clone(report->arena,
                                              &(Commit){arena_string(report->arena, commit->id),
                                                        arena_string(report->arena, commit->title)},
                                              sizeof(Commit));
        }
    }
    arena_release(&search.arena);
}
