#include "command.h"

#define REPORTING "format report color quiet verbose manifest "
#define HEADERS "include-dir define "
#define LIBRARIES HEADERS "header source-root debug-dir require-debug-info fail-on update jobs "

const Command commands[] = {
    {"check-headers", "", "Do the source artifacts agree?", "--require-provider", 0, 0,
     {" source-root require-provider ", " fix dry-run fail-on " HEADERS REPORTING, true}, MANIFEST_OR_DEFAULT,
     "public/private header consistency check", run_check_headers},
    {"check", "LIB", "Does the built library match its baseline and its headers, types included?", "libfoo.so --header foo.h", 1, 1,
     {" baseline needed-baseline ", " public-header " LIBRARIES REPORTING, false}, MANIFEST_OR_DEFAULT, "public-abi symbol check", run_check},
    {"check-wrapper", "[LIB]", "Does a wrapper match its baseline, its headers and its private library?", "--lib-dir build/lib", 0, 1,
     {" baseline needed-baseline excluded wrapper-only private-lib public-header plugin lib-dir require-plugins abi-check ", " " LIBRARIES REPORTING, false},
     MANIFEST_OR_DEFAULT, "wrapper public-abi symbol check", run_check_wrapper},
    {"check-plugin", "PLUGIN", "Does a plugin call the private library, and not the wrapper?", "libplugin.so --private-lib libfoo_private.so.1", 1, 1,
     {" private-lib ", " " REPORTING, false}, MANIFEST_OR_DEFAULT, "plugin check", run_check_plugin},
    {"check-installed-headers", "DIR", "Are the installed headers free of private names?", "install/include", 1, 1,
     {" exempt ", " " REPORTING, false}, MANIFEST_OR_DEFAULT, "installed-header rename check", run_check_installed_headers},
    {"check-ids", "", "Did a persistent ID move?", "--against origin/develop", 0, 0,
     {" source-root update force against ", " " REPORTING, false}, MANIFEST_OR_DEFAULT, "persistent ID check", run_check_ids},
    {"snapshot", "[LIB]", "Record an ABI.", "libfoo.so --header foo.h -o foo.abi", 0, 1,
     {" header output ", " source-root debug-dir require-debug-info target jobs " HEADERS REPORTING, false}, MANIFEST_IF_FOUND, NULL, run_snapshot},
    {"diff", "OLD NEW", "Will old clients still run? Each side is a library, a snapshot or a header.", "foo.abi libfoo.so --new-header foo.h", 0, 2,
     {" old-header new-header against fail-on ", " source-root debug-dir require-debug-info target jobs " HEADERS REPORTING, false}, MANIFEST_IF_FOUND, "abi diff", run_diff},
    {"init", "LIB", "Write a manifest and a baseline that pass at once.", "libfoo.so --header foo.h", 1, 1,
     {" header ", " debug-dir color " HEADERS, false}, MANIFEST_IGNORED, NULL, run_init},
    {"dump-symbols", "LIB", "List the public exports.", "libfoo.so -o symbols.baseline", 1, 1,
     {" output ", " manifest ", false}, MANIFEST_OR_DEFAULT, NULL, run_dump_symbols},
    {"dump", "LIB PREFIX", "Write a library's exports, SONAME, needed libraries and hash.", "libfoo.so before", 2, 2,
     {" ", " manifest ", false}, MANIFEST_OR_DEFAULT, NULL, run_dump},
    {"compare-pair", "BASE CAND", "Do two dumps agree?", "before after", 2, 2, {" ", " " REPORTING, false}, MANIFEST_IF_FOUND, NULL, run_compare_pair},
    {"explain", "[RULE]", "Say what a rule guards and how to mend it, or list the rules.", "stub-forwarding", 0, 1, {" ", " ", false}, MANIFEST_IGNORED, NULL, run_explain},
    {0},
};
