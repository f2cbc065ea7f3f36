/* Whatever only a compiler could work out fits any argument:
 *     Few<char, N>                           *Few<char, *>*
 *     Box<T1, std::enable_if_t<fits<T1> > >  *Box<*, *>*
 */
#include "specializations.h"

#include "abicheck/base/pattern_index.h"
#include "abicheck/base/text.h"

#include <string.h>

struct Specializations {
    Strings names, patterns;
    PatternIndex index;
};

/* Where the argument that starts here ends, at its comma or at the `>` of its list. */
static const char *argument_end(const char *at)
{
    int angles = 0;
    for (int parentheses = 0; *at; at++) {
        parentheses += (*at == '(') - (*at == ')');
        if (!parentheses && !angles && (*at == ',' || *at == '>'))
            break;
        angles += parentheses ? 0 : (*at == '<') - (*at == '>');
    }
    return at;
}

static bool is_computed(const char *argument)
{
    return strpbrk(argument, "(.") || strstr(argument, ">::") || strstr(argument, "_t<");
}

static bool is_fixed_word(const char *word, const Map *type_names)
{
    return is_digit(*word) || map_has(type_names, word) ||
           has_word(" const volatile signed unsigned void bool char short int long float double "
                    "wchar_t char8_t char16_t char32_t ",
                    word);
}

/* A word by itself that names no type is a parameter. */
static void add_argument(Text *pattern, const char *argument, const Map *type_names)
{
    for (const char *at = argument; *at;) {
        size_t length = 0;
        while (is_word_char(at[length]) || at[length] == ':')
            length++;
        const char *word = arena_substring(pattern->arena, at, length ? length : 1);
        bool is_dependent = *word == 'T' && is_digit(word[1]);
        if (has_word(" true false ", word))
            text_add(pattern, *word == 't' ? "[1t]*" : "[0f]*");
        else if (length && !is_dependent && (strchr(word, ':') || is_fixed_word(word, type_names)))
            text_add(pattern, word);
        else if (length || (*at == ' ' && (at[1] == '>' || !at[1])))
            text_add_char(pattern, '*');
        else
            text_printf(pattern, "%s%s", strchr("*?[\\", *at) ? "\\" : "", word);
        at += strlen(word);
    }
}

static const char *pattern_of(Arena *arena, const char *name, const Map *type_names)
{
    Text pattern = {.arena = arena};
    const char *at = strchr(name, '<');
    text_printf(&pattern, "*%.*s", (int)(at - name), name);
    while (*at == '<' || *at == ',') {
        size_t opening = 1 + strspn(at + 1, " ");
        text_append(&pattern, at, opening);
        at += opening;
        const char *argument = arena_substring(arena, at, (size_t)(argument_end(at) - at));
        if (is_computed(argument))
            text_add_char(&pattern, '*');
        else
            add_argument(&pattern, argument, type_names);
        at += strlen(argument);
    }
    text_add(&pattern, ">*");
    return pattern.data;
}

Map index_specializations(Arena *arena, const TypeGraph *graph, const Map *templates)
{
    Map specialized = {0};
    Map type_names = {0};
    for (TypeId id = 0; id < graph->nodes.count; id++)
        if (type_is_tagged(type_at(graph, id)) && type_at(graph, id)->name)
            map_add(arena, &type_names, type_at(graph, id)->name, NULL);
    map_each (entry, templates) {
        if (!ends_with(entry->key, ">") || !strchr(entry->key, '<'))
            continue;
        const char *name = arena_substring(arena, entry->key, strcspn(entry->key, "<"));
        Specializations *all = MAP_SLOT(arena, &specialized, name, Specializations);
        vec_push(arena, &all->names, entry->key);
        vec_push(arena, &all->patterns, pattern_of(arena, entry->key, &type_names));
    }
    map_each (entry, &specialized) {
        Specializations *all = entry->value;
        all->index = pattern_index_of(arena, &all->patterns);
    }
    return specialized;
}

Strings specializations_in(Arena *arena, const Specializations *all, const char *spelling)
{
    Strings names = {0};
    Indexes candidates = {0};
    find_candidates(arena, &all->index, spelling, &candidates);
    vec_each (candidate, &candidates)
        if (matches_pattern(all->patterns.items[*candidate], spelling))
            vec_push(arena, &names, all->names.items[*candidate]);
    return names;
}
