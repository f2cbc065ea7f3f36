/* declarator: pointer* (name | "(" declarator ")")? ("[" size "]" | "(" parameters ")")*
 *
 * One pass lists the steps from the name outwards; the type is then built from the base inwards.
 * For `int *(*table[4])(void)` the steps are array, pointer, function, pointer. Applied to `int`
 * from the last to the first, they give an array of pointers to functions that return `int *`. */
#include "parser.h"

#include "abicheck/model/spell.h"

static void parse_steps(Parser *parser, Declarator *declarator);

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
        else if (parse_attributes(parser, attributes))
            continue;
        else if (token_is_name(token) && looks_like_macro(token) &&
                 (token[1].word == '*' ||
                  (token_is_name(token + 1) && !looks_like_macro(token + 1))))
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
    if (next->word == '*' || next->word == '&' || next->word == '(' ||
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
                                         Member *parameter)
{
    if (!is_plain_declarator(parser->at)) {
        Declarator declarator;
        parse_declarator(parser, specifiers, &declarator);
        parameter->name = declarator.name ? declarator.name->name->text : NULL;
        parameter->bound_is_static = declarator.bound_is_static;
        return declarator.type;
    }
    TypeId type = apply_type_attributes(parser, specifiers->type, &specifiers->attributes);
    while (accept_word(parser, '*'))
        type = type_pointer(parser->types, type);
    parameter->name = parser->at++->name->text;
    return type;
}

static void parse_parameter(Parser *parser)
{
    const Token *start = parser->at;
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers);
    Member read = {.where = here(parser, start)};
    TypeId written = parse_parameter_declarator(parser, &specifiers, &read);
    const Type *array = type_resolved(parser->types, written);
    if (array->kind == TYPE_ARRAY && array->count <= UINT32_MAX)
        read.bound = (uint32_t)array->count;
    read.bound_is_static &= read.bound != 0;
    read.type = type_as_parameter(parser->types, written);
    Member *parameter = vec_extend(parser->arena, &parser->parameters);
    *parameter = read;
    if (accept_word(parser, '=')) {
        const Token *value = parser->at;
        parser->at = token_find(value, ",");
        parameter->default_value = tokens_text(parser->arena, value, parser->at);
    }
}

static Derivation parse_parameters(Parser *parser)
{
    Derivation step = {.type = {.kind = TYPE_FUNCTION}, .open = parser->at++};
    size_t first = parser->parameters.count;
    step.type.lacks_prototype = parser->at->word == ')' && !parser->pp->options.is_cxx;
    while (parser->at->word != ')' && !parser->problem) {
        if (parser->at->word != WORD_ELLIPSIS)
            parse_parameter(parser);
        step.type.is_variadic = accept_word(parser, WORD_ELLIPSIS);
        if (step.type.is_variadic || !accept_word(parser, ','))
            break;
        if (parser->parameters.count - first >= LIMIT_PARAMETERS)
            preprocessor_fail(parser->pp, step.open, "more than the limit of %d parameters",
                              LIMIT_PARAMETERS);
        if (parser->at->word == ')' || parser->pp->failed)
            syntax_error(parser, "a parameter");
    }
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

/* What C++ allows after a parameter list. */
static void parse_function_tail(Parser *parser, Derivation *step, Attributes *attributes)
{
    for (;;) {
        if (accept_word(parser, WORD_NOEXCEPT) || accept_word(parser, WORD_THROW)) {
            if (parser->at->word == '(')
                parser->at = token_after_group(parser->at);
        } else if (accept_word(parser, WORD_ARROW)) {
            step->type.target = parse_type_name(parser);
        } else if (!accept_word(parser, WORD_CONST) && !parse_attributes(parser, attributes)) {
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
        Value count = parse_constant(parser, "");
        step.type.count =
            count.is_certain && count.bits < COUNT_UNDETERMINED ? count.bits : COUNT_UNDETERMINED;
    }
    expect_word(parser, ']', "`]`");
    return step;
}

static void parse_name(Parser *parser, Declarator *declarator)
{
    declarator->name = parser->at++;
    while (parser->at->word == WORD_SCOPE && token_is_name(parser->at + 1)) {
        declarator->is_qualified_name = true;
        declarator->name = parser->at + 1;
        parser->at += 2;
    }
    if (declarator->name->word == WORD_OPERATOR && parser->pp->options.is_cxx)
        syntax_error(parser, "a C declaration");
}

static void parse_direct_steps(Parser *parser, Declarator *declarator)
{
    if (opens_inner_declarator(parser)) {
        parser->at++;
        parse_steps(parser, declarator);
        expect_word(parser, ')', "`)`");
    } else if (token_is_name(parser->at)) {
        parse_name(parser, declarator);
    }
    for (;;) {
        parse_attributes(parser, &declarator->attributes);
        if (parser->at->word == '[') {
            vec_push(parser->arena, &parser->derivations, parse_array(parser));
        } else if (parser->at->word == '(') {
            Derivation step = parse_parameters(parser);
            parse_function_tail(parser, &step, &declarator->attributes);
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
        parser->at++;
        unsigned qualifiers = parse_pointer_qualifiers(parser, &declarator->attributes);
        parse_steps(parser, declarator);
        *vec_extend(parser->arena, &parser->derivations) =
            (Derivation){.type = {.kind = word == '*' ? TYPE_POINTER : TYPE_REFERENCE,
                                  .convention = convention == outer_convention ? NULL : convention,
                                  .qualifiers = (uint8_t)qualifiers}};
    } else if (token_after_member_pointer(parser->at)) {
        Derivation step = {.type = {.kind = TYPE_UNKNOWN}, .open = parser->at};
        parser->at = token_after_member_pointer(step.open);
        step.close = parser->at - 1;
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
        token = token[1].word == '(' ? token_after_group(token + 1) : token + 1;
    /* Anything else after them suggests a missing semicolon. */
    if (token->word == WORD_ATTRIBUTE ||
        (token->word && token->word <= WORD_LAST_CHARACTER && strchr(";,){=", token->word))) {
        attributes->has_unknown_macro |= token != parser->at;
        while (parser->at < token)
            parser->at = skip_unknown_macro(parser, parser->at, parser->at[1].word == '(');
    }
    parse_attributes(parser, attributes);
}

/* The model has no such kind, so it is known by its spelling alone. */
static TypeId member_pointer_type(Parser *parser, const Derivation *step, TypeId member)
{
    const char *pointer = tokens_text(parser->arena, step->open, step->close + 1);
    TypeKind kind = type_at(parser->types, member)->kind;
    if (kind == TYPE_FUNCTION || kind == TYPE_ARRAY)
        pointer = arena_printf(parser->arena, "(%s)", pointer);
    const char *name = spell_declaration(parser->arena, parser->types, member, pointer);
    pass_over(parser->pp, step->open, "`%s`: a pointer to a member, known by name only", name);
    return type_unknown(parser->types, name);
}

static TypeId apply_step(Parser *parser, Derivation *step, TypeId base)
{
    TypeGraph *graph = parser->types;
    if (step->type.kind == TYPE_UNKNOWN)
        return type_qualified(graph, member_pointer_type(parser, step, base),
                              step->type.qualifiers);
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
            step->type.layout_undetermined |= declarator->name &&
                                              declarator->name->flags & TOKEN_DOUBTFUL &&
                                              !(declarator->name->flags & TOKEN_FROM_MACRO);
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
    declarator->type = apply_type_attributes(parser, specifiers->type, &declarator->attributes);
    while (parser->derivations.count > first)
        declarator->type = apply_step(
            parser, &parser->derivations.items[--parser->derivations.count], declarator->type);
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
