#include "command.h"

#include <string.h>

/* These would point git at another repository, as they do in a hook, or change what a path means.
 */
static const char local_variables[] =
    " GIT_DIR GIT_WORK_TREE GIT_IMPLICIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE GIT_PREFIX"
    " GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_GRAFT_FILE GIT_SHALLOW_FILE"
    " GIT_REPLACE_REF_BASE GIT_NAMESPACE GIT_CEILING_DIRECTORIES GIT_GLOB_PATHSPECS"
    " GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS ";

static Strings command_line(Arena *arena, const char *folder, const char *const *words)
{
    Strings arguments = {0};
    const char *const common[] = {"git", "-C", folder, "--literal-pathspecs"};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        vec_push(arena, &arguments, common[i]);
    for (; *words; words++)
        vec_push(arena, &arguments, *words);
    return arguments;
}

Dialog *start_git(Arena *arena, const char *folder, const char *const *words)
{
    Strings arguments = command_line(arena, folder, words);
    return dialog_start(arena, &arguments, local_variables);
}

ProcessResult run_git(Arena *arena, const char *folder, const char *const *words,
                      const Strings *paths)
{
    Strings arguments = command_line(arena, folder, words);
    for (size_t i = 0; paths && i < paths->count; i++)
        vec_push(arena, &arguments, paths->items[i]);
    ProcessResult result = run_process(arena, &arguments, local_variables);
    while (result.errors.length && is_blank(result.errors.data[result.errors.length - 1]))
        result.errors.data[--result.errors.length] = '\0';
    return result;
}

const char *first_line(Arena *arena, const ProcessResult *result)
{
    const char *output = text_string(&result->output);
    return arena_substring(arena, output, strcspn(output, "\r\n"));
}

/* CI services clone one commit by default, and git's own message does not point to that. */
const char *advice_if_shallow(Arena *arena, const char *folder)
{
    ProcessResult answer = run_git(
        arena, folder, (const char *[]){"rev-parse", "--is-shallow-repository", NULL}, NULL);
    if (!same_string(first_line(arena, &answer), "true"))
        return "";
    return "; this is a shallow clone, so fetch the revision and its history with "
           "`git fetch --unshallow origin BRANCH:refs/remotes/origin/BRANCH` "
           "(on GitHub, give actions/checkout `fetch-depth: 0`)";
}
