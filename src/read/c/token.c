#include "token.h"

#include "abicheck/base/limits.h"

enum { FIRST_SLOT_COUNT = 2048 };

static const char *const word_spellings[] = {
#define X(name, spellings) spellings,
    /* NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one long list of spellings is split */
    PUNCTUATORS(X) KEYWORDS(X)
#undef X
};

static const char *const directive_spellings[] = {
#define X(name, spellings) [DIRECTIVE_##name] = (spellings),
    DIRECTIVES(X)
#undef X
};

static void fill_slot(Names *names, uint32_t place)
{
    uint32_t hash = names->all.items[place]->hash;
    uint32_t at = hash;
    while (names->slots[at & names->mask])
        at++;
    names->slots[at & names->mask] = (hash & ~names->mask) | (place + 1);
}

static void grow_slots(Names *names)
{
    names->mask = names->mask ? names->mask * 2 + 1 : FIRST_SLOT_COUNT - 1;
    names->slots = NEW_ARRAY(names->arena, uint32_t, (size_t)names->mask + 1);
    for (uint32_t place = 0; place < names->all.count; place++)
        fill_slot(names, place);
}

void names_init(Names *names, Arena *arena)
{
    enum { FIRST_ROOM = FIRST_SLOT_COUNT / 4 };
    *names = (Names){.arena = arena,
                     .all = {NEW_ARRAY(arena, Name *, FIRST_ROOM), .capacity = FIRST_ROOM}};
    grow_slots(names);
    names->by_word[0] = name_of(names, "", 0);
    for (int code = 1; code <= WORD_LAST_CHARACTER; code++) {
        char character = (char)code;
        if (is_word_char(character) || character == '$')
            continue;
        names->by_word[code] = name_of(names, &character, 1);
        names->by_word[code]->word = (uint8_t)code;
    }
    for (size_t i = 0; i < COUNT_OF(word_spellings); i++) {
        size_t word = WORD_LAST_CHARACTER + 1 + i;
        Strings spellings = split_string(arena, word_spellings[i], " ");
        vec_each (spelling, &spellings)
            name_of_string(names, *spelling)->word = (uint8_t)word;
        if (word <= WORD_OR)
            names->by_word[word] = name_of_string(names, word_spellings[i]);
    }
    for (size_t directive = DIRECTIVE_IF; directive < COUNT_OF(directive_spellings); directive++) {
        Strings spellings = split_string(arena, directive_spellings[directive], " ");
        vec_each (spelling, &spellings)
            name_of_string(names, *spelling)->directive = (uint8_t)directive;
    }
}

Spellings *spellings_new(Arena *arena)
{
    Names *names = NEW(arena, Names);
    names_init(names, arena);
    return names;
}

void names_start_over(Names *names, void (*introduce)(void *context, Name *name), void *context)
{
    Arena scratch = {0};
    VEC(Name *) reserved = {0};
    names->trail.count = 0;
    names->is_recording = false;
    names->introduce = introduce;
    names->context = context;
    vec_each (entry, &names->all) {
        Name *name = *entry;
        name->binding = (Binding){0};
        name->is_scoped = name->is_no_standard_type = name->is_said = false;
        if (name->text[0] == '_' && !name->word)
            vec_push(&scratch, &reserved, name);
    }
    vec_each (name, &reserved)
        introduce(context, *name);
    arena_release(&scratch);
}

static Name *add_name(Names *names, const char *text, size_t length, uint32_t hash)
{
    if (names->all.count >= names->mask / 2)
        grow_slots(names);
    Name *name = NEW(names->arena, Name);
    name->text = arena_substring(names->arena, text, length);
    name->length = (uint32_t)length;
    name->hash = hash;
    vec_push(names->arena, &names->all, name);
    fill_slot(names, (uint32_t)names->all.count - 1);
    if (name->text[0] == '_' && names->introduce)
        names->introduce(names->context, name);
    return name;
}

