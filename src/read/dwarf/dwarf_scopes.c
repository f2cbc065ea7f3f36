/* Qualified names. An entry does not know its parent, so each unit gets a tree of its namespaces,
 * records and enums, in which an offset finds the scope around it. Only the levels that are asked
 * for are listed: most of a C++ unit describes `std`, and is never entered.
 *
 * The same trees find a definition by its name. To find `kit::Box::Lid`, the top level of every
 * unit is indexed, then every `kit`, and then every `kit::Box`. */
#include "dwarf_reader.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/cxx_spelling.h"

struct UnitScope {
    DieRef entry;
    uint64_t end; /* the offset of its next sibling */
    UnitScope *parent;
    UnitScope *next_namesake;
    const char *name; /* qualified; "" for a unit */
    VEC(UnitScope) children;
    bool is_listed, is_named, is_namespace, is_definition;
};

static const char *name_of_entry(DwarfReader *reader, DieRef entry);

static bool is_scope_tag(unsigned tag)
{
    return is_record_tag(tag) || tag == DW_TAG_namespace || tag == DW_TAG_enumeration_type;
}

void list_scopes(DwarfReader *reader, UnitScope *scope)
{
    if (scope->is_listed)
        return;
    scope->is_listed = true;
    Die parent = die_at(scope->entry);
    UnitScope *previous = NULL;
    die_each_child (child, &parent) {
        if (previous)
            previous->end = die_ref(&child).offset;
        previous = is_scope_tag(child.tag) ? vec_extend(&reader->scratch, &scope->children) : NULL;
        if (previous)
            *previous = (UnitScope){.entry = die_ref(&child),
                                    .end = scope->end,
                                    .parent = scope,
                                    .is_namespace = child.tag == DW_TAG_namespace};
    }
    die_release(&parent);
}

UnitScope *note_unit(DwarfReader *reader, DieRef unit)
{
    Scopes *scopes = &reader->scopes;
    uint32_t known = number_map_get(&scopes->unit_numbers, entry_key(unit));
    if (known)
        return scopes->units.items[known - 1];
    UnitScope *scope = NEW(&reader->scratch, UnitScope);
    *scope = (UnitScope){.entry = unit, .end = UINT64_MAX, .name = "", .is_named = true};
    vec_push(&reader->scratch, &scopes->units, scope);
    number_map_put(&reader->scratch, &scopes->unit_numbers, entry_key(unit),
                   (uint32_t)scopes->units.count);
    return scope;
}

static UnitScope *child_around(DwarfReader *reader, UnitScope *scope, uint64_t offset)
{
    list_scopes(reader, scope);
    size_t low = 0;
    for (size_t high = scope->children.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (scope->children.items[middle].entry.offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low && offset < scope->children.items[low - 1].end ? &scope->children.items[low - 1]
                                                              : NULL;
}

/* The entry's own scope if it has one, or else the innermost around it. */
static UnitScope *scope_at(DwarfReader *reader, const Die *die)
{
    uint64_t offset = die_ref(die).offset;
    UnitScope *scope = note_unit(reader, die_unit(die));
    for (int depth = 0; scope->entry.offset != offset && depth < LIMIT_NESTING; depth++) {
        UnitScope *inner = child_around(reader, scope, offset);
        if (!inner)
            break;
        scope = inner;
    }
    return scope;
}

const char *name_in(DwarfReader *reader, const char *scope, const char *name)
{
    Text *buffer = &reader->scopes.buffer;
    buffer->arena = &reader->scratch;
    buffer->length = 0;
    text_add(buffer, scope);
    text_add(buffer, scope[0] ? "::" : "");
    text_add(buffer, name);
    /* The same long names come by in every unit. */
    MapEntry *known = map_find(&reader->scopes.plain_names, buffer->data, buffer->length);
    if (known)
        return known->value;
    const char *written = arena_string(&reader->scratch, buffer->data);
    const char *plain = plain_cxx_name(&reader->scratch, written);
    plain = intern(&reader->scratch, &reader->scopes.names, plain);
    map_put(&reader->scratch, &reader->scopes.plain_names, written, plain);
    return plain;
}

static const char *prefix_of(DwarfReader *reader, UnitScope *scope);

/* NULL for a record or enum without a name. */
static const char *name_of_scope(DwarfReader *reader, UnitScope *scope)
{
    if (scope->is_named || reader->depth >= LIMIT_TYPE_DEPTH)
        return scope->name;
    scope->is_named = true;
    Die die = die_at(scope->entry);
    DieFacts facts;
    die_read(&die, &facts);
    die_release(&die);
    scope->is_definition = !scope->is_namespace && !facts.is_declaration && !facts.signature.file;
    const char *own = facts.name || !scope->is_namespace ? facts.name : "(anonymous namespace)";
    reader->depth++;
    /* A definition may stand outside its scope, and a type unit's stub may have no name. */
    if (facts.specification.file || facts.signature.file)
        scope->name =
            name_of_entry(reader, facts.signature.file ? facts.signature : facts.specification);
    else if (own)
        scope->name = name_in(reader, prefix_of(reader, scope->parent), own);
    reader->depth--;
    return scope->name;
}

static const char *prefix_of(DwarfReader *reader, UnitScope *scope)
{
    while (!name_of_scope(reader, scope))
        scope = scope->parent;
    return scope->name;
}

static const char *name_of_entry(DwarfReader *reader, DieRef entry)
{
    Die die = die_at(entry);
    const char *name = die.handle ? qualified_name(reader, &die) : NULL;
    die_release(&die);
    return name;
}

const char *qualified_name(DwarfReader *reader, const Die *die)
{
    UnitScope *scope = scope_at(reader, die);
    return scope->entry.offset == die_ref(die).offset ? name_of_scope(reader, scope) : NULL;
}

const char *enclosing_name(DwarfReader *reader, const Die *die)
{
    UnitScope *scope = scope_at(reader, die);
    if (scope->entry.offset != die_ref(die).offset || !scope->parent)
        return prefix_of(reader, scope);
    /* A definition may stand outside its scope, so its qualified name decides. */
    const char *name = name_of_scope(reader, scope);
    return name ? arena_substring(&reader->scratch, name, scope_length(name))
                : prefix_of(reader, scope->parent);
}

static void index_children(DwarfReader *reader, UnitScope *scope)
{
    list_scopes(reader, scope);
    vec_each (child, &scope->children) {
        if (!name_of_scope(reader, child))
            continue;
        MapEntry *last = map_entry(&reader->scratch, &reader->scopes.by_name, child->name);
        child->next_namesake = last->value;
        last->value = child;
    }
}

static UnitScope *scopes_named(DwarfReader *reader, const char *name, unsigned depth)
{
    Scopes *scopes = &reader->scopes;
    size_t length = scope_length(name);
    if (!map_find(&scopes->indexed, name, length) && depth < LIMIT_NESTING) {
        const char *outer = arena_substring(&reader->scratch, name, length);
        map_add(&reader->scratch, &scopes->indexed, outer, NULL);
        for (size_t i = 0; !length && i < scopes->units.count; i++)
            index_children(reader, scopes->units.items[i]);
        for (UnitScope *scope = length ? scopes_named(reader, outer, depth + 1) : NULL; scope;
             scope = scope->next_namesake)
            index_children(reader, scope);
    }
    return map_get(&scopes->by_name, name);
}

DieRef find_definition(DwarfReader *reader, const char *name)
{
    DieRef first = {0};
    for (UnitScope *scope = scopes_named(reader, name, 0); scope; scope = scope->next_namesake)
        if (scope->is_definition)
            first = scope->entry;
    return first;
}
