/* The verdicts, as a table. The first row that has the fact, and whose condition holds, decides. A
 * fact that no row takes is a break. docs/rules.md says the same in words. */
#include "abi_rules.h"
#include "class_conditions.h"
#include "constant_facts.h"
#include "conventions.h"

#include "abicheck/compare/naming.h"

#define FACT(kind) (UINT64_C(1) << (kind))
_Static_assert(DIFFERENCE_KIND_COUNT <= 64, "a set of facts has a bit for each");

/* What a record may undergo as it changes size, and what may happen within it. */
#define RESIZING (FACT(MEMBER_ADDED) | FACT(DIFFERENT_SIZE) | FACT(DIFFERENT_ALIGNMENT))
#define REARRANGING                                                                                \
    (RESIZING | FACT(MEMBER_MOVED) | FACT(MEMBER_REMOVED) | FACT(MEMBER_RENAMED) |                 \
     FACT(ALTERNATIVE_REMOVED) | FACT(DIFFERENT_REPRESENTATION) | FACT(DIFFERENT_SIGN) |           \
     FACT(DIFFERENT_EXTENSION) | FACT(DIFFERENT_GROUPING) | FACT(DIFFERENT_HANDLE) |               \
     FACT(DIFFERENT_TAG))

#define VTABLE_GROWS (FACT(VIRTUAL_ADDED) | FACT(OVERRIDE_ADDED))

#define VALUE_CHANGED (FACT(ENUMERATOR_MOVED) | FACT(MACRO_CHANGED))
#define VALUE_REMOVED (FACT(ENUMERATOR_REMOVED) | FACT(MACRO_REMOVED))

typedef struct Row {
    uint64_t facts;
    bool (*holds)(AbiRules *rules, const Change *change); /* NULL: always */
    Outcome outcome;
    const char *assumption;
} Row;

static bool enum_may_be_unread(AbiRules *rules, const Change *change)
{
    return !change->pair->after && may_be_unread(rules, change->difference->where_before);
}

static bool concerns_stray_export(AbiRules *rules, const Change *change)
{
    return is_outside_api(rules, change->entry);
}

/* The loader still asks for the version's node. */
static bool is_only_weakly_imported(AbiRules *rules, const Change *change)
{
    const Symbol *symbol = &change->entry->symbol;
    bool keeps_node =
        !symbol->version || has_version_node(&rules->new->version_nodes, symbol->version);
    return keeps_node && rules->policy->clients &&
           reliance_on(rules->policy->clients, symbol) == WEAKLY_IMPORTED;
}

static bool is_beyond_imports(AbiRules *rules, const Change *change)
{
    return rules->policy->clients && (!change->pair || !change->pair->root->is_symbol);
}

