/* Template arguments, spelled as the demangler would. The library's own templates get their
 * defaults, and an alias is replaced by what it stands for. So with
 *
 *     template <class T, int N = 4> struct Few;    template <class T> using Pairs = Few<T, 2>;
 *
 * `Few<int>` is `Few<int, 4>`, and `Pairs<long>` is `Few<long, 2>`. Either is worked out by reading
 * the template's tokens again, in a scope where each parameter means its argument. */
#include "cxx.h"

#include "abicheck/base/limits.h"

#include <inttypes.h>

/* Inside templates, substitution has a budget that grows with the unit. */
enum { DEEPEST_SUBSTITUTION = 8, FREE_SUBSTITUTIONS = 50000, TOKENS_FOR_ONE_MORE = 256 };

typedef struct Argument {
    TypeId type;
    Value value; /* if it has no type */
} Argument;

typedef VEC(Argument) Arguments;

static TokenRange copy_range(Parser *parser, Tokens *copy, TokenRange range, bool adds_angle)
{
    Names *names = parser->pp->names;
    Token margin = range.begin[-1];
    for (int i = 0; i < TOKEN_MARGIN; i++)
        vec_push(parser->arena, copy, margin);
    for (const Token *token = range.begin; token < range.end; token++)
        vec_push(parser->arena, copy, *token);
    margin.word = '>';
    margin.name = names->by_word['>'];
    if (adds_angle)
        vec_push(parser->arena, copy, margin);
    for (int i = 0; i < TOKEN_MARGIN; i++)
        vec_push(parser->arena, copy, end_token(names));
    return (TokenRange){copy->items + TOKEN_MARGIN, copy->items + copy->count - TOKEN_MARGIN};
}

TokenRange keep_tokens(Parser *parser, const Token *begin, const Token *end)
{
    size_t count = (size_t)(end - begin) + (size_t)2 * TOKEN_MARGIN;
    Tokens copy = {NEW_ARRAY(parser->pp->scratch, Token, count), 0, count};
    return copy_range(parser, &copy, (TokenRange){begin, end}, false);
}

TokenRange copy_inside_angles(Parser *parser, Tokens *copy, const Token *open, const Token *end)
{
    return copy_range(parser, copy, (TokenRange){open + 1, end - 1},
                      end[-1].word == WORD_SHIFT_RIGHT);
}

void note_template(Parser *parser, TypeId id, const Template *template)
{
    Preprocessor *pp = parser->pp;
    vec_reach(pp->scratch, &pp->templates, id);
    pp->templates.items[id] = template;
}

/* NULL if the name is to stay as written. So it does in the parameters of a template's functions:
 * those are never compared, and a library of templates has very many. */
static const Template *template_of(Parser *parser, const Binding *binding)
{
    Preprocessor *pp = parser->pp;
    if (!binding)
        return NULL;
    TypeId id = binding->type ? binding->type : binding->tag;
    const Template *template = vec_at(&pp->templates, id);
    bool is_worth_it =
        template && !pp->trial && !(parser->scope->is_template && parser->signature_depth) &&
        parser->substitution_depth < DEEPEST_SUBSTITUTION &&
        (!parser->scope->is_template ||
         parser->substitutions++ < FREE_SUBSTITUTIONS + pp->output.count / TOKENS_FOR_ONE_MORE);
    return is_worth_it ? template : NULL;
}

/* `bool()` is a function type. */
static bool is_number(Parser *parser, const Token *end, Value *value)
{
    bool is_function_type =
        end[-1].word == ')' && end[-2].word == '(' && starts_type(parser, parser->at);
    return !is_function_type && try_constant(parser, value) == end && value->is_certain &&
           !value->is_real;
}

static Argument read_argument(Parser *parser, Text *spelling, TokenRange range)
{
    const Token *start = parser->at = range.begin;
    Argument argument = {0};
    if (is_number(parser, range.end, &argument.value)) {
        if (range.end == start + 1 && (start->word == WORD_TRUE || start->word == WORD_FALSE))
            text_add(spelling, start->name->text);
        else
            text_printf(spelling, "%" PRId64, (int64_t)argument.value.bits);
        return argument;
    }
    size_t macros_before = parser->unknown_macros.count;
    Specifiers specifiers;
    Declarator declarator;
    parse_specifiers(parser, &specifiers);
    parse_declarator(parser, &specifiers, &declarator);
    parser->unknown_macros.count = macros_before;
    bool is_type = !parser->problem && parser->at == range.end && !declarator.name;
    parser->problem = NULL;
    argument.type = is_type
                        ? declarator.type
                        : type_unknown(parser->types, tokens_text(parser->arena, start, range.end));
    add_demangled(parser, spelling, argument.type);
    return argument;
}

/* Where the parser was, while it reads tokens from elsewhere. */
typedef struct Bookmark {
    const Token *at, *end;
    NameScope *scope;
} Bookmark;

