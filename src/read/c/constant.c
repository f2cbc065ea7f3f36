/* The operands that C's constant expressions have beyond those of #if. */
#include "cxx/cxx.h"
#include "parser.h"

#include "abicheck/base/limits.h"

#include <string.h>

static Value size_value(const Parser *parser, uint64_t size, bool is_known)
{
    Value value = integer_value(size, parser->types->target->processor->pointer_size, true);
    value.is_certain = is_known;
    return value;
}

Value value_cast(const Parser *parser, TypeId id, Value operand)
{
    const Type *type = type_resolved(parser->types, id);
    Extent extent = type_extent(parser->types, id);
    if (type->kind == TYPE_FLOAT)
        return value_as_real(operand, (unsigned)extent.size);
    if (type_resolve(parser->types, id) == ID_BOOL)
        operand = (Value){.bits = value_is_true(operand), .is_certain = operand.is_certain};
    bool is_scalar =
        type->kind == TYPE_INTEGER || type->kind == TYPE_ENUM || type->kind == TYPE_POINTER;
    operand.is_certain &= is_scalar && extent.is_known;
    return value_converted(operand, is_scalar && extent.size ? (unsigned)extent.size : 8,
                           !type->is_signed);
}

/* The cursor is on the opening bracket. */
static TypeId bracketed_type(Evaluator *evaluator, unsigned close)
{
    Parser *parser = evaluator->context;
    parser->at = evaluator->at + 1;
    TypeId type = parse_type_name(parser);
    evaluator->failed |= parser->problem || !accept_word(parser, close);
    evaluator->at = parser->at;
    return type;
}

static Value string_size(const Parser *parser, const char *spelling)
{
    Text bytes = {.arena = parser->arena};
    literal_bytes(&bytes, spelling);
    char prefix = *wide_prefix(spelling);
    size_t unit = prefix ? 4 : 1;
    if (prefix == 'L')
        unit = parser->types->target->wchar_size;
    else if (prefix == 'u')
        unit = 2;
    /* Beyond ASCII, the count depends on the encoding. */
    bool is_known = !strstr(spelling, "\\u") && !strstr(spelling, "\\U");
    for (const char *c = spelling; *c && unit > 1; c++)
        is_known &= (unsigned char)*c < 0x80;
    return size_value(parser, (bytes.length + 1) * unit, is_known);
}

/* Our <windows.h> has few of the real one's constants. */
static bool may_lack_macros(Parser *parser)
{
    return parser->pp->lacks_include ||
           (parser->types->target->system == SYSTEM_WINDOWS &&
            name_of_string(parser->pp->names, "_WINDOWS_")->binding.macro);
}

static Value measure(Evaluator *evaluator, unsigned word)
{
    Parser *parser = evaluator->context;
    const Token *open = evaluator->at;
    TypeId type = NO_TYPE;
    if (open->word == '(' && starts_type(parser, open + 1)) {
        type = bracketed_type(evaluator, ')');
    } else {
        const Token *operand = open + (open->word == '(');
        evaluator->at = token_after_group(open);
        bool stands_alone = evaluator->at == (open == operand ? open + 1 : open + 3);
        if (stands_alone && operand->kind == TOKEN_STRING && word == WORD_SIZEOF)
            return string_size(parser, operand->name->text);
        Value number = {0};
        if (stands_alone && operand->kind == TOKEN_NUMBER &&
            number_value(evaluator, operand->name->text, &number) && !number.is_real)
            type = type_integer(parser->types, number.width, !number.is_unsigned);
        else if (stands_alone)
            type = meaning_of(parser, operand->name)->object;
    }
    Extent extent = type_extent(parser->types, type);
    TypeId element = type_element(parser->types, type);
    const Type *part = type_resolved(parser->types, element);
    element = part->kind == TYPE_COMPLEX ? part->target : element;
    TypeKind kind = type_resolved(parser->types, element)->kind;
    /* GNU's __alignof__ gives the preferred alignment, which on i386 exceeds the needed one. */
    if (word == WORD_GNU_ALIGNOF && type_extent(parser->types, element).size == 8 &&
        (kind == TYPE_INTEGER || kind == TYPE_FLOAT || kind == TYPE_ENUM) && extent.align < 8)
        extent.align = 8;
    return size_value(parser, word == WORD_SIZEOF ? extent.size : extent.align, extent.is_known);
}

static TypeId find_field(Parser *parser, const Type *record, const char *name, uint64_t *offset,
                         unsigned depth)
{
    bool searchable =
        type_is_record(record) && !record->layout_undetermined && depth < LIMIT_NESTING;
    for (uint32_t i = 0;
         searchable && i < record->member_count && parser->fields_searched++ < LIMIT_SEARCH_STEPS;
         i++) {
        const Member *member = &record->members[i];
        TypeId found = same_string(member->name, name) ? member->type : NO_TYPE;
        if (!member->name)
            found = find_field(parser, type_resolved(parser->types, member->type), name, offset,
                               depth + 1);
        if (found) {
            *offset += member->bit_offset / 8;
            return found;
        }
    }
    return NO_TYPE;
}

