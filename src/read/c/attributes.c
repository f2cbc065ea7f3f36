/* GNU, C++ and Microsoft attributes, of which only those that change the ABI are kept. */
#include "parser.h"

#include "abicheck/platform/layout.h"

#include <elf.h>

enum { LARGEST_ALIGNMENT = 1 << 28 };

/* Attributes that change a type's layout or how it is passed, in ways that the model lacks. */
static const char *const unmodelled[] = {
    "address_space",        "ext_vector_type",   "matrix_type", "neon_polyvector_type",
    "neon_vector_type",     "no_unique_address", "pcs",         "randomize_layout",
    "scalar_storage_order", "sseregparm",        "trivial_abi", NULL};

static void give_up_on(Parser *parser, Attributes *attributes, const Token *attribute)
{
    attributes->is_undetermined = true;
    add_residue(parser, attribute, token_after_call(attribute));
    pass_over(parser->pp, attribute, "%s: an attribute whose effect cannot be told",
              attribute->name->text);
}

/* The cursor is on the opening parenthesis, and stays there. */
static uint64_t number_argument(Parser *parser, Attributes *attributes)
{
    const Token *open = parser->at++;
    Value value = {0};
    if (starts_type(parser, parser->at)) {
        Extent extent = type_extent(parser->types, parse_type_name(parser));
        value = (Value){.bits = extent.align, .is_certain = extent.is_known};
    } else {
        value = parse_constant(parser, ",");
    }
    if (!parser->problem)
        parser->at = open;
    bool usable = value.is_certain && value.bits <= LARGEST_ALIGNMENT;
    if (usable)
        return value.bits;
    give_up_on(parser, attributes, open - 1);
    return 0;
}

static void raise_alignment(Parser *parser, Attributes *attributes)
{
    uint64_t align = parser->at->word == '(' ? number_argument(parser, attributes)
                                             : parser->types->target->largest_align;
    if (align > attributes->align)
        attributes->align = (uint32_t)align;
}

static uint8_t mode_size(const Target *target, const char *mode)
{
    static const char *const modes[] = {"QI", "HI", "SI", "DI", "TI"};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (same_string(mode, modes[i]))
            return (uint8_t)(1U << i);
    if (same_string(mode, "byte"))
        return 1;
    return same_string(mode, "word") || same_string(mode, "pointer")
               ? target->processor->pointer_size
               : 0;
}

static bool is_convention(const Target *target, const char *name)
{
    /* Compilers ignore a convention that belongs to another processor. */
    static const struct {
        const char *name;
        uint16_t machine; /* EM_NONE for all */
    } conventions[] = {
        {"stdcall", EM_386},
        {"fastcall", EM_386},
        {"thiscall", EM_386},
        {"vectorcall", EM_386},
        {"vectorcall", EM_X86_64},
        {"regcall", EM_386},
        {"regcall", EM_X86_64},
        {"swiftcall", EM_NONE},
        {"preserve_most", EM_NONE},
        {"preserve_all", EM_NONE},
        {"aarch64_vector_pcs", EM_AARCH64},
    };
    if (same_string(name, target->system == SYSTEM_WINDOWS ? "sysv_abi" : "ms_abi"))
        return target->processor->elf_machine == EM_X86_64;
    for (size_t i = 0; i < COUNT_OF(conventions); i++)
        if (same_string(name, conventions[i].name) &&
            (conventions[i].machine == EM_NONE ||
             conventions[i].machine == target->processor->elf_machine))
            return true;
    return false;
}

static void parse_mode(Parser *parser, Attributes *attributes)
{
    const char *mode = attribute_name(parser->pp->names, parser->at + 1);
    attributes->has_float_mode = same_string(mode, "SF") || same_string(mode, "DF");
    if (attributes->has_float_mode)
        attributes->mode_size = mode[0] == 'S' ? 4 : 8;
    else
        attributes->mode_size = mode_size(parser->types->target, mode);
    if (!attributes->mode_size)
        give_up_on(parser, attributes, parser->at - 1);
}

/* The cursor is after the attribute's name. */
static void deprecate(Parser *parser, Attributes *attributes)
{
    attributes->is_deprecated = true;
    for (const Token *text = parser->at + 1; parser->at->word == '(' && text->kind == TOKEN_STRING;
         text++)
        map_add(parser->arena, &parser->deprecation_texts, text->name->text, NULL);
}

static void parse_attribute(Parser *parser, Attributes *attributes)
{
    const Target *target = parser->types->target;
    const char *name = attribute_name(parser->pp->names, parser->at++);
    bool has_arguments = parser->at->word == '(' && parser->at[1].kind != TOKEN_END;
    if (same_string(name, "packed")) {
        attributes->is_packed = true;
    } else if (same_string(name, "aligned")) {
        raise_alignment(parser, attributes);
    } else if (is_convention(target, name)) {
        attributes->convention = name;
    } else if (same_string(name, "deprecated")) {
        deprecate(parser, attributes);
    } else if (same_string(name, "abi_tag")) {
        if (has_arguments)
            add_residue(parser, parser->at - 1, token_after_group(parser->at));
    } else if (is_listed(name, unmodelled) ||
               same_string(name, target->system == SYSTEM_WINDOWS ? "gcc_struct" : "ms_struct")) {
        give_up_on(parser, attributes, parser->at - 1);
    } else if (has_arguments && same_string(name, "vector_size")) {
        attributes->vector_size = number_argument(parser, attributes);
    } else if (has_arguments && same_string(name, "mode")) {
        parse_mode(parser, attributes);
    } else if (has_arguments && same_string(name, "visibility")) {
        attributes->has_visibility = true;
        attributes->is_hidden =
            token_is(parser->at + 1, "\"hidden\"") || token_is(parser->at + 1, "\"internal\"");
    } else if (has_arguments && same_string(name, "regparm") &&
               target->processor->elf_machine == EM_386) {
        uint64_t registers = number_argument(parser, attributes);
        attributes->convention =
            registers ? arena_printf(parser->arena, "regparm_%u", (unsigned)registers) : NULL;
    }
    if (parser->at->word == '(')
        parser->at = token_after_group(parser->at);
}

