/* A class's head, and what its bases and members add up to.
 *
 * The layout is the Itanium ABI's. The first base with a vtable comes first, or else a `_vptr` of
 * the class's own if it needs one. The other bases follow, then the fields. An empty base takes no
 * room, and a base that is not plain old data lends out its tail padding, so in
 *
 *     struct Head { Head(); long id; char kind; };   struct Packet : Head { char flag; };
 *
 * `flag` is at 9, where without the constructor it would be at 16. Microsoft's ABI places every
 * base that has a vtable before the others, lends no padding, and keeps a byte between two empty
 * bases. Its `_vptr` takes as much room as the class is aligned to.
 *
 * Virtual bases, and empty parts
 * that might collide, are left to the debug info. */
#include "cxx.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_name.h"

#include <string.h>

static Class *class_of_type(const Parser *parser, TypeId type)
{
    const NameScope *scope = scope_of_type(parser, type_element(parser->types, type));
    bool is_class = type_is_record(type_at(parser->types, type_element(parser->types, type)));
    return scope && is_class ? scope->class : NULL;
}

static Access access_named(const Token *word)
{
    if (token_is(word, "public"))
        return ACCESS_PUBLIC;
    return token_is(word, "private") ? ACCESS_PRIVATE : ACCESS_PROTECTED;
}

bool parse_access_label(Parser *parser)
{
    if (parser->at->word != WORD_ACCESS || parser->at[1].word != ':')
        return false;
    current_class(parser)->access = access_named(parser->at);
    note_cxx(parser, parser->at);
    parser->at += 2;
    return true;
}

/* (access | "virtual")* type "..."? */
static void parse_base(Parser *parser, Class *class, const Token *colon)
{
    Base base = {.member = member_at(parser, parser->at, colon)};
    base.member.kind = MEMBER_BASE;
    base.member.access = (uint8_t) class->access;
    parse_attributes(parser, &(Attributes){0});
    for (; parser->at->word == WORD_ACCESS || parser->at->word == WORD_VIRTUAL; parser->at++) {
        if (parser->at->word == WORD_VIRTUAL)
            base.member.kind = MEMBER_VIRTUAL_BASE;
        else
            base.member.access = (uint8_t)access_named(parser->at);
    }
    const Token *start = parser->at;
    const Token *end = token_after_expression(parser, start, ",{");
    TypeId type = parse_qualified_type(parser);
    if (parser->problem || parser->at != end)
        type = type_unknown(parser->types, tokens_text(parser->arena, start, end));
    parser->problem = NULL;
    parser->at = end;
    base.member.type = type_resolve(parser->types, type);
    if (type_at(parser->types, base.member.type)->is_complete)
        base.class = class_of_type(parser, type);
    if (base.class)
        nominate(parser, class->scope, base.class->scope);
    vec_push(parser->pp->scratch, &class->bases, base);
}

Class *begin_class(Parser *parser, TypeId id, const ClassHead *head)
{
    const Token *open = parser->at;
    Class *class = NEW(parser->pp->scratch, Class);
    *class = (Class){.own_name = head->tag ? head->tag->name->text : NULL,
                     .id = id,
                     .outer = current_class(parser),
                     .access = head->keyword->word == WORD_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC,
                     .is_final = head->is_final,
                     .is_hidden = head->is_hidden};
    class->scope = parser->scope = scope_new(parser, parser->scope, class->own_name);
    class->scope->class = class;
    /* As `std` is in `template <> struct std::hash<Key>`, its owner may be unknown. */
    if (head->tag && head->specialization && !head->owner && head->tag[-1].word == WORD_SCOPE)
        class->scope->name = without_template_arguments(parser->arena, head->specialization);
    if (head->specialization && parser->scope->parent->specializes && !class->scope->is_template &&
        !class->outer)
        class->arguments = strchr(head->specialization, '<');
    class->scope->is_template |= head->specialization != NULL;
    attach_scope(parser, id, class->scope);
    if (head->tag) {
        declare_in(parser, class->scope, head->tag->name)->tag = id;
        class->outline = outline_class(parser, class->scope->name, head->tag);
    }
    if (class->outline && class->scope->is_template)
        note_cxx_api(parser, head->tag);
    if (class->outline) {
        class->outline->is_defined = true;
        class->outline->is_final = class->is_final;
        class->outline->where = here(parser, head->tag);
    }
    if (class->outline && type_at(parser->types, id)->is_private)
        note_private_type(parser, class->outer, class, id);
    if (head->bases) {
        note_cxx_api(parser, head->bases);
        for (parser->at = head->bases; parser->at < open && !parser->pp->failed;) {
            parser->at++;
            parse_base(parser, class, head->bases);
        }
    }
    parser->at = open;
    inherit_virtuals(class);
    return class;
}

