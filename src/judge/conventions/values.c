#include "values.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/words.h"
#include "abicheck/model/spell.h"

#include <stdlib.h>
#include <string.h>

/* Looking for a word in a name costs as much as several steps of a plain search. */
enum { STEPS_PER_WORD = 16, SHORTEST_STEM = 3, MOST_NAMES_LENGTH = 256 };

typedef struct SideValues {
    ValueList all;
    Map by_name;
    const char **enum_nouns; /* by TypeId */
} SideValues;

typedef struct ValueIndex {
    SideValues sides[2];
    Map newcomers; /* a value's text to a ValueList */
    size_t steps;
} ValueIndex;

/* The words of a name, each followed by a space. */
static const char *nouns_of(Arena *arena, const char *name)
{
    Words words = words_of(name);
    Text text = {.arena = arena};
    for (size_t i = 0; i < words.count; i++) {
        text_add(&text, words.items[i]);
        text_add_char(&text, ' ');
    }
    return text_string(&text);
}

static void add_value(Arena *arena, SideValues *side, NamedValue value)
{
    NamedValue *copy = arena_clone(arena, &value, sizeof value);
    if (map_add(arena, &side->by_name, value.name, copy))
        vec_push(arena, &side->all, copy);
}

static void add_enumerators(Arena *arena, SideValues *side, const TypeGraph *graph)
{
    side->enum_nouns = NEW_ARRAY(arena, const char *, graph->nodes.count);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
        const Type *type = type_at(graph, id);
        if (type_resolved(graph, id)->kind != TYPE_ENUM)
            continue;
        const char **nouns = &side->enum_nouns[type_resolve(graph, id)];
        const char *so_far = *nouns ? *nouns : "";
        if (type->name && strlen(so_far) < MOST_NAMES_LENGTH)
            *nouns = arena_printf(arena, "%s%s", so_far, nouns_of(arena, type->name));
        for (uint32_t i = 0; i < type->member_count; i++) {
            const Member *member = &type->members[i];
            if (!member->value_undetermined)
                add_value(arena, side,
                          (NamedValue){.name = member->name,
                                       .text = spell_enumerator_value(arena, type, member),
                                       .number = member->value,
                                       .is_integer = true,
                                       .enumeration = id});
        }
    }
}

static void add_macros(Arena *arena, SideValues *side, const Map *macros)
{
    map_each (entry, macros) {
        const Constant *macro = entry->value;
        if (!macro->value)
            continue;
        char *end = NULL;
        int64_t number = (int64_t)strtoull(macro->value, &end, 10);
        add_value(arena, side,
                  (NamedValue){.name = macro->name,
                               .text = macro->value,
                               .number = number,
                               .is_integer = !*end,
                               .macro = macro});
    }
}

static ValueIndex *index_of(Comparison *comparison)
{
    if (comparison->values)
        return comparison->values;
    Arena *arena = comparison->arena;
    ValueIndex *index = NEW(arena, ValueIndex);
    add_enumerators(arena, &index->sides[OLD_SIDE], comparison->before);
    add_enumerators(arena, &index->sides[NEW_SIDE], comparison->after);
    if (comparison->before_macros && comparison->after_macros) {
        add_macros(arena, &index->sides[OLD_SIDE], comparison->before_macros);
        add_macros(arena, &index->sides[NEW_SIDE], comparison->after_macros);
    }
    vec_each (value, &index->sides[NEW_SIDE].all) {
        if (map_has(&index->sides[OLD_SIDE].by_name, (*value)->name))
            continue;
        ValueList *list = MAP_SLOT(arena, &index->newcomers, (*value)->text, ValueList);
        vec_push(arena, list, *value);
    }
    comparison->values = index;
    return index;
}

NamedValue *value_named(Comparison *comparison, Era side, const char *name)
{
    return map_get(&index_of(comparison)->sides[side].by_name, name);
}

const ValueList *values_to_search(Comparison *comparison, Era side)
{
    ValueIndex *index = index_of(comparison);
    const ValueList *all = &index->sides[side].all;
    index->steps += all->count;
    return index->steps <= LIMIT_SEARCH_STEPS ? all : NULL;
}

const ValueList *newcomers_with_value(Comparison *comparison, const char *text)
{
    return map_get(&index_of(comparison)->newcomers, text);
}

bool value_uses(const NamedValue *value, const NamedValue *other)
{
    return value->macro && strings_contain(&value->macro->uses, other->name);
}

/* "errors" meets "err", "priorities" meets "priority", and "event" meets "keyevent". */
static bool words_meet(const char *noun, size_t noun_length, const char *word)
{
    size_t length = strlen(word);
    if (length >= SHORTEST_STEM && word[length - 1] == 's')
        length -= ends_with(word, "ies") ? strlen("ies") : 1;
    if (length < SHORTEST_STEM || noun_length < SHORTEST_STEM)
        return noun_length == length && memcmp(noun, word, length) == 0;
    if (noun_length <= length)
        return memcmp(noun, word, noun_length) == 0;
    return memcmp(noun, word, length) == 0 ||
           memcmp(noun + noun_length - length, word, length) == 0;
}

static bool mentions(Comparison *comparison, const char *nouns, const char *word)
{
    comparison->values->steps += STEPS_PER_WORD;
    while (nouns && *nouns) {
        size_t length = strcspn(nouns, " ");
        if (words_meet(nouns, length, word))
            return true;
        nouns += length + 1;
    }
    return false;
}

static const char *nouns_of_value(Comparison *comparison, NamedValue *value)
{
    if (!value->nouns)
        value->nouns = nouns_of(comparison->arena, value->name);
    return value->nouns;
}

bool value_starts_with(Comparison *comparison, NamedValue *value, const char *word)
{
    return starts_with(nouns_of_value(comparison, value), word);
}

bool value_mentions(Comparison *comparison, NamedValue *value, const char *word)
{
    return mentions(comparison, nouns_of_value(comparison, value), word);
}

bool enum_mentions(Comparison *comparison, Era side, const NamedValue *value, const char *word)
{
    const SideValues *values = &index_of(comparison)->sides[side];
    return mentions(comparison, values->enum_nouns[value->enumeration], word);
}

size_t stem_length(const char *name)
{
    const char *last = strrchr(name, '_');
    return last ? (size_t)(last - name) + 1 : 0;
}

bool is_relative(const NamedValue *other, const NamedValue *value, size_t stem)
{
    return other != value && other->is_integer && strncmp(other->name, value->name, stem) == 0;
}
