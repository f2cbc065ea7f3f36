/* Makes the old side of a Debian symbols file. Its lines may be demangled, or patterns, or for some
 * processors only, so they are read against the new library: a line becomes the symbols that it
 * finds there, or else one that the new library lacks. */
#include "steps.h"

#include "abicheck/base/regex_patterns.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/symbol_names.h"
#include "abicheck/read/debian/symbols_file.h"

#include <string.h>

typedef VEC(const Symbol *) SymbolList;

typedef struct SymbolListing {
    SidePlan *plan;
    Arena *arena;
    Abi *abi;

    Symbols exports;    /* of the new side */
    Map spellings[8];   /* for each way to spell a symbol: to the SymbolList that is spelled so */
    Map entries, nodes; /* those that the Abi has */
} SymbolListing;

static const char *spelling_of(Arena *arena, const Symbol *symbol, const SymbolTags *tags)
{
    const char *version = symbol->version ? symbol->version : BASE_VERSION;
    if (tags->is_symver && !tags->is_regex_first)
        return version;
    bool demangles = tags->is_cxx && !tags->is_regex_first;
    return arena_printf(arena, "%s@%s",
                        demangles ? demangled_in_full(arena, symbol->name) : symbol->name, version);
}

/* The new side's symbols, as a line with these tags would spell them. */
static const Map *spellings_for(SymbolListing *listing, const SymbolTags *tags)
{
    Arena *arena = listing->arena;
    Map *spellings =
        &listing->spellings[4 * tags->is_regex_first + 2 * tags->is_symver + tags->is_cxx];
    if (spellings->entries.count)
        return spellings;
    vec_each (symbol, &listing->exports) {
        if (tags->is_cxx && !is_mangled(symbol->name))
            continue;
        SymbolList *list = MAP_SLOT(arena, spellings, spelling_of(arena, symbol, tags), SymbolList);
        vec_push(arena, list, symbol);
    }
    return spellings;
}

static void add_node(SymbolListing *listing, const char *name)
{
    if (name && map_add(listing->arena, &listing->nodes, name, NULL))
        vec_push(listing->arena, &listing->abi->version_nodes, (VersionNode){.name = name});
}

/* The file does not say how a symbol is bound, so that is taken to be unchanged. */
static void add_entry(SymbolListing *listing, Symbol symbol, Location where)
{
    add_node(listing, symbol.version);
    symbol.kind = SYMBOL_UNTYPED;
    if (map_add(listing->arena, &listing->entries,
                spelling_of(listing->arena, &symbol, &(SymbolTags){0}), NULL))
        vec_push(listing->arena, &listing->abi->entries,
                 (Entry){.symbol = symbol, .gap = GAP_ONLY_LISTED, .where = where});
}

static bool add_found(SymbolListing *listing, const SymbolList *found, Location where)
{
    for (size_t i = 0; found && i < found->count; i++)
        add_entry(listing, *found->items[i], where);
    return found != NULL;
}

static void add_absent(SymbolListing *listing, const ListedSymbol *line)
{
    Symbol symbol = {.name = line->text, .is_default = true};
    const char *at = strrchr(line->text, '@');
    if (line->tags.is_symver && !line->tags.is_regex) {
        symbol.name = "*";
        symbol.version = line->text;
    } else if (!line->tags.is_regex) {
        symbol.name = arena_substring(listing->arena, line->text, (size_t)(at - line->text));
        symbol.version = at + 1;
    }
    /* A version is listed as a symbol of its own name. */
    if (same_string(symbol.name, symbol.version)) {
        add_node(listing, symbol.version);
        return;
    }
    if (same_string(symbol.version, BASE_VERSION))
        symbol.version = NULL;
    if (!is_toolchain_name(symbol.name))
        add_entry(listing, symbol, line->where);
}

static void add_line(SymbolListing *listing, const ListedSymbol *line)
{
    const Map *spellings = spellings_for(listing, &line->tags);
    bool is_found = false;
    if (line->tags.is_regex) {
        Strings patterns = patterns_of_regex(listing->arena, line->text);
        if (!patterns.count && !line->tags.is_optional) {
            vec_push(listing->arena, &listing->plan->skipped_lines,
                     (Remark){line->text, line->where});
            return;
        }
        map_each (spelling, spellings)
            if (matches_any(&patterns, spelling->key))
                is_found = add_found(listing, spelling->value, line->where);
    } else {
        is_found = add_found(listing, map_get(spellings, line->text), line->where);
    }
    if (!is_found && !line->tags.is_optional)
        add_absent(listing, line);
}

static const ListedLibrary *library_for(Arena *arena, const Map *libraries, const char *soname)
{
    if (map_has(libraries, soname))
        return map_get(libraries, soname);
    map_each (entry, libraries)
        if (libraries->entries.count == 1 ||
            same_string(library_stem(arena, entry->key), library_stem(arena, soname)))
            return entry->value;
    return NULL;
}

/* A later line for a symbol replaces an earlier one, such as that of an included file. */
static void add_lines(SymbolListing *listing, const ListedLibrary *library, const Target *target)
{
    Map last = {0};
    vec_each (line, &library->symbols)
        map_put(listing->arena, &last, line->text, line);
    map_each (entry, &last) {
        ListedSymbol line = *(const ListedSymbol *)entry->value;
        line.tags.is_optional |= !is_listed_for(listing->arena, &line.tags, target);
        add_line(listing, &line);
    }
}

bool read_symbols_side(SidePlan *plan, const SidePlan *newer)
{
    Arena *arena = plan->arena;
    const SourceFile *file = plan->symbols_file;
    if (!newer || !(newer->library || (newer->stored && newer->stored->has_library)))
        return FAIL(plan->error,
                    "%s: a Debian symbols file can only be the old side, with a library or its "
                    "snapshot as the new one",
                    file->path);
    Map libraries = {0};
    if (!symbols_file_read(plan->tree, file, &libraries, plan->error))
        return false;
    const char *soname = newer->library ? newer->library->soname : newer->stored->soname;
    const Target *target = own_target(newer);
    const ListedLibrary *library = library_for(arena, &libraries, soname);
    if (!library) {
        Strings names = map_sorted_keys(arena, &libraries);
        return FAIL(plan->error, "%s: has no library with the SONAME `%s`, only %s", file->path,
                    soname, strings_join(arena, &names, ", "));
    }
    SymbolListing listing = {.plan = plan,
                             .arena = arena,
                             .abi = NEW(arena, Abi),
                             .exports = exported_symbols(arena, newer)};
    *listing.abi = (Abi){.file = file,
                         .types = type_graph_new(arena, target),
                         .soname = library->soname,
                         .has_library = true,
                         .offers_cxx = true};
    add_lines(&listing, library, target);
    abi_sort(listing.abi);
    plan->stored = listing.abi;
    return true;
}
