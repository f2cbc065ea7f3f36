/* Lists the functions and variables with C++ linkage, and tells who has the body of each. */
#include "cxx.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_name.h"

typedef VEC(const CxxName *) CxxNames;
typedef VEC(OutlinedSymbol *) Instances;

static bool is_outlined(const Parser *parser, const Token *where)
{
    return parser->unit->outline.is_read && is_in_public_file(parser, where) &&
           !parser->scope->is_internal;
}

/* `: first(1), second{2}` up to the body. */
static const Token *after_member_initializers(const Token *token)
{
    do {
        token = token_after_group(token_find(token + 1, "({;"));
        token += token->word == WORD_ELLIPSIS;
    } while (token->word == ',');
    return token;
}

Ending parse_ending(Parser *parser)
{
    const Token *token = parser->at;
    if (token->word == '=' && token[1].kind != TOKEN_END) {
        parser->at += 2;
        if (token[1].kind == TOKEN_NUMBER)
            return ENDING_PURE;
        note_cxx(parser, token);
        parser->at = token_find(parser->at, ",;");
        return token[1].word == WORD_DEFAULT ? ENDING_DEFAULTED : ENDING_DELETED;
    }
    bool tries = accept_word(parser, WORD_TRY);
    if (parser->at->word == ':')
        parser->at = after_member_initializers(parser->at);
    if (parser->at->word != '{') {
        if (parser->at != token)
            syntax_error(parser, "`{`");
        return ENDING_NONE;
    }
    parser->at = token_after_group(parser->at);
    while (tries && accept_word(parser, WORD_CATCH))
        parser->at = token_after_group(token_after_group(parser->at));
    return ENDING_BODY;
}

const char *signature_of(Parser *parser, const Declarator *declarator, bool is_friend)
{
    const char *name = declarator->written_name ? declarator->written_name : declarator->own_name;
    if (!declarator->is_qualified_name)
        name = qualify(parser, is_friend ? nearest_namespace(parser->scope) : parser->scope, name);
    return arena_concat(parser->arena, name, spell_call_shape(parser, declarator));
}

/* Debug info has `this` as a first parameter, which is where it is passed. */
static TypeId with_this(Parser *parser, TypeId class, TypeId declared)
{
    TypeGraph *graph = parser->types;
    Type function = *type_resolved(graph, declared);
    Member *parameters = NEW_ARRAY(parser->arena, Member, function.member_count + 1);
    TypeId object = type_qualified(graph, class, function.qualifiers);
    parameters[0] = (Member){.name = THIS_PARAMETER, .type = type_pointer(graph, object)};
    for (uint32_t i = 0; i < function.member_count; i++)
        parameters[i + 1] = function.members[i];
    function.members = parameters;
    function.member_count++;
    function.qualifiers = 0;
    return type_add(graph, &function);
}

static const char *overload_key(Arena *arena, const CxxName *name, bool is_template)
{
    return arena_concat(arena, name->plain, is_template ? "<>" : "", cxx_call_shape(name));
}

static bool may_be_repeated(const OutlinedSymbol *symbol)
{
    return symbol && !symbol->is_instance && !symbol->is_specialization;
}

static OutlinedSymbol *past_instances(OutlinedSymbol *symbol)
{
    return symbol && symbol->is_instance ? symbol->next_declared : symbol;
}

static OutlinedSymbol *add_symbol(Parser *parser, const char *name, OutlinedSymbol symbol)
{
    Outline *outline = &parser->unit->outline;
    OutlinedSymbol *added = arena_clone(parser->arena, &symbol, sizeof symbol);
    MapEntry *entry = map_entry(parser->arena, &outline->by_name, name);
    OutlinedSymbol *latest = added->next = entry->value;
    added->next_declared = past_instances(latest);
    if (may_be_repeated(latest))
        map_put(parser->arena, &parser->overloads,
                overload_key(parser->arena, &latest->name, latest->is_template), latest);
    entry->value = added;
    vec_push(parser->arena, &outline->symbols, added);
    return added;
}

