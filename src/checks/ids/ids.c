/*
 * Persistent IDs come from positions in a list, so one insertion shifts all that follow:
 *
 *     A B C D   ->   A X B C D
 *
 * Each run of moved IDs is one finding, at its cause: "X was inserted as ID 2, before B; 3 IDs
 * moved". Names are matched loosely, since each file may leave out other scopes: see `same_thing`.
 */
#include "abicheck/checks/ids/ids.h"

#include "abicheck/base/map.h"
#include "abicheck/base/path.h"
#include "abicheck/report/catalog.h"

#include <inttypes.h>
#include <string.h>

typedef struct IdIndex {
    Map by_name;
    Map by_tail;      /* a name with any number of its scopes left out */
    Map by_bare_name; /* templates with no scope and no blank at all, to IdNamesakes */
    NumberMap by_number;
    const NumberedNames *ids;
    Arena *arena;
} IdIndex;

typedef VEC(const NumberedName *) IdNamesakes;

enum { MOST_SCOPES = 32, MOST_NAMESAKES = 32 };

/* The name without its outermost scope; NULL if it has none. */
static const char *without_scope(const char *name)
{
    const char *end = name + strcspn(name, ":<");
    return starts_with(end, "::") ? end + 2 : NULL;
}

/* The length of `name` up to `end` without the `scope::` that stands before `end`, if one does. */
static size_t before_scope(const char *name, size_t end)
{
    if (end < 2 || name[end - 1] != ':' || name[end - 2] != ':')
        return end;
    for (end -= 2; end && is_word_char(name[end - 1]);)
        end--;
    return end;
}

static size_t before_blanks(const char *name, size_t end)
{
    while (end && name[end - 1] == ' ')
        end--;
    return end;
}

/* Scopes may be left out from the left, in a template's arguments too: conv::A is A, and
 * solver::conv::A, but not pool::A. The names are compared from their ends. */
static bool same_thing(const char *a, const char *b)
{
    size_t i = strlen(a);
    size_t j = strlen(b);
    while (i || j) {
        if (i && j && a[i - 1] == b[j - 1]) {
            i = before_blanks(a, i - 1);
            j = before_blanks(b, j - 1);
        } else if (before_scope(a, i) < i && (!j || !is_word_char(b[j - 1]))) {
            i = before_blanks(a, before_scope(a, i));
        } else if (before_scope(b, j) < j && (!i || !is_word_char(a[i - 1]))) {
            j = before_blanks(b, before_scope(b, j));
        } else {
            return false;
        }
    }
    return true;
}

static const char *bare_name(Arena *arena, const char *name)
{
    char *bare = arena_alloc(arena, strlen(name) + 1);
    size_t length = 0;
    for (; *name; name++) {
        if (*name != ' ')
            bare[length++] = *name;
        length = before_scope(bare, length);
    }
    bare[length] = '\0';
    return bare;
}

static void index_template(IdIndex *index, const NumberedName *id)
{
    IdNamesakes *list = MAP_SLOT(index->arena, &index->by_bare_name,
                                 bare_name(index->arena, id->name), IdNamesakes);
    vec_push(index->arena, list, id);
}

static const NumberedName *find_template(const IdIndex *index, const char *name)
{
    const IdNamesakes *namesakes = map_get(&index->by_bare_name, bare_name(index->arena, name));
    for (size_t i = 0; namesakes && i < namesakes->count && i < MOST_NAMESAKES; i++)
        if (same_thing(namesakes->items[i]->name, name))
            return namesakes->items[i];
    return NULL;
}

static IdIndex index_ids(Arena *arena, const NumberedNames *ids)
{
    IdIndex index = {.ids = ids, .arena = arena};
    vec_each (id, ids) {
        number_map_put(arena, &index.by_number, id->number, (uint32_t)(id - ids->items) + 1);
        if (id->name)
            map_add(arena, &index.by_name, id->name, id);
        if (id->name && strchr(id->name, '<'))
            index_template(&index, id);
        const char *tail = id->name;
        for (int i = 0; tail && i < MOST_SCOPES; i++, tail = without_scope(tail))
            map_add(arena, &index.by_tail, tail, id);
    }
    return index;
}

static const NumberedName *find_number(const IdIndex *index, uint64_t number)
{
    uint32_t at = number_map_get(&index->by_number, number);
    return at ? &index->ids->items[at - 1] : NULL;
}

/* Of several, the one with this number, else the first. */
static const NumberedName *find_name(const IdIndex *index, const NumberedName *sought)
{
    const NumberedName *found = find_number(index, sought->number);
    if (!sought->name)
        return NULL;
    if (found && found->name && same_thing(found->name, sought->name))
        return found;
    found = map_get(&index->by_tail, sought->name);
    const char *tail = sought->name;
    for (int i = 0; i < MOST_SCOPES && (tail = without_scope(tail)); i++) {
        const NumberedName *shorter = map_get(&index->by_name, tail);
        found = shorter && (!found || shorter < found) ? shorter : found;
    }
    return found || !strchr(sought->name, '<') ? found : find_template(index, sought->name);
}

