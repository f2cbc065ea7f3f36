#include "abicheck/read/git/log.h"

#include "abicheck/base/map.h"
#include "abicheck/base/path.h"
#include "command.h"

#include <string.h>

bool git_tags(Arena *arena, const char *top, GitTags *tags, Error *error)
{
    static const char format[] = "--format=%(refname:strip=2) %(objecttype)%(*objecttype) "
                                 "%(committerdate:short)%(*committerdate:short)";
    ProcessResult answer =
        run_git(arena, top, (const char *[]){"for-each-ref", format, "refs/tags", NULL}, NULL);
    Strings lines = split_string(arena, text_string(&answer.output), "\r\n");
    vec_each (line, &lines) {
        Strings words = split_string(arena, *line, " ");
        if (words.count == 3 && ends_with(words.items[1], "commit"))
            vec_push(arena, tags, (GitTag){words.items[0], words.items[2]});
    }
    if (answer.status != 0)
        return FAIL(error, "git cannot list the tags of %s: %s", top, text_string(&answer.errors));
    return tags->count ||
           FAIL(error, "%s has no tags%s", top,
                advice_if_shallow(arena, top)[0]
                    ? "; this is a shallow clone, so run `git fetch --unshallow --tags`"
                    : "");
}

/*
 * Windows starts no program whose command line has more than 32,767 characters. So if the paths
 * would not fit, their folders stand for them, and then those of the folders.
 */
static Strings fitting_paths(Arena *arena, const char *top, Strings paths)
{
    enum { MOST_CHARACTERS = 24000, QUOTING = 3 };
    for (;;) {
        size_t length = 0;
        vec_each (path, &paths)
            length += strlen(*path) + QUOTING;
        if (length <= MOST_CHARACTERS)
            return paths;
        Map folders = {0};
        vec_each (path, &paths) {
            const char *folder = path_parent(arena, *path);
            map_add(arena, &folders, path_below(top, folder) ? folder : top, NULL);
        }
        paths = map_sorted_keys(arena, &folders);
    }
}

GitCommits git_commits(Arena *arena, const char *top, const char *from, const char *to,
                       const Strings *paths)
{
    /* The user's configuration could name a program to make the patch, or change its form. */
    const char *const words[] = {"log",
                                 "--reverse",
                                 "--topo-order",
                                 "--parents",
                                 "--patch",
                                 "--unified=6",
                                 "--no-ext-diff",
                                 "--no-textconv",
                                 "--no-color",
                                 "--no-renames",
                                 "--no-show-signature",
                                 "--no-notes",
                                 "--format=%x00%H %P%n%s",
                                 arena_concat(arena, from, "..", to),
                                 "--",
                                 NULL};
    Strings fitting = fitting_paths(arena, top, *paths);
    ProcessResult answer = run_git(arena, top, words, &fitting);
    GitCommits commits = {0};
    Map places = {0}; /* from 1 */
    for (size_t at = 1; answer.status == 0 && at < answer.output.length;
         at += strlen(answer.output.data + at) + 1) {
        const char *line = answer.output.data + at;
        const char *title = line + strcspn(line, "\n");
        Strings ids =
            split_string(arena, arena_substring(arena, line, (size_t)(title - line)), " ");
        if (!*title++ || !ids.count)
            continue;
        GitCommit commit = {ids.items[0], arena_substring(arena, title, strcspn(title, "\n")),
                            .patch = title + strcspn(title, "\n")};
        vec_each (id, &ids)
            if (map_has(&places, *id))
                vec_push(arena, &commit.parents, (uint32_t)map_number(&places, *id) - 1);
        vec_push(arena, &commits, commit);
        map_put_number(arena, &places, commit.id, commits.count);
    }
    return commits;
}