/* Only the declaration in the template says whether the member of an instance is static. */
static TypeId type_of_instance(Parser *parser, const char *signature, const CxxName *name,
                               TypeId declared)
{
    const OutlinedSymbol *symbol =
        past_instances(map_get(&parser->unit->outline.by_name, name->plain));
    while (symbol && take_search_step(parser) && !may_be_same_overload(&symbol->name, name))
        symbol = symbol->next_declared;
    const char *own = strstr(signature, arena_printf(parser->arena, "::%s", name->own));
    if (!symbol || !own || !name->is_function ||
        !is_method_type(type_resolved(parser->types, symbol->type)) ||
        type_resolved(parser->types, declared)->kind != TYPE_FUNCTION)
        return declared;
    const char *class = arena_substring(parser->arena, signature, (size_t)(own - signature));
    return with_this(parser, type_unknown(parser->types, class), declared);
}

void outline_instance(Parser *parser, const char *signature, TypeId type, const Token *where)
{
    bool is_data = type && type_resolved(parser->types, type)->kind != TYPE_FUNCTION;
    if (!is_outlined(parser, where))
        return;
    CxxName name = cxx_name_of_signature(parser->arena, signature);
    OutlinedSymbol *symbol =
        add_symbol(parser, name.plain,
                   (OutlinedSymbol){.signature = signature,
                                    .name = name,
                                    .type = type_of_instance(parser, signature, &name, type),
                                    .where = here(parser, where),
                                    .kind = is_data ? SYMBOL_DATA : SYMBOL_FUNCTION,
                                    .offer = OFFER_PUBLIC,
                                    .is_instance = true,
                                    .is_conditional = where->region != 0});
    vec_push(parser->arena, MAP_SLOT(parser->arena, &parser->instances, name.key, Instances),
             symbol);
}

/* Outside its class, a member of a template may spell its parameters in ways that only an
 * instantiation would resolve. So failing an exact match, the first that could be it is taken. */
static OutlinedSymbol *earlier_declaration(Parser *parser, const CxxName *name, bool is_qualified)
{
    bool is_template = parser->scope->is_template;
    OutlinedSymbol *symbol = map_get(&parser->unit->outline.by_name, name->plain);
    if (!symbol || (may_be_repeated(symbol) && symbol->is_template == is_template &&
                    same_string(cxx_call_shape(&symbol->name), cxx_call_shape(name))))
        return symbol;
    OutlinedSymbol *likely =
        map_get(&parser->overloads, overload_key(&parser->passing, name, is_template));
    if (likely || !is_qualified)
        return likely;
    for (symbol = past_instances(symbol); symbol && take_search_step(parser);
         symbol = symbol->next_declared)
        if (symbol->offer != OFFER_COPY && may_be_same_overload(&symbol->name, name))
            likely = symbol;
    return likely;
}

static Offer offer_in(const Class *class, const Specifiers *specifiers)
{
    /* Whoever derives from a class has its virtual functions in a table, even the private ones. */
    if (!class || specifiers->is_virtual || class->access == ACCESS_PUBLIC)
        return OFFER_PUBLIC;
    return class->access == ACCESS_PRIVATE || class->is_final ? OFFER_PRIVATE : OFFER_PUBLIC;
}

static bool is_copying(const Parser *parser, const Class *class, const Declarator *declarator)
{
    const Type *function = type_resolved(parser->types, declarator->type);
    if (!class || function->kind != TYPE_FUNCTION || function->member_count != 1 ||
        !(same_string(declarator->own_name, class->own_name) ||
          same_string(declarator->own_name, "operator=")))
        return false;
    const Type *parameter = type_resolved(parser->types, function->members[0].type);
    return parameter->kind == TYPE_REFERENCE &&
           type_resolve(parser->types, parameter->target) == class->id;
}

