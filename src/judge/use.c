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

#include "conventions/role_names.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/itanium.h"

#include <string.h>

typedef enum Maker { FROM_CLIENT, FROM_LIBRARY, MAKER_COUNT } Maker;

typedef struct UseVisit {
    TypeId type; /* a record or a function */
    Maker maker;
} UseVisit;

typedef struct Marking {
    Arena *arena;
    Arena scratch;
    const TypeGraph *graph;
    TypeUse **by_type;
    bool *is_queued[MAKER_COUNT];
    VEC(UseVisit) queue;
    bool has_untyped_carrier;
    Map counted_nouns;   /* of the functions that return an integer, and are named as counts */
    NumberMap has_index; /* the records that a function returns for a number */
    TypeIds returned;    /* those that one returns for none */
} Marking;

static Maker opposite(Maker maker)
{
    return maker == FROM_CLIENT ? FROM_LIBRARY : FROM_CLIENT;
}

static TypeUse *use_at(Marking *marking, TypeId id)
{
    TypeUse **use = &marking->by_type[type_resolve(marking->graph, id)];
    if (!*use)
        *use = NEW(marking->arena, TypeUse);
    return *use;
}

static void mark(Marking *marking, TypeId id, Use use)
{
    use_at(marking, id)->uses |= use;
}

