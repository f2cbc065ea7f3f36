/* The top level of a translation unit: linkage blocks, namespaces and declarations. */
#include "parser.h"

#include "abicheck/model/spell.h"

enum { LONGEST_EXCERPT = 16 }; /* in tokens */

Location here(const Parser *parser, const Token *token)
{
    return token_location(parser->pp, token);
}

void syntax_error(Parser *parser, const char *expected)
{
    if (!parser->problem) {
        parser->problem = expected;
        parser->problem_at = parser->at;
    }
    parser->at = parser->end;
}

void expect_word(Parser *parser, unsigned word, const char *expected)
{
    if (!accept_word(parser, word))
        syntax_error(parser, expected);
}

bool descend(Parser *parser)
{
    if (parser->depth < LIMIT_NESTING && !parser->pp->failed) {
        parser->depth++;
        return true;
    }
    preprocessor_fail(parser->pp, parser->at, "a declaration nests deeper than the limit of %d",
                      LIMIT_NESTING);
    syntax_error(parser, "less nesting");
    return false;
}

bool is_doubtful_between(const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end; token++)
        if (token->region != begin[-1].region || token->flags & TOKEN_DOUBTFUL)
            return true;
    return false;
}

const char *excerpt(Parser *parser, const Token *begin, const Token *end)
{
    const Token *stop = begin + 1;
    while (stop < end && stop - begin < LONGEST_EXCERPT && stop->word != '{' && stop->word != ';')
        stop++;
    return tokens_text(parser->arena, begin, stop);
}

const Token *skip_unknown_macro(Parser *parser, const Token *name, bool has_arguments)
{
    vec_push(parser->arena, &parser->unknown_macros, name);
    return has_arguments ? token_after_group(name + 1) : name + 1;
}

/* Each once, since an export macro stands before every function. */
static void pass_over_unknown_macros(Parser *parser)
{
    Map seen = {0};
    vec_each (macro, &parser->unknown_macros) {
        const char *name = (*macro)->name->text;
        if (here(parser, *macro).file->is_public && map_add(parser->arena, &seen, name, NULL))
            pass_over(parser->pp, *macro, "%s: an unknown macro", name);
    }
}

Binding *hide_name(Parser *parser, Name *name)
{
    vec_push(parser->arena, &parser->hidden, (SavedBinding){name, name->binding});
    return rebind(&parser->pp->names, name);
}

void reveal_names(Parser *parser, size_t count)
{
    while (parser->hidden.count > count) {
        const SavedBinding *saved = &parser->hidden.items[--parser->hidden.count];
        *rebind(&parser->pp->names, saved->name) = saved->binding;
    }
}

static bool begins_export(const Token *token)
{
    return token->name->marker == MARKER_EXPORT ||
           (token->word == WORD_EXTERN && token[1].kind == TOKEN_STRING) ||
           (token->word == WORD_NAMESPACE && token[-1].word == ')');
}

bool declares_nothing(const Token *start)
{
    if (start->word == WORD_NO_EFFECT)
        start++;
    else if (start->word == WORD_ATTRIBUTE)
        start = token_after_group(start + 1);
    else if (start->word == '[')
        start = token_after_group(start);
    return start->word == ';' || start->word == WORD_STATIC_ASSERT;
}

const Token *declaration_end(const Token *start)
{
    bool ends_at_brace = true;
    bool has_parameters = false;
    const Token *token = start;
    for (; token->kind != TOKEN_END; token = token_after_group(token)) {
        if (token->word == ';')
            return token + 1;
        /* A macro call without a semicolon must not swallow the declaration after it. */
        if (token > start && (token->word == '}' || (has_parameters && begins_export(token))))
            return token;
        has_parameters |= token->word == '(';
        if (token->word == WORD_TEMPLATE && token[1].word == '<' && token_after_angles(token + 1))
            token = token_after_angles(token + 1) - 1;
        else if (token->word == WORD_TYPEDEF || (token->word == '=' && !has_parameters &&
                                                 token > start && token[-1].word != WORD_OPERATOR))
            ends_at_brace = false;
        if (token->word != '{' || !ends_at_brace || !has_parameters)
            continue;
        const Token *after = token_after_group(token);
        if (after->word != ',' && after->word != '{' && after->word != ';' &&
            after->word != WORD_CATCH)
            return after;
    }
    return token;
}