/* `counts` has every number of arguments that it takes. */
static Calls calls_of(const Parser *parser, const Class *class, const Specifiers *specifiers,
                      const Declarator *declarator)
{
    const Type *function = type_resolved(parser->types, declarator->type);
    Calls calls = {.is_protected = class && class->access == ACCESS_PROTECTED};
    if (function->kind != TYPE_FUNCTION)
        return calls;
    for (uint32_t count = function->member_count; count <= MOST_COUNTED_ARGUMENTS; count--) {
        calls.counts |= 1U << count;
        if (!count || !function->members[count - 1].default_value)
            break;
    }
    bool is_constructor = class && same_string(declarator->own_name, class->own_name);
    calls.converts = !specifiers->is_explicit &&
                     (declarator->converts_to || (is_constructor && calls.counts & 1U << 1 &&
                                                  !is_copying(parser, class, declarator)));
    calls.is_noexcept = declarator->says_noexcept && declarator->own_name[0] != '~';
    return calls;
}

static OutlinedSymbol describe_symbol(Parser *parser, const Class *class,
                                      const Specifiers *specifiers, const Declarator *declarator)
{
    const Attributes *attributes = &declarator->attributes;
    bool is_function = declares_function(parser, declarator);
    bool allocates = starts_with(declarator->own_name, "operator new") ||
                     starts_with(declarator->own_name, "operator delete");
    bool has_this = class && is_function && !specifiers->is_static && !allocates;
    SymbolKind data = specifiers->is_thread_local ? SYMBOL_TLS : SYMBOL_DATA;
    bool is_constant = specifiers->is_constexpr ||
                       type_qualifiers(parser->types, declarator->type) & QUALIFIER_CONST;
    return (OutlinedSymbol){
        .type = has_this ? with_this(parser, class->id, declarator->type) : declarator->type,
        .where = here(parser, declarator->name),
        .kind = is_function ? SYMBOL_FUNCTION : data,
        .offer = offer_in(class, specifiers),
        .calls = calls_of(parser, class, specifiers, declarator),
        .starts_constant = specifiers->is_thread_local && specifiers->starts_constant,
        .owner = class ? class->outline : NULL,
        .is_template = parser->scope->is_template,
        .is_shared = !is_function && specifiers->is_inline && !is_constant &&
                     offer_in(class, specifiers) == OFFER_PUBLIC,
        .is_virtual = specifiers->is_virtual,
        .is_hidden = is_hidden(declarator) || (class && class->is_hidden),
        .is_conditional = declarator->name->region != 0,
        .is_beta = (declarator->name->flags & TOKEN_BETA) != 0,
        .is_deprecated = attributes->is_deprecated};
}

static bool returns_own_class(const Parser *parser, const Class *class,
                              const Declarator *declarator)
{
    const Type *function = type_resolved(parser->types, declarator->type);
    return class && function->kind == TYPE_FUNCTION &&
           type_resolve(parser->types, function->target) == class->id;
}

static bool clients_have_body(const Parser *parser, const Specifiers *specifiers,
                              const Declarator *declarator, Ending ending)
{
    if (specifiers->is_inline || specifiers->is_constexpr)
        return true;
    /* `static const int n = 4;` in a class defines nothing. */
    bool is_function = declares_function(parser, declarator);
    if (!is_function && current_class(parser) && !declarator->is_qualified_name)
        return false;
    if (!is_function && !specifiers->is_extern && !parser->scope->specializes)
        return true;
    return ending != ENDING_NONE && ending != ENDING_PURE;
}

/* A body that is not `inline` can be in one object file only. In a header of its own it is the
 * library's, there for a build without the library. */
static bool is_librarys_body(const Parser *parser, const Specifiers *specifiers,
                             const Declarator *declarator, const OutlinedSymbol *earlier)
{
    return earlier->kind == SYMBOL_FUNCTION && earlier->offer != OFFER_COPY &&
           !specifiers->is_inline && !specifiers->is_constexpr && !earlier->is_template &&
           !parser->scope->is_template && !declarator->attributes.has_unknown_macro &&
           earlier->where.file != here(parser, declarator->name).file;
}

