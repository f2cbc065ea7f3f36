#include "abicheck/read/snapshot/snapshot.h"

#include "reader.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/lines.h"

#include <errno.h>

static const char magic[] = "abicheck-snapshot";

TypeId malformed(SnapshotReader *reader, const Line *line, const char *cause)
{
    if (!error_is_set(reader->error))
        error_set(reader->error, "%s: not a valid snapshot: %s",
                  location_text(reader->arena, line->where), cause);
    return NO_TYPE;
}

static const char *word_at(const Line *line, size_t index)
{
    return index < line->words.count ? line->words.items[index] : "";
}

static size_t first_attribute(const Line *line)
{
    return line->is_member ? 1 : 2;
}

/* "" for a plain flag, NULL if absent. */
static const char *attribute(const Line *line, const char *name)
{
    size_t length = strlen(name);
    for (size_t i = first_attribute(line); i < line->words.count; i++) {
        const char *word = line->words.items[i];
        if (starts_with(word, name) && (!word[length] || word[length] == '='))
            return word + length + (word[length] == '=');
    }
    return NULL;
}

static bool flag(const Line *line, const char *name)
{
    return attribute(line, name) != NULL;
}

static void allow_only(SnapshotReader *reader, const Line *line, const char *names)
{
    for (size_t i = first_attribute(line); i < line->words.count; i++) {
        const char *word = line->words.items[i];
        if (!has_word(names, arena_substring(reader->arena, word, strcspn(word, "="))))
            malformed(reader, line,
                      arena_printf(reader->arena, "`%.60s` does not belong here", word));
    }
}

static uint64_t parse_number(SnapshotReader *reader, const Line *line, const char *text,
                             uint64_t largest)
{
    char *end = NULL;
    errno = 0;
    uint64_t value = text[0] == '-' ? (uint64_t)strtoll(text, &end, 10) : strtoull(text, &end, 10);
    if (errno || end == text || *end || value > largest)
        return malformed(
            reader, line,
            arena_printf(reader->arena, "`%.60s` is not a number that fits here", text));
    return value;
}

static uint64_t number(SnapshotReader *reader, const Line *line, const char *name, uint64_t largest)
{
    const char *text = attribute(line, name);
    return text ? parse_number(reader, line, text, largest) : 0;
}

static const char *plain_name(const SnapshotReader *reader, const char *word)
{
    return word[0] == '{' || word[0] == '-'
               ? NULL
               : unescaped_word(reader->arena, word, strcspn(word, "~"));
}

static Type described_type(SnapshotReader *reader, const Line *line, TypeKind kind)
{
    bool is_complete = kind != TYPE_TYPEDEF && !flag(line, "opaque");
    allow_only(reader, line,
               " size align align-stated align-inferred opaque undetermined foreign beta ");
    if (is_complete && !flag(line, "size") && !flag(line, "undetermined"))
        malformed(reader, line, "`size` is missing");
    return (Type){.kind = (uint8_t)kind,
                  .name = plain_name(reader, word_at(line, 1)),
                  .where = line->where,
                  .size = number(reader, line, "size", INT64_MAX),
                  .align = (uint32_t)number(reader, line, "align", INT32_MAX),
                  .is_complete = is_complete,
                  .layout_undetermined = flag(line, "undetermined"),
                  .align_stated = flag(line, "align-stated"),
                  .align_inferred = flag(line, "align-inferred"),
                  .is_passed_by_address = strstr(word_at(line, 1), SUFFIX_BY_ADDRESS) != NULL,
                  .is_public =
                      reader->abi->has_headers && !flag(line, "foreign") && !flag(line, "opaque"),
                  .is_beta = flag(line, "beta")};
}

TypeId defined_type(SnapshotReader *reader, Line *line)
{
    if (line->type)
        return line->type;
    if (line->is_building || reader->depth > 4 * LIMIT_TYPE_DEPTH)
        return malformed(reader, line,
                         "this typedef refers to itself, or nests deeper than the limit");
    line->is_building = true;
    reader->depth++;
    Type type = described_type(reader, line, TYPE_TYPEDEF);
    type.target = read_spelled_type(reader, line);
    reader->depth--;
    if (!type.name)
        return malformed(reader, line, "a typedef needs a name");
    return line->type = type_add(reader->abi->types, &type);
}

