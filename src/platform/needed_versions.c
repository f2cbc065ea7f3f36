#include "abicheck/platform/needed_versions.h"

#include "abicheck/base/map.h"
#include "abicheck/base/text.h"
#include "abicheck/platform/target.h"

#include <string.h>

/* Packed relocations need this marker, which came with that release. */
static const char *as_release(const char *version)
{
    return same_string(version, "GLIBC_ABI_DT_RELR") ? "GLIBC_2.36" : version;
}

/* `LIBXML2_` of LIBXML2_2.9.1, `V` of V3, and all of Qt_6_PRIVATE_API. */
static size_t family_length(const char *version)
{
    size_t start = strcspn(version, "0123456789");
    for (size_t at = strlen(version); at-- > 1;)
        if (version[at - 1] == '_' && is_digit(version[at]))
            start = at;
    for (const char *at = version + start; (at = strchr(at, '_')); at++)
        if (!is_digit(at[1]))
            return strlen(version);
    return start;
}

bool has_version_number(const char *version)
{
    return version[family_length(version)] != '\0';
}

bool are_of_one_family(const char *first, const char *second)
{
    first = as_release(first);
    second = as_release(second);
    size_t length = family_length(first);
    return length == family_length(second) && strncmp(first, second, length) == 0;
}

bool is_later_version(const char *version, const char *than)
{
    return compare_naturally(as_release(version), as_release(than)) > 0;
}

NeededVersions needed_versions_of(Arena *arena, const Library *library)
{
    NeededVersions versions = {0};
    Map places = {0};
    vec_each (need, &library->linkage.version_needs) {
        if (need->is_weak || map_has(&places, need->version))
            continue;
        vec_push(arena, &versions, (NeededVersion){need->version, .library = need->library});
        map_put_number(arena, &places, need->version, versions.count);
    }
    vec_each (import, &library->linkage.imports) {
        size_t place = import->version ? map_number(&places, import->version) : 0;
        if (place && versions.items)
            vec_push(arena, &versions.items[place - 1].imports, import->name);
    }
    vec_each (version, &versions)
        strings_sort(&version->imports);
    return versions;
}

static bool is_on_every_system(const Target *target, const char *version)
{
    const char *first = target->processor->first_glibc;
    return has_word(" GLIBCXX_3.4 CXXABI_1.3 GCC_3.0 ", version) ||
           (first && are_of_one_family(version, first) && !is_later_version(version, first));
}

static int by_version(const void *a, const void *b)
{
    return strcmp(((const NeededVersion *)a)->version, ((const NeededVersion *)b)->version);
}

NeededVersions latest_needed_versions(Arena *arena, const Library *library)
{
    NeededVersions all = needed_versions_of(arena, library);
    vec_sort(&all, by_version);
    Map families = {0};
    vec_each (need, &all) {
        if (is_on_every_system(library->target, need->version))
            continue;
        const char *release = as_release(need->version);
        MapEntry *family =
            map_entry(arena, &families, arena_substring(arena, release, family_length(release)));
        const NeededVersion *known = family->value;
        if (!known || is_later_version(need->version, known->version))
            family->value = need;
    }
    NeededVersions latest = {0};
    map_each (family, &families)
        vec_push(arena, &latest, *(const NeededVersion *)family->value);
    return latest;
}
