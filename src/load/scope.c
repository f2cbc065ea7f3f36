/* Which names are public. Both sides of a comparison get the same patterns, so that a change of
 * the manifest neither hides a symbol nor looks like its removal. */
#include "side.h"

#include "abicheck/platform/cxx_name.h"

enum { MOST_NAMED_OUTSIDERS = 5 };

bool require_public_export(Loading *loading)
{
    const Library *library = loading->loaded->library;
    const Manifest *manifest = loading->loaded->manifest;
    const Strings *patterns = &manifest->names.public;
    vec_each (symbol, &library->exports)
        if (symbol->kind == SYMBOL_FUNCTION && (is_public_name(manifest, symbol->name) ||
                                                patterns_select_symbol(patterns, symbol->name)))
            return true;
    return !patterns->count ||
           FAIL(&loading->error,
                "%s: exports no public function (%s); for another library give --header or "
                "--manifest",
                library->file->path, strings_join(loading->arena, patterns, ", "));
}

static Strings offered_names(const Loading *loading)
{
    static const Manifest all_public;
    const Loaded *loaded = loading->loaded;
    Strings names = {0};
    if (loaded->abi) {
        vec_each (entry, &loaded->abi->entries)
            vec_push(loading->arena, &names, entry->symbol.name);
    } else if (loaded->library) {
        vec_each (symbol, &loaded->library->exports)
            vec_push(loading->arena, &names, symbol->name);
    } else if (loaded->headers) {
        vec_each (declaration, &loaded->headers->declarations)
            if (is_promised(&all_public, declaration) || is_promised(loaded->manifest, declaration))
                vec_push(loading->arena, &names, declaration->symbol);
        vec_each (symbol, &loaded->headers->outline.symbols)
            if (needs_one_export(*symbol) && (*symbol)->name.own != (*symbol)->name.plain)
                vec_push(loading->arena, &names, (*symbol)->signature);
    }
    return names;
}

/* No patterns at all, on either side, means every name. */
static Strings patterns_of_both(const Loading *sides, size_t count)
{
    Strings patterns = {0};
    for (size_t i = 0; i < count; i++) {
        const Strings *own = &sides[i].loaded->manifest->names.public;
        if (!own->count)
            return (Strings){0};
        vec_each (pattern, own)
            if (!strings_contain(&patterns, *pattern))
                vec_push(sides->arena, &patterns, *pattern);
    }
    return patterns;
}

/* Returns whether the patterns select something, and says what they leave out. */
static bool patterns_fit(const Loading *loading, const Strings *patterns)
{
    Report *report = loading->loader->report;
    Strings names = offered_names(loading);
    Strings shown = {0};
    size_t selected = 0;
    size_t outsiders = 0;
    vec_each (name, &names) {
        if (patterns_select_symbol(patterns, *name))
            selected++;
        else if (!is_mangled(*name) && outsiders++ < MOST_NAMED_OUTSIDERS)
            vec_push(report->arena, &shown, *name);
    }
    const char *spelled = strings_join(report->arena, patterns, ", ");
    if (names.count && !selected) {
        report_remark(
            report, CHECK_DOUBT, NULL,
            "the manifest's public names (%s) select nothing here, so every name counts as public",
            spelled);
        return false;
    }
    if (outsiders)
        report_remark(report, CHECK_ADVICE, NULL,
                      "%zu symbol%s outside the public names (%s) %s left out: %s%s", outsiders,
                      plural(outsiders), spelled, outsiders == 1 ? "is" : "are",
                      strings_join(report->arena, &shown, ", "),
                      outsiders > shown.count ? ", ..." : "");
    return true;
}

void settle_scope(Loading *sides, size_t count)
{
    Strings patterns = patterns_of_both(sides, count);
    if (patterns.count && sides->side->misfit == MISFIT_DROPS_NAMES &&
        !patterns_fit(sides, &patterns))
        patterns = (Strings){0};
    for (size_t i = 0; i < count; i++) {
        Loaded *loaded = sides[i].loaded;
        Manifest *manifest = arena_clone(sides[i].arena, loaded->manifest, sizeof *manifest);
        manifest->names.public = patterns;
        loaded->manifest = manifest;
        if (loaded->headers)
            loaded->promised = promises_of(sides[i].arena, manifest, loaded->headers);
    }
}
