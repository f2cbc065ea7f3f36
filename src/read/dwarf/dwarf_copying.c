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

/*
 * Each special member function has a bit: the destructor, and the constructors from `T &`, `T &&`,
 * `const T &` and `const T &&`. `source` is a constructor's parameter. Any other function has none.
 */
static unsigned special_member_bit(const DwarfReader *reader, const char *name, const Type *source)
{
    if (!source)
        return name[0] == '~';
    bool is_const = type_qualifiers(reader->types, source->target) & QUALIFIER_CONST;
    return 2U << ((source->count == REFERENCE_RVALUE) + 2 * is_const);
}

void note_copying(DwarfReader *reader, Copying *copying, const Die *member, const DieFacts *facts,
                  const char *record)
{
    copying->is_dynamic |= facts->is_virtual;
    /* What the compiler wrote is trivial unless a part of the record is not. */
    if (member->tag != DW_TAG_subprogram || !facts->name || facts->is_artificial ||
        copying->is_dynamic)
        return;
    bool has_body = !facts->is_deleted && facts->defaulted != DW_DEFAULTED_in_class;
    const Type *source =
        names_constructor(facts->name, record) ? own_reference(reader, member, record) : NULL;
    unsigned kind = special_member_bit(reader, facts->name, source);
    copying->with_body |= has_body ? kind : 0;
    copying->defaulted |= facts->defaulted == DW_DEFAULTED_in_class ? kind : 0;
    if (source) {
        copying->has_deleted |= facts->is_deleted;
        copying->has_usable |= !facts->is_deleted;
    } else if (same_string(facts->name, "operator=")) {
        /* A move assignment deletes the implicit copy constructor. */
        const Type *parameter = own_reference(reader, member, record);
        copying->has_deleted |= parameter && parameter->count == REFERENCE_RVALUE;
    }
}

/* Constraints choose one of two destructors, or of two like constructors, and gcc lists both. The
 * defaulted one is there for the arguments that are trivial, so the record's parts decide. */
bool copying_runs_code(const Copying *copying)
{
    return copying->is_dynamic || copying->with_body & ~copying->defaulted;
}

bool forbids_bitwise_copy(const Copying *copying)
{
    return copying_runs_code(copying) || (copying->has_deleted && !copying->has_usable);
}
