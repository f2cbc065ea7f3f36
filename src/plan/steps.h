/* The steps of `plan_sides`, and what the files of this folder share. */
#pragma once

#include "abicheck/plan/side.h"

/* Whether the headers are read only for the checks of a wrapper's copies, and give no Abi. */
static inline bool only_meets_copies(const SidePlan *plan)
{
    return plan->request.is_beside_copies && plan->request.depth < DEPTH_ABI;
}

/* revision.c: puts the revision's files, and its manifest, in place of today's. */
bool enter_revision(SidePlan *plan);
/* For today's side, which is compared with one at a revision. */
void cover_sparse_checkout(SidePlan *plan, const SidePlan *older);
/* symbols_file.c. `newer` is NULL unless `plan` is the old side. */
bool read_symbols_side(SidePlan *plan, const SidePlan *newer);

/* side.c. Both are of the side's library, or its snapshot. Headers alone have neither. */
Symbols exported_symbols(Arena *arena, const SidePlan *plan);
const Target *own_target(const SidePlan *plan);

/* header_files.c: a folder stands for the headers in and below it. */
bool add_header_path(SidePlan *plan, const char *path);
bool find_project_headers(SidePlan *plan);
bool find_installed_headers(SidePlan *plan);
Strings excluded_headers(const SidePlan *plan);

/* include_dirs.c. `other` may be NULL. */
Strings own_include_dirs(const SidePlan *plan, const SidePlan *other);
/* The trees that its headers and include folders lie in. */
Strings readable_folders(const SidePlan *plan);
/* The package, work tree or install prefix that a folder is part of. */
const char *tree_around(const SidePlan *plan, const char *folder);

/* header_view.c */
void plan_reading(SidePlan *plan, const SidePlan *other);
/* `folder_map` is that of an earlier view, or NULL. */
HeaderView read_view(const SidePlan *plan, bool is_cxx, struct FolderMap *folder_map);
/* The remark for a header that cannot be read. It has no folder or line, since snapshots keep it.
 */
const char *left_out_remark(Arena *arena, const Omission *omission);

/* language.c: the language of the first reading. */
bool starts_as_cxx(const SidePlan *plan);

/* public_names.c */
bool require_public_export(SidePlan *plan);

/* source_root.c: from the working folder; NULL if it is not in or above the project. */
const char *find_source_root(Arena *arena, const Manifest *manifest);
const char *repository_root_of(Arena *arena, const Manifest *manifest, const char *source_root);

/* slices.c: leaves each side with one slice, which has the exports of what it re-exports too. */
void choose_slices(SidePlan *plans, size_t count);
