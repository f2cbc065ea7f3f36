/* The declarations inside a class. Each is a field, is known to take no room, or leaves the class
 * undetermined. */
#include "cxx.h"

#include <string.h>

/* Such a member may have been anything, a virtual function too. */
static void lose_track(RecordBody *body, const Token *where, const char *cause)
{
    leave_undetermined(body->parser, body->record, where, cause);
    body->class->slot_count = SLOT_UNDETERMINED;
}

static bool is_own_type(const RecordBody *body, TypeId id)
{
    const TypeGraph *graph = body->parser->types;
    const Type *type = type_resolved(graph, id);
    const char *own = body->class->scope->name;
    if (type->kind != TYPE_UNKNOWN || !own || !type->name)
        return type_resolve(graph, id) == body->class->id;
    return starts_with(type->name, own) &&
           (!type->name[strlen(own)] || type->name[strlen(own)] == '<');
}

static Special special_kind(const RecordBody *body, const Declarator *declarator)
{
    const TypeGraph *graph = body->parser->types;
    const Type *function = type_resolved(graph, declarator->type);
    bool is_constructor = same_string(declarator->own_name, body->class->own_name);
    if (declarator->own_name[0] == '~')
        return SPECIAL_DESTRUCTOR;
    if (!is_constructor && !same_string(declarator->own_name, "operator="))
        return SPECIAL_NONE;
    bool takes_one = function->member_count == 1 ||
                     (function->member_count > 1 && function->members[1].default_value);
    TypeId parameter = takes_one ? function->members[0].type : NO_TYPE;
    const Type *first = type_resolved(graph, parameter);
    bool is_reference = first->kind == TYPE_REFERENCE;
    bool is_template = body->parser->scope != body->class->scope;
    if (!takes_one || is_template || !is_own_type(body, is_reference ? first->target : parameter))
        return is_constructor ? SPECIAL_CONSTRUCTOR : SPECIAL_NONE;
    if (is_reference && first->count == REFERENCE_RVALUE)
        return is_constructor ? SPECIAL_MOVE_CONSTRUCTOR : SPECIAL_MOVE_ASSIGNMENT;
    return is_constructor ? SPECIAL_COPY_CONSTRUCTOR : SPECIAL_COPY_ASSIGNMENT;
}

static void note_special(RecordBody *body, const Declarator *declarator, Ending ending)
{
    Class *class = body->class;
    Special kind = special_kind(body, declarator);
    if (!kind)
        return;
    bool is_provided = ending != ENDING_DEFAULTED && ending != ENDING_DELETED;
    bool is_constructor = kind <= SPECIAL_MOVE_CONSTRUCTOR;
    if (declarator->name->region != body->open->region && kind != SPECIAL_CONSTRUCTOR) {
        leave_undetermined(body->parser, body->record, declarator->name,
                           "how it is copied depends on an undecided #if");
        Region region = region_of(body->parser->pp, declarator->name->region);
        add_noted_residue(body->parser, digest_number(region.digest, kind), region.text,
                          declarator->name);
    }
    class->has_inline_special |= ending == ENDING_BODY || ending == ENDING_DEFAULTED;
    class->is_default_made |= kind == SPECIAL_CONSTRUCTOR && ending == ENDING_DEFAULTED;
    class->hides_its_copy |= kind == SPECIAL_COPY_CONSTRUCTOR && class->access != ACCESS_PUBLIC;
    class->declared |= 1U << kind;
    class->deleted |= (unsigned)(ending == ENDING_DELETED) << kind;
    class->has_own_copying |= is_provided && (kind == SPECIAL_DESTRUCTOR ||
                                              (is_constructor && kind != SPECIAL_CONSTRUCTOR));
    make_less_plain(class, is_provided && kind != SPECIAL_MOVE_ASSIGNMENT
                               ? NOT_PLAIN
                               : PLAIN_TO_SOME_COMPILERS);
    if (!is_constructor || ending == ENDING_DELETED || body->parser->scope != class->scope)
        return;
    Member constructor = member_at(body->parser, declarator->name, body->open);
    constructor.name = class->own_name;
    constructor.kind = MEMBER_METHOD;
    constructor.access = (uint8_t) class->access;
    constructor.type = declarator->type;
    vec_push(&body->parser->passing, &body->constructors, constructor);
}

