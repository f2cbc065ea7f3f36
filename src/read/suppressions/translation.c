/* A rule applies where all its properties hold, so leaving one out would widen it. Each translator
 * therefore lists the properties that it takes into account, and a rule with any other is left.
 * Each returns why it left the rule, or NULL. */
#include "abicheck/read/suppressions/translation.h"

#include "abicheck/base/regex_patterns.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/read/yaml/document.h"

#include <string.h>

typedef struct Translator {
    Arena *arena;
    Translation result;
    const Suppression *rule;
    Map versions[2]; /* patterns that are suppressed for functions, and for variables */
} Translator;

static const char *unknown_property(const Translator *translator, const char *known)
{
    const Suppression *rule = translator->rule;
    vec_each (property, &rule->properties) {
        if (!has_word(known, property->name) && !has_word(" label drop ", property->name))
            return arena_printf(translator->arena, "a manifest cannot depend on `%s`",
                                property->name);
        if (property_of(rule, property->name) != property->value)
            return arena_printf(translator->arena, "it has `%s` twice", property->name);
    }
    return NULL;
}

static bool is_plain_name(const char *name)
{
    size_t length = 0;
    while (is_word_char(name[length]) || (name[length] && strchr(".$:", name[length])))
        length++;
    return length && !name[length];
}

/* A manifest is UTF-8. */
static const char *with_valid_characters(Arena *arena, const char *text)
{
    char *valid = arena_string(arena, text);
    for (char *at = valid; *at; at += utf8_length(at))
        if (!utf8_length(at))
            *at = '?';
    return valid;
}

static const char *add_patterns(const Translator *translator, const char *property,
                                const char *value, Strings *patterns)
{
    Arena *arena = translator->arena;
    if (!ends_with(property, "_regexp")) {
        vec_push(arena, patterns, value);
        return is_plain_name(value) ? NULL : arena_printf(arena, "`%s` is no plain name", value);
    }
    if (!same_string(with_valid_characters(arena, value), value))
        return "it is not UTF-8 text";
    /* A comma makes the value a list, which libabigail then does not read. */
    Strings more = *value && !strchr(value, ',') ? patterns_of_regex(arena, value) : (Strings){0};
    vec_append(arena, patterns, &more);
    return more.count ? NULL : arena_printf(arena, "no pattern matches just what `%s` does", value);
}

/* From the one of the properties in `choosers` that the rule has, if any. */
static const char *chosen_patterns(const Translator *translator, const char *choosers,
                                   Strings *patterns)
{
    vec_each (property, &translator->rule->properties) {
        if (!has_word(choosers, property->name))
            continue;
        const char *fault =
            patterns->count ? "it chooses by two properties at once"
                            : add_patterns(translator, property->name, property->value, patterns);
        if (fault)
            return fault;
    }
    return NULL;
}

/* `more` is further keys, each with a comma after it. */
static void add_waiver(Translator *translator, const char *rule, const char *kind, const char *name,
                       const char *more)
{
    Arena *arena = translator->arena;
    Location where = translator->rule->where;
    const char *reason = property_of(translator->rule, "label");
    if (!reason || !*reason)
        reason = arena_printf(arena, "From %s:%u.", path_name(where.file->path), where.line);
    map_add(arena, &translator->result.waivers,
            arena_printf(arena, "{rule: %s, kind: %s, name: %s, %sreason: %s}", rule, kind,
                         yaml_quoted(arena, name), more,
                         yaml_quoted(arena, with_valid_characters(arena, reason))),
            NULL);
}

static bool is_for_variables(const Suppression *rule)
{
    return same_string(rule->section, "suppress_variable");
}

static bool is_for_symbols(const Suppression *rule)
{
    return is_for_variables(rule) || same_string(rule->section, "suppress_function");
}

static bool chooses_version(const Suppression *rule)
{
    return property_of(rule, "symbol_version") || property_of(rule, "symbol_version_regexp");
}

static const char *suppressed_versions(const Translator *translator, Strings *versions)
{
    const char *change = property_of(translator->rule, "change_kind");
    const char *fault =
        unknown_property(translator, " symbol_version symbol_version_regexp change_kind ");
    if (fault || (change && !same_string(change, "all")))
        return "a version can only be private as a whole, whatever the name or the change";
    return chosen_patterns(translator, " symbol_version symbol_version_regexp ", versions);
}

