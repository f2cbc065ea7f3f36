/* What a public header compiles into its clients, each thing as a digest of its tokens.
 *
 * Tokens leave out layout and comments, and a parameter counts by its position, so
 * `#define AREA(w, h) ((w)*(h))` and `#define AREA(x,y) ((x) * (y))` have one digest. */
#include "parser.h"

#include "abicheck/model/spell.h"

#include <inttypes.h>
#include <stdlib.h>

/* `parameters` maps each name to what stands for it. In a function, `a.size` is not the parameter
 * `size`; in a macro it is. */
static uint64_t digest_tokens(uint64_t digest, const Token *begin, const Token *end,
                              const Map *parameters, InlineKind kind)
{
    for (const Token *token = begin; token < end; token++) {
        bool is_member =
            kind == INLINE_FUNCTION && (token[-1].word == '.' || token[-1].word == WORD_ARROW);
        const char *position = token->kind == TOKEN_IDENTIFIER && !is_member
                                   ? map_get(parameters, token->name->text)
                                   : NULL;
        if (token->flags & TOKEN_FROM_PLACE)
            digest = digest_word(digest, "__LINE__");
        else
            digest = digest_word(digest, position ? position : token->name->text);
    }
    return digest;
}

static void add_parameter(Arena *scratch, Map *parameters, const char *name, uint32_t position)
{
    if (name)
        map_add(scratch, parameters, name, arena_printf(scratch, "parameter %" PRIu32, position));
}

static bool is_recorded(const Parser *parser, const Token *name)
{
    return parser->pp->reading->read_constants && is_in_public_file(parser, name);
}

/* Overloads, and the definitions of undecided branches, add up to one entry. */
static InlineCode *add_code(Parser *parser, const char *text, const Token *name, InlineKind kind,
                            uint64_t digest)
{
    InlineCodes *all = &parser->unit->inline_code;
    if (!map_has(&parser->inline_names, text)) {
        vec_push(parser->arena, all,
                 (InlineCode){.name = text,
                              .digest = "0",
                              .where = here(parser, name),
                              .kind = kind,
                              .is_beta = (name->flags & TOKEN_BETA) != 0,
                              .is_conditional = name->region != 0});
        map_put_number(parser->arena, &parser->inline_names, text, all->count);
    }
    InlineCode *code = &all->items[map_number(&parser->inline_names, text) - 1];
    digest += strtoull(code->digest, NULL, 16);
    code->digest = arena_printf(parser->arena, "%016" PRIx64, digest);
    return code;
}

bool note_inline_definition(Parser *parser, const char *name, const Declarator *declarator,
                            const Token *begin)
{
    if (!is_recorded(parser, declarator->name))
        return false;
    Arena scratch = {0};
    const Type *type = type_resolved(parser->types, declarator->type);
    InlineKind kind = type->kind == TYPE_FUNCTION ? INLINE_FUNCTION : INLINE_VALUE;
    Map parameters = {0};
    for (uint32_t i = 0; kind == INLINE_FUNCTION && i < type->member_count; i++)
        add_parameter(&scratch, &parameters, type->members[i].name, i);
    uint64_t digest =
        digest_word(EMPTY_DIGEST, spell_type(&scratch, parser->types, declarator->type));
    digest = digest_tokens(digest, begin, parser->at, &parameters, kind);
    if (kind == INLINE_FUNCTION)
        note_constexpr_body(parser, declarator->name, begin);
    note_code_uses(parser, begin, parser->at, true);
    add_code(parser, name, declarator->name, kind, digest)->is_deprecated |=
        declarator->attributes.is_deprecated;
    arena_release(&scratch);
    return true;
}

/* An initializer, a statement, or another way to name a function or a variable. The rest is syntax,
 * such as an export macro or `extern "C" {`, which differs from one compiler to the next. */
static bool is_code(const Token *begin, const Token *end)
{
    if (may_start_attribute(begin) || begin->word == WORD_EXTERN)
        return false;
    long open_braces = 0;
    bool has_code = false;
    for (const Token *token = begin; token < end; token++) {
        const Binding *binding = &token->name->binding;
        open_braces += nesting_step(token, '{', '}');
        has_code |= token->word == '{' || binding->object ||
                    (binding->macro && binding->macro->is_function_like);
    }
    return has_code && !open_braces;
}

/* Whether it could be a constant if a missing include were read, as `MAKE_TAG('a', 2)` could. */
static bool may_be_value(const Token *begin, const Token *end)
{
    bool has_literal = false;
    for (const Token *token = begin; token < end; token++) {
        if (token->word == ';' || token->word == WORD_ASM)
            return false;
        has_literal |= token->kind >= TOKEN_NUMBER && token->kind <= TOKEN_STRING;
    }
    bool is_void = end > begin + 2 && begin[1].word == WORD_VOID && begin[2].word == ')';
    return !is_void && (has_literal || (end > begin + 2 && looks_like_macro(begin))) &&
           !may_start_attribute(begin) && !is_annotation(begin, end);
}

void note_object_macro(Parser *parser, const Macro *macro, const Token *begin, const Token *end)
{
    if (end == begin + 1 && begin->name == macro->name)
        return;
    TokenRange body = body_of(parser->pp, macro);
    note_code_uses(parser, body.begin, body.end, false);
    if (is_code(begin, end))
        add_code(parser, macro->name->text, &macro->origin, INLINE_OBJECT_MACRO,
                 digest_tokens(EMPTY_DIGEST, begin, end, &(Map){0}, INLINE_OBJECT_MACRO));
    else if (may_be_value(begin, end))
        add_residue(parser, begin, end);
}

void note_function_macros(Parser *parser)
{
    Arena scratch = {0};
    vec_each (entry, &parser->pp->function_macros) {
        const Macro *macro = *entry;
        if (macro->name->binding.macro != macro || macro->name->marker ||
            !is_recorded(parser, &macro->origin))
            continue;
        Map parameters = {0};
        uint64_t digest = digest_word(EMPTY_DIGEST, macro->is_variadic ? "..." : "");
        for (uint32_t i = 0; i < macro->parameter_count; i++) {
            add_parameter(&scratch, &parameters, macro->parameters[i]->text, i);
            digest = digest_word(digest, ",");
        }
        TokenRange body = body_of(parser->pp, macro);
        digest = digest_tokens(digest, body.begin, body.end, &parameters, INLINE_FUNCTION_MACRO);
        add_code(parser, macro->name->text, &macro->origin, INLINE_FUNCTION_MACRO, digest);
        note_code_uses(parser, body.begin, body.end, false);
    }
    arena_release(&scratch);
}
