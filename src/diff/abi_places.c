/* What is removed has a place only in the old side, and an annotation has to land in the new one.
 * It goes to the nearest declaration that both have: the one before it, or else the one after. */
#include "abi_rules.h"

#include "abicheck/base/path.h"

typedef struct Landmark {
    Location old;
    Location new;
} Landmark;
typedef VEC(Landmark) Landmarks;

static int by_place(const void *a, const void *b)
{
    const Location *first = &((const Landmark *)a)->old;
    const Location *second = &((const Landmark *)b)->old;
    int order = strcmp(first->file->path, second->file->path);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

/* Each name's Location. */
static Map places_of(Arena *arena, const Abi *abi)
{
    Map places = {0};
    vec_each (entry, &abi->entries)
        map_add(arena, &places, entry->symbol.name, &entry->where);
    vec_each (constant, &abi->constants)
        map_add(arena, &places, constant->name, &constant->where);
    vec_each (code, &abi->inline_code)
        map_add(arena, &places, code->name, &code->where);
    vec_each (type, &abi->types->nodes)
        if ((*type)->name && (*type)->where.file)
            map_add(arena, &places, (*type)->name, &(*type)->where);
    return places;
}

typedef struct Bearings {
    Landmarks survivors; /* by their old place */
    NumberMap old_files; /* by address: the two sides may have one path */
    Map new_files;       /* by name */
} Bearings;

static Bearings survey_of(Arena *arena, const AbiRules *rules)
{
    Bearings survey = {0};
    Map old = places_of(arena, rules->old);
    Map new = places_of(arena, rules->new);
    map_each (entry, &old) {
        const Location *was = entry->value;
        const Location *is = map_get(&new, entry->key);
        if (was->file)
            number_map_put(arena, &survey.old_files, (uintptr_t)was->file, 1);
        if (was->file && is && is->file)
            vec_push(arena, &survey.survivors, (Landmark){*was, *is});
    }
    map_each (entry, &new) {
        const SourceFile *file = ((const Location *)entry->value)->file;
        if (file)
            map_add(arena, &survey.new_files, path_name(file->path), file);
    }
    vec_sort(&survey.survivors, by_place);
    return survey;
}

static Location place_in_new_side(const AbiRules *rules, const Bearings *survey, Location old)
{
    const Landmarks *survivors = &survey->survivors;
    size_t low = 0;
    for (size_t high = survivors->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (by_place(&survivors->items[middle], &(Landmark){.old = old}) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = low ? low - 1 : 0; i <= low && i < survivors->count; i++)
        if (same_string(survivors->items[i].old.file->path, old.file->path))
            return survivors->items[i].new;
    const SourceFile *namesake = map_get(&survey->new_files, path_name(old.file->path));
    return (Location){.file = namesake ? namesake : rules->new->file};
}

/* A snapshot is a file of today's tree, and its own line says what is gone. */
static bool may_be_in_old_side(const AbiRules *rules, const Finding *finding)
{
    const SourceFile *file = finding->where.file;
    bool is_snapshot = file == rules->old->file && file && file->text && !file->is_public;
    return file && finding->where.line && !finding->reference.file &&
           (!is_snapshot || file->revision);
}

void place_findings_in_new_side(AbiRules *rules)
{
    Check *checks[] = {rules->checks.breaks, rules->checks.assumed, rules->checks.source_breaks,
                       rules->checks.compatible, rules->undetermined};
    Arena scratch = {0};
    Bearings survey = {0};
    bool has_survey = false;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        vec_each (finding, &checks[i]->findings) {
            if (!may_be_in_old_side(rules, finding))
                continue;
            if (!has_survey)
                survey = survey_of(&scratch, rules);
            has_survey = true;
            if (number_map_get(&survey.old_files, (uintptr_t)finding->where.file))
                finding->today = place_in_new_side(rules, &survey, finding->where);
        }
    }
    arena_release(&scratch);
}
