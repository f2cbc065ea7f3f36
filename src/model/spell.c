/* A C declarator wraps its name: `int (*` name `)[4]`. So each type is written in two halves. */
#include "abicheck/model/spell.h"

#include <inttypes.h>
#include <string.h>

/* Function types that share their parameters can double in length at every level. */
enum { LONGEST_SPELLING = 1 << 20 };

typedef struct Speller {
    Text *text;
    const TypeGraph *graph;
    const char *const *names;
    size_t start;
    bool resolve_typedefs;
} Speller;

static void spell(const Speller *speller, TypeId id, const char *name);

static void add_word(const Speller *speller, const char *word)
{
    Text *text = speller->text;
    if (text->length > speller->start && !strchr(" (*&", text->data[text->length - 1]))
        text_add_char(text, ' ');
    text_add(text, word);
}

static void add_qualifiers(const Speller *speller, unsigned qualifiers)
{
    if (qualifiers & QUALIFIER_CONST)
        add_word(speller, "const");
    if (qualifiers & QUALIFIER_VOLATILE)
        add_word(speller, "volatile");
    if (qualifiers & QUALIFIER_ATOMIC)
        add_word(speller, "_Atomic");
}

static TypeId look_through(const Speller *speller, TypeId id, unsigned *qualifiers)
{
    for (;;) {
        const Type *type = type_at(speller->graph, id);
        bool expand = type->kind == TYPE_TYPEDEF && speller->resolve_typedefs &&
                      (!type_is_tagged(type_resolved(speller->graph, id)) ||
                       type_resolved(speller->graph, id)->name);
        if (type->kind != TYPE_QUALIFIED && !expand)
            return id;
        *qualifiers |= type->qualifiers;
        id = type->target;
    }
}

static bool needs_parentheses(const Speller *speller, TypeId pointee)
{
    unsigned ignored = 0;
    TypeKind kind = type_at(speller->graph, look_through(speller, pointee, &ignored))->kind;
    return kind == TYPE_ARRAY || kind == TYPE_FUNCTION || kind == TYPE_VECTOR;
}

static void add_indirection(const Speller *speller, const Type *type)
{
    if (type->kind == TYPE_POINTER) {
        add_word(speller, "*");
    } else if (type->kind == TYPE_REFERENCE) {
        add_word(speller, type->count == REFERENCE_RVALUE ? "&&" : "&");
    } else {
        TypeId owner = type_resolve(speller->graph, type->members[0].type);
        const char *name =
            speller->names ? speller->names[owner] : type_at(speller->graph, owner)->name;
        add_word(speller, name ? name : "?");
        text_add(speller->text, "::*");
    }
}

static void spell_before(const Speller *speller, TypeId id)
{
    unsigned qualifiers = 0;
    id = look_through(speller, id, &qualifiers);
    const Type *type = type_at(speller->graph, id);
    if (type_is_indirection(type)) {
        spell_before(speller, type->target);
        if (needs_parentheses(speller, type->target))
            add_word(speller, "(");
        add_indirection(speller, type);
        add_qualifiers(speller, qualifiers);
        return;
    }
    add_qualifiers(speller, qualifiers);
    if (type->kind == TYPE_COMPLEX)
        add_word(speller, "_Complex");
    if (type_is_tagged(type))
        add_word(speller, type_keyword(type));
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR || type->kind == TYPE_FUNCTION ||
        type->kind == TYPE_COMPLEX)
        spell_before(speller, type->target);
    else if (speller->names && id >= BUILTIN_TYPE_COUNT)
        add_word(speller, speller->names[id]);
    else if (type->name)
        add_word(speller, type->name);
    else
        add_word(speller, id ? "{...}" : "?");
}

static void spell_parameters(const Speller *speller, const Type *function)
{
    Text *text = speller->text;
    text_add_char(text, '(');
    for (uint32_t i = 0;
         i < function->member_count && text->length - speller->start < LONGEST_SPELLING; i++) {
        text_add(text, i ? ", " : "");
        spell(speller, function->members[i].type, NULL);
    }
    if (function->is_variadic)
        text_add(text, function->member_count ? ", ..." : "...");
    else if (!function->member_count && !function->lacks_prototype)
        text_add(text, "void");
    text_add_char(text, ')');
    add_qualifiers(speller, function->qualifiers);
    if (function->layout_undetermined && speller->names)
        text_add(text, " __attribute__((undetermined))");
    if (function->convention)
        text_printf(text, " __attribute__((%s))", function->convention);
}

static void spell_after(const Speller *speller, TypeId id)
{
    unsigned ignored = 0;
    const Type *type = type_at(speller->graph, look_through(speller, id, &ignored));
    if (type_is_indirection(type))
        text_add(speller->text, needs_parentheses(speller, type->target) ? ")" : "");
    else if (type->kind == TYPE_FUNCTION)
        spell_parameters(speller, type);
    else if (type->kind != TYPE_ARRAY && type->kind != TYPE_VECTOR)
        return;
    else if (type->count >= COUNT_UNDETERMINED)
        text_printf(speller->text, "[%s%s]", type->kind == TYPE_VECTOR ? "vector " : "",
                    type->count == COUNT_UNBOUNDED ? "" : "?");
    else
        text_printf(speller->text, "[%s%" PRIu64 "]", type->kind == TYPE_VECTOR ? "vector " : "",
                    type->count);
    spell_after(speller, type->target);
}

static void spell(const Speller *speller, TypeId id, const char *name)
{
    spell_before(speller, id);
    if (name)
        add_word(speller, name);
    else if (type_at(speller->graph, id)->kind == TYPE_FUNCTION)
        add_word(speller, "");
    spell_after(speller, id);
}

const char *spell_declaration(Arena *arena, const TypeGraph *graph, TypeId id, const char *name)
{
    Text text = {.arena = arena};
    spell(&(Speller){.text = &text, .graph = graph}, id, name);
    return text_string(&text);
}

const char *spell_type(Arena *arena, const TypeGraph *graph, TypeId id)
{
    return spell_declaration(arena, graph, id, NULL);
}

const char *spell_resolved(Arena *arena, const TypeGraph *graph, TypeId id)
{
    Text text = {.arena = arena};
    spell(&(Speller){.text = &text, .graph = graph, .resolve_typedefs = true}, id, NULL);
    return text_string(&text);
}

const char *spell_type_in_full(Arena *arena, const TypeGraph *graph, TypeId id)
{
    const char *written = spell_type(arena, graph, id);
    const char *resolved = spell_resolved(arena, graph, id);
    return same_string(written, resolved) ? written
                                          : arena_printf(arena, "%s (aka %s)", written, resolved);
}

void spell_with_names(Text *text, const TypeGraph *graph, TypeId id, const char *const *names)
{
    spell(&(Speller){.text = text, .graph = graph, .names = names, .start = text->length}, id,
          NULL);
}

const char *bytes_text(Arena *arena, uint64_t count)
{
    return arena_printf(arena, "%" PRIu64 " byte%s", count, count == 1 ? "" : "s");
}

const char *spell_enumerator_value(Arena *arena, const Type *enumeration, const Member *enumerator)
{
    if (enumerator->value_undetermined)
        return "?";
    return enumeration->is_signed || enumeration->size < 8
               ? arena_printf(arena, "%" PRId64, enumerator->value)
               : arena_printf(arena, "%" PRIu64, (uint64_t)enumerator->value);
}
