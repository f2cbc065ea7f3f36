/* Matches old symbols to new ones as the dynamic linker would. */
#include "abi_rules.h"
#include "abi_signatures.h"
#include "drawings.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/binding.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/itanium.h"

/* Many symbols with one cause make one finding. */
typedef struct SymbolGroup {
    Check *check;
    Finding finding;
} SymbolGroup;

typedef struct Matching {
    AbiRules *rules;
    SymbolTable symbols;   /* of the new side's entries */
    Map nodes;             /* the versions that the new side defines */
    Signatures signatures; /* if a side has no library */
    bool *is_matched;
    size_t passed_over; /* under --declared-only */
    Map groups;         /* what changed, to its SymbolGroup */
} Matching;

static const char *versioned_name(Arena *arena, const Symbol *symbol)
{
    return demangled_with_version(arena, symbol->name, symbol->version);
}

static NameKind kind_of_name(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_UNTYPED)
        return NAME_OF_ANYTHING;
    return symbol->kind == SYMBOL_FUNCTION ? NAME_OF_FUNCTION : NAME_OF_VARIABLE;
}

static Location place_of(const Abi *abi, const Entry *entry)
{
    return entry->where.file ? entry->where : (Location){.file = abi->file};
}

bool is_in_scope(const AbiRules *rules, const Entry *entry)
{
    const Manifest *manifest = rules->policy->manifest;
    const char *name = entry->symbol.name;
    return (!manifest->names.public.count ||
            patterns_select_symbol(&manifest->names.public, name)) &&
           !has_private_version(rules, entry) && !name_list_has(rules->policy->ignored[0], name) &&
           !name_list_has(rules->policy->ignored[1], name) &&
           (!rules->policy->clients || reliance_on(rules->policy->clients, &entry->symbol));
}

/* Inline functions and templates are compiled into whoever uses them, so nobody depends on ours. */
bool is_leak(Arena *arena, const Abi *abi, const Entry *entry)
{
    if (entry->offer)
        return !clients_need(entry->offer);
    if (!is_mangled(entry->symbol.name))
        return false;
    if (!abi->offers_cxx || (entry->symbol.is_weak && entry->symbol.kind == SYMBOL_FUNCTION))
        return true;
    return has_word(" std:: __gnu_cxx:: ", name_family(arena, entry->symbol.name));
}

/* What a program imports is no leak, whatever the headers offered. */
static bool is_old_leak(const AbiRules *rules, const Entry *entry)
{
    return !rules->policy->clients && is_leak(rules->arena, rules->old, entry);
}

/* While both have a copy of inline code, the loader lets one of them serve both. */
bool is_compared(Arena *arena, const Abi *abi, const Entry *entry)
{
    if (entry->offer == OFFER_PRIVATE)
        return !abi->has_headers;
    return entry->offer == OFFER_COPY ? entry->gap != GAP_NOT_ASKED : !is_leak(arena, abi, entry);
}

/* Headers do not declare what is kept for clients of earlier ones, nor a mangled name. */
static bool is_stray(const Abi *abi, const Entry *entry)
{
    return abi->has_headers && !entry->is_declared && entry->symbol.is_default &&
           !is_cxx_entry(entry);
}

bool is_outside_api(const AbiRules *rules, const Entry *entry)
{
    return rules->policy->declared_only && is_stray(rules->old, entry);
}

/* Only a lost version breaks in a group. */
static Detail *add_to_group(Matching *matching, Outcome outcome, const char *title,
                            const Entry *entry)
{
    AbiRules *rules = matching->rules;
    const char *key = entry->is_beta ? arena_printf(rules->arena, "beta %s", title) : title;
    SymbolGroup *group = map_get(&matching->groups, key);
    if (!group) {
        Judgement judgement = judgement_for(rules, outcome, RULE(ABI_SYMBOL_LOST), entry->is_beta);
        group = NEW(rules->arena, SymbolGroup);
        *group = (SymbolGroup){judgement.check, judged_finding(judgement, entry->is_beta)};
        group->finding.subject = entry->symbol.name;
        group->finding.message = title;
        group->finding.where.file = rules->new->file;
        group->finding.is_summary = true;
        map_put(rules->arena, &matching->groups, key, group);
    }
    group->finding.touched_symbols++;
    vec_push(rules->arena, &group->finding.details,
             (Detail){.subject = entry->symbol.name,
                      .text = versioned_name(rules->arena, &entry->symbol)});
    return vec_last(&group->finding.details);
}

