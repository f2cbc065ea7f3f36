/* What the families of source rules share. */
#pragma once

#include "abicheck/checks/split/artifacts.h"

typedef struct SourceRules {
    Report *report;
    Arena *arena;
    const Sources *sources;
    const Manifest *manifest;
    const char *header; /* the public header's file name */
    Check *linkage, *spelling;
} SourceRules;

/* Two declarations that must have one type. */
typedef struct Twins {
    const Declaration *original, *copy;
} Twins;
typedef VEC(Twins) TwinList;

/* A rule with its two lines: "<subject> <holds> <object>" and "<subject> <fails> <object>".
 * Without `holds` it passes silently; `object` may be NULL. */
Check *begin_rule(SourceRules *rules, const Rule *rule, const char *subject, const char *holds,
                  const char *fails, const char *object);

/* Returns `can_run`. If that is false, reports that `what` was not checked. */
bool runs_or_skips(SourceRules *rules, bool can_run, const Rule *rule, const char *what);

/* A failure whose message is the name and then `text`. */
Finding *add_failure(SourceRules *rules, Check *check, const char *name, const char *text,
                     Location where, Location reference);

typedef struct Missing {
    const char *entry_point;
    const char *name; /* that the file would have for it */
    const char *what;
} Missing;

/* Points at a dead branch of `input`, if that is where the missing thing is. */
Finding *add_missing(SourceRules *rules, Check *check, const Input *input, Missing missing,
                     Location reference);

/* Each of `copies` that has a namesake among `originals`. */
TwinList twins_by_name(Arena *arena, const Functions *originals, const Functions *copies);
void compare_signatures(SourceRules *rules, Check *check, const TwinList *twins);
void require_c_linkage(SourceRules *rules, const Declaration *declaration, bool may_inherit);
const char *prototype_text(SourceRules *rules, const Declaration *declaration, const char *name);

static inline const char *input_name(const Input *input)
{
    return path_name(input->path);
}

static inline Location in_input(const Input *input)
{
    return (Location){.file = input->file};
}

static inline Location declared_at(const MapEntry *entry)
{
    return ((const Declaration *)entry->value)->where;
}

void check_public_headers(SourceRules *rules);
void check_baseline(SourceRules *rules);
void check_declaration_copy(SourceRules *rules, const Input *input);
void check_rename_map(SourceRules *rules, const Input *input);
void check_provider_renames(SourceRules *rules, const Input *input);
void check_wrapper_only(SourceRules *rules);
void check_stubs(SourceRules *rules);
void check_stub_bodies(SourceRules *rules);
void check_shared_declarations(SourceRules *rules);
