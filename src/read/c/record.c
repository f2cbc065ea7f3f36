/* The members of a struct, union or class.
 *
 * Each member is read as a field, or is known to take no room, or leaves its record undetermined.
 * So does one that could change how C++ passes the record: a value with a destructor or a copy
 * constructor goes by address, whatever its fields. */
#include "parser.h"

#include "abicheck/model/layout.h"

typedef struct RecordBody {
    Parser *parser;
    Type *record;
    const Token *open;
    VEC(Field) fields;
    bool is_cxx;
} RecordBody;

Member member_at(const Parser *parser, const Token *token, const Token *open)
{
    return (Member){.where = here(parser, token),
                    .is_beta = (token->flags & TOKEN_BETA) != 0,
                    .is_conditional = token->region != open->region};
}

static const char *title_of(Parser *parser, const Type *record)
{
    return arena_printf(parser->arena, "%s %s", type_keyword(record),
                        record->name ? record->name : "without a name");
}

void leave_undetermined(Parser *parser, Type *record, const Token *where, const char *cause)
{
    record->layout_undetermined = true;
    pass_over(parser->pp, where, "the layout of %s: %s", title_of(parser, record), cause);
}

static void give_up(RecordBody *body, const Token *where, const char *cause)
{
    leave_undetermined(body->parser, body->record, where, cause);
}

/* A member that has a symbol and takes no room. */
static void pass_over_member(RecordBody *body, const Token *name)
{
    Parser *parser = body->parser;
    pass_over(parser->pp, name, "%s of %s: a C++ member that is not a field", name->name->text,
              title_of(parser, body->record));
}

/* Typedefs and constants, which later members may use. */
static void declare_nested_name(RecordBody *body, const Specifiers *specifiers,
                                const Declarator *declarator)
{
    Parser *parser = body->parser;
    Value value = integer_value(0, 4, false);
    value.is_certain = false;
    if (accept_word(parser, '='))
        value = parse_constant(parser, ",;");
    if (!declarator->name)
        return;
    Binding *binding = hide_name(parser, declarator->name->name);
    if (!specifiers->is_typedef) {
        binding->value = arena_clone(parser->arena, &value, sizeof value);
        pass_over_member(body, declarator->name);
    } else if (declarator->attributes.align || declarator->attributes.is_undetermined) {
        binding->type = type_unknown(parser->types, declarator->name->name->text);
    } else {
        binding->type = declarator->type;
    }
}

static void add_field(RecordBody *body, const Declarator *declarator, const Token *start)
{
    Parser *parser = body->parser;
    Attributes attributes = declarator->attributes;
    bool follows_body = parser->at[-1].word == '}';
    Field field = {.member = member_at(parser, start, body->open),
                   .is_bit_field = accept_word(parser, ':')};
    if (declarator->name) {
        field.member.name = declarator->name->name->text;
        field.member.where = here(parser, declarator->name);
    }
    field.member.type = declarator->type;
    if (field.is_bit_field) {
        Value width = parse_constant(parser, ",;=");
        field.member.bit_width = (uint16_t)width.bits;
        if (!width.is_certain || width.bits > UINT8_MAX)
            give_up(body, start, "a bit-field's width is unknown");
        parse_attributes(parser, &attributes);
    }
    field.member.is_deprecated = attributes.is_deprecated;
    field.align = attributes.align;
    field.is_packed = attributes.is_packed;
    body->record->layout_undetermined |= attributes.is_undetermined || attributes.has_unknown_macro;

    const Type *type = type_resolved(parser->types, declarator->type);
    bool is_anonymous_record =
        !type->name &&
        type_is_record(type_at(parser->types, type_unqualified(parser->types, declarator->type)));
    /* Microsoft's C also takes in the members of a record that has a tag or a typedef name. */
    is_anonymous_record |=
        type_is_record(type) && !body->is_cxx && parser->types->target->system == SYSTEM_WINDOWS;
    if (declarator->name || field.is_bit_field || is_anonymous_record)
        vec_push(parser->arena, &body->fields, field);
    else if (type->kind == TYPE_UNKNOWN)
        give_up(body, start, "an unknown macro may declare members");
    else if (type_is_record(type) && !body->is_cxx && !follows_body)
        give_up(body, start, "a record without a member's name counts only under -fms-extensions");

    while (type->kind == TYPE_ARRAY)
        type = type_resolved(parser->types, type->target);
    if (body->is_cxx && declarator->name && type_is_record(type) && type->is_complete &&
        !type->layout_undetermined && !type->size && !type->member_count)
        give_up(body, start, "C and C++ give an empty member different sizes");
}