static void index_entry(Matching *matching, const Entry *entry)
{
    Arena *arena = matching->rules->arena;
    symbol_table_add(arena, &matching->symbols, &entry->symbol);
    if (entry->symbol.version && !entry->symbol.provider)
        map_add(arena, &matching->nodes, entry->symbol.version, NULL);
}

/* NULL stays NULL. */
static const Entry *entry_of(const Symbol *symbol)
{
    _Static_assert(offsetof(Entry, symbol) == 0, "an entry starts with its symbol");
    return (const Entry *)symbol;
}

/* A symbol without a version serves a reference to one only while that node exists. */
static const Entry *find_bound(const Matching *matching, const Symbol *old)
{
    const Symbol *bound = bound_symbol(matching->rules->arena, &matching->symbols, old);
    bool lacks_node =
        bound && old->version && !bound->version && !map_has(&matching->nodes, old->version);
    return lacks_node ? NULL : entry_of(bound);
}

void add_symbol_change(AbiRules *rules, const Entry *old, const Entry *new, ChangeKind change,
                       const char *what, const char *before, const char *after)
{
    const char *title = versioned_name(rules->arena, &old->symbol);
    add_judged(rules, (Ruling){.outcome = OUTCOME_BREAK},
               (Finding){.rule = RULE(ABI_SYMBOL_CHANGED),
                         .subject = old->symbol.name,
                         .subject_kind = kind_of_name(&old->symbol),
                         .title = title,
                         .is_beta = old->is_beta,
                         .where = place_of(rules->new, new),
                         .reference = old->where,
                         .message = arena_printf(rules->arena, "%s has another %s", title, what),
                         .change = change,
                         .expected = before,
                         .actual = after,
                         .drawings = draw_slots(rules->arena, title, &old->slots, &new->slots),
                         .touched_symbols = 1});
}

static void compare_binding(Matching *matching, const Entry *old, const Entry *new)
{
    AbiRules *rules = matching->rules;
    const Symbol *first = &old->symbol;
    const Symbol *second = &new->symbol;
    if (!same_string(first->decorated, second->decorated))
        add_symbol_change(rules, old, new, CHANGE_RENAMED, "decorated name", linked_name(first),
                          linked_name(second));
    if (second->provider)
        add_to_group(matching, OUTCOME_SOURCE_BREAK,
                     arena_printf(rules->arena,
                                  "symbols have moved to the needed library %s, which new clients "
                                  "have to link too",
                                  path_name(second->provider)),
                     old);
    if (first->is_weak != second->is_weak || first->is_indirect != second->is_indirect ||
        first->is_protected != second->is_protected)
        add_to_group(matching, OUTCOME_COMPATIBLE,
                     "symbols are bound in another way (weak, ifunc or protected)", old);
    if (first->version && !second->version && map_has(&matching->nodes, first->version))
        add_to_group(matching, OUTCOME_COMPATIBLE,
                     "symbols have no version now, and serve old clients while their node remains",
                     old);
    else if (first->version ? first->is_default != second->is_default : second->version != NULL)
        add_to_group(matching, OUTCOME_COMPATIBLE,
                     "symbols have another default version, and still serve old clients", old);
}

static void compare_offers(Matching *matching, const Entry *old, const Entry *new)
{
    AbiRules *rules = matching->rules;
    bool is_withdrawn = new->offer == OFFER_NONE || new->offer == OFFER_PRIVATE ||
                        new->offer == OFFER_THROUGH_INLINE;
    if (old->offer == OFFER_PUBLIC && is_withdrawn && rules->new->has_headers &&
        rules->old->has_headers)
        add_removal(rules, OUTCOME_SOURCE_BREAK, old->symbol.name, old->is_beta, old->where,
                    arena_printf(rules->arena, "%s is %s",
                                 demangled(rules->arena, old->symbol.name),
                                 new->offer == OFFER_NONE ? "still exported, and no longer declared"
                                                          : "now private"));
}

