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
    /* These keep their elements on the heap. */
    const char *name =
        without_template_arguments(body->parser->arena, type->name ? type->name : "");
    body->class->has_unique_field |= same_string(name, "std::unique_ptr");
    return has_word(
               " std::unique_ptr std::shared_ptr std::weak_ptr std::vector std::list std::deque "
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

void note_member_text(RecordBody *body, MemberText text, size_t first_field)
{
    text.end = body->parser->at;
    for (size_t i = first_field; i < body->fields.count; i++) {
        MemberReach reach = reach_of(body, &body->fields.items[i]);
        text.reach = reach > text.reach ? reach : text.reach;
    }
    /* An initializer is code, and may make what the field points to. */
    if (body->fields.count > first_field && token_find(text.begin, "={;")->word != ';' &&
        !is_null_initialized(&text))
        text.reach = REACH_BY_VALUE;
    vec_push(body->parser->arena, &body->class->texts, text);
}

void note_private_type(Parser *parser, Class *outer, Class *class, TypeId id)
{
    if (!outer || !outer->outline || parser->scope->is_template)
        return;
    if (!outer->private_classes.count && !outer->private_enums.count)
        vec_push(parser->arena, &parser->nesting_classes, outer);
    if (class)
        vec_push(parser->arena, &outer->private_classes, class);
    else
        vec_push(parser->arena, &outer->private_enums, id);
}

static void add_words(Parser *parser, Map *words, const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end && take_search_step(parser); token++)
        if (token->kind == TOKEN_IDENTIFIER)
            map_add(parser->arena, words, token->name->text, NULL);
}

static bool declares_one_of(const MemberText *member, const Map *words)
{
    for (const Token *token = member->begin; token < member->end;
         token = token_after_group(token)) {
        unsigned next = token[1].word;
        bool ends_name = next && next <= WORD_LAST_CHARACTER && strchr(";,([={:", (int)next);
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

/* A word to the one class whose code has it, or to NULL if there is no such one. */
static Map owners_of_words(Parser *parser)
{
    Map owners = {0};
    vec_each (code, &parser->client_code) {
        for (const Token *token = code->begin; token < code->end; token++) {
            const char *word = token->name->text;
            if (token->kind == TOKEN_IDENTIFIER &&
                !map_add(parser->arena, &owners, word, code->class) &&
                map_get(&owners, word) != code->class)
                map_put(parser->arena, &owners, word, NULL);
        }
    }
    return owners;
}

/* Any other code may be a friend's. */
static void add_words_of_friends(Parser *parser, const Class *class, const Map *owners, Map *words)
{
    vec_each (member, &class->texts) {
        for (const Token *token = member->begin; token < member->end; token++) {
            const MapEntry *owner = map_find(owners, token->name->text, token->name->length);
            if (owner && owner->value != class && take_search_step(parser))
                map_add(parser->arena, words, owner->key, NULL);
        }
    }
}

static Map words_of_clients(Parser *parser, Class *class, const Map *owners)
{
    Map words = {0};
    if (class->has_friends)
        add_words_of_friends(parser, class, owners, &words);
    for (bool has_grown = true; has_grown && !parser->pp->failed;) {
        has_grown = false;
        vec_each (member, &class->texts) {
            if (member->is_shown || !take_search_step(parser) ||
                !(is_compiled_by_clients(class, member) || declares_one_of(member, &words)))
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

void seal_private_types(Parser *parser)
{
    Map owners = parser->nesting_classes.count ? owners_of_words(parser) : (Map){0};
    vec_each (entry, &parser->nesting_classes) {
        Class *class = *entry;
        if (!class->texts.count || class->befriends_strangers)
            continue;
        Map words = words_of_clients(parser, class, &owners);
        vec_each (nested, &class->private_classes)
            if (!map_has(&words, (*nested)->own_name))
                seal(parser, *nested);
        vec_each (id, &class->private_enums)
            type_at(parser->types, *id)->is_private |=
                !is_named(type_at(parser->types, *id), &words);
    }
}
