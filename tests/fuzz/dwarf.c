/* Debug info, from its sections to a snapshot. libdwarf itself crashes and leaks on corrupt input;
 * scripts/fuzz tells those faults from ours by the stack. */
#include "fuzz.h"

#include "abicheck/binary/debug_info.h"
#include "abicheck/snapshot/assemble.h"

static void read_types(Arena *arena, const Library *library)
{
    bool *wanted = NEW_ARRAY(arena, bool, library->exports.count);
    for (size_t i = 0; i < library->exports.count; i++)
        wanted[i] = true;
    Error error = {0};
    DebugOptions options = {.wants_locations = library->image.size % 2 == 0};
    AbiParts parts = {.library = library, .is_public = wanted};
    parts.compiled = read_compiled(arena, library, wanted, &options, &error);
    require_explained(parts.compiled != NULL, &error);
    if (parts.compiled)
        fuzz_round_trip(arena, assemble_abi(arena, &parts));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Library *library = fuzz_library(&arena, data, size);
    if (library)
        read_types(&arena, library);
    library_close(library);
    arena_release(&arena);
    return 0;
}
