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
};

static const struct {
    uint16_t machine;
    uint32_t type;
} copy_relocations[] = {
    {EM_X86_64, R_X86_64_COPY}, {EM_386, R_386_COPY},       {EM_AARCH64, R_AARCH64_COPY},
    {EM_ARM, R_ARM_COPY},       {EM_PPC, R_PPC_COPY},       {EM_PPC64, R_PPC64_COPY},
    {EM_RISCV, R_RISCV_COPY},   {EM_S390, R_390_COPY},      {EM_MIPS, R_MIPS_COPY},
    {EM_SPARC, R_SPARC_COPY},   {EM_SPARCV9, R_SPARC_COPY},
};

bool is_start_up_name(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(start_up_names); i++)
        if (same_string(name, start_up_names[i]))
            return true;
    return false;
}

static bool is_copy(uint16_t machine, uint64_t info)
{
    for (size_t i = 0; i < COUNT_OF(copy_relocations); i++)
        if (copy_relocations[i].machine == machine)
            return copy_relocations[i].type == GELF_R_TYPE(info);
    return false;
}

/* By address, because the linker gives a copy all of the original's names. */
NumberMap find_copies(Arena *arena, const ElfTables *tables, uint16_t machine)
{
    NumberMap addresses = {0};
    Elf_Data *data = dynamic_table(tables, DT_RELA, dynamic_value(tables, DT_RELASZ), ELF_T_RELA);
    GElf_Rela with_addend;
    for (int i = 0; gelf_getrela(data, i, &with_addend); i++)
        if (is_copy(machine, with_addend.r_info))
            number_map_put(arena, &addresses, with_addend.r_offset, 1);
    data = dynamic_table(tables, DT_REL, dynamic_value(tables, DT_RELSZ), ELF_T_REL);
    GElf_Rel plain;
    for (int i = 0; gelf_getrel(data, i, &plain); i++)
        if (is_copy(machine, plain.r_info))
            number_map_put(arena, &addresses, plain.r_offset, 1);
    return addresses;
}
