/* Names that two headers of a folder define differently. Each header's own declarations get its
 * own definition, and the clash is passed over, since only one can be recorded under the name. */
#include "preprocessor.h"

bool note_clash(Preprocessor *pp, const Token *name, const SourceFile *earlier)
{
    const SourceFile *own = token_location(pp, name).file;
    if (!pp->reading->found.count || !earlier || earlier == own || !earlier->is_public ||
        !own->is_public)
        return false;
    pass_over(pp, name, "%s: %s defines it too", name->name->text, path_name(earlier->path));
    if (pp->trial)
        pp->trial->clash = name->name->text;
    return true;
}

static const SourceFile *file_of(const Preprocessor *pp, const Macro *macro)
{
    return pp->files.items[macro->origin.file]->source;
}

/* Clients of its header still get this value, so a change in it must not pass. */
static void digest_loser(Preprocessor *pp, const Macro *macro)
{
    uint64_t value = macro->is_function_like ? 0 : digest_definition(pp, macro);
    TokenRange body = body_of(pp, macro);
    if (value)
        vec_push(pp->arena, &pp->unit->digests,
                 (Digest){DIGEST_OF_TEXT, macro->name->text, digest_word(value, macro->name->text),
                          tokens_text(pp->arena, body.begin, body.end),
                          .where = token_location(pp, &macro->origin)});
}

/* The last path wins, since the order of reading may change from one release to the next. */
void note_macro_clash(Preprocessor *pp, Macro *older, Macro *macro)
{
    if (macro->may_be_undefined || older->may_be_undefined || !older->name ||
        !note_clash(pp, &macro->origin, file_of(pp, older)))
        return;
    MapEntry *entry = map_entry(pp->arena, &pp->contested_macros, macro->name->text);
    Macro *rival = entry->value ? entry->value : older;
    bool wins = strcmp(file_of(pp, macro)->path, file_of(pp, rival)->path) > 0;
    entry->value = wins ? macro : rival;
    digest_loser(pp, wins ? rival : macro);
}

void settle_macro_clashes(Preprocessor *pp)
{
    map_each (entry, &pp->contested_macros) {
        Macro *macro = entry->value;
        if (macro->name->binding.macro)
            rebind(pp->names, macro->name)->macro = macro;
    }
    pp->contested_macros = (Map){0};
}
