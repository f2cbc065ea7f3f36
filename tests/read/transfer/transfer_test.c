/* A model arrives whole and on its own memory, or is known to be garbled. */
#include "abicheck/platform/target.h"
#include "abicheck/read/transfer/transfer.h"

#include <criterion/criterion.h>

static Bytes sent_box(Arena *arena)
{
    Arena sender = {0};
    TypeGraph *graph = type_graph_new(&sender, target_host());
    Location where = {.file = source_file_named(&sender, "box.h"), .line = 3};
    Member width = {.name = arena_string(&sender, "width"), .type = ID_INT, .where = where};
    Type box = {.kind = TYPE_STRUCT, .name = arena_string(&sender, "box"), .where = where};
    type_set_members(graph, &box, &width, 1);
    CompiledSymbol symbol = {.type = type_add(graph, &box)};
    Compiled *compiled = &(Compiled){.types = graph, .symbols = &symbol};
    Text sent = {.arena = arena};
    Transfer transfer = transfer_sending(&sent);
    transfer_compiled(&transfer, &compiled, 1);
    arena_release(&sender);
    return text_bytes(&sent);
}

Test(transfer, a_struct_arrives_with_its_members_and_one_copy_of_its_file)
{
    Arena arena = {0};
    Transfer transfer = transfer_receiving(&arena, sent_box(&arena));
    Compiled *compiled = NULL;
    transfer_compiled(&transfer, &compiled, 1);
    cr_assert_not(transfer.is_garbled);
    const Type *box = type_at(compiled->types, compiled->symbols[0].type);
    cr_expect_str_eq(box->name, "box");
    cr_expect_str_eq(box->where.file->path, "box.h");
    cr_assert_eq(box->member_count, 1);
    cr_expect_str_eq(box->members[0].name, "width");
    cr_expect_eq(box->members[0].where.file, box->where.file);
    arena_release(&arena);
}

Test(transfer, a_reply_cut_at_any_byte_is_garbled)
{
    Arena arena = {0};
    Bytes whole = sent_box(&arena);
    size_t accepted = 0;
    for (size_t size = 0; size < whole.size; size++) {
        Transfer transfer = transfer_receiving(&arena, (Bytes){whole.data, size});
        Compiled *compiled = NULL;
        transfer_compiled(&transfer, &compiled, 1);
        accepted += !transfer.is_garbled;
    }
    cr_expect_eq(accepted, 0);
    arena_release(&arena);
}