static void note_code(Parser *parser, const Specifiers *specifiers, const Declarator *declarator,
                      const Token *begin, const OutlinedSymbol *symbol)
{
    bool is_function = symbol->kind == SYMBOL_FUNCTION;
    if (is_function && parser->at[-1].word == '}' &&
        note_inline_definition(parser, symbol->name.plain, declarator, begin)) {
        /* It counts as private until `finish_outline` meets an overload that is not. */
        size_t place = map_number(&parser->inline_names, symbol->name.plain);
        parser->unit->inline_code.items[place - 1].is_private = true;
    }
    const Class *class = specifiers->is_friend ? NULL : current_class(parser);
    note_client_code(parser,
                     (ClientCode){.function = symbol,
                                  .begin = begin,
                                  .makes_its_class = returns_own_class(parser, class, declarator),
                                  .waits_for_use = is_function && class && symbol->is_private &&
                                                   is_called_by_name(class, declarator)});
}

/* No template stands behind a member of `template <> struct Box<int>`, so the library has to. */
static void outline_specialized_member(Parser *parser, const Class *class,
                                       const Declarator *declarator)
{
    const char *signature =
        arena_concat(parser->arena, class->scope->name, class->arguments,
                     "::", declarator->own_name, spell_call_shape(parser, declarator));
    outline_instance(parser, signature, declarator->type, declarator->name);
}

static void note_body_of_specialized(Parser *parser, const CxxName *name)
{
    Instances *instances = map_get(&parser->instances, name->key);
    for (; instances && instances->count; instances->count--)
        (*vec_last(instances))->offer = OFFER_COPY;
}

/* One that delegates sets no member itself. */
static void note_inline_constructor(Parser *parser, Class *class, const Declarator *declarator,
                                    const Token *body)
{
    bool delegates = body->word == ':' && same_string(body[1].name->text, class->own_name);
    if (!delegates && same_string(declarator->own_name, class->own_name))
        type_at(parser->types, class->id)->is_made_inline = class->has_inline_constructor = true;
}

void outline_symbol(Parser *parser, const Specifiers *specifiers, const Declarator *declarator,
                    const Token *begin, Ending ending)
{
    Class *class = specifiers->is_friend ? NULL : current_class(parser);
    if (current_class(parser))
        note_cxx_api(parser, declarator->name);
    if (!is_outlined(parser, declarator->name) ||
        (specifiers->is_friend && declarator->written_name))
        return;
    if (class && !class->outline) {
        note_unread(parser, declarator->name, declarator->name + 1);
        return;
    }
    const char *signature = signature_of(parser, declarator, specifiers->is_friend);
    bool has_body = clients_have_body(parser, specifiers, declarator, ending);
    bool is_specialization = parser->scope->specializes && !parser->scope->is_template;
    if (is_specialization && !has_body) {
        outline_instance(parser, signature, declarator->type, declarator->name);
        return;
    }
    CxxName name = cxx_name_of_signature(parser->arena, signature);
    bool is_first = class && !declarator->is_qualified_name;
    OutlinedSymbol *symbol =
        is_first || is_specialization
            ? NULL
            : earlier_declaration(parser, &name, declarator->is_qualified_name);
    if (!symbol) {
        symbol =
            add_symbol(parser, name.plain, describe_symbol(parser, class, specifiers, declarator));
        symbol->signature = signature;
        symbol->name = name;
        symbol->is_specialization = is_specialization;
        symbol->is_pure = ending == ENDING_PURE;
        symbol->is_template |= is_specialization;
        if (specifiers->is_friend && ending == ENDING_BODY && !parser->scope->template &&
            symbol->is_template)
            vec_push(parser->arena,
                     MAP_SLOT(parser->arena, &parser->friends_of_templates, name.plain, CxxNames),
                     &symbol->name);
        symbol->is_optional = symbol->is_pure || ending == ENDING_BODY;
        symbol->is_private = symbol->offer == OFFER_PRIVATE;
        /* Before `= delete`, copying was forbidden by a private declaration that nothing defines.
         */
        symbol->is_optional |= symbol->is_private && is_copying(parser, class, declarator);
        if (symbol->is_private && ending != ENDING_DELETED)
            note_private(parser, class, declarator, symbol);
    }
    if (has_body && !parser->pp->options.keeps_names_as_written &&
        is_librarys_body(parser, specifiers, declarator, symbol)) {
        symbol->has_body_apart = true;
        return;
    }
    if (has_body && name.has_arguments && !parser->scope->template_parameters)
        note_body_of_specialized(parser, &name);
    if (has_body)
        symbol->offer = OFFER_COPY;
    else if (is_first && class->arguments && parser->scope == class->scope &&
             ending == ENDING_NONE && parser->at == begin && !symbol->is_private)
        outline_specialized_member(parser, class, declarator);
    if (class && has_body && !is_first && class->own_name &&
        strstr(declarator->own_name, class->own_name))
        class->has_inline_special = true;
    if (class && ending == ENDING_BODY && !symbol->is_private)
        note_inline_constructor(parser, class, declarator, begin);
    if (parser->at > begin && ending == ENDING_BODY)
        note_code(parser, specifiers, declarator, begin, symbol);
}

