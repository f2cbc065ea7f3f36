#include "abicheck/compare/abis.h"

#include "abi_parts.h"

#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/platform/target.h"

void add_change(AbiComparison *abis, Change change)
{
    if (!change.where.file && !change.entry && !change.old_macro && !change.type && !change.code)
        change.where.file = abis->newer->file;
    vec_push(abis->arena, &abis->changes, change);
}

void add_declaration_change(AbiComparison *abis, Change change)
{
    enum { FARTHEST_VARIANT = 64 };
    size_t count = abis->changes.count;
    for (size_t i = count; i-- && count - i <= FARTHEST_VARIANT;)
        if (abis->changes.items[i].kind == change.kind &&
            are_variants(abis->changes.items[i].subject, change.subject))
            return;
    add_change(abis, change);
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

bool soname_differs(const Abi *older, const Abi *newer)
{
    return older->has_library && newer->has_library &&
           !same_library_name(older->types->target->format, older->soname, newer->soname);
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
    const Abi *older = abis->older;
    const Abi *newer = abis->newer;
    const char *target = older->types->target->name;
    const char *label = older->types->target->format->name_label;
    if (!share_loader(older->types->target, newer->types->target) &&
        !may_share_processor(older, newer) && !may_share_processor(newer, older))
        add_change(abis,
                   (Change){TARGET_CHANGED, target, target, .after = newer->types->target->name});
    if (soname_differs(older, newer) && older->soname[0])
        add_change(abis, (Change){SONAME_CHANGED, older->soname, older->soname,
                                  newer->soname[0] ? newer->soname : "none", .detail = label});
    else if (soname_differs(older, newer))
        add_change(abis, (Change){SONAME_GAINED, .subject = newer->soname, .detail = label});
}

static void compare_slices(AbiComparison *abis)
{
    if (!abis->older->has_library || !abis->newer->has_library)
        return;
    vec_each (slice, &abis->older->other_slices)
        if (!abi_slice(abis->newer, (*slice)->types->target))
            add_change(abis, (Change){SLICE_LOST, .subject = (*slice)->types->target->name});
    vec_each (slice, &abis->newer->other_slices)
        if (!abi_slice(abis->older, (*slice)->types->target))
            add_change(abis, (Change){SLICE_ADDED, .subject = (*slice)->types->target->name});
}

AbiComparison *compare_abis(Arena *arena, const Abi *older, const Abi *newer,
                            const Selection *selection, const NameHints *hints)
{
    AbiComparison *abis = NEW(arena, AbiComparison);
    *abis = (AbiComparison){.arena = arena, .older = older, .newer = newer, .selection = selection};
    vec_each (constant, &older->constants)
        map_add(arena, &abis->old_macros, constant->name, constant);
    vec_each (constant, &newer->constants)
        map_add(arena, &abis->new_macros, constant->name, constant);
    abis->types = (Comparison){
        .arena = arena,
        .mode = COMPARE_RELEASES,
        .hints = hints,
        .before = older->types,
        .after = newer->types,
        .before_macros = &abis->old_macros,
        .after_macros = &abis->new_macros,
        .owns_standard = is_standard_library(older->soname),
        .knows_purity = older->has_headers && newer->has_headers,
        .has_all_evidence = has_all_evidence(older) && has_all_evidence(newer),
        .knows_details = both_know(older, newer, FACT_CXX_DETAILS),
        .has_like_classes = both_know(older, newer, FACT_CLASSES) &&
                            abi_has_debug_info(older) == abi_has_debug_info(newer),
        .knows_beta_counting = older->has_headers && abi_knows(older, FACT_ENUMERATOR_ORDER)};

    if (abi_has_debug_info(older) != abi_has_debug_info(newer))
        for (Era side = OLD_SIDE; side <= NEW_SIDE; side++)
            vec_each (name, &(side ? newer : older)->resolved)
                map_add(arena, &abis->types.resolved[side], cxx_key(arena, *name), NULL);
    abis->tally.missing_file = newer->missing_file ? newer->missing_file : older->missing_file;
    index_digests(abis);
    compare_identity(abis);
    compare_slices(abis);
    compare_build_flags(abis);
    compare_symbols(abis);
    compare_versions(abis);
    compare_ordinals(abis);
    compare_loader_needs(abis);
    comparison_run(&abis->types);
    if (older->has_headers) {
        compare_public_types(abis);
        compare_constants(abis);
    }
    compare_digests(abis);
    compare_untyped(abis);
    if (!selection->is_of_imports) {
        compare_inline_code(abis);
        compare_deprecations(abis);
    }
    add_type_changes(&abis->types, &abis->changes);
    fold_renamed_scope(abis);
    tally_undetermined(&abis->types);
    return abis;
}
