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

/* `class T`, or a concept and a name, as in `std::integral T`. */
static bool declares_type(Parser *parser, const Token *start, const Token *name)
{
    if (start->word == WORD_CLASS || start->word == WORD_TYPENAME)
        return name == start + 1 || name[-1].word == WORD_ELLIPSIS;
    return start->word == WORD_TEMPLATE ||
           (token_is_name(start) && !starts_type(parser, start) && name[-1].word != WORD_AUTO &&
            name[-1].word != '*' && name[-1].word != '&');
}

static void declare_parameter(Parser *parser, const Token *start, const Token *end)
{
    static const Value unknown_value = {.width = 4};
    const Token *equals = token_after_expression(parser, start, ",=");
    const Token *name = parameter_name(start, equals);
    NameScope *scope = parser->scope;
    Template *template = scope->template;
    TemplateParameter parameter = {.name = name ? name->name : NULL};
    if (equals + 1 < end && !parser->pp->trial && !parser->pp->options.keeps_names_as_written)
        parameter.fallback = keep_tokens(parser, equals + 1, end);
    template->has_default |= parameter.fallback.begin != NULL;
    template->has_pack |= (name ? name : equals)[-1].word == WORD_ELLIPSIS;
    vec_push(parser->pp->scratch, &template->parameters, parameter);
    scope->template_parameters++;
    if (!name)
        return;
    bool is_type = declares_type(parser, start, name);
    Binding *binding = declare_in(parser, scope, name->name);
    if (is_type)
        binding->type = type_unknown(
            parser->types, arena_printf(&parser->passing, "T%" PRIu32, scope->template_parameters));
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
    Template template = {.scope = parser->scope};
    parser->scope = lens_new(parser, parser->scope);
    parser->scope->template = arena_clone(parser->pp->scratch, &template, sizeof template);
    parser->scope->is_template |= end > parser->at + 2;
    parser->scope->specializes |= end == parser->at + 2;
    Tokens copy = borrow_list(parser->pp);
    TokenRange inside = copy_inside_angles(parser, &copy, parser->at, end);
    for (const Token *start = inside.begin, *stop; start < inside.end; start = stop + 1) {
        stop = start->word == WORD_TEMPLATE && token_after_angles(start + 1)
                   ? token_after_angles(start + 1)
                   : start;
        stop = token_after_expression(parser, stop, ",");
        if (stop > start)
            declare_parameter(parser, start, stop);
    }
    return_list(parser->pp, copy);
    parser->at = end;
}

/* requires A<T> && (B<T> || C) */
static const Token *after_constraint(const Token *token)
{
    do {
        token++;
        if (token_is(token, "requires"))
            token = token_after_call(token);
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
            outline_instance(parser, arena_string(parser->arena, name.spelling), NO_TYPE,
                             name.last);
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

/* Where a use of it cannot be substituted, it is compared as it is written, like a class template.
 */
static void parse_alias_template(Parser *parser, const Token *name, const Token *end)
{
    const char *full_name = qualify(parser, parser->scope, name->name->text);
    TypeId id = type_unknown(parser->types, full_name);
    const Token *equals = token_find(name, "=;");
    Template *template = parser->scope->template;
    if (equals->word == '=' && end[-1].word == ';' && template && !parser->pp->trial &&
        !parser->pp->options.keeps_names_as_written) {
        parser->at = equals + 1;
        TypeId target = parse_type_name(parser);
        if (parser->problem || parser->at != end - 1)
            target = type_unknown(parser->types, tokens_text(parser->arena, equals + 1, end - 1));
        skip_declaration(parser, name, end);
        type_add(parser->types, &(Type){.kind = TYPE_TYPEDEF,
                                        .name = full_name,
                                        .target = target,
                                        .where = here(parser, name),
                                        .visibility = VISIBILITY_PUBLIC,
                                        .is_private = is_private_here(parser),
                                        .is_template = true});
        template->aliased = keep_tokens(parser, equals + 1, end - 1);
        note_template(parser, id, template);
    }
    declare_in(parser, home_scope(parser), name->name)->type = id;
    parser->at = end;
}

static void parse_templated(Parser *parser, RecordBody *body)
{
    const Token *start = parser->at;
    if (start->word == WORD_USING && token_is_name(start + 1)) {
        parse_alias_template(parser, start + 1, declaration_end(start));
    } else if (token_is(start, "concept")) {
        parser->at = token_find(start, ";");
        accept_word(parser, ';');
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
    if (!is_in_public_file(parser, start)) {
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
    /* Of all templates only a function ends in a brace, and clients compile that themselves. */
    if (!body && end[-1].word != '}')
        digest_declaration(parser, first_residue, start, end);
    skip_declaration(parser, start, end);
}
