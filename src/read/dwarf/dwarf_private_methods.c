/* A client reaches a private method only through inline code of its class. Debug info does not say
 * what such code calls, but it lists every method: if each is exported and not weak, there is none.
 */
#include "dwarf_walk.h"

#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/demangle.h"
#include "abicheck/platform/itanium.h"

#include <string.h>

/* A class to how many of its methods are exported. The variants of a constructor count once. */
static NumberMap count_exported_methods(Walk *walk, Arena *scratch, TypeId *owners)
{
    DwarfReader *reader = &walk->reader;
    NumberMap counts = {0};
    Map seen = {0};
    for (size_t i = 0; i < walk->search.wanted.count; i++) {
        const Symbol *symbol = walk->search.wanted.items[i].symbol;
        if (symbol->is_weak || symbol->kind != SYMBOL_FUNCTION || !is_nested_name(symbol->name))
            continue;
        const char *signature = demangled_without_result(scratch, symbol->name);
        const char *name = arena_substring(scratch, signature, strcspn(signature, "("));
        name = arena_substring(scratch, name, scope_length(name));
        owners[i] = (TypeId)map_number(&reader->records.shared_types, name);
        if (owners[i] && map_add(scratch, &seen, signature, NULL))
            number_map_put(scratch, &counts, owners[i], number_map_get(&counts, owners[i]) + 1);
    }
    return counts;
}

void find_uncalled_methods(Walk *walk)
{
    DwarfReader *reader = &walk->reader;
    if (!reader->private_methods.entries.count)
        return;
    Arena scratch = {0};
    TypeId *owners = NEW_ARRAY(&scratch, TypeId, walk->search.wanted.count + 1);
    NumberMap counts = count_exported_methods(walk, &scratch, owners);
    for (size_t i = 0; i < walk->search.wanted.count; i++) {
        const Wanted *wanted = &walk->search.wanted.items[i];
        const TypeOrigin *owner = origin_of(&reader->records, owners[i]);
        wanted->result->is_uncalled = owners[i] && !owner->has_nested_classes &&
                                      map_has(&reader->private_methods, wanted->symbol->name) &&
                                      number_map_get(&counts, owners[i]) == owner->method_count;
    }
    arena_release(&scratch);
}
