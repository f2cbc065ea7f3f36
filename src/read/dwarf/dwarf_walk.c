/*
 * Opens a library's debug files and visits as few units as will do. Each step runs only while some
 * symbol has no sure match:
 *
 *   1. the units in which .debug_aranges places a wanted address;
 *   2. those whose own address ranges hold one, since clang writes no such table;
 *   3. all the others, since a variable or a folded function lies in no unit's code.
 */
#include "dwarf_walk.h"

#include "abicheck/os/path.h"
#include "abicheck/os/worker.h"
#include "abicheck/platform/binary_format.h"
#include "abicheck/read/dwarf/dwarf.h"

enum { MOST_SHARED_IN_SEARCH = 256, MOST_UNITS_PER_SYMBOL = 64 };

static bool failed(const Walk *walk)
{
    return error_is_set(walk->reader.error);
}

static DwarfFile *adopt(Walk *walk, DebugObject *object)
{
    if (!object)
        return NULL;
    DwarfFile *file =
        dwarf_file_open(&walk->reader.scratch, object, walk->files_opened++, walk->reader.error);
    vec_push(&walk->reader.scratch, &walk->files, file);
    return file;
}

static Gap open_files(Walk *walk, const char *library_path)
{
    Error *error = walk->reader.error;
    DebugObject *object =
        debug_object_open(&walk->reader.scratch, library_path, walk->places.target, false, error);
    if (object && !object->sections[DEBUG_INFO].name) {
        DebugObject *separate = find_separate_debug(&walk->places, object, error);
        if (!separate)
            walk->missing_file = arena_string(walk->reader.arena, object->link_name);
        debug_object_close(object);
        object = separate;
    }
    if (!object)
        return GAP_STRIPPED;
    walk->main = adopt(walk, object);
    if (!object->alternate_name)
        return GAP_NONE;
    /* libdwarf cannot follow DWARF 5's own form of reference into a supplementary file. */
    if (object->alternate_id.size)
        walk->main->alternate = adopt(walk, find_alternate_debug(&walk->places, object, error));
    if (walk->main->alternate)
        return GAP_NONE;
    walk->missing_file = arena_string(walk->reader.arena, object->alternate_name);
    return object->alternate_id.size ? GAP_ALTERNATE_MISSING : GAP_SUPPLEMENTARY;
}

static void cover(Walk *walk, uint64_t unit, AddressRange range)
{
    if (!walk->search.wanted.count)
        return;
    const Wanted *end = walk->search.wanted.items + walk->search.wanted.count;
    for (Wanted *wanted = wanted_from(&walk->search, range.begin);
         range.begin && wanted < end && wanted->symbol->address < range.end; wanted++)
        if (wanted->symbol->kind != SYMBOL_TLS &&
            walk->covered.count < MOST_UNITS_PER_SYMBOL * walk->search.wanted.count)
            vec_push(&walk->reader.scratch, &walk->covered, (Covered){unit, wanted});
}

/* libdwarf's reader of this table would touch every unit, and so have us inflate them all. */
static void cover_by_address_table(Walk *walk)
{
    enum { HEADER = 12 };
    const DebugObject *object = walk->main->object;
    DebugSection *table = &walk->main->object->sections[DEBUG_ARANGES];
    if (!debug_section_prepare(object, table, UINT64_MAX, walk->reader.error))
        return;
    for (size_t at = 0; table->size - at >= HEADER;) {
        const unsigned char *set = table->data + at;
        uint64_t length = 4 + read_integer(set, 4, object->big_endian);
        uint64_t unit = read_integer(set + 6, 4, object->big_endian);
        size_t size = set[10];
        if (length < HEADER || length > table->size - at || (size != 4 && size != 8))
            break;
        number_map_put(&walk->reader.scratch, &walk->listed, unit, 1);
        for (size_t pair = 16; pair + 2 * size <= length; pair += 2 * size) {
            uint64_t begin = read_integer(set + pair, size, object->big_endian);
            cover(walk, unit,
                  (AddressRange){
                      begin, begin + read_integer(set + pair + size, size, object->big_endian)});
        }
        at += length;
    }
    debug_section_release(table);
}

size_t unit_count(DwarfFile *file)
{
    size_t size = file->object->sections[DEBUG_INFO].size;
    return size && dwarf_file_reach(file, size - 1) ? file->unit_offsets.count - 1 : 0;
}

bool prepare_whole(const DwarfFile *file, bool with_lines)
{
    for (size_t id = 0; file && id < DEBUG_ARANGES; id++)
        if (!debug_section_prepare(file->object, &file->object->sections[id],
                                   id == DEBUG_LINE && !with_lines ? 0 : UINT64_MAX, file->error))
            return false;
    return true;
}

