/* An ELF file's dynamic tables. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char magic[] = "177ELF";
    if (size < strlen(magic) || memcmp(data, magic, strlen(magic)) != 0)
        return 0;
    Arena arena = {0};
    library_close(fuzz_library(&arena, data, size));
    arena_release(&arena);
    return 0;
}
