#include "abicheck/read/debian/symbols_file.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/lines.h"

typedef struct SymbolsReader {
    Tree *tree;
    Arena *arena;
    Map *libraries;
    ListedLibrary *library; /* that the lines are about */
    Map open_files;         /* a file that is being read is not included again */
    size_t includes;
    Error *error;
} SymbolsReader;

static bool read_file(SymbolsReader *reader, const SourceFile *file, SymbolTags tags);

static bool refuse(const SymbolsReader *reader, Location where, const char *cause)
{
    return FAIL(reader->error, "%s: not a valid Debian symbols file: %s",
                location_text(reader->arena, where), cause);
}

static const char *value_of(const char *tag, const char *name, const char *otherwise)
{
    size_t length = strlen(name);
    return starts_with(tag, name) && tag[length] == '=' ? tag + length + 1 : otherwise;
}

/* Returns what follows them, or NULL if they have no end. Tags of the user's own are allowed. */
static const char *read_tags(Arena *arena, const char *text, SymbolTags *tags)
{
    if (*text != '(')
        return text;
    size_t length = strcspn(++text, ")");
    Strings words = split_string(arena, arena_substring(arena, text, length), "|");
    vec_each (tag, &words) {
        tags->is_optional |= strcmp(*tag, "optional") == 0 || starts_with(*tag, "optional=");
        tags->is_cxx |= strcmp(*tag, "c++") == 0;
        tags->is_symver |= strcmp(*tag, "symver") == 0;
        tags->is_regex |= strcmp(*tag, "regex") == 0;
        if (strcmp(*tag, "regex") == 0)
            tags->is_regex_first = !tags->is_cxx && !tags->is_symver;
        tags->arches = value_of(*tag, "arch", tags->arches);
        tags->arch_bits = value_of(*tag, "arch-bits", tags->arch_bits);
        tags->arch_endian = value_of(*tag, "arch-endian", tags->arch_endian);
    }
    return text[length] ? text + length + 1 : NULL;
}

static bool read_symbol(SymbolsReader *reader, const char *text, ListedSymbol symbol)
{
    if (!reader->library)
        return refuse(reader, symbol.where, "a symbol comes before the line of its library");
    bool is_quoted = *text == '"' || *text == '\'';
    size_t length = is_quoted ? strcspn(text + 1, (char[]){*text, '\0'}) : strcspn(text, " \t");
    if (is_quoted && !text[1 + length])
        return refuse(reader, symbol.where, "this quoted name has no end");
    symbol.text = arena_substring(reader->arena, text + is_quoted, length);
    /* An older way to write (symver|optional). */
    if (starts_with(symbol.text, "*@")) {
        symbol.text += 2;
        symbol.tags.is_symver = symbol.tags.is_optional = true;
    }
    if (!matches_pattern(symbol.tags.is_symver || symbol.tags.is_regex ? "?*" : "?*@?*",
                         symbol.text))
        return refuse(reader, symbol.where, "a symbol is written NAME@VERSION, or NAME@Base");
    vec_push(reader->arena, &reader->library->symbols, symbol);
    return true;
}

static bool read_include(SymbolsReader *reader, const char *line, Location where, SymbolTags tags)
{
    Arena *arena = reader->arena;
    const char *name = strchr(line, '"') + 1;
    name = arena_substring(arena, name, strcspn(name, "\""));
    if (++reader->includes > LIMIT_INCLUDE_DEPTH)
        return refuse(
            reader, where,
            arena_printf(arena, "it has more than the limit of %d includes", LIMIT_INCLUDE_DEPTH));
    const SourceFile *file = tree_read(
        reader->tree, path_join(arena, path_parent(arena, where.file->path), name), reader->error);
    return file && read_file(reader, file, tags);
}

static bool read_library(SymbolsReader *reader, const char *line, Location where)
{
    size_t length = strcspn(line, " \t");
    const char *soname = arena_substring(reader->arena, line, length);
    if (strchr(soname, '@'))
        return refuse(reader, where, "a symbol's line must start with a space");
    if (!line[length])
        return refuse(reader, where, "a library's line is its SONAME and a package");
    MapEntry *entry = map_entry(reader->arena, reader->libraries, soname);
    if (!entry->value)
        entry->value = NEW(reader->arena, ListedLibrary);
    reader->library = entry->value;
    reader->library->soname = soname;
    return true;
}

