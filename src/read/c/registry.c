#include "abicheck/read/c/registry.h"

#include "lexer.h"

/* In the filtered tokens a conditional directive is left as one token with one of these words. */
enum {
    OPENS_IF = WORD_PASTE,
    NEXT_BRANCH = '@',
    ELSE_BRANCH = '`',
    CLOSES_IF = '#',
    END_PADDING = 4
};

typedef struct Branches {
    bool is_literal; /* #if 0 or #if 1, which leaves no trace */
    bool is_dead, was_taken, outer_dead;
} Branches;

static bool is_directive(const Token *token)
{
    return token->word == OPENS_IF || token->word == NEXT_BRANCH || token->word == ELSE_BRANCH ||
           token->word == CLOSES_IF;
}

typedef VEC(Branches) OpenBranches;

/* Returns the word that the directive leaves, or 0. */
static unsigned follow_directive(Arena *arena, OpenBranches *open, const Token *name, size_t length)
{
    bool is_dead = open->count && vec_last(open)->is_dead;
    if (starts_with(name->name->text, "if")) {
        bool is_literal = name->word == WORD_IF && length == 2 && name[1].kind == TOKEN_NUMBER;
        bool is_false = is_literal && token_is(name + 1, "0");
        vec_push(arena, open,
                 (Branches){is_literal, is_dead || is_false, is_literal && !is_false, is_dead});
        return is_literal || is_dead ? 0 : OPENS_IF;
    }
    bool ends = token_is(name, "endif");
    if (!open->count || (!ends && !starts_with(name->name->text, "el")))
        return 0;
    Branches *branches = vec_last(open);
    branches->is_dead = branches->outer_dead || branches->was_taken;
    open->count -= ends;
    if (branches->is_literal || branches->outer_dead)
        return 0;
    if (ends)
        return CLOSES_IF;
    return name->word == WORD_ELSE ? ELSE_BRANCH : NEXT_BRANCH;
}

/* The result has a `;` before it and ends in TOKEN_END. */
static const Token *live_tokens(Arena *arena, const SourceFile *file, bool keep_directives,
                                Error *error)
{
    Names *names = NEW(arena, Names);
    names_init(names, arena);
    Tokens all = {0};
    Tokens live = {0};
    OpenBranches open = {0};
    if (!lex_file(names, file, &all, error))
        return NULL;
    vec_push(arena, &live, (Token){.name = names->by_word[';'], .word = ';'});
    for (const Token *token = all.items; token->kind != TOKEN_END; token++) {
        Token kept = *token;
        bool is_kept = !(open.count && vec_last(&open)->is_dead) && !is_directive(token);
        if (token->word == '#' && token->flags & TOKEN_STARTS_LINE) {
            const Token *name = token + 1;
            while (token[1].kind != TOKEN_END && !(token[1].flags & TOKEN_STARTS_LINE))
                token++;
            kept.word = (uint8_t)(token >= name ? follow_directive(arena, &open, name,
                                                                   (size_t)(token + 1 - name))
                                                : 0);
            is_kept = kept.word && keep_directives;
        }
        if (is_kept)
            vec_push(arena, &live, kept);
    }
    for (int i = 0; i < END_PADDING; i++)
        vec_push(arena, &live, *vec_last(&all));
    return live.items + 1;
}

static Location place(const SourceFile *file, const Token *token)
{
    return (Location){file, token->line, token->offset};
}

static const Token *qualified_name_end(const Token *token)
{
    token += token->word == WORD_SCOPE;
    while (token->kind == TOKEN_IDENTIFIER) {
        token++;
        if (token->word == '<' && token_after_angles(token))
            token = token_after_angles(token);
        if (token->word != WORD_SCOPE)
            break;
        token++;
    }
    return token;
}

/* `>>` may close the name's own list and the one around it. */
static const char *name_text(Arena *arena, const Token *begin, const Token *end)
{
    const char *text = tokens_text(arena, begin + (begin->word == WORD_SCOPE), end);
    size_t length = 0;
    for (int depth = 0;
         text[length] && (depth += (text[length] == '<') - (text[length] == '>')) >= 0;)
        length++;
    return arena_substring(arena, text, length);
}

