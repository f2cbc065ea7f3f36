/* Version scripts against the headers, and against the versions that the snapshot has released.
 * Several scripts are those of several libraries, which export the headers' names between them. */
#include "abicheck/read/version_script/version_script.h"
#include "abicheck/checks/split/sources.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/report/catalog.h"

#include <string.h>

typedef struct ScriptRules {
    Report *report;
    Arena *arena;
    const Sources *sources;
    const Unit *headers;
    VEC(const VersionScript *) scripts;
    Map promised; /* C symbol to Declaration */
    Check *hidden, *unversioned;
} ScriptRules;

static bool is_private_node(const ScriptRules *rules, const char *node)
{
    return node &&
           matches_any(&rules->sources->manifest->conventions[CONVENTION_PRIVATE_VERSIONS], node);
}

/*
 * An entry that exports the name in some script. Else NULL if some script says nothing of it, which
 * exports it without a version. Else the first entry that hides it.
 */
static const ScriptEntry *entry_for(const ScriptRules *rules, const char *name)
{
    const ScriptEntry *hiding = NULL;
    bool falls_through = false;
    vec_each (script, &rules->scripts) {
        const ScriptEntry *entry = deciding_entry(*script, name);
        if (entry && !entry->is_local)
            return entry;
        falls_through |= !entry;
        hiding = hiding ? hiding : entry;
    }
    return falls_through ? NULL : hiding;
}

static bool has_node(const ScriptRules *rules, const char *name)
{
    vec_each (script, &rules->scripts)
        if (name ? map_has(&(*script)->nodes, name) : (*script)->nodes.entries.count > 0)
            return true;
    return false;
}

static void add_hidden(const ScriptRules *rules, const char *name, Location declared,
                       bool is_conditional, const ScriptEntry *hiding)
{
    check_add(rules->report, rules->hidden, is_conditional ? SEVERITY_WARNING : SEVERITY_FAILURE,
              name, hiding->where, "%s is declared%s, and `local: %s` hides it", name,
              is_conditional ? " under an undecided #if" : "", hiding->text)
        ->reference = declared;
}

static void check_c_names(const ScriptRules *rules)
{
    map_each (promise, &rules->promised) {
        const Declaration *declaration = promise->value;
        const ScriptEntry *entry = entry_for(rules, promise->key);
        if (name_list_has(rules->sources->unexported, promise->key))
            continue;
        if (entry && entry->is_local)
            add_hidden(rules, promise->key, declaration->where, declaration->region != 0, entry);
        else if (!entry && has_node(rules, NULL))
            check_add(rules->report, rules->unversioned, SEVERITY_WARNING, promise->key,
                      declaration->where, "%s is declared, and is outside every version",
                      promise->key);
    }
}

static CxxName cxx_name_of(Arena *arena, const ScriptEntry *entry)
{
    return entry->is_cxx ? cxx_name_of_signature(arena, entry->text)
                         : cxx_name_of_symbol(arena, entry->text);
}

/* The front end mangles no name, so such an entry could stand for any C++ symbol. */
static bool may_match_mangled(const ScriptEntry *entry)
{
    return !entry->is_cxx &&
           (is_mangled(entry->text) ||
            (entry->is_pattern && strchr("*?[", entry->text[entry->text[0] == '_'])));
}

/* For a pattern. Its parameters are not compared with the symbol's, since a header and the
 * demangler may spell them differently. */
static bool may_name(const ScriptEntry *entry, const OutlinedSymbol *symbol)
{
    if (!entry->is_cxx)
        return may_match_mangled(entry);
    const char *plain = symbol->name.plain;
    size_t stem = strcspn(entry->text, "*?[");
    return matches_pattern(entry->text, symbol->signature) ||
           (stem > strlen(plain) && starts_with(entry->text, plain) &&
            strchr("([<", entry->text[strlen(plain)]));
}

typedef VEC(CxxName) CxxNames;

/* The linker compares an entry with the whole signature, so a bare name exports no function. One
 * that no overload has exactly may spell this one's types in another way.
 */
static bool spells_out(Arena *arena, const CxxName *entry, const OutlinedSymbol *symbol,
                       const Outline *outline)
{
    if (same_string(entry->key, symbol->name.key))
        return true;
    for (const OutlinedSymbol *other = map_get(&outline->by_name, entry->plain); other;
         other = other->next)
        if (same_string(entry->key, other->name.key))
            return false;
    bool has_other_spellings = own_names_in(arena, cxx_call_shape(&symbol->name)).count > 0;
    return has_other_spellings && may_be_same_overload(&symbol->name, entry);
}

