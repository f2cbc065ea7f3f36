/* struct, union, class and enum specifiers, and the bodies of enums. */
#include "cxx/cxx.h"
#include "parser.h"

static Value enumerator_value(const TypeGraph *graph, Value value, TypeId underlying)
{
    const Type *fixed = type_resolved(graph, underlying);
    if (fixed->kind == TYPE_INTEGER)
        return value_converted(value, (unsigned)fixed->size, !fixed->is_signed);
    if (!underlying && is_microsoft_dialect(graph->target))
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

/* An unknown value is that of its expression, or depends on the one before it and on the conditions
 * under which that is there. Returns the digest that the next one starts from. */
static uint64_t digest_enumerator(Parser *parser, const Member *member, const Token *name,
                                  size_t first_residue, uint64_t lineage)
{
    take_skipped_text(parser, parser->at);
    const char *excerpt = "the values before it";
    if (member->value_undetermined) {
        lineage = digest_number(lineage, 1);
        for (size_t i = first_residue; i < parser->residues.count; i++) {
            lineage = digest_number(lineage, parser->residues.items[i].digest.value);
            excerpt = parser->residues.items[i].digest.excerpt;
        }
    } else {
        lineage = digest_number(EMPTY_DIGEST, (uint64_t)member->value);
    }
    parser->residues.count = first_residue;
    if (member->value_undetermined)
        add_noted_residue(parser, lineage, excerpt, name);
    claim_residues(parser, first_residue, DIGEST_OF_CONSTANT, member->name);
    return member->is_conditional
               ? digest_number(lineage, region_of(parser->pp, name->region).digest)
               : lineage;
}

static void parse_enum_body(Parser *parser, Type *enumeration, Attributes *attributes,
                            TypeId underlying)
{
    const Token *open = parser->at++;
    Members members = {0};
    Value next = integer_value(0, 8, false);
    uint64_t next_stable = 0; /* `next`, for a client without the beta macro */
    uint16_t region = open->region;
    bool has_huge_value = false;
    uint64_t lineage = EMPTY_DIGEST; /* of all that the latest value depends on */
    while (token_is_name(parser->at)) {
        const Token *name = parser->at++;
        size_t first_residue = parser->residues.count;
        Attributes own = {0};
        parse_attributes(parser, &own);
        while (token_is_name(parser->at)) {
            parser->at = skip_unknown_macro(parser, parser->at, parser->at[1].word == '(');
            parse_attributes(parser, &own);
        }
        /* Counting on from an enumerator that may not be there gives no certain value. */
        next.is_certain &=
            (name->region == region || region == open->region) && !follows_unknown_text(name);
        bool is_counted = !accept_word(parser, '=');
        const Token *written = parser->at;
        Value value = enumerator_value(parser->types,
                                       is_counted ? next : parse_constant(parser, ","), underlying);
        Member member = member_at(parser, name, open);
        member.name = qualify(parser, parser->scope, name->name->text);
        member.value = value.is_certain ? (int64_t)value.bits : 0;
        member.is_deprecated = own.is_deprecated;
        member.value_undetermined = !value.is_certain;
        if (!value.is_certain && !is_counted)
            add_residue(parser, written, parser->at);
        lineage = digest_enumerator(parser, &member, name, first_residue,
                                    is_counted ? lineage : EMPTY_DIGEST);
        if (!member.is_beta) {
            member.counts_beta = is_counted && value.is_certain && next_stable != value.bits;
            next_stable = (member.counts_beta ? next_stable : value.bits) + 1;
        }
        has_huge_value |= value.is_certain && value.is_unsigned && value.bits > INT64_MAX;
        vec_push(parser->arena, &members, member);
        Binding *binding = declare_in(parser, home_scope(parser), name->name);
        /* Two structs may each have an enumerator of one name only where they are scopes. */
        bool is_in_record = parser->depth > 1;
        if (binding->value && is_in_record && !member.is_conditional && !name->region)
            note_cxx_api(parser, name);
        binding->value = arena_clone(parser->arena, &value, sizeof value);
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

/* Whether the name before `next` is the tag, and what came before it a macro. */
static bool ends_head(const Parser *parser, const ClassHead *head, const Token *next)
{
    if (next->word == '{' || !parser->pp->options.is_cxx)
        return next->word == '{';
    return next->word == ':' || next->word == '<' || next->word == WORD_SCOPE ||
           token_is(next, "final") || (next->word == ';' && head->keyword->word == WORD_CLASS);
}

static void parse_tag_name(Parser *parser, ClassHead *head)
{
    head->tag = parser->at++;
    if (parser->at->word != WORD_SCOPE && (parser->at->word != '<' || !parser->pp->options.is_cxx))
        return;
    QualifiedName name = read_qualified_name(parser, head->tag);
    if (parser->problem || name.end == name.last) {
        syntax_error(parser, "a tag");
        return;
    }
    head->tag = name.last;
    head->owner = name.owner;
    if (name.end != name.last + 1 || (name.is_qualified && !name.owner))
        head->specialization = arena_string(parser->arena, name.spelling);
    parser->at = name.end;
}

static void parse_tag(Parser *parser, ClassHead *head, Attributes *attributes)
{
    for (;;) {
        parse_attributes(parser, attributes);
        const Token *token = parser->at;
        const Token *tag = head->tag;
        if (!token_is_name(token))
            return;
        if (tag && token_is(token, "final") && (token[1].word == '{' || token[1].word == ':')) {
            head->is_final = true;
            note_cxx(parser, parser->at++);
        } else if (!tag && token[1].word == '(' && looks_like_macro(token) &&
                   token[2].word != '*') {
            attributes->has_unknown_macro = true;
            parser->at = skip_unknown_macro(parser, token, true);
        } else if (tag && !(looks_like_macro(tag) && ends_head(parser, head, token + 1))) {
            return;
        } else {
            attributes->has_unknown_macro |= tag != NULL;
            if (tag)
                skip_unknown_macro(parser, tag, false);
            parse_tag_name(parser, head);
        }
    }
}

/* `struct box;` and a definition speak of the scope that they are in. Any other mention means the
 * visible tag, and failing that declares one outside all classes. */
static NameScope *scope_of_tag(Parser *parser, const ClassHead *head, TypeId *known)
{
    bool declares = parser->at->word == '{' || parser->at->word == ';';
    NameScope *scope = declares ? home_scope(parser) : nearest_namespace(parser->scope);
    const Binding *binding = NULL;
    if (head->owner)
        binding = find_in(parser, head->owner, head->tag->name);
    else if (head->tag)
        binding =
            declares ? binding_in(scope, head->tag->name) : meaning_of(parser, head->tag->name);
    *known = binding && !head->specialization ? binding->tag : NO_TYPE;
    return head->owner ? head->owner : scope;
}

static TypeId declare_tag(Parser *parser, TypeKind kind, const ClassHead *head)
{
    bool defines = parser->at->word == '{';
    const Token *tag = head->tag;
    TypeId id = NO_TYPE;
    NameScope *scope = scope_of_tag(parser, head, &id);
    Type *known = type_at(parser->types, id);
    bool is_defined = known->is_complete && (kind != TYPE_ENUM || known->member_count);
    if (id && known->kind == kind && !(defines && is_defined))
        return id;
    Location earlier = known->where;
    const char *name = qualify(parser, scope, tag ? tag->name->text : NULL);
    bool is_template = scope->is_template || head->specialization ||
                       (parser->scope->is_template && (defines || parser->at->word == ';'));
    TypeId fresh =
        type_add(parser->types, &(Type){.kind = (uint8_t)kind,
                                        .name = head->specialization ? head->specialization : name,
                                        .is_template = is_template && kind != TYPE_ENUM,
                                        .is_private = is_private_here(parser) && kind != TYPE_ENUM,
                                        .where = here(parser, tag ? tag : head->keyword)});
    if (id && head->keyword->region)
        known->layout_undetermined = true;
    if (tag && !head->specialization &&
        (!id || (defines && !head->keyword->region && note_clash(parser->pp, tag, earlier.file))))
        declare_in(parser, scope, tag->name)->tag = fresh;
    if (tag && kind != TYPE_ENUM && !head->specialization)
        outline_class(parser, name, tag);
    return fresh;
}

/* The names of a scoped enum are its own. Those of another can also be reached through its name. */
static void open_enum_scope(Parser *parser, TypeId id, const ClassHead *head, bool is_scoped)
{
    if (is_scoped)
        parser->scope = scope_new(parser, parser->scope, head->tag ? head->tag->name->text : NULL);
    if (head->tag && parser->pp->options.is_cxx)
        attach_scope(parser, id, home_scope(parser));
}

/* For a header that has to be read as C. */
static void skip_class_body(Parser *parser, Type *record, const ClassHead *head)
{
    note_cxx_api(parser, head->keyword);
    leave_undetermined(parser, record, head->keyword, "a C++ class");
    record->is_complete = true;
    parser->at = token_after_group(parser->at);
}

/* A copy of the type is filled in, so that a member sees its own record as incomplete. */
static void parse_definition(Parser *parser, TypeId id, ClassHead *head, Attributes *attributes,
                             TypeId underlying)
{
    Type defined = *type_at(parser->types, id);
    NameScope *outer = parser->scope;
    defined.where = here(parser, head->tag ? head->tag : head->keyword);
    defined.visibility = public_if(defined.where.file->is_public &&
                                   !(outer->is_template && defined.kind == TYPE_ENUM));
    defined.is_beta = (head->keyword->flags & TOKEN_BETA) != 0;
    head->is_hidden = attributes->has_visibility ? attributes->is_hidden
                                                 : (head->keyword->flags & TOKEN_HIDDEN) != 0;
    /* C would give it, or its enumerators, no scope. */
    if (current_class(parser) && (head->tag || defined.kind == TYPE_ENUM))
        note_cxx_api(parser, head->keyword);
    if (head->owner)
        parser->scope = lens_new(parser, head->owner);
    if (defined.kind == TYPE_ENUM) {
        if (is_private_here(parser))
            note_private_type(parser, current_class(parser), NULL, id);
        open_enum_scope(parser, id, head, defined.is_scoped);
        parse_enum_body(parser, &defined, attributes, underlying);
    } else if (parser->pp->options.is_cxx) {
        parse_record_body(parser, &defined, attributes, begin_class(parser, id, head));
    } else if (head->bases || head->keyword->word == WORD_CLASS) {
        skip_class_body(parser, &defined, head);
    } else {
        parse_record_body(parser, &defined, attributes, NULL);
    }
    parser->scope = outer;
    defined.is_deprecated = attributes->is_deprecated;
    if (!parser->problem)
        *type_at(parser->types, id) = defined;
}

static TypeKind kind_of(const Token *keyword)
{
    if (keyword->word == WORD_ENUM)
        return TYPE_ENUM;
    return keyword->word == WORD_UNION ? TYPE_UNION : TYPE_STRUCT;
}

TypeId parse_tagged_type(Parser *parser, uint32_t declspec_align)
{
    ClassHead head = {.keyword = parser->at++};
    size_t first_residue = parser->residues.count;
    TypeKind kind = kind_of(head.keyword);
    bool says_class = parser->at->word == WORD_CLASS && parser->at[1].word != '{' &&
                      (token_is_name(parser->at + 1) || may_start_attribute(parser->at + 1));
    bool is_scoped = kind == TYPE_ENUM && (parser->at->word == WORD_STRUCT || says_class);
    if (is_scoped || head.keyword->word == WORD_CLASS)
        note_cxx(parser, head.keyword);
    parser->at += is_scoped;
    Attributes attributes = {.align = declspec_align};
    parse_tag(parser, &head, &attributes);
    if (!descend(parser))
        return NO_TYPE;
    TypeId underlying = is_scoped ? ID_INT : NO_TYPE;
    bool has_colon =
        parser->at->word == ':' && (token_find(parser->at, "{;")->word == '{' ||
                                    (kind == TYPE_ENUM && starts_type(parser, parser->at + 1)));
    if (has_colon && kind == TYPE_ENUM) {
        parser->at++;
        Specifiers specifiers;
        parse_specifiers(parser, &specifiers);
        underlying = specifiers.type;
    } else if (has_colon) {
        head.bases = parser->at;
        parser->at = token_find(parser->at, "{");
    }
    TypeId id = declare_tag(parser, kind, &head);
    Type *type = type_at(parser->types, id);
    type->is_scoped |= is_scoped;
    const Template *template = parser->scope->template;
    if (template && template->has_default && type->is_template && !head.specialization)
        note_template(parser, id, template);
    bool defines = parser->at->word == '{';
    if (defines)
        parse_definition(parser, id, &head, &attributes, underlying);
    else if (!head.tag)
        syntax_error(parser, "a tag or `{`");
    else if (underlying && !type->is_complete)
        fix_underlying_type(parser->types, type, underlying);
    if (defines && head.tag) {
        take_skipped_text(parser, parser->at);
        claim_residues(parser, first_residue, DIGEST_OF_TYPE, type->name);
        note_alternative(parser, type->name, (Alternative){head.tag, .kind = DIGEST_OF_TYPE});
    }
    parser->depth--;
    bool is_instance = type->is_template && type->name && parser->at->word != ';';
    return is_instance ? type_unknown(parser->types, type->name) : id;
}
