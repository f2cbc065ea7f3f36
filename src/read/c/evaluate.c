/* Constant expressions, by precedence climbing. Both sides of `&&`, `||` and `?:` are evaluated,
 * and what has no defined value, such as a division by zero, is uncertain rather than an error.
 * Uncertainty spreads to the result, unless a certain operand settles it: with WIDE unknown,
 * `WIDE + 1` is uncertain and `0 && WIDE` is a certain 0. */
#include "evaluate.h"

#include "abicheck/base/bytes.h"
#include "abicheck/base/limits.h"

#include <inttypes.h>
#include <stdlib.h>

Value integer_value(uint64_t bits, unsigned width, bool is_unsigned)
{
    return (Value){.bits = widened(bits, (uint64_t)width * 8, !is_unsigned),
                   .width = (uint8_t)width,
                   .is_unsigned = is_unsigned,
                   .is_certain = true};
}

Value value_converted(Value value, unsigned width, bool is_unsigned)
{
    bool in_range = !value.is_real || (value.real > -0x1p63 && value.real < 0x1p63);
    uint64_t bits = value.is_real && in_range ? (uint64_t)(int64_t)value.real : value.bits;
    Value result = integer_value(bits, width, is_unsigned);
    result.is_certain = value.is_certain && in_range && width <= 8;
    return result;
}

Value value_as_real(Value value, unsigned width)
{
    double real = value.real;
    if (!value.is_real)
        real = value.is_unsigned ? (double)value.bits : (double)(int64_t)value.bits;
    return (Value){.real = width == 4 ? (float)real : real,
                   .width = (uint8_t)width,
                   .is_real = true,
                   .is_certain = value.is_certain};
}

const char *number_text(Arena *arena, Value value)
{
    if (!value.is_certain)
        return NULL;
    if (!value.is_real)
        return value.is_unsigned ? arena_printf(arena, "%" PRIu64, value.bits)
                                 : arena_printf(arena, "%" PRId64, (int64_t)value.bits);
    const char *text = arena_printf(arena, "%.15g", value.real);
    return strtod(text, NULL) == value.real ? text : arena_printf(arena, "%.17g", value.real);
}

bool value_is_true(Value value)
{
    return value.is_real ? value.real != 0 : value.bits != 0;
}

static Value truth(const Evaluator *evaluator, bool is_true, bool is_certain)
{
    Value value = integer_value(is_true, evaluator->is_preprocessor ? 8 : 4, false);
    value.is_certain = is_certain;
    return value;
}

static Value fail(Evaluator *evaluator)
{
    evaluator->failed = true;
    return truth(evaluator, false, false);
}

static Value promoted(Value value)
{
    return !value.is_real && value.width < 4 ? value_converted(value, 4, false) : value;
}

/* The usual arithmetic conversions. */
static void balance(const Evaluator *evaluator, Value *a, Value *b)
{
    *a = promoted(*a);
    *b = promoted(*b);
    if (a->is_real || b->is_real) {
        bool is_double = (a->is_real && a->width > 4) || (b->is_real && b->width > 4) ||
                         evaluator->widens_floats;
        *a = value_as_real(*a, is_double ? 8 : 4);
        *b = value_as_real(*b, a->width);
        return;
    }
    unsigned width = a->width > b->width ? a->width : b->width;
    bool is_unsigned =
        (a->is_unsigned && a->width == width) || (b->is_unsigned && b->width == width);
    *a = value_converted(*a, width, is_unsigned);
    *b = value_converted(*b, width, is_unsigned);
}

static int precedence(unsigned word)
{
    static const uint8_t levels[WORD_OR + 1] = {
        [WORD_OR] = 1,
        [WORD_AND] = 2,
        ['|'] = 3,
        ['^'] = 4,
        ['&'] = 5,
        [WORD_EQUAL] = 6,
        [WORD_UNEQUAL] = 6,
        ['<'] = 7,
        ['>'] = 7,
        [WORD_AT_MOST] = 7,
        [WORD_AT_LEAST] = 7,
        [WORD_SHIFT_LEFT] = 8,
        [WORD_SHIFT_RIGHT] = 8,
        ['+'] = 9,
        ['-'] = 9,
        ['*'] = 10,
        ['/'] = 10,
        ['%'] = 10,
    };
    return word <= WORD_OR ? levels[word] : 0;
}

static Value logical(const Evaluator *evaluator, unsigned word, Value a, Value b)
{
    /* One certain operand can settle the result: `0 && unknown` is dead. */
    bool settling = word == WORD_OR;
    bool settled = (a.is_certain && value_is_true(a) == settling) ||
                   (b.is_certain && value_is_true(b) == settling);
    bool result =
        settling ? value_is_true(a) || value_is_true(b) : value_is_true(a) && value_is_true(b);
    return truth(evaluator, result, settled || (a.is_certain && b.is_certain));
}

static Value shifted(unsigned word, Value a, Value b)
{
    a = promoted(a);
    bool defined = !a.is_real && !b.is_real && b.bits < a.width * 8U && b.bits < 64;
    uint64_t bits = 0;
    if (defined && word == WORD_SHIFT_LEFT)
        bits = a.bits << b.bits;
    else if (defined)
        bits = a.is_unsigned ? a.bits >> b.bits : (uint64_t)((int64_t)a.bits >> b.bits);
    Value result = integer_value(bits, a.width, a.is_unsigned);
    result.is_certain = defined && a.is_certain && b.is_certain;
    return result;
}

