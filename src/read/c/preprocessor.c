/* Reads files token by token and carries out their directives. */
#include "preprocessor.h"

#include "evaluate.h"

#include "abicheck/base/limits.h"

enum { LONGEST_RUN = 256 };

Location token_location(const Preprocessor *pp, const Token *token)
{
    return (Location){pp->files.items[token->file]->source, token->line, token->offset};
}

void preprocessor_fail(Preprocessor *pp, const Token *where, const char *format, ...)
{
    if (pp->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    error_set(pp->error, "%s: %s", location_text(pp->arena, token_location(pp, where)),
              arena_vprintf(pp->arena, format, arguments));
    va_end(arguments);
    pp->failed = true;
    if (pp->trial)
        pp->trial->culprit = pp->files.items[where->file];
}

void pass_over(Preprocessor *pp, const Token *where, const char *format, ...)
{
    Location location = token_location(pp, where);
    if (!location.file->is_public)
        return;
    va_list arguments;
    va_start(arguments, format);
    vec_push(pp->arena, &pp->unit->passed_over,
             (Remark){arena_vprintf(pp->arena, format, arguments), location});
    va_end(arguments);
}

void note_unread_name(Preprocessor *pp, const Token *name, bool has_template_arguments)
{
    Map *names = &pp->unit->outline.unread_names;
    if (has_template_arguments)
        map_add(pp->arena, names, name->name->text, NULL);
    else
        map_put_number(pp->arena, names, name->name->text, 1);
}

bool name_is_watched(const Preprocessor *pp, Name *name)
{
    if (!name->watch_known) {
        name->watch_known = true;
        name->is_watched = matches_any(&pp->options.watched_names, name->text);
    }
    return name->is_watched;
}

Lexer *current_lexer(Preprocessor *pp)
{
    return &vec_last(&pp->open_files)->lexer;
}

Tokens read_line_of(Preprocessor *pp, Lexer *lexer)
{
    Tokens line = borrow_list(pp);
    lex_line(pp->arena, lexer, &line);
    if (line.count > LIMIT_TOKENS)
        preprocessor_fail(pp, line.items, "this line has more than the limit of %d tokens",
                          LIMIT_TOKENS);
    return line;
}

Tokens read_line(Preprocessor *pp)
{
    return pp->failed ? borrow_list(pp) : read_line_of(pp, current_lexer(pp));
}

static void handle_other_directive(Preprocessor *pp, const Token *directive)
{
    Tokens line = read_line(pp);
    if (directive->name->directive == DIRECTIVE_PRAGMA) {
        apply_pragma(pp, &line);
    } else if (directive->name->directive == DIRECTIVE_ERROR && !pp->branch.region &&
               !current_file(pp)->is_system &&
               map_add(pp->arena, &pp->errors_met,
                       location_text(pp->arena, token_location(pp, directive)), NULL)) {
        const char *text =
            line.count ? tokens_text(pp->arena, line.items, line.items + line.count) : "";
        vec_push(pp->arena, &pp->unit->error_directives,
                 (Remark){text, token_location(pp, directive)});
    } else if (!directive->name->directive && directive->kind == TOKEN_IDENTIFIER) {
        pass_over(pp, directive, "#%s: an unknown directive", directive->name->text);
    }
    return_list(pp, line);
}

/* A file that is missing from the middle of a struct or an enum takes its members with it. */
static void handle_include(Preprocessor *pp, const Token *directive)
{
    size_t missing = pp->unit->missing_includes.count;
    include_file(pp, directive);
    pp->doubt_next |= pp->unit->missing_includes.count > missing;
}

static void handle_directive(Preprocessor *pp, const Token *hash)
{
    if (!lexer_line_continues(current_lexer(pp)))
        return;
    Token directive = lex(current_lexer(pp));
    pp->work = 0;
    if (handle_conditional(pp, &directive))
        return;
    vec_last(&pp->open_files)->has_tokens = true;
    if (directive.name->directive == DIRECTIVE_DEFINE)
        define_macro(pp, hash);
    else if (directive.name->directive == DIRECTIVE_UNDEF)
        undefine_macro(pp);
    else if (directive.name->directive == DIRECTIVE_INCLUDE)
        handle_include(pp, &directive);
    else
        handle_other_directive(pp, &directive);
}

static void close_file(Preprocessor *pp, const Token *end)
{
    const OpenFile *file = vec_last(&pp->open_files);
    if (file->lexer.problem)
        preprocessor_fail(pp, end, "%s", file->lexer.problem);
    else if (pp->conditionals.count > file->conditionals_before)
        preprocessor_fail(pp, &vec_last(&pp->conditionals)->origin, "this #if has no #endif");
    pp->open_files.count--;
}

static void stamp(const Preprocessor *pp, Token *token)
{
    token->region = pp->branch.region;
    token->flags |=
        (pp->branch.is_beta ? TOKEN_BETA : 0) | (pp->branch.is_guess ? TOKEN_DOUBTFUL : 0);
}

void read_file_token(Preprocessor *pp, Token *token)
{
    while (pp->open_files.count && !pp->failed) {
        OpenFile *file = vec_last(&pp->open_files);
        lex_into(&file->lexer, token);
        if (token->kind == TOKEN_END) {
            close_file(pp, token);
        } else if (starts_directive(token)) {
            handle_directive(pp, token);
        } else {
            file->has_tokens = true;
            stamp(pp, token);
            return;
        }
    }
    *token = end_token(pp->names);
}

static uint8_t pack_in_force(const Preprocessor *pp)
{
    return pp->has_foreign_byte_order || pp->has_foreign_layout ? PACK_UNKNOWN : pp->pack;
}

static uint8_t visibility_in_force(const Preprocessor *pp)
{
    return pp->hiding_stack.count && *vec_last(&pp->hiding_stack) ? TOKEN_HIDDEN : 0;
}

/* Takes the `count` tokens that lie just past the output's end into it. */
static void extend_output(Preprocessor *pp, size_t count)
{
    Token *tokens = pp->output.items + pp->output.count;
    int parentheses = 0;
    int braces = 0;
    for (const Token *token = tokens; token < tokens + count; token++) {
        parentheses += nesting_step(token, '(', ')');
        braces += nesting_step(token, '{', '}');
    }
    tokens->flags |= pp->doubt_next ? TOKEN_DOUBTFUL : 0;
    pp->doubt_next = false;
    pp->mark.parentheses += parentheses;
    pp->mark.braces += braces;
    pp->mark.count = pp->output.count += count;
    if (pp->output.count >= LIMIT_UNIT_TOKENS ||
        pp->output.count >= LIMIT_TOKENS + pp->included_bytes / 2)
        preprocessor_fail(
            pp, &tokens[count - 1],
            "with their macros expanded, the headers have more than the limit of %zu tokens",
            pp->output.count);
}

/* Most tokens are neither a directive nor a macro, and are lexed straight into the output. */
static void copy_plain_run(Preprocessor *pp)
{
    if (pp->expansions.count || pp->has_pending || !pp->open_files.count || pp->failed)
        return;
    OpenFile *file = vec_last(&pp->open_files);
    Token model = {.pack = pack_in_force(pp), .flags = visibility_in_force(pp)};
    stamp(pp, &model);
    size_t count =
        lex_plain_run(&file->lexer, &model, pp->output.items + pp->output.count, LONGEST_RUN);
    file->has_tokens |= count != 0;
    if (count)
        extend_output(pp, count);
}

void preprocess(Preprocessor *pp, IncludedFile *file)
{
    open_file(pp, file, 0);
    for (;;) {
        while (pp->output.capacity - pp->output.count <= LONGEST_RUN)
            pp->output.items =
                vec_grow(pp->scratch, pp->output.items, &pp->output.capacity, sizeof(Token));
        copy_plain_run(pp);
        Token *token = &pp->output.items[pp->output.count];
        read_expanded(pp, token);
        if (token->kind == TOKEN_END)
            return;
        token->pack = pack_in_force(pp);
        token->flags |= visibility_in_force(pp);
        /* A directive on the way may have taken back some output. */
        if (token != &pp->output.items[pp->output.count])
            pp->output.items[pp->output.count] = *token;
        extend_output(pp, 1);
    }
}
