/* struct, union, class and enum specifiers. */
#include "parser.h"

#include "abicheck/model/layout.h"

typedef VEC(Field) Fields;

static Member member_at(const Parser *parser, const Token *token, const Token *open)
{
    return (Member){.where = here(parser, token),
                    .is_beta = (token->flags & TOKEN_BETA) != 0,
                    .is_conditional = token->region != open->region};
}

static void add_field(Parser *parser, Type *record, Fields *fields, const Specifiers *specifiers,
                      Member member)
{
    Declarator declarator;
    parse_declarator(parser, specifiers, &declarator);
    Field field = {.member = member, .is_bit_field = accept_word(parser, ':')};
    if (declarator.name) {
        field.member.name = declarator.name->name->text;
        field.member.where = here(parser, declarator.name);
    }
    field.member.type = declarator.type;
    if (field.is_bit_field) {
        Value width = parse_constant(parser, ",;=");
        field.member.bit_width = (uint16_t)width.bits;
        record->layout_undetermined |= !width.is_certain || width.bits > UINT8_MAX;
        parse_attributes(parser, &declarator.attributes);
    }
    const Type *type = type_resolved(parser->types, declarator.type);
    if (type->kind == TYPE_FUNCTION) {
        syntax_error(parser, "a data member");
        return;
    }
    if (parser->at->word == '=' || parser->at->word == '{')
        parser->at = token_find(parser->at, ",;");
    field.align = declarator.attributes.align;
    field.is_packed = declarator.attributes.is_packed;
    record->layout_undetermined |=
        declarator.attributes.is_undetermined || declarator.attributes.has_unknown_macro;
    bool is_anonymous_record =
        type_is_record(type_at(parser->types, type_unqualified(parser->types, declarator.type))) &&
        !type->name;
    /* A lone unknown name is a macro that would have declared members. */
    record->layout_undetermined |= !declarator.name && type->kind == TYPE_UNKNOWN;
    if (!specifiers->is_static && !specifiers->is_typedef &&
        (declarator.name || field.is_bit_field || is_anonymous_record))
        vec_push(parser->arena, fields, field);
}

static void parse_member_declaration(Parser *parser, Type *record, Fields *fields,
                                     const Token *open)
{
    Member member = member_at(parser, parser->at, open);
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers);
    do
        add_field(parser, record, fields, &specifiers, member);
    while (accept_word(parser, ','));
    if (parser->at->word != '}')
        expect_word(parser, ';', "`;`");
}

/* Methods take no room, unless one is virtual. */
static void skip_cxx_member(Parser *parser, Type *record, const Token *start)
{
    skip_declaration(parser, start, declaration_end(start));
    bool is_function = false;
    for (const Token *token = start; token < parser->at; token++) {
        is_function |=
            token->word == '(' || token->word == WORD_USING || token->word == WORD_TEMPLATE;
        record->layout_undetermined |= token->word == WORD_VIRTUAL;
    }
    record->layout_undetermined |= !is_function;
    parser->unit->offers_cxx |= here(parser, start).file->is_public;
}

static void parse_record_body(Parser *parser, Type *record, Attributes *attributes, bool is_cxx)
{
    const Token *open = parser->at++;
    Fields fields = {0};
    while (parser->at->word != '}' && parser->at->kind != TOKEN_END) {
        const Token *start = parser->at;
        if (start->word == WORD_ACCESS && start[1].word == ':') {
            parser->at += 2;
        } else if (start->word == ';' || start->word == WORD_STATIC_ASSERT) {
            parser->at = declaration_end(start);
        } else {
            if (is_cxx && (start->word == WORD_VIRTUAL || start->word == WORD_USING ||
                           start->word == WORD_TEMPLATE))
                syntax_error(parser, "a data member");
            parse_member_declaration(parser, record, &fields, open);
            if (parser->problem && is_cxx && !parser->pp->failed)
                skip_cxx_member(parser, record, start);
        }
    }
    uint8_t pack = parser->at->pack;
    expect_word(parser, '}', "`}`");
    if (parser->problem)
        return;
    record->layout_undetermined |= is_doubtful_between(open, parser->at);
    parse_attributes(parser, attributes);
    /* In `struct PACKED {...}` and `struct {...} PACKED;` a macro is likelier than a name. */
    bool macro_adjoins = parser->pp->lacks_include && (strstr(open[-1].name->text, "PACKED") ||
                                                       strstr(parser->at->name->text, "PACKED"));
    record->layout_undetermined |=
        attributes->is_undetermined || attributes->has_unknown_macro || macro_adjoins;
    lay_out_record(parser->types, record, fields.items, fields.count,
                   (RecordAttributes){attributes->align, pack, attributes->is_packed});
}

static Value enumerator_value(Value value)
{
    bool fits_int =
        value.is_unsigned ? value.bits <= INT32_MAX : (int64_t)value.bits == (int32_t)value.bits;
    return fits_int || value.is_real ? value_converted(value, 4, false) : value;
}

