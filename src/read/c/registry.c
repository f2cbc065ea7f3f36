/* Follows a counter through the statements that step it, without running them:
 *
 *     unsigned id = 0;
 *     Register(++id, Gemm{});    Gemm is 1
 *     ++id;                      2 is retired
 *     Register(++id, Fft{});     Fft is 3
 *
 * A wrong number would be worse than none, so whatever else may change the counter is an error. */
#include "abicheck/read/c/registry.h"

#include "evaluate.h"
#include "lexer.h"

/* Drops the branches that `#if 0` and `#if 1` rule out. Any other #if, its kin and #include each
 * stay as one TOKEN_DIRECTIVE. */
typedef struct Filter {
    Lexer lexer;
    VEC(bool) is_decided; /* for each open #if */
    Map *macros;          /* each #define, to the Strings of its words; may be NULL */
} Filter;

/* Reads the rest of a directive's line, and returns the number that is all of its condition. */
static const Name *literal_condition(Lexer *lexer)
{
    Token token = {0};
    size_t count = 0;
    for (; lexer_line_continues(lexer); count++)
        token = lex(lexer);
    return count == 1 && token.kind == TOKEN_NUMBER ? token.name : NULL;
}

/* Goes on to the first branch that may be live, and returns whether that is in doubt. */
static bool open_branch(Filter *filter)
{
    const Name *literal = literal_condition(&filter->lexer);
    bool is_else = false;
    while (literal && same_string(literal->text, "0")) {
        Token next = lex_past_branch(&filter->lexer, NULL, NULL);
        literal = literal_condition(&filter->lexer);
        if (next.kind == TOKEN_END || next.name->directive == DIRECTIVE_ENDIF)
            return false;
        is_else = next.name->directive == DIRECTIVE_ELSE;
    }
    vec_push(filter->lexer.names->arena, &filter->is_decided, literal || is_else);
    return !literal && !is_else;
}

static void note_macro(Filter *filter)
{
    Arena *arena = filter->lexer.names->arena;
    if (!lexer_line_continues(&filter->lexer))
        return;
    MapEntry *entry = map_entry(arena, filter->macros, lex(&filter->lexer).name->text);
    if (!entry->value)
        entry->value = NEW(arena, Strings);
    while (lexer_line_continues(&filter->lexer))
        vec_push(arena, (Strings *)entry->value, lex(&filter->lexer).name->text);
}

/* Returns whether the directive stays. */
static bool follow_directive(Filter *filter, Token directive)
{
    if (opens_conditional(&directive))
        return open_branch(filter);
    if (filter->macros && directive.name->directive == DIRECTIVE_DEFINE)
        note_macro(filter);
    literal_condition(&filter->lexer);
    if (directive.name->directive == DIRECTIVE_INCLUDE)
        return true;
    if (!ends_branch(&directive) || !filter->is_decided.count)
        return false;
    bool is_decided = *vec_last(&filter->is_decided);
    while (is_decided && directive.kind != TOKEN_END &&
           directive.name->directive != DIRECTIVE_ENDIF) {
        directive = lex_past_branch(&filter->lexer, NULL, NULL);
        literal_condition(&filter->lexer);
    }
    if (directive.name->directive == DIRECTIVE_ENDIF)
        filter->is_decided.count--;
    return !is_decided;
}

/* The result has a `;` before it and ends in TOKEN_END. It has directives only if `macros` is
 * given, which then gets the #defines. */
static const Token *live_tokens(Arena *arena, const SourceFile *file, Map *macros, Error *error)
{
    Names *names = NEW(arena, Names);
    names_init(names, arena);
    Filter filter = {.lexer = lexer_start(names, file->text, 0), .macros = macros};
    Tokens live = {0};
    vec_push(arena, &live, (Token){.name = names->by_word[';'], .word = ';'});
    Token token;
    do {
        token = lex(&filter.lexer);
        if (!starts_directive(&token)) {
            vec_push(arena, &live, token);
        } else if (lexer_line_continues(&filter.lexer)) {
            Token name = lex(&filter.lexer);
            if (follow_directive(&filter, name) && macros)
                vec_push(arena, &live,
                         (Token){.name = name.name, .line = name.line, .kind = TOKEN_DIRECTIVE});
        }
        if (!check_lexing(&filter.lexer, file, &live, error))
            return NULL;
    } while (token.kind != TOKEN_END);
    for (int i = 0; i < TOKEN_MARGIN; i++)
        vec_push(arena, &live, token);
    return live.items + 1;
}