/* Returns whether a body ended the declaration. */
static bool declare_function(RecordBody *body, Specifiers specifiers, const Declarator *declarator)
{
    Parser *parser = body->parser;
    const Token *begin = parser->at;
    Ending ending = parse_ending(parser);
    if (parser->problem)
        return false;
    if (!specifiers.is_friend) {
        note_special(body, declarator, ending);
        specifiers.is_virtual = note_virtual(body, &specifiers, declarator, ending);
    }
    if (ending == ENDING_BODY)
        note_formula(parser, &specifiers, declarator, begin);
    outline_symbol(parser, &specifiers, declarator, begin, ending);
    return ending == ENDING_BODY;
}

static void declare_field(RecordBody *body, const Declarator *declarator, const Token *start)
{
    Parser *parser = body->parser;
    size_t count = body->fields.count;
    add_field(body, declarator, start);
    if (body->fields.count > count)
        vec_last(&body->fields)->member.access = (uint8_t)body->class->access;
    if (parser->at->word != '=' && parser->at->word != '{')
        return;
    const Token *value = parser->at;
    parser->at = token_after_expression(parser, value, ",;");
    note_cxx(parser, value);
    body->class->has_initializers = true;
    note_client_code(parser, (ClientCode){.begin = value});
    make_less_plain(body->class, NOT_PLAIN);
}

/* `HEAD FIELDS(x);` parses as a function, but with a missing include it may be two macros. */
static bool may_be_macro_call(const Parser *parser, const Declarator *declarator)
{
    const Type *function = type_resolved(parser->types, declarator->type);
    return parser->pp->lacks_include && looks_like_macro(declarator->name) &&
           parser->at->word == ';' &&
           type_at(parser->types, function->target)->kind == TYPE_UNKNOWN;
}

/* Returns whether a body ended the declaration. */
static bool declare_member(RecordBody *body, const Specifiers *specifiers,
                           const Declarator *declarator, const Token *start)
{
    Parser *parser = body->parser;
    bool is_function = declares_function(parser, declarator);
    if (!declarator->name && (is_function || specifiers->is_typedef || specifiers->is_static)) {
        syntax_error(parser, "a name to declare");
    } else if (!is_function && declarator->name &&
               (declarator->name->word == WORD_OPERATOR || declarator->name->word == '~')) {
        syntax_error(parser, "parameters");
    } else if (specifiers->is_typedef) {
        declare_typedef(parser, declarator->name, declarator->type, &declarator->attributes);
    } else if (is_function) {
        if (declarator->attributes.has_unknown_macro || may_be_macro_call(parser, declarator))
            lose_track(body, start, "an unknown macro may declare members");
        if (may_be_macro_call(parser, declarator))
            add_residue(parser, start, parser->at);
        return declare_function(body, *specifiers, declarator);
    } else if (specifiers->is_static) {
        const Token *begin = parser->at;
        if (begin->word == '=' || begin->word == '{')
            parse_initializer(parser, specifiers, declarator);
        outline_symbol(parser, specifiers, declarator, begin,
                       parser->at == begin ? ENDING_NONE : ENDING_BODY);
    } else {
        declare_field(body, declarator, start);
    }
    return false;
}

/* friend class NAME; */
static bool befriends_class(const Token *start)
{
    return start->word == WORD_FRIEND && token_find(start, "({;")->word == ';';
}

/* As `friend struct std::default_delete<Box>;` does. */
static bool names_stranger(Parser *parser, const Token *start)
{
    const Token *name = start + 1;
    const Token *end = NULL;
    name += name->word == WORD_CLASS || name->word == WORD_STRUCT;
    const Binding *binding = look_up_path(parser, name, &end);
    bool is_parameter =
        binding && type_at(parser->types, binding->type)->kind == TYPE_UNKNOWN && binding->type;
    return is_parameter || (!binding && end > name + 1);
}

