#include "vocabulary.h"

/* Names of constants.
 *
 * The end of a list: PEN_COUNT, PEN_LAST. */
const char marker_roles[] =
    " count cnt max maximum last end num nr nb n number numof total sentinel terminator"
    " highest ";

/* Those that are also glued to a noun: PEN_LASTENTRY, PEN_KEYMAX. */
const char glued_roles[] = " last max num count ";

/* A marker, but only as a second name for a member. */
const char alias_roles[] = " latest newest current min minimum lowest ";

/* All of a set of flags: PEN_ALL. */
const char mask_roles[] = " all any everything mask defined known supported valid full ";

/* What any list may be called, and what is said of any marker. */
const char generic_words[] =
    " entry entries one value values val enum item items id ids type types kind kinds code"
    " codes mode modes tag tags index flag flags bit bits of plus after all valid known"
    " defined used unused invalid reserved internal marker mark ";

/* A list that starts with one of these is of errors, and may be called so. */
const char success_words[] = " ok success ";
const char failure_words[] = " err errno error errors ";

/* The start of a list. */
const char start_roles[] = " min minimum lowest begin start ";

/* Beside a counterpart, a role is one more value: OP_MAX beside OP_SUM. */
const char greatest_words[] = " max maximum highest ";
const char greatest_counterparts[] = " min minimum lowest sum avg average mean median medium mid ";
const char tally_words[] = " count total last ";
const char tally_counterparts[] = " sum avg average mean ";
const char last_counterparts[] = " next prev previous ";
const char end_counterparts[] = " begin start set cur current home center middle ";
const char number_words[] = " num number ";
const char number_counterparts[] = " str string bool boolean ";
const char last_word[] = " last ";
const char end_word[] = " end ";
const char dimension_word[] = " n ";
const char dimension_counterparts[] = " m ";

/* PEN_GET_COUNT asks for a count. */
const char request_words[] = " get ";

/* A number that is no longer accepted: PEN_REMOVED_3. */
const char retired_words[] = " removed retired obsolete ";

/* What a header defines for compilers whose own headers lack it. */
const char standard_macros[] =
    " NULL TRUE FALSE true false SIZE_MAX SSIZE_MAX INT_MAX UINT_MAX LONG_MAX ULONG_MAX"
    " UINT32_MAX UINT64_MAX INT32_MAX INT64_MAX ";

/* Switches for the preprocessor: PEN_HAVE_INK, PEN_USE_INK, PEN_INK_SUPPORTED, PEN_CONFIG_H,
 * PEN_COMPILER_GCC. */
const char probe_results[] = " HAVE HAS CONFIG SUPPORTS ";
const char probe_choices[] = " USE WITH ENABLE DISABLE ";
const char feature_endings[] = " supported support available enabled ";
const char guard_endings[] = " defined included h ";
const char build_words[] = " compiler platform ";

/* With one of these it is an error code: PEN_NOT_SUPPORTED. */
const char denial_words[] = " not un err error ";

/* A macro that tells of a client's own setting: PEN_CPLUSPLUS. */
const char setting_words[] = " cplusplus cxx cpp std lang debug assert ";

/* Headers that a build generates: without its choices, and with them. */
const char generated_header_words[] = " export version ";
const char build_record_words[] = " config ";

/* Release stamps: PEN_VERSION, PEN_MINOR. */
const char version_words[] =
    " version ver vers vernum revision subrevision rev patchlevel subminor soversion soname"
    " timestamp reldate codename ";
const char version_parts[] = " major minor micro patch nano tweak teeny tiny ";

/* What may follow "version" or "release". */
const char stamp_details[] =
    " num number code hex int id full complete date time year month day level serial build"
    " release rev extra pre prerelease rc dev is stability status suffix str string text now"
    " current latest age point maintenance fix bugfix sub ";

/* With one of these, it is a value that clients test: PEN_ERR_BAD_VERSION. */
const char error_words[] = " err error bad invalid unsupported wrong ";

/* Or that they pass, if the word follows the prefix or precedes the version: PEN_OPT_VERSION. */
const char passed_words[] =
    " opt option flag flags cmd attr get set order key field prop property param hint sev"
    " severity ";

/* PEN_API_LEVEL, PEN_BINARY_AGE, PEN_BUILD_NUMBER. */
const char interface_words[] = " api abi ";
const char aged_words[] = " interface binary ";
const char stamp_starts[] = " release build copyright ";

