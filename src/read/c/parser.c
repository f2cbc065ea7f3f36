/* The top level of a translation unit: linkage blocks, namespaces, and recovery from errors. */
#include "parser.h"

#include "cxx/cxx.h"

#include "abicheck/base/limits.h"

Location here(const Parser *parser, const Token *token)
{
    return token_location(parser->pp, token);
}

void syntax_error(Parser *parser, const char *expected)
{
    if (!parser->problem) {
        parser->problem = expected;
        parser->problem_at = parser->at;
    }
    parser->at = parser->end;
}

void expect_word(Parser *parser, unsigned word, const char *expected)
{
    if (!accept_word(parser, word))
        syntax_error(parser, expected);
}

bool descend(Parser *parser)
{
    if (parser->depth < LIMIT_NESTING && !parser->pp->failed) {
        parser->depth++;
        return true;
    }
    preprocessor_fail(parser->pp, parser->at, "a declaration nests deeper than the limit of %d",
                      LIMIT_NESTING);
    syntax_error(parser, "less nesting");
    return false;
}

bool is_doubtful_between(const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end; token++)
        if (token->region != begin[-1].region || token->flags & TOKEN_DOUBTFUL)
            return true;
    return false;
}

const char *excerpt(Parser *parser, const Token *begin, const Token *end)
{
    const Token *stop = begin + 1;
    while (stop < end && stop - begin < LONGEST_EXCERPT && stop->word != '{' && stop->word != ';')
        stop++;
    return tokens_text(parser->arena, begin, stop);
}

const Token *skip_unknown_macro(Parser *parser, const Token *name, bool has_arguments)
{
    vec_push(parser->arena, &parser->unknown_macros, name);
    const Token *end = has_arguments ? token_after_group(name + 1) : name + 1;
    note_unknown_macro(parser, name, end);
    return end;
}

/* Each once, since an export macro stands before every function. */
static void pass_over_unknown_macros(Parser *parser)
{
    Map seen = {0};
    vec_each (macro, &parser->unknown_macros) {
        const char *name = (*macro)->name->text;
        if (is_in_public_file(parser, *macro) && map_add(parser->arena, &seen, name, NULL))
            pass_over(parser->pp, *macro, "%s: an unknown macro", name);
    }
    parser->unit->outline.is_partial |= seen.entries.count > 0;
}

void note_cxx(Parser *parser, const Token *token)
{
    parser->unit->uses_cxx |= is_in_public_file(parser, token);
}

void note_cxx_api(Parser *parser, const Token *token)
{
    note_cxx(parser, token);
    parser->unit->offers_cxx |= is_in_public_file(parser, token);
}

static bool begins_export(const Token *token)
{
    return token->name->marker == MARKER_EXPORT ||
           (token->word == WORD_EXTERN && token[1].kind == TOKEN_STRING) ||
           (token->word == WORD_NAMESPACE && token[-1].word == ')');
}

bool declares_nothing(const Token *start)
{
    if (start->word == WORD_NO_EFFECT)
        start++;
    else if (start->word == WORD_ATTRIBUTE)
        start = token_after_group(start + 1);
    else if (start->word == '[')
        start = token_after_group(start);
    return start->word == ';' || start->word == WORD_STATIC_ASSERT;
}

const Token *declaration_end(const Token *start)
{
    bool ends_at_brace = true;
    bool has_parameters = false;
    const Token *token = start;
    for (; token->kind != TOKEN_END; token = token_after_group(token)) {
        if (token->word == ';')
            return token + 1;
        /* A macro call without a semicolon must not swallow the declaration after it. */
        if (token > start && (token->word == '}' || (has_parameters && begins_export(token))))
            return token;
        has_parameters |= token->word == '(';
        if (token->word == WORD_TEMPLATE && token[1].word == '<' && token_after_angles(token + 1))
            token = token_after_angles(token + 1) - 1;
        else if (token->word == WORD_TYPEDEF || (token->word == '=' && !has_parameters &&
                                                 token > start && token[-1].word != WORD_OPERATOR))
            ends_at_brace = false;
        if (token->word != '{' || !ends_at_brace || !has_parameters)
            continue;
        const Token *after = token_after_group(token);
        if (after->word != ',' && after->word != '{' && after->word != ';' &&
            after->word != WORD_CATCH)
            return after;
    }
    return token;
}

void count_rereading(Parser *parser, const Token *where, size_t count)
{
    parser->tokens_reread += count;
    if (parser->tokens_reread > LIMIT_TOKENS + parser->pp->output.count)
        preprocessor_fail(parser->pp, where,
                          "skipping what cannot be parsed, and reading template arguments, passes "
                          "the limit of %d tokens",
                          LIMIT_TOKENS);
}

