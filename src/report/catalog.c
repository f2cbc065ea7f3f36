#include "abicheck/report/catalog.h"

const Rule rule_catalog[RULE_COUNT] = {
    [RULE_INPUT_MISSING] = {"input-missing", "Every artifact can be read",
                            "A file that is absent cannot be compared, so drift in it goes unseen.",
                            "Check the file out, restore it, or name it with its flag."},
    [RULE_ERROR_DIRECTIVE] =
        {"error-directive", "No #error is reached",
         "A compiler would stop here, so the file was read with other macros than a build has.",
         "Give the macros that the file expects with -D, or under `define` in the manifest."},
    [RULE_EXPORT_MACRO] =
        {"export-macro", "Public declarations carry the export macro",
         "Where symbols are hidden by default, the function is declared and cannot be linked.",
         "Put the export macro before the declaration."},
    [RULE_C_LINKAGE] =
        {"c-linkage", "Entry points have C linkage",
         "With C++ linkage the name is mangled, and no longer meets its counterpart.",
         "Declare it extern \"C\", and neither static nor inline."},
    [RULE_COPY_SUFFIX] = {"copy-suffix", "Copied declarations end in the private suffix",
                          "The private library exports only suffixed names.",
                          "Add the suffix, or remove the declaration."},
    [RULE_COPY_NAMES] =
        {"copy-names", "The declaration copy has the public header's functions",
         "A stub cannot call a function that is not declared, and a left-over hides a removal.",
         "Add or remove the declaration; `abicheck check-headers --fix` does it."},
    [RULE_COPY_SIGNATURE] =
        {"copy-signature", "Copied declarations have the public header's types",
         "C symbols carry no types: a copy that drifts links cleanly and corrupts its arguments.",
         "Make the copy follow the public header; `abicheck check-headers --fix` does it."},
    [RULE_PARAMETER_SPELLING] =
        {"parameter-spelling", "Copies keep parameter names and defaults",
         "Other names or defaults compile to the same call, but often mark a half-made change.",
         "Use the public header's names and defaults."},
    [RULE_RENAME_NAMES] =
        {"rename-names", "Every entry point is renamed, and nothing else",
         "An entry point without a rename is exported by both libraries under its public name.",
         "Add or remove the #define; `abicheck check-headers --fix` does it."},
    [RULE_RENAME_TARGET] =
        {"rename-target", "Each rename adds the private suffix",
         "A rename to another name sends calls to the wrong function.",
         "Define the name as itself plus the suffix; `abicheck check-headers --fix` does it."},
    [RULE_PROVIDER_RENAMES] =
        {"provider-renames", "A provider's renames mirror the library's",
         "The provider would call the wrapper, or the wrong private function.",
         "Make the mirror follow the library's renames; `abicheck check-headers --fix` does it."},
    [RULE_WRAPPER_ONLY_OVERLAP] =
        {"wrapper-only-overlap", "No function is both public and wrapper-only",
         "A public function must exist in every build; a wrapper-only one does not.",
         "Declare it in one of the two headers."},
    [RULE_WRAPPER_ONLY_LIST] = {"wrapper-only-list",
                                "The wrapper-only list has its header's functions",
                                "The list decides which extra exports the built wrapper may have.",
                                "Add the name to the list, or remove it."},
    [RULE_WRAPPER_ONLY_BODY] = {"wrapper-only-body",
                                "Wrapper-only stubs neither forward nor dispatch",
                                "The private library has no counterpart for them.",
                                "Remove the call, or make the function an ordinary entry point."},
    [RULE_STUB_NAMES] =
        {"stub-names", "There is a stub for each declared function, and no other",
         "A missing stub is a missing export; a stray one is an export that nothing promises.",
         "Add or remove the stub; `abicheck check-headers --fix` does it for plain ones."},
    [RULE_STUB_SIGNATURE] =
        {"stub-signature", "Stubs have their header's types",
         "A stub that drifts reads its caller's arguments wrongly.",
         "Make the stub follow the header; `abicheck check-headers --fix` does it for plain ones."},
    [RULE_STUB_FORWARDING] =
        {"stub-forwarding", "Each stub hands its call to its own private function",
         "Swapped arguments, a neighbour's name or a dropped result all compile.",
         "Pass exactly the stub's parameters, in order, to its own private function, and return "
         "the result."},
    [RULE_STUB_DISPATCH] = {"stub-dispatch",
                            "Each stub has one reachable dispatch macro with its own name",
                            "Without it the entry point is never routed, and nothing else says so.",
                            "Put one dispatch macro, naming the stub, before the forwarding call."},
    [RULE_SHARED_DECLARATIONS] =
        {"shared-declarations", "Functions outside the header are declared as they are defined",
         "Their users keep their own prototypes, which no compiler holds against the definitions.",
         "Copy the definition's prototype, with C linkage."},
    [RULE_BASELINE_HEADERS] = {"baseline-headers", "The baseline has the declared functions",
                               "Otherwise the check of the built library fails, much later.",
                               "Build the library, and run `abicheck check LIB --update`. Removing "
                               "a released name breaks clients."},
    [RULE_VERSION_SCRIPT] = {"version-script", "The version script exports what clients need",
                             "A name that it hides, or a version that it drops, fails only when a "
                             "client links or starts.",
                             "List the name under `global`, and keep every released version."},
    [RULE_VERSION_SCRIPT_ENTRY] =
        {"version-script-entry", "The version script has no dead entry",
         "It is a misspelling or what a removal left, and some linkers refuse it. Only warns.",
         "Correct the entry, or remove it."},
    [RULE_VERSION_MISSING] = {"version-missing",
                              "A library with versions gives one to each new export",
                              "Neither the loader nor a packager can tell that a program needs the "
                              "new release. Only warns.",
                              "Add the name to a new version, or hide it with `local: *`."},
    [RULE_VERSION_RELEASED] =
        {"version-released", "A released version keeps its set of symbols",
         "A program that needs a later addition starts with the old library, and dies at the call. "
         "Only warns.",
         "Put new names into a new version, and leave the old ones where they are."},
    [RULE_SONAME] = {"soname", "The SONAME is the expected one",
                     "Clients ask the loader for the library by this name.",
                     "Restore the SONAME or, for a planned break, change it in the manifest."},
    [RULE_BASELINE_EXPORTS] =
        {"baseline-exports", "The public exports equal the baseline",
         "A lost export stops old clients from loading; a new one is a promise from now on.",
         "Restore the export or, if the change is meant, record it with --update."},
    [RULE_PRIVATE_EXPORT] = {"private-export", "No private name is exported",
                             "The renames have reached a library that must keep the public names.",
                             "Include the rename header only when building the private library."},
    [RULE_PRIVATE_NEEDED] =
        {"private-needed", "A plain build does not need the private library",
         "It would not load where only the plain library is installed.",
         "Remove the link, or check a wrapper build with `abicheck check-wrapper`."},
    [RULE_NEEDED_BASELINE] = {"needed-baseline", "The needed libraries equal their list",
                              "A new dependency must be present wherever the library runs.",
                              "Remove the link, or change the list."},
    [RULE_DECLARED_NOT_EXPORTED] = {"declared-not-exported", "Everything declared is exported",
                                    "A client that uses it compiles and does not link.",
                                    "Export it, remove the declaration or, if another library "
                                    "provides it, put it on an `unexported_list`."},
    [RULE_UNDECLARED_EXPORT] = {"undeclared-export", "Everything exported is declared",
                                "Clients can bind to it although no header promises it.",
                                "Hide it, declare it, or put it on an `excluded_list`."},
    [RULE_EXPORT_LEAK] =
        {"export-leak", "Only allowed names are exported",
         "A leaked symbol can take the place of another library's in the same process.",
         "Build with -fvisibility=hidden or a version script, or add the name to the accepted "
         "leaks."},
    [RULE_FORBIDDEN_IMPORT] = {"forbidden-import", "No forbidden function is imported",
                               "The manifest rules this call out.", "Remove the call."},
    [RULE_FORBIDDEN_NEEDED] = {"forbidden-needed", "No forbidden library is needed",
                               "The loader would demand it of every user.",
                               "Remove the link; load the library at run time if it is optional."},
    [RULE_NEWEST_VERSION] =
        {"newest-version", "No needed symbol version is later than the manifest allows",
         "The library would not load on the oldest system that it is meant for.",
         "Build on that system or against its sysroot, or do without the import."},
    [RULE_COMPILED_TYPES] =
        {"compiled-types", "The compiled types are the header's",
         "Clients pass what the header says, and the code reads what it was compiled with.",
         "Rebuild against this header, with the flags that clients use, or correct the "
         "definition."},
    [RULE_TYPES_UNDETERMINED] =
        {"types-undetermined", "Types could be checked",
         "What has no debug info, or no known declaration, is compared by name only.",
         "Build with -g (for clang++, -fstandalone-debug too), give separate debug files with "
         "--debug-dir, and missing headers with -I."},
    [RULE_LIBRARY_PAIR] =
        {"library-pair", "The folder holds one wrapper and its private library",
         "A stale or missing library would make the check pass for another build.",
         "Point --lib-dir at one finished build, and delete left-overs."},
    [RULE_EXCLUDED_LIST] =
        {"excluded-list", "Excluded names are internal ones",
         "The list would otherwise hide a public function that the wrapper lacks.",
         "Exclude only names that are in the baseline, absent from the public header, and exported "
         "by the private library."},
    [RULE_WRAPPER_ONLY_PUBLIC] =
        {"wrapper-only-public", "Wrapper-only names stay out of the public ABI",
         "A plain build lacks them, so the baseline and the public header must not promise them.",
         "Remove the name from the baseline or the header, or from the wrapper-only list."},
    [RULE_WRAPPER_NEEDS_PRIVATE] =
        {"wrapper-needs-private", "The wrapper needs the private library",
         "Its stubs would have nothing to call.",
         "Link the wrapper to the private library, or check a plain build with `abicheck check`."},
    [RULE_CO_VERSION] = {"co-version", "Wrapper and private library have one version",
                         "The loader could pair the wrapper with a private library of another ABI.",
                         "Give both the same version, and relink the wrapper."},
    [RULE_WRAPPER_SUPERSET] = {"wrapper-superset", "Each private entry point has a stub",
                               "Clients cannot reach a function that the wrapper does not export.",
                               "Add the stub."},
    [RULE_WRAPPER_IMPORTS] =
        {"wrapper-imports", "The private library has all that the wrapper imports",
         "The wrapper links, and the first call of that stub ends the program.",
         "Define and export the function in the private library."},
    [RULE_WRAPPER_TYPES] = {"wrapper-types", "Each stub and its private function have one type",
                            "No compiler sees the two together.",
                            "Correct the definition, and rebuild both libraries from one tree."},
    [RULE_PLUGIN_LINKS] =
        {"plugin-links", "A plugin needs the private library, not the wrapper",
         "Its calls would enter the wrapper again, and could be routed back to it.",
         "Link the plugin to the private library of the same major version, and to that alone."},
    [RULE_PLUGIN_IMPORTS] = {"plugin-imports", "A plugin imports only private names",
                             "A public name binds to the wrapper.",
                             "Compile the plugin with the rename header."},
    [RULE_INSTALLED_HEADERS] = {"installed-headers", "Installed headers hold no private name",
                                "Clients would bind to the private library.",
                                "Do not install the file, or move it to an exempt folder."},
    [RULE_DUMP_DIFFERS] = {"dump-differs", "Two dumps agree",
                           "Two builds that should be interchangeable are not.",
                           "Find the build option that changed the exports or the links."},
    [RULE_ID_MOVED] = {"id-moved", "Persistent IDs keep their numbers",
                       "Users have stored these numbers, and would get something else for them.",
                       "Add at the end of the list, and leave a bare step of the counter where "
                       "something is removed."},
    [RULE_ID_REUSED] =
        {"id-reused", "A number is not given out twice",
         "A stored number would mean the new thing. That is right only for a rename.",
         "Add it at the end instead or, for a rename, record it with --update."},
    [RULE_ID_DUPLICATE] = {"id-duplicate", "Nothing is registered twice",
                           "One of its two numbers cannot be looked up.",
                           "Replace the later registration with a bare step of the counter."},
    [RULE_ID_UNREGISTERED] = {"id-unregistered", "Everything listed is registered",
                              "It would be offered without an ID.",
                              "Register it at the end of the list."},
    [RULE_ID_UNLISTED] = {"id-unlisted", "Everything registered is listed",
                          "It has an ID, and is never offered.", "Add it to a list, or retire it."},
    [RULE_ID_CASE] = {"id-case", "Each case label is the real ID",
                      "A literal that lags behind the list picks the wrong class.",
                      "Use the number that the registration gives."},
    [RULE_APP_LIBRARY] = {"app-library", "Each needed library is found",
                          "The loader refuses to start the program.",
                          "Install the library, or give its folder with --lib-dir."},
    [RULE_APP_VERSION] = {"app-version", "Each needed symbol version is defined",
                          "The loader refuses to start the program.",
                          "Use a release of the library that has the version, or build against "
                          "this one."},
    [RULE_APP_SYMBOL] = {"app-symbol", "Each import is defined",
                         "The program stops as it starts, or at the first call.",
                         "Use a release of the library that has the symbol, or link the library "
                         "that defines it."},
    [RULE_ABI_SYMBOL_LOST] = {"abi-symbol-lost", "No symbol or symbol version is lost",
                              "An old client that uses it no longer loads.",
                              "Keep the symbol, if only as an alias or an old version."},
    [RULE_ABI_SYMBOL_CHANGED] =
        {"abi-symbol-changed", "Symbols keep their kind, size and writability",
         "Old clients were linked with relocations, and copies of data, made for the old one.",
         "Keep the old symbol as it was, and add a new one."},
    [RULE_ABI_TYPE] =
        {"abi-type", "Signatures and typedefs keep their representation",
         "Old clients pass and read the old bits in the old registers.",
         "Keep the old declaration, and give the new one a new name or symbol version."},
    [RULE_ABI_LAYOUT] = {"abi-layout", "Structs, unions and enums keep their layout",
                         "Old clients have the sizes, offsets and alignments compiled in.",
                         "Use reserved room, or add a new type with new functions."},
    [RULE_ABI_CONSTANT] = {"abi-constant", "Enumerators and constants keep their values",
                           "Old clients have the values compiled in.",
                           "Restore the value, and give new names new values."},
    [RULE_ABI_LIBRARY_LOST] = {"abi-library-lost", "A release keeps its libraries and plugins",
                               "Old clients that need the file no longer start.",
                               "Keep shipping it, give the package that has it now with "
                               "--new-package, or waive it by its name."},
    [RULE_ABI_SONAME] = {"abi-soname", "The SONAME and the processor stay the same",
                         "Old clients ask the loader for the old name.",
                         "If the break is planned, give --allow-new-soname or record a new "
                         "snapshot; else restore the SONAME."},
    [RULE_ABI_BUILD_FLAG] = {"abi-build-flag", "Compiler flags that change calls stay the same",
                             "Old clients pass and expect values as the old flags had it.",
                             "Build with the old flag."},
    [RULE_ABI_LOADING] =
        {"abi-loading", "The library still loads",
         "It has every symbol and type, and the loader refuses it or stops at a call.",
         "Link it as the old one was linked."},
    [RULE_ABI_UNVERIFIED] =
        {"abi-unverified", "What has changed can be judged",
         "Something that abicheck does not understand has changed, and may break old clients.",
         "Compare two libraries that were built with -g, each with its headers."},
    [RULE_ABI_ASSUMED] =
        {"abi-assumed", "Changes that are harmless only by convention are shown",
         "Old clients break if the library does not follow the convention. Fails only under "
         "--fail-on assumed.",
         "If the assumption is wrong, undo the change and list the name under conventions.exact."},
    [RULE_ABI_SOURCE] =
        {"abi-source", "Old sources still compile",
         "Built clients run on, but their sources need editing. Fails only under --fail-on source.",
         "Keep the old name as an alias."},
    [RULE_ABI_COMPATIBLE] = {"abi-compatible", "Compatible changes are shown",
                             "Nothing breaks, but an addition is a promise from now on.",
                             "Record a new snapshot."},
    [RULE_ABI_NEEDED_VERSION] = {"abi-needed-version",
                                 "The library needs no later symbol version than before",
                                 "It no longer loads on systems that lack the version. Only warns.",
                                 "Build on the oldest system that you support. "
                                 "imports.newest_versions in the manifest sets a ceiling."},
    [RULE_ABI_OTHER_BRANCH] =
        {"abi-other-branch", "Changes for other configurations are shown",
         "A branch of an #if that was not read may break the clients that take it. A note.",
         "Compare that configuration too, with --target or -D."},
    [RULE_ABI_DEPENDS_ON_CLIENT] =
        {"abi-depends-on-client", "No layout, value or signature depends on a client's own macros",
         "A client that is built with other settings than the library "
         "misreads it, and links without a complaint.",
         "Keep it the same under every setting, or let a header that "
         "the library's build generates decide."},
    [RULE_SUPPRESSION_LEFT] = {"suppression-left", "Each imported suppression is carried over",
                               "The changes that it excused are reported again. Only warns.",
                               "Run `abicheck diff`, and waive what it still reports."},
    [RULE_WAIVER] = {"waiver", "Waivers are in date and in use",
                     "A left-over waiver would hide the next fault of its kind.",
                     "Remove the waiver, or renew it."},
};

const Rule *rule_named(const char *id)
{
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (same_string(rule_catalog[i].id, id))
            return &rule_catalog[i];
    return NULL;
}

Strings rule_ids(Arena *arena)
{
    Strings ids = {0};
    for (size_t i = 0; i < RULE_COUNT; i++)
        vec_push(arena, &ids, rule_catalog[i].id);
    return ids;
}

bool rule_compares_releases(const Rule *rule)
{
    return starts_with(rule->id, "abi-") && rule != RULE(ABI_DEPENDS_ON_CLIENT);
}

bool check_runs_rule(const Check *check, const Rule *rule)
{
    bool is_break = rule >= RULE(ABI_SYMBOL_LOST) && rule < RULE(ABI_ASSUMED);
    return check->rule == rule || (is_break && check->rule == RULE(ABI_TYPE));
}
