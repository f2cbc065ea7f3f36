/* Calls of the `constexpr` functions that are one `return` of a number, as in
 *
 *     constexpr unsigned bit(int n) { return 1u << n; }     constexpr unsigned wide = bit(4);
 *
 * The expression's tokens are kept, and evaluated in a scope where each parameter is a constant.
 * Any other function, an overloaded one and one that calls itself have no known value. */
#include "cxx.h"

#include "abicheck/base/limits.h"

enum { MOST_ARGUMENTS = 16 };

struct Formula {
    const Token *expression; /* ends in `;`; NULL if the function cannot be evaluated */
    const Type *function;
    NameScope *scope;
    Value *arguments; /* which the parameters' names are bound to */
    bool is_running;
};

static bool is_number(const Parser *parser, TypeId id)
{
    TypeKind kind = type_resolved(parser->types, id)->kind;
    return kind == TYPE_INTEGER || kind == TYPE_ENUM || kind == TYPE_FLOAT;
}

static bool works_on_numbers(const Parser *parser, const Type *function)
{
    for (uint32_t i = 0; i < function->member_count; i++)
        if (!is_number(parser, function->members[i].type))
            return false;
    return function->member_count <= MOST_ARGUMENTS && is_number(parser, function->target);
}

void note_formula(Parser *parser, const Specifiers *specifiers, const Declarator *declarator,
                  const Token *body)
{
    if (!specifiers->is_constexpr || !parser->pp->options.is_cxx || specifiers->is_friend ||
        !token_is_name(declarator->name) || declarator->name->word == WORD_OPERATOR)
        return;
    const Type *function = type_resolved(parser->types, declarator->type);
    const Class *class = current_class(parser);
    if (class && !specifiers->is_static)
        return;
    Binding *binding = declare_in(parser, home_scope(parser), declarator->name->name);
    bool is_overloaded = binding->formula != NULL;
    Formula *formula = binding->formula = NEW(parser->arena, Formula);
    if (is_overloaded || parser->scope->is_template || declarator->name->region ||
        !works_on_numbers(parser, function) || body->word != '{' || body[1].word != WORD_RETURN ||
        token_find(body + 2, ";") + 2 != parser->at)
        return;
    *formula = (Formula){.expression = keep_tokens(parser, body + 2, parser->at).begin,
                         .function = function,
                         .scope = scope_new(parser, parser->scope, NULL),
                         .arguments = NEW_ARRAY(parser->arena, Value, function->member_count)};
    for (uint32_t i = 0; i < function->member_count; i++) {
        const char *name = function->members[i].name;
        if (name)
            declare_in(parser, formula->scope, name_of_string(parser->pp->names, name))->value =
                &formula->arguments[i];
    }
}

/* The cursor is on the `(`. */
static bool read_arguments(Evaluator *evaluator, const Type *function, Value *arguments)
{
    if (!function->member_count)
        evaluator->at++;
    for (uint32_t i = 0; i < function->member_count; i++) {
        if (evaluator->failed || evaluator->at->word != (i ? ',' : '('))
            return false;
        evaluator->at++;
        arguments[i] =
            value_cast(evaluator->context, function->members[i].type, evaluate(evaluator));
    }
    return !evaluator->failed && evaluator->at->word == ')';
}

Value call_formula(Evaluator *evaluator, Formula *formula)
{
    Parser *parser = evaluator->context;
    Value arguments[MOST_ARGUMENTS];
    if (!formula->expression || formula->is_running || evaluator->depth > LIMIT_NESTING ||
        !take_search_step(parser) || !read_arguments(evaluator, formula->function, arguments)) {
        evaluator->failed = true;
        return integer_value(0, 4, false);
    }
    for (uint32_t i = 0; i < formula->function->member_count; i++)
        formula->arguments[i] = arguments[i];
    const Token *after_call = evaluator->at + 1;
    NameScope *caller = parser->scope;
    parser->scope = formula->scope;
    formula->is_running = true;
    evaluator->at = formula->expression;
    Value result = evaluate(evaluator);
    evaluator->failed |= evaluator->at->word != ';';
    formula->is_running = false;
    parser->scope = caller;
    evaluator->at = after_call;
    return value_cast(parser, formula->function->target, result);
}
