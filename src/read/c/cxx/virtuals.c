/*
 * Which functions are virtual, and their slots.
 *
 * A class continues the vtable of its primary base, the first that has one. A function that
 * overrides one of that table keeps its slot. In the Itanium ABI every other virtual function gets
 * the next, even if it overrides another base's, and a destructor takes two.
 *
 * Microsoft's ABI gives a slot only to a function that overrides nothing. Overloads share a run,
 * last first, where their name is first declared: `f(int); g(); f(long);` has the slots 1, 2 and 0.
 */
#include "cxx.h"

#include "abicheck/platform/cxx_name.h"

static const char destructor_key[] = "~";

void inherit_virtuals(Class *class)
{
    bool is_certain = true;
    vec_each (base, &class->bases) {
        bool is_virtual = base->member.kind == MEMBER_VIRTUAL_BASE;
        bool is_dynamic = base->class && base->class->is_dynamic;
        class->has_virtual_base |= is_virtual || (base->class && base->class->has_virtual_base);
        class->is_dynamic |= is_virtual || is_dynamic;
        class->has_virtual_destructor |= base->class && base->class->has_virtual_destructor;
        /* What an unknown base has may be overridden here without a word. */
        is_certain &= base->class && base->class->slot_count != SLOT_UNDETERMINED;
        if (!class->primary && is_dynamic && !is_virtual)
            class->primary = base->class;
    }
    /* A virtual base with nothing but a vtable may be the primary one. */
    is_certain &= class->primary || !class->has_virtual_base;
    class->slot_count = class->primary ? class->primary->slot_count : 0;
    if (!is_certain)
        class->slot_count = SLOT_UNDETERMINED;
}

static const Member *own_virtual(const Class *class, const char *key)
{
    return map_get(&class->virtuals_by_key, key);
}

static const Member *in_primary_table(Parser *parser, const Class *class, const char *key)
{
    const Member *found = NULL;
    for (; class && !found && take_search_step(parser); class = class->primary) {
        found = own_virtual(class, key);
        /* It overrides only a function of another table. */
        if (found && found->slot == SLOT_UNDETERMINED && class->slot_count != SLOT_UNDETERMINED)
            found = NULL;
    }
    return found;
}

static bool overrides(Parser *parser, const Class *class, const char *key)
{
    uint32_t stamp = ++parser->pp->search_stamp;
    parser->search_queue.count = 0;
    vec_push(parser->arena, &parser->search_queue, class->scope);
    for (size_t i = 0; i < parser->search_queue.count && take_search_step(parser); i++) {
        const Class *next = parser->search_queue.items[i]->class;
        if (i && own_virtual(next, key))
            return true;
        vec_each (base, &next->bases) {
            if (!base->class || !base->class->is_dynamic || base->class->scope->stamp == stamp)
                continue;
            base->class->scope->stamp = stamp;
            vec_push(parser->arena, &parser->search_queue, base->class->scope);
        }
    }
    return false;
}

/* A covariant result that has to be moved to its base needs a slot of its own. */
static bool needs_no_adjustment(Parser *parser, const Member *overridden, TypeId function)
{
    const TypeGraph *graph = parser->types;
    TypeId base = type_resolve(graph, type_resolved(graph, overridden->type)->target);
    TypeId derived = type_resolve(graph, type_resolved(graph, function)->target);
    if (type_at(graph, base)->kind != TYPE_POINTER && type_at(graph, base)->kind != TYPE_REFERENCE)
        return true;
    base = type_resolve(graph, type_at(graph, base)->target);
    derived = type_resolve(graph, type_at(graph, derived)->target);
    const NameScope *scope = scope_of_type(parser, derived);
    for (const Class *class = scope ? scope->class : NULL; class && take_search_step(parser);
         class = class->primary)
        if (class->id == base)
            return true;
    return base == derived || !type_is_record(type_at(graph, base));
}

static uint32_t take_slot(Parser *parser, Class *class, const char *key, TypeId function)
{
    const Member *overridden = in_primary_table(parser, class->primary, key);
    if (overridden && needs_no_adjustment(parser, overridden, function))
        return overridden->slot;
    if (overridden)
        class->slot_count = SLOT_UNDETERMINED;
    uint32_t slot = class->slot_count;
    if (slot != SLOT_UNDETERMINED)
        class->slot_count +=
            same_string(key, destructor_key) ? parser->types->target->cxx->destructor_slots : 1;
    return slot;
}

