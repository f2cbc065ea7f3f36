/* Where header and debug info agree the header's types are kept: they are the same for every
 * compiler, and know alignment and calling conventions. Where they disagree, or the header is
 * undetermined, the compiled type takes that one node's place. */
#include "built_with.h"

#include "abicheck/load/assemble.h"

#include "contradictions.h"
#include "cxx_evidence.h"
#include "loading_facts.h"
#include "origins.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/text.h"
#include "abicheck/compare/compare.h"
#include "abicheck/compare/naming.h"
#include "abicheck/model/layout.h"

/* Whose type is being copied, which decides what becomes of a record that no header defines. */
typedef enum Source {
    FROM_HEADER,
    FROM_BUILD,          /* in place of a header's type: every record is kept */
    FROM_UNREAD_INCLUDE, /* what a header knows by name only: as if there were no headers */
    FROM_UNDECLARED,     /* an export that no header declares: see `exposure_of` */
    FROM_OLD_VERSION,
    SOURCE_COUNT
} Source;

typedef enum Exposure {
    EXPOSURE_PUBLIC,
    EXPOSURE_PRIVATE,
    EXPOSURE_LIKELY_PRIVATE, /* not compared, and not counted as checked */
} Exposure;

typedef struct Pending {
    Type *record;
    Source source;
} Pending;

typedef struct Assembly {
    Arena scratch;
    const AbiParts *parts;
    TypeGraph *types;
    const TypeGraph *header, *compiled;
    TypeId *copies[SOURCE_COUNT];
    TypeId *replacement; /* header ID to the compiled ID that outranks it */
    TypeId *counterpart; /* compiled ID to the header ID it was compared with */
    TypeId *built_as;    /* the reverse */
    Map header_tags, header_typedefs;
    Map redirected; /* names that a macro turns into others */
    Strings missing_includes;
    bool headers_are_the_api;
    bool has_classes; /* the headers offer a C++ API */
    VEC(Pending) pending;
    unsigned depth;
} Assembly;

static TypeId copy_type(Assembly *assembly, Source source, TypeId id, bool by_value);

static bool outranks_header(const Assembly *assembly, const Pair *pair)
{
    vec_each (difference, &pair->differences) {
        /* A build without the beta macro does not speak for what is beta. */
        bool decides = difference->kind == UNDETERMINED ||
                       (difference->kind == OPTIONAL_ABSENT && !difference->is_beta);
        if (decides || difference_alters_bits(difference->kind))
            return true;
    }
    const Type *declared = type_at(assembly->header, pair->before);
    if (pair->is_symbol)
        declared = type_resolved(assembly->header, pair->before);
    bool learns_parameters = declared->lacks_prototype &&
                             !type_resolved(assembly->compiled, pair->after)->lacks_prototype;
    return pair->layout_follows || learns_parameters || declared->kind == TYPE_UNKNOWN;
}

/* Nothing proves such a record private, short of a source file defining it: the headers may be only
 * some of the library's. But many libraries export their internals, and those change freely. */
static Exposure exposure_of(const Assembly *assembly, Source source, const Type *record)
{
    if (!record->is_complete && !record->is_unread)
        return EXPOSURE_PRIVATE;
    if (!is_from_c_header(record))
        return EXPOSURE_PRIVATE;
    if (source == FROM_UNREAD_INCLUDE)
        return EXPOSURE_PUBLIC;
    const char *path = record->where.file ? record->where.file->path : "";
    if (is_internal_path(path))
        return EXPOSURE_LIKELY_PRIVATE;
    return assembly->headers_are_the_api && !is_installed_path(path) ? EXPOSURE_LIKELY_PRIVATE
                                                                     : EXPOSURE_PUBLIC;
}

static bool minds_exposure(Source source)
{
    return source == FROM_UNDECLARED || source == FROM_UNREAD_INCLUDE;
}

static bool is_revealed(const Assembly *assembly, const Type *record, const char *alias)
{
    const char *name = record->name ? record->name : alias;
    return assembly->parts->revealed && name && map_has(assembly->parts->revealed, name);
}

/* A record that looks opaque in the headers only because the include with its members is missing.
 */
static bool is_defined_unread(const Assembly *assembly, const Type *declared, const Type *built)
{
    return type_is_record(declared) && !declared->is_complete && built->is_complete &&
           is_from_include(built, &assembly->missing_includes);
}

