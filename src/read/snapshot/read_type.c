/* Parses what `spell_with_names` writes: a C type name, with `?` for what is unknown. */
#include "reader.h"

#include "abicheck/base/limits.h"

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
    return strcspn(spelling->at, " \t*&()[],");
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

static TypeId read_base(Spelling *spelling)
{
    SnapshotReader *reader = spelling->reader;
    word_length(spelling);
    TypeId builtin = take_builtin(spelling);
    if (builtin)
        return builtin;
    const char *word = take_word(spelling);
    if (word[0] == '?')
        return word[1] ? type_unknown(reader->abi->types,
                                      unescaped_word(reader->arena, word + 1, strlen(word + 1)))
                       : NO_TYPE;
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

/* Lists the steps from where a name would stand outwards. */
static void read_steps(Spelling *spelling, Steps *steps)
{
    SnapshotReader *reader = spelling->reader;
    if (++reader->depth > 4 * LIMIT_TYPE_DEPTH)
        fail(spelling, "a type nests deeper than the limit");
    bool is_pointer = take(spelling, "*");
    if (is_pointer || take(spelling, "&")) {
        Type pointer = {.kind = is_pointer ? TYPE_POINTER : TYPE_REFERENCE,
                        .qualifiers = (uint8_t)take_qualifiers(spelling)};
        read_steps(spelling, steps);
        vec_push(reader->arena, steps, pointer);
    } else if (starts_with(spelling->at, "(*") || starts_with(spelling->at, "(&")) {
        spelling->at++;
        read_steps(spelling, steps);
        if (!take(spelling, ")"))
            fail(spelling, "a parenthesis is not closed");
    }
    for (bool is_array; (is_array = take(spelling, "[")) || take(spelling, "(");)
        vec_push(reader->arena, steps, is_array ? read_bound(spelling) : read_parameters(spelling));
    reader->depth--;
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
    while (steps.count) {
        Type *step = &steps.items[--steps.count];
        step->target = type;
        type = step->kind == TYPE_FUNCTION
                   ? type_add(graph, step)
                   : type_qualified(graph, type_derived(graph, step->kind, type, step->count),
                                    step->qualifiers);
    }
    return graph->too_deep ? fail(spelling, "a type nests deeper than the limit") : type;
}

TypeId read_spelled_type(SnapshotReader *reader, const Line *line)
{
    Spelling spelling = {reader, line, line->rest ? line->rest : ""};
    if (!*spelling.at || error_is_set(reader->error))
        return fail(&spelling, "a type is missing");
    TypeId type = read_type_name(&spelling);
    return *spelling.at ? fail(&spelling, "there is more after the type") : type;
}