static void enqueue(Marking *marking, TypeId id, Maker maker)
{
    if (!marking->is_queued[maker][id])
        vec_push(&marking->scratch, &marking->queue, (UseVisit){id, maker});
    marking->is_queued[maker][id] = true;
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

/* A value of this type goes from `maker` to the other side. */
static void follow(Marking *marking, TypeId id, Maker maker)
{
    const TypeGraph *graph = marking->graph;
    id = type_resolve(graph, type_element(graph, id));
    TypeId pointee = pointee_of(graph, id);
    if (pointee) {
        mark(marking, pointee, maker == FROM_CLIENT ? USE_PASSED_IN : USE_HANDED_OUT);
        follow(marking, pointee, maker);
    } else if (type_is_record(type_at(graph, id)) || type_at(graph, id)->kind == TYPE_FUNCTION) {
        enqueue(marking, id, maker);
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

/* In `text, length, box` the count is the text's. A first parameter that points to a record is
 * rather what the function works on. */
static bool counts_an_earlier_pointer(const TypeGraph *graph, const Type *owner, uint32_t count)
{
    TypeId earlier = count ? pointee_of(graph, owner->members[count - 1].type) : NO_TYPE;
    return earlier && (count > 1 || !type_is_record(type_resolved(graph, earlier)));
}

/* Options seldom come in arrays: in `max_entries, options` the count is not theirs. */
static bool may_count(const TypeGraph *graph, const Member *count, const Member *pointer)
{
    TypeId pointee = type_unqualified(graph, pointee_of(graph, pointer->type));
    const char *type_name = type_at(graph, pointee)->name;
    return !type_name || !is_options_name(type_name) || (count->name && is_one_word(count->name));
}

/* Whether a parameter or member has a count next to it, or one that bears its name. */
static bool has_count(const TypeGraph *graph, const Type *owner, uint32_t index, bool is_stored)
{
    enum { FARTHEST_COUNT = 16 };
    const Member *members = owner->members;
    const char *name = members[index].name;
    if (index + 1 < owner->member_count && is_count(graph, &members[index + 1], is_stored) &&
        may_count(graph, &members[index + 1], &members[index]))
        return true;
    if (index && is_count(graph, &members[index - 1], is_stored) &&
        may_count(graph, &members[index - 1], &members[index]) &&
        !counts_an_earlier_pointer(graph, owner, index - 1))
        return true;
    for (uint32_t i = index > FARTHEST_COUNT ? index - FARTHEST_COUNT : 0;
         name && i < owner->member_count && i <= index + FARTHEST_COUNT; i++)
        if (members[i].name && is_count(graph, &members[i], is_stored) &&
            counts_name(members[i].name, name))
            return true;
    return false;
}

static bool links_to_itself(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_resolved(graph, id);
    for (uint32_t i = 0; type_is_record(type) && i < type->member_count; i++)
        if (type_resolved(graph, pointee_of(graph, type->members[i].type)) == type)
            return true;
    return false;
}

/* `ports` or `port_list` for a pointer to a port: an array with an end mark, or a linked list. */
static void mark_if_named_for_many(Marking *marking, const char *name, TypeId pointee)
{
    if (!name || !type_is_record(type_resolved(marking->graph, pointee)))
        return;
    bool is_many = is_list_name(name) || (is_plural(name) && !is_options_name(name));
    bool is_container = false;
    vec_each (type_name, &use_at(marking, pointee)->names)
        is_container |=
            is_list_name(*type_name) || (is_plural_type(*type_name) && !is_list_name(name));
    if (is_many && !is_container && !links_to_itself(marking->graph, pointee))
        mark(marking, pointee, USE_COUNTED);
}

static bool stores_a_count(const TypeGraph *graph, const Type *function)
{
    for (uint32_t i = 0; i < function->member_count; i++)
        if (is_count(graph, &function->members[i], true))
            return true;
    return false;
}

static void note_carrier(Marking *marking, const char *name, TypeId id)
{
    marking->has_untyped_carrier |=
        type_resolve(marking->graph, pointee_of(marking->graph, id)) == ID_VOID &&
        !(name && is_clients_own_name(name));
}

/* In `copy(dst, src)` both may well be the library's. */
static bool has_source_for(const TypeGraph *graph, const Type *function, TypeId record)
{
    for (uint32_t i = 0; i < function->member_count; i++) {
        TypeId pointee = pointee_of(graph, function->members[i].type);
        if (type_resolve(graph, pointee) == type_resolve(graph, record) &&
            !is_writable(graph, pointee))
            return true;
    }
    return false;
}

static void visit_parameter(Marking *marking, const Type *function, uint32_t index, Maker caller)
{
    const TypeGraph *graph = marking->graph;
    const Member *parameter = &function->members[index];
    TypeId pointee = pointee_of(graph, parameter->type);
    bool is_counted = has_count(graph, function, index, false);
    mark(marking, parameter->type, USE_BY_VALUE);
    note_carrier(marking, parameter->name, parameter->type);
    if (parameter->bound > 1)
        mark(marking, pointee, USE_IN_ARRAY);
    mark_if_named_for_many(marking, parameter->name, pointee);
    if (pointee_of(graph, pointee) && is_writable(graph, pointee)) {
        mark_if_named_for_many(marking, parameter->name, pointee_of(graph, pointee));
        follow(marking, pointee, opposite(caller));
        if (stores_a_count(graph, function))
            mark(marking, pointee_of(graph, pointee), USE_COUNTED);
        /* With a count, it may as well be the caller's list of pointers. */
        if (!is_counted)
            return;
    }
    follow(marking, parameter->type, caller);
    bool may_be_subject = !index && is_writable(graph, pointee) && !is_plural(parameter->name);
    if (is_counted || has_count(graph, function, index, true))
        mark(marking, pointee, may_be_subject ? USE_BEFORE_A_NUMBER : USE_COUNTED);
    if (caller != FROM_CLIENT || !is_writable(graph, pointee))
        return;
    mark(marking, pointee, USE_WRITABLE);
    if (parameter->name && is_output_name(parameter->name) &&
        !has_source_for(graph, function, pointee))
        mark(marking, pointee, USE_FILLED);
}

static void visit_function(Marking *marking, const Type *function, Maker callee)
{
    mark(marking, function->target, USE_BY_VALUE);
    follow(marking, function->target, callee);
    /* The caller can store a pointer of its own there. */
    TypeId place = pointee_of(marking->graph, function->target);
    if (type_resolved(marking->graph, function->target)->kind == TYPE_REFERENCE &&
        pointee_of(marking->graph, place) && is_writable(marking->graph, place))
        follow(marking, place, opposite(callee));
    note_carrier(marking, NULL, function->target);
    marking->has_untyped_carrier |= function->is_variadic;
    if (stores_a_count(marking->graph, function))
        mark(marking, pointee_of(marking->graph, function->target), USE_COUNTED);
    /* Clients call the methods of an object whoever has made it. */
    if (is_method_type(function)) {
        TypeId object = pointee_of(marking->graph, function->members[0].type);
        mark(marking, object, USE_CALLED);
        follow(marking, object, FROM_LIBRARY);
    }
    for (uint32_t i = is_method_type(function); i < function->member_count; i++)
        visit_parameter(marking, function, i, opposite(callee));
}

static bool is_smart_pointer(const Type *record)
{
    return starts_with(record->name, "std::") && strchr(record->name, '<') &&
           strstr(record->name, "_ptr<") == strchr(record->name, '<') - strlen("_ptr");
}

/* Any other class of the standard library holds its arguments, and clients compile its code. */
static void visit_argument(Marking *marking, const Type *record, TypeId argument, Maker maker)
{
    if (is_smart_pointer(record))
        mark(marking, argument, maker == FROM_CLIENT ? USE_PASSED_IN : USE_HANDED_OUT);
    else if (!starts_with(record->name, "std::default_delete<"))
        mark(marking, argument, USE_IN_ARRAY);
}

static void visit_record(Marking *marking, const Type *record, Maker maker)
{
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        note_carrier(marking, member->name, member->type);
        if (member->kind == MEMBER_TEMPLATE_ARGUMENT && record->name)
            visit_argument(marking, record, member->type, maker);
        if (member->kind != MEMBER_METHOD && member->kind != MEMBER_STATIC)
            follow(marking, member->type, maker);
    }
}

static void drain(Marking *marking)
{
    while (marking->queue.count) {
        UseVisit visit = marking->queue.items[--marking->queue.count];
        const Type *type = type_at(marking->graph, visit.type);
        if (type->kind == TYPE_FUNCTION)
            visit_function(marking, type, visit.maker);
        else
            visit_record(marking, type, visit.maker);
    }
}

static bool takes_pointer_to(const TypeGraph *graph, const Type *function, TypeId record)
{
    for (uint32_t i = 0; i < function->member_count; i++)
        if (type_resolve(graph, pointee_of(graph, function->members[i].type)) ==
            type_resolve(graph, record))
            return true;
    return false;
}

static void mark_product(Marking *marking, const char *function_name, const Type *function,
                         TypeId product)
{
    if (!type_is_record(type_resolved(marking->graph, product)))
        return;
    /* `box_clone(box)` does not show where the first box came from. */
    if (is_creator_name(function_name) && !takes_pointer_to(marking->graph, function, product))
        mark(marking, product, USE_CREATED);
    mark_if_named_for_many(marking, function_name, product);
}

/* `box_init(box, ...)` sets up a box, and `box_index_init(box, ...)` something else. */
static bool initializes(Marking *marking, const char *name, const Type *function, TypeId subject)
{
    if (!is_writable(marking->graph, subject) || !is_initializer_name(name))
        return false;
    vec_each (type_name, &use_at(marking, subject)->names)
        if (mentions_type(name, *type_name))
            return true;
    return function->member_count == 1;
}

/* What the function's name says that it does to the record behind a parameter. */
static void mark_operand(Marking *marking, const char *name, const Type *function, uint32_t index)
{
    const TypeGraph *graph = marking->graph;
    TypeId operand = pointee_of(graph, function->members[index].type);
    if (!type_is_record(type_resolved(graph, operand)) || !is_writable(graph, operand) ||
        pointee_of(graph, function->target))
        return;
    vec_each (type_name, &use_at(marking, operand)->names) {
        if (is_destroyer_name(name) && mentions_type(name, *type_name))
            mark(marking, operand, USE_DESTROYED);
        if (index + 1 == function->member_count && is_filler_name(name, *type_name))
            mark(marking, operand, USE_FILLED);
    }
}

static void note_result(Marking *marking, const char *name, const Type *function)
{
    const TypeGraph *graph = marking->graph;
    if (type_resolved(graph, function->target)->kind == TYPE_INTEGER && is_count_name(name))
        note_counted_noun(&marking->scratch, &marking->counted_nouns, name);
    TypeId result = type_resolve(graph, pointee_of(graph, function->target));
    if (!type_is_record(type_at(graph, result)) || is_creator_name(name))
        return;
    for (uint32_t i = 0; i < function->member_count; i++)
        if (type_resolved(graph, function->members[i].type)->kind == TYPE_INTEGER)
            number_map_put(&marking->scratch, &marking->has_index, result, 1);
    vec_push(&marking->scratch, &marking->returned, result);
}

/*
 * Beside `mode_count()`, a `struct mode *` result is an array, unless there is a `mode_at(index)`.
 */
static void mark_counted_results(Marking *marking)
{
    vec_each (result, &marking->returned) {
        if (number_map_get(&marking->has_index, *result) ||
            links_to_itself(marking->graph, *result) ||
            type_is_opaque(type_at(marking->graph, *result)))
            continue;
        number_map_put(&marking->scratch, &marking->has_index, *result, 1);
        vec_each (type_name, &use_at(marking, *result)->names)
            if (is_counted_type(&marking->counted_nouns, *type_name))
                mark(marking, *result, USE_COUNTED);
    }
}

static void mark_function(Marking *marking, const Entry *entry, const Type *function)
{
    const TypeGraph *graph = marking->graph;
    const char *name = entry->symbol.name;
    if (is_mangled(name))
        name = cxx_name_of_symbol(&marking->scratch, name).own;
    if (!name || is_method_type(function)) {
        follow(marking, entry->type, FROM_LIBRARY);
        return;
    }
    TypeId first = function->member_count ? pointee_of(graph, function->members[0].type) : NO_TYPE;
    TypeId freed = pointee_of(graph, first) ? pointee_of(graph, first) : first;
    /* `box_free(box)` does not show that clients make boxes, so it does not count as passing in. */
    if (function->member_count == 1 && type_is_record(type_resolved(graph, freed)) &&
        !pointee_of(graph, function->target) && is_destroyer_name(name)) {
        mark(marking, freed, USE_DESTROYED);
        mark(marking, function->target, USE_BY_VALUE);
        return;
    }
    follow(marking, entry->type, FROM_LIBRARY);
    note_result(marking, name, function);
    mark_product(marking, name, function, pointee_of(graph, function->target));
    for (uint32_t i = 0; i < function->member_count; i++) {
        mark_product(marking, name, function,
                     pointee_of(graph, pointee_of(graph, function->members[i].type)));
        mark_operand(marking, name, function, i);
    }
    if (type_is_record(type_resolved(graph, first)) && initializes(marking, name, function, first))
        mark(marking, first, USE_INITIALIZED);
}

static void mark_entry(Marking *marking, const Entry *entry)
{
    const Type *type = type_resolved(marking->graph, entry->type);
    if (type->kind == TYPE_FUNCTION) {
        mark_function(marking, entry, type);
        return;
    }
    follow(marking, entry->type, FROM_LIBRARY);
    if (is_class_table(entry->symbol.name))
        return;
    mark(marking, entry->type, USE_BY_VALUE);
    if (is_writable(marking->graph, entry->type))
        follow(marking, entry->type, FROM_CLIENT);
}

/* What holds wherever the node is used. */
static void mark_node(Marking *marking, TypeId id)
{
    const TypeGraph *graph = marking->graph;
    const Type *type = type_at(graph, id);
    if (type->kind == TYPE_ARRAY)
        mark(marking, type->target, USE_IN_ARRAY);
    for (uint32_t i = 0; type_is_record(type) && i < type->member_count; i++)
        if (member_is_constructor(type, &type->members[i]) &&
            type->members[i].access != ACCESS_PRIVATE)
            mark(marking, id, USE_INITIALIZED);
    for (uint32_t i = 0; type_is_record(type) && !type_is_hidden(type) && i < type->member_count;
         i++) {
        if (!member_is_part(&type->members[i]))
            continue;
        TypeId member = type_resolve(graph, type->members[i].type);
        TypeId pointee = pointee_of(graph, member);
        if (type_is_tagged(type_at(graph, member))) {
            mark(marking, member, USE_EMBEDDED);
            vec_push(marking->arena, &use_at(marking, member)->holders, id);
        }
        if (pointee && type->kind == TYPE_STRUCT && has_count(graph, type, i, false))
            mark(marking, pointee, USE_COUNTED);
        mark_if_named_for_many(marking, type->members[i].name, pointee);
    }
}

/* What no signature reaches travels as void *. A record then counts as a client's, and a function
 * as anyone's. */
static void follow_unreached(Marking *marking, TypeId id)
{
    const TypeGraph *graph = marking->graph;
    const Type *type = type_at(graph, id);
    if (!type_is_public(type))
        return;
    id = type_resolve(graph, pointee_of(graph, id) ? pointee_of(graph, id) : id);
    if (marking->is_queued[FROM_CLIENT][id] || marking->is_queued[FROM_LIBRARY][id])
        return;
    if (type_is_record(type) || type_at(graph, id)->kind == TYPE_FUNCTION)
        enqueue(marking, id, FROM_CLIENT);
    if (type_at(graph, id)->kind == TYPE_FUNCTION)
        enqueue(marking, id, FROM_LIBRARY);
}

/* Gives each tagged type its names. Clients have a box in their own storage if a header has
 * BOX_INIT, or code with a box variable. */
static void mark_named_types(Marking *marking, const Abi *abi)
{
    const TypeGraph *graph = marking->graph;
    Map initialized = {0};
    vec_each (code, &abi->inline_code)
        if (is_initializer_name(code->name))
            map_add(&marking->scratch, &initialized,
                    initialized_name(&marking->scratch, code->name), NULL);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
        const char *name = type_at(graph, id)->name;
        if (!name || !type_is_tagged(type_resolved(graph, id)))
            continue;
        vec_push(marking->arena, &use_at(marking, id)->names, name);
        if (type_is_record(type_resolved(graph, id)) &&
            (code_uses(&abi->code_uses, CODE_ALLOCATES, unscoped_name(name)) ||
             (initialized.entries.count &&
              map_has(&initialized, initialized_name(&marking->scratch, name)))))
            mark(marking, id, USE_FILLED);
    }
}

Uses mark_uses(Arena *arena, const Abi *abi)
{
    size_t count = abi->types->nodes.count;
    Marking marking = {
        .arena = arena, .graph = abi->types, .by_type = NEW_ARRAY(arena, TypeUse *, count)};
    for (Maker maker = 0; maker < MAKER_COUNT; maker++)
        marking.is_queued[maker] = NEW_ARRAY(&marking.scratch, bool, count);
    mark_named_types(&marking, abi);
    vec_each (entry, &abi->entries)
        mark_entry(&marking, entry);
    drain(&marking);
    mark_counted_results(&marking);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < count; id++) {
        mark_node(&marking, id);
        follow_unreached(&marking, id);
    }
    drain(&marking);
    arena_release(&marking.scratch);
    return (Uses){abi->types, marking.by_type, marking.has_untyped_carrier};
}
