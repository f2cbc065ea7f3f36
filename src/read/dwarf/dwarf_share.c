/* Splits the units between two walks, each with its own libdwarf handles and type graph, and joins
 * what they found. Neither the split nor the result depends on the number of threads. */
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

static DwarfFile *second_view(Walk *helper, const DwarfFile *file)
{
    return file ? dwarf_file_open(&helper->reader.scratch, file->object, helper->files_opened++,
                                  helper->reader.error)
                : NULL;
}

static void start_helper(Walk *helper, const Walk *walk, Arena *arena, Error *error)
{
    Compiled *compiled = compiled_with_gap(arena, walk->library, walk->wanted, GAP_NONE);
    *helper = (Walk){.library = walk->library,
                     .wanted = walk->wanted,
                     .compiled = compiled,
                     .places = walk->places,
                     .reader = {.arena = arena,
                                .error = error,
                                .options = walk->reader.options,
                                .types = compiled->types,
                                .needs_files = walk->reader.needs_files}};
    helper->places.arena = &helper->reader.scratch;
    helper->main = second_view(helper, walk->main);
    helper->main->alternate = second_view(helper, walk->main->alternate);
    symbol_search_init(&helper->search, &helper->reader, walk->library, walk->wanted, compiled);
    helper->search.searches_all = walk->search.searches_all;
    for (size_t i = 0; i < walk->search.wanted.count; i++)
        raise_match(&helper->search, &helper->search.wanted.items[i],
                    walk->search.wanted.items[i].match);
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

/* Returns what was added to the IDs. */
static TypeId take_types(DwarfReader *reader, TypeGraph *from)
{
    TypeId first = (TypeId)reader->types->nodes.count;
    TypeId shift = append_graph(reader->types, from);
    for (TypeId id = first; id < reader->types->nodes.count; id++)
        origin_of(reader, id)->is_settled = true;
    return shift;
}

static void take_findings(Walk *walk, Walk *helper)
{
    Arena *scratch = &walk->reader.scratch;
    settle_records(&helper->reader);
    TypeId shift = take_types(&walk->reader, helper->compiled->types);
    for (size_t i = 0; i < walk->search.wanted.count; i++) {
        Wanted *own = &walk->search.wanted.items[i];
        const Wanted *other = &helper->search.wanted.items[i];
        if (other->match > own->match || (!own->match && other->result->gap)) {
            raise_match(&walk->search, own, other->match);
            *own->result = *other->result;
            own->result->type = shifted_id(other->result->type, shift);
        }
    }
    for (size_t i = 0; i < helper->visited.slot_count; i++)
        if (helper->visited.values[i])
            number_map_put(scratch, &walk->visited, helper->visited.keys[i],
                           helper->visited.values[i]);
    map_each (entry, &helper->reader.declared_only)
        map_add(scratch, &walk->reader.declared_only, entry->key, NULL);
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
    /* Two walks would each read every class. Inflating on demand is for one thread only. */
    if (reads_classes(&walk->reader) || count_units(walk) < FEWEST_SHARED_UNITS ||
        info->ready < info->size || !prepare_whole(walk->main, walk->reader.needs_files) ||
        !prepare_whole(walk->main->alternate, walk->reader.needs_files)) {
        visit_covered(walk);
        return;
    }
    Arena arena = {0};
    Error error = {0};
    Walk helper;
    start_helper(&helper, walk, &arena, &error);
    deal_units(walk, &helper);
    Walk *halves[] = {walk, &helper};
    run_tasks(walk->reader.options->jobs, visit_half, halves, COUNT_OF(halves), sizeof(Walk *));
    take_findings(walk, &helper);
    if (error_is_set(&error) && !error_is_set(walk->reader.error))
        *walk->reader.error = error;
    if (helper.main->alternate)
        dwarf_file_close(helper.main->alternate);
    dwarf_file_close(helper.main);
    close_files(&helper);
    arena_release(&helper.reader.scratch);
    arena_adopt(walk->reader.arena, &arena);
}
