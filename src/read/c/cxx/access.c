/* Finds the private members that clients reach all the same, through code in the headers.
 *
 * A body is not parsed. It uses every private member whose name it has among its words, of its own
 * class, of those around that, and of any class with friends. A constructor goes by its class's
 * name, a destructor by that and `delete`, and an operator by its first token. */
#include "cxx.h"

struct PrivateUse {
    struct PrivateUse *next;
    OutlinedSymbol *symbol; /* NULL for a constant */
    Constant constant;
    bool is_used;
};

static void add_private(Parser *parser, Class *class, const char *word, PrivateUse use)
{
    if (!class->privates.entries.count)
        vec_push(parser->arena, &parser->secretive_classes, class);
    MapEntry *entry = map_entry(parser->arena, &class->privates, word);
    use.next = entry->value;
    entry->value = arena_clone(parser->arena, &use, sizeof use);
}

void note_private(Parser *parser, Class *class, const Declarator *declarator,
                  OutlinedSymbol *symbol)
{
    const Token *word = declarator->name;
    PrivateUse use = {.symbol = symbol};
    if (word->word == '~')
        add_private(parser, class, "delete", use);
    /* A conversion needs no word at all. */
    add_private(parser, class,
                declarator->converts_to
                    ? ";"
                    : word[word->word == '~' || word->word == WORD_OPERATOR].name->text,
                use);
}

void note_private_constant(Parser *parser, Class *class, const char *word, Constant constant)
{
    add_private(parser, class, word, (PrivateUse){.constant = constant});
}

void note_client_code(Parser *parser, const char *name, const Token *begin, const Token *end,
                      bool makes_its_class)
{
    if (parser->unit->outline.is_read && here(parser, begin).file->is_public)
        vec_push(parser->arena, &parser->client_code,
                 (ClientCode){name, current_class(parser), begin, end, makes_its_class});
}

static void mark_used(Parser *parser, PrivateUse *use, Map *uses)
{
    for (; use && take_search_step(parser); use = use->next) {
        if (use->symbol && use->symbol->offer == OFFER_PRIVATE)
            use->symbol->offer = OFFER_THROUGH_INLINE;
        if (use->symbol && use->symbol->offer == OFFER_THROUGH_INLINE)
            map_add(parser->arena, uses, use->symbol->name.plain, NULL);
        if (!use->symbol && !use->is_used)
            vec_push(parser->arena, &parser->unit->constants, use->constant);
        use->is_used = true;
    }
}

typedef VEC(PrivateUse *) PrivateUses;

/* Friends are not looked up, so any code may be one. A word to PrivateUses. */
static Map privates_shown_to_friends(Parser *parser)
{
    Map shown = {0};
    vec_each (class, &parser->secretive_classes) {
        for (size_t i = 0; (*class)->has_friends && i < (*class)->privates.entries.count; i++) {
            const MapEntry *private = &(*class)->privates.entries.items[i];
            MapEntry *entry = map_entry(parser->arena, &shown, private->key);
            if (!entry->value)
                entry->value = NEW(parser->arena, PrivateUses);
            vec_push(parser->arena, (PrivateUses *)entry->value, private->value);
        }
    }
    return shown;
}

static void use_word(Parser *parser, const ClientCode *code, const char *word, Map *uses)
{
    for (const Class *class = code->class; class && take_search_step(parser); class = class->outer)
        mark_used(parser, map_get(&class->privates, word), uses);
}

static void settle_code(Parser *parser, const ClientCode *code, const Map *shown)
{
    Map uses = {0};
    if (code->makes_its_class && code->class->own_name)
        use_word(parser, code, code->class->own_name, &uses);
    for (const Token *token = code->begin; token < code->end; token++) {
        /* `Box::size`, `Box *` and `Box &` make no Box. */
        bool is_own_name = code->class && token->name->text == code->class->own_name;
        bool names_type = token[1].word == WORD_SCOPE ||
                          (is_own_name && (token[1].word == '*' || token[1].word == '&'));
        if (names_type)
            continue;
        use_word(parser, code, token->name->text, &uses);
        PrivateUses *of_others = map_get(shown, token->name->text);
        for (; of_others && of_others->count; of_others->count--)
            mark_used(parser, *vec_last(of_others), &uses);
    }
    size_t place = code->name ? map_number(&parser->inline_names, code->name) : 0;
    if (!place || !uses.entries.count)
        return;
    Strings *recorded = &parser->unit->inline_code.items[place - 1].uses;
    vec_each (name, recorded)
        map_add(parser->arena, &uses, *name, NULL);
    *recorded = map_sorted_keys(parser->arena, &uses);
}

void settle_private_uses(Parser *parser)
{
    vec_each (class, &parser->secretive_classes)
        for (size_t i = 0; (*class)->befriends_strangers && i < (*class)->privates.entries.count;
             i++)
            mark_used(parser, (*class)->privates.entries.items[i].value, &(Map){0});
    Map shown = privates_shown_to_friends(parser);
    vec_each (code, &parser->client_code)
        if (parser->secretive_classes.count)
            settle_code(parser, code, &shown);
}
