#include "abicheck/model/file_kinds.h"

#include "abicheck/base/path.h"

#include <string.h>
#include <strings.h>

HeaderKind header_kind(const char *path)
{
    static const struct {
        const char *ending;
        HeaderKind kind;
    } kinds[] = {{".h", HEADER_C},     {".hpp", HEADER_CXX},      {".hh", HEADER_CXX},
                 {".hxx", HEADER_CXX}, {".inc", HEADER_FRAGMENT}, {".ipp", HEADER_FRAGMENT}};
    const char *ending = strrchr(path_name(path), '.');
    for (size_t i = 0; ending && i < COUNT_OF(kinds); i++)
        if (strcasecmp(ending, kinds[i].ending) == 0)
            return kinds[i].kind;
    return NOT_A_HEADER;
}

bool is_source_path(const char *path)
{
    return path_has_extension(path, " .c .cc .cpp .cxx .C .c++ .cu .hip .m ");
}
