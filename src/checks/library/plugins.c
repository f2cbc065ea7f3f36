/* Plugins must call the private library, or they would come back in through the wrapper. */
#include "library_rules.h"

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

static bool is_wrapper_name(const Manifest *manifest, const Library *plugin, const char *needed)
{
    if (plugin->is_dll)
        return manifest->library.dll && strcasecmp(needed, manifest->library.dll) == 0;
    const char *soname = manifest->library.soname;
    const char *extension = soname ? strstr(soname, ".so") : NULL;
    size_t length = extension ? (size_t)(extension - soname) + 3 : 0;
    return length && strncmp(needed, soname, length) == 0 &&
           (!needed[length] || needed[length] == '.');
}

bool check_plugin(Report *report, const Manifest *manifest, const Library *plugin,
                  const Library *private_library, Error *error)
{
    const char *needed = needed_private_library(manifest, plugin);
    const char *soname = private_library->soname;
    Check *links = report_rule(report, RULE(PLUGIN_LINKS),
                               arena_printf(report->arena, "the plugin needs %s", soname),
                               "the plugin does not need the private library at its version");
    if (!needed || (plugin->is_dll ? strcasecmp(needed, soname) != 0 : !same_major(soname, needed)))
        check_add(report, links, SEVERITY_FAILURE, soname, in_library(plugin),
                  "it needs %s, and the private library is %s",
                  needed ? needed : "no private library", soname[0] ? soname : "without a SONAME")
            ->reference = in_library(private_library);
    Check *avoids =
        report_rule(report, RULE(PLUGIN_LINKS), "the plugin does not need the public library",
                    "the plugin needs the public library");
    vec_each (name, &plugin->linkage.needed)
        if (is_wrapper_name(manifest, plugin, *name))
            check_add(report, avoids, SEVERITY_FAILURE, *name, in_library(plugin), "it needs %s",
                      *name);
    check_plugin_imports(report, manifest, plugin);
    vec_each (import, &plugin->linkage.imports)
        if (is_public_name(manifest, import->name) || is_private_name(manifest, import->name))
            return true;
    return FAIL(error, "%s: imports no function of the library, so it is not one of its plugins",
                plugin->file->path);
}
