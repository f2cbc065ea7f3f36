/* A Mach-O library's slices, load commands and trie, and a text stub. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const starts[] = {"\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba",
                                         "---", "{"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        fuzz_library_format(starts[i], data, size);
    return 0;
}
