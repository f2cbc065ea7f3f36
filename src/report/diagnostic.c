#include "diagnostic.h"

#include "wording.h"

#include "abicheck/report/catalog.h"

#include <string.h>

enum { SHOWN_BEFORE_CARET = 100, SHOWN_AFTER_CARET = 120 };

const char *color_of_finding(const Finding *finding)
{
    if (finding->pardon.reason || finding->severity == SEVERITY_NOTE)
        return CYAN;
    return finding->severity == SEVERITY_FAILURE ? RED : YELLOW;
}

void add_painted(Writer *writer, const char *color, const char *string)
{
    if (writer->style.color)
        text_printf(writer->text, "\033[%sm", color);
    text_add(writer->text, printable(writer->scratch, string));
    text_add(writer->text, writer->style.color ? "\033[0m" : "");
}

void add_line(Writer *writer, const char *lead, const char *string)
{
    if (!string)
        return;
    text_add(writer->text, lead);
    text_add(writer->text, printable(writer->scratch, string));
    text_add_char(writer->text, '\n');
}

static const char *place_text(Writer *writer, Location where)
{
    const char *place = location_text(writer->scratch, where);
    if (location_column(where))
        place = arena_printf(writer->scratch, "%s:%u", place, location_column(where));
    if (where.file->revision)
        place = arena_printf(writer->scratch, "%s (at %s)", place, where.file->revision);
    return place;
}

static void add_place(Writer *writer, const char *indent, Location where)
{
    text_add(writer->text, indent);
    if (!where.file)
        return;
    add_painted(writer, BOLD, place_text(writer, where));
    text_add(writer->text, ": ");
}

static const char *shown_part(Writer *writer, const char *start, size_t length)
{
    char *part = arena_substring(writer->scratch, start, length);
    for (char *tab = part; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return printable(writer->scratch, part);
}

/* A parameter runs to its comma; anything else is one word. */
static size_t marked_length(const char *at, size_t most, bool is_parameter)
{
    size_t length = 0;
    for (int depth = 0; is_parameter && length < most && (depth || !strchr(",)=", at[length]));
         length++)
        depth += (at[length] == '(') - (at[length] == ')');
    while (length < most && is_word_char(at[length]))
        length++;
    return length;
}

static void add_excerpt(Writer *writer, Location where, const char *color, bool is_parameter)
{
    uint32_t column = location_column(where);
    if (!column)
        return;
    const char *at = where.file->text + where.offset;
    size_t before = column - 1 < SHOWN_BEFORE_CARET ? column - 1 : SHOWN_BEFORE_CARET;
    size_t after = 0;
    while (after < SHOWN_AFTER_CARET && at[after] && at[after] != '\n' && at[after] != '\r')
        after++;
    text_printf(writer->text, "  %6u | ", where.line);
    add_line(writer, "", shown_part(writer, at - before, before + after));
    text_add(writer->text, "         | ");
    for (const char *byte = shown_part(writer, at - before, before); *byte; byte++)
        text_add(writer->text, (*byte & 0xc0) == 0x80 ? "" : " ");
    Text marks = {.arena = writer->scratch};
    size_t length = marked_length(at, after, is_parameter);
    text_add_char(&marks, '^');
    text_repeat(&marks, '~', length ? length - 1 : 0);
    add_painted(writer, color, marks.data);
    text_add_char(writer->text, '\n');
}

static void add_statement(Writer *writer, const char *label, const char *text)
{
    const char *lead = "    - ";
    if (label)
        lead =
            arena_printf(writer->scratch, "    %-10s", arena_printf(writer->scratch, "%s:", label));
    add_line(writer, lead, text);
}

static void add_headline(Writer *writer, const Finding *finding)
{
    Arena *arena = writer->scratch;
    add_place(writer, "  ", finding->where);
    add_painted(writer, color_of_finding(finding),
                finding->pardon.reason ? standing_word(standing_of(finding))
                                       : finding_level(finding));
    add_line(writer, ": ",
             arena_printf(arena, "%s%s%s [%s]",
                          with_assumption(arena, finding, finding_headline(arena, finding)),
                          finding->is_beta ? " (beta)" : "",
                          finding->rule == RULE(ABI_SOURCE) ? " (source break)" : "",
                          finding->rule->id));
    if (finding->severity > SEVERITY_NOTE)
        add_excerpt(writer, finding->where, color_of_finding(finding),
                    finding->shape == SHAPE_AT_PARAMETER);
}

/* A copy is mended from its original, so that is quoted. An old release is only pointed to. */
static void add_reference(Writer *writer, const Finding *finding)
{
    if (rule_compares_releases(finding->rule)) {
        add_statement(writer, "old at", place_text(writer, finding->reference));
        return;
    }
    add_place(writer, "    ", finding->reference);
    add_line(writer, "", "compared with this");
    add_excerpt(writer, finding->reference, CYAN, finding->shape == SHAPE_AT_PARAMETER);
}

void add_diagnostic(Writer *writer, const Finding *finding)
{
    if (finding->shape == SHAPE_LIST_ITEM)
        add_line(writer, "  ", with_view(writer->scratch, finding, finding->message));
    else
        add_headline(writer, finding);
    Statements statements = finding_statements(writer->scratch, finding, writer->style.verbose);
    vec_each (statement, &statements)
        add_statement(writer, statement->label, statement->text);
    if (finding->reference.file && finding->severity > SEVERITY_NOTE)
        add_reference(writer, finding);
    if (finding->pardon.reason && finding->pardon.by != BY_UPDATE)
        add_statement(writer, "waived", finding->pardon.reason);
    writer_advance(writer);
}