void skip_declaration(Parser *parser, const Token *start, const Token *end)
{
    parser->at = end;
    while (parser->problem && parser->unknown_macros.count &&
           *vec_last(&parser->unknown_macros) >= start)
        parser->unknown_macros.count--;
    if (parser->problem && parser->problem_at > parser->at)
        parser->tokens_reread += (size_t)(parser->problem_at - parser->at);
    if (parser->tokens_reread > LIMIT_TOKENS)
        preprocessor_fail(parser->pp, start,
                          "skipping what cannot be parsed passes the limit of %d tokens",
                          LIMIT_TOKENS);
    parser->problem = NULL;
}

Span span_of(const Token *first, const Token *last)
{
    if (!first || !last || last < first || (first->flags | last->flags) & TOKEN_FROM_MACRO ||
        first->file != last->file)
        return (Span){0};
    return (Span){first->offset, last->offset + last->name->length};
}

bool redefines_in_cxx(Parser *parser, const Token *name)
{
    if (!parser->pp->options.is_cxx || !here(parser, name).file->is_public)
        return false;
    /* A namespace that is opened again does not get its own meaning back. */
    if (!parser->class_depth)
        pass_over(parser->pp, name, "%s: another scope has a type of this name", name->name->text);
    Binding *binding = hide_name(parser, name->name);
    binding->type = binding->tag = NO_TYPE;
    return true;
}

/* Function types are not shared, so two that are alike have different IDs. */
static bool clashes_with_typedef(Parser *parser, const Token *name, TypeId target)
{
    const TypeGraph *graph = parser->types;
    const Type *known = type_at(graph, name->name->binding.type);
    bool is_repeated = !type_is_tagged(type_resolved(graph, target)) &&
                       same_string(spell_type(parser->arena, graph, known->target),
                                   spell_type(parser->arena, graph, target));
    return !is_repeated && note_type_clash(parser->pp, name, known->where);
}

static void declare_typedef(Parser *parser, const Token *name, TypeId target,
                            const Attributes *attributes)
{
    TypeGraph *graph = parser->types;
    Type *known = type_at(graph, name->name->binding.type);
    if (name->name->binding.type && known->where.file) {
        if (type_resolve(graph, name->name->binding.type) == type_resolve(graph, target))
            return;
        /* Undecided branches disagree, so only the name is sure. */
        if (name->region && known->kind == TYPE_TYPEDEF)
            known->target = type_unknown(graph, known->name);
        if (name->region ||
            !(redefines_in_cxx(parser, name) || clashes_with_typedef(parser, name, target)))
            return;
    }
    if (attributes->is_undetermined || name->flags & TOKEN_DOUBTFUL)
        target = type_unknown(graph, name->name->text);
    Location where = here(parser, name);
    rebind(&parser->pp->names, name->name)->type =
        type_add(graph, &(Type){.kind = TYPE_TYPEDEF,
                                .name = name->name->text,
                                .target = target,
                                .align = attributes->align,
                                .where = where,
                                .is_public = where.file->is_public,
                                .is_deprecated = attributes->is_deprecated,
                                .is_beta = (name->flags & TOKEN_BETA) != 0});
}

static bool is_hidden(const Declarator *declarator)
{
    const Attributes *attributes = &declarator->attributes;
    /* A macro that we do not expand may give a visibility of its own. */
    if (attributes->has_visibility || attributes->has_export_macro || attributes->has_unknown_macro)
        return attributes->is_hidden;
    return declarator->name->flags & TOKEN_HIDDEN;
}

static bool names_c_symbol(const Declaration *declaration)
{
    return (declaration->has_c_linkage || declaration->inherits_c_linkage) &&
           !declaration->is_static && !declaration->region;
}

/* An asm label or a visibility on one declaration holds for all that declare the name. */
static void share_symbol_marks(Parser *parser)
{
    vec_each (declaration, &parser->unit->declarations) {
        if (!names_c_symbol(declaration))
            continue;
        const Binding *binding = &name_of_string(&parser->pp->names, declaration->name)->binding;
        declaration->is_hidden |= binding->is_hidden;
        if (binding->link_name)
            declaration->symbol = binding->link_name;
    }
}

