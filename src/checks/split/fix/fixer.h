/* What the fixes for each kind of copy share. */
#pragma once

#include "abicheck/checks/split/fix.h"

enum { LINE_WIDTH = 100 };

typedef struct Fixer {
    Arena *arena;
    const Sources *sources;
    const Input *input;
    const char *text;
    const char *newline;
    FileChange change;
    Map drifted;        /* the entry points whose signature is wrong in this file */
    Map *written_stubs; /* the new ones, in any file so far */
    bool is_last_of_role;
} Fixer;

/* Where new copies go, for the entry points as the public header orders them. */
typedef struct Neighbours {
    Span *earlier; /* for each, the nearest copy before it, or empty */
    Span first;
} Neighbours;

/* edits.c */
bool follows_original(const Fixer *fixer, const Declaration *original, const Declaration *copy);
void replace_span(Fixer *fixer, Span span, const char *text);
void remove_lines(Fixer *fixer, Span span);
/* Whether it has blank lines, or the file's ends, around it. */
bool stands_apart(const Fixer *fixer, Span span);
const char *span_text(Arena *arena, const SourceFile *file, Span span);

/* `present[i]` is the extent of the i-th entry point's copy here, or empty. */
Neighbours find_neighbours(Arena *arena, const Span *present, size_t count);
void insert_in_order(Fixer *fixer, const Neighbours *neighbours, size_t index, const char *text,
                     bool is_spaced);

/* For a file with no copy to follow. The text goes inside an include guard and an `extern "C"`
 * block. */
void insert_at_end(Fixer *fixer, const char *text);
bool needs_linkage_words(const Fixer *fixer);

/* prototypes.c */
const char *parameter_name(Arena *arena, const Type *function, uint32_t index);
bool is_rewritable(const Fixer *fixer, const Declaration *declaration);

/* `original` under `name`, up to its closing parenthesis, laid out as `model` is. */
const char *prototype_like(Fixer *fixer, const Declaration *model, const Declaration *original,
                           const char *name);

/* The same with no model. It has C linkage wherever `insert_at_end` puts it. */
const char *plain_prototype(Fixer *fixer, const Declaration *original, const char *name,
                            bool for_definition);

void fix_declarations(Fixer *fixer);
void fix_renames(Fixer *fixer);
void fix_stubs(Fixer *fixer);
