/* Splits the units between two walks, each with its own libdwarf handles and type graph, and joins
 * what they found. Neither the split nor the result depends on the number of threads.
 *
 * Each walk reads the C records that it meets. The classes of a C++ API are left unread, since one
 * walk reads them all later, and the first walk's node for each replaces the second's. */
#include "dwarf_walk.h"

#include "abicheck/model/merge.h"
#include "abicheck/os/parallel.h"

enum { FEWEST_SHARED_UNITS = 32, UNITS_IN_TURN = 8 };

static size_t count_units(const Walk *walk)
{
    size_t count = 0;
    vec_each (covered, &walk->covered)
        count += covered == walk->covered.items || covered[-1].unit != covered->unit;
    return count;
}

static DwarfFile *second_view(Walk *walk)
{
    SecondView *view = &walk->second;
    const DwarfFile *alternate = walk->main->alternate;
    if (view->main)
        return view->main;
    view->main = dwarf_file_open(&view->arena, walk->main->object, walk->main->index, &view->error);
    if (alternate)
        view->main->alternate =
            dwarf_file_open(&view->arena, alternate->object, alternate->index, &view->error);
    return view->main;
}

void prepare_second_view(Walk *walk)
{
    for (size_t i = 0, count = unit_count(walk->main); count >= FEWEST_SHARED_UNITS && i < count;
         i++) {
        Die unit = die_of_unit(second_view(walk), walk->main->unit_offsets.items[i]);
        die_release(&unit);
    }
}

void close_second_view(Walk *walk)
{
    for (DwarfFile *file = walk->second.main; file; file = file->alternate)
        dwarf_file_close(file);
    arena_release(&walk->second.arena);
}

static void start_helper(Walk *helper, Walk *walk, Arena *arena)
{
    Compiled *compiled = compiled_with_gap(arena, walk->library, walk->wanted, GAP_NONE);
    *helper = (Walk){.library = walk->library,
                     .wanted = walk->wanted,
                     .compiled = compiled,
                     .places = walk->places,
                     .main = second_view(walk),
                     .files_opened = walk->files_opened,
                     .reader = {.arena = arena,
                                .error = &walk->second.error,
                                .options = walk->reader.options,
                                .types = compiled->types,

                                .needs_files = walk->reader.needs_files}};
    helper->places.arena = &helper->reader.scratch;
    start_records(&helper->reader, walk->library);
    symbol_search_init(&helper->search, &helper->reader, walk->library, walk->wanted, compiled);
    helper->search.searches_all = walk->search.searches_all;
    for (size_t i = 0; i < walk->search.wanted.count; i++)
        raise_match(&helper->search, &helper->search.wanted.items[i],
                    walk->search.wanted.items[i].match);
}

/* The classes in a split unit would be lost when the helper closes its file. */
static bool may_hand_over(Walk *walk, uint64_t offset)
{
    if (!reads_classes(&walk->reader))
        return true;
    Die unit = die_of_unit(walk->main, offset);
    bool is_whole = !die_read_unit(&unit).split_name;
    die_release(&unit);
    return is_whole;
}

/* Neighbouring units share types, so they are dealt in runs, each to the walk that has fewer bytes
 * to read so far. */
static void deal_units(Walk *walk, Walk *helper)
{
    size_t kept = 0;
    uint64_t bytes[2] = {0};
    uint64_t unit = UINT64_MAX;
    size_t units = 0;
    bool is_helpers_turn = false;
    vec_each (covered, &walk->covered) {
        bool is_unread = !number_map_get(&walk->visited, covered->unit);
        if (is_unread && covered->unit != unit) {
            unit = covered->unit;
            if (units++ % UNITS_IN_TURN == 0)
                is_helpers_turn = bytes[1] < bytes[0];
            is_helpers_turn = is_helpers_turn && may_hand_over(walk, unit);
            bytes[is_helpers_turn] += dwarf_file_unit_size(walk->main, unit);
        }
        if (is_unread && is_helpers_turn)
            vec_push(&helper->reader.scratch, &helper->covered,
                     (Covered){unit, covered->wanted
                                         ? helper->search.wanted.items +
                                               (covered->wanted - walk->search.wanted.items)
                                         : NULL});
        else
            walk->covered.items[kept++] = *covered;
    }
    walk->covered.count = kept;
}