static void cover_by_unit_ranges(Walk *walk)
{
    AddressRanges ranges = {0};
    for (size_t i = 0, count = unit_count(walk->main); i < count && !failed(walk); i++) {
        uint64_t offset = walk->main->unit_offsets.items[i];
        if (number_map_get(&walk->listed, offset))
            continue;
        Die unit = die_of_unit(walk->main, offset);
        DieFacts facts;
        die_read(&unit, &facts);
        ranges.count = 0;
        die_ranges(&unit, facts.address.value, &walk->reader.scratch, &ranges);
        vec_each (range, &ranges)
            cover(walk, offset, *range);
        die_release(&unit);
    }
}

static void index_split_units(Walk *walk, DwarfFile *file, NumberMap *units)
{
    for (size_t i = 0, count = file ? unit_count(file) : 0; i < count && !failed(walk); i++) {
        Die unit = die_of_unit(file, file->unit_offsets.items[i]);
        if (unit.tag == DW_TAG_compile_unit)
            number_map_put(&walk->reader.scratch, units, die_read_unit(&unit).split_id,
                           (uint32_t)i + 1);
        die_release(&unit);
    }
}

static DwarfFile *open_split(Walk *walk, const char *path)
{
    return path_is_file(path)
               ? adopt(walk, debug_object_open(&walk->reader.scratch, path, walk->places.target,
                                               true, walk->reader.error))
               : NULL;
}

static Die find_split_unit(Walk *walk, const UnitFacts *skeleton)
{
    if (!walk->sought_package) {
        walk->sought_package = true;
        Strings paths = debug_package_paths(&walk->places);
        for (size_t i = 0; i < paths.count && !walk->package; i++)
            walk->package = open_split(walk, paths.items[i]);
        index_split_units(walk, walk->package, &walk->package_units);
    }
    DwarfFile *file = walk->package;
    uint32_t index = number_map_get(&walk->package_units, skeleton->split_id);
    Strings paths = split_debug_paths(&walk->places, skeleton->compiled_in, skeleton->split_name);
    for (size_t i = 0; i < paths.count && !index && !failed(walk); i++) {
        NumberMap units = {0};
        file = open_split(walk, paths.items[i]);
        index_split_units(walk, file, &units);
        index = number_map_get(&units, skeleton->split_id);
    }
    return index && file ? die_of_unit(file, file->unit_offsets.items[index - 1]) : (Die){0};
}

static Gap search_split_unit(Walk *walk, const Die *skeleton, const UnitFacts *facts)
{
    Die unit = find_split_unit(walk, facts);
    DebugSection *addresses = &walk->main->object->sections[DEBUG_ADDR];
    if (!unit.handle) {
        walk->missing_file = arena_string(walk->reader.arena, facts->split_name);
        return GAP_SPLIT_MISSING;
    }
    unit.file->addresses = (Bytes){0};
    if (debug_section_prepare(walk->main->object, addresses, UINT64_MAX, walk->reader.error) &&
        facts->address_base < addresses->size)
        unit.file->addresses = (Bytes){addresses->data + facts->address_base,
                                       addresses->size - (size_t)facts->address_base};
    walk->reader.skeleton = die_ref(skeleton);
    bool has_types = search_unit(&walk->search, &unit);
    die_release(&unit);
    return has_types ? GAP_NOT_DESCRIBED : GAP_LINES_ONLY;
}

Gap visit_unit(Walk *walk, uint64_t offset)
{
    uint32_t known = number_map_get(&walk->visited, offset);
    if (known)
        return (Gap)(known - 1);
    Die unit = die_of_unit(walk->main, offset);
    UnitFacts facts = die_read_unit(&unit);
    Gap gap = GAP_NOT_DESCRIBED;
    if (facts.split_name)
        gap = search_split_unit(walk, &unit, &facts);
    else if (unit.handle && !search_unit(&walk->search, &unit))
        gap = GAP_LINES_ONLY;
    die_release(&unit);
    dwarf_file_forget_unit(walk->main, offset);
    number_map_put(&walk->reader.scratch, &walk->visited, offset, (uint32_t)gap + 1);
    return gap;
}

static int by_unit(const void *a, const void *b)
{
    const Covered *first = a;
    const Covered *second = b;
    return (first->unit > second->unit) - (first->unit < second->unit);
}

void visit_covered(Walk *walk)
{
    for (size_t i = 0; i < walk->covered.count && !failed(walk); i++) {
        Covered covered = walk->covered.items[i];
        if (!covered.wanted && !walk->search.unsure)
            break;
        worker_step(i, walk->covered.count);
        Gap gap = visit_unit(walk, covered.unit);
        if (covered.wanted && !covered.wanted->match)
            covered.wanted->result->gap = covered.wanted->symbol->is_indirect ? GAP_INDIRECT : gap;
    }
    walk->covered.count = 0;
}

