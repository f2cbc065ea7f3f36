/* A program's dynamic symbols hold more than its API: the start-up code's names, and a copy of each
 * library variable that it uses directly, such as `stdout`. */
#include "elf_tables.h"

static const char *const start_up_names[] = {
    "main",
    "_start",
    "__data_start",
    "data_start",
    "_IO_stdin_used",
    "__libc_csu_init",
    "__libc_csu_fini",
    "_dl_relocate_static_pie",
    "_fp_hw",
    "__dso_handle",
    "__TMC_END__",
    "__gmon_start__",
    "__executable_start",
    "__etext",
    "etext",
    "edata",
    "end",
    "__global_pointer$",
    "_start_c",
    NULL,
};

bool is_start_up_name(const char *name)
{
    return is_listed(name, start_up_names);
}

typedef struct Copies {
    Arena *arena;
    NumberMap addresses;
} Copies;

static void note_copy(void *context, const Relocation *relocation)
{
    Copies *copies = context;
    if (relocation->kind == RELOCATION_COPY)
        number_map_put(copies->arena, &copies->addresses, relocation->address, 1);
}

/* By address, because the linker gives a copy all of the original's names. */
NumberMap find_copies(Arena *arena, const ElfTables *tables)
{
    Copies copies = {.arena = arena};
    each_relocation(tables, note_copy, &copies);
    return copies.addresses;
}
