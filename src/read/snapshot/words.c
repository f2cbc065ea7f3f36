#include "words.h"

/* Function types that share their parameters can double in number at every level. */
enum { MOST_FUNCTIONS = 256 };

const char *const symbol_words[] = {"function", "variable", "thread-local", "symbol", NULL};
const char *const member_words[] = {"",        "base",   "virtual-base", "template-argument",
                                    "virtual", "method", "static",       NULL};
const char *const access_words[] = {"", "protected", "private", NULL};
const char *const offer_words[] = {"", "public", "through-inline", "copy", "private", "none", NULL};
const char *const inline_words[] = {"function", "function-macro", "object-macro", "value", NULL};
const char *const digest_words[] = {"text", "symbol", "type", "constant", "branch", NULL};
const char *const code_words[] = {"reads",      "allocates", "sizes-by", "passes",
                                  "warns-with", "tests",     NULL};
const char *const fact_words[] = {
    "enumerator-order", "parameter-names", "parameter-bounds", "origins",     "deprecations",
    "inline-code",      "loading",         "build-flags",      "classes",     "vtable-slots",
    "storage",          "outline",         "digests",          "c++-details", "compiled-headers",
    "loader-needs",     "unbound-imports", "typed-constants",  NULL};
const char *const trait_words[] = {
    "c-guard", "typeinfo", "throws", "shows-statics", "executable-stack", "heeds-compatibility",
    NULL};

static void add_functions(Arena *arena, const TypeGraph *graph, TypeId id, FunctionTypes *functions)
{
    for (Type *type = type_at(graph, id);
         type->kind != TYPE_TYPEDEF && !type_is_tagged(type) && id >= BUILTIN_TYPE_COUNT;
         id = type->target, type = type_at(graph, id)) {
        if (type->kind != TYPE_FUNCTION || !type->member_count)
            continue;
        if (functions->count == MOST_FUNCTIONS)
            return;
        vec_push(arena, functions, type);
        for (uint32_t i = 0; i < type->member_count; i++)
            add_functions(arena, graph, type->members[i].type, functions);
    }
}

FunctionTypes spelled_functions(Arena *arena, const TypeGraph *graph, TypeId id)
{
    FunctionTypes functions = {0};
    add_functions(arena, graph, id, &functions);
    return functions;
}
