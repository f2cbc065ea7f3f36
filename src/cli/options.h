/* What the command line asks for. An empty value counts as absent. */
#pragma once

#include "abicheck/base/map.h"

/* The commands, as bits, for saying which of them take a flag. */
typedef enum CommandSet {
    IN_CHECK_HEADERS = 1 << 0,
    IN_CHECK = 1 << 1,
    IN_CHECK_WRAPPER = 1 << 2,
    IN_CHECK_PLUGIN = 1 << 3,
    IN_CHECK_INSTALLED = 1 << 4,
    IN_CHECK_IDS = 1 << 5,
    IN_CHECK_APP = 1 << 6,
    IN_SNAPSHOT = 1 << 7,
    IN_DIFF = 1 << 8,
    IN_INIT = 1 << 9,
    IN_IMPORT = 1 << 10,
    IN_DUMP_SYMBOLS = 1 << 11,
    IN_DUMP = 1 << 12,
    IN_COMPARE_PAIR = 1 << 13,
    IN_HISTORY = 1 << 14,
    IN_EXPLAIN = 1 << 15,

    IN_ALL = 2 * IN_EXPLAIN - 1,
    IN_LIBRARY_CHECKS = IN_CHECK | IN_CHECK_WRAPPER,
    IN_WRITERS = IN_SNAPSHOT | IN_IMPORT | IN_DUMP_SYMBOLS,
    IN_TYPE_READERS = IN_LIBRARY_CHECKS | IN_SNAPSHOT | IN_DIFF,
    IN_HEADER_READERS = IN_TYPE_READERS | IN_CHECK_HEADERS | IN_INIT | IN_HISTORY,
    IN_REPORTERS = IN_TYPE_READERS | IN_CHECK_HEADERS | IN_CHECK_PLUGIN | IN_CHECK_INSTALLED |
                   IN_CHECK_IDS | IN_CHECK_APP | IN_COMPARE_PAIR | IN_HISTORY,
} CommandSet;

/* Every flag, in the order of the help: its field, its shape, its name and letter, the word for its
 * value, the commands that take it, and what it does. An INPUT names a file that no output may
 * replace. */
