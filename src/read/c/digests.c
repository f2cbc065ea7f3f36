/* The digests of what an undecided #if keeps from the parser: the conditions, the branches that
 * were skipped inside a declaration, and the other definitions of a macro. */
#include "parser.h"
#include "preprocessor.h"

#include "abicheck/base/limits.h"

#include <string.h>

/* A struct may open in an undecided branch and go on after the #endif. */
static const Region unconditional = {.text = "outside any #if"};

static bool only_annotates(Preprocessor *pp, const Macro *macro)
{
    TokenRange body = body_of(pp, macro);
    return is_annotation(body.begin, body.end);
}

static uint64_t digest_body(Preprocessor *pp, const Macro *macro)
{
    uint64_t digest = digest_number(EMPTY_DIGEST, macro->parameter_count);
    TokenRange body = body_of(pp, macro);
    for (const Token *token = body.begin; token < body.end; token++) {
        int place = parameter_index(macro, token);
        digest =
            place >= 0 ? digest_number(digest, (uint64_t)place) : digest_written(pp, digest, token);
    }
    return digest;
}

/* The system's macros are left out, since they differ from one machine to the next. */
uint64_t digest_written(Preprocessor *pp, uint64_t digest, const Token *token)
{
    Macro *macro = token->name->binding.macro;
    digest = digest_word(digest, token->name->text);
    if (!macro || macro->is_being_digested || pp->depth >= LIMIT_NESTING ||
        !pp->files.items[macro->origin.file]->source->is_public ||
        (!macro->branches && only_annotates(pp, macro)))
        return digest;
    if (!macro->digest) {
        macro->is_being_digested = true;
        pp->depth++;
        macro->digest = digest_body(pp, macro);
        pp->depth--;
        macro->is_being_digested = false;
    }
    return digest_number(digest, macro->digest + macro->branches);
}

Region region_of(const Preprocessor *pp, uint16_t region)
{
    return region && region < pp->regions.count ? pp->regions.items[region] : unconditional;
}

/* `#ifdef X`, `#if defined X` and `#if defined(X)` are one condition. */
void add_condition(Preprocessor *pp, Region *tested, const Token *directive, const Tokens *line)
{
    if (!wants_digests(pp))
        return;
    Directive kind = directive->name->directive;
    Text text = {.arena = pp->arena};
    text_printf(&text, "%s%s", tested->text ? tested->text : "", tested->text ? " #el" : "#");
    text_add(&text, line ? "if" : "se");
    if (kind == DIRECTIVE_IFNDEF || kind == DIRECTIVE_ELIFNDEF)
        text_add(&text, " !");
    if (line && kind != DIRECTIVE_IF && kind != DIRECTIVE_ELIF)
        text_add(&text, " defined");
    uint64_t uses = tested->digest;
    for (size_t i = 0; line && i < line->count; i++) {
        const Token *token = &line->items[i];
        bool wraps_operand = (token->word == '(' && i && token[-1].word == WORD_DEFINED) ||
                             (token->word == ')' && i > 2 && token[-3].word == WORD_DEFINED &&
                              token[-2].word == '(');
        if (wraps_operand)
            continue;
        text_printf(&text, " %s", token->name->text);
        if (token->name->binding.macro)
            uses = digest_written(pp, uses, token);
    }
    *tested = (Region){text.data, .digest = digest_word(uses, text.data)};
}

void note_region(Preprocessor *pp, const Conditional *conditional)
{
    if (!wants_digests(pp) || !conditional->tested.text)
        return;
    Region outer = region_of(pp, conditional->outer.region);
    while (pp->regions.count <= pp->branch.region)
        vec_push(pp->arena, &pp->regions, unconditional);
    /* The innermost conditions are enough to name a branch by. */
    pp->regions.items[pp->branch.region] =
        (Region){conditional->tested.text,
                 digest_number(outer.is_default ? 0 : outer.digest, conditional->tested.digest),
                 !pp->branch.is_unlikely && !strstr(conditional->tested.text, " #el") &&
                     (!conditional->outer.region || outer.is_default)};
}

static void keep_residue(Preprocessor *pp, uint64_t value, const char *excerpt, const Token *where,
                         size_t output_place)
{
    vec_push(pp->arena, &pp->residues,
             (Residue){{.value = value, .excerpt = excerpt, .where = token_location(pp, where)},
                       output_place});
}

void note_guessed_conditional(Preprocessor *pp, const Conditional *conditional)
{
    const Lexer *end = current_lexer(pp);
    /* One inside another is part of that one's text. */
    if (!wants_digests(pp) || conditional->outer.is_guess)
        return;
    Lexer lexer = *end;
    lexer.at = lexer.text + conditional->origin.offset;
    Tokens code = borrow_list(pp);
    uint64_t digest = EMPTY_DIGEST;
    bool is_in_directive = true;
    for (Token token; lexer.at < end->at && (token = lex(&lexer)).kind != TOKEN_END &&
                      lexer.text + token.offset < end->at;) {
        if (token.flags & TOKEN_STARTS_LINE && token.offset != conditional->origin.offset)
            is_in_directive = token.word == '#';
        if (!is_in_directive)
            vec_push(pp->arena, &code, token);
        digest = digest_written(pp, digest, &token);
    }
    if (!is_annotation(code.items, code.items + code.count))
        keep_residue(pp, digest, conditional->tested.text, &conditional->origin,
                     conditional->first_output);
    return_list(pp, code);
}

uint64_t digest_definition(Preprocessor *pp, const Macro *macro)
{
    if (!wants_digests(pp) || only_annotates(pp, macro))
        return 0;
    return digest_number(region_of(pp, macro->origin.region).digest, digest_body(pp, macro));
}

void note_conditional_macro(Preprocessor *pp, const Macro *macro, const Token *site)
{
    bool is_own_region = !macro->is_doubtful && macro->origin.region == site->region;
    if (!pp->in_condition && !(is_own_region && pp->open_files.count))
        keep_residue(pp, macro->branches, macro->name->text, site, pp->output.count);
}