/* Compilers ignore `[[packed]]`, which has to be `[[gnu::packed]]`. */
static bool lacks_scope(Parser *parser, const Token *name)
{
    return name[-1].word != WORD_SCOPE &&
           !has_word(" deprecated no_unique_address ", attribute_name(parser->pp->names, name));
}

/* The cursor is on the outer of two opening brackets. */
static void parse_attribute_list(Parser *parser, Attributes *attributes)
{
    const Token *end = token_after_group(parser->at);
    bool needs_scope = parser->at->word == '[' && parser->at[2].word != WORD_USING;
    while (parser->at < end && !parser->problem) {
        if (parser->at->kind != TOKEN_IDENTIFIER)
            parser->at++;
        else if (needs_scope && lacks_scope(parser, parser->at))
            parser->at = token_after_call(parser->at);
        else
            parse_attribute(parser, attributes);
    }
}

/* The cursor is on the parenthesis, which may hold several modifiers. */
static void parse_declspec(Parser *parser, Attributes *attributes)
{
    const Token *end = token_after_group(parser->at++);
    bool is_microsoft = is_microsoft_dialect(parser->types->target);
    while (parser->at < end && !parser->problem) {
        const Token *modifier = parser->at;
        parser->at = token_after_group(modifier);
        if (token_is(modifier, "deprecated")) {
            deprecate(parser, attributes);
        } else if (token_is(modifier, "thread")) {
            attributes->is_thread_local = true;
        } else if (token_is(modifier, "align") && is_microsoft) {
            raise_alignment(parser, attributes);
            attributes->declspec_align = attributes->align;
        } else if (token_is(modifier, "align") || token_is(modifier, "property") ||
                   (token_is(modifier, "empty_bases") && is_microsoft)) {
            give_up_on(parser, attributes, modifier);
        }
    }
}

static void parse_asm_label(Parser *parser, Attributes *attributes)
{
    Text label = {.arena = parser->arena};
    const Token *end = token_after_group(parser->at);
    for (; parser->at < end; parser->at++)
        if (parser->at->kind == TOKEN_STRING)
            literal_bytes(&label, parser->at->name->text);
    const char *prefix = parser->types->target->format->label_prefix;
    if (label.length)
        attributes->asm_label = label.data + (starts_with(label.data, prefix) ? strlen(prefix) : 0);
}

bool parse_attribute_run(Parser *parser, Attributes *attributes)
{
    const Token *start = parser->at;
    while (may_start_attribute(parser->at)) {
        const Token *token = parser->at;
        bool takes_group = token[1].word == '(';
        if (token->name->marker == MARKER_EXPORT || token->word == WORD_NO_EFFECT) {
            attributes->has_export_macro |= token->name->marker == MARKER_EXPORT;
            parser->at++;
        } else if (token->word == '[' && token[1].word == '[') {
            parse_attribute_list(parser, attributes);
        } else if (token->word == WORD_ATTRIBUTE && takes_group) {
            parser->at++;
            parse_attribute_list(parser, attributes);
        } else if (token->word == WORD_ASM && takes_group) {
            parser->at++;
            parse_asm_label(parser, attributes);
        } else if (token->word == WORD_ALIGNAS && takes_group) {
            parser->at++;
            raise_alignment(parser, attributes);
            parser->at = token_after_group(parser->at);
        } else if (token->word == WORD_DECLSPEC && takes_group) {
            parser->at++;
            parse_declspec(parser, attributes);
        } else if (token->word == WORD_ANNOTATION) {
            parser->at = token_after_call(token);
        } else {
            break;
        }
    }
    return parser->at != start;
}

static TypeId type_in_mode(TypeGraph *graph, TypeId type, const Attributes *attributes)
{
    const Type *resolved = type_resolved(graph, type);
    TypeId result = NO_TYPE;
    if (attributes->has_float_mode && resolved->kind == TYPE_FLOAT)
        result = attributes->mode_size == 4 ? ID_FLOAT : ID_DOUBLE;
    else if (resolved->kind == TYPE_INTEGER || resolved->kind == TYPE_ENUM)
        result = type_integer(graph, attributes->mode_size, resolved->is_signed);
    if (!result)
        return type_unknown(graph, "__attribute__((mode))");
    return type_qualified(graph, result, type_qualifiers(graph, type));
}

TypeId apply_type_attributes(Parser *parser, TypeId type, const Attributes *attributes)
{
    TypeGraph *graph = parser->types;
    if (attributes->mode_size)
        type = type_in_mode(graph, type, attributes);
    uint64_t element = attributes->vector_size ? type_extent(graph, type).size : 0;
    return element ? type_derived(graph, TYPE_VECTOR, type, attributes->vector_size / element)
                   : type;
}