static Member read_member(SnapshotReader *reader, const Line *line, Type *owner)
{
    allow_only(reader, line,
               owner->kind == TYPE_ENUM ? " conditional beta "
                                        : " offset bit width conditional beta ");
    Member member = {.name = plain_name(reader, word_at(line, 0)),
                     .where = line->where,
                     .is_byte_swapped = ends_with(word_at(line, 0), SUFFIX_BYTE_SWAPPED),
                     .is_conditional = flag(line, "conditional"),
                     .is_beta = owner->is_beta || flag(line, "beta")};
    if (owner->kind != TYPE_ENUM) {
        member.bit_offset =
            number(reader, line, "offset", UINT64_MAX / 8) * 8 + number(reader, line, "bit", 7);
        member.bit_width = (uint16_t)number(reader, line, "width", UINT16_MAX);
        member.type = read_spelled_type(reader, line);
    } else if (!member.name || !line->rest) {
        member.name = "";
        malformed(reader, line, "an enumerator needs a name and a value");
    } else if (!(member.value_undetermined = same_string(line->rest, "?"))) {
        member.value = (int64_t)parse_number(reader, line, line->rest, UINT64_MAX);
        owner->is_signed |= line->rest[0] == '-';
    }
    return member;
}

/* Returns the last of its lines. */
static Line *read_members(SnapshotReader *reader, Line *line)
{
    TypeGraph *graph = reader->abi->types;
    Type *type = type_at(graph, line->type);
    Members members = {0};
    while (line < vec_last(&reader->lines) && line[1].is_member)
        vec_push(reader->arena, &members, read_member(reader, ++line, type));
    type->members = members.items;
    type->member_count = (uint32_t)members.count;
    if (type->kind == TYPE_ENUM)
        type->align = type_at(graph, type_integer(graph, type->size, true))->align;
    return line;
}

static void read_entry(SnapshotReader *reader, const Line *line, SymbolKind kind)
{
    Abi *abi = reader->abi;
    const char *word = word_at(line, 1);
    const char *at = strchr(word, '@');
    const char *version = at ? at + strspn(at, "@") : NULL;
    allow_only(
        reader, line,
        " size oldest weak ifunc read-only protected undeclared conditional beta undetermined ");
    Entry entry = {
        .symbol = {.name = unescaped_word(reader->arena, word, strcspn(word, "@")),
                   .version =
                       version ? unescaped_word(reader->arena, version, strlen(version)) : NULL,
                   .size = number(reader, line, "size", UINT64_MAX),
                   .kind = kind,
                   .is_default = !at || at[1] == '@',
                   .is_oldest_version = flag(line, "oldest"),
                   .is_weak = flag(line, "weak"),
                   .is_indirect = flag(line, "ifunc"),
                   .is_read_only = flag(line, "read-only"),
                   .is_protected = flag(line, "protected")},
        .type = line->rest ? read_spelled_type(reader, line) : NO_TYPE,
        .where = line->where,
        .is_declared = abi->has_headers && !flag(line, "undeclared"),
        .is_conditional = flag(line, "conditional"),
        .is_beta = flag(line, "beta")};
    const char *gap = attribute(line, "undetermined");
    while (gap && entry.gap < GAP_NOT_ASKED && !same_string(gap, gap_keyword(entry.gap)))
        entry.gap++;
    if (!entry.type && (!entry.gap || entry.gap == GAP_NOT_ASKED))
        entry.gap = is_mangled(entry.symbol.name) ? GAP_NOT_ASKED : GAP_NOT_DESCRIBED;
    vec_push(reader->arena, &abi->entries, entry);
}

static Line *read_line(SnapshotReader *reader, Line *line)
{
    Abi *abi = reader->abi;
    const char *keyword = line->is_member ? "" : word_at(line, 0);
    const char *name = unescaped_word(reader->arena, word_at(line, 1), strlen(word_at(line, 1)));
    for (SymbolKind kind = SYMBOL_FUNCTION; kind <= SYMBOL_UNTYPED; kind++) {
        if (same_string(keyword, symbol_keyword(kind)) && line->words.count > 1) {
            read_entry(reader, line, kind);
            return line;
        }
    }
    if (has_word(" struct union enum ", keyword))
        return read_members(reader, line);
    if (same_string(keyword, "typedef")) {
        defined_type(reader, line);
    } else if (same_string(keyword, "soname")) {
        abi->soname = name;
    } else if (same_string(keyword, "missing-include")) {
        vec_push(reader->arena, &abi->missing_includes, name);
    } else if (same_string(keyword, "constant") && line->rest) {
        allow_only(reader, line, " beta ");
        vec_push(reader->arena, &abi->constants,
                 (Constant){.name = name,
                            .value = same_string(line->rest, "?") ? NULL : line->rest,
                            .where = line->where,
                            .is_beta = flag(line, "beta")});
    } else {
        malformed(reader, line, "this line is of no known kind");
    }
    return line;
}

