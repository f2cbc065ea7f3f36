/* #if and its kin, with three outcomes: true, false and undecided.
 *
 * Between declarations every branch of an undecided #if is read, each as its own region. Inside a
 * declaration two branches would not parse together, so only the likely one is read, the one taken
 * if every unknown macro is undefined, and it and the token after it are marked doubtful. With
 * WIDE unknown:
 *
 *     #if WIDE             int g(
 *     long f(void);        #if WIDE
 *     #else                    long n
 *     int f(void);         #else
 *     #endif                   int n
 *                          #endif
 *                          );
 *
 * the left gives both declarations of f, and the right gives `int g(int n)`, its parameters in
 * doubt. */
#include "evaluate.h"
#include "folder_map.h"
#include "preprocessor.h"

#include "abicheck/base/limits.h"

typedef struct Truth {
    bool is_true, is_certain, needs_beta, tests_cxx;
    Name *negated; /* the macro of `#ifndef X` or `#if !defined X` */
} Truth;

static bool might_be_defined(Preprocessor *pp, const Name *name)
{
    bool belongs_to_compiler =
        name->text[0] == '_' && (name->text[1] == '_' || is_upper(name->text[1]));
    if (name->binding.is_surely_undefined || name == pp->beta_name || current_file(pp)->is_system)
        return false;
    if (!belongs_to_compiler || !is_platform_macro(name->text))
        pp->users_macro = name->text;
    return pp->lacks_include && !belongs_to_compiler;
}

bool is_from_other_branch(const Preprocessor *pp, const Macro *macro)
{
    if (!macro->may_be_undefined)
        return false;
    size_t count = pp->conditionals.count;
    for (size_t i = count; i-- && count - i <= LIMIT_NESTING;) {
        const Conditional *open = &pp->conditionals.items[i];
        /* A file that both branches include is read only for the first. */
        if (open->origin.file == macro->origin.file && macro->first_region > open->region_before &&
            macro->last_region < open->branch_region)
            return true;
    }
    return false;
}

void note_tested(Preprocessor *pp, const Name *name)
{
    if (pp->open_files.count && !current_file(pp)->is_system)
        map_add(pp->arena, &pp->unit->code_uses.names[CODE_TESTS], name->text, NULL);
}

static Truth definedness(Preprocessor *pp, const Name *name)
{
    pp->saw_beta |= name == pp->beta_name;
    /* Every edition of C++ defines that one, so no client can switch it. */
    if (!same_string(name->text, "__cplusplus"))
        note_tested(pp, name);
    if (name == pp->beta_name && pp->hides_beta)
        return (Truth){.is_certain = true};
    if (name->word >= WORD_LINE || name->marker)
        return (Truth){.is_true = name->binding.macro || !name->marker, .is_certain = true};
    const Macro *macro = name->binding.macro;
    if (!macro && is_bare_system_macro(pp, name))
        return (Truth){.is_true = true, .is_certain = true};
    if (!macro)
        return (Truth){.is_certain = !might_be_defined(pp, name)};
    bool certain = !macro->may_be_undefined || current_file(pp)->is_system ||
                   (macro->origin.region && macro->origin.region == pp->branch.region);
    return (Truth){.is_true = true, .is_certain = certain};
}

static Token next_unexpanded(Preprocessor *pp)
{
    Token token;
    read_unexpanded(pp, &token);
    return token;
}

static Tokens parenthesised(Preprocessor *pp)
{
    Tokens inside = borrow_list(pp);
    int depth = next_unexpanded(pp).word == '(';
    for (Token token; depth && (token = next_unexpanded(pp)).kind != TOKEN_END;) {
        depth += nesting_step(&token, '(', ')');
        if (depth)
            vec_push(pp->arena, &inside, token);
    }
    return inside;
}

static FeatureAnswer answer_defined(Preprocessor *pp, const Token *keyword)
{
    Token operand = next_unexpanded(pp);
    bool in_parentheses = operand.word == '(';
    if (in_parentheses)
        operand = next_unexpanded(pp);
    if (operand.kind != TOKEN_IDENTIFIER || (in_parentheses && next_unexpanded(pp).word != ')'))
        preprocessor_fail(pp, keyword, "`defined` needs a macro name");
    Truth truth = definedness(pp, operand.name);
    return (FeatureAnswer){truth.is_true, truth.is_certain};
}

