/* Makes one type graph of two. Where header and debug info agree the header's types are kept: they
 * are the same for every compiler, and know alignment and calling conventions. Where they disagree,
 * or the header is undetermined, the compiled type takes that one node's place:
 *
 *     struct box { len_t width; };     len_t is from an include that is missing
 *     int area(struct box *box);
 *
 * 1. The declared type of each export is compared with its compiled one. That pairs the types that
 *    they reach, here `struct box` and `len_t`.
 * 2. `learn_from` notes each pair in which the compiled type outranks the header's. Both do here.
 * 3. `copy_type` copies `area` from the header, and takes the replacement where it meets one. From
 *    a compiled type it returns to the header wherever that has a type of the same name.
 * 4. A record is copied without following its members, which ends every cycle. `finish_records`
 *    follows them afterwards. */
#pragma once

#include "abicheck/compare/compare.h"
#include "abicheck/link/link.h"

/* Whose type is being copied, which decides what becomes of a record that no header defines. */
typedef enum Source {
    FROM_HEADER,
    FROM_BUILD,          /* in place of a header's type: every record is kept */
    FROM_UNREAD_INCLUDE, /* what a header knows by name only: as if there were no headers */
    FROM_UNDECLARED,     /* an export that no header declares: see `exposure_of` */
    FROM_OLD_VERSION, /* an export kept for old clients, which may take an older type of one name */
    SOURCE_COUNT
} Source;

typedef struct Pending {
    Type *record;
    Source source;
} Pending;

typedef struct Assembly {
    Arena scratch;
    const Evidence *evidence;
    const LinkRequest *request;
    TypeGraph *types;
    const TypeGraph *header, *compiled;
    TypeId *copies[SOURCE_COUNT];
    TypeId *replacement; /* header ID to the compiled ID that outranks it */
    TypeId *counterpart; /* compiled ID to the header ID it was compared with */
    TypeId *built_as;    /* the reverse */
    Map header_tags, header_typedefs;
    Map redirected;       /* names that a macro turns into others */
    Map inline_variables; /* outside every namespace, and so not mangled */

    Strings unread_includes;
    bool has_classes; /* the headers offer a C++ API */
    VEC(Pending) pending;
    unsigned depth;
} Assembly;

/* A typedef, or a struct, union or enum with a tag. */
static inline bool is_named_type(const Type *type)
{
    return type->name && (type->kind == TYPE_TYPEDEF || type_is_tagged(type));
}

void start_assembly(Assembly *assembly);

/* Both take what came of comparing the headers' types with the compiled ones. */
bool outranks_header(const Assembly *assembly, const Pair *pair);
void learn_from(Assembly *assembly, const Comparison *comparison);

/* Each returns an ID in `types`. The members of records follow in `finish_records`. */
TypeId copy_type(Assembly *assembly, Source source, TypeId id, bool by_value);
/* The compiled type, with what only the header knows. */
TypeId copy_replacement(Assembly *assembly, const Type *declared, TypeId built);
/* The same for a C++ function, which keeps the parameter names of its definition. */
TypeId copy_offered_function(Assembly *assembly, const Type *declared, TypeId built);
void finish_records(Assembly *assembly);

/* wanted_types.c: names that `is_from_include` takes, for what the headers could not include. */
Strings unread_includes(Arena *arena, const Unit *headers);

/* contradictions.c. An Abi keeps the compiled type where the headers say otherwise, so a change to
 * the header's would go unseen, and what reaches it cannot count as checked. */
bool contradicts(const Pair *pair);
/* For each of the headers' types, whether it reaches one that the build contradicts. */
const bool *find_contradicted(Arena *arena, const Comparison *comparison);

/* cxx_types.c. Debug info decides the layout of each class that it describes, and the outline that
 * of the others. */
/* Pairs each named type of the headers with its compiled namesake, since the way from a symbol to a
 * class may lead through a template, where the headers cannot follow. */
void compare_namesakes(Comparison *comparison);
/* The named types of a graph, by `cxx_key`. A definition wins over a declaration. */
Map types_by_cxx_key(Arena *arena, const TypeGraph *graph);
/* Gives a compiled class what only its declaration says. `built` owns its members. */
void keep_class_marks(Arena *scratch, Type *built, const Type *declared);
/* Makes a compiled instance as public as its template. False if clients have only its name. */
bool mark_instance(Arena *scratch, Type *instance, const Outline *outline);
void apply_offer(Entry *entry, OfferedExport offered);
/* Without its type. */
Entry signature_entry(const OutlinedSymbol *symbol);

/* These finish an Abi whose entries have their types. */
void note_build_flags(Arena *arena, Abi *abi, BuildFlags of_library);
void note_loading_facts(Arena *arena, Abi *abi, const Evidence *evidence);
/* Fills each `header`, and each constant's `order`. Neither depends on where the files lie. */
void note_origins(Arena *arena, Abi *abi);
void note_vtables_and_offers(Arena *arena, Abi *abi, const Evidence *evidence);
