/* Types in the demangler's style, which differs from C's: typedefs are gone, no keyword comes
 * before a tag, and a qualifier follows what it qualifies, as in `char const* (*)(kit::Box&)`. */
#include "cxx.h"

#include "abicheck/base/limits.h"

#include <inttypes.h>

static void add_type(Text *text, const TypeGraph *graph, TypeId id);

/* Some typedefs are types of their own in C++, and one gives its name to a struct without a tag. */
static bool keeps_name(const TypeGraph *graph, const Type *alias)
{
    const Type *target = type_at(graph, alias->target);
    return (type_is_tagged(target) && !target->name) ||
           has_word(" wchar_t char8_t char16_t char32_t nullptr_t ", alias->name);
}

static const Type *look_through(const TypeGraph *graph, TypeId id, unsigned *qualifiers)
{
    const Type *type = type_at(graph, id);
    while (type->kind == TYPE_QUALIFIED ||
           (type->kind == TYPE_TYPEDEF && !keeps_name(graph, type))) {
        *qualifiers |= type->qualifiers;
        type = type_at(graph, type->target);
    }
    return type;
}

static void add_qualifiers(Text *text, unsigned qualifiers)
{
    text_add(text, qualifiers & QUALIFIER_CONST ? " const" : "");
    text_add(text, qualifiers & QUALIFIER_VOLATILE ? " volatile" : "");
}

static bool is_indirection(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE ||
           type->kind == TYPE_MEMBER_POINTER;
}

static bool has_suffix(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
}

static void add_prefix(Text *text, const TypeGraph *graph, TypeId id)
{
    unsigned qualifiers = 0;
    const Type *type = look_through(graph, id, &qualifiers);
    if (is_indirection(type) || has_suffix(type) || type->kind == TYPE_COMPLEX)
        add_prefix(text, graph, type->target);
    else if (same_string(type->name, "nullptr_t"))
        text_add(text, "decltype(nullptr)");
    else
        text_add(text, type->name ? type->name : "?");
    if (is_indirection(type) && has_suffix(type_resolved(graph, type->target)))
        text_add(text, " (");
    if (type->kind == TYPE_MEMBER_POINTER) {
        text_add(text, ends_with(text->data, "(") ? "" : " ");
        add_type(text, graph, type->members[0].type);
        text_add(text, "::*");
    } else if (is_indirection(type)) {
        text_add(text, type->kind == TYPE_POINTER ? "*" : "&");
        text_add(text, type->kind == TYPE_REFERENCE && type->count == REFERENCE_RVALUE ? "&" : "");
    }
    text_add(text, type->kind == TYPE_COMPLEX ? " _Complex" : "");
    add_qualifiers(text, qualifiers);
}

static void add_parameters(Text *text, const TypeGraph *graph, const Type *function)
{
    text_add_char(text, '(');
    for (uint32_t i = 0; i < function->member_count && text->length < LIMIT_NAME_BYTES; i++) {
        text_add(text, i ? ", " : "");
        add_type(text, graph, function->members[i].type);
    }
    if (function->is_variadic)
        text_add(text, function->member_count ? ", ..." : "...");
    text_add_char(text, ')');
    add_qualifiers(text, function->qualifiers);
}

static void add_suffix(Text *text, const TypeGraph *graph, TypeId id)
{
    const Type *type = look_through(graph, id, &(unsigned){0});
    if (is_indirection(type))
        text_add(text, has_suffix(type_resolved(graph, type->target)) ? ")" : "");
    else if (type->kind == TYPE_FUNCTION)
        add_parameters(text, graph, type);
    else if (type->kind == TYPE_ARRAY && type->count >= COUNT_UNDETERMINED)
        text_add(text, " []");
    else if (type->kind == TYPE_ARRAY)
        text_printf(text, " [%" PRIu64 "]", type->count);
    else
        return;
    add_suffix(text, graph, type->target);
}

static void add_type(Text *text, const TypeGraph *graph, TypeId id)
{
    add_prefix(text, graph, id);
    add_suffix(text, graph, id);
}

void add_demangled(Parser *parser, Text *text, TypeId type)
{
    add_type(text, parser->types, type);
}

const char *spell_demangled(Parser *parser, TypeId type)
{
    Text text = {.arena = &parser->passing};
    add_type(&text, parser->types, type);
    return text_string(&text);
}

const char *spell_call_shape(Parser *parser, const Declarator *declarator)
{
    const Type *type = type_resolved(parser->types, declarator->type);
    Text text = {.arena = &parser->passing};
    if (type->kind == TYPE_FUNCTION)
        add_parameters(&text, parser->types, type);
    if (declarator->reference_qualifier)
        text_printf(&text, " %s", declarator->reference_qualifier->name->text);
    return text_string(&text);
}
