#include "drawings.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/leaves.h"
#include "abicheck/platform/target.h"

/* Nobody reads a larger drawing. Corrupt debug info can make a class its own base. */
enum { MOST_TILES = 2048 };

/* Each tile by its name, and a later namesake, such as an overload, by its number too. */
static Map tiles_by_name(Arena *scratch, const Figure *figure)
{
    Map tiles = {0};
    Map counts = {0};
    vec_each (tile, &figure->tiles) {
        size_t count = map_count_up(scratch, &counts, tile->name);
        map_put(scratch, &tiles, arena_printf(scratch, "%s\n%zu", tile->name, count), tile);
    }
    return tiles;
}

/* Returns whether anything differs. */
static bool decide_fates(Drawing *drawing)
{
    Arena scratch = {0};
    Map older = tiles_by_name(&scratch, &drawing->sides[0]);
    Map newer = tiles_by_name(&scratch, &drawing->sides[1]);
    bool differs = drawing->sides[0].size != drawing->sides[1].size ||
                   older.entries.count != newer.entries.count;
    vec_each (tile, &drawing->sides[1].tiles)
        tile->fate = FATE_ADDED;
    map_each (entry, &older) {
        Tile *before = entry->value;
        Tile *after = map_get(&newer, entry->key);
        if (!after)
            before->fate = FATE_REMOVED;
        else if (before->width != after->width ||
                 !same_string(before->declaration, after->declaration))
            before->fate = after->fate = FATE_CHANGED;
        else
            before->fate = after->fate = before->offset == after->offset ? FATE_KEPT : FATE_MOVED;
        differs |= before->fate != FATE_KEPT;
    }
    arena_release(&scratch);
    return differs;
}

static bool is_drawable(const Drawing *drawing)
{
    return drawing->sides[0].tiles.count <= MOST_TILES &&
           drawing->sides[1].tiles.count <= MOST_TILES;
}

static Figure figure_of_record(Arena *arena, const TypeGraph *graph, const Type *record)
{
    Arena scratch = {0};
    Figure figure = {.size = record->size * 8,
                     .has_virtual_bases = has_member_of_kind(record, MEMBER_VIRTUAL_BASE)};
    RecordLeaves leaves = class_leaves(&scratch, graph, record, &(Map){0});
    for (size_t i = 0; i < leaves.count && i <= MOST_TILES; i++) {
        const RecordLeaf *leaf = &leaves.items[i];
        const Member *member = leaf->member;
        const char *declaration = spell_declaration(arena, graph, member->type, member->name);
        vec_push(arena, &figure.tiles,
                 (Tile){.name = member->name ? member->name : declaration,
                        .declaration = declaration,
                        .offset = leaf->offset,
                        .width = leaf->width});
    }
    arena_release(&scratch);
    return figure;
}

static Tile tile_of_virtual(Arena *arena, const TypeGraph *graph, const Member *member)
{
    if (!member_is_destructor(member))
        return (Tile){.name = member->name,
                      .declaration = spell_declaration(arena, graph, member->type, member->name),
                      .width = BITS_OF_A_ROW};
    uint64_t slots = graph->target->cxx->destructor_slots;
    return (Tile){
        .name = "destructor", .declaration = "destructor", .width = slots * BITS_OF_A_ROW};
}

static bool is_overrider(const Figure *figure, const Tile *tile, bool has_slot)
{
    for (size_t i = 0; i < figure->tiles.count; i++) {
        const Tile *known = &figure->tiles.items[i];
        if (has_slot ? known->offset == tile->offset
                     : same_string(known->declaration, tile->declaration))
            return true;
    }
    return false;
}

/* An overrider adds no tile. A function whose slot is not recorded follows the one before it. */
static void add_virtual(Arena *arena, const TypeGraph *graph, const Member *member, Figure *figure)
{
    Tile tile = tile_of_virtual(arena, graph, member);
    bool has_slot = member->slot != SLOT_UNDETERMINED;
    tile.offset = has_slot ? (uint64_t)member->slot * BITS_OF_A_ROW : figure->size;
    if (figure->tiles.count > MOST_TILES || is_overrider(figure, &tile, has_slot))
        return;
    vec_push(arena, &figure->tiles, tile);
    if (tile.offset + tile.width > figure->size)
        figure->size = tile.offset + tile.width;
}

/* Those of the deepest base first. */
static void add_virtuals(Arena *arena, VtableWalk walk, Figure *figure)
{
    Members own = {0};
    unsigned depth = walk.depth;
    for (const Member *member; (member = next_virtual(&walk));) {
        if (walk.depth > depth) {
            walk.next_member--;
            add_virtuals(arena, walk, figure);
            break;
        }
        vec_push(arena, &own, *member);
    }
    vec_each (member, &own)
        add_virtual(arena, walk.graph, member, figure);
}

static bool has_layout(const Type *type)
{
    return type->is_complete && !type->layout_undetermined;
}

const Drawings *draw_pair(Arena *arena, const Comparison *comparison, const Pair *pair)
{
    const Type *before = type_at(comparison->before, pair->before);
    const Type *after = type_at(comparison->after, pair->after);
    if (pair->is_symbol || !type_is_record(before) || !type_is_record(after) ||
        !before->is_complete || !after->is_complete)
        return NULL;
    Drawings *drawings = NEW(arena, Drawings);
    Drawing layout = {.title = pair_title(comparison, pair)};
    Drawing table = {.is_table = true};
    add_virtuals(arena, (VtableWalk){comparison->before, .record = before}, &table.sides[0]);
    add_virtuals(arena, (VtableWalk){comparison->after, .record = after}, &table.sides[1]);
    bool draws_table = is_drawable(&table) && decide_fates(&table);
    if (has_layout(before) && has_layout(after)) {
        layout.sides[0] = figure_of_record(arena, comparison->before, before);
        layout.sides[1] = figure_of_record(arena, comparison->after, after);
        if (is_drawable(&layout) && (decide_fates(&layout) || !draws_table))
            vec_push(arena, drawings, layout);
    }
    if (draws_table) {
        table.title = arena_printf(arena, "vtable of %s", layout.title);
        vec_push(arena, drawings, table);
    }
    return drawings->count ? drawings : NULL;
}

static Figure figure_of_slots(Arena *arena, const Strings *slots)
{
    Figure figure = {.size = slots->count * BITS_OF_A_ROW};
    for (size_t slot = 0; slot < slots->count; slot++) {
        const char *name = slots->items[slot][0] ? demangled(arena, slots->items[slot]) : NULL;
        if (name)
            vec_push(arena, &figure.tiles,
                     (Tile){name, name, slot * BITS_OF_A_ROW, BITS_OF_A_ROW, FATE_KEPT});
    }
    return figure;
}

const Drawings *draw_slots(Arena *arena, const char *title, const Strings *older,
                           const Strings *newer)
{
    if (!older->count || !newer->count || older->count > MOST_TILES || newer->count > MOST_TILES)
        return NULL;
    Drawing table = {title, true, {figure_of_slots(arena, older), figure_of_slots(arena, newer)}};
    decide_fates(&table);
    Drawings *drawings = NEW(arena, Drawings);
    vec_push(arena, drawings, table);
    return drawings;
}
