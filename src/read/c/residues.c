/* Gives each declaration the digests of what was not understood in it.
 *
 * Whoever skips tokens adds a residue, and whoever finishes a named declaration claims those that
 * have gathered since its start. So with N and LINKS from an absent header,
 *
 *     typedef struct { LINKS(node) int items[N + 1]; long size; } node_t;
 *
 * gives node_t the digests of `LINKS(node)` and `N + 1`. The rest is compared as types are. */
#include "cxx/cxx.h"
#include "parser.h"

#include "abicheck/base/vec.h"
#include "abicheck/model/spell.h"

/* What a name stands for counts too, since the name may stay while that changes. */
static uint64_t digest_meaning(Parser *parser, uint64_t digest, const Token *token)
{
    const Binding *binding = meaning_of(parser, token->name);
    TypeId type = binding->type ? binding->type : binding->tag;
    if (binding->value && binding->value->is_certain)
        return binding->value->is_real
                   ? digest_word(digest, number_text(parser->arena, *binding->value))
                   : digest_number(digest, binding->value->bits);
    size_t body = map_number(&parser->constexpr_digests, token->name->text);
    if (!type)
        return body ? digest_number(digest, body) : digest;
    Extent extent = type_extent(parser->types, type);
    return digest_number(digest_word(digest, spell_resolved(&parser->passing, parser->types, type)),
                         extent.is_known ? extent.size : 0);
}

static uint64_t digest_tokens(Parser *parser, const Token *begin, const Token *end)
{
    uint64_t digest = EMPTY_DIGEST;
    for (const Token *token = begin; token < end; token++) {
        digest = token->flags & TOKEN_FROM_PLACE ? digest_word(digest, "__LINE__")
                                                 : digest_written(parser->pp, digest, token);
        if (token_is_name(token))
            digest = digest_meaning(parser, digest, token);
    }
    return digest;
}

void note_constexpr_body(Parser *parser, const Token *name, const Token *begin)
{
    enum { MOST_SPECIFIERS = 64 };
    if (!wants_digests(parser->pp))
        return;
    bool is_constexpr = false;
    for (const Token *token = name;
         token > parser->pp->output.items && name - token < MOST_SPECIFIERS && token->word != ';' &&
         token->word != '{' && token->word != '}';
         token--)
        is_constexpr |= token_is(token - 1, "constexpr") || token_is(token - 1, "consteval");
    if (is_constexpr)
        map_put_number(parser->arena, &parser->constexpr_digests, name->name->text,
                       map_number(&parser->constexpr_digests, name->name->text) +
                           (size_t)digest_tokens(parser, begin, parser->at));
}

void add_noted_residue(Parser *parser, uint64_t value, const char *excerpt, const Token *where)
{
    if (wants_digests(parser->pp) && !is_in_system_file(parser, where))
        vec_push(parser->arena, &parser->residues,
                 (Residue){.digest = {.value = value,
                                      .excerpt = excerpt,
                                      .where = here(parser, where),
                                      .is_beta = (where->flags & TOKEN_BETA) != 0}});
}

void add_residue(Parser *parser, const Token *begin, const Token *end)
{
    if (begin < end && !parser->problem && wants_digests(parser->pp) &&
        !is_in_system_file(parser, begin))
        add_noted_residue(parser, digest_tokens(parser, begin, end), excerpt(parser, begin, end),
                          begin);
}

static int by_output_place(const void *a, const void *b)
{
    const Residue *first = a;
    const Residue *second = b;
    if (first->output_place != second->output_place)
        return first->output_place < second->output_place ? -1 : 1;
    return (first->digest.value > second->digest.value) -
           (first->digest.value < second->digest.value);
}

void order_skipped_text(Parser *parser)
{
    vec_sort(&parser->pp->residues, by_output_place);
}

void take_skipped_text(Parser *parser, const Token *end)
{
    const Preprocessor *pp = parser->pp;
    /* Template arguments are parsed from a copy of their tokens. */
    if (parser->residues_taken == pp->residues.count || (end && parser->parameter_depth))
        return;
    size_t place = end ? (size_t)(end - pp->output.items) : SIZE_MAX;
    while (parser->residues_taken < pp->residues.count &&
           pp->residues.items[parser->residues_taken].output_place < place)
        vec_push(parser->arena, &parser->residues, pp->residues.items[parser->residues_taken++]);
}

void tie_residues(Parser *parser, size_t first, const char *name)
{
    for (size_t i = first; name && i < parser->residues.count; i++) {
        Digest *digest = &parser->residues.items[i].digest;
        digest->value = digest_word(digest->value, name);
    }
}

void merge_residues(Parser *parser, size_t first)
{
    for (; parser->residues.count > first + 1; parser->residues.count--) {
        Residue *last = vec_last(&parser->residues);
        last[-1].digest.value = digest_number(last[-1].digest.value, last->digest.value);
    }
}