static FeatureAnswer answer_question(Preprocessor *pp, const Token *question)
{
    Tokens operand = parenthesised(pp);
    FeatureAnswer answer;
    if (question->word == WORD_HAS_INCLUDE) {
        answer.value = include_exists(pp, operand.items, operand.count,
                                      token_is(question, "__has_include_next"));
        answer.is_certain = answer.value || pp->options.use_system_headers;
    } else {
        answer = ask_for_feature(pp, question, &operand);
        /* The system's headers keep one ABI for every compiler. */
        answer.is_certain |= current_file(pp)->is_system;
    }
    return_list(pp, operand);
    return answer;
}

Token condition_operator(Preprocessor *pp, Token token)
{
    FeatureAnswer answer =
        token.word == WORD_DEFINED ? answer_defined(pp, &token) : answer_question(pp, &token);
    token.flags |= answer.is_certain ? 0 : TOKEN_DOUBTFUL;
    return made_token(pp, token, TOKEN_NUMBER, arena_printf(pp->arena, "%u", answer.value));
}

static bool read_leftover_name(Evaluator *evaluator, Value *value)
{
    const Token *token = evaluator->at;
    Preprocessor *pp = evaluator->context;
    if (token->kind != TOKEN_IDENTIFIER)
        return false;
    note_tested(pp, token->name);
    bool is_set = token->word == WORD_TRUE || is_bare_system_macro(pp, token->name);
    *value = integer_value(is_set, 8, false);
    value->is_certain =
        is_set || token->word || token->name->binding.macro || !might_be_defined(pp, token->name);
    evaluator->at = token_after_call(token);
    return true;
}

/* `tokens` end in TOKEN_END. */
static void reject_condition(Preprocessor *pp, const Token *directive, const Tokens *tokens,
                             bool is_too_deep)
{
    size_t shown = tokens->count > LONGEST_EXCERPT ? LONGEST_EXCERPT : tokens->count - 1;
    if (is_too_deep)
        preprocessor_fail(pp, directive, "this #%s nests deeper than the limit of %d",
                          directive->name->text, LIMIT_EXPRESSION_DEPTH);
    else
        preprocessor_fail(pp, directive,
                          "cannot evaluate this #%s: its macros expand to `%s`, which is not an "
                          "integer expression",
                          directive->name->text,
                          tokens_text(pp->arena, tokens->items, tokens->items + shown));
}

static Truth evaluate_once(Preprocessor *pp, const Token *directive, const Tokens *line)
{
    Directive kind = directive->name->directive;
    if (kind != DIRECTIVE_IF && kind != DIRECTIVE_ELIF) {
        if (!line->count || line->items[0].kind != TOKEN_IDENTIFIER) {
            preprocessor_fail(pp, directive, "#%s needs a macro name", directive->name->text);
            return (Truth){0};
        }
        Truth truth = definedness(pp, line->items[0].name);
        if (kind == DIRECTIVE_IFNDEF || kind == DIRECTIVE_ELIFNDEF)
            truth.is_true = !truth.is_true;
        return truth;
    }
    pp->in_condition = true;
    Tokens tokens = expand_list(pp, line->items, line->count);
    pp->in_condition = false;
    vec_push(pp->arena, &tokens, end_token(pp->names));
    Evaluator evaluator = {.at = tokens.items,
                           .target = pp->options.target,
                           .context = pp,
                           .read_operand = read_leftover_name,
                           .is_preprocessor = true};
    Value value = evaluate(&evaluator);
    bool malformed = evaluator.failed || evaluator.at->kind != TOKEN_END;
    if (malformed && !pp->branch.region && !current_file(pp)->is_system)
        reject_condition(pp, directive, &tokens, evaluator.too_deep);
    return_list(pp, tokens);
    return (Truth){.is_true = !malformed && value_is_true(value), .is_certain = value.is_certain};
}

static Name *negated_macro(const Token *directive, const Tokens *line)
{
    if (directive->name->directive == DIRECTIVE_IFNDEF && line->count)
        return line->items[0].name;
    bool negates = (line->count == 3 || line->count == 5) && line->items[0].word == '!' &&
                   line->items[1].word == WORD_DEFINED;
    return negates ? line->items[line->count == 3 ? 2 : 3].name : NULL;
}

