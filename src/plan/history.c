/*
 * A tag is a family, a version and a suffix: `curl-`, `8.1.0` and `-rc1`. Unless the user gives a
 * pattern, the releases are the final versions of the largest family, and of the families that end
 * before it or start after it. Of box-0.9, v1.0, v1.1, v1.2-rc1 and tool-1.0.5, that is the first
 * three.
 */
#include "abicheck/plan/history.h"

#include "abicheck/base/map.h"
#include "abicheck/base/text.h"
#include "abicheck/base/vec.h"

#include <string.h>

typedef struct Release {
    GitTag tag;
    const char *family;  /* what stands before the version: "v", "curl-" */
    const char *version; /* its numbers, joined by dots */
    const char *suffix;  /* "-rc1" */
} Release;
typedef VEC(Release) Releases;

/* The version is the first run of several numbers, or else the last number: x264-1.2 is 1.2. */
static Release release_of(Arena *arena, GitTag tag)
{
    static const char digits[] = "0123456789";
    const char *start = strchr(tag.name, '\0');
    for (const char *at = tag.name; (at = strpbrk(at, digits));) {
        bool is_in_word =
            at > tag.name + 1 && is_word_char(at[-1]) && is_word_char(at[-2]) && at[-1] != '_';
        start = at;
        at += strspn(at, digits);
        if (*at && strchr(is_in_word ? "._" : "._-", *at) && is_digit(at[1]))
            break;
    }
    char *version = arena_string(arena, start);
    char *end = version + strspn(version, digits);
    for (; *end && strchr("._-", *end) && is_digit(end[1]); end += strspn(end, digits))
        *end++ = '.';
    *end = '\0';
    return (Release){tag, arena_substring(arena, tag.name, (size_t)(start - tag.name)), version,
                     start + strlen(version)};
}

/* A single letter, as in 1.1.1w, marks a later release and no preview. */
static bool is_final(const Release *release)
{
    const char *suffix = release->suffix;
    return !suffix[0] || (is_lower(suffix[0]) && !suffix[1]) ||
           has_word(" -stable -final -release -RELEASE .Final ", suffix);
}

static int by_version(const void *a, const void *b)
{
    const Release *first = a;
    const Release *second = b;
    int order = compare_naturally(first->version, second->version);
    order = order ? order : is_final(first) - is_final(second);
    return order ? order : compare_naturally(first->tag.name, second->tag.name);
}

static bool comes_before(const Release *first, const Release *second)
{
    return by_version(first, second) < 0 && strcmp(first->tag.date, second->tag.date) <= 0;
}

static int by_falling_count(const void *a, const void *b)
{
    const Releases *first = ((const MapEntry *)a)->value;
    const Releases *second = ((const MapEntry *)b)->value;
    if (first->count != second->count)
        return first->count < second->count ? 1 : -1;
    return by_version(vec_last(second), vec_last(first));
}

/* A family before or after the largest is a change in how tags are named. One that runs beside it
 * is another product's. */
static Releases main_line(Arena *arena, const Releases *all)
{
    Map families = {0};
    vec_each (release, all) {
        const char *family = has_word(" v V ", release->family) ? "" : release->family;
        if (release->version[0] && is_final(release))
            vec_push(arena, MAP_SLOT(arena, &families, family, Releases), *release);
    }
    vec_sort(&families.entries, by_falling_count);
    Releases line = {0};
    map_each (entry, &families) {
        const Releases *family = entry->value;
        if (line.count && !comes_before(vec_last(family), line.items) &&
            !(by_version(vec_last(&line), family->items) < 0 &&
              strcmp(line.items[line.count / 2].tag.date, family->items->tag.date) <= 0))
            continue;
        vec_append(arena, &line, family);
        vec_sort(&line, by_version);
    }
    return line;
}

bool plan_history(Arena *arena, const char *top, const char *pattern, GitTags *releases,
                  Error *error)
{
    GitTags tags = {0};
    if (!git_tags(arena, top, &tags, error))
        return false;
    Releases chosen = {0};
    vec_each (tag, &tags)
        if (!pattern || matches_pattern(pattern, tag->name))
            vec_push(arena, &chosen, release_of(arena, *tag));
    vec_sort(&chosen, by_version);
    if (!pattern)
        chosen = main_line(arena, &chosen);
    vec_each (release, &chosen)
        vec_push(arena, releases, release->tag);
    return releases->count > 1 ||
           FAIL(error,
                "%s: a history needs two releases, and %zu of its %zu tags %s; --tags PATTERN "
                "chooses them",
                top, releases->count, tags.count, pattern ? "match" : "end in a version");
}
