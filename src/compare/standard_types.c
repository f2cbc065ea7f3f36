/* What the name of a standard class tells by itself, where headers give nothing more. */
#include "pairs.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"

#include <string.h>

/* Classes, as opposed to typedefs, whose default arguments `cxx_key` drops. */
static const char classes[] =
    " any array atomic complex deque forward_list function list map multimap multiset mutex "
    "optional"
    " pair set shared_ptr string string_view tuple unique_ptr unordered_map unordered_multimap"
    " unordered_multiset unordered_set variant vector weak_ptr wstring ";

/* These may be laid out as the one thing that they hold. */
static const char wrappers[] = " array atomic complex tuple unique_ptr ";

static const char plain_words[] =
    " bool char const double float int long short signed unsigned void ";

static bool is_known_word(const char *word)
{
    return is_digit(word[0]) || has_word(classes, word) || has_word(plain_words, word);
}

/* The words of its key, if it is such a class; else none. */
static Strings words_of(Arena *arena, const Type *type)
{
    if (!is_standard_name(type->name))
        return (Strings){0};
    Strings words = split_string(arena, cxx_key(arena, type->name), " <>,*&()");
    const char *last = strrchr(type->name, '>');
    bool is_member = last && last[1];
    return words.count && has_word(classes, words.items[0]) && !is_member ? words : (Strings){0};
}

static bool has_only_known_words(const Strings *words)
{
    vec_each (word, words)
        if (!is_known_word(*word))
            return false;
    return true;
}

bool standard_names_differ(const Type *first, const Type *second)
{
    Arena scratch = {0};
    Strings one = words_of(&scratch, first);
    Strings other = words_of(&scratch, second);
    const Type *rest = one.count ? second : first;
    bool differ = false;
    if (one.count && other.count)
        differ = !same_string(one.items[0], other.items[0]) ||
                 (has_only_known_words(&one) && has_only_known_words(&other) &&
                  !same_string(cxx_key(&scratch, first->name), cxx_key(&scratch, second->name)));
    else if (one.count || other.count)
        differ = rest->kind != TYPE_UNKNOWN && !type_is_record(rest) &&
                 !has_word(wrappers, one.count ? one.items[0] : other.items[0]);
    arena_release(&scratch);
    return differ;
}

bool is_made_of_pointers(const Type *type)
{
    static const char holders[] =
        " deque forward_list list map multimap multiset set shared_ptr string string_view "
        "unique_ptr unordered_map unordered_set vector weak_ptr wstring ";
    Arena scratch = {0};
    Strings words = words_of(&scratch, type);
    bool is_so = words.count && has_word(holders, words.items[0]);
    arena_release(&scratch);
    return is_so;
}

TypeId owned_type(const Type *type)
{
    bool is_owner =
        type_is_record(type) && type->name && starts_with(type->name, "std::unique_ptr<");
    for (uint32_t i = 0; is_owner && i < type->member_count; i++)
        if (type->members[i].kind == MEMBER_TEMPLATE_ARGUMENT)
            return type->members[i].type;
    return NO_TYPE;
}

bool is_same_cxx_name(const Type *declared, const Type *built)
{
    if (!declared->name || !built->name || !is_signature(declared->name))
        return false;
    Arena scratch = {0};
    bool is_same = same_string(cxx_key(&scratch, declared->name), cxx_key(&scratch, built->name));
    arena_release(&scratch);
    return is_same;
}
