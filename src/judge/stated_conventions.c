#include "conditions.h"

#include "abicheck/judge/judge.h"
#include "abicheck/platform/leaves.h"

bool convention_covers(const Manifest *manifest, Convention convention, const char *name)
{
    return name && matches_any(&manifest->conventions[convention], name);
}

static const char *member_path(Arena *arena, const char *type, const char *member)
{
    return member ? arena_printf(arena, "%s.%s", type, member) : type;
}

bool convention_covers_pair(Judge *judge, Convention convention, const Pair *pair,
                            const char *member)
{
    const Manifest *manifest = judge->policy->manifest;
    if (!manifest->conventions[convention].count)
        return false;
    while (!member && pair->site.kind == SITE_MEMBER &&
           !use_of(&judge->uses, pair->before)->names.count)
        pair = pair->parent;
    vec_each (name, &use_of(&judge->uses, pair->before)->names)
        if (convention_covers(manifest, convention, member_path(judge->arena, *name, member)))
            return true;
    return false;
}

/* No header declares any of its symbols. */
static bool may_be_private_version(const Abi *abi, const char *version)
{
    vec_each (entry, &abi->entries)
        if (entry->is_declared && same_string(entry->symbol.version, version))
            return false;
    return version && abi->has_headers;
}

ConventionOffer convention_offer(Judge *judge, const Change *change)
{
    const Difference *difference = change->difference;
    switch (change->kind) {
    case MACRO_CHANGED:
    case MACRO_REMOVED:
        return (ConventionOffer){CONVENTION_MAY_CHANGE, change->subject};
    case ENUMERATOR_MOVED:
    case ENUMERATOR_REMOVED:
        return (ConventionOffer){CONVENTION_MAY_CHANGE, difference->old_member->name};
    case SYMBOL_LOST:
        if (!change->entry->is_declared &&
            may_be_private_version(judge->older, change->entry->symbol.version))
            return (ConventionOffer){CONVENTION_PRIVATE_VERSIONS, change->entry->symbol.version};
        break;
    case MEMBER_ADDED:
    case DIFFERENT_SIZE:
    case DIFFERENT_ALIGNMENT: {
        const Strings *names = &use_of(&judge->uses, change->pair->before)->names;
        if (names->count && grows_at_end(judge, change))
            return (ConventionOffer){CONVENTION_GROWS_AT_END, names->items[0]};
        break;
    }
    default:
        break;
    }
    return (ConventionOffer){CONVENTION_PRIVATE_MEMBERS, member_around(judge, change)};
}

static void list_members(Arena *arena, const TypeGraph *graph, const char *owner,
                         const Type *record, Strings *names)
{
    RecordLeaves leaves = record_leaves(arena, graph, record);
    vec_each (leaf, &leaves)
        vec_push(arena, names, member_path(arena, owner, leaf->member->name));
}

static void list_types(Arena *arena, const TypeGraph *graph, Convention convention, Strings *names)
{
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
        const char *name = type_at(graph, id)->name;
        const Type *type = type_resolved(graph, id);
        if (!name || !type_is_tagged(type))
            continue;
        if (convention != CONVENTION_PRIVATE_MEMBERS)
            vec_push(arena, names, name);
        else if (type_is_record(type))
            list_members(arena, graph, name, type, names);
    }
}

static void list_constants(Arena *arena, const Abi *abi, Strings *names)
{
    vec_each (constant, &abi->constants)
        vec_push(arena, names, constant->name);
    vec_each (type, &abi->types->nodes)
        for (uint32_t i = 0; (*type)->kind == TYPE_ENUM && i < (*type)->member_count; i++)
            vec_push(arena, names, (*type)->members[i].name);
}

/* The names that a key could mean. */
static void list_names(Arena *arena, const Abi *abi, Convention convention, Strings *names)
{
    if (convention == CONVENTION_PRIVATE_VERSIONS) {
        vec_each (entry, &abi->entries)
            if (entry->symbol.version)
                vec_push(arena, names, entry->symbol.version);
        return;
    }
    if (convention == CONVENTION_MAY_CHANGE || convention == CONVENTION_EXACT)
        list_constants(arena, abi, names);
    if (convention != CONVENTION_MAY_CHANGE)
        list_types(arena, abi->types, convention, names);
}

/* Only a library has version nodes, and only headers have every type and constant. */
static bool has_all_names(const Abi *abi, Convention convention)
{
    return convention == CONVENTION_PRIVATE_VERSIONS ? abi->has_library : abi->has_headers;
}

static bool matches_one_of(const char *pattern, const Strings *names)
{
    vec_each (name, names)
        if (matches_pattern(pattern, *name))
            return true;
    return false;
}

ConventionUse convention_use(Arena *arena, const Manifest *manifest, const Abi *older,
                             const Abi *newer)
{
    ConventionUse use = {0};
    for (Convention convention = 0; convention < CONVENTION_COUNT; convention++) {
        const Strings *patterns = &manifest->conventions[convention];
        if (!patterns->count)
            continue;
        use.could_tell[convention] = has_all_names(newer, convention);
        Arena scratch = {0};
        Strings names = {0};
        list_names(&scratch, older, convention, &names);
        list_names(&scratch, newer, convention, &names);
        vec_each (pattern, patterns)
            if (matches_one_of(*pattern, &names))
                map_add(arena, &use.matched[convention], *pattern, NULL);
        arena_release(&scratch);
    }
    return use;
}

void add_convention_use(Arena *arena, ConventionUse *use, const ConventionUse *more)
{
    for (Convention convention = 0; convention < CONVENTION_COUNT; convention++) {
        use->could_tell[convention] |= more->could_tell[convention];
        map_each (pattern, &more->matched[convention])
            map_add(arena, &use->matched[convention], pattern->key, NULL);
    }
}
