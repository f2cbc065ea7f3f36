/* The type graph that headers, debug info and snapshots all fill.
 *
 * Nodes are addressed by ID and never move. Every cycle passes through a struct or union, and no
 * other chain of nodes is longer than LIMIT_TYPE_DEPTH, so a walk that stops at records may
 * recurse. Readers keep both promises by building a node only after the nodes it refers to. */
#pragma once

#include "abicheck/base/map.h"
#include "abicheck/model/location.h"

typedef uint32_t TypeId;
typedef VEC(TypeId) TypeIds;

/* The nodes that every graph starts with. */
enum {
    NO_TYPE, /* nothing is known, not even a name */
    ID_VOID,
    ID_BOOL,
    ID_CHAR,
    ID_SIGNED_CHAR,
    ID_UNSIGNED_CHAR,
    ID_SHORT,
    ID_UNSIGNED_SHORT,
    ID_INT,
    ID_UNSIGNED,
    ID_LONG,
    ID_UNSIGNED_LONG,
    ID_LONG_LONG,
    ID_UNSIGNED_LONG_LONG,
    ID_INT128,
    ID_UNSIGNED_INT128,
    ID_FLOAT16,
    ID_FLOAT,
    ID_DOUBLE,
    ID_LONG_DOUBLE,
    ID_FLOAT128,
    ID_BFLOAT16,
    BUILTIN_TYPE_COUNT
};

typedef enum TypeKind {
    TYPE_UNKNOWN, /* known by name at most, as when its header is missing */
    TYPE_VOID,
    TYPE_INTEGER,
    TYPE_FLOAT,
    TYPE_COMPLEX,
    TYPE_POINTER,
    TYPE_REFERENCE,
    TYPE_ARRAY,
    TYPE_VECTOR,
    TYPE_FUNCTION,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_ENUM,
    TYPE_TYPEDEF,
    TYPE_QUALIFIED,
    TYPE_MEMBER_POINTER, /* its one member has the type of the class */
} TypeKind;

enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2, QUALIFIER_ATOMIC = 4 };

/* Array counts that are not numbers. */
#define COUNT_UNBOUNDED UINT64_MAX
#define COUNT_UNDETERMINED (UINT64_MAX - 1)

/* A reference's `count`. */
enum { REFERENCE_LVALUE, REFERENCE_RVALUE };

/* What a member of a record is. Those from MEMBER_VIRTUAL_BASE on have no offset. */
typedef enum MemberKind {
    MEMBER_FIELD, /* also an enumerator or a parameter */
    MEMBER_BASE,
    MEMBER_VIRTUAL_BASE,
    MEMBER_TEMPLATE_ARGUMENT,
    MEMBER_VIRTUAL_FUNCTION,
    MEMBER_METHOD,
    MEMBER_STATIC, /* a variable or a function */
} MemberKind;

typedef enum Access { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE } Access;

#define SLOT_UNDETERMINED UINT32_MAX

/* A record's member, an enumerator or a parameter. A new pointer here or in Type needs a line in
 * read/transfer/transfer.c. */
typedef struct Member {
    const char *name; /* NULL for an anonymous struct or union, or an unnamed parameter */
    union {
        uint64_t bit_offset; /* in memory order, from the start of the record */
        int64_t value;
        const char *default_value;
        const char *symbol; /* see `member_has_symbol`; NULL if unknown */
    };
    Location where;
    TypeId type;
    union {
        uint32_t bound; /* of a parameter written as an array; else 0 */
        uint32_t slot;  /* of a virtual function */
    };
    uint16_t bit_width; /* 0 unless a bit-field */
    uint8_t kind;       /* a MemberKind */
    uint8_t access;
    bool bound_is_static : 1; /* `[static 32]` */
    bool is_pure : 1;
    bool is_override : 1; /* it says so, of a function in a base that is not known */
    bool is_final : 1;
    bool is_for_lvalues : 1, is_for_rvalues : 1; /* a virtual function with `&` or `&&` */
    bool is_inner : 1; /* a private field that no code in the headers names */
    bool is_deprecated : 1;
    bool is_beta : 1;
    bool is_conditional : 1; /* under an #if that could not be decided */
    bool value_undetermined : 1;
    bool counts_beta : 1; /* a stable enumerator that has another value without the beta macro */
    bool is_byte_swapped : 1; /* stored in the order that the processor does not use */
    bool byte_order_undetermined : 1;
} Member;
typedef VEC(Member) Members;

