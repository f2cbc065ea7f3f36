/* What has become deprecated, which stops a client that is built with -Werror. */
#include "abi_parts.h"

#include "abicheck/platform/target.h"

typedef struct Mark {
    const char *subject;
    Location where;
    bool is_deprecated, is_beta;
} Mark;

typedef struct Marks {
    Arena *arena;
    Map by_title;      /* "struct box" or "box.width", to its Mark */
    const Map *wanted; /* the titles to keep; NULL for all that are deprecated */
} Marks;

/* Of a name with several versions or overloads, any may be deprecated. */
static void add_mark(Marks *marks, const char *title, Mark mark)
{
    if (marks->wanted ? !map_has(marks->wanted, title) : !mark.is_deprecated)
        return;
    Mark *known = MAP_SLOT(marks->arena, &marks->by_title, title, Mark);
    if (!known->is_deprecated)
        *known = mark;
}

static void mark_members(Marks *marks, const Type *type, const char *owner)
{
    for (uint32_t i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        if (!member->name || (!marks->wanted && !member->is_deprecated))
            continue;
        bool is_enum = type->kind == TYPE_ENUM;
        const char *title =
            is_enum ? member->name : arena_printf(marks->arena, "%s.%s", owner, member->name);
        add_mark(marks, title,
                 (Mark){is_enum ? member->name : owner, member->where, member->is_deprecated,
                        member->is_beta});
    }
}

static void mark_type(Marks *marks, const TypeGraph *graph, const Type *type)
{
    const Type *target = type_at(graph, type->target);
    if (type->name && (marks->wanted || type->is_deprecated))
        add_mark(marks, type_key(marks->arena, type),
                 (Mark){type->name, type->where, type->is_deprecated, type->is_beta});
    if (type->kind == TYPE_TYPEDEF && type_is_record(target) && !target->name)
        mark_members(marks, target, type->name);
    else if (type->kind == TYPE_ENUM || (type_is_record(type) && type->name))
        mark_members(marks, type, type->name);
}

static Map marks_of(Arena *arena, const Abi *abi, const Map *wanted)
{
    Marks marks = {.arena = arena, .wanted = wanted};
    vec_each (entry, &abi->entries)
        add_mark(&marks, entry->symbol.name,
                 (Mark){entry->symbol.name, entry->where, entry->is_deprecated, entry->is_beta});
    vec_each (code, &abi->inline_code)
        add_mark(&marks, code->name,
                 (Mark){code->name, code->where, code->is_deprecated, code->is_beta});
    vec_each (type, &abi->types->nodes)
        if (type_is_public(*type) && ((*type)->kind == TYPE_TYPEDEF || type_is_tagged(*type)))
            mark_type(&marks, abi->types, *type);
    return marks.by_title;
}

void compare_deprecations(AbiComparison *abis)
{
    if (!both_know(abis->older, abis->newer, FACT_DEPRECATIONS))
        return;
    Map deprecated = marks_of(abis->arena, abis->newer, NULL);
    if (!deprecated.entries.count)
        return;
    Map before = marks_of(abis->arena, abis->older, &deprecated);
    map_each (entry, &deprecated) {
        const Mark *newer = entry->value;
        const Mark *older = map_get(&before, entry->key);
        if (older && !older->is_deprecated)
            add_change(abis, (Change){NAME_DEPRECATED, newer->subject, .detail = entry->key,
                                      .where = newer->where, .is_beta = older->is_beta});
    }
}