static void learn_from(Assembly *assembly, const Comparison *comparison)
{
    vec_each (entry, &comparison->pairs) {
        const Pair *pair = *entry;
        const Type *declared = type_at(assembly->header, pair->before);
        const Type *built = type_at(assembly->compiled, pair->after);
        /* A name that the outline has looked up wrongly must not displace the compiler's. */
        bool are_strangers = assembly->has_classes && declared->kind != TYPE_UNKNOWN &&
                             !same_string(declared->name, built->name);
        if (pair->is_symbol || are_strangers)
            continue;
        assembly->counterpart[pair->after] = pair->before;
        if (built->is_complete)
            assembly->built_as[pair->before] = pair->after;
        bool was_hidden = type_is_record(declared) && !declared->is_complete &&
                          built->is_complete && is_revealed(assembly, declared, pair->name);
        bool is_class = assembly->has_classes && type_is_record(declared) &&
                        declared->is_complete && built->is_complete;
        /* Debug info describes some classes in no unit, and then the outline is all there is. */
        if (assembly->has_classes && type_is_record(declared) && !built->is_complete)
            continue;
        if (!assembly->replacement[pair->before] &&
            (is_class || outranks_header(assembly, pair) || was_hidden ||
             is_defined_unread(assembly, declared, built)))
            assembly->replacement[pair->before] = pair->after;
    }
}

static TypeId copy_node(Assembly *assembly, Source source, const Type *original, bool by_value)
{
    TypeGraph *types = assembly->types;
    Type type = *original;
    if (type.kind == TYPE_UNKNOWN)
        return type_unknown(types, type.name);
    type_set_members(types, &type, original->members, original->member_count);
    if (type_is_record(&type)) {
        TypeId id = type_add(types, &type);
        vec_push(&assembly->scratch, &assembly->pending, (Pending){type_at(types, id), source});
        return id;
    }
    bool is_pointer = type.kind == TYPE_POINTER || type.kind == TYPE_REFERENCE ||
                      type.kind == TYPE_MEMBER_POINTER;
    for (uint32_t i = 0; i < type_edge_count(&type); i++)
        *type_edge(&type, i) = copy_type(assembly, source, *type_edge(&type, i),
                                         type.kind == TYPE_FUNCTION || (by_value && !is_pointer));
    if (type.kind == TYPE_QUALIFIED)
        return type_qualified(types, type.target, type.qualifiers);
    if (type.kind == TYPE_FUNCTION || type.kind == TYPE_TYPEDEF || type.kind == TYPE_ENUM ||
        type.kind == TYPE_MEMBER_POINTER)
        return type_add(types, &type);
    return type_derived(types, type.kind, type.target, type.count);
}

/* A compiled type that the headers do not have, as far as clients can see it. */
static TypeId copy_exposed(Assembly *assembly, Source source, const Type *type, bool by_value)
{
    Exposure exposure = EXPOSURE_PUBLIC;
    if (assembly->has_classes && type_is_record(type) && type->name && strchr(type->name, '<')) {
        Type instance = *type;
        if (mark_instance(&assembly->scratch, &instance, &assembly->parts->headers->outline))
            return copy_node(assembly, FROM_BUILD, &instance, by_value);
        exposure = EXPOSURE_PRIVATE;
    } else if (type_is_record(type) && !by_value && minds_exposure(source) &&
               !is_revealed(assembly, type, NULL))
        exposure = exposure_of(assembly, source, type);
    if (exposure == EXPOSURE_PUBLIC)
        return copy_node(assembly, source, type, by_value);
    return type_add(assembly->types,
                    &(Type){.kind = type->kind,
                            .name = type->name,
                            .layout_undetermined = exposure == EXPOSURE_LIKELY_PRIVATE});
}

/* The header's type, with what only the debug info knows. */
static TypeId copy_declared(Assembly *assembly, TypeId id, bool by_value)
{
    Type type = *type_at(assembly->header, id);
    const Type *built =
        assembly->built_as[id] ? type_at(assembly->compiled, assembly->built_as[id]) : NULL;
    if (built && type.is_complete) {
        type.is_compiled = built->is_compiled;
        type.is_passed_by_address = built->is_passed_by_address;
    }
    return copy_node(assembly, FROM_HEADER, &type, by_value);
}