static void note_symbol_marks(Parser *parser, Binding *binding, const Declaration *declaration,
                              const Attributes *attributes)
{
    if (attributes->asm_label)
        binding->link_name = attributes->asm_label;
    /* The pragma does not overrule an earlier declaration. */
    binding->is_hidden |= attributes->is_hidden || (declaration->is_hidden && !binding->object);
    parser->pp->has_symbol_marks |= binding->link_name || binding->is_hidden;
}

static Declaration describe(Parser *parser, const Specifiers *specifiers,
                            const Declarator *declarator)
{
    const Token *name = declarator->name;
    const Scope *scope = vec_last(&parser->scopes);
    bool is_function = type_resolved(parser->types, declarator->type)->kind == TYPE_FUNCTION;
    Declaration declaration = {
        .name = name->name->text,
        .symbol =
            declarator->attributes.asm_label ? declarator->attributes.asm_label : name->name->text,
        .type = declarator->type,
        .where = here(parser, name),
        .result = span_of(specifiers->type_start, name - 1),
        .region = name->region,
        .align = declarator->attributes.align,
        .is_function = is_function,
        .is_static = specifiers->is_static || specifiers->is_inline || specifiers->is_constexpr,
        .is_thread_local = specifiers->is_thread_local || declarator->attributes.is_thread_local,
        .is_hidden = is_hidden(declarator),
        .has_c_linkage = specifiers->says_c ||
                         (!specifiers->says_cxx &&
                          (scope->has_c_linkage || (!is_function && !scope->is_namespace))),
        .inherits_c_linkage = name->name->binding.has_c_linkage && !scope->is_namespace,
        .has_export_macro = declarator->attributes.has_export_macro,
        .is_deprecated = declarator->attributes.is_deprecated,
        .is_in_namespace = scope->is_namespace,
        .is_beta = (name->flags & TOKEN_BETA) != 0,
    };
    Span parentheses = span_of(declarator->parameters_open, declarator->parameters_close);
    if (parentheses.end)
        declaration.parameters = (Span){parentheses.begin + 1, parentheses.end - 1};
    Binding *binding = rebind(&parser->pp->names, name->name);
    if (names_c_symbol(&declaration))
        note_symbol_marks(parser, binding, &declaration, &declarator->attributes);
    binding->object = declarator->type;
    binding->has_c_linkage |= declaration.has_c_linkage;
    return declaration;
}

static void parse_initializer(Parser *parser, const Specifiers *specifiers,
                              const Declarator *declarator)
{
    TypeKind kind = type_resolved(parser->types, declarator->type)->kind;
    bool is_constant = specifiers->is_constexpr ||
                       type_qualifiers(parser->types, declarator->type) & QUALIFIER_CONST;
    bool is_number = is_constant &&
                     (kind == TYPE_INTEGER || kind == TYPE_ENUM || kind == TYPE_FLOAT) &&
                     accept_word(parser, '=');
    if (is_number)
        add_constant(parser, declarator->name, parse_constant(parser, ",;"));
    const Token *begin = parser->at;
    parser->at = token_find(parser->at, ",;");
    if (is_number || kind == TYPE_FUNCTION)
        return;
    if (!note_inline_definition(parser, declarator, begin) && is_constant)
        pass_over(parser->pp, declarator->name, "%s: its value is not a plain number",
                  declarator->name->name->text);
}

static void parse_function_body(Parser *parser, Declaration *declaration)
{
    const Token *open = parser->at;
    declaration->is_definition = true;
    parser->at = token_after_group(open->word == WORD_TRY ? open + 1 : open);
    while (open->word == WORD_TRY && accept_word(parser, WORD_CATCH))
        parser->at = token_after_group(token_after_group(parser->at));
    if (parser->at[-1].word != '}' ||
        (parser->at == parser->end && token_find(open + 1, "")->kind == TOKEN_END &&
         open->word == '{')) {
        parser->at = parser->end;
        syntax_error(parser, "`}`");
    } else if (parser->pp->reading->read_bodies) {
        declaration->body =
            read_body(parser, open, type_resolved(parser->types, declaration->type));
    }
}

