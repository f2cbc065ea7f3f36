/* Finds the private members that clients reach all the same, through code in the headers.
 *
 * A body is not parsed. It uses every private member whose name it has among its words, of its own
 * class, of those around that, and of any class with friends, unless the number of arguments rules
 * it out. A constructor goes by its class's name, a destructor by that and `delete`, and an
 * operator by its first token. The body of a private function counts only once something uses that.
 */
#include "abicheck/platform/cxx_name.h"
#include "cxx.h"

enum { ANY_NUMBER = -1 };

struct PrivateUse {
    struct PrivateUse *next;
    OutlinedSymbol *symbol; /* NULL for a constant */
    Constant constant;
    int64_t least_arguments, most_arguments; /* the latter may be ANY_NUMBER */
    bool is_used;
};

typedef VEC(PrivateUse *) PrivateUses;

typedef struct Reading {
    Parser *parser;
    Map shown_to_friends; /* a word to PrivateUses */
    NumberMap waiting;    /* a private function to the place of its body, from 1 */
    Indexes pending;      /* places of code that clients are known to compile, from 1 */
    const ClientCode *code;
    Map uses; /* the name of each inline function, to a Map of the private ones that it needs */
} Reading;

static void add_private(Parser *parser, Class *class, const char *word, PrivateUse use)
{
    if (!class->privates.entries.count)
        vec_push(parser->arena, &parser->secretive_classes, class);
    MapEntry *entry = map_entry(parser->arena, &class->privates, word);
    use.next = entry->value;
    entry->value = arena_clone(parser->arena, &use, sizeof use);
}

bool is_called_by_name(const Class *class, const Declarator *declarator)
{
    return token_is_name(declarator->name) && declarator->name->word != WORD_OPERATOR &&
           !same_string(declarator->own_name, class->own_name);
}

void note_private(Parser *parser, Class *class, const Declarator *declarator,
                  OutlinedSymbol *symbol)
{
    const Token *word = declarator->name;
    const Type *function = type_resolved(parser->types, declarator->type);
    PrivateUse use = {.symbol = symbol, .most_arguments = ANY_NUMBER};
    if (function->kind == TYPE_FUNCTION && !function->is_variadic &&
        is_called_by_name(class, declarator)) {
        use.most_arguments = function->member_count;
        for (uint32_t i = 0; i < function->member_count; i++)
            use.least_arguments += !function->members[i].default_value;
    }
    if (word->word == '~')
        add_private(parser, class, "delete", use);
    /* A loop over the object calls these. */
    if (token_is(word, "begin") || token_is(word, "end"))
        add_private(parser, class, "for",
                    (PrivateUse){.symbol = symbol, .most_arguments = ANY_NUMBER});
    word += word->word == '~' || word->word == WORD_OPERATOR;
    /* A conversion needs no word at all. */
    add_private(parser, class, declarator->converts_to ? ";" : word->name->text, use);
}

void note_private_constant(Parser *parser, Class *class, const char *word, Constant constant)
{
    constant.is_private = true;
    add_private(parser, class, word,
                (PrivateUse){.constant = constant, .most_arguments = ANY_NUMBER});
}

void note_client_code(Parser *parser, ClientCode code)
{
    code.class = current_class(parser);
    code.end = parser->at;
    /* Template arguments are read from a copy, which does not last. */
    bool is_copy = parser->end != parser->unit_end;
    if (!parser->unit->outline.is_read || is_copy || !is_in_public_file(parser, code.begin))
        return;
    vec_push(parser->arena, &parser->client_code, code);
    for (Class *class = current_class(parser); class; class = class->outer)
        if (type_at(parser->types, class->id)->is_complete)
            vec_push(parser->pp->scratch, &class->texts,
                     (MemberText){.begin = code.begin, .end = code.end});
}

/* Of the call that `name` starts. A `<` or a `...` among them makes the commas ambiguous. */
static int64_t count_arguments(Parser *parser, const Token *name)
{
    if (name[1].word != '(')
        return ANY_NUMBER;
    int64_t count = name[2].word != ')';
    const Token *token = name + 2;
    for (; !token_closes(token) && token->kind != TOKEN_END; token = token_after_group(token)) {
        if (token->word == '<' || token->word == WORD_ELLIPSIS || !take_search_step(parser))
            return ANY_NUMBER;
        count += token->word == ',';
    }
    return count;
}

static void mark_used(Reading *reading, PrivateUse *use, int64_t arguments)
{
    Parser *parser = reading->parser;
    for (; use && take_search_step(parser); use = use->next) {
        OutlinedSymbol *symbol = use->symbol;
        if (arguments != ANY_NUMBER && use->most_arguments != ANY_NUMBER &&
            (arguments < use->least_arguments || arguments > use->most_arguments))
            continue;
        uint32_t body = number_map_get(&reading->waiting, (uintptr_t)symbol);
        if (!symbol && !use->is_used)
            vec_push(parser->arena, &parser->unit->constants, use->constant);
        if (body && !use->is_used)
            vec_push(parser->arena, &reading->pending, body);
        use->is_used = true;
        if (!symbol || symbol->offer == OFFER_COPY)
            continue;
        symbol->offer = OFFER_THROUGH_INLINE;
        const OutlinedSymbol *user = reading->code ? reading->code->function : NULL;
        if (user)
            map_add(parser->arena, MAP_SLOT(parser->arena, &reading->uses, user->name.plain, Map),
                    symbol->name.plain, NULL);
    }
}