void skip_declaration(Parser *parser, const Token *start, const Token *end)
{
    parser->at = end;
    while (parser->problem && parser->unknown_macros.count &&
           *vec_last(&parser->unknown_macros) >= start)
        parser->unknown_macros.count--;
    if (parser->problem && parser->problem_at > parser->at)
        count_rereading(parser, start, (size_t)(parser->problem_at - parser->at));
    parser->problem = NULL;
}

Span span_of(const Token *first, const Token *last)
{
    if (!first || !last || last < first || (first->flags | last->flags) & TOKEN_FROM_MACRO ||
        first->file != last->file)
        return (Span){0};
    return (Span){first->offset, last->offset + last->name->length};
}

static bool opens_namespace(const Token *keyword)
{
    const Token *token = keyword + 1;
    while (token->kind == TOKEN_IDENTIFIER
               ? token->word != WORD_NAMESPACE
               : token->word == WORD_SCOPE || token->word == '(' || token->word == '[')
        token = token_after_group(token);
    return token->word == '{';
}

static bool parse_scope_opening(Parser *parser)
{
    const Token *token = parser->at;
    Scope scope = *vec_last(&parser->scopes);
    /* Unknown macros may come first, as in `BEGIN_DECLS extern "C" {`. */
    while (token->word == WORD_INLINE ||
           (token_is_name(token) && !token->name->binding.type && looks_like_macro(token)))
        token = token_after_call(token);
    scope.origin = token;
    scope.outer = parser->scope;
    const Token *start = parser->at;
    if (token->word == WORD_EXTERN && token[1].kind == TOKEN_STRING && token[2].word == '{') {
        scope.has_c_linkage = token_is(token + 1, "\"C\"");
        parser->at = token + 3;
    } else if (token->word == WORD_NAMESPACE && !token->name->binding.type &&
               opens_namespace(token)) {
        scope.is_namespace = true;
        scope.has_c_linkage &= parser->scopes.count > 1;
        note_cxx_api(parser, token);
        open_namespace(parser, token + 1, token[-1].word == WORD_INLINE);
        parser->at = token_find(token, "{") + 1;
    } else if (token > parser->at && (token->kind == TOKEN_END || token->word == '}') &&
               token[-1].word != ')') {
        parser->at = token;
    } else {
        return false;
    }
    while (start < token) {
        if (start->word == WORD_INLINE)
            start++;
        else
            start = skip_unknown_macro(parser, start, start[1].word == '(');
    }
    if (parser->at != token)
        vec_push(parser->arena, &parser->scopes, scope);
    return true;
}

/* The name that makes an unparsed declaration our business, if there is one. */
static const Token *watched_name_in(const Parser *parser, const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end && token->word != '=' && token->word != '{';
         token = token_after_group(token)) {
        bool is_free_function = token[1].word == '(' && token_is_name(token) &&
                                (token == begin || token[-1].word != WORD_SCOPE);
        if (is_free_function && name_is_watched(parser->pp, token->name))
            return token;
        if (token->word == WORD_EXTERN && token_is(token + 1, "\"C\"") &&
            parser->pp->reading->read_bodies)
            return token;
    }
    return NULL;
}

static void recover(Parser *parser, const Token *start)
{
    const Token *end = declaration_end(start);
    const Scope *scope = vec_last(&parser->scopes);
    bool is_c = scope->has_c_linkage && !scope->is_namespace;
    const Token *culprit = parser->problem_at->kind == TOKEN_END ? start : parser->problem_at;
    bool is_public = is_in_public_file(parser, start);
    bool is_system = is_in_system_file(parser, start);
    const Token *watched = is_system ? NULL : watched_name_in(parser, start, end);
    bool overloads = false;
    for (const Token *token = start; token < end && token->word != '{'; token++)
        overloads |= token->word == WORD_OPERATOR && parser->pp->options.is_cxx;
    if (watched || (is_public && !overloads && (is_c || start->name->marker == MARKER_EXPORT))) {
        bool is_macro = token_is_name(start) && looks_like_macro(start) && !start->name->marker;
        preprocessor_fail(
            parser->pp, culprit,
            "cannot parse the declaration%s%s that starts on line %u: expected %s before %s%s",
            watched && !watched->word ? " of " : "",
            watched && !watched->word ? watched->name->text : "", start->line, parser->problem,
            parser->problem_at->kind == TOKEN_END
                ? "the end of the file"
                : arena_printf(parser->arena, "`%s`", culprit->name->text),
            is_macro
                ? arena_printf(parser->arena,
                               " (if %s is a macro, give its header with -I or its value with -D)",
                               start->name->text)
                : "");
    }
    parser->unit->offers_cxx |= is_public;
    pass_over(parser->pp, start, "`%s`: %s", excerpt(parser, start, end),
              parser->pp->options.is_cxx ? "it cannot be parsed" : "not a C declaration");
    note_unread(parser, start, end);
    /* In C this is only what lies in a namespace, and the reading as C++ sees to that. */
    if (parser->pp->options.is_cxx)
        digest_declaration(parser, 0, start, end);
    skip_declaration(parser, start, end);
}

