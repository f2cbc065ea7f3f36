#include "included_changes.h"

#include "abicheck/model/file_kinds.h"

const char *change_key(Arena *arena, const Finding *finding)
{
    const SourceFile *file = finding->where.file;
    return arena_printf(arena, "%s %d %s %s", finding->rule->id, (int)finding->severity,
                        finding->subject, file ? path_name(file->path) : "");
}

static bool is_included_change(const Finding *finding, const Map *own_headers)
{
    const SourceFile *file = finding->where.file;
    bool is_reached = finding->symbol || finding->path || finding->rule == RULE(ABI_SYMBOL_LOST) ||
                      finding->rule == RULE(ABI_SYMBOL_CHANGED);
    return !is_reached && file && file->real_path && header_kind(file->path) != NOT_A_HEADER &&
           !map_has(own_headers, file->real_path);
}

void set_aside_included_changes(Arena *arena, DiffChecks checks, const Side sides[2],
                                IncludedChanges *changes)
{
    Map own_headers = {0};
    for (size_t i = 0; i < 2; i++)
        vec_each (path, &sides[i].chosen_headers)
            map_add(arena, &own_headers, path_resolved(arena, *path), NULL);
    Check *const all[] = {checks.breaks, checks.assumed, checks.source_breaks, checks.compatible};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        size_t kept = 0;
        vec_each (finding, &all[i]->findings) {
            const char *key =
                is_included_change(finding, &own_headers) ? change_key(arena, finding) : NULL;
            if (key && (!changes->reported || map_has(changes->reported, key)))
                vec_push(arena, &changes->set_aside, key);
            else
                all[i]->findings.items[kept++] = *finding;
        }
        all[i]->findings.count = kept;
    }
}
