#include "schema.h"

#include "abicheck/model/waiver_words.h"
#include "abicheck/platform/needed_versions.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/c/standards.h"
#include "abicheck/read/manifest/manifest.h"

#include <stdlib.h>
#include <string.h>

#define FIELD(key, value_kind, Struct, member)                                                     \
    .name = (key), .kind = (value_kind), .offset = offsetof(Struct, member)
#define TEXT(key, Struct, member)                                                                  \
    {                                                                                              \
        FIELD(key, VALUE_TEXT, Struct, member)                                                     \
    }
#define NEEDED_TEXT(key, Struct, member)                                                           \
    {                                                                                              \
        FIELD(key, VALUE_TEXT, Struct, member), .is_required = true                                \
    }
#define TEXTS(key, Struct, member)                                                                 \
    {                                                                                              \
        FIELD(key, VALUE_TEXTS, Struct, member)                                                    \
    }
#define FLAG(key, Struct, member)                                                                  \
    {                                                                                              \
        FIELD(key, VALUE_FLAG, Struct, member)                                                     \
    }
#define CHOICE(key, member, words)                                                                 \
    {                                                                                              \
        FIELD(key, VALUE_CHOICE, Manifest, member), .choices = (words)                             \
    }
#define SECTION(key, table)                                                                        \
    {                                                                                              \
        .name = (key), .kind = VALUE_SECTION, .keys = (table)                                      \
    }
#define ITEMS(key, Struct, member, Item, table)                                                    \
    {                                                                                              \
        FIELD(key, VALUE_ITEMS, Struct, member), .keys = (table), .item_size = sizeof(Item)        \
    }

static const char *const roles[ROLE_COUNT + 1] = {
    "public_header",
    "internal_header",
    "wrapper_header",
    "declaration_copy",
    "rename_map",
    "forwarding_stubs",
    "shared_definitions",
    "shared_declarations",
    "baseline",
    "excluded_list",
    "unexported_list",
    "wrapper_only_list",
    "needed_baseline",
    "accepted_leaks",
    "snapshot",
    "version_script",
    NULL,
};
static const char *const levels[] = {"fail", "warn", "note", NULL};
static const char *const languages[] = {"auto", "c", "c++", NULL};

static const Key artifact_keys[] = {
    {FIELD("role", VALUE_CHOICE, Artifact, role), .choices = roles, .is_required = true},
    NEEDED_TEXT("path", Artifact, path),
    TEXT("flag", Artifact, flag),
    TEXTS("layouts", Artifact, layouts),
    TEXTS("optional_in", Artifact, optional_in),
    TEXTS("generated_in", Artifact, generated_in),
    TEXTS("wrapped_in", Artifact, wrapped_in),
    TEXTS("define", Artifact, defines),
    {0},
};

static const Key provider_keys[] = {
    NEEDED_TEXT("name", Provider, name),
    NEEDED_TEXT("path", Provider, path),
    TEXT("manifest", Provider, manifest),
    ITEMS("artifacts", Provider, artifacts, Artifact, artifact_keys),
    {0},
};

static const Key layout_keys[] = {
    NEEDED_TEXT("name", Layout, name),
    TEXTS("any_of", Layout, any_of),
    TEXTS("none_of", Layout, none_of),
    {0},
};

static const Key dispatch_keys[] = {
    NEEDED_TEXT("name", DispatchMacro, name),
    FLAG("takes_more", DispatchMacro, takes_more),
    {0},
};

static const Key waiver_keys[] = {
    NEEDED_TEXT("rule", Waiver, rule),
    NEEDED_TEXT("name", Waiver, name),
    NEEDED_TEXT("reason", Waiver, reason),
    TEXT("expires", Waiver, expires),
    {FIELD("kind", VALUE_CHOICE, Waiver, kind), .choices = name_kind_words},
    TEXT("member", Waiver, member),
    {FIELD("change", VALUE_CHOICE, Waiver, change), .choices = change_words},
    TEXT("from", Waiver, from),
    TEXT("to", Waiver, to),
    {0},
};

static const Key remedy_keys[] = {
    NEEDED_TEXT("rule", Remedy, rule),
    NEEDED_TEXT("text", Remedy, text),
    {0},
};

static const Key id_list_keys[] = {
    NEEDED_TEXT("path", IdList, path),
    NEEDED_TEXT("template", IdList, template_name),
    TEXTS("expected_for", IdList, expected_for),
    {0},
};

static const Key id_switch_keys[] = {
    NEEDED_TEXT("path", IdSwitch, path),
    NEEDED_TEXT("call", IdSwitch, call),
    {0},
};

static const Key id_keys[] = {
    NEEDED_TEXT("name", IdRegistry, name),
    NEEDED_TEXT("path", IdRegistry, path),
    NEEDED_TEXT("counter", IdRegistry, counter),
    NEEDED_TEXT("baseline", IdRegistry, baseline),

    ITEMS("lists", IdRegistry, lists, IdList, id_list_keys),
    ITEMS("switches", IdRegistry, switches, IdSwitch, id_switch_keys),
    {0},
};

