#include "words.h"

static const ChangeWords kinds[CHANGE_KIND_COUNT] = {
    [DIFFERENT_REPRESENTATION] = {.text = "changes type"},
    [DIFFERENT_SIGN] = {.text = "changes sign"},
    [DIFFERENT_EXTENSION] = {.text = "changes sign, so its value may be read differently"},
    [DIFFERENT_C_TYPE] = {.text = "changes type, with the same size and bits"},
    [DIFFERENT_GROUPING] = {.text = "has the same bytes, grouped in another way"},
    [PARAMETER_MOVED] = {.text = "trades places with another"},
    [BOUND_GREW] = {.text = "is a larger array"},
    [BOUND_SHRANK] = {.text = "is a smaller array"},
    [DIFFERENT_POINTEE] = {.text = "is another kind of pointer"},
    [DIFFERENT_HANDLE] = {.text = "is another type"},
    [DIFFERENT_TAG] = {.text = "has another type name"},
    [QUALIFIER_ADDED] = {.text = "gains a qualifier"},
    [QUALIFIER_REMOVED] = {.text = "loses a qualifier"},
    [MEMBER_BECAME_CONST] = {.text = "can no longer be assigned to"},
    [MEMBER_REQUALIFIED] = {.text = "has other qualifiers"},
    [DIFFERENT_PARAMETER_COUNT] = {.text = "has another number of parameters"},
    [DIFFERENT_VARIADICS] = {.text = "is variadic on one side only"},
    [DIFFERENT_CONVENTION] = {.text = "has another calling convention"},
    [DIFFERENT_PASSING] = {.text = "is passed in another way"},
    [RESULT_GAINED] = {.text = "is no longer void"},
    [DIFFERENT_SIZE] = {.text = "has another size"},
    [DIFFERENT_ALIGNMENT] = {.text = "has another alignment"},
    [DIFFERENT_BYTE_ORDER] = {.text = "has another byte order"},
    [MEMBER_MOVED] = {.text = "moves"},
    [MEMBER_REMOVED] = {.text = "is missing"},
    [ALTERNATIVE_REMOVED] = {.text = "is missing from the union"},
    [MEMBER_ADDED] = {.text = "is added"},
    [MEMBER_RENAMED] = {.text = "has another name"},
    [RESERVED_USED] = {.text = "uses or changes reserved space"},
    [ACCESS_NARROWED] = {.text = "is less accessible"},
    [BASE_REMOVED] = {.text = "is no longer a base"},
    [DIFFERENT_VIRTUAL_BASES] = {.text = "has other virtual bases"},
    [VIRTUAL_MOVED] = {.text = "is in another slot of the vtable"},
    [VIRTUAL_REMOVED] = {.text = "is missing from the vtable"},
    [VIRTUAL_ADDED] = {.text = "is added to the vtable"},
    [OVERRIDE_ADDED] = {.text = "is a new or overriding virtual function"},
    [VIRTUAL_REQUALIFIED] = {.text = "has other qualifiers, which an overrider has to repeat"},
    [VIRTUAL_BECAME_PURE] = {.text = "is now pure virtual"},
    [BECAME_FINAL] = {.text = "is now final"},
    [BECAME_UNCOPYABLE] = {.text = "can no longer be copied"},
    [BECAME_NONTRIVIAL] = {.text = "is no longer trivial to copy or destroy"},
    [BECAME_TRIVIAL] = {.text = "is now trivial to copy and destroy"},
    [TAIL_PADDING_TAKEN] = {.text = "is now plain data, so a copy overwrites the padding where a "
                                    "derived class has members"},
    [INNER_POINTER_CHANGED] = {.text = "is private, and points to another type"},
    [DIFFERENT_RECEIVER] = {.text = "is static on one side only"},
    [ENUMERATOR_MOVED] = {.text = "has another value"},
    [ENUMERATOR_REMOVED] = {.text = "is missing"},
    [ENUMERATOR_ADDED] = {.text = "is added"},
    [ENUMERATOR_RENAMED] = {.text = "has another name"},
    [ENUMERATOR_COUNTS_BETA] = {.text = "has another value without the beta macro"},
    [COUNTER_MOVED] = {.text = "ends the enum and has another value"},
    [DEFINITION_HIDDEN] = {.text = "is now opaque"},
    [DEFINITION_SHOWN] = {.text = "is no longer opaque"},
    [DEFINITION_ABSENT] = {.text = "is only declared in the debug info"},
    [OPTIONAL_ABSENT] = {.text = "is conditional, and absent on one side"},
    [UNDETERMINED] = {.text = "could not be compared"},

    [DIFFERENT_UNKNOWN] = {.text = "changes, and not all of it is understood"},
    [KNOWN_ON_ONE_SIDE] = {.text = "is understood on one side only"},
    [MACRO_KNOWN_ON_ONE_SIDE] = {"{subject} has a value that is known on one side only",
                                 .form = FORM_VALUES},
    [DIGEST_CHANGED] = {"{subject} changes in `{detail}`, which is not understood",
                        .form = FORM_VALUES},
    [DIGEST_REMOVED] = {.text = "{subject} loses `{detail}`, which was not understood"},
    [UNTYPED_LIBRARY_CHANGED] = {.text = "{subject} has changed, and neither headers nor debug "
                                         "info give the types of {detail} symbol{s}"},
    [UNREADABLE_LIBRARY_CHANGED] =
        {.text = "{subject} has changed, and is in a format that abicheck does not read"},
    [TYPE_ADDED] = {.text = "{title} is added"},
    [TYPE_REMOVED] = {.text = "{title} is removed"},
    [NAME_DEPRECATED] = {.text = "{detail} is now deprecated"},
    [MACRO_ADDED] = {.text = "the constant {subject} is added"},
    [MACRO_CHANGED] = {"{subject} has another value", .form = FORM_VALUES},
    [MACRO_REMOVED] = {"{subject} is removed", .form = FORM_VALUES},
    [MACRO_RENAMED] = {"{subject} is renamed to {detail}", .form = FORM_VALUES},
    [MACRO_UNDETERMINED] = {"{subject} has a value that could not be worked out",
                            .form = FORM_VALUES},
    [OTHER_BRANCH_CHANGED] = {.text = "{subject}"},
    [SWITCH_ADDED] = {.text = "{detail} now depends on the macro {subject}"},
    [MACRO_EXPORTED] = {.text = "the constant {subject} is now a variable of the library"},
    [MACROS_UNRECORDED] =
        {.text = "{detail} constant{s} of the old headers cannot be compared without the new ones"},
    [INLINE_ADDED] = {.text = "{title} is added"},
    [INLINE_CHANGED] = {.text = "{title} has another definition, and old clients keep the old one"},
    [INLINE_REMOVED] = {.text = "{title} is removed"},
    [INLINE_EXPORTED] = {.text = "{title} is now the library's symbol"},
    [INLINE_BECAME_CONSTANT] = {.text = "{title} is now a plain constant"},
    [INLINE_UNDETERMINED] = {.text = "{title} has a definition that could not be worked out"},
    [INLINE_UNRECORDED] = {.text = "the new side does not record inline code, so {detail} "
                                   "definition{s} of the old headers cannot be compared"},

    [INLINE_MADE_PRIVATE] = {.text = "{title} is now private"},
    [SCOPE_RENAMED] = {.text = "{subject} is now {detail}, which renames every symbol in it"},
    [ARGUMENT_COUNT_LOST] = {.text = "{name} can no longer be called with {detail} argument{s}"},
    [BECAME_EXPLICIT] = {.text = "{name} is now explicit"},
    [BECAME_PROTECTED] = {.text = "{name} is now protected"},
    [NOEXCEPT_LOST] = {.text = "{name} is no longer noexcept"},
    [C_LINKAGE_LOST] = {"functions lose `extern \"C\"`, so C++ sources no longer link",
                        .form = FORM_GROUP},
    [INITIALIZER_GAINED] = {"{title} now needs code to set it up, which old clients do not call",
                            .form = FORM_SYMBOL},
    [SYMBOL_ADDED] = {"symbols are added", .form = FORM_GROUP},
    [LEAK_ADDED] = {"leaked C++ symbols are added", .form = FORM_GROUP},
    [SYMBOL_LOST] = {"{title} is removed", .form = FORM_SYMBOL},
    [SYMBOL_MOVED] =
        {"symbols have moved to the needed library {detail}, which new clients have to link too",
         .form = FORM_GROUP},
    [SYMBOL_UNMATCHED] =
        {"C++ symbols cannot be worked out from headers alone; only two libraries can "
         "show whether they remain",
         .form = FORM_GROUP},
    [INSTANCE_UNCOMPARED] = {"instances are declared `extern template`; only two libraries can "
                             "show the types of their members",
                             .form = FORM_GROUP},
    [SYMBOL_REBOUND] = {"symbols are bound in another way (weak, ifunc or protected)",
                        .form = FORM_GROUP},
    [SYMBOL_DECLARED] = {"exported symbols are now declared", .form = FORM_GROUP},
    [SYMBOL_UNDECLARED] = {.text = "{name} is still exported, and no longer declared"},
    [SYMBOL_MADE_PRIVATE] = {.text = "{name} is now private"},
    [SYMBOL_ENTERS_BETA] = {.text = "{name} is now beta"},
    [SYMBOL_LEAVES_BETA] = {.text = "{name} is no longer beta"},
    [SYMBOL_REDECORATED] = {"{title} has another decorated name", .form = FORM_SYMBOL},
    [SYMBOL_OF_OTHER_KIND] = {"{title} has another kind", .form = FORM_SYMBOL},
    [VARIABLE_RESIZED] = {"{title} has another size", .form = FORM_SYMBOL},
    [VARIABLE_REALIGNED] = {"{title} has another alignment", .form = FORM_SYMBOL},
    [VARIABLE_FROZEN] = {"{title} can no longer be written to", FORM_SYMBOL, "writable",
                         "read-only"},
    [VARIABLE_THAWED] = {"{title} can now be written to", FORM_SYMBOL, "read-only", "writable"},
    [VARIABLE_PROTECTED] = {"{title} has another visibility", FORM_SYMBOL, "default",
                            "protected, which a client's copy of it no longer overrides"},
    [VARIABLE_SYMBOLIC] =
        {"{title} has another binding", FORM_SYMBOL, "default",
         "symbolic (-Bsymbolic, or a dynamic list), so the library no longer uses a client's copy"},
    [SLOT_REASSIGNED] = {"{title} has another function at offset {detail}", .form = FORM_SYMBOL},
    [SYMBOL_FLAG_CHANGED] = {"{subject} is built for another way to call", .form = FORM_VALUES},
    [SYMBOL_FLAG_UNRECORDED] =
        {.text =
             "{subject}: one side is built with {detail}, and the other does not record its flags"},

    [VERSION_LOST] = {"symbols lost their version {detail}", .form = FORM_GROUP},
    [VERSION_DROPPED] =
        {"symbols have no version now, and serve old clients while their node remains",
         .form = FORM_GROUP},
    [DEFAULT_VERSION_CHANGED] =
        {"symbols have another default version, and still serve old clients", .form = FORM_GROUP},
    [ADDED_WITHOUT_VERSION] = {"new symbols are outside every version", .form = FORM_GROUP},
    [ADDED_TO_OLD_VERSION] = {"new symbols join the released version {detail}", .form = FORM_GROUP},
    [ORDINAL_ADDED] = {.text = "a nameless export with the ordinal {detail} is added"},
    [ORDINAL_LOST] = {.text = "the nameless export with the ordinal {detail} is removed"},
    [ORDINAL_TAKEN] = {.text = "the ordinal {detail} of a nameless export now belongs to {after}"},
    [ORDINAL_NAMED] = {.text = "the nameless export with the ordinal {detail} is now {after}"},
    [ORDINAL_MOVED] = {.text = "{subject} moves from the ordinal {before} to {after}"},

    [TARGET_CHANGED] = {"the processor changed", .form = FORM_VALUES},
    [SONAME_CHANGED] = {"the {detail} changed", .form = FORM_VALUES},
    [SONAME_GAINED] = {.text = "the library gains the {detail} {subject}"},
    [SLICE_LOST] = {.text = "the slice for {subject} is removed"},
    [SLICE_ADDED] = {.text = "a slice for {subject} is added"},
    [COMPATIBILITY_LOWERED] = {"the compatibility version is lower", .form = FORM_VALUES},
    [REEXPORT_LOST] =
        {.text =
             "{subject} is no longer re-exported, and was not found, so its symbols are unknown"},
    [ACCESS_RENAMES] = {.text = "{name} has another access, which is part of its symbol"},
    [LIBRARY_FLAG_CHANGED] = {"the ELF header states another way to call", .form = FORM_VALUES},
    [STACK_BECAME_EXECUTABLE] =
        {.text =
             "the library now needs an executable stack, which dlopen refuses from glibc 2.41 on"},
    [STATIC_TLS_GAINED] =
        {.text = "the library now needs {after} of static thread-local storage (TLS)"},
    [STATIC_TLS_OUTGROWN] =
        {"the library needs more static thread-local storage (TLS) than dlopen can give",
         .form = FORM_VALUES},
    [IMPORT_UNBOUND] = {"imports are defined by none of the needed libraries", .form = FORM_GROUP},
    [NEEDED_VERSION_ROSE] = {.text = "the library now needs {subject} of {detail}"},
    [LIBRARY_NAME_LOST] = {.text = "the name {subject}, by which old clients load it, is removed"},
    [LIBRARY_ADDED] = {.text = "{subject} is added"},
    [LIBRARY_LOST] = {.text = "{subject} is removed"},
};

