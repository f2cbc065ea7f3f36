#include "abicheck/read/snapshot/snapshot.h"

#include "names.h"

#include "abicheck/base/path.h"
#include "abicheck/model/spell.h"

#include <inttypes.h>

typedef struct Writer {
    Arena scratch;
    Text *text;
    const Abi *abi;
    SnapshotNames names;
} Writer;

static void flag(Writer *writer, bool is_set, const char *word)
{
    if (is_set) {
        text_add_char(writer->text, ' ');
        text_add(writer->text, word);
    }
}

static void end_with_type(Writer *writer, TypeId id)
{
    text_add(writer->text, ": ");
    spell_with_names(writer->text, writer->abi->types, id, writer->names.of_type);
    text_add_char(writer->text, '\n');
}

static void write_entry(Writer *writer, const Entry *entry)
{
    const Symbol *symbol = &entry->symbol;
    Text *text = writer->text;
    text_add(text, symbol_keyword(symbol->kind));
    text_add_char(text, ' ');
    text_add(text, escaped_word(&writer->scratch, symbol->name, ".?"));
    if (symbol->version)
        text_printf(text, "%s%s", symbol->is_default ? "@@" : "@",
                    escaped_word(&writer->scratch, symbol->version, ".-+"));
    if (symbol->kind != SYMBOL_FUNCTION && writer->abi->has_library)
        text_printf(text, " size=%" PRIu64, symbol->size);
    flag(writer, symbol->version && !symbol->is_default && symbol->is_oldest_version, "oldest");
    flag(writer, symbol->is_weak, "weak");
    flag(writer, symbol->is_indirect, "ifunc");
    flag(writer, symbol->is_read_only, "read-only");
    flag(writer, symbol->is_protected, "protected");
    flag(writer, writer->abi->has_headers && !entry->is_declared, "undeclared");
    flag(writer, entry->is_conditional, "conditional");
    flag(writer, entry->is_beta, "beta");
    if (entry->gap && entry->gap != GAP_NOT_ASKED)
        text_printf(text, " undetermined=%s", gap_keyword(entry->gap));
    if (entry->type)
        end_with_type(writer, entry->type);
    else
        text_add_char(text, '\n');
}

static void write_member(Writer *writer, const Type *type, const Member *member)
{
    Text *text = writer->text;
    text_add(text, "  ");
    text_add(text, member->name ? escaped_word(&writer->scratch, member->name, "") : "-");
    if (member->is_byte_swapped)
        text_add(text, SUFFIX_BYTE_SWAPPED);
    if (type->kind != TYPE_ENUM && !type->layout_undetermined)
        text_printf(text, " offset=%" PRIu64, member->bit_offset / 8);
    if (member->bit_width)
        text_printf(text, " bit=%u width=%u",
                    type->layout_undetermined ? 0 : (unsigned)(member->bit_offset % 8),
                    member->bit_width);
    flag(writer, member->is_conditional, "conditional");
    flag(writer, member->is_beta && !type->is_beta, "beta");
    if (type->kind == TYPE_ENUM)
        text_printf(text, " = %s\n", spell_enumerator_value(&writer->scratch, type, member));
    else
        end_with_type(writer, member->type);
}

static int by_value_and_name(const void *a, const void *b)
{
    const Member *first = a;
    const Member *second = b;
    return first->value != second->value
               ? (first->value > second->value) - (first->value < second->value)
               : strcmp(first->name, second->name);
}

static void write_type(Writer *writer, const char *title, const Type *type)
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
         writer->abi->has_headers && !type->is_public &&
             (type->is_complete || type->kind == TYPE_TYPEDEF),
         "foreign");
    flag(writer, type->is_beta, "beta");
    if (type->kind == TYPE_TYPEDEF) {
        end_with_type(writer, type->target);
        return;
    }
    text_add_char(text, '\n');
    Member *members =
        arena_clone(&writer->scratch, type->members, type->member_count * sizeof *members);
    if (type->kind == TYPE_ENUM)
        qsort(members, type->member_count, sizeof *members, by_value_and_name);
    for (uint32_t i = 0; i < type->member_count; i++)
        write_member(writer, type, &members[i]);
}

static void write_preamble(Writer *writer)
{
    const Abi *abi = writer->abi;
    Text *text = writer->text;
    text_printf(text, "abicheck-snapshot %d\ntarget %s\nevidence", SNAPSHOT_VERSION,
                abi->types->target->name);
    flag(writer, abi->has_library, "library");
    flag(writer, abi->has_headers, "headers");
    flag(writer, abi->has_headers && abi->offers_cxx, "c++");
    text_add_char(text, '\n');
    if (abi->soname[0])
        text_printf(text, "soname %s\n", escaped_word(&writer->scratch, abi->soname, ".-+"));
    /* An include may be spelled with a path of the machine. */
    vec_each (include, &abi->missing_includes)
        text_printf(text, "missing-include %s\n",
                    escaped_word(&writer->scratch,
                                 path_is_absolute(*include) ? path_name(*include) : *include,
                                 ".-+/"));
}

void snapshot_write(Text *text, const Abi *abi)
{
    Writer writer = {.text = text, .abi = abi};
    writer.names = name_types(&writer.scratch, abi);
    write_preamble(&writer);
    text_add(text, abi->entries.count ? "\n" : "");
    vec_each (entry, &abi->entries)
        write_entry(&writer, entry);
    Strings titles = map_sorted_keys(&writer.scratch, &writer.names.records);
    text_add(text, titles.count ? "\n" : "");
    vec_each (title, &titles)
        write_type(&writer, *title,
                   type_at(abi->types, (TypeId)map_number(&writer.names.records, *title)));
    text_add(text, abi->constants.count ? "\n" : "");
    vec_each (constant, &abi->constants) {
        text_printf(text, "constant %s", escaped_word(&writer.scratch, constant->name, ""));
        flag(&writer, constant->is_beta, "beta");
        text_printf(text, " = %s\n", constant->value ? constant->value : "?");
    }
    text_add(text, "\nend\n");
    arena_release(&writer.scratch);
}