static void split_lines(SnapshotReader *reader, const SourceFile *file)
{
    Lines lines = {.file = file};
    for (char *text; (text = next_content_line(reader->arena, &lines));) {
        Line line = {.where = {file, lines.number, lines.offset},
                     .is_member = lines.offset && strchr(" \t", file->text[lines.offset - 1])};
        char *colon = strchr(text, ':');
        char *equals = strstr(text, " = ");
        char *end = equals && (!colon || equals < colon) ? equals : colon;
        if (end) {
            line.rest = end + (end == equals ? 3 : 1);
            line.rest += strspn(line.rest, " \t");
            *end = '\0';
        }
        line.words = split_string(reader->arena, text, " \t");
        vec_push(reader->arena, &reader->lines, line);
    }
}

static void declare_types(SnapshotReader *reader)
{
    vec_each (line, &reader->lines) {
        const char *keyword = word_at(line, 0);
        if (line->is_member || !has_word(" struct union enum typedef ", keyword))
            continue;
        if (!map_add(reader->arena, &reader->definitions,
                     arena_printf(reader->arena, "%s %s", keyword, word_at(line, 1)), line))
            malformed(reader, line, "this type is defined twice");
        if (same_string(keyword, "typedef"))
            continue;
        TypeKind kind = TYPE_STRUCT;
        if (same_string(keyword, "union"))
            kind = TYPE_UNION;
        else if (same_string(keyword, "enum"))
            kind = TYPE_ENUM;
        Type type = described_type(reader, line, kind);
        line->type = type_add(reader->abi->types, &type);
    }
}

enum { PREAMBLE_LINES = 3 };

static bool read_preamble(SnapshotReader *reader, const SourceFile *file)
{
    const Line *lines = reader->lines.items;
    if (!reader->lines.count || !same_string(word_at(lines, 0), magic))
        return FAIL(reader->error, "%s: not a snapshot: it does not start with `%s`", file->path,
                    magic);
    if (strtoul(word_at(lines, 1), NULL, 10) != SNAPSHOT_VERSION)
        return FAIL(reader->error,
                    "%s:%u: this is snapshot version %.20s, and this abicheck reads version %d",
                    file->path, lines->where.line, word_at(lines, 1), SNAPSHOT_VERSION);
    if (reader->lines.count <= PREAMBLE_LINES ||
        !same_string(word_at(vec_last(&reader->lines), 0), "end") ||
        vec_last(&reader->lines)->words.count > 1 || vec_last(&reader->lines)->is_member)
        return FAIL(reader->error,
                    "%s: the snapshot is cut short (truncated): its last line is not `end`",
                    file->path);
    const Target *target =
        same_string(word_at(&lines[1], 0), "target") ? target_named(word_at(&lines[1], 1)) : NULL;
    Abi *abi = reader->abi;
    abi->has_library = strings_contain(&lines[2].words, "library");
    abi->has_headers = strings_contain(&lines[2].words, "headers");
    abi->offers_cxx = !abi->has_headers || strings_contain(&lines[2].words, "c++");
    if (!target)
        return malformed(reader, &lines[1], "a known `target` is expected here");
    if (!same_string(word_at(&lines[2], 0), "evidence") || (!abi->has_library && !abi->has_headers))
        return malformed(reader, &lines[2], "`evidence` is expected here");
    abi->types = type_graph_new(reader->arena, target);
    return true;
}

/* A snapshot does not say which records came from debug info, only which symbols did. */
static void mark_compiled(const Abi *abi)
{
    bool has_debug_info = false;
    vec_each (entry, &abi->entries)
        has_debug_info |= abi->has_library && !entry->gap;
    vec_each (type, &abi->types->nodes)
        (*type)->is_compiled = has_debug_info && type_is_record(*type);
}

bool looks_like_snapshot(const SourceFile *file)
{
    Arena scratch = {0};
    const char *first = next_content_line(&scratch, &(Lines){.file = file});
    bool is_snapshot = first && starts_with(first, magic);
    arena_release(&scratch);
    return is_snapshot;
}

Abi *snapshot_read(Arena *arena, const SourceFile *file, Error *error)
{
    SnapshotReader reader = {.arena = arena, .abi = NEW(arena, Abi), .error = error};
    reader.abi->file = file;
    reader.abi->soname = "";
    split_lines(&reader, file);
    if (!read_preamble(&reader, file))
        return NULL;
    declare_types(&reader);
    for (Line *line = reader.lines.items + PREAMBLE_LINES;
         line < vec_last(&reader.lines) && !error_is_set(error); line++)
        line = read_line(&reader, line);
    mark_compiled(reader.abi);
    abi_sort(reader.abi);
    return error_is_set(error) ? NULL : reader.abi;
}
