#include "abicheck/read/manifest/manifest.h"

#include "builtin.h"
#include "schema.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/cxx_abi.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const BuiltinManifest *builtin_named(const char *name)
{
    for (const BuiltinManifest *builtin = builtin_manifests; builtin->name; builtin++)
        if (strcasecmp(builtin->name, name) == 0)
            return builtin;
    return NULL;
}

static const SourceFile *read_named(Tree *tree, const char *folder, const char *name, Error *error)
{
    Arena *arena = tree->arena;
    const BuiltinManifest *builtin = builtin_named(name);
    if (builtin)
        return source_file_from(arena, arena_printf(arena, "<built-in %s.yaml>", builtin->name),
                                builtin->text, strlen(builtin->text), error);
    const SourceFile *file = tree_read(tree, path_join(arena, folder, name), error);
    Strings names = {0};
    for (builtin = builtin_manifests; builtin->name; builtin++)
        vec_push(arena, &names, builtin->name);
    if (!file && !strpbrk(name, "./"))
        error_set(error, "%s; the built-in manifests are %s", error->message,
                  strings_join(arena, &names, ", "));
    return file;
}

static const Node *parse_document(Arena *arena, const SourceFile *file, Error *error)
{
    Nodes documents = {0};
    if (file->size > LIMIT_MANIFEST_BYTES)
        error_set(error, "%s: larger than the limit of %d MiB for a manifest", file->path,
                  LIMIT_MANIFEST_BYTES >> 20);
    else if (!parse_documents(arena, file, &documents, error))
        return NULL;
    else if (!documents.count)
        error_set(error, "%s:1: the manifest is empty; it starts with `version: 1`", file->path);
    else if (documents.count > 1)
        error_set(error, "%s: a manifest is one YAML document, and here is a second",
                  location_text(arena, documents.items[1]->where));
    return documents.count == 1 ? documents.items[0] : NULL;
}

/* The version is looked at first: a newer file's unknown keys would only confuse. */
static const Node *parse_versioned(Arena *arena, const SourceFile *file, Error *error)
{
    const Node *root = parse_document(arena, file, error);
    const Node *version = root ? mapping_value(root, "version") : NULL;
    if (version && version->kind == NODE_SCALAR && is_digit(version->text[0]) &&
        strtoul(version->text, NULL, 10) != MANIFEST_VERSION) {
        error_set(error,
                  "%s: this is manifest version %.20s, and this abicheck reads version %d; "
                  "correct the number, or upgrade abicheck",
                  location_text(arena, version->where), version->text, MANIFEST_VERSION);
        return NULL;
    }
    return root;
}

static bool has_snapshot(const Artifacts *artifacts)
{
    vec_each (artifact, artifacts)
        if (artifact->role == ROLE_SNAPSHOT)
            return true;
    return false;
}

/* A project has one snapshot, so its own replaces that of the manifest which it extends. */
static void append_items(Arena *arena, Manifest *manifest, const Manifest *base)
{
    Manifest own = *manifest;
    manifest->artifacts = (Artifacts){0};
    manifest->providers = base->providers;
    manifest->waivers = base->waivers;
    vec_each (artifact, &base->artifacts)
        if (artifact->role != ROLE_SNAPSHOT || !has_snapshot(&own.artifacts))
            vec_push(arena, &manifest->artifacts, *artifact);
    vec_append(arena, &manifest->artifacts, &own.artifacts);
    vec_append(arena, &manifest->providers, &own.providers);
    vec_append(arena, &manifest->waivers, &own.waivers);
}

/* `root` may be NULL, after a failure. */
static bool decode_document(Tree *tree, const Node *root, Manifest *manifest, unsigned depth,
                            Error *error)
{
    Arena *arena = tree->arena;
    if (!root)
        return false;
    const Node *extends = mapping_value(root, "extends");
    if (extends && extends->kind == NODE_SCALAR) {
        if (depth >= LIMIT_MANIFEST_DEPTH)
            return FAIL(error,
                        "%s: manifests extend one another more than the limit of %d deep: is there "
                        "a cycle?",
                        location_text(arena, extends->where), LIMIT_MANIFEST_DEPTH);
        const SourceFile *base =
            read_named(tree, path_parent(arena, root->where.file->path), extends->text, error);
        if (!base)
            return FAIL(error, "%s: %s", location_text(arena, extends->where), error->message);
        if (!decode_document(tree, parse_versioned(arena, base, error), manifest, depth + 1, error))
            return false;
    }
    Manifest base = *manifest;
    manifest->artifacts.count = manifest->providers.count = manifest->waivers.count = 0;
    manifest->where = root->where;
    if (!decode_mapping(arena, root, manifest_keys, manifest, "the manifest", error))
        return false;
    append_items(arena, manifest, &base);
    return true;
}

