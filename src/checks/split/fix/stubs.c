/* Fixes plain stubs: a dispatch macro of one argument, and one call that passes names along. */
#include "fixer.h"

#include "abicheck/read/c/one_line.h"

#include <string.h>

enum { FARTHEST_MODEL = 4096 };

typedef struct PlainStub {
    const Declaration *declaration;
    const Call *dispatch, *call;
    bool returns, has_comment;
} PlainStub;

static bool accept_text(const char **at, const char *text)
{
    *at += strspn(*at, " ");
    if (!starts_with(*at, text))
        return false;
    *at += strlen(text);
    return true;
}

/* Whether all that stands around the stub's calls is `) { DISPATCH; return CALL; }`, where the
 * first statement and the `return` may be absent. */
static bool read_surroundings(Fixer *fixer, PlainStub *stub)
{
    Text around = {.arena = fixer->arena};
    uint32_t from = stub->declaration->parameters.end;
    vec_each (call, &stub->declaration->body->calls) {
        text_append(&around, fixer->text + from, call->extent.begin - from);
        from = call->extent.end;
    }
    text_append(&around, fixer->text + from, stub->declaration->extent.end - from);
    stub->has_comment = strchr(around.data, '/') != NULL;
    const char *at = code_on_one_line(fixer->arena, around.data, "");
    if (!accept_text(&at, ")") || !accept_text(&at, "{") ||
        (stub->dispatch && !accept_text(&at, ";")))
        return false;
    stub->returns = accept_text(&at, "return");
    return accept_text(&at, ";") && accept_text(&at, "}") && !*at;
}

static bool passes_only_names(const Call *call)
{
    vec_each (argument, &call->arguments)
        for (const char *at = *argument; *at; at++)
            if (!is_word_char(*at) || is_digit(**argument))
                return false;
    return call->extent.end != 0;
}

static bool read_plain(Fixer *fixer, const Declaration *declaration, PlainStub *stub)
{
    const Manifest *manifest = fixer->sources->manifest;
    size_t count = declaration->body ? declaration->body->calls.count : 0;
    if (!count || count > 2 || !is_rewritable(fixer, declaration) ||
        type_resolved(fixer->sources->types, declaration->type)->is_variadic)
        return false;
    *stub = (PlainStub){.declaration = declaration,
                        .dispatch = count == 2 ? declaration->body->calls.items : NULL,
                        .call = &declaration->body->calls.items[count - 1]};
    const DispatchMacro *macro =
        count == 2 ? dispatch_macro_named(manifest, stub->dispatch->callee) : NULL;
    if (!is_private_name(manifest, stub->call->callee) || !passes_only_names(stub->call) ||
        (count == 2 && (!macro || macro->takes_more || !passes_only_names(stub->dispatch))))
        return false;
    return read_surroundings(fixer, stub);
}

static const char *call_text(Fixer *fixer, const Declaration *names_from, uint32_t column)
{
    const Type *function = type_resolved(fixer->sources->types, names_from->type);
    Strings names = {0};
    for (uint32_t i = 0; i < function->member_count; i++)
        vec_push(fixer->arena, &names, parameter_name(fixer->arena, function, i));
    const char *callee = private_name_of(fixer->arena, fixer->sources->manifest, names_from->name);
    size_t indent = (column ? column : 1) + strlen(callee);
    bool fits = indent + strlen(strings_join(fixer->arena, &names, ", ")) + 2 <= LINE_WIDTH;
    return arena_printf(
        fixer->arena, "%s(%s)", callee,
        strings_join(fixer->arena, &names,
                     fits ? ", "
                          : arena_printf(fixer->arena, ",%s%*s", fixer->newline, (int)indent, "")));
}

static const char *plain_dispatch_macro(const Manifest *manifest, const char *name)
{
    vec_each (macro, &manifest->wrapper.dispatch_macros)
        if (!macro->takes_more && !strings_contain(&manifest->wrapper.undispatched, name))
            return macro->name;
    return NULL;
}

