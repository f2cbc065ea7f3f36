/* What a run found. Rules fill a report; the output formats see nothing else. */
#pragma once

#include "abicheck/model/location.h"
#include "abicheck/model/rule.h"
#include "abicheck/model/waiver_words.h"
#include "abicheck/report/drawing.h"

typedef struct Rule {
    const char *id;
    const char *title;
    const char *guards; /* what goes wrong without it */
    const char *remedy;
} Rule;

/* One of several changes that have one cause. */
typedef struct Detail {
    const char *subject; /* may be NULL */
    const char *text;
    ChangeWord change;
    const char *member; /* a member's, enumerator's or parameter's name, or "result"; may be NULL */
    const char *from, *to; /* may be NULL */
    bool is_effect;        /* it follows from the finding's other details alone */
    bool is_virtual;       /* the member is a virtual function */
    bool is_cause;         /* the headline leads with it, or with others like it */
    bool is_in_headline;   /* which says all that `text` does */
    bool is_waived;
} Detail;

/* How the API leads to a finding's subject. */
typedef struct Reach {
    const char *symbol; /* where the shortest path starts */
    NameKind symbol_kind;
    const char *path;
    size_t symbol_count; /* of all that lead there */
} Reach;

/* Why a finding does not count against the run. */
typedef struct Pardon {
    enum { NOT_PARDONED, BY_WAIVER, BY_UPDATE, BY_NEW_SONAME } by;
    const char *reason;
} Pardon;

typedef enum FindingShape {
    SHAPE_PLAIN,
    SHAPE_SUMMARY, /* its details are a list of like things, rather than changes to its subject */
    SHAPE_AT_PARAMETER, /* its places are those of a parameter, and not of a name */
    SHAPE_LIST_ITEM,    /* the message is a line of a list that logs are searched for */
} FindingShape;

typedef struct Commit {
    const char *id, *title;
} Commit;

/* Only `rule`, `subject` and `message` are always set. report/copy.c names each pointer. */
typedef struct Finding {
    const Rule *rule;
    Severity severity;
    FindingShape shape;
    bool is_beta;
    Pardon pardon;
    /* What waivers match. */
    const char *subject;
    const char *title; /* the subject as the message spells it */
    NameKind subject_kind;
    ChangeWord change; /* of a finding without details */
    const char *expected, *actual;
    VEC(Detail) details;
    Reach reach;
    /* Where it is. */
    Location where;     /* what is wrong */
    Location reference; /* what it should agree with */
    Location today;     /* the nearest place in the new side, if `where` is in the old one */
    const char *view;   /* "on i386" or "as C", unless the first reading of the headers has it */
    const char *also_reaches; /* the other projects whose functions lead to it */
    size_t target_count;      /* of those that `view` names */

    /* What is said. */
    const char *message;
    const char *headline;   /* the cause with its values, if the message and they do not give it */
    const char *assumption; /* completes "harmless if" */
    const char *remedy;     /* in place of the rule's */
    Strings conventions;    /* those that would allow it, each as "grows_at_end: box" */
    const Commit *commit;   /* in a history, the one that brought it */
    const Drawings *drawings; /* the findings about one type share them */
} Finding;

typedef enum CheckKind {
    CHECK_RULE,
    CHECK_SKIP,   /* something was not checked; it opens the report */
    CHECK_DOUBT,  /* a note that the result rests on less than it should; so does this */
    CHECK_ADVICE, /* a note that stands beside the verdict */
    CHECK_NOTE,
    CHECK_INFO,
    CHECK_TEXT
} CheckKind;

/* One line of the text report, and the findings under it. */
typedef struct Check {
    const Rule *rule; /* NULL on a plain remark */
    CheckKind kind;
    const char *text;         /* NULL: a rule that passes silently */
    const char *failure_text; /* shown instead when a finding fails */
    const char *library;      /* the name of its LibraryResult, in a report on a whole release */
    VEC(Finding) findings;
    bool is_shown_whole; /* the list is what the command was asked for, so it is never cut */
    /* It tells of what is not understood. Where digests show that none of that has changed, it is
     * folded: only a verbose report, and one for programs, has it. */
    bool may_fold, is_folded;
    bool keeps_order; /* else the findings are sorted by subject */
} Check;

