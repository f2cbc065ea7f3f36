/* Finds the class templates of which the headers' own code makes an instance. The library compiles
 * that code too, and the loader may give both sides one copy of the instance's methods.
 *
 * It goes by words. Those of each inline function that is no template count from the start. A word
 * brings in the templates and typedefs of that name, whose words then count too:
 *
 *     template <class T> struct Guard { T held; };           3. has an instance
 *     template <class T> Guard<T> guard(T held) { ... }      2. says `Guard`
 *     inline void lock(int door) { guard(door); }            1. says `guard`
 *
 * A member of a template also waits for the word of its class. An explicit specialization is an
 * instance by itself. No word tells which partial specialization is meant, so none is followed. */
#include "cxx.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"

/* Code, a class template or a typedef. */
typedef struct Part {
    Name *words[2]; /* that it waits for; each may be NULL */
    const ClientCode *code;
    Type *class;
    TypeId type; /* of the function, or that the typedef stands for */
    struct Part *next;
} Part;

typedef struct Search {
    Parser *parser;
    Arena arena;
    Map waiting; /* a word that has not been said, to the first of its Parts */
    Part *due;
} Search;

static void queue(Search *search, Part *part)
{
    for (size_t i = 0; i < COUNT_OF(part->words); i++) {
        if (part->words[i] && !part->words[i]->is_said) {
            MapEntry *entry = map_entry(&search->arena, &search->waiting, part->words[i]->text);
            part->next = entry->value;
            entry->value = part;
            return;
        }
    }
    part->next = search->due;
    search->due = part;
}

static void say(Search *search, Name *word)
{
    if (word->is_said)
        return;
    word->is_said = true;
    for (Part *part = map_get(&search->waiting, word->text), *next; part; part = next) {
        next = part->next;
        queue(search, part);
    }
}

static void say_spelling(Search *search, const char *text)
{
    while (*text) {
        size_t length = 0;
        while (is_word_char(text[length]))
            length++;
        if (length)
            say(search, name_of(search->parser->pp->names, text, length));
        text += length ? length : 1;
    }
}

static void say_type(Search *search, TypeId id)
{
    Type *type = type_at(search->parser->types, id);
    if (type->name && id >= BUILTIN_TYPE_COUNT)
        say_spelling(search, type->name);
    for (uint32_t i = 0; !type->name && !type_is_tagged(type) && i < type_edge_count(type); i++)
        if (*type_edge(type, i) >= BUILTIN_TYPE_COUNT && take_search_step(search->parser))
            say_type(search, *type_edge(type, i));
}

static void read_part(Search *search, const Part *part)
{
    say_type(search, part->type);
    if (part->class) {
        part->class->is_instantiated = true;
        for (uint32_t i = 0; i < part->class->member_count; i++)
            say_type(search, part->class->members[i].type);
    }
    if (part->code)
        for (const Token *token = part->code->begin; token < part->code->end; token++)
            if (token->kind == TOKEN_IDENTIFIER)
                say(search, token->name);
}

static Name *word_for(Search *search, const char *text)
{
    return text ? name_of_string(search->parser->pp->names, text) : NULL;
}

/* What the members of `class` wait for. A partial specialization's word is never said. */
static Name *word_of_class(Search *search, const Class *class)
{
    for (const Class *around = class; around; around = around->outer) {
        const char *name = type_at(search->parser->types, around->id)->name;
        if (name && ends_with(name, ">") && !around->arguments)
            return word_for(search, "");
    }
    bool is_template = class && class->scope->is_template && !class->arguments;
    return is_template ? word_for(search, class->own_name) : NULL;
}

static void add_part(Search *search, Part part)
{
    queue(search, arena_clone(&search->arena, &part, sizeof part));
}

static void add_code(Search *search, const ClientCode *code)
{
    const OutlinedSymbol *function = code->function;
    Part part = {
        {word_of_class(search, code->class)}, code, .type = function ? function->type : NO_TYPE};
    if (function && function->is_template && !(code->class && code->class->arguments) &&
        !function->is_virtual &&
        !(part.words[0] && is_called_without_name(&search->arena, &function->name)))
        part.words[1] = word_for(search, function->name.own);
    add_part(search, part);
}

static void add_class_template(Search *search, const Class *class)
{
    Name *word = word_of_class(search, class);
    add_part(search, (Part){{word, word_of_class(search, class->outer)},
                            .class = type_at(search->parser->types, class->id)});
    /* Its typedefs have no nodes. */
    map_each (member, &class->scope->names) {
        const Binding *binding = member->value;
        if (binding->type)
            add_part(search, (Part){{word, word_for(search, member->key)}, .type = binding->type});
    }
}

static void add_type(Search *search, TypeId id)
{
    const Type *type = type_at(search->parser->types, id);
    if (!type->name || !type_is_public(type))
        return;
    if (type->kind == TYPE_TYPEDEF) {
        add_part(search,
                 (Part){{word_for(search, unscoped_name(type->name))}, .type = type->target});
        return;
    }
    const NameScope *scope = type->is_template ? scope_of_type(search->parser, id) : NULL;
    if (scope && scope->class)
        add_class_template(search, scope->class);
}

void find_instances(Parser *parser)
{
    Search search = {.parser = parser};
    vec_each (code, &parser->client_code)
        if (!code->is_dead)
            add_code(&search, code);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < parser->types->nodes.count; id++)
        add_type(&search, id);
    while (search.due) {
        const Part *part = search.due;
        search.due = part->next;
        read_part(&search, part);
    }
    arena_release(&search.arena);
}