void parse_member_of_class(RecordBody *body, const Token *start)
{
    Parser *parser = body->parser;
    NameScope *scope = parser->scope;
    if (befriends_class(start)) {
        body->class->has_friends = true;
        body->class->befriends_strangers |= names_stranger(parser, start);
        parser->at = declaration_end(start);
        for (const Token *token = start; token < parser->at; token++)
            if (token_is_name(token) && token[1].word != WORD_SCOPE)
                vec_push(parser->pp->scratch, &body->class->friends, token->name->text);
        return;
    }
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers);
    body->class->has_friends |= specifiers.is_friend;
    bool has_body = false;
    do {
        Declarator declarator;
        parse_declarator(parser, &specifiers, &declarator);
        if (specifiers.is_friend && declarator.own_name)
            vec_push(parser->pp->scratch, &body->class->friends, declarator.own_name);
        /* A nested template is declared, and takes no room. */
        bool is_nested_template = !declarator.name && scope != body->class->scope;
        if (!parser->problem && !is_nested_template)
            has_body = declare_member(body, &specifiers, &declarator, start);
        parser->scope = scope;
    } while (!has_body && accept_word(parser, ','));
    if (!has_body && parser->at->word != '}')
        expect_word(parser, ';', "`;`");
}

/* Whether its first words show that a member has neither room nor a slot. */
static bool takes_no_place(const Token *start)
{
    const Token *open = token_find(start, "({;");
    bool is_apart = false;
    for (const Token *token = start; token < open; token = token_after_group(token)) {
        if (token->word == WORD_VIRTUAL)
            return false;
        is_apart |= token->word == WORD_FRIEND || token->word == WORD_STATIC;
    }
    return is_apart;
}

static void read_member(RecordBody *body, size_t first_residue)
{
    Parser *parser = body->parser;
    const Token *start = parser->at;
    size_t field_count = body->fields.count;
    /* A missing include, or a branch that was guessed, may have had more members. */
    if (follows_unknown_text(start))
        lose_track(body, start, "it depends on an include that was not read");
    if (parse_access_label(parser) || parse_name_import(parser))
        return;
    if (start->word == WORD_TEMPLATE) {
        parse_template(parser, body);
        return;
    }
    parse_member_of_class(body, start);
    if (!parser->problem && body->fields.count > field_count &&
        (start->region != body->open->region || start->flags & TOKEN_DOUBTFUL ||
         is_doubtful_between(start + 1, parser->at)))
        leave_undetermined(parser, body->record, start,
                           "it depends on an include that was not read");
    if (!parser->problem || parser->pp->failed)
        return;
    const Token *end = declaration_end(start);
    const char *cause =
        arena_printf(parser->arena, "`%s` cannot be parsed", excerpt(parser, start, end));
    digest_declaration(parser, first_residue, start, end);
    if (takes_no_place(start)) {
        pass_over(parser->pp, start, "%s", cause);
        parser->problem = NULL;
        claim_residues(parser, first_residue, DIGEST_OF_TEXT, body->record->name);
    } else {
        lose_track(body, start, cause);
    }
    note_unread(parser, start, end);
    skip_declaration(parser, start, end);
}

void parse_class_member(RecordBody *body)
{
    const Class *class = body->class;
    size_t field_count = body->fields.count;
    size_t virtual_count = body->virtuals.count;
    MemberText text = {.begin = body->parser->at, .is_private = class->access == ACCESS_PRIVATE};
    Parser *parser = body->parser;
    /* A branch that was skipped here may have had any members. */
    take_skipped_text(parser, parser->at + !(parser->at->flags & TOKEN_FROM_MACRO));
    read_member(body, parser->residues.count);
    size_t own_residues = parser->residues.count;
    take_skipped_text(parser, parser->at);
    if (body->fields.count == field_count &&
        (body->virtuals.count == virtual_count || parser->at[-1].word == '}'))
        parser->residues.count = own_residues;
    if (body->virtuals.count > virtual_count && vec_last(&body->virtuals)->is_conditional) {
        Region region = region_of(parser->pp, text.begin->region);
        add_noted_residue(parser, digest_word(region.digest, vec_last(&body->virtuals)->name),
                          region.text, text.begin);
    }
    text.is_private &= body->virtuals.count == virtual_count && text.begin->word != WORD_FRIEND;
    if (class->outline && !befriends_class(text.begin))
        note_member_text(body, text, field_count);
}