static void compare_standing(Matching *matching, const Entry *old, const Entry *new)
{
    AbiRules *rules = matching->rules;
    const Symbol *first = &old->symbol;
    const Symbol *second = &new->symbol;
    if (rules->old->has_library && rules->new->has_library)
        compare_binding(matching, old, new);
    if (old->offer || new->offer)
        compare_offers(matching, old, new);
    else if (old->is_declared && rules->new->has_headers && !new->is_declared && second->is_default)
        add_removal(rules, OUTCOME_SOURCE_BREAK, first->name, old->is_beta, old->where,
                    arena_printf(rules->arena, "%s is still exported, and no longer declared",
                                 first->name));
    else if (old->is_declared && new->is_declared && old->is_beta != new->is_beta)
        add_change(rules, new->is_beta ? OUTCOME_SOURCE_BREAK : OUTCOME_COMPATIBLE, NULL,
                   first->name, false, new->where, "%s is %s beta", first->name,
                   new->is_beta ? "now" : "no longer");
    else if (rules->old->has_headers && !old->is_declared && new->is_declared && first->is_default)
        add_to_group(matching, OUTCOME_COMPATIBLE, "exported symbols are now declared", new);
}

static void compare_entries(Matching *matching, const Entry *old, const Entry *new)
{
    AbiRules *rules = matching->rules;
    SymbolKind kind = old->symbol.kind;
    matching->is_matched[new - rules->new->entries.items] = true;
    if (!rules->policy->clients && !is_compared(rules->arena, rules->old, old))
        return;
    if (is_outside_api(rules, old)) {
        compare_standing(matching, old, new);
        matching->passed_over++;
        return;
    }
    SymbolKind new_kind = new->symbol.kind;
    if (kind != new_kind && kind != SYMBOL_UNTYPED && new_kind != SYMBOL_UNTYPED) {
        add_symbol_change(rules, old, new, CHANGE_TYPE, "kind", symbol_kind_name(kind),
                          symbol_kind_name(new_kind));
        return;
    }
    if ((kind == SYMBOL_DATA || kind == SYMBOL_TLS) && !is_described_table(rules, old, new)) {
        compare_variable(rules, old, new);
        compare_vtable_slots(rules, old, new);
    }
    compare_standing(matching, old, new);
    rules->tally.total++;
    Gap gap = old->gap ? old->gap : new->gap;
    if (gap || !old->type || !new->type)
        vec_push(rules->arena, &rules->tally.by_gap[gap], old->symbol.name);
    /* A table whose class one side does not describe has `void` there. */
    if (!old->type || !new->type ||
        (is_class_table(old->symbol.name) && (old->type == ID_VOID || new->type == ID_VOID)))
        return;
    Pair *pair = compare_symbol(&rules->comparison, old->symbol.name, old->type, new->type);
    pair->where_before = old->where;
    pair->where_after = place_of(rules->new, new);
    pair->is_beta = old->is_beta;
    pair->tally = gap ? NULL : &rules->tally;
}

/* Only headers tell an instance that clients make themselves from one that they are promised. */
static bool may_be_extern_template(const AbiRules *rules, const Entry *entry)
{
    return entry->offer == OFFER_COPY && entry->gap != GAP_NOT_ASKED && !rules->old->has_headers &&
           !rules->policy->clients &&
           cxx_name_of_symbol(rules->arena, entry->symbol.name).has_arguments;
}

static const char *why_no_client_needs(const Entry *lost)
{
    if (lost->offer == OFFER_COPY)
        return "copies of inline code, which clients have too, are gone";
    return lost->offer == OFFER_PRIVATE ? "private members, which no inline code names, are gone"
                                        : "leaked C++ symbols, which no header offered, are gone";
}

