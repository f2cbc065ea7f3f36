#include "flags.h"

#include "command.h"

#include <string.h>

typedef enum FlagShape {
    TAKES_NOTHING,
    TAKES_VALUE,
    TAKES_VALUES,
    TAKES_INPUT,
    TAKES_INPUTS,
    TAKES_ARTIFACT, /* an input that the manifest gives a flag */
} FlagShape;

typedef struct Flag {
    size_t offset;
    FlagShape shape;
    const char *name;
    char letter;
    const char *value;
    unsigned commands;
    const char *help;
} Flag;

typedef VEC(Flag) Flags;

#define FLAG_ROW(field, shape, ...) {offsetof(Options, field), TAKES_##shape, __VA_ARGS__},
static const Flag known_flags[] = {EACH_FLAG(FLAG_ROW)};

static bool is_repeatable(const Flag *flag)
{
    return flag->shape == TAKES_VALUES || flag->shape == TAKES_INPUTS;
}

static void add_artifact_flags(Arena *arena, Flags *flags, const Artifacts *artifacts)
{
    vec_each (artifact, artifacts)
        if (artifact->flag)
            vec_push(arena, flags,
                     (Flag){.shape = TAKES_ARTIFACT,
                            .name = artifact->flag,
                            .value = "FILE",
                            .help = arena_printf(arena, "in place of %s", artifact->path)});
}

static Flags flags_of(Arena *arena, CommandSet command, const Manifest *manifest)
{
    Flags flags = {0};
    for (size_t i = 0; i < COUNT_OF(known_flags); i++)
        if (known_flags[i].commands & command)
            vec_push(arena, &flags, known_flags[i]);
    if (manifest && command == IN_CHECK_HEADERS) {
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
        if (!starts_with(flag->name, name))
            continue;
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
    if (value && flag->shape >= TAKES_INPUT)
        vec_push(arena, &options->named_inputs, value);
    if (flag->shape == TAKES_NOTHING)
        *(bool *)field = true;
    else if (flag->shape == TAKES_VALUE || flag->shape == TAKES_INPUT)
        *(const char **)field = value;
    else if (flag->shape == TAKES_ARTIFACT)
        map_put(arena, &options->artifact_paths, flag->name, value);
    else if (value)
        vec_push(arena, (Strings *)field, value);
}

static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1];
}

bool parse_options(Arena *arena, const Strings *words, CommandSet command, const Manifest *manifest,
                   Options *options, Error *error)
{
    Flags flags = flags_of(arena, command, manifest);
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
        if (flag->shape != TAKES_NOTHING && !value && i + 1 < words->count &&
            !is_flag(words->items[i + 1]))
            value = words->items[++i];
        if ((flag->shape == TAKES_NOTHING) == (value != NULL))
            error_set(sink, value ? "--%s takes no value" : "--%s needs a value", flag->name);
        else
            store(arena, flag, value, options);
    }
    return !error_is_set(error);
}

void describe_flags(Text *text, CommandSet command, const Manifest *manifest)
{
    Flags flags = flags_of(text->arena, command, manifest);
    vec_each (flag, &flags) {
        const char *letter = flag->letter ? arena_printf(text->arena, "-%c, ", flag->letter) : "";
        const char *form = arena_printf(text->arena, "%s--%s %s", letter, flag->name, flag->value);
        text_printf(text, "  %-27s %s%s", form, flag->help,
                    is_repeatable(flag) ? " (repeatable)" : "");
        if (same_string(flag->name, "target"))
            text_printf(text, " %s", target_names(text->arena));
        text_add_char(text, '\n');
    }
}