static bool is_either(const Token *token, unsigned first, unsigned second)
{
    return token->word == first || token->word == second;
}

/* The `&` or `&&` by which the first parameter refers to the record itself, or WORD_NONE. */
static unsigned reference_to_self(RecordBody *body, const Token *open)
{
    bool names_self = false;
    const Token *token = open + 1;
    for (; token->kind == TOKEN_IDENTIFIER || token->word == WORD_SCOPE; token++) {
        const Type *aliased = type_resolved(body->parser->types, token->name->binding.type);
        if (token_is_name(token))
            names_self = same_string(token->name->text, body->record->name) ||
                         (aliased->name && same_string(aliased->name, body->record->name));
    }
    return names_self && is_either(token, '&', WORD_AND) ? token->word : WORD_NONE;
}

/* `name` is a function's name, `operator` or `~`. */
static void skip_method(RecordBody *body, const Token *start, const Token *name)
{
    Parser *parser = body->parser;
    const Token *end = declaration_end(start);
    const Token *open = token_find(name, "(;");
    bool has_body = end[-1].word == '}' || end[-2].word == '}';
    bool is_defaulted = end[-2].word == WORD_DEFAULT;
    unsigned reference = open->word == '(' ? reference_to_self(body, open) : WORD_NONE;
    bool is_constructor = same_string(name->name->text, body->record->name);
    bool is_assignment = name->word == WORD_OPERATOR && name[1].word == '=';
    if (name->word == '~' && !is_defaulted)
        give_up(body, name, "a destructor changes how it is passed");
    else if (is_constructor && reference && !is_defaulted)
        give_up(body, name, "a copy or move constructor changes how it is passed");
    else if (is_assignment && reference == WORD_AND && !is_defaulted)
        give_up(body, name, "a move assignment may change how it is passed");
    else if (!has_body && end[-3].word != '=')
        pass_over_member(body, name);
    skip_declaration(parser, start, end);
    parser->unit->offers_cxx |= here(parser, start).file->is_public;
}

/* Whether a constructor, a destructor or a conversion starts here, none of which has a type. */
static bool starts_special_method(const RecordBody *body, const Token *token)
{
    if (is_either(token, '~', WORD_OPERATOR))
        return true;
    /* But `node (*next)(void);` is a field. */
    return same_string(token->name->text, body->record->name) && token[1].word == '(' &&
           !is_either(token + 2, '*', '&') && !token_after_member_pointer(token + 2);
}

/* The name of the function that the declarator at `token` plainly declares, or NULL. */
static const Token *method_name(const Token *token)
{
    while (is_either(token, '*', '&') || is_either(token, WORD_AND, WORD_CONST))
        token++;
    if (token->word == WORD_OPERATOR)
        return token;
    if (!token_is_name(token) || token[1].word != '(')
        return NULL;
    /* Not a macro before the real name, nor the first of several declarators. */
    const Token *after = token_after_group(token + 1);
    bool is_followed = after->word == '*' || (token_is_name(after) && !after->word);
    if (is_followed && looks_like_macro(token))
        return NULL;
    return token_find(after, ",;{")->word == ',' ? NULL : token;
}

static void parse_member_declaration(RecordBody *body, const Token *start)
{
    Parser *parser = body->parser;
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers);
    const Token *method = body->is_cxx && !specifiers.is_typedef ? method_name(parser->at) : NULL;
    if (method) {
        bool may_be_macro = parser->pp->lacks_include && looks_like_macro(method);
        /* What stands before a constructor is no type. */
        bool follows_macro = specifiers.attributes.has_unknown_macro ||
                             same_string(method->name->text, body->record->name);
        if (follows_macro || may_be_macro)
            give_up(body, start, "an unknown macro may declare members");
        skip_method(body, start, method);
        return;
    }
    do {
        Declarator declarator;
        parse_declarator(parser, &specifiers, &declarator);
        if (specifiers.is_static || specifiers.is_typedef)
            declare_nested_name(body, &specifiers, &declarator);
        else if (type_resolved(parser->types, declarator.type)->kind != TYPE_FUNCTION)
            add_field(body, &declarator, start);
        else if (body->is_cxx && declarator.name)
            pass_over_member(body, declarator.name);
        else
            syntax_error(parser, "a data member");
        if (is_either(parser->at, '=', '{'))
            parser->at = token_find(parser->at, ",;");
    } while (accept_word(parser, ','));
    if (parser->at->word != '}')
        expect_word(parser, ';', "`;`");
}