/* The `local: *` that hides it in every script, or NULL. */
static const ScriptEntry *cxx_hiding_entry(const ScriptRules *rules, const OutlinedSymbol *symbol,
                                           const Map *named)
{
    const ScriptEntry *hiding = NULL;
    const CxxNames *namesakes = map_get(named, symbol->name.plain);
    for (size_t i = 0; namesakes && i < namesakes->count; i++)
        if (spells_out(rules->arena, &namesakes->items[i], symbol, &rules->headers->outline))
            return NULL;
    vec_each (script, &rules->scripts) {
        hiding = NULL;
        vec_each (pattern, &(*script)->patterns) {
            if (!(*pattern)->is_local && may_name(*pattern, symbol))
                return NULL;
            if ((*pattern)->is_local && same_string((*pattern)->text, "*"))
                hiding = *pattern;
        }
        if (!hiding)
            return NULL;
    }
    return hiding;
}

static void check_cxx_names(const ScriptRules *rules)
{
    Map named = {0};
    vec_each (script, &rules->scripts) {
        vec_each (entry, &(*script)->entries) {
            if (entry->is_local || entry->is_pattern || !(entry->is_cxx || is_mangled(entry->text)))
                continue;
            CxxName name = cxx_name_of(rules->arena, entry);
            if (!name.plain)
                continue;
            CxxNames *namesakes = MAP_SLOT(rules->arena, &named, name.plain, CxxNames);
            vec_push(rules->arena, namesakes, name);
        }
    }
    vec_each (item, &rules->headers->outline.symbols) {
        const OutlinedSymbol *symbol = *item;
        if (!clients_need(symbol->offer) || symbol->is_template || symbol->is_instance ||
            symbol->is_optional)
            continue;
        const ScriptEntry *hiding = cxx_hiding_entry(rules, symbol, &named);
        if (hiding)
            add_hidden(rules, symbol->signature, symbol->where, symbol->is_conditional, hiding);
    }
}

/* What any of the project's headers declares, or its lists know of. */
static Map known_c_names(const ScriptRules *rules)
{
    const Sources *sources = rules->sources;
    Map names = {0};
    const Unit *last = NULL;
    vec_each (input, &sources->project->inputs) {
        const Unit *unit = (*input)->unit;
        for (size_t i = 0; unit && unit != last && i < unit->declarations.count; i++)
            if (!unit->declarations.items[i].is_static)
                map_add(rules->arena, &names, unit->declarations.items[i].symbol, NULL);
        last = unit;
    }
    const NameList *lists[] = {sources->baseline, sources->excluded, sources->wrapper_only_list};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        map_each (entry, name_list_names(lists[i]))
            map_add(rules->arena, &names, entry->key, NULL);
    return names;
}

static bool matches_a_key(const ScriptEntry *entry, const Map *names)
{
    if (!entry->is_pattern)
        return map_has(names, entry->text);
    map_each (name, names)
        if (matches_pattern(entry->text, name->key))
            return true;
    return false;
}

typedef enum Liveness { ENTRY_LIVE, ENTRY_DEAD, ENTRY_UNDECIDED } Liveness;

/* A pattern may be for what no header spells out: vtables, thunks and instances of templates. */
static Liveness cxx_liveness(const ScriptRules *rules, const ScriptEntry *entry)
{
    const Outline *outline = &rules->headers->outline;
    if (entry->is_pattern) {
        vec_each (symbol, &outline->symbols)
            if (entry->is_cxx && may_name(entry, *symbol))
                return ENTRY_LIVE;
        return ENTRY_UNDECIDED;
    }
    CxxName name = cxx_name_of(rules->arena, entry);
    if (!name.plain)
        return ENTRY_UNDECIDED;
    if (map_has(&outline->by_name, name.plain) || map_has(&outline->classes, name.plain))
        return ENTRY_LIVE;
    bool is_sure = outline->is_read && !outline->is_partial && name.role == CXX_ITSELF &&
                   !strchr(name.plain, ' ') && !map_has(&outline->unread_names, name.own);
    return is_sure ? ENTRY_DEAD : ENTRY_UNDECIDED;
}

static void check_entries(const ScriptRules *rules)
{
    Map known = known_c_names(rules);
    Check *check = report_rule(rules->report, RULE(VERSION_SCRIPT_ENTRY), NULL,
                               "the version script has entries that no header declares");
    size_t undecided = 0;
    vec_each (script, &rules->scripts) {
        vec_each (entry, &(*script)->entries) {
            if (entry->is_local || is_private_node(rules, entry->node) ||
                matches_a_key(entry, &known))
                continue;
            Liveness liveness =
                entry->is_cxx || may_match_mangled(entry) ? cxx_liveness(rules, entry) : ENTRY_DEAD;
            undecided += liveness == ENTRY_UNDECIDED;
            if (liveness == ENTRY_DEAD)
                check_add(rules->report, check, SEVERITY_WARNING, entry->text, entry->where,
                          "%s matches nothing that is declared", entry->text);
        }
    }
    if (undecided)
        report_remark(
            rules->report, CHECK_SKIP, RULE(TYPES_UNDETERMINED),
            "the headers cannot tell whether %zu of the version script's C++ entries are in use",
            undecided);
}

