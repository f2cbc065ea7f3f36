/* declarator: pointer* (name | "(" declarator ")")? ("[" size "]" | "(" parameters ")")*
 *
 * One pass lists the steps from the name outwards; the type is then built from the base inwards.
 * For `int *(*table[4])(void)` the steps are array, pointer, function, pointer. Applied to `int`
 * from the last to the first, they give an array of pointers to functions that return `int *`. */
#include "cxx/cxx.h"
#include "parser.h"

#include "abicheck/base/limits.h"

#include <string.h>

static void parse_steps(Parser *parser, Declarator *declarator);

static void skip_unknown_macros(Parser *parser, const Token *end)
{
    while (parser->at < end)
        parser->at = skip_unknown_macro(parser, parser->at, parser->at[1].word == '(');
}

/* As in `void *(ALLOC_SIZE(1) API_CALL *allocate)(size_t)`, when their header was not read. */
static bool skip_macros_before_star(Parser *parser)
{
    const Token *end = parser->at;
    while (token_is_name(end) && looks_like_macro(end))
        end = token_after_call(end);
    if (end == parser->at || end->word != '*')
        return false;
    skip_unknown_macros(parser, end);
    return true;
}

static unsigned parse_pointer_qualifiers(Parser *parser, Attributes *attributes)
{
    for (unsigned qualifiers = 0;;) {
        const Token *token = parser->at;
        if (accept_word(parser, WORD_CONST))
            qualifiers |= QUALIFIER_CONST;
        else if (accept_word(parser, WORD_VOLATILE))
            qualifiers |= QUALIFIER_VOLATILE;
        else if (accept_word(parser, WORD_ATOMIC))
            qualifiers |= QUALIFIER_ATOMIC;
        else if (parse_attributes(parser, attributes) || skip_macros_before_star(parser))
            continue;
        else if (token_is_name(token) && looks_like_macro(token) && token_is_name(token + 1) &&
                 !looks_like_macro(token + 1))
            parser->at = skip_unknown_macro(parser, token, false);
        else
            return qualifiers;
    }
}

const Token *token_after_member_pointer(const Token *token)
{
    if (token->word == WORD_SCOPE)
        token++;
    while (token_is_name(token)) {
        token = token_after_arguments(token);
        if (token->word != WORD_SCOPE)
            break;
        if ((++token)->word == '*')
            return token + 1;
    }
    return NULL;
}

static bool opens_inner_declarator(Parser *parser)
{
    const Token *next = parser->at + 1;
    if (parser->at->word != '(')
        return false;
    if (next->word == WORD_ATTRIBUTE) {
        next = token_after_group(next + 1);
        return next->word == '*' || (token_is_name(next) && !starts_type(parser, next));
    }
    if (next->word == '*' || next->word == '&' || next->word == WORD_AND || next->word == '(' ||
        next->word == WORD_NO_EFFECT || token_after_member_pointer(next))
        return true;
    if (!token_is_name(next) || starts_type(parser, next))
        return false;
    const Token *after = token_after_group(parser->at);
    return next[1].word == ')' || next[1].word == '(' || next[1].word == '[' || after->word == '(';
}

/* Most parameters end in a few stars and a name, which need none of the general machinery. */
static bool is_plain_declarator(const Token *token)
{
    while (token->word == '*')
        token++;
    return token->kind == TOKEN_IDENTIFIER && !token->word && !token->name->marker &&
           (token[1].word == ',' || token[1].word == ')');
}

/* Returns its type as written, and fills in its name and bound. */
static TypeId parse_parameter_declarator(Parser *parser, const Specifiers *specifiers,
                                         Member *parameter, bool *is_pack)
{
    if (!is_plain_declarator(parser->at)) {
        Declarator declarator;
        parse_declarator(parser, specifiers, &declarator);
        parameter->name = declarator.name ? declarator.name->name->text : NULL;
        parameter->bound_is_static = declarator.bound_is_static;
        *is_pack |= declarator.is_pack;
        return declarator.type;
    }
    TypeId type = apply_type_attributes(parser, specifiers->type, &specifiers->attributes);
    while (accept_word(parser, '*'))
        type = type_pointer(parser->types, type);
    parameter->name = parser->at++->name->text;
    return type;
}

