/*
 * Neither a name nor an address alone ties an entry to an export. An alias or a versioned symbol
 * has another name than its function, and a linker may fold several functions into one address. So
 * each definition is offered to every export that shares its address or its name, and an export
 * keeps the surest Match.
 *
 * For example, if `open_v1` is exported as `open@V1`, the entry `open_v1` matches it by address.
 * The entry `open` lies elsewhere, and so is offered only to `open@@V2`.
 */
#include "dwarf_symbols.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/build_flags.h"
#include "abicheck/platform/itanium.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINKS = 8, REMEMBERED_SHAPES = 1024 };

/* What an entry's list of attributes says, whatever their values. */
enum { SHAPE_KNOWN = 1, SHAPE_DECLARES = 2, SHAPE_HAS_ADDRESS = 4, SHAPE_MAY_BE_EXPORTED = 8 };

typedef struct UnitScan {
    SymbolSearch *search;
    UnitFacts facts;
    uint64_t base;
    BuildFlags build_flags;
    uint8_t cxx_edition;
    bool is_gcc, is_link_time, has_types;
    AddressRanges ranges;
    VEC(Wanted *) bare; /* read as `void f()`, which is also how -g1 describes any function */
    uint8_t shapes[REMEMBERED_SHAPES];
} UnitScan;

/* A function or variable, with what its abstract origin and its specification add. */
typedef struct Definition {
    Die entry; /* the one that lists the parameters */
    DieFacts facts;
    bool owns_entry;
    TypeId type;
} Definition;

static int by_address(const void *a, const void *b)
{
    const Symbol *first = ((const Wanted *)a)->symbol;
    const Symbol *second = ((const Wanted *)b)->symbol;
    if (first->address != second->address)
        return first->address < second->address ? -1 : 1;
    return first < second ? -1 : 1;
}

void symbol_search_init(SymbolSearch *search, DwarfReader *reader, const Library *library,
                        const bool *wanted, Compiled *compiled)
{
    /* In the first 64-bit PowerPC ABI a function's symbol points at a descriptor. */
    *search =
        (SymbolSearch){.reader = reader, .names_only = same_string(library->target->name, "ppc64")};
    Map versioned = {0};
    for (size_t i = 0; i < library->exports.count; i++) {
        const Symbol *symbol = &library->exports.items[i];
        if (!symbol->is_default)
            map_add(&reader->scratch, &versioned, symbol->name, NULL);
        if (wanted[i] && !is_compiler_made(symbol->name))
            vec_push(&reader->scratch, &search->wanted,
                     (Wanted){.symbol = symbol, .result = &compiled->symbols[i]});
    }
    vec_sort(&search->wanted, by_address);
    vec_each (entry, &search->wanted) {
        MapEntry *head = map_entry(&reader->scratch, &search->by_name, entry->symbol->name);
        entry->next_of_name = head->value;
        entry->has_other_versions = map_has(&versioned, entry->symbol->name);
        head->value = entry;
        search->unsure_locals += is_local_variable(entry->symbol);
        search->has_indirect |= entry->symbol->is_indirect;
        search->enters_standard =
            search->enters_standard || is_standard_symbol(entry->symbol->name);
    }
    search->unsure = search->wanted.count;
}