static const Key stand_in_keys[] = {
    {FIELD("includes", VALUE_TEXTS, StandIn, includes), .is_required = true},
    TEXT("text", StandIn, text),
    {0},
};

static const Key name_keys[] = {
    TEXTS("public", Manifest, names.public),
    TEXTS("private", Manifest, names.private),
    TEXT("private_suffix", Manifest, names.private_suffix),
    {0},
};

static const Key header_keys[] = {
    CHOICE("language", headers.language, languages),
    TEXT("std", Manifest, headers.standard),
    TEXTS("include_dirs", Manifest, headers.include_dirs),
    TEXTS("define", Manifest, headers.defines),
    TEXTS("undefine", Manifest, headers.undefines),
    TEXTS("ignore", Manifest, headers.ignored),
    TEXTS("exclude", Manifest, headers.excluded),
    ITEMS("stand_ins", Manifest, headers.stand_ins, StandIn, stand_in_keys),
    TEXT("sysroot", Manifest, headers.sysroot),
    TEXT("export_macro", Manifest, headers.export_macro),
    TEXT("beta_macro", Manifest, headers.beta_macro),
    CHOICE("beta_breaks", headers.beta_breaks, levels),
    TEXTS("installed", Manifest, headers.installed),
    TEXT("installed_folder", Manifest, headers.installed_folder),
    TEXTS("installed_private", Manifest, headers.installed_private),
    {0},
};

static const Key library_keys[] = {
    TEXT("soname", Manifest, library.names[FORMAT_ELF]),
    TEXT("dll", Manifest, library.names[FORMAT_PE]),
    TEXT("install_name", Manifest, library.names[FORMAT_MACHO]),
    FLAG("baseline_has_data", Manifest, library.baseline_has_data),

    {0},
};

static const Key wrapper_keys[] = {
    TEXT("private_library", Manifest, wrapper.private_libraries[FORMAT_ELF]),
    TEXT("private_dll", Manifest, wrapper.private_libraries[FORMAT_PE]),
    TEXT("plugins", Manifest, wrapper.plugins),
    TEXTS("forbidden_needed", Manifest, wrapper.forbidden_needed),
    ITEMS("dispatch_macros", Manifest, wrapper.dispatch_macros, DispatchMacro, dispatch_keys),
    TEXTS("undispatched", Manifest, wrapper.undispatched),
    {0},
};

static const Key shared_keys[] = {
    TEXTS("patterns", Manifest, shared.patterns),
    TEXTS("names", Manifest, shared.names),
    {0},
};

static const Key export_keys[] = {
    TEXTS("allow", Manifest, exports.allowed),
    CHOICE("leaks", exports.level, levels),
    {0},
};

static const Key import_keys[] = {
    TEXTS("forbid", Manifest, imports.forbidden),
    TEXTS("forbid_needed", Manifest, imports.forbidden_needed),
    TEXTS("newest_versions", Manifest, imports.newest_versions),
    {0},
};

/* In the order of Convention. */
static const Key convention_keys[CONVENTION_COUNT + 1] = {
    TEXTS("grows_at_end", Manifest, conventions[CONVENTION_GROWS_AT_END]),
    TEXTS("private_members", Manifest, conventions[CONVENTION_PRIVATE_MEMBERS]),
    TEXTS("may_change", Manifest, conventions[CONVENTION_MAY_CHANGE]),
    TEXTS("private_versions", Manifest, conventions[CONVENTION_PRIVATE_VERSIONS]),
    TEXTS("exact", Manifest, conventions[CONVENTION_EXACT]),
    {0},
};

const char *convention_key(Convention convention)
{
    return convention_keys[convention].name;
}

const Key manifest_keys[] = {
    {FIELD("version", VALUE_NUMBER, Manifest, version), .is_required = true},
    TEXT("extends", Manifest, extends),
    TEXT("name", Manifest, name),
    TEXT("source_root", Manifest, source_root),
    SECTION("names", name_keys),
    SECTION("headers", header_keys),
    SECTION("library", library_keys),
    SECTION("wrapper", wrapper_keys),
    SECTION("shared", shared_keys),
    SECTION("exports", export_keys),
    SECTION("imports", import_keys),
    SECTION("conventions", convention_keys),
    FLAG("symbols_only", Manifest, symbols_only),
    TEXT("generator", Manifest, generator),
    TEXTS("targets", Manifest, targets),
    TEXTS("projects", Manifest, projects),
    {FIELD("project_manifests", VALUE_NODES, Manifest, project_manifests),
     .item_size = sizeof(InlineManifest)},
    ITEMS("layouts", Manifest, layouts, Layout, layout_keys),
    ITEMS("artifacts", Manifest, artifacts, Artifact, artifact_keys),
    ITEMS("providers", Manifest, providers, Provider, provider_keys),
    ITEMS("ids", Manifest, ids, IdRegistry, id_keys),
    ITEMS("waivers", Manifest, waivers, Waiver, waiver_keys),
    ITEMS("remedies", Manifest, remedies, Remedy, remedy_keys),
    {0},
};

