#include "abicheck/platform/build_flags.h"

#include "abicheck/platform/layout.h"
#include "abicheck/platform/passing.h"

#include <elf.h>

/* A flag's bit is its row. A setting's first row is the usual one, but see `usual_flag`. */
static const struct {
    Setting setting;
    uint16_t only_on; /* elsewhere compilers ignore it, or it means something else */
    const char *spelling;
} rows[] = {
    {SETTING_FLOAT_ABI, EM_ARM, "-mfloat-abi=soft"},
    {SETTING_FLOAT_ABI, EM_ARM, "-mfloat-abi=hard"},
    {SETTING_FLOAT_ABI, EM_RISCV, "float-abi=soft"},
    {SETTING_FLOAT_ABI, EM_RISCV, "float-abi=single"},
    {SETTING_FLOAT_ABI, EM_RISCV, "float-abi=double"},
    {SETTING_FLOAT_ABI, EM_RISCV, "float-abi=quad"},
    {SETTING_ELF_ABI, EM_PPC64, "-mabi=elfv1"},
    {SETTING_ELF_ABI, EM_PPC64, "-mabi=elfv2"},
    {SETTING_CHAR_SIGN, EM_NONE, "-fsigned-char"},
    {SETTING_CHAR_SIGN, EM_NONE, "-funsigned-char"},
    {SETTING_CONVENTION, EM_X86_64, "-mabi=sysv"},
    {SETTING_CONVENTION, EM_X86_64, "-mabi=ms"},
    {SETTING_ARGUMENT_REGISTERS, EM_386, "-mregparm=0"},
    {SETTING_ARGUMENT_REGISTERS, EM_386, "-mregparm=1"},
    {SETTING_ARGUMENT_REGISTERS, EM_386, "-mregparm=2"},
    {SETTING_ARGUMENT_REGISTERS, EM_386, "-mregparm=3"},
    {SETTING_STACK_CLEANUP, EM_386, "-mno-rtd"},
    {SETTING_STACK_CLEANUP, EM_386, "-mrtd"},
    {SETTING_STRUCT_RESULT, EM_NONE, "-freg-struct-return"},
    {SETTING_STRUCT_RESULT, EM_NONE, "-fpcc-struct-return"},
    {SETTING_FLOAT_RESULT, EM_386, "-mfp-ret-in-387"},
    {SETTING_FLOAT_RESULT, EM_386, "-mno-fp-ret-in-387"},
    {SETTING_FLOAT_HARDWARE, EM_NONE, "-mhard-float"},
    {SETTING_FLOAT_HARDWARE, EM_PPC64, "-msoft-float"},
    {SETTING_FLOAT_HARDWARE, EM_S390, "-msoft-float"},
    {SETTING_LONG_DOUBLE, EM_X86_64, "-mlong-double-80"},
    {SETTING_LONG_DOUBLE, EM_X86_64, "-mlong-double-128"},
    {SETTING_LONG_DOUBLE, EM_PPC64, "-mabi=ibmlongdouble"},
    {SETTING_LONG_DOUBLE, EM_PPC64, "-mabi=ieeelongdouble"},
    {SETTING_WIDE_VECTORS, EM_X86_64, "-mno-avx"},
    {SETTING_WIDE_VECTORS, EM_X86_64, "-mavx"},
};

static BuildFlags bit_of(size_t row)
{
    return (BuildFlags)1 << row;
}

static bool applies(size_t row, uint16_t machine)
{
    return rows[row].only_on == EM_NONE || rows[row].only_on == machine;
}

static BuildFlags without(BuildFlags flags, Setting setting)
{
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        if (rows[row].setting == setting)
            flags &= ~bit_of(row);
    return flags;
}

/* As on a command line, the later flag wins. A word that is none of ours changes nothing. */
static BuildFlags with_word(BuildFlags flags, uint16_t machine, const char *word, size_t length)
{
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        if (applies(row, machine) && strncmp(rows[row].spelling, word, length) == 0 &&
            !rows[row].spelling[length])
            return without(flags, rows[row].setting) | bit_of(row);
    return flags;
}

