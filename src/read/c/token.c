#include "token.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/text.h"

enum { FIRST_SLOT_COUNT = 4096 };

static const char *const word_spellings[] = {
#define X(name, spellings) spellings,
    /* NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one long list of spellings is split */
    PUNCTUATORS(X) KEYWORDS(X)
#undef X
};

void names_init(Names *names, Arena *arena)
{
    *names = (Names){.arena = arena,
                     .slots = NEW_ARRAY(arena, Name *, FIRST_SLOT_COUNT),
                     .slot_count = FIRST_SLOT_COUNT};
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
        for (const char *text = word_spellings[i]; *text; text += *text == ' ') {
            Name *name = name_of(names, text, strcspn(text, " "));
            name->word = (uint8_t)word;
            if (word <= WORD_OR)
                names->by_word[word] = name;
            text += name->length;
        }
    }
}

static void grow_table(Names *names)
{
    size_t count = names->slot_count * 4;
    Name **slots = NEW_ARRAY(names->arena, Name *, count);
    for (size_t i = 0; i < names->slot_count; i++) {
        if (!names->slots[i])
            continue;
        size_t at = names->slots[i]->hash;
        while (slots[at & (count - 1)])
            at++;
        slots[at & (count - 1)] = names->slots[i];
    }
    names->slots = slots;
    names->slot_count = count;
}

/* Apart, so that a lookup needs no stack frame for it. */
__attribute__((noinline)) static Name *add_name(Names *names, Name **slot, const char *text,
                                                size_t length, uint32_t hash)
{
    Name *name = *slot = NEW(names->arena, Name);
    name->text = arena_substring(names->arena, text, length);
    name->length = (uint32_t)length;
    name->hash = hash;
    if (++names->count * 2 >= names->slot_count)
        grow_table(names);
    return name;
}

/* Most names are too short to be worth a call of memcmp. */
static bool same_bytes(const char *a, const char *b, size_t length)
{
    enum { WORD = sizeof(uint64_t), HALF = WORD / 2 };
    if (length >= WORD && length <= 2 * (size_t)WORD)
        return memcmp(a, b, WORD) == 0 && memcmp(a + length - WORD, b + length - WORD, WORD) == 0;
    if (length >= HALF && length < WORD)
        return memcmp(a, b, HALF) == 0 && memcmp(a + length - HALF, b + length - HALF, HALF) == 0;
    return memcmp(a, b, length) == 0;
}

Name *name_of(Names *names, const char *text, size_t length)
{
    uint32_t hash = (uint32_t)(hash_bytes(text, length) >> 32);
    Name **slot = NULL;
    for (size_t at = hash; *(slot = &names->slots[at & (names->slot_count - 1)]); at++)
        if ((*slot)->hash == hash && (*slot)->length == length &&
            same_bytes((*slot)->text, text, length))
            return *slot;
    return add_name(names, slot, text, length, hash);
}

Name *name_of_string(Names *names, const char *text)
{
    return name_of(names, text, strlen(text));
}

Binding *rebind(Names *names, Name *name)
{
    if (names->is_recording)
        vec_push(names->arena, &names->trail, (SavedBinding){name, name->binding});
    return &name->binding;
}

void names_roll_back(Names *names)
{
    for (; names->trail.count; names->trail.count--)
        vec_last(&names->trail)->name->binding = vec_last(&names->trail)->binding;
}

bool token_is(const Token *token, const char *text)
{
    return strcmp(token->name->text, text) == 0;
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
    while (token->kind != TOKEN_END && !token_closes(token) &&
           !(token->word && token->word <= WORD_LAST_CHARACTER && strchr(stops, token->word)))
        token = token_after_group(token);
    return token;
}

const Token *token_after_angles(const Token *token)
{
    /* Without the limit, each of a run of `<` would search the whole run for its `>`. */
    for (int depth = 0; token->kind != TOKEN_END && depth < LIMIT_NESTING;
         token = token_after_group(token)) {
        if (token_closes(token) || token->word == ';' || token->word == '{')
            break;
        depth +=
            (token->word == '<') - (token->word == '>') - 2 * (token->word == WORD_SHIFT_RIGHT);
        if (depth <= 0)
            return token + 1;
    }
    return NULL;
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