/* A `#MISSING` line, of a symbol that is known to be gone, passes as a comment. `|` and `*` lines
 * are about packages. */
static bool read_line(SymbolsReader *reader, const char *line, Location where, SymbolTags tags)
{
    const char *text = read_tags(reader->arena, line + strspn(line, " \t"), &tags);
    if (!text)
        return refuse(reader, where, "these tags have no end");
    if (matches_pattern("#include[ \t]*\"?*\"*", text))
        return read_include(reader, text, where, tags);
    if (!*text || *text == '#' || *line == '|' || *line == '*')
        return true;
    if (is_blank(*line))
        return read_symbol(reader, text, (ListedSymbol){.tags = tags, .where = where});
    return read_library(reader, line, where);
}

static bool read_file(SymbolsReader *reader, const SourceFile *file, SymbolTags tags)
{
    const char *key = file->real_path ? file->real_path : file->path;
    if (map_get(&reader->open_files, key))
        return true;
    map_put(reader->arena, &reader->open_files, key, file);
    for (Location where = {file, 1, 0}; where.offset < file->size; where.line++) {
        const char *start = file->text + where.offset;
        size_t length = strcspn(start, "\n");
        size_t kept = length;
        while (kept && is_blank(start[kept - 1]))
            kept--;
        if (!read_line(reader, arena_substring(reader->arena, start, kept), where, tags))
            return false;
        where.offset += (uint32_t)length + 1;
    }
    map_put(reader->arena, &reader->open_files, key, NULL);
    return true;
}

bool symbols_file_read(Tree *tree, const SourceFile *file, Map *libraries, Error *error)
{
    SymbolsReader reader = {
        .tree = tree, .arena = tree->arena, .libraries = libraries, .error = error};
    return read_file(&reader, file, (SymbolTags){0}) &&
           (reader.library || refuse(&reader, (Location){.file = file}, "it names no library"));
}

bool looks_like_symbols_file(const SourceFile *file)
{
    const char *name = path_name(file->path);
    if (same_string(name, "symbols") || ends_with(name, ".symbols") || strstr(name, ".symbols."))
        return true;
    Arena scratch = {0};
    const char *first = next_content_line(&scratch, &(Lines){.file = file});
    bool names_library = first && matches_pattern("lib*.so* *#MINVER#*", first);
    arena_release(&scratch);
    return names_library;
}

static bool names_target(const char *word, const Target *target)
{
    static const struct {
        const char *target, *arch, *cpu;
    } names[] = {{"x86_64", "amd64", "amd64"},
                 {"aarch64", "arm64", "arm64"},
                 {"arm", "armhf", "arm"},
                 {"ppc64le", "ppc64el", "ppc64el"}};
    const char *arch = target->name;
    const char *cpu = target->name;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (same_string(names[i].target, target->name)) {
            arch = names[i].arch;
            cpu = names[i].cpu;
        }
    }
    return has_word(" any linux-any any-any gnu-linux-any gnu-any-any ", word) ||
           same_string(starts_with(word, "linux-") ? word + strlen("linux-") : word, arch) ||
           (starts_with(word, "any-") && same_string(word + strlen("any-"), cpu));
}

/* The first word that names the target decides. Otherwise a list of exceptions admits it. */
static bool admits_target(Arena *arena, const char *arches, const Target *target)
{
    Strings words = split_string(arena, arches, " \t,");
    bool has_exception = false;
    vec_each (word, &words) {
        bool is_exception = **word == '!';
        if (names_target(*word + is_exception, target))
            return !is_exception;
        has_exception |= is_exception;
    }
    return has_exception;
}

bool is_listed_for(Arena *arena, const SymbolTags *tags, const Target *target)
{
    const char *bits = target->processor->pointer_size == 8 ? "64" : "32";
    const char *endian = target->processor->big_endian ? "big" : "little";
    return (!tags->arches || admits_target(arena, tags->arches, target)) &&
           (!tags->arch_bits || same_string(tags->arch_bits, bits)) &&
           (!tags->arch_endian || same_string(tags->arch_endian, endian));
}
