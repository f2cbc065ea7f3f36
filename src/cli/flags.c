#include "flags.h"

#include "abicheck/model/target.h"
#include "abicheck/os/path.h"

typedef enum FlagKind { TAKES_NOTHING, TAKES_VALUE, TAKES_LIST, TAKES_ARTIFACT } FlagKind;

typedef struct Flag {
    const char *name;
    char letter;
    FlagKind kind;
    size_t offset;
    const char *value, *help;
    Generation generation; /* in the command at hand */
    bool names_input;
} Flag;
typedef VEC(Flag) Flags;

#define SWITCH(name, letter, field, help)                                                          \
    {                                                                                              \
        name, letter, TAKES_NOTHING, offsetof(Options, field), NULL, help, 0, false                \
    }
#define VALUE(name, letter, field, value, help)                                                    \
    {                                                                                              \
        name, letter, TAKES_VALUE, offsetof(Options, field), value, help, 0, false                 \
    }
#define LIST(name, letter, field, value, help)                                                     \
    {                                                                                              \
        name, letter, TAKES_LIST, offsetof(Options, field), value, help, 0, false                  \
    }

static const Flag known_flags[FLAG_COUNT] = {
    [FLAG_SOURCE_ROOT] =
        VALUE("source-root", 0, source_root, "DIR", "the project's folder; else found from here"),
    [FLAG_REQUIRE_PROVIDER] =
        SWITCH("require-provider", 0, require_provider, "fail if any required artifact is absent"),
    [FLAG_FIX] = SWITCH("fix", 0, fix, "make the mechanical copies follow the public header"),
    [FLAG_DRY_RUN] = SWITCH("dry-run", 0, dry_run, "with --fix: print a patch and change nothing"),
    [FLAG_BASELINE] = VALUE("baseline", 0, baseline, "FILE", "the names that must be exported"),
    [FLAG_NEEDED_BASELINE] =
        VALUE("needed-baseline", 0, needed_baseline, "FILE", "the libraries that must be needed"),
    [FLAG_SNAPSHOT] = VALUE("snapshot", 0, snapshot, "FILE", "the ABI that old clients rely on"),
    [FLAG_EXCLUDED] =
        VALUE("excluded", 0, excluded, "FILE", "baseline names that the wrapper leaves out"),
    [FLAG_WRAPPER_ONLY] =
        VALUE("wrapper-only", 0, wrapper_only, "FILE", "names that only the wrapper has"),
    [FLAG_PUBLIC_HEADER] = VALUE("public-header", 0, public_header, "FILE",
                                 "in place of the manifest's public header"),
    [FLAG_PRIVATE_LIB] = VALUE("private-lib", 0, private_lib, "LIB", "the private library"),
    [FLAG_LIB_DIR] =
        VALUE("lib-dir", 0, lib_dir, "DIR", "find the wrapper, private library and plugins here"),
    [FLAG_LIB_DIRS] =
        LIST("lib-dir", 0, lib_dirs, "DIR", "search here, as LD_LIBRARY_PATH does (repeatable)"),
    [FLAG_PLUGIN] = LIST("plugin", 0, plugins, "LIB", "a plugin to check (repeatable)"),
    [FLAG_REQUIRE_PLUGINS] =
        SWITCH("require-plugins", 0, require_plugins, "fail if there is no plugin to check"),
    [FLAG_ABI_CHECK] = VALUE("abi-check", 0, unused, "FILE", "accepted, and ignored"),
    [FLAG_EXEMPT] = LIST("exempt", 0, exempt, "REL",
                         "a folder to leave out, in place of the default (repeatable)"),
    [FLAG_HEADER] =
        LIST("header", 0, headers, "FILE", "a public header, or a folder of them (repeatable)"),
    [FLAG_OLD_HEADER] =
        LIST("old-header", 0, old_headers, "FILE", "a header of the old side (repeatable)"),
    [FLAG_NEW_HEADER] =
        LIST("new-header", 0, new_headers, "FILE", "a header of the new side (repeatable)"),
    [FLAG_USED_BY] = LIST("used-by", 0, used_by, "PROGRAM",
                          "compare only what this program's imports reach (repeatable)"),
    [FLAG_OLD_PACKAGE] =
        LIST("old-package", 0, old_packages, "FILE",
             "more of the old release, such as its headers or debug files (repeatable)"),
    [FLAG_NEW_PACKAGE] =
        LIST("new-package", 0, new_packages, "FILE", "the same for the new release"),
    [FLAG_AGAINST] =
        VALUE("against", 0, against, "GIT_REF", "compare with the files at this revision"),
    [FLAG_OUTPUT] =
        VALUE("output", 'o', output, "FILE", "write here instead of to standard output"),
    [FLAG_UPDATE] = SWITCH("update", 0, update, "record the current state in the baselines"),
    [FLAG_FORCE] = SWITCH("force", 0, force, "with --update: record a renumbering too"),
    [FLAG_FAIL_ON] =
        VALUE("fail-on", 0, fail_on, "KIND",
              "abi (the default); source, assumed or source,assumed to fail on those too"),
    [FLAG_DECLARED_ONLY] = SWITCH("declared-only", 0, declared_only,
                                  "the headers are the whole API: other exports may change or go"),
    [FLAG_ALLOW_NEW_SONAME] = SWITCH("allow-new-soname", 0, allow_new_soname,
                                     "exit 0 on a break if the SONAME changed with it"),
    [FLAG_REQUIRE_DEBUG_INFO] =
        SWITCH("require-debug-info", 0, require_debug_info, "fail if anything is undetermined"),
    [FLAG_DEBUG_DIR] =
        LIST("debug-dir", 0, debug_dirs, "DIR", "look for separate debug files here (repeatable)"),
    [FLAG_INCLUDE_DIR] = LIST("include-dir", 'I', include_dirs, "DIR",
                              "look for included headers here (repeatable)"),
    [FLAG_OLD_INCLUDE_DIR] =
        LIST("old-include-dir", 0, old_include_dirs, "DIR", "the same for the old side alone"),
    [FLAG_NEW_INCLUDE_DIR] =
        LIST("new-include-dir", 0, new_include_dirs, "DIR", "the same for the new side alone"),
    [FLAG_EXCLUDE_HEADER] = LIST("exclude-header", 0, excluded_headers, "PATTERN",
                                 "headers that are not public (repeatable)"),
    [FLAG_SYSROOT] = VALUE("sysroot", 0, sysroot, "DIR", "take the system's files from under here"),
    [FLAG_DEFINE] = LIST("define", 'D', defines, "NAME[=VALUE]", "define a macro (repeatable)"),
    [FLAG_TARGET] =
        VALUE("target", 0, target, "TARGET", "read headers that have no library for TARGET:"),
    [FLAG_JOBS] = VALUE("jobs", 'j', jobs, "N", "use at most N threads"),
    [FLAG_MANIFEST] =
        VALUE("manifest", 0, manifest, "FILE", "a manifest, or the name of a built-in one"),
    [FLAG_FORMAT] =
        VALUE("format", 0, format, "FORMAT", "text, json, sarif, junit, github, markdown or html"),
    [FLAG_REPORT] =
        LIST("report", 0, reports, "FORMAT:FILE", "also write a report to a file (repeatable)"),
    [FLAG_COLOR] = VALUE("color", 0, color, "WHEN", "auto, always or never"),
    [FLAG_QUIET] = SWITCH("quiet", 'q', quiet, "print only failures, skips and the verdict"),
    [FLAG_VERBOSE] = SWITCH("verbose", 'v', verbose, "do not cut long lists"),
    [FLAG_HELP] = SWITCH("help", 'h', help, "show this"),
};