static Location place(const SourceFile *file, const Token *token)
{
    return (Location){file, token->line, token->offset};
}

static const Token *qualified_name_end(const Token *token)
{
    if (token->word == WORD_SCOPE)
        token++;
    while (token->kind == TOKEN_IDENTIFIER) {
        token = token_after_arguments(token);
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
    for (int depth = 0; text[length] && (depth || text[length] != '>'); length++) {
        if (text[length] == '<')
            depth++;
        else if (text[length] == '>')
            depth--;
    }
    return arena_substring(arena, text, length);
}

/* `Call<Name>(...)`, else the first `Name{}` or `Name()` among the arguments, else a string. */
static const char *registered_name(Arena *arena, const Token *begin, const Token *end)
{
    const Token *string = NULL;
    for (const Token *token = begin; token < end; token++) {
        if (!string && token->kind == TOKEN_STRING)
            string = token;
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

/* An open #if. All its branches must step the counter alike, the absent #else too. */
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
    Map macros;   /* those of this file */
    Map stepping; /* the counter, and the macros whose expansion mentions it */
} Counting;

static bool follow_fork(Counting *counting, const Token *directive)
{
    if (directive->name->directive == DIRECTIVE_INCLUDE)
        return FAIL(counting->error,
                    "%s:%u: cannot follow `%s` through an #include; keep the whole list of IDs in "
                    "this file",
                    counting->file->path, directive->line, counting->counter);
    if (opens_conditional(directive)) {
        vec_push(counting->arena, &counting->forks, (Fork){.start = counting->value});
        return true;
    }
    if (!counting->forks.count)
        return true;
    Fork *fork = vec_last(&counting->forks);
    bool closes = directive->name->directive == DIRECTIVE_ENDIF;
    if ((fork->has_first && counting->value != fork->after_first) ||
        (closes && !fork->has_else && counting->value != fork->start))
        return FAIL(counting->error,
                    "%s:%u: the branches of this #if step `%s` a different number of times, so the "
                    "IDs after it depend on the build",
                    counting->file->path, directive->line, counting->counter);
    if (closes) {
        counting->forks.count--;
    } else {
        *fork = (Fork){fork->start, counting->value, true,
                       directive->name->directive == DIRECTIVE_ELSE};
        counting->value = fork->start;
    }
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
        return FAIL(counting->error,
                    "%s:%u: cannot tell what this statement registers; name it as Call<Name>(...), "
                    "Name{} or a string",
                    counting->file->path, begin->line);
    for (const Token *token = begin; token < end; token++)
        if (token->kind == TOKEN_IDENTIFIER)
            vec_push(arena, &id.words, token->name->text);
    vec_push(arena, counting->ids, id);
    return true;
}

static void find_stepping_macros(Counting *counting)
{
    Arena *arena = counting->arena;
    Map users = {0};
    map_each (macro, &counting->macros) {
        vec_each (word, (const Strings *)macro->value) {
            Strings *list = MAP_SLOT(arena, &users, *word, Strings);
            vec_push(arena, list, macro->key);
        }
    }
    map_add(arena, &counting->stepping, counting->counter, NULL);
    for (size_t i = 0; i < counting->stepping.entries.count; i++) {
        const Strings *names = map_get(&users, counting->stepping.entries.items[i].key);
        for (size_t k = 0; names && k < names->count; k++)
            map_add(arena, &counting->stepping, names->items[k], NULL);
    }
}

/* A statement that is a macro of another file could hold any number of steps, unless it shows its
 * own, or is plainly a message or an assertion. */
static bool may_hide_steps(const Counting *counting, const Token *begin)
{
    const char *name = begin->name->text;
    if (begin->kind != TOKEN_IDENTIFIER || strpbrk(name, "abcdefghijklmnopqrstuvwxyz") ||
        map_has(&counting->macros, name) || strstr(name, "ASSERT") || strstr(name, "LOG"))
        return false;
    if (begin[1].word != '(')
        return begin[1].word == ';';
    for (const Token *token = begin + 1, *end = token_after_group(begin + 1); token < end; token++)
        if (token_is(token, counting->counter))
            return false;
    return true;
}

/* Whatever gets the counter itself, or its address, may step it. */
static bool is_handed_over(const Token *use)
{
    bool is_whole = use[1].word == ')' || use[1].word == ',';
    return use[-1].word == '&' || ((use[-1].word == '(' || use[-1].word == ',') && is_whole) ||
           (use[-1].word == '=' && use[-3].word == '&');
}

static bool cannot_follow(const Counting *counting, const Token *token)
{
    return FAIL(counting->error,
                "%s:%u: cannot follow how this statement changes `%s`; step it with one ++, "
                "outside any branch, loop or macro",
                counting->file->path, token->line, counting->counter);
}

static bool count_statement(Counting *counting, const Token *begin, const Token *end)
{
    bool has_step = false;
    bool has_capture = false;
    int braces = 0;
    if (may_hide_steps(counting, begin))
        return cannot_follow(counting, begin);
    for (const Token *token = begin; token < end; token++) {
        braces += nesting_step(token, '{', '}');
        has_capture |= token->word == '[';
        if (token->kind != TOKEN_IDENTIFIER || !map_has(&counting->stepping, token->name->text) ||
            token[-1].word == '.' || token[-1].word == WORD_ARROW)
            continue;
        if (!token_is(token, counting->counter))
            return cannot_follow(counting, token);
        bool steps = token[-1].word == WORD_INCREMENT || token[1].word == WORD_INCREMENT;
        uint64_t number = 0;
        bool jumps = token == begin && end == begin + 3 && plain_integer(token + 2, &number) &&
                     (token[1].word == '=' || token[1].word == WORD_ADD_ASSIGN);
        bool changes =
            token[1].word == '=' ||
            (token[1].word >= WORD_SHIFT_LEFT_ASSIGN && token[1].word <= WORD_DECREMENT) ||
            token[-1].word == WORD_DECREMENT || is_handed_over(token);
        /* In a branch, a loop or a lambda a step may run any number of times. */
        bool is_guarded =
            (begin->word >= WORD_IF && begin->word <= WORD_DEFAULT) || (braces && has_capture);
        if (jumps)
            counting->value = number + (token[1].word == '=' ? 0 : counting->value);
        else if (steps ? has_step || is_guarded : changes)
            return cannot_follow(counting, token);
        else if (steps && !add_step(counting, begin, end, token))
            return false;
        has_step |= steps;
    }
    return true;
}

/* The number that the counter is given last before its first step. */
static const Token *find_start(const Token *token, const char *counter, uint64_t *number)
{
    for (const Token *start = NULL; token->kind != TOKEN_END; token++) {
        if (!token_is(token, counter))
            continue;
        if ((token[1].word == '=' || token[1].word == '{') && plain_integer(token + 2, number))
            start = token + 2;
        else if (start && (token[-1].word == WORD_INCREMENT || token[1].word == WORD_INCREMENT))
            return start;
    }
    return NULL;
}

bool read_registrations(Arena *arena, const SourceFile *file, const char *counter,
                        NumberedNames *ids, Error *error)
{
    Map macros = {0};
    const Token *token = live_tokens(arena, file, &macros, error);
    uint64_t first = 0;
    const Token *start = token ? find_start(token, counter, &first) : NULL;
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
                         .macros = macros,
                         .value = first};
    find_stepping_macros(&counting);
    int depth = 0;
    for (token = start + 1 + (start[-1].word == '{'); depth >= 0; token++) {
        if (token->kind == TOKEN_END)
            return FAIL(error, "%s: the list of IDs that starts on line %u never ends", file->path,
                        start->line);
        depth += nesting_step(token, '{', '}');
        if (token->kind == TOKEN_DIRECTIVE && !follow_fork(&counting, token))
            return false;
        if (token->kind == TOKEN_DIRECTIVE || token->word == '{' || token_closes(token) ||
            token->word == ';')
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
    const Token *token = live_tokens(arena, file, NULL, error);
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
    const Token *token = live_tokens(arena, file, NULL, error);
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
            uint64_t number = 0;
            if (!plain_integer(label, &number) || label[1].word != ':')
                return FAIL(
                    error, "%s:%u: this case's label is not a plain number; write the ID in digits",
                    file->path, label->line);
            vec_push(arena, cases,
                     (NumberedName){.number = number,
                                    .name = name_text(arena, token + 2, end),
                                    .where = place(file, label)});
        }
        if (end || token->word == WORD_BREAK || token->word == WORD_SWITCH || token->word == '}')
            labels.count = 0;
    }
    return true;
}
