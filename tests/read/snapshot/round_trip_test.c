/* What is written is read back as the same model. */
#include "abicheck/model/merge.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/snapshot/snapshot.h"
#include "support/graphs.h"
#include "support/scratch.h"

#include <criterion/criterion.h>

static Arena arena;

static void release(void)
{
    arena_release(&arena);
}

TestSuite(snapshot, .fini = release);

static const Abi *parsed(const char *text)
{
    Error error = {0};
    const SourceFile *file = source_file_from(&arena, "a.abi", text, strlen(text), &error);
    const Abi *abi = snapshot_read(&arena, file, &error);
    cr_assert_not_null(abi, "%s\n%s", error.message, text);
    return abi;
}

static const char *written(const Abi *abi)
{
    Text text = {.arena = &arena};
    snapshot_write(&text, abi);
    return text_string(&text);
}

static const Abi *with_variable(TypeGraph *graph, TypeId type)
{
    Abi *abi = NEW(&arena, Abi);
    *abi = (Abi){.types = graph, .soname = "", .has_library = true, .facts = FACT_CLASSES};
    vec_push(&arena, &abi->entries,
             (Entry){.symbol = {.name = "v", .kind = SYMBOL_DATA}, .type = type});
    return abi;
}

static const Type *variable_type(const Abi *abi)
{
    return type_at(abi->types, abi->entries.items[0].type);
}

/* Users commit these files. Never regenerate a sample: a new format gets a new one. */
Test(snapshot, version_3_is_written_as_it_was_read)
{
    const char *frozen = read_file(ABICHECK_SOURCE_DIR "/tests/formats/snapshot-v3.abi");
    const Abi *abi = parsed(frozen);
    cr_expect_str_eq(written(abi), frozen);
    cr_assert_not_null(abi->c_view);
    cr_expect_eq(abi->c_view->digests.count, 5);
}
Test(snapshot, version_2_is_written_as_it_was_read)
{
    const char *frozen = read_file(ABICHECK_SOURCE_DIR "/tests/formats/snapshot-v2.abi");
    const Abi *abi = parsed(frozen);
    cr_expect_str_eq(strchr(written(abi), '\n'), strchr(frozen, '\n'));
    const Constant *area = &abi->constants.items[0];
    cr_expect_str_eq(area->name, "KIT_AREA");
    cr_expect_str_eq(area->header, "kit.h");
    cr_expect_eq(area->order, 1);
    cr_expect_eq(area->uses.count, 2);
    const Member *out = &type_at(abi->types, abi->entries.items[2].type)->members[1];
    cr_expect(out->bound == 32 && out->bound_is_static);
}

Test(snapshot, version_1_knows_none_of_the_later_facts)
{
    cr_expect_eq(parsed(read_file(ABICHECK_SOURCE_DIR "/tests/formats/snapshot-v1.abi"))->facts, 0);
}

Test(snapshot, any_name_survives)
{
    static const char *const names[] = {"a::b",       "box<int, char *(*)[2]>::in",
                                        "a<b<c> >",   "(anonymous namespace)::a",
                                        "operator<",  "operator->",
                                        "a<'>'>",     "a<(1 > 2)>",
                                        "a::",        "a:::b",
                                        "a<x = y>",   "a<b: c>",
                                        "a~{place}",  "a<%41, \"#\">",
                                        "parameters", "=",
                                        "~a",         "-"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        TypeGraph *graph = type_graph_new(&arena, target_host());
        TypeId owner = RECORD(graph, TYPE_STRUCT, names[i], MEMBER(names[i], ID_INT));
        const Abi *again =
            parsed(written(with_variable(graph, type_member_pointer(graph, owner, owner))));
        const Type *pointer = variable_type(again);
        cr_assert_eq(pointer->kind, TYPE_MEMBER_POINTER, "%s", names[i]);
        cr_expect_eq(pointer->members[0].type, pointer->target);
        const Type *record = type_at(again->types, pointer->target);
        cr_expect_str_eq(record->name, names[i]);
        cr_expect_str_eq(record->members[0].name, names[i]);
    }
}

static TypeId class_with_slot(TypeGraph *graph, uint32_t slot)
{
    Member area = {.name = "area",
                   .kind = MEMBER_VIRTUAL_FUNCTION,
                   .symbol = arena_string(&arena, "_ZN5shape4areaEv"),
                   .slot = slot,
                   .access = ACCESS_PROTECTED,
                   .type = type_add(graph, &(Type){.kind = TYPE_FUNCTION, .target = ID_INT})};
    Type shape = {.kind = TYPE_STRUCT, .name = "shape", .size = 8, .is_complete = true};
    type_set_members(graph, &shape, &area, 1);
    return type_add(graph, &shape);
}

Test(snapshot, a_virtual_function_keeps_its_slot_through_a_merge_and_a_file)
{
    TypeGraph *graph = type_graph_new(&arena, target_host());
    TypeId first = class_with_slot(graph, 2);
    TypeId same = class_with_slot(graph, 2);
    TypeId moved = class_with_slot(graph, 3);
    const TypeId *merged = merge_equal_types(graph);
    cr_expect_eq(merged[same], merged[first]);
    cr_expect_neq(merged[moved], merged[first]);
    const Member *area =
        variable_type(parsed(written(with_variable(graph, merged[moved]))))->members;
    cr_expect_eq(area->kind, MEMBER_VIRTUAL_FUNCTION);
    cr_expect_eq(area->slot, 3);
    cr_expect_eq(area->access, ACCESS_PROTECTED);
    cr_expect_str_eq(area->symbol, "_ZN5shape4areaEv");
}