void make_less_plain(Class *class, Plainness plainness)
{
    if (plainness > class->plainness)
        class->plainness = plainness;
}

static void add_base(RecordBody *body, Fields *parts, const Base *base)
{
    Field field = {.member = base->member};
    if (base->class) {
        field.is_empty_base = base->class->is_empty;
        field.data_size = base->class->data_size;
    }
    if (base->class && !field.is_empty_base && !field.data_size)
        body->record->layout_undetermined = true;
    vec_push(&body->parser->passing, parts, field);
}

/* A base that is not known may have one. */
static bool has_own_vtable_pointer(const Class *class)
{
    return class->is_dynamic && !class->primary &&
           (class->slot_count != SLOT_UNDETERMINED || !class->bases.count);
}

static Field vtable_pointer(Parser *parser)
{
    return (Field){
        .member = {.name = VTABLE_POINTER, .type = type_pointer(parser->types, ID_VOID)}};
}

static Fields microsoft_parts_of(RecordBody *body)
{
    Parser *parser = body->parser;
    Class *class = body->class;
    Fields parts = {0};
    uint32_t align = parser->types->target->processor->pointer_size;
    const Class *previous = NULL;
    if (has_own_vtable_pointer(class))
        vec_push(&parser->passing, &parts, vtable_pointer(parser));
    for (int is_second_round = 0; is_second_round < 2; is_second_round++) {
        vec_each (base, &class->bases) {
            const Class *part = base->class;
            if (base->member.kind != MEMBER_BASE || (part && part->is_dynamic) == is_second_round)
                continue;
            if (part && !previous)
                class->starts_empty = part->starts_empty;
            class->ends_empty = part && part->ends_empty;
            vec_push(&parser->passing, &parts,
                     (Field){.member = base->member,
                             .is_empty_base = part && !part->data_size,
                             .keeps_distance =
                                 part && previous && previous->ends_empty && part->starts_empty});
            previous = part;
        }
    }
    vec_each (field, &body->fields) {
        const Class *part = class_of_type(parser, field->member.type);
        class->ends_empty = part ? part->ends_empty : class->ends_empty;
        vec_push(&parser->passing, &parts, *field);
    }
    vec_each (part, &parts) {
        uint32_t own = type_extent(parser->types, part->member.type).align;
        align = own > align ? own : align;
        /* A stated alignment has rules of its own there. */
        if (class->bases.count || class->is_dynamic)
            body->record->layout_undetermined |=
                part->align || type_resolved(parser->types, part->member.type)->required_align;
    }
    if (parts.count && same_string(parts.items[0].member.name, VTABLE_POINTER))
        parts.items[0].data_size = align;
    return parts;
}

/* In the order in which they are placed. */
static Fields parts_of(RecordBody *body)
{
    Parser *parser = body->parser;
    const Class *class = body->class;
    Fields parts = {0};
    if (has_own_vtable_pointer(class))
        vec_push(&parser->passing, &parts, vtable_pointer(parser));
    vec_each (base, &class->bases)
        if (base->class && base->class == class->primary)
            add_base(body, &parts, base);
    vec_each (base, &class->bases)
        if (base->member.kind == MEMBER_BASE && (!base->class || base->class != class->primary))
            add_base(body, &parts, base);
    vec_append(&parser->passing, &parts, &body->fields);
    return parts;
}

static bool may_be_copied(const Class *class)
{
    unsigned copy = 1U << SPECIAL_COPY_CONSTRUCTOR;
    unsigned move = 1U << SPECIAL_MOVE_CONSTRUCTOR;
    bool has_implicit_copy = !(class->declared & (copy | move | 1U << SPECIAL_MOVE_ASSIGNMENT));
    return has_implicit_copy || class->declared & ~class->deleted & (copy | move);
}

static bool forbids_copies(const Class *class)
{
    unsigned copy = 1U << SPECIAL_COPY_CONSTRUCTOR;
    unsigned moves = 1U << SPECIAL_MOVE_CONSTRUCTOR | 1U << SPECIAL_MOVE_ASSIGNMENT;
    return class->declared & copy ? class->deleted & copy || class->hides_its_copy
                                  : (class->declared & moves) != 0;
}