/* This function and the next return the new ID of each of the helper's types. */
static const TypeId *take_read_records(Walk *walk, Walk *helper)
{
    DwarfReader *reader = &walk->reader;
    TypeGraph *from = helper->compiled->types;
    settle_records(&helper->reader.records);
    TypeId *new_ids = NEW_ARRAY(&helper->reader.scratch, TypeId, from->nodes.count);
    TypeId shift = append_graph(reader->types, from);
    for (TypeId id = 0; id < from->nodes.count; id++) {
        new_ids[id] = shifted_id(id, shift);
        origin_of(&reader->records, new_ids[id])->is_settled = true;
    }
    return new_ids;
}

static const TypeId *take_unread_classes(Walk *walk, Walk *helper)
{
    DwarfReader *reader = &walk->reader;
    TypeGraph *from = helper->compiled->types;
    TypeId *new_ids = NEW_ARRAY(&helper->reader.scratch, TypeId, from->nodes.count);
    for (TypeId id = 0; id < BUILTIN_TYPE_COUNT; id++)
        new_ids[id] = id;
    /* Without members there is no cycle, so a type follows all that it is made of. */
    for (TypeId id = BUILTIN_TYPE_COUNT; id < from->nodes.count; id++) {
        DieRef entry = *entry_of(&helper->reader, id);
        if (entry.file) {
            entry.file = entry.file == helper->main ? walk->main : walk->main->alternate;
            new_ids[id] = read_type(reader, entry);
            continue;
        }
        Type *type = type_at(from, id);
        for (uint32_t i = 0; i < type_edge_count(type); i++)
            *type_edge(type, i) = new_ids[*type_edge(type, i)];
        new_ids[id] = type_add(reader->types, type);
    }
    return new_ids;
}

static void take_findings(Walk *walk, Walk *helper)
{
    Arena *scratch = &walk->reader.scratch;
    const TypeId *new_ids = reads_classes(&walk->reader) ? take_unread_classes(walk, helper)
                                                         : take_read_records(walk, helper);
    for (size_t i = 0; i < walk->search.wanted.count; i++) {
        Wanted *own = &walk->search.wanted.items[i];
        const Wanted *other = &helper->search.wanted.items[i];
        if (other->match > own->match || (!own->match && other->result->gap)) {
            raise_match(&walk->search, own, other->match);
            *own->result = *other->result;
            own->result->type = new_ids[other->result->type];
        }
    }
    for (size_t i = 0; i < helper->visited.slot_count; i++)
        if (helper->visited.values[i])
            number_map_put(scratch, &walk->visited, helper->visited.keys[i],
                           helper->visited.values[i]);
    map_each (entry, &helper->reader.records.declared_only)
        map_add(scratch, &walk->reader.records.declared_only, entry->key, NULL);
    map_each (entry, &helper->reader.file_names)
        intern(scratch, &walk->reader.file_names, entry->key);
    walk->search.saw_clang_cxx |= helper->search.saw_clang_cxx;
    if (helper->missing_file)
        walk->missing_file = helper->missing_file;
}

static void visit_half(void *task)
{
    visit_covered(*(Walk **)task);
}

void visit_covered_in_halves(Walk *walk)
{
    const DebugSection *info = &walk->main->object->sections[DEBUG_INFO];
    /* Inflating on demand is for one thread only. */
    if (count_units(walk) < FEWEST_SHARED_UNITS || info->ready < info->size ||
        !prepare_whole(walk->main, walk->reader.needs_files) ||
        !prepare_whole(walk->main->alternate, walk->reader.needs_files)) {
        visit_covered(walk);
        return;
    }
    Arena arena = {0};
    Walk helper;
    start_helper(&helper, walk, &arena);
    deal_units(walk, &helper);
    Walk *halves[] = {walk, &helper};
    run_tasks(walk->reader.options->jobs, visit_half, halves, COUNT_OF(halves), sizeof(Walk *));
    take_findings(walk, &helper);
    close_files(&helper);
    if (error_is_set(helper.reader.error) && !error_is_set(walk->reader.error))
        *walk->reader.error = *helper.reader.error;
    arena_release(&helper.reader.scratch);
    arena_adopt(walk->reader.arena, &arena);
}
