/* A manifest tied to a tree: its root, its layout, and its files. */
#pragma once

#include "abicheck/read/lists/name_list.h"
#include "abicheck/read/manifest/manifest.h"

/* An artifact of the layout at hand, or one that the user named. */
typedef struct Input {
    const Artifact *artifact;
    const Provider *provider; /* NULL for the project's own */
    const char *path;
    bool is_explicit, is_generated, is_optional;
    bool is_entry_header; /* its functions are the ones that get renamed and wrapped */
    bool was_sought;
    bool is_folder;      /* of public headers; its `file` has no text */
    SourceFile *file;    /* NULL until read, and when absent */
    const char *absence; /* why */
    const Unit *unit;
} Input;

typedef struct Project {
    Arena *arena;
    Tree *tree;
    const Manifest *manifest;
    const char *root;            /* absolute; NULL outside any source tree */
    const char *repository_root; /* what providers' paths start from */
    const char *layout;          /* NULL if the manifest has none */
    VEC(Input *) inputs;
    GitTree *head;
    const char *git_absence; /* why there is no `head` */
    bool sought_git;
    Strings read_from_git; /* relative to the repository */
} Project;

/* `source_root` may be NULL: the root is then found from the working folder.
 * `explicit_paths` maps an artifact's flag to the path that the user gave. */
Project *project_open(Tree *tree, const Manifest *manifest, const char *source_root,
                      const Map *explicit_paths, Error *error);

/* The same project for another thread, with nothing read yet. */
Project *project_clone(Tree *tree, const Project *project);
/* The default built-in manifest or, if the tree that it describes has its own, that one. */
const Manifest *default_manifest(Tree *tree, const char *source_root, Error *error);
/* Adds the artifacts of providers that bring their own manifest. One whose manifest is absent gets
 * an input without an artifact, to be reported. */
bool project_include_providers(Project *project, Error *error);

/* From the disk, else from git's HEAD. Absence is no failure, unless the user named the file. */
bool project_read(Project *project, Input *input, Error *error);

/* Nothing that a manifest names is written outside this folder: the work tree, or without git the
 * repository's root. */
const char *project_fence(const Project *project);

static inline bool input_has_role(const Input *input, Role role)
{
    return input->artifact && input->artifact->role == role;
}

/* The wrapper's own header, or an internal one whose functions are wrapped. */
static inline bool input_is_wrapped_header(const Input *input)
{
    return input_has_role(input, ROLE_WRAPPER_HEADER) ||
           (input_has_role(input, ROLE_INTERNAL_HEADER) && input->is_entry_header);
}

/* Whether it keeps copies, and its stubs are no C file. */
bool project_has_cxx_stubs(const Project *project);

/* The project's own first input of a role, or NULL. */
Input *project_input(const Project *project, Role role);

/* From `explicit_path`, else from the tree. `*list` stays NULL when there is neither. */
bool project_read_list(Project *project, Role role, const char *explicit_path,
                       const NameList **list, Error *error);

/* For a file that is not an artifact. `relative` is to the root. */
Input *project_read_path(Project *project, const char *relative, Error *error);
