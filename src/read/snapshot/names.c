/* A nameless type is called after its place, as {box.corner}. Of two types with one name, the later
 * one met gets its place as a suffix, as state~{open}. Roots are met in sorted order. */
#include "names.h"

typedef struct Place {
    TypeId type;
    const char *name;
} Place;

typedef struct Namer {
    Arena *arena;
    const TypeGraph *graph;
    SnapshotNames names;
    bool *seen;
    Map last_repeats; /* a name with its place, to the highest number that it has been given */
    VEC(Place) queue;
} Namer;

enum { LONGEST_PLACE = 200, MOST_COMPARED_NAMESAKES = 16 };

static void add_escape(Text *text, unsigned char byte)
{
    static const char digits[] = "0123456789ABCDEF";
    text_append(text, (char[]){'%', digits[byte / 16], digits[byte % 16]}, strlen("%00"));
}

const char *escaped_word(Arena *arena, const char *word, const char *extra)
{
    const char *at = word;
    while (is_word_char(*at))
        at++;
    if (!*at && at != word)
        return word;
    Text text = {.arena = arena};
    for (at = word; *at; at++) {
        if (is_word_char(*at) || *at == '$' || strchr(extra, *at))
            text_add_char(&text, *at);
        else
            add_escape(&text, (unsigned char)*at);
    }
    return text.length ? text.data : "%00";
}

char *unescaped_word(Arena *arena, const char *word, size_t length)
{
    char *plain = arena_alloc(arena, length + 1);
    for (size_t from = 0, to = 0; from < length; from++) {
        bool is_escape = word[from] == '%' && from + 2 < length && hex_digit(word[from + 1]) >= 0 &&
                         hex_digit(word[from + 2]) >= 0;
        plain[to++] = (char)(is_escape ? hex_digit(word[from + 1]) * 16 + hex_digit(word[from + 2])
                                       : word[from]);
        from += is_escape ? 2 : 0;
    }
    return plain;
}

static bool has_balanced_angles(const char *name)
{
    long depth = 0;
    for (; *name && depth >= 0; name++)
        depth += (*name == '<') - (*name == '>');
    return depth == 0;
}

const char *escaped_name(Arena *arena, const char *name, const char *extra)
{
    if (!strpbrk(name, ":<~"))
        return escaped_word(arena, name, extra);
    bool keeps_angles = has_balanced_angles(name);
    Text text = {.arena = arena};
    size_t depth = 0;
    for (const char *at = name; *at; at++) {
        depth += keeps_angles && *at == '<';
        if (starts_with(at, "::") && (is_word_char(at[2]) || at[2] == '~'))
            text_append(&text, at++, 2);
        else if (is_word_char(*at) || (*at == '~' && is_word_char(at[1])) ||
                 strchr(depth ? "<> ,*&()[]:.+-'" : extra, *at))
            text_add_char(&text, *at);
        else
            add_escape(&text, (unsigned char)*at);
        depth -= keeps_angles && *at == '>';
    }
    return text.data;
}

size_t span_outside_angles(const char *text, const char *stops)
{
    size_t length = strcspn(text, stops);
    if (!memchr(text, '<', length))
        return length;
    size_t depth = 0;
    for (length = 0; text[length] && (depth || !strchr(stops, text[length])); length++) {
        depth += text[length] == '<';
        depth -= depth && text[length] == '>';
    }
    return length;
}

static const char *record_keyword(const Type *type)
{
    if (type_is_tagged(type))
        return type_keyword(type);
    return type->kind == TYPE_TYPEDEF ? "typedef" : "unknown";
}

/* As after C++'s `typedef ::id id;`, where one record for both would refer to itself. */
static bool is_alias_of(const TypeGraph *graph, TypeId alias, TypeId id)
{
    for (const Type *type = type_at(graph, alias);
         type->kind == TYPE_TYPEDEF || type->kind == TYPE_QUALIFIED;
         type = type_at(graph, type->target))
        if (type->target == id)
            return true;
    return false;
}

/* Whether `second` may share the record that `first` has under their common name. */
static bool says_the_same(const TypeGraph *graph, TypeId first, TypeId second)
{
    const Type *a = type_at(graph, first);
    const Type *b = type_at(graph, second);
    if (a->kind == TYPE_TYPEDEF)
        return type_resolve(graph, first) == type_resolve(graph, second) && a->align == b->align &&
               type_qualifiers(graph, first) == type_qualifiers(graph, second) &&
               !is_alias_of(graph, first, second);
    if (!a->is_complete && a->layout_undetermined != b->layout_undetermined)
        return false;
    /* A private struct, left unread, only shares its name with the public one. */
    return !b->is_complete && !(a->is_complete && (b->is_unread || b->layout_undetermined));
}