/* Where a reason tells more than the kind does. */
static const struct {
    ChangeKind kind;
    Reason reason;
    const char *text;
} reasoned[] = {
    {TYPE_REMOVED, WITHOUT_INCLUDE, "{title} may be in an include that was not read"},
    {MACRO_REMOVED, WITHOUT_INCLUDE, "{subject} may be in an include that was not read"},
    {SYMBOL_LOST, IF_NO_OTHER_HEADER,
     "C++ exports that the given headers did not declare are gone"},
    {MACRO_REMOVED, WITHOUT_VALUE, "{subject} is removed, and may not have been a constant"},
    {INLINE_REMOVED, WITHOUT_INCLUDE, "{title} may be in an include that was not read"},
    {INLINE_REMOVED, UNDER_UNDECIDED_IF, "{title} is removed, and may not have been defined"},
    {SYMBOL_LOST, IF_NO_EXTERN_TEMPLATE,
     "instances of templates are gone; harmless if no header declares them `extern template`"},
    {SYMBOL_LOST, IF_NO_HEADER_CALLS,
     "private methods are gone; harmless if no friend or template in a header calls them"},
    {SYMBOL_LOST, IF_C_NAME_WAS_EXPORTED, "functions gain `extern \"C\"`"},
    {SYMBOL_LOST, AS_SHARED_STATIC,
     "static variables of inline functions are no longer shared with old clients"},
    {SYMBOL_LOST, IF_STATIC_IS_UNUSED,
     "static variables of inline functions are no longer exported"},
    {SYMBOL_LOST, IF_TYPEINFO_GOES_BY_NAME, "typeinfo objects are no longer exported"},
    {SYMBOL_LOST, IF_SCOPE_IS_INTERNAL, "internal functions, which no inline code calls, are gone"},
    {SYMBOL_LOST, AS_INLINE_COPY, "copies of inline code, which clients have too, are gone"},
    {SYMBOL_LOST, AS_PRIVATE_MEMBER, "private members, which no inline code names, are gone"},
    {SYMBOL_LOST, AS_LEAK, "leaked C++ symbols, which no header offered, are gone"},
    {SYMBOL_LOST, WITHOUT_LIBRARY,
     "exports are not declared in the new headers; only a library can show whether they remain"},
    {SYMBOL_LOST, WITHOUT_INCLUDE, "symbols were declared in an include that is now not read"},
    {SYMBOL_LOST, WITHOUT_REEXPORTED,
     "symbols are gone, unless a re-exported library that was not found has them"},
    {SYMBOL_LOST, WITHOUT_DEMANGLING,
     "symbols are gone whose names cannot be demangled, so a header may have declared them"},
    {SYMBOL_LOST, UNDER_UNDECIDED_IF,
     "symbols are declared under an undecided #if, and not exported"},
};