/* Gives a compiled type's members what only their declarations say. */
static void keep_declared_marks(Assembly *assembly, Type *built, const Type *declared)
{
    if (built->kind != declared->kind)
        return;
    type_set_members(assembly->types, built, built->members, built->member_count);
    bool has_same_parameters =
        built->kind == TYPE_FUNCTION && built->member_count == declared->member_count;
    Map deprecated = {0};
    for (uint32_t i = 0; i < declared->member_count; i++)
        if (declared->members[i].is_deprecated && declared->members[i].name)
            map_add(&assembly->scratch, &deprecated, declared->members[i].name, NULL);
    for (uint32_t i = 0; i < built->member_count; i++) {
        Member *member = &built->members[i];
        member->is_deprecated = member->name && map_has(&deprecated, member->name);
        if (has_same_parameters) {
            member->name = declared->members[i].name;
            member->bound = declared->members[i].bound;
            member->bound_is_static = declared->members[i].bound_is_static;
        }
    }
}

/* The compiled type, with what only the header knows. */
static TypeId copy_replacement(Assembly *assembly, const Type *declared, TypeId built)
{
    Type type = *type_at(assembly->compiled, built);
    if (built < BUILTIN_TYPE_COUNT)
        return built;
    if (declared->kind == TYPE_UNKNOWN || is_defined_unread(assembly, declared, &type))
        return copy_exposed(assembly, assembly->has_classes ? FROM_BUILD : FROM_UNREAD_INCLUDE,
                            &type, false);
    type.is_public = declared->is_public;
    type.is_private = declared->is_private;
    type.is_beta = declared->is_beta;
    type.is_deprecated = declared->is_deprecated;
    keep_declared_marks(assembly, &type, declared);
    if (type_is_record(&type))
        keep_class_marks(&assembly->scratch, &type, declared);
    type.is_hidden = type_is_record(declared) && !declared->is_complete;
    type.where = declared->where.file ? declared->where : type.where;
    if (type.kind == TYPE_FUNCTION && type.convention_undetermined &&
        declared->kind == TYPE_FUNCTION) {
        type.convention = declared->convention;
        type.convention_undetermined = false;
    }
    return copy_node(assembly, type.is_hidden ? FROM_UNDECLARED : FROM_BUILD, &type, true);
}

/* For namesakes that no declared symbol reaches, and that were therefore never compared. */
static bool can_stand_for(const Assembly *assembly, TypeId declared, TypeId built)
{
    const Type *type = type_resolved(assembly->header, declared);
    if (type->kind == TYPE_UNKNOWN)
        return false;
    Extent promised = type_extent(assembly->header, declared);
    Extent compiled = type_extent(assembly->compiled, built);
    if (!compiled.is_known || type_is_opaque(type))
        return true;
    return promised.is_known && promised.size == compiled.size;
}

static TypeId header_namesake(const Assembly *assembly, Source source, TypeId id)
{
    const Type *type = type_at(assembly->compiled, id);
    TypeId counterpart = assembly->counterpart[id];
    if (type_at(assembly->header, counterpart)->kind != TYPE_UNKNOWN && type->kind != TYPE_FUNCTION)
        return counterpart;
    if (!type->name || (!type_is_tagged(type) && type->kind != TYPE_TYPEDEF))
        return NO_TYPE;
    TypeId namesake = (TypeId)map_number(type->kind == TYPE_TYPEDEF ? &assembly->header_typedefs
                                                                    : &assembly->header_tags,
                                         type->name);
    /* An old version of a function may take an old version of a type. */
    bool is_own = source == FROM_OLD_VERSION && (type->kind == TYPE_TYPEDEF || type->is_complete);
    return is_own || !can_stand_for(assembly, namesake, id) ? NO_TYPE : namesake;
}

static TypeId copy_compiled(Assembly *assembly, Source source, TypeId id, bool by_value)
{
    const Type *type = type_at(assembly->compiled, id);
    TypeId namesake = assembly->header ? header_namesake(assembly, source, id) : NO_TYPE;
    if (namesake)
        return copy_type(assembly, FROM_HEADER, namesake, by_value);
    return copy_exposed(assembly, source, type, by_value);
}

static TypeId copy_type(Assembly *assembly, Source source, TypeId id, bool by_value)
{
    if (id < BUILTIN_TYPE_COUNT)
        return id;
    /* Whether a record is exposed depends on how it is reached. */
    TypeId *copy = &assembly->copies[source][id * 2 + (minds_exposure(source) && by_value)];
    if (*copy || assembly->depth > 2 * LIMIT_TYPE_DEPTH)
        return *copy;
    assembly->depth++;
    if (source != FROM_HEADER)
        *copy = copy_compiled(assembly, source, id, by_value);
    else if (assembly->replacement[id])
        *copy =
            copy_replacement(assembly, type_at(assembly->header, id), assembly->replacement[id]);
    else
        *copy = copy_declared(assembly, id, by_value);
    assembly->depth--;
    return *copy;
}