static bool ordered(unsigned word, Value a, Value b)
{
    bool equal = a.is_real ? a.real == b.real : a.bits == b.bits;
    bool less = a.is_unsigned ? a.bits < b.bits : (int64_t)a.bits < (int64_t)b.bits;
    if (a.is_real)
        less = a.real < b.real;
    switch (word) {
    case WORD_EQUAL:
        return equal;
    case WORD_UNEQUAL:
        return !equal;
    case '<':
        return less;
    case '>':
        return !less && !equal;
    case WORD_AT_MOST:
        return less || equal;
    default:
        return !less;
    }
}

static Value real_arithmetic(unsigned word, Value a, Value b)
{
    a.is_certain &= b.is_certain;
    if (word == '+')
        a.real += b.real;
    else if (word == '-')
        a.real -= b.real;
    else if (word == '*')
        a.real *= b.real;
    else if (word == '/' && b.real != 0)
        a.real /= b.real;
    else
        a.is_certain = false;
    return value_as_real(a, a.width);
}

static uint64_t divided(unsigned word, Value a, Value b)
{
    if (!b.bits)
        return 0;
    if (a.is_unsigned)
        return word == '/' ? a.bits / b.bits : a.bits % b.bits;
    if ((int64_t)b.bits == -1)
        return word == '/' ? 0 - a.bits : 0;
    return (uint64_t)(word == '/' ? (int64_t)a.bits / (int64_t)b.bits
                                  : (int64_t)a.bits % (int64_t)b.bits);
}

static Value integer_arithmetic(unsigned word, Value a, Value b)
{
    uint64_t bits;
    switch (word) {
    case '|':
        bits = a.bits | b.bits;
        break;
    case '^':
        bits = a.bits ^ b.bits;
        break;
    case '&':
        bits = a.bits & b.bits;
        break;
    case '+':
        bits = a.bits + b.bits;
        break;
    case '-':
        bits = a.bits - b.bits;
        break;
    case '*':
        bits = a.bits * b.bits;
        break;
    default:
        bits = divided(word, a, b);
        a.is_certain &= b.bits != 0;
    }
    Value result = integer_value(bits, a.width, a.is_unsigned);
    result.is_certain = a.is_certain && b.is_certain;
    return result;
}

static Value apply(const Evaluator *evaluator, unsigned word, Value a, Value b)
{
    if (word == WORD_AND || word == WORD_OR)
        return logical(evaluator, word, a, b);
    if (word == WORD_SHIFT_LEFT || word == WORD_SHIFT_RIGHT)
        return shifted(word, a, b);
    balance(evaluator, &a, &b);
    if (precedence(word) == precedence('<') || precedence(word) == precedence(WORD_EQUAL))
        return truth(evaluator, ordered(word, a, b), a.is_certain && b.is_certain);
    return a.is_real ? real_arithmetic(word, a, b) : integer_arithmetic(word, a, b);
}

static Value prefixed(const Evaluator *evaluator, unsigned word, Value operand)
{
    if (word == '!')
        return truth(evaluator, !value_is_true(operand), operand.is_certain);
    operand = promoted(operand);
    if (word == '-') {
        operand.real = -operand.real;
        operand.bits = 0 - operand.bits;
    } else if (word == '~') {
        operand.bits = ~operand.bits;
    }
    return operand.is_real ? operand : value_converted(operand, operand.width, operand.is_unsigned);
}

static Value operand(Evaluator *evaluator)
{
    const Token *token = evaluator->at;
    Value value = {0};
    if (evaluator->read_operand(evaluator, &value))
        return value;
    if (token->kind == TOKEN_END)
        return fail(evaluator);
    evaluator->at++;
    if (token->kind == TOKEN_NUMBER)
        return number_value(evaluator, token->name->text, &value) ? value : fail(evaluator);
    if (token->kind == TOKEN_CHARACTER)
        return character_value(evaluator, token->name->text);
    if (token->word == '+' || token->word == '-' || token->word == '~' || token->word == '!')
        return prefixed(evaluator, token->word, evaluate_unary(evaluator));
    if (token->word != '(')
        return fail(evaluator);
    value = evaluate(evaluator);
    if (evaluator->at->word != ')')
        return fail(evaluator);
    evaluator->at++;
    return value;
}

static Value nested(Evaluator *evaluator, Value (*production)(Evaluator *))
{
    evaluator->too_deep |= evaluator->depth > LIMIT_EXPRESSION_DEPTH;
    if (evaluator->failed || evaluator->too_deep)
        return fail(evaluator);
    evaluator->depth++;
    Value value = production(evaluator);
    evaluator->depth--;
    return value;
}

Value evaluate_unary(Evaluator *evaluator)
{
    bool doubtful = evaluator->at->flags & TOKEN_DOUBTFUL;
    Value value = nested(evaluator, operand);
    value.is_certain &= !doubtful;
    return value;
}

static Value binary(Evaluator *evaluator, int least_precedence)
{
    Value left = evaluate_unary(evaluator);
    while (!evaluator->failed && precedence(evaluator->at->word) >= least_precedence) {
        unsigned word = evaluator->at++->word;
        left = apply(evaluator, word, left, binary(evaluator, precedence(word) + 1));
    }
    return left;
}

static Value conditional(Evaluator *evaluator)
{
    Value condition = binary(evaluator, 1);
    if (evaluator->failed || evaluator->at->word != '?')
        return condition;
    evaluator->at++;
    Value yes = evaluate(evaluator);
    if (evaluator->at->word != ':')
        return fail(evaluator);
    evaluator->at++;
    Value no = evaluate(evaluator);
    balance(evaluator, &yes, &no);
    Value chosen = value_is_true(condition) ? yes : no;
    chosen.is_certain &= condition.is_certain;
    return chosen;
}

Value evaluate(Evaluator *evaluator)
{
    return nested(evaluator, conditional);
}
