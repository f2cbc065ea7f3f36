/* What is removed has a place only in the old side, and an annotation has to land in the new one.
 * It goes to the nearest declaration that both have: the one before it, or else the one after. */
#include "words.h"

#include <string.h>

typedef struct Landmark {
    Location older;
    Location newer;
} Landmark;
typedef VEC(Landmark) Landmarks;

static int by_place(const void *a, const void *b)
{
    const Location *first = &((const Landmark *)a)->older;
    const Location *second = &((const Landmark *)b)->older;
    int order = strcmp(first->file->path, second->file->path);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

typedef struct Bearings {
    Landmarks survivors; /* by their old place */
    NumberMap old_files; /* by address: the two sides may have one path */
    Map new_files;       /* by name */
} Bearings;

static Bearings bearings_of(Arena *arena, const AbiComparison *abis)
{
    Bearings bearings = {0};
    Map older = abi_places(arena, abis->older);
    Map newer = abi_places(arena, abis->newer);
    map_each (entry, &older) {
        const Location *was = entry->value;
        const Location *is = map_get(&newer, entry->key);
        if (was->file)
            number_map_put(arena, &bearings.old_files, (uintptr_t)was->file, 1);
        if (was->file && is && is->file)
            vec_push(arena, &bearings.survivors, (Landmark){*was, *is});
    }
    map_each (entry, &newer) {
        const SourceFile *file = ((const Location *)entry->value)->file;
        if (file)
            map_add(arena, &bearings.new_files, path_name(file->path), file);
    }
    vec_sort(&bearings.survivors, by_place);
    return bearings;
}

static Location place_in_new_side(const AbiComparison *abis, const Bearings *bearings,
                                  Location older)
{
    const Landmarks *survivors = &bearings->survivors;
    size_t low = 0;
    for (size_t high = survivors->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (by_place(&survivors->items[middle], &(Landmark){.older = older}) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = low ? low - 1 : 0; i <= low && i < survivors->count; i++)
        if (same_string(survivors->items[i].older.file->path, older.file->path))
            return survivors->items[i].newer;
    const SourceFile *namesake = map_get(&bearings->new_files, path_name(older.file->path));
    return (Location){.file = namesake ? namesake : abis->newer->file};
}

/* A snapshot is a file of today's tree, and its own line says what is gone. */
static bool may_be_in_old_side(const AbiComparison *abis, const Finding *finding)
{
    const SourceFile *file = finding->where.file;
    bool is_snapshot = file == abis->older->file && file && file->text && !file->is_public;
    return file && finding->where.line && !finding->reference.file &&
           (!is_snapshot || file->revision);
}

void place_findings_in_new_side(const AbiComparison *abis, Check *const *checks, size_t count)
{
    Arena scratch = {0};
    Bearings bearings = {0};
    bool has_bearings = false;
    for (size_t i = 0; i < count; i++) {
        vec_each (finding, &checks[i]->findings) {
            if (!may_be_in_old_side(abis, finding))
                continue;
            if (!has_bearings)
                bearings = bearings_of(&scratch, abis);
            has_bearings = true;
            if (number_map_get(&bearings.old_files, (uintptr_t)finding->where.file))
                finding->today = place_in_new_side(abis, &bearings, finding->where);
        }
    }
    arena_release(&scratch);
}
