/* The enumerators and macros of both sides as one kind of thing, for finding a constant's
 * relatives. The index is made when it is first asked for. */
#pragma once

#include "abicheck/compare/compare.h"
#include "abicheck/model/unit.h"

typedef struct NamedValue {
    const char *name;
    const char *text; /* as a Constant's value, and never NULL */
    int64_t number;
    bool is_integer;
    const Constant *macro; /* NULL for an enumerator */
    TypeId enumeration;    /* NO_TYPE for a macro */
    const char *nouns;     /* its words, once they have been asked for */
} NamedValue;
typedef VEC(NamedValue *) ValueList;

/* NULL if that side has no such constant, or its value is undetermined. */
NamedValue *value_named(Comparison *comparison, Era side, const char *name);

/* All of one side, for a search. NULL once the searches of one comparison have taken too long. */
const ValueList *values_to_search(Comparison *comparison, Era side);

/* The constants with this value that only the new side has. May be NULL. */
const ValueList *newcomers_with_value(Comparison *comparison, const char *text);

/* Whether a macro's expansion goes through `other`. */
bool value_uses(const NamedValue *value, const NamedValue *other);

/* Whether the first word of its name starts with this lower-case one. */
bool value_starts_with(Comparison *comparison, NamedValue *value, const char *word);

/* Whether its name has this lower-case word, in the singular or plural, shortened or glued. */
bool value_mentions(Comparison *comparison, NamedValue *value, const char *word);

/* The same of the tag and the typedefs of its enum. */
bool enum_mentions(Comparison *comparison, Era side, const NamedValue *value, const char *word);

static inline bool is_one_bit(uint64_t number)
{
    return number && !(number & (number - 1));
}

/* The length of a name without its last word, but with the underscore before it. */
size_t stem_length(const char *name);

/* Whether `other` is another integer whose name has the same first `stem` characters. */
bool is_relative(const NamedValue *other, const NamedValue *value, size_t stem);

/* How many of its last words say which release this is: 2 in FOO_VERSION_MINOR. */
size_t count_stamp_words(const char *name);
