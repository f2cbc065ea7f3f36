/* Namespaces, and the declarations that carry a name from one scope into another. */
#include "cxx.h"

#include "abicheck/base/limits.h"

static bool may_nest(Parser *parser)
{
    unsigned depth = 0;
    for (const NameScope *scope = parser->scope; scope->parent; scope = scope->parent)
        depth++;
    if (depth >= LIMIT_NESTING)
        preprocessor_fail(parser->pp, parser->at, "namespaces nest deeper than the limit of %d",
                          LIMIT_NESTING);
    return depth < LIMIT_NESTING;
}

static void enter_named(Parser *parser, const Token *name, bool is_inline)
{
    NameScope *outer = parser->scope;
    if (!may_nest(parser))
        return;
    NameScope *scope = binding_in(outer, name->name)->scope;
    if (!scope) {
        scope = scope_new(parser, outer, name->name->text);
        declare_in(parser, outer, name->name)->scope = scope;
        if (is_inline)
            nominate(parser, outer, scope);
    }
    map_add(parser->arena, &parser->unit->outline.namespaces, scope->name, NULL);
    parser->scope = scope;
}

static void enter_unnamed(Parser *parser)
{
    if (!may_nest(parser))
        return;
    NameScope *scope = scope_new(parser, parser->scope, "(anonymous namespace)");
    scope->is_internal = true;
    nominate(parser, parser->scope, scope);
    parser->scope = scope;
}

/* name ("::" "inline"? name)*, among attributes and macros that were not expanded. */
void open_namespace(Parser *parser, const Token *token, bool is_inline)
{
    const NameScope *outer = parser->scope;
    bool expects_name = true;
    for (; token->word != '{' && token->kind != TOKEN_END; token = token_after_group(token)) {
        if (expects_name && token_is_name(token) && token[1].word != '(') {
            enter_named(parser, token, is_inline || token[-1].word == WORD_INLINE);
            expects_name = false;
        }
        expects_name |= token->word == WORD_SCOPE;
    }
    if (parser->scope == outer)
        enter_unnamed(parser);
}

/* using NAME attributes? = TYPE; */
static void parse_alias(Parser *parser, const Token *name, const Token *equals)
{
    size_t first_residue = parser->residues.count;
    Attributes attributes = {0};
    parser->at = name + 1;
    parse_attributes(parser, &attributes);
    parser->at = equals + 1;
    TypeId target = apply_type_attributes(parser, parse_type_name(parser), &attributes);
    if (parser->problem) {
        skip_declaration(parser, name, declaration_end(name));
        add_residue(parser, equals + 1, parser->at);
        pass_over(parser->pp, name, "%s: an alias that cannot be parsed", name->name->text);
        target = type_unknown(parser->types, qualify(parser, parser->scope, name->name->text));
    }
    declare_typedef(parser, name, target, &attributes);
    take_skipped_text(parser, parser->at);
    claim_residues(parser, first_residue, DIGEST_OF_TYPE,
                   qualify(parser, parser->scope, name->name->text));
}

/* using A::B; In a class, B is mostly a base's function, which needs no binding. */
static void import_name(Parser *parser, const Token *start)
{
    QualifiedName name = read_qualified_name(parser, start + (start->word == WORD_TYPENAME));
    const Class *class = current_class(parser);
    if (!token_is_name(name.last) || name.last->word == WORD_OPERATOR || !name.is_qualified)
        return;
    Binding imported = name.binding ? *name.binding : (Binding){0};
    if (!name.binding && (!class || start->word == WORD_TYPENAME)) {
        parser->at = start + (start->word == WORD_TYPENAME);
        imported.type = parse_qualified_type(parser);
    }
    Binding *binding = declare_in(parser, home_scope(parser), name.last->name);
    binding->type = binding->type ? binding->type : imported.type;
    binding->tag = binding->tag ? binding->tag : imported.tag;
    binding->value = binding->value ? binding->value : imported.value;
}

static NameScope *scope_named(Parser *parser, const Token *start)
{
    return scope_of_binding(parser, read_qualified_name(parser, start).binding);
}

bool parse_name_import(Parser *parser)
{
    const Token *start = parser->at;
    bool is_alias =
        start->word == WORD_NAMESPACE && token_is_name(start + 1) && start[2].word == '=';
    if ((start->word != WORD_USING && !is_alias) || start->name->binding.type)
        return false;
    const Token *equals = token_find(start, "=;");
    if (is_alias)
        declare_in(parser, home_scope(parser), start[1].name)->scope =
            scope_named(parser, start + 3);
    else if (start[1].word == WORD_NAMESPACE || start[1].word == WORD_ENUM)
        nominate(parser, home_scope(parser), scope_named(parser, start + 2));
    else if (equals->word == '=' && token_is_name(start + 1) && equals[-1].word != WORD_OPERATOR)
        parse_alias(parser, start + 1, equals);
    else
        import_name(parser, start + 1);
    note_cxx(parser, start);
    skip_declaration(parser, start, declaration_end(start));
    return true;
}
