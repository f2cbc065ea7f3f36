/* Follows every signature, and notes whose storage each pointer leads to.
 *
 * A function's parameters come from its caller, and its result from the callee. Clients call the
 * library's functions, and the library calls a function that a client gave it, so direction flips
 * at each callback:
 *
 *     void watch(const struct options *o,        options is passed in
 *                void (*cb)(struct event *e),    event is handed out
 *                struct watcher **out);          and so is watcher: the callee stores the pointer
 *
 * What a record points to comes from where the record came. */
#include "use.h"

#include "abicheck/compare/role_names.h"

typedef enum Origin { FROM_CLIENT, FROM_LIBRARY, ORIGIN_COUNT } Origin;

typedef struct Visit {
    TypeId type; /* a record or a function */
    Origin origin;
} Visit;

typedef struct Marking {
    Arena *arena;
    Arena scratch;
    const TypeGraph *graph;
    TypeUse *by_type;
    bool *is_queued[ORIGIN_COUNT];
    VEC(Visit) queue;
} Marking;

static Origin opposite(Origin origin)
{
    return origin == FROM_CLIENT ? FROM_LIBRARY : FROM_CLIENT;
}

static void mark(Marking *marking, TypeId id, Use use)
{
    marking->by_type[type_resolve(marking->graph, id)].uses |= use;
}

static void enqueue(Marking *marking, TypeId id, Origin origin)
{
    if (!marking->is_queued[origin][id])
        vec_push(&marking->scratch, &marking->queue, (Visit){id, origin});
    marking->is_queued[origin][id] = true;
}

/* NO_TYPE unless `id` is a pointer or a reference. */
static TypeId pointee_of(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_resolved(graph, id);
    return type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE ? type->target : NO_TYPE;
}

static bool is_writable(const TypeGraph *graph, TypeId id)
{
    return !(type_qualifiers(graph, id) & QUALIFIER_CONST);
}

/* A value of this type goes from `origin` to the other side. */
static void follow(Marking *marking, TypeId id, Origin origin)
{
    const TypeGraph *graph = marking->graph;
    id = type_resolve(graph, type_element(graph, id));
    TypeId pointee = pointee_of(graph, id);
    if (pointee) {
        mark(marking, pointee, origin == FROM_CLIENT ? USE_PASSED_IN : USE_HANDED_OUT);
        follow(marking, pointee, origin);
    } else if (type_is_record(type_at(graph, id)) || type_at(graph, id)->kind == TYPE_FUNCTION) {
        enqueue(marking, id, origin);
    }
}

/* An integer, or with `is_stored` a pointer to one, that may say how many there are. */
static bool is_count(const TypeGraph *graph, const Member *member, bool is_stored)
{
    const Type *type =
        type_resolved(graph, is_stored ? pointee_of(graph, member->type) : member->type);
    return type->kind == TYPE_INTEGER && type->size > 1 &&
           (!member->name || is_count_name(member->name));
}

/* Whether a parameter or member has a count next to it, or one that bears its name. */
static bool has_count(const TypeGraph *graph, const Type *owner, uint32_t index, bool is_stored)
{
    enum { FARTHEST_COUNT = 16 };
    const Member *members = owner->members;
    const char *name = members[index].name;
    if (index + 1 < owner->member_count && is_count(graph, &members[index + 1], is_stored))
        return true;
    /* In `text, length, options` the count is the text's. */
    if (index && is_count(graph, &members[index - 1], is_stored) &&
        (index == 1 || !pointee_of(graph, members[index - 2].type) ||
         type_is_record(type_resolved(graph, pointee_of(graph, members[index - 2].type)))))
        return true;
    for (uint32_t i = index > FARTHEST_COUNT ? index - FARTHEST_COUNT : 0;
         name && i < owner->member_count && i <= index + FARTHEST_COUNT; i++)
        if (members[i].name && is_count(graph, &members[i], is_stored) &&
            counts_name(members[i].name, name))
            return true;
    return false;
}

static bool stores_a_count(const TypeGraph *graph, const Type *function)
{
    for (uint32_t i = 0; i < function->member_count; i++)
        if (is_count(graph, &function->members[i], true))
            return true;
    return false;
}

static void visit_parameter(Marking *marking, const Type *function, uint32_t index, Origin caller)
{
    const TypeGraph *graph = marking->graph;
    const Member *parameter = &function->members[index];
    TypeId pointee = pointee_of(graph, parameter->type);
    bool is_counted = has_count(graph, function, index, false);
    mark(marking, parameter->type, USE_BY_VALUE);
    if (pointee_of(graph, pointee) && is_writable(graph, pointee)) {
        follow(marking, pointee, opposite(caller));
        if (stores_a_count(graph, function))
            mark(marking, pointee_of(graph, pointee), USE_IN_ARRAY);
        /* With a count, it may as well be the caller's list of pointers. */
        if (!is_counted)
            return;
    }
    follow(marking, parameter->type, caller);
    if (is_counted || has_count(graph, function, index, true))
        mark(marking, pointee, USE_IN_ARRAY);
    if (caller == FROM_CLIENT && is_writable(graph, pointee) && parameter->name &&
        is_output_name(parameter->name))
        mark(marking, pointee, USE_FILLED);
}