/* PEN_VERSION_SIZE is no part of a version, and PEN_BUILD beside PEN_MINOR is one. */
const char measure_words[] = " size len length max min mask shift bits offset ";
const char further_parts[] = " release prerelease build update ";

/* A small PEN_TYPE_DATE is no date, and PEN_SORT_REV no revision; but PEN_GIT_REV is. */
const char date_words[] = " date timestamp ";
const char short_version_words[] = " rev ver soname ";
const char versioned_things[] = " api abi lib library header interface sdk spec git svn ";

/* Strings: PEN_SOURCE_ID, PEN_COPYRIGHT, PEN_BUILD. */
const char hash_words[] = " sha hash commit git id ";
const char source_words[] = " source git commit build ";
const char credit_words[] = " copyright author authors ";
const char repository_words[] = " scm vcs ";
const char stamp_endings[] = " release build commit ";

/* A string that spells one of these is a key. */
const char key_words[] = " version revision date copyright author authors ";

/* Parts of a version that no library holds its clients to. */
const char later_parts[] =
    " minor micro patch nano tweak teeny tiny subminor patchlevel release build date ";

/* Names of members.
 *
 * Room for later: reserved, __pad0, abi_padding, future2, reserved_bits. */
const char reserved_words[] = " reserved rsvd resv rsv unused spare dummy filler mbz rfu ";
const char padding_words[] = " pad padding ";
const char padding_purposes[] = " abi future ";
const char future_word[] = " future ";
const char room_nouns[] =
    " bits bytes words space future use fields flags ptr ptrs int enum bool a b c d lo hi ";

/* But bytes_reserved is a figure. */
const char statistic_endings[] = " reserved unused spare ";
const char statistic_words[] =
    " bytes size count num nr total is has mem memory space pages blocks slots ";

/* A struct's own size: cbsize, sizeof_box, cb, struct_size, struct_len, sz, dwSize. */
const char struct_size_names[] = " structsize cbsize argsz ";
const char sizeof_word[] = " sizeof ";
const char byte_count_word[] = " cb ";
const char size_words[] = " size sz ";
const char self_words[] = " struct structure self this cb ";
const char length_words[] = " len length ";
const char struct_words[] = " struct structure ";
const char terse_size_word[] = " sz ";
const char integer_prefixes[] = " dw n u ui ul ";
const char plain_size_word[] = " size ";

/* What a plain size would measure: data, lpBuffer. */
const char pointer_prefixes[] = " p lp ";
const char payload_words[] = " data buf buffer bytes payload ptr p base addr items value ";

/* A struct's own version: version, plugin_api_version. */
const char layout_version_words[] = " version ver ";
const char layout_words[] = " struct structure api abi interface layout ";

/* The mask of its members: flags, field_mask. */
const char member_mask_words[] = " mask flags fields valid ";
const char field_words[] = " field fields comp valid ";

/* Not for clients: private_mode, box_internal, BOX_PRIVATE. But private_key is. */
const char private_words[] = " private priv internal ";
const char internal_scopes[] = " detail details internal impl aux ";
const char public_nouns[] = " key keys data ptr exponent ip addr ";

/* Names of parameters.
 *
 * How many there are: n_items, capacity. */
const char count_words[] = " count cnt num number n nr nb nmemb len length size ";
const char count_endings[] = " max capacity cap used argc total entries items elements ";

/* Where a result goes. */
const char output_words[] = " out output result ret dst dest storage ";

/* A `void *` that the library only hands back. */
const char clients_own_words[] = " user userdata opaque cookie closure ";

/* Names of functions.
 *
 * They set up, make, free, fill or count something. */
const char initializer_words[] = " init initialize initialise initializer initialiser ";
const char creator_words[] =
    " new create alloc allocate make open init connect parse load dup clone compile ";
const char destroyer_words[] = " free destroy delete del dealloc dispose release unref close done ";
const char default_words[] = " default defaults ";
const char filler_words[] = " get query fill ";
const char counter_words[] = " count num nr ";

/* They return several. */
const char list_words[] = " list all array table enumerate begin ";

/* Names of types.
 *
 * What only says that it is one. */
const char type_suffixes[] = " t s st struct type ";

/* A bundle of callbacks or settings. */
const char operations_word[] = " ops ";
const char options_words[] =
    " opts options params parameters config cfg conf settings attr attrs args callbacks hooks ";

/* A description of something. */
const char description_words[] = " info desc descriptor properties caps ";