OutlinedClass *outline_class(Parser *parser, const char *name, const Token *where)
{
    if (!is_outlined(parser, where))
        return NULL;
    return MAP_SLOT(parser->arena, &parser->unit->outline.classes, name, OutlinedClass);
}

void note_unread(Parser *parser, const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end && is_outlined(parser, begin); token++)
        if (token->kind == TOKEN_IDENTIFIER)
            note_unread_name(parser->pp, token, token[1].word == '<');
}

/* Only a compiler could tell the scope and the type of what a body declares. */
static void note_local_declarations(Parser *parser)
{
    vec_each (code, &parser->client_code) {
        for (const Token *token = code->begin; token < code->end; token++) {
            parser->unit->outline.has_local_statics |= token->word == WORD_STATIC;
            if (token->word == WORD_EXTERN)
                note_unread(parser, token, token_find(token, ";"));
        }
    }
}

/* A class template may define it as a friend, for each instance. */
static bool may_be_defined_by_template(Parser *parser, const OutlinedSymbol *symbol)
{
    const CxxNames *others =
        symbol->owner ? NULL : map_get(&parser->friends_of_templates, symbol->name.plain);
    for (size_t i = 0; others && i < others->count && take_search_step(parser); i++)
        if (may_be_same_overload(others->items[i], &symbol->name))
            return true;
    return false;
}

static void add_overload(InlineCode *code, const OutlinedSymbol *symbol)
{
    code->calls.is_protected =
        symbol->calls.is_protected && (code->is_private || code->calls.is_protected);
    code->is_private = false;
    code->calls.counts |= symbol->calls.counts;
    code->calls.converts |= symbol->calls.converts;
}

void finish_outline(Parser *parser)
{
    Unit *unit = parser->unit;
    note_local_declarations(parser);
    note_called_functions(parser);
    settle_private_uses(parser);
    seal_private_types(parser);
    if (parser->pp->reading->read_constants && unit->outline.has_details)
        find_instances(parser);
    vec_each (entry, &unit->outline.symbols) {
        OutlinedSymbol *symbol = *entry;
        if (symbol->owner && symbol->owner->is_sealed) {
            symbol->is_private = true;
            symbol->offer = symbol->offer == OFFER_COPY ? OFFER_COPY : OFFER_PRIVATE;
            continue;
        }
        symbol->is_optional |=
            symbol->offer != OFFER_COPY && may_be_defined_by_template(parser, symbol);
        unit->offers_cxx |= symbol->offer != OFFER_COPY;
        if (symbol->is_virtual && !symbol->is_pure && symbol->offer != OFFER_COPY && symbol->owner)
            symbol->owner->has_key_function = true;
        size_t place = map_number(&parser->inline_names, symbol->name.plain);
        if (place && symbol->offer == OFFER_COPY && !symbol->is_private)
            add_overload(&unit->inline_code.items[place - 1], symbol);
    }
    vec_each (type, &parser->types->nodes)
        if (unit->offers_cxx && (*type)->is_complete && type_is_opaque(*type))
            (*type)->size = (*type)->align;
}
