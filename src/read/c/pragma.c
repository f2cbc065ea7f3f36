/* The pragmas that change a layout, a symbol or what is read. */
#include "preprocessor.h"

#include "abicheck/base/limits.h"

#include <stdlib.h>
#include <string.h>

/* pack([push | pop][, label][, N]) */
typedef struct PackRequest {
    const Name *label;
    unsigned long size;
    bool pushes, pops, has_size;
    bool is_unknown;
} PackRequest;

static PackRequest read_pack_request(Preprocessor *pp, const Token *tokens, size_t count)
{
    Tokens arguments = expand_list(pp, tokens, count);
    PackRequest request = {.has_size = arguments.count >= 2 && arguments.items[1].word == ')'};
    for (size_t i = 0; i < count; i++) {
        /* clang expands a macro here, and gcc takes it for a label. */
        const Macro *macro = tokens[i].name->binding.macro;
        request.is_unknown |=
            macro && (macro->is_doubtful || !is_microsoft_dialect(pp->options.target));
    }
    vec_each (token, &arguments) {
        if (token_is(token, "push")) {
            request.pushes = true;
        } else if (token_is(token, "pop")) {
            request.pops = true;
        } else if (token->kind == TOKEN_NUMBER) {
            request.has_size = true;
            request.size = strtoul(token->name->text, NULL, 0);
        } else if (token_is_name(token) && !token_is(token, "show")) {
            request.label = token->name;
        }
    }
    bool may_be_macro = request.label && !request.has_size && !request.pops;
    request.is_unknown |= may_be_macro && (!request.pushes || pp->lacks_include);
    return_list(pp, arguments);
    return request;
}

/* With a label, every push down to the one that has it is undone. */
static void pop_pack(Preprocessor *pp, const Name *label)
{
    size_t count = pp->pack_stack.count;
    for (size_t i = count; i-- && count - i <= LIMIT_TYPE_DEPTH;) {
        if (label && pp->pack_stack.items[i].label != label)
            continue;
        pp->pack = pp->pack_stack.items[i].pack;
        pp->pack_stack.count = i;
        return;
    }
    /* For a label that was never pushed gcc pops once, and the others do nothing. */
    if (count && !is_microsoft_dialect(pp->options.target))
        pp->pack = PACK_UNKNOWN;
}

static void apply_pack(Preprocessor *pp, const Token *tokens, size_t count)
{
    enum { LARGEST_PACK = 16 };
    PackRequest request = read_pack_request(pp, tokens, count);
    /* Compilers ignore the whole of such a line. */
    if (request.size > LARGEST_PACK || request.size & (request.size - 1))
        return;
    if (request.pushes)
        vec_push(pp->arena, &pp->pack_stack, (SavedPack){request.label, pp->pack});
    if (request.pops)
        pop_pack(pp, request.label);
    if (request.has_size)
        pp->pack = (uint8_t)request.size;
    /* gcc ignores a pop that has a size. */
    if (request.is_unknown ||
        (request.pops && request.has_size && !is_microsoft_dialect(pp->options.target)))
        pp->pack = PACK_UNKNOWN;
}

/* GCC visibility push(KIND), GCC visibility pop. A push that may not be compiled hides nothing. */
static void apply_visibility(Preprocessor *pp, const Token *action, size_t count)
{
    if (count > 2 && token_is(action, "push")) {
        bool hides = token_is(action + 2, "hidden") || token_is(action + 2, "internal");
        vec_push(pp->arena, &pp->hiding_stack, hides && !pp->branch.region);
    } else if (token_is(action, "pop") && pp->hiding_stack.count) {
        pp->hiding_stack.count--;
    }
}

/* redefine_extname OLD NEW */
static void apply_link_name(Preprocessor *pp, const Token *older)
{
    if (pp->branch.region) {
        pass_over(pp, older, "#pragma redefine_extname %s: under an undecided #if",
                  older->name->text);
        return;
    }
    rebind(pp->names, older->name)->link_name = older[1].name->text;
    pp->has_symbol_marks = true;
}

/* `#pragma once` becomes a guard macro that no source can spell, and rolls back like any other. */
static void apply_once(Preprocessor *pp)
{
    IncludedFile *file = current_file(pp);
    file->guard = name_of_string(pp->names, arena_printf(pp->arena, "once %u", file->index));
    rebind(pp->names, file->guard)->macro = NEW(pp->arena, Macro);
}

static void pop_macro(Preprocessor *pp, Name *name)
{
    for (size_t i = pp->pushed_macros.count;
         i-- && pp->pushed_macros.count - i <= LIMIT_TYPE_DEPTH;) {
        SavedBinding *saved = &pp->pushed_macros.items[i];
        if (saved->name != name)
            continue;
        rebind(pp->names, name)->macro = saved->binding.macro;
        if (saved->binding.macro && saved->binding.macro->record)
            saved->binding.macro->record->undone_at = (Location){0};
        memmove(saved, saved + 1, (--pp->pushed_macros.count - i) * sizeof *saved);
        return;
    }
}

/* push_macro("NAME"), pop_macro("NAME") */
static void apply_macro_pragma(Preprocessor *pp, const Token *pragma, const Name *quoted)
{
    Name *name = name_of(pp->names, quoted->text + 1, quoted->length - 2);
    if (token_is(pragma, "push_macro"))
        vec_push(pp->arena, &pp->pushed_macros, (SavedBinding){name, name->binding});
    else if (token_is(pragma, "pop_macro"))
        pop_macro(pp, name);
}

void apply_pragma(Preprocessor *pp, const Tokens *line)
{
    if (!line->count)
        return;
    const Token *pragma = line->items;
    if (token_is(pragma, "once") && pp->open_files.count)
        apply_once(pp);
    else if (token_is(pragma, "pack"))
        apply_pack(pp, pragma + 1, line->count - 1);
    else if (line->count > 1 && token_is(pragma, "scalar_storage_order"))
        pp->has_foreign_byte_order = !token_is(pragma + 1, "default");
    else if (line->count > 1 && token_is(pragma, "ms_struct"))
        pp->has_foreign_layout =
            token_is(pragma + 1, "on") && pp->options.target->system != SYSTEM_WINDOWS;
    else if (line->count > 2 && token_is(pragma, "redefine_extname"))
        apply_link_name(pp, pragma + 1);
    else if (line->count > 2 && token_is(pragma, "GCC") && token_is(pragma + 1, "visibility"))
        apply_visibility(pp, pragma + 2, line->count - 2);
    else if (line->count > 2 && pragma[2].kind == TOKEN_STRING)
        apply_macro_pragma(pp, pragma, pragma[2].name);
}
