/* Sizes, alignments and offsets, as each target's compilers compute them. */
#pragma once

#include "abicheck/model/type.h"

typedef struct Extent {
    uint64_t size;
    uint32_t align;
    bool is_known;
} Extent;

Extent type_extent(const TypeGraph *graph, TypeId id);
/* How many bits a member takes: a bit-field's width, or else the size of its type. */
uint64_t member_bits(const TypeGraph *graph, const Member *member);

/* A member as written, before it has an offset. */
typedef struct Field {
    Member member;
    uint32_t align; /* from an attribute, else 0 */
    bool is_packed;
    bool is_bit_field;
    bool is_empty_base;  /* it takes no room */
    bool keeps_distance; /* of a byte from an empty base before it, in Microsoft's layout */
    uint64_t data_size;  /* of a base: the bytes that nothing may follow into; else 0 */
} Field;
typedef VEC(Field) Fields;

typedef struct RecordAttributes {
    uint32_t align;
    uint32_t pragma_pack; /* 0 when none is in force */
    bool is_packed;
} RecordAttributes;

/* Completes `record`. Unnamed bit-fields take their room and leave no member. Returns its size
 * without the padding at its end. */
uint64_t lay_out_record(TypeGraph *graph, Type *record, const Field *fields, size_t count,
                        RecordAttributes attributes);

/* Gives an enum without a fixed underlying type the size and sign that its values need. */
void lay_out_enum(const TypeGraph *graph, Type *enumeration, bool is_packed, bool has_huge_value);

/* A bit-field as wide as its type is a plain member, and clang describes it as one. */
void drop_full_width(const TypeGraph *graph, Member *member);

/* The strictest alignment among a record's member types. */
uint32_t natural_alignment(const TypeGraph *graph, const Type *record);

/* For a record from debug info: the largest alignment that its members and offsets allow. */
uint32_t infer_alignment(const TypeGraph *graph, const Type *record);
