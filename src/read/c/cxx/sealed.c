/* Finds the private classes and enums that no client can see into, although a header defines them.
 *
 *     class List { struct Node { Node *next; }; Node *head; public: int size(); };
 *
 * Words spread from what clients compile: the members that are not private, and inline code. A
 * private member whose name is among them adds its own words. A private class whose name never
 * comes up is as good as only declared. Here that is Node, until inline code mentions `head`. */
#include "cxx.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"

static MemberReach reach_of(RecordBody *body, const Field *field)
{
    const TypeGraph *graph = body->parser->types;
    const Type *type = type_at(graph, type_element(graph, field->member.type));
    if (type->kind != TYPE_UNKNOWN)
        return type_is_record(type) ? REACH_BY_VALUE : REACH_NONE;
    /* These keep their elements on the heap, and a shared pointer has its deleter there too. */
    const char *name =
        without_template_arguments(body->parser->arena, type->name ? type->name : "");
    body->class->has_unique_field |= same_string(name, "std::unique_ptr");
    if (has_word(" std::shared_ptr std::weak_ptr ", name))
        return REACH_NONE;
    return has_word(" std::unique_ptr std::vector std::list std::deque "
                    "std::map std::set std::unordered_map std::unordered_set ",
                    name)
               ? REACH_THROUGH_TEMPLATE
               : REACH_BY_VALUE;
}

static bool is_null_initialized(const MemberText *field)
{
    const Token *value = token_find(field->begin, "={;") + 1;
    return value->word == '}' || token_is(value, "nullptr") || token_is(value, "0");
}

static void guard(Parser *parser, Class *class)
{
    if (!class->is_guarded)
        vec_push(parser->arena, &parser->guarded_classes, class);
    class->is_guarded = true;
}

void note_member_text(RecordBody *body, MemberText text, size_t first_field)
{
    if (text.is_private && body->fields.count > first_field && !body->class->scope->is_template)
        guard(body->parser, body->class);
    text.end = body->parser->at;
    for (size_t i = first_field; i < body->fields.count; i++) {
        MemberReach reach = reach_of(body, &body->fields.items[i]);
        text.reach = reach > text.reach ? reach : text.reach;
    }
    /* An initializer is code, and may make what the field points to. */
    if (body->fields.count > first_field && token_find(text.begin, "={;")->word != ';' &&
        !is_null_initialized(&text))
        text.reach = REACH_BY_VALUE;
    vec_push(body->parser->pp->scratch, &body->class->texts, text);
}

void note_private_type(Parser *parser, Class *outer, Class *class, TypeId id)
{
    if (!outer || !outer->outline || parser->scope->is_template)
        return;
    guard(parser, outer);
    if (class)
        vec_push(parser->arena, &outer->private_classes, class);
    else
        vec_push(parser->arena, &outer->private_enums, id);
}

static void add_words(Parser *parser, Map *words, const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end && take_search_step(parser); token++) {
        if (token->word == '{')
            token += number_map_get(&parser->dead_bodies, (uintptr_t)token);
        else if (token->kind == TOKEN_IDENTIFIER)
            map_add(&parser->passing, words, token->name->text, NULL);
    }
}

/* It hands nothing back, so to call it shows no more of a type than its arguments did. */
static bool only_declares_constructor(const Class *class, const MemberText *member)
{
    const Token *open = token_find(member->begin, "({;");
    return open->word == '(' && open > member->begin &&
           same_string(open[-1].name->text, class->own_name) &&
           token_find(open, "{:;")->word == ';';
}

static bool declares_one_of(const MemberText *member, const Map *words)
{
    for (const Token *token = member->begin; token < member->end;
         token = token_after_group(token)) {
        bool ends_name = word_is_one_of(token[1].word, ";,([={:");
        bool is_operator = token->word == WORD_OPERATOR;
        if (is_operator || (token_is_name(token) && ends_name && map_has(words, token->name->text)))
            return true;
    }
    return false;
}

/* Else clients compile code that makes, copies or destroys each field. */
static bool keeps_its_lifetime_to_itself(const Class *class)
{
    unsigned copying = 1U << SPECIAL_COPY_CONSTRUCTOR | 1U << SPECIAL_MOVE_CONSTRUCTOR;
    return !class->has_inline_special && class->declared & 1U << SPECIAL_DESTRUCTOR &&
           class->declared & 1U << SPECIAL_CONSTRUCTOR &&
           (class->declared & copying || class->has_unique_field);
}

