/* One type graph made of two. Where header and debug info agree the header's types are kept: they
 * are the same for every compiler, and know alignment and calling conventions. Where they disagree,
 * or the header is undetermined, the compiled type takes that one node's place. */
#ifndef ABICHECK_LOAD_ASSEMBLY_H
#define ABICHECK_LOAD_ASSEMBLY_H

#include "abicheck/compare/compare.h"
#include "abicheck/load/assemble.h"

/* Whose type is being copied, which decides what becomes of a record that no header defines. */
typedef enum Source {
    FROM_HEADER,
    FROM_BUILD,          /* in place of a header's type: every record is kept */
    FROM_UNREAD_INCLUDE, /* what a header knows by name only: as if there were no headers */
    FROM_UNDECLARED,     /* an export that no header declares: see `exposure_of` */
    FROM_OLD_VERSION,
    SOURCE_COUNT
} Source;

typedef struct Pending {
    Type *record;
    Source source;
} Pending;

typedef struct Assembly {
    Arena scratch;
    const AbiParts *parts;
    TypeGraph *types;
    const TypeGraph *header, *compiled;
    TypeId *copies[SOURCE_COUNT];
    TypeId *replacement; /* header ID to the compiled ID that outranks it */
    TypeId *counterpart; /* compiled ID to the header ID it was compared with */
    TypeId *built_as;    /* the reverse */
    Map header_tags, header_typedefs;
    Map redirected;       /* names that a macro turns into others */
    Map inline_variables; /* outside every namespace, and so not mangled */
    Strings missing_includes;
    bool headers_are_the_api;
    bool has_classes; /* the headers offer a C++ API */
    VEC(Pending) pending;
    unsigned depth;
} Assembly;

void start_assembly(Assembly *assembly);

/* Of a comparison of the headers' types with the compiled ones. */
bool outranks_header(const Assembly *assembly, const Pair *pair);
void learn_from(Assembly *assembly, const Comparison *comparison);

/* Each returns an ID in `types`. The members of records follow in `finish_records`. */
TypeId copy_type(Assembly *assembly, Source source, TypeId id, bool by_value);
/* The compiled type, with what only the header knows. */
TypeId copy_replacement(Assembly *assembly, const Type *declared, TypeId built);
/* The same for a C++ function, which keeps the parameter names of its definition. */
TypeId copy_offered_function(Assembly *assembly, const Type *declared, TypeId built);
void finish_records(Assembly *assembly);

#endif