static inline bool member_has_offset(const Member *member)
{
    return member->kind < MEMBER_VIRTUAL_BASE;
}

static inline bool member_has_symbol(const Member *member)
{
    return member->kind >= MEMBER_VIRTUAL_FUNCTION;
}

/* What the library's clients see of a type. */
typedef enum Visibility {
    VISIBILITY_FOREIGN,   /* no header of the library's own defines it */
    VISIBILITY_PUBLIC,    /* a public header defines it */
    VISIBILITY_NAME_ONLY, /* the headers only declare it; its members are from debug info */
} Visibility;

/* One struct serves all kinds, so that a reader may copy a node or test a flag without asking for
 * the kind. A flag of another kind is false. */
typedef struct Type {
    const char *name; /* in C++ with its scopes and template arguments */
    Member *members;  /* in the order of their declaration */
    TypeId target;    /* pointee, element, result, or what a typedef or qualifier stands on */
    uint32_t member_count;
    uint16_t depth;
    uint8_t kind;
    uint8_t qualifiers; /* on a function: those of a method's `this` */
    uint8_t visibility; /* a Visibility */
    bool is_complete : 1;
    /* For a function: its parameter list. For a record that is not complete: its members are
     * unknown, and nothing proves that clients cannot see them. */
    bool layout_undetermined : 1;
    /* Of what has a name. */
    bool is_beta : 1;
    bool is_deprecated : 1;
    bool is_private : 1; /* in its class; an enum only if clients see none of its values */
    /* Of an integer or an enum. */
    bool is_signed : 1;
    bool is_scoped : 1; /* an `enum class` */
    /* Of a function. */
    bool is_variadic : 1;
    bool lacks_prototype : 1;
    bool convention_undetermined : 1;
    /* Of a record. */
    bool align_inferred : 1; /* debug info does not record packing */
    bool align_stated : 1;   /* an attribute raised it */
    bool is_made_inline : 1; /* clients compile a constructor, which knows only the old members */
    bool is_final : 1;
    bool is_uncopyable : 1;   /* by what it declares itself */
    bool is_template : 1;     /* a class template or a class inside one, as written */
    bool is_instantiated : 1; /* a template of which code in the headers makes an instance */
    bool is_unread : 1;       /* defined in the debug info, which was not followed into it */
    bool is_compiled : 1; /* debug info or a C++ outline vouches for it, and so for the next flag */
    bool is_passed_by_address : 1; /* C++ may not copy it bit by bit */
    /* A walk needs only what is above, which mostly lies in one line of the cache. */
    union {
        uint64_t size;  /* of a scalar, record or enum, in bytes */
        uint64_t count; /* of an array or vector */
    };
    uint32_t align;          /* on a typedef: 0 unless an attribute overrides the target's */
    uint32_t required_align; /* of a record from a Windows header: what no packing lowers */
    const char *header;      /* of a public type in an Abi: see `Constant` */
    const char *convention;  /* of a function; NULL for the default */
    Location where;
} Type;

/* Finds the nodes that are shared. The commonest kinds have a table by their target. */
typedef struct DerivedTypes {
    TypeIds pointers, references, constants;
    NumberMap others;
} DerivedTypes;

typedef struct TypeGraph {
    Arena *arena;
    const struct Target *target;
    VEC(Type *) nodes;
    DerivedTypes derived;
    Map unknowns;
    TypeId va_list_record; /* once it has been asked for */
    bool too_deep;         /* a node was replaced by NO_TYPE to keep within LIMIT_TYPE_DEPTH */
} TypeGraph;