/* No output may replace the files that these name. */
static const FlagBits input_flags =
    ONLY(BASELINE) | ONLY(NEEDED_BASELINE) | ONLY(SNAPSHOT) | ONLY(EXCLUDED) | ONLY(WRAPPER_ONLY) |
    ONLY(PUBLIC_HEADER) | ONLY(PRIVATE_LIB) | ONLY(PLUGIN) | ONLY(HEADER) | ONLY(OLD_HEADER) |
    ONLY(NEW_HEADER) | ONLY(OLD_PACKAGE) | ONLY(NEW_PACKAGE) | ONLY(USED_BY) | ONLY(MANIFEST);

static void add_artifact_flags(Arena *arena, Flags *flags, const Artifacts *artifacts)
{
    vec_each (artifact, artifacts)
        if (artifact->flag)
            vec_push(arena, flags,
                     (Flag){artifact->flag, 0, TAKES_ARTIFACT, 0, "FILE",
                            arena_printf(arena, "in place of %s", artifact->path), FROM_SCRIPTS,
                            true});
}

static Flags flags_of(Arena *arena, FlagSet set, const Manifest *manifest)
{
    Flags flags = {0};
    set.by_generation[FROM_SCRIPTS] |= ONLY(HELP);
    for (size_t id = 0; id < FLAG_COUNT; id++) {
        Flag flag = known_flags[id];
        flag.names_input = input_flags >> id & 1;
        while (flag.generation < GENERATION_COUNT &&
               !(set.by_generation[flag.generation] >> id & 1))
            flag.generation++;
        if (flag.generation < GENERATION_COUNT)
            vec_push(arena, &flags, flag);
    }
    if (manifest && set.has_artifact_flags) {
        add_artifact_flags(arena, &flags, &manifest->artifacts);
        vec_each (provider, &manifest->providers)
            add_artifact_flags(arena, &flags, &provider->artifacts);
    }
    return flags;
}