static const char *translate_version(Translator *translator)
{
    Strings versions = {0};
    const char *fault = suppressed_versions(translator, &versions);
    if (fault)
        return fault;
    bool of_variables = is_for_variables(translator->rule);
    vec_each (version, &versions)
        if (!map_has(&translator->versions[!of_variables], *version))
            return arena_printf(translator->arena,
                                "private_versions would cover the version's %s too",
                                of_variables ? "functions" : "variables");
    vec_each (version, &versions)
        map_add(translator->arena, &translator->result.conventions[CONVENTION_PRIVATE_VERSIONS],
                *version, NULL);
    return NULL;
}

/*
 * A waiver with a `kind` matches a mangled name only by a pattern that starts as one does. So
 * `*detail*` gets the twin `_Z*detail*`.
 */
static void add_mangled_patterns(Arena *arena, Strings *patterns)
{
    for (size_t i = 0, count = patterns->count; i < count; i++) {
        const char *pattern = patterns->items[i];
        if (pattern[0] != '*')
            continue;
        vec_push(arena, patterns, arena_concat(arena, "_Z", pattern));
        if (is_mangled(pattern + 1))
            vec_push(arena, patterns, pattern + 1);
        else if (pattern[1] == 'Z')
            vec_push(arena, patterns, arena_concat(arena, "_", pattern + 1));
    }
}

static const char *translate_symbol(Translator *translator)
{
    Arena *arena = translator->arena;
    const Suppression *rule = translator->rule;
    Strings names = {0};
    const char *fault = unknown_property(
        translator, " name name_regexp symbol_name symbol_name_regexp change_kind ");
    if (fault || (fault = chosen_patterns(
                      translator, " name name_regexp symbol_name symbol_name_regexp ", &names)))
        return fault;
    if (!names.count)
        return "it names nothing";
    bool is_by_symbol = property_of(rule, "symbol_name") || property_of(rule, "symbol_name_regexp");
    vec_each (name, &names) {
        if (strpbrk(*name, ":<") || (!is_by_symbol && is_mangled(*name)))
            return "a C++ symbol can only be chosen by its mangled `symbol_name`";
        if (strpbrk(*name, " (@"))
            return "it can match nothing, since a name has no blank, parameter or version";
    }
    if (is_by_symbol)
        add_mangled_patterns(arena, &names);

    const char *kind = is_for_variables(rule) ? "variable" : "function";
    const char *change = property_of(rule, "change_kind");
    Strings rules = {0};
    if (!change || same_string(change, "all"))
        rules = split_string(arena, "abi-*", " ");
    else if (same_string(change, arena_printf(arena, "deleted-%s", kind)))
        rules = split_string(arena, "abi-symbol-lost", " ");
    else if (same_string(change, arena_printf(arena, "%s-subtype-change", kind)))
        rules = split_string(arena, "abi-type abi-layout abi-constant", " ");
    else if (same_string(change, arena_printf(arena, "added-%s", kind)))
        return "it is not needed, since an addition never fails";
    else
        return arena_printf(arena, "`%s` is not a change_kind of a %s", change, kind);
    vec_each (name, &names)
        vec_each (id, &rules)
            add_waiver(translator, *id, kind, *name, "");
    return NULL;
}

static const char *translate_enumerators(Translator *translator, const Strings *titles)
{
    Arena *arena = translator->arena;
    Strings members = {0};
    if (property_of(translator->rule, "changed_enumerators") &&
        property_of(translator->rule, "changed_enumerators_regexp"))
        return "it chooses by two properties at once";
    vec_each (property, &translator->rule->properties) {
        if (!starts_with(property->name, "changed_enumerators"))
            continue;
        Strings words = split_string(arena, property->value, ", ");
        vec_each (word, &words) {
            const char *fault = add_patterns(translator, property->name, *word, &members);
            if (fault)
                return fault;
        }
    }
    vec_each (title, titles)
        vec_each (member, &members)
            add_waiver(
                translator, "abi-*", "type", *title,
                arena_printf(arena, "member: %s, change: value, ", yaml_quoted(arena, *member)));
    return members.count ? NULL : "it names no enumerator";
}

static const char *translate_insertion(Translator *translator, const Strings *names)
{
    const Suppression *rule = translator->rule;
    const char *at = property_of(rule, "has_data_member_inserted_at");
    const char *range = property_of(rule, "has_data_member_inserted_between");
    const char *may_grow = property_of(rule, "has_size_change");
    if ((at && !same_string(at, "end")) || (range && !matches_pattern("{offset_*(*),end*}", range)))
        return "a manifest can allow new members only at the end; one that takes reserved space "
               "needs no rule";
    if (!may_grow || !has_word(" yes true ", may_grow))
        return "grows_at_end lets the size change, which it allows only with has_size_change = yes";
    /* A convention goes by any name of a type, whatever its kind. */
    if (property_of(rule, "type_kind") && !property_of(rule, "name"))
        return "grows_at_end cannot depend on `type_kind`";
    vec_each (name, names)
        map_add(translator->arena, &translator->result.conventions[CONVENTION_GROWS_AT_END], *name,
                NULL);
    return NULL;
}

