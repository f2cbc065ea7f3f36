/* qualified-name: "::"? (name arguments? "::")* (name arguments? | "~" name | operator-name) */
#include "cxx.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/cxx_name.h"

#include <inttypes.h>
#include <string.h>

const Token *token_after_expression(Parser *parser, const Token *token, const char *stops)
{
    if (!parser->pp->options.is_cxx)
        return token_find(token, stops);
    while (token_find(token, stops) != token) {
        const Token *stop = token_find(token, stops);
        while (token < stop) {
            bool may_be_template = token_is_name(token) && token[1].word == '<' &&
                                   !meaning_of(parser, token->name)->value;
            token = may_be_template ? token_after_arguments(token) : token_after_group(token);
        }
    }
    return token;
}

/* The name under which a scope, a type or a template was declared; NULL for anything else. */
static const char *declared_name(Parser *parser, const Binding *binding)
{
    if (!binding || binding->scope)
        return binding ? binding->scope->name : NULL;
    TypeId type = binding->type ? binding->type : binding->tag;
    return type ? spell_demangled(parser, type) : NULL;
}

static const Binding *first_meaning(Parser *parser, const Token *name)
{
    return name[1].word == WORD_SCOPE ? meaning_as_scope(parser, name->name)
                                      : meaning_of(parser, name->name);
}

/* The name goes on as if the type had been written. */
static void take_for_type(Parser *parser, QualifiedName *name, Text *spelling, TypeId type)
{
    bool is_trait = starts_with(spelling->data, "std::conditional<");
    if (is_trait && (name->end->word != WORD_SCOPE || !token_is(name->end + 1, "type")))
        return;
    name->end += is_trait ? 2 : 0;
    name->meant = type;
    name->binding = NULL;
    spelling->length = 0;
    add_demangled(parser, spelling, type);
    name->has_arguments = strchr(spelling->data, '<') != NULL;
}

static void read_part(Parser *parser, QualifiedName *name, Text *spelling, bool is_first)
{
    const Token *part = name->last;
    if (is_first)
        name->binding = first_meaning(parser, part);
    else
        name->binding = name->owner ? find_in(parser, name->owner, part->name) : NULL;
    name->end = token_after_arguments(part);
    if (name->binding && name->binding->value)
        name->end = part + 1;
    const char *declared = name->has_arguments ? NULL : declared_name(parser, name->binding);
    /* Inside a specialization, its template's name alone means the specialization. */
    if (declared && name->end != part + 1)
        declared = without_template_arguments(&parser->passing, declared);
    if (declared)
        spelling->length = 0;
    text_add(spelling, declared ? declared : part->name->text);
    if (name->end == part + 1)
        return;
    /* Of a member of an instance, the parameters of the template around it are unknown. */
    const Binding *template = name->has_arguments ? NULL : name->binding;
    name->has_arguments = true;
    TypeId meant = add_template_arguments(parser, spelling, template, part + 1, name->end);
    if (meant)
        take_for_type(parser, name, spelling, meant);
}

QualifiedName read_qualified_name(Parser *parser, const Token *start)
{
    QualifiedName name = {.is_qualified = start->word == WORD_SCOPE};
    Text spelling = {.arena = &parser->passing};
    name.owner = name.is_qualified ? parser->pp->global_scope : NULL;
    name.last = start + name.is_qualified;
    for (;;) {
        name.end = name.last;
        name.binding = NULL;
        name.meant = NO_TYPE;
        if (!token_is_name(name.last) || name.last->word == WORD_OPERATOR)
            break;
        read_part(parser, &name, &spelling, !name.is_qualified);
        if (name.end->word != WORD_SCOPE || name.end[1].word == '*')
            break;
        text_add(&spelling, "::");
        name.owner =
            name.meant ? scope_of_type(parser, name.meant) : scope_of_binding(parser, name.binding);
        name.is_qualified = true;
        name.last = name.end + 1 + (name.end[1].word == WORD_TEMPLATE);
    }
    name.spelling = text_string(&spelling);
    return name;
}

const Binding *look_up_path(Parser *parser, const Token *start, const Token **end)
{
    const Token *part = start + (start->word == WORD_SCOPE);
    const Binding *binding = part == start ? first_meaning(parser, part)
                                           : find_in(parser, parser->pp->global_scope, part->name);
    for (; part[1].word == WORD_SCOPE && token_is_name(part + 2); part += 2) {
        NameScope *owner = scope_of_binding(parser, binding);
        binding = owner ? find_in(parser, owner, part[2].name) : NULL;
    }
    *end = part + (part->kind != TOKEN_END);
    return binding;
}

