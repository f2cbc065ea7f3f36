/* What the comparisons of each kind of type share. */
#pragma once

#include "abicheck/compare/compare.h"

/* pairs.c */
/* Queues the two types, unless they are a pair already, and notes that `user` leads to them. */
void link_pair(Comparison *comparison, Pair *user, Site site, TypeId before, TypeId after,
               const char *name);
void add_difference(Comparison *comparison, Pair *pair, Site site, ChangeKind kind,
                    const char *before, const char *after);
/* For a size or an alignment. */
void add_byte_difference(Comparison *comparison, Pair *pair, Site site, ChangeKind kind,
                         uint64_t before, uint64_t after);
void add_unknown(Comparison *comparison, Pair *pair, Site site, Unknown unknown);

/* Says of the latest difference, which is UNDETERMINED, that one side knows more, if so. */
void note_known_side(Comparison *comparison, Pair *pair, bool was_known, bool is_known);

/* For what is not understood and differs. That is a change only between releases. */
static inline ChangeKind unknown_difference(const Comparison *comparison)
{
    return comparison->mode == COMPARE_RELEASES ? DIFFERENT_UNKNOWN : UNDETERMINED;
}

/* Whether a struct, union or enum goes by that name. */
bool side_has_name(Comparison *comparison, Era side, const char *name);

/* types.c */
void compare_types(Comparison *comparison, Pair *pair, Site site, TypeId before, TypeId after);
void compare_typedefs(Comparison *comparison, Pair *pair);

/* Namesakes of which one or both are known by that name alone. */
void compare_unknowns(Comparison *comparison, Pair *pair);

/* Whether a value of this type is, or is an array of, a record that was only declared. */
bool lacks_members(const TypeGraph *graph, TypeId id);

/* Whether the two meet in a named type that is compared, and reported, on its own. */
bool meet_in_named_type(const Comparison *comparison, TypeId before, TypeId after);

/* standard.c */
/* Whether they cannot be one type, although one or both are known by name only. */
bool standard_names_differ(const Type *first, const Type *second);
/* Whether it is a standard class that every toolchain makes of whole pointers. */
bool is_made_of_pointers(const Type *type);
/* What a `std::unique_ptr` points to; NO_TYPE for anything else. */
TypeId owned_type(const Type *type);
/* Whether a header's name for a standard type or an instance is what the compiler resolved. */
bool is_same_cxx_name(const Type *declared, const Type *built);
/* Whether one is of the standard library, and the other cannot stand for it. */
bool is_other_standard_class(const Comparison *comparison, const Type *before, const Type *after);
/* Returns false, and does nothing, unless both are instances of one of its templates. */
bool compare_standard_classes(Comparison *comparison, Pair *pair);

/* functions.c */
void compare_functions(Comparison *comparison, Pair *pair);

/* cells.c */
typedef struct Cell {
    TypeId type;
    uint64_t offset; /* in bits */
} Cell;
typedef VEC(Cell) Cells;

/* False if the type is not a modest number of plain scalars. */
bool add_cells(Arena *arena, const TypeGraph *graph, TypeId type, uint64_t offset, Cells *cells);

/* Whether each cell keeps its place and its representation. What they point to is compared too. */
bool cells_agree(Comparison *comparison, Pair *pair, Site site, const Cells *older,
                 const Cells *newer);

/* If one of the pair's differences after the first `known` alters bits, drops them all. */
bool retract_if_bits_differ(Pair *pair, size_t known);

/* classes.c */
void compare_classes(Comparison *comparison, Pair *pair);

/* Puts the name of each base, direct or not, in `names`, with its Member. */
void list_bases(Arena *arena, const TypeGraph *graph, const Type *record, bool with_virtual,
                Map *names);

/* Whether one side knows a base by name only, and the other has as many, all resolved. */
bool are_bases_spelled_apart(const Comparison *comparison, const Pair *pair);
/* A copy that is named "base kit::Shape". */
Member *base_as_field(Arena *arena, const TypeGraph *graph, const Member *base);

/* renames.c. Changes the kind of those of the pair's differences. */
void find_moves_among_renames(Comparison *comparison, Pair *pair, ChangeKind renamed,
                              ChangeKind moved);

/* records.c and enums.c */
void compare_records(Comparison *comparison, Pair *pair);
void compare_enums(Comparison *comparison, Pair *pair);
/*
 * In `enum { A, B, C } kind : 2`, C sets the field's top bit. It reads back as -2 once the enum
 * gains a negative value, or the field becomes an `int`.
 */
bool enumerator_turns_negative(const Type *before, const Type *after, uint64_t width);

/*
 * branches.c. For a new type that an undecided #if defines in two ways: the way that holds while
 * the macro is unset. NO_TYPE for any other type.
 */
TypeId branch_without_macro(Comparison *comparison, const char *name);