static void parse_parameter(Parser *parser, bool *is_pack)
{
    parser->at += parser->pp->options.is_cxx && token_is(parser->at, "this");
    const Token *start = parser->at;
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers);
    Member read = {0};
    TypeId written = parse_parameter_declarator(parser, &specifiers, &read, is_pack);
    /* Not before: the declarator may have parameters of its own, which move the list. */
    Member *parameter = vec_extend(parser->arena, &parser->parameters);
    *parameter = (Member){.name = read.name, .where = here(parser, start)};
    const Type *array = type_resolved(parser->types, written);
    if (array->kind == TYPE_ARRAY && array->count <= UINT32_MAX)
        parameter->bound = (uint32_t)array->count;
    parameter->bound_is_static = read.bound_is_static && parameter->bound != 0;
    parameter->type = type_as_parameter(parser->types, written);
    if (accept_word(parser, '=')) {
        const Token *value = parser->at;
        parser->at = token_after_expression(parser, value, ",");
        note_cxx(parser, value - 1);
        note_client_code(parser, (ClientCode){.begin = value});
        parameter->default_value = tokens_text(parser->arena, value, parser->at);
    }
}

static Derivation parse_parameters(Parser *parser)
{
    Derivation step = {.type = {.kind = TYPE_FUNCTION}, .open = parser->at++};
    size_t first = parser->parameters.count;
    step.type.lacks_prototype = parser->at->word == ')' && !parser->pp->options.is_cxx;
    bool has_pack = false;
    parser->parameter_depth++;
    parser->signature_depth++;
    while (parser->at->word != ')' && !parser->problem) {
        if (parser->at->word != WORD_ELLIPSIS)
            parse_parameter(parser, &has_pack);
        step.type.is_variadic = accept_word(parser, WORD_ELLIPSIS);
        if (step.type.is_variadic || !accept_word(parser, ','))
            break;
        if (parser->parameters.count - first >= LIMIT_PARAMETERS)
            preprocessor_fail(parser->pp, step.open, "more than the limit of %d parameters",
                              LIMIT_PARAMETERS);
        if (parser->at->word == ')' || parser->pp->failed)
            syntax_error(parser, "a parameter");
    }
    parser->parameter_depth--;
    parser->signature_depth--;
    step.type.is_variadic |= has_pack;
    step.close = parser->at;
    expect_word(parser, ')', "`,` or `)`");
    size_t count = parser->parameters.count - first;
    if (count &&
        (count > 1 || type_resolve(parser->types, parser->parameters.items[first].type) != ID_VOID))
        type_set_members(parser->types, &step.type, parser->parameters.items + first, count);
    parser->parameters.count = first;
    step.type.layout_undetermined =
        !parser->problem && is_doubtful_between(step.open + 1, parser->at);
    return step;
}

static bool parse_member_mark(Parser *parser, Derivation *step, Declarator *declarator)
{
    const Token *token = parser->at;
    bool is_qualifier = token->word == WORD_CONST || token->word == WORD_VOLATILE;
    if (!is_qualifier && !parser->pp->options.is_cxx)
        return false;
    if (is_qualifier)
        step->type.qualifiers |= token->word == WORD_CONST ? QUALIFIER_CONST : QUALIFIER_VOLATILE;
    else if (token->word == '&' || token->word == WORD_AND)
        declarator->reference_qualifier = token;
    else if (token->kind == TOKEN_IDENTIFIER && token_is(token, "override"))
        declarator->says_override = true;
    else if (token->kind == TOKEN_IDENTIFIER && token_is(token, "final"))
        declarator->says_final = true;
    else
        return false;
    parser->at++;
    return true;
}

/* `override` and `final` would pass for the name that a declarator declares. */
static TypeId parse_trailing_result(Parser *parser, Declarator *declarator)
{
    if (!descend(parser))
        return NO_TYPE;
    Specifiers specifiers;
    Declarator result;
    parser->parameter_depth++;
    parse_specifiers(parser, &specifiers);
    parse_declarator(parser, &specifiers, &result);
    parser->parameter_depth--;
    parser->depth--;
    declarator->says_override |= same_string(result.own_name, "override");
    declarator->says_final |= same_string(result.own_name, "final");
    if (same_string(result.own_name, "requires") && !parser->problem)
        parser->at = result.name;
    return result.type;
}

/* What C++ allows after a parameter list. */
static void parse_function_tail(Parser *parser, Derivation *step, Declarator *declarator)
{
    for (;;) {
        if (accept_word(parser, WORD_NOEXCEPT) || accept_word(parser, WORD_THROW)) {
            const Token *operand = parser->at + 1;
            declarator->says_noexcept |=
                parser->at[-1].word == WORD_THROW
                    ? operand->word == ')'
                    : parser->at->word != '(' ||
                          (operand->word != WORD_FALSE && !token_is(operand, "0"));
            if (parser->at->word == '(')
                parser->at = token_after_group(parser->at);
        } else if (accept_word(parser, WORD_ARROW)) {
            step->type.target = parse_trailing_result(parser, declarator);
        } else if (!parse_member_mark(parser, step, declarator) &&
                   !parse_attributes(parser, &declarator->attributes)) {
            skip_constraint(parser);
            return;
        }
    }
}

