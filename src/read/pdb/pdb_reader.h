/* The state shared by the parts that turn CodeView into the model. */
#pragma once

#include "streams.h"

#include "abicheck/base/text.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/pe/pe_file.h"
#include "abicheck/read/records/records.h"

/* A lower one stands for a basic type, or for a pointer to one. */
enum { FIRST_TYPE_INDEX = 0x1000 };

enum {
    LF_MODIFIER = 0x1001,
    LF_POINTER = 0x1002,
    LF_PROCEDURE = 0x1008,
    LF_MFUNCTION = 0x1009,
    LF_ARGLIST = 0x1201,
    LF_FIELDLIST = 0x1203,
    LF_BITFIELD = 0x1205,
    LF_METHODLIST = 0x1206,
    LF_BCLASS = 0x1400,
    LF_VBCLASS = 0x1401,
    LF_IVBCLASS = 0x1402,
    LF_INDEX = 0x1404,
    LF_VFUNCTAB = 0x1409,
    LF_FRIENDCLS = 0x140a,
    LF_VFUNCOFF = 0x140c,
    LF_ENUMERATE = 0x1502,
    LF_ARRAY = 0x1503,
    LF_CLASS = 0x1504,
    LF_STRUCTURE = 0x1505,
    LF_UNION = 0x1506,
    LF_ENUM = 0x1507,
    LF_FRIENDFCN = 0x150c,
    LF_MEMBER = 0x150d,
    LF_STMEMBER = 0x150e,
    LF_METHOD = 0x150f,
    LF_NESTTYPE = 0x1510,
    LF_ONEMETHOD = 0x1511,
    LF_NESTTYPEEX = 0x1512,
    LF_INTERFACE = 0x1519,
    LF_BINTERFACE = 0x151a,
    LF_FUNC_ID = 0x1601,
    LF_STRING_ID = 0x1605,
    LF_UDT_SRC_LINE = 0x1606,
    LF_UDT_MOD_SRC_LINE = 0x1607,
    LF_CLASS2 = 0x1608,
    LF_STRUCTURE2 = 0x1609,
    LF_UNION2 = 0x160a
};

typedef struct Leaf {
    uint32_t kind;
    Cursor body;
} Leaf;

typedef VEC(Leaf) Leaves;

/* The head of a struct, class, union or enum. */
typedef struct Tag {
    TypeKind kind;    /* TYPE_UNKNOWN if the leaf is none of them */
    const char *name; /* as written; NULL if it has none */
    const char *key;  /* that a forward reference shares with its definition */
    uint32_t fields, underlying;
    uint64_t size;
    bool is_forward, is_class;
} Tag;

/* One entry of a list of fields. Each overload of a name is an entry. */
typedef struct ListedField {
    uint32_t kind, type, attributes;
    int64_t number; /* an offset, a value, or the offset of a slot that it introduces; else -1 */
    const char *name;
} ListedField;

typedef VEC(ListedField) ListedFields;

/* What the linker has put at an address. */
typedef struct Placed {
    const char *name;
    uint32_t type; /* 0 if it is not described */
    Strings parameters;
    bool is_public;      /* the linker's own name for it, which has no type */
    struct Placed *next; /* at that address */
} Placed;

typedef struct PdbReader {
    Arena *arena; /* for the result */
    Arena scratch;
    Error *error;
    PdbFile *file; /* NULL if there is none */
    FileImage image;
    PeFile *dll;
    const char *missing_file;

    Leaves leaves;
    Location *places;   /* of each leaf that defines a tag */
    Map definitions;    /* a tag's key to the Indexes that define it */
    Map by_plain_name;  /* to an index, once a name has been asked for */
    Map functions;      /* a name to its type's index, or to 0 if it has several */
    NumberMap typedefs; /* an unnamed tag's index to 1 + a place in `typedef_names` */
    Strings typedef_names;
    NumberMap addresses; /* to 1 + a place in `placed` */
    VEC(Placed *) placed;

    RecordReader records;
    NumberMap type_of_index, index_of_type;
    NumberMap slots;     /* by a hash of the class, the name and the parameters: 1 + the slot */
    NumberMap primaries; /* a class's index to its primary base's, or to 1 if it has none */
    Map strings;
    uint64_t fields_listed;
    unsigned depth;
} PdbReader;

static inline bool reads_classes(const PdbReader *reader)
{
    return reader->records.options->reads_classes;
}

/* leaves.c */
void index_types(PdbReader *reader);
/* Its kind is 0 for a basic type. */
Leaf leaf_at(PdbReader *reader, uint32_t index);
Tag tag_at(PdbReader *reader, uint32_t index);
/* Follows a forward reference, if the tag is defined. */
uint32_t definition_of(PdbReader *reader, uint32_t index);
ListedFields fields_at(PdbReader *reader, Arena *arena, uint32_t index);
/* A name as DWARF would give it: `Box<long long>` for `Box<__int64>`. It belongs to `arena`. */
const char *usual_name(PdbReader *reader, const char *name);

/* types.c. Records come back unread. */
TypeId read_pdb_type(PdbReader *reader, uint32_t index);
/* A method's has `this` as its first parameter. */
TypeId read_exported_function(PdbReader *reader, uint32_t index, const Strings *parameters);

/* members.c */
extern const RecordSource pdb_records;

/* symbols.c */
void index_symbols(PdbReader *reader, Cursor modules);
CompiledSymbol describe_export(PdbReader *reader, const Symbol *symbol);
