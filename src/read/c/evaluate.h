/* Constant expressions, for `#if` and for C. */
#pragma once

#include "token.h"

#include "abicheck/platform/target.h"

/* An uncertain value holds what it would be if every unknown macro were undefined. */
typedef struct Value {
    uint64_t bits; /* extended to 64 as the type's sign requires */
    double real;
    uint8_t width; /* in bytes */
    bool is_unsigned;
    bool is_real;
    bool is_certain;
} Value;

typedef struct Evaluator Evaluator;
struct Evaluator {
    const Token *at;
    const Target *target; /* `plain_integer` has none */
    /* Reads an operand that the grammar of `#if` lacks, or returns false and consumes nothing. */
    bool (*read_operand)(Evaluator *evaluator, Value *value);
    void *context;
    unsigned depth;
    bool is_preprocessor; /* all integers have 64 bits */
    bool widens_floats;   /* all arithmetic on reals is that of doubles */
    bool failed, too_deep;
};

/* A conditional expression. On a syntax error, sets `failed`. */
Value evaluate(Evaluator *evaluator);
Value evaluate_unary(Evaluator *evaluator);

Value integer_value(uint64_t bits, unsigned width, bool is_unsigned);
Value value_converted(Value value, unsigned width, bool is_unsigned);
Value value_as_real(Value value, unsigned width);
bool value_is_true(Value value);
/* One spelling for each value; NULL if it is uncertain. */
const char *number_text(Arena *arena, Value value);

bool number_value(const Evaluator *evaluator, const char *spelling, Value *value);
/* Whether the token is an integer literal, and then its value. */
bool plain_integer(const Token *token, uint64_t *number);
Value character_value(const Evaluator *evaluator, const char *spelling);

/* "L", "u" or "U"; "" for a literal of bytes. */
const char *wide_prefix(const char *spelling);

typedef VEC(uint32_t) Characters;
/* Appends each byte of a string or character literal, and for an escape its whole value. */
void literal_characters(Arena *arena, Characters *characters, const char *spelling);
/* The same, each cut to a byte. */
void literal_bytes(Text *bytes, const char *spelling);
