/*
 * A snapshot has a view for each slice and language, and each view is read on its own. A first pass
 * gives every struct, union and enum its node, so that types may refer to each other in any order.
 * The second reads the lines from top to bottom, and builds each typedef when it is first named.
 */
#include "names.h"
#include "reader.h"
#include "words.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/lines.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/symbol_names.h"
#include "abicheck/read/snapshot/snapshot.h"

#include <stdlib.h>
#include <string.h>

static const char magic[] = "abicheck-snapshot";

static Type described_type(SnapshotReader *reader, const Line *line, TypeKind kind)
{
    bool is_complete = kind != TYPE_TYPEDEF && !flag(line, "opaque");
    allow_only(reader, line,
               " size align align-stated align-inferred opaque undetermined foreign beta "
               " deprecated by-address made-inline final uncopyable scoped template private "
               " instantiated ");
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
                  .is_passed_by_address = flag(line, "by-address"),
                  .is_made_inline = flag(line, "made-inline"),
                  .is_final = flag(line, "final"),
                  .is_uncopyable = flag(line, "uncopyable"),
                  .is_private = flag(line, "private"),
                  .is_template = flag(line, "template"),
                  .is_instantiated = flag(line, "instantiated"),
                  .is_scoped = flag(line, "scoped"),
                  .is_deprecated = flag(line, "deprecated"),
                  .header = line->header,
                  .visibility = public_if(reader->abi->has_headers && !flag(line, "foreign") &&
                                          !flag(line, "opaque")),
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

static void read_class_marks(SnapshotReader *reader, const Line *line, Member *member)
{
    const char *symbol = attribute(line, "symbol");
    member->kind = chosen_word(line, member_words);
    member->access = chosen_word(line, access_words);
    member->is_pure = flag(line, "pure");
    member->is_final = flag(line, "final");
    member->is_override = flag(line, "override");
    member->is_for_lvalues = flag(line, "lvalue");
    member->is_for_rvalues = flag(line, "rvalue");
    member->is_inner = flag(line, "inner");
    if (member_has_symbol(member))
        member->symbol = symbol ? plain_word(reader, symbol) : NULL;
    if (member->kind == MEMBER_VIRTUAL_FUNCTION)
        member->slot = flag(line, "slot") ? (uint32_t)number(reader, line, "slot", INT32_MAX)
                                          : SLOT_UNDETERMINED;
}

static Member read_member(SnapshotReader *reader, const Line *line, Type *owner)
{
    allow_only(reader, line,
               owner->kind == TYPE_ENUM
                   ? " conditional beta counts-beta deprecated "
                   : " offset bit width conditional beta deprecated byte-swapped base virtual-base "
                     "template-argument virtual method static slot symbol protected private pure "
                     "final override lvalue rvalue inner ");
    Member member = {.name = plain_name(reader, word_at(line, 0)),
                     .where = line->where,
                     .is_byte_swapped = flag(line, "byte-swapped"),
                     .byte_order_undetermined = !abi_knows(reader->abi, FACT_STORAGE),
                     .is_deprecated = flag(line, "deprecated"),
                     .is_conditional = flag(line, "conditional"),
                     .counts_beta = flag(line, "counts-beta"),
                     .is_beta = owner->is_beta || flag(line, "beta")};
    if (owner->kind != TYPE_ENUM) {
        member.bit_offset =
            number(reader, line, "offset", UINT64_MAX / 8) * 8 + number(reader, line, "bit", 7);
        member.bit_width = (uint16_t)number(reader, line, "width", UINT16_MAX);
        member.type = read_spelled_type(reader, line);
        read_class_marks(reader, line, &member);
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

static Offer read_offer(SnapshotReader *reader, const Line *line)
{
    const char *word = attribute(line, "offer");
    for (Offer offer = OFFER_PUBLIC; word && offer < OFFER_COUNT; offer++)
        if (same_string(word, offer_words[offer]))
            return offer;
    if (word)
        malformed(reader, line, "`offer` has an unknown value");
    return OFFER_UNKNOWN;
}

#define CALL_WORDS "takes converts for-derived noexcept "

static Calls read_calls(SnapshotReader *reader, const Line *line)
{
    Calls calls = {0, flag(line, "converts"), flag(line, "for-derived"), flag(line, "noexcept")};
    const char *list = attribute(line, "takes");
    Strings counts = list ? split_string(reader->arena, list, ",") : (Strings){0};
    vec_each (count, &counts)
        calls.counts |= 1U << parse_number(reader, line, *count, MOST_COUNTED_ARGUMENTS);
    return calls;
}

static unsigned read_bits(const Line *line, const char *const *words)
{
    unsigned bits = 0;
    for (unsigned bit = 0; words[bit]; bit++)
        bits |= (unsigned)strings_contain(&line->words, words[bit]) << bit;
    return bits;
}

static void read_entry(SnapshotReader *reader, const Line *line, SymbolKind kind)
{
    Abi *abi = reader->abi;
    const char *word = word_at(line, 1);
    const char *at = strchr(word, '@');
    const char *signature = attribute(line, "declared-as");
    const char *version = at ? at + strspn(at, "@") : NULL;
    allow_only(
        reader, line,
        " size oldest weak ifunc read-only protected undeclared conditional beta undetermined "
        " offer declared-as align built-align deprecated called "
        "starts-constant bound-inside " CALL_WORDS);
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
        .offer = read_offer(reader, line),
        .calls = read_calls(reader, line),
        .is_called = flag(line, "called") || !abi_knows(abi, FACT_CXX_DETAILS),
        .is_bound_inside = flag(line, "bound-inside"),
        .starts_constant = flag(line, "starts-constant"),
        .signature = signature ? plain_word(reader, signature) : NULL,
        .is_declared = abi->has_headers && !flag(line, "undeclared"),
        .is_conditional = flag(line, "conditional"),
        .is_deprecated = flag(line, "deprecated"),
        .align = (uint32_t)number(reader, line, "align", INT32_MAX),
        .built_align = (uint32_t)number(reader, line, "built-align", INT32_MAX),
        .is_beta = flag(line, "beta")};
    /* Snapshots from earlier releases of abicheck list some names that the toolchain made up. */
    if (is_toolchain_name(entry.symbol.name) && !entry.is_declared)
        return;
    undecorate(reader->arena, abi->types->target, &entry.symbol);
    ExtraLines slots = details_of(reader, line, "slot");
    vec_each (words, &slots) {
        const char *target = words->count ? plain_name(reader, words->items[0]) : NULL;
        vec_push(reader->arena, &entry.slots, target ? target : "");
    }
    const char *gap = attribute(line, "undetermined");
    while (gap && entry.gap < GAP_NOT_ASKED && !same_string(gap, gap_keyword(entry.gap)))
        entry.gap++;
    if (!entry.type && (!entry.gap || entry.gap == GAP_NOT_ASKED))
        entry.gap = is_mangled(entry.symbol.name) ? GAP_NOT_ASKED : GAP_NOT_DESCRIBED;
    vec_push(reader->arena, &abi->entries, entry);
}

static Strings read_uses(const SnapshotReader *reader, const Line *line)
{
    ExtraLines uses = details_of(reader, line, "uses");
    return uses.count ? plain_words(reader, uses.items, 0) : (Strings){0};
}

static const char *determined_rest(const Line *line)
{
    return same_string(line->rest, "?") ? NULL : line->rest;
}

static void read_constant(SnapshotReader *reader, const Line *line, const char *name)
{
    Constants *constants = &reader->abi->constants;
    bool follows = line->header && constants->count && vec_last(constants)->header == line->header;
    allow_only(reader, line, " beta private ");
    vec_push(reader->arena, constants,
             (Constant){.name = name,
                        .value = determined_rest(line),
                        .is_private = flag(line, "private"),
                        .where = line->where,
                        .is_beta = flag(line, "beta"),
                        .header = line->header,
                        .order = follows ? vec_last(constants)->order + 1 : 0,
                        .uses = read_uses(reader, line)});
}

static void read_inline_code(SnapshotReader *reader, const Line *line, const char *name)
{
    allow_only(reader, line,
               " function function-macro object-macro value conditional private beta "
               "deprecated " CALL_WORDS);
    vec_push(reader->arena, &reader->abi->inline_code,
             (InlineCode){.name = name,
                          .digest = determined_rest(line),
                          .header = line->header,
                          .uses = read_uses(reader, line),
                          .where = line->where,
                          .kind = chosen_word(line, inline_words),
                          .calls = read_calls(reader, line),
                          .is_private = flag(line, "private"),
                          .is_beta = flag(line, "beta"),
                          .is_conditional = flag(line, "conditional"),
                          .is_deprecated = flag(line, "deprecated")});
}

static void read_digest(SnapshotReader *reader, const Line *line, const char *name)
{
    allow_only(reader, line, " text symbol type constant branch value beta ");
    const char *value = attribute(line, "value");
    if (!value || !value[0] || value[strspn(value, "0123456789abcdef")])
        malformed(reader, line, "a digest needs a hexadecimal `value`");
    vec_push(reader->arena, &reader->abi->digests,
             (Digest){chosen_word(line, digest_words), name, value ? strtoull(value, NULL, 16) : 0,
                      plain_word(reader, line->rest), line->where, flag(line, "beta")});
}

/* Returns whether the line is one of those that add a name to a list. */
static bool read_listed_name(SnapshotReader *reader, const char *keyword, const char *name)
{
    Abi *abi = reader->abi;
    const struct {
        const char *keyword;
        Strings *names;
    } lists[] = {
        {"needed", &abi->needed},
        {"unbound", &abi->unbound},
        {"reexports", &abi->reexported},
        {"unread-reexport", &abi->unread_reexported},
        {"own-static", &abi->own_statics},
        {"build-flag", &abi->build_flags},
        {"missing-include", &abi->missing_includes},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (same_string(keyword, lists[i].keyword)) {
            vec_push(reader->arena, lists[i].names, name);
            return true;
        }
    }

    return false;
}

/* Returns whether the line is one of those that speak of the library as a whole. */
static bool read_library_line(SnapshotReader *reader, const Line *line, const char *keyword,
                              const char *name)
{
    Abi *abi = reader->abi;
    if (same_string(keyword, "records")) {
        abi->facts |= read_bits(line, fact_words);
    } else if (same_string(keyword, "traits")) {
        abi->traits = read_bits(line, trait_words);
    } else if (same_string(keyword, "standard")) {
        abi->standard = word_at(line, 1);
    } else if (same_string(keyword, "soname")) {
        abi->soname = name;
    } else if (same_string(keyword, "content")) {
        abi->content = name;
    } else if (same_string(keyword, "symbolic")) {
        abi->is_symbolic = true;
    } else if (same_string(keyword, "needs-version")) {
        vec_push(reader->arena, &abi->needed_versions,
                 (NeededVersion){name, plain_word(reader, word_at(line, 2)),
                                 plain_words(reader, &line->words, 3)});
    } else if (same_string(keyword, "compatibility-version")) {
        abi->compatibility_version = (uint32_t)parse_number(reader, line, name, UINT32_MAX);
    } else if (same_string(keyword, "static-tls")) {
        abi->static_tls = parse_number(reader, line, name, UINT64_MAX);
    } else if (same_string(keyword, "version")) {
        vec_push(reader->arena, &abi->version_nodes,
                 (VersionNode){name, plain_words(reader, &line->words, 2)});
    } else if (same_string(keyword, "ordinal")) {
        vec_push(reader->arena, &abi->ordinals,
                 (Ordinal){(uint32_t)parse_number(reader, line, name, UINT16_MAX),
                           line->words.count > 2 ? plain_name(reader, word_at(line, 2)) : NULL});
    } else if (same_string(keyword, "code") && is_listed(word_at(line, 2), code_words)) {
        map_add(reader->arena, &abi->code_uses.names[chosen_word(line, code_words)], name, NULL);
    } else if (same_string(keyword, "resolved") && line->rest) {
        vec_push(reader->arena, &abi->resolved, plain_word(reader, line->rest));
    } else if (same_string(keyword, "passed-over") && line->rest) {
        vec_push(reader->arena, &abi->passed_over, plain_word(reader, line->rest));
    } else {
        return read_listed_name(reader, keyword, name);
    }
    return true;
}

static Line *read_line(SnapshotReader *reader, Line *line)
{
    const char *keyword = line->is_member ? "" : word_at(line, 0);
    for (SymbolKind kind = SYMBOL_FUNCTION; kind <= SYMBOL_UNTYPED; kind++) {
        if (same_string(keyword, symbol_words[kind]) && line->words.count > 1) {
            read_entry(reader, line, kind);
            return line;
        }
    }
    if (has_word(" struct union enum ", keyword))
        return read_members(reader, line);
    const char *name = plain_word(reader, word_at(line, 1));
    if (same_string(keyword, "typedef"))
        defined_type(reader, line);
    else if (same_string(keyword, "constant") && line->rest)
        read_constant(reader, line, name);
    else if (same_string(keyword, "inline") && line->rest)
        read_inline_code(reader, line, name);
    else if (same_string(keyword, "digest") && line->rest)
        read_digest(reader, line, name);
    else if (same_string(keyword, "header"))
        vec_push(reader->arena, &reader->abi->sections, (HeaderSection){name, line->where.line});
    else if (!read_library_line(reader, line, keyword, name))
        malformed(reader, line, "this line is incomplete, or starts with an unknown word");
    return line;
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

/* Version 1 knew no Windows target, and gave a DLL the one for an unknown processor. */
static const Target *target_of_version_1(const SnapshotReader *reader, const Target *target)
{
    vec_each (line, &reader->lines)
        if (target->is_guess && same_string(attribute(line, "undetermined"), gap_keyword(GAP_DLL)))
            return target_for(FORMAT_PE, 0, target->processor->pointer_size == 8, false);
    return target;
}

static bool read_preamble(SnapshotReader *reader, const SourceFile *file)
{
    const Line *lines = reader->lines.items;
    if (!reader->lines.count || !same_string(word_at(lines, 0), magic))
        return FAIL(reader->error, "%s: not a snapshot: it does not start with `%s`", file->path,
                    magic);
    unsigned long version = strtoul(word_at(lines, 1), NULL, 10);
    if (!version)
        return malformed(reader, lines, "a version number is expected here");
    if (version > SNAPSHOT_VERSION)
        return FAIL(
            reader->error,
            "%s:%u: this is snapshot version %.20s, and this abicheck reads up to version %d; "
            "upgrade abicheck",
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
    abi->types =
        type_graph_new(reader->arena, version == 1 ? target_of_version_1(reader, target) : target);
    return true;
}

/* A snapshot does not say which records came from debug info, only which symbols did. */
static void mark_compiled(const Abi *abi)
{
    bool has_debug_info = abi_has_debug_info(abi);
    vec_each (type, &abi->types->nodes)
        (*type)->is_compiled =
            (abi_knows(abi, FACT_OUTLINE) || (has_debug_info && abi_knows(abi, FACT_STORAGE))) &&
            type_is_record(*type);
}

/* Version 2 has too small an alignment for a class whose base lies less aligned than that base's
 * own virtual base, and for each class that holds such a one. */
static void mend_alignments_of_version_2(const TypeGraph *graph)
{
    bool has_risen = true;
    for (unsigned round = 0; has_risen && round < LIMIT_NESTING; round++) {
        has_risen = false;
        vec_each (node, &graph->nodes) {
            Type *type = *node;
            uint32_t align = type->align_inferred ? infer_alignment(graph, type) : 0;
            if (align > type->align && holds_virtual_base(graph, type)) {
                type->align = align;
                has_risen = true;
            }
        }
    }
}

bool looks_like_snapshot(const SourceFile *file)
{
    Arena scratch = {0};
    const char *first = next_content_line(&scratch, &(Lines){.file = file});
    bool is_snapshot = first && starts_with(first, magic);
    arena_release(&scratch);
    return is_snapshot;
}

unsigned long snapshot_version_in(const SourceFile *file)
{
    unsigned long highest = 0;
    for (const char *at = file->text; (at = strstr(at, magic)); at++) {
        bool starts_line = at == file->text || at[-1] == '\n';
        unsigned long version = starts_line ? strtoul(at + strlen(magic), NULL, 10) : 0;
        highest = version > highest ? version : highest;
    }
    return highest;
}

static Abi *read_view(Arena *arena, const SourceFile *file, const char *view, Strings *views,
                      Error *error)
{
    SnapshotReader reader = {.arena = arena, .abi = NEW(arena, Abi), .error = error};
    reader.abi->file = file;
    reader.abi->soname = "";
    *views = split_lines(&reader, file, view);
    if (!read_preamble(&reader, file))
        return NULL;
    declare_types(&reader);
    for (Line *line = reader.lines.items + PREAMBLE_LINES;
         line < vec_last(&reader.lines) && !error_is_set(error); line++)
        line = read_line(&reader, line);
    mark_compiled(reader.abi);
    if (!error_is_set(error) && !abi_knows(reader.abi, FACT_DIGESTS))
        mend_alignments_of_version_2(reader.abi->types);
    abi_sort(reader.abi);
    return error_is_set(error) ? NULL : reader.abi;
}

/*
 * Reads a slice, with its view as C++ if it has one. The first slice has no name, and fills
 * `unread` with the names of all further views. A view that is read along with its slice becomes
 * NULL there.
 */
static Abi *read_slice(Arena *arena, const SourceFile *file, const char *name, Strings *unread,
                       Error *error)
{
    Strings views = {0};
    Abi *plain = read_view(arena, file, name, &views, error);
    const char *cxx_view = cxx_view_of(arena, name);
    *unread = name ? *unread : views;
    if (!plain || !strings_contain(&views, cxx_view))
        return plain;
    vec_each (view, unread)
        *view = same_string(*view, cxx_view) ? NULL : *view;
    Abi *as_cxx = read_view(arena, file, cxx_view, &views, error);
    if (as_cxx)
        as_cxx->c_view = plain;
    return as_cxx;
}

Abi *snapshot_read(Arena *arena, const SourceFile *file, Error *error)
{
    Strings unread = {0};
    Abi *first = read_slice(arena, file, NULL, &unread, error);
    for (size_t i = 0; first && i < unread.count; i++) {
        const char *name = unread.items[i];
        if (!name)
            continue;
        if (!target_named(name) || abi_slice(first, target_named(name))) {
            error_set(
                error,
                "%s: not a valid snapshot: the view `%.40s` is repeated, or names no known target",
                file->path, name);
            return NULL;
        }
        const Abi *slice = read_slice(arena, file, name, &unread, error);
        if (!slice)
            return NULL;
        vec_push(arena, &first->other_slices, slice);
    }
    return first;
}
