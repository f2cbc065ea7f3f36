/* specifiers: (storage | qualifier | attribute | type-word | tagged-type | type-name)+
 *
 * A missing include leaves names unexplained. One that stands where a type must is an unknown type;
 * one that stands beside a type is taken for an attribute macro and passed over. */
#include "cxx/cxx.h"
#include "parser.h"

#include <elf.h>

typedef struct TypeWords {
    unsigned base; /* void, char, int, ... */
    unsigned longs;
    uint64_t bits; /* of a _BitInt; 0 if unknown */
    bool is_short, is_signed, is_unsigned, is_complex;
    bool has_unknown_macro;
    bool has_keyword; /* any of the above but _Complex */
    unsigned qualifiers;
    TypeId named;
    const Token *guess; /* an unexplained name, which a real type may still displace */
} TypeWords;

TypeId type_of_binding(Parser *parser, const Binding *binding)
{
    if (binding->type || binding->object || binding->value || !parser->pp->options.is_cxx)
        return binding->type;
    const Type *tag = type_at(parser->types, binding->tag);
    return tag->is_template ? type_unknown(parser->types, tag->name) : binding->tag;
}

TypeId global_type_named(Parser *parser, Name *name)
{
    TypeId declared = type_of_binding(parser, &name->binding);
    if (declared || name->binding.object || name->binding.value)
        return declared;
    if (name->is_no_standard_type)
        return NO_TYPE;
    TypeId standard = standard_type(parser->types, name->text);
    name->is_no_standard_type = !standard;
    if (standard)
        rebind(parser->pp->names, name)->type = standard;
    return standard;
}

static TypeId type_named(Parser *parser, Name *name)
{
    const Binding *binding = meaning_of(parser, name);
    return binding == &name->binding ? global_type_named(parser, name)
                                     : type_of_binding(parser, binding);
}

bool starts_type(Parser *parser, const Token *token)
{
    if ((token->word >= WORD_VOID && token->word <= WORD_ATOMIC) ||
        (token->word == WORD_TYPENAME && parser->pp->options.is_cxx))
        return true;
    if (token[1].word != WORD_SCOPE && token->word != WORD_SCOPE)
        return token_is_name(token) && token[1].word != '<' && type_named(parser, token->name);
    const Token *end = NULL;
    const Binding *binding = look_up_path(parser, token, &end);
    if (!binding && token_is(token, "std") && end == token + 3)
        return global_type_named(parser, token[2].name) != NO_TYPE;
    return binding && end->word != '<' && type_of_binding(parser, binding);
}

static bool has_sure_type(const TypeWords *words)
{
    return words->has_keyword || (words->named && !words->guess);
}

static TypeId arithmetic_type(const TypeWords *words)
{
    TypeId integer = ID_INT;
    switch (words->base) {
    case WORD_VOID:
        return ID_VOID;
    case WORD_BOOL:
        return ID_BOOL;
    case WORD_FLOAT:
        return ID_FLOAT;
    case WORD_DOUBLE:
        return words->longs ? ID_LONG_DOUBLE : ID_DOUBLE;
    case WORD_CHAR:
        if (!words->is_signed && !words->is_unsigned)
            return ID_CHAR;
        integer = ID_SIGNED_CHAR;
        break;
    case WORD_INT128:
        integer = ID_INT128;
        break;
    default:
        if (words->longs)
            integer = words->longs > 1 ? ID_LONG_LONG : ID_LONG;
        else if (words->is_short)
            integer = ID_SHORT;
    }
    /* Each unsigned type follows its signed one. */
    return words->is_unsigned ? integer + 1 : integer;
}

