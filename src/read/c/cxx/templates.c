/* template-declaration: "extern"? "template" ("<" parameters ">")? declaration
 *
 * A template is read once, with its parameters as unknown types. They are named by their places,
 * T1, T2 and so on, so that a declaration and its definition agree. */
#include "cxx.h"

#include "abicheck/base/limits.h"

#include <inttypes.h>

/* The name is the last word before the default, unless that word is the parameter's type. */
static const Token *parameter_name(const Token *start, const Token *end)
{
    const Token *name = NULL;
    for (const Token *token = start; token < end && token->word != '=';) {
        bool is_plain = token->kind == TOKEN_IDENTIFIER && !token->word;
        name = is_plain && token > start && token[-1].word != WORD_SCOPE ? token : NULL;
        token = token_is_name(token) ? token_after_arguments(token) : token_after_group(token);
    }
    return name;
}

static void declare_parameter(Parser *parser, const Token *start, const Token *end)
{
    static const Value unknown_value = {.width = 4};
    const Token *name = parameter_name(start, end);
    NameScope *scope = parser->scope;
    scope->template_parameters++;
    if (!name)
        return;
    bool is_type = start->word == WORD_TEMPLATE ||
                   ((start->word == WORD_CLASS || start->word == WORD_TYPENAME) &&
                    (name == start + 1 || name[-1].word == WORD_ELLIPSIS));
    Binding *binding = declare_in(parser, scope, name->name);
    if (is_type)
        binding->type = type_unknown(
            parser->types, arena_printf(parser->arena, "T%" PRIu32, scope->template_parameters));
    else
        binding->value = &unknown_value;
}

/* The cursor is on the `<`. */
static void parse_template_parameters(Parser *parser)
{
    const Token *end = token_after_angles(parser->at);
    if (!end) {
        syntax_error(parser, "`>`");
        return;
    }
    parser->scope = lens_new(parser, parser->scope);
    parser->scope->is_template |= end > parser->at + 2;
    parser->scope->specializes |= end == parser->at + 2;
    const Token *start = parser->at + 1;
    for (const Token *token = start; token < end && start < end - 1;) {
        const Token *next =
            token_is_name(token) ? token_after_arguments(token) : token_after_group(token);
        if (token->word == ',' || next >= end) {
            declare_parameter(parser, start, token);
            start = next;
        }
        token = next;
    }
    parser->at = end;
}

/* requires A<T> && (B<T> || C) */
static const Token *after_constraint(const Token *token)
{
    do {
        token++;
        while (token_is_name(token) && token_after_arguments(token)->word == WORD_SCOPE)
            token = token_after_arguments(token) + 1;
        token = token_is_name(token) ? token_after_arguments(token) : token_after_group(token);
    } while (token->word == WORD_AND || token->word == WORD_OR);
    return token;
}

void skip_constraint(Parser *parser)
{
    if (parser->pp->options.is_cxx && token_is(parser->at, "requires"))
        parser->at = after_constraint(parser->at);
}

/* The cursor is after `extern template`. */
static void parse_instance(Parser *parser)
{
    const Token *start = parser->at;
    if (start->word == WORD_CLASS || start->word == WORD_STRUCT || start->word == WORD_UNION) {
        parser->at++;
        parse_attributes(parser, &(Attributes){0});
        if (token_is_name(parser->at) && token_is_name(parser->at + 1))
            parser->at = skip_unknown_macro(parser, parser->at, false);
        QualifiedName name = read_qualified_name(parser, parser->at);
        if (name.end->word == ';' && !parser->problem) {
            outline_instance(parser, name.spelling, NO_TYPE, name.last);
            parser->at = name.end + 1;
            return;
        }
        parser->at = parser->problem ? parser->at : start;
    }
    Specifiers specifiers;
    Declarator declarator;
    parse_specifiers(parser, &specifiers);
    parse_declarator(parser, &specifiers, &declarator);
    if (!declarator.name)
        syntax_error(parser, "a name to declare");
    expect_word(parser, ';', "`;`");
    if (!parser->problem)
        outline_instance(parser, signature_of(parser, &declarator, false), declarator.type,
                         declarator.name);
}

static void parse_templated(Parser *parser, RecordBody *body)
{
    const Token *start = parser->at;
    if (start->word == WORD_USING && token_is_name(start + 1)) {
        const char *name = qualify(parser, parser->scope, start[1].name->text);
        declare_in(parser, home_scope(parser), start[1].name)->type =
            type_unknown(parser->types, name);
        parser->at = declaration_end(start);
    } else if (token_is(start, "concept")) {
        parser->at = declaration_end(start);
    } else if (body) {
        parse_member_of_class(body, start);
    } else {
        parse_declaration(parser);
    }
}

void parse_template(Parser *parser, RecordBody *body)
{
    const Token *start = parser->at;
    NameScope *outer = parser->scope;
    size_t first_residue = parser->residues.count;
    bool is_extern = accept_word(parser, WORD_EXTERN);
    note_cxx(parser, start);
    if (!here(parser, start).file->is_public) {
        parser->at = declaration_end(start);
    } else if (parser->at[1].word != '<') {
        /* Without `extern`, each client makes the instance itself. */
        parser->at = is_extern ? parser->at + 1 : declaration_end(start);
        if (is_extern)
            parse_instance(parser);
    } else {
        for (unsigned depth = 0; depth < LIMIT_NESTING && accept_word(parser, WORD_TEMPLATE);
             depth++) {
            parse_template_parameters(parser);
            skip_constraint(parser);
        }
        parse_templated(parser, body);
    }
    parser->scope = outer;
    /* No member template takes room or a slot. */
    parser->residues.count = first_residue;
    if (!parser->problem)
        return;
    const Token *end = declaration_end(start);
    pass_over(parser->pp, start, "`%s`: a template that cannot be parsed",
              excerpt(parser, start, end));
    note_unread(parser, start, end);
    if (!body)
        digest_declaration(parser, first_residue, start, end);
    skip_declaration(parser, start, end);
}
