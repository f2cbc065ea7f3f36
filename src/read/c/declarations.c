/* declaration: specifiers (declarator initializer? ("," declarator initializer?)* ";" | declarator
 * body)
 *
 * Outside a class, each declarator becomes a typedef, a Declaration, or a symbol of the C++
 * outline. */
#include "cxx/cxx.h"

#include "abicheck/model/spell.h"

/* Function types are not shared, so two that are alike have different IDs. */
static bool clashes_with_typedef(Parser *parser, const Token *name, const Type *known,
                                 TypeId target)
{
    const TypeGraph *graph = parser->types;
    bool is_repeated = !type_is_tagged(type_resolved(graph, target)) &&
                       same_string(spell_type(parser->arena, graph, known->target),
                                   spell_type(parser->arena, graph, target));
    return !is_repeated && note_clash(parser->pp, name, known->where.file);
}

void declare_typedef(Parser *parser, const Token *name, TypeId target, const Attributes *attributes)
{
    TypeGraph *graph = parser->types;
    NameScope *scope = home_scope(parser);
    TypeId earlier = binding_in(scope, name->name)->type;
    Type *known = type_at(graph, earlier);
    const char *full_name = qualify(parser, scope, name->name->text);
    if (!scope->is_template)
        note_alternative(parser, full_name, (Alternative){name, DIGEST_OF_TYPE, target});
    if (earlier && known->where.file) {
        if (type_resolve(graph, earlier) == type_resolve(graph, target))
            return;
        /* Undecided branches disagree, so only the name is sure. */
        if (name->region && known->kind == TYPE_TYPEDEF)
            known->target = type_unknown(graph, known->name);
        if (name->region || !clashes_with_typedef(parser, name, known, target))
            return;
    }
    if (attributes->is_undetermined || name->flags & TOKEN_DOUBTFUL) {
        const char *spelling = spell_resolved(parser->arena, graph, target);
        add_noted_residue(parser, digest_word(EMPTY_DIGEST, spelling), spelling, name);
        target = type_unknown(graph, full_name);
    }
    Location where = here(parser, name);
    /* Each instance of a template has its own, under another name. */
    if (!scope->is_template)
        target = type_add(graph, &(Type){.kind = TYPE_TYPEDEF,
                                         .name = full_name,
                                         .target = target,
                                         .align = attributes->align,
                                         .where = where,
                                         .visibility = public_if(where.file->is_public),
                                         .is_private = is_private_here(parser),
                                         .is_deprecated = attributes->is_deprecated,
                                         .is_beta = (name->flags & TOKEN_BETA) != 0});
    declare_in(parser, scope, name->name)->type = target;
}

bool is_hidden(const Declarator *declarator)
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