static bool is_compiled_by_clients(const Class *class, const MemberText *member)
{
    return !member->is_private || member->reach == REACH_BY_VALUE ||
           (member->reach == REACH_THROUGH_TEMPLATE && !keeps_its_lifetime_to_itself(class));
}

typedef VEC(const ClientCode *) Codes;

/* The name of each function, and of each class around it, to its Codes. */
static Map code_by_owner(Parser *parser)
{
    Map owners = {0};
    Arena *arena = parser->arena;
    vec_each (code, &parser->client_code) {
        if (code->is_dead) {
            number_map_put(arena, &parser->dead_bodies, (uintptr_t)code->begin,
                           (uint32_t)(code->end - code->begin - 1));
            continue;
        }
        if (code->function)
            vec_push(arena, MAP_SLOT(arena, &owners, code->function->name.own, Codes), code);
        for (const Class *class = code->class; class && take_search_step(parser);
             class = class->outer)
            if (class->own_name)
                vec_push(arena, MAP_SLOT(arena, &owners, class->own_name, Codes), code);
    }
    return owners;
}

static bool lies_in(const Class *inner, const Class *outer)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner != NULL;
}

/* A friend inside the class is one of its members, and counts as those do. */
static void add_words_of_friends(Parser *parser, const Class *class, const Map *owners, Map *words)
{
    vec_each (name, &class->friends) {
        const Codes *codes = map_get(owners, *name);
        for (size_t i = 0; codes && i < codes->count; i++)
            if (!lies_in(codes->items[i]->class, class))
                add_words(parser, words, codes->items[i]->begin, codes->items[i]->end);
    }
}

static Map words_of_clients(Parser *parser, Class *class, const Map *owners)
{
    Map words = {0};
    add_words_of_friends(parser, class, owners, &words);
    for (bool has_grown = true; has_grown && !parser->pp->failed;) {
        has_grown = false;
        vec_each (member, &class->texts) {
            if (member->is_shown || !take_search_step(parser) ||
                !(is_compiled_by_clients(class, member) ||
                  (declares_one_of(member, &words) && !only_declares_constructor(class, member))))
                continue;
            member->is_shown = has_grown = true;
            add_words(parser, &words, member->begin, member->end);
        }
    }
    return words;
}

static void seal(Parser *parser, const Class *class)
{
    Type *type = type_at(parser->types, class->id);
    *type =
        (Type){.kind = type->kind, .name = type->name, .where = type->where, .is_private = true};
    *class->outline = (OutlinedClass){.is_sealed = true};
    vec_each (nested, &class->private_classes)
        seal(parser, *nested);
    vec_each (nested, &class->private_enums)
        type_at(parser->types, *nested)->is_private = true;
}

static bool has_own_word(const Map *words, const char *name)
{
    return name && map_has(words, unscoped_name(name));
}

static bool is_named(const Type *enumeration, const Map *words)
{
    for (uint32_t i = 0; i < enumeration->member_count; i++)
        if (has_own_word(words, enumeration->members[i].name))
            return true;
    return has_own_word(words, enumeration->name);
}

static void mark_inner_fields(Type *record, const Map *words)
{
    for (uint32_t i = 0; i < record->member_count; i++) {
        Member *field = &record->members[i];
        field->is_inner = field->kind == MEMBER_FIELD && field->access == ACCESS_PRIVATE &&
                          field->name && !map_has(words, field->name);
    }
}

static void drop_sealed_constants(Parser *parser)
{
    Constants *constants = &parser->unit->constants;
    size_t kept = 0;
    vec_each (constant, constants) {
        const MapEntry *owner =
            map_find(&parser->unit->outline.classes, constant->name, scope_length(constant->name));
        if (!owner || !((const OutlinedClass *)owner->value)->is_sealed)
            constants->items[kept++] = *constant;
    }
    constants->count = kept;
}

void seal_private_types(Parser *parser)
{
    Map owners = parser->guarded_classes.count ? code_by_owner(parser) : (Map){0};
    vec_each (entry, &parser->guarded_classes) {
        Class *class = *entry;
        if (!class->texts.count || class->befriends_strangers)
            continue;
        Map words = words_of_clients(parser, class, &owners);
        mark_inner_fields(type_at(parser->types, class->id), &words);
        vec_each (nested, &class->private_classes)
            if (!map_has(&words, (*nested)->own_name))
                seal(parser, *nested);
        vec_each (id, &class->private_enums)
            type_at(parser->types, *id)->is_private |=
                !is_named(type_at(parser->types, *id), &words);
        arena_release(&parser->passing);
    }
    /* A snapshot without the details has them. */
    if (parser->unit->outline.has_details)
        drop_sealed_constants(parser);
}