/* `Call<Name>(...)`, else the first `Name{}` or `Name()` among the arguments, else a string. */
static const char *registered_name(Arena *arena, const Token *begin, const Token *end)
{
    const Token *string = NULL;
    for (const Token *token = begin; token < end; token++) {
        string = !string && token->kind == TOKEN_STRING ? token : string;
        if (token->kind != TOKEN_IDENTIFIER || token[-1].word == '.' ||
            token[-1].word == WORD_ARROW)
            continue;
        const Token *after = qualified_name_end(token);
        if (token == begin && after->word == '(' && after[-1].kind == TOKEN_PUNCTUATOR)
            return name_text(arena, token_find(token, "<") + 1, after);
        if (token > begin && token_opens(after) && token_closes(after + 1))
            return name_text(arena, token, after);
        token = after - 1;
    }
    bool is_plain = string && string->name->length > 2 && string->name->text[0] == '"' &&
                    !strpbrk(string->name->text, "\\\n");
    return is_plain ? arena_substring(arena, string->name->text + 1, string->name->length - 2)
                    : NULL;
}

typedef struct Fork {
    uint64_t start, after_first;
    bool has_first, has_else;
} Fork;

typedef struct Counting {
    Arena *arena;
    const SourceFile *file;
    const char *counter;
    Error *error;
    NumberedNames *ids;
    uint64_t value;
    VEC(Fork) forks;
} Counting;

static bool follow_fork(Counting *counting, const Token *directive)
{
    if (directive->word == OPENS_IF)
        vec_push(counting->arena, &counting->forks, (Fork){.start = counting->value});
    if (directive->word == OPENS_IF || !counting->forks.count)
        return true;
    Fork *fork = vec_last(&counting->forks);
    bool closes = directive->word == CLOSES_IF;
    if ((fork->has_first && counting->value != fork->after_first) ||
        (closes && !fork->has_else && counting->value != fork->start))
        return FAIL(counting->error,
                    "%s:%u: the branches of this #if step `%s` a different number of times, so the "
                    "IDs after it depend on the build",
                    counting->file->path, directive->line, counting->counter);
    *fork = (Fork){fork->start, counting->value, true, directive->word == ELSE_BRANCH};
    counting->value = closes ? counting->value : fork->start;
    counting->forks.count -= closes;
    return true;
}

static bool add_step(Counting *counting, const Token *begin, const Token *end, const Token *use)
{
    Arena *arena = counting->arena;
    bool steps_first = use[-1].word == WORD_INCREMENT;
    NumberedName id = {.number = counting->value + steps_first,
                       .where = place(counting->file, begin),
                       .is_retired = end - begin == 2};
    counting->value++;
    if (!id.is_retired && !(id.name = registered_name(arena, begin, end)))
        return FAIL(counting->error, "%s:%u: cannot tell what this statement registers",
                    counting->file->path, begin->line);
    for (const Token *token = begin; token < end; token++)
        if (token->kind == TOKEN_IDENTIFIER)
            vec_push(arena, &id.words, token->name->text);
    vec_push(arena, counting->ids, id);
    return true;
}

static bool count_statement(Counting *counting, const Token *begin, const Token *end)
{
    bool has_step = false;
    for (const Token *token = begin; token < end; token++) {
        if (!token_is(token, counting->counter) || token[-1].word == '.' ||
            token[-1].word == WORD_ARROW)
            continue;
        bool steps = token[-1].word == WORD_INCREMENT || token[1].word == WORD_INCREMENT;
        bool jumps = token == begin && end == begin + 3 && token[2].kind == TOKEN_NUMBER &&
                     (token[1].word == '=' || token[1].word == WORD_ADD_ASSIGN);
        bool changes =
            token[1].word == '=' ||
            (token[1].word >= WORD_SHIFT_LEFT_ASSIGN && token[1].word <= WORD_DECREMENT) ||
            token[-1].word == WORD_DECREMENT;
        bool is_guarded = begin->word >= WORD_IF && begin->word <= WORD_DEFAULT;
        if (jumps)
            counting->value = strtoull(token[2].name->text, NULL, 0) +
                              (token[1].word == '=' ? 0 : counting->value);
        else if (steps ? has_step || is_guarded : changes)
            return FAIL(counting->error, "%s:%u: cannot follow how this statement changes `%s`",
                        counting->file->path, token->line, counting->counter);
        else if (steps && !add_step(counting, begin, end, token))
            return false;
        has_step |= steps;
    }
    return true;
}