static void parse_enum_body(Parser *parser, Type *enumeration, Attributes *attributes,
                            TypeId underlying, bool is_scoped)
{
    const Token *open = parser->at++;
    Members members = {0};
    Value next = integer_value(0, 8, false);
    uint16_t region = open->region;
    bool has_huge_value = false;
    while (token_is_name(parser->at)) {
        const Token *name = parser->at++;
        Attributes ignored = {0};
        while (parse_attributes(parser, &ignored) || (token_is_name(parser->at) && parser->at++))
            if (parser->at->word == '(')
                parser->at = token_after_group(parser->at);
        /* Counting on from an enumerator that may not be there gives no certain value. */
        next.is_certain &= (name->region == region || region == open->region) &&
                           !(name->flags & TOKEN_DOUBTFUL && !(name->flags & TOKEN_FROM_MACRO));
        Value value =
            enumerator_value(accept_word(parser, '=') ? parse_constant(parser, ",") : next);
        Member member = member_at(parser, name, open);
        member.name =
            is_scoped && enumeration->name
                ? arena_printf(parser->arena, "%s::%s", enumeration->name, name->name->text)
                : name->name->text;
        member.value = value.is_certain ? (int64_t)value.bits : 0;
        member.value_undetermined = !value.is_certain;
        has_huge_value |= value.is_certain && value.is_unsigned && value.bits > INT64_MAX;
        vec_push(parser->arena, &members, member);
        rebind(&parser->pp->names, name->name)->value =
            arena_clone(parser->arena, &value, sizeof value);
        next = value_converted(value, 8, value.is_unsigned);
        next.bits++;
        region = name->region;
        if (!accept_word(parser, ','))
            break;
    }
    expect_word(parser, '}', "an enumerator or `}`");
    if (parser->problem)
        return;
    parse_attributes(parser, attributes);
    enumeration->members = members.items;
    enumeration->member_count = (uint32_t)members.count;
    enumeration->is_complete = true;
    lay_out_enum(parser->types, enumeration, attributes->is_packed, has_huge_value);
    if (attributes->mode_size)
        underlying = type_integer(parser->types, attributes->mode_size, enumeration->is_signed);
    if (underlying) {
        Extent extent = type_extent(parser->types, underlying);
        enumeration->size = extent.size;
        enumeration->align = extent.align;
        enumeration->is_signed = type_resolved(parser->types, underlying)->is_signed;
        enumeration->layout_undetermined = !extent.is_known;
    }
}

static const Token *parse_tag(Parser *parser, Attributes *attributes)
{
    const Token *tag = NULL;
    for (;;) {
        parse_attributes(parser, attributes);
        const Token *token = parser->at;
        if (tag && token->word == WORD_SCOPE && token_is_name(token + 1)) {
            tag = token + 1;
            parser->at += 2;
            continue;
        }
        if (!token_is_name(token))
            return tag;
        bool is_call =
            !tag && token[1].word == '(' && looks_like_macro(token) && token[2].word != '*';
        bool follows_macro = tag && looks_like_macro(tag) && token[1].word == '{';
        if (tag && !follows_macro && !(token_is(token, "final") && token[1].word != ';'))
            return tag;
        attributes->has_unknown_macro |= is_call || follows_macro;
        parser->at = is_call ? token_after_group(token + 1) : token + 1;
        if (!is_call && (!tag || follows_macro))
            tag = token;
    }
}

static TypeId declare_tag(Parser *parser, TypeKind kind, const Token *tag, const Token *keyword,
                          bool defines)
{
    TypeId id = tag ? tag->name->binding.tag : NO_TYPE;
    Type *known = type_at(parser->types, id);
    if (id && known->kind == kind && !(defines && known->is_complete))
        return id;
    TypeId fresh = type_add(parser->types, &(Type){.kind = (uint8_t)kind,
                                                   .name = tag ? tag->name->text : NULL,
                                                   .where = here(parser, tag ? tag : keyword)});
    if (id && keyword->region)
        known->layout_undetermined = true;
    if (tag && !id)
        rebind(&parser->pp->names, tag->name)->tag = fresh;
    return fresh;
}

static TypeKind kind_of(const Token *keyword)
{
    if (keyword->word == WORD_ENUM)
        return TYPE_ENUM;
    return keyword->word == WORD_UNION ? TYPE_UNION : TYPE_STRUCT;
}

TypeId parse_tagged_type(Parser *parser)
{
    const Token *keyword = parser->at++;
    TypeKind kind = kind_of(keyword);
    bool is_scoped =
        kind == TYPE_ENUM && (accept_word(parser, WORD_STRUCT) ||
                              (token_is_name(parser->at + (parser->at->kind != TOKEN_END)) &&
                               accept_word(parser, WORD_CLASS)));
    Attributes attributes = {0};
    const Token *tag = parse_tag(parser, &attributes);
    if (!descend(parser))
        return NO_TYPE;
    TypeId underlying = is_scoped ? ID_INT : NO_TYPE;
    bool has_colon = parser->at->word == ':' && token_find(parser->at, "{;")->word == '{';
    if (has_colon && kind == TYPE_ENUM) {
        parser->at++;
        Specifiers specifiers;
        parse_specifiers(parser, &specifiers);
        underlying = specifiers.type;
    } else if (has_colon) {
        parser->at = token_find(parser->at, "{");
        attributes.is_undetermined = true;
    }
    bool defines = parser->at->word == '{';
    TypeId id = declare_tag(parser, kind, tag, keyword, defines);
    Type *type = type_at(parser->types, id);
    if (defines) {
        /* Filled aside, so that a member sees its own record as incomplete. */
        Type defined = *type;
        defined.where = here(parser, tag ? tag : keyword);
        defined.is_public = defined.where.file->is_public;
        defined.is_beta = (keyword->flags & TOKEN_BETA) != 0;
        if (kind == TYPE_ENUM)
            parse_enum_body(parser, &defined, &attributes, underlying, is_scoped);
        else
            parse_record_body(parser, &defined, &attributes,
                              parser->pp->options.is_cxx || keyword->word == WORD_CLASS);
        if (!parser->problem)
            *type = defined;
    } else if (!tag) {
        syntax_error(parser, "a tag or `{`");
    }
    parser->depth--;
    return id;
}
