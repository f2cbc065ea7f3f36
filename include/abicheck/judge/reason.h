/* Why a change has its outcome, where its kind alone does not say. `report` has the words. */
#pragma once

typedef enum Reason {
    NO_REASON,
    /* It is harmless if... */
    IF_ONLY_END_MARKER,
    IF_ONLY_PLACEHOLDER,
    IF_OLD_MASK_SERVES,
    IF_USED_IN_32_BITS,
    IF_NOBODY_DERIVES,
    IF_SIZE_MEMBER_IS_HEEDED,
    IF_LIBRARY_ALLOCATES,
    IF_LENGTH_IS_NOT_DERIVED,
    IF_ONLY_OVERLAID,
    IF_STILL_ALIGNED,
    IF_LEFT_TO_ITS_PROJECT,
    IF_UNDERSCORES_ARE_HEEDED,
    IF_ONLY_EMBEDDED,
    IF_SAME_FUNCTION,
    IF_IMPORTED_BY_NAME,
    IF_NO_EXTERN_TEMPLATE,
    IF_NO_HEADER_CALLS,
    IF_ONLY_STAMP,
    IF_NO_HEADER_HAS_IT,
    IF_NO_OTHER_HEADER,
    IF_PROGRAM_LACKS_IT,
    /* No client needs it. */
    AS_INLINE_COPY,
    AS_PRIVATE_MEMBER,
    AS_LEAK,
    /* It cannot be told. */
    WITHOUT_LIBRARY,
    WITHOUT_INCLUDE,
    WITHOUT_VALUE,
    WITHOUT_DEMANGLING,
    WITHOUT_DEFINITION, /* in the debug info */
    UNDER_UNDECIDED_IF,
    REASON_COUNT
} Reason;
