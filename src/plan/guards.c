/* Refuses input with which a run would pass although it compared nothing. */
#include "abicheck/plan/side.h"

bool check_sysroot(const char *sysroot, Error *error)
{
    return !sysroot || path_is_folder(sysroot) ||
           FAIL(error, "%s: the sysroot is not a folder", sysroot);
}

static bool is_empty(const Side *side)
{
    const Abi *abi = side->abi;
    const Unit *headers = side->evidence.headers;
    /* An Abi has no place for a function template. */
    return !abi->entries.count && !abi->constants.count && !abi->inline_code.count &&
           !abi->ordinals.count && abi->types->nodes.count == BUILTIN_TYPE_COUNT &&
           !(headers && headers->outline.symbols.count);
}

static bool share_a_symbol(const Abi *older, const Abi *newer)
{
    vec_each (entry, &newer->entries)
        if (abi_has_symbol(older, entry->symbol.name))
            return true;
    return false;
}

/* The headers of a plugin's interface may give its types, and leave its entry points undeclared. */
static bool defines_a_compiled_type(Arena *arena, const Evidence *evidence)
{
    Map defined = {0};
    vec_each (type, &evidence->headers->types->nodes)
        if (type_is_public(*type) && (*type)->name)
            map_add(arena, &defined, (*type)->name, NULL);
    vec_each (type, &evidence->compiled->types->nodes)
        if ((*type)->name && map_has(&defined, (*type)->name))
            return true;
    return false;
}

/* A type that the headers lack counts as private, so the wrong headers would hide every change. */
static bool require_own_headers(const Side *side)
{
    const Evidence *evidence = &side->evidence;
    if (!evidence->library || !evidence->headers || !side->abi || side->abi->offers_cxx ||
        !side->abi->entries.count)
        return true;
    vec_each (entry, &side->abi->entries)
        if (entry->is_declared)
            return true;
    return defines_a_compiled_type(side->plan.arena, evidence) ||
           FAIL(side->plan.error,
                "%s: declares none of the exports of %s, so it is not that library's header; name "
                "the header that does, or none",
                evidence->headers->file->path, evidence->library->file->path);
}

bool require_substance(const Side *sides, size_t count)
{
    const Abi *older = sides[0].abi;
    /* Everything is compatible with an empty file, such as a failed step of a build leaves. */
    if (older && is_empty(sides) && !sides[0].plan.request.is_one_of_many)
        return FAIL(sides[0].plan.error, "%s: %s, so there is nothing to %s", older->file->path,
                    older->has_library ? "has no public export" : "is empty or declares nothing",
                    count > 1 ? "compare" : "record");
    if (!require_own_headers(&sides[0]))
        return false;
    const Abi *newer = count > 1 ? sides[1].abi : NULL;
    if (!older || !newer)
        return true;
    if (!older->entries.count || share_a_symbol(older, newer))
        return require_own_headers(&sides[1]);
    /* With every old symbol gone the verdict is clear, unless nothing could have shown them. */
    return newer->has_library || older->has_headers ||
           FAIL(sides[1].plan.error,
                "%s: declares none of the exports of %s, so there is nothing to compare",
                newer->file->path, older->file->path);
}
