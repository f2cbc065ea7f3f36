/* A constructor or destructor may have no entry of its own, and share its address with that of
 * another class. The entry that was found there then has the wrong `this`. */
#include "dwarf_walk.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/itanium.h"

#include <string.h>

/* Only C2 or D2 is described. If a linker has folded it, its name finds it, and C1's finds nothing.
 */
static const Wanted *described_variant(Walk *walk, const Wanted *wanted)
{
    char *name = arena_string(&walk->reader.scratch, wanted->symbol->name);
    for (char *digit = name + 1; (digit = strchr(digit, '1')); digit++) {
        if (digit[-1] != 'C' && digit[-1] != 'D')
            continue;
        *digit = '2';
        const Wanted *variant = map_get(&walk->search.by_name, name);
        *digit = '1';
        if (variant && variant->match > MATCH_ADDRESS &&
            variant->symbol->address == wanted->symbol->address)
            return variant;
    }
    return NULL;
}

/* clang makes a destructor that adds nothing an alias of its base's. */
static void retype_aliased_destructor(DwarfReader *reader, const Wanted *wanted)
{
    TypeGraph *graph = reader->types;
    Type function = *type_at(graph, wanted->result->type);
    if (!is_method_type(&function))
        return;
    const char *name = demangled(&reader->scratch, wanted->symbol->name);
    const char *own = strstr(name, "::~");
    if (!own || !ends_with(name, "()"))
        return;
    name = arena_substring(&reader->scratch, name, (size_t)(own - name));
    TypeId class = type_defined_as(&reader->records, plain_cxx_name(&reader->scratch, name));
    type_set_members(graph, &function, function.members, function.member_count);
    function.members[0].type = type_pointer(graph, class);
    if (class)
        wanted->result->type = type_add(graph, &function);
    else
        *wanted->result = (CompiledSymbol){.gap = GAP_NOT_DESCRIBED};
}

void mend_aliases(Walk *walk)
{
    vec_each (wanted, &walk->search.wanted) {
        if (!wanted->match || wanted->match > MATCH_ADDRESS ||
            !is_nested_name(wanted->symbol->name))
            continue;
        const Wanted *variant = described_variant(walk, wanted);
        if (variant)
            *wanted->result = *variant->result;
        else
            retype_aliased_destructor(&walk->reader, wanted);
    }
}
