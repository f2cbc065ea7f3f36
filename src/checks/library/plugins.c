/* Plugins must call the private library, or they would come back in through the wrapper. */
#include "library_rules.h"

#include "abicheck/platform/target.h"
#include "abicheck/report/catalog.h"

void check_plugin_imports(Report *report, const Manifest *manifest, const Library *plugin)
{
    const char *name = path_name(plugin->file->path);
    Check *check = report_rule(report, RULE(PLUGIN_IMPORTS),
                               arena_printf(report->arena, "%s imports no public name", name),
                               arena_printf(report->arena, "%s imports public names", name));
    vec_each (import, &plugin->linkage.imports) {
        if (!is_public_name(manifest, import->name) || is_private_name(manifest, import->name))
            continue;
        check_add(report, check, SEVERITY_FAILURE, import->name, in_library(plugin),
                  "it imports %s, not %s", import->name,
                  private_name_of(report->arena, manifest, import->name));
    }
}

static bool is_wrapper_name(Arena *arena, const Manifest *manifest, const Library *plugin,
                            const char *needed)
{
    const char *name = manifest->library.names[format_of(plugin)->id];
    return name && same_library_name(format_of(plugin), library_stem(arena, name),
                                     library_stem(arena, needed));
}

bool check_plugin(Report *report, const Manifest *manifest, const Library *plugin,
                  const Library *private_library, Error *error)
{
    const char *needed = needed_private_library(manifest, plugin);
    const char *soname = private_library->soname;
    Check *links = report_rule(report, RULE(PLUGIN_LINKS),
                               arena_printf(report->arena, "the plugin needs %s", soname),
                               "the plugin does not need the private library at its version");
    if (!serves_as(format_of(plugin), soname, needed))
        check_add(report, links, SEVERITY_FAILURE, soname, in_library(plugin),
                  "it needs %s, and the private library is %s",
                  needed ? needed : "no private library", soname[0] ? soname : "without a SONAME")
            ->reference = in_library(private_library);
    Check *avoids =
        report_rule(report, RULE(PLUGIN_LINKS), "the plugin does not need the public library",
                    "the plugin needs the public library");
    vec_each (name, &plugin->linkage.needed)
        if (is_wrapper_name(report->arena, manifest, plugin, *name))
            check_add(report, avoids, SEVERITY_FAILURE, *name, in_library(plugin), "it needs %s",
                      *name);
    check_plugin_imports(report, manifest, plugin);
    vec_each (import, &plugin->linkage.imports)
        if (is_public_name(manifest, import->name) || is_private_name(manifest, import->name))
            return true;
    return FAIL(error, "%s: imports no function of the library, so it is not one of its plugins",
                plugin->file->path);
}