static BuildFlags with(BuildFlags flags, uint16_t machine, const char *flag)
{
    return flag ? with_word(flags, machine, flag, strlen(flag)) : flags;
}

BuildFlags flags_of_elf_header(uint16_t machine, uint32_t header_flags)
{
    static const struct {
        uint16_t machine;
        uint32_t mask, value;
        const char *flag;
    } meanings[] = {
        {EM_ARM, EF_ARM_EABIMASK | EF_ARM_ABI_FLOAT_SOFT, EF_ARM_EABI_VER5 | EF_ARM_ABI_FLOAT_SOFT,
         "-mfloat-abi=soft"},
        {EM_ARM, EF_ARM_EABIMASK | EF_ARM_ABI_FLOAT_HARD, EF_ARM_EABI_VER5 | EF_ARM_ABI_FLOAT_HARD,
         "-mfloat-abi=hard"},
        {EM_RISCV, EF_RISCV_FLOAT_ABI, EF_RISCV_FLOAT_ABI_SOFT, "float-abi=soft"},
        {EM_RISCV, EF_RISCV_FLOAT_ABI, EF_RISCV_FLOAT_ABI_SINGLE, "float-abi=single"},
        {EM_RISCV, EF_RISCV_FLOAT_ABI, EF_RISCV_FLOAT_ABI_DOUBLE, "float-abi=double"},
        {EM_RISCV, EF_RISCV_FLOAT_ABI, EF_RISCV_FLOAT_ABI_QUAD, "float-abi=quad"},
        {EM_PPC64, EF_PPC64_ABI, 1, "-mabi=elfv1"},
        {EM_PPC64, EF_PPC64_ABI, 2, "-mabi=elfv2"},
    };
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].machine == machine &&
            (header_flags & meanings[i].mask) == meanings[i].value)
            return with(0, machine, meanings[i].flag);
    return 0;
}

static const char *char_sign_flag(bool is_signed)
{
    return is_signed ? "-fsigned-char" : "-funsigned-char";
}

BuildFlags flags_of_char_sign(bool is_signed)
{
    return with(0, EM_NONE, char_sign_flag(is_signed));
}

/* Other flags imply -mavx, and a processor's name may. */
static BuildFlags with_implied_avx(BuildFlags flags, uint16_t machine, const char *producer)
{
    if (strstr(producer, " -mavx") || strstr(producer, " -mfma") ||
        strstr(producer, " -march=x86-64-v3") || strstr(producer, " -march=x86-64-v4"))
        return with(flags, machine, "-mavx");
    if (strstr(producer, " -march=") && !strstr(producer, " -march=x86-64"))
        return without(flags, SETTING_WIDE_VECTORS);
    return flags;
}

BuildFlags flags_of_producer(const Target *target, const char *producer)
{
    /* gcc's link-time units have the flags of the link, and not those of the sources. */
    const char *word = strstr(producer, " -");
    if (!word || starts_with(producer, "GNU GIMPLE"))
        return 0;
    BuildFlags flags = 0;
    for (Setting setting = FIRST_FUNCTION_SETTING; setting < SETTING_COUNT; setting++)
        flags = with(flags, target->processor->elf_machine, usual_flag(target, setting));
    flags = with_implied_avx(flags, target->processor->elf_machine, producer);
    for (; word; word = strstr(word + 1, " -"))
        flags = with_word(flags, target->processor->elf_machine, word + 1, strcspn(word + 1, " "));
    /* The type `char` itself tells its sign, with every compiler. */
    return without(flags, SETTING_CHAR_SIGN);
}

const char *flag_for(BuildFlags flags, Setting setting)
{
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        if (rows[row].setting == setting && flags & bit_of(row))
            return rows[row].spelling;
    return NULL;
}