/* clang-format off */
#define EACH_FLAG(X) \
    X(source_root, VALUE, "source-root", 0, "DIR", IN_TYPE_READERS | IN_CHECK_HEADERS | IN_CHECK_IDS | IN_HISTORY, \
      "the project's folder; else found from here") \
    X(require_provider, NOTHING, "require-provider", 0, "", IN_CHECK_HEADERS, \
      "fail if any required artifact is absent") \
    X(fix, NOTHING, "fix", 0, "", IN_CHECK_HEADERS, \
      "make the mechanical copies follow the public header") \
    X(dry_run, NOTHING, "dry-run", 0, "", IN_CHECK_HEADERS, \
      "with --fix: print a patch and change nothing") \
    X(baseline, INPUT, "baseline", 0, "FILE", IN_LIBRARY_CHECKS, \
      "the names that must be exported") \
    X(needed_baseline, INPUT, "needed-baseline", 0, "FILE", IN_LIBRARY_CHECKS, \
      "the libraries that must be needed") \
    X(snapshot, INPUT, "snapshot", 0, "FILE", IN_LIBRARY_CHECKS, \
      "the ABI that old clients rely on") \
    X(excluded, INPUT, "excluded", 0, "FILE", IN_CHECK_WRAPPER, \
      "baseline names that the wrapper leaves out") \
    X(wrapper_only, INPUT, "wrapper-only", 0, "FILE", IN_CHECK_WRAPPER, \
      "names that only the wrapper has") \
    X(public_header, INPUT, "public-header", 0, "FILE", IN_LIBRARY_CHECKS, \
      "in place of the manifest's public header") \
    X(private_lib, INPUT, "private-lib", 0, "LIB", IN_CHECK_WRAPPER | IN_CHECK_PLUGIN, \
      "the private library") \
    X(lib_dir, VALUE, "lib-dir", 0, "DIR", IN_CHECK_WRAPPER, \
      "find the wrapper, private library and plugins here") \
    X(lib_dirs, VALUES, "lib-dir", 0, "DIR", IN_CHECK_APP | IN_DIFF, \
      "search here, as LD_LIBRARY_PATH does") \
    X(plugins, INPUTS, "plugin", 0, "LIB", IN_CHECK_WRAPPER, \
      "a plugin to check") \
    X(require_plugins, NOTHING, "require-plugins", 0, "", IN_CHECK_WRAPPER, \
      "fail if there is no plugin to check") \
    X(abi_check, VALUE, "abi-check", 0, "FILE", IN_CHECK_WRAPPER, \
      "accepted, and ignored") \
    X(exempt, VALUES, "exempt", 0, "REL", IN_CHECK_INSTALLED, \
      "a folder to leave out, in place of the default") \
    X(headers, INPUTS, "header", 0, "FILE", IN_LIBRARY_CHECKS | IN_SNAPSHOT | IN_INIT, \
      "a public header, or a folder of them") \
    X(old_headers, INPUTS, "old-header", 0, "FILE", IN_DIFF, \
      "a header of the old side") \
    X(new_headers, INPUTS, "new-header", 0, "FILE", IN_DIFF, \
      "a header of the new side") \
    X(old_packages, INPUTS, "old-package", 0, "FILE", IN_DIFF, \
      "more of the old release, such as its headers or debug files") \
    X(new_packages, INPUTS, "new-package", 0, "FILE", IN_DIFF, \
      "the same for the new release") \
    X(against, VALUE, "against", 0, "GIT_REF", IN_DIFF | IN_CHECK_IDS, \
      "compare with the files at this revision") \
    X(tags, VALUE, "tags", 0, "PATTERN", IN_HISTORY, \
      "the tags that are releases, such as 'v2.*'") \
    X(used_by, INPUTS, "used-by", 0, "PROGRAM", IN_DIFF, \
      "compare only what this program's imports reach") \
    X(output, VALUE, "output", 'o', "FILE", IN_WRITERS, \
      "write here instead of to standard output") \
    X(update, NOTHING, "update", 0, "", IN_LIBRARY_CHECKS | IN_CHECK_IDS, \
      "record the current state in the baselines") \
    X(force, NOTHING, "force", 0, "", IN_LIBRARY_CHECKS | IN_CHECK_IDS | IN_WRITERS, \
      "write a file even if that loses what it has recorded") \
    X(fail_on, VALUE, "fail-on", 0, "KIND", IN_LIBRARY_CHECKS | IN_CHECK_HEADERS | IN_DIFF | IN_HISTORY, \
      "abi (the default); source, assumed or source,assumed to fail on those too") \
    X(declared_only, NOTHING, "declared-only", 0, "", IN_LIBRARY_CHECKS | IN_DIFF, \
      "the headers are the whole API: other exports may change or go") \
        X(symbols_only, NOTHING, "symbols-only", 0, "", IN_LIBRARY_CHECKS | IN_DIFF, \
      "pass a changed library that has neither headers nor debug info") \
    X(allow_new_soname, NOTHING, "allow-new-soname", 0, "", IN_DIFF, \
      "exit 0 on a break if the SONAME changed with it") \
    X(require_debug_info, NOTHING, "require-debug-info", 0, "", IN_TYPE_READERS, \
      "fail if anything is undetermined") \
    X(debug_dirs, VALUES, "debug-dir", 0, "DIR", IN_TYPE_READERS | IN_INIT, \
      "look for separate debug files here") \
    X(include_dirs, VALUES, "include-dir", 'I', "DIR", IN_HEADER_READERS, \
      "look for included headers here") \
    X(old_include_dirs, VALUES, "old-include-dir", 0, "DIR", IN_DIFF, \
      "the same for the old side alone") \
    X(new_include_dirs, VALUES, "new-include-dir", 0, "DIR", IN_DIFF, \
      "the same for the new side alone") \
    X(excluded_headers, VALUES, "exclude-header", 0, "PATTERN", IN_HEADER_READERS, \
      "headers that are not public") \
    X(sysroot, VALUE, "sysroot", 0, "DIR", IN_HEADER_READERS | IN_CHECK_APP, \
      "take the system's files from under here") \
    X(defines, VALUES, "define", 'D', "NAME[=VALUE]", IN_HEADER_READERS, \
      "define a macro") \
    X(undefines, VALUES, "undefine", 'U', "NAME", IN_HEADER_READERS, \
      "a macro that is not set, even by an include that is missing") \
    X(language, VALUE, "language", 0, "c|c++", IN_HEADER_READERS, \
      "read the headers as this language alone") \
    X(standard, VALUE, "std", 0, "STANDARD", IN_HEADER_READERS, \
      "such as c11 or c++20; the defaults are c17 and c++17") \
    X(compiler, VALUE, "compiler", 0, "CXX", IN_HEADER_READERS, \
      "have this compiler lay out the classes of C++ headers") \
    X(targets, VALUES, "target", 0, "TARGET", IN_SNAPSHOT | IN_DIFF | IN_HISTORY | IN_CHECK_HEADERS, \
      "read headers that have no library for TARGET, or for `all`:") \
    X(jobs, VALUE, "jobs", 'j', "N", IN_HEADER_READERS, \
      "use at most N threads") \
    X(manifest, INPUT, "manifest", 0, "FILE", IN_REPORTERS | IN_DUMP_SYMBOLS | IN_DUMP, \
      "a manifest, or the name of a built-in one") \
    X(format, VALUE, "format", 0, "FORMAT", IN_REPORTERS, \
      "text, json, sarif, junit, github, markdown or html") \
    X(reports, VALUES, "report", 0, "FORMAT:FILE", IN_REPORTERS, \
      "also write a report to a file") \
    X(color, VALUE, "color", 0, "WHEN", IN_REPORTERS | IN_INIT | IN_IMPORT, \
      "auto, always or never") \
    X(quiet, NOTHING, "quiet", 'q', "", IN_REPORTERS, \
      "print only failures, skips and the verdict") \
    X(verbose, NOTHING, "verbose", 'v', "", IN_REPORTERS, \
      "show the plan, and do not cut long lists") \
    X(help, NOTHING, "help", 'h', "", IN_ALL, \
      "show this")
/* clang-format on */

#define FIELD_NOTHING bool
#define FIELD_VALUE const char *
#define FIELD_INPUT const char *
#define FIELD_VALUES Strings
#define FIELD_INPUTS Strings
#define FLAG_FIELD(field, shape, ...) FIELD_##shape field;

typedef struct Options { /* NOLINT(clang-analyzer-optin.performance.Padding): there is one */
    Strings arguments;
    EACH_FLAG(FLAG_FIELD)
    Map artifact_paths; /* by the flags that the manifest gives its artifacts */
    /* Worked out from the above. */
    Strings named_inputs; /* every file that an argument or a flag gives to be read */
    bool fails_on_source, fails_on_assumed;
} Options;