static void visit_covering_units(Walk *walk)
{
    vec_sort(&walk->covered, by_unit);
    if (walk->covered.count && dwarf_file_reach(walk->main, vec_last(&walk->covered)->unit))
        visit_covered_in_halves(walk);
}

static void visit_other_units(Walk *walk)
{
    walk->search.searches_all = true;
    for (size_t i = 0, count = unit_count(walk->main); i < count; i++) {
        uint64_t unit = walk->main->unit_offsets.items[i];
        if (!number_map_get(&walk->visited, unit))
            vec_push(&walk->reader.scratch, &walk->covered, (Covered){unit, NULL});
    }
    /* One half cannot know that the other has found the last symbol, so a long search is not
     * shared. */
    if (walk->covered.count > MOST_SHARED_IN_SEARCH)
        visit_covered(walk);
    else
        visit_covered_in_halves(walk);
}

/* clang++ describes a struct only in the units that use its members. */
static void find_declared_records(Walk *walk)
{
    walk->search.seeks_records = true;
    for (size_t known = 0;
         walk->search.saw_clang_cxx && known < walk->reader.records.declared_only.entries.count;) {
        known = walk->reader.records.declared_only.entries.count;
        walk->visited = (NumberMap){0};
        for (size_t i = 0, count = unit_count(walk->main); i < count && !failed(walk); i++) {
            worker_step(i, count);
            visit_unit(walk, walk->main->unit_offsets.items[i]);
        }
    }
}

static void search_units(Walk *walk)
{
    cover_by_address_table(walk);
    visit_covering_units(walk);
    if (walk->search.unsure) {
        cover_by_unit_ranges(walk);
        visit_covering_units(walk);
    }
    if (walk->search.unsure)
        visit_other_units(walk);
    if (reads_classes(&walk->reader))
        read_cxx_api(walk);
    find_declared_records(walk);
}

/* A debug file that was written to meanwhile explains whatever else went wrong. */
void close_files(Walk *walk)
{
    /* The path of one may lie in another. */
    vec_each (file, &walk->files)
        image_was_read_whole(&(*file)->object->image, walk->reader.error);
    vec_each (file, &walk->files) {
        dwarf_file_close(*file);
        debug_object_close((*file)->object);
    }
}

static void finish(Walk *walk, size_t symbol_count)
{
    settle_records(&walk->reader.records);
    close_second_view(walk);
    close_files(walk);
    worker_stop_watching();
    arena_release(&walk->reader.scratch);
    keep_distinct_types(walk->compiled, symbol_count);
}

static void *open_debug_info(Arena *arena, const DebugPlace *place, Error *error)
{
    Walk *walk = NEW(arena, Walk);
    walk->reader = (DwarfReader){.arena = arena, .error = error};
    walk->places = debug_search_for(&walk->reader.scratch, place);
    walk->gap = open_files(walk, place->library_path);
    return walk;
}

static void read_ahead(void *opened)
{
    Walk *walk = opened;
    if (walk->gap || failed(walk) || !prepare_whole(walk->main, true) ||
        !prepare_whole(walk->main->alternate, true))
        return;
    for (size_t i = 0, count = unit_count(walk->main); i < count; i++) {
        Die unit = die_of_unit(walk->main, walk->main->unit_offsets.items[i]);
        if (unit.tag == DW_TAG_compile_unit && !is_c_language(die_read_unit(&unit).language)) {
            files_of(&walk->reader, &unit);
            list_scopes(&walk->reader, note_unit(&walk->reader, die_ref(&unit)));
        }
        die_release(&unit);
    }
    prepare_second_view(walk);
}

static Compiled *walk_debug_info(void *opened, const Library *library, const bool *wanted,
                                 const DebugOptions *options)
{
    Walk *walk = opened;
    DwarfReader *reader = &walk->reader;
    Compiled *compiled = compiled_with_gap(reader->arena, library, wanted, walk->gap);
    walk->library = library;
    walk->wanted = wanted;
    walk->compiled = compiled;
    reader->options = options;
    reader->types = compiled->types;
    start_records(reader, library);
    reader->needs_files =
        options->wants_locations || options->reads_classes || !options->has_headers;
    if (walk->gap == GAP_NONE && !failed(walk)) {
        symbol_search_init(&walk->search, reader, library, wanted, compiled);
        set_gaps(compiled, library, wanted, GAP_NOT_DESCRIBED);
        if (walk->search.wanted.count || options->reads_classes)
            search_units(walk);
    }
    compiled->missing_file = walk->missing_file;
    finish(walk, library->exports.count);
    return failed(walk) ? NULL : compiled;
}

const DebugFormat dwarf_format = {may_have_debug_info, open_debug_info, read_ahead,
                                  walk_debug_info};
