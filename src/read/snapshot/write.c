#include "names.h"
#include "words.h"

#include "abicheck/base/path.h"
#include "abicheck/model/spell.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/snapshot/snapshot.h"

#include <inttypes.h>
#include <string.h>

typedef struct SnapshotWriter {
    Arena scratch;
    Text *text;
    const Abi *abi;
    SnapshotNames names;
    Map sections; /* a header, or "" for none, to its Section */
} SnapshotWriter;

/* What one header defines. */
typedef struct Section {
    Strings titles;
    Constants constants;
    InlineCodes inline_code;
} Section;

/* A far longer spelling is cut short, and then its parameters' names would not fit it. */
enum { LONGEST_DESCRIBED_TYPE = 1 << 16 };

static const char detail_indent[] = "    ";

static void flag(SnapshotWriter *writer, bool is_set, const char *word)
{
    if (is_set && word[0]) {
        text_add_char(writer->text, ' ');
        text_add(writer->text, word);
    }
}

static void write_words(SnapshotWriter *writer, const Strings *words)
{
    vec_each (word, words)
        flag(writer, true, escaped_name(&writer->scratch, *word, ".-+"));
    text_add_char(writer->text, '\n');
}

/* "keyword name". `kept` are the further characters that need no escape. */
static void write_name_line(SnapshotWriter *writer, const char *keyword, const char *name,
                            const char *kept)
{
    text_printf(writer->text, "%s %s\n", keyword, escaped_word(&writer->scratch, name, kept));
}

static void write_uses(SnapshotWriter *writer, const Strings *uses)
{
    if (uses->count) {
        text_printf(writer->text, "%suses", detail_indent);
        write_words(writer, uses);
    }
}

static bool describes_a_parameter(const Type *function)
{
    for (uint32_t i = 0; i < function->member_count; i++)
        if (function->members[i].name || function->members[i].bound)
            return true;
    return false;
}

static void write_parameters(SnapshotWriter *writer, const Type *function)
{
    Text *text = writer->text;
    text_add(text, detail_indent);
    text_add(text, "parameters");
    for (uint32_t i = 0; i < function->member_count; i++) {
        const Member *parameter = &function->members[i];
        flag(writer, true,
             parameter->name ? escaped_word(&writer->scratch, parameter->name, "") : "-");
        if (parameter->bound)
            text_printf(text, "[%s%" PRIu32 "]", parameter->bound_is_static ? "static=" : "",
                        parameter->bound);
    }
    text_add_char(text, '\n');
}

static void end_with_type(SnapshotWriter *writer, TypeId id)
{
    text_add(writer->text, ": ");
    size_t start = writer->text->length;
    spell_with_names(writer->text, writer->abi->types, id, writer->names.of_type);
    text_add_char(writer->text, '\n');
    if (writer->text->length - start > LONGEST_DESCRIBED_TYPE)
        return;
    FunctionTypes functions = spelled_functions(&writer->scratch, writer->abi->types, id);
    while (functions.count && !describes_a_parameter(*vec_last(&functions)))
        functions.count--;
    vec_each (function, &functions)
        write_parameters(writer, *function);
}

static const char *escaped_symbol(SnapshotWriter *writer, const char *name)
{
    return is_signature(name) ? escaped_name(&writer->scratch, name, "()[]*&,.=+-/|^!")
                              : escaped_word(&writer->scratch, name, ".?");
}

static void write_calls(SnapshotWriter *writer, Calls calls)
{
    const char *separator = " takes=";
    for (unsigned count = 0; count <= MOST_COUNTED_ARGUMENTS; count++) {
        if (calls.counts >> count & 1) {
            text_printf(writer->text, "%s%u", separator, count);
            separator = ",";
        }
    }
    flag(writer, calls.converts, "converts");
    flag(writer, calls.is_protected, "for-derived");
    flag(writer, calls.is_noexcept, "noexcept");
}