static Bookmark turn_to(Parser *parser, TokenRange range, NameScope *scope)
{
    Bookmark mark = {parser->at, parser->end, parser->scope};
    parser->at = range.begin;
    parser->end = range.end;
    parser->scope = scope;
    parser->parameter_depth++;
    return mark;
}

static void turn_back(Parser *parser, Bookmark mark)
{
    parser->at = mark.at;
    parser->end = mark.end;
    parser->scope = mark.scope;
    parser->parameter_depth--;
    parser->problem = NULL;
}

static Arguments read_arguments(Parser *parser, Arena *scratch, Text *spelling, const Token *open,
                                const Token *end)
{
    Arguments arguments = {0};
    Tokens copy = borrow_list(parser->pp);
    TokenRange inside = copy_inside_angles(parser, &copy, open, end);
    NameScope *scope = parser->scope;
    Bookmark mark = turn_to(parser, inside, scope);
    for (const Token *start = inside.begin; start < inside.end && !parser->pp->failed;) {
        const Token *stop = token_after_expression(parser, start, ",");
        if (stop > start && spelling->length < LIMIT_NAME_BYTES) {
            text_add(spelling, start[-1].word == ',' ? ", " : "");
            Argument argument = read_argument(parser, spelling, (TokenRange){start, stop});
            if (scratch)
                vec_push(scratch, &arguments, argument);
        }
        start = stop + 1;
    }
    turn_back(parser, mark);
    return_list(parser->pp, copy);
    return arguments;
}

static void bind(Parser *parser, NameScope *scope, Name *name, Argument argument)
{
    Binding *binding = name ? declare_in(parser, scope, name) : &(Binding){0};
    binding->type = argument.type;
    if (!argument.type)
        binding->value = arena_clone(parser->arena, &argument.value, sizeof argument.value);
}

/* Adds the defaults to `spelling`. Returns NULL unless each parameter gets one argument. */
static NameScope *bind_all(Parser *parser, Text *spelling, const Template *template,
                           const Arguments *arguments)
{
    if (template->has_pack || arguments->count > template->parameters.count ||
        strstr(spelling->data, "..."))
        return NULL;
    NameScope *scope = scope_new(parser, template->scope, NULL);
    scope->is_template |= parser->scope->is_template;
    for (size_t i = 0; i < template->parameters.count; i++) {
        const TemplateParameter *parameter = &template->parameters.items[i];
        if (i < arguments->count) {
            bind(parser, scope, parameter->name, arguments->items[i]);
            continue;
        }
        if (!parameter->fallback.begin || spelling->length >= LIMIT_NAME_BYTES)
            return NULL;
        text_add(spelling, i ? ", " : "");
        Bookmark mark = turn_to(parser, parameter->fallback, scope);
        bind(parser, scope, parameter->name, read_argument(parser, spelling, parameter->fallback));
        turn_back(parser, mark);
    }
    return scope;
}

static TypeId read_aliased(Parser *parser, const Template *template, NameScope *scope)
{
    size_t macros_before = parser->unknown_macros.count;
    Bookmark mark = turn_to(parser, template->aliased, scope);
    TypeId type = parse_type_name(parser);
    bool is_whole = !parser->problem && parser->at == template->aliased.end;
    turn_back(parser, mark);
    parser->unknown_macros.count = macros_before;
    /* What `decltype` yields depends on the arguments, and its spelling does not show them. */
    const char *name = type_resolved(parser->types, type)->name;
    return is_whole && !(name && starts_with(name, "decltype")) ? type : NO_TYPE;
}

static TypeId chosen_by_condition(const Arguments *arguments)
{
    return arguments->count == 3 && !arguments->items[0].type
               ? arguments->items[arguments->items[0].value.bits ? 1 : 2].type
               : NO_TYPE;
}

TypeId add_template_arguments(Parser *parser, Text *spelling, const Binding *binding,
                              const Token *open, const Token *end)
{
    count_rereading(parser, open, (size_t)(end - open));
    if (parser->problem || !descend(parser))
        return NO_TYPE;
    const Template *template = template_of(parser, binding);
    bool is_condition = !parser->pp->options.keeps_names_as_written &&
                        has_word(" std::conditional std::conditional_t ", text_string(spelling));
    Arena scratch = {0};
    text_add_char(spelling, '<');
    Arguments arguments =
        read_arguments(parser, template || is_condition ? &scratch : NULL, spelling, open, end);
    TypeId meant = is_condition ? chosen_by_condition(&arguments) : NO_TYPE;
    parser->substitution_depth++;
    bool needs_scope =
        template && (template->aliased.begin || arguments.count < template->parameters.count);
    NameScope *scope = needs_scope ? bind_all(parser, spelling, template, &arguments) : NULL;
    if (scope && template->aliased.begin)
        meant = read_aliased(parser, template, scope);
    parser->substitution_depth--;
    text_add(spelling, ends_with(spelling->data, ">") ? " >" : ">");
    arena_release(&scratch);
    parser->depth--;
    return meant;
}
