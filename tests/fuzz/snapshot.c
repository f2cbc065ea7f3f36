/* Reading, comparing and rewriting snapshots. A form feed separates an old one from a new one. */
#include "fuzz.h"

static const Abi *read_one(Arena *arena, const uint8_t *data, size_t size)
{
    const SourceFile *file = fuzz_text(arena, "input.abi", data, size);
    if (!file || !looks_like_snapshot(file))
        return NULL;
    Error error = {0};
    const Abi *abi = snapshot_read(arena, file, &error);
    require_explained(abi != NULL, &error);
    if (abi)
        snapshot_write(&(Text){.arena = arena}, abi);
    return abi;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const uint8_t *split = memchr(data, '\f', size);
    size_t old_size = split ? (size_t)(split - data) : size;
    const Abi *old = read_one(&arena, data, old_size);
    const Abi *new = split ? read_one(&arena, split + 1, size - old_size - 1) : old;
    if (old && new) {
        fuzz_compare(&arena, old, new);
        fuzz_compare(&arena, new, old);
    }
    arena_release(&arena);
    return 0;
}