static const char *translate_type(Translator *translator)
{
    Arena *arena = translator->arena;
    const Suppression *rule = translator->rule;
    bool is_insertion = property_of(rule, "has_data_member_inserted_at") ||
                        property_of(rule, "has_data_member_inserted_between");
    Strings names = {0};
    const char *fault = unknown_property(
        translator, is_insertion ? " name name_regexp type_kind has_size_change "
                                   "has_data_member_inserted_at has_data_member_inserted_between "
                                 : " name name_regexp type_kind changed_enumerators "
                                   "changed_enumerators_regexp ");
    if (fault || (fault = chosen_patterns(translator, " name name_regexp ", &names)))
        return fault;
    const char *kind = property_of(rule, "type_kind");
    if (kind && !has_word(is_insertion ? " struct class " : " struct class union enum ", kind))
        return arena_printf(arena, "a manifest cannot depend on `type_kind = %s`", kind);
    if (!names.count && !kind)
        return "it names nothing";
    for (size_t i = 0; i < names.count; i++)
        if (strchr(names.items[i], ' ') && !strchr(names.items[i], '<'))
            return "it can match nothing, since a type's name has no blank";
    if (!names.count)
        vec_push(arena, &names, "*");
    if (is_insertion)
        return translate_insertion(translator, &names);
    if (kind)
        vec_each (name, &names)
            *name =
                arena_printf(arena, "%s %s", same_string(kind, "class") ? "struct" : kind, *name);
    if (property_of(rule, "changed_enumerators") || property_of(rule, "changed_enumerators_regexp"))
        return same_string(kind, "enum") ? translate_enumerators(translator, &names)
                                         : "changed_enumerators needs type_kind = enum";
    vec_each (name, &names)
        add_waiver(translator, "abi-*", "type", *name, "");
    return NULL;
}

static const char *translate(Translator *translator)
{
    const Suppression *rule = translator->rule;
    if (is_for_symbols(rule))
        return chooses_version(rule) ? translate_version(translator) : translate_symbol(translator);
    if (same_string(rule->section, "suppress_type"))
        return translate_type(translator);
    return "a manifest has nothing like this section";
}

Translation translate_suppressions(Arena *arena, const Suppressions *rules)
{
    Translator translator = {.arena = arena};
    bool has_exceptions = false;
    vec_each (rule, rules) {
        Strings versions = {0};
        translator.rule = rule;
        has_exceptions |= same_string(rule->section, "allow_type");
        if (is_for_symbols(rule) && !suppressed_versions(&translator, &versions))
            vec_each (version, &versions)
                map_add(arena, &translator.versions[is_for_variables(rule)], *version, NULL);
    }
    vec_each (rule, rules) {
        translator.rule = rule;
        const char *cause = has_exceptions && starts_with(rule->section, "suppress_")
                                ? "an [allow_type] section makes exceptions to it"
                                : translate(&translator);
        if (cause)
            vec_push(arena, &translator.result.left, (LeftRule){rule, cause});
    }
    return translator.result;
}

const char *suppression_text(Arena *arena, const Suppression *rule)
{
    Text text = {.arena = arena};
    text_printf(&text, "[%s]", rule->section);
    const char *separator = " ";
    vec_each (property, &rule->properties) {
        if (same_string(property->name, "label"))
            continue;
        text_printf(&text, "%s%s = %s", separator, property->name, property->value);
        separator = "; ";
    }
    return text_string(&text);
}

void write_translation(Text *text, const Translation *translation)
{
    text_printf(text, "version: %d\n", MANIFEST_VERSION);
    const char *heading = "conventions:\n";
    for (Convention convention = 0; convention < CONVENTION_COUNT; convention++) {
        if (!translation->conventions[convention].entries.count)
            continue;
        text_printf(text, "%s  %s:\n", heading, convention_key(convention));
        heading = "";
        map_each (pattern, &translation->conventions[convention])
            text_printf(text, "    - %s\n", yaml_quoted(text->arena, pattern->key));
    }
    text_add(text, translation->waivers.entries.count ? "waivers:\n" : "");
    map_each (waiver, &translation->waivers)
        text_printf(text, "  - %s\n", waiver->key);
}