static void finish_records(Assembly *assembly)
{
    while (assembly->pending.count) {
        Pending pending = assembly->pending.items[--assembly->pending.count];
        for (uint32_t i = 0; i < pending.record->member_count; i++)
            pending.record->members[i].type =
                copy_type(assembly, pending.source, pending.record->members[i].type, true);
    }
}

static void start(Assembly *assembly)
{
    Arena *scratch = &assembly->scratch;
    size_t header_count = assembly->header ? assembly->header->nodes.count : 0;
    size_t compiled_count = assembly->compiled ? assembly->compiled->nodes.count : 0;
    for (int source = 0; source < SOURCE_COUNT; source++)
        assembly->copies[source] =
            NEW_ARRAY(scratch, TypeId, 2 * (source == FROM_HEADER ? header_count : compiled_count));
    assembly->replacement = NEW_ARRAY(scratch, TypeId, header_count);
    assembly->built_as = NEW_ARRAY(scratch, TypeId, header_count);
    assembly->counterpart = NEW_ARRAY(scratch, TypeId, compiled_count);
    for (size_t i = 0; assembly->header && i < assembly->parts->headers->inline_code.count; i++) {
        const InlineCode *code = &assembly->parts->headers->inline_code.items[i];
        if (code->kind == INLINE_OBJECT_MACRO)
            map_add(scratch, &assembly->redirected, code->name, NULL);
    }
    for (TypeId id = (TypeId)header_count; id-- > BUILTIN_TYPE_COUNT;) {
        const Type *type = type_at(assembly->header, id);
        if (type->name && !type->is_template &&
            (type->kind == TYPE_TYPEDEF || type_is_tagged(type)))
            map_put_number(scratch,
                           type->kind == TYPE_TYPEDEF ? &assembly->header_typedefs
                                                      : &assembly->header_tags,
                           type->name, id);
    }
}

static Entry declared_entry(const Declaration *declaration)
{
    return (Entry){.symbol = {.name = declaration->symbol,
                              .kind = declared_kind(declaration),
                              .is_default = true},
                   .where = declaration->where,
                   .is_declared = true,
                   .is_beta = declaration->is_beta,
                   .is_conditional = declaration->region != 0};
}

static const Declaration *declaration_of(const AbiParts *parts, const Symbol *symbol)
{
    return symbol->is_default ? map_get(&parts->promised, symbol->name) : NULL;
}

static TypeId entry_type(Assembly *assembly, const Symbol *symbol, TypeId built, const Pair *root)
{
    const Declaration *declaration = declaration_of(assembly->parts, symbol);
    if (!declaration) {
        /* What is kept for old clients has its types to itself, even those of a source file. */
        bool is_kept =
            !symbol->is_default || map_has(&assembly->parts->once_declared, symbol->name);
        Source source = is_kept ? FROM_OLD_VERSION : FROM_UNDECLARED;
        /* After `#define open open_v2`, the export `open` is there for old clients. */
        if (!is_kept && map_has(&assembly->redirected, symbol->name))
            source = FROM_BUILD;
        return copy_type(assembly, assembly->header ? source : FROM_BUILD, built, true);
    }
    if (!root || !outranks_header(assembly, root))
        return copy_type(assembly, FROM_HEADER, declaration->type, true);
    return declaration->is_function && type_at(assembly->compiled, built)->kind == TYPE_FUNCTION
               ? copy_replacement(assembly, type_resolved(assembly->header, declaration->type),
                                  built)
               : copy_type(assembly, FROM_BUILD, built, true);
}

/* They plainly are if they declare most of the C exports, or are kept apart for installing. */
static bool headers_are_the_api(const AbiParts *parts)
{
    size_t declared = 0;
    size_t undeclared = 0;
    for (size_t i = 0; i < parts->library->exports.count; i++) {
        const Symbol *symbol = &parts->library->exports.items[i];
        const Declaration *declaration = declaration_of(parts, symbol);
        if (declaration && is_installed_path(declaration->where.file->path))
            return true;
        if (declaration)
            declared++;
        else if (parts->is_public[i] && symbol->is_default && !is_mangled(symbol->name))
            undeclared++;
    }
    return declared > undeclared;
}