static bool has_result(const Fixer *fixer, const Declaration *declaration)
{
    return type_resolve(fixer->sources->types,
                        type_resolved(fixer->sources->types, declaration->type)->target) != ID_VOID;
}

static void correct_stub(Fixer *fixer, const PlainStub *stub, const Declaration *original)
{
    const Declaration *declaration = stub->declaration;
    const Call *call = stub->call;
    bool keeps_head = follows_original(fixer, original, declaration);
    const Type *own = type_resolved(fixer->sources->types, declaration->type);
    for (uint32_t i = 0; i < own->member_count; i++)
        keeps_head &= own->members[i].name != NULL;
    if (!keeps_head)
        replace_span(fixer, (Span){declaration->extent.begin, declaration->parameters.end},
                     prototype_like(fixer, declaration, original, original->name));
    const char *macro = plain_dispatch_macro(fixer->sources->manifest, original->name);
    if (stub->dispatch && (stub->dispatch->arguments.count != 1 ||
                           !same_string(stub->dispatch->arguments.items[0], original->name)))
        replace_span(fixer, stub->dispatch->extent,
                     arena_printf(fixer->arena, "%s(%s)", stub->dispatch->callee, original->name));
    if (!stub->dispatch && macro && !stub->has_comment) {
        uint32_t brace = declaration->parameters.end +
                         (uint32_t)strcspn(fixer->text + declaration->parameters.end, "{") + 1;
        replace_span(fixer, (Span){brace, brace},
                     arena_printf(fixer->arena, "%.*s%s(%s);",
                                  (int)strspn(fixer->text + brace, " \t\r\n"), fixer->text + brace,
                                  macro, original->name));
    }
    if (!stub->returns && has_result(fixer, original))
        replace_span(fixer, (Span){call->extent.begin, call->extent.begin}, "return ");
    const char *wanted =
        call_text(fixer, keeps_head ? declaration : original, location_column(call->where));
    const char *actual = arena_printf(fixer->arena, "%s(%s)", call->callee,
                                      strings_join(fixer->arena, &call->arguments, ","));
    Strings wanted_parts = split_string(fixer->arena, wanted, " \r\n");
    if (!same_string(strings_join(fixer->arena, &wanted_parts, ""), actual))
        replace_span(fixer, call->extent, wanted);
}

static const char *stub_like(Fixer *fixer, const PlainStub *model, const Declaration *original)
{
    const SourceFile *file = fixer->input->file;
    const Declaration *declaration = model->declaration;
    Text text = {.arena = fixer->arena};
    uint32_t from = declaration->parameters.end;
    text_add(&text, prototype_like(fixer, declaration, original, original->name));
    if (model->dispatch) {
        text_printf(&text, "%s%s(%s)",
                    span_text(fixer->arena, file, (Span){from, model->dispatch->extent.begin}),
                    model->dispatch->callee, original->name);
        from = model->dispatch->extent.end;
    }
    text_add(&text, span_text(fixer->arena, file, (Span){from, model->call->extent.begin}));
    text_add(&text, !model->returns && has_result(fixer, original) ? "return " : "");
    text_add(&text, call_text(fixer, original, location_column(model->call->where)));
    text_add(&text, span_text(fixer->arena, file,
                              (Span){model->call->extent.end, declaration->extent.end}));
    return text.data;
}

/* A dispatch macro returns, so it fits only a stub with the model's result type. */
static bool suits(const Fixer *fixer, const PlainStub *model, const Declaration *original)
{
    if (!model->declaration || model->has_comment)
        return false;
    const TypeGraph *types = fixer->sources->types;
    bool dispatches = plain_dispatch_macro(fixer->sources->manifest, original->name) != NULL;
    return dispatches == (model->dispatch != NULL) &&
           !type_resolved(types, original->type)->is_variadic &&
           (!dispatches ||
            type_resolve(types, type_resolved(types, original->type)->target) ==
                type_resolve(types, type_resolved(types, model->declaration->type)->target));
}

