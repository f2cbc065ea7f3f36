/* struct, union, class and enum specifiers, and the bodies of enums. */
#include "parser.h"

#include "abicheck/model/layout.h"

static Value enumerator_value(const TypeGraph *graph, Value value, TypeId underlying)
{
    const Type *fixed = type_resolved(graph, underlying);
    if (fixed->kind == TYPE_INTEGER)
        return value_converted(value, (unsigned)fixed->size, !fixed->is_signed);
    if (!underlying && graph->target->system == SYSTEM_WINDOWS)
        return value_converted(value, 4, false);
    bool fits_int =
        value.is_unsigned ? value.bits <= INT32_MAX : (int64_t)value.bits == (int32_t)value.bits;
    return fits_int || value.is_real ? value_converted(value, 4, false) : value;
}

static void fix_underlying_type(const TypeGraph *graph, Type *enumeration, TypeId underlying)
{
    Extent extent = type_extent(graph, underlying);
    enumeration->is_complete = true;
    enumeration->size = extent.size;
    enumeration->align = extent.align;
    enumeration->is_signed = type_resolved(graph, underlying)->is_signed;
    enumeration->layout_undetermined = !extent.is_known;
}

static void parse_enum_body(Parser *parser, Type *enumeration, Attributes *attributes,
                            TypeId underlying, bool is_scoped)
{
    const Token *open = parser->at++;
    Members members = {0};
    Value next = integer_value(0, 8, false);
    uint64_t next_stable = 0; /* `next`, for a client without the beta macro */
    uint16_t region = open->region;
    bool has_huge_value = false;
    while (token_is_name(parser->at)) {
        const Token *name = parser->at++;
        Attributes own = {0};
        parse_attributes(parser, &own);
        while (token_is_name(parser->at)) {
            parser->at = skip_unknown_macro(parser, parser->at, parser->at[1].word == '(');
            parse_attributes(parser, &own);
        }
        /* Counting on from an enumerator that may not be there gives no certain value. */
        next.is_certain &= (name->region == region || region == open->region) &&
                           !(name->flags & TOKEN_DOUBTFUL && !(name->flags & TOKEN_FROM_MACRO));
        bool is_counted = !accept_word(parser, '=');
        Value value = enumerator_value(parser->types,
                                       is_counted ? next : parse_constant(parser, ","), underlying);
        Member member = member_at(parser, name, open);
        member.name =
            is_scoped && enumeration->name
                ? arena_printf(parser->arena, "%s::%s", enumeration->name, name->name->text)
                : name->name->text;
        member.value = value.is_certain ? (int64_t)value.bits : 0;
        member.is_deprecated = own.is_deprecated;
        member.value_undetermined = !value.is_certain;
        if (!member.is_beta) {
            member.counts_beta = is_counted && value.is_certain && next_stable != value.bits;
            next_stable = (member.counts_beta ? next_stable : value.bits) + 1;
        }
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
    if (underlying)
        fix_underlying_type(parser->types, enumeration, underlying);
    enumeration->layout_undetermined |=
        attributes->is_undetermined || attributes->has_unknown_macro;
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
        if (follows_macro)
            skip_unknown_macro(parser, tag, false);
        parser->at = is_call ? skip_unknown_macro(parser, token, true) : token + 1;
        if (!is_call && (!tag || follows_macro))
            tag = token;
    }
}

static TypeId declare_tag(Parser *parser, TypeKind kind, const Token *tag, const Token *keyword,
                          bool defines)
{
    TypeId id = tag ? tag->name->binding.tag : NO_TYPE;
    Type *known = type_at(parser->types, id);
    bool is_defined = known->is_complete && (kind != TYPE_ENUM || known->member_count);
    if (id && known->kind == kind && !(defines && is_defined))
        return id;
    Location earlier = known->where;
    TypeId fresh = type_add(parser->types, &(Type){.kind = (uint8_t)kind,
                                                   .name = tag ? tag->name->text : NULL,
                                                   .where = here(parser, tag ? tag : keyword)});
    if (id && keyword->region)
        known->layout_undetermined = true;
    if (tag &&
        (!id || (defines && !keyword->region &&
                 (redefines_in_cxx(parser, tag) || note_type_clash(parser->pp, tag, earlier)))))
        rebind(&parser->pp->names, tag->name)->tag = fresh;
    return fresh;
}

static TypeKind kind_of(const Token *keyword)
{
    if (keyword->word == WORD_ENUM)
        return TYPE_ENUM;
    return keyword->word == WORD_UNION ? TYPE_UNION : TYPE_STRUCT;
}

TypeId parse_tagged_type(Parser *parser, uint32_t declspec_align)
{
    const Token *keyword = parser->at++;
    TypeKind kind = kind_of(keyword);
    bool says_class = parser->at->word == WORD_CLASS && token_is_name(parser->at + 1);
    bool is_scoped = kind == TYPE_ENUM && (parser->at->word == WORD_STRUCT || says_class);
    if (is_scoped)
        parser->at++;
    Attributes attributes = {.align = declspec_align};
    const Token *tag = parse_tag(parser, &attributes);
    if (!descend(parser))
        return NO_TYPE;
    TypeId underlying = is_scoped ? ID_INT : NO_TYPE;
    const Token *bases = NULL;
    bool has_colon =
        parser->at->word == ':' && (token_find(parser->at, "{;")->word == '{' ||
                                    (kind == TYPE_ENUM && starts_type(parser, parser->at + 1)));
    if (has_colon && kind == TYPE_ENUM) {
        parser->at++;
        Specifiers specifiers;
        parse_specifiers(parser, &specifiers);
        underlying = specifiers.type;
    } else if (has_colon) {
        bases = parser->at;
        parser->at = token_find(parser->at, "{");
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
        if (bases)
            leave_undetermined(parser, &defined, bases, "it has a base");
        if (kind == TYPE_ENUM)
            parse_enum_body(parser, &defined, &attributes, underlying, is_scoped);
        else
            parse_record_body(parser, &defined, &attributes,
                              parser->pp->options.is_cxx || keyword->word == WORD_CLASS);
        defined.is_deprecated = attributes.is_deprecated;
        if (!parser->problem)
            *type = defined;
    } else if (!tag) {
        syntax_error(parser, "a tag or `{`");
    } else if (underlying && !type->is_complete) {
        fix_underlying_type(parser->types, type, underlying);
    }
    parser->depth--;
    return id;
}