/* The number that the counter is given last before its first step. */
static const Token *find_start(const Token *token, const char *counter)
{
    for (const Token *start = NULL; token->kind != TOKEN_END; token++) {
        if (!token_is(token, counter))
            continue;
        if ((token[1].word == '=' || token[1].word == '{') && token[2].kind == TOKEN_NUMBER)
            start = token + 2;
        else if (start && (token[-1].word == WORD_INCREMENT || token[1].word == WORD_INCREMENT))
            return start;
    }
    return NULL;
}

bool read_registrations(Arena *arena, const SourceFile *file, const char *counter,
                        NumberedNames *ids, Error *error)
{
    const Token *token = live_tokens(arena, file, true, error);
    const Token *start = token ? find_start(token, counter) : NULL;
    if (!start)
        return token &&
               FAIL(error,
                    "%s: found no list of IDs: nothing sets `%s` to a number and then steps it",
                    file->path, counter);
    Counting counting = {.arena = arena,
                         .file = file,
                         .counter = counter,
                         .error = error,
                         .ids = ids,
                         .value = strtoull(start->name->text, NULL, 0)};
    int depth = 0;
    for (token = start + 1 + (start[-1].word == '{'); depth >= 0; token++) {
        if (token->kind == TOKEN_END)
            return FAIL(error, "%s: the list of IDs that starts on line %u never ends", file->path,
                        start->line);
        depth += (token->word == '{') - (token->word == '}');
        if (is_directive(token) && !follow_fork(&counting, token))
            return false;
        if (is_directive(token) || token->word == '{' || token_closes(token) || token->word == ';')
            continue;
        const Token *end = token_find(token, ";");
        if (!count_statement(&counting, token, end))
            return false;
        token = end - 1;
    }
    return true;
}

bool read_template_lists(Arena *arena, const SourceFile *file, const char *template_name,
                         NumberedNames *members, Error *error)
{
    const Token *token = live_tokens(arena, file, false, error);
    if (!token)
        return false;
    for (; token->kind != TOKEN_END; token++) {
        if (!token_is(token, template_name) || token[1].word != '<')
            continue;
        const Token *end = token_after_angles(token + 1);
        if (!end)
            return FAIL(error, "%s:%u: this %s list is never closed", file->path, token->line,
                        template_name);
        for (token += 2; token < end; token++) {
            const Token *after = qualified_name_end(token);
            if (after > token && after->word != WORD_ELLIPSIS)
                vec_push(arena, members,
                         (NumberedName){.name = name_text(arena, token, after),
                                        .where = place(file, token)});
            token = after > token ? after - 1 : token;
        }
        token = end - 1;
    }
    return true;
}

bool read_numbered_cases(Arena *arena, const SourceFile *file, const char *call,
                         NumberedNames *cases, Error *error)
{
    const Token *token = live_tokens(arena, file, false, error);
    if (!token)
        return false;
    VEC(const Token *) labels = {0};
    for (; token->kind != TOKEN_END; token++) {
        if (token->word == WORD_CASE)
            vec_push(arena, &labels, token + 1);
        const Token *end =
            token_is(token, call) && token[1].word == '<' ? token_after_angles(token + 1) : NULL;
        for (size_t i = 0; end && i < labels.count; i++) {
            const Token *label = labels.items[i];
            if (label->kind != TOKEN_NUMBER || label[1].word != ':')
                return FAIL(error, "%s:%u: this case's label is not a plain number", file->path,
                            label->line);
            vec_push(arena, cases,
                     (NumberedName){.number = strtoull(label->name->text, NULL, 0),
                                    .name = name_text(arena, token + 2, end),
                                    .where = place(file, label)});
        }
        if (end || token->word == WORD_BREAK || token->word == WORD_SWITCH || token->word == '}')
            labels.count = 0;
    }
    return true;
}
