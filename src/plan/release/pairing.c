/* Finds each old binary's successor. A list of keys is tried, from the strictest to the loosest,
 * and a key pairs two binaries if each is the only one left on its side that has it. A library goes
 * by its SONAME, and a plugin by its path. */
#include "steps.h"

#include <string.h>

/* NULL if it says nothing of this binary. */
typedef const char *(*Key)(Arena *arena, const Binary *binary);

static const char *by_place(Arena *arena, const Binary *binary)
{
    return arena_printf(arena, "%s %s", binary->place,
                        binary->is_plugin ? "" : binary->library->soname);
}

/* Windows ignores the letter case of a DLL's name. */
static const char *by_soname(Arena *arena, const Binary *binary)
{
    if (binary->is_plugin)
        return NULL;
    char *name = arena_string(arena, binary->library->soname);
    for (char *c = name; format_of(binary->library)->ignores_case && *c; c++)
        if (is_upper(*c))
            *c = (char)(*c - 'A' + 'a');
    return name;
}

static const char *by_stem(Arena *arena, const Binary *binary)
{
    return binary->is_plugin ? NULL : library_stem(arena, by_soname(arena, binary));
}

static const char *in_folder(Arena *arena, const Binary *binary, const char *name)
{
    return name ? path_join(arena, path_parent(arena, binary->inner), name) : NULL;
}

static const char *by_folder_and_soname(Arena *arena, const Binary *binary)
{
    return in_folder(arena, binary, by_soname(arena, binary));
}

static const char *by_folder_and_stem(Arena *arena, const Binary *binary)
{
    return in_folder(arena, binary, by_stem(arena, binary));
}

static const char *by_inner_place(Arena *arena, const Binary *binary)
{
    (void)arena;
    return binary->inner;
}

static const char *without_numbers(Arena *arena, const char *text)
{
    return strings_join(arena, (Strings[]){split_string(arena, text, "0123456789.-_")}, "");
}

/* Leaves out what changes with the release or the distribution: the kind of library folder, a
 * version in a folder's name, and the tag of the Python that a module is for. */
static const char *by_loose_place(Arena *arena, const Binary *binary)
{
    const char *name = path_name(binary->inner);
    const char *tag = strstr(name, ".cp");
    if (!tag)
        tag = strstr(name, ".abi3.");
    if (tag)
        name = arena_substring(arena, name, (size_t)(tag - name));
    if (lies_in_library_folder(binary->inner))
        return name;
    const char *folder = path_parent(arena, binary->inner);
    folder += starts_with(folder, "usr/") ? strlen("usr/") : 0;
    return path_join(arena, without_numbers(arena, folder), name);
}

/* For libbox-1.2.so and libbox-2.dll. */
static const char *by_stem_without_numbers(Arena *arena, const Binary *binary)
{
    return binary->is_plugin ? NULL : without_numbers(arena, by_stem(arena, binary));
}

typedef enum Strictness {
    SAME_TARGET,
    MAY_SHARE, /* two copies of a library may have one successor */
    ANY_TARGET,
} Strictness;

static const struct {
    Key key;
    Strictness strictness;
} rounds[] = {
    {by_place, SAME_TARGET},
    {by_folder_and_soname, SAME_TARGET},
    {by_soname, SAME_TARGET},
    {by_soname, MAY_SHARE},
    {by_folder_and_stem, SAME_TARGET},
    {by_stem, SAME_TARGET},
    {by_inner_place, SAME_TARGET},
    {by_loose_place, SAME_TARGET},
    {by_stem_without_numbers, SAME_TARGET},
    {by_stem, ANY_TARGET},
    {by_inner_place, ANY_TARGET},
    {by_loose_place, ANY_TARGET},
};

typedef struct Pairing {
    Arena *arena;
    const Release *sides;
    const Binary **partners[2]; /* for each binary of a side; NULL while it has none */
} Pairing;

static const Binary **partner_of(const Pairing *pairing, size_t side, const Binary *binary)
{
    return &pairing->partners[side][binary - pairing->sides[side].binaries.items];
}

static const char *key_in_round(Arena *arena, size_t round, const Binary *binary)
{
    const char *key = rounds[round].key(arena, binary);
    if (!key || rounds[round].strictness == ANY_TARGET)
        return key;
    return binary->library ? arena_printf(arena, "%s %s", binary->library->target->name, key)
                           : NULL;
}

