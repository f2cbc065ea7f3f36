/* The verdicts, as a table. The first row that has the kind of change, and whose condition holds,
 * decides. A change that no row takes is a break. docs/reference/rules.md says the same in words.
 */
#include "conditions.h"

#define KINDS(...) ((const ChangeKind[]){__VA_ARGS__, CHANGE_KIND_COUNT})

/* What a record may undergo as it changes size, and what may happen within it. */
#define RESIZING MEMBER_ADDED, DIFFERENT_SIZE, DIFFERENT_ALIGNMENT
#define REARRANGING                                                                                \
    RESIZING, MEMBER_MOVED, MEMBER_REMOVED, MEMBER_RENAMED, ALTERNATIVE_REMOVED,                   \
        DIFFERENT_REPRESENTATION, DIFFERENT_SIGN, DIFFERENT_EXTENSION, DIFFERENT_GROUPING,         \
        DIFFERENT_HANDLE, DIFFERENT_TAG
#define VTABLE_GROWS VIRTUAL_ADDED, OVERRIDE_ADDED
#define CALL_LOST ARGUMENT_COUNT_LOST, BECAME_EXPLICIT, BECAME_PROTECTED
#define VALUE_CHANGED ENUMERATOR_MOVED, MACRO_CHANGED
#define UNKNOWN_VALUE DIGEST_CHANGED, DIGEST_REMOVED, MACRO_KNOWN_ON_ONE_SIDE
#define VALUE_REMOVED ENUMERATOR_REMOVED, MACRO_REMOVED

typedef struct Row {
    const ChangeKind *kinds; /* NULL: all */
    Condition *holds;        /* NULL: always */
    Outcome outcome;
    Reason reason;
} Row;

