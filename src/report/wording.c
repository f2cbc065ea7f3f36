#include "wording.h"

#include "escaping.h"
#include "remedies.h"
#include "timeline.h"

#include "abicheck/report/catalog.h"

#include <string.h>

enum {
    FEW_NAMES = 4,
    LONGEST_NAME = 60,
    ROOM_FOR_NAMES = 70,
    MOST_DETAILS = 20,
    MOST_MINOR_DETAILS = 10,
    FEW_MOVES = 3
};

Status check_status(const Check *check)
{
    if (check_fails(check))
        return STATUS_FAIL;
    switch (check->kind) {
    case CHECK_RULE:
        /* A rule that passes silently has only warnings to show. */
        return !check->text && check->findings.count ? STATUS_NOTE : STATUS_PASS;
    case CHECK_SKIP:
        return STATUS_SKIP;
    case CHECK_DOUBT:
    case CHECK_ADVICE:
    case CHECK_NOTE:
        return STATUS_NOTE;
    default:
        return STATUS_INFO;
    }
}

const char *check_label(const Check *check)
{
    static const char *const labels[] = {"PASS", "FAIL", "SKIP", "NOTE", "INFO"};
    return labels[check_status(check)];
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

const char *finding_level(const Finding *finding)
{
    return severity_name(finding->pardon.reason ? SEVERITY_NOTE : finding->severity);
}

const char *in_library(Arena *arena, const Check *check, const char *text)
{
    return check->library ? arena_printf(arena, "%s: %s", check->library, text) : text;
}

const char *first_names(Arena *arena, const Strings *names, size_t *named)
{
    Text text = {.arena = arena};
    size_t count = 0;
    for (; count < names->count; count++) {
        const char *name = names->items[count];
        if (count && names->count > FEW_NAMES && text.length + strlen(name) > ROOM_FOR_NAMES)
            break;
        text_printf(&text, "%s%s", count ? ", " : "", name);
    }
    if (count < names->count)
        text_printf(&text, " and %zu more", names->count - count);
    if (named)
        *named = count;
    return text_string(&text);
}

/* The symbols of one constructor or destructor read the same, and are listed once, unless the
 * message has counted them. */
static Strings items_of_summary(Arena *arena, const Finding *finding)
{
    Map seen = {0};
    Strings items = {0};
    vec_each (detail, &finding->details)
        if (finding->rule == RULE(TYPES_UNDETERMINED) || map_add(arena, &seen, detail->text, NULL))
            vec_push(arena, &items, detail->text);
    return items;
}

/* NULL if a summary lists sentences or long signatures, which need a line each. */
static const char *names_of_summary(Arena *arena, const Strings *items, size_t *named)
{
    *named = 0;
    for (size_t i = 0; i < items->count && i < FEW_NAMES; i++)
        if (strlen(items->items[i]) > LONGEST_NAME)
            return NULL;
    return items->count ? first_names(arena, items, named) : NULL;
}

const char *with_view(Arena *arena, const Finding *finding, const char *text)
{
    if (finding->view)
        text = arena_concat(arena, text, ", ", finding->view);
    return finding->also_reaches
               ? arena_concat(arena, text, "; it also reaches ", finding->also_reaches)
               : text;
}

const char *finding_headline(Arena *arena, const Finding *finding)
{
    if (finding->headline)
        return with_view(arena, finding, finding->headline);
    const char *message = with_view(arena, finding, finding->message);
    if (finding->shape != SHAPE_SUMMARY)
        return with_values(arena, finding->rule, message, finding->expected, finding->actual);
    size_t named = 0;
    Strings items = items_of_summary(arena, finding);
    const char *names = names_of_summary(arena, &items, &named);
    return names ? arena_printf(arena, "%s: %s", message, names) : message;
}

const char *with_assumption(Arena *arena, const Finding *finding, const char *text)
{
    if (!finding->assumption)
        return text;
    return arena_printf(arena, "%s; harmless if %s", text, finding->assumption);
}

static void state(Arena *arena, Statements *statements, const char *label, const char *text)
{
    if (text)
        vec_push(arena, statements, (Statement){label, text});
}

static void state_list(Arena *arena, Statements *statements, const Strings *items, size_t most)
{
    size_t shown = items->count - 1 <= most ? items->count : most;
    for (size_t i = 0; i < shown && i < items->count; i++)
        state(arena, statements, NULL, items->items[i]);
    if (shown < items->count)
        state(arena, statements, NULL, arena_printf(arena, "and %zu more", items->count - shown));
}

static void state_summary(Arena *arena, Statements *statements, const Finding *finding,
                          bool is_whole)
{
    size_t named = 0;
    Strings items = items_of_summary(arena, finding);
    bool has_names = !finding->headline && names_of_summary(arena, &items, &named);
    if (has_names && (!is_whole || named == items.count))
        return;
    state_list(arena, statements, &items, is_whole ? SIZE_MAX : MOST_MINOR_DETAILS);
}

static bool is_member_move(const Detail *detail)
{
    return detail->change == CHANGE_MOVED && detail->subject && !detail->is_cause;
}

static void state_changes(Arena *arena, Statements *statements, const Finding *finding,
                          bool is_whole)
{
    Strings moved = {0};
    vec_each (detail, &finding->details)
        if (is_member_move(detail))
            vec_push(arena, &moved, detail->subject);
    bool folds_moves = !is_whole && moved.count > FEW_MOVES;
    Strings items = {0};
    vec_each (detail, &finding->details) {
        /* Without a headline of its own, a finding's message and values are its first detail. */
        bool is_said =
            finding->headline ? detail->is_in_headline : detail == finding->details.items;
        if (!is_said && !(folds_moves && is_member_move(detail)))
            vec_push(arena, &items, detail->text);
    }
    size_t most = finding->severity == SEVERITY_FAILURE ? MOST_DETAILS : MOST_MINOR_DETAILS;
    state_list(arena, statements, &items, is_whole ? SIZE_MAX : most);
    state(arena, statements, "moved", folds_moves ? first_names(arena, &moved, NULL) : NULL);
}

static void state_values(Arena *arena, Statements *statements, const Finding *finding)
{
    bool is_diff = rule_compares_releases(finding->rule);
    bool are_listed = finding->headline && finding->details.count &&
                      (finding->details.count > 1 || !finding->details.items[0].is_in_headline);
    /* A note is not worth saying twice. */
    bool are_said =
        finding->severity == SEVERITY_NOTE && finding_headline(arena, finding) != finding->message;
    if (are_listed || are_said || same_string(finding->expected, finding->actual))
        return;
    state(arena, statements, is_diff ? "old" : "expected", finding->expected);
    state(arena, statements, is_diff ? "new" : "actual", finding->actual);
}

Statements finding_statements(Arena *arena, const Finding *finding, bool is_whole)
{
    Statements statements = {0};
    if (finding->shape == SHAPE_SUMMARY) {
        state_summary(arena, &statements, finding, is_whole);
        return statements;
    }
    state_values(arena, &statements, finding);
    state_changes(arena, &statements, finding, is_whole);
    if (standing_of(finding) == STANDING_COMPATIBLE && !is_whole)
        return statements;
    state(arena, &statements, "path", finding->reach.path);
    size_t touched = finding->reach.symbol_count;
    if (touched > 1 || (finding->reach.path && touched))
        state(arena, &statements, "touches",
              arena_printf(arena, "%zu function%s or variable%s", touched, plural(touched),
                           plural(touched)));
    return statements;
}

Statements finding_story(Writer *writer, const Finding *finding)
{
    Arena *arena = writer->scratch;
    Statements story = finding_statements(arena, finding, false);
    state(arena, &story, rule_compares_releases(finding->rule) ? "old at" : "compare",
          repository_place(writer, finding->reference));
    state(arena, &story, "commit", finding->commit ? commit_text(arena, finding->commit) : NULL);
    state(arena, &story, "waived", finding->pardon.by == BY_UPDATE ? NULL : finding->pardon.reason);
    return story;
}

const char *finding_paragraph(Writer *writer, const Finding *finding)
{
    Arena *arena = writer->scratch;
    Text text = {.arena = arena};
    text_add(&text, finding->is_beta ? "beta: " : "");
    add_clean(&text, with_assumption(arena, finding, finding_headline(arena, finding)), false);
    Statements story = finding_story(writer, finding);
    state(arena, &story, "remedy", needs_remedy(finding) ? finding_remedy(finding) : NULL);
    vec_each (statement, &story) {
        text_printf(&text, "\n%s%s ", statement->label ? statement->label : "",
                    statement->label ? ":" : "-");
        add_clean(&text, statement->text, false);
    }
    return text_string(&text);
}