Wanted *wanted_from(const SymbolSearch *search, uint64_t address)
{
    size_t low = 0;
    for (size_t high = search->wanted.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (search->wanted.items[middle].symbol->address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return search->wanted.items + low;
}

static void inherit(DieFacts *facts, const DieFacts *from)
{
    facts->name = facts->name ? facts->name : from->name;
    facts->linkage_name = facts->linkage_name ? facts->linkage_name : from->linkage_name;
    facts->type = facts->type.file ? facts->type : from->type;
    facts->convention = facts->convention ? facts->convention : from->convention;
    facts->alignment = facts->alignment ? facts->alignment : from->alignment;
    facts->file_index = facts->file_index.is_present ? facts->file_index : from->file_index;
    facts->line = facts->line ? facts->line : from->line;
    facts->is_external |= from->is_external;
    facts->is_prototyped |= from->is_prototyped;
    facts->origin = from->origin;
    facts->specification = from->specification;
}

static void follow_links(Definition *definition)
{
    DieFacts *facts = &definition->facts;
    for (int links = 0; links < MOST_LINKS && (facts->origin.file || facts->specification.file);
         links++) {
        bool is_origin = facts->origin.file != NULL;
        Die linked = die_at(is_origin ? facts->origin : facts->specification);
        DieFacts more;
        die_read(&linked, &more);
        inherit(facts, &more);
        if (!is_origin || !linked.handle) {
            die_release(&linked);
            continue;
        }
        if (definition->owns_entry)
            die_release(&definition->entry);
        definition->entry = linked;
        definition->owns_entry = true;
        facts->file_index = more.file_index;
        facts->line = more.line;
    }
}

static TypeId resolver_result(const TypeGraph *graph, TypeId resolver)
{
    const Type *result = type_resolved(graph, type_at(graph, resolver)->target);
    bool is_typed = result->kind == TYPE_POINTER &&
                    type_resolved(graph, result->target)->kind == TYPE_FUNCTION &&
                    !type_resolved(graph, result->target)->lacks_prototype;
    return is_typed ? type_resolve(graph, result->target) : NO_TYPE;
}

/* Whether the search for a symbol may stop. */
static bool is_sure(Match match)
{
    return match >= MATCH_ADDRESS || match == MATCH_RESOLVER;
}

void raise_match(SymbolSearch *search, Wanted *wanted, Match match)
{
    search->unsure_locals -=
        is_local_variable(wanted->symbol) && is_sure(match) && !is_sure(wanted->match);
    search->unsure -= is_sure(match) && !is_sure(wanted->match);
    search->unsure += !is_sure(match) && is_sure(wanted->match);
    wanted->match = match;
}

/* Gives the export this definition's type, unless it has a surer match. */
static void offer(UnitScan *scan, Wanted *wanted, Definition *definition, Match match)
{
    DwarfReader *reader = scan->search->reader;
    bool is_function = definition->entry.tag == DW_TAG_subprogram;
    bool kinds_agree = wanted->symbol->kind == SYMBOL_UNTYPED ||
                       is_function == (wanted->symbol->kind == SYMBOL_FUNCTION);
    if (match <= wanted->match || !kinds_agree)
        return;
    const DieFacts *facts = &definition->facts;
    if (!definition->type && (is_function || facts->type.file))
        definition->type = is_function ? read_function_type(reader, &definition->entry, facts)
                                       : read_type(reader, facts->type);
    raise_match(scan->search, wanted, match);
    TypeId type = match == MATCH_RESOLVER ? resolver_result(reader->types, definition->type)
                                          : definition->type;
    if (scan->facts.language == DW_LANG_Mips_Assembler)
        type = NO_TYPE;
    /* A type that is there and cannot be read is not one that -g1 left out. */
    Gap gap = facts->type.file ? GAP_NOT_DESCRIBED : GAP_LINES_ONLY;
    if (match == MATCH_RESOLVER)
        gap = GAP_INDIRECT;
    *wanted->result = (CompiledSymbol){.type = type,
                                       .gap = type ? GAP_NONE : gap,
                                       .where = entry_location(reader, &definition->entry, facts),
                                       .align = is_function ? 0 : (uint32_t)facts->alignment};
    if (!reads_classes(reader))
        read_reached_records(&reader->records, type, REACH_PUBLIC);
    wanted->result->build_flags = scan->build_flags | reader->char_sign;
    wanted->result->cxx_edition = scan->cxx_edition;
    if (is_function && !facts->type.file && !facts->is_prototyped &&
        !type_at(reader->types, type)->member_count && (scan->is_gcc || !facts->is_external))
        vec_push(&reader->scratch, &scan->bare, wanted);
}

static void match_address(UnitScan *scan, Definition *definition, const char *name,
                          uint64_t address)
{
    const SymbolSearch *search = scan->search;
    const Wanted *end = search->wanted.items + search->wanted.count;
    bool name_is_exported = name && map_has(&search->by_name, name);
    for (Wanted *wanted = wanted_from(search, address);
         address && wanted < end && wanted->symbol->address == address; wanted++) {
        Match match = name_is_exported ? MATCH_ANOTHERS_ADDRESS : MATCH_ADDRESS;
        if (wanted->symbol->is_indirect)
            match = MATCH_RESOLVER;
        else if (name && (same_string(name, wanted->symbol->name) ||
                          are_variants(name, wanted->symbol->name)))
            match = MATCH_BOTH;
        else if (wanted->has_other_versions)
            match = MATCH_VERSIONED_ADDRESS;
        if (wanted->symbol->kind != SYMBOL_TLS)
            offer(scan, wanted, definition, match);
    }
}

/* An inline function is described again in each unit that had a copy of it. */
static bool is_wanted_address(const SymbolSearch *search, uint64_t address)
{
    const Wanted *end = search->wanted.items + search->wanted.count;
    for (const Wanted *wanted = wanted_from(search, address);
         wanted < end && wanted->symbol->address == address; wanted++)
        if (wanted->match != MATCH_BOTH)
            return true;
    return false;
}

static bool covers_wanted(const UnitScan *scan)
{
    vec_each (range, &scan->ranges)
        if (is_wanted_address(scan->search, range->begin))
            return true;
    return false;
}

/* Linkers write 0, -1 or -2 for code that they dropped. */
static bool is_real_address(Number address)
{
    return address.is_present && address.value && address.value < UINT64_MAX - 1;
}

static unsigned traits_of(UnitScan *scan, const Die *die)
{
    unsigned shape = die_shape(die);
    if (shape < REMEMBERED_SHAPES && scan->shapes[shape])
        return scan->shapes[shape];
    unsigned traits = SHAPE_KNOWN;
    /* Most of a C++ unit is inlined functions, and one that is exported has another entry too. */
    bool is_abstract = reads_classes(scan->search->reader) && die_has(die, DW_AT_inline);
    if (die_has(die, DW_AT_declaration))
        traits |= SHAPE_DECLARES;
    else if (!is_abstract &&
             (die_has(die, DW_AT_external) || die_has(die, DW_AT_ranges) ||
              die_has(die, DW_AT_specification) || die_has(die, DW_AT_abstract_origin)))
        traits |= SHAPE_MAY_BE_EXPORTED;
    if (!(traits & SHAPE_DECLARES) && die_has(die, DW_AT_low_pc))
        traits |= SHAPE_HAS_ADDRESS;
    if (shape < REMEMBERED_SHAPES)
        scan->shapes[shape] = (uint8_t)traits;
    return traits;
}

/* Rules out most entries for much less than reading them would cost. */
static bool is_surely_unwanted(UnitScan *scan, const Die *die)
{
    const SymbolSearch *search = scan->search;
    unsigned traits = traits_of(scan, die);
    if (traits & SHAPE_DECLARES)
        return !search->reader->options->wants_declarations;
    if (die->tag != DW_TAG_subprogram || search->names_only || search->has_indirect)
        return false;
    Number address = traits & SHAPE_HAS_ADDRESS ? die_code_address(die) : (Number){0};
    if (is_real_address(address))
        return !is_wanted_address(search, address.value);
    return !(traits & SHAPE_MAY_BE_EXPORTED);
}

static void consider(UnitScan *scan, const Die *die)
{
    SymbolSearch *search = scan->search;
    if (is_surely_unwanted(scan, die))
        return;
    Definition definition = {.entry = *die};
    DieFacts *facts = &definition.facts;
    die_read(die, facts);
    scan->ranges.count = 0;
    if (facts->has_ranges)
        die_ranges(die, scan->base, &search->reader->scratch, &scan->ranges);
    else if (is_real_address(facts->address))
        vec_push(&search->reader->scratch, &scan->ranges, (AddressRange){facts->address.value, 0});
    /* A C API has no method, so there is no need to look up its name. */
    bool is_method = !reads_classes(search->reader) && facts->specification.file &&
                     die->tag == DW_TAG_subprogram && die_has(die, DW_AT_object_pointer);
    if (covers_wanted(scan) || ((!scan->ranges.count || search->names_only) && !is_method))
        follow_links(&definition);
    const char *name = facts->linkage_name ? facts->linkage_name : facts->name;
    vec_each (range, &scan->ranges)
        match_address(scan, &definition, name, range->begin);
    for (Wanted *wanted = name && facts->is_external ? map_get(&search->by_name, name) : NULL;
         wanted; wanted = wanted->next_of_name) {
        /* A namesake at another address is another function, unless addresses mean nothing here. */
        const Symbol *symbol = wanted->symbol;
        bool is_elsewhere = scan->ranges.count && !symbol->is_indirect &&
                            symbol->kind != SYMBOL_TLS && !search->names_only;
        if (!is_elsewhere && symbol->is_default)
            offer(scan, wanted, &definition, MATCH_NAME);
    }
    if (definition.owns_entry)
        die_release(&definition.entry);
}

static void consider_locals(UnitScan *scan, const Die *block, unsigned depth)
{
    die_each_child (child, block) {
        if (child.tag == DW_TAG_variable)
            consider(scan, &child);
        else if (child.tag == DW_TAG_lexical_block && depth < LIMIT_NESTING)
            consider_locals(scan, &child, depth + 1);
    }
}

static void consider_record(UnitScan *scan, const Die *die)
{
    DwarfReader *reader = scan->search->reader;
    const char *name = die_name(die);
    MapEntry *sought = name ? map_find(&reader->records.declared_only, name, strlen(name)) : NULL;
    if (!sought || sought->value || die_has(die, DW_AT_declaration))
        return;
    TypeId id = read_type(reader, die_ref(die));
    const Type *record = type_resolved(reader->types, id);
    if (!record->is_unread && !record->is_complete)
        return;
    sought->value = reader;
    /* Reached through a pointer, a private record stays unread. */
    read_reached_records(&reader->records, type_pointer(reader->types, id),
                         reach_of_c_export(&reader->records));
}

/* gcc puts what has an address at the top level, but for its link-time units. clang leaves it in
 * its namespace. */
static bool may_hold_exports(const UnitScan *scan, const Die *namespace)
{
    const SymbolSearch *search = scan->search;
    return (!scan->is_gcc || scan->is_link_time || search->searches_all) &&
           (search->enters_standard || !same_string(die_name(namespace), "std"));
}

static void scan_children(UnitScan *scan, const Die *parent, unsigned depth)
{
    die_each_child (child, parent) {
        bool is_record = is_record_tag(child.tag);
        scan->has_types |= is_record || child.tag == DW_TAG_base_type ||
                           child.tag == DW_TAG_pointer_type || child.tag == DW_TAG_typedef ||
                           child.tag == DW_TAG_imported_unit;
        /* A record without a tag goes by its typedef. */
        if (scan->search->seeks_records && (is_record || child.tag == DW_TAG_typedef)) {
            consider_record(scan, &child);
        } else if (child.tag == DW_TAG_subprogram || child.tag == DW_TAG_variable) {
            if (!scan->search->seeks_records)
                consider(scan, &child);
            if (scan->search->unsure_locals && !(traits_of(scan, &child) & SHAPE_DECLARES))
                consider_locals(scan, &child, 0);
        } else if (child.tag == DW_TAG_namespace && depth < LIMIT_NESTING &&
                   may_hold_exports(scan, &child)) {
            scan_children(scan, &child, depth + 1);
        }
    }
}

/* By the compiler's flags: -g1 and -ggdb1 record no types, and other flags only choose a format. */
static bool says_full_debug_info(const char *producer)
{
    return strstr(producer, " -g") && !strstr(producer, " -g1") && !strstr(producer, " -ggdb1") &&
           !strstr(producer, " -gline-") && !strstr(producer, " -gmlt");
}

bool search_unit(SymbolSearch *search, const Die *unit)
{
    UnitScan scan = {.search = search, .facts = die_read_unit(unit)};
    DieFacts facts;
    die_read(unit, &facts);
    scan.base = facts.address.value;
    const char *producer = scan.facts.producer ? scan.facts.producer : "";
    scan.build_flags = flags_of_producer(search->reader->types->target, producer);
    if (starts_with(producer, "GNU C++"))
        scan.cxx_edition = (uint8_t)strtoul(producer + strlen("GNU C++"), NULL, 10);
    scan.is_gcc = starts_with(producer, "GNU");
    bool is_clang = strstr(producer, "clang") != NULL;
    bool is_c = is_c_language(scan.facts.language);
    /* gcc's link-time units mix languages. */
    scan.is_link_time = starts_with(producer, "GNU GIMPLE");
    search->reader->is_c = is_c && !scan.is_link_time;
    search->reader->records.omits_definitions = is_clang && !is_c;
    search->saw_clang_cxx |= is_clang && !is_c;
    /* clang records conventions, but not i386's regparm or Arm's vector one. */
    search->reader->records_conventions =
        is_clang && search->reader->types->target->processor->elf_machine == EM_X86_64;
    if (reads_classes(search->reader) && unit->file->object->is_split) {
        note_unit(search->reader, die_ref(unit));
        files_of(search->reader, unit);
    }
    scan_children(&scan, unit, 0);
    bool has_types = scan.has_types || says_full_debug_info(producer);
    for (size_t i = 0; !has_types && i < scan.bare.count; i++)
        *scan.bare.items[i]->result = (CompiledSymbol){.gap = GAP_LINES_ONLY};
    return has_types;
}