static void add_lost(Matching *matching, const Entry *old)
{
    AbiRules *rules = matching->rules;
    const Abi *abi = rules->old;
    if (!rules->new->has_library && !old->is_declared) {
        if (!abi->has_headers && !is_old_leak(rules, old))
            add_to_group(matching, OUTCOME_UNDETERMINED,
                         "exports are not declared in the new headers; only a library can show "
                         "whether they remain",
                         old);
    } else if (may_be_extern_template(rules, old)) {
        add_to_group(matching, OUTCOME_ASSUMED,
                     "instances of templates are gone; harmless if no header declares them `extern "
                     "template`",
                     old);
    } else if (old->offer == OFFER_PRIVATE && !abi->has_headers && !rules->policy->clients) {
        add_to_group(
            matching, OUTCOME_ASSUMED,
            "private methods are gone; harmless if no friend or template in a header calls them",
            old);
    } else if (is_old_leak(rules, old)) {
        add_to_group(matching, OUTCOME_COMPATIBLE, why_no_client_needs(old), old);
    } else if (!rules->new->has_library && old->where.file &&
               old->where.file->is_public &&may_be_unread(rules, old->where)) {
        /* Not from a snapshot, or one missing config.h would excuse every lost function. */
        add_to_group(matching, OUTCOME_UNDETERMINED,
                     "symbols were declared in an include that is now not read", old);
    } else if (old->is_conditional && rules->new->has_library) {
        add_to_group(matching, OUTCOME_UNDETERMINED,
                     "symbols are declared under an undecided #if, and not exported", old);
    } else {
        const char *title = versioned_name(rules->arena, &old->symbol);
        const char *hint = "";
        if (is_constructor_or_destructor(
                rules->arena, (CxxName[]){cxx_name_of_symbol(rules->arena, old->symbol.name)}))
            hint = arena_printf(rules->arena, " (%s)", old->symbol.name);
        else if (is_stray(abi, old))
            hint = rules->policy->declared_only
                       ? "; no header declared it"
                       : "; no header declared it, so it would only warn under --declared-only";
        add_judged(rules, judge(rules, &(Change){.kind = SYMBOL_LOST, .entry = old}),
                   (Finding){.rule = RULE(ABI_SYMBOL_LOST),
                             .subject = old->symbol.name,
                             .subject_kind = kind_of_name(&old->symbol),
                             .title = title,
                             .is_beta = old->is_beta,
                             .where = place_of(abi, old),
                             .message = arena_printf(rules->arena, "%s is removed%s", title, hint),
                             .change = CHANGE_REMOVED,
                             .expected = old->type && !is_mangled(old->symbol.name)
                                             ? spell_declaration(rules->arena, abi->types,
                                                                 old->type, old->symbol.name)
                                             : NULL,
                             .touched_symbols = 1});
    }
}

static void match_by_signature(Matching *matching, const Entry *old)
{
    AbiRules *rules = matching->rules;
    SignatureMatch match = match_signature(&matching->signatures, old);
    vec_each (new, &match.entries)
        matching->is_matched[*new - rules->new->entries.items] = true;
    const Entry *found = match.entries.count ? match.entries.items[0] : NULL;
    /* An `extern template class` stands for all its members, and has none of their types. */
    if (found && (found->symbol.kind == SYMBOL_UNTYPED || old->symbol.kind == SYMBOL_UNTYPED)) {
        add_to_group(matching, OUTCOME_UNDETERMINED,
                     "instances are declared `extern template`; only two libraries can show the "
                     "types of their members",
                     old);
        return;
    }
    bool is_needed = !is_old_leak(rules, old);
    bool are_shared = found && old->offer == OFFER_COPY && old->type && found->type;
    if (found && (found->is_declared || !found->offer || are_shared))
        compare_entries(matching, old, found);
    else if (found && is_needed)
        compare_offers(matching, old, found);
    else if (match.kind == SIGNATURE_LOST && is_needed)
        add_lost(matching, old);
    else if (match.kind == SIGNATURE_UNSURE && is_needed)
        add_to_group(matching, OUTCOME_UNDETERMINED,
                     "C++ symbols cannot be told from headers alone; only two libraries can show "
                     "whether they remain",
                     old);
}

