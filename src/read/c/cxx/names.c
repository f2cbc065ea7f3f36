/* qualified-name: "::"? (name arguments? "::")* (name arguments? | "~" name | operator-name) */
#include "cxx.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/cxx_name.h"

#include <inttypes.h>
#include <string.h>

/* The parser looks a few tokens ahead and back. */
enum { MARGIN = 4 };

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

/* The inside of [open, end), by itself, so that a `>>` at its end closes only what it should. */
static Tokens copy_arguments(Parser *parser, const Token *open, const Token *end)
{
    Names *names = &parser->pp->names;
    Tokens copy = borrow_list(parser->pp);
    Token margin = *open;
    for (int i = 0; i < MARGIN; i++)
        vec_push(parser->arena, &copy, margin);
    for (const Token *token = open + 1; token < end - 1; token++)
        vec_push(parser->arena, &copy, *token);
    margin.word = '>';
    margin.name = names->by_word['>'];
    if (end[-1].word == WORD_SHIFT_RIGHT)
        vec_push(parser->arena, &copy, margin);
    for (int i = 0; i < MARGIN; i++)
        vec_push(parser->arena, &copy, end_token(names));
    return copy;
}

/* The cursor is on the argument, which ends at `end`. */
static void add_argument(Parser *parser, Text *spelling, const Token *end)
{
    const Token *start = parser->at;
    Value value = {0};
    if (end == start + 1 && (start->word == WORD_TRUE || start->word == WORD_FALSE)) {
        text_add(spelling, start->name->text);
        return;
    }
    if (try_constant(parser, &value) == end && value.is_certain && !value.is_real) {
        text_printf(spelling, "%" PRId64, (int64_t)value.bits);
        return;
    }
    size_t macros_before = parser->unknown_macros.count;
    Specifiers specifiers;
    Declarator declarator;
    parse_specifiers(parser, &specifiers);
    parse_declarator(parser, &specifiers, &declarator);
    parser->unknown_macros.count = macros_before;
    if (!parser->problem && parser->at == end && !declarator.name)
        add_demangled(parser, spelling, declarator.type);
    else
        text_add(spelling, tokens_text(parser->arena, start, end));
}

static void add_arguments(Parser *parser, Text *spelling, const Token *open, const Token *end)
{
    const Token *at = parser->at;
    const Token *outer_end = parser->end;
    NameScope *scope = parser->scope;
    count_rereading(parser, open, (size_t)(end - open));
    if (parser->problem || !descend(parser))
        return;
    Tokens arguments = copy_arguments(parser, open, end);
    parser->end = arguments.items + arguments.count - MARGIN;
    parser->parameter_depth++;
    text_add_char(spelling, '<');
    for (const Token *start = arguments.items + MARGIN;
         start < parser->end && !parser->pp->failed;) {
        const Token *stop = token_after_expression(parser, start, ",");
        parser->at = start;
        if (stop > start && spelling->length < LIMIT_NAME_BYTES) {
            text_add(spelling, start[-1].word == ',' ? ", " : "");
            add_argument(parser, spelling, stop);
        }
        parser->problem = NULL;
        start = stop + 1;
    }
    text_add(spelling, ends_with(spelling->data, ">") ? " >" : ">");
    return_list(parser->pp, arguments);
    parser->at = at;
    parser->end = outer_end;
    parser->scope = scope;
    parser->parameter_depth--;
    parser->depth--;
}

/* The name under which a scope, a type or a template was declared; NULL for anything else. */
static const char *declared_name(Parser *parser, const Binding *binding)
{
    if (!binding || binding->scope)
        return binding ? binding->scope->name : NULL;
    TypeId type = binding->type ? binding->type : binding->tag;
    return type ? spell_demangled(parser, type) : NULL;
}

static void read_part(Parser *parser, QualifiedName *name, Text *spelling, bool is_first)
{
    const Token *part = name->last;
    if (is_first)
        name->binding = meaning_of(parser, part->name);
    else
        name->binding = name->owner ? find_in(parser, name->owner, part->name) : NULL;
    name->end = token_after_arguments(part);
    if (name->binding && name->binding->value)
        name->end = part + 1;
    const char *declared = name->has_arguments ? NULL : declared_name(parser, name->binding);
    /* Inside a specialization, its template's name alone means the specialization. */
    if (declared && name->end != part + 1)
        declared = without_template_arguments(parser->arena, declared);
    if (declared)
        spelling->length = 0;
    text_add(spelling, declared ? declared : part->name->text);
    if (name->end != part + 1) {
        name->has_arguments = true;
        add_arguments(parser, spelling, part + 1, name->end);
    }
}

QualifiedName read_qualified_name(Parser *parser, const Token *start)
{
    QualifiedName name = {.is_qualified = start->word == WORD_SCOPE};
    Text spelling = {.arena = parser->arena};
    name.owner = name.is_qualified ? parser->pp->global_scope : NULL;
    name.last = start + name.is_qualified;
    for (;;) {
        name.end = name.last;
        name.binding = NULL;
        if (!token_is_name(name.last) || name.last->word == WORD_OPERATOR)
            break;
        read_part(parser, &name, &spelling, !name.is_qualified);
        if (name.end->word != WORD_SCOPE || name.end[1].word == '*')
            break;
        text_add(&spelling, "::");
        name.owner = scope_of_binding(parser, name.binding);
        name.is_qualified = true;
        name.last = name.end + 1 + (name.end[1].word == WORD_TEMPLATE);
    }
    name.spelling = text_string(&spelling);
    return name;
}

const Binding *look_up_path(Parser *parser, const Token *start, const Token **end)
{
    const Token *part = start + (start->word == WORD_SCOPE);
    const Binding *binding = part == start ? meaning_of(parser, part->name)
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
            add_arguments(parser, &written, parser->at, end);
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