/* clang-format off */
static const Row rows[] = {
        /* What is not understood fails if it has changed, and else passes. */
    {KINDS(KNOWN_ON_ONE_SIDE, OPTIONAL_ABSENT), has_lost_evidence, OUTCOME_UNVERIFIED, NO_REASON},
    {KINDS(SYMBOL_UNMATCHED), are_headers_alone, OUTCOME_UNVERIFIED, NO_REASON},
    {KINDS(UNKNOWN_VALUE), constant_may_change, OUTCOME_COMPATIBLE, NO_REASON},
        {KINDS(UNKNOWN_VALUE), is_named_as_stamp, OUTCOME_ASSUMED, IF_ONLY_STAMP},
    {KINDS(DIGEST_CHANGED), is_named_as_end_marker, OUTCOME_ASSUMED, IF_ONLY_END_MARKER},
    {KINDS(MACRO_KNOWN_ON_ONE_SIDE), has_lost_evidence, OUTCOME_UNVERIFIED, NO_REASON},
    {KINDS(UNTYPED_LIBRARY_CHANGED), asks_for_symbols_only, OUTCOME_IRRELEVANT, NO_REASON},
    {KINDS(DIFFERENT_UNKNOWN), is_in_unreached_namespace, OUTCOME_ASSUMED, IF_SCOPE_IS_INTERNAL},
    {KINDS(DIFFERENT_UNKNOWN), is_in_unreached_instance, OUTCOME_ASSUMED, IF_ONLY_INLINE},
    {KINDS(DIFFERENT_UNKNOWN, DIGEST_CHANGED, DIGEST_REMOVED, UNTYPED_LIBRARY_CHANGED,
           UNREADABLE_LIBRARY_CHANGED), NULL, OUTCOME_UNVERIFIED, NO_REASON},
    {KINDS(UNDETERMINED, KNOWN_ON_ONE_SIDE), is_compared_as_written, OUTCOME_IRRELEVANT, NO_REASON},
    {KINDS(UNDETERMINED, KNOWN_ON_ONE_SIDE, OPTIONAL_ABSENT, DEFINITION_ABSENT, MACRO_UNDETERMINED,
           MACRO_KNOWN_ON_ONE_SIDE, MACROS_UNRECORDED, INLINE_UNDETERMINED, INLINE_UNRECORDED,
           SYMBOL_UNMATCHED, INSTANCE_UNCOMPARED, SYMBOL_FLAG_UNRECORDED),
        NULL, OUTCOME_UNDETERMINED, NO_REASON},
        {KINDS(OTHER_BRANCH_CHANGED), NULL, OUTCOME_ELSEWHERE, NO_REASON},
    {KINDS(SWITCH_ADDED), is_unrecorded_choice, OUTCOME_ASSUMED, IF_SWITCH_IS_UNSET},
    {KINDS(SWITCH_ADDED), NULL, OUTCOME_UNVERIFIED, WITHOUT_INCLUDE},
    {KINDS(VALUE_REMOVED), awaits_generated_header, OUTCOME_UNDETERMINED, WITHOUT_INCLUDE},
    {KINDS(ENUMERATOR_REMOVED), enum_may_be_unread, OUTCOME_UNVERIFIED, WITHOUT_INCLUDE},
    {KINDS(MACRO_REMOVED), may_be_unread, OUTCOME_UNVERIFIED, WITHOUT_INCLUDE},
    {KINDS(TYPE_REMOVED, INLINE_REMOVED), may_be_unread, OUTCOME_UNDETERMINED, WITHOUT_INCLUDE},
    {KINDS(MACRO_REMOVED), had_no_value, OUTCOME_SOURCE_BREAK, WITHOUT_VALUE},
    {KINDS(INLINE_REMOVED), was_conditional, OUTCOME_UNDETERMINED, UNDER_UNDECIDED_IF},

    /* A symbol that is gone. */
    {KINDS(SYMBOL_LOST), is_export_beyond_new_headers, OUTCOME_UNVERIFIED, WITHOUT_LIBRARY},
    {KINDS(SYMBOL_LOST), is_beyond_new_headers, OUTCOME_IRRELEVANT, NO_REASON},
    {KINDS(SYMBOL_LOST), splits_shared_static, OUTCOME_BREAK, AS_SHARED_STATIC},
    {KINDS(SYMBOL_LOST), may_split_shared_static, OUTCOME_ASSUMED, IF_STATIC_IS_UNUSED},
    {KINDS(SYMBOL_LOST), loses_all_typeinfo, OUTCOME_BREAK, NO_REASON},
    {KINDS(SYMBOL_LOST), hides_typeinfo_of_exception, OUTCOME_ASSUMED, IF_TYPEINFO_GOES_BY_NAME},
    {KINDS(SYMBOL_LOST), is_uncalled_internal_function, OUTCOME_ASSUMED, IF_SCOPE_IS_INTERNAL},
    {KINDS(SYMBOL_LOST), may_be_extern_template, OUTCOME_ASSUMED, IF_NO_EXTERN_TEMPLATE},
    {KINDS(SYMBOL_LOST), is_uncalled_private_method, OUTCOME_ASSUMED, IF_NO_HEADER_CALLS},
    {KINDS(SYMBOL_LOST), is_unreadable_copy, OUTCOME_UNVERIFIED, WITHOUT_DEMANGLING},
    {KINDS(SYMBOL_LOST), concerns_inline_copy, OUTCOME_COMPATIBLE, AS_INLINE_COPY},
    {KINDS(SYMBOL_LOST), concerns_private_symbol, OUTCOME_COMPATIBLE, AS_PRIVATE_MEMBER},
        {KINDS(SYMBOL_LOST), constructs_abstract_class, OUTCOME_IRRELEVANT, NO_REASON},
    {KINDS(SYMBOL_LOST), is_undeclared_strong_export, OUTCOME_ASSUMED, IF_NO_OTHER_HEADER},
    {KINDS(SYMBOL_LOST), concerns_leak, OUTCOME_COMPATIBLE, AS_LEAK},
    {KINDS(SYMBOL_LOST), declaration_may_be_unread, OUTCOME_UNVERIFIED, WITHOUT_INCLUDE},
    {KINDS(SYMBOL_LOST), was_conditional, OUTCOME_UNDETERMINED, UNDER_UNDECIDED_IF},
    {KINDS(SYMBOL_LOST), gains_c_linkage, OUTCOME_ASSUMED, IF_C_NAME_WAS_EXPORTED},
    {KINDS(SYMBOL_LOST), concerns_stray_export, OUTCOME_LOWERED, NO_REASON},
    {KINDS(SYMBOL_LOST), is_only_weakly_imported, OUTCOME_LOWERED, NO_REASON},
    {KINDS(SYMBOL_LOST), may_be_reexported, OUTCOME_UNVERIFIED, WITHOUT_REEXPORTED},
    {KINDS(REEXPORT_LOST), NULL, OUTCOME_UNVERIFIED, NO_REASON},

    /* Symbols that the loader still binds. */
    {KINDS(SYMBOL_MOVED, SYMBOL_UNDECLARED, SYMBOL_MADE_PRIVATE, SYMBOL_ENTERS_BETA), NULL,
     OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(SYMBOL_ADDED, LEAK_ADDED, SYMBOL_REBOUND, SYMBOL_DECLARED, SYMBOL_LEAVES_BETA,
           VERSION_DROPPED, DEFAULT_VERSION_CHANGED, ORDINAL_ADDED, SONAME_GAINED, SLICE_ADDED, LIBRARY_ADDED),
     NULL, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(ADDED_WITHOUT_VERSION, ADDED_TO_OLD_VERSION), NULL, OUTCOME_TRAP, NO_REASON},
    {KINDS(ORDINAL_NAMED), NULL, OUTCOME_ASSUMED, IF_SAME_FUNCTION},
    {KINDS(ORDINAL_MOVED), NULL, OUTCOME_ASSUMED, IF_IMPORTED_BY_NAME},

    /* What the library needs in order to load. */
    {KINDS(NEEDED_VERSION_ROSE), NULL, OUTCOME_TRAP, NO_REASON},
    {KINDS(STATIC_TLS_GAINED), NULL, OUTCOME_ASSUMED, IF_STATIC_TLS_FITS},
    {KINDS(IMPORT_UNBOUND), may_come_from_host, OUTCOME_ASSUMED, IF_HOST_DEFINES},
    {KINDS(COMPATIBILITY_LOWERED), runs_on_lenient_loaders_only,
     OUTCOME_ASSUMED, IF_LOADER_IGNORES_VERSION},

    /* What only sources name. An old client keeps its own copy of inline code. */
    {KINDS(INLINE_ADDED), concerns_helper, OUTCOME_IRRELEVANT, NO_REASON},
    {KINDS(CALL_LOST, INLINE_MADE_PRIVATE), concerns_helper, OUTCOME_IRRELEVANT, NO_REASON},
    {KINDS(CALL_LOST, INLINE_MADE_PRIVATE, C_LINKAGE_LOST, BECAME_UNCOPYABLE), NULL, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(NOEXCEPT_LOST), NULL, OUTCOME_ASSUMED_SOURCE_BREAK, IF_NEVER_THROWS},
    {KINDS(INLINE_REMOVED), concerns_helper, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(INLINE_REMOVED, TYPE_REMOVED), NULL, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(INLINE_ADDED, INLINE_CHANGED, INLINE_EXPORTED, INLINE_BECAME_CONSTANT, TYPE_ADDED,
           NAME_DEPRECATED), NULL, OUTCOME_COMPATIBLE, NO_REASON},

    /* Constants. */
    {KINDS(ENUMERATOR_ADDED, MACRO_ADDED), NULL, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(VALUE_CHANGED, VALUE_REMOVED), constant_may_change, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(VALUE_CHANGED), concerns_rising_version, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(VALUE_CHANGED), concerns_release_stamp, OUTCOME_ASSUMED, IF_ONLY_STAMP},
    {KINDS(VALUE_REMOVED), concerns_release_stamp, OUTCOME_ASSUMED_SOURCE_BREAK, IF_ONLY_STAMP},
    {KINDS(MACRO_CHANGED), concerns_probe, OUTCOME_ASSUMED, IF_ONLY_PROBE},
    {KINDS(MACRO_REMOVED), concerns_probe, OUTCOME_ASSUMED_SOURCE_BREAK, IF_ONLY_PROBE},
    {KINDS(MACRO_CHANGED, MACRO_REMOVED), concerns_warning_text, OUTCOME_ASSUMED, IF_ONLY_WARNING_TEXT},
    {KINDS(MACRO_EXPORTED), NULL, OUTCOME_ASSUMED_SOURCE_BREAK, IF_VALUE_IS_KEPT},
    {KINDS(ENUMERATOR_RENAMED, MACRO_RENAMED), keeps_name_akin, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(ENUMERATOR_RENAMED, MACRO_RENAMED), NULL, OUTCOME_ASSUMED_SOURCE_BREAK, IF_SAME_MEANING},
    {KINDS(ENUMERATOR_REMOVED), concerns_renamed_enum, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(VALUE_CHANGED), concerns_end_marker, OUTCOME_ASSUMED, IF_ONLY_END_MARKER},
    {KINDS(VALUE_REMOVED), concerns_end_marker, OUTCOME_ASSUMED_SOURCE_BREAK, IF_ONLY_END_MARKER},
    {KINDS(VALUE_CHANGED, VALUE_REMOVED), concerns_placeholder, OUTCOME_ASSUMED,
     IF_ONLY_PLACEHOLDER},
    {KINDS(VALUE_CHANGED), concerns_widened_mask, OUTCOME_ASSUMED, IF_OLD_MASK_SERVES},
    {KINDS(VALUE_CHANGED), concerns_sign_bit, OUTCOME_ASSUMED, IF_USED_IN_32_BITS},
    {KINDS(VALUE_CHANGED, VALUE_REMOVED, DIFFERENT_SIZE, ENUMERATOR_COUNTS_BETA), is_beyond_imports,
     OUTCOME_ASSUMED, IF_PROGRAM_LACKS_IT},

    /* Classes. A client that derives from one has a vtable and a layout of its own. */
    {KINDS(OVERRIDE_ADDED), keeps_vtable_size, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(OVERRIDE_ADDED), lacks_vtable_size, OUTCOME_UNVERIFIED, NO_REASON},
    {KINDS(VTABLE_GROWS), extends_closed_class, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(VTABLE_GROWS), extends_handed_out_class, OUTCOME_ASSUMED, IF_NOBODY_DERIVES},
    {KINDS(MEMBER_ADDED), takes_tail_padding, OUTCOME_BREAK, NO_REASON},
    {KINDS(MEMBER_ADDED), is_left_unset_in_padding, OUTCOME_BREAK, NO_REASON},
    {KINDS(MEMBER_RENAMED, DIFFERENT_TAG), concerns_private_member, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(BECAME_FINAL), has_no_overriders, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(BECAME_FINAL), is_only_handed_out, OUTCOME_ASSUMED, IF_NOBODY_DERIVES},
    {KINDS(BASE_REMOVED), concerns_static_base, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(INNER_POINTER_CHANGED), NULL, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(TAIL_PADDING_TAKEN), concerns_closed_class, OUTCOME_IRRELEVANT, NO_REASON},
    {KINDS(TAIL_PADDING_TAKEN), is_only_handed_out, OUTCOME_ASSUMED, IF_NOBODY_DERIVES},
    {KINDS(BECAME_NONTRIVIAL, BECAME_TRIVIAL), is_passed_without_layout, OUTCOME_UNVERIFIED, NO_REASON},
    {KINDS(BECAME_NONTRIVIAL), may_be_freed_by_clients, OUTCOME_ASSUMED, IF_LIBRARY_DESTROYS},
    {KINDS(BECAME_NONTRIVIAL, BECAME_TRIVIAL), NULL, OUTCOME_IRRELEVANT, NO_REASON},
    {KINDS(VIRTUAL_BECAME_PURE), was_made_with_librarys_vtable, OUTCOME_BREAK, NO_REASON},
    {KINDS(ACCESS_NARROWED), hides_dynamic_base, OUTCOME_BREAK, NO_REASON},
    {KINDS(ACCESS_NARROWED, VIRTUAL_BECAME_PURE, VIRTUAL_REQUALIFIED), NULL, OUTCOME_SOURCE_BREAK,
     NO_REASON},

    /* Layouts: what the manifest declares, then what the structure suggests. */
    {KINDS(MEMBER_ADDED), needs_no_padding, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(RESIZING), grows_as_declared, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(DIFFERENT_REPRESENTATION), extends_uncopied_array, OUTCOME_COMPATIBLE, NO_REASON},
    {NULL, is_in_private_member, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(MEMBER_ADDED), fits_in_padding, OUTCOME_ASSUMED, IF_PADDING_IS_NOT_READ},
    {KINDS(RESERVED_USED), is_unread_member, OUTCOME_ASSUMED, IF_ROOM_WAS_UNUSED},
    {KINDS(RESIZING), grows_behind_its_size, OUTCOME_ASSUMED, IF_SIZE_MEMBER_IS_HEEDED},
    {KINDS(RESIZING), grows_in_library_storage, OUTCOME_ASSUMED, IF_LIBRARY_ALLOCATES},
    {KINDS(RESIZING), grows_behind_its_version, OUTCOME_ASSUMED, IF_VERSION_IS_HEEDED},
    {KINDS(RESIZING), grows_behind_its_mask, OUTCOME_ASSUMED, IF_MASK_IS_HEEDED},
    {KINDS(DIFFERENT_SIZE), gains_flexible_array, OUTCOME_ASSUMED, IF_LENGTH_IS_NOT_DERIVED},
    {KINDS(DIFFERENT_SIZE), loses_reserved_arm, OUTCOME_ASSUMED, IF_ONLY_OVERLAID},
    {KINDS(DIFFERENT_ALIGNMENT), is_only_less_aligned, OUTCOME_ASSUMED, IF_STILL_ALIGNED},
    {KINDS(REARRANGING), is_in_foreign_type, OUTCOME_ASSUMED, IF_LEFT_TO_ITS_PROJECT},
    {KINDS(REARRANGING), is_in_underscored_member, OUTCOME_ASSUMED, IF_UNDERSCORES_ARE_HEEDED},
    {KINDS(RESIZING), is_resized_in_place, OUTCOME_ASSUMED, IF_ONLY_EMBEDDED},
    {KINDS(MEMBER_ADDED), may_fit_in_padding, OUTCOME_UNVERIFIED, NO_REASON},

    /* Signatures. Whoever implements a function relies on the bound of its array. */
    {KINDS(BOUND_GREW), only_clients_implement, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(BOUND_SHRANK), only_library_implements, OUTCOME_COMPATIBLE, NO_REASON},
    {KINDS(QUALIFIER_ADDED), is_at_result, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(QUALIFIER_REMOVED), is_at_library_result, OUTCOME_COMPATIBLE, NO_REASON},

    /* Respellings: every byte keeps its place, kind and register. */
    {KINDS(DIFFERENT_SIGN, DIFFERENT_GROUPING, DIFFERENT_TAG, QUALIFIER_REMOVED,
           MEMBER_BECAME_CONST, DEFINITION_HIDDEN), NULL, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(MEMBER_RENAMED), keeps_name_akin, OUTCOME_SOURCE_BREAK, NO_REASON},
    {KINDS(MEMBER_RENAMED), NULL, OUTCOME_ASSUMED_SOURCE_BREAK, IF_SAME_MEANING},
    {KINDS(ALTERNATIVE_REMOVED), NULL, OUTCOME_ASSUMED_SOURCE_BREAK, IF_ARM_IS_UNUSED},
    {KINDS(DIFFERENT_C_TYPE, DIFFERENT_POINTEE, QUALIFIER_ADDED, MEMBER_REQUALIFIED, RESULT_GAINED,
           DEFINITION_SHOWN),         NULL, OUTCOME_COMPATIBLE, NO_REASON},

    /* Whatever the kind. */
    {KINDS(VARIABLE_RESIZED), shortens_string, OUTCOME_ASSUMED, IF_ONLY_A_STRING},
    {NULL, is_in_member_named_private, OUTCOME_ASSUMED, IF_MEMBER_IS_PRIVATE},
    {NULL, is_in_unreached_internal_type, OUTCOME_ASSUMED, IF_TYPE_IS_INTERNAL},
    {NULL, is_in_unreached_namespace, OUTCOME_ASSUMED, IF_SCOPE_IS_INTERNAL},
    {NULL, is_in_unreached_instance, OUTCOME_ASSUMED, IF_ONLY_INLINE},
    {KINDS(MACRO_REMOVED), concerns_private_constant, OUTCOME_ASSUMED, IF_ONLY_INLINE},
    {NULL, is_in_private_version, OUTCOME_ASSUMED, IF_VERSION_IS_PRIVATE},
    {NULL, is_in_pasted_record, OUTCOME_ASSUMED, IF_NO_HEADER_HAS_IT},
};
/* clang-format on */

static bool has_kind(const Row *row, ChangeKind kind)
{
    for (const ChangeKind *listed = row->kinds; listed && *listed != CHANGE_KIND_COUNT; listed++)
        if (*listed == kind)
            return true;
    return !row->kinds;
}

static bool refuses_assumptions(Judge *judge, const Change *change)
{
    const Manifest *manifest = judge->policy->manifest;
    if (!change->pair)
        return convention_covers(manifest, CONVENTION_EXACT, change->subject);
    return (convention_covers(manifest, CONVENTION_EXACT, change->difference->subject) ||
            convention_covers_pair(judge, CONVENTION_EXACT, change->pair, NULL));
}

Decision decide(Judge *judge, const Change *change)
{
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!has_kind(row, change->kind) || (row->holds && !row->holds(judge, change)))
            continue;
        bool assumes =
            row->outcome == OUTCOME_ASSUMED || row->outcome == OUTCOME_ASSUMED_SOURCE_BREAK;
        if (!assumes || !refuses_assumptions(judge, change))
            return (Decision){row->outcome, row->reason};
    }
    return (Decision){.outcome = OUTCOME_BREAK};
}