bool next_line_defines(const Lexer *lexer, const Name *name)
{
    Lexer ahead = *lexer;
    if (lex(&ahead).word != '#')
        return false;
    return lex(&ahead).name->directive == DIRECTIVE_DEFINE && lex(&ahead).name == name;
}

/* The macros that could select another branch. An include guard, a default value and __cplusplus
 * are left out. */
static void list_tested_names(Preprocessor *pp, const Tokens *line, Truth truth, Strings *names)
{
    enum { MOST_NAMES = 4 };
    if (!wants_digests(pp) || !current_file(pp)->source->is_public ||
        (truth.negated && next_line_defines(current_lexer(pp), truth.negated)))
        return;
    vec_each (token, line)
        if (token->kind == TOKEN_IDENTIFIER && !token->word && names->count < MOST_NAMES &&
            !token_is(token, "__cplusplus") && !strings_contain(names, token->name->text))
            vec_push(pp->arena, names, token->name->text);
}

/* As `#if __cplusplus < 202002L` and `#ifndef __cpp_concepts` do. */
static bool asks_for_less(const Token *directive, const Tokens *line)
{
    vec_each (token, line)
        if (token->word == '<' || token->word == WORD_AT_MOST || token->word == '!')
            return true;
    return directive->name->directive == DIRECTIVE_IFNDEF;
}

static bool tests_standard(const Preprocessor *pp, const Tokens *line)
{
    vec_each (token, line)
        if (token_is(token, "__cplusplus") || starts_with(token->name->text, "__cpp_") ||
            map_number(&pp->unit->newer_words, token->name->text))
            return current_file(pp)->source->is_public;
    return false;
}

static Truth evaluate_condition(Preprocessor *pp, const Token *directive, Conditional *conditional)
{
    Tokens line = read_line(pp);
    pp->saw_beta = false;
    pp->users_macro = NULL;
    Truth truth = evaluate_once(pp, directive, &line);
    if (pp->saw_beta && truth.is_true) {
        pp->hides_beta = true;
        truth.needs_beta = !evaluate_once(pp, directive, &line).is_true;
        pp->hides_beta = false;
    }
    conditional->tests_beta |= pp->saw_beta;
    truth.negated = negated_macro(directive, &line);
    list_tested_names(pp, &line, truth, &conditional->tested_names);
    for (size_t i = 0; !pp->options.is_cxx && i < line.count; i++)
        truth.tests_cxx |= token_is(&line.items[i], "__cplusplus");
    conditional->awaits_standard |= pp->unit->outline.is_read &&
                                    (!truth.is_true || asks_for_less(directive, &line)) &&
                                    tests_standard(pp, &line);
    pp->unit->awaits_newer_standard |= conditional->awaits_standard;
    /* An include guard or a default: either way the macro is defined afterwards. */
    if (truth.negated && !truth.is_certain && next_line_defines(current_lexer(pp), truth.negated))
        truth.is_certain = true;
    if (!truth.is_certain)
        add_condition(pp, &conditional->tested, directive, &line);
    return_list(pp, line);
    return truth;
}

static bool between_declarations(const Preprocessor *pp)
{
    const Token *token = vec_last(&pp->output);
    /* An unknown macro on a line of its own, such as BEGIN_DECLS, starts no declaration. */
    if (pp->lacks_include && token_is_name(token) && token->flags & TOKEN_STARTS_LINE &&
        looks_like_macro(token) && token[-1].word != ',' && token[-1].word != '{')
        token--;
    unsigned last = token->word;
    bool in_list = last == ',' && pp->mark.braces > 0;
    bool ends_label = last == ':' && token[-1].word == WORD_ACCESS;
    return !pp->mark.parentheses &&
           (last == ';' || last == '{' || last == '}' || in_list || ends_label);
}