static Value offset_of(Evaluator *evaluator)
{
    const TypeGraph *graph = ((Parser *)evaluator->context)->types;
    const Token *end = token_after_group(evaluator->at);
    TypeId type = bracketed_type(evaluator, ',');
    uint64_t offset = 0;
    while (!evaluator->failed && evaluator->at + 1 < end) {
        const Token *token = evaluator->at++;
        if (token_is_name(token)) {
            type = find_field(evaluator->context, type_resolved(graph, type), token->name->text,
                              &offset, 0);
        } else if (token->word == '[') {
            Value index = evaluate(evaluator);
            type = index.is_certain ? type_resolved(graph, type)->target : NO_TYPE;
            offset += index.bits * type_extent(graph, type).size;
        }
    }
    evaluator->at = end;
    return size_value(evaluator->context, offset, type != NO_TYPE);
}

/* `TYPE(value)` or `TYPE{value}`; the cursor is on the type. */
static Value functional_cast(Evaluator *evaluator)
{
    Parser *parser = evaluator->context;
    Specifiers specifiers;
    parser->at = evaluator->at;
    parser->parameter_depth++;
    parse_specifiers(parser, &specifiers);
    parser->parameter_depth--;
    const Token *open = parser->at;
    if (parser->problem || (open->word != '(' && open->word != '{')) {
        evaluator->failed = true;
        return integer_value(0, 4, false);
    }
    evaluator->at = open + 1;
    Value operand = token_closes(open + 1) ? integer_value(0, 4, false) : evaluate(evaluator);
    evaluator->failed |= !token_closes(evaluator->at);
    evaluator->at += !evaluator->failed;
    return value_cast(parser, specifiers.type, operand);
}

/* `std::numeric_limits<TYPE>::max()` or `min()` of an integer; the cursor is on the `<`. */
static Value numeric_limit(Evaluator *evaluator)
{
    const TypeGraph *graph = ((Parser *)evaluator->context)->types;
    const Type *type = type_resolved(graph, bracketed_type(evaluator, '>'));
    const Token *call = evaluator->at;
    evaluator->failed |= type->kind != TYPE_INTEGER || type->size > 8 || call->word != WORD_SCOPE ||
                         call[2].word != '(' || call[3].word != ')' ||
                         !has_word(" max min lowest ", call[1].name->text);
    if (evaluator->failed)
        return integer_value(0, 4, false);
    evaluator->at += 4;
    uint64_t most = UINT64_MAX >> (64 - type->size * 8 + type->is_signed);
    uint64_t least = type->is_signed ? ~most : 0;
    return value_converted(integer_value(token_is(call + 1, "max") ? most : least, 8, true),
                           (unsigned)type->size, !type->is_signed);
}

/* For a type that follows a `(`: `(int(3))` against `(int (*)(int))`. */
static bool is_functional_cast(Parser *parser, const Token *type)
{
    const Token *end = NULL;
    if (!parser->pp->options.is_cxx)
        return false;
    look_up_path(parser, type, &end);
    return end->word == '{' || (end->word == '(' && end[1].word != '*' && type->word < WORD_STRUCT);
}

static bool read_cxx_operand(Evaluator *evaluator, Value *value)
{
    Parser *parser = evaluator->context;
    const Token *token = evaluator->at;
    const Token *end = NULL;
    const Binding *binding = look_up_path(parser, token, &end);
    bool may_convert = (end->word == '(' || end->word == '{') && token->word < WORD_STRUCT;
    if (binding && binding->value) {
        *value = *binding->value;
        evaluator->at = end;
    } else if (binding && binding->formula && end->word == '(') {
        evaluator->at = end;
        *value = call_formula(evaluator, binding->formula);
    } else if (end->word == '<' && token_is(end - 1, "numeric_limits")) {
        evaluator->at = end;
        *value = numeric_limit(evaluator);
    } else if (may_convert && starts_type(parser, token)) {
        *value = functional_cast(evaluator);
    } else {
        return false;
    }
    return true;
}

/* In `(absent_t)1` the name can only be a type. */
static bool starts_cast(Parser *parser, const Token *token)
{
    if (token->word != '(')
        return false;
    if (starts_type(parser, token + 1))
        return !is_functional_cast(parser, token + 1);
    return parser->pp->lacks_include && token_is_name(token + 1) && token[2].word == ')' &&
           token[3].kind == TOKEN_NUMBER;
}