static void write_bits(SnapshotWriter *writer, const char *keyword, unsigned bits,
                       const char *const *words)
{
    text_add(writer->text, keyword);
    for (unsigned bit = 0; words[bit]; bit++)
        flag(writer, bits >> bit & 1, words[bit]);
    text_add_char(writer->text, '\n');
}

static void write_entry(SnapshotWriter *writer, const Entry *entry)
{
    const Symbol *symbol = &entry->symbol;
    Text *text = writer->text;
    text_add(text, symbol_words[symbol->kind]);
    text_add_char(text, ' ');
    text_add(text, escaped_symbol(writer, linked_name(symbol)));
    if (symbol->version)
        text_printf(text, "%s%s", symbol->is_default ? "@@" : "@",
                    escaped_word(&writer->scratch, symbol->version, ".-+"));
    if (symbol->kind != SYMBOL_FUNCTION && writer->abi->has_library)
        text_printf(text, " size=%" PRIu64, symbol->size);
    if (entry->align)
        text_printf(text, " align=%" PRIu32, entry->align);
    if (entry->built_align)
        text_printf(text, " built-align=%" PRIu32, entry->built_align);
    flag(writer, symbol->version && !symbol->is_default && symbol->is_oldest_version, "oldest");
    flag(writer, symbol->is_weak, "weak");
    flag(writer, symbol->is_indirect, "ifunc");
    flag(writer, symbol->is_read_only, "read-only");
    flag(writer, symbol->is_protected, "protected");
    flag(writer, entry->is_bound_inside, "bound-inside");
    flag(writer, writer->abi->has_headers && !entry->is_declared, "undeclared");
    if (entry->offer)
        text_printf(text, " offer=%s", offer_words[entry->offer]);
    if (entry->signature)
        text_printf(text, " declared-as=%s", escaped_symbol(writer, entry->signature));
    write_calls(writer, entry->calls);
    flag(writer, entry->is_declared && abi_knows(writer->abi, FACT_CXX_DETAILS) && entry->is_called,
         "called");
    flag(writer, entry->starts_constant, "starts-constant");
    flag(writer, entry->is_conditional, "conditional");
    flag(writer, entry->is_beta, "beta");
    flag(writer, entry->is_deprecated, "deprecated");
    if (entry->gap && entry->gap != GAP_NOT_ASKED)
        text_printf(text, " undetermined=%s", gap_keyword(entry->gap));
    if (entry->type)
        end_with_type(writer, entry->type);
    else
        text_add_char(text, '\n');
    vec_each (slot, &entry->slots)
        text_printf(text, "%sslot %s\n", detail_indent,
                    **slot ? escaped_word(&writer->scratch, *slot, ".?") : "-");
}

static void write_member(SnapshotWriter *writer, const Type *type, const Member *member)
{
    Text *text = writer->text;
    text_add(text, "  ");
    text_add(text,
             member->name ? escaped_name(&writer->scratch, member->name, "()[]=+*/&|^!") : "-");
    flag(writer, true, member_words[member->kind]);
    if (member->kind == MEMBER_VIRTUAL_FUNCTION && member->slot != SLOT_UNDETERMINED)
        text_printf(text, " slot=%" PRIu32, member->slot);
    if (member_has_symbol(member) && member->symbol)
        text_printf(text, " symbol=%s", escaped_word(&writer->scratch, member->symbol, ".?"));
    if (type->kind != TYPE_ENUM && member_has_offset(member) && !type->layout_undetermined)
        text_printf(text, " offset=%" PRIu64, member->bit_offset / 8);
    if (member->bit_width)
        text_printf(text, " bit=%u width=%u",
                    type->layout_undetermined ? 0 : (unsigned)(member->bit_offset % 8),
                    member->bit_width);
    flag(writer, true, access_words[member->access]);
    flag(writer, member->is_pure, "pure");
    flag(writer, member->is_final, "final");
    flag(writer, member->is_override, "override");
    flag(writer, member->is_for_lvalues, "lvalue");
    flag(writer, member->is_for_rvalues, "rvalue");
    flag(writer, member->is_inner, "inner");
    flag(writer, member->is_byte_swapped, "byte-swapped");
    flag(writer, member->is_conditional, "conditional");
    flag(writer, member->is_beta && !type->is_beta, "beta");
    flag(writer, member->counts_beta, "counts-beta");
    flag(writer, member->is_deprecated, "deprecated");
    if (type->kind == TYPE_ENUM)
        text_printf(text, " = %s\n", spell_enumerator_value(&writer->scratch, type, member));
    else
        end_with_type(writer, member->type);
}

