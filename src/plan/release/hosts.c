/* A program is part of a release's ABI if the release's plugins call it. Many others export a few
 * symbols by accident. */
#include "steps.h"

/* What the libraries import and none of them has. A version would name a library as its source. */
static Map wanted_of_programs(Arena *arena, const Release *release)
{
    Map provided = {0};
    Map wanted = {0};
    vec_each (binary, &release->binaries)
        if (binary->library && !binary->library->is_program)
            vec_each (symbol, &binary->library->exports)
                map_add(arena, &provided, symbol->name, NULL);
    vec_each (binary, &release->binaries)
        if (binary->library && !binary->library->is_program)
            vec_each (import, &binary->library->linkage.imports)
                if (!import->version && !import->is_weak && !map_has(&provided, import->name))
                    map_add(arena, &wanted, import->name, NULL);
    return wanted;
}

static bool is_program(const Binary *binary)
{
    return binary && binary->library && binary->library->is_program;
}

static bool is_called(const Binary *program, const Map *wanted)
{
    vec_each (symbol, &program->library->exports)
        if (!symbol->is_weak && map_has(wanted, symbol->name))
            return true;
    return false;
}

static bool has_program(const Release *release)
{
    vec_each (binary, &release->binaries)
        if (is_program(binary))
            return true;
    return false;
}

Strings drop_uncalled_programs(Arena *arena, const Release sides[2], Plan *plan)
{
    Arena scratch = {0};
    Map wanted[2] = {0};
    for (size_t side = 0; side < 2; side++)
        if (has_program(&sides[side]))
            wanted[side] = wanted_of_programs(&scratch, &sides[side]);
    Strings dropped = {0};
    size_t kept = 0;
    vec_each (pair, &plan->components) {
        bool is_kept = false;
        for (size_t side = 0; side < 2; side++) {
            const Binary *binary = pair->binaries[side];
            is_kept |= binary && (!is_program(binary) || is_called(binary, &wanted[side]));
        }
        if (is_kept)
            plan->components.items[kept++] = *pair;
        else if (pair->binaries[0])
            vec_push(arena, &dropped, pair->binaries[0]->place);
    }
    plan->components.count = kept;
    arena_release(&scratch);
    return dropped;
}