static const char *unique_name(Namer *namer, TypeId id, const char *base, const char *place)
{
    Arena *arena = namer->arena;
    const Type *type = type_at(namer->graph, id);
    const char *name = base;
    for (size_t repeat = 1;; repeat++) {
        const char *key = arena_printf(arena, "%s %s", record_keyword(type), name);
        size_t holder = map_number(&namer->names.records, key);
        if (!holder)
            map_put_number(arena, &namer->names.records, key, id);
        if (!holder || (type->name && says_the_same(namer->graph, (TypeId)holder, id)))
            return name;
        if (repeat == MOST_COMPARED_NAMESAKES) {
            size_t last = map_number(&namer->last_repeats, key);
            repeat = last ? last + 1 : repeat;
            map_put_number(arena, &namer->last_repeats, key, repeat);
        }
        name = repeat == 1 ? arena_printf(arena, "%s~{%s}", base, place)
                           : arena_printf(arena, "%s~{%s.%zu}", base, place, repeat);
    }
}

static void give_name(Namer *namer, TypeId id, const char *place)
{
    Arena *arena = namer->arena;
    const Type *type = type_at(namer->graph, id);
    const char *base =
        type->name ? escaped_name(arena, type->name, "") : arena_printf(arena, "{%s}", place);
    /* A typedef named `bool` or `const` must not read as the keyword. */
    if (!type_is_tagged(type) &&
        (type_builtin_named(namer->graph, base) ||
         has_word(" const volatile _Atomic _Complex struct union enum signed unsigned vector ",
                  base)))
        base = arena_printf(arena, "%%%02X%s", base[0], base + 1);
    if (type->kind == TYPE_UNKNOWN) {
        namer->names.of_type[id] = arena_printf(arena, "?%s", base);
        return;
    }
    namer->names.of_type[id] = unique_name(namer, id, base, place);
}

static const char *member_place(Namer *namer, const char *outer, const Member *member)
{
    /* An anonymous member goes by its first named one. */
    for (int depth = 0;
         !member->name && type_resolved(namer->graph, member->type)->member_count && depth < 8;
         depth++)
        member = type_resolved(namer->graph, member->type)->members;
    size_t length = strlen(outer);
    outer += length > LONGEST_PLACE ? length - LONGEST_PLACE / 2 : 0;
    return arena_printf(namer->arena, "%s.%s", outer,
                        member->name ? escaped_word(namer->arena, member->name, "") : "_");
}

static void visit(Namer *namer, Place place)
{
    Type *type = type_at(namer->graph, place.type);
    if (place.type < BUILTIN_TYPE_COUNT || namer->seen[place.type])
        return;
    namer->seen[place.type] = true;
    if (type_is_tagged(type) || type->kind == TYPE_TYPEDEF || type->kind == TYPE_UNKNOWN) {
        give_name(namer, place.type, place.name);
        place.name = type->name ? escaped_word(namer->arena, type->name, "") : place.name;
    }
    for (uint32_t i = 0; i < type_edge_count(type); i++) {
        TypeId next = *type_edge(type, i);
        if (next < BUILTIN_TYPE_COUNT || namer->seen[next])
            continue;
        if (type_is_record(type))
            vec_push(namer->arena, &namer->queue,
                     (Place){next, member_place(namer, place.name, &type->members[i - 1])});
        else
            visit(namer, (Place){next, place.name});
    }
}

static void visit_from(Namer *namer, TypeId root, const char *name)
{
    namer->queue.count = 0;
    visit(namer, (Place){root, escaped_word(namer->arena, name, "")});
    for (size_t i = 0; i < namer->queue.count; i++)
        visit(namer, namer->queue.items[i]);
}

static int by_place(const void *a, const void *b)
{
    const Place *first = a;
    const Place *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first->type > second->type) - (first->type < second->type);
}

static void visit_public(Namer *namer, bool named)
{
    VEC(Place) roots = {0};
    for (TypeId id = BUILTIN_TYPE_COUNT; id < namer->graph->nodes.count; id++) {
        const Type *type = type_at(namer->graph, id);
        if (type_is_public(type) && type->kind != TYPE_FUNCTION &&
            (named ? type->name != NULL : type->kind == TYPE_ENUM && type->member_count))
            vec_push(namer->arena, &roots, (Place){id, named ? type->name : type->members[0].name});
    }
    vec_sort(&roots, by_place);
    vec_each (root, &roots)
        visit_from(namer, root->type, root->name);
}

SnapshotNames name_types(Arena *arena, const Abi *abi)
{
    size_t count = abi->types->nodes.count;
    Namer namer = {.arena = arena,
                   .graph = abi->types,
                   .seen = NEW_ARRAY(arena, bool, count),
                   .names = {.of_type = NEW_ARRAY(arena, const char *, count)}};
    visit_public(&namer, true);
    vec_each (entry, &abi->entries)
        visit_from(&namer, entry->type, entry->symbol.name);
    visit_public(&namer, false);
    return namer.names;
}