static void write_type(SnapshotWriter *writer, const char *title, const Type *type)
{
    Text *text = writer->text;
    text_add(text, title);
    if (type_is_tagged(type) && type->is_complete && !type->layout_undetermined)
        text_printf(text, " size=%" PRIu64, type->size);
    bool is_laid_out = type_is_record(type) && type->is_complete && !type->layout_undetermined;
    if (type->kind == TYPE_TYPEDEF ? type->align != 0 : is_laid_out)
        text_printf(text, " align=%" PRIu32, type->align);
    /* Compilers differ in what they state, so without headers all alignments count as inferred. */
    flag(writer, type->align_stated && writer->abi->has_headers, "align-stated");
    flag(writer, is_laid_out && (type->align_inferred || !writer->abi->has_headers),
         "align-inferred");
    flag(writer, type_is_tagged(type) && !type->is_complete, "opaque");
    flag(writer, type_is_tagged(type) && type->layout_undetermined, "undetermined");
    flag(writer,
         writer->abi->has_headers && !type_is_public(type) &&
             (type->is_complete || type->kind == TYPE_TYPEDEF),
         "foreign");
    flag(writer, type->is_passed_by_address, "by-address");
    flag(writer, type->is_made_inline, "made-inline");
    flag(writer, type->is_final, "final");
    flag(writer, type->is_uncopyable, "uncopyable");
    flag(writer, type->is_scoped, "scoped");
    flag(writer, type->is_template, "template");
    flag(writer, type->is_instantiated, "instantiated");
    flag(writer, type->is_private, "private");
    flag(writer, type->is_beta, "beta");
    flag(writer, type->is_deprecated, "deprecated");
    if (type->kind == TYPE_TYPEDEF) {
        end_with_type(writer, type->target);
        return;
    }
    text_add_char(text, '\n');
    for (uint32_t i = 0; i < type->member_count; i++)
        write_member(writer, type, &type->members[i]);
}

/* An include or a needed library may be spelled with a path of the machine. */
static const char *without_folder(const char *path)
{
    return path_is_absolute(path) ? path_name(path) : path;
}

static const char *escaped_phrase(SnapshotWriter *writer, const char *phrase)
{
    return escaped_word(&writer->scratch, phrase, " !&'()*+,-./:;<=>?[]^`{|}~");
}

static void write_digest(SnapshotWriter *writer, const Digest *digest)
{
    text_printf(writer->text, "digest %s %s value=%016" PRIx64,
                escaped_name(&writer->scratch, digest->name, ".-+/"), digest_words[digest->kind],
                digest->value);
    flag(writer, digest->is_beta, "beta");
    text_printf(writer->text, ": %s\n", escaped_phrase(writer, digest->excerpt));
}

static void write_code_uses(SnapshotWriter *writer)
{
    const char *separator = "\n";
    for (CodeUse use = 0; use < CODE_USE_COUNT; use++) {
        Strings names = map_sorted_keys(&writer->scratch, &writer->abi->code_uses.names[use]);
        vec_each (name, &names) {
            text_printf(writer->text, "%scode %s %s\n", separator,
                        escaped_word(&writer->scratch, *name, ""), code_words[use]);
            separator = "";
        }
    }
}