/* The model knows a _BitInt by its name and by the integer that stores it. */
static TypeId bit_precise_type(Parser *parser, const TypeWords *words)
{
    TypeGraph *graph = parser->types;
    uint16_t machine = graph->target->processor->elf_machine;
    const char *name = arena_printf(parser->arena, "%s_BitInt(%u)",
                                    words->is_unsigned ? "unsigned " : "", (unsigned)words->bits);
    /* Few processors have settled the layout of one above 64 bits. */
    unsigned most_bits = machine == EM_X86_64 || machine == EM_AARCH64 ? 128 : 64;
    if (!words->bits || words->bits > most_bits)
        return type_unknown(graph, name);
    Name *spelling = name_of_string(parser->pp->names, name);
    if (spelling->binding.type)
        return spelling->binding.type;
    uint64_t size = 1;
    while (size * 8 < words->bits)
        size *= 2;
    spelling->binding.type =
        type_add(graph, &(Type){.kind = TYPE_TYPEDEF,
                                .name = spelling->text,
                                .target = type_integer(graph, size, !words->is_unsigned),
                                .align = size == 16 && machine == EM_X86_64 ? 8 : 0});
    return spelling->binding.type;
}

static void parse_bit_precise(Parser *parser, TypeWords *words)
{
    parser->at++;
    expect_word(parser, '(', "`(`");
    Value bits = parse_constant(parser, "");
    expect_word(parser, ')', "`)`");
    words->base = WORD_BIT_INT;
    words->bits = bits.is_certain ? bits.bits : 0;
    words->has_keyword = true;
}

static void take_for_macro(Parser *parser, TypeWords *words, const Token *name)
{
    words->has_unknown_macro = true;
    skip_unknown_macro(parser, name, false);
}

static void set_named(Parser *parser, TypeWords *words, TypeId type, const Token *guess)
{
    if (words->guess)
        take_for_macro(parser, words, words->guess);
    words->named = type;
    words->guess = guess;
}

static TypeId parse_typeof(Parser *parser)
{
    const Token *open = ++parser->at;
    const Token *end = token_after_group(open);
    TypeId type = NO_TYPE;
    if (accept_word(parser, '(') && starts_type(parser, parser->at))
        type = parse_type_name(parser);
    else if (end == open + 3 && meaning_of(parser, open[1].name)->object)
        type = meaning_of(parser, open[1].name)->object;
    else
        type = type_of_constant(parser);
    if (!parser->problem)
        parser->at = end;
    if (open[-1].word == WORD_TYPEOF_UNQUAL && type_qualifiers(parser->types, type))
        type = type_resolve(parser->types, type);
    return type ? type : type_unknown(parser->types, tokens_text(parser->arena, open - 1, end));
}

static bool is_macro_call(const Token *token)
{
    if (token[1].word != '(' || token[2].word == '*' || token[-1].word == WORD_OPERATOR)
        return false;
    const Token *after = token_after_group(token + 1);
    return after->kind == TOKEN_IDENTIFIER || (after->word == '[' && after[1].word == '[');
}

/* With a type already seen, is this name yet another specifier rather than the declared name? */
static bool precedes_declarator(Parser *parser, const TypeWords *words, const Token *token)
{
    const Token *next = token + 1;
    if (next->word == '(')
        return looks_like_macro(token) && words->guess && is_macro_call(token) &&
               !looks_like_macro(token_after_group(next));
    if (next->word == '*' || next->word == '&' ||
        (next->word >= WORD_VOID && next->word <= WORD_VOLATILE))
        return true;
    if (!token_is_name(next) || next->name->marker)
        return next->word == WORD_EXTERN || next->word == WORD_TYPEDEF || next->name->marker;
    if (words->guess && type_named(parser, token->name))
        return true;
    return looks_like_macro(token) || (!looks_like_macro(next) && parser->pp->lacks_include);
}

/* For a qualified name: `Box::size(` against `Box::size (*`. */
static bool names_function(const Token *token)
{
    while (token->word == WORD_SCOPE || (token_is_name(token) && token->word != WORD_OPERATOR &&
                                         token_after_arguments(token)->word == WORD_SCOPE))
        token = token->word == WORD_SCOPE ? token + 1 : token_after_arguments(token);
    token = token->word == WORD_OPERATOR ? NULL : token_after_arguments(token);
    return !token || (token->word == '(' && token[1].word != '*');
}

