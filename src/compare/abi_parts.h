/* The parts of `compare_abis`. */
#pragma once

#include "abicheck/compare/abis.h"

void add_change(AbiComparison *abis, Change change);
/* To a symbol that both sides have. The pointer holds until the next change is added. */
Change *add_symbol_change(AbiComparison *abis, ChangeKind kind, const Entry *older,
                          const Entry *newer, const char *before, const char *after);

static inline bool is_selected(const AbiComparison *abis, const Entry *entry)
{
    return abis->selection->selects(abis->selection->context, entry);
}

/* Whether it is a vtable or the like, and its class is compared in its place. */
bool is_described_table(const AbiComparison *abis, const Entry *older, const Entry *newer);
void compare_vtable_slots(AbiComparison *abis, const Entry *older, const Entry *newer);
void compare_variable(AbiComparison *abis, const Entry *older, const Entry *newer);

/* Adds it once for the several symbols of one constructor or destructor. */
void add_declaration_change(AbiComparison *abis, Change change);
/* `change` names the function, and gets each kind of change that is found. */
void compare_calls(AbiComparison *abis, Change change, Calls older, Calls newer);
void fold_renamed_scope(AbiComparison *abis);
void compare_build_flags(AbiComparison *abis);
void compare_symbols(AbiComparison *abis);
void compare_versions(AbiComparison *abis);
void compare_ordinals(AbiComparison *abis);
void compare_loader_needs(AbiComparison *abis);
/* "struct box" or "typedef box": tags and typedefs may share a name. */
const char *type_key(Arena *arena, const Type *type);
void compare_public_types(AbiComparison *abis);

typedef struct Templates Templates;
Templates *index_templates(AbiComparison *abis);
void compare_used_templates(Templates *templates);
void compare_instantiated_templates(Templates *templates);
void compare_constants(AbiComparison *abis);
void index_digests(AbiComparison *abis);
void compare_digests(AbiComparison *abis);
/* For a symbol that both sides have, and then for the library as a whole. */
void count_untyped(AbiComparison *abis, const Entry *older, const Entry *newer);
void compare_untyped(AbiComparison *abis);
void compare_inline_code(AbiComparison *abis);
void compare_deprecations(AbiComparison *abis);
