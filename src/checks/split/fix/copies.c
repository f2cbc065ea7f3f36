/* Fixes declaration copies and rename maps. */
#include "fixer.h"

#include <string.h>

static bool can_be_written(const Fixer *fixer, const Declaration *original)
{
    const TypeGraph *types = fixer->sources->types;
    /* A result that wraps the name, as a function pointer does, has no place in a neighbour's
     * layout. */
    const Type *result = type_at(types, type_resolved(types, original->type)->target);
    return original->is_function &&
           !(result->kind == TYPE_POINTER && type_at(types, result->target)->kind == TYPE_FUNCTION);
}

void fix_declarations(Fixer *fixer)
{
    const Manifest *manifest = fixer->sources->manifest;
    const Map *entries = &fixer->sources->entry_points.by_name;
    size_t count = entries->entries.count;
    Functions copies = functions_of(fixer->sources, fixer->input);
    Span *present = NEW_ARRAY(fixer->arena, Span, count);
    const Declaration **models = NEW_ARRAY(fixer->arena, const Declaration *, count);
    const Declaration *model = NULL;
    map_each (entry, &copies.by_name) {
        const Declaration *copy = entry->value;
        const char *name = public_name_of(fixer->arena, manifest, copy->name);
        const MapEntry *original = name ? map_find(entries, name, strlen(name)) : NULL;
        if (!name || !is_rewritable(fixer, copy) || copy->is_definition)
            continue;
        if (!original)
            remove_lines(fixer, copy->extent);
        else if (!follows_original(fixer, original->value, copy) &&
                 can_be_written(fixer, original->value))
            replace_span(fixer, (Span){copy->extent.begin, copy->parameters.end},
                         prototype_like(fixer, copy, original->value, copy->name));
        if (original && !copy->region && !copy->is_beta && copy->has_c_linkage) {
            present[original - entries->entries.items] = copy->extent;
            models[original - entries->entries.items] = copy;
            if (!model)
                model = copy;
        }
    }
    Neighbours neighbours = find_neighbours(fixer->arena, present, count);
    for (size_t i = 0; (model || !copies.by_name.entries.count) && i < count; i++) {
        const Declaration *original = entries->entries.items[i].value;
        const char *name = private_name_of(fixer->arena, manifest, original->name);
        if (models[i])
            model = models[i];
        if (map_has(&copies.by_name, name) || map_has(&fixer->input->unit->dead_names, name) ||
            !can_be_written(fixer, original))
            continue;
        if (!model) {
            insert_at_end(fixer, arena_concat(fixer->arena,
                                              plain_prototype(fixer, original, name, false), ";"));
            continue;
        }
        const char *end = span_text(fixer->arena, fixer->input->file,
                                    (Span){model->parameters.end, model->extent.end});

        insert_in_order(
            fixer, &neighbours, i,
            arena_printf(fixer->arena, "%s%s", prototype_like(fixer, model, original, name), end),
            stands_apart(fixer, model->extent));
    }
}

static const char *rename_line(Fixer *fixer, const char *name)
{
    const char *target = private_name_of(fixer->arena, fixer->sources->manifest, name);
    if (strlen("#define  ") + strlen(name) + strlen(target) <= LINE_WIDTH)
        return arena_printf(fixer->arena, "#define %s %s", name, target);
    return arena_printf(fixer->arena, "#define %s \\%s    %s", name, fixer->newline, target);
}

/* Only the replacement is rewritten, so the line keeps its layout and its comment. */
static void correct_rename(Fixer *fixer, const MacroDefinition *macro, const char *target)
{
    uint32_t after_name = macro->where.offset + (uint32_t)strlen(macro->name);
    const char *rest =
        span_text(fixer->arena, fixer->input->file, (Span){after_name, macro->extent.end});
    const char *found = macro->is_function_like ? NULL : strstr(rest, macro->replacement);
    uint32_t begin = after_name + (uint32_t)(found ? found - rest : 0);
    if (found)
        replace_span(fixer, (Span){begin, begin + (uint32_t)strlen(macro->replacement)}, target);
    else
        replace_span(fixer, macro->extent, rename_line(fixer, macro->name));
}

void fix_renames(Fixer *fixer)
{
    const Map *entries = &fixer->sources->entry_points.by_name;
    size_t count = entries->entries.count;
    Map renames = renames_of(fixer->sources, fixer->input);
    Map mentioned = {0};
    Span *present = NEW_ARRAY(fixer->arena, Span, count);
    vec_each (macro, &fixer->input->unit->macros)
        map_add(fixer->arena, &mentioned, (*macro)->name, NULL);
    map_each (entry, &renames) {
        const MacroDefinition *macro = entry->value;
        const MapEntry *original = map_find(entries, macro->name, strlen(macro->name));
        if (macro->where.file != fixer->input->file)
            continue;
        if (original)
            correct_rename(fixer, macro,
                           private_name_of(fixer->arena, fixer->sources->manifest, macro->name));
        else
            remove_lines(fixer, macro->extent);
        if (original && !macro->is_conditional)
            present[original - entries->entries.items] = macro->extent;
    }
    Neighbours neighbours = find_neighbours(fixer->arena, present, count);
    /* A rename that someone switched off is theirs to explain. */
    for (size_t i = 0; i < count; i++) {
        const char *name = entries->entries.items[i].key;
        if (map_has(&mentioned, name) || map_has(&fixer->input->unit->dead_names, name))
            continue;
        if (mentioned.entries.count)
            insert_in_order(fixer, &neighbours, i, rename_line(fixer, name), false);
        else
            insert_at_end(fixer, rename_line(fixer, name));
    }
}
