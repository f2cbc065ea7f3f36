/* The Itanium C++ ABI passes a record by address if it is "non-trivial for the purposes of calls":
 * it has a destructor, or a copy or move constructor, that is not trivial, or all its copy and move
 * constructors are deleted. clang states the result. For gcc the member functions tell. */
#include "dwarf_reader.h"

typedef struct Copying {
    bool runs_code;
    bool has_deleted, has_usable; /* of the copy and move constructors that it declares */
} Copying;

/* A template's constructor is named without the arguments. */
static bool names_constructor(const char *function, const char *record)
{
    size_t length = strcspn(record, "<");
    return strlen(function) == length && strncmp(function, record, length) == 0;
}

static bool takes_only_its_record(DwarfReader *reader, const Die *function, const char *record)
{
    const TypeGraph *graph = reader->types;
    DieRef parameter = {0};
    size_t count = 0;
    die_each_child (child, function) {
        DieFacts facts;
        die_read(&child, &facts);
        if (child.tag == DW_TAG_formal_parameter && !facts.is_artificial) {
            parameter = facts.type;
            count++;
        }
    }
    const Type *type = type_resolved(graph, count == 1 ? read_type(reader, parameter) : NO_TYPE);
    return type->kind == TYPE_REFERENCE &&
           same_string(type_resolved(graph, type->target)->name, record);
}

static void consider_member(DwarfReader *reader, Copying *copying, const Die *die,
                            const char *record)
{
    DieFacts facts;
    die_read(die, &facts);
    copying->runs_code |= facts.is_virtual;
    /* What the compiler wrote is trivial unless a part of the record is not. */
    if (die->tag != DW_TAG_subprogram || !facts.name || facts.is_artificial)
        return;
    bool has_body = !facts.is_deleted && facts.defaulted != DW_DEFAULTED_in_class;
    if (facts.name[0] == '~') {
        copying->runs_code |= has_body;
    } else if (record && names_constructor(facts.name, record) &&
               takes_only_its_record(reader, die, record)) {
        copying->runs_code |= has_body;
        copying->has_deleted |= facts.is_deleted;
        copying->has_usable |= !facts.is_deleted;
    }
}

bool forbids_bitwise_copy(DwarfReader *reader, const Die *record, const char *name)
{
    DieFacts facts;
    die_read(record, &facts);
    if (facts.convention == DW_CC_pass_by_reference || facts.convention == DW_CC_pass_by_value)
        return facts.convention == DW_CC_pass_by_reference;
    Copying copying = {0};
    die_each_child (child, record)
        if (child.tag == DW_TAG_subprogram || child.tag == DW_TAG_inheritance)
            consider_member(reader, &copying, &child, name);
    return copying.runs_code || (copying.has_deleted && !copying.has_usable);
}
