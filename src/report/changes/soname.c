/* What a verdict means for the library's name. */
#include "abicheck/platform/target.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"

#include <stdlib.h>
#include <string.h>

static bool needs_new_soname(const Sections *sections)
{
    vec_each (finding, &sections->faults->findings)
        if (finding_breaks(finding) && finding->rule != RULE(ABI_SONAME) &&
            finding->rule != RULE(ABI_LOADING))
            return true;
    return false;
}

static bool has_addition(const Check *check)
{
    vec_each (finding, &check->findings)
        for (size_t i = 0; i < finding_part_count(finding); i++)
            if (finding_part(finding, i).change == CHANGE_ADDED)
                return true;
    return false;
}

typedef struct LibtoolVersion {
    unsigned long current, revision, age;
} LibtoolVersion;

static bool read_part(const char **text, unsigned long *number)
{
    enum { MOST_DIGITS = 5 };
    size_t digits = **text == '.' ? strspn(*text + 1, "0123456789") : 0;
    if (!digits || digits > MOST_DIGITS)
        return false;
    *number = strtoul(*text + 1, NULL, 10);
    *text += 1 + digits;
    return true;
}

/* libtool names the file NAME.so.MAJOR.AGE.REVISION, where MAJOR is current less age. */
static bool version_of_file(Arena *arena, const Abi *abi, LibtoolVersion *version)
{
    const char *name = path_name(path_resolved(arena, abi->file->path));
    const char *numbers = library_version(name);
    unsigned long major = 0;
    if (!starts_with(name, arena_printf(arena, "%s.", abi->soname)))
        return false;

    bool is_read = read_part(&numbers, &major) && name + strlen(abi->soname) == numbers &&
                   read_part(&numbers, &version->age) && read_part(&numbers, &version->revision) &&
                   !*numbers;
    version->current = major + version->age;
    return is_read;
}

static const char *libtool_step(Arena *arena, const Sections *sections, const Abi *older)
{
    LibtoolVersion from = {0};
    bool is_known = version_of_file(arena, older, &from);
    const char *step = "current:revision+1:age";
    LibtoolVersion to = {from.current, from.revision + 1, from.age};
    if (needs_new_soname(sections)) {
        step = "current+1:0:0";
        to = (LibtoolVersion){from.current + 1, 0, 0};
    } else if (has_addition(sections->by_rule[RULE_ABI_COMPATIBLE]) ||
               has_addition(sections->by_rule[RULE_ABI_ASSUMED])) {
        step = "current+1:0:age+1";
        to = (LibtoolVersion){from.current + 1, 0, from.age + 1};
    }
    if (!is_known)
        return step;
    return arena_printf(arena, "%s, from %lu:%lu:%lu to %lu:%lu:%lu", step, from.current,
                        from.revision, from.age, to.current, to.revision, to.age);
}

void advise_on_soname(Report *report, const Sections *sections, const Abi *older, const Abi *newer)
{
    Arena *arena = report->arena;
    if (!needs_new_soname(sections) && check_fails(sections->by_rule[RULE_ABI_UNVERIFIED]))
        return;
    const char *label = older->types->target->format->name_label;
    const char *advice = arena_printf(arena, "nothing found here requires a new %s", label);
    if (older->soname[0] && soname_differs(older, newer))
        advice =
            arena_printf(arena, "the %s has changed, %s", label,
                         needs_new_soname(sections) ? "as these breaks require"
                                                    : "and nothing else found here requires that");
    else if (needs_new_soname(sections))
        advice = arena_printf(arena, "the %s%s%s must change, unless the breaks are undone", label,
                              older->soname[0] ? " " : "", older->soname);
    if (!older->types->target->format->has_versions)
        report_remark(report, CHECK_ADVICE, NULL, "%s", advice);
    else
        report_remark(report, CHECK_ADVICE, NULL, "%s; libtool's step is %s", advice,
                      libtool_step(arena, sections, older));
}