/* clang-format off */
static const Row rows[] = {
    /* What could not be compared. */
    {FACT(UNDETERMINED) | FACT(OPTIONAL_ABSENT) | FACT(DEFINITION_ABSENT),
     NULL, OUTCOME_UNDETERMINED, NULL},
    {FACT(ENUMERATOR_REMOVED), enum_may_be_unread, OUTCOME_UNDETERMINED, NULL},

    /* Symbols. */
    {FACT(SYMBOL_LOST), concerns_stray_export, OUTCOME_LOWERED, NULL},
    {FACT(SYMBOL_LOST), is_only_weakly_imported, OUTCOME_LOWERED, NULL},

    /* Constants. */
    {FACT(ENUMERATOR_ADDED), NULL, OUTCOME_COMPATIBLE, NULL},
    {VALUE_CHANGED | VALUE_REMOVED, constant_may_change, OUTCOME_COMPATIBLE, NULL},
    {VALUE_CHANGED, concerns_release_stamp, OUTCOME_COMPATIBLE, NULL},
    {VALUE_REMOVED, concerns_release_stamp, OUTCOME_SOURCE_BREAK, NULL},
    {FACT(MACRO_CHANGED), concerns_probe, OUTCOME_COMPATIBLE, NULL},
    {FACT(MACRO_REMOVED), concerns_probe, OUTCOME_SOURCE_BREAK, NULL},
    {FACT(ENUMERATOR_RENAMED) | FACT(MACRO_RENAMED), NULL, OUTCOME_SOURCE_BREAK, NULL},
    {FACT(ENUMERATOR_REMOVED), concerns_renamed_enum, OUTCOME_SOURCE_BREAK, NULL},
    {VALUE_CHANGED, concerns_end_marker, OUTCOME_ASSUMED,
     "it only marks the end of its list, and clients neither pass it nor size anything by it"},
    {VALUE_REMOVED, concerns_end_marker, OUTCOME_SOURCE_BREAK, NULL},
    {VALUE_CHANGED | VALUE_REMOVED, concerns_placeholder, OUTCOME_ASSUMED,
     "it only kept a number free, and no client uses it"},
    {VALUE_CHANGED, concerns_widened_mask, OUTCOME_ASSUMED,
     "the library takes the old mask for the flags that it names"},
    {VALUE_CHANGED, concerns_sign_bit, OUTCOME_ASSUMED, "it is used in 32 bits"},
    {VALUE_CHANGED | VALUE_REMOVED | FACT(DIFFERENT_SIZE) | FACT(ENUMERATOR_COUNTS_BETA),
     is_beyond_imports, OUTCOME_LOWERED, NULL},

    /* Classes. A client that derives from one has a vtable and a layout of its own. */
    {FACT(OVERRIDE_ADDED), keeps_vtable_size, OUTCOME_COMPATIBLE, NULL},
    {FACT(OVERRIDE_ADDED), lacks_vtable_size, OUTCOME_UNDETERMINED, NULL},
    {VTABLE_GROWS, extends_closed_class, OUTCOME_COMPATIBLE, NULL},
    {VTABLE_GROWS, extends_handed_out_class, OUTCOME_ASSUMED, "no client derives from it"},
    {FACT(MEMBER_ADDED), takes_tail_padding, OUTCOME_BREAK, NULL},
    {FACT(MEMBER_ADDED), is_left_unset_in_padding, OUTCOME_BREAK, NULL},
    {FACT(MEMBER_RENAMED) | FACT(DIFFERENT_TAG), concerns_private_member, OUTCOME_COMPATIBLE, NULL},
    {FACT(BECAME_FINAL), has_no_overriders, OUTCOME_SOURCE_BREAK, NULL},
    {FACT(BECAME_FINAL), is_only_handed_out, OUTCOME_ASSUMED, "no client derives from it"},
    {FACT(BASE_REMOVED), concerns_static_base, OUTCOME_SOURCE_BREAK, NULL},
    {FACT(ACCESS_NARROWED), hides_dynamic_base, OUTCOME_BREAK, NULL},
    {FACT(ACCESS_NARROWED) | FACT(VIRTUAL_BECAME_PURE) | FACT(VIRTUAL_REQUALIFIED),
     NULL, OUTCOME_SOURCE_BREAK, NULL},

    /* Layouts: what the manifest declares, then what the structure suggests. */
    {FACT(MEMBER_ADDED), fits_in_padding, OUTCOME_COMPATIBLE, NULL},
    {FACT(RESERVED_USED), NULL, OUTCOME_COMPATIBLE, NULL},
    {RESIZING, grows_as_declared, OUTCOME_COMPATIBLE, NULL},
    {REARRANGING, is_in_private_member, OUTCOME_COMPATIBLE, NULL},
    {RESIZING, grows_behind_its_size, OUTCOME_ASSUMED,
     "the library stays within the size that a client puts in the first member"},
    {RESIZING, grows_in_library_storage, OUTCOME_ASSUMED,
     "only the library allocates it"},
    {FACT(DIFFERENT_SIZE), gains_flexible_array, OUTCOME_ASSUMED,
     "neither side takes the length of the last array from the struct's size"},
    {FACT(DIFFERENT_SIZE), loses_reserved_arm, OUTCOME_ASSUMED,
     "clients only lay it over a value of its other members' size"},
    {FACT(DIFFERENT_ALIGNMENT), is_only_less_aligned, OUTCOME_ASSUMED,
     "those that the library hands out are aligned as before"},
    {REARRANGING, is_in_foreign_type, OUTCOME_ASSUMED,
     "clients leave its inside to the project that defines it"},
    {REARRANGING, is_in_underscored_member, OUTCOME_ASSUMED,
     "clients do not use members whose names start with __"},
    {RESIZING, is_resized_in_place, OUTCOME_ASSUMED,
     "clients use it only inside the type that holds it"},

    /* Signatures. Whoever implements a function relies on the bound of its array. */
    {FACT(BOUND_GREW), only_clients_implement, OUTCOME_COMPATIBLE, NULL},
    {FACT(BOUND_SHRANK), only_library_implements, OUTCOME_COMPATIBLE, NULL},
    {FACT(QUALIFIER_ADDED), is_at_result, OUTCOME_SOURCE_BREAK, NULL},
    {FACT(QUALIFIER_REMOVED), is_at_library_result, OUTCOME_COMPATIBLE, NULL},

    /* Respellings: every byte keeps its place, kind and register. */
    {FACT(DIFFERENT_SIGN) | FACT(DIFFERENT_GROUPING) | FACT(DIFFERENT_TAG) |
     FACT(QUALIFIER_REMOVED) | FACT(MEMBER_BECAME_CONST) | FACT(ALTERNATIVE_REMOVED) |
     FACT(MEMBER_RENAMED) | FACT(DEFINITION_HIDDEN),
     NULL, OUTCOME_SOURCE_BREAK, NULL},
    {FACT(DIFFERENT_C_TYPE) | FACT(DIFFERENT_POINTEE) | FACT(QUALIFIER_ADDED) |
     FACT(MEMBER_REQUALIFIED) | FACT(RESULT_GAINED) | FACT(DEFINITION_SHOWN),
     NULL, OUTCOME_COMPATIBLE, NULL},
};
/* clang-format on */

static bool refuses_assumptions(AbiRules *rules, const Change *change)
{
    const Manifest *manifest = rules->policy->manifest;
    if (change->old_macro)
        return convention_covers(manifest, CONVENTION_EXACT, change->old_macro->name);
    if (!change->pair)
        return false;
    return convention_covers(manifest, CONVENTION_EXACT, change->difference->subject) ||
           convention_covers_pair(rules, CONVENTION_EXACT, change->pair, NULL);
}

Ruling judge(AbiRules *rules, const Change *change)
{
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!(row->facts & FACT(change->kind)) || (row->holds && !row->holds(rules, change)))
            continue;
        if (row->outcome != OUTCOME_ASSUMED || !refuses_assumptions(rules, change))
            return (Ruling){row->outcome, row->assumption};
    }
    return (Ruling){.outcome = OUTCOME_BREAK};
}
