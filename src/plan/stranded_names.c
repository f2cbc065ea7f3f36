/* Keeps a header that only the new side leaves out from looking like a removal, or hiding one.
 *
 * A name is stranded if the old side has it, the new side lacks it, and it still stands in a header
 * that the new side left out. If that header can no longer be read, nothing can be said about it,
 * and the run stops. If it is left out on purpose, only a snapshot can have the name, for two sets
 * of headers are chosen by the same rules; the name is then passed over. */
#include "steps.h"

#include "abicheck/read/c/mentions.h"

#include <string.h>

typedef struct Stranding {
    Side *newer;
    const Abi *older;
    bool is_snapshot;
    Map lost; /* a name that only the old side has, to the Omissions of the headers it stands in */
} Stranding;

static bool is_deliberate(OmissionKind kind)
{
    return kind == OMITTED_EXCLUDED || kind == OMITTED_OTHER_PLATFORM;
}

static bool may_have_been_read(const Stranding *stranding, const Omission *omission)
{
    if (!stranding->is_snapshot)
        return !is_deliberate(omission->kind);
    if (omission->kind == OMITTED_UNREADABLE) {
        vec_each (text, &stranding->older->passed_over)
            if (strstr(*text, left_out_remark(stranding->newer->plan.arena, omission)))
                return false;
    }
    /* A snapshot that says where things come from was made without other platforms' headers. */
    if (omission->kind == OMITTED_OTHER_PLATFORM)
        return !abi_knows(stranding->older, FACT_ORIGINS);
    return omission->kind != OMITTED_NOT_C;
}

static void add_holder(Stranding *stranding, const Omission *omission)
{
    Arena scratch = {0};
    const char *everything = "*";
    Remarks mentions = {0};
    Error ignored;
    find_mentions(&scratch, omission->file, &(Strings){&everything, 1, 1}, false, &mentions,
                  &ignored);
    vec_each (mention, &mentions) {
        Omissions *holders = map_get(&stranding->lost, mention->text);
        if (holders && (!holders->count || vec_last(holders)->file != omission->file))
            vec_push(stranding->newer->plan.arena, holders, *omission);
    }
    arena_release(&scratch);
}

/* An enum without a name goes by its first enumerator. */
static const char *public_name(const Type *type)
{
    if (!type_is_public(type))
        return NULL;
    return !type->name && type->kind == TYPE_ENUM && type->member_count ? type->members[0].name
                                                                        : type->name;
}

static Map names_of(Arena *arena, const Abi *abi)
{
    Map names = {0};
    vec_each (entry, &abi->entries)
        if (entry->is_declared)
            map_add(arena, &names, entry->symbol.name, NULL);
    vec_each (constant, &abi->constants)
        map_add(arena, &names, constant->name, NULL);
    vec_each (code, &abi->inline_code)
        map_add(arena, &names, code->name, NULL);
    vec_each (type, &abi->types->nodes)
        if (public_name(*type))
            map_add(arena, &names, public_name(*type), NULL);
    return names;
}

static void find_lost(Stranding *stranding)
{
    Arena *arena = stranding->newer->plan.arena;
    Arena scratch = {0};
    Map had = names_of(&scratch, stranding->older);
    Map has = names_of(&scratch, stranding->newer->abi);
    map_each (name, &had)
        if (!map_has(&has, name->key))
            map_put(arena, &stranding->lost, name->key, NEW(arena, Omissions));
    arena_release(&scratch);
}

/* `header` is where the old side has the name, if it knows. */
static bool is_stranded(Stranding *stranding, const char *name, Location where, const char *header)
{
    Side *newer = stranding->newer;
    const Omissions *holders = name ? map_get(&stranding->lost, name) : NULL;
    if (!holders)
        return false;
    if (!stranding->is_snapshot && where.file)
        header = where.file->path;
    vec_each (holder, holders) {
        if (header && !same_string(path_name(header), path_name(holder->file->path)))
            continue;
        if (is_deliberate(holder->kind))
            vec_push(newer->plan.arena, &newer->stranded, (Remark){name, {.file = holder->file}});
        else if (!error_is_set(newer->plan.error))
            error_set(newer->plan.error,
                      "%s; the old side has %s from %s, so it cannot be left out", holder->cause,
                      name, path_name(holder->file->path));
        return true;
    }
    return false;
}

static const Abi *without_stranded(Stranding *stranding)
{
    Arena *arena = stranding->newer->plan.arena;
    const Abi *older = stranding->older;
    Abi *kept = arena_clone(arena, older, sizeof *older);
    memset(&kept->entries, 0, sizeof kept->entries);
    kept->constants = (Constants){0};
    kept->inline_code = (InlineCodes){0};
    /* A library shows by itself whether a symbol is still there. */
    bool keeps_symbols = stranding->newer->evidence.library != NULL;
    vec_each (entry, &older->entries)
        if (!entry->is_declared ||
            !is_stranded(stranding, entry->symbol.name, entry->where, NULL) || keeps_symbols)
            vec_push(arena, &kept->entries, *entry);
    vec_each (constant, &older->constants)
        if (!is_stranded(stranding, constant->name, constant->where, constant->header))
            vec_push(arena, &kept->constants, *constant);
    vec_each (code, &older->inline_code)
        if (!is_stranded(stranding, code->name, code->where, code->header))
            vec_push(arena, &kept->inline_code, *code);
    vec_each (type, &older->types->nodes)
        if (is_stranded(stranding, public_name(*type), (*type)->where, NULL))
            (*type)->visibility = VISIBILITY_FOREIGN;
    return kept;
}

bool set_aside_stranded_names(Side *older, Side *newer)
{
    Stranding stranding = {
        .newer = newer, .older = older->abi, .is_snapshot = !older->evidence.headers};
    if (!stranding.older || !stranding.older->has_headers || !newer->abi)
        return true;
    Omissions suspects = {0};
    vec_each (omission, &newer->view.omissions)
        if (omission->file->text && may_have_been_read(&stranding, omission))
            vec_push(newer->plan.arena, &suspects, *omission);
    if (suspects.count)
        find_lost(&stranding);
    if (!stranding.lost.entries.count)
        return true;
    vec_each (omission, &suspects)
        add_holder(&stranding, omission);
    older->abi = without_stranded(&stranding);
    return !error_is_set(newer->plan.error);
}
