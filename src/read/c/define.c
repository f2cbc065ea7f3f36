/* #define and #undef. */
#include "preprocessor.h"

enum { MOST_PARAMETERS = 1024 };

/* Returns the index of the body's first token. */
static size_t read_parameters(Preprocessor *pp, Macro *macro, const Tokens *line)
{
    macro->is_function_like = true;
    VEC(Name *) parameters = {0};
    size_t at = 2;
    for (; at < line->count && line->items[at].word != ')' && parameters.count < MOST_PARAMETERS;
         at++) {
        const Token *token = &line->items[at];
        if (token->kind == TOKEN_IDENTIFIER) {
            vec_push(pp->scratch, &parameters, token->name);
        } else if (token->word == WORD_ELLIPSIS) {
            macro->is_variadic = true;
            if (token[-1].kind != TOKEN_IDENTIFIER)
                vec_push(pp->scratch, &parameters, name_of_string(&pp->names, "__VA_ARGS__"));
        } else if (token->word != ',') {
            break;
        }
    }
    macro->parameters = parameters.items;
    macro->parameter_count = (uint32_t)parameters.count;
    if (at < line->count && line->items[at].word == ')')
        return at + 1;
    preprocessor_fail(pp, line->items, "cannot parse the parameters of macro %s",
                      macro->name->text);
    return line->count;
}

static bool same_body(const Macro *a, const Macro *b)
{
    if (a->body_count != b->body_count || a->is_function_like != b->is_function_like)
        return false;
    for (uint32_t i = 0; i < a->body_count; i++)
        if (a->body[i].name != b->body[i].name)
            return false;
    return true;
}

static void record_definition(Preprocessor *pp, Macro *macro, const Macro *older, const Token *hash)
{
    const Lexer *lexer = current_lexer(pp);
    MacroDefinition *record = NEW(pp->arena, MacroDefinition);
    record->name = macro->name->text;
    record->replacement = tokens_text(pp->arena, macro->body, macro->body + macro->body_count);
    record->where = token_location(pp, &macro->origin);
    record->extent =
        (Span){hash->offset, (uint32_t)(lexer->at - lexer->text) - (lexer->at[-1] == '\r')};
    record->is_function_like = macro->is_function_like;
    record->is_conditional = macro->may_be_undefined;
    if (older && older->record && !older->may_be_undefined && !macro->may_be_undefined)
        older->record->replaced_at = record->where;
    macro->record = record;
    vec_push(pp->arena, &pp->unit->macros, record);
}

static void bind_macro(Preprocessor *pp, Macro *macro, const Token *hash)
{
    Macro *older = macro->name->binding.macro;
    macro->first_region = macro->last_region = macro->origin.region;
    if (name_is_watched(pp, macro->name))
        record_definition(pp, macro, older, hash);
    if (older && pp->reading->found.count && !same_body(older, macro))
        note_macro_clash(pp, older, macro);
    bool is_default = !older && region_of(pp, pp->branch.region).is_default;
    uint64_t branches = pp->branch.region && !is_default ? digest_definition(pp, macro) : 0;
    if (older && pp->branch.region) {
        branches += older->branches ? older->branches : digest_definition(pp, older);
        bool doubtful = older->is_doubtful || !same_body(older, macro);
        if (pp->branch.is_unlikely)
            macro = arena_clone(pp->scratch, older, sizeof *older);
        macro->is_doubtful = doubtful;
        macro->first_region = older->first_region;
        macro->last_region = pp->branch.region;
        macro->may_be_undefined = older->may_be_undefined;
        macro->is_expanding = false;
    }
    macro->branches = branches;
    rebind(&pp->names, macro->name)->macro = macro;
    if (pp->reading->read_constants && !macro->is_function_like)
        vec_push(pp->arena, &pp->object_macros, macro);
    else if (pp->reading->read_constants)
        vec_push(pp->arena, &pp->function_macros, macro);
}

static Macro *macro_from_line(Preprocessor *pp, const Tokens *line)
{
    Macro *macro = NEW(pp->scratch, Macro);
    macro->name = line->items[0].name;
    macro->origin = line->items[0];
    bool has_parameters = line->count > 1 && line->items[1].word == '(' &&
                          !(line->items[1].flags & TOKEN_AFTER_SPACE);
    size_t first = has_parameters ? read_parameters(pp, macro, line) : 1;
    macro->body_count = (uint32_t)(line->count - first);
    macro->body = arena_clone(pp->scratch, line->items + first, macro->body_count * sizeof(Token));
    return macro;
}

Macro *macro_from_text(Preprocessor *pp, const char *definition)
{
    Lexer lexer = lexer_start(&pp->names, definition, 0);
    Tokens line = {0};
    vec_push(pp->arena, &line, lex(&lexer));
    lex_line(&lexer, &line);
    return macro_from_line(pp, &line);
}

void define_macro(Preprocessor *pp, const Token *hash)
{
    Tokens line = read_line(pp);
    if (!line.count || line.items[0].kind != TOKEN_IDENTIFIER) {
        preprocessor_fail(pp, hash, "#define needs a macro name");
        return;
    }
    Macro *macro = macro_from_line(pp, &line);
    macro->origin.flags |= pp->branch.is_beta ? TOKEN_BETA : 0;
    macro->origin.region = pp->branch.region;
    macro->may_be_undefined = pp->branch.region != 0;
    return_list(pp, line);
    bind_macro(pp, macro, hash);
}

void undefine_macro(Preprocessor *pp)
{
    Tokens line = read_line(pp);
    if (line.count) {
        Binding *binding = rebind(&pp->names, line.items[0].name);
        Macro *older = binding->macro;
        if (older && pp->branch.is_unlikely) {
            binding->macro = arena_clone(pp->scratch, older, sizeof *older);
            binding->macro->may_be_undefined = true;
            binding->macro->is_expanding = false;
        } else {
            binding->macro = NULL;
            binding->is_surely_undefined |= !pp->branch.region;
            if (older && older->record)
                older->record->undone_at = token_location(pp, line.items);
        }
    }
    return_list(pp, line);
}