/* Among the entries just before `moved` that the other side lacks, the first with a name. */
static const NumberedName *find_extra(const IdIndex *side, const IdIndex *other,
                                      const NumberedName *moved)
{
    const NumberedName *extra = NULL;
    for (const NumberedName *id = moved; id > side->ids->items && !find_name(other, id - 1); id--)
        if (!extra || !id[-1].is_retired)
            extra = id - 1;
    return extra;
}

static Finding *add_cause(Report *report, Check *check, const IdIndex *known,
                          const IdIndex *current, const NumberedName *was, const NumberedName *now)
{
    bool moved_up = now->number > was->number;
    const NumberedName *cause =
        moved_up ? find_extra(current, known, now) : find_extra(known, current, was);
    if (!cause || was->is_retired)
        return check_add(report, check, SEVERITY_FAILURE, now->name, now->where,
                         "%s moved from ID %" PRIu64 " to %" PRIu64, now->name, was->number,
                         now->number);
    bool is_named = cause->name && !cause->is_retired;
    return check_add(report, check, SEVERITY_FAILURE, is_named ? cause->name : now->name,
                     moved_up ? cause->where : now->where,
                     moved_up ? "%s was inserted as ID %" PRIu64 ", before %s"
                              : "%s, ID %" PRIu64 ", was removed without a placeholder, before %s",
                     is_named ? cause->name : "a retired number", cause->number, now->name);
}

static void check_moves(Report *report, Check *check, const IdIndex *known, const IdIndex *current)
{
    Finding *run = NULL;
    const char *cause = NULL;
    size_t moved = 0;
    vec_each (now, current->ids) {
        const NumberedName *was = find_name(known, now);
        if (!was || was->number == now->number) {
            run = was ? NULL : run;
            continue;
        }
        if (!run) {
            run = add_cause(report, check, known, current, was, now);
            run->reference = was->where;
            run->expected = arena_printf(report->arena, "%s = %" PRIu64, now->name, was->number);
            run->actual = arena_printf(report->arena, "%s = %" PRIu64, now->name, now->number);
            cause = run->message;
            moved = 0;
        }
        run->message =
            ++moved > 1 ? arena_printf(report->arena, "%s; %zu IDs moved", cause, moved) : cause;
    }
}

static void check_reuse(Report *report, const char *what, const IdIndex *known,
                        const IdIndex *current)
{
    Check *check =
        report_rule(report, RULE(ID_REUSED), NULL,
                    arena_printf(report->arena, "a %s ID is, or could be, given out again", what));
    size_t added = 0;
    vec_each (now, current->ids) {
        const NumberedName *was = find_number(known, now->number);
        added += !was && now->name;
        if (was && now->name && !find_name(known, now))
            check_add(report, check, was->is_retired ? SEVERITY_FAILURE : SEVERITY_WARNING,
                      now->name, now->where, "%s has ID %" PRIu64 ", which %s%s", now->name,
                      now->number, was->name ? "belonged to " : "was retired",
                      was->name ? was->name : "")
                ->reference = was->where;
    }
    vec_each (was, known->ids) {
        const char *name = was->name ? was->name : "retired";
        if (!find_number(current, was->number))
            check_add(report, check, SEVERITY_WARNING, name, was->where,
                      "ID %" PRIu64
                      " (%s) is gone without a placeholder, so the next addition would take it",
                      was->number, name)
                ->remedy = RULE(ID_MOVED)->remedy;
    }
    if (added)
        report_remark(report, CHECK_NOTE, NULL, "%zu new %s%s at the end", added, what,
                      plural(added));
}

Check *check_id_history(Report *report, const char *what, const NumberedNames *known,
                        const NumberedNames *current)
{
    IdIndex old_index = index_ids(report->arena, known);
    IdIndex new_index = index_ids(report->arena, current);
    Check *check = report_rule(
        report, RULE(ID_MOVED),
        arena_printf(report->arena, "none of the %zu known %s IDs moved", known->count, what),
        arena_printf(report->arena, "%s IDs moved", what));
    check->keeps_order = true;
    check_moves(report, check, &old_index, &new_index);
    /* After a shift every new name sits on a used number. */
    if (!check->findings.count)
        check_reuse(report, what, &old_index, &new_index);
    return check;
}

