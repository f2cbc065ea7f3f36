#include "merged_types.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/layout.h"

#include <string.h>

typedef enum Exposure {
    EXPOSURE_PUBLIC,
    EXPOSURE_PRIVATE,
    EXPOSURE_LIKELY_PRIVATE, /* not compared, and not counted as checked */
} Exposure;

bool outranks_header(const Assembly *assembly, const Pair *pair)
{
    vec_each (difference, &pair->differences) {
        /* A build without the beta macro does not speak for what is beta. */
        bool decides = difference->kind == UNDETERMINED ||
                       (difference->kind == OPTIONAL_ABSENT && !difference->is_beta);
        if (decides || change_alters_bits(difference->kind))
            return true;
    }
    const Type *declared = type_at(assembly->header, pair->before);
    if (pair->is_symbol)
        declared = type_resolved(assembly->header, pair->before);
    bool learns_parameters = declared->lacks_prototype &&
                             !type_resolved(assembly->compiled, pair->after)->lacks_prototype;
    return pair->layout_follows || learns_parameters || declared->kind == TYPE_UNKNOWN;
}

/* For a record that only debug info defines, and that is reached through a pointer. The headers may
 * be only some of the library's, so it is private for sure only if no C header defines it. But many
 * libraries export their internals, and those change freely. */
static Exposure exposure_of(const Assembly *assembly, Source source, const Type *record)
{
    if (!record->is_complete && !record->is_unread)
        return EXPOSURE_PRIVATE;

    if (!is_from_c_header(record))
        return EXPOSURE_PRIVATE;
    if (source == FROM_UNREAD_INCLUDE)
        return EXPOSURE_PUBLIC;
    const char *path = record->where.file ? record->where.file->path : "";
    return assembly->request->is_internal_header(path) ? EXPOSURE_LIKELY_PRIVATE : EXPOSURE_PUBLIC;
}

static bool minds_exposure(Source source)
{
    return source == FROM_UNDECLARED || source == FROM_UNREAD_INCLUDE;
}

static bool is_revealed(const Assembly *assembly, const Type *record, const char *alias)
{
    const char *name = record->name ? record->name : alias;
    return name && map_has(&assembly->request->revealed, name);
}

/* A record that looks opaque in the headers only because the include with its members is missing.
 */
static bool is_defined_unread(const Assembly *assembly, const Type *declared, const Type *built)
{
    return type_is_record(declared) && !declared->is_complete && built->is_complete &&
           is_from_include(built, &assembly->unread_includes);
}

void learn_from(Assembly *assembly, const Comparison *comparison)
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
        /* gcc's debug info has one node for functions that differ only in their convention. */
        if (!type_at(assembly->header, assembly->counterpart[pair->after])->convention)
            assembly->counterpart[pair->after] = pair->before;
        if (built->is_complete)
            assembly->built_as[pair->before] = pair->after;
        bool was_hidden = type_is_record(declared) && !declared->is_complete &&
                          built->is_complete && is_revealed(assembly, declared, pair->name);
        bool is_class = assembly->has_classes && type_is_record(declared) &&
                        declared->is_complete && built->is_complete;
        /* Debug info describes some classes in no unit, and then the outline is all there is. */
        if (assembly->has_classes && type_is_tagged(declared) && !built->is_complete)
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
    bool holds_values = type.kind == TYPE_FUNCTION || (by_value && !type_is_indirection(&type));
    for (uint32_t i = 0; i < type_edge_count(&type); i++)
        *type_edge(&type, i) = copy_type(assembly, source, *type_edge(&type, i), holds_values);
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
        if (mark_instance(&assembly->scratch, &instance, &assembly->evidence->headers->outline))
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

static void keep_bound(Member *built, const Member *declared)
{
    built->bound = declared->bound;
    built->bound_is_static = declared->bound_is_static;
}