Name *name_of(Names *names, const char *text, size_t length)
{
    uint32_t hash = (uint32_t)(hash_bytes(text, length) >> 32);
    for (uint32_t at = hash, slot; (slot = names->slots[at & names->mask]); at++) {
        if ((slot ^ hash) & ~names->mask)
            continue;
        Name *name = names->all.items[(slot & names->mask) - 1];
        if (name->length == length && memcmp(name->text, text, length) == 0)
            return name;
    }
    return add_name(names, text, length, hash);
}

Name *name_of_string(Names *names, const char *text)
{
    return name_of(names, text, strlen(text));
}

Binding *change_binding(Names *names, Binding *binding)
{
    if (names->is_recording)
        vec_push(names->arena, &names->trail, (TrailStep){binding, *binding});
    return binding;
}

void names_roll_back(Names *names)
{
    for (; names->trail.count; names->trail.count--)
        *vec_last(&names->trail)->place = vec_last(&names->trail)->earlier;
}

bool token_is(const Token *token, const char *text)
{
    return strcmp(token->name->text, text) == 0;
}

const char *attribute_name(Names *names, const Token *token)
{
    const Name *name = token->name;
    bool wrapped = name->length > 4 && starts_with(name->text, "__") && ends_with(name->text, "__");
    return wrapped ? name_of(names, name->text + 2, name->length - 4)->text : name->text;
}

bool looks_like_macro(const Token *token)
{
    const char *text = token->name->text;
    if (text[0] == '_' && text[1] == '_')
        return !ends_with(text, "_t");
    while (*text && !is_lower(*text))
        text++;
    return !*text && token->name->length > 2;
}

const Token *token_after_group(const Token *token)
{
    size_t depth = 0;
    for (; token->kind != TOKEN_END; token++) {
        if (token_opens(token))
            depth++;
        else if (token_closes(token) && depth)
            depth--;
        if (!depth)
            return token + 1;
    }
    return token;
}

const Token *token_find(const Token *token, const char *stops)
{
    while (token->kind != TOKEN_END && !token_closes(token) && !word_is_one_of(token->word, stops))
        token = token_after_group(token);
    return token;
}

const Token *token_after_angles(const Token *token)
{
    /* Without the limit, each of a run of `<` would search the whole run for its `>`. */
    for (int depth = 0; token->kind != TOKEN_END && depth < LIMIT_NESTING;
         token = token_after_group(token)) {
        if (token_closes(token) || token->word == ';' ||
            (token->word == '{' && token[-1].word != '>' && token[-1].word != WORD_SHIFT_RIGHT))
            break;
        depth += token->word == WORD_SHIFT_RIGHT ? -2 : nesting_step(token, '<', '>');
        if (depth <= 0)
            return token + 1;
    }
    return NULL;
}

const Token *token_after_arguments(const Token *name)
{
    const Token *after = name[1].word == '<' ? token_after_angles(name + 1) : NULL;
    return after ? after : name + 1;
}

const Token *token_after_call(const Token *name)
{
    return name[1].word == '(' ? token_after_group(name + 1) : name + 1;
}

void strip_parentheses(const Token **begin, const Token **end)
{
    for (int i = 0; i < LIMIT_NESTING && (*begin)->word == '(' &&
                    token_after_group(*begin) == *end && *end - *begin > 2;
         i++) {
        ++*begin;
        --*end;
    }
}

const char *tokens_text(Arena *arena, const Token *begin, const Token *end)
{
    if (end == begin + 1)
        return begin->name->text;
    Text text = {.arena = arena};
    for (const Token *token = begin; token < end; token++) {
        if (text.length && is_word_char(text.data[text.length - 1]) &&
            is_word_char(token->name->text[0]))
            text_add_char(&text, ' ');
        text_append(&text, token->name->text, token->name->length);
    }
    return text_string(&text);
}
