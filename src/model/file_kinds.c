#include "abicheck/model/file_kinds.h"

#include "abicheck/base/path.h"

#include <string.h>
#include <strings.h>

HeaderKind header_kind(const char *path)
{
    static const struct {
        const char *ending;
        HeaderKind kind;
    } kinds[] = {{".h", HEADER_C},          {".hpp", HEADER_CXX},      {".hh", HEADER_CXX},
                 {".hxx", HEADER_CXX},      {".h++", HEADER_CXX},      {".hp", HEADER_CXX},
                 {".cuh", HEADER_CXX},      {".inc", HEADER_FRAGMENT}, {".ipp", HEADER_FRAGMENT},
                 {".inl", HEADER_FRAGMENT}, {".tcc", HEADER_FRAGMENT}, {".tpp", HEADER_FRAGMENT},
                 {".txx", HEADER_FRAGMENT}};
    const char *ending = strrchr(path_name(path), '.');
    for (size_t i = 0; ending && i < COUNT_OF(kinds); i++)
        if (strcasecmp(ending, kinds[i].ending) == 0)
            return kinds[i].kind;
    return NOT_A_HEADER;
}

bool is_cxx_header(const char *path)
{
    return header_kind(path) == HEADER_CXX || !strchr(path_name(path), '.');
}

bool is_source_path(const char *path)
{
    return path_has_extension(path, " .c .cc .cpp .cxx .C .c++ .cu .hip .m ");
}