static void visit_function(Marking *marking, const Type *function, Origin callee)
{
    mark(marking, function->target, USE_BY_VALUE);
    follow(marking, function->target, callee);
    if (stores_a_count(marking->graph, function))
        mark(marking, pointee_of(marking->graph, function->target), USE_IN_ARRAY);
    for (uint32_t i = 0; i < function->member_count; i++)
        visit_parameter(marking, function, i, opposite(callee));
}

static void visit_record(Marking *marking, const Type *record, Origin origin)
{
    for (uint32_t i = 0; i < record->member_count; i++)
        follow(marking, record->members[i].type, origin);
}

static void drain(Marking *marking)
{
    while (marking->queue.count) {
        Visit visit = marking->queue.items[--marking->queue.count];
        const Type *type = type_at(marking->graph, visit.type);
        if (type->kind == TYPE_FUNCTION)
            visit_function(marking, type, visit.origin);
        else
            visit_record(marking, type, visit.origin);
    }
}

/* What a function hands out, as its result or through a parameter, gets `use`. */
static void mark_products(Marking *marking, const Type *function, Use use)
{
    const TypeGraph *graph = marking->graph;
    mark(marking, pointee_of(graph, function->target), use);
    for (uint32_t i = 0; i < function->member_count; i++)
        mark(marking, pointee_of(graph, pointee_of(graph, function->members[i].type)), use);
}

static void mark_by_name(Marking *marking, const char *name, const Type *function)
{
    const TypeGraph *graph = marking->graph;
    if (is_creator_name(name))
        mark_products(marking, function, USE_CREATED);
    if (is_lister_name(name))
        mark_products(marking, function, USE_IN_ARRAY);
    if (!function->member_count)
        return;
    TypeId first = pointee_of(graph, function->members[0].type);
    if (is_destroyer_name(name) && function->member_count == 1)
        mark(marking, pointee_of(graph, first) ? pointee_of(graph, first) : first, USE_DESTROYED);
    if (is_initializer_name(name) && is_writable(graph, first))
        mark(marking, first, USE_FILLED);
}

static void mark_entry(Marking *marking, const Entry *entry)
{
    const Type *type = type_resolved(marking->graph, entry->type);
    follow(marking, entry->type, FROM_LIBRARY);
    if (type->kind == TYPE_FUNCTION) {
        mark_by_name(marking, entry->symbol.name, type);
        return;
    }
    mark(marking, entry->type, USE_BY_VALUE);
    if (is_writable(marking->graph, entry->type))
        follow(marking, entry->type, FROM_CLIENT);
}

/* What holds wherever the node is used. */
static void mark_node(Marking *marking, TypeId id)
{
    const TypeGraph *graph = marking->graph;
    const Type *type = type_at(graph, id);
    if (type->name && type_is_tagged(type_resolved(graph, id)))
        vec_push(marking->arena, &marking->by_type[type_resolve(graph, id)].names, type->name);
    if (type->kind == TYPE_ARRAY)
        mark(marking, type->target, USE_IN_ARRAY);
    for (uint32_t i = 0; type_is_record(type) && !type->is_hidden && i < type->member_count; i++) {
        TypeId member = type_resolve(graph, type->members[i].type);
        if (type_is_tagged(type_at(graph, member))) {
            mark(marking, member, USE_EMBEDDED);
            vec_push(marking->arena, &marking->by_type[member].holders, id);
        } else if (type->kind == TYPE_STRUCT && pointee_of(graph, member) &&
                   has_count(graph, type, i, false)) {
            mark(marking, pointee_of(graph, member), USE_IN_ARRAY);
        }
    }
}

/* No signature reaches it, so it travels as void *: a record from a client, a callback to one. */
static void follow_unreached(Marking *marking, TypeId id)
{
    const Type *type = type_at(marking->graph, id);
    bool is_reached = marking->is_queued[FROM_CLIENT][id] || marking->is_queued[FROM_LIBRARY][id];
    if (!is_reached && (type->kind == TYPE_FUNCTION || (type_is_record(type) && type->is_public)))
        enqueue(marking, id, FROM_CLIENT);
}

Uses mark_uses(Arena *arena, const Abi *abi)
{
    size_t count = abi->types->nodes.count;
    Marking marking = {
        .arena = arena, .graph = abi->types, .by_type = NEW_ARRAY(arena, TypeUse, count)};
    for (Origin origin = 0; origin < ORIGIN_COUNT; origin++)
        marking.is_queued[origin] = NEW_ARRAY(&marking.scratch, bool, count);
    vec_each (entry, &abi->entries)
        mark_entry(&marking, entry);
    drain(&marking);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < count; id++) {
        mark_node(&marking, id);
        follow_unreached(&marking, id);
    }
    drain(&marking);
    arena_release(&marking.scratch);
    return (Uses){abi->types, marking.by_type};
}