static const char *const assumptions[REASON_COUNT] = {
    [IF_ONLY_END_MARKER] =
        "it only marks the end of its list, and clients neither pass it nor size anything by it",
    [IF_ONLY_PLACEHOLDER] = "it only kept a number free, and no client uses it",
    [IF_OLD_MASK_SERVES] = "the library takes the old mask for the flags that it names",
    [IF_USED_IN_32_BITS] = "it is used in 32 bits",
    [IF_NOBODY_DERIVES] = "no client derives from it",
    [IF_SIZE_MEMBER_IS_HEEDED] =
        "the library stays within the size that a client puts in the first member",
    [IF_LIBRARY_ALLOCATES] = "only the library allocates it",
    [IF_LENGTH_IS_NOT_DERIVED] =
        "neither side takes the length of the last array from the struct's size",
    [IF_ONLY_OVERLAID] = "clients only lay it over a value of its other members' size",
    [IF_STILL_ALIGNED] = "those that the library hands out are aligned as before",
    [IF_LEFT_TO_ITS_PROJECT] = "clients leave its inside to the project that defines it",
    [IF_UNDERSCORES_ARE_HEEDED] = "clients do not use members whose names start with __",
    [IF_ONLY_EMBEDDED] = "clients use it only inside the type that holds it",
    [IF_NO_HEADER_HAS_IT] =
        "no header defines it, although clients pass one in and nothing hands one out",
    [IF_ONLY_STAMP] = "it only says which release this is",
    [IF_ONLY_PROBE] = "only the preprocessor tests it, and no client passes it",
    [IF_ONLY_WARNING_TEXT] = "it is only the text of a deprecation",
    [IF_VALUE_IS_KEPT] = "the library gives it the old value",
    [IF_ROOM_WAS_UNUSED] =
        "no client used that room, and the library copes with what old ones leave there",
    [IF_PADDING_IS_NOT_READ] = "the library copes with what old clients leave in that padding",
    [IF_SAME_MEANING] = "the new name means what the old one did",
    [IF_ARM_IS_UNUSED] = "no client uses that member, or the library still takes it",
    [IF_VERSION_IS_HEEDED] = "the library goes by the version in the first member",
    [IF_MASK_IS_HEEDED] =
        "the library touches only the members that the mask in the first one names",
    [IF_MEMBER_IS_PRIVATE] = "clients do not use a member that is named as private",
    [IF_VERSION_IS_PRIVATE] = "clients do not use a symbol version that is named as private",
    [IF_TYPE_IS_INTERNAL] = "clients do not use a type that is named as internal",
    [IF_ONLY_A_STRING] = "clients read it only up to its terminator",
    [IF_NO_OTHER_HEADER] = "no other public header declares them",
    [IF_SWITCH_IS_UNSET] = "none of the includes that are missing defines it",
    [IF_C_NAME_WAS_EXPORTED] = "the library exported them under their C names all along",
    [IF_STATIC_IS_UNUSED] = "the library no longer uses them",
    [IF_TYPEINFO_GOES_BY_NAME] =
        "the library does not throw them, or the C++ runtime compares types by name, as gcc's does",
    [IF_SCOPE_IS_INTERNAL] = "clients do not use a namespace that is named as internal",
    [IF_ONLY_INLINE] = "only inline code uses it, and the library does not rely on it",
    [IF_NEVER_THROWS] = "it still throws nothing",
    [IF_LIBRARY_DESTROYS] = "clients do not delete those that the library hands out",
    [IF_STATIC_TLS_FITS] = "no client loads it with musl's dlopen, or beside other such libraries",
    [IF_LOADER_IGNORES_VERSION] =
        "it runs on macOS 10.14 or later, whose loader does not look at that",
    [IF_HOST_DEFINES] = "it is a plugin, and its host defines them",
    [IF_ONLY_HOST_CALLS] = "it is a plugin that only this release's own code loads",
    [IF_PROGRAM_LACKS_IT] = "the program was not compiled with it",
    [IF_SAME_FUNCTION] = "that is the same function",
    [IF_IMPORTED_BY_NAME] = "clients import it by name",
};

