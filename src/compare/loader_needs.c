/* What a library asks of its loader, and of the libraries that it needs. */
#include "abi_parts.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/needed_versions.h"
#include "abicheck/platform/target.h"

/* What glibc keeps free in each thread for libraries that `dlopen` loads. */
enum { STATIC_TLS_SURPLUS = 1664 };

static void compare_static_tls(AbiComparison *abis)
{
    uint64_t had = abis->older->static_tls;
    uint64_t has = abis->newer->static_tls;
    bool outgrows = had <= STATIC_TLS_SURPLUS && has > STATIC_TLS_SURPLUS;
    if (outgrows || (has && !had))
        add_change(abis,
                   (Change){outgrows ? STATIC_TLS_OUTGROWN : STATIC_TLS_GAINED, "static TLS",
                            bytes_text(abis->arena, had), .after = bytes_text(abis->arena, has)});
}

static void compare_needed_versions(AbiComparison *abis)
{
    vec_each (need, &abis->newer->needed_versions) {
        const char *had = NULL;
        vec_each (older, &abis->older->needed_versions)
            if (are_of_one_family(older->version, need->version))
                had = older->version;
        /* A text stub does not say which system it needs. */
        if (had ? is_later_version(need->version, had)
                : abis->older->types->target->format->has_versions)
            add_change(abis, (Change){NEEDED_VERSION_ROSE, need->version, had, need->version,
                                      need->library, .need = need});
    }
}

static void compare_unbound(AbiComparison *abis)
{
    Map had = {0};
    vec_each (name, &abis->older->unbound)
        map_add(abis->arena, &had, *name, NULL);
    vec_each (name, &abis->newer->unbound)
        if (!map_has(&had, *name))
            add_change(abis, (Change){IMPORT_UNBOUND, .subject = *name});
}

static const char *version_text(Arena *arena, uint32_t version)
{
    return arena_printf(arena, "%u.%u.%u", version >> 16, version >> 8 & 0xff, version & 0xff);
}

static void compare_compatibility(AbiComparison *abis)
{
    uint32_t had = abis->older->compatibility_version;
    uint32_t has = abis->newer->compatibility_version;
    if (has < had)
        add_change(abis, (Change){COMPATIBILITY_LOWERED, "compatibility version",
                                  version_text(abis->arena, had),
                                  .after = version_text(abis->arena, has)});
}

/* The exports of those that were at hand have been compared by name. */
static void compare_reexports(AbiComparison *abis)
{
    vec_each (name, &abis->older->unread_reexported)
        if (!strings_contain(&abis->newer->reexported, *name) &&
            !strings_contain(&abis->newer->unread_reexported, *name))
            add_change(abis, (Change){REEXPORT_LOST, .subject = *name});
}

void compare_loader_needs(AbiComparison *abis)
{
    if (!both_know(abis->older, abis->newer, FACT_LOADER_NEEDS) ||
        abis->older->types->target != abis->newer->types->target)
        return;
    if (abis->newer->traits & ~abis->older->traits & TRAIT_EXECUTABLE_STACK)
        add_change(abis, (Change){STACK_BECAME_EXECUTABLE, .subject = "executable stack"});
    compare_static_tls(abis);
    compare_compatibility(abis);
    compare_reexports(abis);
    compare_needed_versions(abis);
    if (both_know(abis->older, abis->newer, FACT_UNBOUND))
        compare_unbound(abis);
}
