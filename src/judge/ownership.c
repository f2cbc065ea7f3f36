#include "abicheck/judge/ownership.h"

#include "conditions.h"

#include "abicheck/model/file_kinds.h"

bool is_seen_to(const Map *told, LeftChange change)
{
    return map_has(told, change.key) || (change.removed_name && map_has(told, change.removed_name));
}

static bool is_own_file(const Ownership *ownership, const SourceFile *file)
{
    return ownership->own_root ? path_below(ownership->own_root, file->real_path) != NULL
                               : map_has(&ownership->own_headers, file->real_path);
}

static bool is_in_other_header(const Ownership *ownership, const SourceFile *file)
{
    return file && file->real_path && header_kind(file->path) != NOT_A_HEADER &&
           !is_own_file(ownership, file);
}

/* Also records the change, in `left` if it is another's and in `told` if not. */
bool is_anothers(Ownership *ownership, const Change *change)
{
    Arena *arena = ownership->arena;
    const SourceFile *file = change->where.file;
    if (!file || !file->real_path)
        return false;
    const char *member = change->difference ? change->difference->subject : NULL;
    /* Equal for one change, in whichever library it is found. */
    LeftChange left = {.key = arena_printf(arena, "%d %s %s %s", (int)change->kind, change->subject,
                                           member ? member : "", path_name(file->path))};
    if (change_word(change->kind) == CHANGE_REMOVED &&
        (!member || change->kind == ENUMERATOR_REMOVED))
        left.removed_name = arena_string(arena, member ? member : change->subject);
    bool is_reached = (change->pair && change->pair->root->is_symbol) ||
                      change_rule(change->kind) == RULE_ABI_SYMBOL_LOST || change->new_entry;
    left.reached = is_reached ? arena_string(arena, change->subject) : NULL;
    bool is_left = (!is_reached || ownership->own_root) && is_in_other_header(ownership, file) &&
                   (!ownership->others_told || is_seen_to(ownership->others_told, left));
    if (is_left)
        vec_push(arena, &ownership->left, left);
    else
        vec_push(arena, &ownership->told, left.key);
    return is_left;
}

void tell_own_names(Ownership *ownership, const Abi *abi)
{
    Arena scratch = {0};
    Map places = abi_places(&scratch, abi);
    vec_each (type, &abi->types->nodes)
        for (uint32_t i = 0; (*type)->kind == TYPE_ENUM && i < (*type)->member_count; i++)
            map_add(&scratch, &places, (*type)->members[i].name, &(*type)->where);
    map_each (place, &places) {
        const SourceFile *file = ((const Location *)place->value)->file;
        if (file && file->real_path && is_own_file(ownership, file))
            vec_push(ownership->arena, &ownership->told,
                     arena_string(ownership->arena, place->key));
    }
    arena_release(&scratch);
}
