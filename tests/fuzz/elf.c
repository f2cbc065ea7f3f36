/* An ELF file's dynamic tables. */
#include "fuzz.h"

#include <elf.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_library_format(ELFMAG, data, size);
    return 0;
}
