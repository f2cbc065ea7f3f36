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

/* What the code of the friends of one name says. Many classes befriend `swap` or `operator==`. */
typedef struct Friend {
    VEC(const ClientCode *) codes; /* not yet in `words` */
    const Class *last_class;       /* that has it among its ClientWords */
    Map words; /* to the innermost Class around all the code that says it, or NULL */
} Friend;

/* The words that clients compile of one class. */
typedef struct ClientWords {
    Parser *parser;
    const Class *class;
    Map own;
    VEC(const Friend *) friends;
} ClientWords;

static bool lies_in(const Class *inner, const Class *outer)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner != NULL;
}

/* A friend inside the class is one of its members, and counts as those do. */
static bool says(const ClientWords *words, const char *word)
{
    for (size_t i = 0; i < words->friends.count && take_search_step(words->parser); i++) {
        const MapEntry *entry = map_find(&words->friends.items[i]->words, word, strlen(word));
        if (entry && !lies_in(entry->value, words->class))
            return true;
    }
    return map_has(&words->own, word);
}

/* The first identifier from `token` on that is not in a dead body, or else `end`. */
static const Token *next_word(Parser *parser, const Token *token, const Token *end)
{
    for (; token < end && take_search_step(parser); token++) {
        if (token->kind == TOKEN_IDENTIFIER)
            return token;
        if (token->word == '{')
            token += number_map_get(&parser->dead_bodies, (uintptr_t)token);
    }
    return end;
}

static void add_own_words(Parser *parser, ClientWords *words, const MemberText *text)
{
    for (const Token *at = text->begin; (at = next_word(parser, at, text->end)) < text->end; at++)
        map_add(&parser->passing, &words->own, at->name->text, NULL);
}

static void add_friends_words(Parser *parser, Friend *friend, const ClientCode *code)
{
    for (const Token *at = code->begin; (at = next_word(parser, at, code->end)) < code->end; at++) {
        if (map_add(parser->pp->scratch, &friend->words, at->name->text, code->class))
            continue;
        MapEntry *entry = map_find(&friend->words, at->name->text, at->name->length);
        while (entry->value && !lies_in(code->class, entry->value))
            entry->value = ((const Class *)entry->value)->outer;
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

static bool declares_one_of(const MemberText *member, const ClientWords *words)
{
    for (const Token *token = member->begin; token < member->end;
         token = token_after_group(token)) {
        bool ends_name = word_is_one_of(token[1].word, ";,([={:");
        bool is_operator = token->word == WORD_OPERATOR;
        if (is_operator || (token_is_name(token) && ends_name && says(words, token->name->text)))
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

static void add_code(Arena *arena, Map *friends, const char *name, const ClientCode *code)
{
    Friend *friend = MAP_SLOT(arena, friends, name, Friend);
    vec_push(arena, &friend->codes, code);
}

/* The name of each function, and of each class around it, to its Friend. */
static Map possible_friends(Parser *parser)
{
    Map friends = {0};
    Arena *arena = parser->pp->scratch;
    vec_each (code, &parser->client_code) {
        if (code->is_dead) {
            number_map_put(arena, &parser->dead_bodies, (uintptr_t)code->begin,
                           (uint32_t)(code->end - code->begin - 1));
            continue;
        }
        if (code->function)
            add_code(arena, &friends, code->function->name.own, code);
        for (const Class *class = code->class; class && take_search_step(parser);
             class = class->outer)
            if (class->own_name)
                add_code(arena, &friends, class->own_name, code);
    }
    return friends;
}

static ClientWords words_of_clients(Parser *parser, Class *class, const Map *friends)
{
    ClientWords words = {.parser = parser, .class = class};
    vec_each (name, &class->friends) {
        Friend *friend = map_get(friends, *name);
        if (!friend || friend->last_class == class)
            continue;
        for (; friend->codes.count; friend->codes.count--)
            add_friends_words(parser, friend, *vec_last(&friend->codes));
        friend->last_class = class;
        vec_push(&parser->passing, &words.friends, friend);
    }
    for (bool has_grown = true; has_grown && !parser->pp->failed;) {
        has_grown = false;
        vec_each (member, &class->texts) {
            if (member->is_shown || !take_search_step(parser) ||
                !(is_compiled_by_clients(class, member) ||
                  (declares_one_of(member, &words) && !only_declares_constructor(class, member))))
                continue;
            member->is_shown = has_grown = true;
            add_own_words(parser, &words, member);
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

static bool has_own_word(const ClientWords *words, const char *name)
{
    return name && says(words, unscoped_name(name));
}

static bool is_named(const Type *enumeration, const ClientWords *words)
{
    for (uint32_t i = 0; i < enumeration->member_count; i++)
        if (has_own_word(words, enumeration->members[i].name))
            return true;
    return has_own_word(words, enumeration->name);
}

static void mark_inner_fields(Type *record, const ClientWords *words)
{
    for (uint32_t i = 0; i < record->member_count; i++) {
        Member *field = &record->members[i];
        field->is_inner = field->kind == MEMBER_FIELD && field->access == ACCESS_PRIVATE &&
                          field->name && !says(words, field->name);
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
    Map friends = parser->guarded_classes.count ? possible_friends(parser) : (Map){0};
    vec_each (entry, &parser->guarded_classes) {
        Class *class = *entry;
        if (!class->texts.count || class->befriends_strangers)
            continue;
        ClientWords words = words_of_clients(parser, class, &friends);
        mark_inner_fields(type_at(parser->types, class->id), &words);
        vec_each (nested, &class->private_classes)
            if (!says(&words, (*nested)->own_name))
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