/* Debug info knows the template instances and standard types that the headers only name. */
static void resolve_unknown_names(Assembly *assembly)
{
    Map compiled = types_by_cxx_key(&assembly->scratch, assembly->compiled);
    map_each (entry, &assembly->header->unknowns) {
        TypeId unknown = (TypeId)map_number(&assembly->header->unknowns, entry->key);
        assembly->replacement[unknown] =
            (TypeId)map_number(&compiled, cxx_key(&assembly->scratch, entry->key));
    }
}

static TypeId offered_type(Assembly *assembly, OfferedExport offered, const CompiledSymbol *built)
{
    if (built->type || built->gap == GAP_NOT_ASKED)
        return copy_type(assembly, FROM_BUILD, built->type, true);
    const OutlinedSymbol *declaration = offered.declaration;
    return declaration && !declaration->is_template
               ? copy_type(assembly, FROM_HEADER, declaration->type, true)
               : NO_TYPE;
}

static void add_exports(Assembly *assembly, Abi *abi)
{
    const AbiParts *parts = assembly->parts;
    const Symbols *exports = &parts->library->exports;
    const Pair **roots = NEW_ARRAY(&assembly->scratch, const Pair *, exports->count);
    Comparison comparison = {.arena = &assembly->scratch,
                             .before = assembly->header,
                             .after = assembly->compiled,
                             .mode = COMPARE_BUILD};
    for (size_t i = 0; i < exports->count; i++) {
        const Declaration *declaration = declaration_of(parts, &exports->items[i]);
        OfferedExport offered = offered_export(&parts->offers, i);
        TypeId declared = offered.is_exact ? offered.declaration->type : NO_TYPE;
        if ((declaration || declared) && parts->compiled->symbols[i].type)
            roots[i] = compare_symbol(&comparison, exports->items[i].name,
                                      declaration ? declaration->type : declared,
                                      parts->compiled->symbols[i].type);
    }
    if (assembly->has_classes)
        compare_namesakes(&comparison);
    comparison_run(&comparison);
    learn_from(assembly, &comparison);
    if (assembly->has_classes)
        resolve_unknown_names(assembly);
    const bool *is_contradicted =
        assembly->header ? find_contradicted(&assembly->scratch, &comparison) : NULL;
    assembly->headers_are_the_api = headers_are_the_api(parts);
    for (size_t i = 0; i < exports->count; i++) {
        if (!parts->is_public[i])
            continue;
        const Symbol *symbol = &exports->items[i];
        const CompiledSymbol *built = &parts->compiled->symbols[i];
        const Declaration *declaration = declaration_of(parts, symbol);
        Entry entry = declaration ? declared_entry(declaration) : (Entry){.where = built->where};
        entry.symbol = *symbol;
        entry.is_conditional = false;
        bool is_cxx = assembly->has_classes && !declaration && is_mangled(symbol->name);
        OfferedExport offered = offered_export(&parts->offers, i);
        bool lacks_definition = roots[i] && roots[i]->lacks_definition && !assembly->has_classes;
        entry.gap = lacks_definition ? GAP_ONLY_DECLARED : built->gap;
        if (!entry.gap && roots[i] && is_contradicted &&
            (contradicts(roots[i]) || is_contradicted[roots[i]->before]))
            entry.gap = GAP_CONTRADICTED;
        if (is_cxx)
            apply_offer(&entry, offered);
        entry.type = is_cxx ? offered_type(assembly, offered, built)
                            : entry_type(assembly, symbol, built->type, roots[i]);
        entry.build_flags = built->build_flags;
        entry.has_own_flags = true;
        entry.built_align = built->align;
        vec_push(assembly->types->arena, &abi->entries, entry);
    }
}

/* What stands for the C++ exports where there is no library. */
static void add_signatures(Assembly *assembly, Abi *abi)
{
    Map seen = {0};
    vec_each (outlined, &assembly->parts->headers->outline.symbols) {
        const OutlinedSymbol *symbol = *outlined;
        if (symbol->is_template || symbol->is_hidden || symbol->offer == OFFER_COPY ||
            !map_add(&assembly->scratch, &seen, symbol->name.key, NULL))
            continue;
        Entry entry = signature_entry(symbol);
        if (entry.is_declared)
            entry.type =
                copy_type(assembly, FROM_HEADER, symbol->type ? symbol->type : ID_VOID, true);
        vec_push(assembly->types->arena, &abi->entries, entry);
    }
}

