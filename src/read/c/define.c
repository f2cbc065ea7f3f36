/* #define and #undef. */
#include "preprocessor.h"

enum { MOST_PARAMETERS = 1024 };

/* The lexer is on the `(`. */
static void read_parameters(Preprocessor *pp, Macro *macro, Lexer *lexer)
{
    macro->is_function_like = true;
    Tokens names = borrow_list(pp);
    Token token = lex(lexer);
    while (lexer_line_continues(lexer) && names.count < MOST_PARAMETERS) {
        bool follows_name = token.kind == TOKEN_IDENTIFIER;
        token = lex(lexer);
        if (token.kind == TOKEN_IDENTIFIER) {
            vec_push(pp->arena, &names, token);
        } else if (token.word == WORD_ELLIPSIS) {
            macro->is_variadic = true;
            if (!follows_name)
                vec_push(pp->arena, &names, made_token(pp, token, TOKEN_IDENTIFIER, "__VA_ARGS__"));
        } else if (token.word != ',') {
            break;
        }
    }
    macro->parameters = NEW_ARRAY(pp->scratch, Name *, names.count);
    vec_each (name, &names)
        macro->parameters[macro->parameter_count++] = name->name;
    return_list(pp, names);
    if (token.word != ')')
        preprocessor_fail(pp, &macro->origin, "cannot parse the parameters of macro %s",
                          macro->name->text);
}

static void read_body(Preprocessor *pp, Macro *macro, Lexer *lexer)
{
    Tokens line = read_line_of(pp, lexer);
    const Token *begin = arena_clone(pp->scratch, line.items, line.count * sizeof(Token));
    macro->body = (TokenRange){begin, begin + line.count};
    macro->unread = NULL;
    return_list(pp, line);
}

TokenRange body_of(Preprocessor *pp, const Macro *macro)
{
    if (macro->unread) {
        const IncludedFile *file = pp->files.items[macro->origin.file];
        Lexer lexer = lexer_start(pp->names, file->source->text, file->index);
        lexer.at = lexer.last_end = macro->unread;
        lexer.line = macro->body_line;
        lexer.at_line_start = false;
        read_body(pp, (Macro *)macro, &lexer);
    }
    return macro->body;
}

static bool same_body(Preprocessor *pp, const Macro *a, const Macro *b)
{
    TokenRange first = body_of(pp, a);
    TokenRange second = body_of(pp, b);
    if (first.end - first.begin != second.end - second.begin ||
        a->is_function_like != b->is_function_like)
        return false;
    for (; first.begin < first.end; first.begin++, second.begin++)
        if (first.begin->name != second.begin->name)
            return false;
    return true;
}

static void record_definition(Preprocessor *pp, Macro *macro, const Macro *older, const Token *hash)
{
    const Lexer *lexer = current_lexer(pp);
    MacroDefinition *record = NEW(pp->arena, MacroDefinition);
    record->name = macro->name->text;
    TokenRange body = body_of(pp, macro);
    record->replacement = tokens_text(pp->arena, body.begin, body.end);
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
    if (older && pp->reading->found.count && !same_body(pp, older, macro))
        note_macro_clash(pp, older, macro);
    bool is_default = !older && region_of(pp, pp->branch.region).is_default;
    uint64_t branches = pp->branch.region && !is_default ? digest_definition(pp, macro) : 0;
    if (older && pp->branch.region) {
        branches += older->branches ? older->branches : digest_definition(pp, older);
        bool doubtful = older->is_doubtful || !same_body(pp, older, macro);
        if (pp->branch.is_unlikely)
            macro = arena_clone(pp->scratch, older, sizeof *older);
        macro->is_doubtful = doubtful;
        macro->first_region = older->first_region;
        macro->last_region = pp->branch.region;
        macro->may_be_undefined = older->may_be_undefined;
        macro->is_expanding = false;
    }
    macro->branches = branches;
    rebind(pp->names, macro->name)->macro = macro;
    if (pp->reading->read_constants && !macro->is_function_like)
        vec_push(pp->arena, &pp->object_macros, macro);
    else if (pp->reading->read_constants)
        vec_push(pp->arena, &pp->function_macros, macro);
}

/* Reads up to the body. */
static Macro *begin_macro(Preprocessor *pp, Token name, Lexer *lexer)
{
    Macro *macro = NEW(pp->scratch, Macro);
    macro->name = name.name;
    macro->origin = name;
    if (*lexer->at == '(')
        read_parameters(pp, macro, lexer);
    return macro;
}

Macro *macro_from_text(Preprocessor *pp, const char *definition)
{
    Lexer lexer = lexer_start(pp->names, definition, 0);
    Macro *macro = begin_macro(pp, lex(&lexer), &lexer);
    read_body(pp, macro, &lexer);
    return macro;
}

void define_macro(Preprocessor *pp, const Token *hash)
{
    Lexer *lexer = current_lexer(pp);
    Token name = lexer_line_continues(lexer) ? lex(lexer) : end_token(pp->names);
    if (name.kind != TOKEN_IDENTIFIER) {
        preprocessor_fail(pp, hash, "#define needs a macro name");
        return;
    }
    Macro *macro = begin_macro(pp, name, lexer);
    macro->unread = lexer->at;
    macro->body_line = lexer->line;
    /* These are all digested, so to skip one first would only be more work. */
    if (wants_digests(pp) && current_file(pp)->source->is_public)
        read_body(pp, macro, lexer);
    else
        lexer_skip_line(lexer);
    macro->origin.flags |= pp->branch.is_beta ? TOKEN_BETA : 0;
    macro->origin.region = pp->branch.region;
    macro->may_be_undefined = pp->branch.region != 0;
    bind_macro(pp, macro, hash);
}

void undefine_macro(Preprocessor *pp)
{
    Tokens line = read_line(pp);
    if (line.count) {
        Binding *binding = rebind(pp->names, line.items[0].name);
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
