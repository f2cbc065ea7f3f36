/* The operands that C's constant expressions have beyond those of #if, and the values of macros. */
#include "parser.h"

#include "abicheck/model/layout.h"

#include <inttypes.h>

static Value size_value(const Parser *parser, uint64_t size, bool is_known)
{
    Value value = integer_value(size, parser->types->target->pointer_size, true);
    value.is_certain = is_known;
    return value;
}

static Value cast(const Parser *parser, TypeId id, Value operand)
{
    const Type *type = type_resolved(parser->types, id);
    Extent extent = type_extent(parser->types, id);
    if (type->kind == TYPE_FLOAT) {
        double real = value_as_real(operand);
        return (Value){.real = extent.size == 4 ? (float)real : real,
                       .width = (uint8_t)extent.size,
                       .is_real = true,
                       .is_certain = operand.is_certain};
    }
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
        if (stands_alone && operand->kind == TOKEN_STRING && operand->name->text[0] == '"') {
            Text bytes = {.arena = parser->arena};
            literal_bytes(&bytes, operand->name->text);
            return size_value(parser, bytes.length + 1, word == WORD_SIZEOF);
        }
        Value number = {0};
        if (stands_alone && operand->kind == TOKEN_NUMBER &&
            number_value(evaluator, operand->name->text, &number) && !number.is_real)
            type = type_integer(parser->types, number.width, !number.is_unsigned);
        else if (stands_alone)
            type = operand->name->binding.object;
    }
    Extent extent = type_extent(parser->types, type);
    TypeKind kind = type_resolved(parser->types, type)->kind;
    /* GNU's __alignof__ gives the preferred alignment, which on i386 is more than the needed one.
     */
    if (word == WORD_GNU_ALIGNOF && extent.size == 8 &&
        (kind == TYPE_INTEGER || kind == TYPE_FLOAT) && extent.align < 8)
        extent.align = 8;
    return size_value(parser, word == WORD_SIZEOF ? extent.size : extent.align, extent.is_known);
}

static TypeId find_field(const TypeGraph *graph, const Type *record, const char *name,
                         uint64_t *offset, unsigned depth)
{
    bool searchable =
        type_is_record(record) && !record->layout_undetermined && depth < LIMIT_NESTING;
    for (uint32_t i = 0; searchable && i < record->member_count; i++) {
        const Member *member = &record->members[i];
        TypeId found = same_string(member->name, name) ? member->type : NO_TYPE;
        if (!member->name)
            found = find_field(graph, type_resolved(graph, member->type), name, offset, depth + 1);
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
            type = find_field(graph, type_resolved(graph, type), token->name->text, &offset, 0);
        } else if (token->word == '[') {
            Value index = evaluate(evaluator);
            type = index.is_certain ? type_resolved(graph, type)->target : NO_TYPE;
            offset += index.bits * type_extent(graph, type).size;
        }
    }
    evaluator->at = end;
    return size_value(evaluator->context, offset, type != NO_TYPE);
}

static bool read_operand(Evaluator *evaluator, Value *value)
{
    Parser *parser = evaluator->context;
    const Token *token = evaluator->at;
    if (token->word == '(' && starts_type(parser, token + 1)) {
        TypeId type = bracketed_type(evaluator, ')');
        *value = cast(parser, type, evaluate_unary(evaluator));
        return true;
    }
    if (token->kind != TOKEN_IDENTIFIER)
        return false;
    evaluator->at++;
    if (token->word == WORD_SIZEOF || token->word == WORD_ALIGNOF ||
        token->word == WORD_GNU_ALIGNOF) {
        *value = measure(evaluator, token->word);
    } else if (token->word == WORD_OFFSETOF && token[1].word == '(') {
        *value = offset_of(evaluator);
    } else if (token->word == WORD_CAST && token[1].word == '<') {
        TypeId type = bracketed_type(evaluator, '>');
        *value = cast(parser, type, evaluate_unary(evaluator));
    } else if (token->word == WORD_NO_EFFECT) {
        *value = evaluate_unary(evaluator);
    } else if (token->name->binding.value) {
        *value = *token->name->binding.value;
    } else {
        *value = integer_value(token->word == WORD_TRUE, 4, false);
        value->is_certain = token->word == WORD_TRUE || token->word == WORD_FALSE;
        /* Only a missing include could make a constant of anything else. */
        evaluator->failed |= !value->is_certain &&
                             (!parser->pp->lacks_include || !looks_like_macro(token) ||
                              token->word || token->name->binding.object || token->name->marker);
    }
    return true;
}

