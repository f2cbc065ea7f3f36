#include "abicheck/model/library.h"

static const struct {
    const char *keyword, *explanation;
} gaps[GAP_COUNT] = {
    [GAP_NONE] = {"none", "nothing is missing"},
    [GAP_STRIPPED] = {"stripped", "no debug info: the library is stripped or was built without -g"},
    [GAP_LINES_ONLY] = {"lines-only", "debug info without types, as from -g1 or assembly"},
    [GAP_ALTERNATE_MISSING] = {"alternate-missing",
                               "the debug info's alternate (dwz) file is missing"},
    [GAP_SUPPLEMENTARY] =
        {"supplementary",
         "debug info in a DWARF 5 supplementary file (dwz -5), which libdwarf cannot follow"},
    [GAP_SPLIT_MISSING] = {"split-missing", "the split debug info (.dwo or .dwp) is missing"},
    [GAP_NOT_DESCRIBED] = {"not-described", "not described in the debug info"},
    [GAP_INDIRECT] = {"ifunc", "an ifunc whose debug info describes only its resolver"},
    [GAP_DLL] = {"dll", "the snapshot was made without the DLL's debug info"},
    [GAP_NAMELESS] = {"nameless", "exported by number only"},
    [GAP_REEXPORTED] = {"reexported", "defined by another library, whose debug info is not read"},
    [GAP_ONLY_DECLARED] = {"only-declared",
                           "the debug info only declares a struct that the headers define"},
    [GAP_CONTRADICTED] = {"contradicted",
                          "the headers contradict the debug info, and only that was compared"},
    [GAP_ONLY_LISTED] = {"only-listed", "a list of symbols has no types"},
    [GAP_NOT_ASKED] = {"not-read", "C++ symbols, compared by name only"},
};

const char *symbol_kind_name(SymbolKind kind)
{
    static const char *const names[] = {"a function", "a variable", "a thread-local variable",
                                        "a symbol of no type"};
    return names[kind];
}

const char *gap_keyword(Gap gap)
{
    return gaps[gap].keyword;
}

const char *gap_explanation(Gap gap)
{
    return gaps[gap].explanation;
}

Strings sorted_needed(Arena *arena, const Library *library)
{
    Strings names = {0};
    vec_append(arena, &names, &library->linkage.needed);
    strings_sort(&names);
    return names;
}

bool has_version_node(const VersionNodes *nodes, const char *name)
{
    vec_each (node, nodes)
        if (same_string(node->name, name))
            return true;
    return false;
}
