#include "options.h"

typedef enum FlagKind { FLAG_SWITCH, FLAG_VALUE, FLAG_LIST, FLAG_ARTIFACT } FlagKind;

typedef struct Flag {
    const char *name;
    char letter;
    FlagKind kind;
    size_t offset;
    const char *value, *help;
    bool is_first;
} Flag;
typedef VEC(Flag) Flags;

#define SWITCH(name, letter, field, help)                                                          \
    {                                                                                              \
        name, letter, FLAG_SWITCH, offsetof(Options, field), NULL, help, false                     \
    }
#define VALUE(name, letter, field, value, help)                                                    \
    {                                                                                              \
        name, letter, FLAG_VALUE, offsetof(Options, field), value, help, false                     \
    }
#define LIST(name, letter, field, value, help)                                                     \
    {                                                                                              \
        name, letter, FLAG_LIST, offsetof(Options, field), value, help, false                      \
    }

static const Flag known_flags[] = {
    VALUE("source-root", 0, source_root, "DIR", "the project's folder; else found from here"),
    SWITCH("require-provider", 0, require_provider, "fail if any required artifact is absent"),
    SWITCH("fix", 0, fix, "make the mechanical copies follow the public header"),
    SWITCH("dry-run", 0, dry_run, "with --fix: print a patch and change nothing"),
    VALUE("baseline", 0, baseline, "FILE", "the names that must be exported"),
    VALUE("needed-baseline", 0, needed_baseline, "FILE", "the libraries that must be needed"),
    VALUE("excluded", 0, excluded, "FILE", "baseline names that the wrapper leaves out"),
    VALUE("wrapper-only", 0, wrapper_only, "FILE", "names that only the wrapper has"),
    VALUE("public-header", 0, public_header, "FILE", "in place of the manifest's public header"),
    VALUE("private-lib", 0, private_lib, "LIB", "the private library"),
    VALUE("lib-dir", 0, lib_dir, "DIR", "find the wrapper, private library and plugins here"),
    LIST("plugin", 0, plugins, "LIB", "a plugin to check (repeatable)"),
    SWITCH("require-plugins", 0, require_plugins, "fail if there is no plugin to check"),
    VALUE("abi-check", 0, unused, "FILE", "accepted, and ignored"),
    LIST("exempt", 0, exempt, "REL", "a folder to leave out, in place of the default (repeatable)"),
    LIST("header", 0, headers, "FILE", "a public header, or a folder of them (repeatable)"),
    LIST("old-header", 0, old_headers, "FILE", "a header of the old side (repeatable)"),
    LIST("new-header", 0, new_headers, "FILE", "a header of the new side (repeatable)"),
    VALUE("against", 0, against, "GIT_REF", "compare with the files at this revision"),
    VALUE("output", 'o', output, "FILE", "write here instead of to standard output"),
    SWITCH("update", 0, update, "record the current state in the baselines"),
    SWITCH("force", 0, force, "with --update: record a renumbering too"),
    VALUE("fail-on", 0, fail_on, "KIND",
          "abi (the default), or source to fail on source breaks too"),
    SWITCH("require-debug-info", 0, require_debug_info, "fail if anything is undetermined"),
    LIST("debug-dir", 0, debug_dirs, "DIR", "look for separate debug files here (repeatable)"),
    LIST("include-dir", 'I', include_dirs, "DIR", "look for included headers here (repeatable)"),
    LIST("define", 'D', defines, "NAME[=VALUE]", "define a macro (repeatable)"),
    VALUE("target", 0, target, "CPU", "lay out headers that have no library for this processor"),
    VALUE("jobs", 'j', jobs, "N", "use at most N threads"),
    VALUE("manifest", 0, manifest, "FILE", "a manifest, or the name of a built-in one"),
    VALUE("format", 0, format, "FORMAT", "text, json, sarif, junit, github or markdown"),
    LIST("report", 0, reports, "FORMAT:FILE", "also write a report to a file (repeatable)"),
    VALUE("color", 0, color, "WHEN", "auto, always or never"),
    SWITCH("quiet", 'q', quiet, "print only failures, skips and the verdict"),
    SWITCH("verbose", 'v', verbose, "do not cut long lists"),
    SWITCH("help", 'h', help, "show this"),
};

static void add_artifact_flags(Arena *arena, Flags *flags, const Artifacts *artifacts)
{
    vec_each (artifact, artifacts)
        if (artifact->flag)
            vec_push(arena, flags,
                     (Flag){artifact->flag, 0, FLAG_ARTIFACT, 0, "FILE",
                            arena_printf(arena, "in place of %s", artifact->path), true});
}

static Flags flags_of(Arena *arena, FlagSet set, const Manifest *manifest)
{
    Flags flags = {0};
    for (size_t i = 0; i < COUNT_OF(known_flags); i++) {
        Flag flag = known_flags[i];
        flag.is_first = has_word(set.first, flag.name) || flag.letter == 'h';
        if (flag.is_first || has_word(set.later, flag.name))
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
    Strings candidates[2] = {0};
    const Flag *found[2] = {0};
    vec_each (flag, flags) {
        if (same_string(flag->name, name))
            return flag;
        vec_push(arena, &all, flag->name);
        if (starts_with(flag->name, name)) {
            vec_push(arena, &candidates[!flag->is_first], flag->name);
            found[!flag->is_first] = flag;
        }
    }
    size_t tier = candidates[0].count ? 0 : 1;
    if (candidates[tier].count > 1)
        error_set(error, "--%s is ambiguous: it could be --%s", name,
                  strings_join(arena, &candidates[tier], " or --"));
    else if (!candidates[tier].count)
        error_set(error, "unknown flag --%s; did you mean --%s?", name, nearest_string(&all, name));
    return candidates[tier].count == 1 ? found[tier] : NULL;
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

static void store(Arena *arena, const Flag *flag, const char *value, Options *options)
{
    void *field = (char *)options + flag->offset;
    value = value && value[0] ? value : NULL;
    if (flag->kind == FLAG_SWITCH)
        *(bool *)field = true;
    else if (flag->kind == FLAG_VALUE)
        *(const char **)field = value;
    else if (flag->kind == FLAG_ARTIFACT)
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
            vec_push(arena, &options->arguments, word);
            continue;
        }
        flags_ended = same_string(word, "--");
        Error later;
        Error *sink = error_is_set(error) ? &later : error;
        const char *value = NULL;
        const Flag *flag = flags_ended ? NULL : find_flag(arena, &flags, word, &value, sink);
        if (!flag)
            continue;
        if (flag->kind != FLAG_SWITCH && !value && i + 1 < words->count &&
            !is_flag(words->items[i + 1]))
            value = words->items[++i];
        if ((flag->kind == FLAG_SWITCH) == (value != NULL))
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
        text_printf(text, "  %-27s %s\n", form, flag->help);
    }
}
