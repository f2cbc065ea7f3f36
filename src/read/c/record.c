/* The members of a struct or union. Each is read as a field, or leaves its record undetermined.
 * What C++ adds to them is in cxx/members.c. */
#include "record.h"

#include "cxx/cxx.h"

#include <string.h>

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

static void skip_member(RecordBody *body, const Token *start, const char *cause)
{
    give_up(body, start, cause);
    add_residue(body->parser, start, body->parser->at);
}

void add_field(RecordBody *body, const Declarator *declarator, const Token *start)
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
        const Token *digits = parser->at;
        Value width = parse_constant(parser, ",;={");
        if (!width.is_certain)
            add_residue(parser, digits, parser->at);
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
        type_is_record(type) && !body->class && parser->types->target->system == SYSTEM_WINDOWS;
    if (declarator->name || field.is_bit_field || is_anonymous_record)
        vec_push(&parser->passing, &body->fields, field);
    else if (type->kind == TYPE_UNKNOWN)
        skip_member(body, start, "an unknown macro may declare members");
    else if (type_is_record(type) && !body->class && !follows_body)
        skip_member(body, start,
                    "a record without a member's name counts only under -fms-extensions");

    while (type->kind == TYPE_ARRAY)
        type = type_resolved(parser->types, type->target);
    if (body->class && declarator->name && type_is_record(type) && type->is_complete &&
        !type->layout_undetermined && !type->size && !type->member_count)
        give_up(body, start, "C and C++ give an empty member different sizes");
}

static void parse_member_declaration(RecordBody *body, const Token *start)
{
    Parser *parser = body->parser;
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers);
    do {
        Declarator declarator;
        parse_declarator(parser, &specifiers, &declarator);
        if (specifiers.is_static || specifiers.is_typedef)
            note_cxx(parser, start);
        else if (type_resolved(parser->types, declarator.type)->kind != TYPE_FUNCTION)
            add_field(body, &declarator, start);
        else
            syntax_error(parser, "a data member");
        if (parser->at->word == '=' || parser->at->word == '{') {
            note_cxx(parser, parser->at);
            parser->at = token_find(parser->at, ",;");
        }
    } while (accept_word(parser, ','));
    if (parser->at->word != '}')
        expect_word(parser, ';', "`;`");
}

/* `PAD(WIDE);` parses as a field WIDE of the type PAD, but is more likely a macro's call. */
static bool may_be_macro_member(Parser *parser, const Token *start)
{
    return parser->pp->lacks_include && token_is_name(start) && looks_like_macro(start) &&
           start[1].word == '(' && token_is_name(start + 2) && start[3].word == ')' &&
           start[4].word == ';' && !starts_type(parser, start);
}

/* `BITMAP(flags, 64);` is no declaration, so it has to be a macro's call. */
static void recover_from_macro_member(RecordBody *body, const Token *start, size_t first_residue)
{
    Parser *parser = body->parser;
    if (!parser->problem || !parser->pp->lacks_include || !token_is_name(start) ||
        !looks_like_macro(start) || start[1].word != '(' || token_after_call(start)->word != ';' ||
        same_string(start->name->text, body->record->name))
        return;
    skip_declaration(parser, start, token_after_call(start) + 1);
    parser->residues.count = first_residue;
    skip_member(body, start, "an unknown macro may declare members");
}

/* Text that is not understood is tied to the field before it, so that to move it is a change. */
static void tie_to_place(RecordBody *body, const Token *start, size_t first_residue,
                         size_t first_field)
{
    Parser *parser = body->parser;
    if (body->fields.count > first_field && may_be_macro_member(parser, start))
        add_residue(parser, start, parser->at);
    take_skipped_text(parser, parser->at);
    Region region = region_of(parser->pp, start->region);
    if (body->fields.count > first_field && start->region != body->open->region)
        add_noted_residue(parser, region.digest, region.text, start);
    if (first_field)
        tie_residues(parser, first_residue, body->fields.items[first_field - 1].member.name);
}

/* A record without known offsets shows a change of packing or alignment only through a digest. */
static void note_packing(RecordBody *body, RecordAttributes stated)
{
    uint64_t digest = 0;
    /* A pack of 8 or more changes only vectors and members with a stated alignment. */
    if (stated.pragma_pack >= sizeof(uint64_t) && stated.pragma_pack != PACK_UNKNOWN)
        stated.pragma_pack = 0;
    vec_each (field, &body->fields)
        if (field->align || field->is_packed)
            digest =
                digest_number(digest_word(digest, field->member.name ? field->member.name : ""),
                              (uint64_t)field->align * 2 + field->is_packed);
    if (stated.align || stated.pragma_pack || stated.is_packed)
        digest = digest_number(digest_number(digest + 1, stated.align),
                               (uint64_t)stated.pragma_pack * 2 + stated.is_packed);
    if (digest)
        add_noted_residue(body->parser, digest, "its packing or alignment", body->open);
}

static void parse_members(RecordBody *body)
{
    Parser *parser = body->parser;
    while (parser->at->word != '}' && parser->at->kind != TOKEN_END && !parser->pp->failed) {
        const Token *start = parser->at;
        size_t first_residue = parser->residues.count;
        size_t first_field = body->fields.count;
        if (declares_nothing(start))
            parser->at = declaration_end(start);
        else if (body->class)
            parse_class_member(body);
        else
            parse_member_declaration(body, start);
        recover_from_macro_member(body, start, first_residue);
        tie_to_place(body, start, first_residue, first_field);
    }
}

void parse_record_body(Parser *parser, Type *record, Attributes *attributes, Class *class)
{
    const Token *open = parser->at++;
    RecordBody body = {.parser = parser, .record = record, .open = open, .class = class};
    parse_members(&body);
    /* gcc goes by the packing at the closing brace, and Microsoft's compiler by the opening one. */
    uint8_t pack = is_microsoft_dialect(parser->types->target) ? open->pack : parser->at->pack;
    expect_word(parser, '}', "`}`");
    if (parser->problem)
        return;
    if (pack == PACK_UNKNOWN)
        give_up(&body, open, "the effect of a #pragma cannot be told");
    /* A class has looked at each member, since a function's body changes no layout. */
    if (class ? (parser->at[-1].flags & TOKEN_DOUBTFUL) != 0
              : is_doubtful_between(open, parser->at))
        give_up(&body, open, "it depends on an include that was not read");
    parse_attributes(parser, attributes);
    /* In `struct PACKED {...}` and `struct {...} PACKED;` a macro is likelier than a name. */
    const Token *packer = strstr(open[-1].name->text, "PACKED") ? open - 1 : parser->at;
    if (parser->pp->lacks_include && strstr(packer->name->text, "PACKED")) {
        give_up(&body, open, "an unknown macro may pack it");
        add_residue(parser, packer, packer + 1);
    }
    record->layout_undetermined |= attributes->is_undetermined || attributes->has_unknown_macro;
    RecordAttributes stated = {attributes->align, pack, attributes->is_packed};
    if (class)
        finish_class(&body, stated);
    else
        lay_out_record(parser->types, record, body.fields.items, body.fields.count, stated);
    if (record->layout_undetermined)
        note_packing(&body, stated);
}
