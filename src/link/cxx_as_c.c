/* A snapshot without the fact `outline` has the C part of C++ headers: names without their scopes,
 * and of a class only its own fields. To be compared with one, today's headers are cut down to
 * that.
 */
#include "abicheck/link/link.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"

static const char *unscoped(const char *name)
{
    return name ? unscoped_name(name) : NULL;
}

static bool is_member(Arena *arena, const Unit *unit, const char *name)
{
    CxxName parts = cxx_name_of_signature(arena, name);
    return map_has(&unit->outline.classes, cxx_scope_of(arena, &parts));
}

static void keep_own_fields(Type *record)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (member->kind == MEMBER_FIELD && !same_string(member->name, VTABLE_POINTER))
            record->members[count++] = *member;
        else if (member->kind != MEMBER_METHOD)
            record->layout_undetermined = true;
    }
    record->layout_undetermined |= record->is_passed_by_address;
    record->is_passed_by_address = record->is_compiled = record->is_made_inline = false;
    record->member_count = count;
    if (!count)
        record->size = 0;
}

static void unscope_type(Arena *arena, const Unit *unit, Type *type)
{
    if (type->is_template ||
        (type->kind == TYPE_TYPEDEF && type_is_public(type) && is_member(arena, unit, type->name)))
        type->visibility = VISIBILITY_FOREIGN;
    type->name = unscoped(type->name);
    type->is_private = false;
    if (type_is_record(type))
        keep_own_fields(type);
    for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->member_count; i++) {
        const char *own = unscoped(type->members[i].name);
        type->members[i].name =
            type->is_scoped && type->name ? arena_printf(arena, "%s::%s", type->name, own) : own;
    }
}

void drop_outline(Arena *arena, Unit *unit)
{
    vec_each (type, &unit->types->nodes)
        if ((*type)->kind == TYPE_TYPEDEF || type_is_tagged(*type))
            unscope_type(arena, unit, *type);
    Constants constants = {0};
    vec_each (constant, &unit->constants) {
        if (is_member(arena, unit, constant->name))
            continue;
        vec_push(arena, &constants, *constant);
        vec_last(&constants)->name = unscoped(constant->name);
    }
    unit->constants = constants;
    unit->outline = (Outline){0};
}