/* using NAME = TYPE; */
static void parse_nested_alias(Parser *parser, const Token *start)
{
    parser->at = start + 3;
    TypeId target = parse_type_name(parser);
    hide_name(parser, start[1].name)->type =
        parser->problem ? type_unknown(parser->types, start[1].name->text) : target;
}

static bool is_virtual(const Token *start, const Token *end)
{
    for (const Token *token = start; token < end; token = token_after_group(token))
        if (token->word == WORD_VIRTUAL)
            return true;
    return false;
}

/* The first word that says what kind of member this is. */
static const Token *skip_function_specifiers(const Token *token)
{
    for (;;) {
        if (is_either(token, WORD_EXPLICIT, WORD_INLINE) ||
            is_either(token, WORD_CONSTEXPR, WORD_NO_EFFECT) ||
            token->name->marker == MARKER_EXPORT)
            token++;
        else if (is_either(token, WORD_ATTRIBUTE, WORD_DECLSPEC))
            token = token_after_group(token + 1);
        else if (token->word == '[')
            token = token_after_group(token);
        else
            return token;
    }
}

static void parse_cxx_member(RecordBody *body, const Token *start)
{
    Parser *parser = body->parser;
    const Token *first = skip_function_specifiers(start);
    const Token *end = declaration_end(start);
    if (is_virtual(start, end)) {
        give_up(body, start, "it has a virtual function");
    } else if (starts_special_method(body, first)) {
        skip_method(body, start, first);
        return;
    } else if (first->word == WORD_USING) {
        if (token_is_name(first + 1) && first[2].word == '=')
            parse_nested_alias(parser, first);
    } else if (is_either(first, WORD_FRIEND, WORD_TEMPLATE)) {
        pass_over(parser->pp, start, "`%s`: not a C declaration", excerpt(parser, start, end));
    } else {
        parse_member_declaration(body, start);
        if (!parser->problem || parser->pp->failed)
            return;
        give_up(body, start,
                arena_printf(parser->arena, "`%s` cannot be parsed", excerpt(parser, start, end)));
    }
    skip_declaration(parser, start, end);
    parser->unit->offers_cxx |= here(parser, start).file->is_public;
}

static void parse_members(RecordBody *body)
{
    Parser *parser = body->parser;
    size_t hidden_before = parser->hidden.count;
    parser->class_depth++;
    while (parser->at->word != '}' && parser->at->kind != TOKEN_END && !parser->pp->failed) {
        const Token *start = parser->at;
        if (start->word == WORD_ACCESS && start[1].word == ':')
            parser->at += 2;
        else if (declares_nothing(start))
            parser->at = declaration_end(start);
        else if (body->is_cxx)
            parse_cxx_member(body, start);
        else
            parse_member_declaration(body, start);
    }
    parser->class_depth--;
    reveal_names(parser, hidden_before);
}

void parse_record_body(Parser *parser, Type *record, Attributes *attributes, bool is_cxx)
{
    const Token *open = parser->at++;
    RecordBody body = {.parser = parser, .record = record, .open = open, .is_cxx = is_cxx};
    parse_members(&body);
    /* gcc goes by the packing at the closing brace, and Microsoft's compiler by the opening one. */
    uint8_t pack = parser->types->target->system == SYSTEM_WINDOWS ? open->pack : parser->at->pack;
    expect_word(parser, '}', "`}`");
    if (parser->problem)
        return;
    if (pack == PACK_UNKNOWN)
        give_up(&body, open, "the effect of a #pragma cannot be told");
    if (is_doubtful_between(open, parser->at))
        give_up(&body, open, "it hangs on an include that was not read");
    parse_attributes(parser, attributes);
    /* In `struct PACKED {...}` and `struct {...} PACKED;` a macro is likelier than a name. */
    if (parser->pp->lacks_include &&
        (strstr(open[-1].name->text, "PACKED") || strstr(parser->at->name->text, "PACKED")))
        give_up(&body, open, "an unknown macro may pack it");
    record->layout_undetermined |= attributes->is_undetermined || attributes->has_unknown_macro;
    lay_out_record(parser->types, record, body.fields.items, body.fields.count,
                   (RecordAttributes){attributes->align, pack, attributes->is_packed});
}
