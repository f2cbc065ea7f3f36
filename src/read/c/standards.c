#include "abicheck/read/c/standards.h"

#include "abicheck/base/text.h"

#include <string.h>
#include <strings.h>

static const Standard standards[] = {
    {"c89", false, 0},       {"c90", false, 0},       {"c99", false, 199901},
    {"c11", false, 201112},  {"c17", false, 201710},  {"c18", false, 201710},
    {"c23", false, 202311},  {"c++98", true, 199711}, {"c++03", true, 199711},
    {"c++11", true, 201103}, {"c++14", true, 201402}, {"c++17", true, 201703},
    {"c++20", true, 202002}, {"c++23", true, 202302}, {"c++26", true, 202400},
};

const Standard *standard_named(const char *name)
{
    for (size_t i = 0; name && i < COUNT_OF(standards); i++)
        if (strcasecmp(name, standards[i].name) == 0 ||
            (strncasecmp(name, "gnu", strlen("gnu")) == 0 &&
             same_string(name + strlen("gnu"), standards[i].name + strlen("c"))))
            return &standards[i];
    return NULL;
}

const char *standard_names(Arena *arena)
{
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(standards); i++)
        vec_push(arena, &names, standards[i].name);
    return strings_join(arena, &names, ", ");
}

const Standard *standard_for(const Standard *stated, bool is_cxx)
{
    return stated && stated->is_cxx == is_cxx ? stated : standard_named(is_cxx ? "c++17" : "c17");
}