/* A key that several binaries have leads to NULL. */
static Map index_side(const Pairing *pairing, Arena *arena, size_t side, size_t round)
{
    bool may_share = rounds[round].strictness == MAY_SHARE;
    Map index = {0};
    vec_each (binary, &pairing->sides[side].binaries) {
        const char *key = key_in_round(arena, round, binary);
        if (key && (may_share || !*partner_of(pairing, side, binary)) &&
            !map_add(arena, &index, key, binary) && !may_share)
            map_put(arena, &index, key, NULL);
    }
    return index;
}

static void play_round(Pairing *pairing, size_t round)
{
    Arena scratch = {0};
    Map olds = index_side(pairing, &scratch, 0, round);
    Map news = index_side(pairing, &scratch, 1, round);
    vec_each (older, &pairing->sides[0].binaries) {
        const char *key =
            *partner_of(pairing, 0, older) ? NULL : key_in_round(&scratch, round, older);
        const Binary *newer = key && map_get(&olds, key) ? map_get(&news, key) : NULL;
        if (newer) {
            *partner_of(pairing, 0, older) = newer;
            *partner_of(pairing, 1, newer) = older;
        }
    }
    arena_release(&scratch);
}

/* Tells plug.so, plug.so.1 and plug.so.1.2, which are names of one file, from other files. */
static const char *identity_of(Arena *arena, const Binary *binary)
{
    if (!binary)
        return "";
    return arena_printf(arena, "%s %s", binary->file,
                        in_folder(arena, binary, library_stem(arena, path_name(binary->place))));
}

static void add_pairs(const Pairing *pairing, Plan *plan)
{
    Arena *arena = pairing->arena;
    Map pairs = {0};
    Map listed[2] = {0};
    vec_each (older, &pairing->sides[0].binaries) {
        const Binary *newer = *partner_of(pairing, 0, older);
        const char *ids[] = {identity_of(arena, older), identity_of(arena, newer)};
        if (!newer || !map_add(arena, &pairs, arena_printf(arena, "%s\n%s", ids[0], ids[1]), NULL))
            continue;
        vec_push(arena, &plan->components, (Component){.binaries = {older, newer}});
        for (size_t side = 0; side < 2; side++)
            map_add(arena, &listed[side], ids[side], NULL);
    }
    for (size_t side = 0; side < 2; side++) {
        vec_each (binary, &pairing->sides[side].binaries) {
            if (!map_add(arena, &listed[side], identity_of(arena, binary), NULL))
                continue;
            vec_push(arena, &plan->components, (Component){0});
            vec_last(&plan->components)->binaries[side] = binary;
        }
    }
}

static const Binary *first_binary(const Component *pair)
{
    return pair->binaries[0] ? pair->binaries[0] : pair->binaries[1];
}

static const char *short_name(const Binary *binary)
{
    return binary->is_plugin ? path_name(binary->place) : path_name(binary->library->soname);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const Component *)a)->name, ((const Component *)b)->name);
}

static void name_pairs(Arena *arena, Plan *plan)
{
    Map uses = {0};
    vec_each (pair, &plan->components)
        map_count_up(arena, &uses, short_name(first_binary(pair)));
    Map taken = {0};
    vec_each (pair, &plan->components) {
        const Binary *binary = first_binary(pair);
        const char *name = short_name(binary);
        pair->name = name = map_number(&uses, name) > 1 ? binary->inner : name;
        size_t count = map_count_up(arena, &taken, name);
        if (count > 1)
            pair->name = arena_printf(arena, "%s (%zu)", name, count);
    }
    vec_sort(&plan->components, by_name);
}

void pair_binaries(Arena *arena, const Release sides[2], Plan *plan)
{
    Pairing pairing = {.arena = arena, .sides = sides};
    for (size_t side = 0; side < 2; side++)
        pairing.partners[side] = NEW_ARRAY(arena, const Binary *, sides[side].binaries.count);
    for (size_t round = 0; round < COUNT_OF(rounds); round++)
        play_round(&pairing, round);
    add_pairs(&pairing, plan);
    name_pairs(arena, plan);
}