static const PlainStub *nearest_model(const Fixer *fixer, const PlainStub *models, size_t count,
                                      size_t index, const Declaration *original,
                                      const PlainStub *last_used)
{
    for (size_t distance = 1; distance < count && distance < FARTHEST_MODEL; distance++) {
        if (distance <= index && suits(fixer, &models[index - distance], original))
            return &models[index - distance];
        if (index + distance < count && suits(fixer, &models[index + distance], original))
            return &models[index + distance];
    }
    return last_used && suits(fixer, last_used, original) ? last_used : NULL;
}

/* A new stub goes in the first file that has one to follow, unless a generator writes them or it is
 * only switched off. */
static bool takes_new_stub(const Fixer *fixer, const char *name)
{
    const Sources *sources = fixer->sources;
    vec_each (input, &sources->project->inputs)
        if (input_has_role(*input, ROLE_FORWARDING_STUBS) &&
            ((*input)->is_generated || !(*input)->unit ||
             map_has(&(*input)->unit->dead_names, name)))
            return false;
    return !map_has(fixer->written_stubs, name) && !map_has(&sources->stubs.by_name, name);
}

static const char *stub_without_model(Fixer *fixer, const Declaration *original)
{
    const char *line = fixer->newline;
    const char *macro = plain_dispatch_macro(fixer->sources->manifest, original->name);
    const char *dispatch =
        macro ? arena_printf(fixer->arena, "    %s(%s);%s", macro, original->name, line) : "";
    return arena_concat(fixer->arena, line, plain_prototype(fixer, original, original->name, true),
                        line, "{", line, dispatch,
                        has_result(fixer, original) ? "    return " : "    ",
                        call_text(fixer, original, strlen("    return ")), ";", line, "}");
}

void fix_stubs(Fixer *fixer)
{
    const Sources *sources = fixer->sources;
    const Map *entries = &sources->entry_points.by_name;
    size_t count = entries->entries.count;
    Span *present = NEW_ARRAY(fixer->arena, Span, count);
    PlainStub *models = NEW_ARRAY(fixer->arena, PlainStub, count);
    map_each (entry, &sources->stubs.by_name) {
        const Declaration *declaration = entry->value;
        const MapEntry *original = map_find(entries, entry->key, strlen(entry->key));
        PlainStub stub;
        bool is_plain = read_plain(fixer, declaration, &stub);
        if (is_plain && original)
            correct_stub(fixer, &stub, original->value);
        else if (is_plain && knows_all_names(sources) && !is_wrapper_only(sources, entry->key))
            remove_lines(fixer, declaration->extent);
        if (!original || declaration->where.file != fixer->input->file || declaration->region ||
            declaration->is_beta || !declaration->has_c_linkage)
            continue;
        present[original - entries->entries.items] = declaration->extent;
        if (is_plain)
            models[original - entries->entries.items] = stub;
    }
    Neighbours neighbours = find_neighbours(fixer->arena, present, count);
    const PlainStub *last_used = NULL;
    for (size_t i = 0; i < count; i++) {
        const Declaration *original = entries->entries.items[i].value;
        if (!original->is_function || !takes_new_stub(fixer, original->name))
            continue;
        const PlainStub *model = nearest_model(fixer, models, count, i, original, last_used);
        if (!model && !sources->stubs.by_name.entries.count && fixer->is_last_of_role &&
            !type_resolved(sources->types, original->type)->is_variadic)
            insert_at_end(fixer, stub_without_model(fixer, original));
        if (!model)
            continue;
        map_add(fixer->arena, fixer->written_stubs, original->name, NULL);
        last_used = model;
        insert_in_order(fixer, &neighbours, i, stub_like(fixer, model, original),
                        stands_apart(fixer, model->declaration->extent));
    }
}
