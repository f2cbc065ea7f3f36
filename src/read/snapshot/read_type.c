/* Parses what `spell_with_names` writes: a C type name, with `?` for what is unknown. */
#include "names.h"
#include "reader.h"
#include "words.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/vec.h"

#include <stdlib.h>
#include <string.h>

typedef struct Spelling {
    SnapshotReader *reader;
    const Line *line;
    const char *at;
} Spelling;

typedef VEC(Type) Steps;

static TypeId read_type_name(Spelling *spelling);

static TypeId fail(Spelling *spelling, const char *cause)
{
    spelling->at = "";
    return malformed(spelling->reader, spelling->line, cause);
}

static size_t word_length(Spelling *spelling)
{
    spelling->at += strspn(spelling->at, " \t");
    return span_outside_angles(spelling->at, " \t*&()[],");
}

static bool take(Spelling *spelling, const char *text)
{
    size_t length = word_length(spelling);
    if (!starts_with(spelling->at, text) || (is_word_char(text[0]) && length != strlen(text)))
        return false;
    spelling->at += strlen(text);
    return true;
}

static const char *take_word(Spelling *spelling)
{
    size_t length = word_length(spelling);
    spelling->at += length;
    return arena_substring(spelling->reader->arena, spelling->at - length, length);
}

static unsigned take_qualifiers(Spelling *spelling)
{
    unsigned qualifiers = take(spelling, "const") ? QUALIFIER_CONST : 0;
    qualifiers |= take(spelling, "volatile") ? QUALIFIER_VOLATILE : 0U;
    return qualifiers | (take(spelling, "_Atomic") ? QUALIFIER_ATOMIC : 0U);
}

static TypeId take_builtin(Spelling *spelling)
{
    const TypeGraph *graph = spelling->reader->abi->types;
    TypeId longest = NO_TYPE;
    size_t longest_length = 0;
    for (TypeId id = ID_VOID; id < BUILTIN_TYPE_COUNT; id++) {
        const char *name = type_at(graph, id)->name;
        size_t length = name[0] == spelling->at[0] ? strlen(name) : 0;
        if (length > longest_length && starts_with(spelling->at, name) &&
            strchr(" \t*&()[],", spelling->at[length])) {
            longest = id;
            longest_length = length;
        }
    }
    spelling->at += longest_length;
    return longest;
}

static TypeId named_unknown(SnapshotReader *reader, const char *word)
{
    return word[1] ? type_unknown(reader->abi->types, plain_word(reader, word + 1)) : NO_TYPE;
}

static TypeId read_base(Spelling *spelling)
{
    SnapshotReader *reader = spelling->reader;
    word_length(spelling);
    TypeId builtin = take_builtin(spelling);
    if (builtin)
        return builtin;
    const char *word = take_word(spelling);
    if (word[0] == '?')
        return named_unknown(reader, word);
    bool is_tag = has_word(" struct union enum ", word);
    const char *title = arena_printf(reader->arena, "%s %s", is_tag ? word : "typedef",
                                     is_tag ? take_word(spelling) : word);
    Line *definition = map_get(&reader->definitions, title);
    return definition
               ? defined_type(reader, definition)
               : fail(spelling, arena_printf(reader->arena, "`%.100s` is not defined", title));
}

static Type read_parameters(Spelling *spelling)
{
    Type function = {.kind = TYPE_FUNCTION, .lacks_prototype = take(spelling, ")")};
    Members parameters = {0};
    while (!function.lacks_prototype && *spelling->at) {
        function.is_variadic = take(spelling, "...");
        if (!function.is_variadic)
            vec_push(spelling->reader->arena, &parameters,
                     (Member){.type = read_type_name(spelling)});
        if (function.is_variadic || !take(spelling, ","))
            break;
    }
    if (!function.lacks_prototype && !take(spelling, ")"))
        fail(spelling, "a parameter list is not closed");
    function.members = parameters.items;
    function.member_count = parameters.count == 1 && parameters.items[0].type == ID_VOID
                                ? 0
                                : (uint32_t)parameters.count;
    function.qualifiers = (uint8_t)take_qualifiers(spelling);
    while (take(spelling, "__attribute__")) {
        const char *name = take(spelling, "((") ? take_word(spelling) : "";
        if (!take(spelling, "))"))
            fail(spelling, "an attribute is not closed");
        if (same_string(name, "undetermined"))
            function.layout_undetermined = true;
        else
            function.convention = name;
    }
    function.convention_undetermined = !function.convention && !spelling->reader->abi->has_headers;
    return function;
}

static Type read_bound(Spelling *spelling)
{
    Type array = {.kind = take(spelling, "vector") ? TYPE_VECTOR : TYPE_ARRAY,
                  .count = COUNT_UNBOUNDED};
    char *end = NULL;
    if (take(spelling, "?")) {
        array.count = COUNT_UNDETERMINED;
    } else if (is_digit(*spelling->at)) {
        array.count = strtoull(spelling->at, &end, 10);
        spelling->at = end;
    }
    if (!take(spelling, "]"))
        fail(spelling, "an array bound is not closed");
    return array;
}

static bool starts_member_pointer(const char *text)
{
    size_t length = span_outside_angles(text, " \t*&()[],");
    return length > 2 && starts_with(text + length - 2, "::*");
}