bool note_virtual(RecordBody *body, const Specifiers *specifiers, const Declarator *declarator,
                  Ending ending)
{
    Parser *parser = body->parser;
    Class *class = body->class;
    bool is_microsoft = parser->types->target->cxx == &microsoft_abi;
    if (is_microsoft && !map_has(&body->name_order, declarator->own_name))
        map_put_number(&parser->passing, &body->name_order, declarator->own_name,
                       body->name_order.entries.count + 1);
    bool says_so = specifiers->is_virtual || declarator->says_override || declarator->says_final ||
                   ending == ENDING_PURE;
    if ((!says_so && !class->is_dynamic) || specifiers->is_static || parser->scope != class->scope)
        return false;
    bool is_destructor = declarator->own_name[0] == '~';
    const char *key =
        is_destructor ? destructor_key
                      : arena_string(parser->pp->scratch,
                                     cxx_key(&parser->passing,
                                             arena_concat(&parser->passing, declarator->own_name,
                                                          spell_call_shape(parser, declarator))));
    bool is_inherited =
        is_destructor ? class->has_virtual_destructor : overrides(parser, class, key);
    if ((!says_so && !is_inherited) || own_virtual(class, key))
        return says_so;
    Member function = member_at(parser, declarator->name, body->open);
    /* The function may not be there, or overrides one whose parameters are spelled otherwise. */
    if (function.is_conditional || (declarator->says_override && !is_inherited))
        class->slot_count = SLOT_UNDETERMINED;
    function.name = declarator->own_name;
    function.kind = MEMBER_VIRTUAL_FUNCTION;
    function.type = type_resolve(parser->types, declarator->type);
    function.access = (uint8_t) class->access;
    function.is_pure = ending == ENDING_PURE;
    function.is_override = (declarator->says_override || !specifiers->is_virtual) && !is_inherited;
    function.is_final = declarator->says_final;
    const Token *reference = declarator->reference_qualifier;
    function.is_for_lvalues = reference && reference->word == '&';
    function.is_for_rvalues = reference && reference->word == WORD_AND;
    bool has_slot = !is_microsoft || !is_inherited || in_primary_table(parser, class->primary, key);
    function.slot = has_slot ? take_slot(parser, class, key, declarator->type) : SLOT_UNDETERMINED;
    Member *keyed = arena_clone(parser->pp->scratch, &function, sizeof function);
    map_put(parser->pp->scratch, &class->virtuals_by_key, key, keyed);
    if (has_slot)
        vec_push(&parser->passing, &body->virtuals, function);
    if (is_microsoft && !is_inherited)
        vec_push(&parser->passing, &body->unplaced, keyed);
    class->is_dynamic = true;
    class->has_virtual_destructor |= is_destructor;
    return true;
}

static void add_implicit_destructor(RecordBody *body)
{
    Class *class = body->class;
    bool is_in_table = (class->primary && class->primary->has_virtual_destructor) ||
                       own_virtual(class, destructor_key);
    if (!class->has_virtual_destructor || is_in_table)
        return;
    Member *destructor = NEW(body->parser->pp->scratch, Member);
    destructor->slot = take_slot(body->parser, class, destructor_key, NO_TYPE);
    map_put(body->parser->pp->scratch, &class->virtuals_by_key, destructor_key, destructor);
}

typedef struct Overload {
    size_t run;
    Member *function;
} Overload;

static int by_microsoft_order(const void *a, const void *b)
{
    const Overload *first = a;
    const Overload *second = b;
    if (first->run != second->run)
        return first->run < second->run ? -1 : 1;
    return first->function->slot > second->function->slot ? -1 : 1;
}

/* Until now the new functions had the last slots, in the order of their declaration. */
static void group_overloads(RecordBody *body)
{
    Arena *arena = &body->parser->passing;
    const Class *class = body->class;
    bool is_known = class->slot_count != SLOT_UNDETERMINED;
    uint32_t first = class->slot_count - (uint32_t)body->unplaced.count;
    VEC(Overload) order = {0};
    vec_each (function, &body->unplaced)
        vec_push(arena, &order,
                 (Overload){map_number(&body->name_order, (*function)->name), *function});
    vec_sort(&order, by_microsoft_order);
    NumberMap moved = {0};
    for (uint32_t i = 0; i < order.count; i++) {
        Member *function = order.items[i].function;
        number_map_put(arena, &moved, function->slot, i + 1);
        function->slot = is_known ? first + i : SLOT_UNDETERMINED;
    }
    vec_each (function, &body->virtuals) {
        uint32_t place = number_map_get(&moved, function->slot);
        if (place)
            function->slot = is_known ? first + place - 1 : SLOT_UNDETERMINED;
    }
}

void finish_virtuals(RecordBody *body)
{
    if (body->parser->types->target->cxx == &microsoft_abi)
        group_overloads(body);
    else
        add_implicit_destructor(body);
}
