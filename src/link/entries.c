/*
 * Makes the entries of an ABI from a library's exports and its headers' declarations. `link_side`,
 * at the end, lists the steps, and merged_types.h says how an entry gets its type.
 */
#include "merged_types.h"

#include "abicheck/judge/judge.h"
#include "abicheck/link/link.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/target.h"

#include <string.h>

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

static const Declaration *declaration_of(const Evidence *evidence, const Symbol *symbol)
{
    return symbol->is_default ? map_get(&evidence->promised, symbol->name) : NULL;
}

static TypeId entry_type(Assembly *assembly, const Symbol *symbol, TypeId built, const Pair *root)
{
    const Declaration *declaration = declaration_of(assembly->evidence, symbol);
    if (!declaration) {
        /* What is kept for old clients has its types to itself, even those of a source file. */
        bool is_kept =
            !symbol->is_default || map_has(&assembly->request->once_declared, symbol->name);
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

/* Debug info knows the template instances and standard types that the headers only name. */
static void resolve_unknown_names(Assembly *assembly, Abi *abi)
{
    Map compiled = types_by_cxx_key(&assembly->scratch, assembly->compiled);
    map_each (entry, &assembly->header->unknowns) {
        TypeId unknown = (TypeId)map_number(&assembly->header->unknowns, entry->key);
        if (is_signature(entry->key))
            vec_push(assembly->types->arena, &abi->resolved, entry->key);
        assembly->replacement[unknown] =
            (TypeId)map_number(&compiled, cxx_key(&assembly->scratch, entry->key));
    }
    const Type *named =
        type_at(assembly->compiled, (TypeId)map_number(&compiled, NAMED_TYPES_RECORD));
    for (uint32_t i = 0; i < named->member_count; i++) {
        TypeId unknown = (TypeId)map_number(&assembly->header->unknowns, named->members[i].name);
        if (unknown)
            assembly->replacement[unknown] =
                type_at(assembly->compiled, named->members[i].type)->target;
    }
}

/* Runs a comparison of the headers' types with the compiled ones, and keeps what it shows. */
static void learn_compiled_types(Assembly *assembly, Abi *abi, Comparison *comparison)
{
    if (assembly->has_classes)
        compare_namesakes(comparison);
    comparison_run(comparison);
    learn_from(assembly, comparison);
    if (assembly->has_classes && assembly->compiled->nodes.count > BUILTIN_TYPE_COUNT)
        resolve_unknown_names(assembly, abi);
}

static TypeId offered_type(Assembly *assembly, OfferedExport offered, const CompiledSymbol *built)
{
    const OutlinedSymbol *declaration = offered.declaration;
    const Type *declared =
        type_resolved(assembly->header, declaration ? declaration->type : NO_TYPE);
    const Type *compiled = type_at(assembly->compiled, built->type);
    if (declared->kind == TYPE_FUNCTION && compiled->kind == TYPE_FUNCTION &&
        declared->member_count == compiled->member_count)
        return copy_offered_function(assembly, declared, built->type);
    if (built->type || built->gap == GAP_NOT_ASKED)
        return copy_type(assembly, FROM_BUILD, built->type, true);
    return declaration && !declaration->is_template
               ? copy_type(assembly, FROM_HEADER, declaration->type, true)
               : NO_TYPE;
}

/* For each export, its declared type paired with its compiled one; NULL unless it has both. */
static const Pair **pair_exports(Assembly *assembly, Comparison *comparison)
{
    const Evidence *evidence = assembly->evidence;
    const Symbols *exports = &evidence->library->exports;
    const Pair **roots = NEW_ARRAY(&assembly->scratch, const Pair *, exports->count);
    for (size_t i = 0; i < exports->count; i++) {
        const Declaration *declaration = declaration_of(evidence, &exports->items[i]);
        OfferedExport offered = offered_export(&evidence->offers, i);
        TypeId declared = offered.is_exact ? offered.declaration->type : NO_TYPE;
        if ((declaration || declared) && evidence->compiled->symbols[i].type)
            roots[i] = compare_symbol(comparison, exports->items[i].name,
                                      declaration ? declaration->type : declared,
                                      evidence->compiled->symbols[i].type);
    }
    return roots;
}

static Gap gap_of(const Assembly *assembly, const CompiledSymbol *built, const Pair *root,
                  const bool *is_contradicted)
{
    if (root && root->lacks_definition && !assembly->has_classes)
        return GAP_ONLY_DECLARED;
    if (!built->gap && root && is_contradicted &&
        (contradicts(root) || is_contradicted[root->before]))
        return GAP_CONTRADICTED;
    return built->gap;
}

static Entry export_entry(Assembly *assembly, size_t index, const Pair *root,
                          const bool *is_contradicted)
{
    const Evidence *evidence = assembly->evidence;
    const Symbol *symbol = &evidence->library->exports.items[index];
    const CompiledSymbol *built = &evidence->compiled->symbols[index];
    const Declaration *declaration = declaration_of(evidence, symbol);
    Entry entry = declaration ? declared_entry(declaration) : (Entry){.where = built->where};
    entry.symbol = *symbol;
    entry.is_conditional = false;
    entry.is_bound_inside = evidence->references && evidence->references->is_bound_inside[index];
    entry.gap = gap_of(assembly, built, root, is_contradicted);
    entry.build_flags = built->build_flags;
    entry.has_own_flags = true;
    entry.built_align = built->align;
    if (assembly->has_classes && !declaration && is_mangled(symbol->name)) {
        OfferedExport offered = offered_export(&evidence->offers, index);
        apply_offer(&entry, offered);
        entry.type = offered_type(assembly, offered, built);
        return entry;
    }
    if (symbol->is_weak && map_has(&assembly->inline_variables, symbol->name))
        entry.offer = OFFER_COPY;
    entry.type = entry_type(assembly, symbol, built->type, root);
    return entry;
}

static void add_exports(Assembly *assembly, Abi *abi, Comparison *comparison)
{
    const Symbols *exports = &assembly->evidence->library->exports;
    const Pair **roots = pair_exports(assembly, comparison);
    learn_compiled_types(assembly, abi, comparison);
    const bool *is_contradicted =
        assembly->header ? find_contradicted(&assembly->scratch, comparison) : NULL;
    for (size_t i = 0; i < exports->count; i++)
        if (is_in_abi(&assembly->request->manifest->names.public, exports->items[i].name))
            vec_push(assembly->types->arena, &abi->entries,
                     export_entry(assembly, i, roots[i], is_contradicted));
}

/* What stands for the C++ exports where there is no library. */
static void add_signatures(Assembly *assembly, Abi *abi)
{
    Map seen = {0};
    const Outline *outline = &assembly->evidence->headers->outline;
    for (size_t i = 0; i < outline->symbols.count; i++) {
        const OutlinedSymbol *symbol = outline->symbols.items[i];
        size_t soon = i + TYPE_LOOKAHEAD;
        if (soon + TYPE_LOOKAHEAD < outline->symbols.count)
            type_prefetch(assembly->header, outline->symbols.items[soon]->type,
                          outline->symbols.items[soon + TYPE_LOOKAHEAD]->type);
        if (symbol->is_template || symbol->is_hidden ||
            (symbol->offer == OFFER_COPY && !symbol->is_shared) ||
            !map_add(&assembly->scratch, &seen, symbol->name.key, NULL))
            continue;
        Entry entry = signature_entry(symbol);
        if (entry.gap != GAP_NOT_ASKED)
            entry.type =
                copy_type(assembly, FROM_HEADER, symbol->type ? symbol->type : ID_VOID, true);
        vec_push(assembly->types->arena, &abi->entries, entry);
    }
}

/* What stands for the C exports where there is no library. */
static void add_promises(Assembly *assembly, Abi *abi)
{
    map_each (promise, &assembly->evidence->promised) {
        const Declaration *declaration = promise->value;
        Entry entry = declared_entry(declaration);
        entry.type = copy_type(assembly, FROM_HEADER, declaration->type, true);
        entry.symbol.is_read_only = !declaration->is_function &&
                                    type_qualifiers(assembly->types, entry.type) & QUALIFIER_CONST;
        vec_push(assembly->types->arena, &abi->entries, entry);
    }
}

/* Clients may use these even if no symbol reaches them. */
static void add_public_types(Assembly *assembly, const Abi *abi)
{
    bool is_built = abi_has_debug_info(abi);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < assembly->header->nodes.count; id++) {
        const Type *type = type_at(assembly->header, id);
        /* A build has taken one branch of each #if. */
        bool is_other_branch = is_built && type->name && strstr(type->name, BRANCH_MARK);
        if (type_stands_alone(type) && (type->name || type->kind == TYPE_ENUM) && !is_other_branch)
            copy_type(assembly, FROM_HEADER, id, true);
    }
}

/* Any of a name's declarations may deprecate it. */
static void note_deprecations(Arena *scratch, Abi *abi, const Unit *headers)
{
    Map deprecated = {0};
    vec_each (declaration, &headers->declarations)
        if (declaration->is_deprecated)
            map_add(scratch, &deprecated, declaration->symbol, NULL);
    vec_each (entry, &abi->entries)
        entry->is_deprecated |= entry->is_declared && map_has(&deprecated, entry->symbol.name);
    vec_each (code, &abi->inline_code)
        code->is_deprecated |= map_has(&deprecated, code->name);
}

/* Sorted, and each once. */
static Strings texts_of(Assembly *assembly, const Remarks *remarks)
{
    Map texts = {0};
    vec_each (remark, remarks)
        map_add(&assembly->scratch, &texts, remark->text, NULL);
    return map_sorted_keys(assembly->types->arena, &texts);
}

static bool declares_cxx_function(const Unit *headers)
{
    vec_each (declaration, &headers->declarations)
        if (declaration->where.file->is_public && declaration->is_function &&
            !declaration->is_static && !declaration->has_c_linkage &&
            !declaration->inherits_c_linkage)
            return true;
    return false;
}

static void add_headers(Assembly *assembly, Abi *abi)
{
    const Unit *headers = assembly->evidence->headers;
    Arena *arena = assembly->types->arena;
    if (!assembly->evidence->library) {
        add_promises(assembly, abi);
        add_signatures(assembly, abi);
    }
    add_public_types(assembly, abi);
    Map seen = {0};
    vec_each (constant, &headers->constants)
        if (map_add(&assembly->scratch, &seen, constant->name, NULL))
            vec_push(arena, &abi->constants, *constant);
    vec_append(arena, &abi->inline_code, &headers->inline_code);
    note_deprecations(&assembly->scratch, abi, headers);

    abi->passed_over = texts_of(assembly, &headers->passed_over);
    abi->missing_includes = texts_of(assembly, &headers->missing_includes);
    abi->facts |= FACT_PARAMETER_BOUNDS | FACT_ORIGINS | FACT_DEPRECATIONS | FACT_INLINE_CODE;
    abi->facts |= headers->outline.is_read ? FACT_OUTLINE : 0;
    abi->facts |= headers->outline.has_details ? FACT_CXX_DETAILS : 0;
    abi->facts |= headers->has_typed_constants ? FACT_TYPED_CONSTANTS : 0;
    abi->traits |= headers->guards_c_linkage ? TRAIT_C_GUARD : 0;
    abi->standard = headers->outline.is_read ? assembly->evidence->standard : NULL;
    abi->offers_cxx = headers->offers_cxx || declares_cxx_function(headers);
}

/* Keeps each digest once, unless it is of a name that the ABI does not have. */
static void add_digests(Assembly *assembly, Abi *abi)
{
    const Digests *all = &assembly->evidence->headers->digests;
    Arena *scratch = &assembly->scratch;
    Map names = {0};
    for (size_t i = 0; all->count && i < abi->entries.count; i++)
        map_add(scratch, &names, abi->entries.items[i].symbol.name, NULL);
    for (size_t id = 0; all->count && id < abi->types->nodes.count; id++) {
        const Type *type = abi->types->nodes.items[id];
        if (type->name && type->kind != TYPE_UNKNOWN)
            map_add(scratch, &names, type->name, NULL);
        for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->member_count; i++)
            map_add(scratch, &names, type->members[i].name, NULL);
    }
    vec_each (constant, &abi->constants)
        map_add(scratch, &names, constant->name, NULL);
    NumberMap seen = {0};
    vec_each (digest, all) {
        bool is_macro = digest->kind == DIGEST_OF_CONSTANT && digest->where.file->is_public &&
                        !strstr(digest->name, "::");
        uint64_t key = digest_word(digest->value, digest->name);
        if ((digest->kind == DIGEST_OF_TEXT || digest->kind == DIGEST_OF_BRANCH || is_macro ||
             map_has(&names, digest->name)) &&
            !number_map_get(&seen, key))
            vec_push(assembly->types->arena, &abi->digests, *digest);
        number_map_put(scratch, &seen, key, 1);
    }
}

