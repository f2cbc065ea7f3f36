/*
 * A field that starts no later than an earlier one opens another arm of a union. The offsets
 * 0 4 4 6 8 are therefore `a; union { b; struct { c; d; }; }; e;`. The last arm ends with the first
 * field that lies past all the arms before it.
 */
#include "anonymous.h"

#include "abicheck/platform/layout.h"

enum { DEEPEST = 16 };

typedef struct Regrouping {
    Arena *scratch;
    TypeGraph *graph;
    Location where;
    unsigned depth;
} Regrouping;

static uint64_t end_of(const TypeGraph *graph, const Member *field)
{
    uint64_t count = 1;
    TypeId id = field->type;
    /* An array of records that are yet to be read has no extent. */
    for (; type_resolved(graph, id)->kind == TYPE_ARRAY; id = type_resolved(graph, id)->target)
        count *= type_resolved(graph, id)->count < COUNT_UNDETERMINED
                     ? type_resolved(graph, id)->count
                     : 0;
    return field->bit_offset +
           (field->bit_width ? field->bit_width : count * type_extent(graph, id).size * 8);
}

static Member anonymous(Regrouping *regrouping, TypeKind kind, Members members)
{
    uint64_t start = UINT64_MAX;
    uint64_t end = 0;
    vec_each (member, &members) {
        uint64_t own_end = end_of(regrouping->graph, member);
        start = member->bit_offset < start ? member->bit_offset / 8 * 8 : start;
        end = own_end > end ? own_end : end;
    }
    vec_each (member, &members)
        member->bit_offset -= start;
    Type record = {.kind = (uint8_t)kind,
                   .size = end > start ? (end - start + 7) / 8 : 0,
                   .where = regrouping->where,
                   .is_complete = true,
                   .is_compiled = true};
    type_set_members(regrouping->graph, &record, members.items, members.count);
    return (Member){.bit_offset = start,
                    .type = type_add(regrouping->graph, &record),
                    .access = members.items[0].access};
}

static Members as_struct(Regrouping *regrouping, const Member *fields, size_t count);

static Members as_union(Regrouping *regrouping, const Member *fields, size_t count)
{
    Members arms = {0};
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && fields[end].bit_offset > fields[0].bit_offset;)
            end++;
        vec_push(regrouping->scratch, &arms,
                 end - first == 1 ? fields[first]
                                  : anonymous(regrouping, TYPE_STRUCT,
                                              as_struct(regrouping, fields + first, end - first)));
    }
    return arms;
}

/* How many of the fields make up the union that starts with the first; 1 if none does. */
static size_t union_length(const TypeGraph *graph, const Member *fields, size_t count,
                           const uint64_t *lowest_from)
{
    size_t length = 1;
    uint64_t end = end_of(graph, fields);
    if (end == fields->bit_offset || count == 1 || lowest_from[1] > fields->bit_offset)
        return 1;
    for (; length < count && lowest_from[length] < end; length++)
        end = end_of(graph, &fields[length]) > end ? end_of(graph, &fields[length]) : end;
    return length;
}

static Members as_struct(Regrouping *regrouping, const Member *fields, size_t count)
{
    Members members = {0};
    uint64_t *lowest_from = NEW_ARRAY(regrouping->scratch, uint64_t, count);
    for (size_t i = count; i--;)
        lowest_from[i] = i + 1 < count && lowest_from[i + 1] < fields[i].bit_offset
                             ? lowest_from[i + 1]
                             : fields[i].bit_offset;
    regrouping->depth++;
    for (size_t i = 0, length; i < count; i += length) {
        length = regrouping->depth < DEEPEST
                     ? union_length(regrouping->graph, fields + i, count - i, lowest_from + i)
                     : 1;
        vec_push(regrouping->scratch, &members,
                 length == 1
                     ? fields[i]
                     : anonymous(regrouping, TYPE_UNION, as_union(regrouping, fields + i, length)));
    }
    regrouping->depth--;
    return members;
}

Members regroup_fields(Arena *scratch, TypeGraph *graph, const Type *record, Members fields)
{
    Regrouping regrouping = {scratch, graph, .where = record->where};
    return (record->kind == TYPE_UNION ? as_union : as_struct)(&regrouping, fields.items,
                                                               fields.count);
}