/* What the class takes over from its bases and fields. */
static void learn_from_parts(RecordBody *body)
{
    Class *class = body->class;
    const TypeGraph *graph = body->parser->types;
    size_t empty_parts = 0;
    bool has_empty_base = false;
    bool is_by_address = class->has_own_copying || class->is_dynamic || !may_be_copied(class);
    class->is_empty = !class->is_dynamic && !body->fields.count;
    if (class->bases.count || class->is_dynamic)
        make_less_plain(class, NOT_PLAIN);
    vec_each (base, &class->bases) {
        class->is_empty &= base->class && base->class->is_empty;
        has_empty_base |= base->class && base->class->is_empty;
        empty_parts += base->class && base->class->has_empty_part;
        is_by_address |= type_at(graph, base->member.type)->is_passed_by_address;
    }
    vec_each (field, &body->fields) {
        const Class *part = class_of_type(body->parser, field->member.type);
        const Type *type = type_at(graph, type_element(graph, field->member.type));
        if (field->member.access != ACCESS_PUBLIC || type->kind == TYPE_REFERENCE)
            make_less_plain(class, NOT_PLAIN);
        if (part)
            make_less_plain(class, part->plainness);
        empty_parts += part && part->has_empty_part;
        is_by_address |= type->is_passed_by_address;
    }
    class->has_empty_part = class->is_empty || empty_parts;
    body->record->is_passed_by_address = is_by_address;
    /* Two objects of one type may not share an address. */
    body->record->layout_undetermined |=
        has_empty_base && empty_parts > 1 && graph->target->cxx != &microsoft_abi;
}

static void mark_parts_of_inline_special(RecordBody *body)
{
    const Class *class = body->class;
    if (!class->has_inline_special && class->declared & 1U << SPECIAL_DESTRUCTOR)
        return;
    vec_each (base, &class->bases)
        if (base->class)
            base->class->is_part_of_inline_special = true;
    vec_each (field, &body->fields) {
        Class *part = class_of_type(body->parser, field->member.type);
        if (part)
            part->is_part_of_inline_special = true;
    }
}

/* As in debug info: the bases as they were written, then the `_vptr` and the fields. */
static void restore_order(RecordBody *body)
{
    Member *members = body->record->members;
    uint32_t placed = 0;
    vec_each (base, &body->class->bases) {
        uint32_t at = placed;
        while (at < body->record->member_count &&
               (members[at].kind != MEMBER_BASE || members[at].type != base->member.type))
            at++;
        if (at == body->record->member_count)
            continue;
        Member found = members[at];
        memmove(members + placed + 1, members + placed, (at - placed) * sizeof *members);
        members[placed++] = found;
    }
}

static void add_other_members(RecordBody *body)
{
    Parser *parser = body->parser;
    const Class *class = body->class;
    Type *record = body->record;
    Members members = {0};
    Members placed = {record->members, record->member_count, 0};
    vec_append(&parser->passing, &members, &placed);
    vec_each (base, &class->bases)
        if (base->member.kind == MEMBER_VIRTUAL_BASE)
            vec_push(&parser->passing, &members, base->member);
    vec_append(&parser->passing, &members, &body->virtuals);
    vec_append(&parser->passing, &members, &body->constructors);
    type_set_members(parser->types, record, members.items, members.count);
}

void finish_class(RecordBody *body, RecordAttributes attributes)
{
    Parser *parser = body->parser;
    Class *class = body->class;
    Type *record = body->record;
    finish_virtuals(body);
    learn_from_parts(body);
    mark_parts_of_inline_special(body);
    bool is_like_c = !class->bases.count && !class->is_dynamic;
    bool is_packed = attributes.is_packed || attributes.pragma_pack;
    record->layout_undetermined |=
        class->has_virtual_base || class->scope->is_template || (!is_like_c && is_packed);
    bool is_microsoft = parser->types->target->cxx == &microsoft_abi;
    Fields parts = is_microsoft ? microsoft_parts_of(body) : parts_of(body);
    uint64_t data_size =
        lay_out_record(parser->types, record, parts.items, parts.count, attributes);
    /* Beside a C API an empty struct has no size, as in C. */
    if (class->is_empty && !data_size &&
        (class->bases.count || parser->unit->offers_cxx || is_microsoft) &&
        !record->layout_undetermined)
        record->size = record->align;
    class->starts_empty |= !data_size;
    class->ends_empty |= !data_size;
    if (is_microsoft || class->plainness == NOT_PLAIN)
        class->data_size = data_size;
    else if (class->plainness == PLAIN || data_size == record->size)
        class->data_size = record->size;
    record->is_made_inline =
        class->has_inline_constructor ||
        (class->has_initializers && (class->is_default_made || !body->constructors.count));
    record->is_final = class->is_final;
    record->is_uncopyable = forbids_copies(class);
    record->is_compiled = true;
    if (class->bases.count && class->is_dynamic)
        restore_order(body);
    if (body->virtuals.count || body->constructors.count || class->has_virtual_base)
        add_other_members(body);
}