const char *usual_flag(const Target *target, Setting setting)
{
    if (setting == SETTING_CHAR_SIGN)
        return char_sign_flag(!target->char_is_unsigned);
    if (setting == SETTING_STRUCT_RESULT && target->processor->elf_machine == EM_386)
        return "-fpcc-struct-return";
    for (size_t row = 0; setting >= FIRST_FUNCTION_SETTING && row < COUNT_OF(rows); row++)
        if (rows[row].setting == setting && applies(row, target->processor->elf_machine))
            return rows[row].spelling;
    return NULL;
}

const char *possible_flag(Setting setting, size_t index)
{
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        if (rows[row].setting == setting && index-- == 0)
            return rows[row].spelling;
    return NULL;
}

const char *flag_of_one_symbol(Arena *arena, const char *flag, const char *symbol)
{
    return arena_printf(arena, "%s,%s", flag, symbol);
}

static bool takes_register(Passing passing, RegisterFile file, uint64_t least_size)
{
    for (unsigned i = 0; i < passing.piece_count; i++)
        if (passing.pieces[i].file == file && passing.pieces[i].size >= least_size)
            return true;
    return false;
}

static bool affects_result(Setting setting, const TypeGraph *graph, TypeId id)
{
    enum { LARGEST_I386_RESULT = 8 };
    const Type *type = type_resolved(graph, id);
    if (setting == SETTING_FLOAT_RESULT)
        return type->kind == TYPE_FLOAT;
    if (setting != SETTING_STRUCT_RESULT || !type_is_record(type))
        return false;
    if (graph->target->processor->elf_machine == EM_386)
        return type->size <= LARGEST_I386_RESULT && !(type->size & (type->size - 1));
    return passing_of_result(graph, id).route != ROUTE_ADDRESS;
}

static bool affects_value(Setting setting, const TypeGraph *graph, TypeId id)
{
    enum { AVX_SIZE = 32 };
    if (setting == SETTING_CHAR_SIGN)
        return type_resolve(graph, id) == ID_CHAR;
    if (setting == SETTING_FLOAT_HARDWARE)
        return takes_register(passing_of_argument(graph, id), REGISTER_FLOAT, 0);
    return setting == SETTING_WIDE_VECTORS && type_extent(graph, id).size >= AVX_SIZE &&
           takes_register(passing_of_argument(graph, id), REGISTER_VECTOR, AVX_SIZE);
}

static bool affects_call(Setting setting, const TypeGraph *graph, const Type *function)
{
    /* A convention that the source names overrules the build's. */
    if (setting == SETTING_CONVENTION)
        return !function->convention;
    if (setting == SETTING_ARGUMENT_REGISTERS || setting == SETTING_STACK_CLEANUP)
        return !function->convention && function->member_count && !function->is_variadic;
    bool affects = affects_result(setting, graph, function->target) ||
                   affects_value(setting, graph, function->target);
    for (uint32_t i = 0; !affects && i < function->member_count; i++)
        affects = affects_value(setting, graph, function->members[i].type);
    return affects;
}

/* Callbacks are affected as functions are, and a long double wherever it is stored. */
bool setting_affects(Setting setting, const TypeGraph *graph, TypeId function)
{
    Arena scratch = {0};
    VEC(TypeId) reached = {0};
    NumberMap seen = {0};
    bool affects = false;
    vec_push(&scratch, &reached, function);
    for (size_t next = 0; !affects && next < reached.count; next++) {
        Type *type = type_at(graph, reached.items[next]);
        affects = (reached.items[next] == ID_LONG_DOUBLE && setting == SETTING_LONG_DOUBLE) ||
                  (type->kind == TYPE_FUNCTION && affects_call(setting, graph, type));
        for (uint32_t i = 0; i < type_edge_count(type); i++) {
            TypeId id = *type_edge(type, i);
            if (id == NO_TYPE || number_map_get(&seen, id))
                continue;
            number_map_put(&scratch, &seen, id, 1);
            vec_push(&scratch, &reached, id);
        }
    }
    arena_release(&scratch);
    return affects;
}