/* Leaves the cursor where it was. Returns where the expression ends, or NULL if it is none. */
static const Token *try_constant(Parser *parser, Value *value)
{
    const Token *start = parser->at;
    if (parser->problem || !descend(parser))
        return NULL;
    Evaluator evaluator = {.at = start,
                           .target = parser->types->target,
                           .read_operand = read_operand,
                           .context = parser,
                           .depth = parser->depth};
    *value = evaluate(&evaluator);
    parser->depth--;
    if (evaluator.too_deep)
        preprocessor_fail(parser->pp, start, "an expression nests deeper than the limit of %d",
                          LIMIT_NESTING);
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
    parser->at = token_find(parser->at, stops);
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

static const char *number_text(Arena *arena, Value value)
{
    if (!value.is_certain)
        return NULL;
    if (!value.is_real)
        return value.is_unsigned ? arena_printf(arena, "%" PRIu64, value.bits)
                                 : arena_printf(arena, "%" PRId64, (int64_t)value.bits);
    const char *text = arena_printf(arena, "%.15g", value.real);
    return strtod(text, NULL) == value.real ? text : arena_printf(arena, "%.17g", value.real);
}

static const char *string_text(Arena *arena, const Token *begin, const Token *end)
{
    Text bytes = {.arena = arena};
    for (const Token *token = begin; token < end; token++)
        literal_bytes(&bytes, token->name->text);
    Text text = {.arena = arena};
    text_add_char(&text, '"');
    for (size_t i = 0; i < bytes.length; i++) {
        char byte = bytes.data[i];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
            text_add_char(&text, byte);
        else
            text_printf(&text, "\\%03o", (unsigned char)byte);
    }
    text_add_char(&text, '"');
    return text.data;
}

static void push_constant(Parser *parser, const Token *name, const char *value)
{
    vec_push(
        parser->arena, &parser->unit->constants,
        (Constant){name->name->text, value, here(parser, name), (name->flags & TOKEN_BETA) != 0});
}

void add_constant(Parser *parser, const Token *name, Value value)
{
    rebind(&parser->pp->names, name->name)->value =
        arena_clone(parser->arena, &value, sizeof value);
    if (parser->pp->reading->read_constants && here(parser, name).file->is_public &&
        value.is_certain)
        push_constant(parser, name, number_text(parser->arena, value));
}

static void collect_macro(Parser *parser, const Macro *macro, const Token *begin, const Token *end)
{
    for (int i = 0; i < LIMIT_NESTING && begin->word == '(' && token_after_group(begin) == end &&
                    end - begin > 2;
         i++) {
        begin++;
        end--;
    }
    const Token *token = begin;
    bool doubtful = macro->is_doubtful;
    for (; token < end && token->kind == TOKEN_STRING; token++)
        doubtful |= (token->flags & TOKEN_DOUBTFUL) != 0;
    Value value = {0};
    parser->at = begin;
    if (token == end)
        push_constant(parser, &macro->origin,
                      doubtful ? NULL : string_text(parser->arena, begin, end));
    else if (try_constant(parser, &value) == end)
        push_constant(parser, &macro->origin, number_text(parser->arena, value));
}

void collect_macro_constants(Parser *parser)
{
    Preprocessor *pp = parser->pp;
    vec_each (entry, &pp->public_macros) {
        const Macro *macro = *entry;
        bool is_guard = pp->files.items[macro->origin.file]->guard == macro->name;
        if (macro->name->binding.macro != macro || !macro->body_count || is_guard ||
            macro->name->marker)
            continue;
        Tokens tokens = expand_list(pp, &macro->origin, 1);
        bool is_limit = pp->work > LIMIT_TOKENS;
        if (pp->failed && is_limit)
            return;
        /* A macro that cannot expand by itself is no constant, and no error either. */
        bool expands = !pp->failed && tokens.count;
        pp->failed = false;
        *pp->error = (Error){0};
        vec_push(pp->arena, &tokens, end_token(&pp->names));
        parser->end = vec_last(&tokens);
        if (expands)
            collect_macro(parser, macro, tokens.items, parser->end);
        if (pp->failed)
            return;
        return_list(pp, tokens);
    }
}