static bool starts_indirection(const char *text)
{
    return *text == '*' || *text == '&' || starts_member_pointer(text);
}

/* The class of `box::*`. */
static TypeId read_owner(Spelling *spelling)
{
    SnapshotReader *reader = spelling->reader;
    const char *word = take_word(spelling);
    const char *name = arena_substring(reader->arena, word, strlen(word) - 2);
    take(spelling, "*");
    if (name[0] == '?')
        return named_unknown(reader, name);
    Line *owner = map_get(&reader->definitions, arena_printf(reader->arena, "struct %s", name));
    if (!owner)
        owner = map_get(&reader->definitions, arena_printf(reader->arena, "union %s", name));
    return owner ? owner->type
                 : fail(spelling, "the class of a pointer to a member is not defined");
}

static Type read_indirection(Spelling *spelling)
{
    Type step = {.kind = TYPE_REFERENCE};
    if (take(spelling, "*")) {
        step.kind = TYPE_POINTER;
    } else if (take(spelling, "&&")) {
        step.count = REFERENCE_RVALUE;
    } else if (!take(spelling, "&")) {
        step.kind = TYPE_MEMBER_POINTER;
        type_set_members(spelling->reader->abi->types, &step,
                         &(Member){.type = read_owner(spelling)}, 1);
    }
    step.qualifiers = (uint8_t)take_qualifiers(spelling);
    return step;
}

/*
 * Lists a declarator's steps from where its name would stand outwards. `int (*[4])(void)` gives an
 * array, a pointer and a function, which are then applied to `int` from last to first.
 */
static void read_steps(Spelling *spelling, Steps *steps)
{
    SnapshotReader *reader = spelling->reader;
    if (++reader->depth > 4 * LIMIT_TYPE_DEPTH)
        fail(spelling, "a type nests deeper than the limit");
    word_length(spelling);
    if (starts_indirection(spelling->at)) {
        Type pointer = read_indirection(spelling);
        read_steps(spelling, steps);
        vec_push(reader->arena, steps, pointer);
    } else if (*spelling->at == '(' && starts_indirection(spelling->at + 1)) {
        spelling->at++;
        read_steps(spelling, steps);
        if (!take(spelling, ")"))
            fail(spelling, "a parenthesis is not closed");
    }
    for (bool is_array; (is_array = take(spelling, "[")) || take(spelling, "(");)
        vec_push(reader->arena, steps, is_array ? read_bound(spelling) : read_parameters(spelling));
    reader->depth--;
}

static TypeId apply_step(TypeGraph *graph, Type *step, TypeId target)
{
    step->target = target;
    if (step->kind == TYPE_FUNCTION)
        return type_add(graph, step);
    TypeId type = step->kind == TYPE_MEMBER_POINTER
                      ? type_member_pointer(graph, step->members[0].type, target)
                      : type_derived(graph, step->kind, target, step->count);
    return type_qualified(graph, type, step->qualifiers);
}

static TypeId read_type_name(Spelling *spelling)
{
    TypeGraph *graph = spelling->reader->abi->types;
    unsigned qualifiers = take_qualifiers(spelling);
    bool is_complex = take(spelling, "_Complex");
    TypeId type = read_base(spelling);
    type = type_qualified(graph, is_complex ? type_derived(graph, TYPE_COMPLEX, type, 0) : type,
                          qualifiers);
    Steps steps = {0};
    read_steps(spelling, &steps);
    while (steps.count)
        type = apply_step(graph, &steps.items[--steps.count], type);
    return graph->too_deep ? fail(spelling, "a type nests deeper than the limit") : type;
}

/* `name`, `name[16]` or `name[static=16]`, with `-` for no name. */
static void read_parameter(SnapshotReader *reader, const Line *line, const char *word,
                           Member *parameter)
{
    size_t length = strcspn(word, "[");
    parameter->name = word[0] == '-' ? NULL : unescaped_word(reader->arena, word, length);
    if (!word[length])
        return;
    const char *bound = word + length + 1;
    parameter->bound_is_static = starts_with(bound, "static=");
    bound += parameter->bound_is_static ? strlen("static=") : 0;
    parameter->bound = (uint32_t)parse_number(
        reader, line, arena_substring(reader->arena, bound, strcspn(bound, "]")), UINT32_MAX);
}

static void name_parameters(SnapshotReader *reader, const Line *line, TypeId type)
{
    ExtraLines lists = details_of(reader, line, "parameters");
    FunctionTypes functions = spelled_functions(reader->arena, reader->abi->types, type);
    for (size_t i = 0; i < lists.count; i++) {
        const Strings *words = &lists.items[i];
        if (i == functions.count || words->count != functions.items[i]->member_count) {
            malformed(reader, line, "the `parameters` below do not fit this type");
            return;
        }
        for (size_t at = 0; at < words->count; at++)
            read_parameter(reader, line, words->items[at], &functions.items[i]->members[at]);
    }
}

TypeId read_spelled_type(SnapshotReader *reader, const Line *line)
{
    Spelling spelling = {reader, line, line->rest ? line->rest : ""};
    if (!*spelling.at || error_is_set(reader->error))
        return fail(&spelling, "a type is missing");
    TypeId type = read_type_name(&spelling);
    name_parameters(reader, line, type);
    return *spelling.at ? fail(&spelling, "there is more after the type") : type;
}