static void match_old(Matching *matching, const Entry *old)
{
    AbiRules *rules = matching->rules;
    bool has_versions = rules->old->has_library && rules->new->has_library;
    if (!has_versions && !old->symbol.is_default)
        return;
    if (!has_versions && is_cxx_entry(old) && rules->old->offers_cxx) {
        match_by_signature(matching, old);
        return;
    }
    const Entry *exact = has_versions ? find_bound(matching, &old->symbol) : NULL;
    const Entry *new =
        exact ? exact : entry_of(default_symbol(&matching->symbols, old->symbol.name));
    if (new && !exact && has_versions && old->symbol.version && !is_old_leak(rules, old) &&
        !is_outside_api(rules, old)) {
        /* Its clients are broken already, but what else changed matters to whoever ports one. */
        add_to_group(
            matching, OUTCOME_BREAK,
            arena_printf(rules->arena, "symbols lost their version %s", old->symbol.version), old)
            ->change = CHANGE_OTHER;
        if (!old->symbol.is_default)
            return;
    }
    if (new)
        compare_entries(matching, old, new);
    else
        add_lost(matching, old);
}

static void report_declared_only(const Matching *matching)
{
    const AbiRules *rules = matching->rules;
    size_t count = matching->passed_over;
    if (rules->policy->declared_only && !rules->old->has_headers)
        report_remark(rules->report, CHECK_ADVICE, NULL,
                      "--declared-only has no effect, since the old side has no headers");
    if (count)
        report_remark(rules->report, CHECK_ADVICE, NULL,
                      "--declared-only passes over %zu export%s that no header declared", count,
                      plural(count));
}

void compare_symbols(AbiRules *rules)
{
    const Abi *abi = rules->new;
    Matching matching = {.rules = rules,
                         .is_matched = NEW_ARRAY(rules->arena, bool, abi->entries.count)};
    vec_each (node, &abi->version_nodes)
        map_add(rules->arena, &matching.nodes, node->name, NULL);
    vec_each (entry, &abi->entries)
        index_entry(&matching, entry);
    if (rules->old->offers_cxx && (!rules->old->has_library || !abi->has_library))
        matching.signatures = index_signatures(rules->arena, abi);
    bool has_cxx_api = rules->old->has_headers && rules->old->offers_cxx;
    vec_each (entry, &rules->old->entries) {
        if (!is_in_scope(rules, entry))
            continue;
        has_cxx_api = has_cxx_api || (is_mangled(entry->symbol.name) && !is_old_leak(rules, entry));
        match_old(&matching, entry);
    }
    vec_each (entry, &abi->entries) {
        bool is_comparable = rules->old->has_library || entry->is_declared;
        /* No declaration names a vtable or a thunk, and a private one may well have no symbol. */
        if (entry->offer && !rules->old->has_library)
            is_comparable &= has_declaration_of_its_own(rules->arena, entry);
        is_comparable &= abi->has_library || entry->is_declared;
        if (matching.is_matched[entry - abi->entries.items] || !is_in_scope(rules, entry) ||
            !is_comparable)
            continue;
        if (is_leak(rules->arena, abi, entry))
            add_to_group(&matching, OUTCOME_COMPATIBLE, "leaked C++ symbols are added", entry);
        else
            add_to_group(&matching, OUTCOME_COMPATIBLE, "symbols are added", entry)->change =
                CHANGE_ADDED;
    }
    map_each (entry, &matching.groups) {
        const SymbolGroup *group = entry->value;
        report_add(rules->report, group->check, &group->finding);
    }
    report_declared_only(&matching);
    if (has_cxx_api && !both_know(rules->old, rules->new, FACT_CLASSES))
        report_remark(rules->report, CHECK_DOUBT, NULL,
                      "the C++ API is compared by demangled name only: classes, results and inline "
                      "code are not checked");
}
