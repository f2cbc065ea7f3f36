/* A symbol of Microsoft's compiler. */
#include "fuzz.h"

#include "abicheck/platform/cxx_abi.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *symbol = arena_substring(&arena, (const char *)data, size);
    if (symbol[0] == '?') {
        note_accepted(cxx_name_of_symbol(&arena, symbol).role != CXX_UNREADABLE);
        name_family(&arena, symbol);
        type_name_of_table(&arena, symbol);
    }
    arena_release(&arena);
    return 0;
}
