/* Name lookup. A name's meaning at the top level is on the Name itself, as in C. In any other scope
 * it is in that scope's map. One trail undoes both. */
#include "cxx.h"

#include "abicheck/base/limits.h"

#include <string.h>

const char *qualify(Parser *parser, const NameScope *scope, const char *name)
{
    const char *prefix = scope->home->name;
    return prefix && name ? arena_concat(parser->arena, prefix, "::", name) : name;
}

NameScope *scope_new(Parser *parser, NameScope *parent, const char *own_name)
{
    NameScope *scope = NEW(parser->pp->scratch, NameScope);
    scope->home = scope;
    scope->parent = parent;
    if (parent) {
        scope->name = own_name ? qualify(parser, parent, own_name) : parent->home->name;
        scope->template_parameters = parent->template_parameters;
        scope->is_template = parent->is_template;
        scope->is_internal = parent->is_internal;
    }
    if (scope->name && strlen(scope->name) > LIMIT_NAME_BYTES) {
        preprocessor_fail(parser->pp, parser->at,
                          "a qualified name is longer than the limit of %d bytes",
                          LIMIT_NAME_BYTES);
        scope->name = own_name;
    }
    return scope;
}

void nominate(Parser *parser, NameScope *scope, NameScope *nominated)
{
    bool is_repeated = scope->nominated.count && *vec_last(&scope->nominated) == nominated;
    if (nominated && !is_repeated)
        vec_push(parser->pp->scratch, &scope->nominated, nominated);
}

NameScope *lens_new(Parser *parser, NameScope *seen)
{
    NameScope *lens = scope_new(parser, parser->scope, NULL);
    lens->home = seen->home;
    lens->specializes = parser->scope->specializes;
    for (; seen != parser->scope && seen->parent; seen = seen->parent)
        nominate(parser, lens, seen);
    return lens;
}

NameScope *nearest_namespace(NameScope *scope)
{
    while (scope->home->class)
        scope = scope->home->parent;
    return scope->home;
}

static bool has_meaning(const Binding *binding)
{
    return binding->type || binding->tag || binding->value || binding->object || binding->scope ||
           binding->formula;
}

const Binding *binding_in(const NameScope *scope, Name *name)
{
    static const Binding none;
    const Binding *binding = scope->parent ? map_get(&scope->names, name->text) : &name->binding;
    return binding ? binding : &none;
}

Binding *declare_in(Parser *parser, NameScope *scope, Name *name)
{
    if (!scope->parent)
        return rebind(parser->pp->names, name);
    name->is_scoped = true;
    return change_binding(parser->pp->names,
                          MAP_SLOT(parser->pp->scratch, &scope->names, name->text, Binding));
}

NameScope *home_scope(const Parser *parser)
{
    return parser->scope->home;
}

bool take_search_step(Parser *parser)
{
    if (parser->scopes_searched++ == LIMIT_SEARCH_STEPS)
        preprocessor_fail(parser->pp, parser->at, "looking names up passes the limit of %d steps",
                          LIMIT_SEARCH_STEPS);
    return parser->scopes_searched <= LIMIT_SEARCH_STEPS;
}

/* Breadth first, and each scope once: bases may meet again, and namespaces may use each other. */
const Binding *find_in(Parser *parser, NameScope *scope, Name *name)
{
    uint32_t stamp = ++parser->pp->search_stamp;
    parser->search_queue.count = 0;
    vec_push(parser->arena, &parser->search_queue, scope);
    for (size_t i = 0; i < parser->search_queue.count; i++) {
        NameScope *next = parser->search_queue.items[i];
        const Binding *binding = binding_in(next, name);
        if (has_meaning(binding))
            return binding;
        vec_each (nominated, &next->nominated) {
            if (!take_search_step(parser))
                return NULL;
            if ((*nominated)->stamp != stamp)
                vec_push(parser->arena, &parser->search_queue, *nominated);
            (*nominated)->stamp = stamp;
        }
    }
    return NULL;
}

const Binding *find_scoped(Parser *parser, Name *name)
{
    for (NameScope *scope = parser->scope; scope; scope = scope->parent) {
        const Binding *binding = take_search_step(parser) ? find_in(parser, scope, name) : NULL;
        if (binding)
            return binding;
    }
    return &name->binding;
}

static bool may_be_scope(const Binding *binding)
{
    return binding && (binding->scope || binding->type || binding->tag);
}

const Binding *meaning_as_scope(Parser *parser, Name *name)
{
    const Binding *binding = meaning_of(parser, name);
    for (NameScope *scope = parser->scope; name->is_scoped && scope && !may_be_scope(binding);
         scope = scope->parent)
        binding = find_in(parser, scope, name);
    return may_be_scope(binding) ? binding : NULL;
}

void attach_scope(Parser *parser, TypeId type, NameScope *scope)
{
    Preprocessor *pp = parser->pp;
    vec_reach(pp->scratch, &pp->type_scopes, type);
    pp->type_scopes.items[type] = scope;
}

NameScope *scope_of_type(const Parser *parser, TypeId type)
{
    TypeId id = type_resolve(parser->types, type);
    return vec_at(&parser->pp->type_scopes, id);
}

NameScope *scope_of_binding(const Parser *parser, const Binding *binding)
{
    if (!binding || binding->scope)
        return binding ? binding->scope : NULL;
    return scope_of_type(parser, binding->type ? binding->type : binding->tag);
}