static const char *const unknowns[UNKNOWN_COUNT] = {
    [UNKNOWN_NAME_ONLY] = "it is known by name only",
    [UNKNOWN_MEMBERS] = "its members are unknown",
    [UNKNOWN_MAYBE_PRIVATE] = "its members are unknown, and nothing proves it private",
    [UNKNOWN_MEMBERS_ON_ONE_SIDE] = "only one side has its members",
    [UNKNOWN_ENUMERATORS_ON_ONE_SIDE] = "only one side has its enumerators",
    [UNKNOWN_ARGUMENT_ON_ONE_SIDE] = "a template argument is described on one side only",
    [UNKNOWN_LAYOUT] = "its layout depends on something unknown",
    [UNKNOWN_PART] = "the members of a part are unknown",
    [UNKNOWN_BASE] = "one side knows a base by name only",
    [UNKNOWN_VIRTUALS] = "virtual functions are not read",
};

ChangeWords words_for(ChangeKind kind, Reason reason)
{
    for (size_t i = 0; reason && i < COUNT_OF(reasoned); i++)
        if (reasoned[i].kind == kind && reasoned[i].reason == reason)
            return (ChangeWords){reasoned[i].text,
                                 .form = kind == SYMBOL_LOST ? FORM_GROUP : kinds[kind].form};
    return kinds[kind];
}

const char *assumption_text(Reason reason)
{
    return assumptions[reason];
}

const char *remedy_text(Reason reason)
{
    return reason == WITHOUT_COPIES ? "Inline code uses this template. Give the built libraries: "
                                      "the change is harmless unless they export its methods."
                                    : NULL;
}

const char *unknown_text(Unknown unknown)
{
    return unknowns[unknown];
}