/* Returns false when the name at the cursor is the declarator's. */
static bool parse_name_specifier(Parser *parser, TypeWords *words)
{
    const Token *token = parser->at;
    bool is_sure = has_sure_type(words);
    if (token->word == WORD_OPERATOR)
        return false;
    bool is_qualified = token->word == WORD_SCOPE || token[1].word == WORD_SCOPE;
    if (is_qualified && (is_sure || words->guess) && token_after_member_pointer(token))
        return false;
    if (is_qualified || token[1].word == '<') {
        if (is_sure || (words->guess && (!looks_like_macro(words->guess) || names_function(token))))
            return false;
        set_named(parser, words, parse_qualified_type(parser), NULL);
        return true;
    }
    if (is_sure && !words->is_complex && (token[1].word == ',' || token[1].word == ')'))
        return false;
    bool is_complex_float = words->is_complex && starts_with(token->name->text, "_Float");
    if ((is_sure || words->guess) && !is_complex_float &&
        !precedes_declarator(parser, words, token))
        return false;
    TypeId known = is_sure ? NO_TYPE : type_named(parser, token->name);
    if (!known && !is_sure && token->name->binding.tag)
        note_cxx(parser, token);
    parser->at++;
    if (known) {
        set_named(parser, words, known, NULL);
    } else if (is_macro_call(token)) {
        words->has_unknown_macro = true;
        parser->at = skip_unknown_macro(parser, token, true);
    } else if (!is_sure &&
               (!words->guess || looks_like_macro(words->guess) || !looks_like_macro(token))) {
        set_named(parser, words, type_unknown(parser->types, token->name->text), token);
    } else {
        take_for_macro(parser, words, token);
    }
    return true;
}

static bool parse_storage(Parser *parser, Specifiers *specifiers)
{
    switch (parser->at->word) {
    case WORD_TYPEDEF:
        specifiers->is_typedef = true;
        break;
    case WORD_STATIC:
        specifiers->is_static = true;
        break;
    case WORD_INLINE:
        specifiers->is_inline = true;
        break;
    case WORD_CONSTEXPR:
        specifiers->is_constexpr = true;
        break;
    case WORD_THREAD_LOCAL:
        specifiers->is_thread_local = true;
        specifiers->starts_constant |= token_is(parser->at, "__thread");
        break;
    case WORD_EXTERN:
        specifiers->is_extern = true;
        if (parser->at[1].kind == TOKEN_STRING) {
            specifiers->says_c = token_is(++parser->at, "\"C\"");
            specifiers->says_cxx = !specifiers->says_c;
        }
        break;
    default:
        return false;
    }
    parser->at++;
    return true;
}

static bool parse_member_specifier(Parser *parser, Specifiers *specifiers)
{
    const Token *token = parser->at;
    if (token->word < WORD_MUTABLE || token->word > WORD_VIRTUAL || !parser->pp->options.is_cxx)
        return false;
    specifiers->is_virtual |= token->word == WORD_VIRTUAL;
    specifiers->is_explicit |=
        token_is(token, "explicit") && !(token[1].word == '(' && token[2].word == WORD_FALSE);
    specifiers->starts_constant |= token_is(token, "constinit");
    specifiers->is_constexpr |= token_is(token, "consteval");
    specifiers->is_friend |= token->word == WORD_FRIEND;
    parser->at = token_after_call(token);
    return true;
}

/* What stands before such a member's name can only be a macro. */
static bool reaches_special_member(Parser *parser, TypeWords *words, const Specifiers *specifiers)
{
    const Token *token = parser->at;
    bool may_start = token->word == '~' || token->word == WORD_OPERATOR ||
                     token->word == WORD_SCOPE || token[1].word == '(' || token[1].word == '<' ||
                     token[1].word == WORD_SCOPE;
    if (!may_start || !parser->pp->options.is_cxx || has_sure_type(words) || words->qualifiers ||
        specifiers->is_typedef || specifiers->is_static || parser->parameter_depth ||
        (words->guess && !looks_like_macro(words->guess)) ||
        !starts_special_member(parser, parser->at))
        return false;
    /* Unless it is an operator's result. */
    if (words->guess && parser->at->word == WORD_OPERATOR && parser->at[1].kind != TOKEN_IDENTIFIER)
        return false;
    set_named(parser, words, ID_VOID, NULL);
    return true;
}

