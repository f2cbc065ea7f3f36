#include "remedies.h"

#include "abicheck/base/regex_patterns.h"
#include "abicheck/read/yaml/document.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/waivers.h"

#include <string.h>

typedef struct ChangeRemedy {
    RuleId rule;
    ChangeWord change;
    const char *text;
} ChangeRemedy;

static const char keep_source_type[] =
    "Keep the old type in the declaration, so that clients compile without a cast.";
static const char keep_source[] =
    "Restore what old sources rely on, or tell clients what to change.";

/* Where the rule's own remedy would not fit. */
static const ChangeRemedy change_remedies[] = {
    {RULE_ABI_SYMBOL_LOST, CHANGE_OTHER,
     "Keep the old version node in the version script, and add a new one after it."},
    {RULE_ABI_LAYOUT, CHANGE_ADDED,
     "Put a new member in reserved room, or in a new type with new functions."},
    {RULE_ABI_LAYOUT, CHANGE_REMOVED, "Leave the member in its place, if only as reserved room."},
    {RULE_ABI_LAYOUT, CHANGE_MOVED,
     "Restore the order, the widths and the packing of the members."},
    {RULE_ABI_LAYOUT, CHANGE_TYPE,
     "Keep the member's type, and carry the new value in reserved room or a new type."},
    {RULE_ABI_LAYOUT, CHANGE_SIZE, "Keep the old size, or add a new type with new functions."},
    {RULE_ABI_LAYOUT, CHANGE_ALIGNMENT,
     "Keep the old alignment, or add a new type with new functions."},
    {RULE_ABI_TYPE, CHANGE_MOVED, "Restore the order of the parameters."},
    {RULE_ABI_CONSTANT, CHANGE_REMOVED, "Keep the name and its value, if only as deprecated."},
    {RULE_ABI_SOURCE, CHANGE_REMOVED, "Keep the declaration, if only as deprecated."},
    {RULE_ABI_SOURCE, CHANGE_TYPE, keep_source_type},
    {RULE_ABI_SOURCE, CHANGE_SIGNATURE, keep_source_type},
    {RULE_ABI_SOURCE, CHANGE_SIZE, keep_source_type},
    {RULE_ABI_SOURCE, CHANGE_OTHER, keep_source},
    {RULE_ABI_SOURCE, CHANGE_UNSPECIFIED, keep_source},
};

const char *finding_remedy(const Finding *finding)
{
    if (finding->remedy)
        return finding->remedy;
    Detail cause = finding_part(finding, 0);
    if (cause.is_virtual && standing_of(finding) == STANDING_BREAKING)
        return "Keep each virtual function as it was and in its slot, and put new ones in a new "
               "class.";
    for (size_t i = 0; i < COUNT_OF(change_remedies); i++)
        if (finding->rule == &rule_catalog[change_remedies[i].rule] &&
            cause.change == change_remedies[i].change)
            return change_remedies[i].text;
    return finding->rule->remedy;
}

Strings suggested_waivers(Arena *arena, const Finding *finding)
{
    return finding_fails(finding) ? precise_waivers(arena, finding, "Intended.") : (Strings){0};
}

Strings convention_lines(Arena *arena, const Strings *entries)
{
    Map by_key = {0};
    vec_each (entry, entries) {
        const char *name = strchr(*entry, ':');
        const char *key = arena_substring(arena, *entry, (size_t)(name - *entry));
        map_add(arena, MAP_SLOT(arena, &by_key, key, Map),
                yaml_quoted(arena, literal_pattern(arena, name + strlen(": "))), NULL);
    }
    Strings lines = {0};
    map_each (entry, &by_key) {
        Strings names = map_sorted_keys(arena, entry->value);
        vec_push(arena, &lines,
                 arena_printf(arena, "%s: [%s]", entry->key, strings_join(arena, &names, ", ")));
    }
    return lines;
}

/* As comments, so that the whole can be pasted and accepts no more than the waivers do. */
static void offer_conventions(Arena *arena, const Strings *entries, Strings *lines)
{
    if (!entries->count)
        return;
    vec_push(arena, lines, "# Or, if the library's manual allows every such change, say so once:");
    vec_push(arena, lines, "# conventions:");
    Strings offered = convention_lines(arena, entries);
    vec_each (line, &offered)
        vec_push(arena, lines, arena_concat(arena, "#   ", *line));
}

/* Says where waivers go, and starts the manifest if there is none. */
static const char *place_for_waivers(Arena *arena, const Report *report, Strings *lines)
{
    const Manifest *manifest = waivers_manifest(report->waivers);
    if (manifest && manifest->path)
        return arena_printf(arena, "under `waivers:` in %s",
                            path_for_display(arena, manifest->path));
    vec_push(arena, lines, "version: 1");
    const char *builtin = manifest ? manifest->builtin_name : NULL;
    if (builtin)
        vec_push(arena, lines, arena_printf(arena, "extends: %s", builtin));
    vec_push(arena, lines, "waivers:");
    return builtin ? "in a new abicheck.yaml, in place of the built-in manifest"
                   : "in a new abicheck.yaml";
}

Acceptance acceptance_of(Arena *arena, const Report *report, const Overview *overview,
                         size_t most_lines)
{
    Acceptance acceptance = {0};
    const char *place = place_for_waivers(arena, report, &acceptance.lines);
    Map seen = {0};
    Strings conventions = {0};
    size_t left_out = 0;
    vec_each (listed, &overview->findings) {
        const Finding *finding = listed->finding;
        if (!finding_fails(finding) || !rule_compares_releases(finding->rule))
            continue;
        bool has_room = seen.entries.count < most_lines;
        Strings waivers = has_room ? suggested_waivers(arena, finding) : (Strings){0};
        if (!has_room || waivers.count > most_lines - seen.entries.count) {
            left_out++;
            continue;
        }
        vec_append(arena, &conventions, &finding->conventions);
        vec_each (waiver, &waivers)
            if (map_add(arena, &seen, *waiver, NULL))
                vec_push(arena, &acceptance.lines, arena_printf(arena, "  - %s", *waiver));
    }
    if (left_out)
        vec_push(arena, &acceptance.lines,
                 arena_printf(arena,
                              "  # Not shown: those of %zu finding%s. `--format json` has all.",
                              left_out, plural(left_out)));
    offer_conventions(arena, &conventions, &acceptance.lines);
    if (seen.entries.count || left_out)
        acceptance.advice = arena_printf(
            arena, "To accept an intended change, %sput its waivers %s, with your reason:",
            report->has_snapshot ? "record it with `abicheck check LIB --update`, or " : "", place);
    return acceptance;
}
