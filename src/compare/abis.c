#include "abicheck/compare/abis.h"

#include "abi_parts.h"

#include "abicheck/platform/target.h"

void add_change(AbiComparison *abis, Change change)
{
    if (!change.where.file && !change.entry && !change.old_macro && !change.type && !change.code)
        change.where.file = abis->new->file;
    vec_push(abis->arena, &abis->changes, change);
}

void add_type_changes(Comparison *comparison, Changes *changes)
{
    vec_each (pair, &comparison->pairs) {
        const char *subject = (*pair)->differences.count ? pair_subject(comparison, *pair) : NULL;
        vec_each (difference, &(*pair)->differences) {
            bool is_in_new = difference->where_after.file != NULL;
            vec_push(
                comparison->arena, changes,
                (Change){.kind = difference->kind,
                         .subject = subject,
                         .before = difference->before,
                         .after = difference->after,
                         .where = is_in_new ? difference->where_after : difference->where_before,
                         .reference = is_in_new ? difference->where_before : (Location){0},
                         .is_beta = difference->is_beta,
                         .pair = *pair,
                         .difference = difference});
        }
    }
}

bool soname_differs(const Abi *old, const Abi *new)
{
    return old->has_library && new->has_library &&
           !same_library_name(old->types->target->format, old->soname, new->soname);
}

/* A version 1 snapshot of a DLL has only the size of a pointer. */
static bool may_share_processor(const Abi *a, const Abi *b)
{
    const Target *first = a->types->target;
    const Target *second = b->types->target;
    return first->is_guess && first->format->id == FORMAT_PE && !abi_knows(a, FACT_LOADING) &&
           second->format == first->format &&
           first->processor->pointer_size == second->processor->pointer_size;
}

static void compare_identity(AbiComparison *abis)
{
    const Abi *old = abis->old;
    const Abi *new = abis->new;
    const char *target = old->types->target->name;
    if (old->types->target != new->types->target && !may_share_processor(old, new) &&
        !may_share_processor(new, old))
        add_change(abis,
                   (Change){TARGET_CHANGED, target, target, .after = new->types->target->name});
    if (soname_differs(old, new) && old->soname[0])
        add_change(abis, (Change){SONAME_CHANGED, old->soname, old->soname,
                                  .after = new->soname[0] ? new->soname : "none"});
    else if (soname_differs(old, new))
        add_change(abis, (Change){SONAME_GAINED, .subject = new->soname});
}

AbiComparison *compare_abis(Arena *arena, const Abi *old, const Abi *new,
                            const Selection *selection, const NameHints *hints)
{
    AbiComparison *abis = NEW(arena, AbiComparison);
    *abis = (AbiComparison){.arena = arena, .old = old, .new = new, .selection = selection};
    vec_each (constant, &old->constants)
        map_add(arena, &abis->old_macros, constant->name, constant);
    vec_each (constant, &new->constants)
        map_add(arena, &abis->new_macros, constant->name, constant);
    abis->types = (Comparison){.arena = arena,
                               .mode = COMPARE_RELEASES,
                               .hints = hints,
                               .before = old->types,
                               .after = new->types,
                               .before_macros = &abis->old_macros,
                               .after_macros = &abis->new_macros,
                               .owns_standard = is_standard_library(old->soname),
                               .knows_purity = old->has_headers &&new->has_headers,
                               .knows_beta_counting =
                                   old->has_headers &&abi_knows(old, FACT_ENUMERATOR_ORDER)};

    compare_identity(abis);
    compare_build_flags(abis);
    compare_symbols(abis);
    compare_versions(abis);
    compare_ordinals(abis);
    comparison_run(&abis->types);
    if (old->has_headers) {
        compare_public_types(abis);
        compare_constants(abis);
    }
    if (!selection->is_of_imports) {
        compare_inline_code(abis);
        compare_deprecations(abis);
    }
    add_type_changes(&abis->types, &abis->changes);
    tally_undetermined(&abis->types);
    return abis;
}