const Key provider_manifest_keys[] = {
    {FIELD("version", VALUE_NUMBER, Manifest, version), .is_required = true},
    TEXT("name", Manifest, name),
    {FIELD("artifacts", VALUE_ITEMS, Manifest, artifacts), .keys = artifact_keys,
     .item_size = sizeof(Artifact), .is_required = true},
    {0},
};

static bool names_known_layouts(Arena *arena, const Manifest *manifest, const Artifact *artifact,
                                const Strings *names, Error *error)
{
    vec_each (name, names) {
        bool is_known = same_string(*name, "all");
        vec_each (layout, &manifest->layouts)
            is_known |= same_string(layout->name, *name);
        if (!is_known)
            return FAIL(error, "%s: `%s` is not one of the `layouts`, nor `all`",
                        location_text(arena, artifact->where), *name);
    }
    return true;
}

static const char *role_fault(const Manifest *manifest, Role role, bool of_provider)
{
    bool is_copy = role == ROLE_DECLARATION_COPY || role == ROLE_RENAME_MAP;
    if (of_provider && !is_copy && role != ROLE_SHARED_DECLARATIONS)
        return "is not for a provider, which keeps a declaration_copy, a rename_map or "
               "shared_declarations";
    if ((is_copy || role == ROLE_FORWARDING_STUBS) &&
        (!manifest->names.private_suffix || !manifest->names.public.count))
        return "needs `public` and `private_suffix` under `names`";
    if ((role == ROLE_SHARED_DEFINITIONS || role == ROLE_SHARED_DECLARATIONS) &&
        !manifest->shared.names.count)
        return "needs `names` under `shared`";
    return NULL;
}

bool validate_artifacts(Arena *arena, const Manifest *manifest, const Artifacts *artifacts,
                        bool of_provider, Error *error)
{
    vec_each (artifact, artifacts) {
        const char *fault = role_fault(manifest, artifact->role, of_provider);
        if (fault)
            return FAIL(error, "%s: the role %s %s", location_text(arena, artifact->where),
                        roles[artifact->role], fault);
        const Strings *lists[] = {&artifact->layouts, &artifact->optional_in,
                                  &artifact->generated_in, &artifact->wrapped_in};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            if (!names_known_layouts(arena, manifest, artifact, lists[i], error))
                return false;
    }
    return true;
}

static bool is_date(const char *text)
{
    static const unsigned lengths[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (!matches_pattern("[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]", text))
        return false;
    unsigned long month = strtoul(text + 5, NULL, 10);
    unsigned long day = strtoul(text + 8, NULL, 10);
    return month >= 1 && month <= 12 && day >= 1 && day <= lengths[month - 1];
}

static bool leaves_repository(Arena *arena, const char *path)
{
    return path_is_absolute(path) || strstr(arena_printf(arena, "/%s/", path), "/../");
}

bool validate_manifest(Arena *arena, const Manifest *manifest, Error *error)
{
    const char *root = manifest->source_root;
    if (root && leaves_repository(arena, root))
        return FAIL(
            error, "%s: `source_root` must be a folder inside the repository, not outside it: `%s`",
            location_text(arena, manifest->where), root);
    vec_each (pattern, &manifest->projects)
        if (leaves_repository(arena, *pattern))
            return FAIL(error, "%s: `projects` takes folders below the manifest, not `%s`",
                        location_text(arena, manifest->where), *pattern);
    if (has_projects(manifest) && manifest->artifacts.count)
        return FAIL(
            error,
            "%s: a manifest with `projects` has no artifacts; give them a project of their own",
            location_text(arena, manifest->artifacts.items->where));
    vec_each (provider, &manifest->providers) {
        if (!provider->manifest && !provider->artifacts.count)
            return FAIL(error, "%s: a provider needs `artifacts` or a `manifest`",
                        location_text(arena, provider->where));
        if (!validate_artifacts(arena, manifest, &provider->artifacts, true, error))
            return false;
    }
    vec_each (name, &manifest->targets)
        if (!target_named(*name))
            return FAIL(error, "%s: `targets` takes %s, not `%s`",
                        location_text(arena, manifest->where), target_names(arena), *name);
    vec_each (name, &manifest->imports.newest_versions)
        if (!has_version_number(*name) || is_digit(**name))
            return FAIL(
                error,
                "%s: `imports.newest_versions` takes whole versions, such as GLIBC_2.28, not `%s`",
                location_text(arena, manifest->where), *name);
    const char *standard = manifest->headers.standard;
    if (standard && !standard_named(standard))
        return FAIL(error, "%s: `headers.std` takes %s, not `%s`",
                    location_text(arena, manifest->where), standard_names(arena), standard);
    vec_each (waiver, &manifest->waivers)
        if (waiver->expires && !is_date(waiver->expires))
            return FAIL(error, "%s: `expires` must be a date such as 2030-01-31, not `%s`",
                        location_text(arena, waiver->where), waiver->expires);
    return validate_artifacts(arena, manifest, &manifest->artifacts, false, error);
}
