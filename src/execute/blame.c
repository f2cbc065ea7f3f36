/* Finds the commit behind a break. To read the headers at every commit would take long, so the
 * patches suggest where to look: at the commits that change a line with the break's name, or near
 * one. The first of those that has the break is the one, if its parent lacks it. Where that fails,
 * all the commits are bisected.
 *
 * A type or a value can be changed from afar, as by a typedef. What is added or removed shows in
 * its own lines, so for that the parent is read only if an #if or an #include may have done it. */
#include "revisions.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/read/git/log.h"

#include <string.h>

typedef struct Search {
    Arena arena;
    Replay replay;
    const Revision *base;
    GitCommits commits;
    Map breaks_at; /* a revision to the Map of its breaks against the base */
} Search;

/* One for each cause, since a type may be broken by several commits. What is changed and later
 * removed has two. */
static bool shows_in_own_lines(ChangeWord change)
{
    return change == CHANGE_ADDED || change == CHANGE_REMOVED || change == CHANGE_SIGNATURE;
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

static bool is_changed_code(const char *line)
{
    const char *text = line + 1 + strspn(line + 1, " \t");
    bool is_comment = starts_with(text, "/*") || starts_with(text, "//") ||
                      (text[0] == '*' && !is_word_char(text[1]));
    return (line[0] == '+' || line[0] == '-') && !is_comment;
}

/* In a changed line, or with `or_after` in the declaration that a changed line continues. */
static bool touches(const char *patch, const char *name, bool or_after)
{
    size_t length = strlen(name);
    for (const char *at = patch; length && (at = strstr(at + 1, name));) {
        if (is_word_char(at[-1]) || is_word_char(at[length]))
            continue;
        const char *line = at;
        while (line[-1] != '\n')
            line--;
        const char *end = or_after && at[length] == '(' ? strchr(at, ';') : NULL;
        do {
            if (is_changed_code(line))
                return true;
            line += strcspn(line, "\n") + 1;
        } while (end && line < end);
    }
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
        if (touches(commit->patch, unscoped_name(detail->subject), false))
            return true;
        names_member = true;
    }
    return !names_member && touches(commit->patch, name_in_source(arena, finding), true);
}

static const GitCommit *bisect(Search *search, const Strings *keys, size_t end)
{
    size_t start = 0;
    for (size_t limit = end; start < limit;) {
        size_t middle = start + (limit - start) / 2;
        if (has_break(search, search->commits.items[middle].id, keys))
            limit = middle;
        else
            start = middle + 1;
    }
    return start < end ? &search->commits.items[start] : NULL;
}

/* Whether the patch changes a condition or drops an include. A new file's guard does not count. */
static bool switches_text(const char *patch)
{
    for (const char *line = patch; (line = strchr(line, '\n')) && *++line;) {
        const char *hash = line + 1 + strspn(line + 1, " \t");
        if (!is_changed_code(line) || *hash != '#')
            continue;
        const char *word = hash + 1 + strspn(hash + 1, " \t");
        bool is_guard =
            starts_with(word, "ifndef") && starts_with(word + strcspn(word, "\n"), "\n+#define");
        if ((starts_with(word, "if") && !is_guard) || starts_with(word, "el") ||
            (starts_with(word, "include") && line[0] == '-'))
            return true;
    }
    return false;
}

/* For a commit that has the break, and is the first suspect to have it. */
static bool is_plainly_the_cause(Search *search, const Finding *finding, size_t index)
{
    const GitCommit *commits = search->commits.items;
    Strings keys = keys_of(&search->arena, finding, true);
    if (!has_break(search, commits[index].id, &keys))
        return false;
    while (index--) {
        if (map_has(&search->breaks_at, commits[index].id))
            return !has_break(search, commits[index].id, &keys);
        if (switches_text(commits[index].patch))
            return false;
    }
    return true;
}

static const GitCommit *commit_behind(Search *search, const Finding *finding)
{
    Strings keys = keys_of(&search->arena, finding, false);
    if (search->commits.count == 1)
        return search->commits.items;
    for (size_t i = 0; i < search->commits.count; i++) {
        const GitCommit *commit = &search->commits.items[i];
        if (!is_suspect(&search->arena, commit, finding) || !has_break(search, commit->id, &keys))
            continue;
        bool is_older = i && !is_plainly_the_cause(search, finding, i) &&
                        has_break(search, commit[-1].id, &keys);
        return is_older ? bisect(search, &keys, i) : commit;
    }
    return bisect(search, &keys, search->commits.count);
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