typedef struct Coverage {
    const char *what;
    size_t checked, total;
} Coverage;

typedef enum Verdict {
    VERDICT_BY_FINDINGS, /* PASS or FAIL */
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_SKIP,
    VERDICT_ERROR,
    /* Of a comparison, each graver than the last. */
    VERDICT_UNCHANGED,
    VERDICT_COMPATIBLE,
    VERDICT_UNVERIFIED,
    VERDICT_BREAKING,
} Verdict;

/* One library of a release, or one release of a history. */
typedef struct LibraryResult {
    const char *name;                /* short, and unique in the report */
    const char *old_path, *new_path; /* inside the release; NULL on a side that lacks it */
    Verdict verdict;
    const char *remark; /* why it could not be compared, or what became of it; may be NULL */
    const char *date;   /* of a release in a history, whose `old_path` is the release before it */
    bool is_first;      /* of a history's releases, so that there was nothing to compare it with */
} LibraryResult;

typedef struct Report {
    Arena *arena;
    const char *command;
    const char *repository_root; /* absolute; paths under it are shown relative to it */
    const char *main_input;      /* stands for a place where a finding must have one; may be NULL */
    VEC(Check *) checks;
    VEC(Coverage) coverage;
    VEC(LibraryResult) libraries;
    struct Waivers *waivers;   /* may be NULL */
    const char *verdict_label; /* NULL: the report has no last line */
    Verdict verdict;
    const char *remark;  /* in the report of one library: a constant for its LibraryResult */
    bool is_strict;      /* what was not checked fails the run */
    bool is_of_projects; /* its rows are projects, and not libraries */
    bool is_history;     /* it tells, and fails nothing */
    bool has_snapshot;   /* a break can be accepted by recording a new one */
    const char *error;   /* why the check could not be done */
} Report;

Check *report_rule(Report *report, const Rule *rule, const char *text, const char *failure_text);
Check *report_remark(Report *report, CheckKind kind, const Rule *rule, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The one way into a report, and so the one place where waivers apply. What a waiver matches has to
 * be final: the rule, subject, symbol, details and values. Without a rule the finding takes the
 * check's. The pointer holds until the check's next finding is added. */
Finding *report_add(Report *report, Check *check, const Finding *finding);

/* `report_add` for a finding that a waiver matches by its subject alone. */
Finding *check_add(Report *report, Check *check, Severity severity, const char *subject,
                   Location where, const char *format, ...) PRINTF_LIKE(6, 7);

static inline bool finding_fails(const Finding *finding)
{
    return finding->severity == SEVERITY_FAILURE && !finding->pardon.reason;
}

/* Under a new SONAME a break is still one, although it does not fail the run. */
static inline bool finding_breaks(const Finding *finding)
{
    return finding_fails(finding) || finding->pardon.by == BY_NEW_SONAME;
}

/* A line for what was not checked, and a finding under it: a SKIP or, in a strict report, a FAIL.
 */
Check *report_unchecked(Report *report, const char *format, ...) PRINTF_LIKE(2, 3);
void add_unchecked(Report *report, Check *check, Finding finding);

/* The changes that a finding is made of: its details, or without any, itself. */
size_t finding_part_count(const Finding *finding);
Detail finding_part(const Finding *finding, size_t index);

/* `text`, and after it the two values if they differ and are short: "6 -> 7" between releases, and
 * else "7, not 6". Returns `text` itself if they are left out. */
const char *with_values(Arena *arena, const Rule *rule, const char *text, const char *before,
                        const char *after);

bool check_fails(const Check *check);
const char *check_text(const Check *check); /* NULL if there is nothing to show */

void report_sort(Report *report);
/* Why the run ends in exit 2: its own error, or those of its libraries. Otherwise NULL. */
const char *report_error(const Report *report);
int report_exit_code(const Report *report);
Verdict report_verdict(const Report *report);
bool verdict_is_bad(Verdict verdict);
const char *verdict_word(Verdict verdict);