/* Returns whether a function's body ended the declaration. */
static bool declare_object(Parser *parser, const Token *start, const Specifiers *specifiers,
                           const Declarator *declarator, bool is_first)
{
    Declaration declaration = describe(parser, specifiers, declarator);
    bool has_body =
        declaration.is_function && (parser->at->word == '{' || parser->at->word == WORD_TRY);
    if (has_body) {
        const Token *open = parser->at;
        parse_function_body(parser, &declaration);
        note_inline_definition(parser, declarator, open);
    } else if (parser->at->word == '=' || parser->at->word == '{') {
        declaration.is_definition = true;
        declaration.is_static |= declaration.is_function;
        parse_initializer(parser, specifiers, declarator);
    }
    /* Only a declaration that stands alone can be rewritten. */
    if (is_first && (has_body || parser->at->word == ';'))
        declaration.extent = span_of(start, has_body ? parser->at - 1 : parser->at);
    bool is_system = parser->pp->files.items[declarator->name->file]->is_system;
    if (!parser->problem && !declarator->is_qualified_name && !is_system)
        vec_push(parser->arena, &parser->unit->declarations, declaration);
    return has_body;
}

static void parse_declaration(Parser *parser)
{
    const Token *start = parser->at;
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers);
    bool declares_tag = type_is_tagged(type_resolved(parser->types, specifiers.type));
    if (declares_tag && accept_word(parser, ';'))
        return;
    for (bool is_first = true; is_first || accept_word(parser, ','); is_first = false) {
        const Token *opening = parser->at;
        Declarator declarator;
        parse_declarator(parser, &specifiers, &declarator);
        bool is_macro_call = opening->word == '(' && opening == start + 1 &&
                             parser->at == opening + 3 &&
                             type_at(parser->types, specifiers.type)->kind == TYPE_UNKNOWN;
        if (!declarator.name || is_macro_call) {
            parser->at = parser->problem ? parser->at : opening;
            syntax_error(parser, "a name to declare");
        }
        if (parser->problem || !declarator.name)
            return;
        if (specifiers.is_typedef)
            declare_typedef(parser, declarator.name, declarator.type, &declarator.attributes);
        else if (declare_object(parser, start, &specifiers, &declarator, is_first))
            return;
    }
    expect_word(parser, ';', "`;`");
}

static void parse_using(Parser *parser)
{
    const Token *start = parser->at;
    if (token_is_name(start + 1) && start[2].word == '=') {
        parser->at += 3;
        TypeId target = parse_type_name(parser);
        if (!parser->problem)
            declare_typedef(parser, start + 1, target, &(Attributes){0});
        else
            pass_over(parser->pp, start, "%s: an alias that cannot be parsed", start[1].name->text);
    }
    skip_declaration(parser, start, declaration_end(start));
}

static bool opens_namespace(const Token *keyword)
{
    const Token *token = keyword + 1;
    while (token->kind == TOKEN_IDENTIFIER
               ? token->word != WORD_NAMESPACE
               : token->word == WORD_SCOPE || token->word == '(' || token->word == '[')
        token = token_after_group(token);
    return token->word == '{';
}

static bool parse_scope_opening(Parser *parser)
{
    const Token *token = parser->at;
    Scope scope = *vec_last(&parser->scopes);
    /* Unknown macros may come first, as in `BEGIN_DECLS extern "C" {`. */
    while (token->word == WORD_INLINE ||
           (token_is_name(token) && !token->name->binding.type && looks_like_macro(token)))
        token = token[1].word == '(' ? token_after_group(token + 1) : token + 1;
    scope.origin = token;
    scope.hidden_before = parser->hidden.count;
    const Token *start = parser->at;
    if (token->word == WORD_EXTERN && token[1].kind == TOKEN_STRING && token[2].word == '{') {
        scope.has_c_linkage = token_is(token + 1, "\"C\"");
        parser->at = token + 3;
    } else if (token->word == WORD_NAMESPACE && !token->name->binding.type &&
               opens_namespace(token)) {
        scope.is_namespace = true;
        scope.has_c_linkage &= parser->scopes.count > 1;
        parser->unit->offers_cxx |= here(parser, token).file->is_public;
        parser->at = token_find(token, "{") + 1;
    } else if (token > parser->at && (token->kind == TOKEN_END || token->word == '}') &&
               token[-1].word != ')') {
        parser->at = token;
    } else {
        return false;
    }
    while (start < token) {
        if (start->word == WORD_INLINE)
            start++;
        else
            start = skip_unknown_macro(parser, start, start[1].word == '(');
    }
    if (parser->at != token)
        vec_push(parser->arena, &parser->scopes, scope);
    return true;
}

