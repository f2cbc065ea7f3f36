/* Types as C spells them. Results belong to the arena. */
#pragma once

#include "abicheck/model/type.h"

/* `name` may be NULL, for the type alone. */
const char *spell_declaration(Arena *arena, const TypeGraph *graph, TypeId id, const char *name);
const char *spell_type(Arena *arena, const TypeGraph *graph, TypeId id);

/* With each typedef replaced by what it stands for. */
const char *spell_resolved(Arena *arena, const TypeGraph *graph, TypeId id);

/* Adds what a typedef stands for: "index_t (aka long)". */
const char *spell_type_in_full(Arena *arena, const TypeGraph *graph, TypeId id);

/* Appends the spelling, with `names[id]` for each struct, union, enum, typedef and unknown type. */
void spell_with_names(Text *text, const TypeGraph *graph, TypeId id, const char *const *names);

/* "1 byte", "8 bytes". */
const char *bytes_text(Arena *arena, uint64_t count);

const char *spell_enumerator_value(Arena *arena, const Type *enumeration, const Member *enumerator);
