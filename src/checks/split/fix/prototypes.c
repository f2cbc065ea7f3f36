/* Writes a prototype with the public header's words and a neighbour's line breaks. */
#include "fixer.h"

#include "abicheck/model/spell.h"
#include "abicheck/read/c/one_line.h"

#include <string.h>

const char *parameter_name(Arena *arena, const Type *function, uint32_t index)
{
    return function->members[index].name ? function->members[index].name
                                         : arena_printf(arena, "argument%u", index + 1);
}

bool is_rewritable(const Fixer *fixer, const Declaration *declaration)
{
    return declaration->where.file == fixer->input->file && declaration->extent.end &&
           declaration->result.end && declaration->parameters.end &&
           declaration->result.begin >= declaration->extent.begin &&
           declaration->result.end <= declaration->where.offset &&
           declaration->where.offset + strlen(declaration->name) < declaration->parameters.begin &&
           declaration->parameters.end < declaration->extent.end &&
           !strchr(span_text(fixer->arena, fixer->input->file, declaration->extent), '#');
}

/* On the parameter itself `const` means nothing to a caller, and linters refuse it in a
 * declaration. Behind a typedef of an array it belongs to the element, and stays. */
static const char *without_own_const(Fixer *fixer, const Member *parameter, const char *text)
{
    size_t end = strcspn(text, "=");
    const char *from = text;
    if (strcspn(text, "([<&") < end)
        return text;
    for (size_t i = 0; i < end; i++)
        if (text[i] == '*')
            from = text + i + 1;
    if (from == text && type_at(fixer->sources->types, parameter->type)->kind == TYPE_POINTER)
        return text;
    for (const char *word = from; (word = strstr(word, "const")) && word < text + end; word++) {
        const char *after = word + strlen("const");
        if ((word > text && is_word_char(word[-1])) || is_word_char(*after))
            continue;
        size_t kept = (size_t)(word - text);
        if (*after == ' ')
            after++;
        else if (kept && word[-1] == ' ')
            kept--;
        return arena_printf(fixer->arena, "%.*s%s", (int)kept, text, after);
    }
    return text;
}

static Strings parameter_texts(Fixer *fixer, const Declaration *original, bool for_definition)
{
    const TypeGraph *types = fixer->sources->types;
    const Type *function = type_resolved(types, original->type);
    const char *list = span_text(fixer->arena, original->where.file, original->parameters);
    bool has_directive = strchr(list, '#') != NULL;
    Strings texts = {0};
    for (uint32_t i = 0; i < function->member_count; i++) {
        const Member *member = &function->members[i];
        bool is_written = member->where.file == original->where.file &&
                          member->where.offset >= original->parameters.begin &&
                          member->where.offset < original->parameters.end && !has_directive &&
                          (member->name || !for_definition);
        const char *name =
            for_definition ? parameter_name(fixer->arena, function, i) : member->name;
        if (!is_written) {
            vec_push(fixer->arena, &texts,
                     spell_declaration(fixer->arena, types, member->type, name));
            continue;
        }
        const char *text =
            code_on_one_line(fixer->arena, list + member->where.offset - original->parameters.begin,
                             for_definition ? ",=" : ",");
        vec_push(fixer->arena, &texts,
                 for_definition ? text : without_own_const(fixer, member, text));
    }
    if (function->is_variadic || (!function->member_count && strstr(list, "void")))
        vec_push(fixer->arena, &texts, function->is_variadic ? "..." : "void");
    return texts;
}

static const char *result_text(Fixer *fixer, const Declaration *original)
{
    const char *macro = fixer->sources->manifest->headers.export_macro;
    const char *written = code_on_one_line(
        fixer->arena, span_text(fixer->arena, original->where.file, original->result), "");
    if (written[0] && !strpbrk(written, "(\"") && !(macro && strstr(written, macro)))
        return written;
    return spell_type(fixer->arena, fixer->sources->types,
                      type_resolved(fixer->sources->types, original->type)->target);
}

static size_t column_at_end(const char *text)
{
    const char *newline = strrchr(text, '\n');
    return strlen(newline ? newline + 1 : text);
}

/* What the model puts between two parameters, or a line break if the line would be too long. */
static const char *separator_like(Fixer *fixer, const Declaration *model, const char *head,
                                  const Strings *parameters)
{
    const Type *function = type_resolved(fixer->sources->types, model->type);
    Location second = function->member_count > 1 ? function->members[1].where : (Location){0};
    uint32_t column = location_column(second);
    bool breaks = column && second.line > function->members[0].where.line;
    if (breaks && column != location_column(function->members[0].where))
        return arena_printf(fixer->arena, ",%s%s", fixer->newline,
                            span_text(fixer->arena, second.file,
                                      (Span){second.offset - column + 1, second.offset}));
    if (column_at_end(head) + strlen(strings_join(fixer->arena, parameters, ", ")) + 2 <=
        LINE_WIDTH)
        return ", ";
    return arena_printf(fixer->arena, ",%s%*s", fixer->newline, (int)column_at_end(head), "");
}

const char *prototype_like(Fixer *fixer, const Declaration *model, const Declaration *original,
                           const char *name)
{
    Arena *arena = fixer->arena;
    const SourceFile *file = fixer->input->file;
    const char *result = result_text(fixer, original);
    const char *gap = span_text(arena, file, (Span){model->result.end, model->where.offset});
    uint32_t first = model->parameters.begin +
                     (uint32_t)strspn(fixer->text + model->parameters.begin, " \t\r\n");
    const char *head = arena_printf(
        arena, "%s%s%s%s%s",
        span_text(arena, file, (Span){model->extent.begin, model->result.begin}), result,
        gap[0] || ends_with(result, "*") ? gap : " ", name,
        span_text(arena, file, (Span){model->where.offset + (uint32_t)strlen(model->name), first}));
    Strings parameters = parameter_texts(fixer, original, model->is_definition);
    return arena_printf(
        arena, "%s%s", head,
        strings_join(arena, &parameters, separator_like(fixer, model, head, &parameters)));
}

const char *plain_prototype(Fixer *fixer, const Declaration *original, const char *name,
                            bool for_definition)
{
    const char *macro = fixer->sources->manifest->headers.export_macro;
    const char *result = result_text(fixer, original);
    Strings parameters = parameter_texts(fixer, original, for_definition);
    return arena_concat(fixer->arena, needs_linkage_words(fixer) ? "extern \"C\" " : "",
                        macro && !for_definition ? arena_concat(fixer->arena, macro, " ") : "",
                        result, ends_with(result, "*") ? "" : " ", name, "(",
                        strings_join(fixer->arena, &parameters, ", "), ")");
}