/* The name that makes an unparsed declaration our business, if there is one. */
static const Token *watched_name_in(const Parser *parser, const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end && token->word != '=' && token->word != '{';
         token = token_after_group(token)) {
        bool is_free_function = token[1].word == '(' && token_is_name(token) &&
                                (token == begin || token[-1].word != WORD_SCOPE);
        if (is_free_function && name_is_watched(parser->pp, token->name))
            return token;
        if (token->word == WORD_EXTERN && token_is(token + 1, "\"C\"") &&
            parser->pp->reading->read_bodies)
            return token;
    }
    return NULL;
}

static void recover(Parser *parser, const Token *start)
{
    const Token *end = declaration_end(start);
    const Scope *scope = vec_last(&parser->scopes);
    bool is_c = scope->has_c_linkage && !scope->is_namespace;
    const Token *culprit = parser->problem_at->kind == TOKEN_END ? start : parser->problem_at;
    bool is_public = here(parser, start).file->is_public;
    bool is_system = parser->pp->files.items[start->file]->is_system;
    const Token *watched = is_system ? NULL : watched_name_in(parser, start, end);
    bool overloads = false;
    for (const Token *token = start; token < end && token->word != '{'; token++)
        overloads |= token->word == WORD_OPERATOR && parser->pp->options.is_cxx;
    if (watched || (is_public && !overloads && (is_c || start->name->marker == MARKER_EXPORT))) {
        bool is_macro = token_is_name(start) && looks_like_macro(start) && !start->name->marker;
        preprocessor_fail(
            parser->pp, culprit,
            "cannot parse the declaration%s%s that starts on line %u: expected %s before %s%s",
            watched && !watched->word ? " of " : "",
            watched && !watched->word ? watched->name->text : "", start->line, parser->problem,
            parser->problem_at->kind == TOKEN_END
                ? "the end of the file"
                : arena_printf(parser->arena, "`%s`", culprit->name->text),
            is_macro
                ? arena_printf(parser->arena,
                               " (if %s is a macro, give its header with -I or its value with -D)",
                               start->name->text)
                : "");
    }
    parser->unit->offers_cxx |= is_public;
    pass_over(parser->pp, start, "`%s`: not a C declaration", excerpt(parser, start, end));
    skip_declaration(parser, start, end);
}

static void parse_external(Parser *parser)
{
    const Token *start = parser->at;
    bool is_keyword = !start->name->binding.type;
    if (start->word == '}' && parser->scopes.count > 1) {
        if (vec_last(&parser->scopes)->origin->word == WORD_NAMESPACE)
            reveal_names(parser, vec_last(&parser->scopes)->hidden_before);
        parser->scopes.count--;
        parser->at++;
    } else if (start->word == '}') {
        if (!start->region && !parser->pp->files.items[start->file]->is_system)
            preprocessor_fail(parser->pp, start, "this `}` closes nothing");
        parser->at++;
    } else if (start->word == WORD_USING && is_keyword) {
        parse_using(parser);
    } else if (declares_nothing(start)) {
        parser->at = declaration_end(start);
    } else if (start->word == WORD_ASM || (start->word == WORD_TEMPLATE && is_keyword)) {
        parser->at = declaration_end(start);
        pass_over(parser->pp, start, "`%s`: not a C declaration",
                  excerpt(parser, start, parser->at));
    } else if (!parse_scope_opening(parser)) {
        parse_declaration(parser);
        if (parser->problem)
            recover(parser, start);
    }
}

void parse_unit(Parser *parser)
{
    vec_push(parser->arena, &parser->scopes, (Scope){.has_c_linkage = !parser->pp->options.is_cxx});
    while (parser->at->kind != TOKEN_END && !parser->pp->failed) {
        const Token *start = parser->at;
        parse_external(parser);
        if (parser->types->too_deep)
            preprocessor_fail(parser->pp, start, "a type nests deeper than the limit of %d",
                              LIMIT_TYPE_DEPTH);
    }
    pass_over_unknown_macros(parser);
    if (parser->pp->has_symbol_marks)
        share_symbol_marks(parser);
    const Token *unclosed = vec_last(&parser->scopes)->origin;
    if (unclosed && !unclosed->region)
        preprocessor_fail(parser->pp, unclosed, "the `{` of this %s is never closed",
                          unclosed->word == WORD_EXTERN ? "linkage block" : "namespace");
}