static void write_loader_needs(SnapshotWriter *writer)
{
    const Abi *abi = writer->abi;
    vec_each (need, &abi->needed_versions) {
        text_printf(writer->text, "needs-version %s %s",
                    escaped_word(&writer->scratch, need->version, ".-+"),
                    escaped_word(&writer->scratch, without_folder(need->library), ".-+"));
        write_words(writer, &need->imports);
    }
    vec_each (name, &abi->unbound)
        write_name_line(writer, "unbound", *name, ".-+@");
    vec_each (name, &abi->reexported)
        write_name_line(writer, "reexports", *name, ".-+@/");
    vec_each (name, &abi->unread_reexported)
        write_name_line(writer, "unread-reexport", *name, ".-+@/");
    if (abi->compatibility_version)
        text_printf(writer->text, "compatibility-version %" PRIu32 "\n",
                    abi->compatibility_version);
    if (abi->static_tls)
        text_printf(writer->text, "static-tls %" PRIu64 "\n", abi->static_tls);
}

static void write_preamble(SnapshotWriter *writer)
{
    const Abi *abi = writer->abi;
    Text *text = writer->text;
    text_printf(text, "target %s\nevidence", abi->types->target->name);
    flag(writer, abi->has_library, "library");
    flag(writer, abi->has_headers, "headers");
    flag(writer, abi->has_headers && abi->offers_cxx, "c++");
    text_add_char(text, '\n');
    write_bits(writer, "records", abi->facts, fact_words);
    if (abi->traits)
        write_bits(writer, "traits", abi->traits, trait_words);
    if (abi->standard)
        text_printf(text, "standard %s\n", abi->standard);
    if (abi->soname[0])
        write_name_line(writer, "soname", abi->soname, ".-+@/");
    if (abi->content)
        text_printf(text, "content %s\n", abi->content);
    text_add(text, abi->is_symbolic ? "symbolic\n" : "");
    vec_each (library, &abi->needed)
        write_name_line(writer, "needed", without_folder(*library), ".-+");
    write_loader_needs(writer);
    vec_each (name, &abi->own_statics)
        write_name_line(writer, "own-static", *name, ".");
    vec_each (node, &abi->version_nodes) {
        text_printf(text, "version %s", escaped_word(&writer->scratch, node->name, ".-+"));
        write_words(writer, &node->parents);
    }
    vec_each (ordinal, &abi->ordinals)
        text_printf(text, "ordinal %" PRIu32 " %s\n", ordinal->number,
                    ordinal->name ? escaped_word(&writer->scratch, ordinal->name, ".?") : "-");
    vec_each (option, &abi->build_flags)
        write_name_line(writer, "build-flag", *option, ".-+=,");
    vec_each (include, &abi->missing_includes)
        write_name_line(writer, "missing-include", without_folder(*include), ".-+/");
    vec_each (name, &abi->resolved)
        text_printf(text, "resolved: %s\n", escaped_phrase(writer, *name));
    vec_each (phrase, &abi->passed_over)
        text_printf(text, "passed-over: %s\n", escaped_phrase(writer, *phrase));
}

static Section *section_of(SnapshotWriter *writer, const char *header)
{
    return MAP_SLOT(&writer->scratch, &writer->sections, header ? header : "", Section);
}

static const Type *titled_type(const SnapshotWriter *writer, const char *title)
{
    return type_at(writer->abi->types, (TypeId)map_number(&writer->names.records, title));
}

static void fill_sections(SnapshotWriter *writer)
{
    Arena *scratch = &writer->scratch;
    Strings titles = map_sorted_keys(scratch, &writer->names.records);
    vec_each (title, &titles) {
        Section *section = section_of(writer, titled_type(writer, *title)->header);
        vec_push(scratch, &section->titles, *title);
    }
    vec_each (constant, &writer->abi->constants) {
        Section *section = section_of(writer, constant->header);
        vec_push(scratch, &section->constants, *constant);
    }
    vec_each (code, &writer->abi->inline_code) {
        Section *section = section_of(writer, code->header);
        vec_push(scratch, &section->inline_code, *code);
    }
}

static int by_order(const void *a, const void *b)
{
    const Constant *first = a;
    const Constant *second = b;
    if (first->order != second->order)
        return first->order < second->order ? -1 : 1;
    return strcmp(first->name, second->name);
}