static void keep_convention(Type *built, const Type *declared)
{
    if (built->kind != TYPE_FUNCTION || declared->kind != TYPE_FUNCTION ||
        !built->convention_undetermined)
        return;
    built->convention = declared->convention;
    built->convention_undetermined = false;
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
            keep_bound(member, &declared->members[i]);
        }
    }
}

TypeId copy_replacement(Assembly *assembly, const Type *declared, TypeId built)
{
    Type type = *type_at(assembly->compiled, built);
    if (built < BUILTIN_TYPE_COUNT)
        return built;
    if (declared->kind == TYPE_UNKNOWN || is_defined_unread(assembly, declared, &type))
        return copy_exposed(assembly, assembly->has_classes ? FROM_BUILD : FROM_UNREAD_INCLUDE,
                            &type, false);
    bool is_hidden = type_is_record(declared) && !declared->is_complete;
    type.visibility = is_hidden ? VISIBILITY_NAME_ONLY : declared->visibility;
    type.is_private = declared->is_private;
    type.is_beta = declared->is_beta;
    type.is_deprecated = declared->is_deprecated;
    keep_declared_marks(assembly, &type, declared);
    if (type_is_record(&type))
        keep_class_marks(&assembly->scratch, &type, declared);

    type.where = declared->where.file ? declared->where : type.where;
    keep_convention(&type, declared);
    return copy_node(assembly, is_hidden ? FROM_UNDECLARED : FROM_BUILD, &type, true);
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
    if (!is_named_type(type))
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
    Type built = *type_at(assembly->compiled, id);
    built.is_private |= type_is_record(&built) && built.name &&
                        strings_contain(&assembly->request->pasted, built.name);
    if (!assembly->header)
        return copy_exposed(assembly, source, &built, by_value);
    TypeId namesake = header_namesake(assembly, source, id);
    if (namesake)
        return copy_type(assembly, FROM_HEADER, namesake, by_value);
    if (assembly->has_classes)
        keep_convention(&built, type_at(assembly->header, assembly->counterpart[id]));
    return copy_exposed(assembly, source, &built, by_value);
}

TypeId copy_type(Assembly *assembly, Source source, TypeId id, bool by_value)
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

TypeId copy_offered_function(Assembly *assembly, const Type *declared, TypeId built)
{
    Type function = *type_at(assembly->compiled, built);
    keep_convention(&function, declared);
    type_set_members(assembly->types, &function, function.members, function.member_count);
    for (uint32_t i = 0; i < function.member_count; i++)
        keep_bound(&function.members[i], &declared->members[i]);
    return copy_node(assembly, FROM_BUILD, &function, true);
}

void finish_records(Assembly *assembly)
{
    while (assembly->pending.count) {
        Pending pending = assembly->pending.items[--assembly->pending.count];
        for (uint32_t i = 0; i < pending.record->member_count; i++)
            pending.record->members[i].type =
                copy_type(assembly, pending.source, pending.record->members[i].type, true);
    }
}

void start_assembly(Assembly *assembly)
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
    const Unit *headers = assembly->evidence->headers;
    if (!headers)
        return;
    vec_each (code, &headers->inline_code)
        if (code->kind == INLINE_OBJECT_MACRO)
            map_add(scratch, &assembly->redirected, code->name, NULL);
    vec_each (declaration, &headers->declarations)
        if (declaration->is_inline_variable && !declaration->is_in_namespace)
            map_add(scratch, &assembly->inline_variables, declaration->symbol, NULL);
    /* Backwards, so that the first of a name wins. */
    for (TypeId id = (TypeId)header_count; compiled_count && id-- > BUILTIN_TYPE_COUNT;) {
        const Type *type = type_at(assembly->header, id);
        if (is_named_type(type) && !type->is_template)
            map_put_number(scratch,
                           type->kind == TYPE_TYPEDEF ? &assembly->header_typedefs
                                                      : &assembly->header_tags,
                           type->name, id);
    }
}