void share_symbol_marks(Parser *parser)
{
    vec_each (declaration, &parser->unit->declarations) {
        if (!names_c_symbol(declaration))
            continue;
        const Binding *binding = &name_of_string(parser->pp->names, declaration->name)->binding;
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
    bool is_function = declares_function(parser, declarator);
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
        .is_inline_variable = !is_function && specifiers->is_inline,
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
    Binding *binding = rebind(parser->pp->names, name->name);
    if (names_c_symbol(&declaration))
        note_symbol_marks(parser, binding, &declaration, &declarator->attributes);
    binding->has_c_linkage |= declaration.has_c_linkage;
    declare_in(parser, home_scope(parser), name->name)->object = declarator->type;
    return declaration;
}

/* Where the type's size is unknown or above 64 bits, the initializer's value is the best there is.
 */
static Value as_declared(const Parser *parser, TypeId type, Value value)
{
    Value converted = value_cast(parser, type, value);
    return converted.is_certain && !parser->pp->options.ignores_constant_types ? converted : value;
}

/* `= 4`, `{4}` or `= {4}`. With `auto`, the value has to show that it is a number. */
static bool parse_number_initializer(Parser *parser, const Declarator *declarator)
{
    const Token *begin = parser->at;
    const Type *type = type_resolved(parser->types, declarator->type);
    bool is_deduced = type->kind == TYPE_UNKNOWN && same_string(type->name, "auto");
    if (type->kind != TYPE_INTEGER && type->kind != TYPE_ENUM && type->kind != TYPE_FLOAT &&
        !is_deduced)
        return false;
    accept_word(parser, '=');
    bool is_braced = accept_word(parser, '{');
    Value value = is_braced && parser->at->word == '}' ? integer_value(0, 4, false)
                                                       : parse_constant(parser, ",;");
    if (parser->problem)
        return true;
    parser->at = token_after_expression(parser, begin, ",;");
    if (is_deduced && !value.is_certain)
        return false;
    size_t first = parser->residues.count;
    if (!value.is_certain)
        add_residue(parser, begin + (begin->word == '='), parser->at);
    take_skipped_text(parser, parser->at);
    claim_residues(parser, first, DIGEST_OF_CONSTANT,
                   qualify(parser, parser->scope, declarator->own_name));
    add_constant(parser, declarator->name, as_declared(parser, declarator->type, value));
    return true;
}

void parse_initializer(Parser *parser, const Specifiers *specifiers, const Declarator *declarator)
{
    const Token *begin = parser->at;
    bool is_constant = specifiers->is_constexpr ||
                       type_qualifiers(parser->types, declarator->type) & QUALIFIER_CONST;
    if (specifiers->is_constexpr && parser->pp->options.is_cxx &&
        parse_string_constant(parser, declarator->name))
        return;
    if (is_constant && parse_number_initializer(parser, declarator))
        return;
    parser->at = token_after_expression(parser, begin, ",;");
    if (declares_function(parser, declarator) || is_private_here(parser))
        return;
    if (!note_inline_definition(parser, qualify(parser, parser->scope, declarator->own_name),
                                declarator, begin) &&
        is_constant)
        pass_over(parser->pp, declarator->name, "%s: its value is not a plain number",
                  declarator->own_name);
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

static bool starts_initializer(const Token *token)
{
    return token->word == '=' || token->word == '{' || token->word == '(';
}

/* An operator, a template or a member, which no C code could name. Returns whether a function's
 * body ended the declaration. */
static bool declare_cxx_object(Parser *parser, const Specifiers *specifiers,
                               const Declarator *declarator)
{
    const Token *begin = parser->at;
    Ending ending = ENDING_NONE;
    bool is_function = declares_function(parser, declarator);
    if (is_function) {
        ending = parse_ending(parser);
        if (ending == ENDING_BODY && !declarator->is_qualified_name)
            note_formula(parser, specifiers, declarator, begin);
    } else if (starts_initializer(begin)) {
        parser->at = token_after_expression(parser, begin, ",;");
        ending = ENDING_BODY;
    }
    /* A variable outside its class, or a template of one, is defined by being named. */
    if (!is_function && declarator->is_qualified_name && !parser->scope->specializes)
        ending = ENDING_BODY;
    if (!parser->problem)
        outline_symbol(parser, specifiers, declarator, begin, ending);
    return is_function && ending == ENDING_BODY;
}

/* Returns whether a function's body ended the declaration. */
static bool declare_object(Parser *parser, const Token *start, const Specifiers *specifiers,
                           const Declarator *declarator, bool is_first)
{
    bool is_operator = declarator->name->word == WORD_OPERATOR && parser->pp->options.is_cxx;
    if (is_operator || declarator->written_name || parser->scope != home_scope(parser))
        return declare_cxx_object(parser, specifiers, declarator);
    const Token *begin = parser->at;
    Declaration declaration = describe(parser, specifiers, declarator);
    bool is_outlined = parser->unit->outline.is_read && !declaration.has_c_linkage &&
                       !declaration.inherits_c_linkage && !specifiers->is_static &&
                       !parser->scope->is_internal;
    bool has_body =
        declaration.is_function && (parser->at->word == '{' || parser->at->word == WORD_TRY);
    if (has_body) {
        parse_function_body(parser, &declaration);
        note_formula(parser, specifiers, declarator, begin);
        if (!is_outlined)
            note_inline_definition(parser, qualify(parser, parser->scope, declarator->own_name),
                                   declarator, begin);
    } else if (starts_initializer(parser->at)) {
        declaration.is_definition = true;
        declaration.is_static |= declaration.is_function;
        parse_initializer(parser, specifiers, declarator);
    }
    /* Only a declaration that stands alone can be rewritten. */
    if (is_first && (has_body || parser->at->word == ';'))
        declaration.extent = span_of(start, has_body ? parser->at - 1 : parser->at);
    bool is_system = is_in_system_file(parser, declarator->name);
    if (is_outlined && !parser->problem)
        outline_symbol(parser, specifiers, declarator, begin,
                       parser->at == begin ? ENDING_NONE : ENDING_BODY);
    /* Such a variable is mangled after all if its type has an ABI tag, as `std::string` does. */
    else if (!declaration.is_function && specifiers->is_extern && !declaration.is_in_namespace)
        note_unread(parser, declarator->name, declarator->name + 1);
    else if (has_body)
        note_client_code(parser, (ClientCode){.begin = begin});
    if (!declaration.is_static && !is_outlined && !has_body)
        note_alternative(parser, declaration.symbol,
                         (Alternative){declarator->name, DIGEST_OF_SYMBOL, declaration.type});
    if (!parser->problem && !is_system)
        vec_push(parser->arena, &parser->unit->declarations, declaration);
    return has_body;
}

/* Box(const char *) -> Box<std::string>; */
static bool is_deduction_guide(const Parser *parser, const Token *start)
{
    const Token *name = start + (start->word == WORD_EXPLICIT);
    return parser->pp->options.is_cxx && token_is_name(name) && name[1].word == '(' &&
           token_after_group(name + 1)->word == WORD_ARROW;
}

/* A function with C++ linkage may be overloaded, so its name does not say which is meant. */
static void record_declared(Parser *parser, size_t first, const Specifiers *specifiers,
                            const Declarator *declarator)
{
    if (parser->residues.count == first)
        return;
    const char *name = qualify(parser, parser->scope, declarator->own_name);
    if (specifiers->is_typedef)
        record_residues(parser, first, DIGEST_OF_TYPE, name);
    else if (declarator->name->name->binding.has_c_linkage && !specifiers->is_static)
        record_residues(parser, first, DIGEST_OF_SYMBOL, declarator->own_name);
    else if (!specifiers->is_static && !specifiers->is_inline && !parser->scope->is_template)
        record_residues(parser, first, DIGEST_OF_TEXT, name);
}

void parse_declaration(Parser *parser)
{
    size_t first_residue = parser->residues.count;
    const Token *start = parser->at;
    if (is_deduction_guide(parser, start)) {
        parser->at = declaration_end(start);
        return;
    }
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers);
    bool declares_tag = type_is_tagged(type_resolved(parser->types, specifiers.type));
    if (declares_tag && accept_word(parser, ';')) {
        take_skipped_text(parser, parser->at);
        claim_residues(parser, first_residue, DIGEST_OF_TYPE,
                       type_resolved(parser->types, specifiers.type)->name);
        return;
    }
    take_skipped_text(parser, parser->at);
    size_t shared_residues = parser->residues.count;
    NameScope *scope = parser->scope;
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
        take_skipped_text(parser, parser->at + (parser->at->word == ';'));
        if (specifiers.is_typedef)
            declare_typedef(parser, declarator.name, declarator.type, &declarator.attributes);
        else if (declare_object(parser, start, &specifiers, &declarator, is_first))
            return;
        record_declared(parser, first_residue, &specifiers, &declarator);
        parser->residues.count = shared_residues;
        parser->scope = scope;
    }
    expect_word(parser, ';', "`;`");
}