static void write_inline_code(SnapshotWriter *writer, const InlineCode *code)
{
    text_printf(writer->text, "inline %s %s",
                escaped_name(&writer->scratch, code->name, "()[]=+-*/&|^!"),
                inline_words[code->kind]);
    write_calls(writer, code->calls);
    flag(writer, code->is_conditional, "conditional");
    flag(writer, code->is_private, "private");
    flag(writer, code->is_beta, "beta");
    flag(writer, code->is_deprecated, "deprecated");
    text_printf(writer->text, " = %s\n", code->digest ? code->digest : "?");
    write_uses(writer, &code->uses);
}

static void write_section(SnapshotWriter *writer, const char *header, Section *section)
{
    Text *text = writer->text;
    if (header[0])
        text_printf(text, "\nheader %s\n", escaped_word(&writer->scratch, header, ".-+/"));
    text_add(text, section->titles.count ? "\n" : "");
    vec_each (title, &section->titles)
        write_type(writer, *title, titled_type(writer, *title));
    text_add(text, section->constants.count ? "\n" : "");
    vec_sort(&section->constants, by_order);
    vec_each (constant, &section->constants) {
        text_printf(text, "constant %s", escaped_name(&writer->scratch, constant->name, ""));
        flag(writer, constant->is_beta, "beta");
        flag(writer, constant->is_private, "private");
        text_printf(text, " = %s\n", constant->value ? constant->value : "?");
        write_uses(writer, &constant->uses);
    }
    text_add(text, section->inline_code.count ? "\n" : "");
    vec_each (code, &section->inline_code)
        write_inline_code(writer, code);
}

static void write_view(Text *text, const Abi *abi)
{
    SnapshotWriter writer = {.text = text, .abi = abi};
    writer.names = name_types(&writer.scratch, abi);
    write_preamble(&writer);
    text_add(text, abi->entries.count ? "\n" : "");
    vec_each (entry, &abi->entries)
        write_entry(&writer, entry);
    text_add(text, abi->digests.count ? "\n" : "");
    vec_each (digest, &abi->digests)
        write_digest(&writer, digest);
    write_code_uses(&writer);
    fill_sections(&writer);
    Strings headers = map_sorted_keys(&writer.scratch, &writer.sections);
    vec_each (header, &headers)
        write_section(&writer, *header, map_get(&writer.sections, *header));

    arena_release(&writer.scratch);
}

static void write_further_view(Text *text, const char *name, const Abi *abi)
{
    Arena scratch = {0};
    Text view = {.arena = &scratch};
    write_view(&view, abi);
    text_printf(text, "\nview %s\n", name);
    for (const char *line = view.data; *line; line = strchr(line, '\n') + 1) {
        text_append(text, VIEW_MARGIN, *line == '\n' ? 1 : strlen(VIEW_MARGIN));
        text_append(text, line, strcspn(line, "\n") + 1);
    }
    arena_release(&scratch);
}

static int by_target(const void *a, const void *b)
{
    return (*(const Abi *const *)a)->types->target < (*(const Abi *const *)b)->types->target ? -1
                                                                                             : 1;
}

void snapshot_write(Text *text, const Abi *abi)
{
    Arena scratch = {0};
    Abis slices = {0};
    vec_push(&scratch, &slices, abi);
    vec_append(&scratch, &slices, &abi->other_slices);
    vec_sort(&slices, by_target);
    text_printf(text, "abicheck-snapshot %d\n", SNAPSHOT_VERSION);
    vec_each (slice, &slices) {
        const char *name = slice == slices.items ? NULL : (*slice)->types->target->name;
        const Abi *plain = (*slice)->c_view ? (*slice)->c_view : *slice;
        if (name)
            write_further_view(text, name, plain);
        else
            write_view(text, plain);
        if ((*slice)->c_view)
            write_further_view(text, cxx_view_of(&scratch, name), *slice);
    }
    text_add(text, "\nend\n");
    arena_release(&scratch);
}