static const Flag *find_long(Arena *arena, const Flags *flags, const char *name, Error *error)
{
    Strings all = {0};
    Strings candidates = {0};
    const Flag *found = NULL;
    vec_each (flag, flags) {
        if (same_string(flag->name, name))
            return flag;
        vec_push(arena, &all, flag->name);
        if (!starts_with(flag->name, name) || (found && flag->generation > found->generation))
            continue;
        if (found && flag->generation < found->generation)
            candidates.count = 0;
        vec_push(arena, &candidates, flag->name);
        found = flag;
    }
    if (candidates.count > 1)
        error_set(error, "--%s is ambiguous: it could be --%s", name,
                  strings_join(arena, &candidates, " or --"));
    else if (!found)
        error_set(error, "unknown flag --%s; did you mean --%s?", name, nearest_string(&all, name));
    return candidates.count == 1 ? found : NULL;
}

static const Flag *find_flag(Arena *arena, const Flags *flags, const char *word, const char **value,
                             Error *error)
{
    if (word[1] == '-') {
        size_t length = strcspn(word, "=");
        *value = word[length] ? word + length + 1 : NULL;
        return find_long(arena, flags, arena_substring(arena, word + 2, length - 2), error);
    }
    *value = word[2] ? word + 2 + (word[2] == '=') : NULL;
    vec_each (flag, flags)
        if (flag->letter == word[1])
            return flag;
    error_set(error, "unknown flag %s; --help lists the flags", word);
    return NULL;
}

/* Only a path or a macro can hold a backslash or a drive. */
static const char *plain_value(Arena *arena, const Flag *flag, const char *value)
{
    if (!value || !value[0])
        return NULL;
    return flag->offset == offsetof(Options, defines) ? value : path_from_user(arena, value);
}

static void store(Arena *arena, const Flag *flag, const char *value, Options *options)
{
    void *field = (char *)options + flag->offset;
    value = plain_value(arena, flag, value);
    if (value && flag->names_input)
        vec_push(arena, &options->named_inputs, value);
    if (flag->kind == TAKES_NOTHING)
        *(bool *)field = true;
    else if (flag->kind == TAKES_VALUE)
        *(const char **)field = value;
    else if (flag->kind == TAKES_ARTIFACT)
        map_put(arena, &options->artifact_paths, flag->name, value);
    else if (value)
        vec_push(arena, (Strings *)field, value);
}

static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1];
}

bool parse_options(Arena *arena, const Strings *words, FlagSet set, const Manifest *manifest,
                   Options *options, Error *error)
{
    Flags flags = flags_of(arena, set, manifest);
    bool flags_ended = false;
    *options = (Options){0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (flags_ended || !is_flag(word)) {
            word = path_from_user(arena, word);
            vec_push(arena, &options->arguments, word);
            vec_push(arena, &options->named_inputs, word);
            continue;
        }
        flags_ended = same_string(word, "--");
        Error later;
        Error *sink = error_is_set(error) ? &later : error;
        const char *value = NULL;
        const Flag *flag = flags_ended ? NULL : find_flag(arena, &flags, word, &value, sink);
        if (!flag)
            continue;
        if (flag->kind != TAKES_NOTHING && !value && i + 1 < words->count &&
            !is_flag(words->items[i + 1]))
            value = words->items[++i];
        if ((flag->kind == TAKES_NOTHING) == (value != NULL))
            error_set(sink, value ? "--%s takes no value" : "--%s needs a value", flag->name);
        else
            store(arena, flag, value, options);
    }
    return !error_is_set(error);
}

void describe_flags(Text *text, FlagSet set, const Manifest *manifest)
{
    Flags flags = flags_of(text->arena, set, manifest);
    vec_each (flag, &flags) {
        const char *letter = flag->letter ? arena_printf(text->arena, "-%c, ", flag->letter) : "";
        const char *form = arena_printf(text->arena, "%s--%s %s", letter, flag->name,
                                        flag->value ? flag->value : "");
        text_printf(text, "  %-27s %s", form, flag->help);
        if (same_string(flag->name, "target"))
            text_printf(text, " %s", target_names(text->arena));
        text_add_char(text, '\n');
    }
}