static Derivation parse_array(Parser *parser)
{
    Derivation step = {.type = {.kind = TYPE_ARRAY, .count = COUNT_UNBOUNDED}};
    parser->at++;
    while (parser->at->word == WORD_STATIC ||
           (parser->at->word >= WORD_CONST && parser->at->word <= WORD_NO_EFFECT))
        step.bound_is_static |= parser->at++->word == WORD_STATIC;
    if (parser->at->word != ']') {
        const Token *bound = parser->at;
        Value count = parse_constant(parser, "");
        /* A parameter's first bound is no part of its type. */
        if (!count.is_certain &&
            (!parser->parameter_depth || bound[-2].word == ']' || bound[-2].word == ')'))
            add_residue(parser, bound, parser->at);
        step.type.count =
            count.is_certain && count.bits < COUNT_UNDETERMINED ? count.bits : COUNT_UNDETERMINED;
    }
    expect_word(parser, ']', "`]`");
    return step;
}

static void parse_name(Parser *parser, Declarator *declarator)
{
    if (parser->pp->options.is_cxx || parser->at[1].word == WORD_SCOPE) {
        parse_declarator_name(parser, declarator);
        return;
    }
    declarator->name = parser->at++;
    declarator->own_name = declarator->name->name->text;
}

/* `Color red(255, 0, 0);` declares no function. */
static bool opens_initializer(Parser *parser, const Declarator *declarator)
{
    const Token *first = parser->at + 1;
    const Token *end = NULL;
    if (!parser->pp->options.is_cxx || !declarator->name || parser->parameter_depth ||
        current_class(parser) || parser->at != declarator->name + 1)
        return false;
    if (first->kind != TOKEN_IDENTIFIER)
        return first->kind != TOKEN_PUNCTUATOR || first->word == '-' || first->word == '&';
    const Binding *binding = look_up_path(parser, first, &end);
    return first->word == WORD_TRUE || first->word == WORD_FALSE || (binding && binding->value);
}

static void parse_direct_steps(Parser *parser, Declarator *declarator)
{
    declarator->is_pack |= parser->scope->is_template && accept_word(parser, WORD_ELLIPSIS);
    if (opens_inner_declarator(parser)) {
        parser->at++;
        parse_steps(parser, declarator);
        expect_word(parser, ')', "`)`");
    } else if (token_is_name(parser->at) ||
               (parser->at->word == '~' && parser->pp->options.is_cxx)) {
        parse_name(parser, declarator);
    }
    for (;;) {
        parse_attributes(parser, &declarator->attributes);
        if (parser->at->word == '[') {
            vec_push(parser->arena, &parser->derivations, parse_array(parser));
        } else if (parser->at->word == '(' && !opens_initializer(parser, declarator)) {
            Derivation step = parse_parameters(parser);
            parse_function_tail(parser, &step, declarator);
            vec_push(parser->arena, &parser->derivations, step);
        } else {
            return;
        }
    }
}

static void parse_steps(Parser *parser, Declarator *declarator)
{
    if (!descend(parser))
        return;
    const char *outer_convention = declarator->attributes.convention;
    parse_pointer_qualifiers(parser, &declarator->attributes);
    unsigned word = parser->at->word;
    if (word == '*' || word == '&' || word == WORD_AND) {
        /* In `int (__stdcall *get(void))(int)` the convention is the pointee's, and not get's. */
        const char *convention = declarator->attributes.convention;
        declarator->attributes.convention = outer_convention;
        if (word != '*')
            note_cxx(parser, parser->at);
        parser->at++;
        unsigned qualifiers = parse_pointer_qualifiers(parser, &declarator->attributes);
        parse_steps(parser, declarator);
        *vec_extend(parser->arena, &parser->derivations) =
            (Derivation){.type = {.kind = word == '*' ? TYPE_POINTER : TYPE_REFERENCE,
                                  .count = word == WORD_AND ? REFERENCE_RVALUE : REFERENCE_LVALUE,
                                  .convention = convention == outer_convention ? NULL : convention,
                                  .qualifiers = (uint8_t)qualifiers}};
    } else if (token_after_member_pointer(parser->at)) {
        Derivation step = {.type = {.kind = TYPE_MEMBER_POINTER}};
        const Token *end = token_after_member_pointer(parser->at);
        step.type.target = type_resolve(parser->types, parse_qualified_type(parser));
        parser->at = parser->problem ? parser->at : end;
        step.type.qualifiers = (uint8_t)parse_pointer_qualifiers(parser, &declarator->attributes);
        parse_steps(parser, declarator);
        vec_push(parser->arena, &parser->derivations, step);
    } else {
        parse_direct_steps(parser, declarator);
    }
    parser->depth--;
}