static inline Type *type_at(const TypeGraph *graph, TypeId id)
{
    return graph->nodes.items[id];
}

/* A pass over the symbols of a large library would wait for memory at each. So it announces the
 * types that it will need in TYPE_LOOKAHEAD steps, and in twice as many. */
enum { TYPE_LOOKAHEAD = 4 };
void type_prefetch(const TypeGraph *graph, TypeId soon, TypeId later);

static inline bool type_is_record(const Type *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

static inline bool type_is_tagged(const Type *type)
{
    return type_is_record(type) || type->kind == TYPE_ENUM;
}

static inline bool type_is_indirection(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE ||
           type->kind == TYPE_MEMBER_POINTER;
}

static inline bool type_is_public(const Type *type)
{
    return type->visibility == VISIBILITY_PUBLIC;
}

static inline bool type_is_hidden(const Type *type)
{
    return type->visibility == VISIBILITY_NAME_ONLY;
}

static inline uint8_t public_if(bool is_public)
{
    return is_public ? VISIBILITY_PUBLIC : VISIBILITY_FOREIGN;
}

/* Whether a type of the headers matters even if no symbol reaches it. A private class does, since
 * it is complete only if clients see into it. */
static inline bool type_stands_alone(const Type *type)
{
    return type_is_public(type) && (!type->is_private || type_is_record(type));
}

/* Copies `type` into a new node. Its name and members are borrowed. */
TypeId type_add(TypeGraph *graph, const Type *type);
void type_set_members(TypeGraph *graph, Type *type, const Member *members, size_t count);

/* The next three return the same node whenever they get the same arguments. */
TypeId type_derived(TypeGraph *graph, TypeKind kind, TypeId target, uint64_t count);
TypeId type_pointer(TypeGraph *graph, TypeId target);
TypeId type_unknown(TypeGraph *graph, const char *name);

/* `target owner::*` */
TypeId type_member_pointer(TypeGraph *graph, TypeId owner, TypeId target);

/* Qualifying an array qualifies its element. */
TypeId type_qualified(TypeGraph *graph, TypeId target, unsigned qualifiers);

/* NO_TYPE if the target has no such type. */
TypeId type_integer(const TypeGraph *graph, uint64_t size, bool is_signed);
TypeId type_builtin_named(const TypeGraph *graph, const char *name);

/* As a parameter: without its own qualifiers, an array or function turned into a pointer. */
TypeId type_as_parameter(TypeGraph *graph, TypeId id);
TypeId type_unqualified(const TypeGraph *graph, TypeId id);

/* Looks through typedefs and qualifiers. */
TypeId type_resolve(const TypeGraph *graph, TypeId id);
const Type *type_resolved(const TypeGraph *graph, TypeId id);
unsigned type_qualifiers(const TypeGraph *graph, TypeId id);

/* Looks through arrays too. */
TypeId type_element(const TypeGraph *graph, TypeId id);

/* Whether a client can know nothing of a record but its name. An empty one counts: C and C++ do
 * not even agree on its size. */
bool type_is_opaque(const Type *type);

bool is_from_source_file(const Type *type);

/* Whether clients may have seen a compiled type's definition, to judge by its file's name: unless
 * that is a source file or a C++ header. */
bool is_from_c_header(const Type *type);

/* Whether a compiled type was defined in a file that one of these `#include` names could mean. One
 * that ends in a slash stands for all below such a folder. */
bool is_from_include(const Type *type, const Strings *includes);

/* "struct", "union" or "enum". */
const char *type_keyword(const Type *type);

/* The one place that knows a node's edges: edge 0 is the target, the rest are the members. */
static inline uint32_t type_edge_count(const Type *type)
{
    return type->kind == TYPE_ENUM ? 0 : type->member_count + 1;
}

static inline TypeId *type_edge(Type *type, uint32_t index)
{
    return index ? &type->members[index - 1].type : &type->target;
}
