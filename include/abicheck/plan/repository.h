/* A repository of projects. Each has its own manifest, and its headers serve the others. */
#pragma once

#include "abicheck/plan/plan.h"

/* Lists the projects of the settings' manifest, each as a component. With a `revision`, also those
 * that only it has. */
bool plan_projects(const Settings *settings, const char *revision, Plan *plan, Error *error);

/* The manifest that holds in the working folder, given `own`, which is the nearest one or NULL. In
 * a project of a repository that is the project's, with the other projects' headers at hand. With
 * no `own`, a built-in manifest may describe the repository. Otherwise it is `own`. */
bool manifest_in_repository(Tree *disk, const Manifest **own, Error *error);