static bool read_operand(Evaluator *evaluator, Value *value)
{
    Parser *parser = evaluator->context;
    const Token *token = evaluator->at;
    if (starts_cast(parser, token)) {
        TypeId type = bracketed_type(evaluator, ')');
        evaluator->failed |= type_resolve(parser->types, type) == ID_VOID;
        parser->has_unknown_cast |= type_resolved(parser->types, type)->kind == TYPE_UNKNOWN;
        if (parser->stand_in && type_resolved(parser->types, type)->kind == TYPE_UNKNOWN)
            type = parser->stand_in;
        *value = value_cast(parser, type, evaluate_unary(evaluator));
        return true;
    }
    bool is_name = token->kind == TOKEN_IDENTIFIER;
    if ((is_name || token->word == WORD_SCOPE) && parser->pp->options.is_cxx &&
        read_cxx_operand(evaluator, value))
        return true;
    if (!is_name)
        return false;
    evaluator->at++;
    if (token->word == WORD_SIZEOF || token->word == WORD_ALIGNOF ||
        token->word == WORD_GNU_ALIGNOF) {
        *value = measure(evaluator, token->word);
    } else if (token->word == WORD_OFFSETOF && token[1].word == '(') {
        *value = offset_of(evaluator);
    } else if (token->word == WORD_CAST && token[1].word == '<') {
        TypeId type = bracketed_type(evaluator, '>');
        *value = value_cast(parser, type, evaluate_unary(evaluator));
    } else if (token->word == WORD_NO_EFFECT) {
        *value = evaluate_unary(evaluator);
    } else if (meaning_of(parser, token->name)->value) {
        *value = *meaning_of(parser, token->name)->value;
    } else {
        *value = integer_value(token->word == WORD_TRUE, 4, false);
        value->is_certain = token->word == WORD_TRUE || token->word == WORD_FALSE;
        /* Only a missing include could make a constant of anything else. */
        evaluator->failed |= !value->is_certain &&
                             (!may_lack_macros(parser) || !looks_like_macro(token) || token->word ||
                              token->name->binding.object || token->name->marker);
    }
    return true;
}

/* What is shifted is an integer. If `(absent_t)1 << 4` has one value with the narrowest type and
 * with the widest, it has that with any. */
static Value value_for_any_integer(Parser *parser, Evaluator start, const Token *end,
                                   Value uncertain)
{
    const Token *token = start.at;
    while (token < end && token->word != WORD_SHIFT_LEFT)
        token++;
    Value values[2] = {0};
    for (size_t i = 0; token < end && i < COUNT_OF(values); i++) {
        Evaluator evaluator = start;
        parser->stand_in = i ? ID_UNSIGNED_LONG_LONG : ID_SIGNED_CHAR;
        values[i] = evaluate(&evaluator);
    }
    parser->stand_in = NO_TYPE;
    bool agree = values[0].is_certain && values[1].is_certain && values[0].bits == values[1].bits &&
                 values[0].bits <= INT32_MAX;
    return agree ? values[0] : uncertain;
}

const Token *try_constant(Parser *parser, Value *value)
{
    const Token *start = parser->at;
    if (parser->problem || !descend(parser))
        return NULL;
    Evaluator evaluator = {.at = start,
                           .target = parser->types->target,
                           .read_operand = read_operand,
                           .context = parser,
                           .depth = parser->depth,
                           .widens_floats = parser->pp->options.ignores_constant_types};
    Evaluator at_start = evaluator;
    parser->has_unknown_cast = false;
    *value = evaluate(&evaluator);
    if (parser->has_unknown_cast && !parser->stand_in && !evaluator.failed)
        *value = value_for_any_integer(parser, at_start, evaluator.at, *value);
    parser->depth--;
    if (evaluator.too_deep)
        preprocessor_fail(parser->pp, start, "an expression nests deeper than the limit of %d",
                          LIMIT_EXPRESSION_DEPTH);
    if (parser->pp->failed)
        return NULL;
    parser->problem = NULL;
    parser->at = start;
    return evaluator.failed ? NULL : evaluator.at;
}

Value parse_constant(Parser *parser, const char *stops)
{
    Value value = integer_value(0, 4, false);
    const Token *end = try_constant(parser, &value);
    if (end && (end->word == WORD_ATTRIBUTE || token_find(end, stops) == end)) {
        parser->at = end;
        return value;
    }
    if (token_find(parser->at, stops) == parser->at)
        syntax_error(parser, "a value");
    parser->at = token_after_expression(parser, parser->at, stops);
    value.is_certain = false;
    return value;
}

TypeId type_of_constant(Parser *parser)
{
    Value value = {0};
    const Token *end = try_constant(parser, &value);
    bool is_integer = end && end->word == ')' && value.is_certain && !value.is_real;
    return is_integer ? type_integer(parser->types, value.width, !value.is_unsigned) : NO_TYPE;
}