/* Keeps the uses of the members, records and constants that the ABI has. */
static void add_code_uses(Assembly *assembly, Abi *abi)
{
    Arena *scratch = &assembly->scratch;
    Map fields = {0};
    Map records = {0};
    Map constants = {0};
    for (TypeId id = BUILTIN_TYPE_COUNT; id < abi->types->nodes.count; id++) {
        const Type *type = type_at(abi->types, id);
        if (type->name && type_is_record(type_resolved(abi->types, id)))
            map_add(scratch, &records, unscoped_name(type->name), NULL);
        for (uint32_t i = 0; type_is_tagged(type) && i < type->member_count; i++)
            if (type->members[i].name && type->members[i].kind == MEMBER_FIELD)
                map_add(scratch, type->kind == TYPE_ENUM ? &constants : &fields,
                        unscoped_name(type->members[i].name), NULL);
    }
    vec_each (constant, &abi->constants)
        map_add(scratch, &constants, unscoped_name(constant->name), NULL);
    for (CodeUse use = 0; use < CODE_USE_COUNT; use++) {
        const Map *known = use == CODE_READS ? &fields : &constants;
        map_each (entry, &assembly->evidence->headers->code_uses.names[use])
            if (map_has(use == CODE_ALLOCATES ? &records : known, entry->key))
                map_add(abi->types->arena, &abi->code_uses.names[use], entry->key, NULL);
    }
}

