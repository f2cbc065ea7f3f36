/* Words the changes to symbols, macros, inline code and the library as a whole. */
#include "drawings.h"
#include "words.h"

#include "../wording.h"
#include "abicheck/model/spell.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/report/changes.h"

#include <inttypes.h>
#include <string.h>

static const char *title_of(Arena *arena, const Change *change)
{
    static const char *const nouns[INLINE_KIND_COUNT] = {
        [INLINE_FUNCTION] = "inline function",
        [INLINE_FUNCTION_MACRO] = "macro",
        [INLINE_OBJECT_MACRO] = "macro",
        [INLINE_VALUE] = "constant",
    };
    if (change->code)
        return arena_printf(arena, "the %s %s", nouns[change->code->kind], change->subject);
    if (change->type)
        return change->detail ? change->detail
                              : arena_printf(arena, "the enum of %s", change->subject);
    return demangled_with_version(arena, change->subject,
                                  change->entry ? change->entry->symbol.version : NULL);
}

/* `word` starts after the opening brace. */
static const char *blank_value(Arena *arena, const Change *change, const char *word)
{
    if (starts_with(word, "title}"))
        return title_of(arena, change);
    if (starts_with(word, "name}"))
        return demangled(arena, change->subject);
    if (starts_with(word, "s}"))
        return same_string(change->detail, "1") ? "" : "s";
    if (starts_with(word, "detail}"))
        return change->detail;
    if (starts_with(word, "subject}"))
        return change->subject;
    return starts_with(word, "before}") ? change->before : change->after;
}

static const char *filled_in(Arena *arena, const char *pattern, const Change *change)
{
    if (!strchr(pattern, '{'))
        return pattern;
    Text text = {.arena = arena};
    for (const char *blank; (blank = strchr(pattern, '{')); pattern = strchr(blank, '}') + 1) {
        text_append(&text, pattern, (size_t)(blank - pattern));
        text_add(&text, blank_value(arena, change, blank + 1));
    }
    text_add(&text, pattern);
    return text_string(&text);
}

static void describe_loss(Arena *arena, const AbiComparison *abis, const Entry *lost,
                          Finding *finding)
{
    const char *name = lost->symbol.name;
    CxxName parts = cxx_name_of_symbol(arena, name);
    if (is_constructor_or_destructor(arena, &parts))
        finding->message = arena_printf(arena, "%s (%s)", finding->message, name);
    else if (is_stray(abis->older, lost))
        finding->message = arena_printf(
            arena, "%s; no header declared it%s", finding->message,
            abis->selection->declared_only ? "" : ", so it would only warn under --declared-only");
    if (lost->type && !is_mangled(name))
        finding->expected = spell_declaration(arena, abis->older->types, lost->type, name);
}

static void describe_symbol(Arena *arena, const AbiComparison *abis, const Change *change,
                            Finding *finding)
{
    const Entry *older = change->entry;
    finding->title = title_of(arena, change);
    finding->reach.symbol_count = 1;
    if (older->symbol.kind != SYMBOL_UNTYPED)
        finding->subject_kind =
            older->symbol.kind == SYMBOL_FUNCTION ? NAME_OF_FUNCTION : NAME_OF_VARIABLE;
    if (change->new_entry)
        finding->drawings =
            draw_slots(arena, finding->title, &older->slots, &change->new_entry->slots);
    if (change->kind == SYMBOL_LOST)
        describe_loss(arena, abis, older, finding);
    if (change->kind == SLOT_REASSIGNED) {
        finding->expected = demangled(arena, change->before);
        finding->actual =
            change->after[0] ? demangled(arena, change->after) : "one that is not exported";
    }
}

static const char give_types[] =
    "Give the headers (the -dev package) or the debug info (the debug package, or a build with "
    "-g). To compare the symbols alone, give --symbols-only.";

/* For a kind that has a better one than its rule. */
static const char *const remedies[CHANGE_KIND_COUNT] = {
    [UNTYPED_LIBRARY_CHANGED] = give_types,
    [UNREADABLE_LIBRARY_CHANGED] = "Compare its headers, or use a tool for that format.",
    [TARGET_CHANGED] = "Compare two builds for one processor and system.",
    [STACK_BECAME_EXECUTABLE] =
        "Give each assembly file a .note.GNU-stack section, or link with -z noexecstack.",
    [STATIC_TLS_OUTGROWN] = "Do without the initial-exec TLS model, or keep only a pointer there.",
    [IMPORT_UNBOUND] =
        "Link the file or the library that defines them; -z defs finds this as you link.",
    [LIBRARY_NAME_LOST] = "Keep shipping the link.",
    [SLICE_LOST] = "Build for that processor again, or waive it.",
    [COMPATIBILITY_LOWERED] = "Link with the old -compatibility_version, or a higher one.",
    [REEXPORT_LOST] = "Re-export it again, or put it beside the old library.",
};

static const char *with_cause(Arena *arena, const char *message, const Change *change)
{
    if (change->before)
        message = arena_printf(arena, "%s, where %s was enough", message, change->before);
    return with_imports(arena, message, change->need);
}

