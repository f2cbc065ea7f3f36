/* A DLL's exports, imports and version. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_library_format("MZ", data, size);
    return 0;
}