void check_id_duplicates(Report *report, const char *what, const NumberedNames *current)
{
    Map firsts = {0};
    Check *check = report_rule(report, RULE(ID_DUPLICATE), NULL,
                               arena_printf(report->arena, "a %s is registered twice", what));
    vec_each (id, current) {
        const NumberedName *first = id->name && !map_add(report->arena, &firsts, id->name, id)
                                        ? map_get(&firsts, id->name)
                                        : NULL;
        if (first && first->number != id->number)
            check_add(report, check, SEVERITY_FAILURE, id->name, id->where,
                      "%s has both ID %" PRIu64 " and ID %" PRIu64, id->name, first->number,
                      id->number)
                ->reference = first->where;
    }
}

static bool has_all_words(const NumberedName *id, const Strings *patterns)
{
    vec_each (pattern, patterns) {
        bool found = false;
        vec_each (word, &id->words)
            found |= matches_pattern(*pattern, *word);
        if (!found)
            return false;
    }
    return patterns->count > 0;
}

void check_id_list(Report *report, const char *what, const NumberedNames *current,
                   const NumberedNames *listed, const Strings *expected_for,
                   const SourceFile *list_file)
{
    Arena *arena = report->arena;
    const char *file = path_name(list_file->path);
    IdIndex registered = index_ids(arena, current);
    IdIndex members = index_ids(arena, listed);
    Check *check =
        report_rule(report, RULE(ID_UNREGISTERED),
                    arena_printf(arena, "each of the %zu %s entries in %s is registered",
                                 listed->count, what, file),
                    arena_printf(arena, "%s lists a %s that is not registered", file, what));
    vec_each (member, listed)
        if (!find_name(&registered, member))
            check_add(report, check, SEVERITY_FAILURE, member->name, member->where,
                      "%s is listed, and has no ID", member->name);
    check = report_rule(report, RULE(ID_UNLISTED), NULL,
                        arena_printf(arena, "a registered %s is in no list of %s", what, file));
    vec_each (id, current)
        if (id->name && has_all_words(id, expected_for) && !find_name(&members, id))
            check_add(report, check, SEVERITY_WARNING, id->name, id->where,
                      "%s has ID %" PRIu64 ", and is in no list", id->name, id->number)
                ->reference.file = list_file;
}

void check_id_cases(Report *report, const char *what, const NumberedNames *current,
                    const NumberedNames *before_shift, const NumberedNames *cases,
                    const SourceFile *file)
{
    Arena *arena = report->arena;
    IdIndex earlier = index_ids(arena, before_shift);
    size_t shifted = 0;
    IdIndex registered = index_ids(arena, current);
    Check *check = report_rule(report, RULE(ID_CASE),
                               arena_printf(arena, "the %zu cases in %s carry their %s's ID",
                                            cases->count, path_name(file->path), what),
                               arena_printf(arena, "a case in %s does not carry its %s's ID",
                                            path_name(file->path), what));
    vec_each (label, cases) {
        const NumberedName *id = find_name(&registered, label);
        if (id && id->number == label->number)
            continue;
        const NumberedName *was = id ? find_name(&earlier, label) : NULL;
        if (was && was->number == label->number && shifted++)
            continue;
        report_add(report, check,
                   &(Finding){.severity = SEVERITY_FAILURE,
                              .subject = label->name,
                              .where = label->where,
                              .reference = id ? id->where : (Location){0},
                              .message = arena_printf(arena, "case %" PRIu64 " is for %s, which %s",
                                                      label->number, label->name,
                                                      id ? "has another ID" : "is not registered"),
                              .change = CHANGE_VALUE,
                              .expected = id ? arena_printf(arena, "%" PRIu64, id->number) : NULL,
                              .actual = arena_printf(arena, "%" PRIu64, label->number)});
    }
    if (shifted > 1)
        report_remark(report, CHECK_NOTE, NULL, "the shift leaves %zu cases in %s with a wrong ID",
                      shifted, path_name(file->path));
}

static int by_number(const void *a, const void *b)
{
    const NumberedName *first = a;
    const NumberedName *second = b;
    return (first->number > second->number) - (first->number < second->number);
}

NumberedNames ids_to_record(Arena *arena, const NumberedNames *known, const NumberedNames *current)
{
    IdIndex old_index = index_ids(arena, known);
    IdIndex new_index = index_ids(arena, current);
    NumberedNames next = {0};
    vec_each (now, current) {
        const NumberedName *was = find_number(&old_index, now->number);
        if (find_number(&new_index, now->number) != now)
            continue;
        vec_push(arena, &next, *now);
        if (now->is_retired && was && !find_name(&new_index, was))
            vec_last(&next)->name = was->name;
    }
    vec_each (was, known)
        if (!find_number(&new_index, was->number) && !find_name(&new_index, was))
            vec_push(arena, &next,
                     (NumberedName){.number = was->number, .name = was->name, .is_retired = true});
    vec_sort(&next, by_number);
    return next;
}
