/* Reading a header on approval: what it defines stays in scope, or is taken back. The types of a
 * trial that is taken back stay in the graph, so such a front end serves for nothing else. */
#pragma once

#include "token.h"

#include "abicheck/read/c/frontend.h"

/* A file that has spoilt so many trials ends the next as soon as it is included. */
enum { MOST_SETBACKS = 3 };

typedef struct Trial {
    bool may_wait; /* set by the caller: the header will get another trial */
    const Unit *unit;
    const TypeGraph *types;
    Tokens tokens; /* after preprocessing; valid until the next trial */
    SourceFiles opened;
    const char *failure;
    struct IncludedFile *culprit; /* has the failure, or else an #error or a missing include */
    const char *clash;            /* a name that an earlier header defines otherwise */
    bool is_cut_short;
    bool leaves_pragma;  /* in force at its end */
    bool lacked_include; /* before it began */
} Trial;

/* The trials borrow `options` and `error`. */
void prepare_trials(Frontend *frontend, const SourceFiles *named, const ReadOptions *options,
                    Error *error);
void begin_trial(Frontend *frontend, SourceFile *const *files, size_t count, Trial *trial);
void end_trial(Frontend *frontend, bool is_kept);

/* Whether the file would cut a trial short that may wait. */
bool keeps_delaying(const Frontend *frontend, const SourceFile *file);

/* Whether an include has been missing, which leaves each later #if on an unknown macro undecided.
 */
bool is_in_doubt(const Frontend *frontend);
void set_doubt(Frontend *frontend, bool is_doubtful);
