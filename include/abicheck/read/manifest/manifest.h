/* A checked description of a project. docs/reference/manifest.md says what each key means.
 * Paths are as written. A list that the file leaves out is empty, a text NULL. */
#pragma once

#include "abicheck/model/include_sources.h"
#include "abicheck/model/location.h"
#include "abicheck/platform/binary_format.h"
#include "abicheck/read/tree/tree.h"

enum { MANIFEST_VERSION = 1 };
#define MANIFEST_FILE "abicheck.yaml"

typedef enum Role {
    ROLE_PUBLIC_HEADER,
    ROLE_INTERNAL_HEADER,
    ROLE_WRAPPER_HEADER,
    ROLE_DECLARATION_COPY,
    ROLE_RENAME_MAP,
    ROLE_FORWARDING_STUBS,
    ROLE_SHARED_DEFINITIONS,
    ROLE_SHARED_DECLARATIONS,
    ROLE_BASELINE,
    ROLE_EXCLUDED_LIST,
    ROLE_UNEXPORTED_LIST,
    ROLE_WRAPPER_ONLY_LIST,
    ROLE_NEEDED_BASELINE,
    ROLE_ACCEPTED_LEAKS,
    ROLE_SNAPSHOT,
    ROLE_VERSION_SCRIPT,
    ROLE_COUNT
} Role;

typedef enum Level { LEVEL_FAIL, LEVEL_WARN, LEVEL_NOTE } Level;
typedef enum Language { LANGUAGE_BY_EXTENSION, LANGUAGE_C, LANGUAGE_CXX } Language;

/* The keys under `conventions`. */
typedef enum Convention {
    CONVENTION_GROWS_AT_END,
    CONVENTION_PRIVATE_MEMBERS,
    CONVENTION_MAY_CHANGE,
    CONVENTION_PRIVATE_VERSIONS,
    CONVENTION_EXACT,
    CONVENTION_COUNT
} Convention;

/* Every item of a list starts with its place in the file. */
typedef struct Artifact {
    Location where;
    unsigned role;
    const char *path;
    const char *flag;
    Strings layouts; /* empty: all */
    Strings optional_in, generated_in, wrapped_in;
    Strings defines;
} Artifact;
typedef VEC(Artifact) Artifacts;

typedef struct Provider {
    Location where;
    const char *name, *path, *manifest;
    Artifacts artifacts;
} Provider;

typedef struct Layout {
    Location where;
    const char *name;
    Strings any_of, none_of;
} Layout;

typedef struct DispatchMacro {
    Location where;
    const char *name;
    bool takes_more;
} DispatchMacro;

typedef struct Waiver {
    Location where;
    const char *rule, *name, *reason, *expires;
    unsigned kind; /* a NameKind */
    /* With any of these it accepts one change of a finding, and not the whole. */
    const char *member, *from, *to;
    unsigned change; /* a ChangeWord */
} Waiver;

typedef struct Remedy {
    Location where;
    const char *rule, *text;
} Remedy;

typedef struct IdList {
    Location where;
    const char *path, *template_name;
    Strings expected_for;
} IdList;

typedef struct IdSwitch {
    Location where;
    const char *path, *call;
} IdSwitch;

typedef struct IdRegistry {
    Location where;
    const char *name, *path, *counter, *baseline;

    VEC(IdList) lists;
    VEC(IdSwitch) switches;
} IdRegistry;

/* A manifest inside another. `manifest_of_project` decodes it. */
typedef struct InlineManifest {
    Location where;
    const struct Node *node;
} InlineManifest;

typedef struct Manifest {
    Location where;
    const char *path, *folder; /* of the file; NULL for a built-in manifest */
    const char *builtin_name;  /* NULL for a file */
    unsigned version;
    const char *extends, *name, *source_root;
    struct {
        Strings public, private;
        const char *private_suffix;
    } names;
    struct {
        unsigned language, beta_breaks;
        Strings include_dirs, defines, undefines, ignored, installed, installed_private;
        Strings excluded;
        StandIns stand_ins;
        Mounts mounts; /* no key: those of the projects in its repository */
        const char *export_macro, *beta_macro, *installed_folder, *sysroot, *standard;
    } headers;
    struct {
        const char *names[FORMAT_COUNT];
        bool baseline_has_data;

    } library;
    struct {
        const char *private_libraries[FORMAT_COUNT], *plugins;
        Strings forbidden_needed, undispatched;
        VEC(DispatchMacro) dispatch_macros;
    } wrapper;
    struct {
        Strings patterns, names;
    } shared;
    struct {
        Strings allowed;
        unsigned level;
    } exports;
    struct {
        Strings forbidden, forbidden_needed;
        Strings newest_versions;
    } imports;
    Strings conventions[CONVENTION_COUNT]; /* patterns */
    bool symbols_only;
    const char *generator;
    Strings targets;  /* the first is that of the baseline and the snapshot */
    Strings projects; /* patterns of folders */
    VEC(InlineManifest) project_manifests;
    VEC(Layout) layouts;
    Artifacts artifacts;
    VEC(Provider) providers;
    VEC(IdRegistry) ids;
    VEC(Waiver) waivers;
    VEC(Remedy) remedies;
} Manifest;

/* A built-in manifest's name, or a path. */
Manifest *manifest_load(Tree *tree, const char *name_or_path, Error *error);
Manifest *manifest_parse(Tree *tree, const SourceFile *file, Error *error);

Manifest *manifest_of_project(Tree *tree, const InlineManifest *text, Error *error);

static inline bool has_projects(const Manifest *manifest)
{
    return manifest->projects.count || manifest->project_manifests.count;
}

/* A provider's own manifest: a version, perhaps a name, and artifacts. */
bool provider_manifest_parse(Arena *arena, const SourceFile *file, const Manifest *main,
                             Artifacts *artifacts, Error *error);

/* Even one that does not parse. */
bool looks_like_manifest(const SourceFile *file);
/* The `abicheck.yaml` in an absolute folder or above it, or NULL. */
const char *manifest_find(Arena *arena, const char *folder);

/* The one that `check` and its kin use when nothing names another. */
const char *manifest_default_name(void);

/* The built-in manifests that describe a repository of projects. */
Strings repository_manifest_names(Arena *arena);

/* Without `names.public`, every name that is not C++'s is public. */
bool is_public_name(const Manifest *manifest, const char *name);
bool is_private_name(const Manifest *manifest, const char *name);
const char *private_name_of(Arena *arena, const Manifest *manifest, const char *name);

/* The key as a manifest spells it. */
const char *convention_key(Convention convention);

/* NULL if there is none. */
const DispatchMacro *dispatch_macro_named(const Manifest *manifest, const char *name);

/* The name without the private suffix; NULL if it has none. */
const char *public_name_of(Arena *arena, const Manifest *manifest, const char *name);