/* Returns whether the branch is read. */
static bool enter_branch(Preprocessor *pp, Conditional *conditional, Truth truth)
{
    conditional->tests_cxx |= truth.tests_cxx;
    if (!conditional->users_macro)
        conditional->users_macro = pp->users_macro;
    if (conditional->is_settled || (truth.is_certain && !truth.is_true))
        return false;
    bool likely = truth.is_true && !conditional->likely_taken;
    conditional->likely_taken |= likely;
    conditional->is_settled = truth.is_certain;
    conditional->is_undecided |= !truth.is_certain;
    if (!likely && !conditional->takes_all_branches)
        return false;
    conditional->start = pp->mark;
    pp->branch.is_beta |= truth.needs_beta;
    pp->branch.is_unlikely |= !likely;
    pp->branch.is_guess |= conditional->is_undecided && !conditional->takes_all_branches;
    if (conditional->is_undecided) {
        pp->last_region = (uint16_t)(pp->last_region % UINT16_MAX + 1);
        pp->branch.region = conditional->branch_region = pp->last_region;
        note_region(pp, conditional);
    }
    return true;
}

/* A branch that stops in mid-declaration cannot be followed by its alternative. */
static void leave_branch(Preprocessor *pp, Conditional *conditional, bool is_last)
{
    bool is_whole =
        (is_last || between_declarations(pp)) && pp->mark.braces == conditional->start.braces;
    if (!conditional->is_undecided || is_whole || !conditional->takes_all_branches)
        return;
    conditional->takes_all_branches = false;
    if (pp->branch.is_unlikely && !conditional->likely_taken) {
        pp->mark = conditional->start;
        pp->output.count = pp->mark.count;
    }
}

static void note_dead_name(Preprocessor *pp, const Token *token)
{
    if (!pp->reading->find_dead_names || !name_is_watched(pp, token->name))
        return;
    Location where = token_location(pp, token);
    map_add(pp->arena, &pp->unit->dead_names, token->name->text,
            arena_clone(pp->arena, &where, sizeof where));
}

/* The lexer is just past `#include`. */
static bool includes_standard_header(Preprocessor *pp)
{
    Lexer ahead = *current_lexer(pp);
    Tokens line = borrow_list(pp);
    lex_line(pp->arena, &ahead, &line);
    const char *name = spelled_header_name(pp->arena, line.items, line.count).text;
    return_list(pp, line);
    return name && is_standard_header(name);
}

static void note_newer_word(Preprocessor *pp, const Token *token)
{
    if (pp->follows_dead_define)
        map_put_number(pp->arena, &pp->unit->newer_words, token->name->text, 1);
    else if (token->kind == TOKEN_IDENTIFIER && (!token->word || token->word == WORD_OPERATOR))
        map_add(pp->arena, &pp->unit->newer_words, token->name->text, NULL);
    pp->follows_dead_define =
        token->kind == TOKEN_DIRECTIVE && token->name->directive == DIRECTIVE_DEFINE;
}

static void note_dead_token(void *context, const Token *token)
{
    Preprocessor *pp = context;
    bool is_public = current_file(pp)->source->is_public;
    bool is_include = token->kind == TOKEN_DIRECTIVE && token->name->directive == DIRECTIVE_INCLUDE;
    /* A branch for C++ that only has `extern "C" {`, or includes <cstdio>, declares nothing. */
    if (is_public && vec_last(&pp->conditionals)->tests_cxx)
        pp->unit->hides_cxx |= token->word == ';' || (is_include && !includes_standard_header(pp));
    pp->unit->guards_c_linkage |=
        is_public && token->kind == TOKEN_STRING && token_is(token, "\"C\"");
    if (vec_last(&pp->conditionals)->awaits_standard)
        note_newer_word(pp, token);
    if (token->kind != TOKEN_IDENTIFIER)
        return;
    note_dead_name(pp, token);
    /* The library may have been built with other macros. */
    if (is_public && pp->unit->outline.is_read)
        note_unread_name(pp, token, *current_lexer(pp)->at == '<');
}

static Token skip_branch(Preprocessor *pp)
{
    bool is_of_interest = pp->reading->find_dead_names || pp->unit->outline.is_read ||
                          vec_last(&pp->conditionals)->tests_cxx;
    Lexer start = *current_lexer(pp);
    Token end = lex_past_branch(current_lexer(pp), is_of_interest ? note_dead_token : NULL, pp);
    const Conditional *conditional = vec_last(&pp->conditionals);
    DeadBranch branch = {start, end.offset};
    /* Blanks may stand between the `#` and the name that ends the branch. */
    while (branch.end && start.text[branch.end] != '#')
        branch.end--;
    pp->unit->has_beta_inside |= conditional->tests_beta;
    if (conditional->users_macro && current_file(pp)->source->is_public && wants_digests(pp))
        vec_push(pp->arena, &pp->dead_branches, branch);
    if (conditional->tested_names.count && !conditional->is_undecided)
        digest_other_branch(pp, conditional, branch);
    return end;
}

