/* The values that public macros and `const` variables give to names, each in one spelling. */
#include "cxx/cxx.h"
#include "parser.h"

#include "abicheck/base/limits.h"

#include <string.h>

/* In a chain of macros each uses all before it, so without limits the work would be quadratic. */
enum { MOST_USES = 16, MOST_WORK_REPEATED = 1024 };

/* Of literals that are joined, one wide one makes all wide. `u8` changes no byte. */
static const char *string_text(const Parser *parser, const Token *begin, const Token *end)
{
    const char *prefix = "";
    for (const Token *token = begin;
         token < end && !*prefix && !parser->pp->options.ignores_constant_types; token++)
        prefix = wide_prefix(token->name->text);
    Characters characters = {0};
    for (const Token *token = begin; token < end; token++)
        literal_characters(parser->arena, &characters, token->name->text);
    Text text = {.arena = parser->arena};
    text_printf(&text, "%s\"", prefix);
    vec_each (character, &characters) {
        uint32_t code = *prefix ? *character : *character & UINT8_MAX;
        if (code >= ' ' && code <= '~' && code != '"' && code != '\\')
            text_add_char(&text, (char)code);
        else if (code <= UINT8_MAX)
            text_printf(&text, "\\%03o", code);
        else
            text_printf(&text, "\\U%08x", code);
    }
    text_add_char(&text, '"');
    return text.data;
}

static void push_constant(Parser *parser, const Token *name, const char *value)
{
    vec_push(parser->arena, &parser->unit->constants,
             (Constant){.name = name->name->text,
                        .value = value,
                        .where = here(parser, name),
                        .is_beta = (name->flags & TOKEN_BETA) != 0});
}

/* The specializations of a template would all give their constants one name, so they have none. */
static bool is_specialized(const Parser *parser)
{
    const Class *class = current_class(parser);
    const char *name = class ? type_at(parser->types, class->id)->name : NULL;
    return !name || strchr(name, '<');
}

/* `value` is NULL if it is unknown. */
static void record_variable(Parser *parser, const Token *name, const char *value)
{
    Location where = here(parser, name);
    bool depends_on_arguments = parser->scope->is_template && !value;
    if (!parser->pp->reading->read_constants || !where.file->is_public || depends_on_arguments ||
        parser->scope->specializes)
        return;
    Constant constant = {.name = qualify(parser, parser->scope, name->name->text),
                         .value = value,
                         .where = where,
                         .is_beta = (name->flags & TOKEN_BETA) != 0};
    if (is_private_here(parser))
        note_private_constant(parser, current_class(parser), name->name->text, constant);
    else if (!parser->scope->is_template || !is_specialized(parser))
        vec_push(parser->arena, &parser->unit->constants, constant);
}

void add_constant(Parser *parser, const Token *name, Value value)
{
    declare_in(parser, home_scope(parser), name->name)->value =
        arena_clone(parser->arena, &value, sizeof value);
    record_variable(parser, name, number_text(parser->arena, value));
}

bool parse_string_constant(Parser *parser, const Token *name)
{
    const Token *begin = parser->at + 1;
    const Token *end = begin;
    while (end->kind == TOKEN_STRING)
        end++;
    if (parser->at->word != '=' || end == begin || end->word != ';')
        return false;
    record_variable(parser, name,
                    is_doubtful_between(begin, end) ? NULL : string_text(parser, begin, end));
    parser->at = end;
    return true;
}

/* The system's macros are left out, since they differ from one machine to the next. */
static Strings macros_used(Parser *parser, const Macro *macro)
{
    Strings names = {0};
    vec_each (used, &parser->pp->invoked) {
        const char *name = (*used)->name->text;
        if (*used != macro && names.count < MOST_USES &&
            is_in_public_file(parser, &(*used)->origin) && !strings_contain(&names, name))
            vec_push(parser->arena, &names, name);
    }
    strings_sort(&names);
    return names;
}

/* From now on the macro expands to a name for its value, so a chain of them takes linear time. */
static void fold_macro(Parser *parser, const Macro *macro, Value value)
{
    Preprocessor *pp = parser->pp;
    Macro *folded = arena_clone(parser->arena, macro, sizeof *macro);
    Token name = made_token(pp, macro->origin, TOKEN_IDENTIFIER,
                            arena_concat(parser->arena, "value of ", macro->name->text));
    rebind(pp->names, name.name)->value = arena_clone(parser->arena, &value, sizeof value);
    const Token *body = arena_clone(parser->arena, &name, sizeof name);
    folded->body = (TokenRange){body, body + 1};
    folded->unread = NULL;
    vec_push(parser->arena, &parser->unfolded, (SavedBinding){macro->name, macro->name->binding});
    macro->name->binding.macro = folded;
}

static void collect_macro(Parser *parser, const Macro *macro, const Token *begin, const Token *end)
{
    bool is_one_operand = token_after_group(begin) == end;
    strip_parentheses(&begin, &end);
    const Token *token = begin;
    bool doubtful = macro->is_doubtful;
    for (; token < end && token->kind == TOKEN_STRING; token++)
        doubtful |= (token->flags & TOKEN_DOUBTFUL) != 0;
    Value value = {0};
    size_t count = parser->unit->constants.count;
    parser->at = begin;
    if (token == end)
        push_constant(parser, &macro->origin, doubtful ? NULL : string_text(parser, begin, end));
    else if (try_constant(parser, &value) == end) {
        push_constant(parser, &macro->origin, number_text(parser->arena, value));
        if (is_one_operand && value.is_certain && parser->pp->work > MOST_WORK_REPEATED)
            fold_macro(parser, macro, value);
    } else
        note_object_macro(parser, macro, begin, end);
    bool is_constant = parser->unit->constants.count > count;
    if (is_constant)
        vec_last(&parser->unit->constants)->uses = macros_used(parser, macro);
    if (begin < end && map_has(&parser->deprecation_texts, begin->name->text))
        map_add(parser->arena, &parser->unit->code_uses.names[CODE_WARNS_WITH], macro->name->text,
                NULL);
    if (is_constant && !vec_last(&parser->unit->constants)->value)
        add_residue(parser, begin, end);
    if (parser->residues.count)
        take_skipped_text(parser, NULL);
    merge_residues(parser, 0);
    claim_residues(parser, 0, DIGEST_OF_CONSTANT, macro->name->text);
}

void collect_macro_constants(Parser *parser)
{
    Preprocessor *pp = parser->pp;
    note_function_macros(parser);
    vec_each (entry, &pp->object_macros) {
        const Macro *macro = *entry;
        const IncludedFile *file = pp->files.items[macro->origin.file];
        if (!file->source->is_public || macro->name->binding.macro != macro ||
            file->guard == macro->name || macro->name->marker)
            continue;
        TokenRange body = body_of(pp, macro);
        if (body.begin == body.end)
            continue;
        pp->invoked.count = pp->residues.count = parser->residues.count = parser->residues_taken =
            0;
        Tokens tokens = expand_list(pp, &macro->origin, 1);
        bool is_limit = is_past_budget(pp);
        if (pp->failed && is_limit)
            return;
        /* A macro that cannot expand by itself is no constant, and no error either. */
        bool expands = !pp->failed && tokens.count;
        pp->failed = false;
        *pp->error = (Error){0};
        vec_push(pp->arena, &tokens, end_token(pp->names));
        parser->end = vec_last(&tokens);
        if (expands)
            collect_macro(parser, macro, tokens.items, parser->end);
        if (pp->failed)
            return;
        return_list(pp, tokens);
    }
    vec_each (saved, &parser->unfolded)
        saved->name->binding = saved->binding;
}
