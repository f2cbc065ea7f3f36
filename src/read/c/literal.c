/* The values of number, character and string literals. */
#include "evaluate.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 128 };

static bool real_value(const char *digits, Value *value)
{
    char *end = NULL;
    double real = strtod(digits, &end);
    bool is_float = (*end | ' ') == 'f' && !end[1];
    if (end == digits || (*end && !strchr("fFlLqQ", *end)))
        return false;
    *value = (Value){.real = is_float ? (float)real : real,
                     .width = is_float ? 4 : 8,
                     .is_real = true,
                     .is_certain = true};
    return true;
}

static Value smallest_fitting(const Evaluator *evaluator, uint64_t bits, const char *suffix,
                              bool is_decimal)
{
    bool is_unsigned = strpbrk(suffix, "uU") != NULL;
    size_t longs = strlen(suffix) - is_unsigned;
    bool is_wide =
        evaluator->is_preprocessor || longs > 1 || (longs && evaluator->target->long_size == 8);
    if (!is_wide && bits <= INT32_MAX)
        return integer_value(bits, 4, is_unsigned);
    if (!is_wide && bits <= UINT32_MAX && (is_unsigned || !is_decimal))
        return integer_value(bits, 4, true);
    return integer_value(bits, 8, is_unsigned || bits > INT64_MAX);
}

bool number_value(const Evaluator *evaluator, const char *spelling, Value *value)
{
    char digits[LONGEST_NUMBER] = {0};
    for (size_t length = 0; *spelling; spelling++) {
        if (length + 1 == sizeof digits)
            return false;
        if (*spelling != '\'')
            digits[length++] = *spelling;
    }
    int base = digits[0] == '0' ? 8 : 10;
    const char *at = digits;
    if (digits[0] == '0' && digits[1] && strchr("xXbB", digits[1])) {
        base = (digits[1] | ' ') == 'x' ? 16 : 2;
        at += 2;
    }
    if (strpbrk(at, base == 16 ? ".pP" : ".eE"))
        return !evaluator->is_preprocessor && real_value(digits, value);
    uint64_t bits = 0;
    for (; hex_digit(*at) >= 0 && hex_digit(*at) < base; at++)
        bits = bits * (unsigned)base + (unsigned)hex_digit(*at);
    /* Microsoft's suffixes name the width. */
    if (*at && evaluator->target && is_microsoft_dialect(evaluator->target)) {
        bool is_unsigned = (*at | ' ') == 'u';
        const char *width = at + is_unsigned + 1;
        if ((width[-1] | ' ') == 'i' && has_word(" 8 16 32 64 ", width)) {
            unsigned size = evaluator->is_preprocessor ? 8 : (unsigned)strtoul(width, NULL, 10) / 8;
            *value = integer_value(bits, size, is_unsigned);
            return true;
        }
    }
    if (at[strspn(at, "uUlLzZ")])
        return false;
    *value = smallest_fitting(evaluator, bits, at, base == 10);
    return true;
}

bool plain_integer(const Token *token, uint64_t *number)
{
    Value value = {0};
    bool is_integer =
        token->kind == TOKEN_NUMBER &&
        number_value(&(Evaluator){.is_preprocessor = true}, token->name->text, &value);
    if (is_integer)
        *number = value.bits;
    return is_integer;
}

static uint32_t escaped_character(const char **cursor)
{
    static const char letters[] = "abefnrtv";
    static const char meanings[] = "\a\b\033\f\n\r\t\v";
    const char *at = *cursor;
    uint32_t code = 0;
    if (*at == 'x') {
        for (at++; hex_digit(*at) >= 0; at++)
            code = code * 16 + (unsigned)hex_digit(*at);
    } else if (*at >= '0' && *at <= '7') {
        for (; at < *cursor + 3 && *at >= '0' && *at <= '7'; at++)
            code = code * 8 + (unsigned)(*at - '0');
    } else {
        const char *letter = strchr(letters, *at);
        code = (unsigned char)(letter ? meanings[letter - letters] : *at);
        at++;
    }
    *cursor = at;
    return code;
}

const char *wide_prefix(const char *spelling)
{
    if (spelling[0] == 'u')
        return spelling[1] == '8' ? "" : "u";
    if (spelling[0] == 'U')
        return "U";
    return spelling[0] == 'L' ? "L" : "";
}

void literal_characters(Arena *arena, Characters *characters, const char *spelling)
{
    const char *at = spelling + strcspn(spelling, "\"'") + 1;
    const char *end = spelling + strlen(spelling) - 1;
    bool is_raw = at > spelling + 1 && at[-2] == 'R';
    if (is_raw) {
        size_t frame = strcspn(at, "(") + 1;
        if (at + 2 * frame > end)
            return;
        at += frame;
        end -= frame;
    }
    while (at < end) {
        uint32_t code = (unsigned char)*at++;
        bool escapes = code == '\\' && !is_raw;
        if (escapes && at[strspn(at, " \t\r")] == '\n') {
            at += strspn(at, " \t\r") + 1;
            continue;
        }
        if (escapes)
            code = escaped_character(&at);
        vec_push(arena, characters, code);
    }
}

void literal_bytes(Text *bytes, const char *spelling)
{
    Characters characters = {0};
    literal_characters(bytes->arena, &characters, spelling);
    vec_each (character, &characters)
        text_add_char(bytes, (char)*character);
}

Value character_value(const Evaluator *evaluator, const char *spelling)
{
    Arena scratch = {0};
    Text bytes = {.arena = &scratch};
    literal_bytes(&bytes, spelling);
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes.length; i++)
        bits = bits << 8 | (unsigned char)bytes.data[i];
    bool is_wide = spelling[0] != '\'';
    Value value = bytes.length == 1
                      ? integer_value(bits, 1, is_wide || evaluator->target->char_is_unsigned)
                      : integer_value(bits, 4, false);
    value.is_certain = !is_wide || (bytes.length == 1 && !strstr(spelling, "\\x"));
    arena_release(&scratch);
    return value_converted(value, evaluator->is_preprocessor ? 8 : 4, false);
}