static Finding finding_of(Arena *arena, const Judged *judged, ChangeWords words)
{
    const Change *change = judged->change;
    Finding finding = ruled_finding(judged->ruling, change->is_beta);
    finding.subject = change->subject;
    finding.message = filled_in(arena, words.text, change);
    finding.change = change_word(change->kind);
    finding.where = change->where;
    finding.reference = change->reference;
    finding.remedy = remedies[change->kind];
    add_offer(arena, &finding, judged->offer);
    if (words.form != FORM_PLAIN) {
        finding.expected = words.before ? words.before : change->before;
        finding.actual = words.after ? words.after : change->after;
    }

    if (change->digest && same_string(change->before, change->after))
        finding.expected = finding.actual = NULL;
    /* A waiver then accepts this text, and no later one. */
    if (change->digest && change->kind == DIGEST_CHANGED && !finding.actual)
        finding.actual = arena_printf(arena, "digest %016" PRIx64, change->digest->value);
    if (change->digest && starts_with(change->digest->excerpt, SUBMODULE_EXCERPT))
        finding.remedy = "Check the submodule out: `git submodule update --init`, or on GitHub "
                         "`submodules: true` for actions/checkout.";
    if (change->need)
        finding.message = with_cause(arena, finding.message, change);
    if (change->kind == SYMBOL_FLAG_CHANGED)
        finding.reach.symbol = change->subject;

    return finding;
}

typedef struct SymbolGroup {
    Ruling ruling;
    Finding finding;
} SymbolGroup;

static void add_to_group(Arena *arena, Map *groups, const Judged *judged, const char *message,
                         const SourceFile *file)
{
    const Change *change = judged->change;
    const char *key = change->is_beta ? arena_concat(arena, "beta ", message) : message;
    SymbolGroup *group = MAP_SLOT(arena, groups, key, SymbolGroup);
    Finding *finding = &group->finding;
    if (!finding->message) {
        *group = (SymbolGroup){judged->ruling, ruled_finding(judged->ruling, change->is_beta)};
        finding->subject = change->subject;
        finding->message = message;
        finding->where.file = file;
        finding->shape = SHAPE_SUMMARY;
        finding->remedy = judged->ruling.reason ? NULL : remedies[change->kind];
    }
    finding->reach.symbol_count++;
    add_offer(arena, finding, judged->offer);
    bool is_about_version =
        change->kind == ADDED_WITHOUT_VERSION || change->kind == ADDED_TO_OLD_VERSION;
    vec_push(
        arena, &finding->details,
        (Detail){.subject = change->subject,
                 .text =
                     is_about_version ? demangled(arena, change->subject) : title_of(arena, change),
                 .change = judged->ruling.reason ? CHANGE_UNSPECIFIED : change_word(change->kind)});
}

void report_named_changes(Report *report, const Sections *sections, const Judgment *judgment)
{
    Arena *arena = report->arena;
    Map groups = {0};
    vec_each (judged, &judgment->changes) {
        const Change *change = judged->change;
        if (change->pair || judged->ruling.rule == RULE_ABI_OTHER_BRANCH)
            continue;
        ChangeWords words = words_for(change->kind, judged->ruling.reason);
        if (words.form == FORM_GROUP) {
            add_to_group(arena, &groups, judged, filled_in(arena, words.text, change),
                         judgment->abis->newer->file);
        } else {
            Finding finding = finding_of(arena, judged, words);
            if (words.form == FORM_SYMBOL)
                describe_symbol(arena, judgment->abis, change, &finding);
            report_add(report, section_for(sections, judged->ruling), &finding);
        }
    }
    map_each (entry, &groups) {
        const SymbolGroup *group = entry->value;
        report_add(report, section_for(sections, group->ruling), &group->finding);
    }
}

Verdict report_unread_library(Report *report, Judged judged)
{
    ChangeKind kind = judged.change->kind;
    Finding finding = finding_of(report->arena, &judged, words_for(kind, NO_REASON));
    const char *text = kind == LIBRARY_LOST ? "only the old release has it" : "it cannot be read";
    if (kind == LIBRARY_NAME_LOST)
        text = "only the old release has one of its names";
    Check *check =
        report_remark(report, kind == LIBRARY_ADDED ? CHECK_NOTE : CHECK_RULE, finding.rule, "%s",
                      kind == LIBRARY_ADDED ? "only the new release has it" : text);
    report_add(report, check, &finding);
    if (!check_fails(check))
        return VERDICT_COMPATIBLE;
    return kind == UNREADABLE_LIBRARY_CHANGED ? VERDICT_UNVERIFIED : VERDICT_BREAKING;
}

const char *with_imports(Arena *arena, const char *message, const NeededVersion *need)
{
    Strings names = {0};
    vec_each (name, &need->imports)
        vec_push(arena, &names, demangled(arena, *name));
    return names.count
               ? arena_printf(arena, "%s, for %s", message, first_names(arena, &names, NULL))
               : message;
}