static bool is_unknown_macro(Parser *parser, const Token *name)
{
    return token_is_name(name) && looks_like_macro(name) && !name->name->marker &&
           !(name->flags & TOKEN_FROM_MACRO) && !starts_type(parser, name) &&
           !names_abi_attribute(name);
}

/* Whether what follows a macro is plainly another declaration: it is in another file, or after an
 * empty line, or has its own `typedef`. Then the macro is neither its type nor its attribute. */
static bool starts_anew(const Parser *parser, const Token *next)
{
    if (next->kind != TOKEN_IDENTIFIER)
        return next->kind == TOKEN_END && parser->pp->lacks_include;
    bool names_function = token_is_name(next) && next[1].word == '(' && !looks_like_macro(next);
    return next->file != next[-1].file || (next->line > next[-1].line + 1 && !names_function) ||
           (next->line > next[-1].line && next->word == WORD_TYPEDEF);
}

/* Steps over a run of unknown macros that is no part of a declaration, as `END_DECLS` is none. */
static bool skip_lone_macros(Parser *parser)
{
    const Token *end = parser->at;
    do {
        if (!is_unknown_macro(parser, end))
            return false;
        end = token_after_call(end);
    } while (!starts_anew(parser, end));
    while (parser->at < end) {
        const Token *name = parser->at;
        parser->at = skip_unknown_macro(parser, name, name[1].word == '(');
        claim_residues(parser, 0, DIGEST_OF_TEXT, name->name->text);
    }
    return true;
}

static void parse_external(Parser *parser)
{
    const Token *start = parser->at;
    bool is_keyword = !start->name->binding.type;
    if (start->word == '}' && parser->scopes.count > 1) {
        parser->scope = vec_last(&parser->scopes)->outer;
        parser->scopes.count--;
        parser->at++;
    } else if (start->word == '}') {
        if (!start->region && !is_in_system_file(parser, start))
            preprocessor_fail(parser->pp, start, "this `}` closes nothing");
        parser->at++;
    } else if (parser->pp->options.is_cxx &&
               start[start->word == WORD_EXTERN].word == WORD_TEMPLATE) {
        parse_template(parser, NULL);
    } else if (declares_nothing(start)) {
        parser->at = declaration_end(start);
    } else if (start->word == WORD_ASM || (start->word == WORD_TEMPLATE && is_keyword)) {
        if (start->word == WORD_TEMPLATE)
            note_cxx(parser, start);
        parser->at = declaration_end(start);
        pass_over(parser->pp, start, "`%s`: not a C declaration",
                  excerpt(parser, start, parser->at));
        if (start->word == WORD_ASM)
            digest_declaration(parser, 0, start, parser->at);
    } else if (!skip_lone_macros(parser) && !parse_name_import(parser) &&
               !parse_scope_opening(parser)) {
        NameScope *scope = parser->scope;
        parse_declaration(parser);
        parser->scope = scope;
        if (parser->problem)
            recover(parser, start);
    }
}

void parse_unit(Parser *parser)
{
    Preprocessor *pp = parser->pp;
    if (!pp->global_scope)
        pp->global_scope = scope_new(parser, NULL, NULL);
    parser->scope = pp->global_scope;
    vec_push(parser->arena, &parser->scopes, (Scope){.has_c_linkage = !parser->pp->options.is_cxx});
    order_skipped_text(parser);
    while (parser->at->kind != TOKEN_END && !parser->pp->failed) {
        const Token *start = parser->at;
        parse_external(parser);
        take_skipped_text(parser, parser->at);
        parser->residues.count = 0;
        arena_release(&parser->passing);
        if (parser->types->too_deep)
            preprocessor_fail(parser->pp, start, "a type nests deeper than the limit of %d",
                              LIMIT_TYPE_DEPTH);
    }
    pass_over_unknown_macros(parser);
    settle_alternatives(parser);
    parser->scope = pp->global_scope;
    if (parser->unit->outline.is_read)
        finish_outline(parser);
    if (parser->pp->has_symbol_marks)
        share_symbol_marks(parser);
    const Token *unclosed = vec_last(&parser->scopes)->origin;
    if (unclosed && !unclosed->region)
        preprocessor_fail(parser->pp, unclosed, "the `{` of this %s is never closed",
                          unclosed->word == WORD_EXTERN ? "linkage block" : "namespace");
}
