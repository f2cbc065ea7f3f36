/* The Itanium C++ ABI passes a record by address if it is "non-trivial for the purposes of calls":
 * it has a destructor, or a copy or move constructor, that is not trivial, or all its copy and move
 * constructors are deleted. clang states the result. For gcc the member functions tell. */
#include "dwarf_reader.h"

#include "abicheck/platform/classes.h"

/* The reference to its own record that is a function's only parameter, or NULL. Debug info has no
 * default arguments, so more may follow if the headers say that the record is passed by address. */
static const Type *own_reference(DwarfReader *reader, const Die *function, const char *record)
{
    const TypeGraph *graph = reader->types;
    DieRef parameter = {0};
    size_t count = 0;
    die_each_child (child, function) {
        DieFacts facts;
        die_read(&child, &facts);
        if (child.tag == DW_TAG_formal_parameter && !facts.is_artificial) {
            parameter = count ? parameter : facts.type;
            count++;
        }
    }
    const Map *listed = reader->options->copied_by_code;
    bool is_alone = count == 1 || (count && listed && record && map_has(listed, record));
    const Type *type = type_resolved(graph, is_alone ? read_type(reader, parameter) : NO_TYPE);
    bool is_own = type->kind == TYPE_REFERENCE && record &&
                  same_string(type_resolved(graph, type->target)->name, record);
    return is_own ? type : NULL;
}

void note_copying(DwarfReader *reader, Copying *copying, const Die *member, const DieFacts *facts,
                  const char *record)
{
    copying->runs_code |= facts->is_virtual;
    /* What the compiler wrote is trivial unless a part of the record is not. */
    if (member->tag != DW_TAG_subprogram || !facts->name || facts->is_artificial ||
        copying->runs_code)
        return;
    bool has_body = !facts->is_deleted && facts->defaulted != DW_DEFAULTED_in_class;
    if (facts->name[0] == '~') {
        copying->runs_code = has_body;
    } else if (names_constructor(facts->name, record) && own_reference(reader, member, record)) {
        copying->runs_code = has_body;
        copying->has_deleted |= facts->is_deleted;
        copying->has_usable |= !facts->is_deleted;
    } else if (same_string(facts->name, "operator=")) {
        /* A move assignment deletes the implicit copy constructor. */
        const Type *parameter = own_reference(reader, member, record);
        copying->has_deleted |= parameter && parameter->count == REFERENCE_RVALUE;
    }
}

bool forbids_bitwise_copy(const Copying *copying)
{
    return copying->runs_code || (copying->has_deleted && !copying->has_usable);
}