static Manifest *manifest_from(Tree *tree, const Node *root, Error *error)
{
    Arena *arena = tree->arena;
    Manifest *manifest = NEW(arena, Manifest);
    if (!decode_document(tree, root, manifest, 0, error) ||
        !validate_manifest(arena, manifest, error))
        return NULL;
    const SourceFile *file = root->where.file;
    if (file->path[0] != '<') {
        manifest->path = file->path;
        manifest->folder = path_resolved(arena, path_parent(arena, file->path));
    }
    if (!manifest->names.private.count && manifest->names.private_suffix) {
        vec_each (pattern, &manifest->names.public)
            vec_push(arena, &manifest->names.private, private_name_of(arena, manifest, *pattern));
    }
    if (!manifest->shared.patterns.count)
        manifest->shared.patterns = manifest->shared.names;
    return manifest;
}

Manifest *manifest_parse(Tree *tree, const SourceFile *file, Error *error)
{
    return manifest_from(tree, parse_versioned(tree->arena, file, error), error);
}

Manifest *manifest_of_project(Tree *tree, const InlineManifest *text, Error *error)
{
    Manifest *manifest = manifest_from(tree, text->node, error);
    if (manifest && !manifest->source_root) {
        error_set(error, "%s: an item of `project_manifests` needs the key `source_root`",
                  location_text(tree->arena, text->where));
        return NULL;
    }
    return manifest;
}

Manifest *manifest_load(Tree *tree, const char *name_or_path, Error *error)
{
    const SourceFile *file = read_named(tree, ".", name_or_path, error);
    Manifest *manifest = file ? manifest_parse(tree, file, error) : NULL;
    if (manifest && !manifest->path)
        manifest->builtin_name = name_or_path;
    return manifest;
}

bool provider_manifest_parse(Arena *arena, const SourceFile *file, const Manifest *main,
                             Artifacts *artifacts, Error *error)
{
    Manifest own = {0};
    const Node *root = parse_versioned(arena, file, error);
    if (!root ||
        !decode_mapping(arena, root, provider_manifest_keys, &own, "a provider's manifest", error))
        return false;
    *artifacts = own.artifacts;
    return validate_artifacts(arena, main, artifacts, true, error);
}

bool looks_like_manifest(const SourceFile *file)
{
    return same_string(path_name(file->path), MANIFEST_FILE) ||
           starts_with(file->text, "version:") || strstr(file->text, "\nversion:");
}

const char *manifest_find(Arena *arena, const char *folder)
{
    for (;; folder = path_parent(arena, folder)) {
        const char *path = path_join(arena, folder, MANIFEST_FILE);
        if (path_exists(path) || path_is_link(path))
            return path_for_display(arena, path);
        if (path_is_root(folder))
            return NULL;
    }
}

const char *manifest_default_name(void)
{
    return builtin_manifests[0].name;
}

Strings repository_manifest_names(Arena *arena)
{
    Strings names = {0};
    for (const BuiltinManifest *builtin = builtin_manifests; builtin->name; builtin++)
        if (strstr(builtin->text, "\nproject_manifests:"))
            vec_push(arena, &names, builtin->name);
    return names;
}

bool is_public_name(const Manifest *manifest, const char *name)
{
    return manifest->names.public.count ? matches_any(&manifest->names.public, name)
                                        : !is_mangled(name);
}

bool is_private_name(const Manifest *manifest, const char *name)
{
    return matches_any(&manifest->names.private, name);
}

const char *private_name_of(Arena *arena, const Manifest *manifest, const char *name)
{
    Text text = {.arena = arena};
    text_add(&text, name);
    text_add(&text, manifest->names.private_suffix ? manifest->names.private_suffix : "");
    return text_string(&text);
}

const DispatchMacro *dispatch_macro_named(const Manifest *manifest, const char *name)
{
    vec_each (macro, &manifest->wrapper.dispatch_macros)
        if (same_string(macro->name, name))
            return macro;
    return NULL;
}

const char *public_name_of(Arena *arena, const Manifest *manifest, const char *name)
{
    const char *suffix = manifest->names.private_suffix;
    return suffix && ends_with(name, suffix)
               ? arena_substring(arena, name, strlen(name) - strlen(suffix))
               : NULL;
}