TypeId parse_qualified_type(Parser *parser)
{
    const Token *start = parser->at;
    QualifiedName name = read_qualified_name(parser, start);
    note_cxx(parser, start);
    if (name.end == name.last || parser->problem) {
        syntax_error(parser, "a name");
        return NO_TYPE;
    }
    parser->at = name.end;
    if (name.meant)
        return name.meant;
    TypeId known = name.binding && !name.has_arguments ? type_of_binding(parser, name.binding) : 0;
    /* The standard library has C's integer types too. */
    const Token *first = start + (start->word == WORD_SCOPE);
    bool is_from_c = name.last == first || (token_is(first, "std") && name.last == first + 2);
    if (!known && is_from_c && !name.has_arguments)
        known = global_type_named(parser, name.last->name);
    return known ? known : type_unknown(parser->types, name.spelling);
}

/* The cursor is after `operator`. Sets the result type of a conversion. */
static const char *parse_operator_name(Parser *parser, Declarator *declarator)
{
    const Token *start = parser->at;
    if (start->kind == TOKEN_IDENTIFIER && !token_is(start, "new") && !token_is(start, "delete")) {
        Specifiers specifiers;
        parser->parameter_depth++;
        parse_specifiers(parser, &specifiers);
        parser->parameter_depth--;
        declarator->converts_to = parse_pointer_operators(parser, specifiers.type);
        return arena_printf(parser->arena, "operator %s",
                            spell_demangled(parser, declarator->converts_to));
    }
    if (start->kind == TOKEN_END)
        return "operator";
    parser->at = token_after_group(start);
    bool has_second_token = start->kind == TOKEN_STRING || start->word == WORD_ARROW ||
                            start->word == WORD_AT_MOST || start->kind == TOKEN_IDENTIFIER;
    if (has_second_token && parser->at->word != '(' && parser->at->word != '<')
        parser->at = token_after_group(parser->at);
    if (start->kind == TOKEN_STRING)
        return arena_printf(parser->arena, "operator\"\" %s", parser->at[-1].name->text);
    return arena_printf(parser->arena, "operator%s%s", start->kind == TOKEN_IDENTIFIER ? " " : "",
                        tokens_text(parser->arena, start, parser->at));
}

void parse_declarator_name(Parser *parser, Declarator *declarator)
{
    const Token *start = parser->at;
    bool is_plain = token_is_name(start) && start->word != WORD_OPERATOR &&
                    start[1].word != WORD_SCOPE && start[1].word != '<';
    if (is_plain) {
        declarator->name = parser->at++;
        declarator->own_name = start->name->text;
        return;
    }
    QualifiedName name = read_qualified_name(parser, start);
    if (parser->problem)
        return;
    note_cxx(parser, start);
    declarator->name = name.last;
    declarator->is_qualified_name = name.is_qualified;
    declarator->own_name = name.last->name->text;
    parser->at = name.end;
    if (name.owner)
        parser->scope = lens_new(parser, name.owner);
    Text written = {.arena = parser->arena};
    if (name.end != name.last) {
        /* A constructor's name means its class, which is not how the demangler has it. */
        const char *scope = name.owner && !name.has_arguments ? name.owner->name : NULL;
        text_add(&written,
                 scope ? qualify(parser, name.owner, declarator->own_name) : name.spelling);
    } else if (accept_word(parser, WORD_OPERATOR)) {
        declarator->own_name = parse_operator_name(parser, declarator);
        text_printf(&written, "%s%s", name.spelling, declarator->own_name);
        const Token *end = parser->at->word == '<' ? token_after_angles(parser->at) : NULL;
        if (end) {
            text_add(&written, ends_with(written.data, "<") ? " " : "");
            add_template_arguments(parser, &written, NULL, parser->at, end);
            parser->at = parser->problem ? parser->at : end;
        }
    } else if (accept_word(parser, '~') && token_is_name(parser->at)) {
        declarator->own_name = arena_printf(parser->arena, "~%s", parser->at->name->text);
        text_printf(&written, "%s%s", name.spelling, declarator->own_name);
        parser->at = token_after_arguments(parser->at);
    } else {
        syntax_error(parser, "a name");
    }
    if (name.is_qualified || strlen(text_string(&written)) > strlen(declarator->own_name))
        declarator->written_name = text_string(&written);
}

bool starts_special_member(const Parser *parser, const Token *token)
{
    const Class *class = current_class(parser);
    const char *owner = class ? class->own_name : NULL;
    for (token += token->word == WORD_SCOPE;
         token_is_name(token) && token->word != WORD_OPERATOR;) {
        const Token *after = token_after_arguments(token);
        if (after->word != WORD_SCOPE) {
            /* But `node (*next)(void);` is a field. */
            return same_string(token->name->text, owner) && after->word == '(' &&
                   after[1].word != '*' && after[1].word != '&' &&
                   !token_after_member_pointer(after + 1);
        }
        owner = token->name->text;
        token = after + 1;
    }
    return token->word == '~' || token->word == WORD_OPERATOR;
}