/* The destructor, the default constructor and the copying that the compiler writes for a friend. */
static void use_special_members(const Class *class)
{
    const char *const words[] = {class->own_name, "="};
    for (size_t i = 0; class->own_name && i < COUNT_OF(words); i++)
        for (PrivateUse *use = map_get(&class->privates, words[i]); use; use = use->next)
            if (use->symbol && use->symbol->offer == OFFER_PRIVATE &&
                (!use->symbol->name.parameter_count || use->symbol->is_optional))
                use->symbol->offer = OFFER_THROUGH_INLINE;
}

/* Friends are not looked up, so any code may use the private members of a class that has some. */
static void show_privates_to_friends(Reading *reading)
{
    Parser *parser = reading->parser;
    vec_each (class, &parser->secretive_classes) {
        if ((*class)->has_friends && (*class)->is_part_of_inline_special)
            use_special_members(*class);
        map_each (private, &(*class)->privates) {
            if ((*class)->befriends_strangers)
                mark_used(reading, private->value, ANY_NUMBER);
            if (!(*class)->has_friends)
                continue;
            PrivateUses *list =
                MAP_SLOT(parser->arena, &reading->shown_to_friends, private->key, PrivateUses);
            vec_push(parser->arena, list, private->value);
        }
    }
}

/* `token` is where the word stands, if it does. */
static void use_own_word(Reading *reading, const char *word, const Token *token)
{
    for (const Class *class = reading->code->class; class && take_search_step(reading->parser);
         class = class->outer) {
        PrivateUse *use = map_get(&class->privates, word);
        if (use)
            mark_used(reading, use, token ? count_arguments(reading->parser, token) : ANY_NUMBER);
    }
}

static void record_uses(Reading *reading)
{
    Parser *parser = reading->parser;
    map_each (user, &reading->uses) {
        size_t place = map_number(&parser->inline_names, user->key);
        if (place)
            parser->unit->inline_code.items[place - 1].uses =
                map_sorted_keys(parser->arena, user->value);
    }
}

static void read_code(Reading *reading, const ClientCode *code)
{
    reading->code = code;
    if (code->makes_its_class && code->class->own_name)
        use_own_word(reading, code->class->own_name, NULL);
    for (const Token *token = code->begin; token < code->end; token++) {
        /* `Box::size`, `Box *` and `Box &` make no Box. */
        bool is_own_name = code->class && token->name->text == code->class->own_name;
        if (token[1].word == WORD_SCOPE ||
            (is_own_name && (token[1].word == '*' || token[1].word == '&')))
            continue;
        use_own_word(reading, token->name->text, token);
        PrivateUses *of_others = map_get(&reading->shown_to_friends, token->name->text);
        for (; of_others && of_others->count; of_others->count--)
            mark_used(reading, *vec_last(of_others), ANY_NUMBER);
    }
}

void settle_private_uses(Parser *parser)
{
    Reading reading = {.parser = parser};
    for (uint32_t place = 1; parser->secretive_classes.count && place <= parser->client_code.count;
         place++) {
        const ClientCode *code = &parser->client_code.items[place - 1];
        if (code->waits_for_use && !number_map_get(&reading.waiting, (uintptr_t)code->function))
            number_map_put(parser->arena, &reading.waiting, (uintptr_t)code->function, place);
        else
            vec_push(parser->arena, &reading.pending, place);
    }
    show_privates_to_friends(&reading);
    vec_each (code, &parser->client_code)
        code->is_dead = parser->secretive_classes.count > 0;
    for (size_t i = 0; i < reading.pending.count; i++) {
        ClientCode *code = &parser->client_code.items[reading.pending.items[i] - 1];
        code->is_dead = false;
        read_code(&reading, code);
    }
    record_uses(&reading);
}

static void add_words_of_macros(Parser *parser, Map *counts, Macro *const *macros, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        TokenRange body = body_of(parser->pp, macros[i]);
        for (const Token *token = body.begin; token < body.end; token++)
            if (token->kind == TOKEN_IDENTIFIER)
                map_put_number(parser->arena, counts, token->name->text, UINT32_MAX);
    }
}

/* `word<T>(x)` calls a template, and no plain function of that name. */
static bool is_named_in_unread_text(const Outline *outline, const OutlinedSymbol *symbol)
{
    if (symbol->kind == SYMBOL_FUNCTION && !symbol->is_template)
        return map_number(&outline->unread_names, symbol->name.own) != 0;
    return map_has(&outline->unread_names, symbol->name.own);
}

void note_called_functions(Parser *parser)
{
    Map counts = {0}; /* a word to a bit for each number of arguments that it is called with */
    Preprocessor *pp = parser->pp;
    add_words_of_macros(parser, &counts, pp->function_macros.items, pp->function_macros.count);
    add_words_of_macros(parser, &counts, pp->object_macros.items, pp->object_macros.count);
    vec_each (code, &parser->client_code) {
        for (const Token *token = code->begin; token < code->end; token++) {
            if (token->kind != TOKEN_IDENTIFIER)
                continue;
            int64_t count = count_arguments(parser, token);
            size_t bits =
                count == ANY_NUMBER || count > MOST_COUNTED_ARGUMENTS ? UINT32_MAX : 1U << count;
            map_put_number(parser->arena, &counts, token->name->text,
                           map_number(&counts, token->name->text) | bits);
        }
    }
    vec_each (entry, &parser->unit->outline.symbols) {
        OutlinedSymbol *symbol = *entry;
        const char *word = symbol->name.own;
        symbol->is_called =
            symbol->is_virtual || symbol->is_instance || symbol->has_body_apart ||
            is_called_without_name(&parser->passing, &symbol->name) ||
            is_named_in_unread_text(&parser->unit->outline, symbol) ||
            map_number(&counts, word) & (symbol->calls.counts ? symbol->calls.counts : UINT32_MAX);
    }
}
