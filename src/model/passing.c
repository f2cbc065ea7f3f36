/* Equal layouts are not enough: a union of floats that gains an int keeps its size and moves to
 * another register file. */
#include "abicheck/model/passing.h"

#include "abicheck/model/layout.h"

#include <elf.h>

enum { LARGEST_IN_REGISTERS = 64, MOST_VISITS = 4096, SYSV_LARGEST = 16 };

/* What eight bytes of a value hold. Where members overlap, the later of these wins. */
typedef enum Content {
    CONTENT_NONE,
    CONTENT_UPPER_PART, /* of a vector or a 16-byte float */
    CONTENT_FLOAT,
    CONTENT_X87,
    CONTENT_INTEGER,
} Content;

typedef struct Scan {
    const TypeGraph *graph;
    Content eightbytes[LARGEST_IN_REGISTERS / 8];
    uint64_t float_size;
    unsigned visits;
    bool mixed, misaligned, undetermined;
} Scan;

static void mark(Scan *scan, uint64_t offset, uint64_t size, Content content)
{
    for (uint64_t at = offset / 8; at * 8 < offset + size && at < COUNT_OF(scan->eightbytes);
         at++) {
        Content part = content == CONTENT_FLOAT && at > offset / 8 ? CONTENT_UPPER_PART : content;
        if (part > scan->eightbytes[at])
            scan->eightbytes[at] = part;
    }
    scan->mixed |= content == CONTENT_INTEGER || (scan->float_size && scan->float_size != size);
    scan->float_size = size;
}

static void scan_type(Scan *scan, TypeId id, uint64_t offset)
{
    id = type_resolve(scan->graph, id);
    const Type *type = type_at(scan->graph, id);
    Extent extent = type_extent(scan->graph, id);
    if (!extent.is_known || ++scan->visits > MOST_VISITS) {
        scan->undetermined = true;
    } else if (type_is_record(type)) {
        for (uint32_t i = 0; i < type->member_count; i++) {
            const Member *member = &type->members[i];
            if (member->bit_width)
                mark(scan, offset + member->bit_offset / 8, 1, CONTENT_INTEGER);
            else
                scan_type(scan, member->type, offset + member->bit_offset / 8);
        }
    } else if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX) {
        uint64_t step = type_extent(scan->graph, type->target).size;
        for (uint64_t at = 0; step && at < extent.size && at < LARGEST_IN_REGISTERS; at += step)
            scan_type(scan, type->target, offset + at);
    } else {
        scan->misaligned |= extent.align && offset % extent.align;
        if (id == ID_LONG_DOUBLE)
            mark(scan, offset, extent.size, CONTENT_X87);
        else if (type->kind == TYPE_FLOAT || type->kind == TYPE_VECTOR)
            mark(scan, offset, extent.size, CONTENT_FLOAT);
        else
            mark(scan, offset, extent.size, CONTENT_INTEGER);
    }
}

static bool holds(const Scan *scan, Content content)
{
    for (size_t i = 0; i < COUNT_OF(scan->eightbytes); i++)
        if (scan->eightbytes[i] == content)
            return true;
    return false;
}

static Passing by_eightbytes(const Scan *scan, const Type *type, uint64_t size)
{
    if ((size > SYSV_LARGEST && type->kind != TYPE_VECTOR) || scan->misaligned ||
        holds(scan, CONTENT_X87))
        return PASSING_MEMORY;
    bool has_upper_part = holds(scan, CONTENT_UPPER_PART);
    if (!holds(scan, CONTENT_FLOAT) && !has_upper_part)
        return PASSING_INTEGER;
    if (!holds(scan, CONTENT_INTEGER))
        return has_upper_part ? PASSING_VECTOR : PASSING_FLOAT;
    return scan->eightbytes[0] == CONTENT_INTEGER ? PASSING_INTEGER_THEN_FLOAT
                                                  : PASSING_FLOAT_THEN_INTEGER;
}

Passing passing_of_argument(const TypeGraph *graph, TypeId id)
{
    Extent extent = type_extent(graph, id);
    const Type *type = type_resolved(graph, id);
    if (type->is_passed_by_address)
        return PASSING_ADDRESS;
    if (!extent.is_known)
        return PASSING_UNDETERMINED;
    if (!type_is_record(type) && type->kind != TYPE_COMPLEX && type->kind != TYPE_FLOAT &&
        type->kind != TYPE_VECTOR)
        return PASSING_INTEGER;
    if (extent.size > LARGEST_IN_REGISTERS)
        return PASSING_MEMORY;
    Scan scan = {.graph = graph};
    scan_type(&scan, id, 0);
    if (scan.undetermined)
        return PASSING_UNDETERMINED;
    if (graph->target->calling_rules == CALLS_BY_SIZE)
        return type_is_record(type) ? PASSING_MEMORY : PASSING_FLOAT;
    if (graph->target->calling_rules == CALLS_HOMOGENEOUS)
        return scan.mixed ? PASSING_INTEGER : PASSING_FLOAT;
    return by_eightbytes(&scan, type, extent.size);
}

Passing passing_of_result(const TypeGraph *graph, TypeId id)
{
    /* Either way the caller supplies the room. */
    Passing passing = passing_of_argument(graph, id);
    return passing == PASSING_ADDRESS ? PASSING_MEMORY : passing;
}

bool result_can_be_ignored(const TypeGraph *graph, TypeId id)
{
    /* A result in memory shifts the arguments; one on the x87 stack has to be popped. */
    Passing passing = passing_of_result(graph, id);
    if (passing == PASSING_UNDETERMINED || passing == PASSING_MEMORY)
        return false;
    if (graph->target->elf_machine == EM_386 && passing != PASSING_INTEGER)
        return false;
    return !type_is_record(type_resolved(graph, id)) ||
           type_extent(graph, id).size <= (uint64_t)graph->target->pointer_size * 2;
}
