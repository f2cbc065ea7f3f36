/* What the members of a record say of it as a C++ class. */
#pragma once

#include "abicheck/model/type.h"

/* The field that points to the vtable, in the class that is first to need one. */
#define VTABLE_POINTER "_vptr"

/* The name of the first parameter of an exported method. */
#define THIS_PARAMETER "this"

static inline bool member_is_base(const Member *member)
{
    return member->kind == MEMBER_BASE || member->kind == MEMBER_VIRTUAL_BASE;
}

/* Whether it takes room in the object. */
static inline bool member_is_part(const Member *member)
{
    return member_has_offset(member) || member->kind == MEMBER_VIRTUAL_BASE;
}

static inline bool member_is_destructor(const Member *member)
{
    return member->name && member->name[0] == '~';
}

bool is_method_type(const Type *function);

bool has_member_of_kind(const Type *record, MemberKind kind);

/* Whether it has one, or a part of it has, at any depth. */
bool holds_virtual_base(const TypeGraph *graph, const Type *record);

/* `function` is the name that the class declares it by. */
bool names_constructor(const char *function, const char *class_name);

bool member_is_constructor(const Type *record, const Member *member);

/* The most open access among the constructors that it declares; public if it declares none. */
Access constructor_access(const Type *record);

/* The base whose vtable this class continues, or NULL if it starts its own. A base whose members
 * are unknown counts if it could be that one. */
const Type *primary_base(const TypeGraph *graph, const Type *record);

/* Whether a base has a virtual destructor, or is unknown. Then so has the class, declared or not.
 */
bool inherits_destructor(const TypeGraph *graph, const Type *record);

/* Goes through the virtual functions of a class, then of its primary base, and so on. An overrider
 * therefore comes before what it overrides. */
typedef struct VtableWalk {
    const TypeGraph *graph;
    const Type *record; /* that declares the latest one */
    unsigned depth;     /* of that record: 0 for the class itself */
    uint32_t next_member;
    bool met_unknown_base; /* or one of the standard library */
} VtableWalk;

/* NULL after the last. */
const Member *next_virtual(VtableWalk *walk);

/* How many functions the vtable has room for, as far as the class and its primary bases show. */
uint32_t slot_count(const TypeGraph *graph, const Type *record);

/* Whether it has a pure virtual function that nothing overrides. */
bool is_abstract(const TypeGraph *graph, const Type *record);
/* The Itanium ABI lets a derived class use the tail padding of any class that C could not have. */
bool lends_tail_padding(const TypeGraph *graph, const Type *record);
/* Microsoft's ABI returns such a class through a hidden pointer, however small it is. */
bool is_returned_by_address(const TypeGraph *graph, const Type *type);
/* The bytes up to the end of its last member. */
uint64_t data_size(const TypeGraph *graph, const Type *record);
const char *access_name(unsigned access);