void record_residues(Parser *parser, size_t first, DigestKind kind, const char *name)
{
    for (size_t i = first; name && !parser->problem && i < parser->residues.count; i++) {
        Digest digest = parser->residues.items[i].digest;
        digest.kind = kind;
        digest.name = name;
        bool is_cxx_in_c = !parser->pp->options.is_cxx && vec_last(&parser->scopes)->is_namespace;
        if ((kind != DIGEST_OF_TEXT || digest.where.file->is_public) && !is_cxx_in_c)
            vec_push(parser->arena, &parser->unit->digests, digest);
    }
}

void claim_residues(Parser *parser, size_t first, DigestKind kind, const char *name)
{
    record_residues(parser, first, kind, name);
    parser->residues.count = first;
}

/* What a reader would call it: the macro, the function or the type. */
static const char *name_of_text(const Token *begin, const Token *end)
{
    const Token *name = NULL;
    for (const Token *token = begin; token < end && !token_opens(token); token++)
        name = token->kind == TOKEN_IDENTIFIER && !token->word ? token : name;
    return (name ? name : begin)->name->text;
}

/* Clients keep their copy of a function's body, whatever becomes of it. */
static const Token *end_without_body(const Token *begin, const Token *end)
{
    const Token *open = token_find(begin, "{;");
    bool is_inline = begin->word == WORD_TEMPLATE || begin->word == WORD_INLINE ||
                     begin->word == WORD_STATIC || begin->word == WORD_FRIEND;
    return is_inline && open < end && open->word == '{' && end[-1].word == '}' ? open : end;
}

void digest_declaration(Parser *parser, size_t first, const Token *begin, const Token *end)
{
    const char *problem = parser->problem;
    parser->problem = NULL;
    parser->residues.count = first;
    const Token *stop = end_without_body(begin, end);
    if (!is_annotation(begin, stop - (stop[-1].word == ';')))
        add_residue(parser, begin, stop);
    take_skipped_text(parser, stop);
    merge_residues(parser, first);
    if (!current_class(parser) || stop != end)
        claim_residues(parser, first, DIGEST_OF_TEXT, name_of_text(begin, stop));
    parser->problem = problem;
}

/* A macro that ends its line between declarations is one of its own, and no part of the next. */
static bool stands_alone(const Parser *parser, const Token *name, const Token *end)
{
    bool follows_declaration = name->flags & TOKEN_STARTS_LINE || name[-1].word == ';' ||
                               name[-1].word == '}' || name[-1].word == ')';
    bool ends_line = end->line > end[-1].line || end->file != end[-1].file;
    return !parser->depth && follows_declaration && ends_line && !names_abi_attribute(name);
}

void note_unknown_macro(Parser *parser, const Token *name, const Token *end)
{
    size_t first = parser->residues.count;
    if (wants_digests(parser->pp) && !is_annotation(name, end))
        add_residue(parser, name, end);
    if (stands_alone(parser, name, end))
        claim_residues(parser, first, DIGEST_OF_TEXT, name->name->text);
}

typedef VEC(Alternative) Alternatives;

void note_alternative(Parser *parser, const char *name, Alternative alternative)
{
    if (alternative.name->region && name && wants_digests(parser->pp))
        vec_push(parser->arena, MAP_SLOT(parser->arena, &parser->alternatives, name, Alternatives),
                 alternative);
}

static const char *spelling_of(Parser *parser, const Alternative *alternative)
{
    return spell_resolved(parser->arena, parser->types, alternative->type);
}

static bool disagree(Parser *parser, const Alternatives *all)
{
    for (size_t i = 1; i < all->count; i++)
        if (all->items[i].name->region != all->items->name->region &&
            (!all->items->type ||
             !same_string(spelling_of(parser, all->items), spelling_of(parser, &all->items[i]))))
            return true;
    return false;
}

static void add_branch(Parser *parser, const char *name, const Alternative *alternative)
{
    Region region = region_of(parser->pp, alternative->name->region);
    Location where = here(parser, alternative->name);
    if (alternative->type && where.file->is_public)
        type_add(parser->types,
                 &(Type){.kind = TYPE_TYPEDEF,
                         .name = arena_printf(parser->arena, "%s" BRANCH_MARK "%s]", name,
                                              region.text + (region.text[0] == '#')),
                         .target = alternative->type,
                         .where = where,
                         .visibility = VISIBILITY_PUBLIC,
                         .is_beta = (alternative->name->flags & TOKEN_BETA) != 0});
    else
        region.digest = digest_word(region.digest, spelling_of(parser, alternative));
    add_noted_residue(parser, region.digest, region.text, alternative->name);
    claim_residues(parser, 0, alternative->kind, name);
}

void settle_alternatives(Parser *parser)
{
    map_each (entry, &parser->alternatives) {
        const Alternatives *all = entry->value;
        if (disagree(parser, all))
            vec_each (alternative, all)
                add_branch(parser, entry->key, alternative);
    }
}