static void skip_trailing_macros(Parser *parser, Attributes *attributes)
{
    const Token *token = parser->at;
    if (token->kind != TOKEN_IDENTIFIER && token->word != '[')
        return;
    while (token_is_name(token) && looks_like_macro(token) && !token->name->marker)
        token = token_after_call(token);
    /* Anything else after them suggests a missing semicolon. */
    if (token->word == WORD_ATTRIBUTE || word_is_one_of(token->word, ";,){=")) {
        attributes->has_unknown_macro |= token != parser->at;
        skip_unknown_macros(parser, token);
    }
    parse_attributes(parser, attributes);
}

static TypeId apply_step(Parser *parser, Derivation *step, TypeId base)
{
    TypeGraph *graph = parser->types;
    if (step->type.kind == TYPE_MEMBER_POINTER)
        return type_qualified(graph, type_member_pointer(graph, step->type.target, base),
                              step->type.qualifiers);
    /* A reference to a reference, as through a typedef, is an lvalue one if either is. */
    const Type *inner = type_resolved(graph, base);
    if (step->type.kind == TYPE_REFERENCE && inner->kind == TYPE_REFERENCE)
        return step->type.count == REFERENCE_RVALUE
                   ? base
                   : type_derived(graph, TYPE_REFERENCE, inner->target, REFERENCE_LVALUE);
    if (step->type.kind != TYPE_FUNCTION)
        return type_qualified(graph, type_derived(graph, step->type.kind, base, step->type.count),
                              step->type.qualifiers);
    step->type.target = type_unqualified(graph, step->type.target ? step->type.target : base);
    return type_add(graph, &step->type);
}

/* Only a caller knows how many variable arguments there are, so no callee can pop them. */
static const char *convention_of(const Type *function, const char *convention)
{
    bool callee_pops = convention && has_word(" stdcall fastcall thiscall ", convention);
    return function->is_variadic && callee_pops ? NULL : convention;
}

void parse_declarator(Parser *parser, const Specifiers *specifiers, Declarator *declarator)
{
    *declarator = (Declarator){.attributes = specifiers->attributes};
    size_t first = parser->derivations.count;
    parse_steps(parser, declarator);
    skip_trailing_macros(parser, &declarator->attributes);
    if (first < parser->derivations.count)
        declarator->bound_is_static = parser->derivations.items[first].bound_is_static;
    for (size_t i = first; i < parser->derivations.count; i++) {
        Derivation *step = &parser->derivations.items[i];
        if (step->type.kind == TYPE_FUNCTION) {
            step->type.convention = convention_of(&step->type, declarator->attributes.convention);
            step->type.layout_undetermined |=
                declarator->name && follows_unknown_text(declarator->name);
            declarator->parameters_open = step->open;
            declarator->parameters_close = step->close;
            break;
        }
    }
    for (size_t i = first + 1; i < parser->derivations.count; i++) {
        Type *type = &parser->derivations.items[i].type;
        const Type *pointer = &parser->derivations.items[i - 1].type;
        if (type->kind == TYPE_FUNCTION && pointer->convention)
            type->convention = convention_of(type, pointer->convention);
    }
    declarator->type = declarator->converts_to ? declarator->converts_to : specifiers->type;
    declarator->type = apply_type_attributes(parser, declarator->type, &declarator->attributes);
    while (parser->derivations.count > first)
        declarator->type = apply_step(
            parser, &parser->derivations.items[--parser->derivations.count], declarator->type);
}

TypeId parse_pointer_operators(Parser *parser, TypeId type)
{
    for (unsigned word; (word = parser->at->word) == '*' || word == '&' || word == WORD_AND;) {
        parser->at++;
        Derivation step = {
            .type = {.kind = word == '*' ? TYPE_POINTER : TYPE_REFERENCE,
                     .count = word == WORD_AND ? REFERENCE_RVALUE : REFERENCE_LVALUE}};
        type = apply_step(parser, &step, type);
        type =
            type_qualified(parser->types, type, parse_pointer_qualifiers(parser, &(Attributes){0}));
    }
    return type;
}

TypeId parse_type_name(Parser *parser)
{
    if (!descend(parser))
        return NO_TYPE;
    Specifiers specifiers;
    Declarator declarator;
    parse_specifiers(parser, &specifiers);
    parse_declarator(parser, &specifiers, &declarator);
    parser->depth--;
    return declarator.type;
}