static void end_conditional(Preprocessor *pp)
{
    const Conditional *conditional = vec_last(&pp->conditionals);
    OpenFile *file = vec_last(&pp->open_files);
    return_list(pp, read_line(pp));
    if (conditional->guard && !file->file->guard) {
        Lexer ahead = file->lexer;
        if (lex(&ahead).kind == TOKEN_END)
            file->file->guard = conditional->guard;
    }
    if (pp->reading->find_dead_names && conditional->users_macro && !conditional->guard)
        vec_push(pp->arena, &pp->unit->switched,
                 (SwitchedText){
                     file->file->source,
                     {conditional->origin.offset, (uint32_t)(file->lexer.at - file->lexer.text)},
                     conditional->users_macro});
    if (conditional->is_undecided && !conditional->takes_all_branches) {
        pp->doubt_next = true;
        note_guessed_conditional(pp, conditional);
    }
    /* Packing that an undecided branch sets is unknown, unless it pops back to a known one. */
    if (conditional->is_undecided && pp->pack != conditional->pack_before &&
        conditional->pack_before != PACK_UNKNOWN)
        pp->pack = PACK_UNKNOWN;
    pp->branch = conditional->outer;
    pp->conditionals.count--;
}

/* From an #elif, #else or #endif on to the next branch that is read. */
static void continue_conditional(Preprocessor *pp, Token directive)
{
    Conditional *conditional = vec_last(&pp->conditionals);
    for (; directive.kind != TOKEN_END && !pp->failed; directive = skip_branch(pp)) {
        if (directive.name->directive == DIRECTIVE_ENDIF) {
            end_conditional(pp);
            return;
        }
        if (conditional->seen_else)
            preprocessor_fail(pp, &directive, "#%s after #else", directive.name->text);
        conditional->seen_else = directive.word == WORD_ELSE;
        conditional->guard = NULL;
        pp->branch = conditional->outer;
        Truth truth = {.is_true = true, .is_certain = true};
        pp->users_macro = NULL;
        if (conditional->seen_else || conditional->is_settled)
            return_list(pp, read_line(pp));
        else
            truth = evaluate_condition(pp, &directive, conditional);
        if (conditional->is_undecided && truth.is_certain && truth.is_true &&
            !conditional->is_settled)
            add_condition(pp, &conditional->tested, &directive, NULL);
        if (enter_branch(pp, conditional, truth))
            return;
    }
}

static void begin_conditional(Preprocessor *pp, const Token *directive)
{
    Conditional conditional = {.origin = *directive,
                               .outer = pp->branch,
                               .region_before = pp->last_region,
                               .first_output = pp->output.count,
                               .pack_before = pp->pack,
                               .takes_all_branches = between_declarations(pp)};
    Truth truth = evaluate_condition(pp, directive, &conditional);
    OpenFile *file = vec_last(&pp->open_files);
    conditional.guard = file->has_tokens ? NULL : truth.negated;
    pp->unit->has_beta_inside |= conditional.tests_beta && !conditional.takes_all_branches;
    vec_push(pp->arena, &pp->conditionals, conditional);
    file->has_tokens = true;
    if (!enter_branch(pp, vec_last(&pp->conditionals), truth))
        continue_conditional(pp, skip_branch(pp));
}

bool handle_conditional(Preprocessor *pp, const Token *directive)
{
    if (opens_conditional(directive)) {
        begin_conditional(pp, directive);
        return true;
    }
    if (!ends_branch(directive))
        return false;
    if (pp->conditionals.count <= vec_last(&pp->open_files)->conditionals_before) {
        preprocessor_fail(pp, directive, "#%s without #if", directive->name->text);
        return true;
    }
    bool is_last = directive->name->directive == DIRECTIVE_ENDIF;
    if (!is_last || pp->branch.is_unlikely)
        leave_branch(pp, vec_last(&pp->conditionals), is_last);
    continue_conditional(pp, *directive);
    return true;
}