Abi *link_side(Arena *arena, const Evidence *evidence, const LinkRequest *request)
{
    const Library *library = evidence->library;
    Assembly assembly = {.evidence = evidence,
                         .request = request,
                         .unread_includes = unread_includes(arena, evidence->headers),
                         .has_classes = offers_classes(evidence->headers),
                         .header = evidence->headers ? evidence->headers->types : NULL,
                         .compiled = evidence->compiled ? evidence->compiled->types : NULL,
                         .types = type_graph_new(
                             arena, library ? library->target : evidence->headers->types->target)};
    Abi *abi = NEW(arena, Abi);
    *abi =
        (Abi){.file = library ? library->file : evidence->headers->file,
              .types = assembly.types,
              .soname = library ? library->soname : "",
              .facts = FACT_ENUMERATOR_ORDER | FACT_PARAMETER_NAMES | FACT_STORAGE | FACT_DIGESTS,
              .content = evidence->content,
              .missing_file = evidence->compiled ? evidence->compiled->missing_file : NULL,
              .has_library = library != NULL,
              .has_headers = evidence->headers != NULL,
              .offers_cxx = !evidence->headers};
    if (evidence->header_types) {
        assembly.compiled = evidence->header_types;
        abi->facts |= FACT_COMPILED_HEADERS;
    }
    start_assembly(&assembly);
    Comparison comparison =
        comparison_of(&assembly.scratch, COMPARE_BUILD, assembly.header, assembly.compiled);
    if (library)
        add_exports(&assembly, abi, &comparison);
    else if (evidence->header_types)
        learn_compiled_types(&assembly, abi, &comparison);
    if (evidence->headers)
        add_headers(&assembly, abi);
    finish_records(&assembly);
    if (evidence->headers)
        add_digests(&assembly, abi);
    if (abi->inline_code.count || abi->constants.count)
        add_code_uses(&assembly, abi);
    if (library)
        note_build_flags(arena, abi, library->build_flags);
    note_loading_facts(arena, abi, evidence);
    note_origins(arena, abi);
    arena_release(&assembly.scratch);
    abi_sort(abi);
    if (request->cxx_scope)
        note_vtables_and_offers(arena, abi, evidence);
    return abi;
}
