/* How values travel in calls. Equal layouts are not enough: a union of floats that gains an int
 * keeps its size and moves to another register file. */
#include "abicheck/model/layout.h"

#include "abicheck/base/text.h"

enum { LARGEST_IN_REGISTERS = 64, MOST_VISITS = 4096, SYSV_LARGEST = 16 };

typedef struct Scan {
    const TypeGraph *graph;
    char
        eightbytes[LARGEST_IN_REGISTERS / 8 + 1]; /* 'i' integer, 'f' floating, 'x' x87, '-' none */
    uint64_t float_size;
    unsigned visits;
    bool mixed, misaligned, undetermined;
} Scan;

static void mark(Scan *scan, uint64_t offset, uint64_t size, char class)
{
    for (uint64_t at = offset / 8; at * 8 < offset + size && at < LARGEST_IN_REGISTERS / 8; at++)
        if (scan->eightbytes[at] != 'i')
            scan->eightbytes[at] = class;
    scan->mixed |= class == 'i' || (scan->float_size && scan->float_size != size);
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
                mark(scan, offset + member->bit_offset / 8, 1, 'i');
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
            mark(scan, offset, extent.size, 'x');
        else
            mark(scan, offset, extent.size,
                 type->kind == TYPE_FLOAT || type->kind == TYPE_VECTOR ? 'f' : 'i');
    }
}

const char *passing_class(Arena *arena, const TypeGraph *graph, TypeId id)
{
    Extent extent = type_extent(graph, id);
    const Type *type = type_resolved(graph, id);
    if (!extent.is_known)
        return NULL;
    if (!type_is_record(type) && type->kind != TYPE_COMPLEX && type->kind != TYPE_FLOAT &&
        type->kind != TYPE_VECTOR)
        return "integer registers";
    if (extent.size > LARGEST_IN_REGISTERS)
        return "memory";
    Scan scan = {.graph = graph};
    memset(scan.eightbytes, '-', (size_t)(extent.size + 7) / 8);
    scan_type(&scan, id, 0);
    if (scan.undetermined)
        return NULL;
    if (graph->target->calling_rules == CALLS_BY_SIZE)
        return type_is_record(type) ? "memory" : "floating-point registers";
    if (graph->target->calling_rules == CALLS_HOMOGENEOUS)
        return scan.mixed ? "integer registers" : "floating-point registers";
    if ((extent.size > SYSV_LARGEST && type->kind != TYPE_VECTOR) || scan.misaligned ||
        strchr(scan.eightbytes, 'x'))
        return "memory";
    if (!strchr(scan.eightbytes, 'f'))
        return "integer registers";
    if (!strchr(scan.eightbytes, 'i'))
        return "floating-point registers";
    return arena_printf(arena, "%s registers",
                        scan.eightbytes[0] == 'i' ? "integer, then floating-point"
                                                  : "floating-point, then integer");
}

bool result_can_be_ignored(const TypeGraph *graph, TypeId id)
{
    /* A result in memory shifts the arguments; one on the x87 stack has to be popped. */
    Arena arena = {0};
    const char *class = passing_class(&arena, graph, id);
    bool is_i386 = same_string(graph->target->name, "i386");
    bool in_registers = class && !same_string(class, "memory") &&
                        !(is_i386 && !same_string(class, "integer registers"));
    bool too_large = type_is_record(type_resolved(graph, id)) &&
                     type_extent(graph, id).size > (uint64_t)graph->target->pointer_size * 2;
    arena_release(&arena);
    return in_registers && !too_large;
}
