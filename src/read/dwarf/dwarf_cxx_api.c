/* The types of a C++ API are read after its symbols have been found, when it is known which unit
 * defines each class. */
#include "dwarf_walk.h"

/* Types may be in units that define no symbol: partial ones, and type units. */
static void note_all_units(Walk *walk)
{
    DwarfReader *reader = &walk->reader;
    for (size_t i = 0; i < walk->files.count; i++) {
        DwarfFile *file = walk->files.items[i];
        for (size_t at = 0, count = unit_count(file); at < count; at++) {
            Die unit = die_of_unit(file, file->unit_offsets.items[at]);
            if (file == walk->main && die_read_unit(&unit).split_name)
                visit_unit(walk, file->unit_offsets.items[at]);
            else if (unit.handle && (!file->object->is_split || unit.tag == DW_TAG_type_unit))
                note_unit(reader, die_ref(&unit));
            die_release(&unit);
        }
        DieRefs types =
            file->object->sections[DEBUG_TYPES].name ? dwarf_file_unit_types(file) : (DieRefs){0};
        vec_each (type, &types) {
            Die die = die_at(*type);
            if (die.handle)
                note_unit(reader, die_unit(&die));
            die_release(&die);
        }
    }
}

/* Once every unit has been searched for the symbols. */
void read_cxx_api(Walk *walk)
{
    DwarfReader *reader = &walk->reader;
    note_all_units(walk);
    map_each (entry, &reader->file_names)
        note_source_file(&reader->records, entry->key);
    reader->is_c = false;
    mend_aliases(walk);
    read_exported_classes(&reader->records, walk->library, walk->wanted, walk->compiled);
    find_uncalled_methods(walk);
}