static void add_headers(Assembly *assembly, Abi *abi)
{
    const AbiParts *parts = assembly->parts;
    Arena *arena = assembly->types->arena;
    for (size_t i = 0; !parts->library && i < parts->promised.entries.count; i++) {
        const Declaration *declaration = parts->promised.entries.items[i].value;
        Entry entry = declared_entry(declaration);
        entry.type = copy_type(assembly, FROM_HEADER, declaration->type, true);
        entry.symbol.is_read_only = !declaration->is_function &&
                                    type_qualifiers(assembly->types, entry.type) & QUALIFIER_CONST;
        vec_push(arena, &abi->entries, entry);
    }
    if (!parts->library)
        add_signatures(assembly, abi);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < assembly->header->nodes.count; id++) {
        const Type *type = type_at(assembly->header, id);
        if (type_stands_alone(type) && (type->name || type->kind == TYPE_ENUM))
            copy_type(assembly, FROM_HEADER, id, true);
    }
    Map seen = {0};
    vec_each (constant, &parts->headers->constants)
        if (map_add(&assembly->scratch, &seen, constant->name, NULL))
            vec_push(arena, &abi->constants, *constant);
    /* Any of a name's declarations may deprecate it. */
    Map deprecated = {0};
    vec_each (declaration, &parts->headers->declarations)
        if (declaration->is_deprecated)
            map_add(&assembly->scratch, &deprecated, declaration->symbol, NULL);
    vec_each (entry, &abi->entries)
        entry->is_deprecated |= entry->is_declared && map_has(&deprecated, entry->symbol.name);
    vec_each (code, &parts->headers->inline_code) {
        vec_push(arena, &abi->inline_code, *code);
        vec_last(&abi->inline_code)->is_deprecated |= map_has(&deprecated, code->name);
    }
    Map passed_over = {0};
    vec_each (remark, &parts->headers->passed_over)
        map_add(&assembly->scratch, &passed_over, remark->text, NULL);
    abi->passed_over = map_sorted_keys(arena, &passed_over);
    abi->facts |= FACT_PARAMETER_BOUNDS | FACT_ORIGINS | FACT_DEPRECATIONS | FACT_INLINE_CODE;
    abi->facts |= parts->headers->outline.is_read ? FACT_OUTLINE : 0;
    abi->missing_includes = assembly->missing_includes;
    abi->offers_cxx = parts->headers->offers_cxx;
    vec_each (declaration, &parts->headers->declarations)
        abi->offers_cxx |= declaration->where.file->is_public && declaration->is_function &&
                           !declaration->is_static && !declaration->has_c_linkage &&
                           !declaration->inherits_c_linkage;
}

Strings missing_include_names(Arena *arena, const Unit *headers)
{
    Map names = {0};
    for (size_t i = 0; headers && i < headers->missing_includes.count; i++)
        map_add(arena, &names, headers->missing_includes.items[i].text, NULL);
    return map_sorted_keys(arena, &names);
}

Abi *assemble_abi(Arena *arena, const AbiParts *parts)
{
    const Library *library = parts->library;
    Assembly assembly = {
        .parts = parts,
        .missing_includes = missing_include_names(arena, parts->headers),
        .has_classes = offers_classes(parts->headers),
        .header = parts->headers ? parts->headers->types : NULL,
        .compiled = parts->compiled ? parts->compiled->types : NULL,
        .types = type_graph_new(arena, library ? library->target : parts->headers->types->target)};
    Abi *abi = NEW(arena, Abi);
    *abi = (Abi){.file = library ? library->file : parts->headers->file,
                 .types = assembly.types,
                 .soname = library ? library->soname : "",
                 .facts = FACT_ENUMERATOR_ORDER | FACT_PARAMETER_NAMES | FACT_STORAGE,
                 .has_library = library != NULL,
                 .has_headers = parts->headers != NULL,
                 .offers_cxx = !parts->headers};
    start(&assembly);
    if (library)
        add_exports(&assembly, abi);
    if (parts->headers)
        add_headers(&assembly, abi);
    finish_records(&assembly);
    if (library)
        note_build_flags(arena, abi, library->build_flags);
    note_loading_facts(arena, abi, parts);
    note_origins(arena, abi);
    arena_release(&assembly.scratch);
    abi_sort(abi);
    return abi;
}