static bool parse_type_word(Parser *parser, TypeWords *words)
{
    unsigned word = parser->at->word;
    switch (word) {
    case WORD_CONST:
        words->qualifiers |= QUALIFIER_CONST;
        break;
    case WORD_VOLATILE:
        words->qualifiers |= QUALIFIER_VOLATILE;
        break;
    case WORD_LONG:
        words->longs++;
        break;
    case WORD_SHORT:
        words->is_short = true;
        break;
    case WORD_SIGNED:
        words->is_signed = true;
        break;
    case WORD_UNSIGNED:
        words->is_unsigned = true;
        break;
    case WORD_COMPLEX:
        words->is_complex = true;
        break;
    case WORD_AUTO:
        set_named(parser, words, type_unknown(parser->types, "auto"), NULL);
        break;
    default:
        if (word < WORD_VOID || word > WORD_INT128 || words->base)
            return false;
        words->base = word;
    }
    words->has_keyword |= word < WORD_COMPLEX;
    parser->at++;
    return true;
}

static bool parse_type_specifier(Parser *parser, TypeWords *words, const Attributes *attributes)
{
    const Token *token = parser->at;
    bool opens_class = token->word == WORD_CLASS && !has_sure_type(words) &&
                       !token->name->binding.type &&
                       (token[1].kind == TOKEN_IDENTIFIER || token[1].word == '{' ||
                        (token[1].word == '[' && token[2].word == '['));
    if (token->word == WORD_STRUCT || token->word == WORD_UNION || token->word == WORD_ENUM ||
        opens_class) {
        set_named(parser, words, parse_tagged_type(parser, attributes->declspec_align), NULL);
    } else if (token->word == WORD_BIT_INT) {
        parse_bit_precise(parser, words);
    } else if (token->word == WORD_TYPEOF || token->word == WORD_TYPEOF_UNQUAL) {
        set_named(parser, words, parse_typeof(parser), NULL);
    } else if (accept_word(parser, WORD_ATOMIC)) {
        words->qualifiers |= QUALIFIER_ATOMIC;
        if (!has_sure_type(words) && accept_word(parser, '(')) {
            set_named(parser, words, parse_type_name(parser), NULL);
            expect_word(parser, ')', "`)`");
        }
    } else if (token->word == WORD_TYPENAME && parser->pp->options.is_cxx) {
        parser->at++;
    } else if (token_is_name(token) || token->word == WORD_SCOPE) {
        return parse_name_specifier(parser, words);
    } else {
        return parse_type_word(parser, words);
    }
    return true;
}

void parse_specifiers(Parser *parser, Specifiers *specifiers)
{
    *specifiers = (Specifiers){0};
    TypeWords words = {0};
    while (parser->at->kind != TOKEN_END) {
        const Token *token = parser->at;
        if (parse_attributes(parser, &specifiers->attributes) ||
            parse_storage(parser, specifiers) || parse_member_specifier(parser, specifiers))
            continue;
        if (reaches_special_member(parser, &words, specifiers) ||
            !parse_type_specifier(parser, &words, &specifiers->attributes))
            break;
        if (!specifiers->type_start)
            specifiers->type_start = token;
    }
    if (words.has_keyword && words.guess)
        take_for_macro(parser, &words, words.guess);
    specifiers->attributes.has_unknown_macro |= words.has_unknown_macro;
    TypeId type = words.named;
    if (words.base == WORD_BIT_INT)
        type = bit_precise_type(parser, &words);
    else if (words.has_keyword)
        type = arithmetic_type(&words);
    else if (!type && words.is_complex)
        type = ID_DOUBLE;
    if (!type)
        syntax_error(parser, "a type");
    if (words.is_complex)
        type = type_derived(parser->types, TYPE_COMPLEX, type, 0);
    specifiers->type = type_qualified(parser->types, type, words.qualifiers);
}