/* A name with several versions is listed in each. */
static bool is_listed_in(const ScriptRules *rules, const char *name, const char *node)
{
    vec_each (script, &rules->scripts)
        vec_each (entry, &(*script)->entries)
            if (!entry->is_local && !entry->is_pattern && same_string(entry->node, node) &&
                same_string(entry->text, name))
                return true;
    return false;
}

static void check_released_versions(const ScriptRules *rules, const Abi *snapshot)
{
    Report *report = rules->report;
    Map released = {0}; /* a node, to its first symbol's Entry */
    Map symbols = {0};  /* a name, to its default version's Entry */
    vec_each (entry, &snapshot->entries) {
        if (is_private_node(rules, entry->symbol.version))
            continue;
        if (entry->symbol.version)
            map_add(rules->arena, &released, entry->symbol.version, entry);
        if (entry->symbol.is_default)
            map_add(rules->arena, &symbols, entry->symbol.name, entry);
    }
    map_each (node, &released)
        if (!has_node(rules, node->key) && !same_string(node->key, snapshot->soname))
            check_add(report, rules->hidden, SEVERITY_FAILURE, node->key,
                      (Location){.file = rules->scripts.items[0]->file},
                      "the released version %s is gone", node->key)
                ->reference = ((const Entry *)node->value)->where;
    Check *check = report_rule(report, RULE(VERSION_RELEASED), NULL, "a released version changes");
    map_each (promise, &rules->promised) {
        const ScriptEntry *entry = entry_for(rules, promise->key);
        const Entry *older = map_get(&symbols, promise->key);
        const char *had = older ? older->symbol.version : NULL;
        if (!entry || entry->is_local || !entry->node)
            continue;
        if (!older && map_has(&released, entry->node))
            check_add(report, check, SEVERITY_WARNING, promise->key, entry->where,
                      "%s joins the released version %s", promise->key, entry->node);
        /* A `.symver` in the source may keep the old one, and only the build shows that. */
        else if (had && !same_string(had, entry->node) && has_node(rules, had) &&
                 !is_listed_in(rules, promise->key, had))
            check_add(report, check, SEVERITY_WARNING, promise->key, entry->where,
                      "%s leaves the released version %s, which breaks old clients unless a "
                      ".symver keeps it there too",
                      promise->key, had)
                ->reference = older->where;
    }
}

static bool read_scripts(ScriptRules *rules, Error *error)
{
    vec_each (input, &rules->sources->project->inputs) {
        if (input_has_role(*input, ROLE_PUBLIC_HEADER) && (*input)->unit)
            rules->headers = (*input)->unit;
        if (!input_has_role(*input, ROLE_VERSION_SCRIPT) || !(*input)->file)
            continue;
        const VersionScript *script = version_script_parse(rules->arena, (*input)->file, error);
        if (!script)
            return false;
        vec_push(rules->arena, &rules->scripts, script);
    }
    return !rules->scripts.count || project_input(rules->sources->project, ROLE_PUBLIC_HEADER) ||
           FAIL(error, "%s: the manifest has no public_header to check this version script against",
                rules->scripts.items[0]->file->path);
}

static bool has_every_script(const Project *project)
{
    vec_each (input, &project->inputs)
        if (input_has_role(*input, ROLE_VERSION_SCRIPT) && !(*input)->file &&
            !(*input)->is_optional)
            return false;
    return true;
}

bool check_version_scripts(Report *report, const Sources *sources, const Abi *snapshot,
                           Error *error)
{
    ScriptRules rules = {.report = report, .arena = report->arena, .sources = sources};
    if (!read_scripts(&rules, error))
        return false;
    if (!rules.scripts.count)
        return true;
    if (!rules.headers || !sources->entry_points.is_whole || !has_every_script(sources->project) ||
        !rules.headers->types->target->format->has_versions) {
        report_remark(report, CHECK_SKIP, RULE(VERSION_SCRIPT),
                      "the version script is not checked: that needs every script, every public "
                      "header and a Linux target");
        return true;
    }
    vec_each (declaration, &rules.headers->declarations) {
        const Declaration *known = map_get(&rules.promised, declaration->symbol);
        if (is_promised(sources->manifest, declaration) && (!known || known->region))
            map_put(rules.arena, &rules.promised, declaration->symbol, declaration);
    }
    rules.hidden = report_rule(report, RULE(VERSION_SCRIPT),
                               "the version script hides nothing that is declared",
                               "the version script keeps names from clients");
    rules.unversioned =
        report_rule(report, RULE(VERSION_MISSING), NULL, "declared names have no version");
    check_c_names(&rules);
    check_cxx_names(&rules);
    check_entries(&rules);
    if (snapshot)
        check_released_versions(&rules, snapshot);
    return true;
}
